// Reading map files as programs and people save them, and putting them on the land.
#include <zlib.h>

#include "layers/features/feature_layer.h"
#include "support/real_villages.h"
#include "world/places.h"

#define FIELD GEO "field.tif"

#define NODES                                                                                                          \
    "<node id='1' lon='10.4310' lat='45.8580'/><node id='2' lon='10.4312' lat='45.8580'/>"                             \
    "<node id='3' lon='10.4312' lat='45.8582'/><node id='4' lon='10.4310' lat='45.8582'/>"
#define WAY(attributes, third)                                                                                         \
    "<way " attributes "><nd ref='1'/><nd ref='2'/><nd ref='" third "'/><nd ref='4'/><nd ref='1'/>"                    \
    "<tag k='building' v='yes'/></way>"

static opened o;

static int close_world(void **state) {
    lv_world_close(o.world);
    o.world = NULL;
    return 0;
}

static bool open_on(const char *land, const char *features) {
    close_world(NULL);
    o.world = lv_world_open(land, &(lv_open_options){.features = features, .log = log_to(&o.warned)}, &o.err);
    return o.world != NULL;
}

static size_t buildings_on(const char *land, const char *features) {
    CHECK(open_on(land, features), "%s", o.err.message);
    return count_instances(o.world, LV_KIND_BUILDING);
}

static size_t buildings_in_osm(const char *elements) {
    write_printf("a.osm", "<?xml version='1.0'?>\n<osm version='0.6'>%s</osm>\n", elements);
    return buildings_on(FIELD, "a.osm");
}

static void assert_refused(const char *path, const char *words) {
    CHECK(!open_on(FIELD, path), "%s was opened", path);
    assert_contains(o.err.message, path);
    assert_contains(o.err.message, words);
}

static void five_formats_give_the_buildings_that_gdal_gives(void **state) {
    assert_int_equal(check_villages(GEO), 4 * 6 + 5);
}

static void settlements_and_peaks_are_places_on_the_ground(void **state) {
    buildings_on(FIELD, GEO "hamlet.osm");
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_locate(o.world, "kleiner kopf", (lv_log){0}, &focus, &err));
    assert_near(lv_vec2_distance(lv_world_degrees_at(o.world, focus.centre), (lv_vec2){10.4341022, 45.8592445}), 0,
                1e-7);
    assert_near(focus.centre.z, lv_world_height_or(o.world, lv_vec3_xy(focus.centre), NAN), 1e-6);
    assert_contains(lv_world_credit(o.world), "OpenStreetMap contributors");
    buildings_on(FIELD, GEO "hamlet.shp");
    assert_null(lv_world_credit(o.world));
}

static void a_file_may_be_gzipped_or_start_with_a_bom(void **state) {
    const char *const names[][2] = {{GEO "hamlet.osm", "a.osm.gz"}, {GEO "hamlet.geojson", "A.GEOJSON.GZ"}};
    for (size_t i = 0; i < LV_COUNT(names); i++) {
        const lv_bytes text = read_file(names[i][0]);
        gzFile packed = gzopen(names[i][1], "wb");
        assert_that(gzwrite(packed, text.items, (unsigned)text.count) > 0 && gzclose(packed) == Z_OK);
        assert_int_equal(buildings_on(FIELD, names[i][1]), 5 + i);
        lv_bytes marked = {0};
        put_text(&marked, "\xEF\xBB\xBF");
        put_bytes(&marked, text.items, text.count);
        save_bytes(lv_path_name(names[i][0]), &marked);
        assert_int_equal(buildings_on(FIELD, lv_path_name(names[i][0])), 5 + i);
        free(text.items);
    }
}

static void osm_xml_is_read_as_overpass_and_josm_write_it(void **state) {
    assert_int_equal(buildings_in_osm(WAY("id='7'", "3") NODES), 1);
    assert_int_equal(buildings_in_osm(NODES WAY("id='7'", "3") NODES WAY("id='7'", "3")), 1);
    assert_int_equal(buildings_in_osm(NODES WAY("id='-7'", "3") WAY("id='8' action='delete'", "3")), 1);
    assert_int_equal(o.warned.count, 0);
}

static void a_building_that_lacks_a_node_is_not_built_in_a_wrong_shape(void **state) {
    assert_int_equal(buildings_in_osm(NODES WAY("id='7'", "3") WAY("id='8'", "99")), 1);
    assert_contains(o.warned.text, "1 with an open ring (way/8)");
}

static void overlapping_extracts_give_each_building_once(void **state) {
    copy_file(GEO "hamlet.osm", "one.osm");
    copy_file(GEO "hamlet.osm", "two.osm");
    write_printf("both.json", "{\"terrain\": {\"heightmap\": \"%s\"}, \"features\": [\"one.osm\", \"two.osm\"]}",
                 FIELD);
    assert_int_equal(buildings_on("both.json", NULL), 5);
}

static void a_scene_names_the_fields_of_a_cadastre(void **state) {
    write_terrain("land.pgm", 17, 17, level_land);
    write_map("a.geojson", AREA("'HOEHE': '12,5', 'LAGE': 'Mill'", BOX(10, 10, 30, 20)));
    const char *scene = "{'terrain': {'heightmap': 'land.pgm', 'height_range': [0, 655.35]}, 'features': [{'file': "
                        "'a.geojson', 'credit': 'The survey', 'name_field': 'lage', 'height_field': '";
    write_json("a.json", "%s%s%s", scene, "HOEHE", "'}]}");
    assert_int_equal(buildings_on("a.json", NULL), 1);
    assert_near(member_named(o.world, "a.geojson#0")->bounds.max.z, 22.5, 0.02);
    assert_string_equal(member_named(o.world, "a.geojson#0")->instance.name, "Mill");
    assert_string_equal(lv_world_credit(o.world), "The survey");
    write_json("a.json", "%s%s%s", scene, "HEIGHT_M", "'}]}");
    assert_that(!open_on("a.json", NULL));
    assert_contains(o.err.message, "no feature has the field 'HEIGHT_M'; the first has HOEHE");
}

static void a_map_that_misses_the_land_gets_both_extents(void **state) {
    write_map("far.geojson", AREA("", BOX(2.2940, 48.8580, 2.2950, 48.8590)));
    assert_int_equal(buildings_on(FIELD, "far.geojson"), 0);
    assert_contains(o.warned.text, "48.858000N 2.294000E to 48.859000N 2.295000E");
    assert_contains(o.warned.text, "45.857");
    write_terrain("land.pgm", 17, 17, level_land);
    assert_int_equal(buildings_on("land.pgm", "far.geojson"), 0);
    assert_contains(o.warned.text, "the land has no CRS");
}

static void a_map_file_alone_stands_on_level_ground(void **state) {
    assert_int_equal(buildings_on(GEO "hamlet.kml", NULL), 6);
    const lv_cluster_member *first = member_named(o.world, "hamlet.kml#0");
    assert_near(first->instance.transform.origin.z, 0, 0);
    assert_near(lv_outline_area(&first->footprint), 351.2, 1);
    const lv_vec2 degrees = lv_world_degrees_at(o.world, first->instance.transform.origin);
    assert_near(lv_vec2_distance(degrees, (lv_vec2){10.4303, 45.859}), 0, 3e-4);
}

static void a_damaged_file_is_an_error(void **state) {
    const char *const names[] = {"hamlet.osm", "hamlet.geojson", "hamlet.kml", "hamlet.gpkg"};
    for (size_t i = 0; i < LV_COUNT(names); i++) {
        char path[512];
        snprintf(path, sizeof path, GEO "%s", names[i]);
        const lv_bytes whole = read_file(path);
        write_file(names[i], whole.items, whole.count * 2 / 3);
        assert_refused(names[i], "");
        free(whole.items);
    }
    write_text("empty.gpx", "");
    assert_refused("empty.gpx", "empty");
    write_text("a.city.json", "{\"type\": \"CityJSON\",\n\"CityObjects\": {]");
    assert_refused("a.city.json", "line 2");
    write_text("geom.osm", "<osm version='0.6'><way id='1'><nd ref='1' lat='1' lon='1'/></way></osm>");
    assert_refused("geom.osm", "out geom");
    assert_refused("absent.shp", "no such");
}

static bool is_paved_at(double lon, double lat) {
    lv_vec2 point = {lon, lat};
    lv_world_from_degrees(o.world, &point, 1);
    return lv_markings_forbid_plants(lv_world_markings(o.world), point, 0);
}

static void what_an_extract_has_cut_is_counted_or_split_and_never_joined_up(void **state) {
    const char *const paths[] = {GEO "cut.osm", GEO "cut.osm.pbf"};
    for (size_t i = 0; i < LV_COUNT(paths); i++) {
        assert_int_equal(buildings_on(FIELD, paths[i]), 1);
        assert_contains(
            o.warned.text,
            "3 of 5 features are left out: 1 with damaged or no geometry (relation/2), 2 with an open ring");
        assert_that(is_paved_at(10.4302, 45.859) && is_paved_at(10.4322, 45.859));
        assert_that(!is_paved_at(10.4312, 45.859) && !is_paved_at(10.4312, 45.8586));
    }
    const lv_bytes whole = read_file(paths[1]);
    write_file("short.osm.pbf", whole.items, whole.count - 9);
    assert_refused("short.osm.pbf", "PBF");
    free(whole.items);
}

static void a_building_that_one_extract_cuts_is_taken_from_the_next(void **state) {
    write_text("one.osm",
               "<osm version='0.6'><node id='1' lon='10.4310' lat='45.8580'/><node id='2' lon='10.4312' lat='45.8580'/>"
               "<node id='4' lon='10.4310' lat='45.8582'/>" WAY("id='7'", "3") "</osm>");
    write_text("two.osm", "<osm version='0.6'>" NODES WAY("id='7'", "3") "</osm>");
    write_printf("both.json", "{\"terrain\": {\"heightmap\": \"%s\"}, \"features\": [\"one.osm\", \"two.osm\"]}",
                 FIELD);
    assert_int_equal(buildings_on("both.json", NULL), 1);
    assert_near(lv_outline_area(&member_named(o.world, "way/7")->footprint), 345, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_formats_give_the_buildings_that_gdal_gives),
        cmocka_unit_test(settlements_and_peaks_are_places_on_the_ground),
        cmocka_unit_test(a_file_may_be_gzipped_or_start_with_a_bom),
        cmocka_unit_test(osm_xml_is_read_as_overpass_and_josm_write_it),
        cmocka_unit_test(a_building_that_lacks_a_node_is_not_built_in_a_wrong_shape),
        cmocka_unit_test(overlapping_extracts_give_each_building_once),
        cmocka_unit_test(a_scene_names_the_fields_of_a_cadastre),
        cmocka_unit_test(a_map_that_misses_the_land_gets_both_extents),
        cmocka_unit_test(a_map_file_alone_stands_on_level_ground),
        cmocka_unit_test(a_damaged_file_is_an_error),
        cmocka_unit_test(what_an_extract_has_cut_is_counted_or_split_and_never_joined_up),
        cmocka_unit_test(a_building_that_one_extract_cuts_is_taken_from_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
