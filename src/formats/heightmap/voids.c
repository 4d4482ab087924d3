// Finding and filling voids: the samples that have no data.
#include "formats/heightmap/load_context.h"

#include <stdlib.h>
#include <string.h>

#include "image/raster.h"
#include "os/thread.h"

#define UNDECLARED_INTEGER (-32768.0)
#define UNDECLARED_FLOAT 3e38 // or more. Programs round the largest float in several ways

enum { SWEEPS = 12 }; // enough for a void a few samples wide to converge

static bool is_within(lv_raster_range range, double value) {
    return value >= range.min && value <= range.max;
}

// A test on the raster's range, which is much faster than searching for voids.
static bool may_have_voids(const lv_raster *raster, double file_nodata, double user_nodata) {
    if (lv_sample_is_unsigned(raster->type) && isnan(file_nodata) && isnan(user_nodata))
        return false;
    const lv_raster_range range = lv_raster_range_of(raster);
    return range.has_nan || lv_max(-range.min, range.max) >= UNDECLARED_FLOAT || is_within(range, UNDECLARED_INTEGER) ||
           is_within(range, file_nodata) || is_within(range, user_nodata);
}

bool lv_voids_find(lv_load_context *load, lv_error *err) {
    const double file_nodata = lv_sample_as_stored(load->nodata, load->raster.type);
    const double user_nodata =
        load->options.has_nodata ? lv_sample_as_stored(load->options.nodata, load->raster.type) : NAN;
    const bool may_have_any = may_have_voids(&load->raster, file_nodata, user_nodata);
    double values[LV_RASTER_RUN];
    for (size_t at = 0; may_have_any && at < lv_raster_area(&load->raster); at += LV_RASTER_RUN) {
        const size_t count = lv_raster_get_run(&load->raster, at, values);
        for (size_t i = 0; i < count; i++) {
            const double v = values[i];
            if ((!(fabs(v) < UNDECLARED_FLOAT) || v == UNDECLARED_INTEGER || v == file_nodata || v == user_nodata) &&
                !lv_load_context_add_void(load, at + i))
                return lv_out_of_memory(err);
        }
    }
    return true;
}

// Voids are filled by pull-push interpolation. The raster is halved recursively until no void is left. Each level is
// then upsampled from the coarser one, and needs smoothing only near the rims of its voids.
typedef struct level {
    lv_raster *raster;
    const uint8_t *voids;
    lv_raster half;
    uint8_t *half_voids;
} level;

// Returns true if any sample in the 3 x 3 neighbourhood has a void flag equal to `wanted`.
static bool has_neighbour(const lv_raster *raster, const uint8_t *voids, int col, int row, bool wanted) {
    for (int j = row - (row > 0); j <= row + (row + 1 < raster->rows); j++)
        for (int i = col - (col > 0); i <= col + (col + 1 < raster->cols); i++)
            if ((voids[lv_raster_index(raster, i, j)] != LV_HAS_DATA) == wanted)
                return true;
    return false;
}

// If any of the four samples is on a void's rim, only those on the rim are averaged. Otherwise a sea of voids would
// rise to the mean height of its island.
static void downsample_row(void *context, int row) {
    level *l = context;
    const lv_raster *full = l->raster;
    for (int col = 0; col < l->half.cols; col++) {
        double sums[2] = {0};
        int counts[2] = {0};
        for (int quarter = 0; quarter < 4; quarter++) {
            const int i = 2 * col + quarter % 2, j = 2 * row + quarter / 2;
            if (i < full->cols && j < full->rows && !l->voids[lv_raster_index(full, i, j)]) {
                const bool on_rim = has_neighbour(full, l->voids, i, j, true);
                sums[on_rim] += lv_raster_get(full, lv_raster_index(full, i, j));
                counts[on_rim]++;
            }
        }
        const int used = counts[1] > 0;
        const size_t at = lv_raster_index(&l->half, col, row);
        l->half_voids[at] = !counts[used];
        lv_raster_set(&l->half, at, counts[used] ? sums[used] / counts[used] : 0);
    }
}

static double half_at(const level *l, int col, int row) {
    return lv_raster_get(&l->half, lv_raster_index(&l->half, lv_clamp_int(col, 0, l->half.cols - 1),
                                                   lv_clamp_int(row, 0, l->half.rows - 1)));
}

// Fills the voids of one row by bilinear interpolation from the coarser level.
static void upsample_row(void *context, int row) {
    const level *l = context;
    const int j = row / 2, other_j = row % 2 ? j + 1 : j - 1;
    for (int col = 0; col < l->raster->cols; col++) {
        const size_t at = lv_raster_index(l->raster, col, row);
        const int i = col / 2, other_i = col % 2 ? i + 1 : i - 1;
        if (l->voids[at])
            lv_raster_set(l->raster, at,
                          lv_lerp(lv_lerp(half_at(l, i, j), half_at(l, other_i, j), 0.25),
                                  lv_lerp(half_at(l, i, other_j), half_at(l, other_i, other_j), 0.25), 0.25));
    }
}

// One Gauss-Seidel step for Laplace's equation: sets a sample to the mean of its neighbours.
static void relax(lv_raster *raster, size_t at) {
    const size_t cols = (size_t)raster->cols, col = at % cols;
    const bool has[] = {col > 0, col + 1 < cols, at >= cols, at + cols < lv_raster_area(raster)};
    const size_t neighbours[] = {at - 1, at + 1, at - cols, at + cols};
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += has[i] ? lv_raster_get(raster, neighbours[i]) : 0;
    lv_raster_set(raster, at, sum / (has[0] + has[1] + has[2] + has[3]));
}

static bool smooth_near_rims(const level *l) {
    LV_ARRAY(uint32_t) near_rim = {0};
    bool ok = true;
    for (int row = 0; ok && row < l->raster->rows; row++) {
        for (int col = 0; ok && col < l->raster->cols; col++) {
            const size_t at = lv_raster_index(l->raster, col, row);
            if (l->voids[at] && has_neighbour(&l->half, l->half_voids, col / 2, row / 2, false))
                ok = LV_PUSH(&near_rim, (uint32_t)at);
        }
    }
    for (int sweep = 0; ok && sweep < SWEEPS; sweep++)
        for (size_t i = 0; i < near_rim.count; i++)
            relax(l->raster, near_rim.items[sweep % 2 ? near_rim.count - 1 - i : i]);
    free(near_rim.items);
    return ok;
}

bool lv_voids_fill(lv_raster *raster, const uint8_t *voids, lv_error *err) {
    if (!voids || !(memchr(voids, LV_VOID_FILLED, lv_raster_area(raster)) ||
                    memchr(voids, LV_VOID_NOT_LAND, lv_raster_area(raster))))
        return true;
    level l = {raster, voids};
    // The type must hold every sample exactly, or a fill could be rounded to beyond its rim.
    const bool is_wide = lv_sample_bytes_of(raster->type) > 2 && raster->type != LV_SAMPLE_F32;
    if (!lv_raster_new(&l.half, (raster->cols + 1) / 2, (raster->rows + 1) / 2, 1,
                       is_wide ? LV_SAMPLE_F64 : LV_SAMPLE_F32, err))
        return false;
    l.half_voids = malloc(lv_raster_area(&l.half));
    bool ok = l.half_voids || lv_out_of_memory(err);
    if (ok)
        lv_parallel_for(l.half.rows, downsample_row, &l);
    ok = ok && lv_voids_fill(&l.half, l.half_voids, err);
    if (ok)
        lv_parallel_for(raster->rows, upsample_row, &l);
    ok = ok && (smooth_near_rims(&l) || lv_out_of_memory(err));
    lv_raster_free(&l.half);
    free(l.half_voids);
    return ok;
}
