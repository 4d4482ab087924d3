// Making edits to a text file in its own encoding, and with its own line ends.
#pragma once

#include "base/file.h"

// Its places are in the text that encoding.h makes of the file, and so is its own text spelt.
typedef struct lv_text_edit {
    size_t start, end;
    const char *text;
    size_t order; // among those at one place
} lv_text_edit;

// `text` is `raw` normalised. A NUL follows `raw`, before and after. The edits get sorted, and what they replace may
// overlap. False when memory ran out.
bool lv_retype(lv_bytes *raw, const char *text, lv_text_edit *edits, size_t count);
