// The state and helpers that the files of gui/ share. It is private to that folder.
#pragma once

#include <imgui.h>

#include <string>

#include "viewer/gui/font_atlas.hpp"

extern "C" {
#include "viewer/gui/gui.h"
}

struct lv_gui {
    SDL_Window *window = nullptr;
    lv_font_atlas font_atlas;
    float pixels_per_point = 1;
    Uint64 last_pass = 0;
    uint64_t layout_checksum = 0, drawn_checksum = 0; // of the last pass, and of the last one drawn

    SDL_Keycode pressed = SDLK_UNKNOWN; // in this pass
    std::string clipboard;

    // The contents of a field that is applied only when it loses the focus.
    std::string typed_text;
    double typed_number = 0;

    ImVec2 readout_corner;           // the readout's top right corner, which the sidebar keeps clear of
    float browser_right = 0;         // in this pass, which notices keep clear of
    std::vector<ImVec4> label_boxes; // of the place names on the canvas
    std::vector<ImVec4> view_label_boxes;

    lv_gui_text_observer *observer = nullptr;
    void *observer_context = nullptr;
};

inline lv_gui &lv_current_gui() {
    return *static_cast<lv_gui *>(ImGui::GetIO().UserData);
}

// Converts lines of text to whole pixels.
inline float lv_em(double length) {
    return static_cast<float>(static_cast<int>(length * ImGui::GetFontSize()));
}

// Pass all displayed text through this, so that its glyphs are in the atlas by the next pass.
inline const char *lv_with_glyphs(const char *text) {
    lv_gui &gui = lv_current_gui();
    gui.font_atlas.request_glyphs(text);
    if (gui.observer)
        gui.observer(gui.observer_context, text, static_cast<int>(ImGui::GetCursorScreenPos().x),
                     static_cast<int>(ImGui::GetCursorScreenPos().y));
    return text;
}

constexpr ImU32 LV_GUI_ERROR_TEXT = IM_COL32(255, 138, 128, 255);

void lv_gui_set_style(float scale);
