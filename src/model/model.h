// A model: triangles grouped by material. Metres, Z up, facing +Y. It never changes once built.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/image.h"
#include "base/vec.h"

// Names that only their maker can read. Zero is none.
typedef uint64_t lv_model_id;
typedef uint64_t lv_texture_id;

// Stands in for a texture or material that cannot be read.
#define LV_PLACEHOLDER_GREY ((lv_rgba){160, 160, 160, 255})

typedef enum lv_blend {
    LV_BLEND_OPAQUE,
    LV_BLEND_ALPHA, // over what is behind, by alpha
    LV_BLEND_ADD,   // added to what is behind
    LV_BLEND_ADD_BY_ALPHA,
} lv_blend;

typedef struct lv_material {
    lv_texture_id texture; // multiplies the vertex colours
    lv_blend blend;
    float cutoff;   // a pixel with less alpha is not drawn. Zero for none
    float glow;     // light of its own, 0..1
    bool clamp;     // the texture does not repeat
    bool two_sided; // the back is drawn too, lit as the front is
} lv_material;

typedef struct lv_vertex {
    float position[3];
    float normal[3];
    float uv[2]; // (0, 0) is the image's top left
    lv_rgba colour;
} lv_vertex;

// The triangles of one material, counter-clockwise from the front.
typedef struct lv_model_part {
    lv_material material;
    LV_ARRAY(uint32_t) indices;
} lv_model_part;

// Zero is the empty model, ready for lv_model_add.
typedef struct lv_model {
    LV_ARRAY(lv_vertex) vertices;
    LV_ARRAY(lv_model_part) parts;
    lv_box bounds; // zero while there are no vertices

    struct lv_model *simpler; // owned; stands in when the model's radius on screen is under `simpler_below` pixels
    double simpler_below;

    bool out_of_memory; // some lv_model_add failed
} lv_model;

static inline lv_vertex lv_vertex_make(lv_vec3 position, lv_vec3 normal, lv_vec2 uv, lv_rgba colour) {
    return (lv_vertex){{(float)position.x, (float)position.y, (float)position.z},
                       {(float)normal.x, (float)normal.y, (float)normal.z},
                       {(float)uv.x, (float)uv.y},
                       colour};
}

// Adds a convex polygon, as a fan from its first corner. A maker checks `out_of_memory` once, at the end.
void lv_model_add(lv_model *model, const lv_material *material, const lv_vertex *corners, size_t count);

// Leaves the empty model.
void lv_model_free(lv_model *model);
