#include "tools/export/height_grid.h"

#include <stdlib.h>

#include "formats/heightmap/options.h"
#include "image/raster.h"
#include "terrain/pager.h"

// Metres by which taking the cells as square may move the far corner of the map.
#define SQUARE_TOLERANCE 1e-4

// Without a requested size, the shorter side of the cell is kept, so that no direction gets fewer samples.
static bool make_cells_square(const lv_export_job *job, lv_height_grid *grid, lv_error *err) {
    const lv_vec2 own = lv_world_grid(job->world)->cell, cell = grid->cell;
    const double side = job->options.cols ? lv_max(cell.x, cell.y) : lv_min(cell.x, cell.y);
    if (fabs(cell.x - cell.y) * lv_max(grid->land_cols, grid->land_rows) > SQUARE_TOLERANCE) {
        const double cols = ceil((grid->land_cols - 1) * (cell.x / side) - LV_EDGE_TOLERANCE) + 1,
                     rows = ceil((grid->land_rows - 1) * (cell.y / side) - LV_EDGE_TOLERANCE) + 1;
        if (lv_max(cols, rows) > LV_RASTER_MAX_SIDE)
            return LV_FAIL(err, LV_ERROR_LIMIT,
                           "%s: %s needs square cells, which would take %.0f x %.0f samples; give --samples", job->path,
                           lv_engine_get_info(job->options.engine)->title, cols, rows);
        grid->land_cols = (int)lv_max(2, cols);
        grid->land_rows = (int)lv_max(2, rows);
        grid->step = (lv_vec2){side / own.x, side / own.y};
    }
    grid->cell = (lv_vec2){side, side};
    return true;
}

static bool fit_engine(const lv_export_job *job, lv_height_grid *grid, lv_error *err) {
    const lv_engine_info *engine = lv_engine_get_info(job->options.engine);
    if (engine->needs_square_cells && !make_cells_square(job, grid, err))
        return false;
    grid->cols = grid->land_cols;
    grid->rows = grid->land_rows;
    if (grid->cols > engine->max_side || grid->rows > engine->max_side)
        return LV_FAIL(err, LV_ERROR_LIMIT,
                       "%s: %d x %d samples is over the %d along a side that %s takes; choose a part with --region, or "
                       "give up detail with --samples %d",
                       job->path, grid->cols, grid->rows, engine->max_side, engine->title, engine->max_side);
    lv_engine_fit_size(job->options.engine, &grid->cols, &grid->rows);
    return true;
}

// A heightmap reopens with its first cell at 0,0, so alternating diagonals survive only from an even cell.
static lv_region region_of(const lv_export_job *job) {
    lv_region region = job->region;
    if (lv_world_grid(job->world)->diagonals == LV_DIAGONALS_ALTERNATE && (region.west + region.south) % 2 &&
        !job->options.cols && !job->options.engine)
        *(region.west % 2 ? &region.west : &region.south) -= 1;
    return region;
}

bool lv_height_grid_plan(const lv_export_job *job, lv_height_grid *grid, lv_error *err) {
    const lv_region region = region_of(job);
    const lv_vec2 own = lv_world_grid(job->world)->cell;
    const int across = region.east - region.west, up = region.north - region.south;
    const int cols = job->options.cols ? job->options.cols : across + 1,
              rows = job->options.cols ? job->options.rows : up + 1;
    const lv_vec2 step = {(double)across / (cols - 1), (double)up / (rows - 1)};
    *grid = (lv_height_grid){
        region,
        cols,
        rows,
        cols,
        rows,
        step,
        {own.x * step.x, own.y * step.y},
        lv_vec3_add(lv_world_placement(job->world).origin, (lv_vec3){region.west * own.x, region.south * own.y, 0})};
    if (job->options.engine && !fit_engine(job, grid, err))
        return false;
    if (!lv_heightmap_allows_cell(grid->cell))
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: --samples gives cells of %g x %g m, outside the limits of %g to %g m",
                       job->path, grid->cell.x, grid->cell.y, LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE);
    return lv_export_check_size(job, grid->cols, grid->rows, err);
}

lv_vec2 lv_height_grid_point(const lv_height_grid *grid, lv_vec2 terrain_cell, double col, double row) {
    return (lv_vec2){lv_min(grid->region.west + col * grid->step.x, grid->region.east) * terrain_cell.x,
                     lv_min(grid->region.south + row * grid->step.y, grid->region.north) * terrain_cell.y};
}

// A row of pages may not fit in a paged terrain's cache, so as many rows as a page has are read at once.
bool lv_height_reader_init(lv_height_reader *reader, const lv_terrain *terrain, const lv_height_grid *grid) {
    *reader = (lv_height_reader){terrain, grid, .band_side = terrain->heightfield.pager ? LV_HEIGHT_PAGE_SIDE : 1};
    const size_t cols = (size_t)grid->land_cols, area = cols * (size_t)reader->band_side;
    reader->band = calloc(area, sizeof *reader->band);
    reader->gx = calloc(cols, sizeof *reader->gx);
    reader->points = calloc(lv_height_grid_is_resampled(grid) ? area : 1, sizeof *reader->points);
    for (int i = 0; reader->gx && i < grid->land_cols; i++)
        reader->gx[i] = grid->region.west + i;
    return reader->band && reader->gx && reader->points;
}

void lv_height_reader_free(lv_height_reader *reader) {
    free(reader->band);
    free(reader->gx);
    free(reader->points);
}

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

static void copy_band(const lv_height_reader *reader) {
    const lv_heightfield *heightfield = &reader->terrain->heightfield;
    const lv_height_grid *grid = reader->grid;
    const int gy = grid->region.south + reader->first_row;
    if (heightfield->pager) {
        heightfield->pager->read_window(
            heightfield->source, (lv_window){0, grid->region.west, gy, grid->land_cols, reader->rows}, reader->band);
        return;
    }
    heightfield->read(heightfield->source, reader->gx, grid->land_cols, &gy, 1, reader->band);
    for (int i = 0; reader->terrain->may_have_seams && i < grid->land_cols; i++)
        if (isnan(reader->band[i]))
            reader->band[i] = height_from_any_cell(heightfield, reader->gx[i], gy);
}

static void resample_band(const lv_height_reader *reader) {
    const lv_heightfield *heightfield = &reader->terrain->heightfield;
    size_t count = 0;
    for (int row = reader->first_row; row < reader->first_row + reader->rows; row++)
        for (int col = 0; col < reader->grid->land_cols; col++)
            reader->points[count++] = lv_height_grid_point(reader->grid, heightfield->grid.cell, col, row);
    lv_sample_heights(heightfield, reader->points, count, reader->band);
}

const double *lv_height_reader_row(lv_height_reader *reader, int row) {
    const lv_height_grid *grid = reader->grid;
    const size_t cols = (size_t)grid->land_cols;
    if (row < reader->first_row || row >= reader->first_row + reader->rows) {
        const int start = row - (grid->region.south + row) % reader->band_side;
        reader->first_row = lv_clamp_int(start, 0, row);
        reader->rows = lv_clamp_int(start + reader->band_side, row, grid->land_rows) - reader->first_row;
        (lv_height_grid_is_resampled(grid) ? resample_band : copy_band)(reader);
        for (size_t i = 0; i < cols * (size_t)reader->rows; i++)
            reader->band[i] += grid->origin.z;
    }
    return &reader->band[(size_t)(row - reader->first_row) * cols];
}
