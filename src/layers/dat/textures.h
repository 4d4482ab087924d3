// Decodes the textures of a dat world, and generates fallbacks for those of the terrain.
#pragma once

#include "layers/dat/catalogue.h"
#include "model/model.h"

// `id` is an image, or a SurfaceTexture, which stands for the highest-resolution image of its list that exists.
// `palette` replaces the image's own unless it is 0. With `alpha_test`, the lowest palette indices are transparent.
bool lv_dat_load_image(const lv_dat_files *files, uint32_t id, uint32_t palette, bool alpha_test, lv_image *image,
                       lv_error *err);

// Decodes an image record that has already been read. `file` and `id` are only for the error message.
bool lv_dat_decode_record(const lv_dat *file, uint32_t id, const lv_dat_image *image, lv_dat_palette palette,
                          bool alpha_test, lv_image *out, lv_error *err);

// One image can serve both an alpha-tested and an opaque Surface, so a texture's id holds all three arguments.
lv_texture_id lv_dat_texture_id(uint32_t surface_texture, uint32_t palette, bool alpha_test);

// The same texture with the palette of a dye, which is a number from the catalogue.
lv_texture_id lv_dat_dyed_texture_id(lv_texture_id texture, uint32_t dye);

// The id of the Palette that a texture's image names. Zero if it has none, or cannot be read.
uint32_t lv_dat_own_palette(const lv_dat_files *files, uint32_t surface_texture);

// Decodes the texture with one of those ids.
bool lv_dat_load_texture(const lv_dat_files *files, lv_dat_catalogue *catalogue, lv_texture_id id, lv_image *image,
                         lv_error *err);

// ---- Fallback terrain textures, for a dat world whose portal file or Region is missing

// One plain colour for each terrain type, and for the road.
lv_texture_id lv_fallback_terrain_texture(int type);

// A soft mask that covers these corners of a cell: bit n for lv_corner n.
lv_texture_id lv_fallback_mask(unsigned corners, bool is_road);

bool lv_is_fallback_texture(lv_texture_id id);
bool lv_fallback_texture_load(lv_texture_id id, lv_image *image, lv_error *err);
