// What is under the pointer.
#pragma once

#include "draw/planner.h"
#include "physics/solids.h"

// The line of sight through a pixel, in the world.
typedef struct lv_sight {
    lv_vec3 origin, direction;
} lv_sight;

typedef struct lv_pick {
    lv_kind kind;          // the sky, for nothing
    lv_vec3 point, normal; // in the world
    lv_thing thing;        // unless it is sky, terrain or water
    uint32_t room;         // the id of the one that it is, or is in; or 0
} lv_pick;

// `pixel` is counted from the top left corner of the picture.
lv_sight lv_sight_through(const lv_view *view, lv_vec2 pixel);

// What a picture with these options shows there: nothing that is hidden or sliced away.
lv_pick lv_pick_along(lv_solids *solids, lv_sight sight, const lv_plan_options *plan);
