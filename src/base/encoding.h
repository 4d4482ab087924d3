// Text files as editors and spreadsheets save them.
#pragma once

#include "base/file.h"

// Turns a file's bytes, which a NUL must follow, into UTF-8 with no byte-order mark and with "\n" for each line end.
// UTF-16 is recognised with or without its mark, and a byte that is no part of UTF-8 is taken as Windows-1252.
// Fails on binary data.
bool lv_encoding_normalise(lv_bytes *text, lv_error *err);

// Reads all of an open file as such text. The caller frees it even on failure. Errors do not name the file.
bool lv_encoding_load(const lv_file *file, size_t limit, lv_bytes *text, lv_error *err);

enum { LV_GLIMPSE_SIZE = 128 };

// The start of a file's text, in any of those encodings, for telling formats apart. It skips leading white space, and
// all that is not ASCII.
void lv_encoding_glimpse(const lv_file *file, char start[LV_GLIMPSE_SIZE]);
