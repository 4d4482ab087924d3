// Joins georeferenced tiles. Samples are never resampled, so all tiles must lie on one grid.
#include "formats/mosaic/layouts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/geo/crs.h"
#include "os/thread.h"

#define TOLERANCE 0.05 // pixels by which a sample may be off the grid, because positions are rounded in files

typedef struct placed_tile {
    lv_tile_header header;
    lv_error *fault; // or NULL
    bool is_usable;
    lv_vec2 corner; // in pixels of the first tile
} placed_tile;

typedef struct position_job {
    const lv_layout_job *layout;
    placed_tile *tiles;
    size_t with_crs;          // the first tile that names one
    const char *same_as_that; // another definition of its CRS
} position_job;

static void describe_tile(void *context, int index) {
    const position_job *job = context;
    const lv_tile_reader *reader = job->layout->reader;
    placed_tile *tile = &job->tiles[index];
    lv_error err;
    tile->is_usable = reader->describe(reader->context, (size_t)index, &tile->header, &err) &&
                      (lv_geotransform_exists(&tile->header.geotransform) ||
                       LV_FAIL(&err, LV_ERROR_CORRUPT, "does not say where it lies"));
    if (!tile->is_usable && (tile->fault = malloc(sizeof err)) != NULL)
        *tile->fault = err;
}

static const char *path_of(const position_job *job, size_t index) {
    return job->layout->paths->items[index];
}

// A tile that names no CRS takes that of the others, since a set often has only one .prj file.
static bool check_crs(position_job *job, size_t index, lv_error *err) {
    const char *own = job->tiles[index].header.crs;
    if (!job->tiles[job->with_crs].header.crs)
        job->with_crs = index;
    const char *first = job->tiles[job->with_crs].header.crs;
    if (!own || job->layout->reader->ignores_crs || strcmp(own, first) == 0 ||
        (job->same_as_that && strcmp(own, job->same_as_that) == 0))
        return true;
    lv_crs a = {0}, b = {0};
    const bool ok =
        lv_crs_parse(&a, first, err) && lv_crs_parse(&b, own, err) &&
        (lv_crs_is_same(&a, &b) ||
         LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                 "are in different coordinate systems, %s and %s; gdalwarp can reproject one", a.name, b.name));
    job->same_as_that = own;
    if (!ok)
        lv_error_prefix(err, "%s and %s", path_of(job, job->with_crs), path_of(job, index));
    lv_crs_free(&a);
    lv_crs_free(&b);
    return ok;
}

static bool place_on_grid(position_job *job, size_t index, lv_error *err) {
    placed_tile *tile = &job->tiles[index];
    const lv_geotransform *grid = &job->layout->header.geotransform, *own = &tile->header.geotransform;
    const lv_vec2 corner = lv_geotransform_invert(grid, own->origin), size = {tile->header.cols, tile->header.rows};
    const lv_vec2 span = lv_vec2_sub(lv_geotransform_invert(grid, lv_geotransform_apply(own, size)), corner);
    const lv_vec2 a = lv_geotransform_pixel_size(grid), b = lv_geotransform_pixel_size(own);
    const char *first = path_of(job, job->layout->first), *second = path_of(job, index);
    if (!(lv_vec2_distance(span, size) <= TOLERANCE))
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                       "%s and %s: differ in spacing or orientation, with cells of %.9g x %.9g and %.9g x %.9g; "
                       "gdalbuildvrt can resample them into one .vrt",
                       first, second, a.x, a.y, b.x, b.y);
    tile->corner = (lv_vec2){rint(corner.x), rint(corner.y)};
    return lv_vec2_distance(corner, tile->corner) <= TOLERANCE ||
           LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                   "%s and %s: are not on one grid, but %.2f x %.2f cells off it; gdalbuildvrt can resample them into "
                   "one .vrt",
                   first, second, fabs(corner.x - tile->corner.x), fabs(corner.y - tile->corner.y));
}

static bool check_tile(position_job *job, size_t index, lv_error *err) {
    const placed_tile *tile = &job->tiles[index];
    if (tile->is_usable)
        return check_crs(job, index, err) && place_on_grid(job, index, err);
    if (!tile->fault)
        return lv_out_of_memory(err);
    *err = *tile->fault;
    return lv_mosaic_excuse(job->layout->mosaic, &(lv_mosaic_tile){.path = path_of(job, index)}, err);
}

// Tiles that start west of column `meridian` are moved east by `turn` columns.
static lv_rect bounds_of(const position_job *job, double meridian, double turn) {
    lv_rect bounds = LV_EMPTY_RECT;
    for (const placed_tile *t = job->tiles; t < job->tiles + job->layout->paths->count; t++) {
        const lv_vec2 corner = {t->corner.x + (t->corner.x < meridian ? turn : 0), t->corner.y};
        if (t->is_usable)
            bounds = lv_rect_union(bounds, (lv_rect){corner, {corner.x + t->header.cols, corner.y + t->header.rows}});
    }
    return bounds;
}

static bool is_in_degrees(const position_job *job) {
    const char *definition = job->tiles[job->with_crs].header.crs;
    lv_crs crs = {0};
    const bool is_geographic =
        definition && lv_crs_parse(&crs, definition, &(lv_error){0}) && crs.kind == LV_CRS_GEOGRAPHIC && crs.unit == 1;
    lv_crs_free(&crs);
    return is_geographic;
}

// Tiles on both sides of the antimeridian are neighbours, and not at the two ends of the Earth.
static void close_antimeridian(const position_job *job) {
    const lv_geotransform *grid = &job->layout->header.geotransform;
    const double turn = rint(360 / grid->right.x), meridian = -grid->origin.x / grid->right.x - 1;
    const lv_rect apart = bounds_of(job, 0, 0), closed = bounds_of(job, meridian, turn);
    if (grid->right.y != 0 || !(turn > 0 && closed.max.x - closed.min.x < 0.9 * (apart.max.x - apart.min.x)) ||
        !is_in_degrees(job))
        return;
    for (placed_tile *t = job->tiles; t < job->tiles + job->layout->paths->count; t++)
        t->corner.x += t->corner.x < meridian ? turn : 0;
}

// The most rows or columns that two tiles have in common.
static int find_overlap(const lv_mosaic *mosaic) {
    int most = 0;
    for (const lv_mosaic_tile *t = mosaic->tiles.items; t < mosaic->tiles.items + mosaic->tiles.count; t++) {
        for (const lv_mosaic_tile *later = t; (later = lv_mosaic_next(mosaic, t->area, later)) != NULL;) {
            const lv_area shared = lv_area_intersection(t->area, later->area);
            most = (int)lv_max(most, lv_min(shared.cols, shared.rows));
        }
    }
    return most;
}

static bool add_tiles(const position_job *job, lv_error *err) {
    const lv_layout_job *layout = job->layout;
    lv_mosaic *mosaic = layout->mosaic;
    const lv_rect bounds = bounds_of(job, 0, 0);
    bool ok = lv_layout_set_size(layout, bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y, err);
    for (size_t i = 0; ok && i < layout->paths->count; i++) {
        const placed_tile *t = &job->tiles[i];
        const lv_vec2 at = lv_vec2_sub(t->corner, bounds.min);
        ok = !t->is_usable || lv_mosaic_add(mosaic, layout->paths, i,
                                            (lv_area){(int)at.x, (int)at.y, t->header.cols, t->header.rows}, err);
    }
    mosaic->geotransform = layout->header.geotransform;
    mosaic->geotransform.origin = lv_geotransform_apply(&layout->header.geotransform, bounds.min);
    lv_mosaic_sort(mosaic);
    const int overlap = ok ? find_overlap(mosaic) : 0;
    if (overlap > 1)
        snprintf(mosaic->assumed, sizeof mosaic->assumed, "by their positions, the tiles overlap by up to %d samples",
                 overlap);
    else
        snprintf(mosaic->assumed, sizeof mosaic->assumed, "by their positions, the tiles %s",
                 overlap ? "share their edge rows" : "share no edge row");
    return ok;
}

bool lv_layout_by_position(const lv_layout_job *job, lv_error *err) {
    const size_t count = job->paths->count;
    position_job positions = {job, calloc(count, sizeof(placed_tile)), job->first};
    if (!positions.tiles)
        return lv_out_of_memory(err);
    lv_parallel_for((int)count, describe_tile, &positions);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = check_tile(&positions, i, err);
    if (ok)
        close_antimeridian(&positions);
    ok = ok && add_tiles(&positions, err);
    job->mosaic->crs = positions.tiles[positions.with_crs].header.crs;
    for (size_t i = 0; i < count; i++) {
        free(i == positions.with_crs ? NULL : positions.tiles[i].header.crs);
        free(positions.tiles[i].fault);
    }
    free(positions.tiles);
    return ok;
}
