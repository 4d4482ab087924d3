// Setup (0x02): an object made of meshes.
#pragma once

#include "formats/dat/reader.h"

// A vertex v of the mesh goes to frame * (scale * v), in the object's own space.
typedef struct lv_dat_part {
    uint32_t gfx_obj;
    lv_transform transform; // in the resting pose
    lv_vec3 scale;
} lv_dat_part;

// Upright.
typedef struct lv_dat_cylinder {
    lv_sphere base; // the middle of its bottom, and its radius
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
    uint32_t cylinder_count, sphere_count; // that it collides by, if no part is solid
    lv_dat_cylinder *cylinders;
    lv_sphere *spheres;
    lv_sphere sorting_sphere;
} lv_dat_setup;

// A mesh as it is, as a part.
static inline lv_dat_part lv_dat_plain_part(uint32_t gfx_obj) {
    return (lv_dat_part){gfx_obj, LV_IDENTITY, {1, 1, 1}};
}

bool lv_dat_parse_setup(lv_reader *in, lv_dat_setup *setup, lv_error *err);
