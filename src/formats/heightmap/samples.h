// A block of a heightmap's samples as its files store them, with a mark on each that has no data.
#pragma once

#include "image/raster.h"

// Until voids have been classified, LV_VOID_NOT_LAND marks only the samples that no tile covers.
typedef enum lv_void_state { LV_HAS_DATA, LV_VOID_FILLED, LV_VOID_NOT_LAND } lv_void_state;

// A zeroed block is empty.
typedef struct lv_samples {
    lv_raster raster; // of one channel
    uint8_t *voids;   // an lv_void_state for each sample
} lv_samples;

// Allocates a block in which nothing is land, of the type and the white of `like`. The caller frees it even on failure.
bool lv_samples_new(lv_samples *samples, int cols, int rows, const lv_raster *like, lv_error *err);
void lv_samples_free(lv_samples *samples);

static inline size_t lv_samples_bytes(const lv_samples *samples) {
    return lv_raster_area(&samples->raster) * (lv_raster_pixel_bytes(&samples->raster) + 1);
}

// These copy a part of one block into another of the same type, from this column and row on.
void lv_samples_copy(const lv_samples *from, lv_area area, lv_samples *to, int col, int row);
void lv_samples_gather(const lv_samples *from, const lv_lattice *lattice, lv_samples *to, int col, int row);

void lv_samples_flip(lv_samples *samples, bool left_to_right, bool top_to_bottom);

size_t lv_samples_count_voids(const lv_samples *samples);

// Makes the lattice of every `step`-th pixel of an area. The caller frees its `cols`. False when memory ran out.
bool lv_lattice_of_area(lv_lattice *lattice, lv_area area, int step);
