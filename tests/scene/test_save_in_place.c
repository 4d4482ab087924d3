// Saving changes into a scene file's own text.
#include "scene/save_in_place.h"
#include "support/maps.h"

#define PATH "scene.json"
#define TERRAIN "\"version\": 2, \"terrain\": {\"heightmap\": \"h.png\"}"

typedef struct document {
    lv_object_registry registry;
    lv_deleted_object_text deleted_text;
    lv_object_list base, ours;
    const char *encoding;
} document;

static void read_into(document *d, lv_object_list *list) {
    lv_error err;
    lv_scene scene = {0};
    lv_file *file = lv_file_open(PATH, &err);
    assert_ok(file && lv_scene_read(file, d->encoding, (lv_log){0}, &scene, &err));
    assert_that(lv_object_list_read(&d->registry, &scene, &d->base, &d->base, list));
    lv_scene_free(&scene);
    lv_file_close(file);
}

static document begin_in(const char *encoding) {
    document d = {.encoding = encoding};
    read_into(&d, &d.ours);
    assert_that(lv_object_list_copy(&d.ours, &d.base) && d.ours.items);
    return d;
}

static document begin(void) {
    return begin_in(NULL);
}

static bool save(document *d, const lv_open_options *scale, lv_error *err) {
    lv_setting_changes changes = scale ? lv_settings_changes(&(lv_open_options){0}, scale) : (lv_setting_changes){0};
    changes.which = scale ? ~0U : 0;
    if (!lv_scene_save_in_place(&(lv_save_request){.path = PATH,
                                                   .base = &d->base,
                                                   .ours = &d->ours,
                                                   .changes = &changes,
                                                   .stretch = {1, 1},
                                                   .registry = &d->registry,
                                                   .deleted_text = &d->deleted_text,
                                                   .encoding = d->encoding},
                                err))
        return false;
    d->base.count = 0;
    return lv_object_list_copy(&d->ours, &d->base);
}

static void end(document *d) {
    lv_object_store_free(&d->registry.store);
    lv_deleted_object_text_free(&d->deleted_text);
    free(d->base.items);
    free(d->ours.items);
}

static void assert_file_is(const char *wanted, size_t size) {
    const lv_bytes got = read_file(PATH);
    CHECK(got.count == size && memcmp(got.items, wanted, size) == 0, "got\n%s\nand not\n%s", got.items, wanted);
    free(got.items);
}

static void assert_saves_as(document *d, const char *wanted) {
    lv_error err;
    assert_ok(save(d, NULL, &err));
    assert_file_is(wanted, strlen(wanted));
}

static lv_scene_object remove_object(document *d, size_t index) {
    const lv_scene_object object = d->ours.items[index];
    memmove(&d->ours.items[index], &d->ours.items[index + 1], (--d->ours.count - index) * sizeof object);
    return object;
}

static void add(document *d, size_t index, lv_kind kind, const char *model) {
    assert_that(lv_object_list_insert(
        &d->ours, index,
        (lv_scene_object){
            .kind = kind, .id = ++d->registry.last_id, .model = model, .position = {1, 2, NAN}, .scale = 1}));
}

static const char ORIGINAL[] =
    "// mine [\n"
    "{\n"
    "\t" TERRAIN ", \"editor\": {\"buildings\": [\"]\"]},\n"
    "\t\"Buildings\": [\n"
    "\t\t{\"name\": \"Caf\u00E9\", \u201Cmodel\u201D: \"a\\q.obj\", \"position\": [ 1.50,\"2\" ]}, # one\n"
    "\t\t{\"model\": \"b\", \"loot\": [1, {\"x\": 2}], \"position\": [3, 4, 5]},\n"
    "\t\t{\n"
    "\t\t\t\"POSITION\": [6, 7, 8], /* } */\n"
    "\t\t\t\"model\": \"c\",\n"
    "\t\t\t\"name\": \"old\"\n"
    "\t\t}\n"
    "\t]\n"
    "}\n";

static const char CHANGED[] =
    "// mine [\n"
    "{\n"
    "\t" TERRAIN ", \"editor\": {\"buildings\": [\"]\"]},\n"
    "\t\"Buildings\": [\n"
    "\t\t{\"name\": \"Gr\u00FCn\", \u201Cmodel\u201D: \"a\\q.obj\", \"position\": [ 1.50,9, 0.25 ], "
    "\"heading\": 45}, # one\n"
    "\t\t{\n"
    "\t\t\t\"POSITION\": [6, 7], /* } */\n"
    "\t\t\t\"model\": \"c\",\n"
    "\t\t\t\"scale\": 2\n"
    "\t\t},\n"
    "\t\t{ \"model\": \"d\", \"position\": [1, 2] }\n"
    "\t],\n"
    "\t\"objects\": [\n"
    "\t\t{ \"model\": \"e\", \"position\": [1, 2] }\n"
    "\t]\n"
    "}\n";

typedef enum encoding { UTF_8, UTF_8_BOM, WINDOWS_1252, UTF_16_LE_BOM, UTF_16_BE, ENCODINGS } encoding;

static void put_code(lv_bytes *out, unsigned code, encoding in) {
    put_number(out, in == WINDOWS_1252 && code > 0xFF ? code - 0x201C + 0x93 : code,
               in == UTF_16_BE ? -2 : 1 + (in == UTF_16_LE_BOM));
}

static lv_bytes encode(const char *text, encoding in, const char *line_end) {
    lv_bytes out = {0};
    put_text(&out, "%s", in == UTF_8_BOM ? "\uFEFF" : in == UTF_16_LE_BOM ? "\xFF\xFE" : "");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        unsigned code = *c;
        for (int more = in < WINDOWS_1252 ? 0 : (*c >= 0xC0) + (*c >= 0xE0), mask = 0x1F; more--; mask = 0xFFFF)
            code = (code & (unsigned)mask) << 6 | (*++c & 0x3F);
        for (const char *end = line_end; code == '\n' && *end; end++)
            put_code(&out, (unsigned char)*end, in);
        if (code != '\n')
            put_code(&out, code, in);
    }
    return out;
}

static void only_what_changed_is_rewritten_and_as_utf8(void **state) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (int i = 0; i < 3 * ENCODINGS; i++) {
        const encoding in = i / 3, out = in == UTF_8 ? UTF_8 : UTF_8_BOM;
        lv_bytes original = encode(ORIGINAL, in, line_ends[i % 3]), changed = encode(CHANGED, out, line_ends[i % 3]);
        write_file(PATH, original.items, original.count);
        free(original.items);
        original = encode(ORIGINAL, out, line_ends[i % 3]);
        document d = begin_in(in == WINDOWS_1252 ? "windows-1252" : in == UTF_16_BE ? "utf-16be" : NULL);
        lv_error err;
        assert_ok(save(&d, NULL, &err));
        assert_file_is(original.items, original.count);
        lv_scene_object_copy_fields(
            &d.ours.items[0],
            &(lv_scene_object){.name = "Gr\u00FCn", .position = {1.5, 9, 0.25}, .heading = 45, .scale = 1},
            LV_ALL_OBJECT_FIELDS);
        lv_scene_object_copy_fields(&d.ours.items[2], &(lv_scene_object){.position = {6, 7, NAN}, .scale = 2},
                                    LV_ALL_OBJECT_FIELDS);
        remove_object(&d, 1);
        add(&d, 0, LV_KIND_OBJECT, "e");
        add(&d, 9, LV_KIND_BUILDING, "d");
        assert_ok(save(&d, NULL, &err));
        assert_file_is(changed.items, changed.count);
        assert_int_equal(count_files("."), 1);
        free(original.items);
        free(changed.items);
        end(&d);
    }
}

static void a_restored_object_keeps_its_unknown_keys(void **state) {
    for (size_t i = 1; i < 3; i++) {
        write_text(PATH, ORIGINAL);
        document d = begin();
        lv_error err;
        const lv_scene_object object = remove_object(&d, i);
        assert_ok(save(&d, NULL, &err));
        assert_that(lv_object_list_insert(&d.ours, i, object));
        assert_saves_as(&d, ORIGINAL);
        end(&d);
    }
}

// Every choice of what to delete and where to add, in each layout.
static void commas_come_out_right(void **state) {
    static const char *const layouts[] = {"[%s,%s,%s]", "[ %s, %s, %s, ]", "[\n %s\n ,%s\n ,%s\n]",
                                          "[ // a\n %s, // b\n %s /* c */ , %s // d\n]", "[%s,\n%s,\n%s,\n]"};
    for (unsigned i = 0; i < LV_COUNT(layouts) << 7; i++) {
        char list[256];
        snprintf(list, sizeof list, layouts[i >> 7], "{\"model\":\"a\",\"position\":[0,0]}",
                 "{\"model\":\"b\",\"position\":[0,1]}", "{\"model\":\"c\",\"position\":[0,2]}");
        write_printf(PATH, "{" TERRAIN ", \"objects\": %s}", list);
        document d = begin();
        for (size_t at = 4; at--;) {
            if (at < 3 && i >> (4 + at) & 1)
                remove_object(&d, at);
            if (i >> at & 1)
                add(&d, at, LV_KIND_OBJECT, "new");
        }
        lv_error err;
        lv_object_list read = {0};
        assert_ok(save(&d, NULL, &err));
        read_into(&d, &read);
        assert_that(lv_object_list_is_same(&read, &d.ours));
        const lv_bytes text = read_file(PATH);
        assert_that(i >> 7 != 3 || (strstr(text.items, "// b") && strstr(text.items, "/* c */")));
        free(text.items);
        free(read.items);
        end(&d);
    }
}

#define OBJECTS(items) "{" TERRAIN ", \"objects\": [" items "\n]}"
#define ITEM(model, rest) "\n{\"model\": \"" model "\", \"position\": " rest "},"

static void another_programs_changes_are_kept(void **state) {
    write_text(PATH, OBJECTS(ITEM("a", "[0, 0]") ITEM("a", "[1, 1]") ITEM("b", "[2, 2]") ITEM("c", "[3, 3]")
                                 ITEM("d", "[4, 4]") ITEM("e", "[5, 5]")));
    document d = begin();
    d.ours.items[1].position.x = 10; // the other program rotates this one
    d.ours.items[3].position.x = 30; // it deletes this one
    remove_object(&d, 5);
    remove_object(&d, 2); // it moves this one
    write_text(PATH, OBJECTS(ITEM("new", "[9, 9]") ITEM("a", "[1, 1], \"heading\": 5, \"hp\": 3") ITEM("a", "[0, 0]")
                                 ITEM("b", "[2, 20]") ITEM("e", "[5, 5]")));
    assert_saves_as(
        &d,
        OBJECTS(
            ITEM("new", "[9, 9]")
                ITEM("a", "[10, 1], \"heading\": 5, \"hp\": 3") "\n{ \"model\": \"c\", \"position\": [30, 3] }," ITEM(
                    "a", "[0, 0]") ITEM("b", "[2, 20]")));
    end(&d);
}

static void a_position_that_is_text_stays_until_the_object_is_moved(void **state) {
    write_text(PATH, OBJECTS(ITEM("a", "\"Market\"") ITEM("a", "\"42.1N, 33.6E\"")));
    document d = begin();
    assert_string_equal(d.ours.items[0].place, "Market");
    d.ours.items[0].heading = 5;
    lv_scene_object_copy_fields(&d.ours.items[1], &(lv_scene_object){.position = {1, 2, NAN}}, LV_OBJECT_POSITION);
    assert_saves_as(&d, OBJECTS(ITEM("a", "\"Market\", \"heading\": 5") ITEM("a", "[1, 2]")));
    lv_scene_object_copy_fields(&d.ours.items[1], &d.ours.items[0], LV_OBJECT_POSITION);
    assert_saves_as(&d, OBJECTS(ITEM("a", "\"Market\", \"heading\": 5") ITEM("a", "\"Market\"")));
    end(&d);
}

static void a_file_that_is_broken_or_gone_is_left_alone(void **state) {
    write_text(PATH, ORIGINAL);
    document d = begin();
    lv_error err;
    remove_object(&d, 0);
    write_text(PATH, "{ \"half\": ");
    assert_fails(save(&d, NULL, &err), LV_ERROR_CORRUPT, "not saved: " PATH ": line 1");
    assert_file_is("{ \"half\": ", 10);
    remove(PATH);
    assert_fails(save(&d, NULL, &err), LV_ERROR_MISSING, PATH);
    assert_int_equal(count_files("."), 0);
    end(&d);
}

static void settings_are_rewritten_in_place(void **state) {
    write_text(PATH,
               "{\"terrain\": {\"heightmap\": \"h\", \"CellSize\": 2.0, \"water_level\": 1}, \"water_level\": 2}");
    document d = begin();
    lv_error err;
    lv_open_options scale = {.heightmap = {.cell_size = {2, 2}, .has_height_range = true, .height_range = {-1, 8}},
                             .has_water_level = true,
                             .water_level = 3};
    assert_ok(save(&d, &scale, &err));
    assert_saves_as(&d, "{\"terrain\": {\"heightmap\": \"h\", \"CellSize\": 2.0, \"water_level\": 3, "
                        "\"height_range\": [-1, 8]}, \"water_level\": 3, \"version\": 2}");
    scale = (lv_open_options){.heightmap.cell_size = {4, 5}};
    assert_ok(save(&d, &scale, &err));
    assert_saves_as(&d, "{\"terrain\": {\"heightmap\": \"h\", \"CellSize\": [4, 5]}, \"version\": 2}");
    end(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_rewritten_and_as_utf8),
        cmocka_unit_test(a_restored_object_keeps_its_unknown_keys),
        cmocka_unit_test(commas_come_out_right),
        cmocka_unit_test(another_programs_changes_are_kept),
        cmocka_unit_test(a_position_that_is_text_stays_until_the_object_is_moved),
        cmocka_unit_test(a_file_that_is_broken_or_gone_is_left_alone),
        cmocka_unit_test(settings_are_rewritten_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
