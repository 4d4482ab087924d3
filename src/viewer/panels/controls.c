// The controls that several panels share.
#include <stdarg.h>
#include <stdio.h>

#include "layers/dat/dat_world.h"
#include "render/gl.h"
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

void lv_panel_link(lv_session *s, const char *label, const char *text, lv_dat_key key) {
    if (lv_gui_link(label, text, !lv_dat_files_with(&lv_dat_database_of(s->hot_reload.world)->files, key)))
        s->workbench.browser.followed = (lv_record_match){key};
}

bool lv_panel_section(const char *label, size_t count, bool starts_open, bool open_now) {
    char note[24];
    snprintf(note, sizeof note, "%zu", count);
    return lv_gui_section(label, count ? note : NULL, starts_open, open_now);
}

void lv_panel_list(const char *label, size_t count, size_t max_rows, void (*show)(void *context, size_t index),
                   void *context) {
    if (!count)
        return;
    lv_gui_begin_list(label, (double)(count < max_rows ? count : max_rows));
    lv_gui_rows(count, show, context);
    lv_gui_end_list();
}

void lv_panel_upload(unsigned *texture, const lv_image *image, bool is_smooth) {
    if (*texture)
        glDeleteTextures(1, texture);
    *texture = 0;
    if (!image->pixels)
        return;
    *texture = lv_gl_lookup_table(LV_UNIT_TEXTURE, (lv_gl_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, image->width,
                                  image->height, image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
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
        p->warned_path = 0;
    }
    if (p->error.code)
        lv_gui_text(LV_GUI_ERROR, p->error.message);
    return p->takes_focus = lv_gui_is_pressed(SDLK_RETURN); // Enter takes the focus from the box
}
