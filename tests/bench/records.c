// Searching and comparing every record of the full-size world, beside verifying them.
#include "bench/bench.h"
#include "support/dat_worlds.h"

#define IN_SHELL(words) WORDS("sh", "-c", words, LANDVIEW, world)

enum { PATCH_STEP = 50 }; // one record in this many is changed

// The byte that changes is a height, or in a room a part of a rotation or of a room's number.
static void write_patch(const char *world) {
    lv_dat_files files;
    lv_error err;
    size_t count;
    show_status("patching the dat world");
    assert_ok(lv_dat_files_open(&files, world, &(lv_dat_files_options){0}, &err));
    const lv_dat_entry *entries = lv_dat_entries(files.cell, &count);
    record *records = calloc(count, sizeof *records);
    assert_that(records);
    for (size_t i = 0; i < count; i++) {
        const lv_dat_type type = lv_dat_cell_file_type_of(entries[i].id);
        records[i] = copy_record(files.cell, entries[i].id);
        if (i % PATCH_STEP == 0 && (type == LV_DAT_LANDBLOCK || type == LV_DAT_ENV_CELL))
            records[i].bytes.items[records[i].bytes.count - 12] ^= 1;
    }
    make_folder("patched");
    write_tidy_dat("patched/" CELL_FILE, LV_DAT_CELL, records, count);
    copy_file(lv_dat_path(files.portal), "patched/" PORTAL_FILE);
    free(records);
    lv_dat_files_close(&files);
}

static void count_row(void *count, const lv_csv *row) {
    ++*(size_t *)count;
}

static void report_rows(const char *path) {
    size_t count = 0;
    for_each_csv_row(path, count_row, &count);
    report_match(count > 0, "%zu rows in %s", count, path);
}

void bench_records(void) {
    const char *world = full_dat_world();
    if (!lv_path_exists("patched/" PORTAL_FILE))
        write_patch(world);
    show_status("reading every record");
    child_result c[4];
    run_interleaved((const char *const *[]){WORDS(LANDVIEW, "dat", "verify", world),
                                            IN_SHELL("\"$0\" dat uses \"$1\" 0x080043C0 >walls.csv"),
                                            IN_SHELL("\"$0\" dat uses \"$1\" 0x02001282 >trees.csv"),
                                            IN_SHELL("\"$0\" dat diff \"$1\" patched >changes.csv")},
                    4, c);
    report_ratio("dat uses, a wall's Surface / dat verify", c[1].seconds, c[0].seconds, "s", AT_MOST, 3);
    report_ratio("dat uses, a tree / dat verify", c[2].seconds, c[0].seconds, "s", AT_MOST, 3);
    report_ratio("dat diff, 2% of the cell file changed / dat verify", c[3].seconds, c[0].seconds, "s", AT_MOST, 3);
    report_rows("walls.csv");
    report_rows("trees.csv");
    report_rows("changes.csv");
}
