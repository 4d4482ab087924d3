// The checks of the terrain and of what stands on it. Each adds its findings to a list.
#pragma once

#include "physics/collision_world.h"
#include "tools/audit/finding_list.h"

// Where two landblocks each keep a copy of the edge that they share, and the copies differ.

enum { LV_BLOCK_NAME_SIZE = 24 };

// "A9B4" in a dat world, and else "3,12".
void lv_block_name(const lv_world *world, int bx, int by, char name[LV_BLOCK_NAME_SIZE]);

// Compares a landblock's east and north edges with its neighbours'. `region` is in the world.
void lv_check_seams(lv_finding_list *list, const lv_landblock *block, lv_rect region);

// Whether a thing stands as it should: not floating, buried, flooded or off the map. Up is the land's own.

// Metres that are let pass.
#define LV_SCENERY_SLACK 0.01  // between its origin and the ground
#define LV_INSTANCE_SLACK 0.05 // under a building or an object, and over its base

void lv_check_scenery(lv_finding_list *list, const lv_instance *plant);

// For a building or an object.
void lv_check_placement(lv_finding_list *list, lv_collision_world *collision, const lv_instance *instance);
