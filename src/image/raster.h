// Typed rasters: the samples of an image file exactly as the file stores them, from 8-bit integers to doubles.
// Heightmaps (DEMs) and textures are both loaded through a raster.
//
//     lv_raster raster;
//     if (lv_raster_new(&raster, 257, 257, 1, LV_SAMPLE_U16, err))
//         lv_raster_set(&raster, lv_raster_index(&raster, 3, 5), 1200);
//     lv_raster_free(&raster);
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "image/image.h"

enum {
    LV_RASTER_MAX_SIDE = 65536,
    LV_RASTER_MAX_AREA = 16385 * 16385,
    LV_RASTER_MAX_FILE = INT32_MAX - (1 << 20) + 1, // bytes, in a format that is read whole: 2047 MiB
};

typedef enum lv_sample_type {
    LV_SAMPLE_U8,
    LV_SAMPLE_U16,
    LV_SAMPLE_U32,
    LV_SAMPLE_I8,
    LV_SAMPLE_I16,
    LV_SAMPLE_I32,
    LV_SAMPLE_F32,
    LV_SAMPLE_F64,
} lv_sample_type;

// Rows run from top to bottom, and channels are interleaved. A zeroed lv_raster is empty.
typedef struct lv_raster {
    int cols, rows;
    int channels; // 1 to 4: grey, grey and alpha, RGB, or RGBA
    lv_sample_type type;
    double white; // the highest possible value, or 1 for a float
    void *samples;
} lv_raster;

// A single-channel raster that is generated one row at a time, from the top, while a file is being written.
typedef struct lv_rows {
    int cols, rows;
    const void *(*get)(void *context, int row); // the row is valid until the next call
    void *context;
} lv_rows;

// The pixels where some columns cross some rows. Both lists are ascending, and have no repeats.
typedef struct lv_lattice {
    int *cols, *rows;
    int col_count, row_count;
} lv_lattice;

static inline bool lv_raster_can_hold(int64_t cols, int64_t rows) {
    return cols <= LV_RASTER_MAX_SIDE && rows <= LV_RASTER_MAX_SIDE && cols * rows <= LV_RASTER_MAX_AREA;
}

// Fails if the size is outside the limits.
bool lv_raster_check_size(int64_t cols, int64_t rows, lv_error *err);

// Checks the size, and allocates zeroed samples.
bool lv_raster_new(lv_raster *raster, int64_t cols, int64_t rows, int channels, lv_sample_type type, lv_error *err);
void lv_raster_free(lv_raster *raster);

// Guards against decompression bombs. A reader of a compressed format calls this after lv_raster_new and before
// decoding. It rejects a multi-channel raster that exceeds 260 MiB by more than deflate could pack into the file.
bool lv_raster_check_claim(const lv_raster *raster, uint64_t file_size, lv_error *err);

size_t lv_sample_bytes_of(lv_sample_type type);
double lv_sample_white_of(lv_sample_type type);

// A nodata value is written as text, with more or fewer digits than the samples have. This rounds it as they are.
double lv_sample_as_stored(double nodata, lv_sample_type type);

static inline bool lv_sample_is_unsigned(lv_sample_type type) {
    return type <= LV_SAMPLE_U32;
}

static inline bool lv_sample_is_float(lv_sample_type type) {
    return type >= LV_SAMPLE_F32;
}

static inline size_t lv_raster_area(const lv_raster *raster) {
    return (size_t)raster->cols * (size_t)raster->rows;
}

static inline size_t lv_raster_pixel_bytes(const lv_raster *raster) {
    return (size_t)raster->channels * lv_sample_bytes_of(raster->type);
}

static inline bool lv_raster_has_alpha(const lv_raster *raster) {
    return raster->channels % 2 == 0;
}

// The index of a pixel's first sample, for lv_raster_get and lv_raster_set.
static inline size_t lv_raster_index(const lv_raster *raster, int col, int row) {
    return ((size_t)row * (size_t)raster->cols + (size_t)col) * (size_t)raster->channels;
}

static inline uint8_t *lv_raster_pixel(const lv_raster *raster, int col, int row) {
    return (uint8_t *)raster->samples + lv_raster_index(raster, col, row) * lv_sample_bytes_of(raster->type);
}

static inline double lv_raster_get(const lv_raster *raster, size_t index) {
    switch (raster->type) {
    case LV_SAMPLE_U8:
        return ((const uint8_t *)raster->samples)[index];
    case LV_SAMPLE_U16:
        return ((const uint16_t *)raster->samples)[index];
    case LV_SAMPLE_U32:
        return ((const uint32_t *)raster->samples)[index];
    case LV_SAMPLE_I8:
        return ((const int8_t *)raster->samples)[index];
    case LV_SAMPLE_I16:
        return ((const int16_t *)raster->samples)[index];
    case LV_SAMPLE_I32:
        return ((const int32_t *)raster->samples)[index];
    case LV_SAMPLE_F32:
        return ((const float *)raster->samples)[index];
    default:
        return ((const double *)raster->samples)[index];
    }
}

// Rounds to the nearest value of the type, which must be able to hold it.
void lv_raster_set(lv_raster *raster, size_t index, double value);

enum { LV_RASTER_RUN = 1024 };

// Reads LV_RASTER_RUN samples, or as many as remain, and returns the count. Several times faster than lv_raster_get.
size_t lv_raster_get_run(const lv_raster *raster, size_t first, double values[LV_RASTER_RUN]);

// Converts samples that were copied from a file to the host's byte order.
void lv_raster_from_order(lv_raster *raster, bool big_endian);

// Copies the pixels of a lattice into `to`, which has the same channels and type, from this column and row on.
void lv_raster_gather(const lv_raster *from, const lv_lattice *lattice, lv_raster *to, int col, int row);

void lv_raster_flip(lv_raster *raster, bool left_to_right, bool top_to_bottom);

// Many programs write an alpha channel without filling it in. If every pixel is fully transparent, this makes them all
// opaque and returns true.
bool lv_raster_fix_blank_alpha(lv_raster *raster);

// Converts a raster to 8-bit RGBA for display. A side above LV_IMAGE_MAX_SIDE is shrunk to fit.
bool lv_raster_to_image(const lv_raster *raster, lv_image *image, lv_error *err);

// Decodes an IEEE 754 half-precision float.
float lv_half_float(uint16_t bits);

// ---- The range of a raster's samples

typedef struct lv_raster_range {
    double min, max; // ignoring NaN
    bool has_nan;
} lv_raster_range;

// Scans all samples, on every core.
lv_raster_range lv_raster_range_of(const lv_raster *raster);
