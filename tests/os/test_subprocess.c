#include <signal.h>
#include <unistd.h>

#include "os/subprocess.h"
#include "support/check.h"

typedef enum conduct { ANSWER, CRASH, ABORT, HANG, GORGE } conduct;

static void crash(void) {
#ifdef _WIN32 // where a signal that is raised is no exception
    __builtin_trap();
#else
    raise(SIGSEGV);
#endif
}

static void job(const void *request, size_t size, lv_resource_limits *limits, FILE *out) {
    conduct how;
    memcpy(&how, request, sizeof how);
    if (how == CRASH)
        crash();
    if (how == ABORT)
        abort();
    if (how == HANG)
        sleep(1000);
    for (int i = 0; how == GORGE && i < 2 * LV_SUBPROCESS_MIB; i++) {
        volatile char *block = malloc(1 << 20);
        for (size_t at = 0; block && at < 1 << 20; at += 1024)
            block[at] = 1;
    }
    puts("which is no part of the answer");
    fflush(stdout);
    fputs("\n\x1A!", out);
}

static bool reader(void *context, FILE *in, lv_error *err) {
    char answer[4] = "";
    return (fread(answer, 1, 3, in) == 3 && strcmp(answer, "\n\x1A!") == 0) || LV_FAIL(err, LV_ERROR_IO, "cut short");
}

static lv_subprocess subprocess;

static bool isolate(conduct how, lv_error *err) {
    return lv_subprocess_request(&subprocess, &how, sizeof how, reader, NULL, err);
}

static void whatever_the_job_does_the_caller_lives_on(void **state) {
    lv_error err;
    assert_ok(isolate(ANSWER, &err));
    assert_fails(isolate(CRASH, &err), LV_ERROR_CORRUPT, "stops its reader");
    assert_fails(isolate(ABORT, &err), LV_ERROR_CORRUPT, "stops its reader");
    assert_fails(isolate(HANG, &err), LV_ERROR_LIMIT, "more time");
    assert_fails(isolate(GORGE, &err), LV_ERROR_LIMIT, "far more"); // of either
}

static void one_process_answers_many_requests(void **state) {
    lv_error err;
    assert_ok(isolate(ANSWER, &err));
    const void *first = subprocess.child;
    for (int i = 0; i < 100; i++)
        assert_ok(isolate(ANSWER, &err) && subprocess.child == first);
    lv_subprocess_end(&subprocess);
}

static void a_program_that_is_not_there_is_named(void **state) {
    lv_error err;
    assert_fails(lv_subprocess_request(&(lv_subprocess){"nowhere/reader"}, "", 1, reader, NULL, &err), LV_ERROR_IO,
                 "nowhere/reader");
}

int main(int argc, char **argv) {
    lv_subprocess_serve(argv[0], job);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_the_job_does_the_caller_lives_on),
        cmocka_unit_test(one_process_answers_many_requests),
        cmocka_unit_test(a_program_that_is_not_there_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
