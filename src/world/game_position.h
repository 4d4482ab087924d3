// A position in the world, as players of Asheron's Call would write it.
#pragma once

#include "layers/dat/location.h"
#include "world/world.h"

// Each is empty where the game has none, and both are unless it is a dat world.
typedef struct lv_game_position {
    char map[LV_LOCATION_TEXT_SIZE], loc[LV_LOCATION_TEXT_SIZE];
} lv_game_position;

// `room` is the id of the one that it is in, or 0.
lv_game_position lv_game_position_of(const lv_world *world, lv_transform transform, uint32_t room);
