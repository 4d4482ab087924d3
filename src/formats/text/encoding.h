// Converting a text file's bytes to UTF-8. The encoding is never guessed: it is the one that a byte-order mark (BOM)
// declares, else the one that the user names, else UTF-8. `encoding` is any name that iconv knows, or NULL or "" for
// none.
//
//     lv_bytes text = {0};
//     if (lv_encoding_load(file, 1 << 20, "windows-1252", &text, err) &&
//         lv_encoding_check(text.items, 1, "windows-1252", err))
//         puts(text.items);
//     free(text.items);
//
// Invalid bytes are not an error in conversion, because they may be in a title or a comment. They become invalid UTF-8,
// and a reader calls lv_encoding_check on the text that it uses.
#pragma once

#include "os/file.h"

#define LV_BYTE_ORDER_MARK "\xEF\xBB\xBF" // in UTF-8

// Returns the length in bytes of the BOMs at the start of the text. Some editors add a second one.
size_t lv_encoding_bom_length(const char *utf8);

bool lv_encoding_is_known(const char *encoding);

// Converts `text` in place, keeping any BOM and the line endings. The text must be NUL-terminated, and stays so. Fails
// on binary data.
bool lv_encoding_decode(lv_bytes *text, const char *encoding, lv_error *err);

// Like lv_encoding_decode, and then removes the BOM and converts each line ending to "\n".
bool lv_encoding_normalise(lv_bytes *text, const char *encoding, lv_error *err);

// Reads a whole file and normalises it. The caller frees the text even on failure. Errors do not name the file.
bool lv_encoding_load(const lv_file *file, size_t limit, const char *encoding, lv_bytes *text, lv_error *err);

// Fails if this decoded text, which starts on `line`, had invalid bytes. The error gives the line and the remedy.
bool lv_encoding_check(const char *text, size_t line, const char *encoding, lv_error *err);

enum { LV_PEEK_SIZE = 128 };

// Copies the ASCII characters at the start of a file, after any whitespace, for detecting its format.
void lv_encoding_peek(const lv_file *file, char start[LV_PEEK_SIZE]);
