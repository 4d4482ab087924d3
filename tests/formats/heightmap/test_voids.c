// Filling samples that have no data.
#include "math/random.h"
#include "support/maps.h"

enum { SIDE = 97 };

static void open_floats(opened *o, float (*height)(int col, int row)) {
    lv_bytes out = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        put_bytes(&out, &(float){height(i % SIDE, i / SIDE)}, 4);
    save_bytes("map.r32", &out);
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

static void a_sea_of_voids_is_filled_at_the_height_of_its_shore(void **state) {
    opened o;
    open_floats(&o, volcano);
    for (int i = 0; i < SIDE * SIDE; i++)
        if (isnan(volcano(i % SIDE, i / SIDE)))
            assert_near(sample_of(&o, i % SIDE, i / SIDE), 2, 1e-3);
    lv_world_close(o.world);
}

static float one_sample(int col, int row) {
    return col == SIDE - 1 && row == 3 ? 12.5F : NAN;
}

static void one_valid_sample_is_enough_and_filled_terrain_is_not_populated(void **state) {
    opened o;
    open_floats(&o, one_sample);
    assert_near(sample_of(&o, 0, SIDE - 1), 12.5, 0);
    lv_world_close(o.world);
    must_open(&o, "map.r32", "populate");
    lv_instances instances = instances_of(o.world, LV_ALL_KINDS);
    assert_in_range(instances.count, 0, 9);
    assert_contains(o.warned.text, "no gentle, dry ground");
    free(instances.items);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_void_in_a_slope_is_filled_along_the_slope),
        cmocka_unit_test(a_sea_of_voids_is_filled_at_the_height_of_its_shore),
        cmocka_unit_test(one_valid_sample_is_enough_and_filled_terrain_is_not_populated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
