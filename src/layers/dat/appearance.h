// Works out what an ObjDesc does to a Setup: which mesh, textures and palette each part gets.
#pragma once

#include "layers/dat/catalogue.h"

// A zeroed struct changes nothing.
typedef struct lv_dat_appearance {
    lv_dat_changes swaps; // of parts and textures, with the outfits unpacked
    uint32_t base_palette;
    uint32_t dye; // the number of an ObjDesc that holds the base palette and its changes, or 0
    uint32_t motion_table, command;
    bool has_marker;
} lv_dat_appearance;

// The caller frees `swaps.items`, even on failure. False when memory ran out.
bool lv_dat_appearance_of(lv_dat_database *database, lv_dat_catalogue *catalogue, uint32_t setup,
                          lv_dat_obj_desc obj_desc, lv_dat_appearance *appearance);

// Each returns `own` unless the appearance replaces it.
uint32_t lv_dat_appearance_mesh(const lv_dat_appearance *appearance, uint32_t part, uint32_t own);
uint32_t lv_dat_appearance_texture(const lv_dat_appearance *appearance, uint32_t part, uint32_t own);

// Makes the palette of a dye, in the arena.
bool lv_dat_mix_palette(const lv_dat *portal, lv_dat_obj_desc dye, lv_arena *arena, lv_dat_palette *palette,
                        lv_error *err);
