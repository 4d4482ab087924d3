#include "tools/map/text_raster.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdio.h>
#include <stdlib.h>

#include "math/vec.h"

enum { REPLACEMENT = 0xFFFD, STEPS = 64 }; // FreeType's units per pixel

static uint32_t next_character(const char **text) {
    const unsigned first = (unsigned char)*(*text)++;
    if (first < 0xC0)
        return first < ' ' ? ' ' : first < 0x80 ? first : REPLACEMENT;
    int more = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    uint32_t character = first & 0x3FU >> more;
    for (; more && (**text & 0xC0) == 0x80; more--)
        character = character << 6 | (*(*text)++ & 0x3F);
    return more ? REPLACEMENT : character;
}

// Returns NULL if no font has the character.
static FT_Face face_with(lv_text_raster *l, uint32_t character) {
    for (size_t i = 0; i < l->faces.count; i++)
        if (FT_Get_Char_Index(l->faces.items[i], character))
            return l->faces.items[i];
    lv_font_file file;
    FT_Face face;
    if (!lv_font_find(character, &file) || !LV_RESERVE(&l->faces, 1) ||
        (!l->library && FT_Init_FreeType(&l->library)) || FT_New_Face(l->library, file.path, file.index, &face))
        return NULL;
    return l->faces.items[l->faces.count++] = face;
}

static void print(const FT_Bitmap *glyph, int left, int top, lv_text_bitmap *bitmap) {
    for (int row = 0; row < (int)glyph->rows; row++) {
        for (int col = 0; col < (int)glyph->width; col++) {
            uint8_t *ink = &bitmap->coverage[(top + row) * bitmap->width + left + col];
            *ink = (uint8_t)lv_min(UINT8_MAX, *ink + glyph->buffer[row * glyph->pitch + col]);
        }
    }
}

// Returns the text's bounding box relative to the start of its baseline, with y down. If the bitmap has been allocated,
// it also draws the glyphs, starting at `origin`.
static lv_rect go_through(lv_text_raster *l, const char *text, int size, lv_vec2 origin, lv_text_bitmap *words) {
    FT_Face plainest = face_with(l, 'a');
    lv_rect inked = {{0, -0.75 * size}, {0, 0.2 * size}}; // so that all lines share a baseline
    for (FT_Pos builder = 0; *text;) {
        const uint32_t character = next_character(&text);
        FT_Face face = face_with(l, character);
        words->lacks_letters |= !face;
        face = face ? face : plainest;
        if (!face || FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size))
            continue;
        FT_Set_Transform(face, NULL, &(FT_Vector){builder % STEPS, 0});
        if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT))
            continue;
        const FT_Bitmap *bitmap = &face->glyph->bitmap;
        const int left = (int)(builder / STEPS) + face->glyph->bitmap_left, top = -face->glyph->bitmap_top;
        inked = lv_rect_union(inked, (lv_rect){{left, top}, {left + (int)bitmap->width, top + (int)bitmap->rows}});
        if (words->coverage)
            print(bitmap, (int)origin.x + left, (int)origin.y + top, words);
        builder += face->glyph->linearHoriAdvance / (65536 / STEPS);
    }
    return inked;
}

bool lv_text_raster_draw(lv_text_raster *l, const char *text, int size, lv_text_bitmap *bitmap) {
    *bitmap = (lv_text_bitmap){0};
    const lv_rect all = lv_rect_grow(go_through(l, text, size, (lv_vec2){0, 0}, bitmap), LV_TEXT_BITMAP_BORDER);
    const lv_vec2 origin = {-floor(all.min.x), -floor(all.min.y)};
    bitmap->width = (int)(origin.x + ceil(all.max.x));
    bitmap->height = (int)(origin.y + ceil(all.max.y));
    bitmap->coverage = calloc((size_t)bitmap->width, (size_t)bitmap->height);
    if (bitmap->coverage)
        go_through(l, text, size, origin, bitmap);
    return bitmap->coverage != NULL;
}

void lv_text_raster_free(lv_text_raster *l) {
    if (l->library)
        FT_Done_FreeType(l->library); // and its faces
    free(l->faces.items);
    *l = (lv_text_raster){0};
}

static bool describe(const FcPattern *match, uint32_t character, lv_font_file *font) {
    FcCharSet *characters;
    FcChar8 *path;
    FcBool has_outlines = FcFalse;
    FcPatternGetBool(match, FC_OUTLINE, 0, &has_outlines);
    if (!has_outlines || FcPatternGetCharSet(match, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character) || FcPatternGetString(match, FC_FILE, 0, &path) != FcResultMatch)
        return false;
    font->index = 0;
    FcPatternGetInteger(match, FC_INDEX, 0, &font->index);
    return snprintf(font->path, sizeof font->path, "%s", (const char *)path) < (int)sizeof font->path;
}

bool lv_font_find(uint32_t character, lv_font_file *font) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:outline=true:color=false");
    FcCharSet *characters = FcCharSetCreate();
    FcPattern *match = NULL;
    if (wanted && characters && FcCharSetAddChar(characters, character) &&
        FcPatternAddCharSet(wanted, FC_CHARSET, characters) && FcConfigSubstitute(NULL, wanted, FcMatchPattern)) {
        FcResult result;
        FcDefaultSubstitute(wanted);
        match = FcFontMatch(NULL, wanted, &result);
    }
    const bool found = match && describe(match, character, font);
    if (match)
        FcPatternDestroy(match);
    if (characters)
        FcCharSetDestroy(characters);
    if (wanted)
        FcPatternDestroy(wanted);
    return found;
}
