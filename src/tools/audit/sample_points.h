// Where the ground is put to the test. The same world gives the same spots every time.
#pragma once

#include "world/world.h"

typedef LV_ARRAY(lv_vec2) lv_sample_points; // in the world

enum { LV_DEFAULT_SAMPLE_POINTS = 1000, LV_MAX_CUTOUT_POINTS = 256 };

// Adds that many where the land is within a rectangle of the world: half of them anywhere, and half where two
// programs are likeliest to differ, which is on diagonals, cells' edges, samples and landblocks' edges. Then the
// corners of the cuts. Fails if it finds no land there.
bool lv_sample_points_choose(const lv_world *world, lv_rect region, lv_sample_points *spots, lv_error *err);
