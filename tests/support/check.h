// The header that every test includes: cmocka, more assertions, scratch files and a warning collector.
//
//     static void a_missing_file_is_an_error(void **state) {
//         lv_error err;
//         assert_fails(lv_file_open("absent", &err), LV_ERROR_MISSING, "absent: no such");
//     }
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/text/csv.h"
#include "formats/text/table.h"
#include "math/random.h"
#include "math/vec.h"

// A failed cmocka assertion never returns, but is not declared _Noreturn, so static analysers would follow the path on.
_Noreturn void check_fail(const char *file, int line, const char *format, ...) LV_PRINTF(3);

#define CHECK(condition, ...) ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, __VA_ARGS__))

#define assert_that(condition) CHECK(condition, "%s", #condition)

// For a call that reports failure in a variable named `err`.
#define assert_ok(call) CHECK(call, "%s: %s", #call, err.message)

#define assert_fails(call, wanted_code, words)                                                                         \
    (CHECK(!(call), "%s succeeded", #call), assert_int_equal(err.code, wanted_code),                                   \
     assert_contains(err.message, words))

#define assert_contains(text, part) CHECK(strstr(text, part), "\"%s\" is not in \"%s\"", part, text)

#define assert_near(actual, wanted, tolerance) check_near(actual, wanted, tolerance, #actual, __FILE__, __LINE__)
#define assert_near_vec3(actual, tolerance, ...)                                                                       \
    assert_near(lv_vec3_distance(actual, (lv_vec3){__VA_ARGS__}), 0, tolerance)

void check_near(double actual, double wanted, double tolerance, const char *what, const char *file, int line);

// A uniformly random point in a box.
lv_vec3 point_in(lv_random *random, lv_aabb box);

// Restricts the run to the named test, unless `name` is NULL. False if there is no such test.
bool choose_test(const struct CMUnitTest *tests, size_t count, const char *name);

// A test program runs in a folder of its own, which is emptied first, so tests use plain relative paths.
void write_file(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void make_folder(const char *path);
lv_bytes read_file(const char *path);
void copy_file(const char *from, const char *to);
size_t count_files(const char *folder);

// Reads the named columns of a CSV file as numbers, row after row.
#define READ_TABLE(path, ...)                                                                                          \
    read_table(path, (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))
lv_table read_table(const char *path, const char *const *columns, size_t count);

// Calls `check` with each row after the header.
void for_each_csv_row(const char *path, void (*check)(void *context, const lv_csv *row), void *context);

static inline double number_in(const lv_csv *row, size_t field) {
    return strtod(lv_csv_field(row, field), NULL);
}

// Collects warnings.
typedef struct warnings {
    int count;
    char text[4 * LV_MESSAGE_SIZE];
} warnings;

// Clears `collected`, and returns a log that appends to it.
lv_log log_to(warnings *collected);

#define VALE LV_TEST_DATA "/dat-vale"
#define FAIR LV_TEST_DATA "/dat-fair"
#define GEO LV_TEST_DATA "/geo/"

// The exit status that CTest reports as a skip.
enum { SKIPPED = 77 };
