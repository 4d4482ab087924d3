// Generates a server's content of the real one's shape: 365,000 instances, 88% of them in rooms, and 44,000 weenies, in
// 90,000 files. Every file is valid for a database too.
#include "bench/bench.h"
#include "support/dat_records.h"

enum { INSTANCES = 365000, LANDBLOCKS = 4520, VILLAGE_INSTANCES = 106, PERCENT_IN_ROOMS = 88 };
enum { WEENIES = 44000, PATCHED_WEENIES = 5600, USED_WEENIES = 19000, ENCOUNTER_FILES = 35900 };
enum { VILLAGE = 0xA9B4, FIRST_WCID = 10000, MAX_MODELS = 3000 };

#define DATE "'2020-04-01 09:30:00'"

typedef struct writer {
    lv_dat_files files;
    LV_ARRAY(uint32_t) models;
    lv_random random;
} writer;

LV_PRINTF(1) static FILE *create(const char *format, ...) {
    char path[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    FILE *out = fopen(path, "w");
    assert_that(out);
    return out;
}

static void put_properties(FILE *out, const char *table, int wcid, int count, const char *value) {
    fprintf(out, "INSERT INTO `weenie_properties_%s` (`object_Id`, `type`, `value`)\n", table);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s (%d, %3d, %10s) /* SomePropertyName */%s\n", i ? "     ," : "VALUES", wcid, 200 + i, value,
                i + 1 < count ? "" : ";\n");
}

// Half of the class ids in use are house hooks, a fifth creatures and a twentieth generators. A creature has emotes,
// which are most of the real bytes.
static void write_weenie(const writer *w, const char *folder, int index) {
    const int wcid = FIRST_WCID + index, sort = index % 20, type = sort < 10 ? 56 : sort < 14 ? 10 : sort < 16 ? 19 : 1;
    FILE *out = create("part/%s/%05d Thing %d.sql", folder, wcid, index);
    fprintf(out,
            "DELETE FROM `weenie` WHERE `class_Id` = %d;\n\nINSERT INTO `weenie` (`class_Id`, `class_Name`, `type`, "
            "`last_Modified`)\nVALUES (%d, 'thing%d', %d, " DATE ") /* Thing */;\n\n",
            wcid, wcid, wcid, type);
    put_properties(out, "int", wcid, 20, "16");
    put_properties(out, "bool", wcid, 6, "True ");
    put_properties(out, "float", wcid, 14, "0.75");
    fprintf(
        out,
        "INSERT INTO `weenie_properties_float` (`object_Id`, `type`, `value`)\nVALUES (%d, 39, 1.2), (%d, 43, 4);\n\n"
        "INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`)\nVALUES (%d, 1, 'Tansy''s Thing "
        "%d');\n\n"
        "INSERT INTO `weenie_properties_d_i_d` (`object_Id`, `type`, `value`)\nVALUES (%d, 1, 0x%08X), (%d, 8, "
        "0x06001000);\n\n",
        wcid, wcid, wcid, index, wcid, w->models.items[(size_t)index % w->models.count], wcid);
    if (sort == 19)
        fprintf(
            out,
            "INSERT INTO `weenie_properties_bool` (`object_Id`, `type`, `value`)\nVALUES (%d, 18, True);\n\n"
            "INSERT INTO `weenie_properties_generator` (`object_Id`, `probability`, `weenie_Class_Id`, `init_Create`, "
            "`max_Create`, `where_Create`)\nVALUES (%d, 0.5, %d, 1, 1, 2)\n     , (%d, 1, %d, 1, 1, 2);\n\n",
            wcid, wcid, wcid - 9, wcid, wcid - 8);
    for (int i = 0; type == 10 && i < 36; i++)
        fprintf(
            out,
            "INSERT INTO `weenie_properties_emote` (`object_Id`, `category`, `probability`, `quest`, `message`)\n"
            "VALUES (%d, %d /* Category */, 0.025, NULL, 'Fine weather for it; or so they say in the next valley, "
            "where it''s seldom fine -- and where nobody has been asked since the old bridge fell in, the winter "
            "before last.')\n"
            "     , (%d, %d /* Category */, 0.05, NULL, NULL) /* Trailing comment, as each of the real rows has one "
            "*/\n"
            "     , (%d, %d /* Category */, 0.075, NULL, NULL) /* Trailing comment, as each of the real rows has "
            "one */;\n\n",
            wcid, i, wcid, i, wcid, i);
    assert_that(fclose(out) == 0);
}

// A random room's origin, or else a random point on the ground.
static lv_vec3 choose_place(writer *w, uint32_t landblock, bool is_in_room, uint32_t *cell) {
    lv_arena arena = {0};
    lv_dat_record r;
    lv_error err;
    size_t rooms;
    const lv_dat_entry *entries =
        lv_dat_entries_between(w->files.cell, landblock << 16 | 0x100, landblock << 16 | 0xFFFD, &rooms);
    lv_vec3 at = point_in(&w->random, (lv_aabb){{2, 2, 0}, {190, 190, 0}});
    *cell = is_in_room && rooms ? entries[lv_random_below(&w->random, (int)rooms)].id : landblock << 16;
    if (*cell & 0xFFFF) {
        assert_ok(lv_dat_load(w->files.cell, LV_DAT_ENV_CELL, *cell, &arena, &r, &err));
        at = r.env_cell.transform.origin;
    } else {
        float heights[256];
        lv_ground ground;
        lv_dat_default_height_table(heights);
        assert_ok(lv_dat_load(w->files.cell, LV_DAT_LANDBLOCK, *cell | LV_DAT_LANDBLOCK_WORD, &arena, &r, &err));
        assert_that(lv_sample_bytes(r.landblock.height, heights, lv_dat_id_bx(*cell), lv_dat_id_by(*cell),
                                    lv_vec3_xy(at), &ground));
        at.z = ground.z;
    }
    lv_arena_free(&arena);
    return at;
}

// Every fifth instance is the parent of the next four. The village's are mostly outdoors, and none is a hook.
static void write_landblock(writer *w, uint32_t landblock, int count) {
    FILE *out = create("part/landblocks/%04X.sql", landblock);
    fprintf(out, "DELETE FROM `landblock_instance` WHERE `landblock` = 0x%04X;\n\n", landblock);
    for (int i = 0; i < count; i++) {
        uint32_t cell;
        const uint32_t guid = 0x70000000 | landblock << 12 | (uint32_t)i;
        const lv_vec3 p = choose_place(w, landblock, landblock != VILLAGE || i % 3 == 0, &cell);
        const int index = lv_random_below(&w->random, USED_WEENIES);
        fprintf(out,
                "INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, "
                "`origin_Z`, "
                "`angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, `last_Modified`)\n"
                "VALUES (0x%08X, %d, 0x%08X, %g, %g, %g, 0.707107, 0, 0, -0.707107, %s, " DATE "); /* Thing %d */\n"
                "/* @teleloc 0x%08X [%f %f %f] 0.707107 0.000000 0.000000 -0.707107 */\n\n",
                guid, FIRST_WCID + (landblock == VILLAGE && index % 20 < 10 ? index + 10 : index), cell, p.x, p.y,
                p.z + 0.005, i % 5 ? " True" : "False", index, cell, p.x, p.y, p.z + 0.005);
        for (int k = 1; (i % 5 == 4 || i + 1 == count) && k <= i % 5; k++)
            fprintf(
                out, "%s (0x%08X, 0x%08X, " DATE ") /* Thing */%s\n",
                k > 1 ? "     ,"
                      : "INSERT INTO `landblock_instance_link` (`parent_GUID`, `child_GUID`, `last_Modified`)\nVALUES",
                guid - (uint32_t)(i % 5), guid - (uint32_t)(i % 5 - k), k < i % 5 ? "" : ";\n");
    }
    assert_that(fclose(out) == 0);
}

// All the landblocks that have rooms, and enough of the others.
static void write_landblocks(writer *w) {
    LV_ARRAY(uint32_t) sets[2] = {0}; // without rooms, and with
    for (uint32_t landblock = 0; landblock <= UINT16_MAX; landblock++)
        if (landblock != VILLAGE && lv_dat_has(w->files.cell, landblock << 16 | LV_DAT_INFO_WORD))
            assert_that(LV_PUSH(&sets[lv_dat_has(w->files.cell, landblock << 16 | LV_DAT_FIRST_ROOM)], landblock));
    sets[0].count = LANDBLOCKS - 1 - sets[1].count;
    write_landblock(w, VILLAGE, VILLAGE_INSTANCES);
    for (int set = 0; set < 2; set++) {
        const size_t total = (size_t)INSTANCES * (set ? PERCENT_IN_ROOMS : 100 - PERCENT_IN_ROOMS) / 100,
                     count = sets[set].count;
        for (size_t i = 0; i < count; i++)
            write_landblock(w, sets[set].items[i], (int)(total / count + (i < total % count)));
        free(sets[set].items);
    }
}

static void write_encounters(writer *w, int number) {
    const int land = 255 * 255, index = (int)((long)number * land / ENCOUNTER_FILES),
              landblock = index / 255 << 8 | index % 255;
    FILE *out = create("part/encounters/%04X.sql", landblock);
    fprintf(out,
            "DELETE FROM `encounter` WHERE `landblock` = 0x%04X;\n\nINSERT INTO `encounter` (`landblock`, "
            "`weenie_Class_Id`, "
            "`cell_X`, `cell_Y`, `last_Modified`)\n",
            landblock);
    for (int i = 0, count = 4 + number % 2; i < count; i++)
        fprintf(out, "%s (0x%04X, %d, %d, %d, " DATE ") /* Some Wilderness Generator */%s\n", i ? "     ," : "VALUES",
                landblock, FIRST_WCID + 20 * lv_random_below(&w->random, 40) + 19, i, lv_random_below(&w->random, 8),
                i + 1 < count ? "" : ";");
    assert_that(fclose(out) == 0);
}

// The Setups that the world's own landblocks place.
static void collect_models(writer *w) {
    lv_hashmap seen = {0};
    for (uint32_t landblock = 0; landblock <= UINT16_MAX && w->models.count < MAX_MODELS; landblock++) {
        lv_arena arena = {0};
        lv_dat_record r;
        const bool has_info = lv_dat_load(w->files.cell, LV_DAT_LANDBLOCK_INFO, landblock << 16 | LV_DAT_INFO_WORD,
                                          &arena, &r, &(lv_error){0});
        for (uint32_t i = 0; has_info && i < r.info.object_count; i++) {
            const uint32_t model = r.info.objects[i].model;
            if (lv_dat_type_of(model) == LV_DAT_SETUP && !lv_hashmap_get(&seen, model))
                assert_that(lv_hashmap_add_key(&seen, model) && LV_PUSH(&w->models, model));
        }
        lv_arena_free(&arena);
    }
    lv_hashmap_free(&seen, NULL);
}

const char *full_content(void) {
    if (lv_path_exists("content"))
        return "content";
    writer w = {.random = {1}};
    lv_error err;
    assert_ok(lv_dat_files_open(&w.files, full_dat_world(), &(lv_dat_files_options){0}, &err));
    show_status("making a server's content");
    run_child(
        WORDS("sh", "-c", "rm -rf part && mkdir -p part/encounters part/landblocks part/weenies part/weenies-patched"));
    collect_models(&w);
    for (int i = 0; i < WEENIES + PATCHED_WEENIES; i++)
        write_weenie(&w, i < WEENIES ? "weenies" : "weenies-patched", i % WEENIES);
    for (int i = 0; i < ENCOUNTER_FILES; i++)
        write_encounters(&w, i);
    write_landblocks(&w);
    free(w.models.items);
    lv_dat_files_close(&w.files);
    assert_that(rename("part", "content") == 0);
    return "content";
}
