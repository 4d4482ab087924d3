// The GL textures and uniforms of a terrain's ground materials (world/splat.h). They use the texture units of a layer
// set, which the same terrain cannot have.
#pragma once

#include "render/programs.h"

typedef struct lv_splat_store {
    const lv_splat *splat;
    GLuint textures, weights;
    char variants[2][128]; // of the terrain shader: the layers of the splat map, and the materials
} lv_splat_store;

// `splat` may be NULL.
void lv_splat_store_open(lv_splat_store *store, const lv_gl_setup *setup, const lv_splat *splat);
void lv_splat_store_close(lv_splat_store *store);

// `eye` is in terrain space.
void lv_splat_store_bind(const lv_splat_store *store, const lv_program *program, lv_vec3 eye);
