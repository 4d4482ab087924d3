// What the land shader needs of a world with a ground kit: its textures and masks as arrays, and the ground map.
#pragma once

#include "render/gl.h"
#include "world/world.h"

// Zero is none.
typedef struct lv_ground_textures {
    GLuint types, masks, cells, table, colours;
} lv_ground_textures;

// The caller frees them even on failure.
bool lv_ground_textures_load(lv_ground_textures *textures, const lv_gl_setup *setup, const lv_world *world,
                             lv_error *err);
void lv_ground_textures_bind(const lv_ground_textures *textures);
void lv_ground_textures_free(lv_ground_textures *textures);
