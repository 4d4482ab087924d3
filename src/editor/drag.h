// Where an object goes as it is dragged over the ground, or over the floors of rooms. Everything is in terrain space.
// Cutouts are ignored, or a building would fall into its own cellar. `ground` is the terrain's heightfield, or for what
// shapes the ground the unshaped one, or a building would climb its own pad.
#pragma once

#include "editor/pick.h"

// Where an object stands. Rooms may overlap, so a position alone is not enough.
typedef struct lv_site {
    lv_vec3 position; // z is NaN if the object stands on the ground
    uint32_t room;    // the room's id, or 0 outdoors
} lv_site;

// Moves a site to the point of the map nearest to `to`, rounded to 1 mm, and keeps its height above the ground or
// floor. Returns false, with the site unchanged, where there is no terrain, or no floor within a step of that height.
bool lv_site_move(lv_collision_world *collision, const lv_heightfield *ground, lv_site *site, lv_vec2 to);

// The site on the ground under or over a pick, or on the floor under it if it is in a room. False if there is none.
bool lv_site_under(lv_collision_world *collision, const lv_pick *pick, lv_site *site);

// The height at the point of the map nearest to `point`. NaN if there is no terrain there.
double lv_nearest_ground_height(const lv_heightfield *ground, lv_vec2 point);

// The point at that height on the world's shaped ground, or at zero if there is none. It is in terrain space.
lv_vec3 lv_point_on_ground(const lv_world *world, lv_vec2 point);

// Where a ray meets the ground, raised by `lift`. False if it does not.
bool lv_ground_under_ray(lv_world *world, const lv_heightfield *ground, lv_ray ray, double lift, lv_vec2 *point);

// Positions are rounded to 1 mm, so that the file gets short numbers.
double lv_round_position(double metres);

typedef struct lv_drag {
    const lv_heightfield *ground;
    lv_site start;
    lv_vec3 point; // where the object was grabbed

    // Set from the first ray.
    bool is_calibrated;
    double lift;    // rays are cast at the ground raised by this much, so that the grab point stays under the pointer
    lv_vec2 offset; // from the hit to the object's position
} lv_drag;

// Finds the object's site for a ray through the pointer. False if the ray hits no ground or floor.
bool lv_drag_follow(lv_drag *drag, lv_collision_world *collision, lv_ray ray, lv_site *site);
