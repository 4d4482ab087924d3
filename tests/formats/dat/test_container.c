// The dat container: its directory, block chains and compression, and how the files of a world are found.
#include <unistd.h>

#include "formats/dat/files.h"
#include "support/check.h"
#include "support/dat_writer.h"

#define FILE_NAME "made.dat"

static record counting_record(uint32_t id, size_t size) {
    record r = {.id = id};
    for (size_t i = 0; i < size; i++)
        put_u8(&r, (unsigned)(id + i * 7 + i / 256));
    return r;
}

static bool read_back(const lv_dat *dat, uint32_t id, size_t size, lv_error *err) {
    lv_arena arena = {0};
    lv_reader in;
    const bool ok = lv_dat_read(dat, id, &arena, &in, err);
    record expected = counting_record(id, size);
    assert_that(!ok || (in.size == size && memcmp(in.bytes, expected.bytes.items, size) == 0));
    free(expected.bytes.items);
    lv_arena_free(&arena);
    return ok;
}

static lv_dat *open_test_file(warnings *warned) {
    lv_error err;
    lv_dat *dat = lv_dat_open(FILE_NAME, log_to(warned), &err);
    assert_ok(dat);
    return dat;
}

// Ids are scrambled, as editing tools can leave them, and some have the top bit set.
static uint32_t id_of(size_t index) {
    return (uint32_t)(index + 1) * 2654435761U;
}

static void write_many(size_t count) {
    record *records = calloc(count, sizeof *records);
    assert_that(records);
    for (size_t i = 0; i < count; i++) {
        records[i] = counting_record(id_of(i), 1 + i % 800);
        records[i].compressed = i % 50 == 7;
    }
    write_dat(FILE_NAME, LV_DAT_PORTAL, records, count);
    free(records);
}

static void every_record_of_a_deep_unsorted_directory_reads_back(void **state) {
    write_many(5000);
    warnings warned;
    lv_dat *dat = open_test_file(&warned);
    size_t count;
    lv_error err;
    lv_dat_entries(dat, &count);
    assert_int_equal(count, 5000);
    for (size_t i = 0; i < 5000; i++)
        assert_ok(read_back(dat, id_of(i), 1 + i % 800, &err));
    assert_fails(read_back(dat, 5, 1, &err), LV_ERROR_MISSING, "made.dat: record 0x00000005: is not in the file");
    assert_int_equal(warned.count, 0);
    lv_dat_close(dat);
}

static void a_broken_chain_loses_only_its_own_record(void **state) {
    const struct {
        uint32_t link;
        const char *cause;
    } links[] = {
        {0, "ends 69748 bytes early"}, {0x80000500, "a free block"}, {0x7FFFFF00, "beyond the end of the file"}};
    for (size_t i = 0; i < LV_COUNT(links); i++) {
        WRITE_DAT(FILE_NAME, LV_DAT_PORTAL, counting_record(1, 70000), counting_record(2, 70000),
                  counting_record(3, 0));
        poke_u32(FILE_NAME, DAT_FIRST_BLOCK, links[i].link);
        warnings warned;
        lv_dat *dat = open_test_file(&warned);
        lv_error err;
        assert_fails(read_back(dat, 1, 70000, &err), LV_ERROR_CORRUPT, links[i].cause);
        assert_ok(read_back(dat, 2, 70000, &err));
        assert_that(lv_dat_has(dat, 2) && !lv_dat_has(dat, 3));
        lv_dat_close(dat);
    }
}

static void a_wrong_decompressed_length_is_refused(void **state) {
    const uint32_t lengths[] = {599, 601, 0x7FFFFFFF};
    for (size_t i = 0; i < LV_COUNT(lengths); i++) {
        record packed = counting_record(1, 600);
        packed.compressed = true;
        write_dat(FILE_NAME, LV_DAT_PORTAL, &packed, 1);
        poke_u32(FILE_NAME, DAT_FIRST_BLOCK + 4, lengths[i]);
        warnings warned;
        lv_dat *dat = open_test_file(&warned);
        lv_error err;
        assert_fails(read_back(dat, 1, 600, &err), LV_ERROR_CORRUPT, "compressed");
        lv_dat_close(dat);
    }
}

static void a_directory_that_loops_loses_that_branch_with_one_warning(void **state) {
    write_many(200);
    const uint32_t root = peek_u32(FILE_NAME, DAT_ROOT_AT);
    poke_u32(FILE_NAME, root + 4, root);
    poke_u32(FILE_NAME, root + 8, 0x7FFFFF00);
    warnings warned;
    lv_dat *dat = open_test_file(&warned);
    assert_int_equal(warned.count, 1);
    assert_contains(warned.text, "the directory loops");
    assert_that(!lv_dat_has(dat, id_of(0)) && lv_dat_has(dat, id_of(199)));
    lv_dat_close(dat);
}

static void a_file_that_cannot_be_used_says_why(void **state) {
    lv_error err;
    write_many(3);
    poke_u32(FILE_NAME, peek_u32(FILE_NAME, DAT_ROOT_AT) + 4 + 248, 62);
    assert_fails(lv_dat_open(FILE_NAME, (lv_log){0}, &err), LV_ERROR_CORRUPT, "it claims 62 entries");
    assert_int_equal(truncate(FILE_NAME, 0x500), 0);
    assert_fails(lv_dat_open(FILE_NAME, (lv_log){0}, &err), LV_ERROR_CORRUPT, "made.dat: truncated: it has 1280 of");
    poke_u32(FILE_NAME, 0x144, 4);
    assert_fails(lv_dat_open(FILE_NAME, (lv_log){0}, &err), LV_ERROR_CORRUPT, "a block size of 4");
    poke_u32(FILE_NAME, 0x140, 0);
    assert_fails(lv_dat_open(FILE_NAME, (lv_log){0}, &err), LV_ERROR_WRONG_KIND, "not a dat file");
}

static void junk_in_the_stated_size_does_no_harm(void **state) {
    write_many(3);
    poke_u32(FILE_NAME, DAT_SIZE_AT, 0xCDCDCDCD);
    warnings warned;
    lv_dat *dat = open_test_file(&warned);
    assert_true(lv_dat_has(dat, id_of(2)));
    lv_dat_close(dat);
}

static void assert_opens(const char *path, const char *cell, const char *portal) {
    lv_dat_files files;
    lv_error err;
    assert_ok(lv_dat_files_open(&files, path, &(lv_dat_files_options){0}, &err));
    assert_string_equal(lv_path_name(lv_dat_path(files.cell)), cell);
    assert_string_equal(lv_path_name(lv_dat_path(files.portal)), portal);
    lv_dat_files_close(&files);
}

static void sibling_files_are_found_by_name_in_any_case_or_by_header(void **state) {
    lv_dat_files files;
    lv_error err;
    make_folder("My Games");
    write_dat("My Games/CLIENT_CELL_1.DAT", LV_DAT_CELL, NULL, 0);
    write_dat("My Games/backup.dat", LV_DAT_CELL, NULL, 0);
    write_text("My Games/notes.dat", "not a dat file");
    assert_fails(lv_dat_files_open(&files, "My Games", &(lv_dat_files_options){LV_DAT_PORTAL}, &err), LV_ERROR_MISSING,
                 "holds no client_portal.dat");
    write_dat("My Games/art.Dat", LV_DAT_PORTAL, NULL, 0);
    assert_opens("My Games/", "CLIENT_CELL_1.DAT", "art.Dat");
    assert_opens("My Games/backup.dat", "backup.dat", "art.Dat");
    write_dat("My Games/more art.dat", LV_DAT_PORTAL, NULL, 0);
    assert_fails(lv_dat_files_open(&files, "My Games", &(lv_dat_files_options){0}, &err), LV_ERROR_USAGE,
                 "could each be");
    assert_opens("My Games/more art.dat", "CLIENT_CELL_1.DAT", "more art.dat");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_of_a_deep_unsorted_directory_reads_back),
        cmocka_unit_test(a_broken_chain_loses_only_its_own_record),
        cmocka_unit_test(a_wrong_decompressed_length_is_refused),
        cmocka_unit_test(a_directory_that_loops_loses_that_branch_with_one_warning),
        cmocka_unit_test(a_file_that_cannot_be_used_says_why),
        cmocka_unit_test(junk_in_the_stated_size_does_no_harm),
        cmocka_unit_test(sibling_files_are_found_by_name_in_any_case_or_by_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
