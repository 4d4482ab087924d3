#include "base/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

static const char *cause_of(int number) {
    return number == ENOENT ? "its folder does not exist" : strerror(number);
}

static bool fail_with_errno(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_IO, "%s", cause_of(errno));
}

static bool write_and_close(FILE *stream, bool to_disk, lv_output_writer *writer, const void *content, lv_error *err) {
    bool ok = writer(stream, content, err);
    if (ferror(stream) || fflush(stream) != 0 || (ok && to_disk && fsync(fileno(stream)) != 0))
        ok = fail_with_errno(err);
    if (fclose(stream) != 0 && ok)
        ok = fail_with_errno(err);
    return ok;
}

static bool write_draft(lv_output_batch *batch, const char *target, lv_output_writer *writer, const void *content,
                        lv_error *err) {
    const size_t size = strlen(target) + 32;
    char *draft = LV_RESERVE(&batch->drafts, 1) ? malloc(size) : NULL;
    if (!draft || !lv_paths_add(&batch->targets, lv_text_copy(target))) {
        free(draft);
        return lv_out_of_memory(err);
    }
    snprintf(draft, size, "%s.%ld.part", target, (long)getpid());
    FILE *stream = fopen(draft, "wbx");
    if (!stream) {
        fail_with_errno(err);
        free(draft);
        return false;
    }
    batch->drafts.items[batch->drafts.count++] = draft;
    return write_and_close(stream, true, writer, content, err);
}

bool lv_output_batch_add(lv_output_batch *batch, const char *path, lv_output_writer *writer, const void *content,
                         lv_error *err) {
    bool ok;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        FILE *stream = fopen(path, "wb");
        ok = stream ? write_and_close(stream, false, writer, content, err) : fail_with_errno(err);
    } else {
        char *target = realpath(path, NULL);
        ok = write_draft(batch, target ? target : path, writer, content, err);
        free(target);
    }
    if (!ok)
        lv_error_prefix(err, "%s: cannot be written", path);
    return ok;
}

static bool make_folder(const char *path, lv_error *err) {
    return mkdir(path, 0777) == 0 ||
           LV_FAIL(err, LV_ERROR_IO, "%s: the folder cannot be made: %s", path, strerror(errno));
}

bool lv_output_batch_add_folder(lv_output_batch *batch, const char *path, lv_error *err) {
    return lv_path_is_folder(path) ||
           (make_folder(path, err) && (lv_paths_add(&batch->folders, lv_text_copy(path)) || lv_out_of_memory(err)));
}

bool lv_output_batch_end(lv_output_batch *batch, bool ok, lv_error *err) {
    for (size_t i = 0; i < batch->drafts.count; i++) {
        const char *draft = batch->drafts.items[i], *target = batch->targets.items[i];
        if (ok && rename(draft, target) != 0)
            ok = LV_FAIL(err, LV_ERROR_IO, "%s: cannot be written: %s", target, cause_of(errno));
        if (!ok)
            remove(draft);
    }
    for (size_t i = batch->folders.count; !ok && i--;)
        rmdir(batch->folders.items[i]);
    lv_paths_free(&batch->drafts);
    lv_paths_free(&batch->targets);
    lv_paths_free(&batch->folders);
    *batch = (lv_output_batch){0};
    return ok;
}

bool lv_output_save(const char *path, lv_output_writer *writer, const void *content, lv_error *err) {
    lv_output_batch batch = {0};
    return lv_output_batch_end(&batch, lv_output_batch_add(&batch, path, writer, content, err), err);
}

static bool write_copy(FILE *stream, const void *file, lv_error *err) {
    char block[64 * 1024];
    for (uint64_t at = 0; at < lv_file_size(file) && !ferror(stream); at += sizeof block) {
        const uint64_t left = lv_file_size(file) - at;
        const size_t size = left < sizeof block ? (size_t)left : sizeof block;
        if (!lv_file_read_exactly(file, at, block, size, err)) {
            lv_error_prefix(err, "%s", lv_file_path(file));
            return false;
        }
        fwrite(block, 1, size, stream);
    }
    return true;
}

bool lv_output_copy(const char *from, const char *to, lv_error *err) {
    lv_file *file = lv_file_open(from, err);
    const bool ok = file && lv_output_save(to, write_copy, file, err);
    lv_file_close(file);
    return ok;
}

bool lv_output_make_folders(const char *path, lv_error *err) {
    char *folder = lv_text_copy(path);
    bool ok = folder || lv_out_of_memory(err);
    for (char *slash = ok ? strchr(folder + 1, '/') : NULL; ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = lv_path_is_folder(folder) || make_folder(folder, err);
        *slash = '/';
    }
    free(folder);
    return ok;
}

bool lv_output_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
