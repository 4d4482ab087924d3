// The part of check.h that needs iconv.
#include "formats/text/encoding.h"
#include "support/check.h"

lv_table read_table(const char *path, const char *const *columns, size_t count) {
    lv_table table = {0};
    lv_error err;
    assert_ok(lv_table_read(path, NULL, columns, count, NULL, &table, &err));
    CHECK(table.count, "%s has no rows", path);
    return table;
}

void for_each_csv_row(const char *path, void (*check)(void *context, const lv_csv *row), void *context) {
    lv_bytes text = read_file(path);
    lv_error err;
    assert_ok(lv_encoding_normalise(&text, NULL, &err));
    lv_csv csv = {.next = text.items, .separator = ',', .line = 1};
    assert_ok(lv_csv_read_row(&csv, &err));
    do {
        assert_ok(lv_csv_read_row(&csv, &err));
        check(context, &csv);
    } while (*csv.next);
    lv_csv_free(&csv);
    free(text.items);
}
