// Files that join the open world and do not replace it: a server's content, and map files. They are added by reopening
// the world, once no other is being opened.
#pragma once

#include "viewer/session.h"

// Takes a file that was dropped or chosen, and returns true, if it is of such a kind. A map file is taken only with
// `takes_maps`.
bool lv_additions_offer(lv_session *s, const char *path, bool takes_maps);

// Begins to reopen the world with the files that are waiting. No world may be opening.
void lv_additions_apply(lv_session *s);

// Call this when the world has been reopened. It flies to the village that a map file has brought.
void lv_additions_arrive(lv_session *s);

void lv_additions_free(lv_additions *additions);
