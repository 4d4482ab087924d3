// Dragging and copying a house with its pad, in a large world beside a small one. Both have the same land and the same
// objects in the corner that is in view.
#include "bench/bench.h"
#include "editor/editor.h"
#include "render/render_session.h"
#include "support/maps.h"
#include "terrain/sampler.h"

enum { CELL = 2, SMALL_SIDE = 257, SMALL_COUNT = 100, LARGE_SIDE = 4097, LARGE_COUNT = 10000, STEPS = 100, ROUNDS = 3 };

// Half are houses with pads, a tenth of which have cellars. The rest stand on the ground. The first is the one to drag.
static const char *write_scene(int side, int count) {
    lv_bytes text = {0};
    put_text(&text, "{\"terrain\": {\"heightmap\": \"%s\", \"cell_size\": %d, \"height_range\": [0, 200]}",
             hills_r16(side), CELL);
    for (int is_object = 0; is_object < 2; is_object++) {
        lv_random random = {(uint64_t)is_object};
        put_text(&text, is_object ? ", \"objects\": [" : ", \"buildings\": [");
        for (int i = 0; i < count / 2; i++) {
            const double low = i < SMALL_COUNT / 2 ? 0 : SMALL_SIDE * CELL,
                         high = (i < SMALL_COUNT / 2 ? SMALL_SIDE : side) * CELL - CELL;
            const lv_vec3 at =
                i || is_object ? point_in(&random, (lv_aabb){{low, low}, {high, high}}) : (lv_vec3){220, 250};
            put_text(&text, "%s{\"model\": \"builtin:%s\", \"position\": [%.2f, %.2f]%s}\n", i ? "," : "",
                     is_object ? "crate"
                     : i % 10  ? "cottage"
                               : "cellar-inn",
                     at.x, at.y, is_object ? "" : ", \"pad\": true");
        }
        put_text(&text, "]");
    }
    put_text(&text, "}");
    const char *path = side == SMALL_SIDE ? "drag-small.json" : "drag-large.json";
    save_bytes(path, &text);
    return path;
}

// What the window does around each edit.
typedef struct workspace {
    lv_collision_world collision;
    lv_render_session session;
} workspace;

static void pause_readers(void *context) {
    lv_render_session_pause(&((workspace *)context)->session);
}

static void resume_readers(void *context, const lv_world_change *change) {
    workspace *w = context;
    lv_world *world = w->collision.world;
    lv_render_session_invalidate(&w->session, change);
    lv_collision_world_free(&w->collision);
    w->collision = lv_collision_world_make(world, (lv_budget){0});
}

typedef struct drag_cost {
    double edit, with_frame; // milliseconds for each step, over the whole drag
    double duplicate;        // milliseconds to add a copy of the house
} drag_cost;

// The frame is small, so that filling its pixels does not hide the rest.
static drag_cost time_drag(const char *scene, lv_surface surface) {
    opened o;
    must_open(&o, scene, "");
    const lv_frame_options options = {lv_quality_preset(LV_QUALITY_MEDIUM), .surface = surface,
                                      .time_of_day = LV_DEFAULT_TIME_OF_DAY};
    const lv_vec3 house = lv_scene_instance(o.world, 0)->transform.origin;
    const lv_camera camera = lv_camera_look_at(lv_vec3_add(house, (lv_vec3){30, -40, 90}),
                                               lv_vec3_add(house, (lv_vec3){30, 0, 0}), LV_DEFAULT_FOV);
    const lv_view view = lv_view_of(&camera, 320, 180);
    workspace w = {lv_collision_world_make(o.world, (lv_budget){0})};
    lv_error err;
    assert_ok(lv_render_session_open(&w.session, o.world, &(lv_render_request){{.quality = options.quality}}, &err));
    lv_editor *editor = lv_editor_open(&w.collision, (lv_editor_callbacks){pause_readers, resume_readers, &w}, &err);
    assert_ok(editor);
    const lv_pick pick =
        lv_pick_along(&w.collision, (lv_pick_ray){camera.eye, lv_vec3_sub(house, camera.eye)}, &options);
    lv_editor_select(editor, &pick);
    assert_that(lv_editor_state_of(editor).object && lv_editor_state_of(editor).object->has_pad);

    drag_cost cost = {0};
    for (int step = -1; step < STEPS; step++) { // the frame before the drag loads the models
        const double start = lv_seconds_now();
        const lv_vec3 target = lv_vec3_add(house, (lv_vec3){0.6 * step, 0.1 * step, 0});
        assert_that(step || lv_editor_begin_drag(editor, (lv_handle){LV_HANDLE_BODY}));
        assert_ok(lv_editor_drag(editor, (lv_pick_ray){camera.eye, lv_vec3_sub(target, camera.eye)}, &err) &&
                  (step + 1 < STEPS || lv_editor_end_drag(editor, &err)));
        const double edited = lv_seconds_now();
        const lv_draw_list *list = lv_frame_build(w.session.frame_builder, &view, &options, &err);
        assert_ok(list && lv_renderer_draw(w.session.renderer, list, (lv_draw_options){0}, &err));
        cost.edit += step < 0 ? 0 : 1000 * (edited - start) / STEPS;
        cost.with_frame += step < 0 ? 0 : 1000 * (lv_seconds_now() - start) / STEPS;
    }
    assert_that(lv_editor_state_of(editor).can_undo);
    const double start = lv_seconds_now();
    assert_ok(lv_editor_duplicate(editor, &err));
    cost.duplicate = 1000 * (lv_seconds_now() - start);
    lv_editor_close(editor);
    lv_render_session_close(&w.session);
    lv_collision_world_free(&w.collision);
    lv_world_close(o.world);
    return cost;
}

// Millions a second.
static double query_rate(const lv_heightfield *heightfield) {
    enum { POINTS = 1000000 };
    const lv_aabb map = lv_aabb_from_rect(lv_grid_rect(&heightfield->grid), 0, 0);
    lv_random random = {1};
    double sum = 0;
    const double start = lv_seconds_now();
    for (int i = 0; i < POINTS; i++)
        sum += lv_sample_height_or(heightfield, lv_vec3_xy(point_in(&random, map)), NAN);
    assert_that(isfinite(sum));
    return POINTS / (lv_seconds_now() - start) / 1e6;
}

static void report_queries(const char *scene) {
    opened o;
    must_open(&o, scene, "");
    double shaped[ROUNDS], land[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        shaped[round] = query_rate(&lv_world_terrain(o.world)->heightfield);
        land[round] = query_rate(lv_world_unshaped(o.world));
    }
    report_remark("height queries in the large world: %.1f M/s, and %.1f M/s on its unshaped land",
                  median_of(shaped, ROUNDS), median_of(land, ROUNDS));
    lv_world_close(o.world);
}

void bench_drag(void) {
    const char *scenes[] = {write_scene(LARGE_SIDE, LARGE_COUNT), write_scene(SMALL_SIDE, SMALL_COUNT)};
    double edit[2][ROUNDS], natural[2][ROUNDS], clay[2][ROUNDS], duplicate[2][ROUNDS];

    show_status("dragging");
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 2; i++) {
            const drag_cost cost = time_drag(scenes[i], LV_SURFACE_NATURAL);
            edit[i][round] = cost.edit;
            duplicate[i][round] = cost.duplicate;
            natural[i][round] = cost.with_frame;
            clay[i][round] = time_drag(scenes[i], LV_SURFACE_CLAY).with_frame;
        }
    }
    report_ratio("drag step, the edit: large world / small", median_of(edit[0], ROUNDS), median_of(edit[1], ROUNDS),
                 "ms", AT_MOST, 2);
    report_ratio("drag step and its frame: large / small", median_of(natural[0], ROUNDS), median_of(natural[1], ROUNDS),
                 "ms", AT_MOST, 2);
    report_ratio("drag step and its frame, clay: large / small", median_of(clay[0], ROUNDS), median_of(clay[1], ROUNDS),
                 "ms", AT_MOST, 2);
    report_remark("duplicating the house: %.1f ms in the large world, and %.1f ms in the small one",
                  median_of(duplicate[0], ROUNDS), median_of(duplicate[1], ROUNDS));
    report_queries(scenes[0]);
}
