// Writing a file so that it appears whole or not at all, and writing to a terminal.
#pragma once

#include <stdio.h>

#include "os/path.h"

// Writes `content` to the stream. Errors of the stream itself need no checking; return false only for other failures.
typedef bool lv_output_writer(FILE *stream, const void *content, lv_error *err);

// Writes a draft (os/atomic_file.h), then puts it in place, so a failure or a kill leaves an older file as it was. That
// keeps its permissions, and is an error if it is read-only. A symbolic link is followed. A device or pipe, which
// cannot be replaced, is written to directly.
bool lv_output_save(const char *path, lv_output_writer *writer, const void *content, lv_error *err);

// Makes each folder on the way to a file that is not there yet.
bool lv_output_make_folders(const char *path, lv_error *err);

// The same, and those that it makes are for the user alone (mode 0700), as XDG asks of the configuration folder.
bool lv_output_make_private_folders(const char *path, lv_error *err);

// For a file that is written beside one that the user named, and whose name the user therefore never saw: whether the
// way to it is clear. It is not if a part of `path` from byte `start` on is a link, or if something is there already,
// unless that is a regular file and `may_replace`. A path that ends in a slash asks for a folder.
bool lv_output_is_clear(const char *path, size_t start, bool may_replace);

// Several files that belong together. None replaces an older one until all have been written. Zero is the empty batch.
typedef struct lv_output_batch {
    LV_ARRAY(struct lv_atomic_file *) files;
    lv_paths targets;
    lv_paths folders; // that were made for them
    bool is_private;  // those are for the user alone
} lv_output_batch;

// As lv_output_save, but the file stays a draft. The second is a copy of a file.
bool lv_output_batch_add(lv_output_batch *batch, const char *path, lv_output_writer *writer, const void *content,
                         lv_error *err);
bool lv_output_batch_add_copy(lv_output_batch *batch, const char *from, const char *to, lv_error *err);

// Makes one folder, unless it is there; or each on the way to a file.
bool lv_output_batch_add_folder(lv_output_batch *batch, const char *path, lv_error *err);
bool lv_output_batch_make_folders(lv_output_batch *batch, const char *path, lv_error *err);

// If `ok`, puts the files in place, in the order that they were added. Otherwise it removes all that the batch made,
// leaves `err` alone and is false. Either way the batch is then empty.
bool lv_output_batch_end(lv_output_batch *batch, bool ok, lv_error *err);

// Whether someone is watching the stream, so that progress is worth showing.
bool lv_output_is_terminal(FILE *stream);

// Whether the stream has failed because it is a pipe whose reader has gone.
bool lv_output_is_broken_pipe(FILE *stream);
