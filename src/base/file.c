#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

struct lv_file {
    int descriptor;
    uint64_t size;
    char *path;
};

static bool fail_with_errno(const char *path, lv_error *err) {
    if (errno == ENOENT)
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: no such file or folder", path);
    return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be read: %s", path, strerror(errno));
}

static bool open_regular(lv_file *file, lv_error *err) {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    file->descriptor = open(file->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return fail_with_errno(file->path, err);
    if (!S_ISREG(status.st_mode))
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: is %s, not a file", file->path,
                       S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
    file->size = (uint64_t)status.st_size;
    return true;
}

lv_file *lv_file_open(const char *path, lv_error *err) {
    lv_file *file = malloc(sizeof *file);
    if (file)
        *file = (lv_file){.descriptor = -1, .path = lv_text_copy(path)};
    if (file && file->path ? open_regular(file, err) : lv_out_of_memory(err))
        return file;
    lv_file_close(file);
    return NULL;
}

void lv_file_close(lv_file *file) {
    if (!file)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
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
    size_t done = 0;
    while (done < size) {
        const ssize_t got = pread(file->descriptor, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            break;
    }
    return done;
}

static bool read_stream(FILE *stream, const char *name, size_t limit, lv_bytes *bytes, lv_error *err) {
    enum { STEP = 64 * 1024 };
    size_t got = STEP;
    while (got == STEP) {
        if (!LV_RESERVE(bytes, STEP + 1))
            return lv_out_of_memory(err);
        got = fread(bytes->items + bytes->count, 1, STEP, stream);
        bytes->count += got;
        if (bytes->count > limit)
            return LV_FAIL(err, LV_ERROR_LIMIT, "%s: is larger than the limit of %zu MiB", name, limit >> 20);
    }
    bytes->items[bytes->count] = '\0';
    return !ferror(stream) || fail_with_errno(name, err);
}

bool lv_file_read_all(const char *path, size_t limit, lv_bytes *bytes, lv_error *err) {
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, "standard input", limit, bytes, err);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fail_with_errno(path, err);
    const bool ok = read_stream(stream, path, limit, bytes, err);
    fclose(stream);
    return ok;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_path(lv_paths *paths, const char *folder, const char *name) {
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = LV_RESERVE(paths, 1) ? malloc(size) : NULL;
    if (!path)
        return false;
    snprintf(path, size, "%s%s%s", folder, *lv_path_name(folder) ? "/" : "", name);
    paths->items[paths->count++] = path;
    return true;
}

bool lv_folder_list(const char *folder, lv_paths *paths, lv_error *err) {
    DIR *listing = opendir(folder);
    if (!listing)
        return fail_with_errno(folder, err);
    bool ok = true;
    for (const struct dirent *entry = readdir(listing); ok && entry; entry = readdir(listing))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            ok = add_path(paths, folder, entry->d_name) || lv_out_of_memory(err);
    closedir(listing);
    lv_sort(paths->items, paths->count, sizeof *paths->items, compare_paths);
    return ok;
}

void lv_paths_free(lv_paths *paths) {
    for (size_t i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
    *paths = (lv_paths){0};
}

bool lv_path_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

bool lv_path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool lv_path_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *lv_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *lv_path_extension(const char *path) {
    const char *dot = strrchr(lv_path_name(path), '.');
    return dot ? dot : "";
}

char *lv_path_folder(const char *path) {
    const size_t length = (size_t)(lv_path_name(path) - path);
    char *folder = lv_text_copy(length ? path : ".");
    if (folder && length)
        folder[length] = '\0';
    return folder;
}
