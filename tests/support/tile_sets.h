// Writes parts of one endless terrain as tiles, and opens them as worlds in memory or on demand.
#pragma once

#include "support/maps.h"

// Whole metres, or NaN for no data. gy counts north.
typedef double height_function(int gx, int gy);

// Rough hills from 100 to 1,000 m.
double hills_at(int gx, int gy);

// `area` starts at its south-west sample. The extension selects the format: .pgm, .r16, .hgt, .asc, .tif, or .png for
// Terrarium. An .asc or a .tif is placed in UTM, with cells of 10 m. Missing folders are made.
void write_tile(const char *path, lv_area area, height_function *height);

// Writes a placed .tif with a cell size and a CRS of its own.
void write_odd_geotiff(const char *path, lv_area area, double cell, const char *crs);

// Asserts that a world has this size and these heights at all samples, and no land where the function is NaN.
void assert_has_heights(const opened *o, int cols, int rows, height_function *height);

// A set of 3 x 3 tiles of SET_TILE cells, with shared edges.
enum { SET_TILE = 200, SET_SIDE = 3 * SET_TILE + 1 };

// Writes such a set in a format. With `is_vast`, one more tile far to the north-east makes the world too large for
// memory.
void write_tile_set(const char *folder, const char *extension, height_function *height, bool is_vast);

// Opens a set with cells of 10 m, true heights, and the least memory, so that pages are evicted all the time.
void open_tile_set(opened *o, const char *folder);
