// Opening a heightmap file of any format, and giving it a scale.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "formats/heightmap/load_context.h"

#define LV_HEIGHTMAP_FORMATS "PNG, JPEG, WebP, BMP, TGA, PGM, GeoTIFF, EXR, .asc, .hgt, .raw, .r16 or .r32"

// Whether a file's content shows it to be a heightmap; and whether its name or the options say that it is one.
bool lv_heightmap_has_signature(const lv_file *file);
bool lv_heightmap_is_claimed(const char *path, const lv_heightmap_options *options);

// Samples with no data are filled in. `assumed` gets each guess that had to be made, and a likely misread a warning.
// On failure the map is empty.
bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_heightmap *map,
                       char assumed[LV_ASSUMED_SIZE], lv_error *err);

// The same for an image that is in memory already. Takes it over, also when it fails.
bool lv_heightmap_of_raster(const char *name, lv_raster raster, const lv_heightmap_options *options, lv_log log,
                            lv_heightmap *map, lv_error *err);
