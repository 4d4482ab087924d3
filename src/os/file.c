#include "os/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "os/system.h"

struct lv_file {
    lv_handle handle;
    const char *bytes; // used instead of the handle for a file in memory
    uint64_t size;
    lv_file_stamp stamp;
    char *path;
};

static lv_file_stamp stamp_of_status(const lv_file_status *status) {
    return lv_hash(lv_hash(lv_hash(status->change_time) + status->size) + status->inode) | 1;
}

lv_file_stamp lv_file_stamp_of(const char *path) {
    lv_file_status status;
    return lv_system_stat(path, &status) ? stamp_of_status(&status) : 0;
}

lv_file_stamp lv_file_get_stamp(const lv_file *file) {
    return file->stamp;
}

static bool open_regular(lv_file *file, lv_error *err) {
    lv_file_status status;
    file->handle = lv_system_open(file->path, &status);
    if (file->handle == LV_NO_HANDLE)
        return lv_path_read_error(file->path, err);
    if (status.kind != LV_FILE_REGULAR)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: is %s, not a file", file->path,
                       status.kind == LV_FILE_FOLDER ? "a folder" : "a pipe or a device");
    file->size = status.size;
    file->stamp = stamp_of_status(&status);
    return true;
}

lv_file *lv_file_open(const char *path, lv_error *err) {
    lv_file *file = malloc(sizeof *file);
    if (file)
        *file = (lv_file){.handle = LV_NO_HANDLE, .path = lv_text_copy(path)};
    if (file && file->path ? open_regular(file, err) : lv_out_of_memory(err))
        return file;
    lv_file_close(file);
    return NULL;
}

lv_file *lv_file_open_unnamed(const char *path, lv_error *err) {
    lv_file *file = lv_file_open(path, err);
    const size_t length = strlen(path);
    if (!file && strncmp(err->message, path, length) == 0 && strncmp(err->message + length, ": ", 2) == 0)
        memmove(err->message, err->message + length + 2, strlen(err->message + length + 2) + 1);
    return file;
}

lv_file *lv_file_in_memory(const char *name, const void *bytes, size_t size, lv_error *err) {
    lv_file *file = malloc(sizeof *file);
    if (file)
        *file = (lv_file){.handle = LV_NO_HANDLE, .bytes = bytes, .size = size, .path = lv_text_copy(name)};
    if (file && file->path)
        return file;
    lv_file_close(file);
    lv_out_of_memory(err);
    return NULL;
}

void lv_file_close(lv_file *file) {
    if (!file)
        return;
    if (file->handle != LV_NO_HANDLE)
        lv_system_close(file->handle);
    free(file->path);
    free(file);
}

const char *lv_file_path(const lv_file *file) {
    return file->path;
}

uint64_t lv_file_size(const lv_file *file) {
    return file->size;
}

size_t lv_file_read_at(const lv_file *file, uint64_t offset, void *buffer, size_t size) {
    if (file->bytes) {
        const size_t start = (size_t)(offset < file->size ? offset : file->size), left = (size_t)file->size - start;
        memcpy(buffer, file->bytes + start, size < left ? size : left);
        return size < left ? size : left;
    }
    return lv_system_read_at(file->handle, offset, buffer, size);
}

bool lv_file_starts_with(const lv_file *file, const char *signature, size_t size) {
    char start[16];
    return size <= sizeof start && lv_file_read_at(file, 0, start, size) == size && memcmp(start, signature, size) == 0;
}

bool lv_file_read_exactly(const lv_file *file, uint64_t offset, void *buffer, size_t size, lv_error *err) {
    const size_t got = lv_file_read_at(file, offset, buffer, size);
    return got == size || LV_FAIL(err, LV_ERROR_CORRUPT, "truncated: the file ends before byte %llu",
                                  (unsigned long long)(offset + size));
}

bool lv_file_load(const lv_file *file, size_t limit, lv_bytes *bytes, lv_error *err) {
    if (file->size > limit)
        return LV_FAIL(err, LV_ERROR_LIMIT, "is larger than the limit of %zu MiB", limit >> 20);
    bytes->count = 0;
    if (!LV_RESERVE(bytes, (size_t)file->size + 1))
        return lv_out_of_memory(err);
    bytes->count = (size_t)file->size;
    bytes->items[bytes->count] = '\0';
    return lv_file_read_exactly(file, 0, bytes->items, bytes->count, err);
}

static bool read_stream(FILE *stream, const char *name, size_t limit, lv_bytes *bytes, lv_error *err) {
    enum { CHUNK_BYTES = 64 * 1024 };
    size_t got = CHUNK_BYTES;
    while (got == CHUNK_BYTES) {
        if (!LV_RESERVE(bytes, CHUNK_BYTES + 1))
            return lv_out_of_memory(err);
        got = fread(bytes->items + bytes->count, 1, CHUNK_BYTES, stream);
        bytes->count += got;
        if (bytes->count > limit)
            return LV_FAIL(err, LV_ERROR_LIMIT, "%s: is larger than the limit of %zu MiB", name, limit >> 20);
    }
    bytes->items[bytes->count] = '\0';
    return !ferror(stream) || lv_path_read_error(name, err);
}

bool lv_file_read_all(const char *path, size_t limit, lv_bytes *bytes, lv_error *err) {
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, "standard input", limit, bytes, err);
    FILE *stream = lv_system_fopen(path, "rb");
    if (!stream)
        return lv_path_read_error(path, err);
    const bool ok = read_stream(stream, path, limit, bytes, err);
    fclose(stream);
    return ok;
}

bool lv_bytes_append(lv_bytes *to, const char *bytes, size_t count) {
    if (!LV_RESERVE(to, count + 1) || !to->items)
        return false;
    memcpy(to->items + to->count, bytes, count);
    to->count += count;
    to->items[to->count] = '\0';
    return true;
}
