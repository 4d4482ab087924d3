// Paths, which are UTF-8. A `char *` that is returned is the caller's to free, and is NULL when memory ran out.
#pragma once

#include "core/array.h"
#include "core/error.h"

// On Windows either slash separates, and a path may start from a drive or a server. What is made here gets '/'.
#ifdef _WIN32
#define LV_SEPARATORS "/\\"
enum { LV_HAS_DRIVES = true };
#else
#define LV_SEPARATORS "/"
enum { LV_HAS_DRIVES = false };
#endif

// Of "/", or on Windows also of "C:/", "C:" or "//server/share/". Zero for a relative path.
size_t lv_path_root_length(const char *path);

// What follows the last separator.
const char *lv_path_name(const char *path);

// The name's last dot and what follows it, or "".
const char *lv_path_extension(const char *path);

// Whether the extension is one of a list such as ".tif .tiff", in any letter case.
bool lv_path_has_extension(const char *path, const char *list);

// The folder that holds `path`.
char *lv_path_folder(const char *path);

// `name` itself if it has a root, or if the folder is ".".
char *lv_path_join(const char *folder, const char *name);

// The file that someone means by a path relative to `folder`. It may have been written on another system: with
// backslashes, or in another letter case. If there is no such file, this is where it should be.
char *lv_path_find(const char *folder, const char *written);

// Turns %20 into a space, and so on, in place. glTF writes its paths so.
void lv_path_decode_uri(char *path);

// From the root, and with no ".", ".." or separator but '/'. It names the same file, so links are followed as
// far as the last "..", and no further.
char *lv_path_absolute(const char *path);

// The same with every link followed, as far as the path exists.
char *lv_path_resolve(const char *path);

// How a file in `folder`, which is resolved and ends in a slash, should name `path`: relatively if that is in or below
// the folder, so that the folder can be moved, and else from the root.
char *lv_path_refer(const char *folder, const char *path);

// The folder that really holds a file, once links are resolved. It ends in a slash.
char *lv_path_real_folder(const char *path);

// Drops each "." and each name before a "..", in place, without asking the disk. The path starts from the root.
void lv_path_collapse(char *path);

// The rest of `path`, which is "" for the folder itself; or NULL if it is elsewhere. Both are absolute, and the folder
// ends in a slash.
const char *lv_path_within(const char *folder, const char *path);

bool lv_path_exists(const char *path);
bool lv_path_is_folder(const char *path);
bool lv_path_is_link(const char *path); // a symbolic link or junction, whether or not it leads anywhere

// Whether both exist and are one file, by whatever links or spellings.
bool lv_path_same_file(const char *a, const char *b);

typedef LV_ARRAY(char *) lv_paths;

// Takes over `path`, which may be NULL. False when memory ran out.
bool lv_paths_add(lv_paths *paths, char *path);
void lv_paths_free(lv_paths *paths);

// The path of each entry of a folder, sorted. The caller frees them even on failure.
bool lv_folder_list(const char *folder, lv_paths *paths, lv_error *err);

// Adds the root of each drive, such as "C:/", where there are drives. False when memory ran out.
bool lv_path_list_drives(lv_paths *roots);

// Fails with the system's reason for not reading a path, which is in errno.
bool lv_path_fail_to_read(const char *path, lv_error *err);
