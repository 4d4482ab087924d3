// The letters that the panels can show. They are added as texts need them, each from whichever of the system's fonts
// has it. Dear ImGui knows none beyond U+FFFF, and writes every script from left to right, unjoined.
#pragma once

#include <imgui.h>

#include <bitset>
#include <string>
#include <vector>

class lv_font_atlas {
  public:
    void ask_for(const char *text);

    // Between passes. True if the atlas is a new one, and must be uploaded.
    bool renew(ImFontAtlas &atlas, float pixels);

  private:
    struct face {
        std::string path;
        int index;
        std::vector<ImWchar> ranges; // first and last of each, then zero
    };

    void add(ImWchar first, ImWchar last);
    void build(ImFontAtlas &atlas) const;

    std::vector<face> faces;
    std::bitset<0x10000> asked;
    float size = 0;
    bool has_grown = false;
};
