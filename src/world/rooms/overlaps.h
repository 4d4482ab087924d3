// Finding the instances that span several rooms, or a room and the outdoors. Such an instance must be drawn and be
// solid from everywhere that it overlaps, not only from the room that lists it. The tests use each model's bounding
// box.
#pragma once

#include "world/world.h"

// Fills in the overlaps. Call it once for an interior that has rooms. It reads the model of every instance in or near
// them. False when memory ran out.
bool lv_interior_find_overlaps(lv_interior *interior, const lv_world *world);

// Returns true if an instance in one of the interior's rooms is entirely indoors. `bounds` are those of its model.
bool lv_interior_encloses(const lv_interior *interior, const lv_instance *instance, lv_aabb bounds);
