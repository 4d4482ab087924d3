// What the land shader needs of a world with a ground kit: its textures and masks as arrays, and the ground map.
#pragma once

#include "draw/land_art.h"
#include "render/gl.h"

// Zero is none.
typedef struct lv_ground_textures {
    GLuint types, masks, cells, table, colours;
} lv_ground_textures;

// It frees what it has uploaded of the art.
void lv_ground_textures_load(lv_ground_textures *textures, const lv_gl_setup *setup, lv_land_art *art);
void lv_ground_textures_bind(const lv_ground_textures *textures);
void lv_ground_textures_free(lv_ground_textures *textures);
