// Reading files and folders. Paths are UTF-8. Every error names the path.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/error.h"

// A regular file, open for reading only.
typedef struct lv_file lv_file;

lv_file *lv_file_open(const char *path, lv_error *err);
void lv_file_close(lv_file *file);

const char *lv_file_path(const lv_file *file);

// As it was when the file was opened.
uint64_t lv_file_size(const lv_file *file);

// Returns how many bytes it got: fewer than `size` at the end of the file or on a read error.
// There is no file position, so any number of threads may read at once.
size_t lv_file_read_at(const lv_file *file, uint64_t offset, void *buffer, size_t size);

typedef LV_ARRAY(char) lv_bytes;

// Reads all of a file or pipe ("-" is standard input) into `bytes`, which the caller frees even on failure.
// A NUL follows the last byte and is not counted.
bool lv_file_read_all(const char *path, size_t limit, lv_bytes *bytes, lv_error *err);

typedef LV_ARRAY(char *) lv_paths;

// The path of each entry of a folder, sorted. The caller frees them even on failure.
bool lv_folder_list(const char *folder, lv_paths *paths, lv_error *err);
void lv_paths_free(lv_paths *paths);

bool lv_path_exists(const char *path);
bool lv_path_is_folder(const char *path);

// Whether both exist and are one file, by whatever links or spellings.
bool lv_path_same_file(const char *a, const char *b);

// What follows the last slash.
const char *lv_path_name(const char *path);

// The name's last dot and what follows it, or "".
const char *lv_path_extension(const char *path);

// The folder that holds `path`, for the caller to free. NULL when memory ran out.
char *lv_path_folder(const char *path);
