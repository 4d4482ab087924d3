// Reading the pixels of a dataset.
#include "formats/geo/dataset_private.h"

#include <stdatomic.h>
#include <stdio.h>

enum { STRIPE_SAMPLES = 1 << 20 }; // about this many are read at a time

static GDALDatasetH borrow_handle(lv_gdal_scope *scope, lv_dataset *dataset) {
    lv_mutex_lock(dataset->lock);
    GDALDatasetH handle = NULL;
    if (dataset->is_lent && !dataset->spare_count && dataset->has_random_access &&
        dataset->lent_spares < LV_MAX_SPARE_HANDLES) {
        handle = lv_dataset_open_handle(scope->gdal, dataset->name);
        *scope->cause = '\0'; // if that failed, this read waits instead
    }
    while (!handle && dataset->is_lent && !dataset->spare_count)
        lv_mutex_wait(dataset->lock);
    if (!handle)
        handle = dataset->is_lent ? dataset->spares[--dataset->spare_count] : dataset->handle;
    dataset->is_lent = true;
    dataset->lent_spares += handle != dataset->handle;
    lv_mutex_unlock(dataset->lock);
    return handle;
}

static void return_handle(lv_dataset *dataset, GDALDatasetH handle) {
    lv_mutex_lock(dataset->lock);
    if (handle == dataset->handle) {
        dataset->is_lent = false;
    } else {
        dataset->spares[dataset->spare_count++] = handle;
        dataset->lent_spares--;
    }
    lv_mutex_notify(dataset->lock);
    lv_mutex_unlock(dataset->lock);
}

// NULL if the band has no such overview.
static GDALRasterBandH band_at(const lv_gdal *gdal, GDALDatasetH handle, int number, int level) {
    GDALRasterBandH band = gdal->GDALGetRasterBand(handle, number == LV_MASK_BAND ? 1 : number);
    band = level ? gdal->GDALGetOverview(band, level - 1) : band;
    return band && number == LV_MASK_BAND ? gdal->GDALGetMaskBand(band) : band;
}

// Some drivers report an error and then claim success, with zeros for what they could not read. GDAL reduces the area
// `from` to the size of the area `to`.
static bool read_area(const lv_gdal_scope *scope, const lv_dataset *dataset, GDALDatasetH handle, int level,
                      lv_area from, lv_raster *pixels, lv_area to, lv_error *err) {
    const GSpacing pixel_bytes = (GSpacing)lv_raster_pixel_bytes(pixels);
    GDALRasterIOExtraArg extra;
    INIT_RASTERIO_EXTRA_ARG(extra);
    // An overview's pixels lie between the wanted ones. Colours that encode heights must not be mixed.
    if (dataset->info.overview_count && pixels->channels == 1 && (from.cols > to.cols || from.rows > to.rows))
        extra.eResampleAlg = GRIORA_Bilinear;
    for (int channel = 0; channel < pixels->channels; channel++) {
        GDALRasterBandH band = band_at(scope->gdal, handle, dataset->bands[channel], level);
        void *first = lv_raster_pixel(pixels, to.col, to.row) + (size_t)channel * lv_sample_bytes_of(pixels->type);
        if (!band ||
            scope->gdal->GDALRasterIOEx(band, GF_Read, from.col, from.row, from.cols, from.rows, first, to.cols,
                                        to.rows, LV_GDAL_TYPES[pixels->type], pixel_bytes, pixel_bytes * pixels->cols,
                                        &extra) != CE_None ||
            *scope->cause) {
            char place[64];
            snprintf(place, sizeof place, "rows %d to %d cannot be read", from.row, from.row + from.rows - 1);
            return lv_gdal_fail(scope, place, err);
        }
    }
    return true;
}

static bool read_window(const lv_gdal_scope *scope, const lv_dataset *dataset, GDALDatasetH handle, int level, int col,
                        int row, lv_raster *window, lv_error *err) {
    return read_area(scope, dataset, handle, level, (lv_area){col, row, window->cols, window->rows}, window,
                     (lv_area){0, 0, window->cols, window->rows}, err);
}

void lv_dataset_level_size(lv_dataset *dataset, int level, int *cols, int *rows) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, &(lv_error){0});
    GDALDatasetH handle = borrow_handle(&scope, dataset);
    GDALRasterBandH band = band_at(gdal, handle, 1, level);
    *cols = band ? gdal->GDALGetRasterBandXSize(band) : 0;
    *rows = band ? gdal->GDALGetRasterBandYSize(band) : 0;
    return_handle(dataset, handle);
    lv_gdal_leave(&scope);
}

bool lv_dataset_read(lv_dataset *dataset, int level, int col, int row, lv_raster *window, lv_error *err) {
    lv_gdal_scope scope;
    if (!lv_gdal_enter(&scope, err))
        return false;
    GDALDatasetH handle = borrow_handle(&scope, dataset);
    const bool ok = read_window(&scope, dataset, handle, level, col, row, window, err);
    return_handle(dataset, handle);
    lv_gdal_leave(&scope);
    return ok;
}

// Evenly spaced columns or rows of a lattice. GDAL takes the middle pixel of each equal part of their span.
typedef struct run {
    int count, start, length;
} run;

// The longest run from `first` on whose span lies from `low` up to `high`. A number that is too near an end is a run by
// itself: exactly that pixel, or with `is_averaged` as much around it as fits, which lets GDAL use an overview.
static run run_from(const int *numbers, int first, int count, int low, int high, bool is_averaged) {
    const int at = numbers[first], before = first ? at - numbers[first - 1] : 1;
    const int step = first + 1 < count ? numbers[first + 1] - at : 1, start = at - step / 2;
    int n = 0;
    while (first + n < count && start >= low && numbers[first + n] == at + n * step && start + (n + 1) * step <= high)
        n++;
    if (n > 1)
        return (run){n, start, n * step};
    const int size = is_averaged ? (int)lv_max(before, step) : 1, from = lv_clamp_int(at - size / 2, low, at);
    return (run){1, from, lv_clamp_int(at - size / 2 + size, at + 1, high) - from};
}

bool lv_dataset_read_lattice(lv_dataset *dataset, const lv_lattice *lattice, lv_area bounds, lv_raster *pixels,
                             lv_error *err) {
    lv_gdal_scope scope;
    if (!lv_gdal_enter(&scope, err))
        return false;
    GDALDatasetH handle = borrow_handle(&scope, dataset);
    const bool is_averaged = dataset->info.overview_count > 0;
    bool ok = true;
    run x, y;
    for (int j = 0; ok && j < lattice->row_count; j += y.count) {
        y = run_from(lattice->rows, j, lattice->row_count, bounds.row, bounds.row + bounds.rows, is_averaged);
        for (int i = 0; ok && i < lattice->col_count; i += x.count) {
            x = run_from(lattice->cols, i, lattice->col_count, bounds.col, bounds.col + bounds.cols, is_averaged);
            ok = read_area(&scope, dataset, handle, 0, (lv_area){x.start, y.start, x.length, y.length}, pixels,
                           (lv_area){i, j, x.count, y.count}, err);
        }
    }
    return_handle(dataset, handle);
    lv_gdal_leave(&scope);
    return ok;
}

// Each thread has its own handle, and takes stripes of whole blocks from a shared counter.
typedef struct read_job {
    const lv_dataset *dataset;
    lv_raster *raster;
    int stripe_rows, stripe_count;
    atomic_int next;
    struct failure {
        int stripe;
        lv_error err;
    } failures[LV_MAX_THREADS];
} read_job;

static void read_stripes(void *context, int thread) {
    read_job *job = context;
    const lv_dataset *dataset = job->dataset;
    struct failure *failure = &job->failures[thread];
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, &failure->err);
    GDALDatasetH handle = thread ? lv_dataset_open_handle(gdal, dataset->name) : dataset->handle;
    *scope.cause = '\0'; // if another thread's handle fails to open, the rest do its work
    while (handle && (failure->stripe = job->next++) < job->stripe_count) {
        const int row = failure->stripe * job->stripe_rows;
        lv_raster stripe = *job->raster;
        stripe.samples = lv_raster_pixel(job->raster, 0, row);
        stripe.rows = lv_clamp_int(stripe.rows - row, 1, job->stripe_rows);
        if (!read_window(&scope, dataset, handle, 0, 0, row, &stripe, &failure->err))
            job->next = job->stripe_count;
        for (int i = 0; i < stripe.channels; i++) // GDAL's block cache would otherwise keep a second copy
            gdal->GDALFlushRasterCache(band_at(gdal, handle, dataset->bands[i], 0));
    }
    if (thread && handle)
        gdal->GDALClose(handle);
    lv_gdal_leave(&scope);
}

// If several stripes fail, the first in the file is reported, so that the error does not depend on timing.
bool lv_dataset_read_all(lv_dataset *dataset, lv_raster *raster, lv_error *err) {
    const lv_dataset_info *info = &dataset->info;
    if (!lv_raster_new(raster, info->cols, info->rows, info->channels, info->type, err))
        return false;
    raster->white = info->white;
    const int block_rows = lv_clamp_int(dataset->block_rows, 1, info->rows);
    read_job job = {dataset, raster, block_rows * (1 + STRIPE_SAMPLES / info->cols / block_rows)};
    job.stripe_count = (info->rows + job.stripe_rows - 1) / job.stripe_rows;
    lv_parallel_for(dataset->has_random_access ? lv_clamp_int(job.stripe_count, 1, lv_thread_count()) : 1, read_stripes,
                    &job);
    const struct failure *first = NULL;
    for (const struct failure *f = job.failures; f < job.failures + LV_MAX_THREADS; f++)
        first = f->err.code && (!first || f->stripe < first->stripe) ? f : first;
    if (first)
        *err = first->err;
    return !first;
}
