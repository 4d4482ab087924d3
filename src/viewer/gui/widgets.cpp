#include <algorithm>
#include <cmath>

#include "viewer/gui/state.hpp"

extern "C" {
#include "viewer/gui/widgets.h"
}

namespace {

constexpr double LABEL_WIDTH = 7.2, TOOLTIP_WIDTH = 30; // lines of text
constexpr ImU32 LINK_BLUE = IM_COL32(125, 190, 255, 255);

ImU32 colour_of(lv_gui_text_style style) {
    const ImGuiCol parts[] = {ImGuiCol_Text, ImGuiCol_TextDisabled, ImGuiCol_CheckMark};
    return style == LV_GUI_ERROR ? LV_GUI_ERROR_TEXT : ImGui::GetColorU32(parts[style]);
}

// A label wider than LABEL_WIDTH pushes the value to the right.
void draw_label(const char *label) {
    const float start = ImGui::GetCursorPosX();
    lv_gui_text(LV_GUI_FAINT, label);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + lv_em(LABEL_WIDTH)));
}

// A scope guard that draws a label, and sets the id and width of the field to its right.
struct labelled_field {
    explicit labelled_field(const char *label) {
        ImGui::PushID(label);
        ImGui::AlignTextToFramePadding();
        draw_label(label);
        ImGui::SetNextItemWidth(-FLT_MIN);
    }
    labelled_field(const labelled_field &) = delete;
    labelled_field &operator=(const labelled_field &) = delete;
    ~labelled_field() {
        ImGui::PopID();
    }
};

// Draws right-aligned text, and returns its left edge.
float draw_note(const char *note, float right, float top) {
    const float left = right - ImGui::CalcTextSize(lv_with_glyphs(note)).x;
    ImGui::GetWindowDrawList()->AddText({left, top}, colour_of(LV_GUI_FAINT), note);
    return left;
}

float right_edge() {
    return ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
}

// Dear ImGui's own wrapping would also break a line at a decimal point.
std::string wrap_at_spaces(std::string text, float width) {
    size_t line = 0, space = 0;
    for (size_t i = 0; i <= text.size(); i++) {
        if (i < text.size() && text[i] != ' ')
            continue;
        if (space > line && ImGui::CalcTextSize(&text[line], &text[i]).x > width) {
            text[space] = '\n';
            line = space + 1;
        }
        space = i;
    }
    return text;
}

} // namespace

void lv_gui_text(lv_gui_text_style style, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(style));
    ImGui::TextUnformatted(lv_with_glyphs(text));
    ImGui::PopStyleColor();
}

void lv_gui_labelled_value(const char *label, const char *value) {
    if (*label)
        draw_label(label);
    lv_gui_text(LV_GUI_PLAIN, *label ? wrap_at_spaces(value, ImGui::GetContentRegionAvail().x).c_str() : value);
    if (ImGui::IsItemClicked())
        SDL_SetClipboardText(value);
    lv_gui_tooltip(ImGui::IsMouseDown(ImGuiMouseButton_Left) ? "Copied" : "Click to copy");
}

bool lv_gui_link(const char *label, const char *value, bool is_broken) {
    const float start = ImGui::GetCursorPosX(), width = ImGui::CalcTextSize(value).x;
    if (*label)
        draw_label(label);
    else if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width < right_edge())
        ImGui::SameLine();
    else
        ImGui::SetCursorPosX(start + lv_em(LABEL_WIDTH));
    const ImU32 colour = is_broken ? colour_of(LV_GUI_ERROR) : LINK_BLUE;
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(lv_with_glyphs(value));
    ImGui::PopStyleColor();
    const ImVec2 corner = ImGui::GetItemRectMax();
    if (ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, corner.y - 1}, {corner.x, corner.y - 1},
                                            colour);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
        SDL_SetClipboardText(value);
    lv_gui_tooltip(ImGui::IsMouseDown(ImGuiMouseButton_Right) ? "Copied"
                   : is_broken                                ? "It is not in the files"
                                                              : "Click to open; right-click to copy");
    return ImGui::IsItemClicked();
}

void lv_gui_image(unsigned texture, int width, int height, double max_height) {
    const ImVec2 pixels = {static_cast<float>(width), static_cast<float>(height)}, at = ImGui::GetCursorScreenPos();
    const float scale = std::min(ImGui::GetContentRegionAvail().x / pixels.x, lv_em(max_height) / pixels.y);
    const ImVec2 size = {std::floor(scale * pixels.x), std::floor(scale * pixels.y)};
    const float square = lv_em(0.6);
    for (int row = 0; static_cast<float>(row) * square < size.y; row++) {
        for (int column = 0; static_cast<float>(column) * square < size.x; column++) {
            const ImVec2 min = {at.x + static_cast<float>(column) * square, at.y + static_cast<float>(row) * square};
            ImGui::GetWindowDrawList()->AddRectFilled(
                min, {std::min(min.x + square, at.x + size.x), std::min(min.y + square, at.y + size.y)},
                (row + column) % 2 ? IM_COL32(96, 96, 96, 255) : IM_COL32(140, 140, 140, 255));
        }
    }
    ImGui::Image(reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(texture)), size);
}

void lv_gui_tooltip(const char *text) {
    lv_with_glyphs(text);
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(lv_em(TOOLTIP_WIDTH));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void lv_gui_swatch(double red, double green, double blue, const char *text) {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size = {ImGui::CalcTextSize(text).x, lv_em(0.7)};
    ImGui::GetWindowDrawList()->AddRectFilled(corner,
                                              {corner.x + size.x + ImGui::GetStyle().ItemSpacing.x, corner.y + size.y},
                                              ImColor(float(red), float(green), float(blue)));
    ImGui::BeginGroup();
    ImGui::Dummy(size);
    ImGui::TextUnformatted(text);
    ImGui::EndGroup();
}

void lv_gui_same_line() {
    ImGui::SameLine();
}

void lv_gui_separator() {
    ImGui::Separator();
}

void lv_gui_progress(double fraction, const char *text) {
    ImGui::ProgressBar(static_cast<float>(fraction), {lv_em(14), 0}, lv_with_glyphs(text));
}

bool lv_gui_button(const char *label, bool is_enabled) {
    ImGui::BeginDisabled(!is_enabled);
    const bool is_used = ImGui::Button(lv_with_glyphs(label));
    ImGui::EndDisabled();
    return is_used;
}

bool lv_gui_radio(const char *label, bool is_on) {
    return ImGui::RadioButton(lv_with_glyphs(label), is_on);
}

bool lv_gui_checkbox(const char *label, const char *note, bool is_on) {
    draw_note(note, right_edge(), ImGui::GetCursorScreenPos().y + ImGui::GetStyle().FramePadding.y);
    return ImGui::Checkbox(lv_with_glyphs(label), &is_on);
}

bool lv_gui_menu_item(const char *label, const char *note, bool is_on, bool is_enabled) {
    return ImGui::MenuItem(lv_with_glyphs(label), lv_with_glyphs(note), is_on, is_enabled);
}

bool lv_gui_row(size_t number, const char *text, const char *note, bool is_selected) {
    const bool fits_text = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup | ImGuiPopupFlags_AnyPopupLevel);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float right = right_edge();
    lv_with_glyphs(text);
    ImGui::PushID(static_cast<int>(number));
    const bool is_used = ImGui::Selectable("", is_selected, ImGuiSelectableFlags_AllowItemOverlap);
    ImGui::PopID();
    if (ImGui::IsItemVisible()) {
        const ImVec4 clip = {at.x, at.y, draw_note(note, right, at.y) - lv_em(*note ? 0.5 : 0), FLT_MAX};
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, colour_of(is_selected ? LV_GUI_BRIGHT : LV_GUI_PLAIN), text,
                                            nullptr, 0, &clip);
    }
    if (fits_text) {
        ImGui::SetCursorScreenPos(at);
        ImGui::Dummy({ImGui::CalcTextSize(text).x + ImGui::CalcTextSize(note).x + lv_em(2), lv_em(1)});
    }
    return is_used;
}

void lv_gui_scroll_here() {
    ImGui::SetScrollHereY();
}

void lv_gui_scroll_to_row(size_t index) {
    ImGui::SetScrollY(static_cast<float>(index) * ImGui::GetTextLineHeightWithSpacing() - ImGui::GetWindowHeight() / 2);
}

bool lv_gui_input_text(const char *hint, char *text, size_t size, bool takes_focus) {
    if (takes_focus)
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool has_changed = ImGui::InputTextWithHint("##box", lv_with_glyphs(hint), text, size);
    lv_with_glyphs(text);
    return has_changed;
}

bool lv_gui_is_typed_in() {
    return ImGui::IsItemActive() || ImGui::IsItemDeactivated();
}

bool lv_gui_text_field(const char *label, char *text, size_t size) {
    const labelled_field field(label);
    if (ImGui::InputText("", text, size))
        lv_current_gui().typed_text = text;
    lv_with_glyphs(text);
    if (!ImGui::IsItemDeactivatedAfterEdit())
        return false;
    SDL_utf8strlcpy(text, lv_current_gui().typed_text.c_str(), size);
    return true;
}

bool lv_gui_number_field(const char *label, double *value, const char *format) {
    const labelled_field field(label);
    double shown = *value;
    ImGui::InputDouble("", &shown, 0, 0, format);
    if (ImGui::IsItemActivated() || ImGui::IsItemEdited())
        lv_current_gui().typed_number = shown;
    if (!ImGui::IsItemDeactivatedAfterEdit() || !std::isfinite(lv_current_gui().typed_number))
        return false;
    *value = lv_current_gui().typed_number;
    return true;
}

bool lv_gui_drag_number(const char *label, double *value, double step, double min, double max, const char *format) {
    const labelled_field field(label);
    return ImGui::DragScalar("", ImGuiDataType_Double, value, static_cast<float>(step), &min, &max, format,
                             ImGuiSliderFlags_AlwaysClamp) &&
           std::isfinite(*value);
}

bool lv_gui_slider(const char *label, int *value, int min, int max, const char *shown) {
    const labelled_field field(label);
    return ImGui::SliderInt("", value, min, max, shown, ImGuiSliderFlags_NoInput);
}

bool lv_gui_choice(const char *label, int *chosen, const char *const *names, int count) {
    const labelled_field field(label);
    if (!ImGui::BeginCombo("", lv_with_glyphs(names[*chosen]), ImGuiComboFlags_HeightLarge))
        return false;
    const int before = *chosen;
    for (int i = 0; i < count; i++)
        if (ImGui::Selectable(lv_with_glyphs(names[i]), i == before))
            *chosen = i;
    if (lv_gui_is_pressed(SDLK_ESCAPE))
        ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    return *chosen != before;
}

bool lv_gui_is_pressed(SDL_Keycode key) {
    return lv_current_gui().pressed == key;
}
