// Where a thing goes as it is carried over the ground, or over the floors of rooms. All of it is in the land's
// coordinates, and sees no cuts, or a building would fall into its own cellar.
#pragma once

#include "editor/pick.h"

typedef struct lv_site {
    lv_vec3 position; // z is NaN for on the ground
    uint32_t room;    // its id, or 0
} lv_site;

// Set the first two members and leave the rest zero.
typedef struct lv_drag {
    lv_site start;
    lv_vec3 point; // at which it is held

    bool is_calibrated;
    double lift;    // sights meet the ground raised by this much, so that the point stays under the pointer
    lv_vec2 offset; // from there to the position
} lv_drag;

// The site for a line of sight. False if that meets no ground or floor.
bool lv_drag_follow(lv_drag *drag, lv_collision_world *collision, lv_ray ray, lv_site *site);

// Moves a site to the nearest point of the map to `to`, in whole millimetres, and as far above the ground or floor as
// it was. False, and it stays, where the map has a hole or the rooms have no floor within a step of that height.
bool lv_site_move(lv_collision_world *collision, lv_site *site, lv_vec2 to);

// On the ground under or over a pick; or if that is in a room, on the floor under it. False if there is none.
bool lv_site_under(lv_collision_world *collision, const lv_pick *pick, lv_site *site);

// The height of the point of the map that is nearest to this one.
double lv_nearest_ground_height(const lv_world *world, lv_vec2 point);
