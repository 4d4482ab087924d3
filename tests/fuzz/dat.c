// Fuzz targets for dat files: the container, each record type on its own, and a whole world of fuzzed records.
#include "formats/dat/references.h"
#include "fuzz/fuzz.h"
#include "layers/dat/dat_world.h"
#include "layers/dat/textures.h"
#include "scene/open.h"
#include "support/dat_records.h"
#include "tools/records/diff.h"
#include "tools/records/preview.h"
#include "tools/records/uses.h"

enum { MAX_RECORDS = 200 };

void fuzz_container(fuzz_input in) {
    lv_error err;
    save_input("fuzzed.dat", in);
    lv_dat *dat = lv_dat_open("fuzzed.dat", fuzz_log(), &err);
    if (!check_result(dat, &err, "fuzzed.dat"))
        return;
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(dat, &count);
    for (size_t i = 0; i < count && i < MAX_RECORDS; i++) {
        lv_arena arena = {0};
        lv_reader reader;
        REQUIRE(i == 0 || entries[i - 1].id <= entries[i].id);
        check_result(lv_dat_read(dat, entries[i].id, &arena, &reader, &err), &err, "fuzzed.dat");
        lv_arena_free(&arena);
    }
    lv_dat_close(dat);
}

static void decode_image(const lv_dat_image *image, unsigned choice) {
    static lv_rgba colours[2048];
    const lv_dat_palette palette = {choice & 2 ? 256 : LV_COUNT(colours), colours};
    lv_image out = {0};
    lv_error err;
    if (image->format != LV_DAT_JPEG && lv_dat_decode_image(image, palette, choice & 4, &out, &err))
        REQUIRE(out.width == (int)image->width && out.height == (int)image->height);
    lv_image_free(&out);
}

static const lv_dat_files *vale_files(void) {
    static lv_dat_files vale;
    REQUIRE(vale.cell || lv_dat_files_open(&vale, VALE, &(lv_dat_files_options){0}, &(lv_error){0}));
    return &vale;
}

// The last byte chooses between the old and the modern format.
void fuzz_record(lv_dat_type type, fuzz_input in) {
    const unsigned choice = pop_byte(&in);
    uint8_t *exact = malloc(in.size); // an exact-size copy, so that the sanitizer sees a read of one byte too many
    REQUIRE(exact);
    lv_arena arena = {0};
    lv_reader reader = {.bytes = memcpy(exact, in.bytes, in.size),
                        .size = in.size,
                        .arena = &arena,
                        .path = "fuzzed.dat",
                        .id = in.size >= 4 ? lv_le32(in.bytes) : 0,
                        .is_old = choice & 1};
    lv_dat_record parsed;
    lv_error err;
    if (check_result(lv_dat_parse(&reader, type, &parsed, &err), &err, "fuzzed.dat")) {
        lv_dat_missing_reference(vale_files(), type, reader.id, &parsed);
        json_t *tree = lv_record_tree(type, reader.id, &parsed);
        REQUIRE(tree && strlen(lv_field_format(tree).text) < sizeof(lv_field_text));
        json_decref(tree);
        if (type == LV_DAT_IMAGE)
            decode_image(&parsed.image, choice);
    }
    lv_arena_free(&arena);
    free(exact);
}

static size_t find_separator(fuzz_input in, size_t from) {
    while (from + 8 <= in.size && lv_le32(in.bytes + from) != lv_le32((const uint8_t *)RECORD_SEPARATOR))
        from++;
    return from + 8 <= in.size ? from : in.size;
}

// A record whose id has a top byte of 0 goes in the cell file. That keeps landblocks near the origin, so the world is
// small, and no portal file type has such ids.
static size_t split_records(fuzz_input in, lv_dat_role role, record records[MAX_RECORDS]) {
    size_t count = 0;
    for (size_t at = find_separator(in, 0), end; at < in.size && count < MAX_RECORDS; at = end) {
        const uint32_t id = lv_le32(in.bytes + at + 4);
        end = find_separator(in, at + 8);
        if ((id >> 24 == 0) != (role == LV_DAT_CELL) || end == at + 8)
            continue;
        records[count] = (record){.id = id};
        put_span(&records[count++], in.bytes + at + 8, end - at - 8);
    }
    return count;
}

static void use_assets(lv_world *world, const uint32_t *ids, size_t count) {
    const lv_terrain *terrain = lv_world_terrain(world);
    lv_fault_finder finder = {fuzz_log()};
    terrain->ops->find_faults(terrain, &finder);
    for (size_t i = 0; i < count; i++) {
        const lv_dat_type type = lv_dat_type_of(ids[i]);
        lv_model collision_model = {0};
        lv_image image = {0};
        if (type == LV_DAT_GFX_OBJ || type == LV_DAT_SETUP) {
            lv_assets_model(lv_world_assets(world), ids[i]);
            lv_assets_load_collision_model(lv_world_assets(world), ids[i], &collision_model);
            lv_assets_find_faults(lv_world_assets(world), ids[i], &finder);
        } else if (type == LV_DAT_SURFACE_TEXTURE) {
            lv_assets_texture(lv_world_assets(world), lv_dat_texture_id(ids[i], 0, i % 2), &image, &(lv_error){0});
        }
        lv_model_free(&collision_model);
        lv_image_free(&image);
    }
    lv_hashmap_free(&finder.verified, NULL);
}

static bool check_difference(void *context, const lv_dat_difference *difference, lv_error *err) {
    REQUIRE(*difference->detail && strlen(difference->detail) < LV_DETAIL_SIZE);
    return true;
}

static bool ignore_use(void *context, const lv_use *use, lv_bytes *out) {
    return true;
}

static bool ignore_uses(void *context, const void *results, size_t size, lv_error *err) {
    return true;
}

static void examine_records(const lv_world *world, uint32_t id) {
    const lv_dat_files *files = &lv_dat_database_of(world)->files;
    lv_dat_graph graph;
    lv_image preview = {0};
    lv_error err;
    REQUIRE(lv_dat_diff(vale_files(), files, &(lv_dat_diff_options){.visit = check_difference}, &err));
    REQUIRE(lv_dat_graph_build(files, fuzz_log(), (lv_monitor){0}, &graph, &err));
    check_result(
        lv_find_uses(world, &graph, &(lv_use_search){{id}, .produce = ignore_use, .consume = ignore_uses}, &err), &err,
        "");
    check_result(lv_record_preview(files, (lv_dat_key){id}, &preview, &err), &err, "");
    lv_image_free(&preview);
    lv_dat_graph_free(&graph);
}

void fuzz_dat_world(fuzz_input in) {
    record records[MAX_RECORDS];
    uint32_t ids[MAX_RECORDS];
    write_old_format(pop_byte(&in) & 1);
    remove(CELL_FILE);
    remove(PORTAL_FILE);
    write_tidy_dat(CELL_FILE, LV_DAT_CELL, records, split_records(in, LV_DAT_CELL, records));
    const size_t count = split_records(in, LV_DAT_PORTAL, records);
    for (size_t i = 0; i < count; i++)
        ids[i] = records[i].id;
    write_tidy_dat(PORTAL_FILE, LV_DAT_PORTAL, records, count);
    lv_error err;
    lv_world *world = lv_world_open(CELL_FILE, &(lv_open_options){.log = fuzz_log()}, &err);
    if (check_result(world, &err, ".dat")) {
        use_assets(world, ids, count);
        probe_world(world);
        if (count && ids[in.size % count])
            examine_records(world, ids[in.size % count]);
    }
    lv_world_close(world);
}
