#include "api/public.h"

#include "core/text.h"

#define NAN_VEC3 ((landview_vec3){NAN, NAN, NAN})

static landview_status status_of(lv_error_code code) {
    switch (code) {
    case LV_ERROR_USAGE:
        return LANDVIEW_ERROR_ARGUMENT;
    case LV_ERROR_IO:
        return LANDVIEW_ERROR_IO;
    case LV_ERROR_MISSING:
        return LANDVIEW_ERROR_MISSING;
    case LV_ERROR_WRONG_KIND:
        return LANDVIEW_ERROR_WRONG_KIND;
    case LV_ERROR_CORRUPT:
        return LANDVIEW_ERROR_CORRUPT;
    case LV_ERROR_LIMIT:
        return LANDVIEW_ERROR_LIMIT;
    case LV_ERROR_MEMORY:
        return LANDVIEW_ERROR_MEMORY;
    default:
        return LANDVIEW_ERROR_UNSUPPORTED;
    }
}

static landview_status report(landview_error *error, landview_status code, const char *message) {
    if (error) {
        *error = (landview_error){code};
        lv_text_append(error->message, sizeof error->message, message);
        lv_text_make_printable(error->message);
    }
    return code;
}

landview_status lv_public_fail(landview_error *error, const lv_error *err) {
    return report(error, status_of(err->code), err->message);
}

landview_status lv_public_invalid_argument(landview_error *error, const char *message) {
    return report(error, LANDVIEW_ERROR_ARGUMENT, message);
}

bool lv_public_check_reserved(const void *reserved, size_t size, const char *struct_name, lv_error *err) {
    for (size_t i = 0; i < size; i++)
        if (((const unsigned char *)reserved)[i])
            return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                           "%s: a reserved member is not zero; start the struct with zero, or use a newer library",
                           struct_name);
    return true;
}

int32_t lv_public_ground(const lv_ground *found, landview_ground *ground) {
    if (ground)
        *ground = found ? (landview_ground){found->z, lv_public_vec3(found->normal)} : (landview_ground){NAN, NAN_VEC3};
    return found != NULL;
}

// False for NaN.
static bool is_within(landview_vec3 v, double limit) {
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

bool lv_public_begin_cast(const landview_world *world, const landview_ray *given, landview_hit *hit, lv_ray *ray,
                          lv_error *err) {
    if (hit)
        *hit = (landview_hit){.distance = NAN, .point = NAN_VEC3, .normal = NAN_VEC3};
    if (!world || !given || !hit)
        return LV_FAIL(err, LV_ERROR_USAGE, "the world, the ray or the hit is NULL");
    const landview_vec3 from = given->origin, along = given->direction;
    if (!is_within(from, LV_MAX_COORDINATE))
        return LV_FAIL(err, LV_ERROR_USAGE, "ray: the origin must be within 1e10 of zero");
    if (!is_within(along, DBL_MAX) || is_within(along, 0))
        return LV_FAIL(err, LV_ERROR_USAGE, "ray: the direction must be finite, and not zero");
    if (!(given->reach >= 0))
        return LV_FAIL(err, LV_ERROR_USAGE, "ray: the reach must be a length, or zero for no end");
    // Scale first, as lv_raycast does, so that the squared length can neither overflow nor underflow.
    const double largest = lv_vec3_max_component((lv_vec3){along.x, along.y, along.z});
    *ray = (lv_ray){.origin = {from.x, from.y, from.z},
                    .direction = lv_vec3_normalise((lv_vec3){along.x / largest, along.y / largest, along.z / largest}),
                    .until = given->reach > 0 ? given->reach : INFINITY};
    return lv_public_check_reserved(given->reserved, sizeof given->reserved, "ray", err);
}
