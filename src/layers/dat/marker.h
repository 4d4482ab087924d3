// The marker that stands in for something of a server's that has no model to show.
#pragma once

#include "model/model.h"

#define LV_MARKER_MISSING ((lv_rgba){255, 40, 220, 255}) // its weenie or its Setup cannot be found
#define LV_MARKER_UNSEEN ((lv_rgba){60, 210, 255, 255})  // its Setup draws nothing

// Adds a diamond that stands on its point, at the origin.
void lv_marker_add(lv_model *model, lv_rgba colour);
