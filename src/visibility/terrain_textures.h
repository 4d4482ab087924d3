// The pictures that a world's land is shaded from, ready to upload. Making them reads all of the land, and needs no GL,
// so it is done while GL starts.
#pragma once

#include "image/image.h"
#include "terrain/heightfield.h"
#include "visibility/layer_map.h"
#include "world/world.h"

// Metres in which every use of the noise patterns repeats a whole number of times, as in shaders/common.glsl.
#define LV_PATTERN_PERIOD 4096.0

// The textures or the masks of a ground kit, all square and of one size. Alpha is 0 for water, and else 1.
typedef struct lv_layer_images {
    int count;
    lv_mipmaps *layers;
} lv_layer_images;

// Zero is none, as is each part that a world has no use for.
typedef struct lv_terrain_textures {
    double lowest, highest; // of the land
    lv_mipmaps patterns;    // of model/builtin/builtin.h
    lv_mipmaps normal_map;  // of draw/overview.h
    lv_mipmaps drape;
    lv_layer_images types, masks;
    lv_layer_map map;
} lv_terrain_textures;

// With `is_plain`, the land will have no textures. The caller frees the art even on failure.
bool lv_terrain_textures_make(const lv_world *world, bool is_plain, lv_terrain_textures *textures, lv_error *err);
void lv_terrain_textures_free(lv_terrain_textures *textures);

// A picture of the whole map, from which far land is shaded. With it a coarse tile looks as detailed as a fine one,
// and nothing changes colour when a tile changes level. Its first row is the southernmost.

// The picture has one pixel for each sample of a tile of this level: 0 unless the map is over 2049 samples wide.
int lv_normal_map_level(const lv_grid *grid);

// A pixel for each sample. Red and green are the x and y of the normal, from -1 to 1. Blue is how much the ground
// bulges: less than half in a hollow, more on a ridge.
bool lv_normal_map_make(const lv_heightfield *heightfield, lv_image *image, lv_error *err);

// Where a draped image lies. Its edges lie on the map's, unless it has a pixel for each sample: then those pixels are
// centred on the samples.

// For a point in cells from the south-west sample. (0, 0) is the image's top left corner, and (1, 1) its bottom right.
static inline lv_vec2 lv_drape_uv(const lv_grid *grid, const lv_image *image, lv_vec2 cells) {
    const double extra = image->width == grid->last_gx + 1 && image->height == grid->last_gy + 1;
    return (lv_vec2){(cells.x + extra / 2) / (grid->last_gx + extra),
                     1 - (cells.y + extra / 2) / (grid->last_gy + extra)};
}
