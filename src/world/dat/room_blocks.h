// Where each landblock's rooms are, which only their own records say.
#pragma once

#include "dat/files.h"
#include "world/room_index.h"

// Reads every EnvCell and Environment, on all cores. One that cannot be read is left out without a word, since whoever
// needs it will warn of it. False when memory ran out.
bool lv_dat_list_room_blocks(const lv_dat_files *files, lv_room_blocks *blocks);
