#include "os/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/system.h"

static bool is_separator(char c) {
    return c == LV_SEPARATORS[0] || c == LV_SEPARATORS[sizeof LV_SEPARATORS - 2]; // there are one or two
}

// The length of the first component, including the separator after it if there is one.
static size_t component_length(const char *path) {
    const size_t length = strcspn(path, LV_SEPARATORS);
    return length + (path[length] != '\0');
}

static size_t drive_length(const char *path) {
    return LV_HAS_DRIVES && lv_ascii_lower(*path) >= 'a' && lv_ascii_lower(*path) <= 'z' && path[1] == ':' ? 2 : 0;
}

size_t lv_path_root_length(const char *path) {
    if (!LV_HAS_DRIVES || !is_separator(path[0]) || !is_separator(path[1]))
        return drive_length(path) + is_separator(path[drive_length(path)]);
    // A UNC root is a server and a share. //?/C:/ also has two components, and //?/UNC/server/share/ has four.
    const bool is_verbatim = path[2] == '?' && is_separator(path[3]);
    size_t length = 2;
    for (int components = is_verbatim && !drive_length(path + 4) && lv_ascii_lower(path[4]) == 'u' ? 4 : 2;
         components--;)
        length += component_length(path + length);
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
    const char *own = lv_path_extension(path);
    while (*list) {
        size_t same = 0;
        while (own[same] && list[same] != ' ' && lv_ascii_lower(own[same]) == lv_ascii_lower(list[same]))
            same++;
        if (!own[same] && (!list[same] || list[same] == ' '))
            return true;
        list += strcspn(list, " ");
        list += *list == ' ';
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

// Changes the last component to the letter case that it has on disk. False if no entry matches in any case.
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
    char *relative = path + strlen(path) - strlen(written);
    for (char *c = strchr(relative, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    bool found = true;
    for (char *slash = strchr(relative + 1, '/'); slash && found; slash = strchr(slash + 1, '/')) {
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
    char *const root_slash = path + root - 1, *to = root_slash;
    for (const char *from = root_slash + strspn(root_slash, "/"); *from; from += strspn(from, "/")) {
        const size_t length = strcspn(from, "/");
        if (length == 2 && strncmp(from, "..", 2) == 0) {
            while (to > root_slash && *--to != '/') {
            }
        } else if (length != 1 || *from != '.') {
            *to++ = '/';
            memmove(to, from, length);
            to += length;
        }
        from += length;
    }
    to[to == root_slash] = '\0';
}

// Resolves links in the longest existing prefix of the first `length` bytes of an absolute path. Takes ownership of the
// path, and returns the normalised result.
static char *resolve_prefix(char *absolute, size_t length) {
    const size_t root = lv_path_root_length(absolute);
    char *real = NULL;
    while (!real && length > root) {
        const char saved = absolute[length];
        absolute[length] = '\0';
        real = lv_system_real_path(absolute);
        absolute[length] = saved;
        while (!real && length > root && absolute[--length] != '/') {
        }
    }
    if (real) {
        char *joined = lv_path_join(real, absolute + length + strspn(absolute + length, "/"));
        free(real);
        free(absolute);
        absolute = joined;
    }
    if (absolute)
        lv_path_collapse(absolute);
    return absolute;
}

char *lv_path_absolute(const char *path) {
    char *absolute = lv_system_absolute_path(path);
    size_t length = 0;
    for (const char *dots = absolute ? strstr(absolute, "/..") : NULL; dots; dots = strstr(dots + 1, "/.."))
        length = !dots[3] || dots[3] == '/' ? (size_t)(dots - absolute) + 3 : length;
    return absolute ? resolve_prefix(absolute, length) : NULL;
}

char *lv_path_resolve(const char *path) {
    char *absolute = lv_system_absolute_path(path);
    return absolute ? resolve_prefix(absolute, strlen(absolute)) : NULL;
}

const char *lv_path_within(const char *folder, const char *path) {
    for (; *folder && (LV_HAS_DRIVES ? lv_ascii_lower(*folder) == lv_ascii_lower(*path) : *folder == *path); folder++)
        path++;
    return !*folder || (!*path && strcmp(folder, "/") == 0) ? path : NULL;
}

char *lv_path_real_folder(const char *path) {
    char *real = lv_path_resolve(path), *folder = real ? lv_path_folder(real) : NULL;
    free(real);
    return folder;
}

char *lv_path_refer(const char *folder, const char *path) {
    char *absolute = lv_path_absolute(path), *parent = absolute ? lv_path_folder(absolute) : NULL;
    char *real_parent = parent ? lv_path_resolve(parent) : NULL,
         *resolved = real_parent ? lv_path_join(real_parent, lv_path_name(absolute)) : NULL;
    char *reference = NULL;
    if (resolved) {
        const char *rest = lv_path_within(folder, lv_path_within(folder, absolute) ? absolute : resolved);
        reference = lv_text_copy(!rest ? absolute : *rest ? rest : ".");
    }
    free(absolute);
    free(parent);
    free(real_parent);
    free(resolved);
    return reference;
}

bool lv_path_exists(const char *path) {
    lv_file_status status;
    return lv_system_stat(path, &status);
}

bool lv_path_is_folder(const char *path) {
    lv_file_status status;
    return lv_system_stat(path, &status) && status.kind == LV_FILE_FOLDER;
}

bool lv_path_is_link(const char *path) {
    return lv_system_is_link(path);
}

bool lv_path_same_file(const char *a, const char *b) {
    lv_file_status first, second;
    return lv_system_stat(a, &first) && lv_system_stat(b, &second) && first.volume == second.volume &&
           first.inode == second.inode;
}

uint64_t lv_path_key(const char *path) {
    char *absolute = lv_path_absolute(path), *lower = absolute ? lv_system_lower_case(absolute) : NULL;
    const uint64_t key = lower ? lv_text_hash(lv_path_same_file(absolute, lower) ? lower : absolute) : 0;
    free(absolute);
    free(lower);
    return key;
}

bool lv_paths_add(lv_paths *paths, char *path) {
    if (path && LV_PUSH(paths, path))
        return true;
    free(path);
    return false;
}

bool lv_paths_add_copies(lv_paths *paths, const lv_paths *others) {
    bool ok = true;
    for (size_t i = 0; ok && i < others->count; i++)
        ok = lv_paths_add(paths, lv_text_copy(others->items[i]));
    return ok;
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

void lv_paths_sort(lv_paths *paths) {
    lv_sort(paths->items, paths->count, sizeof *paths->items, compare_paths);
}

bool lv_folder_list(const char *folder, lv_paths *paths, lv_error *err) {
    lv_paths names = {0};
    bool ok = lv_system_list(folder, &names) || lv_path_read_error(folder, err);
    for (size_t i = 0; ok && i < names.count; i++)
        if (strcmp(names.items[i], ".") != 0 && strcmp(names.items[i], "..") != 0)
            ok = lv_paths_add(paths, lv_path_join(folder, names.items[i])) || lv_out_of_memory(err);
    lv_paths_free(&names);
    lv_paths_sort(paths);
    return ok;
}

bool lv_path_read_error(const char *path, lv_error *err) {
    if (errno == ENOENT || errno == EILSEQ) // EILSEQ is a name that the system does not allow
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: no such file or folder", path);
    return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be read: %s", path, lv_system_strerror(errno));
}
