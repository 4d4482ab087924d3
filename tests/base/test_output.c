#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/output.h"
#include "support/check.h"

static bool write_many(FILE *stream, const void *text, lv_error *err) {
    for (int i = 0; i < 10000; i++)
        fputs(text, stream);
    return true;
}

static void assert_size(const char *path, size_t size) {
    lv_bytes bytes = read_file(path);
    assert_int_equal(bytes.count, size);
    free(bytes.items);
}

static void a_full_disk_leaves_the_old_file_and_no_litter(void **state) {
    make_folder("full");
    write_text("full/old", "yesterday");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, before.rlim_max});
    lv_error err;
    const bool saved = lv_output_save("full/old", write_many, "today", &err);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_fails(saved, LV_ERROR_IO, "full/old: cannot be written");
    assert_size("full/old", 9);
    assert_int_equal(count_files("full"), 1);
}

static void a_link_is_followed_and_a_missing_folder_is_named(void **state) {
    write_text("target", "old");
    assert_int_equal(symlink("target", "link"), 0);
    lv_error err;
    assert_ok(lv_output_save("link", write_many, "new", &err));
    assert_size("target", 30000);
    assert_fails(lv_output_save("nowhere/file", write_many, "new", &err), LV_ERROR_IO, "its folder does not exist");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_leaves_the_old_file_and_no_litter),
        cmocka_unit_test(a_link_is_followed_and_a_missing_folder_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
