// A mosaic: where each of a set of tiles lies in the one raster that they form. It serves heights and imagery alike,
// and leaves the samples to the caller. This is the folder's main header; listing.h finds the tiles in a folder.
//
//     lv_mosaic mosaic;
//     if (lv_mosaic_lay_out(&mosaic, &paths, &reader, log, err))
//         for (const lv_mosaic_tile *t = NULL; (t = lv_mosaic_next(&mosaic, window, t)) != NULL;)
//             printf("%s starts in column %d\n", t->path, t->area.col);
//     lv_mosaic_free(&mosaic);
//
// Georeferenced tiles are joined by their positions (by_position.c), and others by their names (by_name.c).
#pragma once

#include <stdatomic.h>

#include "formats/geo/geotransform.h"
#include "image/raster.h"
#include "os/path.h"

enum { LV_MOSAIC_MAX_SIDE = 1 << 20, LV_MOSAIC_MAX_TILES = 250000 };

typedef struct lv_mosaic_tile {
    lv_area area; // in the mosaic. Tiles may overlap
    const char *path;
    size_t index; // in the list of paths
    atomic_bool has_warned;
} lv_mosaic_tile;

// A zeroed mosaic is empty.
typedef struct lv_mosaic {
    int cols, rows;
    lv_geotransform geotransform;   // may be none
    char *crs;                      // a definition, or NULL
    LV_ARRAY(lv_mosaic_tile) tiles; // by row, and then by column
    int max_tile_rows;
    char assumed[256]; // how the tiles were joined
    lv_log log;
} lv_mosaic;

typedef struct lv_tile_header {
    int cols, rows;
    lv_geotransform geotransform; // may be none
    char *crs;                    // a definition for the caller to free, or NULL
} lv_tile_header;

// Both functions must be thread-safe. Their errors do not name the file.
typedef struct lv_tile_reader {
    bool (*describe)(void *context, size_t index, lv_tile_header *header, lv_error *err);
    // Reads an area as one number for each pixel, which is NaN where there is no data.
    bool (*read)(void *context, size_t index, lv_area area, double *values, lv_error *err);
    void *context;
    bool ignores_crs; // the user has given one for all tiles
} lv_tile_reader;

// The paths and the log must outlive the mosaic, which the caller frees even on failure. A tile whose header is damaged
// may be left out, with a warning. Tiles that do not fit together are an error that names two of them.
bool lv_mosaic_lay_out(lv_mosaic *mosaic, const lv_paths *paths, const lv_tile_reader *reader, lv_log log,
                       lv_error *err);

// For a caller that knows the places: set the size and the log, add each tile, and then sort them.
bool lv_mosaic_add(lv_mosaic *mosaic, const lv_paths *paths, size_t index, lv_area area, lv_error *err);
void lv_mosaic_sort(lv_mosaic *mosaic);

void lv_mosaic_free(lv_mosaic *mosaic);

// Returns the tile after `previous`, or with NULL the first, that overlaps an area. NULL after the last.
lv_mosaic_tile *lv_mosaic_next(const lv_mosaic *mosaic, lv_area area, const lv_mosaic_tile *previous);

// Handles an error in reading a tile. Damage costs only that tile: it gives one warning, and this returns true. Any
// other failure stands, and the error gets the tile's name. Thread-safe.
bool lv_mosaic_excuse(const lv_mosaic *mosaic, lv_mosaic_tile *tile, lv_error *err);

// Fails if a tile does not have the size that its place needs. Tiles that are joined by name are not all opened first.
bool lv_mosaic_check_size(const lv_mosaic *mosaic, const lv_mosaic_tile *tile, int cols, int rows, lv_error *err);

// Fails if a mosaic of this size would be over the limit.
bool lv_mosaic_check_span(double cols, double rows, lv_error *err);

// Sets the error, and returns false.
bool lv_mosaic_fail_same_place(const char *path, const char *other, lv_error *err);
