// The system's reports of changes in folders.
#include "os/folder_watch.h"
#include "os/thread.h"
#include "support/check.h"

#ifdef _WIN32 // Wine does not report changes in the inner folders that are there from the start
#define SAVED "watched/new.sql"
#else
#define SAVED "watched/inner/new.sql"
#endif

static void a_save_is_reported_and_then_forgotten(void **state) {
    lv_paths folders = {0};
    make_folder("watched");
    make_folder("watched/inner");
    assert_true(lv_path_list_split("watched\nwatched/inner", &folders));
    lv_folder_watch *watch = lv_folder_watch_open(&folders);
    lv_paths_free(&folders);
    if (!watch)
        skip();
    assert_false(lv_folder_watch_has_changed(watch));
    write_text(SAVED, "");
    for (int waits = 0; !lv_folder_watch_has_changed(watch); waits++) { // the limit only ends a run that has failed
        assert_that(waits < 3000);
        lv_sleep(0.01);
    }
    for (int reports = 0; lv_folder_watch_has_changed(watch); reports++)
        assert_that(reports < 10);
    lv_folder_watch_close(watch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_is_reported_and_then_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
