#include "visibility/tile_mesh.h"

#include "terrain/shading.h"

enum { RING_SIDE = LV_PATCH_SIDE + 2 }; // a patch with a border of one sample

typedef struct shaded_patch {
    const lv_terrain *terrain;
    lv_patch patch;
    lv_cover cover;
    lv_terrain_vertex samples[LV_PATCH_SIDE][LV_PATCH_SIDE];
} shaded_patch;

static int8_t signed_byte(double fraction) {
    return (int8_t)lv_floor(fraction * INT8_MAX + 0.5);
}

static int16_t road_steps(double metres) {
    return (int16_t)lv_clamp(metres * LV_ROAD_STEPS, INT16_MIN, INT16_MAX);
}

static void shade_samples(shaded_patch *shaded, lv_tile tile) {
    const lv_heightfield *heightfield = &shaded->terrain->heightfield;
    int gx[RING_SIDE], gy[RING_SIDE];
    double ring[RING_SIDE * RING_SIDE];
    lv_grid_tile_samples(&heightfield->grid, tile, -1, RING_SIDE, gx, gy);
    heightfield->read(heightfield->source, gx, RING_SIDE, gy, RING_SIDE, ring);
    // A road through the middle of a cell is half a diagonal from the cell's corners. The slack keeps the interpolated
    // lower bound well within the road's width there.
    const double slack =
        lv_max(0, (lv_vec2_length(heightfield->grid.cell) * (1 << tile.level) - LV_ROAD_HALF_WIDTH) / 2);
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
        for (int i = 0; i < LV_PATCH_SIDE; i++) {
            const struct lv_cover_sample *cover = &shaded->cover.samples[j][i];
            const double z = shaded->patch.z[j][i];
            const lv_vec3 n = isnan(z)
                                  ? (lv_vec3){0, 0, 1}
                                  : lv_smooth_normal(ring, gx, RING_SIDE, gy, heightfield->grid.cell, i + 1, j + 1, z);
            const double nearest_road = cover->near_road ? lv_vec2_length(cover->to_road) - slack : INFINITY;
            shaded->samples[j][i] = (lv_terrain_vertex){
                .gx = (uint16_t)shaded->patch.gx[i],
                .gy = (uint16_t)shaded->patch.gy[j],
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
static void add_skirt(const shaded_patch *shaded, lv_side side, lv_terrain_vertex *strip) {
    const int dx = lv_side_dx(side), dy = lv_side_dy(side), half = LV_BLOCK_SIDE / 2;
    for (int along = -half; along <= half; along++) {
        const int i = half + dx * half - dy * along, j = half + dy * half + dx * along;
        lv_terrain_vertex vertex = shaded->samples[j][i];
        *strip++ = vertex;
        vertex.skirt = (int16_t)(dx + 3 * dy);
        *strip++ = vertex;
    }
    close_gaps(strip - LV_SKIRT_VERTICES);
}

void lv_tile_mesh(const lv_world *world, lv_tile tile, lv_terrain_vertex vertices[LV_TILE_VERTICES]) {
    shaded_patch shaded;
    shaded.terrain = lv_world_terrain(world);
    lv_heightfield_patch(&shaded.terrain->heightfield, tile, &shaded.patch);
    lv_world_cover(world, &shaded.patch, &shaded.cover);
    shade_samples(&shaded, tile);

    lv_patch_mesh mesh;
    lv_mesh_patch(&shaded.patch, &mesh);
    for (int k = 0; k < LV_MESH_VERTICES; k++) {
        const lv_mesh_vertex *corner = &mesh.vertices[mesh.indices[k]];
        vertices[k] = shaded.samples[corner->j][corner->i];
    }
    for (lv_side side = LV_SOUTH; side < LV_SIDES; side++)
        add_skirt(&shaded, side, &vertices[lv_skirt_first_vertex(side)]);
}
