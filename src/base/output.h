// Writing a file so that it appears whole or not at all, and writing to a terminal.
#pragma once

#include <stdio.h>

#include "base/error.h"

// Writes `content` to the stream. Errors of the stream itself need no checking; return false only for other failures.
typedef bool lv_output_writer(FILE *stream, const void *content, lv_error *err);

// Writes beside `path`, then renames over it, so a failure leaves an older file as it was. A symbolic link is
// followed. A device or pipe, which cannot be replaced, is written to directly.
bool lv_output_save(const char *path, lv_output_writer *writer, const void *content, lv_error *err);

// The same for a copy of a file.
bool lv_output_copy(const char *from, const char *to, lv_error *err);

// Makes each folder on the way to a file that is not there yet.
bool lv_output_make_folders(const char *path, lv_error *err);

// Whether someone is watching the stream, so that progress is worth showing.
bool lv_output_is_terminal(FILE *stream);
