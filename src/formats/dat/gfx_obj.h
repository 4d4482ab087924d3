// GfxObj (0x01): one mesh.
#pragma once

#include "formats/dat/geometry.h"
#include "formats/dat/reader.h"

typedef struct lv_dat_gfx_obj {
    uint32_t surface_count;
    uint32_t *surfaces;       // Surface ids, which faces index
    lv_dat_polygons polygons; // those that are drawn
    lv_dat_tree drawing_tree;
    lv_dat_polygons physics_polygons; // those that are collided with,
    lv_sphere solid_bounds;           // and what holds them
    lv_vec3 sort_centre;
    uint32_t degrade; // its levels of detail, or 0. An old file names none, and this is the id that they would have
} lv_dat_gfx_obj;

bool lv_dat_parse_gfx_obj(lv_reader *in, lv_dat_gfx_obj *mesh, lv_error *err);

// GfxObjDegradeInfo (0x11): the levels of detail of a mesh, nearest first.

typedef struct lv_dat_degrade_level {
    uint32_t gfx_obj; // 0 draws nothing
    uint32_t mode;    // 1: as it is. 2: turned to face the eye. 3, 4, 5: turned only about its x, y or z axis
    float nearest, ideal, furthest; // metres. The game on any modern machine changes level at `furthest`
} lv_dat_degrade_level;

typedef struct lv_dat_degrade {
    uint32_t level_count;
    lv_dat_degrade_level *levels;
} lv_dat_degrade;

bool lv_dat_parse_degrade(lv_reader *in, lv_dat_degrade *degrade, lv_error *err);
