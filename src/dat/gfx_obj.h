// GfxObj (0x01): one mesh.
#pragma once

#include "dat/geometry.h"

typedef struct lv_dat_gfx_obj {
    uint32_t surface_count;
    uint32_t *surfaces;       // Surface ids, which faces index
    lv_dat_polygons polygons; // those that are drawn
} lv_dat_gfx_obj;

bool lv_dat_parse_gfx_obj(lv_reader *in, lv_dat_gfx_obj *mesh, lv_error *err);
