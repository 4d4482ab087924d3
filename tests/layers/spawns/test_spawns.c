// A server's content in a world: its spawns, what generators make, searching, SQL rows, scenes and the audit.
#include "layers/spawns/generators.h"
#include "layers/spawns/search.h"
#include "layers/spawns/sql_row.h"
#include "support/maps.h"
#include "support/scans.h"
#include "world/places.h"

#define CONTENT FAIR "/content"

static lv_world *open_fair(const char *content) {
    lv_error err;
    lv_world *world = lv_world_open(FAIR, &(lv_open_options){.content = content}, &err);
    assert_ok(world);
    return world;
}

static uint32_t id_in(const lv_csv *row, size_t field) {
    return (uint32_t)strtoul(lv_csv_field(row, field), NULL, 0);
}

static void check_spawn(void *context, const lv_csv *row) {
    const lv_world *world = context;
    const lv_server_content *content = &lv_spawn_layer_of(world)->content;
    const lv_vec3 at = {number_in(row, 1), number_in(row, 2), number_in(row, 3)};
    const lv_spawn *spawn = content->spawns, *end = spawn + content->spawn_count;
    while (spawn < end && (lv_vec3_distance(lv_spawn_instance(world, spawn).transform.origin, at) > 1e-3 ||
                           spawn->wcid != id_in(row, 12)))
        spawn++;
    CHECK(spawn < end, "%s is missing", lv_csv_field(row, 10));
    const lv_instance instance = lv_spawn_instance(world, spawn);
    const lv_weenie *weenie = lv_server_weenie(content, spawn->wcid);
    assert_int_equal((uint32_t)instance.model, id_in(row, 0));
    assert_near(instance.scale, number_in(row, 8), 1e-6);
    assert_int_equal(spawn->cell, id_in(row, 9));
    assert_string_equal(instance.name, lv_csv_field(row, 10));
    assert_int_equal(spawn->is_encounter ? 0 : spawn->guid, id_in(row, 11));
    assert_that(weenie->type == id_in(row, 13) && spawn->parent == id_in(row, 14));
    assert_that(!*lv_csv_field(row, 15) || weenie->is_hidden == id_in(row, 15));
    assert_near_vec3(lv_server_transform(&weenie->destination).origin, 1e-3, number_in(row, 16), number_in(row, 17),
                     number_in(row, 18));
}

static void the_fair_has_the_spawns_that_a_database_is_left_with(void **state) {
    lv_world *world = open_fair(CONTENT);
    assert_int_equal(lv_spawn_layer_of(world)->content.spawn_count, 20);
    for_each_csv_row(FAIR "/expected/spawns.csv", check_spawn, world);
    lv_world_close(world);
}

static void check_finding(void *context, const lv_csv *row) {
    const lv_findings *found = context;
    const lv_finding *f = found->items;
    while (f < found->items + found->count &&
           (strcmp(lv_finding_type_name(f->type), lv_csv_field(row, 0)) != 0 || !strstr(lv_csv_field(row, 1), f->key)))
        f++;
    CHECK(f < found->items + found->count, "%s is not found", lv_csv_field(row, 1));
    assert_contains(f->file, lv_csv_field(row, 2));
    assert_in_range(f->line, id_in(row, 3), id_in(row, 4));
    assert_that(!*lv_csv_field(row, 5) || fabs(f->amount - number_in(row, 5)) < 0.01);
}

static void the_audit_finds_the_planted_faults_and_no_others(void **state) {
    const lv_scan_options village = {.has_region = true, .region = {{32448, 34560}, {32640, 34752}}};
    lv_world *world = open_fair(FAIR "/content-faulty");
    lv_findings found = scan_world(world, village);
    assert_int_equal(found.count, 9);
    for_each_csv_row(FAIR "/expected/findings.csv", check_finding, &found);
    free(found.items);
    lv_world_close(world);
    world = open_fair(CONTENT);
    assert_found(scan_world(world, village), "");
    lv_world_close(world);
}

// Places generator 1, whose radius is 5 m, on the green facing east. Each profile is its probability, weenie, first
// and most, where, and offset north. Returns the class ids of what it makes.
static const char *generate(int first, int most, const char *profiles, lv_spawn_objects *objects) {
    static char made[256];
    write_printf(
        "g.sql",
        "INSERT INTO weenie (class_Id, class_Name, type) VALUES (1, '', 1);"
        "INSERT INTO weenie_properties_int (object_Id, type, value) VALUES (1, 82, %d), (1, 81, %d);"
        "INSERT INTO weenie_properties_float (object_Id, type, value) VALUES (1, 43, 5);"
        "INSERT INTO weenie_properties_generator (object_Id, probability, weenie_Class_Id, init_Create, max_Create, "
        "where_Create, origin_Y) VALUES %s;"
        "INSERT INTO landblock_instance VALUES (1, 0, 1, 0xA9B40000, 136, 84, 59, 1, 0, 0, -1, 0, '');",
        first, most, profiles);
    lv_world *world = open_fair("g.sql");
    lv_spawn_objects_of(lv_spawn_layer_of(world), lv_spawn_layer_of(world)->content.spawns, NULL, objects);
    *made = '\0';
    for (size_t i = 1; i < objects->count; i++)
        snprintf(made + strlen(made), sizeof made - strlen(made), "%u", objects->items[i].wcid);
    lv_world_close(world);
    return made;
}

static void a_generator_makes_its_first_things_where_its_profiles_say(void **state) {
    lv_spawn_objects objects;
    assert_string_equal(
        generate(2, 2, "(1, -1, 2, 1, 1, 1, 0), (1, -1, 3, 1, 1, 4, 2), (1, -1, 4, 1, 1, 1, 0)", &objects), "23");
    assert_near_vec3(objects.items[1].transform.origin, 1e-6, 32584, 34644, 59);
    assert_near_vec3(objects.items[2].transform.origin, 1e-6, 32586, 34644, 59);
    assert_string_equal(generate(3, 9, "(1, 1, 2, 1, -1, 2, 0)", &objects), "222");
    for (size_t i = 1; i < objects.count; i++)
        assert_near(lv_vec3_distance(objects.items[i].transform.origin, objects.items[i - 1].transform.origin), 5.01,
                    5);
    const char *mixed = generate(40, 40, "(1, 0.5, 2, 1, -1, 2, 0), (1, 1, 3, 1, -1, 2, 0)", &objects);
    assert_that(strlen(mixed) == 40 && strchr(mixed, '2') && strchr(mixed, '3'));
}

static void stock_treasure_and_placeholders_are_not_made_and_cycles_end(void **state) {
    lv_spawn_objects objects;
    assert_string_equal(
        generate(9, 9, "(1, -1, 2, 1, 1, 8, 0), (1, -1, 3, 1, 1, 66, 0), (1, -1, 3666, 1, 1, 4, 0)", &objects), "");
    assert_int_equal(strlen(generate(999, 999, "(1, -1, 1, 1, -1, 1, 0)", &objects)), LV_MAX_GENERATED);
}

static void a_search_finds_names_ids_and_destinations(void **state) {
    lv_world *world = open_fair(CONTENT);
    const lv_spawn_layer *layer = lv_spawn_layer_of(world);
    const lv_vec3 eye = {32584, 34644, 60};
    lv_spawn_match m[4];
    assert_int_equal(lv_spawn_search(layer, "juggler", eye, m, 4), 2);
    assert_that(lv_spawn_search(layer, "green door", eye, m, 1) == 1 && m->spawn->guid == 0x7A9B4057);
    assert_that(lv_spawn_search(layer, "0x7A9B4058", eye, m, 4) == 1 && m->spawn->wcid == 61034);
    assert_that(lv_spawn_search(layer, "61034", eye, m, 4) == 1 && m->spawn->guid == 0x7A9B4058);
    assert_that(lv_spawn_search(layer, "gate to the cottage", eye, m, 4) == 2 && m[0].spawn &&
                m[1].kind == LV_MATCH_DESTINATION);
    assert_int_equal(lv_spawn_search(layer, "dragon", eye, m, 4), 0);
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_find(world, layer->content.points.items->name, &focus, &err));
    assert_int_equal(focus.room,
                     lv_server_weenie(&layer->content, layer->content.points.items->wcid)->destination.cell);
    lv_world_close(world);
}

static void a_copied_row_reads_back_and_a_name_cannot_end_its_comment(void **state) {
    write_text(
        "evil.sql",
        "UPDATE weenie_properties_string SET value = '*/ DROP TABLE landblock_instance; /*' WHERE object_Id = 61006;");
    lv_world *world = open_fair(CONTENT "\nevil.sql");
    const lv_server_content *content = &lv_spawn_layer_of(world)->content;
    const lv_transform at = {{32558.25, 34586.5, 59.005}, lv_quat_heading(90)};
    const lv_transform elsewhere = {{100, 100, 0}, LV_NO_ROTATION};
    lv_sparse_array issued = {0};
    lv_sql_row row, next;
    lv_error err;
    assert_ok(lv_sql_row_make(content, 61006, at, 0xA9B40101, &issued, &row, &err) &&
              lv_sql_row_make(content, 61006, elsewhere, 0, &issued, &next, &err) &&
              lv_sql_row_make(content, 61006, at, 0, &issued, &next, &err));
    assert_that(next.guid == row.guid + 1 && lv_server_spawn(content, row.guid - 1));
    assert_fails(lv_sql_row_make(content, 1, (lv_transform){{-5, 0, 0}}, 0, &issued, &next, &err), LV_ERROR_USAGE,
                 "off the game's map");
    lv_sparse_array_free(&issued);
    lv_world_close(world);
    write_text("row.sql", row.text);
    world = open_fair(CONTENT "\nrow.sql");
    content = &lv_spawn_layer_of(world)->content;
    assert_int_equal(content->spawn_count, 21);
    const lv_instance instance = lv_spawn_instance(world, lv_server_spawn(content, row.guid));
    assert_near_vec3(lv_transform_apply(instance.transform, (lv_vec3){0, 1, 0}), 1e-4, 32559.25, 34586.5, 59.005);
    assert_int_equal(instance.room, 0xA9B40101);
    lv_world_close(world);
}

static void a_scenes_content_comes_before_the_options_and_only_dat_worlds_take_any(void **state) {
    write_text("scene.json", "{\"terrain\": {\"dat\": \"" FAIR "\"}, \"content\": [\"" CONTENT "/base\"]}");
    lv_error err;
    const lv_open_options options = {.content = CONTENT "/patches"};
    lv_world *world = lv_world_open("scene.json", &options, &err);
    assert_ok(world);
    assert_string_equal(lv_server_name_of(&lv_spawn_layer_of(world)->content, 61049), "Keg of Barley Ale");
    assert_int_equal(lv_spawn_layer_of(world)->content.spawn_count, 20);
    lv_world_close(world);
    assert_fails(lv_world_open(LV_DEMO, &options, &err), LV_ERROR_USAGE, "only for dat files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fair_has_the_spawns_that_a_database_is_left_with),
        cmocka_unit_test(the_audit_finds_the_planted_faults_and_no_others),
        cmocka_unit_test(a_generator_makes_its_first_things_where_its_profiles_say),
        cmocka_unit_test(stock_treasure_and_placeholders_are_not_made_and_cycles_end),
        cmocka_unit_test(a_search_finds_names_ids_and_destinations),
        cmocka_unit_test(a_copied_row_reads_back_and_a_name_cannot_end_its_comment),
        cmocka_unit_test(a_scenes_content_comes_before_the_options_and_only_dat_worlds_take_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
