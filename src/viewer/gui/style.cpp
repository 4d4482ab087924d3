// The panels' colours and sizes: slate grey, with the amber of the selection's outline.
#include "viewer/gui/state.hpp"

namespace {

ImVec4 colour(unsigned rgb, float alpha = 1) {
    const auto fraction = [=](int shift) { return static_cast<float>(rgb >> shift & 0xFF) / 255; };
    return {fraction(16), fraction(8), fraction(0), alpha};
}

void set_colours(ImVec4 *colours) {
    const auto paint = [=](std::initializer_list<ImGuiCol> parts, ImVec4 with) {
        for (const ImGuiCol part : parts)
            colours[part] = with;
    };
    paint({ImGuiCol_Text}, colour(0xE9ECEF));
    paint({ImGuiCol_TextDisabled}, colour(0x98A2AE));
    paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}, colour(0x171B21, 0.94F));
    paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, colour(0x1F252D));
    paint({ImGuiCol_ScrollbarBg}, colour(0, 0));
    paint({ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Separator, ImGuiCol_Border}, colour(0x2B333E));
    paint({ImGuiCol_Button, ImGuiCol_ScrollbarGrab}, colour(0x3A4553));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_ButtonHovered}, colour(0x4A586A));
    paint({ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, colour(0x566679));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, colour(0xFFC828));
    paint({ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram}, colour(0xB88A14));
    paint({ImGuiCol_TextSelectedBg}, colour(0xFFC828, 0.35F));
}

} // namespace

void lv_gui_set_style(float scale) {
    ImGuiStyle style;
    set_colours(style.Colors);
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {7, 4};
    style.WindowMinSize = {8, 8};
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;
}
