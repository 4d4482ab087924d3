// The demo: an island made from a seed. It is an ordinary heightmap with the ordinary village placer run over it.
#pragma once

#include "world/source.h"

enum { LV_ISLAND_SEED = 5 }; // the one that users see first

lv_source *lv_island_open(uint64_t seed, lv_error *err);
