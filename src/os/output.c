#include "os/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/system.h"

static bool fail_with_errno(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_IO, "%s",
                   errno == ENOENT  ? "its folder does not exist"
                   : errno == EROFS ? "it is read-only"
                                    : lv_system_strerror(errno));
}

static bool write_and_close(FILE *stream, lv_output_writer *writer, const void *content, lv_error *err) {
    bool ok = writer(stream, content, err);
    if (ferror(stream) || fflush(stream) != 0)
        ok = fail_with_errno(err);
    if (fclose(stream) != 0 && ok)
        ok = fail_with_errno(err);
    return ok;
}

static bool write_temporary(lv_output_batch *batch, const char *path, lv_output_writer *writer, const void *content,
                            lv_error *err) {
    FILE *stream;
    lv_atomic_file *file = lv_atomic_file_open(path, &stream);
    const bool ok =
        (file || fail_with_errno(err)) && write_and_close(stream, writer, content, err) &&
        (lv_atomic_file_sync(file) || fail_with_errno(err)) &&
        ((LV_RESERVE(&batch->files, 1) && lv_paths_add(&batch->targets, lv_text_copy(path))) || lv_out_of_memory(err));
    if (ok)
        batch->files.items[batch->files.count++] = file;
    else
        lv_atomic_file_close(file);
    return ok;
}

bool lv_output_batch_add(lv_output_batch *batch, const char *path, lv_output_writer *writer, const void *content,
                         lv_error *err) {
    bool ok;
    lv_file_status status;
    if (!lv_system_stat(path, &status) || status.kind == LV_FILE_REGULAR) {
        ok = write_temporary(batch, path, writer, content, err);
    } else if (status.kind == LV_FILE_FOLDER) {
        ok = LV_FAIL(err, LV_ERROR_IO, "it is a folder");
    } else {
        FILE *stream = lv_system_fopen(path, "wb");
        ok = stream ? write_and_close(stream, writer, content, err) : fail_with_errno(err);
    }
    if (!ok)
        lv_error_prefix(err, "%s: cannot be written", path);
    return ok;
}

bool lv_output_batch_add_folder(lv_output_batch *batch, const char *path, lv_error *err) {
    if (lv_path_is_folder(path))
        return true;
    if (!lv_system_make_folder(path, batch->is_private))
        return LV_FAIL(err, LV_ERROR_IO, "%s: the folder cannot be made: %s", path, lv_system_strerror(errno));
    return lv_paths_add(&batch->folders, lv_text_copy(path)) || lv_out_of_memory(err);
}

bool lv_output_batch_make_folders(lv_output_batch *batch, const char *path, lv_error *err) {
    char *folder = lv_text_copy(path);
    if (!folder)
        return lv_out_of_memory(err);
    bool ok = true;
    for (char *end = strpbrk(folder + lv_path_root_length(folder), LV_SEPARATORS); ok && end;
         end = strpbrk(end + 1, LV_SEPARATORS)) {
        const char separator = *end;
        *end = '\0';
        ok = lv_output_batch_add_folder(batch, folder, err);
        *end = separator;
    }
    free(folder);
    return ok;
}

static bool for_each_file(const lv_output_batch *batch, bool (*step)(lv_atomic_file *), lv_error *err) {
    for (size_t i = 0; i < batch->files.count; i++) {
        if (!step(batch->files.items[i])) {
            fail_with_errno(err);
            lv_error_prefix(err, "%s: cannot be written", batch->targets.items[i]);
            return false;
        }
    }
    return true;
}

bool lv_output_batch_end(lv_output_batch *batch, bool ok, lv_error *err) {
    ok = ok && for_each_file(batch, lv_atomic_file_prepare, err) && for_each_file(batch, lv_atomic_file_commit, err);
    for (size_t i = 0; i < batch->files.count; i++)
        lv_atomic_file_close(batch->files.items[i]);
    for (size_t i = batch->folders.count; !ok && i--;)
        lv_system_remove_folder(batch->folders.items[i]);
    free(batch->files.items);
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

bool lv_output_batch_add_copy(lv_output_batch *batch, const char *from, const char *to, lv_error *err) {
    lv_file *file = lv_file_open(from, err);
    const bool ok = file && lv_output_batch_add(batch, to, write_copy, file, err);
    lv_file_close(file);
    return ok;
}

bool lv_output_make_folders(const char *path, lv_error *err) {
    lv_output_batch batch = {0};
    return lv_output_batch_end(&batch, lv_output_batch_make_folders(&batch, path, err), err);
}

bool lv_output_make_private_folders(const char *path, lv_error *err) {
    lv_output_batch batch = {.is_private = true};
    return lv_output_batch_end(&batch, lv_output_batch_make_folders(&batch, path, err), err);
}

bool lv_output_is_clear(const char *path, size_t start, bool may_replace) {
    char *prefix = lv_text_copy(path);
    bool is_clear = prefix != NULL;
    for (size_t end = start; is_clear && path[end]; end += path[end] != '\0') {
        end += strcspn(path + end, LV_SEPARATORS);
        prefix[end] = '\0';
        lv_file_status status;
        is_clear = !lv_system_is_link(prefix) &&
                   (!lv_system_stat(prefix, &status) ||
                    (path[end] ? status.kind == LV_FILE_FOLDER : may_replace && status.kind == LV_FILE_REGULAR));
        prefix[end] = path[end];
    }
    free(prefix);
    return is_clear;
}

bool lv_output_is_terminal(FILE *stream) {
    return lv_system_is_terminal(stream);
}

bool lv_output_is_broken_pipe(FILE *stream) {
    return ferror(stream) && lv_system_is_broken_pipe(stream);
}
