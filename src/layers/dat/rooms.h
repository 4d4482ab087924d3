// From EnvCell and Environment records to an interior.
#pragma once

#include "formats/dat/database.h"
#include "formats/dat/files.h"
#include "world/rooms/interior.h"
#include "world/rooms/room_index.h"

// Fills in an empty interior. `info` is the landblock's. False when memory ran out.
bool lv_dat_load_interior(lv_dat_database *database, int bx, int by, const lv_dat_landblock_info *info,
                          lv_interior *interior);

// In its own space. One with nothing to draw still encloses its space.
lv_aabb lv_dat_shape_bounds(const lv_dat_shape *shape);

// Where each landblock's rooms are, which only their own records say.

// Reads every EnvCell and Environment, on all cores. One that cannot be read is left out without a word, since whoever
// needs it will warn of it. False when memory ran out.
bool lv_dat_list_room_blocks(const lv_dat_files *files, lv_room_blocks *blocks);
