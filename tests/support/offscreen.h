// A test fixture that renders a world off screen with real GL. Only tests that link the render layer may include this.
#pragma once

#include "render/render_session.h"
#include "support/check.h"

typedef struct offscreen_fixture {
    lv_world *world;
    lv_render_session session;
    lv_frame_options frame_options; // for the next shot
    lv_draw_list *list;
    lv_capture shot;
} offscreen_fixture;

// A cmocka group setup: the group's tests draw as on a GL without clip control.
static inline int without_clip_control(void **state) {
    *state = state;
    return 0;
}

// Takes ownership of the world.
static inline offscreen_fixture open_offscreen_at(void **state, lv_quality_level level, lv_world *world) {
    const lv_quality *quality = lv_quality_preset(level);
    offscreen_fixture s = {.world = world,
                           .frame_options = {.quality = quality, .time_of_day = LV_DEFAULT_TIME_OF_DAY}};
    lv_error err;
    assert_ok(lv_render_session_open(
        &s.session, world, &(lv_render_request){{.quality = quality, .no_extensions = *state != NULL}}, &err));
    return s;
}

static inline offscreen_fixture open_offscreen(void **state, lv_world *world) {
    return open_offscreen_at(state, LV_QUALITY_MEDIUM, world);
}

static inline void close_offscreen(offscreen_fixture *s) {
    lv_capture_free(&s->shot);
    lv_render_session_close(&s->session);
    lv_world_close(s->world);
}

// Draws the current draw list again, and captures the result.
static inline void draw(offscreen_fixture *s, bool no_nudge) {
    lv_error err;
    lv_capture_free(&s->shot);
    assert_ok(lv_renderer_capture(s->session.renderer, s->list, (lv_draw_options){no_nudge, true}, &s->shot, &err));
}

// Builds a draw list for the camera, draws it, and captures the result.
static inline void shoot(offscreen_fixture *s, lv_camera camera, int width, int height) {
    lv_error err;
    const lv_view view = lv_view_of(&camera, width, height);
    s->frame_options.exact_terrain = camera.is_top;
    s->list = lv_frame_build(s->session.frame_builder, &view, &s->frame_options, &err);
    assert_ok(s->list);
    draw(s, false);
}

static inline size_t count_kind(const offscreen_fixture *s, lv_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < lv_image_area(&s->shot.image); i++)
        count += s->shot.kinds[i] == kind;
    return count;
}

// A pixel's centre, in metres right of and above the centre of the image.
static inline lv_vec2 pixel_offset(const offscreen_fixture *s, size_t pixel) {
    const lv_view *v = &s->list->view;
    const size_t col = pixel % (size_t)v->width, row = pixel / (size_t)v->width;
    return (lv_vec2){(2 * ((double)col + 0.5) / v->width - 1) * v->half_size.x,
                     (1 - 2 * ((double)row + 0.5) / v->height) * v->half_size.y};
}

// The direction of the view ray through a pixel, for a perspective camera.
static inline lv_vec3 pixel_direction(const offscreen_fixture *s, size_t pixel) {
    const lv_view *v = &s->list->view;
    return lv_vec3_add_scaled(lv_vec3_add_scaled(v->forward, v->right, pixel_offset(s, pixel).x), v->up,
                              pixel_offset(s, pixel).y);
}

// The point at height z on the view ray through a pixel.
static inline lv_vec3 point_of(const offscreen_fixture *s, size_t pixel, double z) {
    const lv_view *v = &s->list->view;
    if (v->is_top)
        return (lv_vec3){v->eye.x + pixel_offset(s, pixel).x, v->eye.y + pixel_offset(s, pixel).y, z};
    return lv_vec3_add_scaled(v->eye, pixel_direction(s, pixel), (z - v->eye.z) / pixel_direction(s, pixel).z);
}
