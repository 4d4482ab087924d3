// Whether a thing stands as it should: not floating, buried, flooded or off the map. Up is the land's own.
#pragma once

#include "audit/ledger.h"
#include "physics/solids.h"

// Metres that are let pass.
#define LV_SCENERY_SLACK 0.01 // between its origin and the ground
#define LV_THING_SLACK 0.05   // under a building or an object, and over its base

void lv_judge_scenery(lv_ledger *ledger, const lv_thing *plant);

// For a building or an object. `given` is what a scene file says of it, or NULL.
void lv_judge_standing(lv_ledger *ledger, lv_solids *solids, const lv_thing *thing, const lv_scene_thing *given);
