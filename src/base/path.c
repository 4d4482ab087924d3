#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"

const char *lv_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *lv_path_extension(const char *path) {
    const char *dot = strrchr(lv_path_name(path), '.');
    return dot ? dot : "";
}

bool lv_path_has_extension(const char *path, const char *list) {
    while (*list) {
        const size_t length = strcspn(list, " ");
        char extension[16];
        snprintf(extension, sizeof extension, "%.*s", (int)length, list);
        if (lv_text_same(lv_path_extension(path), extension))
            return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

char *lv_path_folder(const char *path) {
    const size_t length = (size_t)(lv_path_name(path) - path);
    char *folder = lv_text_copy(length ? path : ".");
    if (folder && length)
        folder[length] = '\0';
    return folder;
}

char *lv_path_join(const char *folder, const char *name) {
    if (*name == '/' || strcmp(folder, ".") == 0)
        return lv_text_copy(name);
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s%s%s", folder, *lv_path_name(folder) ? "/" : "", name);
    return path;
}

// Gives the last name of a path the letter case that it has on the disk. False if it is not there in any.
static bool match_case(char *path) {
    if (lv_path_exists(path))
        return true;
    char *name = path + (lv_path_name(path) - path), *folder = lv_path_folder(path);
    DIR *listing = folder ? opendir(folder) : NULL;
    free(folder);
    if (!listing)
        return false;
    const struct dirent *entry = readdir(listing);
    while (entry && !lv_text_same(entry->d_name, name))
        entry = readdir(listing);
    if (entry)
        memcpy(name, entry->d_name, strlen(name));
    closedir(listing);
    return entry != NULL;
}

char *lv_path_find(const char *folder, const char *written) {
    char *path = lv_path_join(folder, written);
    if (!path || !*written || lv_path_exists(path))
        return path;
    char *own = path + strlen(path) - strlen(written);
    for (char *c = strchr(own, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    bool found = true;
    for (char *slash = strchr(own + 1, '/'); slash && found; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        found = match_case(path);
        *slash = '/';
    }
    if (found)
        match_case(path);
    return path;
}

void lv_path_decode_uri(char *path) {
    char *to = path;
    for (const char *from = path; *from; from++) {
        const bool is_escape = *from == '%' && strspn(from + 1, "0123456789abcdefABCDEF") >= 2;
        *to++ = is_escape ? (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from;
        from += is_escape ? 2 : 0;
    }
    *to = '\0';
}

char *lv_path_absolute(const char *path) {
    char *here = *path == '/' ? lv_text_copy("/") : realpath(".", NULL);
    char *whole = here ? lv_path_join(here, path) : NULL;
    free(here);
    if (!whole)
        return NULL;
    char *to = whole;
    for (const char *from = whole + strspn(whole, "/"); *from; from += strspn(from, "/")) {
        const size_t length = strcspn(from, "/");
        if (length == 2 && strncmp(from, "..", 2) == 0) {
            while (to > whole && *--to != '/') {
            }
        } else if (length != 1 || *from != '.') {
            *to++ = '/';
            memmove(to, from, length);
            to += length;
        }
        from += length;
    }
    to[to == whole] = '\0';
    return whole;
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

bool lv_paths_add(lv_paths *paths, char *path) {
    if (path && LV_PUSH(paths, path))
        return true;
    free(path);
    return false;
}

void lv_paths_free(lv_paths *paths) {
    for (size_t i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
    *paths = (lv_paths){0};
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool lv_folder_list(const char *folder, lv_paths *paths, lv_error *err) {
    DIR *listing = opendir(folder);
    if (!listing)
        return lv_path_fail_to_read(folder, err);
    bool ok = true;
    for (const struct dirent *entry = readdir(listing); ok && entry; entry = readdir(listing))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            ok = lv_paths_add(paths, lv_path_join(folder, entry->d_name)) || lv_out_of_memory(err);
    closedir(listing);
    lv_sort(paths->items, paths->count, sizeof *paths->items, compare_paths);
    return ok;
}

bool lv_path_fail_to_read(const char *path, lv_error *err) {
    if (errno == ENOENT)
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: no such file or folder", path);
    return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be read: %s", path, strerror(errno));
}
