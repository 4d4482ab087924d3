// Terrain and instances, rendered offscreen with real GL. Every test runs with and without clip control.
#include "math/random.h"
#include "support/dat_worlds.h"
#include "support/offscreen.h"
#include "support/synthetic_world.h"

#define NUDGE 0.01

static lv_ground ground_of(const offscreen_fixture *s, lv_vec3 point) {
    lv_ground ground;
    assert_that(lv_world_ground(s->world, lv_vec3_xy(point), &ground));
    return ground;
}

static void terrain_reads_one_centimetre_low_and_buildings_do_not(void **state) {
    const synthetic_instance tower = {LV_KIND_BUILDING, 1, 0, {300, 100, 40}, 25, {{-9, -9, 0}, {9, 9, 40}}};
    offscreen_fixture s = open_offscreen(state, synthetic_world(rough_map(1, 25, 17, 12), &tower, 1));
    shoot(&s, top(0, 0, 576, 384), 384, 256); // vertices fall on pixel corners, so the rasteriser rounds nothing
    for (int no_nudge = 0; no_nudge < 2; no_nudge++) {
        draw(&s, no_nudge);
        assert_in_range(count_kind(&s, LV_KIND_BUILDING), 135, 153);
        for (size_t i = 0; i < lv_image_area(&s.shot.image); i++) {
            const double terrain = ground_of(&s, point_of(&s, i, 0)).z - (no_nudge ? 0 : NUDGE);
            assert_near(s.shot.z[i], s.shot.kinds[i] == LV_KIND_BUILDING ? 80 : terrain, 0.0002);
        }
    }
    close_offscreen(&s);
}

// Counts the pixels that are well inside the floor, and those of them that show something else.
static void count_floor(const offscreen_fixture *s, const synthetic_instance *floor, double margin, size_t *seen,
                        size_t *lost) {
    for (size_t i = 0; i < lv_image_area(&s->shot.image); i++) {
        const lv_vec3 point = point_of(s, i, floor->origin.z);
        const lv_vec3 local = lv_quat_rotate(lv_quat_heading(-floor->heading), lv_vec3_sub(point, floor->origin));
        const bool is_ahead = lv_vec3_dot(lv_vec3_sub(point, s->list->view.eye), s->list->view.forward) > 0;
        if (is_ahead && lv_rect_contains(lv_rect_grow(lv_aabb_rect(floor->box), -margin), lv_vec3_xy(local))) {
            ++*seen;
            *lost += s->shot.kinds[i] != LV_KIND_BUILDING;
        }
    }
}

static void a_floor_at_ground_level_never_z_fights_unless_the_nudge_is_off(void **state) {
    const synthetic_instance floors[] = {
        {LV_KIND_BUILDING, 0, 0, {110, 26, 120}, 17, {{-7, -5, -1}, {7, 5, 0}}},
        {LV_KIND_BUILDING, 254, 254, {48867.3, 48901.9, 120}, 201, {{-7, -5, -1}, {7, 5, 0}}}};
    const double distances[] = {2, 10, 100, 300, 1000}, pitches[] = {5, 30, 90};
    offscreen_fixture s = open_offscreen(state, synthetic_world(flat_map(2041, 2041, 120), floors, 2));
    lv_random random = {1};
    size_t seen_without = 0, lost_without = 0;
    for (int view = 0; view < 30; view++) {
        const synthetic_instance *floor = &floors[view / 15];
        const double distance = distances[view % 5], pitch = pitches[view / 5 % 3];
        const lv_vec3 eye =
            lv_vec3_add_scaled(floor->origin, lv_vec3_direction(lv_random_between(&random, 0, 360), pitch), distance);
        shoot(&s, lv_camera_look_at(eye, floor->origin, lv_clamp(1000 / distance, 2, 60)), 240, 180);
        const double margin = 0.02 + 0.1 * lv_view_pixel_size(&s.list->view, distance + 7) / sin(lv_radians(pitch));
        size_t seen = 0, lost = 0;
        count_floor(&s, floor, margin, &seen, &lost);
        CHECK(seen > 100 && !lost, "from %g m at %g degrees, %zu of %zu pixels are lost", distance, pitch, lost, seen);
        draw(&s, true);
        count_floor(&s, floor, margin, &seen_without, &lost_without);
    }
    assert_in_range(lost_without, seen_without / 10, seen_without);
    close_offscreen(&s);
}

static void draw_without(offscreen_fixture *s, size_t entry) {
    lv_draw_item *items = s->list->items.items;
    memmove(&items[entry], &items[entry + 1], (--s->list->items.count - entry) * sizeof *items);
    draw(s, false);
}

static void an_item_removed_from_the_draw_list_is_not_drawn(void **state) {
    const synthetic_instance hut = {LV_KIND_BUILDING, 0, 0, {108, 36, 5}, 0, {{-6, -6, 0}, {6, 6, 4}}};
    offscreen_fixture s = open_offscreen(state, synthetic_world(flat_map(9, 9, 5), &hut, 1));
    shoot(&s, top(0, 0, 192, 192), 64, 64);
    assert_int_equal(count_kind(&s, LV_KIND_BUILDING), 16);
    draw_without(&s, 1); // the hut
    assert_int_equal(count_kind(&s, LV_KIND_TERRAIN), 64 * 64);
    draw_without(&s, 1); // cells 13 to 63
    assert_int_equal(count_kind(&s, LV_KIND_TERRAIN), 13 * 64);
    shoot(&s, top(0, 0, 192, 192), 64, 64);
    draw_without(&s, 0);                                         // cells 0 to 12
    assert_int_equal(count_kind(&s, LV_KIND_SKY), 13 * 64 - 16); // the hut is still there
    const int south_west = 63 * 64;
    assert_that(s.shot.kinds[south_west] == LV_KIND_SKY && isnan(s.shot.z[south_west]));
    close_offscreen(&s);
}

static void the_map_ends_at_its_last_sample_and_is_invisible_from_below(void **state) {
    offscreen_fixture s = open_offscreen(state, synthetic_world(rough_map(2, 12, 7, 3), NULL, 0));
    shoot(&s, top(0, 0, 384, 192), 128, 64);
    assert_int_equal(count_kind(&s, LV_KIND_TERRAIN), 88 * 48);
    shoot(&s, lv_camera_look_at((lv_vec3){130, 70, -20}, (lv_vec3){130, 71, 50}, 60), 64, 64);
    assert_int_equal(count_kind(&s, LV_KIND_TERRAIN), 0);
    close_offscreen(&s);
}

static void far_terrain_has_no_cracks_and_is_within_a_pixel(void **state) {
    offscreen_fixture s = open_offscreen(state, synthetic_world(hilly_map(3, 1000, 900), NULL, 0));
    const lv_vec3 views[][2] = {{{12000, 4000, 4500}, {12200, 7500, 0}},
                                {{9000, 9000, 1300}, {10100, 10100, 300}},
                                {{12000, 11000, 9000}, {12000, 11000, 0}}};
    for (size_t view = 0; view < LV_COUNT(views); view++) {
        shoot(&s, lv_camera_look_at(views[view][0], views[view][1], 45), 480, 270);
        assert_int_equal(count_kind(&s, LV_KIND_TERRAIN), 480 * 270);
        assert_in_range(s.list->items.items[s.list->items.count - 2].terrain.tile.level, 1, 9);
        for (size_t i = 0; i < lv_image_area(&s.shot.image); i++) {
            const lv_vec3 drawn = point_of(&s, i, s.shot.z[i]);
            const double pixel = lv_view_pixel_size(&s.list->view, lv_vec3_distance(drawn, views[view][0]));
            assert_near(drawn.z, ground_of(&s, drawn).z, 1.05 * pixel);
        }
    }
    close_offscreen(&s);
}

// 16,900 landblocks, which is more than the GPU is ever asked to hold at once.
static void a_top_view_is_exact_however_many_landblocks_it_shows(void **state) {
    offscreen_fixture s = open_offscreen(state, synthetic_world(rough_map(4, 1041, 1041, 5), NULL, 0));
    shoot(&s, top(0, 0, 24960, 24960), 260, 260); // each pixel centre is a vertex
    for (size_t i = 0; i < lv_image_area(&s.shot.image); i++)
        assert_near(s.shot.z[i], ground_of(&s, point_of(&s, i, 0)).z - NUDGE, 0.001);
    close_offscreen(&s);
}

static void translucent_instances_blend_from_far_to_near(void **state) {
    const lv_aabb sheet = {{-50, -50, -0.1}, {50, 50, 0}};
    const synthetic_instance instances[] = {
        {LV_KIND_OBJECT, 0, 0, {96, 96, 30}, 0, sheet, {.blend = LV_BLEND_ALPHA, .glow = 1}, {200, 0, 0, 128}},
        {LV_KIND_OBJECT,
         0,
         0,
         {96, 96, 27},
         0,
         sheet,
         {.blend = LV_BLEND_ALPHA, .inverse_alpha = true},
         {9, 9, 9, 255}},
        {LV_KIND_OBJECT, 0, 0, {96, 96, 20}, 0, sheet, {.blend = LV_BLEND_ADD, .glow = 1}, {0, 200, 0, 40}},
        {LV_KIND_OBJECT, 0, 0, {96, 96, 25}, 0, sheet, {.cutoff = 0.5F}, {255, 255, 255, 100}},
        {LV_KIND_OBJECT, 0, 0, {96, 96, 10}, 0, sheet, {.glow = 1}, {0, 0, 200, 255}},
    };
    offscreen_fixture s = open_offscreen(state, synthetic_world(flat_map(9, 9, 0), instances, LV_COUNT(instances)));
    for (int from_top = 0; from_top < 2; from_top++) {
        shoot(&s, from_top ? top(90, 90, 99, 99) : lv_camera_look_at((lv_vec3){96, 96, 40}, (lv_vec3){96, 96, 0}, 30),
              3, 3);
        const lv_rgba middle = s.shot.image.pixels[4];
        assert_near_vec3(((lv_vec3){middle.r, middle.g, middle.b}), 6, 100, 100, 100);
    }
    close_offscreen(&s);
}

static void dat_cells_have_the_texture_of_their_type_near_and_far(void **state) {
    record paved = landblock_record(11, 20, 18, 1);
    for (int vertex = 0; vertex < 81; vertex++)
        paved.bytes.items[8 + 2 * vertex] |= 1;
    WRITE_DAT("client_cell_1.dat", LV_DAT_CELL, landblock_record(10, 20, 10, 1), paved);
    WRITE_DAT("client_portal.dat", LV_DAT_PORTAL, surface_texture_record(0x05000001, 0, 0x06000001),
              surface_texture_record(0x05000002, 0, 0x06000002), plain_image_record(0x06000001, 0xFF00C000),
              plain_image_record(0x06000002, 0x00C00000), region_record(36, 0x05000001));
    warnings warned;
    offscreen_fixture s = open_offscreen(state, open_world(".", &warned));
    for (int width = 8; width <= 512; width *= 64) {
        shoot(&s, top(1920, 3840, 2304, 4032), width, width / 2);
        const lv_rgba west = *lv_image_at(&s.shot.image, width / 8, 1),
                      east = *lv_image_at(&s.shot.image, 7 * width / 8, 1);
        assert_that(west.r == 0 && west.g > 150 && east.r > 150 && east.g == 0);
    }
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_reads_one_centimetre_low_and_buildings_do_not),
        cmocka_unit_test(a_floor_at_ground_level_never_z_fights_unless_the_nudge_is_off),
        cmocka_unit_test(an_item_removed_from_the_draw_list_is_not_drawn),
        cmocka_unit_test(the_map_ends_at_its_last_sample_and_is_invisible_from_below),
        cmocka_unit_test(far_terrain_has_no_cracks_and_is_within_a_pixel),
        cmocka_unit_test(a_top_view_is_exact_however_many_landblocks_it_shows),
        cmocka_unit_test(translucent_instances_blend_from_far_to_near),
        cmocka_unit_test(dat_cells_have_the_texture_of_their_type_near_and_far),
    };
    return cmocka_run_group_tests_name("with clip control", tests, NULL, NULL) +
           cmocka_run_group_tests_name("without clip control", tests, without_clip_control, NULL);
}
