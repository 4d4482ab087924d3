// A thing is drawn and solid from every room and land cell that it overlaps, and not only from the one that lists it.
// Each is taken to fill the box round its model.
#pragma once

#include "world/world.h"

// Once for an interior that has rooms. It reads the model of all that is in them or near. False when memory ran out.
bool lv_interior_find_overlaps(lv_interior *interior, const lv_world *world);

// Whether a thing that stands in one of the interior's rooms keeps within the rooms. `bounds` are its model's.
bool lv_interior_shuts_in(const lv_interior *interior, const lv_instance *instance, lv_aabb bounds);
