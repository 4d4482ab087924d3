#include "support/dat_worlds.h"

lv_world *open_world(const char *path, warnings *warned) {
    lv_error err;
    lv_world *world = lv_world_open(path, &(lv_open_options){.log = log_to(warned)}, &err);
    assert_ok(world);
    return world;
}

record copy_record(const lv_dat *dat, uint32_t id) {
    lv_arena arena = {0};
    lv_reader in;
    lv_error err;
    record r = {.id = id};
    assert_ok(lv_dat_read(dat, id, &arena, &in, &err));
    put_span(&r, in.bytes, in.size);
    lv_arena_free(&arena);
    return r;
}

static lv_dat_files open_files(const char *folder) {
    lv_dat_files files;
    lv_error err;
    assert_ok(lv_dat_files_open(&files, folder, &(lv_dat_files_options){0}, &err));
    return files;
}

record vale_record(uint32_t id) {
    lv_dat_files files = open_files(VALE);
    const record r = copy_record(lv_dat_has(files.cell, id) ? files.cell : files.portal, id);
    lv_dat_files_close(&files);
    return r;
}

uint32_t first_record_from(const char *folder, uint32_t min) {
    lv_dat_files files = open_files(folder);
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries_between(files.portal, min, min | 0xFFFFFF, &count);
    assert_that(count);
    const uint32_t id = entries[0].id;
    lv_dat_files_close(&files);
    return id;
}

static void write_altered(const lv_dat *dat, const char *path, record *changes, size_t change_count) {
    size_t count, kept = 0;
    const lv_dat_entry *entries = lv_dat_entries(dat, &count);
    record *records = calloc(count, sizeof *records);
    assert_that(records);
    for (size_t i = 0; i < count; i++) {
        size_t change = 0;
        while (change < change_count && changes[change].id != entries[i].id)
            change++;
        records[kept] = change < change_count ? changes[change] : copy_record(dat, entries[i].id);
        kept += records[kept].bytes.count > 0;
    }
    write_dat(path, lv_dat_get_info(dat)->role, records, kept);
    free(records);
}

void write_altered_vale(record *changes, size_t count) {
    write_altered_copy(VALE, changes, count);
}

void write_altered_copy(const char *folder, record *changes, size_t count) {
    lv_dat_files files = open_files(folder);
    write_altered(files.cell, CELL_FILE, changes, count);
    write_altered(files.portal, PORTAL_FILE, changes, count);
    lv_dat_files_close(&files);
}

typedef struct row_reader {
    size_t count;
    row_check *check;
    void *context;
} row_reader;

static void read_row(void *context, const lv_csv *row) {
    const row_reader *reader = context;
    double cells[16];
    for (size_t i = 0; i < reader->count; i++)
        cells[i] = strtod(lv_csv_field(row, i), NULL);
    reader->check(reader->context, cells, lv_csv_field(row, reader->count));
}

void for_each_row(const char *path, size_t count, row_check *check, void *context) {
    for_each_csv_row(path, read_row, &(row_reader){count, check, context});
}
