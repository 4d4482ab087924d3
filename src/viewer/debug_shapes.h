// Marks that show what a picture cannot. Each adds to the list, and is false when memory ran out.
#pragma once

#include "editor/pick.h"

// A thing's box and cellars; on terrain, its triangle, cell and landblock.
bool lv_outline_pick(lv_collision_world *collision, const lv_pick *pick, lv_debug_lines *lines);

// The triangles that bodies collide with, near a point of the world.
bool lv_outline_collision(lv_collision_world *collision, lv_vec3 eye, uint32_t room, lv_debug_lines *lines);

// The rims of the cuts that are nearest to a point of the world.
bool lv_outline_cutouts(lv_collision_world *collision, lv_vec3 eye, lv_debug_lines *lines);
