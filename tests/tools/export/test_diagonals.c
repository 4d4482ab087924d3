// Every rule for diagonals holds in the mesher, the sampler, rays, collision and exports. The expected ground is worked
// out here from the samples.
#include "physics/nearby_triangles.h"
#include "physics/raycast.h"
#include "support/every_triangle.h"
#include "tools/export/soup.h"

enum { ACROSS = 21, UP = 12, POINTS = 300 };

#define CELL_X 4.0
#define CELL_Y 3.0

static double rough(int gx, int gy) {
    return 20 + (gx * gx * 37 + gy * gy * 91 + gx * gy * 53) % 400 / 100.0;
}

static bool is_sw_ne(lv_diagonal_rule rule, uint32_t x, uint32_t y) {
    if (rule == LV_DIAGONALS_GAME)
        return 214614067U * x * y + 1813693831U * y - 1109124029U * x - 1369149221U >= 0x80000000U;
    return rule == LV_DIAGONALS_ALTERNATE ? (x + y) % 2 == 0 : rule == LV_DIAGONALS_SW_NE;
}

static double expected(lv_diagonal_rule rule, lv_vec2 point) {
    const int gx = (int)(point.x / CELL_X), gy = (int)(point.y / CELL_Y);
    const double s = point.x / CELL_X - gx, t = point.y / CELL_Y - gy;
    const double sw = rough(gx, gy), se = rough(gx + 1, gy), ne = rough(gx + 1, gy + 1), nw = rough(gx, gy + 1);
    const double weight = is_sw_ne(rule, (uint32_t)gx, (uint32_t)gy) ? fmin(s, t) : fmax(0, s + t - 1);
    return sw + s * (se - sw) + t * (nw - sw) + weight * (sw + ne - se - nw);
}

static void for_each_rule(void (*check)(lv_world *world, lv_diagonal_rule rule)) {
    write_terrain("land.pgm", ACROSS + 1, UP + 1, rough);
    for (lv_diagonal_rule rule = 0; rule < LV_DIAGONAL_RULES; rule++) {
        opened o;
        write_printf("land.json",
                     "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": [4, 3], "
                     "\"height_range\": [0, 655.35], \"diagonals\": \"%s\"}}",
                     lv_diagonal_rule_name(rule));
        must_open(&o, "land.json", "");
        check(o.world, rule);
        lv_world_close(o.world);
    }
}

static lv_vec2 somewhere(lv_random *random) {
    return lv_vec3_xy(point_in(random, (lv_aabb){{0, 0, 0}, {ACROSS * CELL_X, UP * CELL_Y, 0}}));
}

// A triangle on the wrong diagonal has its centre off the ground.
static void assert_is_ground(const lv_triangle *triangles, size_t count, lv_diagonal_rule rule) {
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        const lv_vec3 *c = triangles[i].corners;
        const lv_vec3 centre = lv_vec3_scale(lv_vec3_add(c[0], lv_vec3_add(c[1], c[2])), 1 / 3.0);
        area += lv_vec3_cross(lv_vec3_sub(c[1], c[0]), lv_vec3_sub(c[2], c[0])).z / 2;
        assert_near(centre.z, expected(rule, lv_vec3_xy(centre)), 1e-4);
    }
    assert_near(area, ACROSS * CELL_X * UP * CELL_Y, 1e-3);
}

static void check_mesher(lv_world *world, lv_diagonal_rule rule) {
    const triangle_list triangles = mesh_triangles(world);
    assert_is_ground(triangles.items, triangles.count, rule);
    free(triangles.items);
}

static void the_mesher_follows_each_rule(void **state) {
    for_each_rule(check_mesher);
}

static void check_sampler(lv_world *world, lv_diagonal_rule rule) {
    lv_random random = {1};
    lv_vec2 points[POINTS];
    double batch[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = somewhere(&random);
    lv_world_heights(world, points, POINTS, batch);
    for (int i = 0; i < POINTS; i++) {
        const double z = expected(rule, points[i]);
        lv_ground ground;
        assert_that(lv_world_ground(world, points[i], &ground));
        assert_near(ground.z, z, 1e-9);
        assert_near(lv_world_height_or(world, points[i], NAN), z, 1e-9);
        assert_near(batch[i], z, 1e-9);
    }
}

static void the_sampler_follows_each_rule_singly_and_in_batches(void **state) {
    for_each_rule(check_sampler);
}

static void check_rays(lv_world *world, lv_diagonal_rule rule) {
    lv_collision_world collision = lv_collision_world_make(world, (lv_budget){0});
    lv_random random = {2};
    for (int i = 0; i < POINTS; i++) {
        const lv_vec2 p = somewhere(&random);
        const lv_vec3 target = {p.x, p.y, expected(rule, p)};
        const lv_vec3 back = i % 2 ? (lv_vec3){0, 0, 50} : point_in(&random, (lv_aabb){{-9, -9, 50}, {9, 9, 60}});
        const lv_hit hit = lv_raycast(&collision, lv_vec3_add(target, back), lv_vec3_scale(back, -1), LV_ALL_KINDS);
        assert_int_equal(hit.kind, LV_KIND_TERRAIN);
        assert_near(lv_vec3_distance(hit.point, target), 0, 1e-6);
    }
    lv_collision_world_free(&collision);
}

static void rays_follow_each_rule(void **state) {
    for_each_rule(check_rays);
}

static void check_collision(lv_world *world, lv_diagonal_rule rule) {
    lv_collision_world collision = lv_collision_world_make(world, (lv_budget){0});
    lv_nearby_triangles nearby = {0};
    lv_nearby_triangles_gather(&nearby, &collision, (lv_aabb){{-1, -1, 0}, {99, 99, 99}},
                               (lv_capsule){{9, 9, 30}, {9, 9, 31}, 1}, (lv_room_location){LV_OUTDOORS});
    assert_is_ground(nearby.triangles.items, nearby.triangles.count, rule);
    lv_nearby_triangles_free(&nearby);
    lv_collision_world_free(&collision);
}

static void collision_follows_each_rule(void **state) {
    for_each_rule(check_collision);
}

static void check_meshes(lv_world *world, lv_diagonal_rule rule) {
    static const char *const paths[] = {"out.glb", "out.obj"};
    for (size_t i = 0; i < 2 * LV_COUNT(paths); i++) {
        const soup triangles = export_and_read(world, paths[i / 2], (lv_export_options){.max_error = i % 2 ? 1e-5 : 0});
        assert_is_ground(triangles.items, triangles.count, rule);
        free(triangles.items);
    }
}

static void exported_meshes_follow_each_rule(void **state) {
    for_each_rule(check_meshes);
}

// The region starts at an odd cell, from which the game's rule cannot be kept, and `alternate` needs one cell more.
static void check_heightmaps(lv_world *world, lv_diagonal_rule rule) {
    static const char *const paths[] = {"out.png", "out.r16", "out.r32", "out.exr", "out.tif"};
    const bool has_region = rule != LV_DIAGONALS_GAME;
    const lv_vec2 corner = {has_region ? (3 - (rule == LV_DIAGONALS_ALTERNATE)) * CELL_X : 0, has_region * 2 * CELL_Y};
    lv_random random = {3};
    for (size_t i = 0; i < LV_COUNT(paths); i++) {
        opened again;
        warnings warned;
        lv_error err;
        const lv_export_options options = {has_region, {{3 * CELL_X, 2 * CELL_Y}, {999, 999}}, .log = log_to(&warned)};
        assert_ok(lv_export(world, paths[i], &options, &err));
        CHECK(!warned.count, "%s", warned.text);
        must_open(&again, paths[i], "");
        for (int n = 0; n < POINTS; n++) {
            const lv_vec2 p = lv_vec2_scale(somewhere(&random), 0.8);
            assert_near(lv_world_height_or(again.world, p, NAN), expected(rule, lv_vec2_add(p, corner)), 1e-5);
        }
        lv_world_close(again.world);
        must_open(&again, paths[i], "diagonals=game");
        assert_int_equal(lv_world_grid(again.world)->diagonals, LV_DIAGONALS_GAME);
        lv_world_close(again.world);
    }
}

static void exported_heightmaps_reopen_as_the_same_triangles(void **state) {
    for_each_rule(check_heightmaps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesher_follows_each_rule),
        cmocka_unit_test(the_sampler_follows_each_rule_singly_and_in_batches),
        cmocka_unit_test(rays_follow_each_rule),
        cmocka_unit_test(collision_follows_each_rule),
        cmocka_unit_test(exported_meshes_follow_each_rule),
        cmocka_unit_test(exported_heightmaps_reopen_as_the_same_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
