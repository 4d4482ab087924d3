// The geometric checks: seams in the terrain, and the placement of instances. Each adds its findings to a list.
#pragma once

#include "physics/collision_world.h"
#include "tools/audit/finding_list.h"

// ---- Seams: two landblocks each store the edge that they share, and the copies differ

enum { LV_BLOCK_NAME_SIZE = 24 };

// A landblock's name in findings: "A9B4" in a dat world, and otherwise "3,12".
void lv_block_name(const lv_world *world, int bx, int by, char name[LV_BLOCK_NAME_SIZE]);

// Compares a landblock's east and north edges with those of its neighbours. `region` is in world space.
void lv_check_seams(lv_finding_list *list, const lv_landblock *block, lv_rect region);

// ---- Placement: an instance is floating, buried, flooded or off the map. Up is +Z in terrain space

// Metres.
#define LV_SCENERY_TOLERANCE 0.01  // between the origin of scenery and the ground
#define LV_INSTANCE_TOLERANCE 0.05 // of gap under a building or an object, and of ground over its base

void lv_check_scenery(lv_finding_list *list, const lv_instance *scenery);

// Checks a building or an object.
void lv_check_placement(lv_finding_list *list, lv_collision_world *collision, const lv_instance *instance);
