#include "image/raster.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/thread.h"

enum {
    MAX_UNCHECKED_BYTES = 260 << 20, // 8193 x 8193 in colour. A decoder may need twice as much again
    MAX_DEFLATE_RATIO = 1032,
};

static const struct {
    size_t bytes;
    double white;
} TYPES[] = {
    [LV_SAMPLE_U8] = {1, UINT8_MAX}, [LV_SAMPLE_U16] = {2, UINT16_MAX}, [LV_SAMPLE_U32] = {4, UINT32_MAX},
    [LV_SAMPLE_I8] = {1, INT8_MAX},  [LV_SAMPLE_I16] = {2, INT16_MAX},  [LV_SAMPLE_I32] = {4, INT32_MAX},
    [LV_SAMPLE_F32] = {4, 1},        [LV_SAMPLE_F64] = {8, 1},
};

size_t lv_sample_bytes_of(lv_sample_type type) {
    return TYPES[type].bytes;
}

double lv_sample_white_of(lv_sample_type type) {
    return TYPES[type].white;
}

double lv_sample_as_stored(double nodata, lv_sample_type type) {
    return type == LV_SAMPLE_F32 && fabs(nodata) <= FLT_MAX ? (float)nodata : nodata;
}

bool lv_raster_check_size(int64_t cols, int64_t rows, lv_error *err) {
    if (cols < 1 || rows < 1)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the header gives an invalid size of %lld x %lld samples",
                       (long long)cols, (long long)rows);
    if (!lv_raster_can_hold(cols, rows))
        return LV_FAIL(err, LV_ERROR_LIMIT, "%lld x %lld samples is over the limit of %d in all and %d along a side",
                       (long long)cols, (long long)rows, LV_RASTER_MAX_AREA, LV_RASTER_MAX_SIDE);
    return true;
}

bool lv_raster_new(lv_raster *raster, int64_t cols, int64_t rows, int channels, lv_sample_type type, lv_error *err) {
    *raster = (lv_raster){0};
    if (!lv_raster_check_size(cols, rows, err))
        return false;
    void *samples = lv_memory_alloc_large((size_t)(cols * rows), (size_t)channels * TYPES[type].bytes);
    if (!samples)
        return lv_out_of_memory(err);
    *raster = (lv_raster){.cols = (int)cols,
                          .rows = (int)rows,
                          .channels = channels,
                          .type = type,
                          .white = TYPES[type].white,
                          .samples = samples};
    return true;
}

void lv_raster_free(lv_raster *raster) {
    free(raster->samples);
    *raster = (lv_raster){0};
}

bool lv_raster_check_claim(const lv_raster *raster, uint64_t file_size, lv_error *err) {
    // One channel needs no more memory than the terrain itself, and a mostly empty heightmap really does compress this
    // well.
    const uint64_t bytes = (uint64_t)lv_raster_area(raster) * lv_raster_pixel_bytes(raster);
    return raster->channels == 1 || bytes <= MAX_UNCHECKED_BYTES + file_size * MAX_DEFLATE_RATIO ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "truncated or damaged: %llu bytes are too few for %d x %d pixels",
                   (unsigned long long)file_size, raster->cols, raster->rows);
}

void lv_raster_set(lv_raster *raster, size_t index, double value) {
    if (raster->type == LV_SAMPLE_F64) {
        ((double *)raster->samples)[index] = value;
    } else if (raster->type == LV_SAMPLE_F32) {
        ((float *)raster->samples)[index] = (float)value;
    } else {
        const int64_t whole = (int64_t)(value + (value < 0 ? -0.5 : 0.5));
        if (TYPES[raster->type].bytes == 1)
            ((uint8_t *)raster->samples)[index] = (uint8_t)whole;
        else if (TYPES[raster->type].bytes == 2)
            ((uint16_t *)raster->samples)[index] = (uint16_t)whole;
        else
            ((uint32_t *)raster->samples)[index] = (uint32_t)whole;
    }
}

// Inlined with a constant type, so that each copy's loop has no switch.
static inline void get_run(lv_raster raster, lv_sample_type type, size_t first, size_t count, double *values) {
    raster.type = type;
    for (size_t i = 0; i < count; i++)
        values[i] = lv_raster_get(&raster, first + i);
}

size_t lv_raster_get_run(const lv_raster *raster, size_t first, double values[LV_RASTER_RUN]) {
    const size_t left = lv_raster_index(raster, 0, raster->rows) - first,
                 count = left < LV_RASTER_RUN ? left : LV_RASTER_RUN;
    if (raster->type == LV_SAMPLE_U16)
        get_run(*raster, LV_SAMPLE_U16, first, count, values);
    else if (raster->type == LV_SAMPLE_F32)
        get_run(*raster, LV_SAMPLE_F32, first, count, values);
    else
        get_run(*raster, raster->type, first, count, values);
    return count;
}

static void swap_bytes(uint8_t *a, uint8_t *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t saved = a[i];
        a[i] = b[i];
        b[i] = saved;
    }
}

void lv_raster_from_order(lv_raster *raster, bool big_endian) {
    const bool is_host_big_endian = !*(const uint8_t *)&(uint16_t){1};
    const size_t size = TYPES[raster->type].bytes;
    const size_t count = big_endian == is_host_big_endian ? 0 : lv_raster_index(raster, 0, raster->rows);
    uint16_t *pairs = raster->samples;
    for (size_t at = 0; at < count * (size / 2); at++)
        pairs[at] = (uint16_t)(pairs[at] << 8 | pairs[at] >> 8);
    for (uint8_t *sample = raster->samples; size > 2 && sample < (uint8_t *)raster->samples + count * size;
         sample += size)
        for (size_t i = 0; i < size / 2; i += 2)
            swap_bytes(sample + i, sample + size - 2 - i, 2);
}

void lv_raster_gather(const lv_raster *from, const lv_lattice *lattice, lv_raster *to, int col, int row) {
    const size_t size = lv_raster_pixel_bytes(from), count = (size_t)lattice->col_count;
    const bool is_contiguous = lattice->cols[count - 1] - lattice->cols[0] == lattice->col_count - 1;
    for (int j = 0; j < lattice->row_count; j++) {
        const uint8_t *in = lv_raster_pixel(from, 0, lattice->rows[j]);
        uint8_t *out = lv_raster_pixel(to, col, row + j);
        for (size_t i = 0; i < (is_contiguous ? 1 : count); i++)
            memcpy(out + i * size, in + (size_t)lattice->cols[i] * size, is_contiguous ? count * size : size);
    }
}

void lv_raster_flip(lv_raster *raster, bool left_to_right, bool top_to_bottom) {
    const size_t pixel_bytes = lv_raster_pixel_bytes(raster);
    for (int row = 0; top_to_bottom && row < raster->rows / 2; row++)
        swap_bytes(lv_raster_pixel(raster, 0, row), lv_raster_pixel(raster, 0, raster->rows - 1 - row),
                   pixel_bytes * (size_t)raster->cols);
    for (int row = 0; left_to_right && row < raster->rows; row++)
        for (int col = 0; col < raster->cols / 2; col++)
            swap_bytes(lv_raster_pixel(raster, col, row), lv_raster_pixel(raster, raster->cols - 1 - col, row),
                       pixel_bytes);
}

bool lv_raster_fix_blank_alpha(lv_raster *raster) {
    const size_t step = (size_t)raster->channels, end = lv_raster_area(raster) * step;
    if (!lv_raster_has_alpha(raster))
        return false;
    for (size_t at = step - 1; at < end; at += step)
        if (lv_raster_get(raster, at) != 0)
            return false;
    for (size_t at = step - 1; at < end; at += step)
        lv_raster_set(raster, at, raster->white);
    return true;
}

typedef struct conversion {
    const lv_raster *raster;
    lv_image *image;
} conversion;

// A box filter: each output pixel is the mean of the source pixels that it covers, which is one unless shrinking.
static void convert_row(void *context, int y) {
    const lv_raster r = *((const conversion *)context)->raster;
    const lv_image image = *((const conversion *)context)->image;
    const int top = y * r.rows / image.height, bottom = (y + 1) * r.rows / image.height;
    const int green = r.channels >= 3, blue = 2 * green;
    for (int x = 0; x < image.width; x++) {
        const int left = x * r.cols / image.width, right = (x + 1) * r.cols / image.width;
        double sums[4] = {0};
        for (int row = top; row < bottom; row++)
            for (int col = left; col < right; col++)
                for (int channel = 0; channel < r.channels; channel++)
                    sums[channel] += lv_raster_get(&r, lv_raster_index(&r, col, row) + (size_t)channel);
        const double scale = 1 / (r.white * (bottom - top) * (right - left));
        *lv_image_at(&image, x, y) = (lv_rgba){
            lv_image_byte(sums[0] * scale), lv_image_byte(sums[green] * scale), lv_image_byte(sums[blue] * scale),
            lv_raster_has_alpha(&r) ? lv_image_byte(sums[r.channels - 1] * scale) : UINT8_MAX};
    }
}

static void copy_row(void *context, int y) {
    const conversion *c = context;
    const int channels = c->raster->channels, green = channels >= 3, blue = 2 * green;
    const uint8_t *from = lv_raster_pixel(c->raster, 0, y);
    lv_rgba *to = lv_image_at(c->image, 0, y);
    for (int x = c->image->width; x--; from += channels)
        *to++ = (lv_rgba){from[0], from[green], from[blue], channels % 2 ? UINT8_MAX : from[channels - 1]};
}

bool lv_raster_to_image(const lv_raster *raster, lv_image *image, lv_error *err) {
    if (!lv_image_new(image, lv_clamp_int(raster->cols, 1, LV_IMAGE_MAX_SIDE),
                      lv_clamp_int(raster->rows, 1, LV_IMAGE_MAX_SIDE), err))
        return false;
    const bool is_plain =
        raster->type == LV_SAMPLE_U8 && raster->white == UINT8_MAX && lv_raster_area(raster) == lv_image_area(image);
    lv_parallel_for(image->height, is_plain ? copy_row : convert_row, &(conversion){raster, image});
    return true;
}

float lv_half_float(uint16_t bits) {
    const int exponent = bits >> 10 & 0x1F, fraction = bits & 0x3FF;
    const float size = exponent == 0x1F ? (fraction ? NAN : INFINITY)
                       : exponent       ? ldexpf((float)(0x400 | fraction), exponent - 25)
                                        : ldexpf((float)fraction, -24);
    return bits >> 15 ? -size : size;
}

enum { LANES = 16, MAX_CHUNKS = 64, MIN_CHUNK_SIZE = 1 << 16 };

typedef struct scan {
    const lv_raster *raster;
    size_t chunk_size; // samples for each job
    lv_raster_range ranges[MAX_CHUNKS];
} scan;

static void extend_range(lv_raster_range *range, double value) {
    *range = (lv_raster_range){lv_min(range->min, value), lv_max(range->max, value), range->has_nan || isnan(value)};
}

// Keeps LANES independent minima and maxima, so that the loop vectorises. Returns the index of the first sample that it
// did not scan.
static size_t scan_f32(const float *samples, size_t at, size_t end, lv_raster_range *range) {
    float min[LANES], max[LANES];
    int nans[LANES] = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        min[lane] = INFINITY;
        max[lane] = -INFINITY;
    }
    for (; at + LANES <= end; at += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            const float value = samples[at + lane];
            min[lane] = value < min[lane] ? value : min[lane];
            max[lane] = value > max[lane] ? value : max[lane];
            nans[lane] |= isnan(value);
        }
    }
    for (size_t lane = 0; lane < LANES; lane++)
        *range = (lv_raster_range){lv_min(range->min, min[lane]), lv_max(range->max, max[lane]),
                                   range->has_nan || nans[lane]};
    return at;
}

// Unsigned samples are compared as signed ones, less `bias`, because SSE2 has only a signed minimum and maximum.
static size_t scan_16_bits(const uint16_t *samples, int bias, size_t at, size_t end, lv_raster_range *range) {
    int16_t min = INT16_MAX, max = INT16_MIN;
    for (size_t i = at; i < end; i++) {
        const int16_t value = (int16_t)(samples[i] ^ bias);
        min = (int16_t)(value < min ? value : min);
        max = (int16_t)(value > max ? value : max);
    }
    extend_range(range, min + bias);
    extend_range(range, max + bias);
    return end;
}

static void scan_chunk(void *context, int index) {
    scan *s = context;
    const lv_raster raster = *s->raster;
    const size_t count = lv_raster_index(&raster, 0, raster.rows), first = (size_t)index * s->chunk_size;
    const size_t end = first + s->chunk_size < count ? first + s->chunk_size : count;
    lv_raster_range range = {INFINITY, -INFINITY};
    size_t at = raster.type == LV_SAMPLE_F32   ? scan_f32(raster.samples, first, end, &range)
                : raster.type == LV_SAMPLE_U16 ? scan_16_bits(raster.samples, 0x8000, first, end, &range)
                : raster.type == LV_SAMPLE_I16 ? scan_16_bits(raster.samples, 0, first, end, &range)
                                               : first;
    for (; at < end; at++)
        extend_range(&range, lv_raster_get(&raster, at));
    s->ranges[index] = range;
}

lv_raster_range lv_raster_range_of(const lv_raster *raster) {
    const size_t count = lv_raster_index(raster, 0, raster->rows);
    scan s = {raster, MIN_CHUNK_SIZE + count / MAX_CHUNKS};
    const int chunks = (int)((count + s.chunk_size - 1) / s.chunk_size);
    lv_parallel_for(chunks, scan_chunk, &s);
    lv_raster_range all = {INFINITY, -INFINITY};
    for (const lv_raster_range *part = s.ranges; part < s.ranges + chunks; part++)
        all = (lv_raster_range){lv_min(all.min, part->min), lv_max(all.max, part->max), all.has_nan || part->has_nan};
    return all;
}
