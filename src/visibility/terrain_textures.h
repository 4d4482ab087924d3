// The images that a world's terrain is shaded from, ready to upload. Making them reads all of the terrain and needs no
// GL, so it is done while GL starts.
#pragma once

#include "image/image.h"
#include "terrain/heightfield.h"
#include "visibility/layer_map.h"
#include "world/world.h"

// Every use of the noise patterns repeats a whole number of times in this many metres, as in shaders/common.glsl.
#define LV_PATTERN_PERIOD 4096.0

enum { LV_MAX_LAYER_IMAGES = 256 };

// The textures or the masks of a layer set, all square and of one size. Alpha is 0 for water, and otherwise 1.
typedef struct lv_layer_images {
    int count;
    lv_mipmaps *layers;
    lv_rgba means[LV_MAX_LAYER_IMAGES];
} lv_layer_images;

// A member that the world does not need is zero.
typedef struct lv_terrain_textures {
    bool is_plain;
    lv_area area; // the pixels of the whole normal map that this one has. The layer map has the cells between them
    double lowest, highest;     // the terrain's height range
    lv_mipmaps patterns;        // the noise patterns of model/builtin/builtin.h
    lv_mipmaps normal_map;      // see normal_map.h. A paged terrain has one for each page instead
    lv_mipmaps drape, markings; // their overviews
    lv_layer_images types, masks;
    lv_layer_map map;
} lv_terrain_textures;

// With `is_plain`, only the patterns and the height range are made. The caller frees the textures even on failure.
bool lv_terrain_textures_make(const lv_world *world, bool is_plain, lv_terrain_textures *textures, lv_error *err);

// The same for a terrain with a layer set, but with maps of only these landblocks, and without the height range.
bool lv_terrain_textures_make_within(const lv_world *world, lv_block_range blocks, lv_terrain_textures *textures,
                                     lv_error *err);

// Makes what that leaves out: the height range and the whole maps. Of the textures it needs only the images' means.
bool lv_terrain_textures_make_rest(const lv_world *world, lv_terrain_textures *textures, lv_error *err);

void lv_terrain_textures_free(lv_terrain_textures *textures);
