// An image that is draped over the terrain. If both are georeferenced it lies where it belongs, and otherwise it is
// stretched to fit the map. Whatever its own projection, it is presented as one virtual image that is aligned with
// terrain space, and any part of that can be read at any size.
//
//     lv_image image = {0};
//     if (lv_image_new(&image, 256, 256, err))
//         lv_drape_read(terrain->drape, (lv_rect){{0, 0}, {100, 100}}, &image, err);
//     lv_image_free(&image);
//
// Its images have north at the top, and premultiplied alpha. The ground shows where they are clear.
#pragma once

#include "formats/geo/georeference.h"
#include "image/image.h"
#include "os/inputs.h"
#include "terrain/heightfield.h"

enum {
    LV_DRAPE_OVERVIEW_SIDE = 2048, // pixels, at most
    LV_DRAPE_MAX_SIDE = 1 << 18,   // of the virtual image. A finer one is reduced
};

typedef struct lv_drape {
    lv_rect rect;      // what the virtual image covers, in terrain space
    int width, height; // of the virtual image
    lv_image overview; // all of it, halved `finer_levels` times
    int finer_levels;
    bool is_opaque; // it hides all of the ground
    bool has_alpha; // only set by lv_drape_open_data

    lv_paths files; // its own file, folder or path list, and then the others that it is read from
    char *fault;    // why a magenta chequer has taken its place, or NULL
    struct lv_drape_source *source;
} lv_drape;

// A file that cannot be read gives a warning and the chequer, so this fails only when memory ran out. `georeference`
// may be NULL. It and the log must outlive the drape.
lv_drape *lv_drape_open(const char *path, const lv_grid *grid, const lv_georeference *georeference, lv_inputs *inputs,
                        lv_log log, lv_error *err);

// Lays one file of data (see lv_imagery_open_data) over the terrain in the same way. It has no overview, and a file
// that cannot be read is an error.
lv_drape *lv_drape_open_data(const char *path, const lv_grid *grid, const lv_georeference *georeference,
                             lv_inputs *inputs, lv_log log, lv_error *err);

void lv_drape_close(lv_drape *drape);

// Fills the image with this part of the terrain. Thread-safe. An image's first failure is also logged as a warning.
bool lv_drape_read(const lv_drape *drape, lv_rect rect, lv_image *image, lv_error *err);

// Makes mipmaps of the overview. The caller frees them even on failure.
bool lv_drape_mipmaps(const lv_drape *drape, lv_mipmaps *mipmaps, lv_error *err);

// The size of a pixel of the virtual image, in metres.
static inline lv_vec2 lv_drape_pixel(const lv_drape *drape) {
    return (lv_vec2){(drape->rect.max.x - drape->rect.min.x) / drape->width,
                     (drape->rect.max.y - drape->rect.min.y) / drape->height};
}
