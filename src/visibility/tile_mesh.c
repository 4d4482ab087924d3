#include "visibility/tile_mesh.h"

#include "terrain/shading.h"

static int8_t signed_byte(double fraction) {
    return (int8_t)lv_floor(fraction * INT8_MAX + 0.5);
}

static int16_t road_steps(double metres) {
    return (int16_t)lv_clamp(metres * LV_ROAD_STEPS, INT16_MIN, INT16_MAX);
}

void lv_tile_heights_read(const lv_heightfield *heightfield, lv_tile tile, lv_tile_heights *heights) {
    heights->level = tile.level;
    lv_heightfield_patch(heightfield, tile, &heights->patch);
    lv_grid_tile_samples(&heightfield->grid, tile, -1, LV_RING_SIDE, heights->gx, heights->gy);
    heightfield->read(heightfield->source, heights->gx, LV_RING_SIDE, heights->gy, LV_RING_SIDE, heights->ring);
}

static void shade_samples(const lv_world *world, const lv_tile_heights *h, lv_tile_mesh *mesh) {
    lv_cover covers;
    lv_world_cover(world, &h->patch, &covers);
    // A road through the middle of a cell is half a diagonal from the cell's corners. The slack keeps the interpolated
    // lower bound well within the road's width there.
    const double slack = lv_max(0, (lv_vec2_length(h->patch.cell) * (1 << h->level) - LV_ROAD_HALF_WIDTH) / 2);
    mesh->is_near_road = false;
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
        for (int i = 0; i < LV_PATCH_SIDE; i++) {
            const struct lv_cover_sample *cover = &covers.samples[j][i];
            mesh->is_near_road |= cover->near_road;
            const double z = h->patch.z[j][i];
            const lv_vec3 n =
                isnan(z) ? (lv_vec3){0, 0, 1}
                         : lv_smooth_normal(h->ring, h->gx, LV_RING_SIDE, h->gy, h->patch.cell, i + 1, j + 1, z);
            const double nearest_road = cover->near_road ? lv_vec2_length(cover->to_road) - slack : INFINITY;
            mesh->samples[j * LV_PATCH_SIDE + i] = (lv_terrain_vertex){
                .gx = (float)h->patch.gx[i],
                .gy = (float)h->patch.gy[j],
                .z = (float)z,
                .normal = {signed_byte(n.x), signed_byte(n.y), signed_byte(n.z)},
                .wood = signed_byte(cover->wood),
                .road = {road_steps(cover->to_road.x), road_steps(cover->to_road.y), road_steps(nearest_road)},
            };
        }
    }
}

// Breaks the strip at samples that have no terrain, by repeating the vertices on either side of the gap.
static void close_gaps(lv_terrain_vertex strip[LV_SKIRT_VERTICES]) {
    for (int i = 1; i < LV_SKIRT_VERTICES; i++)
        if (isnan(strip[i].z) && (i + 1 == LV_SKIRT_VERTICES || isnan(strip[i + 1].z)))
            strip[i] = strip[i - 1];
    for (int i = LV_SKIRT_VERTICES - 1; i--;)
        if (isnan(strip[i].z))
            strip[i] = strip[i + 1];
    for (int i = 0; i < LV_SKIRT_VERTICES; i++)
        strip[i] = isnan(strip[i].z) ? (lv_terrain_vertex){0} : strip[i];
}

// The strip runs counter-clockwise around the tile, so that it faces outwards.
static void add_skirt(const lv_tile_mesh *mesh, lv_side side, lv_terrain_vertex *strip) {
    const int dx = lv_side_dx(side), dy = lv_side_dy(side), half = LV_BLOCK_SIDE / 2;
    for (int along = -half; along <= half; along++) {
        const int i = half + dx * half - dy * along, j = half + dy * half + dx * along;
        lv_terrain_vertex vertex = mesh->samples[j * LV_PATCH_SIDE + i];
        *strip++ = vertex;
        vertex.skirt = (int16_t)(dx + 3 * dy);
        *strip++ = vertex;
    }
    close_gaps(strip - LV_SKIRT_VERTICES);
}

// Samples that are not land compare as false, and so count for nothing.
static void measure(const lv_patch *patch, lv_tile_mesh *mesh) {
    double lowest = INFINITY, highest = -INFINITY;
    lv_vec2 slope = {0};
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
        for (int i = 0; i < LV_PATCH_SIDE; i++) {
            const double z = patch->z[j][i];
            lowest = lv_min(lowest, z);
            highest = lv_max(highest, z);
            if (i && patch->gx[i] > patch->gx[i - 1])
                slope.x = lv_max(slope.x, fabs(z - patch->z[j][i - 1]) / (patch->gx[i] - patch->gx[i - 1]));
            if (j && patch->gy[j] > patch->gy[j - 1])
                slope.y = lv_max(slope.y, fabs(z - patch->z[j - 1][i]) / (patch->gy[j] - patch->gy[j - 1]));
        }
    }
    mesh->lowest = (float)lowest;
    mesh->highest = (float)highest;
    mesh->max_slope = (float)lv_vec2_length((lv_vec2){slope.x / patch->cell.x, slope.y / patch->cell.y});
}

void lv_tile_mesh_make(const lv_world *world, const lv_tile_heights *heights, lv_tile_mesh *mesh) {
    lv_patch_mesh triangles;
    mesh->entry = (lv_cache_entry){sizeof *mesh};
    measure(&heights->patch, mesh);
    shade_samples(world, heights, mesh);
    lv_mesh_patch(&heights->patch, &triangles);
    for (int k = 0; k < LV_MESH_VERTICES; k++) {
        const lv_mesh_vertex *corner = &triangles.vertices[triangles.indices[k]];
        mesh->corners[k] = (uint8_t)(corner->j * LV_PATCH_SIDE + corner->i);
    }
}

void lv_tile_mesh_unpack(const lv_tile_mesh *mesh, lv_terrain_vertex vertices[LV_TILE_VERTICES]) {
    for (int k = 0; k < LV_MESH_VERTICES; k++)
        vertices[k] = mesh->samples[mesh->corners[k]];
    for (lv_side side = LV_SOUTH; side < LV_SIDES; side++)
        add_skirt(mesh, side, &vertices[lv_skirt_first_vertex(side)]);
}

typedef struct eviction {
    const lv_grid *grid;
    lv_rect changed;
} eviction;

// The tiles of a level whose meshes see the change. A mesh's normals look one of its cells further.
static lv_block_range tiles_seeing(const eviction *e, int level, int page_level) {
    const double reach = ldexp(lv_max(e->grid->cell.x, e->grid->cell.y), page_level > level ? page_level : level);
    const lv_block_range blocks = lv_grid_blocks_under(e->grid, lv_rect_grow(e->changed, reach));
    return (lv_block_range){blocks.first_bx >> level, blocks.first_by >> level, blocks.last_bx >> level,
                            blocks.last_by >> level};
}

static bool sees_change(const void *context, uint64_t key) {
    const lv_tile tile = lv_tile_of_key(key & ~((uint64_t)0xFF << LV_MESH_LEVEL_SHIFT));
    return lv_block_range_contains(tiles_seeing(context, tile.level, (int)(key >> LV_MESH_LEVEL_SHIFT)),
                                   (lv_block){tile.x, tile.y});
}

// It looks up the tiles, unless it is quicker to look through the cache, or the tiles may come from any level of page.
void lv_tile_meshes_evict(lv_cache *cache, int kind, const lv_heightfield *heightfield, lv_rect changed) {
    const eviction e = {&heightfield->grid, changed};
    if (heightfield->pager || lv_block_range_count(tiles_seeing(&e, 0, 0)) > cache->items[kind].count) {
        lv_cache_evict_if(cache, kind, sees_change, &e);
        return;
    }
    for (int level = 0; level <= lv_grid_root(e.grid).level; level++) {
        const lv_block_range tiles = tiles_seeing(&e, level, 0);
        for (int y = tiles.first_by; y <= tiles.last_by; y++)
            for (int x = tiles.first_bx; x <= tiles.last_bx; x++)
                lv_cache_evict(cache, kind, lv_tile_mesh_key((lv_tile){level, x, y}, NULL));
    }
}
