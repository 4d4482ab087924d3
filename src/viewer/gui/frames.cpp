#include <algorithm>

#include "viewer/gui/state.hpp"

extern "C" {
#include "viewer/gui/frames.h"
}

namespace {

// Lines of text.
constexpr double MARGIN = 0.55, SIDEBAR_WIDTH = 22, NOTICE_WIDTH = 38;

constexpr ImU32 ALARM_RED = IM_COL32(150, 24, 24, 255);
constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

// Under the menu bar, and within a margin.
struct room {
    ImVec2 min, max;

    room() {
        const ImGuiViewport &view = *ImGui::GetMainViewport();
        const float margin = lv_em(MARGIN);
        min = {margin, view.WorkPos.y + margin};
        max = {std::max(view.Size.x - margin, min.x + 1), std::max(view.Size.y - margin, min.y + 1)};
    }

    float width() const {
        return max.x - min.x;
    }
    float height() const {
        return max.y - min.y;
    }
};

void begin_sidebar(const room &within) {
    const float width = std::min(lv_em(SIDEBAR_WIDTH), within.width());
    const ImVec2 read_out = lv_current_gui().read_out_corner;
    const float bottom = read_out.x > within.max.x - width ? read_out.y - lv_em(MARGIN) : within.max.y;
    ImGui::SetNextWindowPos({within.max.x, within.min.y}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(bottom - within.min.y, within.height() / 2)});
    ImGui::Begin("sidebar", nullptr, FIXED | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushTextWrapPos();
}

void begin_read_out(const room &within) {
    ImGui::SetNextWindowPos({within.min.x, within.max.y}, ImGuiCond_Always, {0, 1});
    ImGui::Begin("read-out", nullptr, FIXED | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBringToFrontOnFocus);
    lv_current_gui().read_out_corner = {within.min.x + ImGui::GetWindowWidth(), ImGui::GetWindowPos().y};
    ImGui::PushTextWrapPos(-1);
}

void begin_notice(const room &within, bool is_alarm) {
    ImGui::SetNextWindowPos(within.min);
    ImGui::PushStyleColor(ImGuiCol_PopupBg, is_alarm ? ALARM_RED : ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::Begin("notice", nullptr, FIXED | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip); // so it is on top
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(std::min(lv_em(NOTICE_WIDTH), within.width() - ImGui::GetStyle().WindowPadding.x));
}

void add_note(const char *note) {
    const ImVec2 corner = ImGui::GetItemRectMax(), size = ImGui::CalcTextSize(note);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText({corner.x - size.x - padding.x, corner.y - size.y - padding.y},
                                        ImGui::GetColorU32(ImGuiCol_CheckMark), note);
}

} // namespace

void lv_gui_begin_panel(lv_gui_panel panel) {
    const room within;
    if (panel == LV_GUI_SIDEBAR)
        begin_sidebar(within);
    else if (panel == LV_GUI_READOUT)
        begin_read_out(within);
    else
        begin_notice(within, panel == LV_GUI_ALARM);
}

bool lv_gui_begin_dialog(const char *title, double width, double height) {
    const room within;
    const ImVec2 size = {std::min(lv_em(width), within.width()), std::min(lv_em(height), within.height())};
    const float spare = within.height() - (height > 0 ? size.y : within.height() / 2);
    ImGui::SetNextWindowPos({within.min.x + (within.width() - size.x) / 2, within.min.y + spare / 3},
                            ImGuiCond_Appearing);
    ImGui::SetNextWindowSize(size);
    ImGui::SetNextWindowBgAlpha(1);
    bool is_open = true;
    ImGui::Begin(title, &is_open, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize);
    ImGui::PushTextWrapPos();
    return is_open;
}

void lv_gui_end_panel() {
    ImGui::PopTextWrapPos();
    ImGui::End();
}

bool lv_gui_begin_menu_bar() {
    return ImGui::BeginMainMenuBar();
}

void lv_gui_end_menu_bar() {
    ImGui::EndMainMenuBar();
}

bool lv_gui_begin_menu(const char *label, bool is_enabled) {
    return ImGui::BeginMenu(label, is_enabled);
}

void lv_gui_end_menu() {
    if (lv_current_gui().pressed == SDLK_ESCAPE)
        ImGui::CloseCurrentPopup();
    ImGui::EndMenu();
}

bool lv_gui_section(const char *label, const char *note, bool starts_unfolded, bool unfold_now) {
    if (unfold_now)
        ImGui::SetNextItemOpen(true);
    const bool is_unfolded = ImGui::CollapsingHeader(label, starts_unfolded ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    if (unfold_now)
        ImGui::SetScrollHereY(0);
    if (note)
        add_note(note);
    return is_unfolded;
}

void lv_gui_begin_list(const char *label, double height) {
    ImGui::BeginChild(label, {0, static_cast<float>(height) * ImGui::GetTextLineHeightWithSpacing()});
    ImGui::PushTextWrapPos();
}

void lv_gui_end_list() {
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
}

bool lv_gui_begin_columns(const char *label, int count) {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {lv_em(0.3 * count), lv_em(0.1)});
    if (ImGui::BeginTable(label, count, ImGuiTableFlags_SizingStretchSame))
        return true;
    ImGui::PopStyleVar();
    return false;
}

void lv_gui_next_column() {
    ImGui::TableNextColumn();
}

void lv_gui_end_columns() {
    ImGui::EndTable();
    ImGui::PopStyleVar();
}
