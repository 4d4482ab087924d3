#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "viewer/gui/state.hpp"

namespace {

constexpr float LINE_HEIGHT = 15; // in the window's units

// The keys that edit text.
constexpr struct {
    SDL_Keycode sdl;
    ImGuiKey imgui;
} KEYS[] = {
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_INSERT, ImGuiKey_Insert},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_v, ImGuiKey_V},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z},
};

const char *read_clipboard(void * /*unused*/) {
    char *text = SDL_GetClipboardText();
    lv_current_gui().clipboard = text ? text : "";
    SDL_free(text);
    return lv_current_gui().clipboard.c_str();
}

#if IMGUI_VERSION_NUM < 18700 // the legacy key map, in which each key is given its own index

void set_key(ImGuiIO &io, ImGuiKey key, bool is_down) {
    io.KeyMap[key] = key;
    io.KeysDown[key] = is_down;
}

void set_modifiers(ImGuiIO &io, Uint16 held) {
    io.KeyCtrl = held & KMOD_CTRL;
    io.KeyShift = held & KMOD_SHIFT;
    io.KeyAlt = held & KMOD_ALT;
    io.KeySuper = held & KMOD_GUI;
}

#else

void set_key(ImGuiIO &io, ImGuiKey key, bool is_down) {
    io.ConfigInputTrickleEventQueue = false; // each event has a pass of its own already
    io.AddKeyEvent(key, is_down);
}

void set_modifiers(ImGuiIO &io, Uint16 held) {
    io.AddKeyEvent(ImGuiMod_Ctrl, held & KMOD_CTRL);
    io.AddKeyEvent(ImGuiMod_Shift, held & KMOD_SHIFT);
    io.AddKeyEvent(ImGuiMod_Alt, held & KMOD_ALT);
    io.AddKeyEvent(ImGuiMod_Super, held & KMOD_GUI);
}

#endif

void handle_key(lv_gui &gui, const SDL_KeyboardEvent &event) {
    set_modifiers(ImGui::GetIO(), event.keysym.mod);
    if (event.type == SDL_KEYUP)
        return;
    const SDL_Scancode scancode = event.keysym.scancode;
    gui.pressed = event.keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event.keysym.sym;
    if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_Z && gui.pressed > SDLK_DELETE) // a non-Latin layout
        gui.pressed = SDLK_a + (scancode - SDL_SCANCODE_A);
}

void move_pointer(const lv_gui &gui, int x, int y) {
    ImGui::GetIO().MousePos = {static_cast<float>(x) * gui.pixels_per_point,
                               static_cast<float>(y) * gui.pixels_per_point};
}

uint64_t checksum(const ImDrawData &data) {
    ImGuiID hash = 0, count = 0;
    for (int i = 0; i < data.CmdListsCount; i++) {
        const ImVector<ImDrawVert> &vertices = data.CmdLists[i]->VtxBuffer;
        hash = ImHashData(vertices.Data, static_cast<size_t>(vertices.size_in_bytes()), hash);
        count += static_cast<ImGuiID>(vertices.size());
    }
    return static_cast<uint64_t>(count) << 32 | hash;
}

} // namespace

lv_gui *lv_gui_open(SDL_Window *window) {
    auto *gui = new (std::nothrow) lv_gui;
    if (!gui)
        return nullptr;
    gui->window = window;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = gui;
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // or an idle window would have to be drawn
    io.ConfigDragClickToInputText = true;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = [](void *, const char *text) { SDL_SetClipboardText(text); };
    if (ImGui_ImplOpenGL3_Init("#version 330 core"))
        return gui;
    ImGui::DestroyContext();
    delete gui;
    return nullptr;
}

void lv_gui_close(lv_gui *gui) {
    if (!gui)
        return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    delete gui;
}

void lv_gui_handle_event(lv_gui *gui, const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(*gui, event->key);
        break;
    case SDL_TEXTINPUT:
        io.AddInputCharactersUTF8(event->text.text);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(*gui, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(*gui, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_RIGHT) // Dear ImGui counts left, right, middle
            io.MouseDown[(SDL_BUTTON_RIGHT + 1 - event->button.button) % 3] = event->type == SDL_MOUSEBUTTONDOWN;
        break;
    case SDL_MOUSEWHEEL:
        io.MouseWheel += event->wheel.preciseY;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown())
            io.MousePos = {-FLT_MAX, -FLT_MAX};
        break;
    default:
        break;
    }
}

void lv_gui_begin_pass(lv_gui *gui, double zoom) {
    ImGuiIO &io = ImGui::GetIO();
    int width = 0, height = 0, points = 0;
    SDL_GL_GetDrawableSize(gui->window, &width, &height);
    SDL_GetWindowSize(gui->window, &points, nullptr);
    io.DisplaySize = {static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))};
    gui->pixels_per_point = io.DisplaySize.x / static_cast<float>(std::max(points, 1));

    const Uint64 now = SDL_GetTicks64();
    io.DeltaTime = std::max(static_cast<float>(now - gui->last_pass) / 1000, 1e-4F);
    gui->last_pass = now;
    for (const auto &key : KEYS)
        set_key(io, key.imgui, gui->pressed == key.sdl);

    const float scale = gui->pixels_per_point * static_cast<float>(zoom);
    const bool has_atlas = io.Fonts->TexID != nullptr;
    if (gui->font_atlas.update(*io.Fonts, std::round(LINE_HEIGHT * scale))) {
        lv_gui_set_style(scale);
        if (has_atlas) {
            ImGui_ImplOpenGL3_DestroyFontsTexture();
            ImGui_ImplOpenGL3_CreateFontsTexture();
        }
    }
    gui->view_label_boxes.clear();
    gui->browser_right = 0;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void lv_gui_end_pass(lv_gui *gui) {
    ImGui::Render();
    gui->pressed = SDLK_UNKNOWN;
    gui->layout_checksum = checksum(*ImGui::GetDrawData());
}

bool lv_gui_has_pointer(const lv_gui * /*gui*/) {
    return ImGui::GetIO().WantCaptureMouse;
}

bool lv_gui_has_keyboard(const lv_gui * /*gui*/) {
    return ImGui::GetIO().WantTextInput || !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

bool lv_gui_has_typed(const lv_gui * /*gui*/) {
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return context.ActiveId && context.ActiveId == context.InputTextState.ID && context.ActiveIdHasBeenEditedBefore;
}

bool lv_gui_is_busy(const lv_gui * /*gui*/) {
    return ImGui::IsAnyItemActive();
}

bool lv_gui_has_changed(const lv_gui *gui) {
    return gui->layout_checksum != gui->drawn_checksum;
}

void lv_gui_window_size(const lv_gui * /*gui*/, double *width, double *height) {
    const ImGuiIO &io = ImGui::GetIO();
    const double line = io.Fonts->Fonts[0]->FontSize;
    *width = std::max(io.DisplaySize.x, 1.0F) / line;
    *height = std::max(io.DisplaySize.y, 1.0F) / line;
}

void lv_gui_draw(lv_gui *gui) {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    gui->drawn_checksum = gui->layout_checksum;
}

void lv_gui_observe_text(lv_gui *gui, lv_gui_text_observer *observer, void *context) {
    gui->observer = observer;
    gui->observer_context = context;
}
