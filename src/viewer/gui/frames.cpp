#include <algorithm>
#include <climits>

#include "viewer/gui/state.hpp"

extern "C" {
#include "viewer/gui/frames.h"
}

namespace {

// Lines of text.
constexpr double MARGIN = 0.55, NOTICE_WIDTH = 38, TOOL_WIDTH = 30, INDENT = 0.7;

constexpr ImU32 ERROR_RED = IM_COL32(150, 24, 24, 255);
constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

// The part of the window below the menu bar, less a margin.
struct work_area {
    ImVec2 min, max;

    work_area() {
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

void begin_sidebar(const work_area &area) {
    const float width = std::min(lv_em(LV_GUI_SIDEBAR_WIDTH), area.width());
    const ImVec2 readout = lv_current_gui().readout_corner;
    const float bottom = readout.x > area.max.x - width ? readout.y - lv_em(MARGIN) : area.max.y;
    ImGui::SetNextWindowPos({area.max.x, area.min.y}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(bottom - area.min.y, area.height() / 2)});
    ImGui::Begin("sidebar", nullptr, FIXED | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushTextWrapPos();
}

void begin_readout(const work_area &area) {
    ImGui::SetNextWindowPos({area.min.x, area.max.y}, ImGuiCond_Always, {0, 1});
    ImGui::Begin("read-out", nullptr, FIXED | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBringToFrontOnFocus);
    lv_current_gui().readout_corner = {area.min.x + ImGui::GetWindowWidth(), ImGui::GetWindowPos().y};
    ImGui::PushTextWrapPos(-1);
}

void begin_tool(const work_area &area) {
    const float width = std::min(lv_em(TOOL_WIDTH), area.width()), readout = lv_current_gui().readout_corner.y;
    ImGui::SetNextWindowPos(
        {area.min.x, readout > area.min.y ? std::min(readout - lv_em(MARGIN), area.max.y) : area.max.y},
        ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, area.height()});
    ImGui::Begin("tool", nullptr, FIXED | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushTextWrapPos();
}

void begin_browser(const work_area &area) {
    const float readout = lv_current_gui().readout_corner.y,
                width = std::min(lv_em(LV_GUI_BROWSER_WIDTH), area.width());
    const float bottom = readout > area.min.y ? std::min(readout - lv_em(MARGIN), area.max.y) : area.max.y;
    ImGui::SetNextWindowPos(area.min);
    ImGui::SetNextWindowSize({width, std::max(bottom - area.min.y, area.height() / 2)});
    ImGui::Begin("browser", nullptr,
                 (FIXED & ~ImGuiWindowFlags_AlwaysAutoResize) | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    lv_current_gui().browser_right = area.min.x + width + lv_em(MARGIN);
    ImGui::PushTextWrapPos();
}

void begin_notice(work_area area, bool is_error) {
    if (lv_current_gui().browser_right < area.max.x / 2)
        area.min.x = std::max(area.min.x, lv_current_gui().browser_right);
    ImGui::SetNextWindowPos(area.min);
    ImGui::PushStyleColor(ImGuiCol_PopupBg, is_error ? ERROR_RED : ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::Begin("notice", nullptr, FIXED | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip); // so it is on top
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(std::min(lv_em(NOTICE_WIDTH), area.width() - ImGui::GetStyle().WindowPadding.x));
}

void add_note(const char *note) {
    const ImVec2 corner = ImGui::GetItemRectMax(), size = ImGui::CalcTextSize(lv_with_glyphs(note));
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText({corner.x - size.x - padding.x, corner.y - size.y - padding.y},
                                        ImGui::GetColorU32(ImGuiCol_CheckMark), note);
}

} // namespace

void lv_gui_begin_panel(lv_gui_panel panel) {
    const work_area area;
    if (panel == LV_GUI_SIDEBAR)
        begin_sidebar(area);
    else if (panel == LV_GUI_READOUT)
        begin_readout(area);
    else if (panel == LV_GUI_BROWSER)
        begin_browser(area);
    else if (panel == LV_GUI_TOOL)
        begin_tool(area);
    else
        begin_notice(area, panel == LV_GUI_ERROR_NOTICE);
}

bool lv_gui_begin_dialog(const char *title, double width, double height) {
    const work_area area;
    const ImVec2 size = {std::min(lv_em(width), area.width()), std::min(lv_em(height), area.height())};
    const float spare = area.height() - (height > 0 ? size.y : area.height() / 2);
    ImGui::SetNextWindowPos({area.min.x + (area.width() - size.x) / 2, area.min.y + spare / 3}, ImGuiCond_Appearing);
    ImGui::SetNextWindowSize(size);
    ImGui::SetNextWindowBgAlpha(1);
    bool is_open = true;
    ImGui::Begin(lv_with_glyphs(title), &is_open, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize);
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
    return ImGui::BeginMenu(lv_with_glyphs(label), is_enabled);
}

void lv_gui_end_menu() {
    if (lv_current_gui().pressed == SDLK_ESCAPE)
        ImGui::CloseCurrentPopup();
    ImGui::EndMenu();
}

bool lv_gui_section(const char *label, const char *note, bool starts_open, bool open_now) {
    if (open_now)
        ImGui::SetNextItemOpen(true);
    const bool is_open =
        ImGui::CollapsingHeader(lv_with_glyphs(label), starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    if (open_now)
        ImGui::SetScrollHereY(0);
    if (note)
        add_note(note);
    return is_open;
}

void lv_gui_begin_list(const char *label, double height) {
    ImGui::BeginChild(label, {0, static_cast<float>(height) * ImGui::GetTextLineHeightWithSpacing()});
    ImGui::PushTextWrapPos();
}

void lv_gui_end_list() {
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
}

void lv_gui_rows(size_t count, void (*show)(void *context, size_t index), void *context) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(std::min<size_t>(count, INT_MAX)), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            show(context, static_cast<size_t>(i));
}

bool lv_gui_begin_branch(size_t number, const char *label, const char *summary, bool starts_open) {
    const ImGuiTreeNodeFlags flags =
        ImGuiTreeNodeFlags_SpanAvailWidth | (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, lv_em(INDENT));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float left = at.x + ImGui::GetTreeNodeToLabelSpacing() + ImGui::CalcTextSize(label).x + lv_em(INDENT);
    if (ImGui::TreeNodeEx(reinterpret_cast<void *>(number), flags, "%s", label))
        return true;
    ImGui::PopStyleVar();
    ImGui::GetWindowDrawList()->AddText({left, at.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                                        lv_with_glyphs(summary));
    return false;
}

void lv_gui_end_branch() {
    ImGui::TreePop();
    ImGui::PopStyleVar();
}

void lv_gui_begin_scope(size_t number) {
    ImGui::PushID(static_cast<int>(number));
}

void lv_gui_end_scope() {
    ImGui::PopID();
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
