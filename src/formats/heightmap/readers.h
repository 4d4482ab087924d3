// The readers of the elevation formats. load.c chooses one.
#pragma once

#include "formats/heightmap/load_context.h"

// ESRI's ASCII grid, also after an editor or a spreadsheet has saved it: in any encoding and letter case, under a
// title, with tabs, semicolons or commas between the values, and with decimal commas. Errors give the line.

bool lv_asc_has_signature(const lv_file *file);
bool lv_asc_read(const lv_file *file, lv_load_context *load, lv_error *err);

// TIFF as a heightmap: its samples, and what the tags of GeoTIFF and of GDAL say about them.
// One with none of those tags is an image like any other.

bool lv_geotiff_read(const lv_file *file, lv_load_context *load, lv_error *err);

// Files that are nothing but samples, with the north row first.

#define LV_RAW_EXTENSIONS ".raw .r8 .r16 .r32"

// The size and type come from the options, the extension and the file's length.
bool lv_raw_read(const lv_file *file, lv_load_context *load, lv_error *err);

// An SRTM tile: one square degree of big-endian 16-bit metres, whose name says where it is.
bool lv_hgt_read(const lv_file *file, lv_load_context *load, lv_error *err);
