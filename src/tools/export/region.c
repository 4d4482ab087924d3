#include "tools/export/region.h"

#include "world/placement.h"

lv_region lv_region_part(lv_region region, lv_vec2 cell, lv_rect rect) {
    return (lv_region){(int)lv_clamp(floor(rect.min.x / cell.x + LV_EDGE_TOLERANCE), region.west, region.east),
                       (int)lv_clamp(floor(rect.min.y / cell.y + LV_EDGE_TOLERANCE), region.south, region.north),
                       (int)lv_clamp(ceil(rect.max.x / cell.x - LV_EDGE_TOLERANCE), region.west, region.east),
                       (int)lv_clamp(ceil(rect.max.y / cell.y - LV_EDGE_TOLERANCE), region.south, region.north)};
}

bool lv_region_of_rect(const lv_world *world, lv_rect rect, lv_region *region, lv_error *err) {
    const lv_grid *grid = lv_world_grid(world);
    *region = (lv_region){grid->first_gx, grid->first_gy, grid->last_gx, grid->last_gy};
    if (isinf(rect.min.x))
        return true;
    const lv_aabb bounds = lv_world_bounds(world);
    const lv_aabb column = lv_aabb_from_rect(rect, bounds.min.z, bounds.max.z);
    *region = lv_region_part(*region, grid->cell, lv_aabb_rect(lv_aabb_to_local(column, lv_world_placement(world), 1)));
    return (region->west < region->east && region->south < region->north) ||
           LV_FAIL(err, LV_ERROR_USAGE,
                   "--region %.10g,%.10g,%.10g,%.10g covers none of the map, which is %.10g,%.10g,%.10g,%.10g",
                   rect.min.x, rect.min.y, rect.max.x, rect.max.y, bounds.min.x, bounds.min.y, bounds.max.x,
                   bounds.max.y);
}

lv_region lv_region_chunk(lv_region region, int index) {
    const int west = region.west + index % lv_region_chunks_across(region) * LV_CHUNK_CELLS;
    const int south = region.south + index / lv_region_chunks_across(region) * LV_CHUNK_CELLS;
    return (lv_region){west, south, lv_clamp_int(west + LV_CHUNK_CELLS, west, region.east),
                       lv_clamp_int(south + LV_CHUNK_CELLS, south, region.north)};
}

void lv_region_read_chunk(const lv_heightfield *heightfield, lv_region chunk,
                          double z[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES]) {
    int gx[LV_CHUNK_SAMPLES], gy[LV_CHUNK_SAMPLES];
    for (int i = 0; i < LV_CHUNK_SAMPLES; i++) {
        gx[i] = lv_clamp_int(chunk.west + i, chunk.west, chunk.east);
        gy[i] = lv_clamp_int(chunk.south + i, chunk.south, chunk.north);
    }
    heightfield->read(heightfield->source, gx, LV_CHUNK_SAMPLES, gy, LV_CHUNK_SAMPLES, (double *)z);
}
