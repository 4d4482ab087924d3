// A tile source: one grid of samples, of any size, that stays in its files. They are a set of tiles, the rasters that a
// VRT joins, or one file that is too large to read whole. This is the folder's main header.
//
//     lv_samples block;
//     lv_read_report report = {0};
//     if (lv_samples_new(&block, lattice.col_count, lattice.row_count, &source->layout, err))
//         lv_tile_source_read(source, &lattice, &block, &report);
//
// Columns and rows are in the files' own order. open.c finds out what the tiles are, and read.c reads them.
#pragma once

#include "formats/heightmap/load_context.h"
#include "formats/mosaic/mosaic.h"
#include "os/shared_cache.h"

typedef enum lv_tile_access {
    LV_ACCESS_WHOLE,     // a tile must be decoded from its start, as a PNG must
    LV_ACCESS_BLOCKS,    // any part can be decoded, but a sparse sample of it costs as much as all of it
    LV_ACCESS_OVERVIEWS, // the files have coarse copies of themselves
    LV_ACCESS_RAW,       // any row can be read alone
} lv_tile_access;

typedef struct lv_tile_source {
    lv_mosaic mosaic;
    lv_raster layout; // the size, type and white of the joined samples. It has no samples
    lv_tile_access access;
    uint64_t fingerprint; // changes with the files, and with the options that decide their samples

    // The members below are private to this folder.
    lv_paths paths; // of the tiles
    lv_file_stamp *stamps;
    lv_heightmap_options options; // the caller's
    lv_colour_code encoding;
    lv_load_context first;  // what the first tile says, to which the others are converted
    bool is_one_file;       // `first` is open, and the tiles are parts of it
    lv_shared_cache *files; // the lv_open_tile of each path, otherwise
} lv_tile_source;

// Both functions describe the joined samples in `load`, as a format's reader would, and give it the source.

// For a set of tiles. `load` must be new.
bool lv_tile_source_open(lv_load_context *load, const lv_paths *tiles, lv_error *err);

// For a file that a reader has left unread.
bool lv_tile_source_adopt(lv_load_context *load, lv_error *err);

void lv_tile_source_close(lv_tile_source *source);

// What went wrong in any number of reads. A zeroed report has nothing.
typedef struct lv_read_report {
    bool has_damage; // a damaged tile was left out, and has had its warning
    lv_error err;    // the first failure of any other kind. It names the file
} lv_read_report;

// Reads a lattice into a new block of its size. Whatever cannot be read stays as not land. A lattice that skips samples
// may get averaged ones. Thread-safe.
void lv_tile_source_read(const lv_tile_source *source, const lv_lattice *lattice, lv_samples *block,
                         lv_read_report *report);

// The same for every `step`-th column and row of an area. It allocates the samples, which the caller zeroes first and
// frees even on failure. False when memory ran out.
bool lv_tile_source_read_area(const lv_tile_source *source, lv_area area, int step, lv_samples *samples,
                              lv_read_report *report);

// ---- Private to this folder

typedef struct lv_open_tile {
    lv_shared_entry entry;
    lv_load_context load;
    lv_error err; // why it cannot be used, unless its code is LV_OK
} lv_open_tile;

// Fails if the tile cannot be used. The caller releases it to `files` in any case.
bool lv_tile_source_acquire(const lv_tile_source *source, size_t index, lv_open_tile **tile, lv_error *err);
