// Rewriting a text file line by line.
#pragma once

#include "base/file.h"

#define LV_BLANKS " \t\r"

typedef struct lv_rewrite {
    lv_bytes text;
    bool out_of_memory;
} lv_rewrite;

void lv_rewrite_put(lv_rewrite *out, const char *text, size_t length);

// `line` has no line end, and may be changed. True if it has put another in its place.
typedef bool lv_line_rewriter(void *context, char *line, lv_rewrite *out);

// False when memory ran out.
bool lv_rewrite_lines(lv_bytes *text, lv_line_rewriter *rewrite, void *context);

// What follows the first word and its blanks, if it is this one in any letter case. Else NULL.
char *lv_after_keyword(char *line, const char *keyword);
