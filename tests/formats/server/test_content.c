// Folders of a server's content, its JSON, and loading it again.
#include "core/text.h"
#include "support/server_files.h"

#define POSITION(x)                                                                                                    \
    "{\"objcell_id\": 2847146240, \"frame\": {\"origin\": {\"x\": " #x ", \"y\": 2, \"z\": 3},"                        \
    " \"angles\": {\"w\": 1, \"x\": 0, \"y\": 0, \"z\": 0}}}"
#define GATE "{\"id\": 11, \"wcid\": 7, \"desc\": \"Gate\", \"pos\": " POSITION(1) "}"
#define GUARD "{\"id\": 12, \"wcid\": 8, \"pos\": " POSITION(4.5) "}"
#define LINKS "\"links\": [{\"source\": 12, \"target\": 11}]"
#define LANDBLOCK "{\"key\": 2847145984, \"value\": {\"weenies\": [\n" GATE ",\n" GUARD "],\n" LINKS "}}"

static void a_json_landblock_replaces_the_sql_one_and_its_target_is_the_parent(void **state) {
    write_text("A9B4.json", LANDBLOCK);
    write_text("world.json", "{\"_version\": \"1\", \"landblocks\": [" LANDBLOCK "]}");
    for (int i = 0; i < 2; i++) {
        const lv_server_content *content = load_content(i ? "world.json" : FAIR "/content\nA9B4.json");
        size_t count;
        const lv_spawn *spawns = lv_server_spawns_in(content, 0xA9B4, &count);
        assert_that(count == 2 && spawns[1].parent == 11 && spawns[1].position.origin[0] == 4.5F);
        assert_that(spawns[1].source.line == 3 && content->links.items->source.line == 4);
        assert_string_equal(lv_server_name_of(content, 7), "Gate");
    }
}

static void a_json_weenie_has_its_properties_and_its_lists(void **state) {
    write_text("7.json",
               "\xEF\xBB\xBF{\"wcid\": 7, \"weenieType\": 7, \"didStats\": [{\"key\": 1, \"value\": 33554433}],"
               " \"stringStats\": [{\"key\": 1, \"value\": \"Gate\"}], \"floatStats\": [{\"key\": 39, \"value\": 1.5}],"
               " \"boolStats\": [{\"key\": 18, \"value\": 1}], \"posStats\": [{\"key\": 2, \"value\": " POSITION(
                   9) "}],"
                      " \"generatorTable\": [{\"probability\": -1, \"type\": 8, \"initCreate\": 1, \"maxNum\": 2}],"
                      " \"createList\": [{\"wcid\": 9, \"destination\": 2, \"palette\": 4}, {\"wcid\": 10, "
                      "\"destination\": 4}]}");
    const lv_weenie *w = lv_server_weenie(load_content("7.json"), 7);
    assert_that(w && w->setup == 0x02000001 && w->scale == 1.5F && w->is_hidden && w->destination.origin[0] == 9);
    assert_that(w->profiles->wcid == 8 && w->profiles->max_create == 2 && w->wielded->dye == 4 && !w->wielded->next);
    write_text("bad.json", "{\"key\": 0, \"value\": {\"weenies\": [{\"wcid\": \"seven\"}]}}");
    assert_content_fails("bad.json", "weenies[0].wcid");
    write_text("bad.json", "{\"weenieType\": 1,\n\"wcid\": }");
    assert_content_fails("bad.json", "line 2");
}

static void write_weenie(const char *path, const char *name) {
    char text[256];
    snprintf(text, sizeof text,
             "REPLACE INTO weenie (class_Id, class_Name, type) VALUES (7, 'x', 1);"
             "INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (7, 1, '%s');",
             name);
    write_text(path, text);
}

static void a_folder_is_read_in_order_of_path_without_its_other_files(void **state) {
    const char *const folders[] = {"set", "set/a", "set/b c", "set/.git", "empty"};
    for (size_t i = 0; i < LV_COUNT(folders); i++)
        make_folder(folders[i]);
    write_weenie("set/a/z.sql", "first");
    write_weenie("set/b c/A.SQL", "second");
    write_text("set/.git/x.sql", "not SQL");
    write_text("set/notes.es", "not SQL");
    write_text("set/settings.json", "{ not content");
    assert_string_equal(lv_server_name_of(load_content("set"), 7), "second");
    assert_string_equal(lv_server_name_of(load_content("set\nset/a"), 7), "first");
    assert_int_equal(content_warnings.count, 0);
    load_content("empty");
    assert_contains(content_warnings.text, "empty: has no SQL or JSON");
    assert_that(lv_is_server_content("set") && lv_is_server_content("set/a/z.sql"));
    assert_that(!lv_is_server_content("set/settings.json") && !lv_is_server_content("empty") &&
                !lv_is_server_content(FAIR));
}

// What the cache holds for a file.
static const void *cached(const lv_server_cache *cache, size_t file) {
    return lv_hashmap_get(&cache->by_path, lv_text_hash(loaded_content.files.items[file]));
}

static void loading_again_reads_only_the_file_that_changed(void **state) {
    lv_server_cache cache = {0};
    lv_error err;
    write_weenie("1.sql", "first");
    write_weenie("2.sql", "second");
    assert_ok(try_content("1.sql\n2.sql", &cache, &err));
    const void *first = cached(&cache, 0);
    write_text("2.sql", "INSERT INTO");
    assert_false(try_content("1.sql\n2.sql", &cache, &err));
    write_weenie("2.sql", "mended at last");
    assert_ok(try_content("1.sql\n2.sql", &cache, &err));
    assert_string_equal(lv_server_name_of(&loaded_content, 7), "mended at last");
    assert_that(first && cached(&cache, 0) == first);
    lv_server_cache_free(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_json_landblock_replaces_the_sql_one_and_its_target_is_the_parent),
        cmocka_unit_test(a_json_weenie_has_its_properties_and_its_lists),
        cmocka_unit_test(a_folder_is_read_in_order_of_path_without_its_other_files),
        cmocka_unit_test(loading_again_reads_only_the_file_that_changed),
    };
    return cmocka_run_group_tests(tests, NULL, free_content);
}
