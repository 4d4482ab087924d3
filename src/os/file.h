// Reading files. A function that takes a path names it in its errors. For an open file, the caller adds the path.
//
//     lv_file *file = lv_file_open("hills.r16", err);
//     uint8_t header[16];
//     const bool ok = file && lv_file_read_exactly(file, 0, header, sizeof header, err);
//     lv_file_close(file);
#pragma once

#include <stdint.h>

#include "os/path.h"

// A regular file, open for reading only.
typedef struct lv_file lv_file;

lv_file *lv_file_open(const char *path, lv_error *err);

// The same, for a caller that adds the path to any error itself.
lv_file *lv_file_open_unnamed(const char *path, lv_error *err);

// Wraps bytes in memory, which must outlive the file. `name` serves as its path.
lv_file *lv_file_in_memory(const char *name, const void *bytes, size_t size, lv_error *err);

void lv_file_close(lv_file *file);

const char *lv_file_path(const lv_file *file);

// The size in bytes at the time of opening.
uint64_t lv_file_size(const lv_file *file);

// A hash of a file's change time, size and inode, which differs after any write or replacement. Zero for a missing
// file. The first function gives it as it was at the time of opening.
typedef uint64_t lv_file_stamp;

lv_file_stamp lv_file_get_stamp(const lv_file *file);
lv_file_stamp lv_file_stamp_of(const char *path);

// Returns the number of bytes read, which is less than `size` at the end of the file or after a read error. There is no
// file position, so any number of threads may read at once.
size_t lv_file_read_at(const lv_file *file, uint64_t offset, void *buffer, size_t size);

// Like lv_file_read_at, but a short read is an error.
bool lv_file_read_exactly(const lv_file *file, uint64_t offset, void *buffer, size_t size, lv_error *err);

// Returns true if the file starts with the signature, which is at most 16 bytes long.
bool lv_file_starts_with(const lv_file *file, const char *signature, size_t size);

typedef LV_ARRAY(char) lv_bytes;

// Appends bytes, and a terminating NUL that is not counted. False when memory ran out.
bool lv_bytes_append(lv_bytes *to, const char *bytes, size_t count);

// Like lv_file_read_all, for an open file.
bool lv_file_load(const lv_file *file, size_t limit, lv_bytes *bytes, lv_error *err);

// Reads a whole file or pipe ("-" is standard input) of at most `limit` bytes into `bytes`, which the caller frees even
// on failure. A terminating NUL follows, and is not counted.
bool lv_file_read_all(const char *path, size_t limit, lv_bytes *bytes, lv_error *err);
