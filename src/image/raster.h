// The samples of an image file, exactly as it stores them. Heightmaps and textures are both made from one.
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

// The top row is first. Zero is no raster.
typedef struct lv_raster {
    int cols, rows;
    int channels; // 1 to 4: grey; grey and alpha; red, green and blue; those and alpha
    lv_sample_type type;
    double white; // the highest possible value, or 1 for a float
    void *samples;
} lv_raster;

// Samples of one channel that are made as they are written, a row at a time from the top.
typedef struct lv_rows {
    int cols, rows;
    const void *(*get)(void *context, int row); // good until the next call
    void *context;
} lv_rows;

// Refuses a size outside the limits.
bool lv_raster_check_size(int64_t cols, int64_t rows, lv_error *err);

// The same, and makes the samples, all zero.
bool lv_raster_new(lv_raster *raster, int64_t cols, int64_t rows, int channels, lv_sample_type type, lv_error *err);
void lv_raster_free(lv_raster *raster);

// For a reader whose format lets a few bytes stand for many pixels, once it has made its raster and before it fills it:
// refuses a huge one of several channels that even deflate could not have packed into the file.
bool lv_raster_check_claim(const lv_raster *raster, uint64_t file_size, lv_error *err);

size_t lv_sample_bytes_of(lv_sample_type type);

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

// Where a pixel's first sample is, for the functions below.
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

// Gets LV_RASTER_RUN values at once, or as many as are left, which is several times faster. Returns how many.
size_t lv_raster_get_run(const lv_raster *raster, size_t first, double values[LV_RASTER_RUN]);

// For samples that were copied from a file: puts them into this computer's byte order.
void lv_raster_from_order(lv_raster *raster, bool big_endian);

void lv_raster_flip(lv_raster *raster, bool left_to_right, bool top_to_bottom);

// Many programs write an alpha channel that they never filled in. If every pixel is wholly transparent, this makes
// them all opaque, and is true.
bool lv_raster_fix_blank_alpha(lv_raster *raster);

// For showing. One with a side above LV_IMAGE_MAX_SIDE is shrunk to fit.
bool lv_raster_to_image(const lv_raster *raster, lv_image *image, lv_error *err);

// The value of a 16-bit float.
float lv_half_float(uint16_t bits);

// The extremes of a raster's samples.

typedef struct lv_raster_range {
    double min, max; // of the samples that are numbers
    bool has_nan;
} lv_raster_range;

// Reads them all, on every core.
lv_raster_range lv_raster_range_of(const lv_raster *raster);
