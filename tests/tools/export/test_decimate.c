// Tests that --max-error bounds the error at every point and leaves no cracks, for a map of any size.
#include "support/dat_worlds.h"
#include "support/synthetic_world.h"
#include "tools/export/soup.h"

#define OBJ_ROUNDING 2e-5 // metres lost to the decimals of an OBJ

// A triangle's largest vertical error, sampled at every half cell. That includes every point where edges can cross.
static double error_of(const lv_world *world, const lv_triangle *t) {
    const lv_vec2 half = lv_vec2_scale(lv_world_grid(world)->cell, 0.5);
    const lv_aabb box = lv_triangle_bounds(t);
    const lv_polygon polygon = lv_polygon_of(t->corners, 3);
    double worst = 0, z;
    for (long j = lround(box.min.y / half.y); j <= lround(box.max.y / half.y); j++) {
        for (long i = lround(box.min.x / half.x); i <= lround(box.max.x / half.x); i++) {
            const lv_vec2 p = {(double)i * half.x, (double)j * half.y};
            if (lv_polygon_height_at(&polygon, p, &z))
                worst = lv_max(worst, fabs(z - lv_world_terrain_height_or(world, p, z)));
        }
    }
    return worst;
}

typedef struct result {
    size_t triangles;
    double worst;
} result;

static result assert_decimated(lv_world *world, double max_error, double area, double perimeter) {
    const soup s =
        export_and_read(world, "thin.obj", (lv_export_options){.max_error = max_error, .hidden = ONLY(TERRAIN)});
    result r = {s.count};
    for (size_t i = 0; i < s.count; i++)
        r.worst = lv_max(r.worst, error_of(world, &s.items[i]));
    CHECK(r.worst <= max_error + OBJ_ROUNDING, "the error is %g m, and the limit is %g m", r.worst, max_error);
    assert_near(area_of(s), area, 1e-3);
    assert_near(boundary_length(s), perimeter, 1e-3);
    free(s.items);
    return r;
}

// The cells are made small, so that the terrain's texture is quick to generate.
static result assert_map_decimated(lv_heightmap map, double max_error) {
    const double width = (map.raster.cols - 1) * 0.5, depth = (map.raster.rows - 1) * 0.25;
    map.cell = (lv_vec2){0.5, 0.25};
    lv_world *world = synthetic_world(map, NULL, 0);
    const result r = assert_decimated(world, max_error, width * depth, 2 * (width + depth));
    lv_world_close(world);
    return r;
}

static void the_bound_holds_on_maps_of_any_size(void **state) {
    const int sizes[][2] = {{2, 2}, {3, 2}, {19, 12}, {129, 129}, {130, 3}, {300, 141}};
    for (size_t i = 0; i < LV_COUNT(sizes); i++) {
        assert_map_decimated(hilly_map(i, sizes[i][0], sizes[i][1]), 0.5);
        assert_map_decimated(rough_map(i, sizes[i][0], sizes[i][1], 2), 0.05); // here even a wrong diagonal is too much
        assert_map_decimated(rough_map(i, sizes[i][0], sizes[i][1], 2), 1.5);
    }
}

static void a_larger_error_gives_fewer_triangles(void **state) {
    const result fine = assert_map_decimated(hilly_map(1, 200, 150), 1),
                 coarse = assert_map_decimated(hilly_map(1, 200, 150), 8);
    assert_that(fine.worst > 0.9 && coarse.worst > 7.2);
    CHECK(fine.triangles < (size_t)199 * 149 && coarse.triangles < fine.triangles / 3, "%zu and %zu", fine.triangles,
          coarse.triangles);
    assert_int_equal(assert_map_decimated(flat_map(257, 129, 5), 0.01).triangles, 4);
}

static void a_spike_beside_the_next_chunk_opens_no_crack(void **state) {
    lv_heightmap map = flat_map(257, 257, 5);
    set_height(&map, 127, 125, 9);
    assert_that(assert_map_decimated(map, 1).triangles < 300);
}

static double slope(int gx, int gy) {
    return 0.25 * gx + 0.5 * gy;
}

static void cutouts_are_kept(void **state) {
    write_terrain("land.pgm", 200, 40, slope);
    write_text("holes.json",
               "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 1, \"height_range\": [0, 655.35],"
               " \"holes\": [[120.3, 10.1, 127.8, 20.6], [8, 8, 16, 12]]}}");
    opened o;
    must_open(&o, "holes.json", "");
    const result r = assert_decimated(o.world, 3, 199 * 39 - 7.5 * 10.5 - 8 * 4, 2 * (199 + 39 + 7.5 + 10.5 + 8 + 4));
    assert_that(r.triangles < 199 * 39 / 2);
    lv_world_close(o.world);
}

static void a_missing_landblock_stays_missing(void **state) {
    WRITE_ALTERED_VALE((record){.id = 0xA9B4FFFF});
    opened o;
    must_open(&o, ".", "");
    assert_decimated(o.world, 4, 35 * 192 * 192, 28 * 192);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bound_holds_on_maps_of_any_size),
        cmocka_unit_test(a_larger_error_gives_fewer_triangles),
        cmocka_unit_test(a_spike_beside_the_next_chunk_opens_no_crack),
        cmocka_unit_test(cutouts_are_kept),
        cmocka_unit_test(a_missing_landblock_stays_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
