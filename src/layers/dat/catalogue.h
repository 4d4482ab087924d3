// What the models of a dat world share besides its records: a number for each ObjDesc, and the speeds of scrolling
// meshes. It is safe from any number of threads.
#pragma once

#include "core/array.h"
#include "formats/dat/database.h"

// An ObjDesc, as the game calls it, is a list of changes to a Setup, which a server makes. Later ones win.
typedef enum lv_dat_change_kind {
    LV_CHANGE_MOTION,       // `id` is a MotionTable or 0 for the Setup's, and `a` the command whose cycle plays
    LV_CHANGE_BASE_PALETTE, // `id` is the Palette of the parts that dyes apply to
    LV_CHANGE_OUTFIT,       // `id` is a ClothingTable whose meshes and textures are worn
    LV_CHANGE_DYED_OUTFIT,  // the same, with dye number `a` in `shade`
    LV_CHANGE_PART,         // part `a` becomes the GfxObj `id`
    LV_CHANGE_TEXTURE,      // on part `a`, the SurfaceTexture `b` becomes `id`
    LV_CHANGE_PALETTE,      // `b` entries, from entry `a`, come from the Palette `id`
    LV_CHANGE_MARKER,       // a marker stands in if there is nothing to draw
} lv_dat_change_kind;

// It has no padding, so that its bytes can be hashed.
typedef struct lv_dat_change {
    uint32_t kind, id, a, b;
    double shade;
} lv_dat_change;

typedef struct lv_dat_obj_desc {
    size_t count;
    const lv_dat_change *changes;
} lv_dat_obj_desc;

typedef LV_ARRAY(lv_dat_change) lv_dat_changes;

enum { LV_DAT_MAX_OBJ_DESCS = (1 << 24) - 1 };

typedef struct lv_dat_catalogue lv_dat_catalogue;

// `portal` may be NULL, and must outlive the catalogue. NULL when memory ran out.
lv_dat_catalogue *lv_dat_catalogue_new(const lv_dat *portal);
void lv_dat_catalogue_free(lv_dat_catalogue *catalogue);

// Returns a number from 1, which is the same for equal ObjDescs. Zero when memory ran out.
uint32_t lv_dat_catalogue_add(lv_dat_catalogue *catalogue, lv_dat_obj_desc obj_desc);

// The ObjDesc lives as long as the catalogue. Number 0 has no changes.
lv_dat_obj_desc lv_dat_catalogue_obj_desc(lv_dat_catalogue *catalogue, uint32_t number);

// A mesh's texture velocity, in repeats a second. In the game a hook sets it for every copy of the GfxObj, so the first
// call reads the default script and animation of every Setup.
lv_vec2 lv_dat_catalogue_scroll(lv_dat_catalogue *catalogue, uint32_t gfx_obj);
