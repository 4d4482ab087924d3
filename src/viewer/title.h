// The window's title. It is a read-out that other programs can see, and that stays when the panels are hidden.
#pragma once

#include "viewer/session.h"

// Of a world's path, or all of it if it ends in a slash.
const char *lv_title_name(const char *path);

void lv_title_update(const lv_session *s);
