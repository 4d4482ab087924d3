// The controls that several panels share.
#include <stdarg.h>
#include <stdio.h>

#include "viewer/panels/parts.h"

void lv_action_menu_item(lv_session *s, lv_action action) {
    if (lv_gui_menu_item(lv_action_get_info(action)->label, lv_keys_label(&s->settings.keys, action).text,
                         lv_action_is_on(s, action), lv_action_is_enabled(s, action)))
        lv_action_run(s, action);
}

void lv_action_checkbox(lv_session *s, lv_action action) {
    if (lv_gui_checkbox(lv_action_get_info(action)->label, lv_keys_label(&s->settings.keys, action).text,
                        lv_action_is_on(s, action)))
        lv_action_run(s, action);
}

void lv_action_button(lv_session *s, lv_action action) {
    const lv_chord_text key = lv_keys_label(&s->settings.keys, action);
    if (lv_gui_button(lv_action_get_info(action)->label, lv_action_is_enabled(s, action)))
        lv_action_run(s, action);
    if (*key.text)
        lv_gui_tooltip(key.text);
}

void lv_panel_text(lv_gui_text_style style, const char *format, ...) {
    char text[LV_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    lv_gui_text(style, text);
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
    if (lv_gui_input_text(hint, p->typed, size, p->takes_focus)) {
        p->error.code = LV_OK;
        p->chosen = -1;
        p->browser.is_overwrite_confirmed = false;
    }
    if (p->error.code)
        lv_gui_text(LV_GUI_ERROR, p->error.message);
    return p->takes_focus = lv_gui_is_pressed(SDLK_RETURN); // Enter takes the focus from the box
}
