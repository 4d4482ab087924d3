// A model: triangles grouped by material. Metres, Z up, facing +Y. It never changes once built.
#pragma once

#include <stdint.h>

#include "core/arena.h"
#include "core/array.h"
#include "image/image.h"
#include "math/polygon.h"
#include "math/triangle.h"
#include "model/asset_id.h"

// Stands in for a dat texture or material that cannot be read.
#define LV_PLACEHOLDER_GREY ((lv_rgba){160, 160, 160, 255})

typedef enum lv_blend {
    LV_BLEND_OPAQUE,
    LV_BLEND_ALPHA, // over what is behind, by alpha
    LV_BLEND_ADD,   // added to what is behind
    LV_BLEND_ADD_BY_ALPHA,
} lv_blend;

// What a texture shows outside 0..1.
typedef enum lv_wrap { LV_WRAP_REPEAT, LV_WRAP_CLAMP, LV_WRAP_MIRROR } lv_wrap;
enum { LV_WRAPS = LV_WRAP_MIRROR + 1 };

typedef struct lv_texture_sampler {
    lv_wrap u, v;
    bool nearest; // texels are magnified as sharp squares, as in pixel art
} lv_texture_sampler;

static inline bool lv_texture_sampler_equal(lv_texture_sampler a, lv_texture_sampler b) {
    return a.u == b.u && a.v == b.v && a.nearest == b.nearest;
}

typedef struct lv_material {
    lv_texture_id texture; // multiplies the vertex colours
    lv_blend blend;
    float cutoff;         // a pixel with less alpha is not drawn. Zero for none
    float glow;           // light of its own, 0..1
    bool two_sided;       // the back is drawn too, lit as the front is
    bool has_back;        // the back is drawn too, lit as a surface that faces the other way
    bool inverse_alpha;   // it blends by one minus its alpha
    bool is_soft;         // bodies pass through it, as through leaves
    lv_texture_id detail; // a finer grain over an opaque surface
    float detail_repeats; // across one repeat of the texture

    lv_texture_sampler sampler;     // of `texture` and `emissive_texture`
    lv_rgba emissive;               // added to the lit colour; black for none. Its alpha is unused
    lv_texture_id emissive_texture; // multiplies that, at the same texture coordinates
} lv_material;

typedef struct lv_vertex {
    float position[3];
    float normal[3];
    float uv[2]; // (0, 0) is the image's top left
    lv_rgba colour;
} lv_vertex;

// The triangles of one material, counter-clockwise from the front.
typedef struct lv_submesh {
    lv_material material;
    LV_ARRAY(uint32_t) indices;
} lv_submesh;

// A lamp or a flame.
typedef struct lv_light {
    lv_vec3 position, colour;
    double intensity;
    double falloff; // metres
} lv_light;

// A door, window or hatch in a building.
typedef struct lv_shell_portal {
    lv_polygon polygon;
    size_t doorway; // an index into the list that each building has
} lv_shell_portal;

// Zero is the empty model, ready for lv_model_add.
typedef struct lv_model {
    LV_ARRAY(lv_vertex) vertices;
    LV_ARRAY(lv_submesh) submeshes;
    LV_ARRAY(struct lv_model_part) parts; // drawn as well as its own triangles
    lv_aabb bounds;                       // of both; zero while it is empty

    LV_ARRAY(lv_light) lights;
    LV_ARRAY(lv_shell_portal) portals;
    lv_arena arena; // holds their corners

    struct lv_model *next_lod; // owned; stands in when the model's radius on screen is under `next_lod_below` pixels
    double next_lod_below;

    // Set by lv_model_list_meshes.
    LV_ARRAY(struct lv_model *) meshes; // itself, and then every level of it and of its pieces
    size_t number;                      // of a mesh in that list

    bool out_of_memory; // something could not be added
} lv_model;

// How a mesh turns as the eye moves. Each brings one of its axes as near as it can to the line of sight.
typedef enum lv_facing {
    LV_FACING_FIXED,
    LV_FACING_EYE,     // +Y, with no roll
    LV_FACING_ABOUT_X, // +Z
    LV_FACING_ABOUT_Y, // +X
    LV_FACING_ABOUT_Z, // +Y: an upright card
} lv_facing;

typedef struct lv_lod {
    lv_model mesh; // may be empty
    double until;  // it is used up to this distance, which visibility/model_lod.h says how to measure
    lv_facing facing;
} lv_lod;

// A part of a model, with a mesh and a transform of its own, such as one part of a dat Setup.
typedef struct lv_model_part {
    lv_transform transform; // in the model
    lv_vec3 scale;          // applied before the transform. Only a static part's may differ from 1, 1, 1
    LV_ARRAY(lv_lod) lods;  // nearest first; at least one
    bool is_static;         // it has one level of detail, which never turns, so it can be batched with the others

    // For choosing the level of detail.
    lv_vec3 centre; // in the part: the point that distance is measured to
    double size;    // the factor by which its meshes have been scaled, so that distances can be too
} lv_model_part;

static inline bool lv_model_is_empty(const lv_model *model) {
    return !model->vertices.count && !model->parts.count;
}

// Its own, and not those of its pieces.
static inline size_t lv_model_triangles(const lv_model *model) {
    size_t indices = 0;
    for (size_t i = 0; i < model->submeshes.count; i++)
        indices += model->submeshes.items[i].indices.count;
    return indices / 3;
}

static inline lv_vec3 lv_vertex_position(const lv_vertex *vertex) {
    return (lv_vec3){vertex->position[0], vertex->position[1], vertex->position[2]};
}

// Where one of a part's vertices is in the model.
static inline lv_vec3 lv_part_position(const lv_model_part *part, const lv_vertex *vertex) {
    return lv_transform_apply(part->transform, lv_vec3_multiply(lv_vertex_position(vertex), part->scale));
}

// A model's own mesh, as a part.
#define LV_UNMOVED_PART ((lv_model_part){.transform = {.rotation.w = 1}, .scale = {1, 1, 1}})

// The unit normal of a surface that has been scaled. It uses the inverse scale times the determinant, so that a scale
// of zero does no harm.
static inline lv_vec3 lv_scaled_normal(lv_vec3 normal, lv_vec3 s) {
    const lv_vec3 factors = lv_vec3_scale((lv_vec3){s.y * s.z, s.z * s.x, s.x * s.y}, s.x * s.y * s.z < 0 ? -1 : 1);
    return lv_vec3_normalise(lv_vec3_multiply(normal, factors));
}

// Of the triangle with these three indices. Its length is twice the area.
static inline lv_vec3 lv_face_normal(const lv_vertex *vertices, const uint32_t corners[3]) {
    return lv_triangle_normal(
        &(lv_triangle){{lv_vertex_position(&vertices[corners[0]]), lv_vertex_position(&vertices[corners[1]]),
                        lv_vertex_position(&vertices[corners[2]])}});
}

static inline lv_vertex lv_vertex_make(lv_vec3 position, lv_vec3 normal, lv_vec2 uv, lv_rgba colour) {
    return (lv_vertex){{(float)position.x, (float)position.y, (float)position.z},
                       {(float)normal.x, (float)normal.y, (float)normal.z},
                       {(float)uv.x, (float)uv.y},
                       colour};
}

// Adds a convex polygon, as a fan from its first corner. A maker checks `out_of_memory` once, at the end.
void lv_model_add(lv_model *model, const lv_material *material, const lv_vertex *corners, size_t count);

// Adds triangles that share their vertices: three indices for each.
void lv_model_add_mesh(lv_model *model, const lv_material *material, const lv_vertex *vertices, size_t vertex_count,
                       const uint32_t *indices, size_t index_count);

// Takes over the piece. One that has nothing to draw at any distance is dropped.
void lv_model_add_part(lv_model *model, lv_model_part part);

// Static batching: moves the triangles of the static parts into the model's own mesh, so that they take one draw for
// each material. The model looks the same and keeps its bounds, but those parts are gone.
void lv_model_batch_static_parts(lv_model *model);

// For a finished model, which must then stay where it is. The numbers are the same whenever it is made again.
void lv_model_list_meshes(lv_model *model);

// Its memory, with that of its parts and levels of detail.
size_t lv_model_bytes(const lv_model *model);

// Leaves the empty model.
void lv_model_free(lv_model *model);
