#include "formats/json/json_patch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/json/lenient_json.h"
#include "formats/text/encoding.h"

enum { MAX_KEY_SIZE = 64 }; // bytes; far longer than any known key

typedef struct lv_text_edit {
    size_t start, end; // offsets in the normalised text. The ranges of edits may overlap
    const char *text;
    size_t order; // breaks ties between edits at the same offset
} lv_text_edit;

typedef struct lv_json_addition {
    size_t before;
    const char *text;
} addition;

static size_t skip_whitespace(const lv_json_patch *patch, size_t at) {
    return (size_t)(lv_lenient_json_skip_whitespace(patch->text.items + at) - patch->text.items);
}

static size_t skip_string(const lv_json_patch *patch, size_t at) {
    return (size_t)(lv_lenient_json_skip_string(patch->text.items + at) - patch->text.items);
}

static size_t skip_value(const lv_json_patch *patch, size_t at) {
    const char *text = patch->text.items;
    if (skip_string(patch, at) > at)
        return skip_string(patch, at);
    if (text[at] != '{' && text[at] != '[')
        return at + strspn(text + at, "+-.0123456789Eaeflnrstu"); // a number, true, false or null
    int depth = 0;
    do {
        at = skip_whitespace(patch, at);
        depth += (text[at] == '{' || text[at] == '[') - (text[at] == '}' || text[at] == ']');
        at = skip_string(patch, at) > at ? skip_string(patch, at) : at + (text[at] != '\0');
    } while (depth && text[at]);
    return at;
}

lv_json_group lv_json_patch_enter(lv_json_patch *patch, size_t at) {
    const char *text = patch->text.items;
    lv_json_group container = {.open = skip_whitespace(patch, at)};
    for (at = skip_whitespace(patch, container.open + 1); !strchr("]}", text[at]);) {
        lv_json_part element = {at, text[container.open] == '{'
                                        ? skip_whitespace(patch, skip_whitespace(patch, skip_string(patch, at)) + 1)
                                        : at};
        element.end = skip_value(patch, element.value);
        at = skip_whitespace(patch, element.end);
        element.comma = text[at] == ',' ? at : 0;
        patch->out_of_memory |= !LV_PUSH(&container.parts, element);
        if (!element.comma)
            break;
        at = skip_whitespace(patch, at + 1);
    }
    container.close = at;
    return container;
}

lv_json_part *lv_json_patch_find(const lv_json_patch *patch, const lv_json_group *object, const char *key) {
    for (size_t i = 0; i < object->parts.count; i++) {
        const char *start = patch->text.items + object->parts.items[i].start, *end = lv_lenient_json_skip_string(start);
        const size_t curly = strlen("\u201C");
        start += *start == '"' ? 1 : curly;
        end -= end[-1] == '"' ? 1 : curly;
        char written[MAX_KEY_SIZE];
        snprintf(written, sizeof written, "%.*s", (int)(end - start), start);
        if (lv_text_equal_loosely(written, key))
            return &object->parts.items[i];
    }
    return NULL;
}

// Copies text into the arena. Returns "" when memory ran out.
static const char *copy_text(lv_json_patch *patch, const char *text, size_t length) {
    char *copy = lv_arena_alloc(&patch->arena, length + 1, 1);
    patch->out_of_memory |= !copy;
    return copy ? memcpy(copy, text, length) : "";
}

// Queues a replacement. `text` must stay valid until the patch is applied.
static void add_edit(lv_json_patch *patch, size_t start, size_t end, const char *text) {
    const lv_text_edit added = {.start = start, .end = end, .text = text, .order = patch->edits.count};
    patch->out_of_memory |= !LV_PUSH(&patch->edits, added);
}

static void insert(lv_json_patch *patch, size_t at, const char *text) {
    add_edit(patch, at, at, text);
}

void lv_json_patch_replace(lv_json_patch *patch, const lv_json_part *element, const char *value) {
    add_edit(patch, element->value, element->end, copy_text(patch, value, strlen(value)));
}

void lv_json_patch_add(lv_json_patch *patch, lv_json_group *container, size_t before, const char *value) {
    patch->out_of_memory |= !LV_PUSH(&container->additions, (addition){before, copy_text(patch, value, strlen(value))});
}

void lv_json_patch_set(lv_json_patch *patch, lv_json_group *object, const char *key, const char *value) {
    lv_json_part *member = lv_json_patch_find(patch, object, key);
    if (member && value) {
        lv_json_patch_replace(patch, member, value);
    } else if (member) {
        member->is_removed = true;
    } else if (value) {
        const size_t size = strlen(key) + strlen(value) + sizeof "\"\": ";
        char *text = lv_arena_alloc(&patch->arena, size, 1);
        if (text)
            snprintf(text, size, "\"%s\": %s", key, value);
        patch->out_of_memory |= !text || !LV_PUSH(&object->additions, (addition){object->parts.count, text});
    }
}

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static size_t skip_spaces_back(const lv_json_patch *patch, size_t at) {
    while (at && is_space(patch->text.items[at - 1]))
        at--;
    return at;
}

static size_t skip_spaces(const lv_json_patch *patch, size_t at) {
    return at + strspn(patch->text.items + at, " \t");
}

static bool starts_line(const lv_json_patch *patch, size_t at) {
    return skip_spaces_back(patch, at) && patch->text.items[skip_spaces_back(patch, at) - 1] == '\n';
}

// Returns a newline followed by the indentation of the line that contains `at`.
static const char *newline_and_indent(lv_json_patch *patch, size_t at) {
    while (at && patch->text.items[at] != '\n')
        at--;
    return patch->text.items[at] == '\n' ? copy_text(patch, patch->text.items + at, skip_spaces(patch, at + 1) - at)
                                         : "\n";
}

// Skips a comment at the end of the line, which belongs to the element before it.
static size_t skip_line_comment(const lv_json_patch *patch, size_t at) {
    const char *next = patch->text.items + skip_spaces(patch, at);
    return *next == '#' || strncmp(next, "//", 2) == 0 ? skip_spaces(patch, at) + strcspn(next, "\n") : at;
}

static size_t element_end(const lv_json_part *element) {
    return element->comma ? element->comma + 1 : element->end;
}

// Keeps the comments around the element, and deletes its line if that becomes empty.
static void remove_element(lv_json_patch *patch, const lv_json_part *element, bool is_followed) {
    const size_t last = element->comma == skip_spaces(patch, element->end) ? element_end(element) : element->end;
    const size_t before = skip_spaces_back(patch, element->start), after = skip_spaces(patch, last);
    if (patch->text.items[after] == '\n')
        add_edit(patch, before - starts_line(patch, element->start), after, "");
    else if (is_followed || starts_line(patch, element->start))
        add_edit(patch, element->start, after, "");
    else
        add_edit(patch, before, last, "");
    if (element->comma && last != element_end(element))
        add_edit(patch, element->comma, element->comma + 1, "");
}

// The new element gets its own line if its neighbour has one. `previous` is the nearest earlier element that is not
// being removed, or NULL.
static void insert_element(lv_json_patch *patch, const lv_json_group *container, const lv_json_part *previous,
                           const char *text, bool has_comma) {
    const lv_json_part *neighbour = previous ? previous : container->parts.count ? container->parts.items : NULL;
    const bool has_own_line = !neighbour || starts_line(patch, neighbour->start);
    const size_t after = previous ? element_end(previous) : container->open + 1;
    const size_t at = has_own_line ? skip_line_comment(patch, after) : after;
    insert(patch, at, has_own_line ? newline_and_indent(patch, neighbour ? neighbour->start : container->open) : " ");
    insert(patch, at, neighbour ? "" : strchr(newline_and_indent(patch, container->open), '\t') ? "\t" : "  ");
    insert(patch, at, text);
    insert(patch, at, has_comma ? "," : "");
}

void lv_json_patch_leave(lv_json_patch *patch, lv_json_group *container) {
    const size_t count = container->parts.count;
    const bool ends_with_comma = count && container->parts.items[count - 1].comma;
    size_t remaining = container->additions.count, added = 0;
    for (size_t i = 0; i < count; i++)
        remaining += !container->parts.items[i].is_removed;
    const lv_json_part *previous = NULL;
    for (size_t i = 0; i <= count; i++) {
        for (; added < container->additions.count && container->additions.items[added].before == i; added++)
            insert_element(patch, container, previous, container->additions.items[added].text,
                           --remaining || ends_with_comma);
        const lv_json_part *element = i < count ? &container->parts.items[i] : NULL;
        if (element && element->is_removed) {
            remove_element(patch, element, remaining > 0);
        } else if (element) {
            const bool needs_comma = --remaining || ends_with_comma;
            if (needs_comma && !element->comma)
                insert(patch, element->end, ",");
            if (element->comma && !needs_comma)
                add_edit(patch, element->comma, element->comma + 1, "");
            previous = element;
        }
    }
    if (added && !count && !starts_line(patch, container->close))
        add_edit(patch, skip_spaces_back(patch, container->close), container->close,
                 newline_and_indent(patch, container->open));
    free(container->parts.items);
    free(container->additions.items);
}

bool lv_json_patch_load(lv_json_patch *patch, const char *path, size_t limit, const char *encoding, lv_error *err) {
    lv_bytes file = {0}, utf8 = {0};
    bool ok = lv_file_read_all(path, limit, &file, err) &&
              (lv_bytes_append(&utf8, file.items, file.count) || lv_out_of_memory(err));
    if (ok && !lv_encoding_decode(&utf8, encoding, err)) {
        lv_error_prefix(err, "%s", path);
        ok = false;
    }
    const bool needs_bom = ok && strcmp(utf8.items, file.items) != 0 && !lv_encoding_bom_length(utf8.items);
    ok = ok && ((lv_bytes_append(&patch->raw, LV_BYTE_ORDER_MARK, needs_bom ? strlen(LV_BYTE_ORDER_MARK) : 0) &&
                 lv_bytes_append(&patch->raw, utf8.items, utf8.count)) ||
                lv_out_of_memory(err));
    free(file.items);
    free(utf8.items);
    return ok;
}

static int compare_edits(const void *first, const void *second) {
    const lv_text_edit *a = first, *b = second;
    return a->start != b->start ? LV_ORDER(a->start, b->start)
           : a->end != b->end   ? LV_ORDER(a->end, b->end)
                                : LV_ORDER(a->order, b->order);
}

// Returns the number of raw bytes that make the next byte of the normalised text.
static size_t raw_width(const char *raw) {
    return raw[0] == '\r' && raw[1] == '\n' ? 2 : 1;
}

// New lines get the same line ending as the file's first line. Returns false when memory ran out.
static bool apply_edits(lv_json_patch *patch) {
    const char *copied = patch->raw.items, *at = copied + lv_encoding_bom_length(copied),
               *first_end = strpbrk(at, "\r\n");
    const char *line_end = first_end ? first_end : "\n";
    lv_sort(patch->edits.items, patch->edits.count, sizeof *patch->edits.items, compare_edits);
    lv_bytes out = {0};
    bool ok = true;
    for (size_t i = 0, in_text = 0; ok && i < patch->edits.count; i++) {
        const lv_text_edit *e = &patch->edits.items[i];
        for (; in_text < e->start; in_text++)
            at += raw_width(at);
        ok = lv_bytes_append(&out, copied, (size_t)(at - copied));
        for (const char *c = e->text; ok && *c; c++)
            ok = *c == '\n' ? lv_bytes_append(&out, line_end, raw_width(line_end)) : lv_bytes_append(&out, c, 1);
        for (; in_text < e->end; in_text++)
            at += raw_width(at);
        copied = at;
    }
    ok = ok && lv_bytes_append(&out, copied, strlen(copied));
    free(ok ? patch->raw.items : out.items);
    if (ok)
        patch->raw = out;
    return ok;
}

bool lv_json_patch_apply(lv_json_patch *patch, lv_error *err) {
    patch->text.count = 0;
    if (patch->out_of_memory || !apply_edits(patch) ||
        !lv_bytes_append(&patch->text, patch->raw.items, patch->raw.count))
        return lv_out_of_memory(err);
    patch->edits.count = 0;
    return lv_encoding_normalise(&patch->text, NULL, err);
}

void lv_json_patch_free(lv_json_patch *patch) {
    free(patch->raw.items);
    free(patch->text.items);
    free(patch->edits.items);
    lv_arena_free(&patch->arena);
}
