// A record's fields and references, where it is used, and the search for it.
#include "cli/run.h"
#include "layers/dat/dat_world.h"
#include "layers/spawns/spawn_layer.h"
#include "support/dat_motion.h"
#include "support/dat_worlds.h"
#include "tools/records/dungeons.h"
#include "tools/records/preview.h"
#include "tools/records/search.h"
#include "tools/records/uses.h"

#define COTTAGE_ROOM ((lv_dat_key){0xA9B40101, true})

enum { WALL = 0x08000112, TABLE = 0x02000108, BARREL = 0x0200010D };

static lv_world *fair;
static const lv_dat_files *files;
static lv_dat_graph graph;
static lv_error err;

static int open_fair(void **state) {
    const lv_open_options options = {.content = FAIR "/content"};
    assert_ok(fair = lv_world_open(FAIR, &options, &err));
    files = &lv_dat_database_of(fair)->files;
    assert_ok(lv_dat_graph_build(files, (lv_log){0}, (lv_monitor){0}, &graph, &err));
    return 0;
}

static int close_fair(void **state) {
    lv_dat_graph_free(&graph);
    lv_world_close(fair);
    return 0;
}

static bool has_key(const lv_dat_keys *keys, lv_dat_key key) {
    for (size_t i = 0; i < keys->count; i++)
        if (lv_dat_key_equal(keys->items[i], key))
            return true;
    return false;
}

static void a_room_has_its_fields_and_links(void **state) {
    lv_record_fields fields;
    assert_ok(lv_record_fields_read(files, COTTAGE_ROOM, &fields, &err));
    assert_string_equal(lv_field_format(json_object_get(fields.tree, "position")).text, "110 26 59");
    json_t *portal = json_array_get(json_object_get(fields.tree, "portals"), 0);
    assert_that(lv_dat_key_equal(lv_record_fields_link(&fields, json_object_get(portal, "room")),
                                 (lv_dat_key){0xA9B40100, true}));
    assert_int_equal(fields.references.count, 8);
    assert_that(has_key(&fields.references, (lv_dat_key){WALL}) && has_key(&fields.references, (lv_dat_key){TABLE}));
    lv_record_fields_free(&fields);
}

// The tree and the list of references are made by separate code.
static void check_links(const lv_record_fields *fields, json_t *value) {
    const char *text = json_string_value(value), *name;
    json_t *member;
    if (text && strlen(text) == 10 && lv_record_fields_link(fields, value).id)
        CHECK(has_key(&fields->references, lv_record_fields_link(fields, value)), "%s is not a reference", text);
    json_object_foreach(value, name, member) check_links(fields, member);
    for (size_t i = 0; i < json_array_size(value); i++)
        check_links(fields, json_array_get(value, i));
}

static void every_reference_can_be_followed_backwards(void **state) {
    size_t followed = 0;
    for (int is_cell = 0; is_cell < 2; is_cell++) {
        size_t count;
        const lv_dat_entry *entries = lv_dat_entries(is_cell ? files->cell : files->portal, &count);
        for (size_t i = 0; i < count; i++) {
            const lv_dat_key key = {entries[i].id, is_cell};
            lv_record_fields fields;
            assert_ok(lv_record_fields_read(files, key, &fields, &err));
            check_links(&fields, fields.tree);
            for (size_t k = 0; k < fields.references.count && k < 3; k++, followed++) {
                lv_dat_keys referrers = {0};
                assert_ok(lv_dat_find_referrers(&graph, fields.references.items[k], (lv_monitor){0}, &referrers, &err));
                CHECK(has_key(&referrers, key), "0x%08X refers to 0x%08X", key.id, fields.references.items[k].id);
                free(referrers.items);
            }
            lv_record_fields_free(&fields);
        }
    }
    assert_that(followed > 300);
}

static int count_lines(const char *line, const char *start, const char *end) {
    FILE *out = tmpfile(), *messages = tmpfile();
    char text[512];
    int count = 0;
    assert_that(out && messages && run_line(line, "CONTENT", FAIR "/content", out, messages) == 0);
    for (rewind(out); fgets(text, sizeof text, out);)
        count += strncmp(text, start, strlen(start)) == 0 && strstr(text, end);
    fclose(out);
    fclose(messages);
    return count;
}

static void count_model(void *counts, const double *cells, const char *last) {
    ((int *)counts)[0] += cells[0] == ((int *)counts)[1];
}

static int rows_with(const char *path, int model) {
    int counts[] = {0, model};
    for_each_row(path, 1, count_model, counts);
    assert_that(counts[0] > 0);
    return counts[0];
}

static void the_uses_of_a_model_are_those_that_another_reader_lists(void **state) {
    assert_int_equal(count_lines("dat uses " VALE " 0x0200010D", "0x", ",object\n"),
                     rows_with(EXPECTED "objects.csv", BARREL));
    assert_int_equal(count_lines("dat uses " VALE " 0x0200010D", "0x", ",furniture\n"),
                     rows_with(EXPECTED "room-objects.csv", BARREL));
    assert_int_equal(count_lines("dat uses " VALE " 0x02000103", "0x", ",scenery\n"),
                     rows_with(EXPECTED "scenery.csv", 0x02000103));
    assert_int_equal(count_lines("dat uses " VALE " 0x01000134", "0x", ",building\n"),
                     rows_with(EXPECTED "buildings.csv", 0x01000134));
    assert_int_equal(count_lines("dat uses " VALE " 0x0200010D", "0x", ",room\n"), 0);
}

static void a_use_may_be_indirect(void **state) {
    assert_int_equal(count_lines("dat uses " VALE " 0x01000105", "0x02000102", ",scenery\n"),
                     rows_with(EXPECTED "scenery.csv", 0x02000102));
    assert_int_equal(count_lines("dat uses " FAIR " 0x0600011A", "0xA8BD010", ",room\n"), 3);
    assert_int_equal(count_lines("dat uses " FAIR " 0x10000403 --content CONTENT", "0x", "Orrin the Juggler,spawn"), 1);
    assert_int_equal(count_lines("dat uses " FAIR " 0x10000403 --content CONTENT", "0x", "Pumpkin"), 0);
}

// landview plays no modifier, transition or sound, so `dat verify` does not mind if one is missing.
static void a_transition_and_its_sound_are_used_too(void **state) {
    enum { TRANSITION = 0x03000405, SOUND = 0x0A000123, ABSENT = 0x03000999, SOUND_HOOK = 1 };
    const uint32_t table = 0x09000404, stance = 0x8000003D;
    record changes[] = {WORDS_OF(table, stance, 0, /* cycles */ 0, /* modifiers */ 1, 5, 1, ABSENT, 0, 0, 0,
                                 /* links */ 1, 0x003D000C, 1, 0x4000000B, 1, TRANSITION, 0, 0, 0),
                        WORDS_OF(TRANSITION, 0, /* parts */ 0, /* frames */ 1, /* hooks */ 1, SOUND_HOOK, 0, SOUND)};
    write_altered_copy(FAIR, changes, LV_COUNT(changes));
    assert_int_equal(count_lines("dat uses . 0x03000405 --content CONTENT", "0x02000415,", ",spawn\n"), 2);
    assert_prints("dat show . 0x09000404", "Animation 0x03000999 (missing)");
    assert_prints("dat show . 0x03000405", "0x0A000123 (missing)");
    result r;
    assert_that(!strstr(output_of(&r, "dat verify ."), "0x03000999"));
}

static lv_record_match first_match(const char *text, size_t count) {
    lv_record_matches matches = {0};
    assert_that(lv_record_search(files, &lv_spawn_layer_of(fair)->content, text, &matches));
    assert_int_equal(matches.count, count);
    const lv_record_match first = count ? matches.items[0] : (lv_record_match){0};
    free(matches.items);
    return first;
}

static void a_search_takes_ids_types_and_names(void **state) {
    assert_int_equal(first_match("0x02000108", 1).key.id, TABLE);
    assert_int_equal(first_match(" 33554696", 1).key.id, TABLE);
    assert_int_equal(first_match("a8bd01", 3).key.id, 0xA8BD0100);
    assert_int_equal(first_match("motiontable", 2).key.id, 0x09000404);
    assert_int_equal(first_match("ORRIN", 1).wcid, 61051);
    assert_int_equal(first_match("61051", 1).wcid, 61051);
    first_match("dragon", 0);
}

static void a_surface_is_previewed_as_its_image(void **state) {
    lv_image surface, image, none;
    assert_ok(lv_record_preview(files, (lv_dat_key){0x0800011A}, &surface, &err) &&
              lv_record_preview(files, (lv_dat_key){0x0600011A}, &image, &err) &&
              lv_record_preview(files, (lv_dat_key){TABLE}, &none, &err));
    assert_that(surface.width == 128 && image.width == 128 && !none.pixels);
    assert_memory_equal(surface.pixels, image.pixels, sizeof(lv_rgba[128][128]));
    lv_image_free(&surface);
    lv_image_free(&image);
    assert_ok(lv_record_preview(files, (lv_dat_key){0x04000102}, &image, &err));
    assert_int_equal(image.width * image.height, 2048);
    lv_image_free(&image);
}

static void dungeons_are_listed_with_their_names(void **state) {
    lv_dungeons dungeons = {0};
    assert_ok(lv_dungeons_list(fair, (lv_monitor){0}, &dungeons, &err));
    assert_int_equal(dungeons.count, 2);
    assert_string_equal(dungeons.items[0].name.text, "Vault");
    assert_that(dungeons.items[1].first_room == 0xABB60100 && dungeons.items[1].room_count == 23);
    free(dungeons.items);
}

static void a_bad_id_or_record_is_named(void **state) {
    assert_prints("dat show VALE 0x02000108 --json", "\"type\": \"Setup\"");
    assert_rejected("dat show VALE 0x02000999", "0x02000999");
    assert_rejected("dat uses VALE table", "table");
    WRITE_ALTERED_VALE(truncated(vale_record(TABLE)));
    assert_rejected("dat show . 0x02000108", "0x02000108");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_has_its_fields_and_links),
        cmocka_unit_test(every_reference_can_be_followed_backwards),
        cmocka_unit_test(the_uses_of_a_model_are_those_that_another_reader_lists),
        cmocka_unit_test(a_use_may_be_indirect),
        cmocka_unit_test(a_transition_and_its_sound_are_used_too),
        cmocka_unit_test(a_search_takes_ids_types_and_names),
        cmocka_unit_test(a_surface_is_previewed_as_its_image),
        cmocka_unit_test(dungeons_are_listed_with_their_names),
        cmocka_unit_test(a_bad_id_or_record_is_named),
    };
    return cmocka_run_group_tests(tests, open_fair, close_fair);
}
