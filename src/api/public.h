// Between the types of landview.h, which can never change, and our own, which can.
#pragma once

#include "api/backend.h"
#include "formats/dat/ids.h"
#include "math/ray.h"

struct landview_world {
    lv_backend *backend;
    void (*warn)(void *user, const char *message);
    void *user;
};

// Adding zero turns -0 into 0, which a level triangle's normal would otherwise be printed with.
static inline landview_vec3 lv_public_vec3(lv_vec3 v) {
    return (landview_vec3){v.x + 0.0, v.y + 0.0, v.z + 0.0};
}

static inline bool lv_public_is_dat_block(int32_t bx, int32_t by) {
    return bx >= 0 && by >= 0 && bx < LV_DAT_MAP_SIDE && by < LV_DAT_MAP_SIDE;
}

// Each fills in `error`, unless that is NULL, and returns its code.
landview_status lv_public_fail(landview_error *error, const lv_error *err);
landview_status lv_public_refuse(landview_error *error, const char *message); // a wrong argument

// Fails unless reserved members are zero: a caller that sets one wants something of a later release.
bool lv_public_check_reserved(const void *reserved, size_t size, const char *whose, lv_error *err);

// Gives 1 or 0. `found` is NULL for no ground, and `ground` may be NULL.
int32_t lv_public_ground(const lv_ground *found, landview_ground *ground);

// Checks the arguments of a cast, makes `hit` a miss, and gives the ray with a direction of unit length.
bool lv_public_begin_cast(const landview_world *world, const landview_ray *given, landview_hit *hit, lv_ray *ray,
                          lv_error *err);
