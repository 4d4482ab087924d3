#include "terrain/shaped_ground.h"

#include "terrain/pager.h"

// Finds shaped samples, and remembers the last block because the next sample is mostly in the same one.
typedef struct cursor {
    const lv_shaping *shaping;
    lv_block block;
    const lv_block_heights *heights;
} cursor;

static inline void overlay(cursor *c, int gx, int gy, double *z) {
    const lv_block block = {gx / LV_BLOCK_SIDE, gy / LV_BLOCK_SIDE};
    if (!lv_block_equal(block, c->block)) {
        c->block = block;
        c->heights = lv_shaping_block(c->shaping, block);
    }
    if (c->heights)
        *z = c->heights->z[gy % LV_BLOCK_SIDE][gx % LV_BLOCK_SIDE];
}

// Goes through the rows of one block at a time, so that each block is looked up once.
static void read_shaped(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    const lv_shaped_ground *ground = source;
    ground->land.read(ground->land.source, gx, cols, gy, rows, z);
    cursor c = {&ground->shaping, {-1, -1}};
    for (int first = 0, end = 0; first < rows && ground->shaping.blocks.count; first = end) {
        while (end < rows && gy[end] / LV_BLOCK_SIDE == gy[first] / LV_BLOCK_SIDE)
            end++;
        for (int i = 0; i < cols; i++) {
            overlay(&c, gx[i], gy[first], &z[(ptrdiff_t)first * cols + i]);
            for (int j = first + 1; c.heights && j < end; j++)
                overlay(&c, gx[i], gy[j], &z[(ptrdiff_t)j * cols + i]);
        }
    }
}

// ---- Paged land. Building its overviews does not involve the shaping, so it can go on while that changes.

static const lv_heightfield *land_of(void *source) {
    return &((const lv_shaped_ground *)source)->land;
}

static void read_window(void *source, lv_window window, double *z) {
    const lv_heightfield *land = land_of(source);
    land->pager->read_window(land->source, window, z);
    cursor c = {&((const lv_shaped_ground *)source)->shaping, {-1, -1}};
    for (int j = 0; j < window.rows && c.shaping->blocks.count; j++)
        for (int i = 0; i < window.cols; i++)
            overlay(&c, lv_level_sample(land->grid.last_gx, window.level, window.x + i),
                    lv_level_sample(land->grid.last_gy, window.level, window.y + j), z++);
}

static bool is_ready(void *source, lv_window window) {
    return land_of(source)->pager->is_ready(land_of(source)->source, window);
}

static bool build_next(void *source, lv_window wanted) {
    return land_of(source)->pager->build_next(land_of(source)->source, wanted);
}

static double progress(void *source) {
    return land_of(source)->pager->progress(land_of(source)->source);
}

static size_t count_failures(void *source, lv_error *latest) {
    return land_of(source)->pager->count_failures(land_of(source)->source, latest);
}

static lv_height_span limits(void *source) {
    const lv_shaping *shaping = &((const lv_shaped_ground *)source)->shaping;
    const lv_height_span span = land_of(source)->pager->limits(land_of(source)->source);
    return shaping->blocks.count ? (lv_height_span){(float)lv_min(span.low, shaping->lowest - 1),
                                                    (float)lv_max(span.high, shaping->highest + 1)}
                                 : span;
}

static const lv_pager PAGER = {read_window, is_ready, build_next, progress, count_failures, limits};

lv_heightfield lv_shaped_ground_heightfield(lv_shaped_ground *ground) {
    return (lv_heightfield){ground->land.grid, read_shaped, ground, .pager = ground->land.pager ? &PAGER : NULL};
}

const lv_heightfield *lv_heightfield_unshaped(const lv_heightfield *heightfield) {
    return heightfield->read == read_shaped ? land_of(heightfield->source) : heightfield;
}
