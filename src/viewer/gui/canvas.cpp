#include <algorithm>
#include <cmath>

#include "viewer/gui/state.hpp"

extern "C" {
#include "viewer/gui/canvas.h"
}

namespace {

constexpr ImU32 BACKGROUND = IM_COL32(16, 20, 26, 255), LABEL_BACKGROUND = IM_COL32(16, 20, 26, 170);
constexpr ImU32 CHANGED = IM_COL32(255, 70, 200, 255), CHANGED_TINT = IM_COL32(255, 70, 200, 70);
constexpr double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

ImVec2 pixel_of(const lv_gui_canvas &canvas, lv_gui_point point) {
    return {static_cast<float>(std::round(canvas.left + point.x * canvas.side)),
            static_cast<float>(std::round(canvas.top + point.y * canvas.side))};
}

// Draws text on a dark box, unless that would cover one of `boxes`.
void add_label(ImDrawList &list, std::vector<ImVec4> &boxes, ImVec2 corner, const char *text, ImU32 colour) {
    const ImVec2 size = ImGui::CalcTextSize(text);
    const float margin = lv_em(0.2);
    const ImVec4 box = {corner.x - margin, corner.y, corner.x + size.x + margin, corner.y + size.y};
    if (std::any_of(boxes.begin(), boxes.end(),
                    [&](const ImVec4 &b) { return b.x < box.z && box.x < b.z && b.y < box.w && box.y < b.w; }))
        return;
    boxes.push_back(box);
    list.AddRectFilled({box.x, box.y}, {box.z, box.w}, LABEL_BACKGROUND, margin);
    list.AddText(corner, colour, text);
}

ImU32 label_colour(bool is_bright) {
    return ImGui::GetColorU32(is_bright ? ImGuiCol_CheckMark : ImGuiCol_Text);
}

} // namespace

lv_gui_canvas lv_gui_begin_canvas() {
    const ImGuiIO &io = ImGui::GetIO();
    const ImVec2 available = ImGui::GetContentRegionAvail();
    const float side = std::max(std::min(available.x, available.y - ImGui::GetTextLineHeightWithSpacing()), 1.0F);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((available.x - side) / 2));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    lv_gui_canvas canvas = {at.x, at.y, side};
    const bool is_released = ImGui::InvisibleButton("canvas", {side, side});
    const bool is_drag = io.MouseDragMaxDistanceSqr[0] >= io.MouseDragThreshold * io.MouseDragThreshold;
    canvas.is_hovered = ImGui::IsItemHovered();
    canvas.is_clicked = is_released && !is_drag;
    canvas.pointer = {(io.MousePos.x - at.x) / side, (io.MousePos.y - at.y) / side};
    canvas.wheel = canvas.is_hovered ? io.MouseWheel : 0;
    if (ImGui::IsItemActive() && is_drag)
        canvas.dragged = {io.MouseDelta.x / side, io.MouseDelta.y / side};
    ImGui::PushClipRect(at, ImGui::GetItemRectMax(), true);
    ImGui::GetWindowDrawList()->AddRectFilled(at, ImGui::GetItemRectMax(), BACKGROUND);
    lv_current_gui().label_boxes.clear();
    return canvas;
}

void lv_gui_end_canvas() {
    ImGui::PopClipRect();
}

void lv_gui_canvas_image(const lv_gui_canvas *canvas, unsigned texture, lv_gui_point from, lv_gui_point to) {
    ImGui::GetWindowDrawList()->AddImage(reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(texture)),
                                         pixel_of(*canvas, from), pixel_of(*canvas, to));
}

void lv_gui_canvas_mark(const lv_gui_canvas *canvas, const lv_gui_point corners[4]) {
    const ImVec2 a = pixel_of(*canvas, corners[0]), b = pixel_of(*canvas, corners[1]),
                 c = pixel_of(*canvas, corners[2]), d = pixel_of(*canvas, corners[3]);
    ImDrawList &list = *ImGui::GetWindowDrawList();
    const bool is_small = std::abs(c.x - a.x) + std::abs(c.y - a.y) < lv_em(1);
    if (is_small) { // there may be tens of thousands, and one alone must still be seen
        list.AddRectFilled({std::min(a.x, c.x) - 1, std::min(a.y, c.y) - 1},
                           {std::max(a.x, c.x) + 1, std::max(a.y, c.y) + 1}, CHANGED);
        return;
    }
    list.AddQuadFilled(a, b, c, d, CHANGED_TINT);
    list.AddQuad(a, b, c, d, CHANGED, 2);
}

void lv_gui_canvas_place(const lv_gui_canvas *canvas, lv_gui_point at, const char *name, bool is_bright) {
    if (at.x < 0 || at.x > 1 || at.y < 0 || at.y > 1)
        return;
    ImDrawList &list = *ImGui::GetWindowDrawList();
    const ImU32 colour = label_colour(is_bright);
    const ImVec2 dot = pixel_of(*canvas, at), size = ImGui::CalcTextSize(lv_with_glyphs(name));
    list.AddCircleFilled(dot, lv_em(0.3), BACKGROUND);
    list.AddCircleFilled(dot, lv_em(0.2), colour);

    const float right = pixel_of(*canvas, {1, 0}).x, gap = lv_em(0.6);
    const ImVec2 text = {dot.x + gap + size.x < right ? dot.x + gap : dot.x - gap - size.x, dot.y - lv_em(0.5)};
    add_label(list, lv_current_gui().label_boxes, text, name, colour);
}

void lv_gui_view_label(lv_gui_point at, const char *text, bool is_bright) {
    const ImVec2 window = ImGui::GetIO().DisplaySize, size = ImGui::CalcTextSize(lv_with_glyphs(text));
    const ImVec2 corner = {std::round(static_cast<float>(at.x) * window.x - size.x / 2),
                           std::round(static_cast<float>(at.y) * window.y - size.y - lv_em(0.3))};
    add_label(*ImGui::GetBackgroundDrawList(), lv_current_gui().view_label_boxes, corner, text,
              label_colour(is_bright));
}

void lv_gui_view_credit(const char *text) {
    const ImVec2 window = ImGui::GetIO().DisplaySize, size = ImGui::CalcTextSize(lv_with_glyphs(text));
    std::vector<ImVec4> none;
    add_label(*ImGui::GetForegroundDrawList(), none, {std::round(window.x - size.x - lv_em(0.2)), window.y - size.y},
              text, label_colour(false));
}

void lv_gui_canvas_arrow(const lv_gui_canvas *canvas, lv_gui_point at, double heading) {
    const ImVec2 middle = pixel_of(*canvas, {std::clamp(at.x, 0.0, 1.0), std::clamp(at.y, 0.0, 1.0)});
    const auto corner = [&](double degrees, double length) {
        const double angle = (heading + degrees) * RADIANS_PER_DEGREE, pixels = length * ImGui::GetFontSize();
        return ImVec2{middle.x + static_cast<float>(std::sin(angle) * pixels),
                      middle.y - static_cast<float>(std::cos(angle) * pixels)};
    };
    ImDrawList &list = *ImGui::GetWindowDrawList();
    list.AddTriangleFilled(corner(0, 0.9), corner(140, 0.6), corner(220, 0.6), IM_COL32(255, 70, 50, 255));
    list.AddTriangle(corner(0, 0.9), corner(140, 0.6), corner(220, 0.6), IM_COL32_WHITE, ImGui::GetFontSize() / 10);
}
