// Where a change to a scene shows.
#pragma once

#include "scene/scene_layer.h"

// Widens `changed` to reach every landblock that lists other things with one of these than with the other, and every
// cut that only one has. False when memory ran out.
bool lv_furnishings_difference(const lv_furnishings *a, const lv_furnishings *b, lv_rect *changed);
