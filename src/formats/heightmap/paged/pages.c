#include "formats/heightmap/paged/pages.h"

#include <float.h>
#include <stdlib.h>

#include "core/text.h"
#include "formats/heightmap/paged/window_voids.h"
#include "os/thread.h"

enum { SIDE = LV_HEIGHT_PAGE_SIDE };

struct lv_height_pages {
    lv_tile_source *source;
    lv_overviews *overviews;
    lv_grid grid;
    double min_sample, max_sample; // beyond these, a height would be over the limit
    lv_shared_cache *cache;
    lv_log log;

    atomic_size_t failures;
    lv_mutex *lock; // guards `latest`
    lv_error latest;
};

typedef struct page {
    lv_shared_entry entry;
    lv_samples samples; // empty if it could not be read
    lv_error *fault;    // why not
} page;

static void record_failure(lv_height_pages *pages, const lv_error *err) {
    lv_mutex_lock(pages->lock);
    if (err)
        pages->latest = *err;
    else
        lv_out_of_memory(&pages->latest);
    if (pages->failures++ == 0)
        lv_warn(pages->log, "%s", pages->latest.message);
    lv_mutex_unlock(pages->lock);
}

static bool check_range(const lv_height_pages *pages, lv_window window, const lv_samples *samples, lv_error *err) {
    const lv_raster_range range = lv_raster_range_of(&samples->raster);
    const double worst = range.min < pages->min_sample ? range.min : range.max;
    return (range.min >= pages->min_sample && range.max <= pages->max_sample) ||
           LV_FAIL(err, LV_ERROR_LIMIT,
                   "%s: near sample %d,%d it has the value %s, and heights must lie within %.0f m of zero; if that "
                   "marks missing data, give --nodata",
                   pages->source->paths.items[0], window.x << window.level, window.y << window.level,
                   lv_text_exact(worst).text, LV_MAX_HEIGHT);
}

// Leaves the samples empty if they are of no use at all.
static void read_samples(lv_height_pages *pages, lv_window window, lv_samples *samples, lv_read_report *report) {
    if (!lv_window_read_filled(pages->overviews, &pages->grid, window, samples, report) ||
        !check_range(pages, window, samples, &report->err))
        lv_samples_free(samples);
}

static void free_page(void *entry) {
    lv_samples_free(&((page *)entry)->samples);
    free(((page *)entry)->fault);
    free(entry);
}

static void *load_page(void *context, uint64_t key) {
    lv_height_pages *pages = context;
    const lv_tile at = lv_tile_of_key(key);
    page *p = calloc(1, sizeof *p);
    if (!p)
        return NULL;
    lv_read_report report = {0};
    read_samples(pages, lv_window_grow(&pages->grid, (lv_window){0, at.x * SIDE, at.y * SIDE, SIDE, SIDE}, 0),
                 &p->samples, &report);
    if (report.err.code) {
        lv_samples_free(&p->samples);
        p->fault = malloc(sizeof *p->fault);
    }
    if (p->fault)
        *p->fault = report.err;
    p->entry.cached.bytes = sizeof *p + (report.err.code ? sizeof report.err : lv_samples_bytes(&p->samples));
    return p;
}

// Returns the page that holds a sample, for the caller to release. NULL if it cannot be read.
static page *acquire(lv_height_pages *pages, int gx, int gy) {
    page *p = lv_shared_cache_acquire(pages->cache, lv_tile_key((lv_tile){0, gx / SIDE, gy / SIDE}));
    if (p && p->samples.voids)
        return p;
    record_failure(pages, p ? p->fault : NULL);
    lv_shared_cache_release(pages->cache, p);
    return NULL;
}

static double height_at(const lv_heightmap *map, const lv_samples *samples, size_t at) {
    return samples->voids[at] == LV_VOID_NOT_LAND ? NAN
                                                  : map->offset + map->scale * lv_raster_get(&samples->raster, at);
}

// The index of the first number after `first` that is in another page.
static int end_of_page(const int *numbers, int first, int count) {
    int end = first + 1;
    while (end < count && numbers[end] / SIDE == numbers[first] / SIDE)
        end++;
    return end;
}

void lv_height_pages_read(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    const lv_heightmap *map = source;
    for (int south = 0, north; south < rows; south = north) {
        north = end_of_page(gy, south, rows);
        for (int west = 0, east; west < cols; west = east) {
            east = end_of_page(gx, west, cols);
            page *p = acquire(map->pages, gx[west], gy[south]);
            for (int j = south; j < north; j++)
                for (int i = west; i < east; i++)
                    z[(size_t)j * (size_t)cols + (size_t)i] =
                        p ? height_at(map, &p->samples, lv_raster_index(&p->samples.raster, gx[i] % SIDE, gy[j] % SIDE))
                          : NAN;
            lv_shared_cache_release(map->pages->cache, p);
        }
    }
}

lv_void_state lv_height_pages_state(lv_height_pages *pages, int gx, int gy) {
    page *p = acquire(pages, gx, gy);
    const lv_void_state state =
        p ? p->samples.voids[lv_raster_index(&p->samples.raster, gx % SIDE, gy % SIDE)] : LV_VOID_NOT_LAND;
    lv_shared_cache_release(pages->cache, p);
    return state;
}

// ---- The pager

static lv_height_pages *pages_of(void *source) {
    return ((lv_heightmap *)source)->pages;
}

static void read_window(void *source, lv_window window, double *z) {
    lv_height_pages *pages = pages_of(source);
    lv_read_report report = {0};
    lv_samples samples = {0};
    lv_lattice exact = {0};
    if (window.level > 0)
        read_samples(pages, window, &samples, &report);
    else if (lv_lattice_of_area(&exact, (lv_area){window.x, window.y, window.cols, window.rows}, 1))
        lv_height_pages_read(source, exact.cols, exact.col_count, exact.rows, exact.row_count, z);
    else
        lv_out_of_memory(&report.err);
    for (size_t at = 0; !exact.cols && at < (size_t)window.cols * (size_t)window.rows; at++)
        z[at] = samples.voids ? height_at(source, &samples, at) : NAN;
    if (report.err.code)
        record_failure(pages, &report.err);
    free(exact.cols);
    lv_samples_free(&samples);
}

static bool is_ready(void *source, lv_window window) {
    return lv_overviews_are_ready(pages_of(source)->overviews, window);
}

static bool build_next(void *source, lv_window wanted) {
    return lv_overviews_build_next(pages_of(source)->overviews, wanted);
}

static double progress(void *source) {
    return lv_overviews_progress(pages_of(source)->overviews);
}

static size_t count_failures(void *source, lv_error *latest) {
    lv_height_pages *pages = pages_of(source);
    const size_t count = pages->failures;
    if (count && latest) {
        lv_mutex_lock(pages->lock);
        *latest = pages->latest;
        lv_mutex_unlock(pages->lock);
    }
    return count;
}

static lv_height_span limits(void *source) {
    const lv_heightmap *map = source;
    const lv_sample_type type = map->raster.type;
    const double max = lv_sample_is_float(type) ? INFINITY : lv_sample_white_of(type);
    const double a = map->offset +
                     map->scale * lv_max(map->pages->min_sample, lv_sample_is_unsigned(type) ? 0 : -max - 1),
                 b = map->offset + map->scale * lv_min(map->pages->max_sample, max);
    const double slack = 1 + lv_max(fabs(a), fabs(b)) * FLT_EPSILON;
    return (lv_height_span){(float)(lv_min(a, b) - slack), (float)(lv_max(a, b) + slack)};
}

const lv_pager LV_HEIGHT_PAGER = {read_window, is_ready, build_next, progress, count_failures, limits};

lv_height_pages *lv_height_pages_open(lv_tile_source *source, const lv_heightmap *map, lv_flips flips, lv_budget budget,
                                      lv_log log) {
    lv_height_pages *pages = malloc(sizeof *pages);
    if (!pages) {
        lv_tile_source_close(source);
        return NULL;
    }
    const double middle = map->scale != 0 ? -map->offset / map->scale : 0,
                 reach = lv_min(LV_MAX_HEIGHT / fabs(map->scale), DBL_MAX);
    *pages = (lv_height_pages){source,
                               lv_overviews_open(source, flips, budget, log),
                               {map->cell, .last_gx = map->raster.cols - 1, .last_gy = map->raster.rows - 1},
                               middle - reach,
                               middle + reach,
                               lv_shared_cache_new((lv_shared_cache_options){
                                   load_page, free_page, pages, lv_budget_bytes(budget, LV_BUDGET_HEIGHT_PAGES)}),
                               log,
                               .lock = lv_mutex_new()};
    if (pages->overviews && pages->cache && pages->lock)
        return pages;
    lv_height_pages_close(pages);
    return NULL;
}

void lv_height_pages_close(lv_height_pages *pages) {
    if (!pages)
        return;
    lv_shared_cache_free(pages->cache);
    lv_overviews_close(pages->overviews);
    lv_tile_source_close(pages->source);
    lv_mutex_free(pages->lock);
    free(pages);
}
