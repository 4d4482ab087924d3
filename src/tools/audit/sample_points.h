// Chooses the points at which ground_comparison.h tests the ground. The same world always gives the same points.
#pragma once

#include "world/world.h"

typedef LV_ARRAY(lv_vec2) lv_sample_points; // in world space

enum { LV_DEFAULT_SAMPLE_POINTS = 1000, LV_MAX_CUTOUT_POINTS = 256 };

// Adds LV_DEFAULT_SAMPLE_POINTS points on the terrain within a rectangle of the world. Half are random, and half are
// where two programs are most likely to differ: on diagonals, cell edges, samples and landblock edges. Then it adds the
// corners of the cutouts. Fails if the region has no terrain.
bool lv_sample_points_choose(const lv_world *world, lv_rect region, lv_sample_points *points, lv_error *err);
