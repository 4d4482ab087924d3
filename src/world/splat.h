// A terrain's ground materials (docs/materials.md): tiling textures or flat colours, and a splat map that holds the
// weight of each at every point. It is loaded whole when the world opens, and never changes.
//
//     const lv_splat_source sources[] = {{.texture = "grass.png", .size = 4},
//                                        {.colour = {90, 80, 70, 255}, .size = 4, .mask = "paths.png"}};
//     lv_splat *splat = lv_splat_open(sources, 2, grid, NULL, inputs, log, err);
//     lv_splat_close(splat);
//
// shaders/terrain_splat.glsl draws them, and visibility/terrain_colour.h evaluates them for maps and exports.
#pragma once

#include "world/drape.h"

enum {
    LV_MAX_SPLAT_MATERIALS = 8,
    LV_SPLAT_CHANNELS = 4,            // materials in each image of the splat map
    LV_MAX_SPLAT_TEXTURE_SIDE = 2048, // pixels. A larger texture is reduced
};

// Metres for one repeat of a texture.
#define LV_DEFAULT_SPLAT_SIZE 4.0
#define LV_MIN_SPLAT_SIZE 0.01
#define LV_MAX_SPLAT_SIZE 100000.0

typedef enum lv_mask_channel {
    LV_MASK_DEFAULT, // a grey mask's level times its alpha, and otherwise red
    LV_MASK_RED,
    LV_MASK_GREEN,
    LV_MASK_BLUE,
    LV_MASK_ALPHA,
    LV_MASK_CHANNELS
} lv_mask_channel;

typedef enum lv_tiling {
    LV_TILING_DEFAULT, // regular if the texture has a regular pattern (regularity.h), and otherwise random
    LV_TILING_REGULAR,
    LV_TILING_RANDOM, // each patch of ground, about one repeat wide, shifts the texture by an offset of its own
    LV_TILINGS
} lv_tiling;

// A material as the scene gives it.
typedef struct lv_splat_source {
    const char *texture; // a path, or NULL for `colour`
    lv_rgba colour;
    double size;
    lv_tiling tiling;
    const char *mask; // a path, or NULL
    lv_mask_channel channel;
} lv_splat_source;

typedef struct lv_splat_material {
    lv_rgba mean;       // its colour from far away
    lv_mipmaps texture; // empty for a flat colour. All are square and of one size, and have north or up at the top
    double size;
    bool is_random;
} lv_splat_material;

typedef struct lv_splat {
    int count;
    lv_splat_material materials[LV_MAX_SPLAT_MATERIALS];

    // The splat map, with north at the top. Material i is in channel i % 4 of image i / 4, and the second image is
    // empty if it is not needed. The weights of a pixel add up to 255, apart from rounding.
    lv_mipmaps weights[LV_MAX_SPLAT_MATERIALS / LV_SPLAT_CHANNELS];
    lv_rect rect;    // what it covers, in terrain space
    bool covers_map; // if not, the ground outside `rect` has the first material

    lv_paths mask_files[LV_MAX_SPLAT_MATERIALS]; // each material's mask, and then the files that place it
    lv_paths files;                              // all that it was read from
} lv_splat;

// Reads 1 to LV_MAX_SPLAT_MATERIALS materials. An error begins with the key, as in "terrain.materials[2].mask: ".
// `georeference` may be NULL.
lv_splat *lv_splat_open(const lv_splat_source *sources, int count, const lv_grid *grid,
                        const lv_georeference *georeference, lv_inputs *inputs, lv_log log, lv_error *err);
void lv_splat_close(lv_splat *splat);
