// The heightmap writers: 16-bit PNG, raw samples, OpenEXR and GeoTIFF.
#include "tools/export/heights.h"

#include <stdlib.h>

#include "formats/geo/geotiff.h"
#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/exr.h"
#include "formats/image/png.h"
#include "scene/scene_layer.h"
#include "tools/export/writers.h"
#include "world/placement.h"

#define EXACT_TOLERANCE 1e-6 // the fraction of a step by which a height may be off and still count as exact

typedef struct heightmap_writer {
    lv_exported_heights heights;
    const lv_heightfield *heightfield;
    bool is_16_bit;
    bool is_south_first;
    double gap;  // what is written where there is no ground. In 16 bits, NaN is written as 0
    double unit; // of a GeoTIFF's values, as in lv_crs
    double *z;   // one row of the file
    void *out;   // the same in the output format
} heightmap_writer;

typedef struct heightmap_format {
    lv_output_writer *write;
    bool is_16_bit, has_sidecar_file;
} heightmap_format;

static bool has_nodata(const heightmap_writer *writer) {
    return writer->heights.gap_count && isnan(writer->gap);
}

// `row` counts the file's rows. Padding repeats the edge, unless the engine can leave it without ground.
static const double *read_row(const heightmap_writer *writer, int row) {
    const lv_height_grid *grid = &writer->heights.grid;
    const int from_south = writer->is_south_first ? row : grid->rows - 1 - row;
    const double *land = lv_height_reader_row(writer->heights.reader, lv_clamp_int(from_south, 0, grid->land_rows - 1));
    for (int i = 0; i < grid->cols; i++) {
        const double z = land[lv_clamp_int(i, 0, grid->land_cols - 1)];
        const bool is_padding = i >= grid->land_cols || from_south >= grid->land_rows;
        writer->z[i] = isnan(z) || (is_padding && writer->gap == FLT_MAX) ? writer->gap : z;
    }
    lv_export_progress(writer->heights.job, (double)row / grid->rows);
    return writer->z;
}

static bool is_exact(const lv_exported_heights *heights, lv_quantisation candidate) {
    for (int row = 0; row < heights->grid.land_rows; row++) {
        const double *z = lv_height_reader_row(heights->reader, row);
        for (int i = 0; i < heights->grid.land_cols; i++) {
            const double steps = (z[i] - candidate.low) / candidate.step;
            if (fabs(steps - floor(steps + 0.5)) > EXACT_TOLERANCE)
                return false;
        }
    }
    return true;
}

// A 16-bit source keeps its own samples. Heights in whole metres, whole centimetres or the source's own unit get a step
// that represents them exactly. Only other heights are rounded, and they get the finest possible step. So do all
// heights for Unity, which rounds them again to a fraction of the whole range.
static lv_quantisation choose_quantisation(const heightmap_writer *writer) {
    const lv_exported_heights *heights = &writer->heights;
    const double lowest = heights->lowest, span = heights->highest - lowest;
    const double finest = (span > 0 ? span : 1) / (UINT16_MAX - has_nodata(writer));
    if (heights->job->options.engine == LV_ENGINE_UNITY)
        return (lv_quantisation){lowest, finest};
    const lv_heightfield_samples *own = &writer->heightfield->samples;
    if (own->first && own->type == LV_HEIGHTFIELD_U16 && own->scale > 0 && !lv_height_grid_is_resampled(&heights->grid))
        return (lv_quantisation){heights->grid.origin.z + own->offset, own->scale};
    const lv_heightmap *map = lv_heightmap_of_heightfield(writer->heightfield);
    const double units[] = {map && map->scale != 0 ? fabs(map->scale) : 1, 0.01};
    for (size_t i = 0; i < LV_COUNT(units); i++) {
        const double step = units[i] * exp2(ceil(log2(finest / units[i])));
        if (is_exact(heights, (lv_quantisation){lowest, step}))
            return (lv_quantisation){lowest - has_nodata(writer) * step, step};
    }
    return (lv_quantisation){lowest - has_nodata(writer) * finest, finest};
}

static bool compute_range(heightmap_writer *writer, lv_error *err) {
    lv_exported_heights *heights = &writer->heights;
    double lowest = INFINITY, highest = -INFINITY;
    for (int row = 0; row < heights->grid.land_rows; row++) {
        const double *z = lv_height_reader_row(heights->reader, row);
        for (int i = 0; i < heights->grid.land_cols; i++) {
            lowest = lv_min(lowest, z[i]);
            highest = lv_max(highest, z[i]);
            heights->gap_count += isnan(z[i]) != 0;
        }
    }
    if (lowest > highest)
        return LV_FAIL(err, LV_ERROR_MISSING, "%s: there is no terrain to export in that region", heights->job->path);
    heights->lowest = lowest;
    heights->highest = highest;
    const lv_engine engine = heights->job->options.engine;
    writer->gap = !engine ? NAN : lv_engine_get_info(engine)->has_gaps ? FLT_MAX : lowest;
    if (writer->is_16_bit)
        heights->scale = choose_quantisation(writer);
    return true;
}

// How far the scene's rotation moves the corner that it moves most.
static double rotation_shift(const lv_export_job *job) {
    const lv_transform placement = lv_world_placement(job->world);
    double lowest, highest, shift = 0;
    lv_world_height_range(job->world, &lowest, &highest);
    const lv_aabb box =
        lv_aabb_from_rect(lv_region_rect(job->region, lv_world_grid(job->world)->cell), lowest, highest);
    for (int i = 0; i < 8; i++)
        shift = lv_max(shift, lv_vec3_distance(lv_aabb_corner(box, i),
                                               lv_quat_rotate(placement.rotation, lv_aabb_corner(box, i))));
    return shift;
}

static void warn_about_losses(const lv_exported_heights *heights) {
    const lv_export_job *job = heights->job;
    const lv_quat rotation = lv_world_placement(job->world).rotation;
    const lv_diagonal_rule rule = lv_world_grid(job->world)->diagonals;
    if (lv_world_contents(job->world)->cutouts.count)
        lv_warn(job->options.log, "%s: a heightmap has no holes or cellars, so they are filled in; a .glb keeps them",
                job->path);
    if (lv_world_terrain(job->world)->void_count > lv_world_terrain(job->world)->not_land_count)
        lv_warn(job->options.log, "%s: where the source had no data, the export has the heights that were filled in",
                job->path);
    if (!lv_quat_is_level(rotation) || rotation.z != 0)
        lv_warn(job->options.log,
                "%s: a heightmap cannot be rotated, so the export keeps the terrain's own axes, and lies up to %.4g m "
                "from where the scene's placement puts it; a .glb keeps the rotation",
                job->path, rotation_shift(job));
    if (job->options.engine || lv_height_grid_is_resampled(&heights->grid))
        return;
    const int west = heights->grid.region.west, south = heights->grid.region.south;
    if (rule == LV_DIAGONALS_GAME ? west || south : rule == LV_DIAGONALS_ALTERNATE && (west + south) % 2)
        lv_warn(job->options.log,
                "%s: starts at 0,0 when it is opened, so some cells are split along their other diagonal; .glb and "
                ".obj keep the true ones",
                job->path);
}

static const void *row_of_u16(void *context, int row) {
    const heightmap_writer *writer = context;
    const double *z = read_row(writer, row);
    uint16_t *samples = writer->out;
    for (int i = 0; i < writer->heights.grid.cols; i++)
        samples[i] = lv_quantise(writer->heights.scale, z[i]);
    return samples;
}

static const void *row_of_floats(void *context, int row) {
    const heightmap_writer *writer = context;
    const double *z = read_row(writer, row);
    float *floats = writer->out;
    for (int i = 0; i < writer->heights.grid.cols; i++)
        floats[i] = (float)(z[i] / writer->unit);
    return floats;
}

static lv_rows rows_of(heightmap_writer *writer) {
    return (lv_rows){writer->heights.grid.cols, writer->heights.grid.rows,
                     writer->is_16_bit ? row_of_u16 : row_of_floats, writer};
}

// An export for an engine reopens as the triangles that the engine makes of it.
static lv_png_text sidecar_text_of(const heightmap_writer *writer) {
    const lv_exported_heights *heights = &writer->heights;
    const lv_engine engine = heights->job->options.engine;
    const lv_diagonal_rule own = writer->heightfield->grid.diagonals;
    return lv_sidecar_text(
        &(lv_sidecar){.cols = heights->grid.cols,
                      .rows = heights->grid.rows,
                      .cell = heights->grid.cell,
                      .has_floats = !writer->is_16_bit,
                      .height_range = {heights->scale.low, heights->scale.low + UINT16_MAX * heights->scale.step},
                      .has_nodata = writer->is_16_bit && has_nodata(writer),
                      .flip_y = writer->is_south_first,
                      .diagonals = engine ? lv_engine_diagonals(engine, own) : own});
}

static bool write_png(FILE *stream, const void *content, lv_error *err) {
    heightmap_writer writer = *(const heightmap_writer *)content;
    const lv_png_text sidecar = sidecar_text_of(&writer);
    const lv_rows rows = rows_of(&writer);
    return lv_png_write_grey(stream, &rows, &sidecar, has_nodata(&writer), err);
}

// Terrain3D asks for a colour image.
static bool write_exr(FILE *stream, const void *content, lv_error *err) {
    heightmap_writer writer = *(const heightmap_writer *)content;
    const lv_png_text sidecar = sidecar_text_of(&writer);
    const lv_rows rows = rows_of(&writer);
    return lv_exr_write_grey(stream, &rows, &sidecar, writer.heights.job->options.engine == LV_ENGINE_TERRAIN3D, err);
}

static bool write_raw(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    heightmap_writer writer = *(const heightmap_writer *)content;
    const lv_rows rows = rows_of(&writer);
    const lv_sample_type type = writer.is_16_bit ? LV_SAMPLE_U16 : LV_SAMPLE_F32;
    for (int row = 0; row < rows.rows && !ferror(stream); row++) {
        rows.get(&writer, row);
        // A byte swap is its own inverse.
        lv_raster_from_order(
            &(lv_raster){.cols = rows.cols, .rows = 1, .channels = 1, .type = type, .samples = writer.out}, false);
        fwrite(writer.out, lv_sample_bytes_of(type), (size_t)rows.cols, stream);
    }
    return true;
}

// With --cell-size, the terrain is no longer the size that its place on the globe would give it.
static lv_geotiff place_of(heightmap_writer *writer) {
    const lv_world *world = writer->heights.job->world;
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_georeference *source = terrain->georeference;
    const lv_height_grid *grid = &writer->heights.grid;
    if (!source || lv_scene_of(world)->options.heightmap.cell_size.x != 0)
        return (lv_geotiff){
            .geotransform = lv_geotransform_north_up(
                (lv_vec2){grid->origin.x, grid->origin.y + (grid->rows - 1) * grid->cell.y}, grid->cell),
            .is_in_metres = true};
    const bool has_true_heights = terrain->exaggeration == 1 && terrain->datum + grid->origin.z == 0;
    const lv_geotransform *g = &source->geotransform;
    // A sample is the centre of its pixel, so the pixel's corner moves when its size changes.
    const lv_vec2 corner = {grid->region.west + (1 - grid->step.x) / 2,
                            source->rows - 1 - grid->region.north + (1 - grid->step.y) / 2};
    if (has_true_heights && source->crs.vertical_unit != 0)
        writer->unit = source->crs.vertical_unit;
    return (lv_geotiff){.geotransform = {lv_geotransform_apply(g, corner), lv_vec2_scale(g->right, grid->step.x),
                                         lv_vec2_scale(g->down, grid->step.y)},
                        .crs = has_true_heights ? source->crs.whole : source->crs.horizontal,
                        .is_in_metres = fabs(writer->unit) == 1};
}

static bool write_geotiff(FILE *stream, const void *content, lv_error *err) {
    heightmap_writer writer = *(const heightmap_writer *)content;
    lv_geotiff geotiff = place_of(&writer);
    geotiff.heights = rows_of(&writer);
    const lv_diagonal_rule rule = writer.heightfield->grid.diagonals;
    geotiff.diagonals = rule == LV_DIAGONALS_GAME ? NULL : lv_diagonal_rule_name(rule);
    return lv_geotiff_write(stream, &geotiff, err);
}

static bool write_sidecar(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const lv_png_text sidecar = sidecar_text_of(content);
    fputs(sidecar.text, stream);
    return true;
}

// The sidecar is found by its name, so it cannot be given another name to avoid a clash.
static bool add_sidecar(const heightmap_writer *writer, lv_error *err) {
    lv_export_job *job = writer->heights.job;
    char *path = lv_sidecar_path(job->path);
    const bool ok =
        (path || lv_out_of_memory(err)) &&
        (lv_export_may_write(job, path, lv_path_exists(job->path)) ||
         LV_FAIL(err, LV_ERROR_USAGE,
                 "%s: is in the way of the sidecar file that records the scale; move it, or give -o another name",
                 path)) &&
        lv_export_add_file(job, path, write_sidecar, writer, err);
    free(path);
    return ok;
}

static bool finish_for_engine(const lv_exported_heights *heights, lv_error *err) {
    lv_object_table objects;
    const bool ok = lv_engine_add_objects(heights, &objects, err) &&
                    (lv_engine_warn_of_differences(heights) || lv_out_of_memory(err));
    if (ok && heights->job->options.report)
        lv_engine_describe(heights, &objects, heights->job->options.report);
    free(objects.path);
    return ok;
}

static bool export_heightmap(lv_export_job *job, heightmap_format format, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(job->world);
    const lv_engine engine = job->options.engine;
    lv_height_reader reader;
    heightmap_writer writer = {.heights = {job, .reader = &reader},
                               .heightfield = &terrain->heightfield,
                               .is_16_bit = format.is_16_bit,
                               .is_south_first = engine && lv_engine_get_info(engine)->axes == LV_Y_UP_Z_NORTH,
                               .unit = 1};
    if (!lv_height_grid_plan(job, &writer.heights.grid, err))
        return false;
    writer.z = malloc((size_t)writer.heights.grid.cols * sizeof *writer.z);
    writer.out = malloc((size_t)writer.heights.grid.cols * sizeof(float));
    lv_export_request_height_files(job);
    const bool ok = ((lv_height_reader_init(&reader, terrain, &writer.heights.grid) && writer.z && writer.out) ||
                     lv_out_of_memory(err)) &&
                    lv_export_check_allowed(job, err) && compute_range(&writer, err) &&
                    lv_export_add_file(job, job->path, format.write, &writer, err) &&
                    (!format.has_sidecar_file || add_sidecar(&writer, err)) &&
                    (!engine || finish_for_engine(&writer.heights, err));
    if (ok)
        warn_about_losses(&writer.heights);
    lv_height_reader_free(&reader);
    free(writer.z);
    free(writer.out);
    return ok;
}

bool lv_export_png(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, (heightmap_format){write_png, .is_16_bit = true}, err);
}

bool lv_export_r16(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, (heightmap_format){write_raw, .is_16_bit = true, .has_sidecar_file = true}, err);
}

bool lv_export_r32(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, (heightmap_format){write_raw, .has_sidecar_file = true}, err);
}

bool lv_export_exr(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, (heightmap_format){write_exr}, err);
}

bool lv_export_geotiff(lv_export_job *job, lv_error *err) {
    return export_heightmap(job, (heightmap_format){write_geotiff}, err);
}
