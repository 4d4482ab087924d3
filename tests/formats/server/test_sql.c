// Reading a server's SQL: what tools and people write, what replaces what, and damage.
#include "support/server_files.h"

#define THING(values)                                                                                                  \
    "INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z,"                \
    " angles_W, angles_X, angles_Y, angles_Z, is_Link_Child) VALUES " values ";\n"
#define AT(guid, cell) "(" #guid ", 7, " #cell ", 30, 50, 1.5, 1, 0, 0, 0, False)"
#define THREE THING(AT(1, 0xA9B40000) "," AT(2, 0xA9B40100) "," AT(3, 0xA9B50000))
#define LINK "INSERT INTO landblock_instance_link (parent_GUID, child_GUID) VALUES (1, 2);\n"
#define WEENIE(name)                                                                                                   \
    "INSERT INTO weenie (class_Id, class_Name, type) VALUES (7, 'x', 19);\n"                                           \
    "INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (7, 1, " name ");\n"

static const lv_server_content *load_sql(const char *text) {
    write_text("a.sql", text);
    return load_content("a.sql");
}

static void assert_guids(const char *text, const char *wanted) {
    const lv_server_content *content = load_sql(text);
    char guids[64] = "";
    for (size_t i = 0; i < content->spawn_count; i++)
        snprintf(guids + strlen(guids), sizeof guids - strlen(guids), "%s%u", i ? " " : "", content->spawns[i].guid);
    assert_string_equal(guids, wanted);
}

static void a_row_keeps_its_values_its_line_and_its_true_cell(void **state) {
    const lv_server_content *content = load_sql(
        "-- a comment; with a semicolon\n# another\n/* over\ntwo lines; */ INSERT INTO "
        "`ace_world`.`Landblock_Instance`\n"
        "(`obj_Cell_Id`, `guid`, `weenie_Class_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, "
        "`angles_Y`,"
        " `angles_Z`, `is_Link_Child`, `last_Modified`)\n"
        "VALUES (0xA9B40000, 0x7A9B4001, 412, 30, /* in a row */ 5e1, -.5, 0, 0, 0, -2, True , NOW()); /* Oak Door "
        "*/\n");
    const lv_spawn *spawn = lv_server_spawn(content, 0x7A9B4001);
    assert_that(spawn && spawn->wcid == 412 && spawn->is_link_child && spawn->source.line == 6);
    assert_int_equal(spawn->cell, 0xA9B40000 + 1 * 8 + 2 + 1);
    assert_near_vec3(lv_server_transform(&spawn->position).origin, 0, 0xA9 * 192 + 30, 0xB4 * 192 + 50, -0.5);
    assert_near(lv_server_transform(&spawn->position).rotation.z, -1, 0);
    assert_string_equal(lv_server_name_of(content, 412), "Oak Door");
    assert_int_equal(content_warnings.count, 0);
}

static void strings_hide_comments_and_semicolons(void **state) {
    const char *const cases[][2] = {{WEENIE("'Tom''s; /* not */ -- this\n--'"), "Tom's; /* not */ -- this\n--"},
                                    {WEENIE("'it\\'s \\\\'"), "it's \\"},
                                    {WEENIE("\"Zo\xC3\xAB \"\"Z\"\"\""), "Zo\xC3\xAB \"Z\""},
                                    {"\xEF\xBB\xBF"
                                     "INSERT INTO spell VALUES ('a;', @x, (1));\r\n" WEENIE("_utf8'b'"),
                                     "b"}};
    for (size_t i = 0; i < LV_COUNT(cases); i++)
        assert_string_equal(lv_server_name_of(load_sql(cases[i][0]), 7), cases[i][1]);
}

static void a_dump_names_its_columns_only_when_it_creates_the_table(void **state) {
    const lv_server_content *content = load_sql(
        THREE
        "/*!40101 SET NAMES utf8 */;\nDROP TABLE IF EXISTS `landblock_instance`;\n"
        "CREATE TABLE `landblock_instance` (`weenie_Class_Id` int(10) COMMENT 'a, b', `guid` int, `extra` decimal(3,1),"
        " `obj_Cell_Id` int, `origin_X` float, `origin_Y` float, `origin_Z` float, `angles_W` float, `angles_X` float,"
        " `angles_Y` float, `angles_Z` float, `is_Link_Child` bit(1), PRIMARY KEY (`guid`)) ENGINE=InnoDB;\n"
        "LOCK TABLES `landblock_instance` WRITE;\n"
        "INSERT INTO `landblock_instance` VALUES (8,5,0,2847146240,1,2,3,1,0,0,0,_binary "
        "'\\0'),(9,6,0,2847146240,1,2,3,1,0,0,0,'\x01');\n"
        "UNLOCK TABLES;\nDELIMITER ;;\nCREATE TRIGGER t BEGIN DELETE FROM landblock_instance; END ;;\nDELIMITER ;\n");
    assert_int_equal(content->spawn_count, 2);
    assert_that(content->spawns[0].guid == 5 && content->spawns[0].wcid == 8 && !content->spawns[0].is_link_child);
    assert_that(content->spawns[1].is_link_child && content->spawns[1].cell == 0xA9B40100);
}

static void statements_change_earlier_rows_as_a_database_would(void **state) {
    assert_guids(THREE "DELETE FROM landblock_instance WHERE landblock = 0xA9B4;", "3");
    assert_guids(THREE "delete from landblock_instance where guid in (1, 3)", "2");
    assert_guids(THREE "SET @id = 2; DELETE FROM landblock_instance WHERE (guid >= @id AND origin_Z <> 2);", "1");
    assert_guids(THREE "DELETE FROM landblock_instance WHERE obj_Cell_Id BETWEEN 0xA9B40100 AND 0xA9B4FFFF;", "1 3");
    assert_guids(THREE "TRUNCATE landblock_instance;", "");
    assert_guids(THREE "UPDATE landblock_instance SET obj_Cell_Id = 0xA9B60000 WHERE guid = 1;", "2 3 1");
    assert_guids(THREE THING(AT(0, 0xA9B50000)), "1 2 3 4");
    assert_int_equal(content_warnings.count, 0);
    assert_int_equal(lv_server_spawn(load_sql(THREE LINK), 2)->parent, 1);
    assert_int_equal(load_sql(THREE LINK "DELETE FROM landblock_instance WHERE guid = 1;")->links.count, 0);
    const lv_server_content *content =
        load_sql(WEENIE("'Old'") "DELETE FROM weenie WHERE class_Id = 7;"
                                 "INSERT INTO weenie SET class_Id = 7, class_Name = 'y', type = 1;");
    assert_that(lv_server_weenie(content, 7)->type == 1 && !strcmp(lv_server_name_of(content, 7), "y"));
    assert_string_equal(lv_server_name_of(load_sql(WEENIE("'Old'") "UPDATE weenie_properties_string SET value = 'New'"
                                                                   " WHERE object_Id = 7 AND type = 1;"),
                                          7),
                        "New");
}

static void either_side_of_an_or_selects_a_row(void **state) {
    assert_guids(THREE "DELETE FROM landblock_instance WHERE guid = 1 OR guid = 2;", "3");
    assert_guids(
        THREE "DELETE FROM landblock_instance WHERE (guid = 1 AND origin_Z = 9) OR guid IN (2, 7) OR guid > 2;", "1");
    assert_guids(
        THREE
        "UPDATE landblock_instance SET last_Modified = IF(1, NOW(), 0), obj_Cell_Id = 0xA9B60000 WHERE guid = 1 OR guid = 2;",
        "3 1 2");
    assert_int_equal(content_warnings.count, 0);
}

static void a_change_that_cannot_be_followed_is_an_error_unless_it_is_to_unused_properties(void **state) {
    const char *const cases[] = {THREE "DELETE FROM landblock_instance WHERE guid > 1 AND (guid = 1 OR guid = 2);",
                                 THREE "UPDATE landblock_instance SET origin_Z = origin_Z + 1;",
                                 THREE "UPDATE weenie_properties_float SET value = 2 * value WHERE type IN (5, 39);",
                                 THREE "DELETE i FROM landblock_instance i JOIN weenie;",
                                 THREE "INSERT INTO weenie SELECT * FROM other;"};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        write_text("bad.sql", cases[i]);
        assert_content_fails("bad.sql", "line 2: this change to ");
    }
    assert_guids(THREE "UPDATE weenie_properties_int SET value = ROUND(value * 1.5, 0) WHERE type = 25 OR type = 146;",
                 "1 2 3");
}

static void a_guid_that_is_used_twice_gives_a_warning_with_both_lines(void **state) {
    assert_guids(THREE THING(AT(1, 0xA9B60000)), "2 3 1");
    assert_contains(content_warnings.text, "a.sql: line 2: guid 0x00000001 is already used at a.sql line 1");
}

static void an_encounter_stands_at_a_corner_of_its_cell_inside_the_landblock(void **state) {
    const lv_server_content *content = load_sql(
        "INSERT INTO encounter (landblock, weenie_Class_Id, cell_X, cell_Y) VALUES (0x0100, 5, 0, 8), (256, 5, 2, 3);");
    assert_that(content->spawn_count == 2 && content->spawns->is_encounter);
    assert_near(
        lv_vec2_distance(lv_vec3_xy(lv_server_transform(&content->spawns[0].position).origin), (lv_vec2){192.5, 191.5}),
        0, 0);
    assert_near(
        lv_vec2_distance(lv_vec3_xy(lv_server_transform(&content->spawns[1].position).origin), (lv_vec2){240, 72}), 0,
        0);
}

static void damage_is_an_error_with_its_file_line_and_cause(void **state) {
    const char *const cases[][2] = {
        {"\n\n/* never closed", "line 3"},
        {"\n" WEENIE("'never closed"), "line 3"},
        {THING("(1, 7, 1)"), "line 1: the row has 3 values"},
        {THING("(1, 7, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0)"), "more values than its 11 columns"},
        {THING("(1, 7, 1, 'east', 0, 0, 1, 0, 0, 0, 0)"), "origin_X needs a number"},
        {THING("(1, 7, 1, NULL, 0, 0, 1, 0, 0, 0, 0)"), "origin_X needs a value"},
        {THING("(-1, 7, 1, 0, 0, 0, 1, 0, 0, 0, 0)"), "-1 is out of range for guid"},
        {"DELETE FROM encounter WHERE landblock = 1\n" THREE, "line 2"},
        {THREE "<<<<<<< HEAD\n", "line 2"},
        {WEENIE("'Zo\xEB'"), "line 2"},
    };
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        write_text("bad.sql", cases[i][0]);
        assert_content_fails("bad.sql", cases[i][1]);
    }
}

static void a_file_that_is_cut_short_never_gives_a_wrong_row(void **state) {
    const char text[] = THING("(1, 77, 0xA9B40000, 30.25, 50, 1.5, 1, 0, 0, 0, True)");
    for (size_t length = 1; length < sizeof text - 3; length++) {
        write_file("bad.sql", text, length);
        lv_error err;
        assert_that(!try_content("bad.sql", NULL, &err) || (!loaded_content.spawn_count && content_warnings.count));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_keeps_its_values_its_line_and_its_true_cell),
        cmocka_unit_test(strings_hide_comments_and_semicolons),
        cmocka_unit_test(a_dump_names_its_columns_only_when_it_creates_the_table),
        cmocka_unit_test(statements_change_earlier_rows_as_a_database_would),
        cmocka_unit_test(either_side_of_an_or_selects_a_row),
        cmocka_unit_test(a_change_that_cannot_be_followed_is_an_error_unless_it_is_to_unused_properties),
        cmocka_unit_test(a_guid_that_is_used_twice_gives_a_warning_with_both_lines),
        cmocka_unit_test(an_encounter_stands_at_a_corner_of_its_cell_inside_the_landblock),
        cmocka_unit_test(damage_is_an_error_with_its_file_line_and_cause),
        cmocka_unit_test(a_file_that_is_cut_short_never_gives_a_wrong_row),
    };
    return cmocka_run_group_tests(tests, NULL, free_content);
}
