// JSON as people type it and editors save it: with comments, with a comma after the last item, with
// typographic quotes, and with the backslashes of a Windows path left single.
#pragma once

#include <jansson.h>

#include "os/file.h"

// Every number comes out as a real. Errors give the line and column, and do not name the file.
// `encoding` is as in formats/text/encoding.h; bytes that are not valid in it may stand only in comments.
json_t *lv_lenient_json_load(const lv_file *file, size_t limit, const char *encoding, lv_error *err);

// In such text, once encoding.h has normalised it: the end of any white space and comments that start here.
const char *lv_lenient_json_skip_blanks(const char *text);

// Likewise the end of a string, quotes included. If none starts here, it is `text` itself.
const char *lv_lenient_json_skip_string(const char *text);

// For a string that is a path: gives back the backslash that "models\tavern.obj" has lost to a tab.
// `path` must have room to double.
void lv_lenient_json_fix_path(const char *text, char *path);
