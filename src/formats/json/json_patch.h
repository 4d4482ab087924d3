// Changing a few values in hand-written JSON while keeping every other byte: its comments, layout and line endings.
// Edits are queued, as offsets into the normalised text, and then applied together. This is unrelated to RFC 6902.
//
//     lv_json_patch patch = {0};
//     bool ok = lv_json_patch_load(&patch, path, limit, NULL, err) && lv_json_patch_apply(&patch, err);
//     if (ok) {
//         lv_json_group root = lv_json_patch_enter(&patch, 0);
//         lv_json_patch_set(&patch, &root, "water_level", "2.5");
//         lv_json_patch_leave(&patch, &root);
//         ok = lv_json_patch_apply(&patch, err); // patch.raw is the new file
//     }
//     lv_json_patch_free(&patch);
#pragma once

#include "core/arena.h"
#include "os/file.h"

// A zeroed patch is empty.
typedef struct lv_json_patch {
    lv_bytes raw;  // the bytes to write to the file
    lv_bytes text; // the normalised text: no byte-order mark, and "\n" for each line ending
    LV_ARRAY(struct lv_text_edit) edits;
    lv_arena arena;
    bool out_of_memory;
} lv_json_patch;

// An item of an array, or a member of an object, as offsets into `text`.
typedef struct lv_json_part {
    size_t start, value, end; // a member starts at its key
    size_t comma;             // the comma after it, or 0
    bool is_removed;
} lv_json_part;

// An array or an object.
typedef struct lv_json_group {
    size_t open, close; // the offsets of its brackets
    LV_ARRAY(lv_json_part) parts;
    LV_ARRAY(struct lv_json_addition) additions;
} lv_json_group;

// Reads a file that lenient_json.h can parse. Call lv_json_patch_apply next, to fill in `text`. Text in another
// encoding becomes UTF-8 with a byte-order mark, so that it reads the same whether or not the user still names that
// encoding.
bool lv_json_patch_load(lv_json_patch *patch, const char *path, size_t limit, const char *encoding, lv_error *err);

// Lists the elements of the array or object that starts at `at`, after any whitespace and comments.
lv_json_group lv_json_patch_enter(lv_json_patch *patch, size_t at);

// Queues the container's additions and removals, fixes its commas, and frees it.
void lv_json_patch_leave(lv_json_patch *patch, lv_json_group *container);

// Finds an object's member, matching keys as fields.h does. Returns NULL if there is none.
lv_json_part *lv_json_patch_find(const lv_json_patch *patch, const lv_json_group *object, const char *key);

// Replaces an element's value. Here and below, `value` is JSON text, and is copied.
void lv_json_patch_replace(lv_json_patch *patch, const lv_json_part *element, const char *value);

// Inserts a value before the element with index `before`, or at the end if that is the element count. Additions to one
// container must be made in ascending order of index.
void lv_json_patch_add(lv_json_patch *patch, lv_json_group *container, size_t before, const char *value);

// Replaces a member's value, or adds the member. A NULL value removes it.
void lv_json_patch_set(lv_json_patch *patch, lv_json_group *object, const char *key, const char *value);

// Applies the queued edits to `raw` and `text`. This invalidates all offsets.
bool lv_json_patch_apply(lv_json_patch *patch, lv_error *err);

void lv_json_patch_free(lv_json_patch *patch);
