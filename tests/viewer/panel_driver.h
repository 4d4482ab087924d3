// The panels of a session with no window. A test reads their text, and clicks a widget by its label.
#pragma once

#include "core/text.h"
#include "viewer/panels/panels.h"
#include "viewer/sessions.h"

enum { FIELD_OFFSET = 150 }; // pixels from a label to its field

static lv_panels panels;
static lv_warning_log warning_log;

struct shown_text {
    char text[LV_MESSAGE_SIZE];
    int x, y;
};

static LV_ARRAY(struct shown_text) shown; // in the last pass

static inline void record_text(void *context, const char *text, int x, int y) {
    struct shown_text item = {.x = x, .y = y};
    lv_text_append(item.text, sizeof item.text, text);
    assert_true(LV_PUSH(&shown, item));
}

static inline void lay_out(void) {
    lv_panels_update(&panels);
    shown.count = 0;
    lv_gui_observe_text(panels.gui, record_text, NULL);
    lv_panels_run_pass(&panels);
    lv_gui_observe_text(panels.gui, NULL, NULL);
}

// The window is so tall that the sidebar never scrolls.
static inline void open_panels(const char *path, lv_open_options options) {
    lv_error err;
    open_with(path, options);
    SDL_SetWindowSize(lv_context_window(s->render.context), 1600, 2400);
    s->settings = (lv_user_settings){.zoom = 1, .has_sidebar = true, .keys = lv_keys_default()};
    s->has_panels = true;
    s->rebinding = LV_NO_ACTION;
    s->warning_log = &warning_log;
    s->overview_progress = 1;
    assert_ok(lv_warning_log_open(&warning_log, (lv_log){0}, &err) && lv_panels_open(&panels, s, &err));
    lv_editor_select(s->editor, NULL);
    lay_out();
}

static inline int close_panels(void **state) {
    lv_panels_close(&panels);
    lv_warning_log_close(&warning_log);
    free(shown.items);
    memset(&shown, 0, sizeof shown);
    return close_session(state);
}

// The last one, since a dialog or an open list comes after what it covers.
static inline const struct shown_text *find_text(const char *text) {
    for (size_t i = shown.count; i--;)
        if (strcmp(shown.items[i].text, text) == 0)
            return &shown.items[i];
    return NULL;
}

static inline bool shows_part(const char *part) {
    for (size_t i = 0; i < shown.count; i++)
        if (strstr(shown.items[i].text, part))
            return true;
    return false;
}

static inline void send_event(SDL_Event event) {
    lv_gui_handle_event(panels.gui, &event);
    lay_out();
}

static inline void click_at_offset(const char *label, int offset) {
    lay_out();
    const struct shown_text *found = find_text(label);
    if (!found)
        fail_msg("the panels do not show \"%s\"", label);
    const int x = found ? found->x + offset : 0, y = found ? found->y + 6 : 0;
    send_event((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = x, .y = y}});
    send_event((SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
    send_event((SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

static inline void click(const char *label) {
    click_at_offset(label, 8);
}

static inline void press(SDL_Keycode key, Uint16 modifiers) {
    send_event((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
    send_event((SDL_Event){.key = {SDL_KEYUP, .keysym.sym = key}});
}

// Replaces the text of the box that has the focus.
static inline void type_text(const char *text) {
    lay_out();
    press(SDLK_a, KMOD_CTRL);
    for (; *text; text++)
        send_event((SDL_Event){.text = {SDL_TEXTINPUT, .text = {*text}}});
}

static inline void enter(const char *text) {
    type_text(text);
    press(SDLK_RETURN, 0);
}

static inline void set_field(const char *label, const char *text) {
    click_at_offset(label, FIELD_OFFSET);
    enter(text);
}

static inline void choose_item(const char *label, const char *item) {
    click_at_offset(label, FIELD_OFFSET);
    click(item);
}
