#include "world/dat/land.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "terrain/sampler.h"

enum { ABSENT, UNREAD, READY };

struct lv_dat_land {
    lv_dat_library *library;
    lv_block_range range;
    lv_mutex *lock; // for going from UNREAD to another state
    atomic_uchar states[LV_DAT_MAP_SIDE][LV_DAT_MAP_SIDE];
    lv_dat_landblock blocks[LV_DAT_MAP_SIDE][LV_DAT_MAP_SIDE]; // pages that are never touched cost nothing
};

static bool find_landblocks(lv_dat_land *land, lv_error *err) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(land->library->files.cell, &count);
    lv_block_range range = {LV_DAT_MAP_SIDE, LV_DAT_MAP_SIDE, -1, -1};
    for (size_t i = 0; i < count; i++) {
        const int bx = lv_dat_id_bx(entries[i].id), by = lv_dat_id_by(entries[i].id);
        if ((entries[i].id & 0xFFFF) != LV_DAT_LANDBLOCK_WORD || !entries[i].stored_size || bx >= LV_DAT_MAP_SIDE ||
            by >= LV_DAT_MAP_SIDE)
            continue;
        land->states[bx][by] = UNREAD;
        range = (lv_block_range){(int)lv_min(range.first_bx, bx), (int)lv_min(range.first_by, by),
                                 (int)lv_max(range.last_bx, bx), (int)lv_max(range.last_by, by)};
    }
    land->range = range;
    return range.last_bx >= 0 ||
           LV_FAIL(err, LV_ERROR_MISSING, "%s: holds no landblock", lv_dat_path(land->library->files.cell));
}

lv_dat_land *lv_dat_land_open(lv_dat_library *library, lv_error *err) {
    lv_dat_land *land = calloc(1, sizeof *land);
    if (land) {
        land->library = library;
        land->lock = lv_mutex_new();
    }
    if (land && land->lock ? find_landblocks(land, err) : lv_out_of_memory(err))
        return land;
    lv_dat_land_close(land);
    return NULL;
}

void lv_dat_land_close(lv_dat_land *land) {
    if (land)
        lv_mutex_free(land->lock);
    free(land);
}

// The file is read outside the lock, so that threads can read different landblocks at once.
static void load_block(lv_dat_land *land, int bx, int by) {
    const uint32_t id = lv_dat_cell_file_id(bx, by, LV_DAT_LANDBLOCK_WORD);
    lv_arena arena = {0};
    lv_dat_record record;
    const bool ok = lv_dat_library_load(land->library, LV_DAT_LANDBLOCK, id, &arena, &record);
    lv_arena_free(&arena);
    lv_mutex_lock(land->lock);
    if (land->states[bx][by] == UNREAD) {
        if (ok)
            land->blocks[bx][by] = record.landblock;
        land->states[bx][by] = ok ? READY : ABSENT;
    }
    lv_mutex_unlock(land->lock);
}

const lv_dat_landblock *lv_dat_land_block(lv_dat_land *land, int bx, int by) {
    if (land->states[bx][by] == UNREAD)
        load_block(land, bx, by);
    return land->states[bx][by] == READY ? &land->blocks[bx][by] : NULL;
}

// The landblock column or row whose copy of a sample to read: on a shared edge, the one inside the rectangle.
static int owner_of(int sample, int first, int last) {
    return (sample == last && (last > first || last == LV_DAT_MAP_SIDE * LV_BLOCK_SIDE) ? sample - 1 : sample) /
           LV_BLOCK_SIDE;
}

static void read_heights(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    lv_dat_land *land = source;
    for (int j = 0; j < rows; j++) {
        const int by = owner_of(gy[j], gy[0], gy[rows - 1]);
        for (int i = 0; i < cols; i++) {
            const int bx = owner_of(gx[i], gx[0], gx[cols - 1]);
            const lv_dat_landblock *block = lv_dat_land_block(land, bx, by);
            const int vertex = LV_PATCH_SIDE * (gx[i] - bx * LV_BLOCK_SIDE) + gy[j] - by * LV_BLOCK_SIDE;
            *z++ = block ? land->library->region.height_table[block->height[vertex]] : NAN;
        }
    }
}

lv_land lv_dat_land_view(lv_dat_land *land) {
    const lv_block_range r = land->range;
    const lv_grid grid = {{LV_STANDARD_CELL, LV_STANDARD_CELL},
                          r.first_bx * LV_BLOCK_SIDE,
                          r.first_by * LV_BLOCK_SIDE,
                          (r.last_bx + 1) * LV_BLOCK_SIDE,
                          (r.last_by + 1) * LV_BLOCK_SIDE};
    return (lv_land){grid, read_heights, land};
}

void lv_dat_land_extremes(lv_dat_land *land, double *lowest, double *highest) {
    bool used[256] = {0};
    for (int bx = land->range.first_bx; bx <= land->range.last_bx; bx++) {
        for (int by = land->range.first_by; by <= land->range.last_by; by++) {
            const lv_dat_landblock *block = lv_dat_land_block(land, bx, by);
            for (int i = 0; block && i < LV_PATCH_SAMPLES; i++)
                used[block->height[i]] = true;
        }
    }
    *lowest = INFINITY;
    *highest = -INFINITY;
    for (int byte = 0; byte < 256; byte++) {
        if (used[byte]) {
            *lowest = lv_min(*lowest, land->library->region.height_table[byte]);
            *highest = lv_max(*highest, land->library->region.height_table[byte]);
        }
    }
    if (*lowest > *highest) // no landblock could be read
        *lowest = *highest = 0;
}
