// Loading a heightmap or DEM of any supported format. This is the folder's main header.
//
//     lv_file *file = lv_file_open("hills.png", err);
//     lv_heightmap map;
//     char assumed[LV_ASSUMED_SIZE];
//     if (file && lv_heightmap_load(file, &(lv_heightmap_options){.cell_size = {4, 4}}, log, NULL, &map, assumed, err))
//     {
//         printf("%g to %g m, assuming %s\n", map.lowest, map.highest, assumed);
//         lv_heightmap_free(&map);
//     }
//     lv_file_close(file);
//
// A format's reader fills an lv_load_context with the samples and whatever the file says about them. The remaining
// steps are the same for all formats: placing it on the globe (georeference.c), decoding colours (colour.c), filling
// voids (voids.c), scaling (scale.c), and finding what is not land (coast.c).
//
// Tiles are joined by tiles/. A map that is too large for memory stays in its files, and paged/ reads it on demand. The
// log must then outlive the map.
//
// To add a format that GDAL reads, add its driver to DRIVERS in formats/geo/gdal.c. For any other, write its lv_X_read,
// and lv_X_has_signature if it has one, in a new .c file and declare them in readers.h. asc.c is a self-contained
// example. Then add a row to FORMATS in formats.c, and its extension to FORMATS in tests/fuzz/targets.c. An image
// format with no scale of its own belongs in formats/image/load.h instead.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/load_context.h"

// For messages.
#define LV_HEIGHTMAP_FORMATS                                                                                           \
    "PNG, JPEG, WebP, BMP, TGA, PGM, TIFF, EXR, .asc, .hgt, .raw, .r8, .r16, .r32 or a format of GDAL's"

// Returns true if the file's content shows that it is a heightmap.
bool lv_heightmap_has_signature(const lv_file *file);

// Returns true if the extension names a format that has no signature, so that the file may begin with any bytes.
bool lv_heightmap_is_headerless(const char *path);

// Returns true if the file's extension, or an option for raw files, implies that it is a heightmap.
bool lv_heightmap_is_claimed(const char *path, const lv_heightmap_options *options);

// Returns true if GDAL recognises the file. If GDAL is not installed, `err` says so; otherwise its code is LV_OK.
bool lv_heightmap_is_gdal_raster(const char *path, lv_error *err);

// Loads a heightmap and fills its voids. `assumed` receives a list of the guesses that had to be made, and a likely
// misreading gives a warning. The other files that are read are recorded in `inputs`. On failure the map is empty, and
// the error names the file.
bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_inputs *inputs,
                       lv_heightmap *map, char assumed[LV_ASSUMED_SIZE], lv_error *err);

// The same for two or more tiles (formats/mosaic/mosaic.h). `name` stands for all of them in messages.
bool lv_heightmap_load_tiles(const char *name, const lv_paths *tiles, const lv_heightmap_options *options, lv_log log,
                             lv_inputs *inputs, lv_heightmap *map, char assumed[LV_ASSUMED_SIZE], lv_error *err);

// Like lv_heightmap_load, for a raster in memory. Takes ownership of the raster, also when it fails.
bool lv_heightmap_of_raster(const char *name, lv_raster raster, const lv_heightmap_options *options, lv_log log,
                            lv_heightmap *map, lv_error *err);
