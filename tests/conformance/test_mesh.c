// The full-resolution mesh of a landblock, and the rule that picks each cell's diagonal.
#include "support/check.h"
#include "support/synthetic_world.h"
#include "terrain/mesher.h"

static void mesh_of(lv_world *world, int bx, int by, lv_patch_mesh *mesh) {
    lv_landblock block;
    lv_error err;
    assert_ok(lv_world_landblock(world, bx, by, LV_ALL_KINDS, &block, &err));
    memset(mesh, 0xFF, sizeof *mesh);
    lv_mesh_patch(&block.patch, mesh);
    lv_landblock_free(&block);
}

static double signed_area_xy(const lv_mesh_vertex *triangle) {
    const lv_vec3 a = triangle[0].position;
    return lv_vec3_cross(lv_vec3_sub(triangle[1].position, a), lv_vec3_sub(triangle[2].position, a)).z / 2;
}

static void diagonals_have_their_known_values(void **state) {
    const int sw_to_ne[][2] = {{0, 0}, {1, 1}, {1355, 1440}},
              se_to_nw[][2] = {{1, 0}, {0, 1}, {1747, 684}, {1585, 1352}, {2039, 2039}};
    for (size_t i = 0; i < LV_COUNT(sw_to_ne); i++)
        assert_int_equal(lv_pick_diagonal(LV_DIAGONALS_GAME, sw_to_ne[i][0], sw_to_ne[i][1]), LV_SW_TO_NE);
    for (size_t i = 0; i < LV_COUNT(se_to_nw); i++)
        assert_int_equal(lv_pick_diagonal(LV_DIAGONALS_GAME, se_to_nw[i][0], se_to_nw[i][1]), LV_SE_TO_NW);

    uint64_t holtburg = 0;
    for (int bit = 0; bit < 64; bit++)
        holtburg |=
            (uint64_t)(lv_pick_diagonal(LV_DIAGONALS_GAME, 0xA9 * 8 + bit / 8, 0xB4 * 8 + bit % 8) == LV_SW_TO_NE)
            << bit;
    assert_int_equal(holtburg, 0xDBC9CCC7C3E0FCFF);
}

static void the_whole_map_has_its_known_count_of_each_diagonal(void **state) {
    int sw_to_ne = 0;
    for (int cell = 0; cell < 2040 * 2040; cell++)
        sw_to_ne += lv_pick_diagonal(LV_DIAGONALS_GAME, cell % 2040, cell / 2040) == LV_SW_TO_NE;
    assert_int_equal(sw_to_ne, 2081396);
}

static void every_landblock_has_384_vertices_in_order_whatever_stands_on_it(void **state) {
    const synthetic_instance hall = {LV_KIND_BUILDING, 1, 1, {300, 300, 50}, 30, {{-80, -80, -9}, {80, 80, 9}}};
    lv_world *bare = synthetic_world(rough_map(1, 20, 18, 30), NULL, 0),
             *built = synthetic_world(rough_map(1, 20, 18, 30), &hall, 1);
    for (int block = 0; block < 9; block++) {
        lv_patch_mesh without, with;
        mesh_of(bare, block % 3, block / 3, &without);
        mesh_of(built, block % 3, block / 3, &with);
        assert_int_equal(LV_COUNT(with.vertices), 384);
        for (int k = 0; k < 384; k++) {
            assert_int_equal(with.indices[k], k);
            assert_near(lv_vec3_distance(with.vertices[k].position, without.vertices[k].position), 0, 0);
        }
    }
    lv_world_close(bare);
    lv_world_close(built);
}

static void cells_come_row_by_row_with_the_triangles_of_their_diagonal(void **state) {
    // The east and north offsets of each of a cell's six vertices.
    const int sw_to_ne[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const int se_to_nw[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 1}, {1, 0}};
    lv_heightmap map = flat_map(25, 17, 0);
    map.cell = (lv_vec2){3, 5};
    for (int gy = 0; gy < 17; gy++)
        for (int gx = 0; gx < 25; gx++)
            set_height(&map, gx, gy, gx + 30 * gy);
    lv_world *world = synthetic_world(map, NULL, 0);
    lv_patch_mesh mesh;
    mesh_of(world, 2, 1, &mesh);
    for (int k = 0; k < 384; k++) {
        const int cx = k / 6 % 8, cy = k / 6 / 8;
        const int *corner =
            lv_pick_diagonal(LV_DIAGONALS_GAME, 16 + cx, 8 + cy) == LV_SW_TO_NE ? sw_to_ne[k % 6] : se_to_nw[k % 6];
        const int i = cx + corner[0], j = cy + corner[1];
        assert_near_vec3(mesh.vertices[k].position, 1e-9, 3 * i, 5 * j, 16 + i + 30 * (8 + j));
    }
    lv_world_close(world);
}

static void triangles_wind_counter_clockwise_and_cover_the_map_exactly(void **state) {
    lv_world *world = synthetic_world(rough_map(2, 12, 19, 100), NULL, 0);
    double total = 0;
    for (int block = 0; block < 6; block++) {
        lv_patch_mesh mesh;
        mesh_of(world, block % 2, block / 2, &mesh);
        for (int k = 0; k < 384; k += 3) {
            const bool on_map = block % 2 * 8 + k / 6 % 8 < 11 && block / 2 * 8 + k / 48 < 18;
            assert_near(signed_area_xy(&mesh.vertices[k]), on_map ? 24 * 24 / 2 : 0, 0);
            total += signed_area_xy(&mesh.vertices[k]);
        }
    }
    assert_near(total, 11 * 18 * 24 * 24, 0);
    lv_world_close(world);
}

static void neighbours_meet_with_no_gap(void **state) {
    lv_world *world = synthetic_world(rough_map(3, 25, 25, 200), NULL, 0);
    double seen[25][25] = {0};
    int shared = 0;
    for (int block = 0; block < 9; block++) {
        lv_patch_mesh mesh;
        mesh_of(world, block % 3, block / 3, &mesh);
        for (int k = 0; k < 384; k++) {
            const lv_vec3 p = mesh.vertices[k].position;
            assert_that(fmod(p.x, 24) == 0 && fmod(p.y, 24) == 0);
            double *z = &seen[block / 3 * 8 + (int)p.y / 24][block % 3 * 8 + (int)p.x / 24];
            shared += *z != 0;
            assert_that(*z == 0 || *z == p.z);
            *z = p.z;
        }
    }
    assert_int_equal(shared, 9 * 384 - 25 * 25);
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(diagonals_have_their_known_values),
        cmocka_unit_test(the_whole_map_has_its_known_count_of_each_diagonal),
        cmocka_unit_test(every_landblock_has_384_vertices_in_order_whatever_stands_on_it),
        cmocka_unit_test(cells_come_row_by_row_with_the_triangles_of_their_diagonal),
        cmocka_unit_test(triangles_wind_counter_clockwise_and_cover_the_map_exactly),
        cmocka_unit_test(neighbours_meet_with_no_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
