// Changing a few values in JSON that someone has typed, and no other byte of the file: not its comments, its layout
// or its line ends. Changes are gathered, in terms of the normalised text, and then made all at once.
//
//     lv_json_group root = lv_json_patch_enter(&s, 0);
//     lv_json_patch_set(&s, &root, "water_level", "2.5");
//     lv_json_patch_leave(&s, &root);
//     ok = lv_json_patch_apply(&s, err);
#pragma once

#include "core/arena.h"
#include "os/file.h"

// Zero is empty.
typedef struct lv_json_patch {
    lv_bytes raw;  // as the file will be
    lv_bytes text; // the same with no byte-order mark, and with "\n" for each line end
    LV_ARRAY(struct lv_text_edit) edits;
    lv_arena arena;
    bool out_of_memory;
} lv_json_patch;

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

// Reads a file that typed_json.h can read; lv_json_patch_apply then begins the work. Text in another encoding becomes
// UTF-8 with a byte-order mark, so that it reads the same whether or not that encoding is still named.
bool lv_json_patch_load(lv_json_patch *patch, const char *path, size_t limit, const char *encoding, lv_error *err);

// The group that is next from this place.
lv_json_group lv_json_patch_enter(lv_json_patch *patch, size_t at);

// Carries out what was added to it or removed, and frees it.
void lv_json_patch_leave(lv_json_patch *patch, lv_json_group *group);

// Keys match as in fields.h. NULL if it is not there.
lv_json_part *lv_json_patch_find(const lv_json_patch *patch, const lv_json_group *object, const char *key);

// Values are JSON, and are copied.
void lv_json_patch_replace(lv_json_patch *patch, const lv_json_part *part, const char *value);

// Puts it before the part of this index, which may be their count. The indices of a group's additions may not fall.
void lv_json_patch_add(lv_json_patch *patch, lv_json_group *group, size_t before, const char *value);

// Replaces a member's value or adds the member; or with NULL removes it.
void lv_json_patch_set(lv_json_patch *patch, lv_json_group *object, const char *key, const char *value);

// Changes `raw` and `text`. All places in the text are then out of date.
bool lv_json_patch_apply(lv_json_patch *patch, lv_error *err);

void lv_json_patch_free(lv_json_patch *patch);
