#include "terrain/sampler.h"

// A place along one axis.
typedef struct spot {
    int cell;
    double across; // 0..1
} spot;

// Finds a position, in cells, on an axis that runs from sample `first` to `last`. The far edge is in the last cell.
static inline bool locate(double position, int first, int last, spot *found) {
    if (!(position >= first - LV_EDGE_SLACK && position <= last + LV_EDGE_SLACK))
        return false;
    found->cell = lv_clamp_int((int)position, first, last - 1);
    found->across = lv_clamp(position - found->cell, 0, 1);
    return true;
}

static inline bool ground_in_cell(lv_diagonal diagonal, const double z[LV_CORNERS], lv_vec2 cell, spot x, spot y,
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

static inline bool sample_cell(const lv_land *land, spot x, spot y, lv_ground *ground) {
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

enum { BATCH = 32 };

// First it finds every cell and has memory fetch its corners, so that all those waits overlap. The type is a constant.
static inline void sample_batch_as(const lv_land *land, enum lv_land_type type, const lv_vec2 *points, size_t count,
                                   double *heights) {
    lv_land own = *land;
    own.samples.type = type;
    const lv_grid *grid = &own.grid;
    const ptrdiff_t size = type == LV_LAND_F32 ? sizeof(float) : sizeof(uint16_t);
    spot x[BATCH] = {0}, y[BATCH] = {0};
    bool is_on_map[BATCH];
    for (size_t i = 0; i < count; i++) {
        is_on_map[i] = locate(points[i].x / grid->cell.x, 0, grid->last_gx, &x[i]) &&
                       locate(points[i].y / grid->cell.y, 0, grid->last_gy, &y[i]);
        const char *corner = (const char *)own.samples.first + (y[i].cell * own.samples.row + x[i].cell) * size;
        __builtin_prefetch(corner);
        __builtin_prefetch(corner + own.samples.row * size);
    }
    for (size_t i = 0; i < count; i++) {
        double z[LV_CORNERS];
        lv_land_cell(&own, x[i].cell, y[i].cell, z);
        heights[i] =
            is_on_map[i] ? lv_pick_facet(lv_pick_diagonal(x[i].cell, y[i].cell), z, x[i].across, y[i].across).z : NAN;
    }
}

void lv_sample_heights(const lv_land *land, const lv_vec2 *points, size_t count, double *heights) {
    for (size_t at = 0; land->samples.first && at < count; at += BATCH) {
        const size_t some = count - at < BATCH ? count - at : BATCH;
        if (land->samples.type == LV_LAND_F32)
            sample_batch_as(land, LV_LAND_F32, points + at, some, heights + at);
        else if (land->samples.type == LV_LAND_U16)
            sample_batch_as(land, LV_LAND_U16, points + at, some, heights + at);
        else
            sample_batch_as(land, LV_LAND_I16, points + at, some, heights + at);
    }
    lv_ground ground;
    for (size_t i = 0; !land->samples.first && i < count; i++)
        heights[i] = lv_sample_land(land, points[i], &ground) ? ground.z : NAN;
}
