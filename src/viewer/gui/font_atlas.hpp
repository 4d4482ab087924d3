// The glyphs that the panels can show. Each is added when a text first needs it, from whichever system font has it.
// Dear ImGui supports no characters above U+FFFF, and lays out every script left to right, without shaping.
#pragma once

#include <imgui.h>

#include <bitset>
#include <string>
#include <vector>

class lv_font_atlas {
  public:
    void request_glyphs(const char *text);

    // Call this between passes. Returns true if the atlas was rebuilt, and must be uploaded again.
    bool update(ImFontAtlas &atlas, float pixels);

  private:
    struct face {
        std::string path;
        int index;
        std::vector<ImWchar> ranges; // pairs of first and last code points, then zero
    };

    void add(ImWchar first, ImWchar last);
    void build(ImFontAtlas &atlas) const;

    std::vector<face> faces;
    std::bitset<0x10000> requested;
    float size = 0;
    bool has_new_glyphs = false;
};
