// The dungeons in the Go to dialog, which have a scrolling list of their own under its other matches.
#pragma once

#include "viewer/panels/parts.h"

// Set `p` and `first_row`, and free `found.items` afterwards.
typedef struct lv_dungeon_rows {
    lv_panels *p;
    LV_ARRAY(const lv_dungeon *) found;
    int first_row; // the number of rows above it
    const lv_dungeon *clicked;
} lv_dungeon_rows;

// Finds those that match the typed text, by name or by landblock. The first call starts the task that lists them.
void lv_dungeon_rows_search(lv_dungeon_rows *list);

// `has_stepped` brings the chosen row into view.
void lv_dungeon_rows_show(lv_dungeon_rows *list, bool has_stepped);

// Goes to where its portal leads, or else to its first room.
bool lv_dungeon_rows_go(lv_panels *p, const lv_dungeon *dungeon);
