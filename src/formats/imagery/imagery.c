#include "formats/imagery/imagery.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "formats/geo/archive.h"
#include "formats/geo/dataset.h"
#include "formats/geo/sources.h"
#include "formats/image/load.h"
#include "formats/image/tiff.h"
#include "formats/imagery/image_tiles.h"
#include "formats/mosaic/listing.h"
#include "os/thread.h"

#define OVERVIEW_SLACK 1.02 // an overview's size is rounded, so its factor is never exact

enum { STRIPE_PIXELS = 1 << 21 }; // about this many are read at a time

struct lv_imagery {
    lv_imagery_info info;
    lv_archive archive;
    lv_dataset *dataset;    // NULL if the pixels are in `raster`
    lv_raster raster;       // its layout is set in both cases
    const lv_rgba *palette; // or NULL
    double nodata, opaque;
    bool is_data;
    lv_image_tiles *tiles; // in place of all the above but `info`
};

// ---- Opening

static bool read_georeference(lv_imagery *imagery, const lv_dataset *dataset, const char *name, const char *path,
                              lv_paths *files, lv_error *err) {
    const lv_dataset_info *info = lv_dataset_describe(dataset);
    imagery->info.geotransform = info->geotransform;
    return !lv_geotransform_exists(&info->geotransform) ||
           (info->crs ? lv_crs_parse(&imagery->info.crs, info->crs, err)
                      : lv_sources_read_prj(name, path, &imagery->info.crs, files, err));
}

static void take_layout(lv_imagery *imagery, lv_raster raster) {
    imagery->raster = raster;
    imagery->info.cols = raster.cols;
    imagery->info.rows = raster.rows;
    imagery->info.white = imagery->opaque = raster.white;
    imagery->info.bytes = raster.samples ? lv_raster_area(&raster) * lv_raster_pixel_bytes(&raster) : 0;
    imagery->nodata = NAN;
}

static bool is_nodata(const lv_imagery *imagery, const double rgb[3]) {
    return isnan(rgb[0] + rgb[1] + rgb[2]) ||
           (rgb[0] == imagery->nodata && rgb[1] == imagery->nodata && rgb[2] == imagery->nodata);
}

static void get_colour(const lv_raster *raster, size_t at, double rgb[3]) {
    for (size_t i = 0; i < 3; i++)
        rgb[i] = lv_raster_get(raster, at + (raster->channels >= 3 ? i : 0));
}

// Reads a window of the dataset, or points at the part of the raster that starts in `row`. Returns its first column, or
// -1 on failure. `buffer` is what the caller must free.
static int fetch(const lv_imagery *imagery, int level, int col, int row, lv_raster *window, void **buffer,
                 lv_error *err) {
    const lv_raster size = *window;
    *buffer = NULL;
    if (!imagery->dataset) {
        *window = imagery->raster;
        window->samples = lv_raster_pixel(&imagery->raster, 0, row);
        return col;
    }
    *window = imagery->raster;
    window->cols = size.cols;
    window->rows = size.rows;
    *buffer = window->samples = malloc(lv_raster_area(window) * lv_raster_pixel_bytes(window));
    return (*buffer || lv_out_of_memory(err)) && lv_dataset_read(imagery->dataset, level, col, row, window, err) ? 0
                                                                                                                 : -1;
}

// Satellites and survey cameras fill only a part of 16 bits, and would look black. The brightest 0.5% of a sample of
// the pixels become white, unless they show that the whole range is in use.
static bool stretch_contrast(lv_imagery *imagery, lv_error *err) {
    enum { PROBES = 6, SIDE = 64 }; // windows along each side, and pixels along each window
    const int cols = (int)lv_min(SIDE, imagery->info.cols), rows = (int)lv_min(SIDE, imagery->info.rows);
    LV_ARRAY(double) values = {0};
    bool ok = LV_RESERVE(&values, (size_t)PROBES * PROBES * SIDE * SIDE) || lv_out_of_memory(err);
    for (int probe = 0; ok && probe < PROBES * PROBES; probe++) {
        lv_raster window = {.cols = cols, .rows = rows};
        void *buffer;
        const int first = fetch(imagery, 0, (int)((imagery->info.cols - cols) * (probe % PROBES + 0.5) / PROBES),
                                (int)((imagery->info.rows - rows) * (floor(probe / (double)PROBES) + 0.5) / PROBES),
                                &window, &buffer, err);
        ok = first >= 0;
        for (int i = 0; ok && i < cols * rows; i++) {
            double rgb[3];
            get_colour(&window, lv_raster_index(&window, first + i % cols, i / cols), rgb);
            if (!is_nodata(imagery, rgb))
                values.items[values.count++] = lv_max(rgb[0], lv_max(rgb[1], rgb[2]));
        }
        free(buffer);
    }
    lv_sort_doubles(values.items, values.count);
    const double brightest = values.count ? values.items[values.count - 1 - values.count / 200] : 0;
    if (brightest > 0 && (brightest < imagery->info.white / 2 || brightest > imagery->info.white))
        imagery->info.white = brightest;
    free(values.items);
    return ok;
}

static bool open_dataset(lv_imagery *imagery, const char *name, const char *path, lv_paths *files, lv_error *err) {
    imagery->dataset = lv_dataset_open(name, LV_FOR_COLOURS, files, err);
    if (!imagery->dataset)
        return false;
    const lv_dataset_info *info = lv_dataset_describe(imagery->dataset);
    take_layout(imagery, (lv_raster){info->cols, info->rows, info->channels, info->type, info->white});
    imagery->nodata = lv_sample_as_stored(info->nodata, info->type);
    imagery->opaque = info->opaque;
    imagery->palette = info->has_palette ? info->palette : NULL;
    return read_georeference(imagery, imagery->dataset, name, path, files, err);
}

static bool open_plain(lv_imagery *imagery, const lv_file *file, const char *name, lv_paths *files, lv_error *err) {
    lv_raster raster;
    if (!lv_image_file_read(file, &raster, err))
        return err->code == LV_ERROR_LIMIT && open_dataset(imagery, name, name, files, &(lv_error){0});
    if (!imagery->is_data)
        lv_raster_fix_blank_alpha(&raster);
    take_layout(imagery, raster);
    lv_dataset *sidecars;
    const bool ok = lv_dataset_open_for_sidecars(name, files, &sidecars, err) &&
                    (!sidecars || read_georeference(imagery, sidecars, name, name, files, err));
    lv_dataset_close(sidecars);
    return ok;
}

static bool open_file(lv_imagery *imagery, const lv_file *file, const char *name, lv_paths *files, lv_error *err) {
    const char *path = lv_file_path(file);
    const bool is_image = lv_image_file_has_signature(file) || lv_image_file_has_extension(path) || !lv_file_size(file);
    if (!is_image && lv_path_has_extension(path, LV_ARCHIVE_EXTENSIONS))
        return lv_archive_open(&imagery->archive, file, err) &&
               open_dataset(imagery, imagery->archive.name, path, files, err);
    const bool needs_gdal = is_image ? lv_tiff_needs_gdal(file) : lv_dataset_is_recognised(name, err);
    return needs_gdal ? open_dataset(imagery, name, path, files, err) : open_plain(imagery, file, name, files, err);
}

static bool set_contrast(lv_imagery *imagery, double white, lv_error *err) {
    const bool is_stretched = !imagery->is_data && imagery->raster.type != LV_SAMPLE_U8 &&
                              lv_geotransform_exists(&imagery->info.geotransform);
    imagery->info.white = is_stretched && white > 0 ? white : imagery->info.white;
    return !is_stretched || white > 0 || stretch_contrast(imagery, err);
}

static lv_imagery *open_path(const char *path, double white, bool is_data, lv_paths *files, lv_error *err) {
    lv_file *file = lv_file_open_unnamed(path, err);
    if (!file)
        return NULL;
    lv_imagery *imagery = calloc(1, sizeof *imagery);
    if (imagery)
        imagery->is_data = is_data;
    char *name = lv_sources_name(path);
    const bool ok = imagery && name ? open_file(imagery, file, name, files, err) && set_contrast(imagery, white, err)
                                    : lv_out_of_memory(err);
    free(name);
    lv_file_close(file);
    if (!ok)
        lv_imagery_close(imagery);
    return ok ? imagery : NULL;
}

lv_imagery *lv_imagery_open_file(const char *path, double white, lv_paths *files, lv_error *err) {
    return open_path(path, white, false, files, err);
}

lv_imagery *lv_imagery_open_data(const char *path, lv_paths *files, lv_error *err) {
    lv_imagery *imagery = open_path(path, 0, true, files, err);
    if (imagery)
        imagery->info.has_alpha = lv_raster_has_alpha(&imagery->raster);
    else
        lv_error_prefix(err, "%s", path);
    return imagery;
}

static lv_imagery *open_tiles(const lv_paths *tiles, lv_log log, lv_paths *files, lv_error *err) {
    lv_imagery *imagery = calloc(1, sizeof *imagery);
    if (imagery ? (imagery->tiles = lv_image_tiles_open(tiles, log, &imagery->info, files, err)) != NULL
                : lv_out_of_memory(err))
        return imagery;
    lv_imagery_close(imagery);
    return NULL;
}

lv_imagery *lv_imagery_open(const char *path, lv_log log, lv_paths *files, lv_error *err) {
    lv_paths sources = {0}, tiles = {0};
    lv_imagery *imagery = NULL;
    const bool is_listed =
        (lv_path_list_split(path, &sources) || lv_out_of_memory(err)) &&
        lv_mosaic_list(&sources, LV_FOR_COLOURS, &tiles, files, err) &&
        (strcmp(tiles.items[0], path) == 0 || lv_paths_add_copies(files, &tiles) || lv_out_of_memory(err));
    if (is_listed && tiles.count > 1)
        imagery = open_tiles(&tiles, log, files, err);
    else if (is_listed && !(imagery = lv_imagery_open_file(tiles.items[0], 0, files, err)))
        lv_error_prefix(err, "%s", tiles.items[0]);
    lv_paths_free(&sources);
    lv_paths_free(&tiles);
    return imagery;
}

lv_imagery *lv_imagery_of_raster(lv_raster raster, lv_error *err) {
    lv_imagery *imagery = calloc(1, sizeof *imagery);
    if (imagery) {
        take_layout(imagery, raster);
    } else {
        lv_raster_free(&raster);
        lv_out_of_memory(err);
    }
    return imagery;
}

void lv_imagery_close(lv_imagery *imagery) {
    if (!imagery)
        return;
    lv_image_tiles_close(imagery->tiles);
    lv_dataset_close(imagery->dataset);
    lv_archive_close(&imagery->archive);
    lv_raster_free(&imagery->raster);
    lv_crs_free(&imagery->info.crs);
    free(imagery);
}

const lv_imagery_info *lv_imagery_describe(const lv_imagery *imagery) {
    return &imagery->info;
}

// ---- Reading

// With straight alpha.
static inline lv_rgba colour_at(const lv_imagery *imagery, const lv_raster *raster, size_t at) {
    const size_t last = (size_t)raster->channels - 1, green = last >= 2;
    if (raster->type == LV_SAMPLE_U8 && imagery->info.white == UINT8_MAX && !imagery->palette) {
        const uint8_t *p = (const uint8_t *)raster->samples + at;
        const bool is_void = p[0] == imagery->nodata && p[green] == p[0] && p[2 * green] == p[0];
        return (lv_rgba){p[0], p[green], p[2 * green], is_void ? 0 : last % 2 ? p[last] : UINT8_MAX};
    }
    double rgb[3];
    get_colour(raster, at, rgb);
    const double alpha = is_nodata(imagery, rgb) ? 0
                         : last % 2              ? lv_raster_get(raster, at + last) / imagery->opaque
                                                 : 1;
    const lv_rgba colour = imagery->palette ? imagery->palette[(int)rgb[0]]
                                            : (lv_rgba){lv_image_byte(rgb[0] / imagery->info.white),
                                                        lv_image_byte(rgb[1] / imagery->info.white),
                                                        lv_image_byte(rgb[2] / imagery->info.white), UINT8_MAX};
    return (lv_rgba){colour.r, colour.g, colour.b, lv_image_byte(alpha * colour.a / UINT8_MAX)};
}

static inline lv_rgba data_at(const lv_imagery *imagery, const lv_raster *raster, size_t at) {
    if (imagery->palette || isnan(imagery->nodata))
        return colour_at(imagery, raster, at);
    double rgb[3];
    get_colour(raster, at, rgb);
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++)
        bytes[i] = rgb[i] == imagery->nodata ? 0 : lv_image_byte(rgb[i] / imagery->info.white);
    const double alpha =
        lv_raster_has_alpha(raster) ? lv_raster_get(raster, at + (size_t)raster->channels - 1) / imagery->opaque : 1;
    return (lv_rgba){bytes[0], bytes[1], bytes[2], lv_image_byte(alpha)};
}

// A rectangle of one level, and the boxes of pixels that are averaged.
typedef struct read_job {
    const lv_imagery *imagery;
    int level, col, row, cols, rows, box_cols, box_rows;
    int stripe_rows; // of the result
    lv_raster *result;
    atomic_bool has_failed;
    lv_error *err; // only a dataset can fail, and one thread reads it
} read_job;

static lv_rgba average(const lv_imagery *imagery, const lv_raster *source, int left, int top, int right, int bottom) {
    uint64_t sums[4] = {0};
    for (int row = top; row < bottom; row++) {
        for (size_t at = lv_raster_index(source, left, row), end = lv_raster_index(source, right, row); at < end;
             at += (size_t)source->channels) {
            const lv_rgba c = imagery->is_data ? data_at(imagery, source, at) : colour_at(imagery, source, at);
            const uint64_t weight = imagery->is_data ? UINT8_MAX : c.a;
            sums[0] += c.r * weight;
            sums[1] += c.g * weight;
            sums[2] += c.b * weight;
            sums[3] += (uint64_t)UINT8_MAX * c.a;
        }
    }
    const double scale = 1 / ((double)UINT8_MAX * (right - left) * (bottom - top));
    uint8_t means[4];
    for (int i = 0; i < 4; i++)
        means[i] = (uint8_t)((double)(int64_t)sums[i] * scale + 0.5);
    return (lv_rgba){means[0], means[1], means[2], means[3]};
}

static void read_stripe(void *context, int stripe) {
    read_job *job = context;
    const int first = stripe * job->stripe_rows, top = first * job->box_rows;
    const int rows = lv_clamp_int(job->rows - top, 1, job->stripe_rows * job->box_rows);
    lv_raster source = {.cols = job->cols, .rows = rows};
    void *buffer;
    const int left = fetch(job->imagery, job->level, job->col, job->row + top, &source, &buffer, job->err);
    job->has_failed |= left < 0;
    for (int y = 0; left >= 0 && y * job->box_rows < rows; y++) {
        lv_rgba *to = (lv_rgba *)lv_raster_pixel(job->result, 0, first + y);
        for (int x = 0; x < job->result->cols; x++)
            to[x] = average(job->imagery, &source, left + x * job->box_cols, y * job->box_rows,
                            left + lv_clamp_int((x + 1) * job->box_cols, 1, job->cols),
                            lv_clamp_int((y + 1) * job->box_rows, 1, rows));
    }
    free(buffer);
}

// Returns the smallest level that is reduced by no more than is wanted, and sets its size.
static int choose_level(const lv_imagery *imagery, lv_vec2 reduction, int *cols, int *rows) {
    const int count = imagery->dataset ? lv_dataset_describe(imagery->dataset)->overview_count : 0;
    int best = 0;
    *cols = imagery->info.cols;
    *rows = imagery->info.rows;
    for (int level = 1; level <= count; level++) {
        int level_cols, level_rows;
        lv_dataset_level_size(imagery->dataset, level, &level_cols, &level_rows);
        if (level_cols < *cols && level_cols * reduction.x * OVERVIEW_SLACK >= imagery->info.cols &&
            level_rows * reduction.y * OVERVIEW_SLACK >= imagery->info.rows) {
            best = level;
            *cols = level_cols;
            *rows = level_rows;
        }
    }
    return best;
}

// Boxes start at multiples of their size, so that neighbouring windows agree. One more box on each side lets the caller
// interpolate. Returns the first pixel, and sets the count.
static int cover(double from, double to, int box, int size, int *count) {
    const int first = (int)lv_clamp(floor(from / box) - 1, 0, floor((size - 1.0) / box)) * box;
    *count = (int)lv_clamp((ceil(to / box) + 1) * box, first + 1, size) - first;
    return first;
}

bool lv_imagery_read(const lv_imagery *imagery, lv_rect area, lv_vec2 reduction, lv_imagery_window *window,
                     lv_error *err) {
    int cols, rows;
    read_job job = {imagery, choose_level(imagery, reduction, &cols, &rows), .result = &window->pixels, .err = err};
    const lv_vec2 factor = {(double)imagery->info.cols / cols, (double)imagery->info.rows / rows};
    job.box_cols = (int)lv_clamp(reduction.x * OVERVIEW_SLACK / factor.x, 1, cols);
    job.box_rows = (int)lv_clamp(reduction.y * OVERVIEW_SLACK / factor.y, 1, rows);
    job.col = cover(area.min.x / factor.x, area.max.x / factor.x, job.box_cols, cols, &job.cols);
    job.row = cover(area.min.y / factor.y, area.max.y / factor.y, job.box_rows, rows, &job.rows);
    *window = (lv_imagery_window){.corner = {job.col * factor.x, job.row * factor.y},
                                  .step = {job.box_cols * factor.x, job.box_rows * factor.y}};
    if (!lv_raster_new(&window->pixels, (job.cols - 1) / job.box_cols + 1, (job.rows - 1) / job.box_rows + 1, 4,
                       LV_SAMPLE_U8, err))
        return false;
    if (imagery->tiles)
        return lv_image_tiles_read(imagery->tiles, window, err);
    job.stripe_rows = 1 + STRIPE_PIXELS / job.cols / job.box_rows;
    const int stripes = (window->pixels.rows - 1) / job.stripe_rows + 1;
    if (!imagery->dataset)
        lv_parallel_for(stripes, read_stripe, &job);
    for (int stripe = 0; imagery->dataset && !job.has_failed && stripe < stripes; stripe++) // many formats cannot seek
        read_stripe(&job, stripe);
    return !job.has_failed;
}
