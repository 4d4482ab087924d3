// Writing changes into a scene file, and leaving the rest of its text as it is.
#pragma once

#include "scene/object_list.h"

// The text of things that saving has taken out of the file. One that comes back then has its unknown keys again.
// Zero is empty.
typedef struct lv_offcuts {
    lv_map by_id;
    lv_arena arena;
} lv_offcuts;

typedef struct lv_amendment {
    const char *path;
    const lv_roster *base, *ours; // as the file was last known, and as it should be
    const lv_setting_changes *changes;
    lv_vec2 stretch; // that those make, for its places and holes
    lv_registry *registry;
    lv_offcuts *offcuts;
    const char *encoding; // in which to read the file. It is written as UTF-8
} lv_amendment;

// It reads the file afresh, so what another program has changed stays, as in lv_roster_merge. The new text is read back
// before it replaces the old, whole or not at all.
bool lv_scene_amend(const lv_amendment *amendment, lv_error *err);

void lv_offcuts_free(lv_offcuts *offcuts);
