// Samples that have no data: which are filled, and which are not land.
#include "math/random.h"
#include "support/maps.h"

enum { SIDE = 97 };

static void write_floats(float (*height)(int col, int row)) {
    lv_bytes out = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        put_bytes(&out, &(float){height(i % SIDE, i / SIDE)}, 4);
    save_bytes("map.r32", &out);
}

static void open_floats(opened *o, float (*height)(int col, int row)) {
    write_floats(height);
    must_open(o, "map.r32", "");
}

static double tilted(int col, int row) {
    return 500 + 2 * col - 3 * row;
}

// The voids are a disc, a line and one sample in ten. They use each nodata value that needs no declaration.
static float tilted_with_voids(int col, int row) {
    const float nodata_values[] = {NAN, -32768, -3.4e38F, -3.4028235e38F, INFINITY};
    const bool is_inside = col > 0 && row > 0 && col < SIDE - 1 && row < SIDE - 1;
    const bool is_void =
        hypot(col - 40, row - 55) < 17 || col == 80 || lv_hash((uint64_t)col * SIDE + (uint64_t)row) % 10 == 0;
    return is_inside && is_void ? nodata_values[(col + row) % 5] : (float)tilted(col, row);
}

static void a_void_in_a_slope_is_filled_along_the_slope(void **state) {
    opened o;
    open_floats(&o, tilted_with_voids);
    size_t voids = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int col = i % SIDE, row = i / SIDE;
        const bool is_void = tilted_with_voids(col, row) != tilted(col, row);
        voids += is_void;
        assert_near(sample_of(&o, col, row), tilted(col, row), !is_void ? 0 : hypot(col - 40, row - 55) < 19 ? 5 : 0.1);
    }
    double lowest, highest;
    lv_world_height_range(o.world, &lowest, &highest);
    assert_that(lowest == tilted(0, SIDE - 1) && highest == tilted(SIDE - 1, 0));
    assert_int_equal(lv_world_terrain(o.world)->void_count, voids);
    lv_world_close(o.world);
}

static float volcano(int col, int row) {
    const double inland = 30 - hypot(col - 45, row - 50);
    return inland < 0 ? NAN : (float)(inland < 1.5 ? 2 : 40 * inland);
}

static void a_sea_of_voids_is_not_land(void **state) {
    opened o;
    open_floats(&o, volcano);
    for (int row = 0; row < SIDE - 1; row++) {
        for (int col = 0; col < SIDE - 1; col++) {
            const bool is_land =
                !isnan(volcano(col, row) + volcano(col + 1, row) + volcano(col, row + 1) + volcano(col + 1, row + 1));
            const lv_vec2 middle = {LV_STANDARD_CELL * (col + 0.5), LV_STANDARD_CELL * (SIDE - 1.5 - row)};
            assert_int_equal(!isnan(lv_world_height_or(o.world, middle, NAN)), is_land);
        }
    }
    double lowest, highest;
    lv_world_height_range(o.world, &lowest, &highest);
    assert_that(lowest == 2 && highest == 1200);
    lv_world_close(o.world);
}

// Along the north edge the void is 8 samples deep, along the south edge 9, and inland it is far wider.
static float with_bays(int col, int row) {
    const bool is_void = (col > 20 && col < 70 && (row < 8 || row >= SIDE - 9)) || hypot(col - 48, row - 48) < 25;
    return is_void ? NAN : 30;
}

static void only_a_void_at_the_edge_and_over_8_samples_deep_is_not_land(void **state) {
    opened o;
    open_floats(&o, with_bays);
    assert_near(sample_of(&o, 45, 0), 30, 1e-3);
    assert_near(sample_of(&o, 48, 48), 30, 1e-3);
    assert_that(isnan(sample_of(&o, 45, SIDE - 1)) && isnan(sample_of(&o, 21, SIDE - 9)));
    assert_int_equal(lv_world_terrain(o.world)->not_land_count, 49 * 9);
    lv_world_close(o.world);
}

static float one_sample(int col, int row) {
    return col == SIDE - 1 && row == 3 ? 12.5F : NAN;
}

static void a_map_with_no_whole_cell_is_refused(void **state) {
    write_floats(one_sample);
    assert_not_opened("map.r32", "", "has no land");
}

static float rim(int col, int row) {
    return col % (SIDE - 1) && row % (SIDE - 1) ? NAN : 12.5F;
}

static void filled_ground_is_not_populated(void **state) {
    opened o;
    write_floats(rim);
    must_open(&o, "map.r32", "populate");
    assert_near(sample_of(&o, 48, 48), 12.5, 1e-3);
    lv_instances instances = instances_of(o.world, LV_KINDS_OF(LV_KIND_BUILDING));
    assert_int_equal(instances.count, 0);
    assert_contains(o.warned.text, "no gentle, dry ground");
    free(instances.items);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_void_in_a_slope_is_filled_along_the_slope),
        cmocka_unit_test(a_sea_of_voids_is_not_land),
        cmocka_unit_test(only_a_void_at_the_edge_and_over_8_samples_deep_is_not_land),
        cmocka_unit_test(a_map_with_no_whole_cell_is_refused),
        cmocka_unit_test(filled_ground_is_not_populated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
