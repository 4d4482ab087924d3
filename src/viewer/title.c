#include "viewer/title.h"

#include <SDL.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "viewer/documents.h"

enum { TITLE_SIZE = 1024 + LV_MESSAGE_SIZE, PART_SIZE = 256 };

const char *lv_title_name(const char *path) {
    return *lv_path_name(path) ? lv_path_name(path) : path;
}

LV_PRINTF(2) static void add(char *title, const char *format, ...) {
    char part[TITLE_SIZE], cut[PART_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    lv_text_append(cut, sizeof cut, part);
    lv_text_append(title, TITLE_SIZE, cut);
}

static void add_camera(char *title, const lv_session *s) {
    const lv_camera *c = &s->flight.camera;
    const double speed = s->player.is_walking ? LV_WALKING_SPEED : s->flight.speed;
    add(title, " | eye %.1f,%.1f,%.1f | heading %.0f pitch %.0f", c->eye.x, c->eye.y, c->eye.z, c->heading, c->pitch);
    add(title, " | %.*f m/s | nudge %s (%s)", speed < 10 ? 2 : 0, speed, s->no_nudge ? "off" : "on",
        lv_keys_shown(&s->settings.keys, LV_DO_NUDGE).text);
    add(title, " | %02d:%02d", lv_session_minute(s) / 60, lv_session_minute(s) % 60);
    if (s->plan.eye.presence == LV_IN_ROOM)
        add(title, " | room 0x%08X", s->plan.eye.room);
    if (s->player.is_walking)
        add(title, " | walking (%s)", lv_keys_shown(&s->settings.keys, LV_DO_WALK).text);
    if (s->player.balls.count)
        add(title, " | balls %zu %s (%s)", s->player.balls.count,
            lv_bodies_are_moving(&s->player.bodies) ? "moving" : "resting",
            lv_keys_shown(&s->settings.keys, LV_DO_THROW).text);
}

static void add_editing(char *title, const lv_session *s) {
    const lv_editor_state editing = lv_editor_state_of(s->editor);
    if (editing.selection.kind != LV_KIND_SKY)
        add(title, " | %s %s", editing.is_dragging ? "dragging" : "selected", lv_kind_name(editing.selection.kind));
    if (editing.thing)
        add(title, " %s at %.1f,%.1f", editing.thing->name ? editing.thing->name : editing.thing->model,
            editing.selection.thing.frame.origin.x, editing.selection.thing.frame.origin.y);
    if (s->review.shown)
        add(title, " | finding %zu of %zu", s->review.shown, s->review.findings.count);
    if (lv_documents_is_unsaved(s))
        add(title, s->dialog == LV_QUESTION_DIALOG ? " | unsaved: save?" : " | unsaved");
}

void lv_title_update(const lv_session *s) {
    char title[TITLE_SIZE] = "";
    add(title, "landview: %s", lv_title_name(s->live.path));
    add_camera(title, s);
    add_editing(title, s);
    if (lv_live_opening(&s->live))
        add(title, " | opening %s", lv_title_name(lv_live_opening(&s->live)));
    else if (s->tally.lacking)
        add(title, " | loading %zu", s->tally.lacking);
    if (lv_session_trouble(s)) {
        add(title, " | error: ");
        lv_text_append(title, sizeof title, lv_session_trouble(s));
    }
    lv_text_make_printable(title);
    SDL_SetWindowTitle(lv_context_window(s->stage.context), title); // which does nothing if it is the same
}
