// What the files of this folder share.
#pragma once

#include <imgui.h>

#include <string>

#include "viewer/gui/font_atlas.hpp"

extern "C" {
#include "viewer/gui/gui.h"
}

struct lv_gui {
    SDL_Window *window = nullptr;
    lv_font_atlas lettering;
    float pixels_per_point = 1;
    Uint64 last_pass = 0;
    uint64_t laid_out = 0, drawn = 0; // checksums of what there is to draw

    SDL_Keycode pressed = SDLK_UNKNOWN; // in this pass
    std::string clipboard;

    // What has been typed into a field that counts only once it is left.
    std::string typed_text;
    double typed_number = 0;

    ImVec2 read_out_corner;    // its top right, which the sidebar keeps clear of
    std::vector<ImVec4> names; // where they stand on the canvas
};

inline lv_gui &lv_current_gui() {
    return *static_cast<lv_gui *>(ImGui::GetIO().UserData);
}

// Pixels, for a length in heights of a line of text.
inline float lv_em(double length) {
    return static_cast<float>(static_cast<int>(length * ImGui::GetFontSize()));
}

// Every text that is shown passes through this, so that its letters are there in the next pass.
inline const char *lv_with_glyphs(const char *text) {
    lv_current_gui().lettering.ask_for(text);
    return text;
}

void lv_gui_set_style(float scale);
