// Setup (0x02): an object that is assembled from meshes, with its lights and collision shapes.
#pragma once

#include "formats/dat/reader.h"

// A vertex v of the mesh is at transform * (scale * v) in object space.
typedef struct lv_dat_part {
    uint32_t gfx_obj;
    lv_transform transform; // in the resting pose
    lv_vec3 scale;
} lv_dat_part;

// A vertical collision cylinder.
typedef struct lv_dat_cylinder {
    lv_sphere base; // the centre of its base, and its radius
    double height;
} lv_dat_cylinder;

typedef struct lv_dat_light {
    lv_vec3 position;
    lv_rgba colour;
    float intensity;
    float falloff; // metres
} lv_dat_light;

typedef struct lv_dat_setup {
    uint32_t part_count, light_count;
    lv_dat_part *parts;
    lv_dat_light *lights;
    uint32_t cylinder_count, sphere_count; // collision shapes, used if no part has physics polygons
    lv_dat_cylinder *cylinders;
    lv_sphere *spheres;
    lv_sphere sorting_sphere;
    uint32_t animation, script, motion_table, script_table, sound_table; // the defaults of every copy, or 0
} lv_dat_setup;

// Returns a part that shows the mesh untransformed.
static inline lv_dat_part lv_dat_default_part(uint32_t gfx_obj) {
    return (lv_dat_part){gfx_obj, LV_IDENTITY, {1, 1, 1}};
}

bool lv_dat_parse_setup(lv_reader *in, lv_dat_setup *setup, lv_error *err);
