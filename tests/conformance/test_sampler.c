// The height sampler uses exactly the triangles of the mesh.
#include "math/random.h"
#include "support/check.h"
#include "support/synthetic_world.h"

static lv_ground ground_at(const lv_heightfield *heightfield, double x, double y) {
    lv_ground ground;
    CHECK(lv_sample_heightfield(heightfield, (lv_vec2){x, y}, &ground), "no ground at %f, %f", x, y);
    return ground;
}

// Compares the whole-map query with the mesh and the sampler of every landblock that touches the point.
static void assert_on_mesh(const lv_heightfield *heightfield, lv_vec2 point, bool inside_a_triangle) {
    const lv_ground queried = ground_at(heightfield, point.x, point.y);
    const lv_block_range near = lv_grid_blocks_under(&heightfield->grid, lv_rect_grow((lv_rect){point, point}, 1e-12));
    for (int by = near.first_by; by <= near.last_by; by++) {
        for (int bx = near.first_bx; bx <= near.last_bx; bx++) {
            lv_patch block;
            lv_ground meshed, sampled;
            assert_that(lv_heightfield_patch(heightfield, (lv_tile){0, bx, by}, &block));
            const lv_vec2 local = lv_vec2_sub(point, lv_patch_rect(&block).min);
            assert_that(ground_on_mesh(&block, local, &meshed) && lv_sample_block(&block, local, &sampled));
            assert_near(queried.z, meshed.z, 1e-8);
            assert_near(sampled.z, meshed.z, 1e-8);
            if (inside_a_triangle) {
                assert_near(lv_vec3_distance(queried.normal, meshed.normal), 0, 1e-9);
                assert_near(lv_vec3_distance(sampled.normal, meshed.normal), 0, 1e-9);
            }
        }
    }
}

static void samples_equal_the_mesh_on_random_terrain(void **state) {
    const lv_vec2 cells[] = {{24, 24}, {0.7, 0.7}, {92.76, 6.059}};
    for (uint64_t seed = 0; seed < 12; seed++) {
        lv_random random = {seed};
        const int cols = 2 + lv_random_below(&random, 40), rows = 2 + lv_random_below(&random, 40);
        lv_heightmap map = rough_map(seed, cols, rows, 300);
        map.cell = cells[seed % 3];
        const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
        for (int i = 0; i < 500; i++) {
            const double x = lv_random_between(&random, 0, cols - 1), y = lv_random_between(&random, 0, rows - 1);
            assert_on_mesh(&heightfield, (lv_vec2){x * map.cell.x, y * map.cell.y}, true);
        }
        lv_heightmap_free(&map);
    }
}

// Sampling every quarter of a cell covers each vertex, each edge, both diagonals, landblock seams and the map's edge.
static void samples_equal_the_mesh_on_vertices_edges_diagonals_seams_and_the_last_edge(void **state) {
    for (int cols = 17; cols <= 20; cols += 3) {
        lv_heightmap map = rough_map(7, cols, 12, 300);
        map.cell = (lv_vec2){cols == 17 ? 24 : 0.1, cols == 17 ? 24 : 0.3};
        const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
        for (int j = 0; j <= 4 * 11; j++)
            for (int i = 0; i <= 4 * (cols - 1); i++)
                assert_on_mesh(&heightfield, (lv_vec2){i / 4.0 * map.cell.x, j / 4.0 * map.cell.y}, false);
        lv_heightmap_free(&map);
    }
}

static void there_is_no_ground_past_the_last_sample(void **state) {
    lv_heightmap map = rough_map(8, 12, 7, 10);
    const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
    const lv_vec2 outside[] = {{-0.001, 5}, {5, -0.001}, {264.001, 5},  {5, 144.001},
                               {1e300, 0},  {NAN, 5},    {5, -INFINITY}};
    lv_ground ground;
    for (size_t i = 0; i < LV_COUNT(outside); i++)
        assert_false(lv_sample_heightfield(&heightfield, outside[i], &ground));
    lv_patch last;
    lv_heightfield_patch(&heightfield, (lv_tile){0, 1, 0}, &last);
    assert_true(lv_sample_block(&last, (lv_vec2){72, 144}, &ground));
    assert_false(lv_sample_block(&last, (lv_vec2){72.001, 5}, &ground));
    lv_heightmap_free(&map);
}

static void both_entry_points_agree_at_1500_points(void **state) {
    lv_random random = {9};
    float table[256];
    for (int byte = 0; byte < 256; byte++)
        table[byte] = (float)(byte * byte) / 93;
    for (int trial = 0; trial < 15; trial++) {
        const int bx = lv_random_below(&random, 255), by = lv_random_below(&random, 255);
        uint8_t bytes[81];
        lv_patch block = {.cell = {24, 24}};
        lv_grid_tile_samples(&(lv_grid){.last_gx = 2040, .last_gy = 2040}, (lv_tile){0, bx, by}, 0, 9, block.gx,
                             block.gy);
        for (int i = 0; i < 81; i++) {
            bytes[i] = (uint8_t)lv_random_below(&random, 256);
            block.z[i % 9][i / 9] = table[bytes[i]];
        }
        for (int i = 0; i < 100; i++) {
            const double x = lv_random_between(&random, 0, 192), y = lv_random_between(&random, 0, 192);
            const lv_vec2 local = {i % 10 ? x : 12 * trial, i % 7 ? y : 192};
            lv_ground loaded, raw;
            assert_that(lv_sample_block(&block, local, &loaded) && lv_sample_bytes(bytes, table, bx, by, local, &raw));
            assert_near(raw.z, loaded.z, 0);
            assert_near(lv_vec3_distance(raw.normal, loaded.normal), 0, 0);
        }
    }
}

// Cell (0, 0) is split from south-west to north-east, and cell (1, 0) the other way.
static lv_ground in_one_cell(int gx, const double z[4], double s, double t) {
    lv_heightmap map = flat_map(3, 2, 0);
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        set_height(&map, gx + lv_corner_east(corner), lv_corner_north(corner), z[corner]);
    const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
    const lv_ground ground = ground_at(&heightfield, 24 * (gx + s), 24 * t);
    lv_heightmap_free(&map);
    return ground;
}

// Bilinear interpolation would give 32.5 in the middle, which is on neither surface.
static void the_0_0_0_130_cell_follows_its_diagonal(void **state) {
    const double north_east[4] = {[LV_NE] = 130}, north_west[4] = {[LV_NW] = 130};
    assert_near(in_one_cell(0, north_east, 0.5, 0.5).z, 65, 1e-9);
    assert_near(in_one_cell(1, north_east, 0.5, 0.5).z, 0, 1e-9);
    assert_near(in_one_cell(0, north_east, 0.75, 0.25).z, 32.5, 1e-9);
    assert_near(in_one_cell(1, north_east, 0.75, 0.75).z, 65, 1e-9);
    assert_near(in_one_cell(0, north_west, 0.5, 0.5).z, 0, 1e-9);
    assert_near(in_one_cell(1, north_west, 0.5, 0.5).z, 65, 1e-9);
}

static void the_worked_example_holds(void **state) {
    const double z[4] = {10, 14, 20, 12};
    assert_near(in_one_cell(0, z, 0.75, 0.5).z, 16, 1e-9);
    assert_near_vec3(in_one_cell(0, z, 0.75, 0.5).normal, 1e-5, -0.15962, -0.23943, 0.95770);
    assert_near(in_one_cell(1, z, 0.75, 0.5).z, 15, 1e-9);
    assert_near(in_one_cell(0, z, 0.25, 0.5).z, 13, 1e-9);
    assert_near(in_one_cell(1, z, 0.25, 0.5).z, 12, 1e-9);
}

static void samples_are_never_nudged(void **state) {
    lv_world *world = synthetic_world(flat_map(9, 9, 120), NULL, 0);
    lv_ground ground;
    assert_that(lv_world_ground(world, (lv_vec2){110, 26}, &ground));
    assert_near(ground.z, 120, 1e-9);
    assert_that(lv_sample_bytes((uint8_t[81]){0}, (float[256]){120}, 3, 4, (lv_vec2){110, 26}, &ground));
    assert_near(ground.z, 120, 0);
    lv_world_close(world);
}

// The points lie on and between grid lines, just off the map and far off it, and include NaN and infinity.
static void single_and_batched_heights_are_identical(void **state) {
    enum { COUNT = 1000 };
    const double special[] = {-1e-10, -1e-3, NAN, INFINITY, -1e300, 16 + 1e-10, 16.001, 4e9};
    lv_random random = {4};
    for (lv_sample_type type = LV_SAMPLE_U8; type <= LV_SAMPLE_F64; type++) {
        lv_heightmap map = {.cell = {0.7, 24}, .offset = -31, .scale = 0.3};
        lv_error err;
        assert_ok(lv_raster_new(&map.raster, 17, 17, 1, type, &err));
        for (size_t i = 0; i < 289 * lv_sample_bytes_of(type); i++) // the float's top exponent bit stays clear
            ((uint8_t *)map.raster.samples)[i] = (uint8_t)lv_random_below(&random, 256) & 0xBF;
        lv_vec2 points[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            const lv_vec3 p = point_in(&random, (lv_aabb){{0, 0, 0}, {16.25, 16.25, 0}});
            const lv_vec2 at = i % 2 ? lv_vec3_xy(p) : (lv_vec2){floor(4 * p.x) / 4, floor(4 * p.y) / 4};
            points[i] = (lv_vec2){0.7 * (i % 11 ? at.x : special[i % 8]), 24 * (i % 13 ? at.y : special[i % 8])};
        }
        const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
        double heights[COUNT];
        lv_sample_heights(&heightfield, points, COUNT, heights);
        for (size_t i = 0; i < COUNT; i++) {
            lv_ground ground = {INFINITY};
            assert_that(lv_sample_heightfield(&heightfield, points[i], &ground) ? heights[i] == ground.z
                                                                                : isnan(heights[i]));
            assert_that(lv_sample_height_or(&heightfield, points[i], INFINITY) == ground.z);
        }
        lv_heightmap_free(&map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_equal_the_mesh_on_random_terrain),
        cmocka_unit_test(samples_equal_the_mesh_on_vertices_edges_diagonals_seams_and_the_last_edge),
        cmocka_unit_test(there_is_no_ground_past_the_last_sample),
        cmocka_unit_test(both_entry_points_agree_at_1500_points),
        cmocka_unit_test(the_0_0_0_130_cell_follows_its_diagonal),
        cmocka_unit_test(the_worked_example_holds),
        cmocka_unit_test(samples_are_never_nudged),
        cmocka_unit_test(single_and_batched_heights_are_identical),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
