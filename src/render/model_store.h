// Models and their textures on the GPU. Each is uploaded when first drawn, and kept.
#pragma once

#include "base/map.h"
#include "draw/draw_list.h"
#include "render/gl.h"

// Where one copy of a model stands.
typedef struct lv_instance {
    float rows[3][4]; // from the model to the world, about the eye
    float kind, tinge, first_light, light_count;
} lv_instance;

typedef struct lv_gpu_part {
    const lv_material *material;
    GLuint texture;
    GLuint detail; // 0 for none
    GLsizei index_count;
    size_t index_offset; // in bytes
} lv_gpu_part;

typedef struct lv_gpu_model {
    GLuint layout, vertices, indices;
    lv_span copies; // of the batch being drawn, in its buffer of instances
    struct lv_gpu_model *next_in_batch;
    size_t part_count;
    lv_gpu_part parts[];
} lv_gpu_model;

enum { LV_INSTANCE_LOCATION = 4 }; // the first vertex attribute after the model's own

// Set the first two members and leave the rest zero.
typedef struct lv_model_store {
    lv_gl_setup setup;
    const lv_world *world;
    lv_map models;   // lv_gpu_model by the address of its lv_model
    lv_map textures; // by texture id and wrapping
} lv_model_store;

lv_gpu_model *lv_model_store_get(lv_model_store *store, const lv_model *model, lv_error *err);
void lv_model_store_free(lv_model_store *store);
