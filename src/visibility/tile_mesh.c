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
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
        for (int i = 0; i < LV_PATCH_SIDE; i++) {
            const struct lv_cover_sample *cover = &covers.samples[j][i];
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

void lv_tile_mesh_make(const lv_world *world, const lv_tile_heights *heights, lv_tile_mesh *mesh) {
    lv_patch_mesh triangles;
    mesh->entry = (lv_cache_entry){sizeof *mesh};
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
