// Reading files. An error names the path if it comes from a function that was given one.
#pragma once

#include <stdint.h>

#include "os/path.h"

// A regular file, open for reading only.
typedef struct lv_file lv_file;

lv_file *lv_file_open(const char *path, lv_error *err);

// Bytes that are already in memory, and must outlive it. `name` stands for its path.
lv_file *lv_file_in_memory(const char *name, const void *bytes, size_t size, lv_error *err);

void lv_file_close(lv_file *file);

const char *lv_file_path(const lv_file *file);

// As it was when the file was opened.
uint64_t lv_file_size(const lv_file *file);

// Returns how many bytes it got: fewer than `size` at the end of the file or on a read error.
// There is no file position, so any number of threads may read at once.
size_t lv_file_read_at(const lv_file *file, uint64_t offset, void *buffer, size_t size);

// The same, where too few bytes are an error.
bool lv_file_read_exactly(const lv_file *file, uint64_t offset, void *buffer, size_t size, lv_error *err);

// For a signature of up to 16 bytes.
bool lv_file_starts_with(const lv_file *file, const char *signature, size_t size);

typedef LV_ARRAY(char) lv_bytes;

// A NUL follows, and is not counted. False when memory ran out.
bool lv_bytes_append(lv_bytes *to, const char *bytes, size_t count);

// Reads all of an open file, as the next function does.
bool lv_file_load(const lv_file *file, size_t limit, lv_bytes *bytes, lv_error *err);

// Reads all of a file or pipe ("-" is standard input) into `bytes`, which the caller frees even on failure.
// A NUL follows the last byte and is not counted.
bool lv_file_read_all(const char *path, size_t limit, lv_bytes *bytes, lv_error *err);
