// ClothingTable (0x10), which dresses and dyes a Setup, and PaletteSet (0x0F), which holds the shades of one dye.
#pragma once

#include "formats/dat/reader.h"

typedef struct lv_dat_palette_set {
    uint32_t count;
    uint32_t *palettes;
} lv_dat_palette_set;

bool lv_dat_parse_palette_set(lv_reader *in, lv_dat_palette_set *set, lv_error *err);

// The id of the Palette for a shade from 0 to 1. Zero for any other shade.
uint32_t lv_dat_pick_shade(const lv_dat_palette_set *set, double shade);

typedef struct lv_dat_pair {
    uint32_t first, second;
} lv_dat_pair;

// Replaces one part's mesh, and some of its textures.
typedef struct lv_dat_piece {
    uint32_t part, gfx_obj, swap_count;
    lv_dat_pair *swaps; // the old SurfaceTexture, and the new
} lv_dat_piece;

typedef struct lv_dat_outfit {
    uint32_t setup, piece_count;
    lv_dat_piece *pieces;
} lv_dat_outfit;

typedef struct lv_dat_tint {
    uint32_t range_count;
    lv_dat_pair *ranges; // the first palette entry, and the number of entries
    uint32_t palette_set;
} lv_dat_tint;

typedef struct lv_dat_dye {
    uint32_t number, tint_count; // servers call the number a palette template
    lv_dat_tint *tints;
    uint32_t icon; // the id of an image
} lv_dat_dye;

typedef struct lv_dat_clothing {
    uint32_t outfit_count, dye_count;
    lv_dat_outfit *outfits; // one for each Setup that can wear it
    lv_dat_dye *dyes;
} lv_dat_clothing;

bool lv_dat_parse_clothing(lv_reader *in, lv_dat_clothing *clothing, lv_error *err);
