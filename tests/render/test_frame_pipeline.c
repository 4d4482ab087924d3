// What the window's frames show, with real GL. However they are made quicker, they must show what a screenshot does.
#include "model/builtin/builtin.h"
#include "render/frame_pipeline.h"
#include "render/terrain_zones.h"
#include "support/dat_worlds.h"
#include "support/large_world.h"
#include "support/maps.h"
#include "support/offscreen.h"

enum { WIDTH = 320, HEIGHT = 180 };

typedef struct window {
    offscreen_fixture screen;
    lv_frame_pipeline pipeline;
    lv_frame_request request;
    lv_drawn_frame drawn;
} window;

static window open_window(lv_world *world, lv_quality_level level, lv_camera first) {
    const lv_quality *quality = lv_quality_preset(level);
    window w = {{world, .frame_options = {.quality = quality, .time_of_day = LV_DEFAULT_TIME_OF_DAY}}};
    w.request = (lv_frame_request){.options = w.screen.frame_options, .draw.is_streamed = true, .is_fixed_size = true};
    w.request.options.is_streamed = true;
    lv_error err;
    const lv_render_request request = {{.quality = quality, .is_interactive = true}, first};
    assert_ok(lv_render_session_open(&w.screen.session, world, &request, &err));
    return w;
}

static void close_window(window *w) {
    lv_frame_pipeline_free(&w->pipeline);
    close_offscreen(&w->screen);
}

static void next_frame(window *w, lv_camera camera, bool is_moving) {
    lv_error err;
    w->request.view = lv_view_of(&camera, WIDTH, HEIGHT);
    w->request.is_moving = is_moving;
    assert_ok(lv_frame_pipeline_draw(&w->pipeline, &w->screen.session, &w->request, &w->drawn, &err));
}

static void settle(window *w, lv_camera camera) {
    do
        next_frame(w, camera, false);
    while (w->drawn.stats.pending);
}

// Draws the last frame's list again. The caller frees the image.
static lv_image image_of_frame(window *w) {
    lv_error err;
    lv_capture capture;
    assert_ok(lv_renderer_capture(w->screen.session.renderer, w->drawn.list, (lv_draw_options){0}, &capture, &err));
    return capture.image;
}

// Frees the image. The screenshot comes from a session of its own.
static void assert_is_screenshot(lv_image image, window *w, lv_camera camera) {
    lv_error err;
    lv_prepared_world prepared;
    offscreen_fixture *s = &w->screen;
    assert_ok(lv_prepared_world_make(&prepared, s->world, &s->session.options, &err) &&
              lv_render_session_set_world(&s->session, &prepared, &err));
    lv_prepared_world_free(&prepared);
    shoot(s, camera, WIDTH, HEIGHT);
    size_t differing = 0;
    for (size_t i = 0; i < lv_image_area(&image); i++)
        differing += abs(image.pixels[i].r - s->shot.image.pixels[i].r) > 1 ||
                     abs(image.pixels[i].g - s->shot.image.pixels[i].g) > 1 ||
                     abs(image.pixels[i].b - s->shot.image.pixels[i].b) > 1;
    assert_int_equal(differing, 0);
    lv_image_free(&image);
}

static lv_camera over(const lv_world *world, lv_vec2 at, double height, double heading) {
    return (lv_camera){{at.x, at.y, lv_world_height_or(world, at, NAN) + height}, heading, -10, LV_DEFAULT_FOV};
}

static lv_world *open_demo(opened *o) {
    must_open(o, "demo", "");
    return o->world;
}

#define VILLAGE ((lv_vec2){680, 1826})

static void a_moving_camera_is_shown_one_frame_late_and_a_resting_one_at_once(void **state) {
    opened o;
    window w = open_window(open_demo(&o), LV_QUALITY_LOW, (lv_camera){0});
    const lv_camera first = over(o.world, VILLAGE, 20, 200), second = over(o.world, VILLAGE, 25, 20);
    settle(&w, first);
    next_frame(&w, first, true);
    assert_null(w.drawn.list);
    next_frame(&w, second, true);
    assert_that(w.drawn.list->view.eye.z == first.eye.z);
    lv_image late = image_of_frame(&w);
    assert_int_equal(w.drawn.stats.ranges, lv_renderer_stats(w.screen.session.renderer).ranges);
    next_frame(&w, first, true);
    assert_that(w.drawn.list->view.eye.z == second.eye.z);
    next_frame(&w, second, false);
    assert_that(w.drawn.list->view.eye.z == second.eye.z);
    assert_is_screenshot(late, &w, first);
    close_window(&w);
}

static void a_waiting_list_outlives_the_callers_arrays_but_not_a_change_of_the_world(void **state) {
    opened o;
    window w = open_window(open_demo(&o), LV_QUALITY_LOW, (lv_camera){0});
    const lv_camera first = over(o.world, VILLAGE, 20, 200), second = over(o.world, VILLAGE, 25, 200);
    lv_debug_lines *lines = &w.request.options.debug_draw.lines;
    assert_that(lv_debug_lines_add_pin(lines, LV_HIGHLIGHT, (lv_vec3){1, 2, 3}, 4));
    const lv_debug_line line = lines->items[0];
    next_frame(&w, first, true);
    assert_non_null(w.drawn.list); // since there is no image yet to leave on screen
    lines->items[0] = (lv_debug_line){0};
    next_frame(&w, first, true);
    assert_that(lv_vec3_distance(w.drawn.list->debug_draw.lines.items[0].to, line.to) == 0);

    lv_render_session_pause(&w.screen.session);
    lv_render_session_invalidate(&w.screen.session, &(lv_world_change){0});
    next_frame(&w, second, true);
    assert_that(w.drawn.list->view.eye.z == second.eye.z);
    free(lines->items);
    close_window(&w);
}

static double scale_after_slow_frames(window *w, lv_camera camera, bool is_moving) {
    for (int i = 0; i < 3; i++)
        lv_dynamic_resolution_record(&w->pipeline.resolution, 1, 1);
    lv_frame_pipeline_flush(&w->pipeline);
    next_frame(w, camera, is_moving);
    assert_that(w->drawn.list->view.width == WIDTH * w->drawn.scale &&
                w->drawn.list->view.height == HEIGHT * w->drawn.scale);
    return w->drawn.scale;
}

static void only_a_moving_camera_is_drawn_smaller_and_not_at_a_fixed_size(void **state) {
    opened o;
    window w = open_window(open_demo(&o), LV_QUALITY_LOW, (lv_camera){0});
    const lv_camera camera = over(o.world, VILLAGE, 20, 200);
    assert_that(scale_after_slow_frames(&w, camera, true) == 1);
    w.request.is_fixed_size = false;
    assert_that(scale_after_slow_frames(&w, camera, true) == 0.5);
    assert_that(scale_after_slow_frames(&w, camera, false) == 1);
    settle(&w, camera);
    assert_is_screenshot(image_of_frame(&w), &w, camera);
    close_window(&w);
}

static size_t count_zone(const window *w, lv_terrain_zone zone) {
    const lv_terrain *terrain = lv_world_terrain(w->screen.world);
    const lv_zoning zoning = {w->drawn.list, terrain, true, terrain->layer_set.type_count > 0};
    size_t count = 0;
    for (size_t i = 0; i < w->drawn.list->items.count; i++) {
        const lv_draw_item *item = &w->drawn.list->items.items[i];
        count += item->kind == LV_KIND_TERRAIN && lv_terrain_zone_of(&zoning, &item->terrain) == zone;
    }
    return count;
}

static void inland_ground_looks_as_it_does_with_the_general_shader(void **state) {
    opened o;
    window w = open_window(open_demo(&o), LV_QUALITY_LOW, (lv_camera){0});
    const lv_camera camera = over(o.world, (lv_vec2){757, 1672}, 90, 122); // a beach, a lane and hills
    settle(&w, camera);
    assert_that(count_zone(&w, LV_ZONE_INLAND) > 20 && count_zone(&w, LV_ZONE_GENERAL) > 20);
    assert_is_screenshot(image_of_frame(&w), &w, camera);
    close_window(&w);
}

static double furthest_terrain(const window *w) {
    double furthest = 0;
    for (size_t i = 0; i < w->drawn.list->items.count; i++) {
        const lv_draw_item *item = &w->drawn.list->items.items[i];
        if (item->kind == LV_KIND_TERRAIN)
            furthest = lv_max(
                furthest,
                lv_aabb_distance(
                    lv_aabb_from_rect(lv_grid_tile_rect(lv_world_grid(w->screen.world), item->terrain.tile), -1e4, 1e4),
                    w->drawn.list->view.eye));
    }
    return furthest;
}

static void a_large_world_opens_on_its_near_land_and_then_looks_like_its_screenshot(void **state) {
    warnings warned = {0};
    write_large_world((lv_block_range){0x90, 0x90, 0xCF, 0xCF}, 1);
    lv_world *world = open_world(".", &warned);
    lv_camera camera = over(world, (lv_vec2){32556, 34560}, 120, 45);
    camera.pitch = -25;
    window w = open_window(world, LV_QUALITY_LOW, camera);
    w.request.options.hidden = w.screen.frame_options.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    next_frame(&w, camera, false);
    assert_that(w.drawn.stats.pending && furthest_terrain(&w) > 400 && furthest_terrain(&w) < 1000);
    lv_image first = image_of_frame(&w);

    settle(&w, camera);
    assert_that(furthest_terrain(&w) > 4000 && count_zone(&w, LV_ZONE_FAR) > 20);
    lv_image last = image_of_frame(&w);
    for (size_t i = lv_image_area(&last) / 2; i < lv_image_area(&last); i++) // only the haze differs, and barely
        assert_in_range(abs(first.pixels[i].g - last.pixels[i].g), 0, 3);
    lv_image_free(&first);
    assert_is_screenshot(last, &w, camera);
    close_window(&w);
}

static void a_shadow_map_is_drawn_again_only_when_a_caster_in_it_changes(void **state) {
    opened o;
    window w = open_window(open_demo(&o), LV_QUALITY_MEDIUM, (lv_camera){0});
    const lv_camera camera = over(o.world, VILLAGE, 3, 200);
    const lv_vec2 ahead = lv_vec2_towards(VILLAGE, camera.heading, 7);
    lv_instance crate = {LV_KIND_OBJECT,
                         lv_builtin_id(LV_CRATE),
                         {{ahead.x, ahead.y, lv_world_height_or(o.world, ahead, NAN)}, LV_NO_ROTATION},
                         1};
    w.request.options.dynamic = w.screen.frame_options.dynamic = (lv_instances){&crate, 1};
    settle(&w, camera);
    next_frame(&w, over(o.world, VILLAGE, 3.001, 200), false);
    const size_t with_all_shadows = w.drawn.stats.triangles;
    for (int i = 0; i < 3; i++)
        next_frame(&w, camera, false);
    const size_t with_none = w.drawn.stats.triangles;
    crate.transform.origin.x += 1;
    next_frame(&w, camera, false);
    assert_that(with_none < w.drawn.stats.triangles && w.drawn.stats.triangles < with_all_shadows - 1000);
    assert_is_screenshot(image_of_frame(&w), &w, camera);
    close_window(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_camera_is_shown_one_frame_late_and_a_resting_one_at_once),
        cmocka_unit_test(a_waiting_list_outlives_the_callers_arrays_but_not_a_change_of_the_world),
        cmocka_unit_test(only_a_moving_camera_is_drawn_smaller_and_not_at_a_fixed_size),
        cmocka_unit_test(inland_ground_looks_as_it_does_with_the_general_shader),
        cmocka_unit_test(a_large_world_opens_on_its_near_land_and_then_looks_like_its_screenshot),
        cmocka_unit_test(a_shadow_map_is_drawn_again_only_when_a_caster_in_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
