// The game's own light, fog and sky at a moment, from the Region's day groups.
#pragma once

#include "formats/dat/sky.h"
#include "world/daylight.h"

// The weather of a day: an index below `group_count`, which may not be zero.
uint32_t lv_dat_day_group_of(long day, uint32_t group_count);

// The sky must have a day group.
void lv_dat_daylight(const lv_dat_sky *sky, lv_time_of_day time_of_day, lv_daylight *light);
