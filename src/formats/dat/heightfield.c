#include "formats/dat/heightfield.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "os/memory.h"
#include "terrain/sampler.h"

enum { ABSENT, UNREAD, READY };
enum { LOCKS = 32 };

struct lv_dat_heightfield {
    lv_dat_database *database;
    lv_block_range range;
    lv_mutex *locks[LOCKS]; // striped, and held only to leave the UNREAD state
    atomic_uchar states[LV_DAT_MAP_SIDE][LV_DAT_MAP_SIDE];
    atomic_bool has_height_range;
    _Atomic double lowest, highest;
    lv_dat_landblock *blocks; // of the range, row by row
};

static lv_dat_landblock *block_at(const lv_dat_heightfield *heightfield, int bx, int by) {
    const lv_block_range range = heightfield->range;
    return &heightfield->blocks[(by - range.first_by) * (range.last_bx - range.first_bx + 1) + bx - range.first_bx];
}

static bool find_landblocks(lv_dat_heightfield *heightfield, lv_error *err) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(heightfield->database->files.cell, &count);
    lv_block_range range = {LV_DAT_MAP_SIDE, LV_DAT_MAP_SIDE, -1, -1};
    for (size_t i = 0; i < count; i++) {
        const int bx = lv_dat_id_bx(entries[i].id), by = lv_dat_id_by(entries[i].id);
        if ((entries[i].id & 0xFFFF) != LV_DAT_LANDBLOCK_WORD || !entries[i].stored_size || bx >= LV_DAT_MAP_SIDE ||
            by >= LV_DAT_MAP_SIDE)
            continue;
        heightfield->states[bx][by] = UNREAD;
        range = (lv_block_range){(int)lv_min(range.first_bx, bx), (int)lv_min(range.first_by, by),
                                 (int)lv_max(range.last_bx, bx), (int)lv_max(range.last_by, by)};
    }
    heightfield->range = range;
    if (range.last_bx < 0)
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: holds no landblock", lv_dat_path(heightfield->database->files.cell));
    const int blocks = (range.last_bx - range.first_bx + 1) * (range.last_by - range.first_by + 1);
    heightfield->blocks = lv_memory_alloc_large((size_t)blocks, sizeof *heightfield->blocks);
    return heightfield->blocks || lv_out_of_memory(err);
}

lv_dat_heightfield *lv_dat_heightfield_open(lv_dat_database *database, lv_error *err) {
    lv_dat_heightfield *heightfield = calloc(1, sizeof *heightfield);
    bool ok = heightfield != NULL;
    for (int i = 0; ok && i < LOCKS; i++)
        ok = (heightfield->locks[i] = lv_mutex_new()) != NULL;
    if (ok)
        heightfield->database = database;
    if (ok ? find_landblocks(heightfield, err) : lv_out_of_memory(err))
        return heightfield;
    lv_dat_heightfield_close(heightfield);
    return NULL;
}

void lv_dat_heightfield_close(lv_dat_heightfield *heightfield) {
    for (int i = 0; heightfield && i < LOCKS; i++)
        lv_mutex_free(heightfield->locks[i]);
    if (heightfield)
        free(heightfield->blocks);
    free(heightfield);
}

lv_dat_database *lv_dat_heightfield_database(const lv_dat_heightfield *heightfield) {
    return heightfield->database;
}

// The file is read outside the lock, so that threads can read different landblocks at once.
static void load_block(lv_dat_heightfield *heightfield, int bx, int by) {
    const uint32_t id = lv_dat_cell_file_id(bx, by, LV_DAT_LANDBLOCK_WORD);
    lv_arena arena = {0};
    lv_dat_record record;
    const bool ok = lv_dat_database_load(heightfield->database, LV_DAT_LANDBLOCK, id, &arena, &record);
    lv_arena_free(&arena);
    lv_mutex *lock = heightfield->locks[(bx + by) % LOCKS];
    lv_mutex_lock(lock);
    if (heightfield->states[bx][by] == UNREAD) {
        if (ok)
            *block_at(heightfield, bx, by) = record.landblock;
        heightfield->states[bx][by] = ok ? READY : ABSENT;
    }
    lv_mutex_unlock(lock);
}

const lv_dat_landblock *lv_dat_heightfield_block(lv_dat_heightfield *heightfield, int bx, int by) {
    if (heightfield->states[bx][by] == UNREAD)
        load_block(heightfield, bx, by);
    return heightfield->states[bx][by] == READY ? block_at(heightfield, bx, by) : NULL;
}

// Returns the landblock column or row to read a sample from. Neighbours each store their shared edge, and the copy that
// is used belongs to the landblock inside the range from `first` to `last`.
static int owning_block(int sample, int first, int last) {
    return (sample == last && (last > first || last == LV_DAT_MAP_SIDE * LV_BLOCK_SIDE) ? sample - 1 : sample) /
           LV_BLOCK_SIDE;
}

// Returns the end of the run of samples, starting at index `first`, that lie in one landblock.
static int end_of_run(const int *samples, int first, int count) {
    const int next = (owning_block(samples[first], samples[0], samples[count - 1]) + 1) * LV_BLOCK_SIDE;
    if (samples[count - 1] <= next)
        return count;
    while (samples[first] < next)
        first++;
    return first;
}

static void read_heights(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    lv_dat_heightfield *heightfield = source;
    const float *table = heightfield->database->region.height_table;
    for (int south = 0, north; south < rows; south = north) {
        const int by = owning_block(gy[south], gy[0], gy[rows - 1]);
        north = end_of_run(gy, south, rows);
        for (int west = 0, east; west < cols; west = east) {
            const int bx = owning_block(gx[west], gx[0], gx[cols - 1]);
            const lv_dat_landblock *block = lv_dat_heightfield_block(heightfield, bx, by);
            east = end_of_run(gx, west, cols);
            for (int j = south; j < north; j++) {
                const int row = gy[j] - (by + LV_PATCH_SIDE * bx) * LV_BLOCK_SIDE;
                for (int i = west; i < east; i++)
                    z[(size_t)j * (size_t)cols + (size_t)i] =
                        block ? table[block->height[row + LV_PATCH_SIDE * gx[i]]] : NAN;
            }
        }
    }
}

lv_heightfield lv_dat_heightfield_view(lv_dat_heightfield *heightfield) {
    const lv_block_range range = heightfield->range;
    const lv_grid grid = {.cell = {LV_STANDARD_CELL, LV_STANDARD_CELL},
                          .first_gx = range.first_bx * LV_BLOCK_SIDE,
                          .first_gy = range.first_by * LV_BLOCK_SIDE,
                          .last_gx = (range.last_bx + 1) * LV_BLOCK_SIDE,
                          .last_gy = (range.last_by + 1) * LV_BLOCK_SIDE};
    return (lv_heightfield){grid, read_heights, heightfield};
}

static void find_height_range(lv_dat_heightfield *heightfield, double *lowest, double *highest) {
    bool used[256] = {0};
    for (int by = heightfield->range.first_by; by <= heightfield->range.last_by; by++) {
        for (int bx = heightfield->range.first_bx; bx <= heightfield->range.last_bx; bx++) {
            const lv_dat_landblock *block = lv_dat_heightfield_block(heightfield, bx, by);
            for (int i = 0; block && i < LV_PATCH_SAMPLES; i++)
                used[block->height[i]] = true;
        }
    }
    *lowest = INFINITY;
    *highest = -INFINITY;
    for (int byte = 0; byte < 256; byte++) {
        if (used[byte]) {
            *lowest = lv_min(*lowest, heightfield->database->region.height_table[byte]);
            *highest = lv_max(*highest, heightfield->database->region.height_table[byte]);
        }
    }
    if (*lowest > *highest) // no landblock could be read
        *lowest = *highest = 0;
}

// Threads that race to find the range store the same values.
void lv_dat_heightfield_range(lv_dat_heightfield *heightfield, double *lowest, double *highest) {
    if (!heightfield->has_height_range) {
        find_height_range(heightfield, lowest, highest);
        heightfield->lowest = *lowest;
        heightfield->highest = *highest;
        heightfield->has_height_range = true;
    }
    *lowest = heightfield->lowest;
    *highest = heightfield->highest;
}
