// An image of any size that is read a window at a time, such as an orthophoto. A plain image is held in memory. A
// GeoTIFF, and anything else that only GDAL reads, stays on disk and is read from its overviews where it has them.
// Tiles are joined as those of a heightmap are (formats/mosaic/mosaic.h).
//
//     lv_imagery *imagery = lv_imagery_open("photo.tif", log, &files, err);
//     lv_imagery_window window = {0};
//     if (imagery && lv_imagery_read(imagery, (lv_rect){{0, 0}, {4096, 4096}}, (lv_vec2){8, 8}, &window, err))
//         printf("%d x %d\n", window.pixels.cols, window.pixels.rows); // 512 x 512
//     lv_raster_free(&window.pixels);
//     lv_imagery_close(imagery);
#pragma once

#include "formats/geo/crs.h"
#include "formats/geo/geotransform.h"
#include "image/raster.h"
#include "os/path.h"

typedef struct lv_imagery lv_imagery;

typedef struct lv_imagery_info {
    int cols, rows;
    lv_geotransform geotransform; // each of these may be none
    lv_crs crs;
    double white;   // the sample that is shown as white
    size_t bytes;   // of the pixels that are held in memory
    bool has_alpha; // only set by lv_imagery_open_data
} lv_imagery_info;

// `path` is a file, a folder of tiles or a path list (os/path.h). The files and folders that it is read from are added
// to `files`, also on failure. Errors name the file. The log, for damaged tiles, must outlive the imagery.
lv_imagery *lv_imagery_open(const char *path, lv_log log, lv_paths *files, lv_error *err);

// For one file, which errors do not name. `white` is 0, or takes the place of any contrast stretch.
lv_imagery *lv_imagery_open_file(const char *path, double white, lv_paths *files, lv_error *err);

// For one file whose channels are data and not colours, such as a splat map. Each is read as it is stored: there is no
// contrast stretch, alpha is neither premultiplied nor repaired, and NoData is zero. Errors name the file.
lv_imagery *lv_imagery_open_data(const char *path, lv_paths *files, lv_error *err);

// Takes ownership of the raster, also when it fails.
lv_imagery *lv_imagery_of_raster(lv_raster raster, lv_error *err);

void lv_imagery_close(lv_imagery *imagery);

const lv_imagery_info *lv_imagery_describe(const lv_imagery *imagery);

typedef struct lv_imagery_window {
    lv_raster pixels; // 8-bit RGBA, with premultiplied alpha unless it is data
    lv_vec2 corner;   // of the first pixel, in pixels of the whole image
    lv_vec2 step;     // pixels of the whole image to one of the window's
} lv_imagery_window;

// Reads at least `area`, which is in pixels and must overlap the image. It is reduced with a box filter, by up to
// `reduction` along each axis. The caller frees the pixels even on failure. Thread-safe.
bool lv_imagery_read(const lv_imagery *imagery, lv_rect area, lv_vec2 reduction, lv_imagery_window *window,
                     lv_error *err);
