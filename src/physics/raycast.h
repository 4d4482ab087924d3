// The first thing that a ray meets: land, sea, or the drawn triangles of a model at full detail. Neither the nudge nor
// the rooms' lift is seen.
#pragma once

#include "physics/solids.h"

// In the world's coordinates.
typedef struct lv_hit {
    lv_kind kind;    // the sky, for nothing
    double distance; // metres
    lv_vec3 point;
} lv_hit;

// From a point of the world, without end, along a direction of any length but zero. Surfaces are met from either side.
//
// As in a picture: the outdoors is not there inside a room, a dungeon is there only for a ray that starts in it, and
// what lies in the very plane of the ground wins against it.
lv_hit lv_raycast(lv_solids *solids, lv_vec3 origin, lv_vec3 direction, lv_kinds kinds);

// Straight down from a point of the world. The sea does not count, because it bears nothing up.
static inline bool lv_raycast_finds_anything_below(lv_solids *solids, lv_vec3 point) {
    const lv_kinds kinds = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_WATER);
    return lv_raycast(solids, point, (lv_vec3){0, 0, -1}, kinds).kind != LV_KIND_SKY;
}
