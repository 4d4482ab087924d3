// A raster that GDAL reads: a GeoTIFF, a VRT, DTED and many more, with its sidecars.
//
//     lv_paths files = {0};
//     lv_raster raster = {0};
//     lv_dataset *dataset = lv_dataset_open("/maps/survey.tif", LV_FOR_HEIGHTS, &files, err);
//     if (dataset && lv_dataset_read_all(dataset, &raster, err))
//         printf("%d x %d, from %zu files\n", raster.cols, raster.rows, files.count);
//     lv_dataset_close(dataset);
//
// Errors do not name the file.
#pragma once

#include "formats/geo/geotransform.h"
#include "image/raster.h"
#include "os/path.h"

#define LV_DIAGONALS_ITEM "LANDVIEW_DIAGONALS" // in the metadata of an exported GeoTIFF

typedef struct lv_dataset lv_dataset;

// Decides which bands become channels. A mask, or an alpha band, is always the last channel.
typedef enum lv_dataset_use {
    LV_FOR_HEIGHTS, // the first band, or three if they are colours, which may encode heights
    LV_FOR_COLOURS, // red, green and blue if there are three bands. Pixels with no data are transparent
} lv_dataset_use;

typedef struct lv_dataset_info {
    int cols, rows, channels;
    lv_sample_type type;
    double white;                 // the highest value of a sample, as in lv_raster
    double opaque;                // the value of an opaque pixel in the alpha channel
    lv_geotransform geotransform; // may be none
    bool has_control_points;      // it is placed only by ground control points
    char *crs;                    // a definition, or NULL
    double nodata;                // NaN for none
    double scale, offset;         // from a sample to its value
    char unit[32];                // of the values, or ""
    char diagonals[16];           // the value of LV_DIAGONALS_ITEM, or ""
    bool has_palette;
    lv_rgba palette[256];
    int overview_count;

    // For a VRT that joins several rasters: where each lies, and its name as written. Otherwise both are empty.
    LV_ARRAY(lv_area) parts;
    lv_paths part_names;
} lv_dataset_info;

// Returns true if a driver recognises the file. False, with an error, if GDAL is not installed.
bool lv_dataset_is_recognised(const char *name, lv_error *err);

// `name` is as in sources.h. Every file on disk that the raster is read from is added to `files`, also on failure.
lv_dataset *lv_dataset_open(const char *name, lv_dataset_use use, lv_paths *files, lv_error *err);

// For a plain image, whose pixels another reader takes: opens it only if it has a world file or an .aux.xml file that
// places it. Otherwise `dataset` is NULL, and GDAL is not needed.
bool lv_dataset_open_for_sidecars(const char *name, lv_paths *files, lv_dataset **dataset, lv_error *err);

void lv_dataset_close(lv_dataset *dataset);

const lv_dataset_info *lv_dataset_describe(const lv_dataset *dataset);

// Reads the whole raster, on every core if its format allows. The caller frees the raster even on failure.
bool lv_dataset_read_all(lv_dataset *dataset, lv_raster *raster, lv_error *err);

// Level 0 is the raster itself, and levels 1 to `overview_count` are its overviews, in no particular order.
void lv_dataset_level_size(lv_dataset *dataset, int level, int *cols, int *rows);

// Fills `window`, which has the dataset's channels and type, from this column and row on. Thread-safe.
bool lv_dataset_read(lv_dataset *dataset, int level, int col, int row, lv_raster *window, lv_error *err);

// Fills `pixels`, which has the dataset's channels and type, with those of a lattice. Where that skips pixels, they
// come from an overview if there is one, but never from outside `bounds`. Thread-safe.
bool lv_dataset_read_lattice(lv_dataset *dataset, const lv_lattice *lattice, lv_area bounds, lv_raster *pixels,
                             lv_error *err);
