// Outlines of the selection, collision triangles and cutouts. Each function appends lines in terrain space, and returns
// false when memory ran out. `eye` is in world space.
#pragma once

#include "editor/pick.h"

// An instance's bounding box and cellars; for terrain, the triangle, cell and landblock; for water, a pin.
bool lv_outline_pick(lv_collision_world *collision, const lv_pick *pick, lv_debug_lines *lines);

// The collision triangles near the eye, which is in the room with this id, or 0.
bool lv_outline_collision(lv_collision_world *collision, lv_vec3 eye, uint32_t room, lv_debug_lines *lines);

// The collision triangles of some instances, wherever the eye is.
bool lv_outline_collision_of(lv_collision_world *collision, const lv_instances *instances, lv_debug_lines *lines);

// The rim of a landblock, on the ground.
bool lv_outline_landblock(const lv_world *world, lv_block block, lv_debug_line style, lv_debug_lines *lines);

// The rims of the cutouts nearest to the eye.
bool lv_outline_cutouts(lv_collision_world *collision, lv_vec3 eye, lv_debug_lines *lines);
