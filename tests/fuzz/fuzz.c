#include "fuzz/fuzz.h"

void fuzz_abort(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: ERROR: requirement failed: %s\n", file, line, condition);
    abort();
}

unsigned pop_byte(fuzz_input *in) {
    return in->size ? in->bytes[--in->size] : 0;
}

void save_input(const char *path, fuzz_input in) {
    remove(path); // some file systems write a file out at once if it has been emptied and filled again
    write_file(path, in.bytes, in.size);
}

bool check_result(bool ok, const lv_error *err, const char *path) {
    REQUIRE(ok || err->code == LV_ERROR_MEMORY || (err->code != LV_OK && strstr(err->message, path)));
    return ok;
}

static void on_warning(void *user, const char *message) {
    REQUIRE(*message && strlen(message) < LV_MESSAGE_SIZE);
}

lv_log fuzz_log(void) {
    return (lv_log){on_warning};
}
