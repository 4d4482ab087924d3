// Parsing JSON as people type it and editors save it: with comments, trailing commas, typographic quotes, and unescaped
// backslashes in Windows paths. fields.h reads values from the result, and json_patch.h edits such a file.
//
//     json_t *root = lv_lenient_json_load(file, 1 << 20, NULL, err);
//     if (root)
//         printf("%zu keys\n", json_object_size(root));
//     json_decref(root);
#pragma once

#include <jansson.h>

#include "os/file.h"

// Returns a new reference, or NULL on failure. Every number becomes a real. Errors give the line and column, but not
// the file. `limit` is in bytes. `encoding` is as in formats/text/encoding.h; invalid bytes are allowed only in
// comments.
json_t *lv_lenient_json_load(const lv_file *file, size_t limit, const char *encoding, lv_error *err);

// Returns the end of any whitespace and comments at `text`, which lv_encoding_normalise must have produced.
const char *lv_lenient_json_skip_whitespace(const char *text);

// Returns the end of the string at `text`, after its closing quote, or `text` itself if no string starts there.
const char *lv_lenient_json_skip_string(const char *text);

// Turns control characters in a parsed path back into a backslash and a letter, so that "models\tavern.obj" contains no
// tab. `path` must have room for twice the length of `text`.
void lv_lenient_json_fix_path(const char *text, char *path);
