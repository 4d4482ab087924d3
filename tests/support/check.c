#include "support/check.h"

#include "core/text.h"
#include "os/system.h"

_Noreturn void check_fail(const char *file, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprint_error(format, args);
    va_end(args);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_near(double actual, double wanted, double tolerance, const char *what, const char *file, int line) {
    if (!(fabs(actual - wanted) <= tolerance))
        check_fail(file, line, "%s is %.9f, not within %g of %.9f", what, actual, tolerance, wanted);
}

void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = lv_system_fopen(path, "wb");
    CHECK(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) {
    write_file(path, text, strlen(text));
}

void make_folder(const char *path) {
    assert_that(lv_path_is_folder(path) || lv_system_make_folder(path, false));
}

lv_bytes read_file(const char *path) {
    lv_bytes bytes = {0};
    lv_error err;
    assert_ok(lv_file_read_all(path, SIZE_MAX, &bytes, &err));
    return bytes;
}

void copy_file(const char *from, const char *to) {
    const lv_bytes bytes = read_file(from);
    write_file(to, bytes.items, bytes.count);
    free(bytes.items);
}

size_t count_files(const char *folder) {
    lv_paths paths = {0};
    lv_error err;
    assert_ok(lv_folder_list(folder, &paths, &err));
    const size_t count = paths.count;
    lv_paths_free(&paths);
    return count;
}

static void collect(void *user, const char *message) {
    warnings *collected = user;
    collected->count++;
    lv_text_append(collected->text, sizeof collected->text, message);
    lv_text_append(collected->text, sizeof collected->text, "\n");
}

lv_log log_to(warnings *collected) {
    *collected = (warnings){0};
    return (lv_log){collect, collected};
}

lv_vec3 point_in(lv_random *random, lv_aabb box) {
    lv_vec3 p;
    p.x = lv_random_between(random, box.min.x, box.max.x);
    p.y = lv_random_between(random, box.min.y, box.max.y);
    p.z = lv_random_between(random, box.min.z, box.max.z);
    return p;
}

bool choose_test(const struct CMUnitTest *tests, size_t count, const char *name) {
    bool is_known = !name;
    for (size_t i = 0; i < count && !is_known; i++)
        is_known = strcmp(name, tests[i].name) == 0;
    cmocka_set_test_filter(name ? name : "*");
    return is_known;
}
