// The progress line on a terminal, and its absence in a file.
#include <unistd.h>

#include "cli/progress.h"
#include "support/check.h"

#ifdef _WIN32
#include <fcntl.h>
#define pipe(ends) _pipe(ends, 4096, _O_BINARY)
#endif

static void read_until(int fd, char *text, size_t size, const char *wanted) {
    for (size_t length = strlen(text); !strstr(text, wanted); length++)
        assert_that(length + 1 < size && read(fd, text + length, 1) == 1);
}

static void progress_shows_seconds_or_a_percentage_and_is_erased_for_messages(void **state) {
    int ends[2];
    assert_that(pipe(ends) == 0);
    lv_progress progress;
    lv_progress_init(&progress, fdopen(ends[1], "wb"), true);
    char text[4096] = "";
    lv_progress_begin(&progress, "flying");
    read_until(ends[0], text, sizeof text, " s");
    assert_memory_equal(text, "flying: ", 8);
    lv_progress_set(&progress, 0.25);
    read_until(ends[0], text, sizeof text, "flying: 25%");
    lv_progress_print(&progress, "a warning");
    read_until(ends[0], text, sizeof text, "25%\r           \ra warning\n");
    lv_progress_set(&progress, 0.5);
    read_until(ends[0], text, sizeof text, "50%");
    lv_progress_free(&progress);
    fclose(progress.stream);
    while (read(ends[0], text + strlen(text), 1) == 1)
        continue;
    assert_string_equal(strrchr(text, '%'), "%\r           \r");
    close(ends[0]);
}

static void a_file_receives_messages_but_no_progress(void **state) {
    lv_progress progress;
    lv_progress_init(&progress, tmpfile(), false);
    lv_progress_begin(&progress, "flying");
    assert_null(progress.thread);
    lv_progress_print(&progress, "a warning");
    lv_progress_free(&progress);
    assert_int_equal(ftell(progress.stream), strlen("a warning\n"));
    fclose(progress.stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(progress_shows_seconds_or_a_percentage_and_is_erased_for_messages),
        cmocka_unit_test(a_file_receives_messages_but_no_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
