// Line-by-line rewriting of text files.
#include "formats/importer/assimp/rewrite.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void lv_rewrite_append(lv_rewrite *out, const char *text, size_t length) {
    out->out_of_memory |= !lv_bytes_append(&out->text, text, length);
}

bool lv_rewrite_lines(lv_bytes *text, lv_line_rewriter *rewrite, void *context) {
    lv_rewrite out = {0};
    for (char *line = text->items, *end; line <= text->items + text->count; line = end + 1) {
        end = line + strcspn(line, "\n");
        *end = '\0';
        if (!rewrite(context, line, &out))
            lv_rewrite_append(&out, line, (size_t)(end - line));
        lv_rewrite_append(&out, "\n", 1);
    }
    free(out.out_of_memory ? out.text.items : text->items);
    if (!out.out_of_memory)
        *text = out.text;
    return !out.out_of_memory;
}

char *lv_after_keyword(char *line, const char *keyword) {
    line += strspn(line, LV_WHITESPACE);
    for (; *keyword; keyword++, line++)
        if (tolower((unsigned char)*line) != tolower((unsigned char)*keyword))
            return NULL;
    const size_t blanks = strspn(line, LV_WHITESPACE);
    return blanks ? line + blanks : NULL;
}
