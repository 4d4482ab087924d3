#include "formats/heightmap/tiles/survey.h"

#include <stdlib.h>

#include "os/thread.h"

enum { LATTICE_SIDE = 256 };                              // samples
enum { MAX_RAW_TILES = 2048, MAX_OVERVIEWED_TILES = 64 }; // a lattice opens every tile
enum { MIN_PROBES = 4, MAX_PROBES = 64, PROBE_SIDE = 24 };
enum { BLOCK_STEP = 5 };              // samples between those of a probe, so that it stays within a block or two
enum { MAX_DECODED_AREA = 32 << 20 }; // of the tiles that must be decoded whole

// The R2 sequence, which spreads points evenly over a square.
#define SPREAD_X 0.7548776662
#define SPREAD_Y 0.5698402910

typedef struct probe_job {
    const lv_tile_source *source;
    int count;
    lv_samples *survey; // the probes, side by side
    lv_read_report *reports;
} probe_job;

static void read_probe(void *context, int index) {
    const probe_job *job = context;
    const lv_mosaic *mosaic = &job->source->mosaic;
    const lv_area tile = mosaic->tiles.items[(size_t)((index + 0.5) / job->count * (double)mosaic->tiles.count)].area;
    const int widest = (int)lv_max(1, lv_min(tile.cols - 2, tile.rows - 2) / PROBE_SIDE);
    const int step = job->source->access == LV_ACCESS_BLOCKS && widest > BLOCK_STEP ? BLOCK_STEP : widest;
    const int span = (PROBE_SIDE - 1) * step + 1;
    const lv_area probe = {tile.col + (int)(fmod(0.5 + index * SPREAD_X, 1) * (tile.cols - span)),
                           tile.row + (int)(fmod(0.5 + index * SPREAD_Y, 1) * (tile.rows - span)), span, span};
    lv_samples samples = {0};
    if (lv_tile_source_read_area(job->source, lv_area_intersection(probe, tile), step, &samples, &job->reports[index]))
        lv_samples_copy(&samples, (lv_area){0, 0, samples.raster.cols, samples.raster.rows}, job->survey,
                        index * PROBE_SIDE, 0);
    lv_samples_free(&samples);
}

static bool read_probes(const lv_tile_source *source, lv_samples *survey, double *coverage, lv_read_report *report) {
    const lv_mosaic *mosaic = &source->mosaic;
    double area = 0;
    for (size_t i = 0; i < mosaic->tiles.count; i++)
        area += (double)mosaic->tiles.items[i].area.cols * mosaic->tiles.items[i].area.rows;
    *coverage = lv_min(1, area / (double)lv_raster_area(&source->layout));
    const double affordable = MAX_DECODED_AREA * (double)mosaic->tiles.count / area;
    const int count =
        source->access == LV_ACCESS_WHOLE ? (int)lv_clamp(affordable, MIN_PROBES, MAX_PROBES) : MAX_PROBES;
    probe_job job = {source, count, survey, calloc((size_t)count, sizeof(lv_read_report))};
    const bool ok = (job.reports || lv_out_of_memory(&report->err)) &&
                    lv_samples_new(survey, count * PROBE_SIDE, PROBE_SIDE, &source->layout, &report->err);
    if (ok)
        lv_parallel_for(count, read_probe, &job);
    for (int i = 0; ok && i < count && !report->err.code; i++)
        *report = job.reports[i];
    free(job.reports);
    return ok;
}

bool lv_survey(const lv_tile_source *source, lv_samples *survey, double *coverage, lv_error *err) {
    const lv_mosaic *mosaic = &source->mosaic;
    const size_t max_tiles = source->access == LV_ACCESS_RAW         ? MAX_RAW_TILES
                             : source->access == LV_ACCESS_OVERVIEWS ? MAX_OVERVIEWED_TILES
                                                                     : 0;
    const int step = (int)ceil(lv_max(mosaic->cols, mosaic->rows) / LATTICE_SIDE);
    const bool is_dense = step < lv_min(mosaic->max_tile_rows, mosaic->cols) / 4; // so that it misses no tile
    lv_read_report report = {0};
    *survey = (lv_samples){0};
    *coverage = 1;
    const bool is_read =
        mosaic->tiles.count <= max_tiles && is_dense
            ? lv_tile_source_read_area(source, (lv_area){0, 0, mosaic->cols, mosaic->rows}, step, survey, &report)
            : read_probes(source, survey, coverage, &report);
    *err = report.err;
    return is_read && (!err->code || (err->code == LV_ERROR_CORRUPT &&
                                      lv_samples_count_voids(survey) < lv_raster_area(&survey->raster)));
}
