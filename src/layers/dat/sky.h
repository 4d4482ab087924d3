// The game's light, fog and sky objects at a time of day, from the Region's day groups.
#pragma once

#include "formats/dat/sky.h"
#include "world/daylight.h"

// Chooses a day's weather, as an index below `group_count`, which must not be zero.
uint32_t lv_dat_day_group_of(long day, uint32_t group_count);

// The sky must have at least one day group.
void lv_dat_daylight(const lv_dat_sky *sky, lv_time_of_day time_of_day, lv_daylight *light);
