// The position and stability of shadows. Every test runs with and without clip control.
#include "support/offscreen.h"
#include "support/synthetic_world.h"

enum { WIDTH = 200, HEIGHT = 150, AREA = WIDTH * HEIGHT };

// Sets `darkness` to the fraction by which shadows darken each pixel, from 0 to 1.
static void measure_shadows(offscreen_fixture *s, lv_camera camera, double darkness[AREA]) {
    s->frame_options.no_shadows = true;
    shoot(s, camera, WIDTH, HEIGHT);
    for (size_t i = 0; i < AREA; i++)
        darkness[i] = s->shot.image.pixels[i].g;
    s->frame_options.no_shadows = false;
    shoot(s, camera, WIDTH, HEIGHT);
    for (size_t i = 0; i < AREA; i++)
        darkness[i] = 1 - s->shot.image.pixels[i].g / darkness[i];
}

// Returns true if a neighbouring pixel has another kind. `pixel` must not be in the first or last row.
static bool is_on_outline(const offscreen_fixture *s, size_t pixel) {
    const uint8_t *kind = &s->shot.kinds[pixel];
    return kind[-1] != *kind || kind[1] != *kind || kind[-WIDTH] != *kind || kind[WIDTH] != *kind;
}

// The reference: ray-marches towards the sun.
static bool is_shaded_by(lv_aabb box, lv_vec3 point, lv_vec3 sun) {
    for (int step = 0; step < 1200; step++)
        if (lv_aabb_distance(box, lv_vec3_add_scaled(point, sun, 0.05 * step)) == 0)
            return true;
    return false;
}

// Checks the box's shadow on flat terrain at height `z`, and returns how many of the tested pixels are inside it.
static size_t check_shadow_of(offscreen_fixture *s, lv_camera camera, lv_aabb box, double z) {
    double darkness[AREA];
    measure_shadows(s, camera, darkness);
    const lv_vec3 sun = s->list->daylight.sun, margin = {0.8, 0.8, 0.8};
    size_t shaded = 0;
    for (size_t i = WIDTH; i < AREA - WIDTH; i += 7) {
        const lv_vec3 p = point_of(s, i, z);
        if (s->shot.kinds[i] != LV_KIND_TERRAIN || is_on_outline(s, i) || lv_aabb_distance(box, p) < 1)
            continue;
        const bool is_well_inside = is_shaded_by(lv_aabb_grow(box, lv_vec3_scale(margin, -1)), p, sun);
        CHECK(is_well_inside ? darkness[i] > 0.12
                             : darkness[i] < 0.02 || is_shaded_by(lv_aabb_grow(box, margin), p, sun),
              "%g, %g is darker by %g", p.x, p.y, darkness[i]);
        shaded += is_well_inside;
    }
    return shaded;
}

static const synthetic_instance TOWER = {LV_KIND_BUILDING, 1, 1, {300, 300, 5}, 0, {{-4, -4, 0}, {4, 4, 20}}};
static const lv_aabb TOWER_BOX = {{296, 296, 5}, {304, 304, 25}};

static void a_shadow_falls_away_from_the_sun_even_from_outside_the_image(void **state) {
    for (lv_quality_level level = LV_QUALITY_MEDIUM; level <= LV_QUALITY_HIGH; level++) {
        offscreen_fixture s = open_offscreen_at(state, level, synthetic_world(flat_map(25, 25, 5), &TOWER, 1));
        for (int hour = 9; hour <= 15; hour += 3) {
            s.frame_options.time_of_day.time = hour / 24.0;
            const lv_camera camera = lv_camera_look_at((lv_vec3){310, 345, 50}, (lv_vec3){300, 308, 5}, 50);
            assert_that(check_shadow_of(&s, camera, TOWER_BOX, 5) > 40);
        }
        const lv_vec3 tip =
            lv_vec3_add_scaled((lv_vec3){300, 300, 25}, s.list->daylight.sun, -20 / s.list->daylight.sun.z);
        const lv_camera at_tip = lv_camera_look_at((lv_vec3){tip.x, tip.y, 17}, tip, 50);
        assert_that(check_shadow_of(&s, at_tip, TOWER_BOX, 5) > 400 && !count_kind(&s, LV_KIND_BUILDING));
        close_offscreen(&s);
    }
}

static void a_floor_at_ground_level_shades_neither_itself_nor_the_ground(void **state) {
    const synthetic_instance floors[] = {
        {LV_KIND_BUILDING, 0, 0, {110, 96, 120}, 17, {{-7, -5, -1}, {7, 5, 0}}},
        {LV_KIND_BUILDING, 254, 0, {48867.3, 101.9, 120}, 201, {{-7, -5, -1}, {7, 5, 0}}}};
    const double hours[] = {6.3, 12, 17.5}, distances[] = {3, 30, 200};
    for (lv_quality_level level = LV_QUALITY_MEDIUM; level <= LV_QUALITY_HIGH; level++) {
        offscreen_fixture s = open_offscreen_at(state, level, synthetic_world(flat_map(2041, 9, 120), floors, 2));
        for (int view = 0; view < 9; view++) {
            const lv_vec3 middle = floors[view % 2].origin;
            const double distance = distances[view / 3];
            s.frame_options.time_of_day.time = hours[view % 3] / 24;
            double darkness[AREA];
            const lv_vec3 eye = lv_vec3_add_scaled(middle, lv_vec3_direction(70 * view, 35), distance);
            measure_shadows(&s, lv_camera_look_at(eye, middle, lv_min(900 / distance, 60)), darkness);
            assert_that(s.list->shadows.count && count_kind(&s, LV_KIND_BUILDING) > 2000);
            for (size_t i = WIDTH; i < AREA - WIDTH; i++) // except at its rim, which is 1 cm above the nudged terrain
                CHECK(darkness[i] < 0.02 || is_on_outline(&s, i), "view %d: pixel %zu is darker by %g", view, i,
                      darkness[i]);
        }
        close_offscreen(&s);
    }
}

// Looking straight down, moving the camera by whole pixels should translate the image and change nothing else.
static void shadow_edges_do_not_shimmer_as_the_camera_moves(void **state) {
    offscreen_fixture s = open_offscreen_at(state, LV_QUALITY_MEDIUM, synthetic_world(flat_map(25, 25, 5), &TOWER, 1));
    lv_camera camera = {.eye = {311.4, 302.7, 7}, .pitch = -90, .fov = 60};
    double first[AREA], next[AREA];
    measure_shadows(&s, camera, first);
    const double pixel = lv_view_pixel_size(&s.list->view, 2.01);
    size_t on_edge = 0;
    for (size_t step = 1; step <= 4; step++) {
        camera.eye.x += pixel;
        measure_shadows(&s, camera, next);
        for (size_t i = 0; i < AREA; i++) {
            if (i % WIDTH + step < WIDTH)
                assert_near(next[i], first[i + step], 0.03);
            on_edge += next[i] > 0.08 && next[i] < 0.2;
        }
    }
    assert_that(on_edge > 200);
    close_offscreen(&s);
}

static void a_ridge_shades_the_terrain_behind_it_and_what_stands_there(void **state) {
    lv_heightmap map = flat_map(49, 49, 5);
    for (int gy = 0; gy < 49; gy++)
        set_height(&map, 8, gy, 65);
    const synthetic_instance hut = {LV_KIND_BUILDING, 1, 3, {300, 600, 5}, 0, {{-15, -15, 0}, {15, 15, 4}}};
    offscreen_fixture s = open_offscreen_at(state, LV_QUALITY_MEDIUM, synthetic_world(map, &hut, 1));
    s.frame_options.time_of_day.time = 17.0 / 24;
    double darkness[AREA];
    measure_shadows(&s, lv_camera_look_at((lv_vec3){430, 600, 300}, (lv_vec3){430, 600, 5}, 55), darkness);
    const lv_vec3 sun = s.list->daylight.sun;
    const double end = 192 - 60 * sun.x / sun.z;
    assert_that(end > 400 && end < 560 && count_kind(&s, LV_KIND_BUILDING) > 100);
    for (size_t i = 0; i < AREA; i++) {
        const double x = point_of(&s, i, 5).x;
        if (x > 250) // the far side of the ridge is unlit even without shadows
            CHECK(x < end - 20 ? darkness[i] > 0.1 : x < end + 20 || darkness[i] < 0.02, "%g at %g", darkness[i], x);
    }
    close_offscreen(&s);
}

static void the_floor_under_a_roof_is_lamplit_for_an_eye_that_is_inside(void **state) {
    const synthetic_instance parts[] = {{LV_KIND_BUILDING, 0, 0, {96, 96, 5}, 0, {{-8, -8, -1}, {8, 8, 0}}},
                                        {LV_KIND_BUILDING, 0, 0, {96, 96, 5}, 0, {{-9, -9, 4}, {9, 9, 5}}}};
    offscreen_fixture s = open_offscreen_at(state, LV_QUALITY_MEDIUM, synthetic_world(flat_map(9, 9, 5), parts, 2));
    const lv_vec3 spot = {100, 96, 5};
    shoot(&s, lv_camera_look_at((lv_vec3){108, 96, 7}, spot, 5), 1, 1);
    const lv_rgba from_outside = s.shot.image.pixels[0];
    shoot(&s, lv_camera_look_at((lv_vec3){96, 96, 7}, spot, 5), 1, 1);
    const lv_rgba from_inside = s.shot.image.pixels[0];
    assert_that(from_outside.b > from_outside.r && from_inside.r > from_inside.b &&
                from_inside.r > from_outside.r + 20);
    close_offscreen(&s);
}

static void low_quality_retail_mode_and_top_views_have_no_shadows(void **state) {
    const lv_camera camera = lv_camera_look_at((lv_vec3){310, 345, 50}, TOWER.origin, 50);
    offscreen_fixture s = open_offscreen_at(state, LV_QUALITY_LOW, synthetic_world(flat_map(25, 25, 5), &TOWER, 1));
    shoot(&s, camera, 8, 8);
    assert_that(!s.list->shadows.count && !s.list->has_fine_ground);
    s.frame_options.quality = lv_quality_preset(LV_QUALITY_HIGH);
    shoot(&s, top(280, 280, 320, 320), 8, 8);
    assert_that(!s.list->shadows.count);
    s.frame_options.is_retail = true;
    shoot(&s, camera, 8, 8);
    assert_that(!s.list->shadows.count && !s.list->has_fine_ground);
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_falls_away_from_the_sun_even_from_outside_the_image),
        cmocka_unit_test(a_floor_at_ground_level_shades_neither_itself_nor_the_ground),
        cmocka_unit_test(shadow_edges_do_not_shimmer_as_the_camera_moves),
        cmocka_unit_test(a_ridge_shades_the_terrain_behind_it_and_what_stands_there),
        cmocka_unit_test(the_floor_under_a_roof_is_lamplit_for_an_eye_that_is_inside),
        cmocka_unit_test(low_quality_retail_mode_and_top_views_have_no_shadows),
    };
    return cmocka_run_group_tests_name("with clip control", tests, NULL, NULL) +
           cmocka_run_group_tests_name("without clip control", tests, without_clip_control, NULL);
}
