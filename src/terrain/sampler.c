#include "terrain/sampler.h"

// A place along one axis.
typedef struct spot {
    int cell;
    double across; // 0..1
} spot;

// Finds a position, in cells, on an axis that runs from sample `first` to `last`. The far edge is in the last cell.
static bool locate(double position, int first, int last, spot *found) {
    if (!(position >= first - LV_EDGE_SLACK && position <= last + LV_EDGE_SLACK))
        return false;
    found->cell = lv_clamp_int((int)position, first, last - 1);
    found->across = lv_clamp(position - found->cell, 0, 1);
    return true;
}

static bool ground_in_cell(lv_diagonal diagonal, const double z[LV_CORNERS], lv_vec2 cell, spot x, spot y,
                           lv_ground *ground) {
    if (isnan(z[LV_SW] + z[LV_SE] + z[LV_NE] + z[LV_NW]))
        return false;
    const lv_facet facet = lv_pick_facet(diagonal, z, x.across, y.across);
    *ground = (lv_ground){facet.z, lv_vec3_unit((lv_vec3){-facet.rise_east / cell.x, -facet.rise_north / cell.y, 1})};
    return true;
}

bool lv_sample_block(const lv_patch *block, lv_vec2 local, lv_ground *ground) {
    spot x, y;
    if (!locate(local.x / block->cell.x, 0, block->gx[LV_BLOCK_SIDE] - block->gx[0], &x) ||
        !locate(local.y / block->cell.y, 0, block->gy[LV_BLOCK_SIDE] - block->gy[0], &y))
        return false;
    double z[LV_CORNERS];
    lv_patch_corners(block, x.cell, y.cell, z);
    return ground_in_cell(lv_patch_diagonal(block, x.cell, y.cell), z, block->cell, x, y, ground);
}

bool lv_sample_bytes(const uint8_t bytes[LV_PATCH_SAMPLES], const float table[256], int bx, int by, lv_vec2 local,
                     lv_ground *ground) {
    const lv_vec2 cell = {LV_STANDARD_CELL, LV_STANDARD_CELL};
    spot x, y;
    if (!locate(local.x / cell.x, 0, LV_BLOCK_SIDE, &x) || !locate(local.y / cell.y, 0, LV_BLOCK_SIDE, &y))
        return false;
    double z[LV_CORNERS];
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        z[corner] = table[bytes[LV_PATCH_SIDE * (x.cell + lv_corner_east(corner)) + y.cell + lv_corner_north(corner)]];
    const lv_diagonal diagonal = lv_pick_diagonal(bx * LV_BLOCK_SIDE + x.cell, by * LV_BLOCK_SIDE + y.cell);
    return ground_in_cell(diagonal, z, cell, x, y, ground);
}

static bool sample_cell(const lv_land *land, spot x, spot y, lv_ground *ground) {
    double z[LV_CORNERS];
    return lv_land_cell(land, x.cell, y.cell, z) &&
           ground_in_cell(lv_pick_diagonal(x.cell, y.cell), z, land->grid.cell, x, y, ground);
}

bool lv_sample_land(const lv_land *land, lv_vec2 point, lv_ground *ground) {
    const lv_grid *grid = &land->grid;
    spot x, y;
    if (!locate(point.x / grid->cell.x, grid->first_gx, grid->last_gx, &x) ||
        !locate(point.y / grid->cell.y, grid->first_gy, grid->last_gy, &y))
        return false;
    if (sample_cell(land, x, y, ground))
        return true;
    // On the rim of a missing landblock, the point is also on the far edge of the cell before.
    const spot west = {x.cell - 1, 1}, south = {y.cell - 1, 1};
    const bool try_west = x.across == 0 && x.cell > grid->first_gx;
    const bool try_south = y.across == 0 && y.cell > grid->first_gy;
    return (try_west && sample_cell(land, west, y, ground)) || (try_south && sample_cell(land, x, south, ground)) ||
           (try_west && try_south && sample_cell(land, west, south, ground));
}
