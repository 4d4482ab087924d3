// Finds fonts on Windows. Fontconfig would read every installed font before the window first opened, so a short list is
// tried instead: the font that comes with landview, and then Windows' own for each script.
#include "tools/map/text_raster.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdlib.h>

#include "core/text.h"
#include "os/library.h"

static const char *const SYSTEM_FONTS[] = {
    "segoeui.ttf",  "tahoma.ttf",   "arial.ttf",                    // Latin, Greek, Cyrillic, Arabic and Hebrew
    "msyh.ttc",     "msjh.ttc",     "simsun.ttc",                   // Chinese
    "YuGothR.ttc",  "msgothic.ttc", "malgun.ttf",                   // Japanese and Korean
    "Nirmala.ttc",  "Nirmala.ttf",  "LeelawUI.ttf", "mmrtext.ttf",  // South and Southeast Asia
    "ebrima.ttf",   "gadugi.ttf",   "himalaya.ttf", "monbaiti.ttf", // Africa, the Americas, Tibet and Mongolia
    "seguisym.ttf", "seguihis.ttf", "simsunb.ttf"};                 // symbols and rare characters

// Takes ownership of `path`, which may be NULL.
static bool try_font(FT_Library library, char *path, uint32_t character, lv_font_file *font) {
    FT_Face face;
    const bool is_open = path && snprintf(font->path, sizeof font->path, "%s", path) < (int)sizeof font->path &&
                         FT_New_Face(library, path, 0, &face) == 0;
    const bool found = is_open && FT_Get_Char_Index(face, character);
    if (is_open)
        FT_Done_Face(face);
    free(path);
    return found;
}

bool lv_font_find(uint32_t character, lv_font_file *font) {
    FT_Library library;
    if (FT_Init_FreeType(&library))
        return false;
    font->index = 0;
    bool found = try_font(library, lv_library_data(NULL, "DejaVuSans.ttf"), character, font);
    wchar_t wide[MAX_PATH];
    char *windows = !found && GetSystemWindowsDirectoryW(wide, MAX_PATH) ? lv_win32_narrow(wide) : NULL;
    for (size_t i = 0; windows && !found && i < LV_COUNT(SYSTEM_FONTS); i++)
        found = try_font(library, lv_text_format("%s\\Fonts\\%s", windows, SYSTEM_FONTS[i]), character, font);
    free(windows);
    FT_Done_FreeType(library);
    return found;
}

#endif
