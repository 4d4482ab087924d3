// UTF-8 paths and folder listings. The caller frees a returned `char *`, which is NULL when memory ran out.
//
//     char *folder = lv_path_folder("maps/scene.json");                    // "maps/"
//     char *path = folder ? lv_path_find(folder, "Art\\Roof.PNG") : NULL;  // "maps/art/roof.png", if that exists
//     free(path);
//     free(folder);
#pragma once

#include <stdint.h>

#include "core/array.h"
#include "core/error.h"

// On Windows both slashes are separators, and a path may start with a drive or a server. These functions write '/'.
#ifdef _WIN32
#define LV_SEPARATORS "/\\"
enum { LV_HAS_DRIVES = true };
#else
#define LV_SEPARATORS "/"
enum { LV_HAS_DRIVES = false };
#endif

// The length of the root: "/", or on Windows also "C:/", "C:" or "//server/share/". Zero for a relative path.
size_t lv_path_root_length(const char *path);

// The last component (basename).
const char *lv_path_name(const char *path);

// The extension, including its dot, or "".
const char *lv_path_extension(const char *path);

// Returns true if the extension is in a list such as ".tif .tiff", ignoring case.
bool lv_path_has_extension(const char *path, const char *list);

// The parent folder (dirname) with its trailing separator, or "." for a bare name.
char *lv_path_folder(const char *path);

// Returns a copy of `name` alone if it has a root, or if the folder is ".".
char *lv_path_join(const char *folder, const char *name);

// Locates a path relative to `folder` that may have been written on another system, with backslashes or in another
// letter case. If no such file exists, returns the path where it should be.
char *lv_path_find(const char *folder, const char *written);

// Decodes percent escapes such as %20 in place. glTF uses them in paths.
void lv_path_decode_uri(char *path);

// An absolute path with no "." or "..", and only '/' as its separator. To keep naming the same file, it resolves links
// up to the last "..", and no further.
char *lv_path_absolute(const char *path);

// Like lv_path_absolute, but resolves every link in the part of the path that exists.
char *lv_path_resolve(const char *path);

// The path that a file in `folder` should store to refer to `path`. It is relative if `path` is in or below the folder,
// so that the folder can be moved, and otherwise absolute. `folder` must be resolved and end in a slash.
char *lv_path_refer(const char *folder, const char *path);

// The parent folder of a file after resolving links, with a trailing slash.
char *lv_path_real_folder(const char *path);

// Removes "." and ".." components from an absolute path, in place and without accessing the disk.
void lv_path_collapse(char *path);

// Returns the part of `path` after `folder`: "" for the folder itself, or NULL if the path is outside it. Both must be
// absolute, and the folder must end in a slash.
const char *lv_path_within(const char *folder, const char *path);

bool lv_path_exists(const char *path);
bool lv_path_is_folder(const char *path);
bool lv_path_is_link(const char *path); // a symbolic link or junction, even a dangling one

// Returns true if both paths exist and name the same file, even through links or under other spellings.
bool lv_path_same_file(const char *a, const char *b);

// A hash of the absolute path, for finding a file in a cache. Where the file system ignores letter case, so does the
// hash. Links are not resolved, because a file's neighbours depend on the name it is reached by. Zero when memory ran
// out.
uint64_t lv_path_key(const char *path);

typedef LV_ARRAY(char *) lv_paths;

// Takes ownership of `path`, also when it fails. False if `path` is NULL or memory ran out.
bool lv_paths_add(lv_paths *paths, char *path);
bool lv_paths_add_copies(lv_paths *paths, const lv_paths *others);
void lv_paths_sort(lv_paths *paths);
void lv_paths_free(lv_paths *paths);

// A path list stands for several files where one path is expected, such as tiles that were dropped together.
#define LV_PATH_LIST_SEPARATOR "\n"

bool lv_is_path_list(const char *path);

// Returns the list, for the caller to free. NULL if there are no paths, or memory ran out.
char *lv_path_list_join(const lv_paths *paths);

// Adds the paths of a list. Any other path is added as it is. False when memory ran out.
bool lv_path_list_split(const char *list, lv_paths *paths);

// Lists the path of each entry of a folder, sorted. The caller frees the list even on failure.
bool lv_folder_list(const char *folder, lv_paths *paths, lv_error *err);

// Adds the root of each Windows drive, such as "C:/". Adds nothing on other systems. False when memory ran out.
bool lv_path_list_drives(lv_paths *roots);

// Sets `err` from errno after a failed read of `path`, and returns false.
bool lv_path_read_error(const char *path, lv_error *err);

// ---- The user's home, configuration, cache and pictures folders

// kind       Linux                              macOS                                      Windows
// HOME       $HOME                              the same                                   %USERPROFILE%
// CONFIG     $XDG_CONFIG_HOME, or ~/.config     that, or ~/Library/Application Support     %APPDATA%
// CACHE      $XDG_CACHE_HOME, or ~/.cache       that, or ~/Library/Caches                  %LOCALAPPDATA%
// PICTURES   $XDG_PICTURES_DIR, or ~/Pictures   the same                                   wherever the user has it
// XDG_PICTURES_DIR is taken from the environment, or else from user-dirs.dirs in the configuration folder.
typedef enum lv_user_folder_kind {
    LV_FOLDER_HOME,
    LV_FOLDER_CONFIG,
    LV_FOLDER_CACHE,
    LV_FOLDER_PICTURES
} lv_user_folder_kind;

// The caller frees the path, which need not exist. NULL if the system defines no such folder.
char *lv_user_folder(lv_user_folder_kind kind);
