// Parsing a record of any type.
//
//     lv_arena arena = {0};
//     lv_dat_record record;
//     if (lv_dat_load(portal, LV_DAT_SETUP, 0x02000108, &arena, &record, err))
//         printf("%u parts\n", record.setup.part_count);
//     lv_arena_free(&arena);
//
// To add a record type:
// 1. Add a header with its struct, and a .c file with its parser, which uses reader.h. surface.c is a short example.
// 2. Add it to lv_dat_type in ids.h, before LV_DAT_ITERATION, and give its name and id range in TYPES in ids.c.
// 3. Add it to the union below and to the switch in record.c. `landview dat verify` and the fuzzer then cover it.
// 4. If it refers to other records, add a case to references.c.
// 5. Describe its fields in tools/records/, for `dat show`, `dat diff` and the browser.
// 6. Add its count to tests/conformance/test_retail.c.
#pragma once

#include "formats/dat/animation.h"
#include "formats/dat/clothing.h"
#include "formats/dat/container.h"
#include "formats/dat/emitter.h"
#include "formats/dat/env_cell.h"
#include "formats/dat/gfx_obj.h"
#include "formats/dat/image.h"
#include "formats/dat/landblock.h"
#include "formats/dat/region.h"
#include "formats/dat/script.h"
#include "formats/dat/setup.h"
#include "formats/dat/surface.h"

// The iteration record (0xFFFF0001), which says how many patches have been applied to a file.
typedef struct lv_dat_iteration {
    uint32_t total; // identifies the release of the file
} lv_dat_iteration;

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
    lv_dat_motion_table motion_table;
    lv_dat_palette_set palette_set;
    lv_dat_clothing clothing;
    lv_dat_emitter emitter;
    lv_dat_script script;
    lv_dat_script_table script_table;
    lv_dat_iteration iteration;
} lv_dat_record;

// Returns the type that an id has in this file. In an old file, a record with a SurfaceTexture id is itself an image.
lv_dat_type lv_dat_type_in(const lv_dat *dat, uint32_t id);

// Returns the id of the Region that a portal file's world uses.
uint32_t lv_dat_region_id(const lv_dat *portal);

// Returns the number of patches that a file has had, which identifies its release. Zero if that cannot be read.
uint32_t lv_dat_iteration_of(const lv_dat *dat);

// Parses a record up to its last byte. Its lists are allocated in the reader's arena.
bool lv_dat_parse(lv_reader *in, lv_dat_type type, lv_dat_record *record, lv_error *err);

// Reads a record and parses it. Fails if the id is of another type.
bool lv_dat_load(const lv_dat *dat, lv_dat_type type, uint32_t id, lv_arena *arena, lv_dat_record *record,
                 lv_error *err);
