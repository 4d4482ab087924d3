// A session with no window, for the tests of one program. It adopts a newly opened world only in lv_reload_step.
#pragma once

#include "support/maps.h"
#include "viewer/actions.h"
#include "viewer/reload.h"

static lv_session *s;
static warnings warned;

static inline void select_instance(size_t index) {
    const lv_instance instance = lv_world_contents(s->hot_reload.world)->instances.items[index];
    lv_editor_select(s->editor, &(lv_pick){instance.kind, instance.transform.origin, .instance = instance});
}

static inline void open_with(const char *path, lv_open_options options) {
    lv_error err;
    lv_inputs inputs = {0};
    const lv_render_session_options render_options = {.quality = lv_quality_preset(LV_QUALITY_LOW)};
    options.inputs = &inputs;
    options.log = log_to(&warned);
    lv_world *world = lv_world_open(path, &options, &err);
    assert_ok(world && (s = calloc(1, sizeof *s)) && lv_reload_begin(s, world, path, &options, &err) &&
              lv_render_session_open(&s->render, world, &(lv_render_request){render_options}, &err));
    s->pending_world = (lv_pending_world){render_options, LV_DEFAULT_FOV};
    s->frame.quality = render_options.quality;
    s->flight.camera.fov = LV_DEFAULT_FOV;
    if (lv_scene_of(world)->objects.count)
        select_instance(0);
}

static inline int close_session(void **state) {
    lv_render_session_close(&s->render);
    lv_reload_end(s);
    lv_user_settings_free(&s->settings);
    free(s->frame.debug_draw.lines.items);
    free(s->labels.items);
    free(s);
    return 0;
}

#define DO(...)                                                                                                        \
    for (size_t step = 0; step < LV_COUNT(((lv_action[]){__VA_ARGS__})); step++)                                       \
    lv_action_run(s, (lv_action[]){__VA_ARGS__}[step])

static inline void finish_reloads(void) {
    for (int idle = 0; idle < 3; idle = lv_hot_reload_opening(&s->hot_reload) ? 0 : idle + 1) {
        lv_hot_reload_poll(&s->hot_reload);
        lv_reload_step(s);
    }
    s->is_dragging_scale = false;
}
