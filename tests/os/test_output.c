#define _GNU_SOURCE // NOLINT(*-reserved-identifier,cert-*): for O_TMPFILE

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <process.h>
#else
#include <sys/resource.h>
#include <sys/wait.h>
#endif

#include "os/inputs.h"
#include "os/output.h"
#include "support/check.h"

static bool write_many(FILE *stream, const void *text, lv_error *err) {
    for (int i = 0; i < 10000; i++)
        fputs(text, stream);
    return true;
}

static bool write_and_fail(FILE *stream, const void *text, lv_error *err) {
    return write_many(stream, text, err) && LV_FAIL(err, LV_ERROR_LIMIT, "too much");
}

static void assert_size(const char *path, size_t size) {
    lv_bytes bytes = read_file(path);
    assert_int_equal(bytes.count, size);
    free(bytes.items);
}

static void a_file_is_replaced_byte_for_byte_and_gets_a_new_stamp(void **state) {
    const char *path = "H\u00F6he \u5730\u56F3/\U0001F3E0.txt";
    lv_error err;
    assert_ok(lv_output_make_folders(path, &err));
    assert_ok(lv_output_save(path, write_many, "a\n", &err));
    const lv_file_stamp stamp = lv_file_stamp_of(path);
    assert_ok(lv_output_save(path, write_many, "\x1A\n", &err));
    assert_size(path, 20000);
    assert_that(stamp && lv_file_stamp_of(path) != stamp && lv_file_stamp_of(path) == lv_file_stamp_of(path));
    assert_int_equal(count_files("H\u00F6he \u5730\u56F3"), 1);
}

static void names_and_paths_may_be_long(void **state) {
    char path[600];
    snprintf(path, sizeof path, "%0200d/%0255d", 1, 2);
    lv_error err;
    assert_ok(lv_output_make_folders(path, &err));
    assert_ok(lv_output_save(path, write_many, "a", &err));
    assert_size(path, 10000);
}

static void a_failed_batch_replaces_nothing_and_removes_its_folders(void **state) {
    make_folder("batch");
    write_text("batch/old", "yesterday");
    lv_output_batch batch = {0};
    lv_error err;
    assert_ok(lv_output_batch_add(&batch, "batch/old", write_many, "today", &err));
    assert_ok(lv_output_batch_make_folders(&batch, "batch/a/b/copy", &err));
    assert_ok(lv_output_batch_add_copy(&batch, "batch/old", "batch/a/b/copy", &err));
    const bool ok = lv_output_batch_add(&batch, "batch/new", write_and_fail, "x", &err);
    assert_fails(lv_output_batch_end(&batch, ok, &err), LV_ERROR_LIMIT, "batch/new: cannot be written: too much");
    assert_size("batch/old", 9);
    assert_int_equal(count_files("batch"), 1);
}

static void write_errors_name_the_file_and_the_cause(void **state) {
    lv_error err;
    assert_fails(lv_output_save("nowhere/file", write_many, "new", &err), LV_ERROR_IO, "its folder does not exist");
    assert_fails(lv_output_save(".", write_many, "new", &err), LV_ERROR_IO, "it is a folder");
    write_text("kept", "yesterday");
    assert_int_equal(chmod("kept", 0444), 0);
    assert_fails(lv_output_save("kept", write_many, "new", &err), LV_ERROR_IO,
                 "kept: cannot be written: it is read-only");
    assert_size("kept", 9);
}

static void a_device_is_written_to_directly(void **state) {
    const char *device = LV_HAS_DRIVES ? "NUL" : "/dev/null";
    lv_error err;
    assert_ok(lv_output_save(device, write_many, "new", &err));
    assert_fails(lv_file_open(device, &err), LV_ERROR_WRONG_KIND, "a device");
}

enum { DIED = 42 };

// Exits without cleaning up, with one temporary file complete and another half written.
static bool die(FILE *stream, const void *text, lv_error *err) {
    write_many(stream, text, err);
    _exit(DIED);
}

static void save_and_die(void) {
    lv_output_batch batch = {0};
    lv_error err;
    if (lv_output_batch_add(&batch, "killed/old", write_many, "today", &err))
        lv_output_batch_add(&batch, "killed/new", die, "today", &err);
    _exit(1);
}

#ifdef _WIN32

static void a_kill_leaves_the_old_file_and_no_temporary_files(void **state) {
    make_folder("killed");
    write_text("killed/old", "yesterday");
    assert_int_equal(_spawnl(_P_WAIT, _pgmptr, "test", "die", NULL), DIED);
    assert_size("killed/old", 9);
    assert_int_equal(count_files("killed"), 1);
}

static void a_file_that_another_program_has_open_is_not_replaced(void **state) {
    make_folder("held");
    write_text("held/old", "yesterday");
    FILE *holder = fopen("held/old", "rb");
    lv_error err;
    assert_fails(lv_output_save("held/old", write_many, "new", &err), LV_ERROR_IO, "another program is using it");
    fclose(holder);
    assert_size("held/old", 9);
    assert_int_equal(count_files("held"), 1);
}

#else

static bool has_unnamed_files(void) {
#ifdef O_TMPFILE
    return close(open(".", O_TMPFILE | O_WRONLY, 0600)) == 0;
#else
    return false;
#endif
}

static void a_kill_leaves_the_old_file_and_no_temporary_files(void **state) {
    make_folder("killed");
    write_text("killed/old", "yesterday");
    if (fork() == 0)
        save_and_die();
    int status;
    assert_that(wait(&status) > 0 && WEXITSTATUS(status) == DIED);
    assert_size("killed/old", 9);
    assert_int_equal(count_files("killed"), has_unnamed_files() ? 1 : 3);
}

static void a_full_disk_leaves_the_old_file_and_no_temporary_files(void **state) {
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

static void a_batch_may_have_more_files_than_can_be_open(void **state) {
    enum { MAX_OPEN = 64, FILES = MAX_OPEN + 10 };
    make_folder("many");
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){MAX_OPEN, before.rlim_max});
    lv_output_batch batch = {0};
    lv_error err;
    bool ok = true;
    for (int i = 0; ok && i < FILES; i++) {
        char path[32];
        snprintf(path, sizeof path, "many/%d", i);
        ok = lv_output_batch_add(&batch, path, write_many, "", &err);
    }
    ok = lv_output_batch_end(&batch, ok, &err);
    setrlimit(RLIMIT_NOFILE, &before);
    assert_ok(ok);
    assert_int_equal(count_files("many"), FILES);
}

static unsigned mode_after_saving(const char *path) {
    lv_error err;
    assert_ok(lv_output_save(path, write_many, "new", &err));
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static void a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions(void **state) {
    umask(022);
    assert_int_equal(mode_after_saving("shared"), 0644);
    assert_int_equal(chmod("shared", 0760), 0);
    assert_int_equal(mode_after_saving("shared"), 0760);
}

static void a_dangling_link_is_followed(void **state) {
    make_folder("links");
    assert_that(symlink("../target", "links/link") == 0 && symlink("loop", "loop") == 0);
    lv_error err;
    assert_ok(lv_output_save("links/link", write_many, "a", &err));
    assert_size("target", 10000);
    assert_ok(lv_output_save("links/link", write_many, "new", &err));
    assert_size("target", 30000);
    assert_fails(lv_output_save("loop", write_many, "new", &err), LV_ERROR_IO, "loop: cannot be written");
}

#endif

int main(int argc, char **argv) {
    if (argc > 1)
        save_and_die();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_byte_for_byte_and_gets_a_new_stamp),
        cmocka_unit_test(names_and_paths_may_be_long),
        cmocka_unit_test(a_failed_batch_replaces_nothing_and_removes_its_folders),
        cmocka_unit_test(write_errors_name_the_file_and_the_cause),
        cmocka_unit_test(a_device_is_written_to_directly),
        cmocka_unit_test(a_kill_leaves_the_old_file_and_no_temporary_files),
#ifdef _WIN32
        cmocka_unit_test(a_file_that_another_program_has_open_is_not_replaced),
#else
        cmocka_unit_test(a_full_disk_leaves_the_old_file_and_no_temporary_files),
        cmocka_unit_test(a_batch_may_have_more_files_than_can_be_open),
        cmocka_unit_test(a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions),
        cmocka_unit_test(a_dangling_link_is_followed),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
