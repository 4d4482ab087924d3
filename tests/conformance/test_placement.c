// On translated and rotated terrain, rendering, queries and listings agree with each other, and with a brute-force
// search of the mesh's triangles. The argument selects one test.
#include "math/random.h"
#include "render/terrain_pass.h"
#include "support/every_triangle.h"
#include "support/maps.h"
#include "support/offscreen.h"
#include "world/placement.h"

enum { SIDE = 17, PIXELS = 96 };

typedef struct placed_terrain {
    offscreen_fixture offscreen_fixture;
    opened opened;
    lv_transform transform;
    triangle_list triangles;
} placed_terrain;

static const lv_rect HOLE = {{250, 100}, {301.5, 140}};

// The brute-force reference: the highest triangle over a point. z is NaN if there is none.
static lv_ground highest_triangle(const placed_terrain *fixture, lv_vec2 p) {
    lv_ground best = {NAN};
    for (size_t i = 0; i < fixture->triangles.count; i++) {
        const lv_vec3 *c = fixture->triangles.items[i].corners;
        const lv_vec3 u = lv_vec3_sub(c[1], c[0]), v = lv_vec3_sub(c[2], c[0]), n = lv_vec3_cross(u, v);
        const double x = p.x - c[0].x, y = p.y - c[0].y, a = (x * v.y - y * v.x) / n.z, b = (u.x * y - u.y * x) / n.z;
        const lv_vec3 hit = {p.x, p.y, c[0].z + a * u.z + b * v.z};
        if (a >= -1e-10 && b >= -1e-10 && a + b <= 1 + 1e-10 && !(hit.z <= best.z) &&
            !lv_rect_contains(HOLE, lv_vec3_xy(lv_transform_to_local(fixture->transform, hit))))
            best = (lv_ground){hit.z, lv_vec3_normalise(n)};
    }
    return best;
}

static void assert_query_matches_mesh(const placed_terrain *fixture, lv_vec2 p, bool is_on_one_triangle) {
    const lv_ground wanted = highest_triangle(fixture, p);
    lv_ground ground;
    const bool has_ground = lv_world_ground(fixture->opened.world, p, &ground);
    CHECK(has_ground == !isnan(wanted.z), "at %.9f, %.9f the mesh has %f", p.x, p.y, wanted.z);
    if (has_ground)
        assert_near(ground.z, wanted.z, 1e-6);
    if (has_ground && is_on_one_triangle)
        assert_near_vec3(ground.normal, 1e-9, wanted.normal.x, wanted.normal.y, wanted.normal.z);
}

static void check_queries(const placed_terrain *fixture) {
    const lv_aabb bounds = lv_world_bounds(fixture->opened.world);
    lv_random random = {7};
    for (int i = 0; i < 3000; i++) {
        lv_vec2 p;
        p.x = lv_random_between(&random, bounds.min.x - 9, bounds.max.x + 9);
        p.y = lv_random_between(&random, bounds.min.y - 9, bounds.max.y + 9);
        assert_query_matches_mesh(fixture, p, true);
    }
    double lowest = INFINITY, highest = -INFINITY, reported[2];
    for (size_t i = 0; i < 3 * fixture->triangles.count;
         i++) { // every vertex, and the middle of every edge and diagonal
        const lv_vec3 a = fixture->triangles.items[i / 3].corners[i % 3],
                      b = fixture->triangles.items[i / 3].corners[(i + 1) % 3];
        assert_query_matches_mesh(fixture, lv_vec3_xy(a), false);
        assert_query_matches_mesh(fixture, lv_vec3_xy(lv_vec3_lerp(a, b, 0.5)), false);
        lowest = lv_min(lowest, a.z);
        highest = lv_max(highest, a.z);
    }
    lv_world_sample_range(fixture->opened.world, &reported[0], &reported[1]);
    assert_near(reported[0], lowest, 1e-9);
    assert_near(reported[1], highest, 1e-9);
}

// The rasteriser snaps vertices by up to 1/256 of a pixel, so pixels at a cliff or the edge of a hole are skipped.
static void check_drawn(placed_terrain *fixture, lv_vec3 on_terrain, double half_size) {
    offscreen_fixture *s = &fixture->offscreen_fixture;
    const lv_vec2 middle = lv_vec3_xy(lv_transform_apply(fixture->transform, on_terrain));
    s->frame_options.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    shoot(s, (lv_camera){.is_top = true, .region = lv_rect_grow((lv_rect){middle, middle}, half_size)}, PIXELS, PIXELS);
    const double snap = 2 * half_size / PIXELS / 128;
    int checked = 0;
    for (size_t i = 0; i < (size_t)PIXELS * PIXELS; i++) {
        const size_t row = i / PIXELS;
        const lv_vec2 p = {middle.x + half_size * (((double)(i % PIXELS) + 0.5) * 2 / PIXELS - 1),
                           middle.y - half_size * (((double)row + 0.5) * 2 / PIXELS - 1)};
        const double z = lv_world_height_or(s->world, p, -1e6);
        double spread = 0;
        for (int heading = 45; heading < 360; heading += 90)
            spread = lv_max(spread, fabs(lv_world_height_or(s->world, lv_vec2_towards(p, heading, snap), -1e6) - z));
        if (spread > 1)
            continue;
        assert_int_equal(s->shot.kinds[i], z > -1e6 ? LV_KIND_TERRAIN : LV_KIND_SKY);
        if (z > -1e6)
            assert_near(s->shot.z[i], z - LV_TERRAIN_NUDGE, 2e-4 + spread);
        checked++;
    }
    assert_in_range(checked, PIXELS * PIXELS * 9 / 10, PIXELS * PIXELS);
}

// The mast is a metre wide and 30 m tall.
static void check_mast(placed_terrain *fixture) {
    const lv_world *world = fixture->opened.world;
    const lv_vec3 foot = {110, 26, lv_world_terrain_height_or(world, (lv_vec2){110, 26}, NAN)};
    const lv_vec3 wanted = lv_transform_apply(fixture->transform, foot),
                  tip = lv_transform_apply(fixture->transform, lv_vec3_add(foot, (lv_vec3){0, 0, 29}));
    const lv_block_range near = lv_world_blocks_near(world, (lv_rect){lv_vec3_xy(wanted), lv_vec3_xy(wanted)}, 0);
    assert_that(near.first_bx == 0 && near.first_by == 0);
    lv_instances instances = instances_of(world, LV_ALL_KINDS);
    const lv_transform listed = lv_transform_to_world(world, instances.items[0].transform);
    assert_that(instances.count == 1 && instances.items[0].cell == 12);
    assert_near_vec3(listed.origin, 1e-9, wanted.x, wanted.y, wanted.z);
    assert_near_vec3(lv_transform_apply(listed, (lv_vec3){0, 0, 29}), 1e-9, tip.x, tip.y, tip.z);
    free(instances.items);

    fixture->offscreen_fixture.frame_options.hidden = LV_KINDS_OF(LV_KIND_TERRAIN);
    shoot(&fixture->offscreen_fixture, lv_camera_look_at(lv_vec3_add(tip, (lv_vec3){40, 30, 0}), tip, 10), 33, 33);
    assert_int_equal(fixture->offscreen_fixture.shot.kinds[33 * 33 / 2], LV_KIND_BUILDING);
    assert_near(fixture->offscreen_fixture.shot.z[33 * 33 / 2], tip.z, 0.002);
}

static void check_placement(void **state, double (*height)(int, int), lv_vec3 position, lv_quat q) {
    write_terrain("land.pgm", SIDE, SIDE, height);
    write_box("mast.obj", (lv_aabb){{-0.5, 0, -0.5}, {0.5, 30, 0.5}});
    write_printf(
        "scene.json",
        "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35], \"holes\": [[%g, %g, %g, %g]]},"
        " \"placement\": {\"position\": [%.17g, %.17g, %.17g], \"rotation\": [%.17g, %.17g, %.17g, %.17g]},"
        " \"buildings\": [{\"model\": \"mast.obj\", \"position\": [110, 26], \"heading\": 20}]}",
        HOLE.min.x, HOLE.min.y, HOLE.max.x, HOLE.max.y, position.x, position.y, position.z, q.w, q.x, q.y, q.z);
    placed_terrain fixture = {.transform = {position, q}};
    must_open(&fixture.opened, "scene.json", "");
    fixture.offscreen_fixture = open_offscreen(state, fixture.opened.world);
    fixture.triangles = mesh_triangles(fixture.opened.world);
    check_queries(&fixture);
    check_drawn(&fixture, (lv_vec3){192, 192, height(8, 8)}, 8);
    check_drawn(&fixture, (lv_vec3){HOLE.max.x, HOLE.max.y, height(12, 6)}, 25);
    check_drawn(&fixture, (lv_vec3){192, 192, height(8, 8)}, 300);
    check_mast(&fixture);
    free(fixture.triangles.items);
    close_offscreen(&fixture.offscreen_fixture);
}

static double rolling(int gx, int gy) {
    return 60 + 14 * sin(gx / 1.7) * cos(gy / 2.3) + (gx * gy % 3);
}

static double plateau(int gx, int gy) {
    return gx >= 5 && gx <= 11 && gy >= 4 && gy <= 10 ? 100 : 0;
}

// Each of the four cells around the centre has the heights (0, 0, 0, 130), in a different rotation.
static double spike(int gx, int gy) {
    return gx == 8 && gy == 8 ? 130 : 0;
}

static void rolling_land(void **state) {
    check_placement(state, rolling, (lv_vec3){48000.5, -30000.25, 120}, LV_NO_ROTATION);
    check_placement(state, rolling, (lv_vec3){-500, 20000, -40}, lv_quat_heading(37));
    check_placement(state, rolling, (lv_vec3){0, 0, 0}, lv_quat_heading(180));
}

static void a_plateau(void **state) {
    check_placement(state, plateau, (lv_vec3){1000, 2000, 5}, lv_quat_heading(-112));
    check_placement(state, plateau, (lv_vec3){1000, 2000, 5},
                    lv_quat_from_axis_angle(lv_vec3_normalise((lv_vec3){1, 0.3, 0}), 25)); // it overhangs
}

static void one_high_corner(void **state) {
    check_placement(state, spike, (lv_vec3){0, 0, 0}, LV_NO_ROTATION);
    check_placement(state, spike, (lv_vec3){-7000, 300, 50}, lv_quat_heading(61));
    check_placement(state, spike, (lv_vec3){-7000, 300, 50},
                    lv_quat_from_axis_angle(lv_vec3_normalise((lv_vec3){0.4, 1, 0.5}), 30));
}

static void pitch_and_roll(void **state) {
    check_placement(state, rolling, (lv_vec3){300, 400, 10}, lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, 20));
    check_placement(state, rolling, (lv_vec3){300, 400, 10}, lv_quat_from_axis_angle((lv_vec3){0, 1, 0}, -35));
    check_placement(state, rolling, (lv_vec3){48000, 48000, 0},
                    lv_quat_from_axis_angle(lv_vec3_normalise((lv_vec3){1, 2, 1}), 75));
    check_placement(state, rolling, (lv_vec3){0, 0, 200},
                    lv_quat_from_axis_angle(lv_vec3_normalise((lv_vec3){1, 0.2, 0}), 170));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolling_land),
        cmocka_unit_test(a_plateau),
        cmocka_unit_test(one_high_corner),
        cmocka_unit_test(pitch_and_roll),
    };
    return choose_test(tests, LV_COUNT(tests), argc > 1 ? argv[1] : NULL)
               ? cmocka_run_group_tests(tests, NULL, NULL) + cmocka_run_group_tests(tests, without_clip_control, NULL)
               : EXIT_FAILURE;
}
