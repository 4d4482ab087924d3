// Argument checks, and conversions between the frozen types of landview.h and the internal ones.
#pragma once

#include "api/backend.h"
#include "formats/dat/ids.h"
#include "math/ray.h"

struct landview_world {
    lv_backend *backend;
    void (*warn)(void *user, const char *message);
    void *user;
};

// Adding zero turns -0 into 0. The normal of a level triangle would otherwise print with "-0".
static inline landview_vec3 lv_public_vec3(lv_vec3 v) {
    return (landview_vec3){v.x + 0.0, v.y + 0.0, v.z + 0.0};
}

static inline bool lv_public_is_dat_block(int32_t bx, int32_t by) {
    return bx >= 0 && by >= 0 && bx < LV_DAT_MAP_SIDE && by < LV_DAT_MAP_SIDE;
}

// These fill in `error`, unless it is NULL, and return its code.
landview_status lv_public_fail(landview_error *error, const lv_error *err);
landview_status lv_public_invalid_argument(landview_error *error, const char *message);

// Fails unless the reserved members are zero. A caller that sets one expects a feature of a later release.
bool lv_public_check_reserved(const void *reserved, size_t size, const char *struct_name, lv_error *err);

// Copies `found` to `ground`, unless that is NULL, and returns 1. If `found` is NULL, writes NaN and returns 0.
int32_t lv_public_ground(const lv_ground *found, landview_ground *ground);

// Validates the arguments of a ray cast, initialises `hit` as a miss, and sets `ray` with a normalised direction.
bool lv_public_begin_cast(const landview_world *world, const landview_ray *given, landview_hit *hit, lv_ray *ray,
                          lv_error *err);
