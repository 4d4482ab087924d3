#include "formats/heightmap/tiles/tile_file.h"

#include <stdlib.h>

#include "formats/geo/sources.h"

bool lv_tile_file_open(lv_load_context *tile, lv_read_mode mode, lv_error *err) {
    lv_file *file = lv_file_open_unnamed(tile->path, err);
    if (!file)
        return false;
    tile->mode = mode;
    tile->is_tile = true;
    const bool ok = (lv_file_size(file) || LV_FAIL(err, LV_ERROR_CORRUPT, "the file is empty")) &&
                    lv_load_context_read(tile, file, err) &&
                    (tile->crs || !tile->name || !lv_geotransform_exists(&tile->geotransform) ||
                     lv_sources_load_prj(tile->name, tile->path, &tile->crs, &tile->files, err));
    lv_file_close(file);
    lv_load_context_forget_name(tile);
    return ok;
}

// Each row is read from its first wanted column to its last.
static bool read_raw(const lv_load_context *tile, const lv_lattice *lattice, lv_raster *raster, lv_error *err) {
    const int first = lattice->cols[0], span = lattice->cols[lattice->col_count - 1] - first + 1;
    const size_t size = lv_raster_pixel_bytes(raster);
    lv_file *file = lv_file_open_unnamed(tile->path, err);
    lv_raster row = {span, 1, 1, raster->type, .samples = malloc((size_t)span * size)};
    int *cols = malloc((size_t)lattice->col_count * sizeof *cols);
    bool ok = file && ((row.samples && cols) || lv_out_of_memory(err));
    for (int i = 0; ok && i < lattice->col_count; i++)
        cols[i] = lattice->cols[i] - first;
    for (int j = 0; ok && j < lattice->row_count; j++) {
        const uint64_t start = (uint64_t)lattice->rows[j] * (uint64_t)tile->raster.cols + (uint64_t)first;
        ok = lv_file_read_exactly(file, start * size, row.samples, (size_t)span * size, err);
        if (ok)
            lv_raster_gather(&row, &(lv_lattice){cols, &(int){0}, lattice->col_count, 1}, raster, 0, j);
        else
            err->code = LV_ERROR_IO; // its length was right when it was opened
    }
    if (ok)
        lv_raster_from_order(raster, tile->is_big_endian);
    free(cols);
    free(row.samples);
    lv_file_close(file);
    return ok;
}

bool lv_tile_file_read_stored(const lv_load_context *tile, const lv_lattice *lattice, lv_area bounds, lv_raster *raster,
                              lv_error *err) {
    if (!lv_raster_new(raster, lattice->col_count, lattice->row_count, tile->raster.channels, tile->raster.type, err))
        return false;
    raster->white = tile->raster.white;
    if (tile->raster.samples)
        lv_raster_gather(&tile->raster, lattice, raster, 0, 0);
    return tile->raster.samples || (tile->dataset ? lv_dataset_read_lattice(tile->dataset, lattice, bounds, raster, err)
                                                  : read_raw(tile, lattice, raster, err));
}

bool lv_tile_file_read(const lv_load_context *tile, const lv_lattice *lattice, lv_area bounds, lv_colour_code encoding,
                       lv_samples *samples, lv_error *err) {
    lv_load_context part = {.path = tile->path, .options = tile->options, .nodata = tile->nodata, .is_tile = true};
    part.options.encoding = encoding;
    const bool ok = lv_tile_file_read_stored(tile, lattice, bounds, &part.raster, err) &&
                    lv_colour_decode(&part, err) && lv_voids_find(&part, err);
    *samples = (lv_samples){part.raster, part.voids};
    return ok;
}
