#include "visibility/terrain_sides.h"

enum { RING_SIDE = LV_PATCH_SIDE + 2 }; // a patch with a border of one sample

// The base lies below the lowest ground by the larger of these fractions.
#define OF_WIDTH 0.02
#define OF_RELIEF 0.12

double lv_terrain_base(const lv_world *world) {
    const lv_rect map = lv_grid_rect(lv_world_grid(world));
    double lowest, highest;
    lv_world_height_range(world, &lowest, &highest);
    const double thickness =
        lv_max(OF_WIDTH * sqrt((map.max.x - map.min.x) * (map.max.y - map.min.y)), OF_RELIEF * (highest - lowest));
    return lv_world_terrain(world)->has_sides ? lowest - thickness : lowest;
}

bool lv_terrain_may_end_in(const lv_grid *grid, lv_tile tile, bool may_have_gaps) {
    return may_have_gaps || !tile.x || !tile.y ||
           !lv_grid_has_tile(grid, (lv_tile){tile.level, tile.x + 1, tile.y + 1});
}

typedef struct ring {
    lv_vec2 cell;
    int gx[RING_SIDE], gy[RING_SIDE];
    double z[RING_SIDE][RING_SIDE];
} ring;

// Past the edge of the map, samples repeat, and the cell has no area.
static bool is_land(const ring *r, int i, int j) {
    return r->gx[i] < r->gx[i + 1] && r->gy[j] < r->gy[j + 1] &&
           !isnan(r->z[j][i] + r->z[j][i + 1] + r->z[j + 1][i] + r->z[j + 1][i + 1]);
}

static lv_vec3 corner_of(const ring *r, int i, int j, lv_corner corner) {
    i += lv_corner_east(corner);
    j += lv_corner_north(corner);
    return (lv_vec3){r->gx[i] * r->cell.x, r->gy[j] * r->cell.y, r->z[j][i]};
}

static void narrow_border(int samples[RING_SIDE], int width) {
    enum { LAST = RING_SIDE - 1 };
    samples[0] = lv_clamp_int(samples[1] - width, samples[0], samples[1]);
    samples[LAST] = lv_clamp_int(samples[LAST - 1] + width, samples[LAST - 1], samples[LAST]);
}

bool lv_terrain_sides_add(const lv_heightfield *heightfield, lv_tile tile, int border_level, lv_side_walls *walls) {
    // The cell across the edge that starts at each corner.
    static const int across[LV_CORNERS][2] = {[LV_SW] = {0, -1}, [LV_SE] = {1, 0}, [LV_NE] = {0, 1}, [LV_NW] = {-1, 0}};
    ring r = {heightfield->grid.cell};
    lv_grid_tile_samples(&heightfield->grid, tile, -1, RING_SIDE, r.gx, r.gy);
    narrow_border(r.gx, 1 << border_level);
    narrow_border(r.gy, 1 << border_level);
    heightfield->read(heightfield->source, r.gx, RING_SIDE, r.gy, RING_SIDE, (double *)r.z);
    for (int j = 1; j <= LV_BLOCK_SIDE; j++)
        for (int i = 1; i <= LV_BLOCK_SIDE; i++)
            for (lv_corner corner = LV_SW; corner < LV_CORNERS && is_land(&r, i, j); corner++)
                if (!is_land(&r, i + across[corner][0], j + across[corner][1]) &&
                    !LV_PUSH(walls, (lv_side_wall){corner_of(&r, i, j, corner),
                                                   corner_of(&r, i, j, (corner + 1) % LV_CORNERS)}))
                    return false;
    return true;
}
