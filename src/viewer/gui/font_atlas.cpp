#include "viewer/gui/font_atlas.hpp"

#include <imgui_freetype.h>
#include <imgui_internal.h>

#include <algorithm>

extern "C" {
#include "tools/map/text_raster.h"
}

constexpr ImWchar LAST_OF_LATIN_1 = 0xFF, REPLACEMENT = 0xFFFD;

// Adds a range of code points, from the font that has the last of them.
void lv_font_atlas::add(ImWchar first, ImWchar last) {
    lv_font_file file;
    if (!lv_font_find(last, &file))
        return;
    auto found = std::find_if(faces.begin(), faces.end(),
                              [&](const face &f) { return f.path == file.path && f.index == file.index; });
    if (found == faces.end())
        found = faces.insert(found, {file.path, file.index, {0}});
    found->ranges.insert(found->ranges.begin(), {first, last});
    has_new_glyphs = true;
}

void lv_font_atlas::request_glyphs(const char *text) {
    while (*text) {
        unsigned code_point = 0;
        text += ImTextCharFromUtf8(&code_point, text, nullptr);
        if (code_point > LAST_OF_LATIN_1 && code_point < requested.size() && !requested[code_point]) {
            requested[code_point] = true;
            add(static_cast<ImWchar>(code_point), static_cast<ImWchar>(code_point));
        }
    }
}

void lv_font_atlas::build(ImFontAtlas &atlas) const {
    atlas.Clear();
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    ImFontConfig config;
    config.SizePixels = size;
    for (const face &f : faces) {
        size_t bytes = 0;
        void *data = ImFileLoadToMemory(f.path.c_str(), "rb", &bytes); // which the atlas frees
        config.MergeMode = !atlas.Fonts.empty();
        config.FontNo = f.index;
        if (data)
            atlas.AddFontFromMemoryTTF(data, static_cast<int>(bytes), size, &config, f.ranges.data());
    }
    if (!atlas.Fonts.empty() && atlas.Build())
        return;
    atlas.Clear();
    config.MergeMode = false;
    config.FontNo = 0;
    atlas.AddFontDefault(&config);
}

bool lv_font_atlas::update(ImFontAtlas &atlas, float pixels) {
    if (size == 0) {
        add(' ', LAST_OF_LATIN_1);
        add(REPLACEMENT, REPLACEMENT);
    }
    if (size == pixels && !has_new_glyphs)
        return false;
    size = pixels;
    has_new_glyphs = false;
    build(atlas);
    return true;
}
