// Changing a few values in JSON that someone has typed, and no other byte of the file: not its comments, its layout
// or its line ends. Changes are gathered, in terms of the normalised text, and then made all at once.
//
//     lv_json_group root = lv_splice_enter(&s, 0);
//     lv_splice_set(&s, &root, "water_level", "2.5");
//     lv_splice_leave(&s, &root);
//     ok = lv_splice_apply(&s, err);
#pragma once

#include "core/arena.h"
#include "os/file.h"

// Zero is empty.
typedef struct lv_splice {
    lv_bytes raw;  // as the file will be
    lv_bytes text; // the same with no byte-order mark, and with "\n" for each line end
    LV_ARRAY(struct lv_text_edit) edits;
    lv_arena arena;
    bool out_of_memory;
} lv_splice;

// An item of a list, or a member of an object, by places in the text.
typedef struct lv_json_part {
    size_t start, value, end; // a member starts at its key
    size_t comma;             // that follows it, or 0
    bool is_removed;
} lv_json_part;

// A list or an object.
typedef struct lv_json_group {
    size_t open, close; // its brackets
    LV_ARRAY(lv_json_part) parts;
    LV_ARRAY(struct lv_json_addition) additions;
} lv_json_group;

// Reads a file that typed_json.h can read; lv_splice_apply then begins the work. Text in another encoding becomes UTF-8
// with a byte-order mark, so that it reads the same whether or not that encoding is still named.
bool lv_splice_load(lv_splice *splice, const char *path, size_t limit, const char *encoding, lv_error *err);

// The group that is next from this place.
lv_json_group lv_splice_enter(lv_splice *splice, size_t at);

// Carries out what was added to it or removed, and frees it.
void lv_splice_leave(lv_splice *splice, lv_json_group *group);

// Keys match as in fields.h. NULL if it is not there.
lv_json_part *lv_splice_find(const lv_splice *splice, const lv_json_group *object, const char *key);

// Values are JSON, and are copied.
void lv_splice_replace(lv_splice *splice, const lv_json_part *part, const char *value);

// Puts it before the part of this index, which may be their count. The indices of a group's additions may not fall.
void lv_splice_add(lv_splice *splice, lv_json_group *group, size_t before, const char *value);

// Replaces a member's value or adds the member; or with NULL removes it.
void lv_splice_set(lv_splice *splice, lv_json_group *object, const char *key, const char *value);

// Changes `raw` and `text`. All places in the text are then out of date.
bool lv_splice_apply(lv_splice *splice, lv_error *err);

void lv_splice_free(lv_splice *splice);
