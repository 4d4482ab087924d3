// Converts EnvCell and Environment records to interiors.
#pragma once

#include "formats/dat/database.h"
#include "formats/dat/files.h"
#include "world/rooms/interior.h"
#include "world/rooms/room_index.h"

// Fills in an empty interior. `info` is the landblock's. False when memory ran out.
bool lv_dat_load_interior(lv_dat_database *database, int bx, int by, const lv_dat_landblock_info *info,
                          lv_interior *interior);

// The bounds of a room's shape, in its own space. A shape with nothing to draw is bounded by its planes and physics
// polygons.
lv_aabb lv_dat_shape_bounds(const lv_dat_shape *shape);

// Finds the bounds of each landblock's rooms. Only the rooms' own records hold their positions, so this reads every
// EnvCell and Environment, on all cores. A record that cannot be read is skipped silently, because loading its interior
// gives the warning. False when memory ran out.
bool lv_dat_list_room_blocks(const lv_dat_files *files, lv_room_blocks *blocks);
