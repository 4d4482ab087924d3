// Height queries and ray casts against the terrain alone, for both libraries.
#include <assert.h>
#include <stdlib.h>

#include "api/public.h"
#include "formats/dat/region.h"
#include "terrain/ray.h"

static_assert(sizeof(lv_vec2) == 2 * sizeof(double), "a caller's x, y, x, y... are read as points");

double landview_height(const landview_world *world, double x, double y) {
    return world ? lv_backend_height_or(world->backend, (lv_vec2){x, y}, NAN) : NAN;
}

int32_t landview_ground_at(const landview_world *world, double x, double y, landview_ground *ground) {
    lv_ground found;
    const bool has_ground = world && lv_backend_ground(world->backend, (lv_vec2){x, y}, &found);
    return lv_public_ground(has_ground ? &found : NULL, ground);
}

landview_status landview_heights(const landview_world *world, const double *xy, size_t count, double *heights,
                                 landview_vec3 *normals, landview_error *error) {
    if (!world || (count && (!xy || !heights)))
        return lv_public_invalid_argument(error, "the world, the points or the heights are NULL");
    const lv_heightfield *heightfield = lv_backend_heightfield(world->backend);
    const size_t failures = lv_heightfield_failures(heightfield);
    size_t *order = normals ? lv_page_order(heightfield, (const lv_vec2 *)xy, count) : NULL;
    if (!normals)
        lv_backend_heights(world->backend, (const lv_vec2 *)xy, count, heights);
    for (size_t n = 0; normals && n < count; n++) {
        const size_t i = order ? order[n] : n;
        landview_ground ground;
        landview_ground_at(world, xy[2 * i], xy[2 * i + 1], &ground);
        heights[i] = ground.z;
        normals[i] = ground.normal;
    }
    free(order);
    lv_error err;
    return lv_heightfield_check(heightfield, failures, &err) ? LANDVIEW_OK : lv_public_fail(error, &err);
}

int32_t landview_bytes_ground_at(const uint8_t bytes[81], const float table[256], int32_t bx, int32_t by, double x,
                                 double y, landview_ground *ground) {
    lv_ground found;
    const bool has_ground = bytes && table && lv_public_is_dat_block(bx, by) &&
                            lv_sample_bytes(bytes, table, bx, by, (lv_vec2){x, y}, &found);
    return lv_public_ground(has_ground ? &found : NULL, ground);
}

void landview_usual_height_table(float table[256]) {
    if (table)
        lv_dat_default_height_table(table);
}

static bool is_in_cutout(void *backend, lv_vec3 on_terrain) {
    return lv_backend_is_cut(backend, lv_vec3_xy(on_terrain));
}

landview_status landview_cast_ground(const landview_world *world, const landview_ray *ray, landview_hit *hit,
                                     landview_error *error) {
    lv_error err;
    lv_ray checked_ray;
    if (!lv_public_begin_cast(world, ray, hit, &checked_ray, &err))
        return lv_public_fail(error, &err);
    const lv_minmax_tree *minmax_tree = lv_backend_minmax_tree(world->backend);
    if (!minmax_tree) {
        lv_out_of_memory(&err);
        return lv_public_fail(error, &err);
    }
    const lv_transform placement = lv_backend_placement(world->backend);
    const lv_ray on_terrain = lv_ray_to_local(checked_ray, placement, 1);
    lv_heightfield_hit result;
    const size_t failures = lv_heightfield_failures(&minmax_tree->heightfield);
    const bool is_hit =
        lv_heightfield_raycast(minmax_tree, &on_terrain, (lv_heightfield_holes){is_in_cutout, world->backend}, &result);
    if (!lv_heightfield_check(&minmax_tree->heightfield, failures, &err))
        return lv_public_fail(error, &err);
    if (is_hit)
        *hit = (landview_hit){.kind = LANDVIEW_TERRAIN,
                              .distance = result.distance,
                              .point = lv_public_vec3(lv_ray_at(&checked_ray, result.distance)),
                              .normal =
                                  lv_public_vec3(lv_quat_rotate(placement.rotation, lv_vec3_normalise(result.normal)))};
    return LANDVIEW_OK;
}
