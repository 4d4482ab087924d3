// Any record, by its type.
//
//     lv_arena arena = {0};
//     lv_dat_record record;
//     if (lv_dat_load(portal, LV_DAT_SETUP, 0x02000108, &arena, &record, err))
//         use(&record.setup);
//     lv_arena_free(&arena);
#pragma once

#include "formats/dat/animation.h"
#include "formats/dat/container.h"
#include "formats/dat/env_cell.h"
#include "formats/dat/gfx_obj.h"
#include "formats/dat/image.h"
#include "formats/dat/iteration.h"
#include "formats/dat/landblock.h"
#include "formats/dat/region.h"
#include "formats/dat/setup.h"
#include "formats/dat/surface.h"

typedef union lv_dat_record {
    lv_dat_landblock landblock;
    lv_dat_landblock_info info;
    lv_dat_env_cell env_cell;
    lv_dat_gfx_obj gfx_obj;
    lv_dat_setup setup;
    lv_dat_animation animation;
    lv_dat_palette palette;
    lv_dat_surface_texture surface_texture;
    lv_dat_image image;
    lv_dat_surface surface;
    lv_dat_environment environment;
    lv_dat_degrade degrade;
    lv_dat_scene scene;
    lv_dat_region region;
    lv_dat_iteration iteration;
} lv_dat_record;

// The type that an id has in this file. In an old one, what has a SurfaceTexture's id is itself an image.
lv_dat_type lv_dat_type_in(const lv_dat *dat, uint32_t id);

// Parses a record to its last byte. Its lists are in the reader's arena.
bool lv_dat_parse(lv_reader *in, lv_dat_type type, lv_dat_record *record, lv_error *err);

// Reads a record and parses it. Fails if the id is of another type.
bool lv_dat_load(const lv_dat *dat, lv_dat_type type, uint32_t id, lv_arena *arena, lv_dat_record *record,
                 lv_error *err);
