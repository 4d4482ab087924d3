// What stands behind a landview_world. Each library links one of two answers to this header: dat_only.c or any_world.c.
// All but closing is safe from any number of threads.
#pragma once

#include "core/error.h"
#include "landview.h"
#include "terrain/minmax_tree.h"
#include "terrain/sampler.h"

typedef struct lv_backing lv_backing;

// It leaves `warn` and `user` alone, and uses `log`, which outlives it.
lv_backing *lv_backing_open(const char *path, const landview_options *options, lv_log log, lv_error *err);
void lv_backing_close(lv_backing *backing);

// The rest are as the lv_world functions of the same names.
const lv_land *lv_backing_land(const lv_backing *backing);
lv_frame lv_backing_placement(const lv_backing *backing);
bool lv_backing_ground(const lv_backing *backing, lv_vec2 point, lv_ground *ground);
double lv_backing_height_or(const lv_backing *backing, lv_vec2 point, double otherwise);
void lv_backing_heights(const lv_backing *backing, const lv_vec2 *points, size_t count, double *heights);
bool lv_backing_is_cut(const lv_backing *backing, lv_vec2 on_land);
const lv_pyramid *lv_backing_pyramid(lv_backing *backing); // once it is made, this takes no lock
