// Walking from one point to the next, as someone would who heads straight for it.
#pragma once

#include "physics/walker.h"

// Metres.
#define LV_REACHED_WITHIN 0.1
#define LV_LONGEST_LEG 100000.0

// Places a walker, and lets it come to rest. False if it falls out of the world.
bool lv_route_start(lv_solids *solids, lv_vec3 feet, lv_walker *walker);

// Goes on until it is there or gets no nearer, and then lets it come to rest. True if it came within reach on the
// map. A walker that falls out of the world is put back where it last stood, and has not reached anything.
bool lv_route_walk_to(lv_solids *solids, lv_walker *walker, lv_vec2 goal);
