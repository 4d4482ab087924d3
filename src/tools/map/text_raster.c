#include "tools/map/text_raster.h"

#include <ft2build.h>
#include FT_FREETYPE_H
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
static FT_Face face_with(lv_text_raster *raster, uint32_t character) {
    for (size_t i = 0; i < raster->faces.count; i++)
        if (FT_Get_Char_Index(raster->faces.items[i], character))
            return raster->faces.items[i];
    lv_font_file file;
    FT_Face face;
    if (!lv_font_find(character, &file) || !LV_RESERVE(&raster->faces, 1) ||
        (!raster->library && FT_Init_FreeType(&raster->library)) ||
        FT_New_Face(raster->library, file.path, file.index, &face))
        return NULL;
    return raster->faces.items[raster->faces.count++] = face;
}

static void draw_glyph(const FT_Bitmap *glyph, int left, int top, lv_text_bitmap *bitmap) {
    for (int row = 0; row < (int)glyph->rows; row++) {
        for (int col = 0; col < (int)glyph->width; col++) {
            uint8_t *coverage = &bitmap->coverage[(top + row) * bitmap->width + left + col];
            *coverage = (uint8_t)lv_min(UINT8_MAX, *coverage + glyph->buffer[row * glyph->pitch + col]);
        }
    }
}

// Returns the text's bounding box relative to the start of its baseline, with y down. If the bitmap has been allocated,
// it also draws the glyphs, starting at `origin`.
static lv_rect lay_out_text(lv_text_raster *raster, const char *text, int size, lv_vec2 origin, lv_text_bitmap *out) {
    FT_Face default_face = face_with(raster, 'a');
    lv_rect bounds = {{0, -0.75 * size}, {0, 0.2 * size}}; // so that all lines share a baseline
    for (FT_Pos pen = 0; *text;) {
        const uint32_t character = next_character(&text);
        FT_Face face = face_with(raster, character);
        out->has_missing_glyphs |= !face;
        face = face ? face : default_face;
        if (!face || FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size))
            continue;
        FT_Set_Transform(face, NULL, &(FT_Vector){pen % STEPS, 0});
        if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT))
            continue;
        const FT_Bitmap *bitmap = &face->glyph->bitmap;
        const int left = (int)(pen / STEPS) + face->glyph->bitmap_left, top = -face->glyph->bitmap_top;
        bounds = lv_rect_union(bounds, (lv_rect){{left, top}, {left + (int)bitmap->width, top + (int)bitmap->rows}});
        if (out->coverage)
            draw_glyph(bitmap, (int)origin.x + left, (int)origin.y + top, out);
        pen += face->glyph->linearHoriAdvance / (65536 / STEPS);
    }
    return bounds;
}

bool lv_text_raster_draw(lv_text_raster *raster, const char *text, int size, lv_text_bitmap *bitmap) {
    *bitmap = (lv_text_bitmap){0};
    const lv_rect all = lv_rect_grow(lay_out_text(raster, text, size, (lv_vec2){0, 0}, bitmap), LV_TEXT_BITMAP_BORDER);
    const lv_vec2 origin = {-floor(all.min.x), -floor(all.min.y)};
    bitmap->width = (int)(origin.x + ceil(all.max.x));
    bitmap->height = (int)(origin.y + ceil(all.max.y));
    bitmap->coverage = calloc((size_t)bitmap->width, (size_t)bitmap->height);
    if (bitmap->coverage)
        lay_out_text(raster, text, size, origin, bitmap);
    return bitmap->coverage != NULL;
}

void lv_text_raster_free(lv_text_raster *raster) {
    if (raster->library)
        FT_Done_FreeType(raster->library); // and its faces
    free(raster->faces.items);
    *raster = (lv_text_raster){0};
}
