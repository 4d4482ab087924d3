#include <stdarg.h>
#include <stdio.h>

#include "viewer/panels/parts.h"

void lv_action_item(lv_session *s, lv_action action) {
    if (lv_gui_menu_item(lv_action_get_info(action)->label, lv_keys_shown(&s->settings.keys, action).text,
                         lv_action_is_on(s, action), lv_action_is_enabled(s, action)))
        lv_act(s, action);
}

void lv_action_tick(lv_session *s, lv_action action) {
    if (lv_gui_checkbox(lv_action_get_info(action)->label, lv_keys_shown(&s->settings.keys, action).text,
                        lv_action_is_on(s, action)))
        lv_act(s, action);
}

void lv_action_button(lv_session *s, lv_action action) {
    const lv_chord_text key = lv_keys_shown(&s->settings.keys, action);
    if (lv_gui_button(lv_action_get_info(action)->label, lv_action_is_enabled(s, action)))
        lv_act(s, action);
    if (*key.text)
        lv_gui_tooltip(key.text);
}

void lv_panel_text(lv_gui_tone tone, const char *format, ...) {
    char text[LV_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    lv_gui_text(tone, text);
}

void lv_panel_field(const char *label, const char *format, ...) {
    char value[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    lv_gui_labelled_value(label, value);
}

bool lv_panel_prompt(lv_panels *p, const char *hint, size_t size) {
    if (lv_gui_input_text(hint, p->typed, size, p->grabs)) {
        p->error.code = LV_OK;
        p->chosen = -1;
        p->browser.would_replace = false;
    }
    if (p->error.code)
        lv_gui_text(LV_GUI_BAD, p->error.message);
    return p->grabs = lv_gui_is_pressed(SDLK_RETURN); // which lets go of the box
}
