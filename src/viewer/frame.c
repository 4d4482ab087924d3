#include "viewer/frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/user_folders.h"
#include "picture/save.h"
#include "viewer/outlines.h"

#define USUAL_CONTOURS 40.0 // from the lowest ground to the highest

// 1, 2 or 5 times a power of ten.
static double usual_contour_step(const lv_world *world) {
    double lowest, highest;
    lv_world_height_extremes(world, &lowest, &highest);
    const double wanted = lv_max((highest - lowest) / USUAL_CONTOURS, 0.01), power = pow(10, floor(log10(wanted)));
    return power * (wanted >= 5 * power ? 5 : wanted >= 2 * power ? 2 : 1);
}

static bool mark_layers(lv_session *s, lv_marks *marks) {
    const lv_vec3 eye = s->flight.camera.eye;
    return (!s->shows_collision || lv_outline_collision(&s->player.solids, eye, s->plan.eye.room, marks)) &&
           (!s->shows_cuts || lv_outline_cuts(&s->player.solids, eye, marks));
}

static bool mark_choices(lv_session *s, lv_marks *marks) {
    const lv_pick selection = lv_editor_state_of(s->editor).selection;
    return (selection.kind == LV_KIND_SKY || lv_outline_pick(&s->player.solids, &selection, marks)) &&
           (!s->review.shown || lv_finding_outline(&s->review.findings.items[s->review.shown - 1], marks));
}

static const lv_draw_list *plan(lv_session *s, bool is_streamed, bool marks_choices, lv_error *err) {
    lv_markup *markup = &s->plan.markup;
    markup->marks.count = 0;
    if (!mark_layers(s, &markup->marks) || (marks_choices && !mark_choices(s, &markup->marks))) {
        lv_out_of_memory(err);
        return NULL;
    }
    if (markup->overlays & LV_OVERLAY_CONTOURS && markup->contour_step == 0)
        markup->contour_step = usual_contour_step(s->live.world);
    s->plan.loose = s->player.balls;
    s->plan.is_streamed = is_streamed;
    const lv_view view = lv_session_view(s);
    return lv_plan(s->stage.planner, &view, &s->plan, err);
}

// One that no file has, in the user's pictures or else here. NULL when memory ran out.
static char *name_screenshot(void) {
    char *folder = lv_user_folder(LV_FOLDER_PICTURES), *path = NULL, moment[32], name[64];
    const time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime(&now));
    for (int number = 1; number == 1 || (path && lv_path_exists(path)); number++) {
        snprintf(name, sizeof name, "landview-%s-%d.png", moment, number);
        free(path);
        path = lv_path_join(folder && lv_path_is_folder(folder) ? folder : ".", name);
    }
    free(folder);
    return path;
}

// It waits for all that the picture needs, and leaves the selection unmarked.
static void save_screenshot(lv_session *s) {
    lv_error err;
    lv_capture capture = {0};
    char *path = name_screenshot();
    const lv_draw_list *list = plan(s, false, false, &err);
    const bool ok = list && (path || lv_out_of_memory(&err)) &&
                    lv_renderer_capture(s->stage.renderer, list, (lv_draw_options){s->no_nudge}, &capture, &err) &&
                    lv_save_png(path, &capture.picture, &err);
    if (lv_session_check(s, ok, &err))
        lv_session_tell(s, "Saved %s", path);
    lv_capture_free(&capture);
    free(path);
}

void lv_frame_draw(lv_session *s) {
    lv_error err;
    if (s->wants_screenshot)
        save_screenshot(s);
    const lv_draw_list *list = plan(s, !s->is_edited, true, &err);
    s->wants_screenshot = s->is_edited = s->is_stale = false;
    if (!list || !lv_renderer_draw(s->stage.renderer, list, (lv_draw_options){s->no_nudge, .is_streamed = true}, &err))
        lv_session_survive(s, &err);
    if (!list)
        return;
    s->plan.eye = list->eye;
    s->tally = lv_renderer_tally(s->stage.renderer);
    s->tally.lacking += list->lacking;
    s->most_lacking = s->tally.lacking && s->most_lacking > s->tally.lacking ? s->most_lacking : s->tally.lacking;
    s->is_stale = s->tally.lacking != 0;
}
