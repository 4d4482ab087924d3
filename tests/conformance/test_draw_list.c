// The draw list's per-cell order, frustum culling and terrain LOD, tested without GL.
#include "support/check.h"
#include "support/synthetic_world.h"
#include "visibility/frame_builder.h"

#define HUT ((lv_aabb){{-3, -3, 0}, {3, 3, 4}})

typedef struct built_frame {
    lv_world *world;
    lv_frame_builder *frame_builder;
    const lv_draw_list *list;
} built_frame;

static void rebuild(built_frame *frame, lv_camera camera, lv_kinds hidden) {
    lv_error err;
    const lv_view view = lv_view_of(&camera, 640, 480);
    frame->list = lv_frame_build(frame->frame_builder, &view,
                                 &(lv_frame_options){lv_quality_preset(LV_QUALITY_HIGH), hidden}, &err);
    assert_ok(frame->list);
}

static built_frame build_frame(lv_heightmap map, const synthetic_instance *instances, size_t count, lv_camera camera) {
    lv_error err;
    built_frame frame = {.world = synthetic_world(map, instances, count)};
    frame.frame_builder = lv_frame_builder_open(frame.world, (lv_budget){0}, &err);
    assert_ok(frame.frame_builder);
    rebuild(&frame, camera, 0);
    return frame;
}

static void close_frame(built_frame frame) {
    lv_frame_builder_close(frame.frame_builder);
    lv_world_close(frame.world);
}

// Compares an abbreviated draw list. "0-12" is the terrain of those cells, and "B3" is a building with model 3. O is an
// object, and S is scenery.
static void assert_listed(const lv_draw_list *list, const char *wanted) {
    char text[1024] = "";
    for (size_t i = 0, at = 0; i < list->items.count && at < sizeof text; i++, at = strlen(text)) {
        const lv_draw_item *item = &list->items.items[i];
        if (item->kind == LV_KIND_TERRAIN)
            snprintf(text + at, sizeof text - at, "%d-%d ", item->terrain.first_cell,
                     item->terrain.first_cell + item->terrain.cell_count - 1);
        else if (lv_draw_item_is_instance(item))
            snprintf(text + at, sizeof text - at, "%c%d ", "--B-OS"[item->kind], (int)item -> placed.instance->model);
        else
            snprintf(text + at, sizeof text - at, "%s", item->kind == LV_KIND_SKY ? "sky" : "water ");
    }
    assert_string_equal(text, wanted);
}

static void a_cottage_at_110_26_comes_after_the_terrain_of_cell_12(void **state) {
    const synthetic_instance cottage = {LV_KIND_BUILDING, 0, 0, {110, 26, 5}, 0, HUT};
    const built_frame frame = build_frame(flat_map(9, 9, 5), &cottage, 1, top(0, 0, 192, 192));
    assert_listed(frame.list, "0-12 B1 13-63 sky");
    assert_int_equal(frame.list->items.items[1].placed.instance->cell, 12);
    close_frame(frame);
}

static void each_cell_has_terrain_then_buildings_then_objects(void **state) {
    const synthetic_instance instances[] = {
        {LV_KIND_SCENERY, 0, 0, {100, 30, 5}, 0, HUT},   {LV_KIND_OBJECT, 0, 0, {101, 30, 5}, 0, HUT},
        {LV_KIND_BUILDING, 0, 0, {190, 190, 5}, 0, HUT}, {LV_KIND_BUILDING, 0, 0, {102, 30, 5}, 0, HUT},
        {LV_KIND_OBJECT, 0, 0, {24, 0, 5}, 0, HUT},      {LV_KIND_BUILDING, 0, 0, {103, 30, 5}, 0, HUT},
    };
    built_frame frame = build_frame(flat_map(9, 9, 5), instances, LV_COUNT(instances), top(0, 0, 192, 192));
    assert_listed(frame.list, "0-1 O5 2-12 B4 B6 O2 S1 13-63 B3 sky");
    rebuild(&frame, top(0, 0, 192, 192), LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_OBJECT));
    assert_listed(frame.list, "B4 B6 S1 B3 sky");
    close_frame(frame);
}

static void origins_outside_the_landblock_are_clamped(void **state) {
    const synthetic_instance instances[] = {
        {LV_KIND_BUILDING, 0, 0, {-30, -1, 5}, 0, HUT},
        {LV_KIND_BUILDING, 0, 0, {192, -50, 5}, 0, HUT},
        {LV_KIND_BUILDING, 0, 0, {-0.1, 50, 5}, 0, HUT},
        {LV_KIND_BUILDING, 0, 0, {250, 260, 5}, 0, HUT},
    };
    const built_frame frame = build_frame(flat_map(9, 9, 5), instances, LV_COUNT(instances), top(-100, -100, 300, 300));
    assert_listed(frame.list, "0-0 B1 1-7 B2 8-16 B3 17-63 B4 sky");
    close_frame(frame);
}

static void attachment_uses_the_landblocks_own_corner_and_cell_size(void **state) {
    lv_heightmap map = flat_map(25, 17, 5);
    map.cell = (lv_vec2){2, 10};
    const synthetic_instance hut = {LV_KIND_BUILDING, 2, 1, {32 + 9, 80 + 11, 5}, 0, HUT};
    const built_frame frame = build_frame(map, &hut, 1, top(33, 81, 47, 159));
    assert_listed(frame.list, "0-12 B1 13-63 sky");
    close_frame(frame);
}

static void each_building_is_listed_once_however_many_landblocks_it_covers(void **state) {
    synthetic_instance instances[16];
    for (int i = 0; i < 16; i++) {
        const int bx = i % 4, by = i / 4;
        instances[i] = (synthetic_instance){
            LV_KIND_BUILDING, bx, by, {192 * bx + 190, 192 * by + 1, 5}, 22 * i, {{-150, -9, 0}, {150, 9, 9}}};
    }
    const built_frame frame = build_frame(flat_map(33, 33, 5), instances, 16,
                                          lv_camera_look_at((lv_vec3){400, -700, 900}, (lv_vec3){400, 400, 0}, 60));
    int listed[16] = {0};
    for (size_t i = 0; i < frame.list->items.count; i++)
        if (lv_draw_item_is_instance(&frame.list->items.items[i]))
            listed[frame.list->items.items[i].placed.instance->model - 1]++;
    for (int i = 0; i < 16; i++)
        assert_int_equal(listed[i], 1);
    close_frame(frame);
}

static void a_building_is_culled_by_its_own_bounds(void **state) {
    const synthetic_instance pier = {LV_KIND_BUILDING, 0, 0, {180, 96, 5}, 90, {{-2, 0, 0}, {2, 300, 3}}};
    built_frame frame = build_frame(flat_map(33, 9, 5), &pier, 1, top(450, 95, 452, 97));
    assert_listed(frame.list, "0-63 B1 sky"); // the terrain is that of landblock 2
    rebuild(&frame, top(10, 10, 100, 100), 0);
    assert_listed(frame.list, "0-63 sky");
    rebuild(&frame, lv_camera_look_at((lv_vec3){600, 96, 99}, (lv_vec3){700, 96, 199}, 60), 0);
    assert_listed(frame.list, "sky");
    close_frame(frame);
}

static int lod_at(const built_frame *frame, lv_vec2 point) {
    for (size_t i = 0; i < frame->list->items.count; i++) {
        const lv_draw_item *item = &frame->list->items.items[i];
        if (item->kind == LV_KIND_TERRAIN &&
            lv_rect_contains(lv_grid_tile_rect(lv_world_grid(frame->world), item->terrain.tile), point))
            return item->terrain.tile.level;
    }
    return -1;
}

static void terrain_under_a_far_building_is_at_full_resolution(void **state) {
    const synthetic_instance hall = {LV_KIND_BUILDING, 15, 15, {3070, 3070, 5}, 0, {{-30, -30, 0}, {30, 30, 9}}};
    const built_frame frame =
        build_frame(flat_map(257, 257, 5), &hall, 1, lv_camera_look_at((lv_vec3){3070, -500, 1500}, hall.origin, 60));
    for (int corner = 0; corner < 4; corner++)
        assert_int_equal(lod_at(&frame, lv_vec3_xy(lv_vec3_add(hall.origin, lv_aabb_corner(hall.box, corner)))), 0);
    assert_in_range(lod_at(&frame, (lv_vec2){4000, 3070}), 1, 9);
    close_frame(frame);
}

static void the_whole_map_from_the_air_is_covered_once_by_few_tiles(void **state) {
    const built_frame frame =
        build_frame(hilly_map(1, 1000, 700), NULL, 0,
                    lv_camera_look_at((lv_vec3){12000, -9000, 30000}, (lv_vec3){12000, 8000, 0}, 60));
    double area = 0;
    for (size_t i = 0; i + 1 < frame.list->items.count; i++) {
        const lv_rect rect = lv_grid_tile_rect(lv_world_grid(frame.world), frame.list->items.items[i].terrain.tile);
        area += (rect.max.x - rect.min.x) * (rect.max.y - rect.min.y);
    }
    assert_near(area, 999.0 * 699 * 24 * 24, 0);
    assert_in_range(frame.list->items.count, 2, 125 * 88 / 20);
    close_frame(frame);
}

static void a_map_of_noise_is_not_drawn_in_full_when_its_cells_are_under_a_pixel(void **state) {
    const built_frame frame = build_frame(rough_map(1, 1025, 1025, 600), NULL, 0, top(0, 0, 4 * 24576, 3 * 24576));
    assert_int_equal(lod_at(&frame, (lv_vec2){9000, 9000}), 2); // 96 m cells, at 154 m to the pixel
    close_frame(frame);
}

static void an_instance_is_drawn_again_after_its_landblock_was_evicted(void **state) {
    lv_heightmap map = flat_map(1025, 1025, 5);
    map.cell = (lv_vec2){1, 1};
    const synthetic_instance hut = {LV_KIND_BUILDING, 0, 0, {4, 4, 5}, 0, HUT};
    built_frame frame = build_frame(map, &hut, 1, top(0, 0, 1024, 1024));
    for (int i = 0; i < 3; i++)
        rebuild(&frame, top(1020, 1020, 1021, 1021), 0);
    rebuild(&frame, top(3, 3, 5, 5), 0);
    assert_listed(frame.list, "0-36 B1 37-63 sky");
    close_frame(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cottage_at_110_26_comes_after_the_terrain_of_cell_12),
        cmocka_unit_test(each_cell_has_terrain_then_buildings_then_objects),
        cmocka_unit_test(origins_outside_the_landblock_are_clamped),
        cmocka_unit_test(attachment_uses_the_landblocks_own_corner_and_cell_size),
        cmocka_unit_test(each_building_is_listed_once_however_many_landblocks_it_covers),
        cmocka_unit_test(a_building_is_culled_by_its_own_bounds),
        cmocka_unit_test(terrain_under_a_far_building_is_at_full_resolution),
        cmocka_unit_test(the_whole_map_from_the_air_is_covered_once_by_few_tiles),
        cmocka_unit_test(a_map_of_noise_is_not_drawn_in_full_when_its_cells_are_under_a_pixel),
        cmocka_unit_test(an_instance_is_drawn_again_after_its_landblock_was_evicted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
