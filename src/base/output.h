// Writing a file so that it appears whole or not at all, and writing to a terminal.
#pragma once

#include <stdio.h>

#include "base/path.h"

// Writes `content` to the stream. Errors of the stream itself need no checking; return false only for other failures.
typedef bool lv_output_writer(FILE *stream, const void *content, lv_error *err);

// Writes beside `path`, then renames over it, so a failure leaves an older file as it was. A symbolic link is
// followed. A device or pipe, which cannot be replaced, is written to directly.
bool lv_output_save(const char *path, lv_output_writer *writer, const void *content, lv_error *err);

// The same for a copy of a file.
bool lv_output_copy(const char *from, const char *to, lv_error *err);

// Makes each folder on the way to a file that is not there yet.
bool lv_output_make_folders(const char *path, lv_error *err);

// Several files that belong together. None replaces an older one until all have been written. Zero is the empty batch.
typedef struct lv_output_batch {
    lv_paths drafts, targets;
    lv_paths folders; // that were made for them
} lv_output_batch;

// Writes a file beside `path`, as lv_output_save does, but leaves it there.
bool lv_output_batch_add(lv_output_batch *batch, const char *path, lv_output_writer *writer, const void *content,
                         lv_error *err);

// Makes one folder, unless it is there.
bool lv_output_batch_add_folder(lv_output_batch *batch, const char *path, lv_error *err);

// If `ok`, puts the files in place, in the order that they were added. Otherwise it removes all that the batch made,
// leaves `err` alone and is false. Either way the batch is then empty.
bool lv_output_batch_end(lv_output_batch *batch, bool ok, lv_error *err);

// Whether someone is watching the stream, so that progress is worth showing.
bool lv_output_is_terminal(FILE *stream);
