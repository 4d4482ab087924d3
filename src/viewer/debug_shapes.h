// Marks that show what a picture cannot. Each adds to the list, and is false when memory ran out.
#pragma once

#include "editor/pick.h"

// A thing's box and cellars; on terrain, its triangle, cell and landblock.
bool lv_outline_pick(lv_solids *solids, const lv_pick *pick, lv_marks *marks);

// The triangles that bodies collide with, near a point of the world.
bool lv_outline_collision(lv_solids *solids, lv_vec3 eye, uint32_t room, lv_marks *marks);

// The rims of the cuts that are nearest to a point of the world.
bool lv_outline_cuts(lv_solids *solids, lv_vec3 eye, lv_marks *marks);
