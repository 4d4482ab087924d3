// GfxObj (0x01), which is one mesh, and GfxObjDegradeInfo (0x11), which lists a mesh's levels of detail (LODs).
#pragma once

#include "formats/dat/geometry.h"
#include "formats/dat/reader.h"

typedef struct lv_dat_gfx_obj {
    uint32_t surface_count;
    uint32_t *surfaces; // Surface ids, which faces index
    lv_dat_vertices vertices;
    lv_dat_polygons polygons; // for drawing
    lv_dat_tree drawing_tree;
    lv_dat_polygons physics_polygons; // for collision
    lv_sphere solid_bounds;           // encloses the physics polygons
    lv_vec3 sort_centre;
    // The id of its LOD record, or 0. In an old file the id is derived from the mesh's, and may not exist.
    uint32_t degrade;
} lv_dat_gfx_obj;

bool lv_dat_parse_gfx_obj(lv_reader *in, lv_dat_gfx_obj *mesh, lv_error *err);

typedef struct lv_dat_degrade_level {
    uint32_t gfx_obj; // 0 draws nothing
    uint32_t mode;    // 1: fixed. 2: a billboard that faces the eye. 3, 4, 5: a billboard about its x, y or z axis
    float nearest, ideal, furthest; // metres. On any modern machine the game switches LOD at the maximum
} lv_dat_degrade_level;

typedef struct lv_dat_degrade {
    uint32_t level_count;
    lv_dat_degrade_level *levels; // nearest first
} lv_dat_degrade;

bool lv_dat_parse_degrade(lv_reader *in, lv_dat_degrade *degrade, lv_error *err);
