#include <signal.h>
#include <unistd.h>

#include "base/isolate.h"
#include "support/check.h"

typedef enum conduct { ANSWER, CRASH, HANG, GORGE } conduct;

static void job(const void *context, lv_allowance *allowance, FILE *out) {
    const conduct how = *(const conduct *)context;
    if (how == CRASH)
        raise(SIGSEGV);
    if (how == HANG)
        pause();
    for (int i = 0; how == GORGE && i < 2 * LV_ISOLATE_MIB; i++) {
        volatile char *block = malloc(1 << 20);
        for (size_t at = 0; block && at < 1 << 20; at += 1024)
            block[at] = 1;
    }
    fputc('!', out);
}

static bool reader(void *context, FILE *in, lv_error *err) {
    return fgetc(in) == '!' || LV_FAIL(err, LV_ERROR_IO, "cut short");
}

static void whatever_the_job_does_the_caller_lives_on(void **state) {
    lv_error err;
    assert_ok(lv_isolate(job, reader, &(conduct){ANSWER}, &err));
    assert_fails(lv_isolate(job, reader, &(conduct){CRASH}, &err), LV_ERROR_CORRUPT, "stops its reader");
    assert_fails(lv_isolate(job, reader, &(conduct){HANG}, &err), LV_ERROR_LIMIT, "more time");
    assert_fails(lv_isolate(job, reader, &(conduct){GORGE}, &err), LV_ERROR_LIMIT, "far more"); // of either
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whatever_the_job_does_the_caller_lives_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
