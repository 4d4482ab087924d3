#include <algorithm>
#include <climits>
#include <cmath>

#include "viewer/gui/state.hpp"

extern "C" {
#include "viewer/gui/tiles.h"
}

namespace {

constexpr double SIDE = 7.2, CAPTION_HEIGHT = 2.2; // lines of text
constexpr ImU32 BACKGROUND = IM_COL32(88, 101, 118, 255), FOLDER = IM_COL32(184, 138, 20, 255);

void draw_folder(ImDrawList &list, ImVec2 at, float side) {
    const auto point = [=](float x, float y) { return ImVec2{at.x + x * side, at.y + y * side}; };
    list.AddRectFilled(point(0.2F, 0.25F), point(0.48F, 0.45F), FOLDER, side / 25);
    list.AddRectFilled(point(0.2F, 0.33F), point(0.8F, 0.75F), FOLDER, side / 25);
}

// Wraps the text in the box, and centres it there.
void draw_centred(ImDrawList &list, const ImVec4 &box, ImU32 colour, const char *text, bool is_at_top) {
    const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, box.z - box.x);
    const ImVec2 at = {std::floor((box.x + box.z - size.x) / 2),
                       is_at_top ? box.y : std::floor((box.y + box.w - size.y) / 2)};
    list.AddText(nullptr, 0, at, colour, text, nullptr, box.z - box.x, &box);
}

} // namespace

void lv_gui_tiles(size_t count, int reveal, void (*show)(void *context, size_t index), void *context) {
    const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
    const float row_height = lv_em(SIDE) + lv_em(CAPTION_HEIGHT) + gap.y;
    const int columns =
        std::max(static_cast<int>((ImGui::GetContentRegionAvail().x + gap.x) / (lv_em(SIDE) + gap.x)), 1);
    const int total = static_cast<int>(std::min<size_t>(count, INT_MAX / 2)), revealed_row = reveal / columns;
    if (reveal >= 0)
        ImGui::SetScrollY(static_cast<float>(revealed_row) * row_height - (ImGui::GetWindowHeight() - row_height) / 2);
    ImGuiListClipper clipper;
    clipper.Begin((total + columns - 1) / columns, row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart * columns; i < std::min(clipper.DisplayEnd * columns, total); i++) {
            if (i % columns)
                ImGui::SameLine();
            show(context, static_cast<size_t>(i));
        }
    }
}

bool lv_gui_tile(size_t number, const lv_gui_tile_data *tile) {
    const float side = lv_em(SIDE), rounding = ImGui::GetStyle().FrameRounding;
    const ImVec2 at = ImGui::GetCursorScreenPos(), end = {at.x + side, at.y + side};
    const char *caption = lv_with_glyphs(tile->caption), *status = lv_with_glyphs(tile->status ? tile->status : "");
    ImGui::PushID(static_cast<int>(number));
    const bool is_clicked = ImGui::InvisibleButton("tile", {side, side + lv_em(CAPTION_HEIGHT)});
    ImGui::PopID();
    ImDrawList &list = *ImGui::GetWindowDrawList();
    const bool is_bright = tile->is_selected || ImGui::IsItemHovered();
    list.AddRectFilled(at, end, tile->texture ? BACKGROUND : ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    if (tile->texture)
        list.AddImage(reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(tile->texture)), at, end);
    if (tile->is_folder)
        draw_folder(list, at, side);
    draw_centred(list, {at.x, at.y, end.x, end.y},
                 tile->is_error ? LV_GUI_ERROR_TEXT : ImGui::GetColorU32(ImGuiCol_TextDisabled), status, false);
    if (is_bright)
        list.AddRect(at, end, ImGui::GetColorU32(ImGuiCol_CheckMark), rounding, 0, 2);
    draw_centred(list, {at.x, end.y, end.x, end.y + lv_em(2)},
                 ImGui::GetColorU32(is_bright ? ImGuiCol_CheckMark : ImGuiCol_Text), caption, true);
    return is_clicked;
}
