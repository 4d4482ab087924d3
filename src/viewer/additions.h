// Files that join the open world and do not replace it: a server's content, map files and a drape. They are added by
// reopening the world, once no other is being opened. A change to the map files or the drape is an edit, which can be
// undone and saved.
#pragma once

#include "viewer/session.h"

// Takes a file that was dropped or chosen, and returns true, if it is a server's content or, with `takes_maps`, a map
// file.
bool lv_additions_offer(lv_session *s, const char *path, bool takes_maps);

void lv_additions_add_map(lv_session *s, const char *path);
void lv_additions_remove_map(lv_session *s, const char *path);

// NULL removes the drape.
void lv_additions_set_drape(lv_session *s, const char *path);

// Returns true if a change to the map files or the drape has not reached the editor yet.
bool lv_additions_have_edits(const lv_additions *additions);

// Passes on what is waiting. No world may be opening, and the open one must have the editor's settings.
void lv_additions_apply(lv_session *s);

// Call this when the world has been reopened. It flies to the village that a map file has brought.
void lv_additions_arrive(lv_session *s);

// Notes that the user has chosen this file, so that an export or a new scene may include it.
void lv_additions_note_chosen(lv_session *s, const char *path);

// Call this when another world has opened. The map files that were dropped with it stay chosen.
void lv_additions_forget_chosen(lv_additions *additions);

void lv_additions_free(lv_additions *additions);
