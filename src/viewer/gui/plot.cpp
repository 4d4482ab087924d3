#include <algorithm>
#include <cmath>

#include "viewer/gui/state.hpp"

extern "C" {
#include "viewer/gui/plot.h"
}

namespace {

constexpr double HEIGHT = 7.5; // lines of text
constexpr ImU32 FILL = IM_COL32(255, 214, 40, 60), LINE = IM_COL32(255, 214, 40, 255);

} // namespace

int lv_gui_plot(const lv_gui_plot_data *data) {
    const float line = ImGui::GetTextLineHeight(), gap = lv_em(0.4);
    const float margin =
        std::max(ImGui::CalcTextSize(data->low_label).x, ImGui::CalcTextSize(data->high_label).x) + gap;
    ImGui::InvisibleButton("plot", {std::max(ImGui::GetContentRegionAvail().x, margin + 1), lv_em(HEIGHT)});
    const ImVec2 corner = ImGui::GetItemRectMin(), min = {corner.x + margin, corner.y},
                 max = {ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y - line};
    const auto point = [&](int i) {
        const double up = data->high > data->low ? (data->values[i] - data->low) / (data->high - data->low) : 0.5;
        return ImVec2{min.x + (max.x - min.x) * static_cast<float>(i) / static_cast<float>(data->count - 1),
                      max.y - line / 2 - static_cast<float>(up) * (max.y - min.y - line)};
    };
    ImDrawList &list = *ImGui::GetWindowDrawList();
    const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    list.AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg));
    for (int i = 1; i < data->count; i++) {
        if (std::isnan(data->values[i - 1] + data->values[i]))
            continue;
        const ImVec2 a = point(i - 1), b = point(i);
        list.AddRectFilled({a.x, (a.y + b.y) / 2}, {b.x, max.y}, FILL);
        list.AddLine(a, b, LINE, line / 10);
    }
    list.AddText(corner, faint, data->high_label);
    list.AddText({corner.x, max.y - line}, faint, data->low_label);
    list.AddText({min.x, max.y}, faint, "0");
    list.AddText({max.x - ImGui::CalcTextSize(data->end_label).x, max.y}, faint, data->end_label);
    const float across = (ImGui::GetIO().MousePos.x - min.x) / (max.x - min.x);
    if (!ImGui::IsItemHovered() || across < 0)
        return -1;
    const int index =
        std::min(static_cast<int>(std::lround(across * static_cast<float>(data->count - 1))), data->count - 1);
    list.AddLine({ImGui::GetIO().MousePos.x, min.y}, {ImGui::GetIO().MousePos.x, max.y}, faint);
    return index;
}
