#include <signal.h>
#include <unistd.h>

#include "os/subprocess.h"
#include "support/check.h"

typedef enum behaviour { RESPOND, CRASH, ABORT, HANG, EXHAUST_MEMORY } behaviour;

static void crash(void) {
#ifdef _WIN32 // there, raise() does not cause a structured exception
    __builtin_trap();
#else
    raise(SIGSEGV);
#endif
}

static void job(const void *request, size_t size, lv_resource_limits *limits, FILE *out) {
    behaviour how;
    memcpy(&how, request, sizeof how);
    if (how == CRASH)
        crash();
    if (how == ABORT)
        abort();
    if (how == HANG)
        sleep(1000);
    for (int i = 0; how == EXHAUST_MEMORY && i < 2 * LV_SUBPROCESS_MIB; i++) {
        volatile char *block = malloc(1 << 20);
        for (size_t at = 0; block && at < 1 << 20; at += 1024)
            block[at] = 1;
    }
    puts("which is no part of the answer");
    fflush(stdout);
    fputs("\n\x1A!", out);
}

static bool reader(void *context, FILE *in, lv_error *err) {
    char response[4] = "";
    return (fread(response, 1, 3, in) == 3 && strcmp(response, "\n\x1A!") == 0) ||
           LV_FAIL(err, LV_ERROR_IO, "cut short");
}

static lv_subprocess subprocess;

static bool run_job(behaviour how, lv_error *err) {
    return lv_subprocess_request(&subprocess, &how, sizeof how, reader, NULL, err);
}

static void the_caller_survives_a_crash_a_hang_and_memory_exhaustion(void **state) {
    lv_error err;
    assert_ok(run_job(RESPOND, &err));
    assert_fails(run_job(CRASH, &err), LV_ERROR_CORRUPT, "crashed the importer");
    assert_fails(run_job(ABORT, &err), LV_ERROR_CORRUPT, "crashed the importer");
    assert_fails(run_job(HANG, &err), LV_ERROR_LIMIT, "more time");
    assert_fails(run_job(EXHAUST_MEMORY, &err), LV_ERROR_LIMIT, "far more"); // time or memory
}

static void one_process_serves_many_requests(void **state) {
    lv_error err;
    assert_ok(run_job(RESPOND, &err));
    const void *first = subprocess.child;
    for (int i = 0; i < 100; i++)
        assert_ok(run_job(RESPOND, &err) && subprocess.child == first);
    lv_subprocess_end(&subprocess);
}

static void a_missing_program_is_named_in_the_error(void **state) {
    lv_error err;
    assert_fails(lv_subprocess_request(&(lv_subprocess){"nowhere/reader"}, "", 1, reader, NULL, &err), LV_ERROR_IO,
                 "nowhere/reader");
}

int main(int argc, char **argv) {
    lv_subprocess_serve(argv[0], job);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_caller_survives_a_crash_a_hang_and_memory_exhaustion),
        cmocka_unit_test(one_process_serves_many_requests),
        cmocka_unit_test(a_missing_program_is_named_in_the_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
