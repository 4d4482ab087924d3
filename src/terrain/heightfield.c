#include "terrain/heightfield.h"

static lv_rect rect_of(lv_vec2 cell, int gx0, int gy0, int gx1, int gy1) {
    return (lv_rect){{gx0 * cell.x, gy0 * cell.y}, {gx1 * cell.x, gy1 * cell.y}};
}

lv_rect lv_grid_rect(const lv_grid *grid) {
    return rect_of(grid->cell, grid->first_gx, grid->first_gy, grid->last_gx, grid->last_gy);
}

lv_block_range lv_grid_blocks(const lv_grid *grid) {
    return (lv_block_range){grid->first_gx / LV_BLOCK_SIDE, grid->first_gy / LV_BLOCK_SIDE,
                            (grid->last_gx - 1) / LV_BLOCK_SIDE, (grid->last_gy - 1) / LV_BLOCK_SIDE};
}

lv_block_range lv_grid_blocks_under(const lv_grid *grid, lv_rect rect) {
    const lv_block_range all = lv_grid_blocks(grid);
    const lv_vec2 size = lv_vec2_scale(grid->cell, LV_BLOCK_SIDE);
    return (lv_block_range){(int)lv_clamp(rect.min.x / size.x, all.first_bx, all.last_bx),
                            (int)lv_clamp(rect.min.y / size.y, all.first_by, all.last_by),
                            (int)lv_clamp(rect.max.x / size.x, all.first_bx, all.last_bx),
                            (int)lv_clamp(rect.max.y / size.y, all.first_by, all.last_by)};
}

lv_tile lv_grid_root(const lv_grid *grid) {
    int level = 0;
    while (lv_grid_has_tile(grid, (lv_tile){level, 1, 0}) || lv_grid_has_tile(grid, (lv_tile){level, 0, 1}))
        level++;
    return (lv_tile){level, 0, 0};
}

static int sample_at(int first, int last, int level, int strides) {
    return lv_clamp_int(first + strides * (1 << level), first, last);
}

lv_rect lv_grid_tile_rect(const lv_grid *grid, lv_tile tile) {
    return rect_of(grid->cell, sample_at(grid->first_gx, grid->last_gx, tile.level, tile.x * LV_BLOCK_SIDE),
                   sample_at(grid->first_gy, grid->last_gy, tile.level, tile.y * LV_BLOCK_SIDE),
                   sample_at(grid->first_gx, grid->last_gx, tile.level, (tile.x + 1) * LV_BLOCK_SIDE),
                   sample_at(grid->first_gy, grid->last_gy, tile.level, (tile.y + 1) * LV_BLOCK_SIDE));
}

void lv_grid_tile_samples(const lv_grid *grid, lv_tile tile, int start, int count, int *gx, int *gy) {
    for (int i = 0; i < count; i++) {
        gx[i] = sample_at(grid->first_gx, grid->last_gx, tile.level, tile.x * LV_BLOCK_SIDE + start + i);
        gy[i] = sample_at(grid->first_gy, grid->last_gy, tile.level, tile.y * LV_BLOCK_SIDE + start + i);
    }
}

// Inlined with a constant type, so that each row compiles to a few vector instructions.
static inline void read_block_as(lv_heightfield_samples samples, enum lv_heightfield_type type, lv_patch *patch) {
    samples.type = type;
    const ptrdiff_t corner = patch->gy[0] * samples.row + patch->gx[0];
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
#pragma GCC unroll 1
        for (int i = 0; i < LV_BLOCK_SIDE; i++)
            patch->z[j][i] = lv_heightfield_sample(&samples, corner + j * samples.row + i);
        patch->z[j][LV_BLOCK_SIDE] = lv_heightfield_sample(&samples, corner + j * samples.row + LV_BLOCK_SIDE);
    }
}

// The fast path for a complete landblock of a contiguous heightfield. False if it does not apply.
static bool read_whole_block(lv_heightfield_samples samples, lv_tile tile, lv_patch *patch) {
    if (!samples.first || tile.level || patch->gx[LV_BLOCK_SIDE] - patch->gx[0] < LV_BLOCK_SIDE ||
        patch->gy[LV_BLOCK_SIDE] - patch->gy[0] < LV_BLOCK_SIDE)
        return false;
    if (samples.type == LV_HEIGHTFIELD_F32)
        read_block_as(samples, LV_HEIGHTFIELD_F32, patch);
    else if (samples.type == LV_HEIGHTFIELD_U16)
        read_block_as(samples, LV_HEIGHTFIELD_U16, patch);
    else
        read_block_as(samples, LV_HEIGHTFIELD_I16, patch);
    return true;
}

bool lv_heightfield_patch(const lv_heightfield *heightfield, lv_tile tile, lv_patch *patch) {
    patch->cell = heightfield->grid.cell;
    patch->diagonals = heightfield->grid.diagonals;
    lv_grid_tile_samples(&heightfield->grid, tile, 0, LV_PATCH_SIDE, patch->gx, patch->gy);
    if (read_whole_block(heightfield->samples, tile, patch))
        return true;
    heightfield->read(heightfield->source, patch->gx, LV_PATCH_SIDE, patch->gy, LV_PATCH_SIDE, (double *)patch->z);
    for (int cy = 0; cy < LV_BLOCK_SIDE && patch->gy[cy] < patch->gy[cy + 1]; cy++)
        for (int cx = 0; cx < LV_BLOCK_SIDE && patch->gx[cx] < patch->gx[cx + 1]; cx++)
            if (lv_patch_has_cell(patch, cx, cy))
                return true;
    return false;
}

bool lv_patch_is_whole(const lv_patch *patch) {
    int missing = 0;
    for (int j = 0; j < LV_PATCH_SIDE; j++)
        for (int i = 0; i < LV_PATCH_SIDE; i++)
            missing += isnan(patch->z[j][i]) != 0;
    return !missing;
}

lv_rect lv_patch_rect(const lv_patch *patch) {
    return rect_of(patch->cell, patch->gx[0], patch->gy[0], patch->gx[LV_BLOCK_SIDE], patch->gy[LV_BLOCK_SIDE]);
}
