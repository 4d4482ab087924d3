#include <signal.h>
#include <unistd.h>

#include "base/isolate.h"
#include "support/check.h"

typedef enum conduct { ANSWER, CRASH, ABORT, HANG, GORGE } conduct;

static void crash(void) {
#ifdef _WIN32 // where a signal that is raised is no exception
    __builtin_trap();
#else
    raise(SIGSEGV);
#endif
}

static void job(const void *request, size_t size, lv_allowance *allowance, FILE *out) {
    conduct how;
    memcpy(&how, request, sizeof how);
    if (how == CRASH)
        crash();
    if (how == ABORT)
        abort();
    if (how == HANG)
        sleep(1000);
    for (int i = 0; how == GORGE && i < 2 * LV_ISOLATE_MIB; i++) {
        volatile char *block = malloc(1 << 20);
        for (size_t at = 0; block && at < 1 << 20; at += 1024)
            block[at] = 1;
    }
    puts("which is no part of the answer");
    fflush(stdout);
    fputs("\n\x1A!", out);
}

LV_ISOLATE_OFFER(job);

static bool reader(void *context, FILE *in, lv_error *err) {
    char answer[4] = "";
    return (fread(answer, 1, 3, in) == 3 && strcmp(answer, "\n\x1A!") == 0) || LV_FAIL(err, LV_ERROR_IO, "cut short");
}

static bool isolate(conduct how, lv_error *err) {
    return lv_isolate(job, &how, sizeof how, reader, NULL, err);
}

static void whatever_the_job_does_the_caller_lives_on(void **state) {
    lv_error err;
    assert_ok(isolate(ANSWER, &err));
    assert_fails(isolate(CRASH, &err), LV_ERROR_CORRUPT, "stops its reader");
    assert_fails(isolate(ABORT, &err), LV_ERROR_CORRUPT, "stops its reader");
    assert_fails(isolate(HANG, &err), LV_ERROR_LIMIT, "more time");
    assert_fails(isolate(GORGE, &err), LV_ERROR_LIMIT, "far more"); // of either
}

// Far more than a pipe holds, and than the reader takes.
static void repeat(const void *request, size_t size, lv_allowance *allowance, FILE *out) {
    lv_allowance_raise(allowance, size);
    for (int i = 0; i < 1 << 20 && !ferror(out); i++)
        fwrite(request, 1, size, out);
}

static void a_job_that_is_not_offered_runs_too_and_need_not_be_heard_out(void **state) {
    lv_error err;
    assert_ok(lv_isolate(repeat, "\n\x1A!", 3, reader, NULL, &err));
}

int main(void) {
    lv_isolate_serve();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_the_job_does_the_caller_lives_on),
        cmocka_unit_test(a_job_that_is_not_offered_runs_too_and_need_not_be_heard_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
