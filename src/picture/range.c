#include "picture/range.h"

#include "base/thread.h"

enum { LANES = 16, MOST_SHARES = 64, LEAST_SHARE = 1 << 16 };

typedef struct scan {
    const lv_raster *raster;
    size_t share; // of the samples, for each job
    lv_raster_range ranges[MOST_SHARES];
} scan;

static void include(lv_raster_range *range, double value) {
    *range = (lv_raster_range){lv_min(range->least, value), lv_max(range->most, value), range->has_nan || isnan(value)};
}

// In lanes side by side, which a compiler turns into vector instructions. Returns where it stopped.
static size_t scan_floats(const float *samples, size_t at, size_t end, lv_raster_range *range) {
    float least[LANES], most[LANES];
    int nans[LANES] = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        least[lane] = INFINITY;
        most[lane] = -INFINITY;
    }
    for (; at + LANES <= end; at += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            const float value = samples[at + lane];
            least[lane] = value < least[lane] ? value : least[lane];
            most[lane] = value > most[lane] ? value : most[lane];
            nans[lane] |= isnan(value);
        }
    }
    for (size_t lane = 0; lane < LANES; lane++)
        *range = (lv_raster_range){lv_min(range->least, least[lane]), lv_max(range->most, most[lane]),
                                   range->has_nan || nans[lane]};
    return at;
}

static size_t scan_words(const uint16_t *samples, size_t at, size_t end, lv_raster_range *range) {
    uint16_t least = UINT16_MAX, most = 0;
    for (size_t i = at; i < end; i++) {
        least = samples[i] < least ? samples[i] : least;
        most = samples[i] > most ? samples[i] : most;
    }
    include(range, least);
    include(range, most);
    return end;
}

static void scan_share(void *context, int index) {
    scan *s = context;
    const lv_raster raster = *s->raster;
    const size_t count = lv_raster_index(&raster, 0, raster.rows), first = (size_t)index * s->share;
    const size_t end = first + s->share < count ? first + s->share : count;
    lv_raster_range range = {INFINITY, -INFINITY};
    size_t at = raster.type == LV_SAMPLE_F32   ? scan_floats(raster.samples, first, end, &range)
                : raster.type == LV_SAMPLE_U16 ? scan_words(raster.samples, first, end, &range)
                                               : first;
    for (; at < end; at++)
        include(&range, lv_raster_get(&raster, at));
    s->ranges[index] = range;
}

lv_raster_range lv_raster_range_of(const lv_raster *raster) {
    const size_t count = lv_raster_index(raster, 0, raster->rows);
    scan s = {raster, LEAST_SHARE + count / MOST_SHARES};
    const int shares = (int)((count + s.share - 1) / s.share);
    lv_parallel_for(shares, scan_share, &s);
    lv_raster_range all = {INFINITY, -INFINITY};
    for (const lv_raster_range *part = s.ranges; part < s.ranges + shares; part++)
        all = (lv_raster_range){lv_min(all.least, part->least), lv_max(all.most, part->most),
                                all.has_nan || part->has_nan};
    return all;
}
