// The core layers alone: the terrain of tests/data/dat-vale, compared with another program's heights and diagonals.
#include "formats/dat/files.h"
#include "formats/dat/record.h"
#include "support/check.h"
#include "terrain/mesher.h"
#include "terrain/quadtree.h"
#include "terrain/ray.h"
#include "terrain/sampler.h"

typedef struct vale {
    lv_heightfield heightfield;
    double *z; // row after row, from the grid's first sample
    lv_table heights;
} vale;

static double *sample_at(const vale *v, int gx, int gy) {
    const lv_grid grid = v->heightfield.grid;
    return &v->z[(gy - grid.first_gy) * (grid.last_gx - grid.first_gx + 1) + gx - grid.first_gx];
}

static void read_samples(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    for (int i = 0; i < cols * rows; i++)
        z[i] = *sample_at(source, gx[i % cols], gy[i / cols]);
}

static lv_grid grid_of(const lv_dat *cell) {
    lv_grid grid = {.cell = {LV_STANDARD_CELL, LV_STANDARD_CELL}, .first_gx = INT32_MAX, .first_gy = INT32_MAX};
    for (int i = 0; i < 255 * 255; i++) {
        const int gx = i % 255 * LV_BLOCK_SIDE, gy = i / 255 * LV_BLOCK_SIDE;
        if (lv_dat_has(cell, lv_dat_cell_file_id(i % 255, i / 255, LV_DAT_LANDBLOCK_WORD)))
            grid = (lv_grid){.cell = grid.cell,
                             .first_gx = (int)lv_min(grid.first_gx, gx),
                             .first_gy = (int)lv_min(grid.first_gy, gy),
                             .last_gx = (int)lv_max(grid.last_gx, gx + LV_BLOCK_SIDE),
                             .last_gy = gy + LV_BLOCK_SIDE};
    }
    return grid;
}

static int open_vale(void **state) {
    vale *v = *state = calloc(1, sizeof *v);
    lv_dat_files files;
    lv_dat_record region, block;
    lv_arena arena = {0};
    lv_error err;
    assert_that(v);
    assert_ok(lv_dat_files_open(&files, VALE, &(lv_dat_files_options){0}, &err));
    assert_ok(lv_dat_load(files.portal, LV_DAT_REGION, LV_DAT_REGION_ID, &arena, &region, &err));
    const lv_grid grid = grid_of(files.cell);
    v->heightfield = (lv_heightfield){grid, read_samples, v};
    v->z = calloc((size_t)(grid.last_gx - grid.first_gx + 1) * (grid.last_gy - grid.first_gy + 1), sizeof *v->z);
    assert_that(v->z);
    for (int gy = grid.first_gy; gy < grid.last_gy; gy += LV_BLOCK_SIDE) {
        for (int gx = grid.first_gx; gx < grid.last_gx; gx += LV_BLOCK_SIDE) {
            const uint32_t id = lv_dat_cell_file_id(gx / LV_BLOCK_SIDE, gy / LV_BLOCK_SIDE, LV_DAT_LANDBLOCK_WORD);
            if (!lv_dat_has(files.cell, id))
                continue;
            assert_ok(lv_dat_load(files.cell, LV_DAT_LANDBLOCK, id, &arena, &block, &err));
            for (int i = 0; i < LV_PATCH_SAMPLES; i++)
                *sample_at(v, gx + i / LV_PATCH_SIDE, gy + i % LV_PATCH_SIDE) =
                    region.region.height_table[block.landblock.height[i]];
        }
    }
    lv_arena_free(&arena);
    lv_dat_files_close(&files);
    v->heights = READ_TABLE(VALE "/expected/heights.csv", "x", "y", "z");
    return 0;
}

static int close_vale(void **state) {
    vale *v = *state;
    free(v->heights.items);
    free(v->z);
    free(v);
    return 0;
}

static void the_sampler_the_ray_and_the_quadtree_find_the_same_heights(void **state) {
    const vale *v = *state;
    lv_error err;
    lv_minmax_tree *minmax_tree = lv_minmax_tree_build(&v->heightfield);
    lv_quadtree *tree = lv_quadtree_build(&v->heightfield, &err);
    lv_tile_bounds all;
    assert_that(minmax_tree && tree && lv_quadtree_bounds(tree, lv_quadtree_root(tree), &all));
    for (const double *row = v->heights.items; row < v->heights.items + v->heights.count; row += 3) {
        const lv_vec2 point = {row[0], row[1]};
        double batch_height;
        lv_sample_heights(&v->heightfield, &point, 1, &batch_height);
        assert_near(batch_height, row[2], 0.001);
        assert_near(lv_sample_height_or(&v->heightfield, point, NAN), batch_height, 0);
        lv_heightfield_hit hit;
        assert_that(lv_heightfield_raycast(minmax_tree, &(lv_ray){{point.x, point.y, 1000}, {0, 0, -1}, 0, 2000},
                                           (lv_heightfield_holes){0}, &hit));
        assert_near(hit.point.z, batch_height, 1e-9);
        assert_near(lv_aabb_distance(all.bounds, hit.point), 0, 1e-9);
    }
    lv_quadtree_free(tree);
    lv_minmax_tree_free(minmax_tree);
}

// A cell split from south-west to north-east has its north-east corner in its first triangle.
static void the_mesher_uses_the_expected_diagonals(void **state) {
    const vale *v = *state;
    lv_table splits = READ_TABLE(VALE "/expected/splits.csv", "gx", "gy", "sw_to_ne");
    for (const double *row = splits.items; row < splits.items + splits.count; row += 3) {
        const int gx = (int)row[0], gy = (int)row[1];
        lv_patch patch;
        lv_patch_mesh mesh;
        assert_that(
            lv_heightfield_patch(&v->heightfield, lv_grid_block_tile(&v->heightfield.grid, gx / 8, gy / 8), &patch));
        lv_mesh_patch(&patch, &mesh);
        assert_int_equal(mesh.vertices[6 * (gy % 8 * 8 + gx % 8) + 2].position.x == 24 * (gx % 8 + 1), (int)row[2]);
    }
    free(splits.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sampler_the_ray_and_the_quadtree_find_the_same_heights),
        cmocka_unit_test(the_mesher_uses_the_expected_diagonals),
    };
    return cmocka_run_group_tests(tests, open_vale, close_vale);
}
