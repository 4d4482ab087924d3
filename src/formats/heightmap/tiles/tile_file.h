// Reads parts of one file of a tile source, whichever way its format allows: from memory if it had to be decoded whole,
// straight from the file if its samples are raw, and otherwise through GDAL. Errors do not name the file.
#pragma once

#include "formats/heightmap/load_context.h"

// Opens a file without reading more of it than `mode` and its format require. Any .prj file's text becomes its `crs`.
// The caller frees the context even on failure.
bool lv_tile_file_open(lv_load_context *tile, lv_read_mode mode, lv_error *err);

// Reads the pixels of a lattice as they are stored, in all channels. No pixel outside `bounds` is touched. The caller
// frees the raster even on failure. Thread-safe.
bool lv_tile_file_read_stored(const lv_load_context *tile, const lv_lattice *lattice, lv_area bounds, lv_raster *raster,
                              lv_error *err);

// The same, reduced to one channel by `encoding`, and with the voids marked. `voids` is NULL if there are none.
bool lv_tile_file_read(const lv_load_context *tile, const lv_lattice *lattice, lv_area bounds, lv_colour_code encoding,
                       lv_samples *samples, lv_error *err);
