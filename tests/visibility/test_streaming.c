// Tests what the frame builder loads, keeps and drops, on 24 x 24 landblocks of the large world.
#include "support/dat_worlds.h"
#include "support/large_world.h"
#include "support/synthetic_world.h"
#include "tools/bench/benchmark.h"
#include "visibility/frame_builder.h"
#include "visibility/framing.h"
#include "visibility/terrain_lod.h"
#include "world/placement.h"

enum { TOWN_BX = 0xA9, TOWN_BY = 0xB4, FIRST_BX = TOWN_BX - 20, FIRST_BY = TOWN_BY - 20, SIDE = 24 };

static int open_large_world(void **state) {
    static warnings warned;
    write_large_world((lv_block_range){FIRST_BX, FIRST_BY, FIRST_BX + SIDE - 1, FIRST_BY + SIDE - 1}, 3);
    *state = open_world(".", &warned);
    return warned.count;
}

static int close_large_world(void **state) {
    lv_world_close(*state);
    return 0;
}

static lv_frame_builder *open_frame_builder(const lv_world *world, lv_budget budget) {
    lv_error err;
    lv_frame_builder *builder = lv_frame_builder_open(world, budget, &err);
    assert_ok(builder);
    return builder;
}

static const lv_draw_list *build_at_quality(lv_frame_builder *builder, lv_camera camera, const lv_quality *quality,
                                            bool is_streamed) {
    lv_error err;
    const lv_view view = lv_view_of(&camera, 1280, 720);
    const lv_draw_list *list =
        lv_frame_build(builder, &view, &(lv_frame_options){.quality = quality, .is_streamed = is_streamed}, &err);
    assert_ok(list);
    return list;
}

static const lv_draw_list *build(lv_frame_builder *builder, lv_camera camera, bool is_streamed) {
    return build_at_quality(builder, camera, lv_quality_preset(LV_QUALITY_MEDIUM), is_streamed);
}

static const lv_draw_list *build_until_loaded(lv_frame_builder *builder, lv_camera camera) {
    const lv_draw_list *list = build(builder, camera, true);
    while (list->pending)
        list = build(builder, camera, true);
    return list;
}

// Looks across the town, towards the rest of the map.
static lv_camera at_the_town(const lv_world *world) {
    const lv_vec2 at = {192 * TOWN_BX + 150, 192 * TOWN_BY + 190};
    return (lv_camera){{at.x, at.y, lv_world_height_or(world, at, NAN) + 40}, 215, -15, 60};
}

static lv_camera above_block(int bx, int by) {
    return top(192 * bx, 192 * by, 192 * bx + 192, 192 * by + 192);
}

static uint64_t hash_items(const lv_draw_items *items) {
    uint64_t hash = 0;
    for (size_t i = 0; i < items->count; i++) {
        const lv_draw_item *item = &items->items[i];
        hash = lv_hash(hash + item->kind);
        if (item->kind == LV_KIND_TERRAIN)
            hash = lv_hash(hash + lv_tile_key(item->terrain.tile)) + item->terrain.first_cell + item->terrain.skirts;
        else if (lv_draw_item_is_instance(item))
            hash = lv_hash(lv_hash(hash + item->placed.instance->model) + item->placed.model->mesh_index) +
                   (uint64_t)(1000 * item->placed.transform.origin.x);
    }
    return hash;
}

static uint64_t hash_of(const lv_draw_list *list) {
    return hash_items(&list->items) ^ hash_items(&list->indoor_items);
}

static size_t count_of(const lv_draw_list *list, lv_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < list->items.count; i++)
        count += list->items.items[i].kind == kind;
    return count;
}

static void streaming_starts_with_terrain_and_ends_the_same_on_1_and_16_threads(void **state) {
    const lv_camera camera = at_the_town(*state);
    lv_frame_builder *blocking = open_frame_builder(*state, (lv_budget){0});
    const lv_draw_list *complete = build(blocking, camera, false);
    assert_that(!complete->pending && count_of(complete, LV_KIND_BUILDING) > 12 && complete->indoor_items.count);
    for (int threads = 1; threads <= 16; threads += 15) {
        lv_frame_builder *builder = open_frame_builder(*state, (lv_budget){.threads = threads});
        const lv_draw_list *first = build(builder, camera, true);
        assert_that(first->pending && count_of(first, LV_KIND_TERRAIN) && !count_of(first, LV_KIND_BUILDING));
        assert_int_equal(hash_of(build_until_loaded(builder, camera)), hash_of(complete));
        lv_frame_builder_close(builder);
    }
    lv_frame_builder_close(blocking);
}

static void a_jump_cancels_stale_requests(void **state) {
    lv_frame_builder *builder = open_frame_builder(*state, (lv_budget){0});
    build(builder, above_block(TOWN_BX, TOWN_BY), true);
    build_until_loaded(builder, above_block(FIRST_BX, FIRST_BY));
    const size_t bytes = lv_frame_builder_bytes(builder);
    assert_that(bytes > 0);
    assert_int_equal(count_of(build(builder, above_block(TOWN_BX, TOWN_BY), true), LV_KIND_BUILDING), 0);
    assert_int_equal(lv_frame_builder_bytes(builder), bytes); // nothing of the town was waiting to be taken
    lv_frame_builder_close(builder);
}

static void a_journey_stays_within_the_budget_and_evicted_blocks_reload(void **state) {
    for (size_t mib = 4; mib <= 400; mib *= 100) {
        lv_frame_builder *builder = open_frame_builder(*state, (lv_budget){mib << 20});
        const uint64_t before = hash_of(build(builder, above_block(TOWN_BX, TOWN_BY), false));
        for (int i = 0; i < 16 * 16; i++)
            build(builder, above_block(FIRST_BX + i % 16, FIRST_BY + i / 16), false);
        build(builder, top(0, 0, 1, 1), false);
        assert_int_equal(lv_frame_builder_bytes(builder) <= 2 << 20, mib == 4);
        // A streamed frame shows only what is still cached.
        const lv_draw_list *cached = build(builder, above_block(TOWN_BX, TOWN_BY), true);
        assert_int_equal(count_of(cached, LV_KIND_BUILDING) > 0, mib > 4);
        assert_int_equal(hash_of(build(builder, above_block(TOWN_BX, TOWN_BY), false)), before);
        lv_frame_builder_close(builder);
    }
}

static size_t triangles_of(const lv_draw_list *list, double *smallest_scenery) {
    size_t triangles = 0;
    *smallest_scenery = INFINITY;
    for (const lv_draw_item *item = list->items.items; item < list->items.items + list->items.count; item++) {
        triangles += lv_draw_item_is_instance(item) ? lv_model_triangle_count(item->placed.model) : 0;
        triangles += item->kind == LV_KIND_TERRAIN ? 2 * item->terrain.cell_count : 0;
        *smallest_scenery = lv_min(*smallest_scenery, item->kind == LV_KIND_SCENERY ? item->placed.pixels : INFINITY);
    }
    return triangles;
}

static void the_triangle_limit_drops_the_smallest_scenery(void **state) {
    lv_frame_builder *builder = open_frame_builder(*state, (lv_budget){0});
    lv_quality quality = *lv_quality_preset(LV_QUALITY_HIGH);
    double smallest[2];
    const lv_draw_list *list = build_at_quality(builder, at_the_town(*state), &quality, false);
    const size_t buildings = count_of(list, LV_KIND_BUILDING);
    quality.max_triangles = triangles_of(list, &smallest[0]) * 3 / 4;
    list = build_at_quality(builder, at_the_town(*state), &quality, false);
    assert_in_range(triangles_of(list, &smallest[1]), quality.max_triangles / 2, quality.max_triangles);
    assert_that(smallest[1] > 1.5 * smallest[0] && count_of(list, LV_KIND_BUILDING) == buildings);
    lv_frame_builder_close(builder);
}

static void only_the_twelve_largest_doorways_are_looked_into(void **state) {
    lv_frame_builder *builder = open_frame_builder(*state, (lv_budget){0});
    lv_quality quality = *lv_quality_preset(LV_QUALITY_HIGH);
    quality.min_doorway_pixels = 0;
    const lv_draw_list *list = build_at_quality(builder, at_the_town(*state), &quality, false);
    assert_int_equal(list->interiors.count, 12);
    assert_true(list->closed_doorways.count);
    lv_frame_builder_close(builder);
}

static double area_of(const lv_world *world, const lv_draw_list *list) {
    double area = 0;
    for (size_t i = 0; i < count_of(list, LV_KIND_TERRAIN); i++) {
        const lv_rect rect = lv_grid_tile_rect(lv_world_grid(world), list->items.items[i].terrain.tile);
        area += (rect.max.x - rect.min.x) * (rect.max.y - rect.min.y);
    }
    return area;
}

static void terrain_refines_gradually_and_always_covers_the_map(void **state) {
    lv_world *world = synthetic_world(hilly_map(1, 1025, 1025), NULL, 0);
    lv_frame_builder *builder = open_frame_builder(world, (lv_budget){0});
    const lv_camera camera = lv_camera_look_at((lv_vec3){12288, 12288, 24000}, (lv_vec3){12288, 12288, 0}, 60);
    size_t tiles = 1, first_tiles = 0, frames = 0;
    for (bool is_sharp = false; !is_sharp; frames++) {
        const lv_draw_list *list = build(builder, camera, true);
        is_sharp = !list->pending;
        assert_near(area_of(world, list), 24576.0 * 24576, 0);
        assert_that(list->skirt_pixels == 2 || (!is_sharp && list->skirt_pixels == 2 * LV_MAX_DEFERRED_ERROR));
        assert_in_range(count_of(list, LV_KIND_TERRAIN), tiles, tiles + 400);
        tiles = count_of(list, LV_KIND_TERRAIN);
        size_t unmeshed = 0;
        for (size_t i = 0; i < tiles; i++)
            unmeshed += !list->items.items[i].terrain.mesh;
        assert_in_range(unmeshed, 0,
                        first_tiles ? first_tiles : tiles); // the workers mesh all later ones
        first_tiles = first_tiles ? first_tiles : tiles;
        lv_sleep(0.001);
    }
    assert_that(frames > 2 && tiles > 20 * first_tiles);
    assert_int_equal(count_of(build(builder, camera, false), LV_KIND_TERRAIN), tiles);
    lv_frame_builder_close(builder);
    lv_world_close(world);
}

static void the_camera_path_stays_in_the_air_crosses_the_map_and_ends_with_all_of_it_in_view(void **state) {
    const lv_camera first = at_the_town(*state);
    const lv_aabb map = lv_world_bounds(*state);
    assert_near(lv_vec3_distance(lv_camera_path_at(*state, &first, 0).eye, first.eye), 0, 1e-6);
    for (int i = 0; i <= 1000; i++) {
        const lv_vec3 eye = lv_camera_path_at(*state, &first, i / 1000.0).eye;
        assert_that(eye.z > lv_world_height_or(*state, lv_vec3_xy(eye), -INFINITY));
    }
    assert_that(lv_vec3_distance(lv_camera_path_at(*state, &first, 0.7).eye, first.eye) > 96 * SIDE);
    const lv_camera last = lv_camera_path_at(*state, &first, 1);
    const lv_view view = lv_view_of(&last, 1280, 720);
    for (int corner = 0; corner < 8; corner++)
        assert_true(lv_view_overlaps(&view, (lv_aabb){lv_aabb_corner(map, corner), lv_aabb_corner(map, corner)}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streaming_starts_with_terrain_and_ends_the_same_on_1_and_16_threads),
        cmocka_unit_test(a_jump_cancels_stale_requests),
        cmocka_unit_test(a_journey_stays_within_the_budget_and_evicted_blocks_reload),
        cmocka_unit_test(the_triangle_limit_drops_the_smallest_scenery),
        cmocka_unit_test(only_the_twelve_largest_doorways_are_looked_into),
        cmocka_unit_test(terrain_refines_gradually_and_always_covers_the_map),
        cmocka_unit_test(the_camera_path_stays_in_the_air_crosses_the_map_and_ends_with_all_of_it_in_view),
    };
    return cmocka_run_group_tests(tests, open_large_world, close_large_world);
}
