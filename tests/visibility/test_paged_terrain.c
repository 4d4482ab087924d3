// What the frame builder draws of a world that is read on demand, and what it reads for that.
#include <pthread.h>
#include <stdatomic.h>

#include "os/thread.h"
#include "support/tile_sets.h"
#include "visibility/frame_builder.h"
#include "visibility/tile_mesh.h"

// The world's pager is replaced by one that watches it.
static struct {
    lv_heightfield own;
    lv_pager pager;
    pthread_t frame_thread;
    atomic_int reads_in_frame, coarsest_level;
} spy;

static void spy_on_read(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    spy.reads_in_frame += pthread_equal(pthread_self(), spy.frame_thread) != 0;
    spy.own.read(source, gx, cols, gy, rows, z);
}

static void spy_on_window(void *source, lv_window window, double *z) {
    spy.reads_in_frame += pthread_equal(pthread_self(), spy.frame_thread) != 0;
    spy.coarsest_level = window.level > spy.coarsest_level ? window.level : spy.coarsest_level;
    spy.own.pager->read_window(source, window, z);
}

static lv_frame_builder *open_watched(opened *o, const char *path) {
    lv_error err;
    open_tile_set(o, path);
    lv_heightfield *heightfield = (lv_heightfield *)&lv_world_terrain(o->world)->heightfield;
    spy.own = *heightfield;
    spy.pager = *heightfield->pager;
    spy.pager.read_window = spy_on_window;
    spy.frame_thread = pthread_self();
    spy.reads_in_frame = spy.coarsest_level = 0;
    heightfield->read = spy_on_read;
    heightfield->pager = &spy.pager;
    lv_frame_builder *builder = lv_frame_builder_open(o->world, (lv_budget){0}, &err);
    assert_ok(builder);
    return builder;
}

static const lv_draw_list *build(lv_frame_builder *builder, lv_camera camera, bool is_streamed) {
    lv_error err;
    const lv_view view = lv_view_of(&camera, 320, 240);
    const lv_frame_options options = {lv_quality_preset(LV_QUALITY_MEDIUM), .is_streamed = is_streamed,
                                      .exact_terrain = camera.is_top, .time_of_day = LV_DEFAULT_TIME_OF_DAY};
    const lv_draw_list *list = lv_frame_build(builder, &view, &options, &err);
    assert_ok(list);
    return list;
}

static uint64_t hash_of_terrain(const lv_draw_list *list) {
    uint64_t sum = 0;
    for (size_t i = 0; i < list->items.count; i++)
        sum += list->items.items[i].kind == LV_KIND_TERRAIN ? list->items.items[i].terrain.mesh_key * (i + 1) : 0;
    return sum;
}

// Returns the terrain that is drawn under a point, or NULL.
static const lv_draw_terrain *drawn_at(const lv_world *world, const lv_draw_list *list, lv_vec2 point) {
    for (const lv_draw_item *item = list->items.items; item < list->items.items + list->items.count; item++)
        if (item->kind == LV_KIND_TERRAIN &&
            lv_rect_contains(lv_grid_tile_rect(lv_world_grid(world), item->terrain.tile), point))
            return &item->terrain;
    return NULL;
}

static lv_camera low_over_the_hills(void) {
    const double z = hills_at(50, 50) + 15;
    return lv_camera_look_at((lv_vec3){500, 500, z}, (lv_vec3){600, 600, z - 25}, 60);
}

static void a_streamed_frame_reads_nothing_and_ends_as_a_screenshot_does(void **state) {
    write_tile_set("flown", ".tif", hills_at, true);
    opened o;
    lv_frame_builder *builder = open_watched(&o, "flown");
    const lv_draw_list *list = build(builder, low_over_the_hills(), true);
    assert_that(list->blocked > 0 && list->pending > list->blocked);
    while (list->pending) {
        lv_sleep(0.002);
        list = build(builder, low_over_the_hills(), true);
    }
    assert_int_equal(spy.reads_in_frame, 0);
    assert_that(list->terrain_shadow && list->sides.count);
    const uint64_t streamed = hash_of_terrain(list);
    const lv_draw_terrain *near = drawn_at(o.world, list, (lv_vec2){530, 530});
    assert_that(near && near->tile.level == 0 && near->mesh && lv_terrain_page_level(near->page) == 0);
    for (const lv_terrain_vertex *v = near->mesh->samples; v < near->mesh->samples + LV_PATCH_SAMPLES; v++)
        assert_near(v->z, hills_at((int)v->gx, (int)v->gy), 0);
    while (spy.pager.progress(spy.own.source) < 1) // with no frame being built
        lv_sleep(0.002);
    lv_frame_builder_close(builder);
    lv_world_close(o.world);

    builder = open_watched(&o, "flown");
    assert_int_equal(hash_of_terrain(build(builder, low_over_the_hills(), false)), streamed);
    lv_frame_builder_close(builder);
    lv_world_close(o.world);
}

static void a_view_of_a_part_needs_no_overview_and_an_exact_one_has_a_limit(void **state) {
    write_tile_set("part", ".tif", hills_at, true);
    opened o;
    lv_frame_builder *builder = open_watched(&o, "part");
    const lv_draw_list *list =
        build(builder, (lv_camera){.is_top = true, .region = {{1000, 1000}, {2600, 2200}}}, false);
    assert_in_range(list->items.count, 300, 400);
    assert_that(spy.coarsest_level == 0 && spy.pager.progress(spy.own.source) == 0);
    lv_error err;
    const lv_view all =
        lv_view_of(&(lv_camera){.is_top = true, .region = lv_grid_rect(lv_world_grid(o.world))}, 320, 240);
    const lv_frame_options exact = {lv_quality_preset(LV_QUALITY_LOW), .exact_terrain = true};
    assert_fails(lv_frame_build(builder, &all, &exact, &err), LV_ERROR_LIMIT, "at most 67 million samples");
    lv_frame_builder_close(builder);
    lv_world_close(o.world);
}

static void the_ground_under_a_distant_building_is_exact(void **state) {
    write_tile_set("built-on", ".hgt", hills_at, true);
    write_text("scene.json", "{\"version\": 2, \"terrain\": {\"heightmap\": \"built-on\"}, \"buildings\": "
                             "[{\"model\": \"builtin:cottage\", \"position\": [3005, 3005], \"scale\": 20}]}");
    opened o;
    lv_frame_builder *builder = open_watched(&o, "scene.json");
    const lv_draw_list *list =
        build(builder, lv_camera_look_at((lv_vec3){3000, -9000, 9000}, (lv_vec3){3000, 3000, 500}, 60), false);
    const lv_draw_terrain *under = drawn_at(o.world, list, (lv_vec2){3005, 3005}),
                          *beside = drawn_at(o.world, list, (lv_vec2){5900, 5900});
    assert_that(under && under->tile.level == 0 && lv_terrain_page_level(under->page) == 0);
    assert_that(beside && lv_terrain_page_level(beside->page) > 0);
    lv_frame_builder_close(builder);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_streamed_frame_reads_nothing_and_ends_as_a_screenshot_does),
        cmocka_unit_test(a_view_of_a_part_needs_no_overview_and_an_exact_one_has_a_limit),
        cmocka_unit_test(the_ground_under_a_distant_building_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
