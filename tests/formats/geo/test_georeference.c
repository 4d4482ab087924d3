// Where a DEM lies, in any projection and unit.
#include "support/maps.h"
#include "support/real_land.h"
#include "world/geography.h"

static void each_case_is_where_gdal_puts_it(void **state) {
    assert_int_equal(check_real_land(GEO), 15);
}

static void a_rotated_grid_knows_true_north(void **state) {
    opened o;
    must_open(&o, GEO "rotated.tif", "");
    const lv_vec2 start = {130, 100}, step = lv_vec3_xy(lv_vec3_direction(lv_world_north(o.world), 0));
    lv_vec2 ends[] = {start, lv_vec2_add(start, lv_vec2_scale(step, 100))};
    lv_world_to_degrees(o.world, ends, 2);
    assert_that(fabs(lv_world_north(o.world)) > 5);
    assert_near(ends[1].x, ends[0].x, 1e-7);
    assert_near(ends[1].y - ends[0].y, 100 / 110900.0, 1e-6);
    lv_world_close(o.world);
}

static void a_grid_may_cross_the_antimeridian(void **state) {
    write_text("fiji.asc", "ncols 3 nrows 2 xllcenter 179.995 yllcenter -17 cellsize 0.005 1 2 3 4 5 6");
    opened o;
    must_open(&o, "fiji.asc", "");
    const lv_rect bounds = lv_georeference_bounds(lv_world_terrain(o.world)->georeference);
    assert_near(bounds.min.x, 179.995, 1e-9);
    assert_near(bounds.max.x, -179.995, 1e-9);
    lv_vec2 east = {-179.995, -17};
    lv_world_from_degrees(o.world, &east, 1);
    assert_near(lv_world_height_or(o.world, east, NAN), 6, 1e-6);
    lv_world_close(o.world);
}

static void a_crs_that_cannot_apply_is_an_error(void **state) {
    assert_not_opened(GEO "field.tif", "crs=EPSG:999999", "not a known CRS");
    assert_not_opened(GEO "field.tif", "crs=EPSG:4326", "is not a place in EPSG:4326");
    write_text("plain.pgm", "P2 2 2 255 1 2 3 4");
    assert_not_opened("plain.pgm", "crs=EPSG:32632", "add a world file");
}

static void the_default_sea_can_be_turned_off(void **state) {
    opened o;
    must_open(&o, GEO "zero-sea.tif", "water_level=none");
    assert_false(lv_world_terrain(o.world)->has_water);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_is_where_gdal_puts_it),   cmocka_unit_test(a_rotated_grid_knows_true_north),
        cmocka_unit_test(a_grid_may_cross_the_antimeridian), cmocka_unit_test(a_crs_that_cannot_apply_is_an_error),
        cmocka_unit_test(the_default_sea_can_be_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
