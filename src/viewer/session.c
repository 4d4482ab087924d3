#include "viewer/session.h"

#include <SDL.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/thread.h"

// Seconds.
#define NOTICE_TIME 4.0
#define ERROR_TIME 10.0

void lv_session_notify(lv_session *s, const char *format, ...) {
    s->notice = (lv_notice){.end = lv_seconds_now() + NOTICE_TIME};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(s->notice.text, sizeof s->notice.text, format, arguments);
    va_end(arguments);
}

bool lv_session_check(lv_session *s, bool ok, const lv_error *err) {
    if (!ok) {
        lv_session_notify(s, "%s", err->message);
        s->notice.is_error = true;
        s->notice.end = lv_seconds_now() + ERROR_TIME;
    }
    return ok;
}

void lv_session_report_frame_error(lv_session *s, const lv_error *err) {
    if (strcmp(err->message, s->frame_error.message) != 0) {
        lv_warn(s->hot_reload.options.log, "%s; the image may be wrong, but the window stays open", err->message);
        lv_session_check(s, false, err);
    }
    s->frame_error = *err;
}

const char *lv_session_error_text(const lv_session *s) {
    return s->notice.is_error ? s->notice.text : s->hot_reload.fault.code ? s->hot_reload.fault.message : NULL;
}

void lv_session_show_dialog(lv_session *s, lv_dialog dialog) {
    free(s->next_world);
    s->next_world = NULL;
    s->wants_save &= !s->is_closing; // a save that was part of the close is cancelled with it
    s->is_closing = false;
    s->rebinding = LV_NO_ACTION;
    s->dialog = dialog;
    s->dialog_count++;
}

lv_view lv_session_view(const lv_session *s) {
    int width, height; // in pixels, which on a high-DPI screen are not the window's units
    SDL_GL_GetDrawableSize(lv_context_window(s->render.context), &width, &height);
    return lv_view_of(&s->flight.camera, SDL_max(width, 1), SDL_max(height, 1));
}

lv_pick lv_session_pick(lv_session *s) {
    const lv_view view = lv_session_view(s);
    return s->frame.subject ? (lv_pick){LV_KIND_SKY}
                            : lv_pick_along(&s->player.collision, lv_pick_ray_through(&view, s->pointer), &s->frame);
}

void lv_session_save_setting(lv_session *s, lv_user_setting which) {
    lv_error err;
    lv_session_check(s, lv_user_settings_save(&s->settings, which, &err), &err);
}

int lv_session_minute(const lv_session *s) {
    return lv_floor(s->frame.time_of_day.time * LV_DAY_MINUTES + 0.5) % LV_DAY_MINUTES;
}

void lv_session_set_minute(lv_session *s, int minute) {
    s->frame.time_of_day.time = (double)((minute + LV_DAY_MINUTES) % LV_DAY_MINUTES) / LV_DAY_MINUTES;
    s->needs_redraw = true;
}

void lv_session_set_quality(lv_session *s, const lv_quality *quality) {
    const lv_quality *before = s->render.options.quality;
    lv_error err;
    lv_prepared_world prepared;
    s->render.options.quality = quality;
    const bool ok = lv_prepared_world_make(&prepared, s->hot_reload.world, &s->render.options, &err) &&
                    lv_render_session_set_world(&s->render, &prepared, &err);
    lv_prepared_world_free(&prepared);
    s->frame.quality = s->render.options.quality = lv_session_check(s, ok, &err) ? quality : before;
    s->needs_redraw = true;
    if (ok) {
        s->settings.quality = quality;
        lv_session_save_setting(s, LV_USER_QUALITY);
    }
}
