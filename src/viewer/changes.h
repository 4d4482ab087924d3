// Marks what differs between the open dat files and another version of them, as `dat diff OTHER OPEN` lists it. The
// comparison runs again whenever the world is reloaded.
#pragma once

#include "viewer/session.h"

// Fails at once if the path is not dat files.
bool lv_changes_begin(lv_session *s, const char *other, lv_error *err);

// What happened to a record, or NULL if nothing did, or the comparison is not complete.
const lv_dat_difference *lv_changes_find(const lv_changes *changes, lv_dat_key key);

// Opens the record in the browser, and flies there if it is in a landblock.
void lv_changes_show(lv_session *s, const lv_dat_difference *difference);

// The rims of the changed landblocks around the eye. False when memory ran out.
bool lv_changes_outline(const lv_session *s, lv_debug_lines *lines);

void lv_changes_free(lv_changes *changes);

// For workbench.c.
void lv_changes_update(lv_session *s);
void lv_changes_invalidate(lv_changes *changes);
