// The images that a world's terrain is shaded from, ready to upload. Making them reads all of the terrain and needs no
// GL, so it is done while GL starts.
#pragma once

#include "image/image.h"
#include "terrain/heightfield.h"
#include "visibility/layer_map.h"
#include "world/world.h"

// Every use of the noise patterns repeats a whole number of times in this many metres, as in shaders/common.glsl.
#define LV_PATTERN_PERIOD 4096.0

// The textures or the masks of a layer set, all square and of one size. Alpha is 0 for water, and otherwise 1.
typedef struct lv_layer_images {
    int count;
    lv_mipmaps *layers;
} lv_layer_images;

// A member that the world does not need is zero.
typedef struct lv_terrain_textures {
    bool is_plain;
    double lowest, highest;     // the terrain's height range
    lv_mipmaps patterns;        // the noise patterns of model/builtin/builtin.h
    lv_mipmaps normal_map;      // see lv_normal_map_make. A paged terrain has one for each page instead
    lv_mipmaps drape, markings; // their overviews
    lv_layer_images types, masks;
    lv_layer_map map;
} lv_terrain_textures;

// With `is_plain`, only the patterns and the height range are made. The caller frees the textures even on failure.
bool lv_terrain_textures_make(const lv_world *world, bool is_plain, lv_terrain_textures *textures, lv_error *err);
void lv_terrain_textures_free(lv_terrain_textures *textures);

enum { LV_NORMAL_MAP_MAX_CELLS = 2048 };

// The normal map has one pixel for each sample of a tile of this level. It is 0 unless the terrain is over 2049 samples
// wide.
int lv_normal_map_level(const lv_grid *grid);

// In pixels.
lv_vec2 lv_normal_map_size(const lv_grid *grid);

// Allocates an image of that size.
bool lv_normal_map_new(const lv_grid *grid, lv_image *image, lv_error *err);

// Makes a normal map of the whole terrain, with the southernmost row first. Distant terrain is shaded from it, so a
// coarse tile looks as detailed as a fine one, and no colour changes with the LOD. Red and green are the normal's x and
// y, from -1 to 1. Blue is the convexity: under a half in a hollow, and over a half on a ridge. open_sea.h sets alpha.
bool lv_normal_map_make(const lv_heightfield *heightfield, lv_image *image, lv_error *err);
