// Commands on georeferenced worlds.
#include <jansson.h>

#include "cli/run.h"
#include "support/maps.h"

// Column 1 and row 14 of mercator.tif, which is 76.375 m high.
#define LON "9.9073755381"
#define LAT "60.1635998026"

static int copy_worlds(void **state) {
    const char *const names[] = {"mercator.tif", "void-sea.tif", "feet-heights.tif",
                                 "depths.tif",   "rotated.tif",  "cog.tif"};
    for (size_t i = 0; i < LV_COUNT(names); i++) {
        char from[512];
        snprintf(from, sizeof from, GEO "%s", names[i]);
        copy_file(from, names[i]);
    }
    return 0;
}

static double field_of(const char *line, int column) {
    result r;
    const char *at = strchr(output_of(&r, line), '\n');
    for (int i = 0; at && i < column; i++)
        at = strchr(at + 1, ',');
    assert_that(at);
    return strtod(at + 1, NULL);
}

static void a_table_may_be_in_any_coordinates(void **state) {
    const char *const cases[][2] = {{"lon,lat\n" LON "," LAT, ""},
                                    {"Latitude;Longitude\r\n60,1635998026;9,9073755381", ""},
                                    {"northing,easting\n8436252,1102884", ""},
                                    {"x,y\n" LON "," LAT, "--points-crs EPSG:4326"}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        char line[128];
        write_text("points.csv", cases[i][0]);
        snprintf(line, sizeof line, "height mercator.tif --points points.csv %s", cases[i][1]);
        assert_near(field_of(line, 0), 11.9706, 0.02);
        assert_near(field_of(line, 2), 76.375, 1e-3);
    }
}

static void degrees_are_never_taken_for_metres_in_silence(void **state) {
    result r;
    write_text("points.csv", "x,y\n" LON "," LAT);
    run(&r, "height mercator.tif --points points.csv");
    assert_contains(r.messages, "look like degrees");
    write_text("points.csv", "lon,lat\n" LON "," LAT);
    assert_rejected("height demo --points points.csv", "has no longitudes and latitudes");
}

static void kept_columns_stay_text(void **state) {
    write_text("points.csv", "name,lon,lat,z\n\"Hut, old\"," LON "," LAT ",7\n=1+1," LON "," LAT ",8\n");
    assert_prints("height mercator.tif --points points.csv --keep name,z", ",name,input_z\n");
    assert_prints("height mercator.tif --points points.csv --keep name,z", ",\"Hut, old\",7\n");
    assert_prints("height mercator.tif --points points.csv --keep name,z", ",'=1+1,8\n");
    assert_rejected("height mercator.tif --points points.csv --keep nmae", "nmae");
}

static void locate_converts_both_ways(void **state) {
    assert_near(field_of("locate mercator.tif geo:" LAT "," LON, 2), 76.375, 1e-3);
    assert_near(field_of("locate mercator.tif " LAT "N," LON "E", 5), strtod(LON, NULL), 1e-8);
    assert_near(field_of("locate mercator.tif 60.1636,9.9074", 0), 60.1636, 0);
}

static void points_on_filled_ground_are_counted(void **state) {
    result r;
    run(&r, "height void-sea.tif --points " GEO "expected/void-sea.csv");
    assert_int_equal(r.status, 0);
    assert_contains(r.messages, "filled");
    assert_contains(r.out, ",,");
}

static void assert_same_numbers(const json_t *a, const json_t *b) {
    assert_near(json_number_value(a), json_number_value(b), 1e-4);
    for (size_t i = 0; i < json_array_size(a); i++)
        assert_near(json_number_value(json_array_get(a, i)), json_number_value(json_array_get(b, i)), 1e-8);
}

static void an_exported_geotiff_keeps_its_place_its_heights_and_its_voids(void **state) {
    const char *const names[] = {"cog", "rotated", "feet-heights", "depths", "void-sea"}, *const keys[] = {
                                                                                              "geo_bounds", "cell_size",
                                                                                              "height_min",
                                                                                              "height_max"};
    for (size_t i = 0; i < LV_COUNT(names); i++) {
        result r;
        char line[128];
        snprintf(line, sizeof line, "export %s.tif -o out.tif", names[i]);
        run(&r, line);
        assert_int_equal(r.status, 0);
        snprintf(line, sizeof line, "info %s.tif --json", names[i]);
        run(&r, line);
        json_t *before = json_loads(r.out, 0, NULL);
        run(&r, "info out.tif --json");
        json_t *after = json_loads(r.out, 0, NULL);
        assert_string_equal(json_string_value(json_object_get(after, "crs")),
                            json_string_value(json_object_get(before, "crs")));
        for (size_t k = 0; k < LV_COUNT(keys); k++)
            assert_same_numbers(json_object_get(before, keys[k]), json_object_get(after, keys[k]));
        assert_int_equal(json_integer_value(json_object_get(after, "nodata")) > 0, strcmp(names[i], "void-sea") == 0);
        json_decref(before);
        json_decref(after);
    }
}

static void an_export_never_replaces_a_source_of_a_vrt(void **state) {
    write_text("world.vrt", "<VRTDataset rasterXSize='24' rasterYSize='18'><VRTRasterBand dataType='Float32' band='1'>"
                            "<SimpleSource><SourceFilename relativeToVRT='1'>cog.tif</SourceFilename></SimpleSource>"
                            "</VRTRasterBand></VRTDataset>");
    assert_rejected("export world.vrt -o cog.tif", "cog.tif");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_may_be_in_any_coordinates),
        cmocka_unit_test(degrees_are_never_taken_for_metres_in_silence),
        cmocka_unit_test(kept_columns_stay_text),
        cmocka_unit_test(locate_converts_both_ways),
        cmocka_unit_test(points_on_filled_ground_are_counted),
        cmocka_unit_test(an_exported_geotiff_keeps_its_place_its_heights_and_its_voids),
        cmocka_unit_test(an_export_never_replaces_a_source_of_a_vrt),
    };
    return cmocka_run_group_tests(tests, copy_worlds, NULL);
}
