#include "formats/mosaic/mosaic.h"

#include <stdlib.h>

#include "formats/mosaic/layouts.h"
#include "formats/mosaic/names.h"

static bool is_damage(const lv_error *err) {
    return err->code == LV_ERROR_CORRUPT || err->code == LV_ERROR_WRONG_KIND || err->code == LV_ERROR_UNSUPPORTED;
}

bool lv_mosaic_excuse(const lv_mosaic *mosaic, lv_mosaic_tile *tile, lv_error *err) {
    lv_error_prefix(err, "%s", tile->path);
    if (is_damage(err) && !atomic_exchange(&tile->has_warned, true))
        lv_warn(mosaic->log, "%s; that tile is left out", err->message);
    return is_damage(err);
}

bool lv_mosaic_fail_same_place(const char *path, const char *other, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                   "%s and %s are tiles of the same place; move one set to another folder, or list the right files "
                   "in a scene",
                   path, other);
}

bool lv_mosaic_check_size(const lv_mosaic *mosaic, const lv_mosaic_tile *tile, int cols, int rows, lv_error *err) {
    const lv_mosaic_tile *other = &mosaic->tiles.items[tile == mosaic->tiles.items && mosaic->tiles.count > 1];
    return (cols == tile->area.cols && rows == tile->area.rows) ||
           LV_FAIL(err, LV_ERROR_USAGE, "has %d x %d samples, but needs %d x %d to fit with %s", cols, rows,
                   tile->area.cols, tile->area.rows, other->path);
}

bool lv_mosaic_check_span(double cols, double rows, lv_error *err) {
    return (cols <= LV_MOSAIC_MAX_SIDE && rows <= LV_MOSAIC_MAX_SIDE) ||
           LV_FAIL(err, LV_ERROR_LIMIT, "%.0f x %.0f samples is over the limit of %d along a side", cols, rows,
                   LV_MOSAIC_MAX_SIDE);
}

bool lv_layout_set_size(const lv_layout_job *job, double cols, double rows, lv_error *err) {
    if (!lv_mosaic_check_span(cols, rows, err))
        return false;
    job->mosaic->cols = (int)cols;
    job->mosaic->rows = (int)rows;
    return true;
}

bool lv_mosaic_add(lv_mosaic *mosaic, const lv_paths *paths, size_t index, lv_area area, lv_error *err) {
    mosaic->max_tile_rows = area.rows > mosaic->max_tile_rows ? area.rows : mosaic->max_tile_rows;
    return LV_PUSH(&mosaic->tiles, (lv_mosaic_tile){area, paths->items[index], index}) || lv_out_of_memory(err);
}

static int compare_tiles(const void *first, const void *second) {
    const lv_mosaic_tile *a = first, *b = second;
    return a->area.row != b->area.row   ? LV_ORDER(a->area.row, b->area.row)
           : a->area.col != b->area.col ? LV_ORDER(a->area.col, b->area.col)
                                        : LV_ORDER(a->index, b->index);
}

void lv_mosaic_sort(lv_mosaic *mosaic) {
    lv_sort(mosaic->tiles.items, mosaic->tiles.count, sizeof(lv_mosaic_tile), compare_tiles);
}

static bool check_places_differ(const lv_mosaic *mosaic, lv_error *err) {
    for (const lv_mosaic_tile *t = mosaic->tiles.items + 1; t < mosaic->tiles.items + mosaic->tiles.count; t++)
        if (lv_area_equals(t[-1].area, t->area))
            return lv_mosaic_fail_same_place(t[-1].path, t->path, err);
    return true;
}

// If every tile is damaged, the error is that of the last.
static bool describe_first(lv_layout_job *job, lv_error *err) {
    for (; !job->reader->describe(job->reader->context, job->first, &job->header, err); job->first++) {
        if (!is_damage(err) || job->first + 1 == job->paths->count) {
            lv_error_prefix(err, "%s", job->paths->items[job->first]);
            return false;
        }
    }
    return true;
}

bool lv_mosaic_lay_out(lv_mosaic *mosaic, const lv_paths *paths, const lv_tile_reader *reader, lv_log log,
                       lv_error *err) {
    *mosaic = (lv_mosaic){.log = log};
    lv_layout_job job = {mosaic, paths, reader};
    if (paths->count > LV_MOSAIC_MAX_TILES)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%zu tiles are over the limit of %d", paths->count, LV_MOSAIC_MAX_TILES);
    if (!describe_first(&job, err))
        return false;
    const char *path = paths->items[job.first];
    const bool ok = lv_geotransform_exists(&job.header.geotransform) ? lv_layout_by_position(&job, err)
                    : lv_tile_name_web(path, &(lv_tile_name){0})     ? lv_layout_web_tiles(&job, err)
                                                                     : lv_layout_by_number(&job, err);
    free(job.header.crs);
    lv_mosaic_sort(mosaic);
    return ok && check_places_differ(mosaic, err);
}

void lv_mosaic_free(lv_mosaic *mosaic) {
    free(mosaic->tiles.items);
    free(mosaic->crs);
    *mosaic = (lv_mosaic){0};
}

static int compare_row_with_tile(const void *row, const void *tile) {
    return LV_ORDER(*(const int *)row, ((const lv_mosaic_tile *)tile)->area.row);
}

// The index of the first tile that starts in or after a row.
static size_t search_row(const lv_mosaic *mosaic, int row) {
    return LV_LOWER_BOUND(&mosaic->tiles, &row, compare_row_with_tile);
}

lv_mosaic_tile *lv_mosaic_next(const lv_mosaic *mosaic, lv_area area, const lv_mosaic_tile *previous) {
    lv_mosaic_tile *tiles = mosaic->tiles.items;
    size_t i = previous ? (size_t)(previous - tiles) + 1 : search_row(mosaic, area.row - mosaic->max_tile_rows + 1);
    for (; i < mosaic->tiles.count && tiles[i].area.row < area.row + area.rows; i++)
        if (!lv_area_is_empty(lv_area_intersection(tiles[i].area, area)))
            return &tiles[i];
    return NULL;
}
