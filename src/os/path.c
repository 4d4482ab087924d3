#include "os/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/system.h"

static bool is_separator(char c) {
    return c && strchr(LV_SEPARATORS, c);
}

// The length of a name, and of the separator after it if there is one.
static size_t step_length(const char *path) {
    const size_t length = strcspn(path, LV_SEPARATORS);
    return length + (path[length] != '\0');
}

static char lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static size_t drive_length(const char *path) {
    return LV_HAS_DRIVES && lower(*path) >= 'a' && lower(*path) <= 'z' && path[1] == ':' ? 2 : 0;
}

size_t lv_path_root_length(const char *path) {
    if (!LV_HAS_DRIVES || !is_separator(path[0]) || !is_separator(path[1]))
        return drive_length(path) + is_separator(path[drive_length(path)]);
    // A server and its share. //?/C:/ has that shape too, and //?/UNC/ comes before a server.
    const bool is_verbatim = path[2] == '?' && is_separator(path[3]);
    size_t length = 2;
    for (int steps = is_verbatim && !drive_length(path + 4) && lower(path[4]) == 'u' ? 4 : 2; steps--;)
        length += step_length(path + length);
    return length;
}

const char *lv_path_name(const char *path) {
    const char *name = path + drive_length(path);
    for (const char *c = name; *c; c++)
        name = is_separator(*c) ? c + 1 : name;
    return name;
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
        if (lv_text_equal_nocase(lv_path_extension(path), extension))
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
    if (lv_path_root_length(name) || strcmp(folder, ".") == 0)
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
    lv_paths names = {0};
    if (folder)
        lv_system_list(folder, &names);
    size_t i = 0;
    while (i < names.count && !lv_text_equal_nocase(names.items[i], name))
        i++;
    const bool found = i < names.count;
    if (found)
        memcpy(name, names.items[i], strlen(name));
    lv_paths_free(&names);
    free(folder);
    return found;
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

void lv_path_collapse(char *path) {
    const size_t root = lv_path_root_length(path);
    if (!root || !path[root])
        return;
    char *const top = path + root - 1, *to = top; // at the root's own slash
    for (const char *from = top + strspn(top, "/"); *from; from += strspn(from, "/")) {
        const size_t length = strcspn(from, "/");
        if (length == 2 && strncmp(from, "..", 2) == 0) {
            while (to > top && *--to != '/') {
            }
        } else if (length != 1 || *from != '.') {
            *to++ = '/';
            memmove(to, from, length);
            to += length;
        }
        from += length;
    }
    to[to == top] = '\0';
}

// Takes over a path from the root, and follows the links in as many of its first `length` bytes as exist.
static char *resolve_start(char *whole, size_t length) {
    const size_t root = lv_path_root_length(whole);
    char *real = NULL;
    while (!real && length > root) {
        const char cutout = whole[length];
        whole[length] = '\0';
        real = lv_system_real_path(whole);
        whole[length] = cutout;
        while (!real && length > root && whole[--length] != '/') {
        }
    }
    if (real) {
        char *joined = lv_path_join(real, whole + length + strspn(whole + length, "/"));
        free(real);
        free(whole);
        whole = joined;
    }
    if (whole)
        lv_path_collapse(whole);
    return whole;
}

char *lv_path_absolute(const char *path) {
    char *whole = lv_system_absolute_path(path);
    size_t length = 0;
    for (const char *dots = whole ? strstr(whole, "/..") : NULL; dots; dots = strstr(dots + 1, "/.."))
        length = !dots[3] || dots[3] == '/' ? (size_t)(dots - whole) + 3 : length;
    return whole ? resolve_start(whole, length) : NULL;
}

char *lv_path_resolve(const char *path) {
    char *whole = lv_system_absolute_path(path);
    return whole ? resolve_start(whole, strlen(whole)) : NULL;
}

const char *lv_path_within(const char *folder, const char *path) {
    for (; *folder && (LV_HAS_DRIVES ? lower(*folder) == lower(*path) : *folder == *path); folder++)
        path++;
    return !*folder || (!*path && strcmp(folder, "/") == 0) ? path : NULL;
}

char *lv_path_real_folder(const char *path) {
    char *real = lv_path_resolve(path), *folder = real ? lv_path_folder(real) : NULL;
    free(real);
    return folder;
}

char *lv_path_refer(const char *folder, const char *path) {
    char *absolute = lv_path_absolute(path), *own = absolute ? lv_path_folder(absolute) : NULL;
    char *real = own ? lv_path_resolve(own) : NULL, *located = real ? lv_path_join(real, lv_path_name(absolute)) : NULL;
    char *reference = NULL;
    if (located) {
        const char *rest = lv_path_within(folder, lv_path_within(folder, absolute) ? absolute : located);
        reference = lv_text_copy(!rest ? absolute : *rest ? rest : ".");
    }
    free(absolute);
    free(own);
    free(real);
    free(located);
    return reference;
}

bool lv_path_exists(const char *path) {
    lv_entry entry;
    return lv_system_stat(path, &entry);
}

bool lv_path_is_folder(const char *path) {
    lv_entry entry;
    return lv_system_stat(path, &entry) && entry.kind == LV_ENTRY_FOLDER;
}

bool lv_path_is_link(const char *path) {
    return lv_system_is_link(path);
}

bool lv_path_same_file(const char *a, const char *b) {
    lv_entry first, second;
    return lv_system_stat(a, &first) && lv_system_stat(b, &second) && first.volume == second.volume &&
           first.number == second.number;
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
    lv_paths names = {0};
    bool ok = lv_system_list(folder, &names) || lv_path_fail_to_read(folder, err);
    for (size_t i = 0; ok && i < names.count; i++)
        if (strcmp(names.items[i], ".") != 0 && strcmp(names.items[i], "..") != 0)
            ok = lv_paths_add(paths, lv_path_join(folder, names.items[i])) || lv_out_of_memory(err);
    lv_paths_free(&names);
    lv_sort(paths->items, paths->count, sizeof *paths->items, compare_paths);
    return ok;
}

bool lv_path_fail_to_read(const char *path, lv_error *err) {
    if (errno == ENOENT || errno == EILSEQ) // the second is a name that the system allows no file
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: no such file or folder", path);
    return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be read: %s", path, lv_system_reason(errno));
}
