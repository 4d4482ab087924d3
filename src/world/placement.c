#include "world/placement.h"

#include <stdlib.h>
#include <string.h>

// Applies `mapping` with the world's placement, and preserves a z of NaN.
static lv_vec3 convert(lv_vec3 (*mapping)(lv_transform, lv_vec3), const lv_world *world, lv_vec3 point) {
    const lv_vec3 moved = mapping(lv_world_placement(world), (lv_vec3){point.x, point.y, isnan(point.z) ? 0 : point.z});
    return (lv_vec3){moved.x, moved.y, isnan(point.z) ? NAN : moved.z};
}

lv_vec3 lv_world_from_terrain(const lv_world *world, lv_vec3 point) {
    return convert(lv_transform_apply, world, point);
}

lv_vec3 lv_world_to_terrain(const lv_world *world, lv_vec3 point) {
    return convert(lv_transform_to_local, world, point);
}

lv_transform lv_transform_to_world(const lv_world *world, lv_transform on_terrain) {
    return (lv_transform){lv_world_from_terrain(world, on_terrain.origin),
                          lv_quat_multiply(lv_world_placement(world).rotation, on_terrain.rotation)};
}

lv_aabb lv_world_bounds(const lv_world *world) {
    lv_aabb box = lv_aabb_from_rect(lv_grid_rect(lv_world_grid(world)), 0, 0);
    lv_world_height_range(world, &box.min.z, &box.max.z);
    return lv_aabb_transform(box, lv_world_placement(world), 1);
}

lv_aabb lv_world_presumed_bounds(const lv_world *world) {
    const double min_margin = 10000; // metres: more than any mountain on Earth
    lv_aabb box = lv_aabb_from_rect(lv_grid_rect(lv_world_grid(world)), 0, 0);
    lv_world_height_range(world, &box.min.z, &box.max.z);
    const bool is_paged = lv_world_terrain(world)->heightfield.pager != NULL;
    return lv_aabb_grow(box, (lv_vec3){0, 0, is_paged ? lv_max(min_margin, box.max.z - box.min.z) : 0});
}

void lv_world_sample_range(const lv_world *world, double *lowest, double *highest) {
    enum { BATCH = 1024 };
    const lv_transform placement = lv_world_placement(world);
    const lv_heightfield *heightfield = &lv_world_terrain(world)->heightfield;
    const lv_vec3 up = lv_transform_vertical(placement);
    const bool is_level = lv_quat_is_level(placement.rotation);
    *lowest = INFINITY;
    *highest = -INFINITY;
    if (is_level)
        lv_world_height_range(world, lowest, highest);
    for (int gy = heightfield->grid.first_gy; !is_level && gy <= heightfield->grid.last_gy; gy++) {
        for (int first = heightfield->grid.first_gx; first <= heightfield->grid.last_gx; first += BATCH) {
            int gx[BATCH], count = 0;
            double z[BATCH];
            for (; count < BATCH && first + count <= heightfield->grid.last_gx; count++)
                gx[count] = first + count;
            heightfield->read(heightfield->source, gx, count, &gy, 1, z);
            for (int i = 0; i < count; i++) {
                const double height =
                    lv_vec3_dot(up, (lv_vec3){gx[i] * heightfield->grid.cell.x, gy * heightfield->grid.cell.y, z[i]});
                *lowest = lv_min(*lowest, height);
                *highest = lv_max(*highest, height);
            }
        }
    }
    *lowest += placement.origin.z;
    *highest += placement.origin.z;
}

double lv_world_water_level(const lv_world *world) {
    return lv_world_placement(world).origin.z + lv_world_terrain(world)->water_level;
}

lv_block_range lv_world_blocks_near(const lv_world *world, lv_rect region, double reach) {
    const lv_grid *grid = lv_world_grid(world);
    const lv_transform placement = lv_world_placement(world);
    if (!lv_quat_is_level(placement.rotation) || !isfinite(lv_vec2_distance(region.min, region.max)))
        return lv_grid_blocks(grid); // on tilted terrain, x and y in world space depend on the height
    const lv_aabb box = lv_aabb_from_rect(region, 0, 0);
    return lv_grid_blocks_under(
        grid, lv_rect_grow(lv_aabb_rect(lv_aabb_transform(box, lv_transform_inverse(placement), 1)), reach));
}

lv_block_range lv_world_blocks_with_rooms_in(const lv_world *world, lv_rect region) {
    const lv_grid *grid = lv_world_grid(world);
    const lv_block_range all = lv_grid_blocks(grid);
    lv_block_range range = lv_world_blocks_near(world, region, 0);
    if (!lv_world_has_rooms(world) || memcmp(&range, &all, sizeof all) == 0)
        return range;
    const lv_room_index *index = lv_world_room_index(world);
    const lv_aabb box = lv_aabb_to_local(lv_aabb_from_rect(region, -LV_MAX_COORDINATE, LV_MAX_COORDINATE),
                                         lv_world_placement(world), 1);
    lv_room_blocks found = {0};
    if (!index || !lv_room_index_find(index, box, &found))
        range = all;
    for (size_t i = 0; i < found.count; i++) {
        const int bx = lv_clamp_int(found.items[i].bx, all.first_bx, all.last_bx);
        const int by = lv_clamp_int(found.items[i].by, all.first_by, all.last_by);
        range = lv_block_range_union(range, (lv_block_range){bx, by, bx, by});
    }
    free(found.items);
    return range;
}

lv_vec3 lv_world_model_shift(const lv_world *world, const lv_instance *instance) {
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(world), instance->model);
    const lv_vec3 origin = imported ? imported->origin : (lv_vec3){0};
    return lv_quat_rotate(instance->transform.rotation, lv_vec3_scale(origin, instance->scale));
}

lv_transform lv_world_written_transform(const lv_world *world, const lv_instance *instance) {
    return (lv_transform){lv_vec3_sub(instance->transform.origin, lv_world_model_shift(world, instance)),
                          instance->transform.rotation};
}
