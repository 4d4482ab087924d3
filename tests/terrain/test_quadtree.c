#include "math/random.h"
#include "support/check.h"
#include "support/synthetic_world.h"
#include "terrain/quadtree.h"

// The largest deviation found between a tile's mesh and the true ground. It samples half-cell points, where the maxima
// are.
static double measure_error(const lv_heightfield *heightfield, lv_tile tile, lv_aabb bounds) {
    lv_patch patch;
    lv_heightfield_patch(heightfield, tile, &patch);
    lv_random random = {lv_tile_key(tile)};
    double worst = 0;
    for (int i = 0; i < 250; i++) {
        const double x = lv_random_below(&random, 2 * (patch.gx[8] - patch.gx[0]) + 1) * patch.cell.x / 2;
        const double y = lv_random_below(&random, 2 * (patch.gy[8] - patch.gy[0]) + 1) * patch.cell.y / 2;
        lv_ground coarse, fine;
        const lv_vec2 point = {bounds.min.x + x, bounds.min.y + y};
        assert_that(ground_on_mesh(&patch, (lv_vec2){x, y}, &coarse) &&
                    lv_sample_heightfield(heightfield, point, &fine));
        assert_near(lv_aabb_distance(bounds, (lv_vec3){point.x, point.y, fine.z}), 0, 1e-9);
        worst = lv_max(worst, fabs(coarse.z - fine.z));
    }
    return worst;
}

static void check_tiles(const lv_quadtree *tree, const lv_heightfield *heightfield, lv_tile tile, double *claimed,
                        double *measured) {
    lv_tile_bounds bounds;
    if (!lv_quadtree_bounds(tree, tile, &bounds))
        return;
    const double error = measure_error(heightfield, tile, bounds.bounds);
    CHECK(error <= bounds.error * 1.000001 + 1e-9, "tile %d: %d, %d is %f off and claims %f", tile.level, tile.x,
          tile.y, error, bounds.error);
    *claimed += bounds.error;
    *measured += error;
    for (int quarter = 0; tile.level > 1 && quarter < 4; quarter++)
        check_tiles(tree, heightfield, lv_tile_child(tile, quarter), claimed, measured);
}

static void a_tiles_error_is_a_tight_upper_bound(void **state) {
    lv_heightmap maps[] = {hilly_map(1, 270, 131), rough_map(2, 46, 71, 100), hilly_map(3, 129, 129)};
    for (size_t i = 0; i < LV_COUNT(maps); i++) {
        const lv_heightfield heightfield = lv_heightmap_heightfield(&maps[i]);
        lv_error err;
        lv_quadtree *tree = lv_quadtree_build(&heightfield, &err);
        assert_ok(tree);
        double claimed = 0, measured = 0;
        check_tiles(tree, &heightfield, lv_quadtree_root(tree), &claimed, &measured);
        assert_that(measured > 0 && claimed < 2 * measured);
        lv_quadtree_free(tree);
        lv_heightmap_free(&maps[i]);
    }
}

static void the_smallest_map_is_one_landblock(void **state) {
    lv_heightmap map = flat_map(2, 2, 7);
    const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
    lv_error err;
    lv_quadtree *tree = lv_quadtree_build(&heightfield, &err);
    assert_ok(tree);
    lv_tile_bounds bounds;
    assert_that(lv_quadtree_root(tree).level == 0 && lv_quadtree_bounds(tree, lv_quadtree_root(tree), &bounds));
    assert_near_vec3(bounds.bounds.max, 1e-5, 24, 24, 7);
    assert_false(lv_quadtree_bounds(tree, (lv_tile){0, 1, 0}, &bounds));
    lv_quadtree_free(tree);
    lv_heightmap_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiles_error_is_a_tight_upper_bound),
        cmocka_unit_test(the_smallest_map_is_one_landblock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
