// Finds fonts with Fontconfig. Windows uses fonts_windows.c.
#include "tools/map/text_raster.h"

#ifndef _WIN32

#include <fontconfig/fontconfig.h>
#include <stdio.h>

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

#endif
