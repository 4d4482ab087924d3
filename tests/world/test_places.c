// Parsing and locating places in every accepted format.
#include "layers/dat/location.h"
#include "support/dat_worlds.h"
#include "support/towns.h"
#include "world/places.h"

static lv_location parse(const char *text) {
    lv_location location;
    lv_error err;
    assert_ok(LV_DAT_NOTATION.parse(text, &location, &err));
    return location;
}

static double heading_of(lv_quat rotation) {
    return lv_heading_of(lv_vec3_xy(lv_quat_rotate(rotation, (lv_vec3){0, 1, 0})));
}

static void assert_at(const char *text, lv_location_form form, double x, double y) {
    const lv_location location = parse(text);
    CHECK(location.form == form && lv_vec2_distance(lv_vec3_xy(location.position), (lv_vec2){x, y}) < 1e-6,
          "'%s' is form %d at %f, %f", text, location.form, location.position.x, location.position.y);
}

static void map_coordinates_are_read_in_any_spelling(void **state) {
    const char *const spellings[] = {"42.1N, 33.6E", "42.1n33.6e",      "42.10N 33.600E", " 42.1 N,33.6 E\r\n",
                                     "33.6E, 42.1N", "(42.1N, 33.6E).", "42,1N; 33,6E",   "42.1N,\302\24033.6E"};
    for (size_t i = 0; i < LV_COUNT(spellings); i++)
        assert_at(spellings[i], LV_MAP_COORDINATES, 32532, 34572);
    assert_at("0n0w", LV_MAP_COORDINATES, 24468, 24468);
    assert_at("0.0, 1W", LV_MAP_COORDINATES, 24228, 24468);
    assert_at("0,5S 0", LV_MAP_COORDINATES, 24468, 24348);
    assert_at("101.9S, 102.0E", LV_MAP_COORDINATES, 48948, 12);
    const char *const others[] = {"42.1N", "42.1N, 33.6N", "42.1N, 33.6", "-4N 3E", "1N 2E 3W", "Arwic", "", "0 0"};
    for (size_t i = 0; i < LV_COUNT(others); i++)
        CHECK(parse(others[i]).form == LV_NO_LOCATION, "'%s'", others[i]);
}

static void a_loc_line_is_read_in_any_spelling(void **state) {
    const char *const spellings[] = {
        "0xA9B40019 [84.000000 7.100000 94.005000] 0.996917 0.000000 0.000000 -0.078459",
        "Your location is: 0xA9B40019 [84.0 7.1 94.005] 0.996917 0 0 -0.078459.",
        "/* @teleloc 0xa9b40001 [84 7.1 94.005] [0.996917 0 0 -0.078459] */;",
        "/teleloc A9B40019 84 7.1 94.005 1.993834 0 0 -0.156918 for 2 players",
        "20170131 Holtburg | Town | 0XA9B40000\t[84, 7.1, 94.005]\t0.996917, 0, 0, -0.078459\r\n",
        "0xA9B40019 [84,000000 7,100000 94,005000] 0,996917 0,000000 0,000000 -0,078459",
        "0xA9B40019,84,7.1,94.005,0.996917,0,0,-7.8459e-2",
        "2847146009 [84 7.1 94.005] 0.996917 0 0 -0.078459",
        "0xA8B50019 [276 -184.9 94.005] 0.996917 0 0 -0.078459",
    };
    for (size_t i = 0; i < LV_COUNT(spellings); i++) {
        const lv_location location = parse(spellings[i]);
        assert_at(spellings[i], LV_LOC_LINE, 32532, 34567.1);
        CHECK(location.position.z == 94.005 && fabs(heading_of(location.rotation) - 9) < 0.001 && !location.room,
              "'%s'", spellings[i]);
    }
    assert_near(parse("@teleloc A9B40019 84 7 94").rotation.w, 1, 0);
    assert_at("A9B40019 84,7,94", LV_LOC_LINE, 32532, 34567);
    assert_at("0x18B0191 [50 -10 0]", LV_LOC_LINE, 242, 26678);
    assert_int_equal(parse("30998792 [1 2 3]").room, 0x01D90108);
    assert_int_equal(parse("30990108 [1 2 3]").room, 0x30990108);
    assert_int_equal(parse("32558 34586 59 0").form, LV_NO_LOCATION);
}

static void ids_locate_the_centres_of_landblocks_and_cells(void **state) {
    const char *const landblocks[] = {"A9B4", "0xa9b4", "0xA9B4FFFF", "A9B4FFFE", " A9B40000 "};
    for (size_t i = 0; i < LV_COUNT(landblocks); i++)
        assert_at(landblocks[i], LV_LANDBLOCK_ID, 32544, 34656);
    assert_at("0xA9B40019", LV_CELL_ID, 32532, 34572);
    assert_at("00000001", LV_CELL_ID, 12, 12);
    assert_at("0x00000008", LV_CELL_ID, 12, 180);
    assert_at("0x00000039", LV_CELL_ID, 180, 12);
    assert_at("0x00000040", LV_CELL_ID, 180, 180);
    assert_int_equal(parse("0xA9B40100").room, 0xA9B40100);
}

static void invalid_locations_are_rejected(void **state) {
    const char *const cases[][2] = {{"0xA9B40019 [84 7.1]", "needs x, y and z"},
                                    {"0xA9B40041", "no cell 0xA9B40041"},
                                    {"FF10", "no landblock FF10"},
                                    {"0x10FF0001 1 2 3", "no landblock 10FF"},
                                    {"421N, 33.6E", "off the map"},
                                    {"0xA9B40019 [84 7 1e999]", "needs x"}};
    lv_location location;
    lv_error err;
    for (size_t i = 0; i < LV_COUNT(cases); i++)
        assert_fails(LV_DAT_NOTATION.parse(cases[i][0], &location, &err), LV_ERROR_USAGE, cases[i][1]);
}

static void assert_rewritten(const char *line, const char *wanted) {
    const lv_location location = parse(line);
    assert_string_equal(
        LV_DAT_NOTATION.loc_line((lv_transform){location.position, location.rotation}, location.room).text, wanted);
}

static void a_loc_line_recomputes_an_outdoor_cell_and_keeps_an_indoor_one(void **state) {
    assert_rewritten("0xA9B40017 [84 7.1 94.005] 0.996917 0 0 -0.078459",
                     "0xA9B40019 [84.000000 7.100000 94.005000] 0.996917 0.000000 0.000000 -0.078459");
    assert_rewritten("0x98180001 [69.5 -95 340]",
                     "0x98170015 [69.500000 97.000000 340.000000] 1.000000 0.000000 0.000000 0.000000");
    assert_rewritten("0x860301AD [12.3199 -28.482 0.005]",
                     "0x860301AD [12.319900 -28.482000 0.005000] 1.000000 0.000000 0.000000 0.000000");
    assert_rewritten("0x00000001 [-1 0 0]", "");

    const struct {
        lv_vec2 at;
        const char *text;
    } cases[] = {{{0, 48960}, "102.0N, 101.9W"},
                 {{24456, 24479.9}, "0.0, 0.0"},
                 {{24455.9, 24480}, "0.1N, 0.1W"},
                 {{-1, 5}, ""}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        assert_string_equal(LV_DAT_NOTATION.map_coordinates(cases[i].at).text, cases[i].text);
    }
}

static void every_town_has_its_cell_heading_and_map_coordinates(void **state) {
    record blocks[LV_COUNT(TOWNS)];
    for (size_t i = 0; i < LV_COUNT(TOWNS); i++) {
        const lv_vec3 p = parse(TOWNS[i].loc).position;
        blocks[i] = landblock_record((int)(p.x / 192), (int)(p.y / 192), 0, 1);
    }
    write_dat(CELL_FILE, LV_DAT_CELL, blocks, LV_COUNT(blocks));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_focus focus;
    lv_error err;
    for (size_t i = 0; i < LV_COUNT(TOWNS); i++) {
        assert_ok(lv_places_locate(world, TOWNS[i].name, (lv_log){0}, &focus, &err));
        assert_at(TOWNS[i].loc, LV_LOC_LINE, focus.centre.x, focus.centre.y);
        assert_near(remainder(heading_of(focus.rotation) - TOWNS[i].heading, 360), 0, 1e-6);
        assert_string_equal(LV_DAT_NOTATION.map_coordinates(lv_vec3_xy(focus.centre)).text, TOWNS[i].map);
        assert_memory_equal(LV_DAT_NOTATION.loc_line((lv_transform){focus.centre, focus.rotation}, 0).text + 2,
                            TOWNS[i].loc, 8);
    }
    assert_ok(lv_places_locate(world, " al arqas", (lv_log){0}, &focus, &err) &&
              lv_places_locate(world, "Qalaba\xE2\x80\x99r", (lv_log){0}, &focus, &err));
    lv_world_close(world);
}

static void a_place_off_the_map_can_be_located_but_not_looked_at(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_locate(world, "0n0w", (lv_log){0}, &focus, &err) && isnan(focus.centre.z));
    assert_fails(lv_places_find(world, "0n0w", &focus, &err), LV_ERROR_MISSING, "no ground at 24468,24468");
    assert_ok(lv_places_locate(world, "0x7F0401AD [1 2 3]", (lv_log){0}, &focus, &err));
    assert_fails(lv_places_find(world, "0x7F0401AD [1 2 3]", &focus, &err), LV_ERROR_MISSING, "room 0x7F0401AD");
    assert_fails(lv_places_locate(world, "0xA9B401FF", (lv_log){0}, &focus, &err), LV_ERROR_MISSING, "room 0xA9B401FF");
    lv_world_close(world);
}

static void check_room(void *world, const double *row, const char *last) {
    char text[16];
    snprintf(text, sizeof text, "0x%08X", (uint32_t)row[0]);
    lv_focus focus;
    lv_interior interior;
    lv_error err;
    assert_ok(lv_places_find(world, text, &focus, &err));
    assert_ok(lv_world_interior(world, lv_dat_id_bx(focus.room), lv_dat_id_by(focus.room), &interior, &err));
    bool is_indoors = false;
    for (size_t i = 0; i < interior.room_count; i++)
        is_indoors |= lv_room_contains(&interior.rooms[i], focus.centre);
    CHECK(focus.room == row[0] && focus.is_standpoint && is_indoors, "%s", text);
    lv_interior_free(&interior);
}

static void a_room_or_a_loc_line_is_seen_from_eye_height(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    for_each_row(EXPECTED "rooms.csv", 1, check_room, world);
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_find(world, "0xA9B40101 [110 26 59.005]", &focus, &err));
    assert_near_vec3(focus.centre, 1e-9, 32558, 34586, 60.705);
    assert_ok(lv_places_find(world, "0xA9B40001 [126 100 0]", &focus, &err));
    assert_near(focus.centre.z, 60.7, 1e-9);
    assert_ok(lv_places_locate(world, "32558,34586,59", (lv_log){0}, &focus, &err));
    assert_int_equal(focus.room, 0xA9B40101);
    lv_world_close(world);
}

static void a_landblock_that_is_only_a_dungeon_means_its_first_room(void **state) {
    const lv_dat_env_cell room = {.environment = 0x0D000001, .shape = BOX_SHAPE, .transform.origin = {10, -20, 0}};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, room_record(0x01630100, &room),
              landblock_of(1, 0x63, &(lv_dat_landblock){.height = {0}}), room_record(0x01640100, &room),
              landblock_record(1, 0x64, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, box_environment_record(0x0D000001, true), region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_locate(world, "0163", (lv_log){0}, &focus, &err) && focus.room == 0x01630100);
    assert_near_vec3(focus.centre, 0, 202, 0x63 * 192 - 20, 0);
    assert_ok(lv_places_locate(world, "0164", (lv_log){0}, &focus, &err) && !focus.room);
    assert_ok(lv_places_locate(world, "0162", (lv_log){0}, &focus, &err) && !focus.room);
    lv_world_close(world);
}

static void a_room_without_polygons_still_contains_points(void **state) {
    const lv_dat_env_cell room = {.environment = 0x0D000001, .shape = BOX_SHAPE, .transform.origin = {10, 20, -30}};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, room_record(0x100, &room), landblock_record(0, 0, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, unseen_box_environment_record(0x0D000001), region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_locate(world, "11,21,-29", (lv_log){0}, &focus, &err) && focus.room == 0x100);
    assert_ok(lv_places_locate(world, "13,21,-29", (lv_log){0}, &focus, &err) && !focus.room);
    lv_world_close(world);
}

static void a_dungeon_is_found_however_far_and_high_it_lies(void **state) {
    const lv_dat_env_cell room = {.environment = 0x0D000001, .shape = BOX_SHAPE, .transform.origin = {10, 4000, 900}};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, room_record(0x100, &room), landblock_record(0, 0, 0, 1),
              landblock_record(0, 20, 10, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, box_environment_record(0x0D000001, true), region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_focus focus;
    lv_error err;
    assert_that(lv_world_height_or(world, (lv_vec2){11, 4001}, 0) > 0);
    assert_ok(lv_places_locate(world, "11,4001,901", (lv_log){0}, &focus, &err) && focus.room == 0x100);
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_coordinates_are_read_in_any_spelling),
        cmocka_unit_test(a_loc_line_is_read_in_any_spelling),
        cmocka_unit_test(ids_locate_the_centres_of_landblocks_and_cells),
        cmocka_unit_test(invalid_locations_are_rejected),
        cmocka_unit_test(a_loc_line_recomputes_an_outdoor_cell_and_keeps_an_indoor_one),
        cmocka_unit_test(every_town_has_its_cell_heading_and_map_coordinates),
        cmocka_unit_test(a_place_off_the_map_can_be_located_but_not_looked_at),
        cmocka_unit_test(a_room_or_a_loc_line_is_seen_from_eye_height),
        cmocka_unit_test(a_landblock_that_is_only_a_dungeon_means_its_first_room),
        cmocka_unit_test(a_room_without_polygons_still_contains_points),
        cmocka_unit_test(a_dungeon_is_found_however_far_and_high_it_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
