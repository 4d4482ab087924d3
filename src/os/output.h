// Atomic file output: a file, or a batch of files, appears complete or not at all. Also has tests for terminals and
// pipes.
//
//     static bool write_line(FILE *stream, const void *text, lv_error *err) {
//         fprintf(stream, "%s\n", (const char *)text);
//         return true;
//     }
//     ...
//     const bool ok = lv_output_save("note.txt", write_line, "hello", err);
#pragma once

#include <stdio.h>

#include "os/path.h"

// Writes `content` to the stream. The caller checks the stream for errors, so return false only for other failures.
typedef bool lv_output_writer(FILE *stream, const void *content, lv_error *err);

// Writes a temporary file (os/atomic_file.h) and renames it, so a failure or a kill leaves an existing file unchanged.
// An existing file keeps its permissions, and a read-only one is an error. Symbolic links are followed. A device or
// pipe cannot be replaced, so it is written to directly.
bool lv_output_save(const char *path, lv_output_writer *writer, const void *content, lv_error *err);

// Creates the missing parent folders of a file, like `mkdir -p`.
bool lv_output_make_folders(const char *path, lv_error *err);

// The same, but the new folders are private (mode 0700), as XDG requires for the configuration folder.
bool lv_output_make_private_folders(const char *path, lv_error *err);

// Checks the path of a sidecar file, which is written next to a file that the user named and whose own name the user
// never saw. Returns false if any component of `path` from byte `start` on is a link, or if the path already exists,
// unless it is a regular file and `may_replace` is set. A path that ends in a slash names a folder.
bool lv_output_is_clear(const char *path, size_t start, bool may_replace);

// Files that belong together. No existing file is replaced until all have been written. A zeroed batch is empty.
typedef struct lv_output_batch {
    LV_ARRAY(struct lv_atomic_file *) files;
    lv_paths targets;
    lv_paths folders; // that the batch created
    bool is_private;  // create folders with mode 0700
} lv_output_batch;

// Like lv_output_save, but the file stays temporary until the batch ends. The second form copies an existing file.
bool lv_output_batch_add(lv_output_batch *batch, const char *path, lv_output_writer *writer, const void *content,
                         lv_error *err);
bool lv_output_batch_add_copy(lv_output_batch *batch, const char *from, const char *to, lv_error *err);

// These create one folder if it is missing, or all missing parent folders of a file.
bool lv_output_batch_add_folder(lv_output_batch *batch, const char *path, lv_error *err);
bool lv_output_batch_make_folders(lv_output_batch *batch, const char *path, lv_error *err);

// If `ok`, commits the files in the order that they were added. Otherwise removes everything that the batch created,
// leaves `err` unchanged and returns false. Either way the batch is then empty.
bool lv_output_batch_end(lv_output_batch *batch, bool ok, lv_error *err);

// Returns true if the stream is a terminal, where progress is worth showing.
bool lv_output_is_terminal(FILE *stream);

// Returns true if the stream has failed because it is a pipe whose reader has closed it.
bool lv_output_is_broken_pipe(FILE *stream);
