#include "os/path.h"

#ifndef _WIN32

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/file.h"

#ifdef __APPLE__
#define CONFIG_IN_HOME "Library/Application Support"
#define CACHE_IN_HOME "Library/Caches"
#else
#define CONFIG_IN_HOME ".config"
#define CACHE_IN_HOME ".cache"
#endif

enum { MAX_USER_DIRS_BYTES = 1 << 16 };

// Each folder comes from an environment variable, or else from a default path inside the home folder.
static const struct {
    const char *variable, *in_home;
} FOLDERS[] = {
    [LV_FOLDER_HOME] = {"HOME", NULL},
    [LV_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", CONFIG_IN_HOME},
    [LV_FOLDER_CACHE] = {"XDG_CACHE_HOME", CACHE_IN_HOME},
    [LV_FOLDER_PICTURES] = {"XDG_PICTURES_DIR", "Pictures"},
};

static char *in_folder(lv_user_folder_kind kind, const char *name) {
    char *folder = lv_user_folder(kind), *path = folder ? lv_path_join(folder, name) : NULL;
    free(folder);
    return path;
}

// Parses a line of user-dirs.dirs: VARIABLE="$HOME/path" or VARIABLE="/path", with shell backslash escapes. Returns
// NULL for any other line.
static char *parse_user_dir(char *line, const char *variable) {
    line += strspn(line, " \t");
    if (strncmp(line, variable, strlen(variable)) != 0 || strncmp(line + strlen(variable), "=\"", 2) != 0)
        return NULL;
    char *value = line + strlen(variable) + 2;
    const bool is_in_home = strncmp(value, "$HOME/", strlen("$HOME/")) == 0;
    value += is_in_home ? strlen("$HOME/") : 0;
    char *to = value;
    for (const char *from = value; *from && *from != '"'; from++) {
        from += *from == '\\' && from[1];
        *to++ = *from;
    }
    *to = '\0';
    return is_in_home ? in_folder(LV_FOLDER_HOME, value) : *value == '/' ? lv_text_copy(value) : NULL;
}

// Desktops store the localised names of the user's folders in user-dirs.dirs. As in a shell, the last assignment wins.
static char *read_user_dirs(const char *variable) {
    char *path = in_folder(LV_FOLDER_CONFIG, "user-dirs.dirs"), *found = NULL, *rest;
    lv_error ignored;
    lv_file *file = path ? lv_file_open(path, &ignored) : NULL;
    lv_bytes text = {0};
    const bool is_read = file && lv_file_load(file, MAX_USER_DIRS_BYTES, &text, &ignored);
    for (char *line = is_read ? strtok_r(text.items, "\n", &rest) : NULL; line; line = strtok_r(NULL, "\n", &rest)) {
        char *folder = parse_user_dir(line, variable);
        if (folder) {
            free(found);
            found = folder;
        }
    }
    free(text.items);
    lv_file_close(file);
    free(path);
    return found;
}

char *lv_user_folder(lv_user_folder_kind kind) {
    const char *named = getenv(FOLDERS[kind].variable);
    if (named && *named == '/') // the XDG specification says to ignore relative paths
        return lv_text_copy(named);
    char *folder = kind == LV_FOLDER_PICTURES ? read_user_dirs(FOLDERS[kind].variable) : NULL;
    return folder || !FOLDERS[kind].in_home ? folder : in_folder(LV_FOLDER_HOME, FOLDERS[kind].in_home);
}

#endif
