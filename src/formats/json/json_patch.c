#include "formats/json/json_patch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/json/lenient_json.h"
#include "formats/text/encoding.h"

enum { LONGEST_KEY = 64 }; // bytes. None that we know comes near

typedef struct lv_text_edit {
    size_t start, end; // in `text`. What edits replace may overlap
    const char *text;
    size_t order; // among those at one place
} lv_text_edit;

typedef struct lv_json_addition {
    size_t before;
    const char *text;
} addition;

static size_t past_blanks(const lv_json_patch *s, size_t at) {
    return (size_t)(lv_lenient_json_skip_blanks(s->text.items + at) - s->text.items);
}

static size_t past_string(const lv_json_patch *s, size_t at) {
    return (size_t)(lv_lenient_json_skip_string(s->text.items + at) - s->text.items);
}

static size_t past_value(const lv_json_patch *s, size_t at) {
    const char *text = s->text.items;
    if (past_string(s, at) > at)
        return past_string(s, at);
    if (text[at] != '{' && text[at] != '[')
        return at + strspn(text + at, "+-.0123456789Eaeflnrstu"); // a number, true, false or null
    int depth = 0;
    do {
        at = past_blanks(s, at);
        depth += (text[at] == '{' || text[at] == '[') - (text[at] == '}' || text[at] == ']');
        at = past_string(s, at) > at ? past_string(s, at) : at + (text[at] != '\0');
    } while (depth && text[at]);
    return at;
}

lv_json_group lv_json_patch_enter(lv_json_patch *s, size_t at) {
    const char *text = s->text.items;
    lv_json_group group = {.open = past_blanks(s, at)};
    for (at = past_blanks(s, group.open + 1); !strchr("]}", text[at]);) {
        lv_json_part part = {at, text[group.open] == '{' ? past_blanks(s, past_blanks(s, past_string(s, at)) + 1) : at};
        part.end = past_value(s, part.value);
        at = past_blanks(s, part.end);
        part.comma = text[at] == ',' ? at : 0;
        s->out_of_memory |= !LV_PUSH(&group.parts, part);
        if (!part.comma)
            break;
        at = past_blanks(s, at + 1);
    }
    group.close = at;
    return group;
}

lv_json_part *lv_json_patch_find(const lv_json_patch *s, const lv_json_group *object, const char *key) {
    for (size_t i = 0; i < object->parts.count; i++) {
        const char *start = s->text.items + object->parts.items[i].start, *end = lv_lenient_json_skip_string(start);
        const size_t curly = strlen("\u201C");
        start += *start == '"' ? 1 : curly;
        end -= end[-1] == '"' ? 1 : curly;
        char written[LONGEST_KEY];
        snprintf(written, sizeof written, "%.*s", (int)(end - start), start);
        if (lv_text_equal_loosely(written, key))
            return &object->parts.items[i];
    }
    return NULL;
}

// Empty when memory ran out.
static const char *kept(lv_json_patch *s, const char *text, size_t length) {
    char *copy = lv_arena_alloc(&s->arena, length + 1, 1);
    s->out_of_memory |= !copy;
    return copy ? memcpy(copy, text, length) : "";
}

// The text must last until it has been applied.
static void edit(lv_json_patch *s, size_t start, size_t end, const char *text) {
    const lv_text_edit added = {start, end, text, s->edits.count};
    s->out_of_memory |= !LV_PUSH(&s->edits, added);
}

static void insert(lv_json_patch *s, size_t at, const char *text) {
    edit(s, at, at, text);
}

void lv_json_patch_replace(lv_json_patch *s, const lv_json_part *part, const char *value) {
    edit(s, part->value, part->end, kept(s, value, strlen(value)));
}

void lv_json_patch_add(lv_json_patch *s, lv_json_group *group, size_t before, const char *value) {
    s->out_of_memory |= !LV_PUSH(&group->additions, (addition){before, kept(s, value, strlen(value))});
}

void lv_json_patch_set(lv_json_patch *s, lv_json_group *object, const char *key, const char *value) {
    lv_json_part *member = lv_json_patch_find(s, object, key);
    if (member && value) {
        lv_json_patch_replace(s, member, value);
    } else if (member) {
        member->is_removed = true;
    } else if (value) {
        const size_t size = strlen(key) + strlen(value) + sizeof "\"\": ";
        char *text = lv_arena_alloc(&s->arena, size, 1);
        if (text)
            snprintf(text, size, "\"%s\": %s", key, value);
        s->out_of_memory |= !text || !LV_PUSH(&object->additions, (addition){object->parts.count, text});
    }
}

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static size_t before_spaces(const lv_json_patch *s, size_t at) {
    while (at && is_space(s->text.items[at - 1]))
        at--;
    return at;
}

static size_t past_spaces(const lv_json_patch *s, size_t at) {
    return at + strspn(s->text.items + at, " \t");
}

static bool starts_line(const lv_json_patch *s, size_t at) {
    return before_spaces(s, at) && s->text.items[before_spaces(s, at) - 1] == '\n';
}

// A line end, and the indentation of the line that has this place.
static const char *new_line_like(lv_json_patch *s, size_t at) {
    while (at && s->text.items[at] != '\n')
        at--;
    return s->text.items[at] == '\n' ? kept(s, s->text.items + at, past_spaces(s, at + 1) - at) : "\n";
}

// Past a comment that runs to the end of the line, which belongs to what stands before it.
static size_t past_remark(const lv_json_patch *s, size_t at) {
    const char *next = s->text.items + past_spaces(s, at);
    return *next == '#' || strncmp(next, "//", 2) == 0 ? past_spaces(s, at) + strcspn(next, "\n") : at;
}

static size_t past_part(const lv_json_part *part) {
    return part->comma ? part->comma + 1 : part->end;
}

// Comments round it stay. A line that is left empty goes.
static void remove_part(lv_json_patch *s, const lv_json_part *part, bool is_followed) {
    const size_t last = part->comma == past_spaces(s, part->end) ? past_part(part) : part->end;
    const size_t before = before_spaces(s, part->start), after = past_spaces(s, last);
    if (s->text.items[after] == '\n')
        edit(s, before - starts_line(s, part->start), after, "");
    else if (is_followed || starts_line(s, part->start))
        edit(s, part->start, after, "");
    else
        edit(s, before, last, "");
    if (part->comma && last != past_part(part))
        edit(s, part->comma, part->comma + 1, "");
}

// It takes a line of its own if its neighbour has one. `previous` is the nearest part before it that stays, or NULL.
static void add_part(lv_json_patch *s, const lv_json_group *group, const lv_json_part *previous, const char *text,
                     bool has_comma) {
    const lv_json_part *like = previous ? previous : group->parts.count ? group->parts.items : NULL;
    const bool has_own_line = !like || starts_line(s, like->start);
    const size_t after = previous ? past_part(previous) : group->open + 1;
    const size_t at = has_own_line ? past_remark(s, after) : after;
    insert(s, at, has_own_line ? new_line_like(s, like ? like->start : group->open) : " ");
    insert(s, at, like ? "" : strchr(new_line_like(s, group->open), '\t') ? "\t" : "  ");
    insert(s, at, text);
    insert(s, at, has_comma ? "," : "");
}

void lv_json_patch_leave(lv_json_patch *s, lv_json_group *group) {
    const size_t count = group->parts.count;
    const bool ends_with_comma = count && group->parts.items[count - 1].comma;
    size_t to_come = group->additions.count, added = 0;
    for (size_t i = 0; i < count; i++)
        to_come += !group->parts.items[i].is_removed;
    const lv_json_part *previous = NULL;
    for (size_t i = 0; i <= count; i++) {
        for (; added < group->additions.count && group->additions.items[added].before == i; added++)
            add_part(s, group, previous, group->additions.items[added].text, --to_come || ends_with_comma);
        const lv_json_part *part = i < count ? &group->parts.items[i] : NULL;
        if (part && part->is_removed) {
            remove_part(s, part, to_come > 0);
        } else if (part) {
            const bool needs_comma = --to_come || ends_with_comma;
            if (needs_comma && !part->comma)
                insert(s, part->end, ",");
            if (part->comma && !needs_comma)
                edit(s, part->comma, part->comma + 1, "");
            previous = part;
        }
    }
    if (added && !count && !starts_line(s, group->close))
        edit(s, before_spaces(s, group->close), group->close, new_line_like(s, group->open));
    free(group->parts.items);
    free(group->additions.items);
}

bool lv_json_patch_load(lv_json_patch *s, const char *path, size_t limit, const char *encoding, lv_error *err) {
    lv_bytes file = {0}, utf8 = {0};
    bool ok = lv_file_read_all(path, limit, &file, err) &&
              (lv_bytes_append(&utf8, file.items, file.count) || lv_out_of_memory(err));
    if (ok && !lv_encoding_decode(&utf8, encoding, err)) {
        lv_error_prefix(err, "%s", path);
        ok = false;
    }
    const bool needs_mark = ok && strcmp(utf8.items, file.items) != 0 && !lv_encoding_bom_length(utf8.items);
    ok = ok && ((lv_bytes_append(&s->raw, LV_BYTE_ORDER_MARK, needs_mark ? strlen(LV_BYTE_ORDER_MARK) : 0) &&
                 lv_bytes_append(&s->raw, utf8.items, utf8.count)) ||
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

// Of the raw text for one byte of the normalised.
static size_t raw_width(const char *raw) {
    return raw[0] == '\r' && raw[1] == '\n' ? 2 : 1;
}

// New lines end as the file's first does. False when memory ran out.
static bool make_edits(lv_json_patch *s) {
    const char *copied = s->raw.items, *at = copied + lv_encoding_bom_length(copied), *first_end = strpbrk(at, "\r\n");
    const char *line_end = first_end ? first_end : "\n";
    lv_sort(s->edits.items, s->edits.count, sizeof *s->edits.items, compare_edits);
    lv_bytes out = {0};
    bool ok = true;
    for (size_t i = 0, in_text = 0; ok && i < s->edits.count; i++) {
        const lv_text_edit *e = &s->edits.items[i];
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
    free(ok ? s->raw.items : out.items);
    if (ok)
        s->raw = out;
    return ok;
}

bool lv_json_patch_apply(lv_json_patch *s, lv_error *err) {
    s->text.count = 0;
    if (s->out_of_memory || !make_edits(s) || !lv_bytes_append(&s->text, s->raw.items, s->raw.count))
        return lv_out_of_memory(err);
    s->edits.count = 0;
    return lv_encoding_normalise(&s->text, NULL, err);
}

void lv_json_patch_free(lv_json_patch *s) {
    free(s->raw.items);
    free(s->text.items);
    free(s->edits.items);
    lv_arena_free(&s->arena);
}
