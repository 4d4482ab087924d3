// The heightmap writers: 16-bit PNG, raw 16-bit and GeoTIFF.
#include "tools/export/writers.h"

#include <stdlib.h>
#include <string.h>

#include "formats/geo/geotiff.h"
#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/png.h"
#include "scene/scene_layer.h"
#include "terrain/excerpt.h"

#define EXACT_TOLERANCE 1e-6 // the fraction of a step by which a height may be off and still count as exact

// A height is low + step * sample.
typedef struct quantisation {
    double low, step;
} quantisation;

typedef struct heightmap_writer {
    lv_export_job *job;
    const lv_heightfield *heightfield;
    int cols, rows;
    double z_offset; // metres by which the world's placement raises the terrain
    int *gx;
    double *z;
    void *out; // one row in the output format

    bool has_gaps; // some samples have no ground. In 16 bits they are written as 0
    quantisation scale;
    lv_excerpt *band; // for a paged terrain
    double unit;      // of a GeoTIFF's values, as in lv_crs
} heightmap_writer;

// A sample on a landblock's edge exists even if the neighbouring landblock that shares it is missing.
static double height_from_any_cell(const lv_heightfield *heightfield, int gx, int gy) {
    const lv_grid *grid = &heightfield->grid;
    for (lv_corner corner = LV_SW; corner < LV_CORNERS && !(gx % LV_BLOCK_SIDE && gy % LV_BLOCK_SIDE); corner++) {
        const int x = gx - lv_corner_east(corner), y = gy - lv_corner_north(corner);
        double z[LV_CORNERS];
        if (x >= grid->first_gx && x < grid->last_gx && y >= grid->first_gy && y < grid->last_gy &&
            lv_heightfield_cell(heightfield, x, y, z))
            return z[corner];
    }
    return NAN;
}

// A row of pages may not fit in the terrain's cache, so its heights are read once and kept here.
static void read_from_band(const heightmap_writer *writer, int gy) {
    lv_excerpt *band = writer->band;
    const lv_region region = writer->job->region;
    if (gy < band->window.y || gy >= band->window.y + band->window.rows) {
        const int south = lv_clamp_int(gy - gy % LV_HEIGHT_PAGE_SIDE, region.south, gy);
        band->window = (lv_window){0, region.west, south, writer->cols, gy - south + 1};
        writer->heightfield->pager->read_window(writer->heightfield->source, band->window, band->z);
    }
    memcpy(writer->z, &band->z[(size_t)(gy - band->window.y) * (size_t)writer->cols],
           (size_t)writer->cols * sizeof(double));
}

static const double *read_row(const heightmap_writer *writer, int row) {
    const int gy = writer->job->region.north - row;
    if (writer->heightfield->pager)
        read_from_band(writer, gy);
    else
        writer->heightfield->read(writer->heightfield->source, writer->gx, writer->cols, &gy, 1, writer->z);
    for (int i = 0; i < writer->cols; i++)
        writer->z[i] = writer->z_offset + (isnan(writer->z[i]) && lv_world_terrain(writer->job->world)->may_have_seams
                                               ? height_from_any_cell(writer->heightfield, writer->gx[i], gy)
                                               : writer->z[i]);
    return writer->z;
}

static bool is_exact(const heightmap_writer *writer, quantisation candidate) {
    for (int row = 0; row < writer->rows; row++) {
        const double *z = read_row(writer, row);
        for (int i = 0; i < writer->cols; i++) {
            const double steps = (z[i] - candidate.low) / candidate.step;
            if (fabs(steps - floor(steps + 0.5)) > EXACT_TOLERANCE)
                return false;
        }
    }
    return true;
}

// A 16-bit source keeps its own samples. Heights in whole metres, whole centimetres or the source's own unit get a step
// that represents them exactly. Only other heights are rounded, and they get the finest possible step.
static quantisation choose_quantisation(const heightmap_writer *writer, double lowest, double highest) {
    const lv_heightfield_samples *own = &writer->heightfield->samples;
    if (own->first && own->type == LV_HEIGHTFIELD_U16 && own->scale > 0)
        return (quantisation){writer->z_offset + own->offset, own->scale};
    const double finest = (highest > lowest ? highest - lowest : 1) / (UINT16_MAX - writer->has_gaps);
    const lv_heightmap *map = lv_heightmap_of_heightfield(writer->heightfield);
    const double units[] = {map && map->scale != 0 ? fabs(map->scale) : 1, 0.01};
    for (size_t i = 0; i < LV_COUNT(units); i++) {
        const double step = units[i] * exp2(ceil(log2(finest / units[i])));
        if (is_exact(writer, (quantisation){lowest, step}))
            return (quantisation){lowest - writer->has_gaps * step, step};
    }
    return (quantisation){lowest - writer->has_gaps * finest, finest};
}

static bool compute_range(heightmap_writer *writer, lv_error *err) {
    double lowest = INFINITY, highest = -INFINITY;
    for (int row = 0; row < writer->rows; row++) {
        const double *z = read_row(writer, row);
        for (int i = 0; i < writer->cols; i++) {
            lowest = lv_min(lowest, z[i]);
            highest = lv_max(highest, z[i]);
            writer->has_gaps |= isnan(z[i]);
        }
    }
    if (lowest > highest)
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: there is no terrain to export in that region", writer->job->path);
    writer->scale = choose_quantisation(writer, lowest, highest);
    return true;
}

static void warn_about_losses(const lv_export_job *job) {
    const lv_quat rotation = lv_world_placement(job->world).rotation;
    if (lv_world_contents(job->world)->cutouts.count)
        lv_warn(job->options.log, "%s: a heightmap has no holes or cellars, so they are filled in", job->path);
    if (lv_world_terrain(job->world)->void_count > lv_world_terrain(job->world)->not_land_count)
        lv_warn(job->options.log, "%s: where the source had no data, the export has the heights that were filled in",
                job->path);
    if (!lv_quat_is_level(rotation) || rotation.z != 0)
        lv_warn(job->options.log, "%s: a heightmap cannot be rotated, so the export keeps the terrain's own axes",
                job->path);
    if (job->region.west || job->region.south)
        lv_warn(job->options.log,
                "%s: starts at 0,0 when it is opened, so some cells are split along their other diagonal; .glb and "
                ".obj keep the true ones",
                job->path);
}

static bool export_heightmap(lv_export_job *job, bool (*save)(heightmap_writer *writer, lv_error *err), lv_error *err) {
    const lv_region region = job->region;
    heightmap_writer writer = {.job = job,
                               .heightfield = &lv_world_terrain(job->world)->heightfield,
                               .cols = region.east - region.west + 1,
                               .rows = region.north - region.south + 1,
                               .z_offset = lv_world_placement(job->world).origin.z};
    lv_excerpt band = {
        .z = calloc(writer.heightfield->pager ? (size_t)writer.cols * LV_HEIGHT_PAGE_SIDE : 1, sizeof(double))};
    writer.band = &band;
    writer.gx = malloc((size_t)writer.cols * sizeof *writer.gx);
    writer.z = malloc((size_t)writer.cols * sizeof *writer.z);
    writer.out = malloc((size_t)writer.cols * sizeof(float));
    for (int i = 0; writer.gx && i < writer.cols; i++)
        writer.gx[i] = region.west + i;
    lv_export_request_height_files(job);
    const bool ok = ((band.z && writer.gx && writer.z && writer.out) || lv_out_of_memory(err)) &&
                    lv_export_check_allowed(job, err) && compute_range(&writer, err) && save(&writer, err);
    if (ok)
        warn_about_losses(job);
    lv_excerpt_free(&band);
    free(writer.gx);
    free(writer.z);
    free(writer.out);
    return ok;
}

static const void *row_of_u16(void *context, int row) {
    const heightmap_writer *writer = context;
    const double *z = read_row(writer, row);
    uint16_t *samples = writer->out;
    for (int i = 0; i < writer->cols; i++)
        samples[i] =
            (uint16_t)lv_clamp((z[i] - writer->scale.low) / writer->scale.step + 0.5, 0, UINT16_MAX); // NaN gives 0
    lv_export_progress(writer->job, (double)row / writer->rows);
    return samples;
}

static const void *row_of_floats(void *context, int row) {
    const heightmap_writer *writer = context;
    const double *z = read_row(writer, row);
    float *floats = writer->out;
    for (int i = 0; i < writer->cols; i++)
        floats[i] = (float)(z[i] / writer->unit);
    lv_export_progress(writer->job, (double)row / writer->rows);
    return floats;
}

static lv_png_text sidecar_text_of(const heightmap_writer *writer) {
    return lv_sidecar_text(
        &(lv_sidecar){.cols = writer->cols,
                      .rows = writer->rows,
                      .cell = writer->heightfield->grid.cell,
                      .height_range = {writer->scale.low, writer->scale.low + UINT16_MAX * writer->scale.step},
                      .has_nodata = writer->has_gaps});
}

static bool write_png(FILE *stream, const void *content, lv_error *err) {
    heightmap_writer writer = *(const heightmap_writer *)content;
    const lv_png_text sidecar = sidecar_text_of(&writer);
    return lv_png_write_grey(
        stream, &(lv_rows){.cols = writer.cols, .rows = writer.rows, .get = row_of_u16, .context = &writer}, &sidecar,
        writer.has_gaps, err);
}

static bool save_png(heightmap_writer *writer, lv_error *err) {
    return lv_export_add_file(writer->job, writer->job->path, write_png, writer, err);
}

bool lv_export_png(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, save_png, err);
}

static bool write_r16(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    heightmap_writer writer = *(const heightmap_writer *)content;
    for (int row = 0; row < writer.rows && !ferror(stream); row++) {
        row_of_u16(&writer, row);
        // A byte swap is its own inverse.
        lv_raster_from_order(
            &(lv_raster){.cols = writer.cols, .rows = 1, .channels = 1, .type = LV_SAMPLE_U16, .samples = writer.out},
            false);
        fwrite(writer.out, sizeof(uint16_t), (size_t)writer.cols, stream);
    }
    return true;
}

static bool write_sidecar(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const lv_png_text sidecar = sidecar_text_of(content);
    fputs(sidecar.text, stream);
    return true;
}

// The sidecar is found by its name, so it cannot be given another name to avoid a clash.
static bool check_sidecar_path(const lv_export_job *job, const char *path, lv_error *err) {
    return lv_export_may_write(job, path, lv_path_exists(job->path)) ||
           LV_FAIL(err, LV_ERROR_USAGE,
                   "%s: is in the way of the sidecar file that records the scale; move it, or give -o another name",
                   path);
}

static bool save_r16(heightmap_writer *writer, lv_error *err) {
    char *sidecar_path = lv_sidecar_path(writer->job->path);
    const bool ok = (sidecar_path || lv_out_of_memory(err)) && check_sidecar_path(writer->job, sidecar_path, err) &&
                    lv_export_add_file(writer->job, writer->job->path, write_r16, writer, err) &&
                    lv_export_add_file(writer->job, sidecar_path, write_sidecar, writer, err);
    free(sidecar_path);
    return ok;
}

bool lv_export_r16(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, save_r16, err);
}

// With --cell-size, the terrain is no longer the size that its place on the globe would give it.
static lv_geotiff place_of(heightmap_writer *writer) {
    const lv_world *world = writer->job->world;
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_georeference *source = terrain->georeference;
    const lv_region region = writer->job->region;
    const lv_vec2 cell = writer->heightfield->grid.cell, offset = lv_vec3_xy(lv_world_placement(world).origin);
    writer->unit = 1;
    if (!source || lv_scene_of(world)->options.heightmap.cell_size.x != 0)
        return (lv_geotiff){.geotransform = lv_geotransform_north_up(
                                lv_vec2_add(offset, (lv_vec2){region.west * cell.x, region.north * cell.y}), cell),
                            .is_in_metres = true};
    const bool has_true_heights = terrain->exaggeration == 1 && terrain->datum + writer->z_offset == 0;
    lv_geotiff place = {.geotransform = source->geotransform,
                        .crs = has_true_heights ? source->crs.whole : source->crs.horizontal};
    place.geotransform.origin =
        lv_geotransform_apply(&source->geotransform, (lv_vec2){region.west, source->rows - 1 - region.north});
    if (has_true_heights && source->crs.vertical_unit != 0)
        writer->unit = source->crs.vertical_unit;
    place.is_in_metres = fabs(writer->unit) == 1;
    return place;
}

static bool write_geotiff(FILE *stream, const void *content, lv_error *err) {
    heightmap_writer writer = *(const heightmap_writer *)content;
    lv_geotiff geotiff = place_of(&writer);
    geotiff.heights = (lv_rows){.cols = writer.cols, .rows = writer.rows, .get = row_of_floats, .context = &writer};
    return lv_geotiff_write(stream, &geotiff, err);
}

static bool save_geotiff(heightmap_writer *writer, lv_error *err) {
    return lv_export_add_file(writer->job, writer->job->path, write_geotiff, writer, err);
}

bool lv_export_geotiff(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, save_geotiff, err);
}
