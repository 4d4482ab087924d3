// Where a change to a scene shows.
#pragma once

#include "scene/scene_layer.h"

// Widens `changed` to reach every landblock that lists other things with one of these than with the other, and every
// cut that only one has. False when memory ran out.
bool lv_resolved_scene_difference(const lv_resolved_scene *a, const lv_resolved_scene *b, lv_rect *changed);
