#include "base/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_IO, "%s", errno == ENOENT ? "its folder does not exist" : strerror(errno));
}

static bool write_and_close(FILE *stream, bool to_disk, lv_output_writer *writer, const void *content, lv_error *err) {
    bool ok = writer(stream, content, err);
    if (ferror(stream) || fflush(stream) != 0 || (ok && to_disk && fsync(fileno(stream)) != 0))
        ok = fail_with_errno(err);
    if (fclose(stream) != 0 && ok)
        ok = fail_with_errno(err);
    return ok;
}

static bool replace(const char *path, lv_output_writer *writer, const void *content, lv_error *err) {
    const size_t size = strlen(path) + 32;
    char *draft = malloc(size);
    if (!draft)
        return lv_out_of_memory(err);
    snprintf(draft, size, "%s.%ld.part", path, (long)getpid());
    FILE *stream = fopen(draft, "wbx");
    bool ok = stream ? write_and_close(stream, true, writer, content, err) : fail_with_errno(err);
    if (ok && rename(draft, path) != 0)
        ok = fail_with_errno(err);
    if (stream && !ok)
        remove(draft);
    free(draft);
    return ok;
}

bool lv_output_save(const char *path, lv_output_writer *writer, const void *content, lv_error *err) {
    bool ok;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        FILE *stream = fopen(path, "wb");
        ok = stream ? write_and_close(stream, false, writer, content, err) : fail_with_errno(err);
    } else {
        char *target = realpath(path, NULL);
        ok = replace(target ? target : path, writer, content, err);
        free(target);
    }
    if (!ok)
        lv_error_prefix(err, "%s: cannot be written", path);
    return ok;
}

bool lv_output_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
