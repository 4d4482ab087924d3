// The readers of the elevation formats, which the FORMATS table in formats.c lists. Each sets the context's raster, and
// whichever of its cell size, scale, nodata value, geotransform and CRS the file gives.
#pragma once

#include "formats/heightmap/load_context.h"
#include "formats/image/tiff.h"

// ESRI ASCII grid, also as an editor or a spreadsheet saves it: in any encoding and letter case, under a title, with
// tabs, semicolons or commas between the values, and with decimal commas. Errors give the line.
bool lv_asc_has_signature(const lv_file *file);
bool lv_asc_read(const lv_file *file, lv_load_context *load, lv_error *err);

// Any raster that GDAL reads, such as a GeoTIFF. It opens the context's `name`.
bool lv_gdal_raster_read(lv_load_context *load, lv_error *err);

// For an image whose samples have been read: takes its place from a world file or an .aux.xml file, if it has one.
bool lv_gdal_raster_place_image(lv_load_context *load, lv_error *err);

#define LV_RAW_EXTENSIONS ".raw .r8 .r16 .r32"

// Raw samples with no header, north row first. The size and type come from the options, the extension and the file's
// length.
bool lv_raw_read(const lv_file *file, lv_load_context *load, lv_error *err);

// An SRTM tile: one square degree of big-endian 16-bit heights in metres. The file's name gives its position.
bool lv_hgt_read(const lv_file *file, lv_load_context *load, lv_error *err);

// After the reader of a format that landview 0.1.0 opened, one of these notes the cell size that it had then.
void lv_version1_note_grid(lv_load_context *load);
void lv_version1_note_image(lv_load_context *load);
void lv_version1_note_geotiff(const lv_tiff *tiff, lv_load_context *load);
