// The implementation behind a landview_world. Each library links one version: backend_core.c for liblandview-core, or
// backend_full.c for liblandview. Everything except closing is thread-safe.
#pragma once

#include "core/error.h"
#include "landview.h"
#include "terrain/minmax_tree.h"
#include "terrain/pager.h"
#include "terrain/sampler.h"

typedef struct lv_backend lv_backend;

// Ignores `warn` and `user` in the options, and sends warnings to `log`, which must outlive the backend.
lv_backend *lv_backend_open(const char *path, const landview_options *options, lv_log log, lv_error *err);
void lv_backend_close(lv_backend *backend);

// These behave like the lv_world functions of the same names.
const lv_heightfield *lv_backend_heightfield(const lv_backend *backend);
lv_transform lv_backend_placement(const lv_backend *backend);
bool lv_backend_ground(const lv_backend *backend, lv_vec2 point, lv_ground *ground);
double lv_backend_height_or(const lv_backend *backend, lv_vec2 point, double otherwise);
void lv_backend_heights(const lv_backend *backend, const lv_vec2 *points, size_t count, double *heights);
bool lv_backend_is_cut(const lv_backend *backend, lv_vec2 on_terrain);
const lv_minmax_tree *lv_backend_minmax_tree(lv_backend *backend); // lock-free once the tree is built
