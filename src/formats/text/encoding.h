// Turning a text file's bytes into UTF-8. Nothing is guessed: the encoding is the one that a byte-order mark declares,
// else the one that the user names, else UTF-8. `encoding` is any name that iconv knows, or NULL or "" for none.
//
// Bytes that are not valid in it are no error here, because they may stand in a title or a comment. They come out as
// invalid UTF-8, and a reader calls lv_encoding_check on the text that it needs.
#pragma once

#include "os/file.h"

#define LV_BYTE_ORDER_MARK "\xEF\xBB\xBF" // in UTF-8

// The bytes of any byte-order marks at its start. Some editors add a second.
size_t lv_encoding_bom_length(const char *utf8);

bool lv_encoding_is_known(const char *encoding);

// Converts in place, and keeps a byte-order mark and the line ends. A NUL follows the text, before and after.
// Fails on binary data.
bool lv_encoding_decode(lv_bytes *text, const char *encoding, lv_error *err);

// The same, and then drops the mark and makes each line end "\n".
bool lv_encoding_normalise(lv_bytes *text, const char *encoding, lv_error *err);

// Reads all of an open file as such text. The caller frees it even on failure. Errors do not name the file.
bool lv_encoding_load(const lv_file *file, size_t limit, const char *encoding, lv_bytes *text, lv_error *err);

// Fails if any of this decoded text, which starts on `line`, was not valid. The error gives the line and the remedy.
bool lv_encoding_check(const char *text, size_t line, const char *encoding, lv_error *err);

enum { LV_PEEK_SIZE = 128 };

// The ASCII characters at the start of a file, after any white space, for telling formats apart.
void lv_encoding_peek(const lv_file *file, char start[LV_PEEK_SIZE]);
