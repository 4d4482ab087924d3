// The commands on a world with map files, and `profile`.
#include "cli/run.h"
#include "support/map_files.h"

#define TOWN "field.tif --features hamlet.osm"

static double ramp(int gx, int gy) {
    return 7 * gx;
}

static int set_up(void **state) {
    copy_file(GEO "field.tif", "field.tif");
    copy_file(GEO "hamlet.osm", "hamlet.osm");
    write_terrain("ramp.pgm", 5, 5, ramp);
    write_text("ramp.json", "{\"terrain\": {\"heightmap\": \"ramp.pgm\", \"height_range\": [0, 655.35]}}");
    return 0;
}

static bool file_has(const char *path, size_t from, const char *text) {
    const lv_bytes bytes = read_file(path);
    const bool has_it = strstr(bytes.items + from, text) != NULL;
    free(bytes.items);
    return has_it;
}

static void buildings_are_listed_counted_and_audited(void **state) {
    assert_prints("list " TOWN " buildings", "\nrelation/5670811273,");
    assert_prints("list " TOWN " buildings", ",Mühle\n");
    assert_prints("info " TOWN " --json", "\"buildings\": 5");
    assert_prints("info " TOWN, "Oberhöfen");
    assert_prints("audit " TOWN " --json", "\"findings\": []");
}

static void exported_meshes_have_the_buildings_and_the_credit(void **state) {
    enum { GLB_HEADER = 20 };
    result r;
    output_of(&r, "export " TOWN " -o town.glb");
    assert_that(file_has("town.glb", GLB_HEADER, "OpenStreetMap contributors"));
    assert_that(file_has("town.glb", GLB_HEADER, "relation/5670811273"));
    output_of(&r, "export " TOWN " -o town.obj");
    assert_that(file_has("town.obj", 0, "OpenStreetMap contributors"));
    output_of(&r, "export field.tif -o bare.obj");
    assert_that(!file_has("bare.obj", 0, "OpenStreetMap"));
    assert_rejected("map " TOWN " -o hamlet.osm", "hamlet.osm");
}

static void an_exported_scene_takes_a_shapefile_along_whole(void **state) {
    const char *const parts[] = {"hamlet.shp", "hamlet.shx", "hamlet.dbf", "hamlet.prj", "hamlet.cpg"};
    char path[512];
    for (size_t i = 0; i < LV_COUNT(parts); i++) {
        snprintf(path, sizeof path, GEO "%s", parts[i]);
        copy_file(path, parts[i]);
    }
    result before, after;
    make_folder("away");
    output_of(&before, "export field.tif --features hamlet.shp -o away/town.json");
    output_of(&before, "list field.tif --features hamlet.shp buildings");
    for (size_t i = 0; i < LV_COUNT(parts); i++)
        remove(parts[i]);
    assert_string_equal(output_of(&after, "list away/town.json buildings"), before.out);
    assert_contains(after.out, "Höf 1");
}

static void a_scene_cannot_put_a_map_from_elsewhere_into_an_export(void **state) {
    make_folder("sent");
    copy_file("field.tif", "sent/field.tif");
    write_text("sent/a.json", "{\"terrain\": {\"heightmap\": \"field.tif\"}, \"features\": [\"../hamlet.osm\"]}");
    assert_rejected("export sent/a.json -o sent.glb", "--include-from");
    assert_rejected("info field.tif --features /vsicurl/http://localhost/a.osm", "a.osm");
}

static void profile_has_a_row_at_each_edge(void **state) {
    result r;
    assert_string_equal(output_of(&r, "profile ramp.json --from 0,0 --to 36,0"),
                        "distance,x,y,z\n0.000000,0.000000,0.000000,0.000000\n24.000000,24.000000,0.000000,7.000000\n"
                        "36.000000,36.000000,0.000000,10.500000\n");
    write_map("walk.geojson", LINE("", "[0,10],[48,10],[24,10]"));
    output_of(&r, "profile ramp.json --line walk.geojson --json");
    assert_contains(r.out, "\"length\": 72.0,\n  \"ground_length\": 75.0,\n  \"ascent\": 14.0,\n  \"descent\": 7.0");
    assert_rejected("profile ramp.json --from 0,0", "--to PLACE");
    assert_rejected("profile ramp.json --from Nowhere --to 1,1", "--from");
    write_map("spot.geojson", POINT("", "5,5"));
    assert_rejected("profile ramp.json --line spot.geojson", "spot.geojson: has no line");
}

static void profile_follows_a_gpx_track_in_degrees(void **state) {
    write_text("walk.gpx", "<gpx version='1.1'><trk><trkseg><trkpt lon='10.431' lat='45.858'><ele>9000</ele></trkpt>"
                           "<trkpt lon='10.431' lat='45.859'/></trkseg></trk></gpx>");
    assert_prints("profile field.tif --line walk.gpx --json", "\"length\": 111.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buildings_are_listed_counted_and_audited),
        cmocka_unit_test(exported_meshes_have_the_buildings_and_the_credit),
        cmocka_unit_test(an_exported_scene_takes_a_shapefile_along_whole),
        cmocka_unit_test(a_scene_cannot_put_a_map_from_elsewhere_into_an_export),
        cmocka_unit_test(profile_has_a_row_at_each_edge),
        cmocka_unit_test(profile_follows_a_gpx_track_in_degrees),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
