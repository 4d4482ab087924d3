// A model: indexed triangles grouped by material, with optional parts, levels of detail (LODs), lights, portals and
// motion. Units are metres, Z is up, and the model faces +Y. A finished model is immutable, so threads may share it.
//
//     lv_model model = {0};
//     lv_vertex corners[3];
//     for (int i = 0; i < 3; i++)
//         corners[i] = lv_vertex_make(points[i], normal, uvs[i], (lv_rgba){255, 255, 255, 255});
//     lv_model_add_polygon(&model, &(lv_material){.texture = texture}, corners, 3);
//     if (!model.out_of_memory)
//         printf("%zu triangles\n", lv_model_triangle_count(&model));
//     lv_model_free(&model);
//
// Code that reads a model's geometry must visit its parts as well as its own mesh: a dat Setup may have only parts.
#pragma once

#include <stdint.h>

#include "core/arena.h"
#include "core/array.h"
#include "image/image.h"
#include "math/polygon.h"
#include "math/triangle.h"
#include "model/motion/motion.h"

// The colour of a dat texture or material that cannot be read.
#define LV_PLACEHOLDER_GREY ((lv_rgba){160, 160, 160, 255})

typedef enum lv_blend {
    LV_BLEND_OPAQUE,
    LV_BLEND_ALPHA, // ordinary alpha blending
    LV_BLEND_ADD,   // additive
    LV_BLEND_ADD_BY_ALPHA,
} lv_blend;

// The wrap mode: how texture coordinates outside 0..1 are treated.
typedef enum lv_wrap { LV_WRAP_REPEAT, LV_WRAP_CLAMP, LV_WRAP_MIRROR } lv_wrap;
enum { LV_WRAPS = LV_WRAP_MIRROR + 1 };

typedef struct lv_texture_sampler {
    lv_wrap u, v;
    bool nearest; // nearest-neighbour magnification, as for pixel art
} lv_texture_sampler;

static inline bool lv_texture_sampler_equal(lv_texture_sampler a, lv_texture_sampler b) {
    return a.u == b.u && a.v == b.v && a.nearest == b.nearest;
}

typedef struct lv_material {
    lv_texture_id texture; // multiplies the vertex colours
    lv_blend blend;
    float cutoff;         // alpha test: fragments with less alpha are discarded. Zero turns it off
    float glow;           // self-illumination, 0..1
    bool two_sided;       // back faces are drawn, lit with the front's normal
    bool has_back;        // back faces are drawn, lit with the normal reversed
    bool inverse_alpha;   // blending uses one minus alpha
    bool no_collision;    // bodies do not collide with it, as with leaves
    uint32_t surface;     // the id of the dat Surface that it comes from, or 0
    lv_texture_id detail; // a detail texture over an opaque surface, or 0
    float detail_repeats; // repeats of `detail` across one repeat of `texture`

    float scroll[2]; // repeats of the texture a second, along u and v

    lv_texture_sampler sampler;     // of `texture` and `emissive_texture`
    lv_rgba emissive;               // added to the lit colour; black for none. Its alpha is unused
    lv_texture_id emissive_texture; // multiplies `emissive`, at the same texture coordinates
} lv_material;

// What is added to a material's texture coordinates at a clock. Whole repeats are left out, to keep floats precise.
static inline lv_vec2 lv_material_scroll_at(const lv_material *material, double clock) {
    if (material->scroll[0] == 0 && material->scroll[1] == 0) // as for nearly every batch of every frame
        return (lv_vec2){0};
    return (lv_vec2){fmod(material->scroll[0] * clock, 1) + 0.0, fmod(material->scroll[1] * clock, 1) + 0.0};
}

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

// A point light, such as a lamp or a flame.
typedef struct lv_light {
    lv_vec3 position, colour;
    double intensity;
    double falloff; // metres
} lv_light;

// An opening in a building's outer shell, such as a door, window or hatch, through which rooms can be seen.
typedef struct lv_shell_portal {
    lv_polygon polygon;
    size_t doorway; // index into the building's lv_doorways
} lv_shell_portal;

// A zeroed lv_model is empty and ready to be added to.
typedef struct lv_model {
    LV_ARRAY(lv_vertex) vertices;
    LV_ARRAY(lv_submesh) submeshes;
    LV_ARRAY(struct lv_model_part) parts; // drawn in addition to the model's own triangles
    lv_aabb bounds;                       // of the triangles and the parts; zero while the model is empty

    LV_ARRAY(lv_light) lights;
    LV_ARRAY(lv_shell_portal) portals;
    const lv_motion *motion; // or NULL. Only drawing uses it: everything else meets the model as it is stored
    lv_arena arena;          // holds the portals' corners and the motion

    struct lv_model *next_lod; // owned; replaces this mesh below a screen radius of `next_lod_below` pixels
    double next_lod_below;

    // Set by lv_model_list_meshes.
    bool scrolls;                       // some material of some mesh does
    LV_ARRAY(struct lv_model *) meshes; // the model itself, then every LOD of it and of its parts
    size_t mesh_index;                  // this mesh's index in the whole model's list
    size_t triangle_count;              // this mesh's own

    bool out_of_memory; // sticky: set when anything could not be added
} lv_model;

// The billboard mode. A billboard rotates to bring one of its axes, named below, as near as it can to the line of
// sight.
typedef enum lv_facing {
    LV_FACING_FIXED,
    LV_FACING_EYE,     // +Y, with no roll
    LV_FACING_ABOUT_X, // +Z
    LV_FACING_ABOUT_Y, // +X
    LV_FACING_ABOUT_Z, // +Y: an upright card
} lv_facing;

typedef struct lv_lod {
    lv_model mesh;       // may be empty
    double max_distance; // the LOD is used up to this distance, as visibility/model_lod.h measures it
    lv_facing facing;
} lv_lod;

// A part of a model, with a mesh and a transform of its own, such as one part of a dat Setup.
typedef struct lv_model_part {
    lv_transform transform; // in the model
    lv_vec3 scale;          // applied before the transform. Only a static part's may differ from 1, 1, 1
    LV_ARRAY(lv_lod) lods;  // nearest first; at least one
    bool is_static;         // it has one LOD, is no billboard and does not move, so it can be batched
    uint32_t index;         // by which a motion refers to it
    uint32_t gfx_obj;       // the id of the dat mesh that it comes from, or 0

    // For choosing the level of detail.
    lv_vec3 centre; // in the part's space: the point that distance is measured to
    double size;    // the scale that is baked into its meshes, by which LOD distances are scaled too
} lv_model_part;

static inline bool lv_model_is_empty(const lv_model *model) {
    return !model->vertices.count && !model->parts.count;
}

// Returns true if a later step would show the model differently, apart from its particles.
static inline bool lv_model_is_moving(const lv_model *model, double step) {
    return model->scrolls || (model->motion && step < model->motion->last_step);
}

// Counts the model's own triangles, without those of its parts.
static inline size_t lv_model_triangle_count(const lv_model *model) {
    size_t indices = 0;
    for (size_t i = 0; i < model->submeshes.count; i++)
        indices += model->submeshes.items[i].indices.count;
    return indices / 3;
}

// A part's LOD, counted from 0, or its last.
static inline const lv_lod *lv_part_lod(const lv_model_part *part, size_t level) {
    return &part->lods.items[level < part->lods.count ? level : part->lods.count - 1];
}

// The same for a mesh's own chain of LODs. In a model that has parts, only the parts have levels.
static inline const lv_model *lv_mesh_lod(const lv_model *whole, const lv_model *mesh, size_t level) {
    for (; level && mesh->next_lod && !whole->parts.count; level--)
        mesh = mesh->next_lod;
    return mesh;
}

static inline lv_vec3 lv_vertex_position(const lv_vertex *vertex) {
    return (lv_vec3){vertex->position[0], vertex->position[1], vertex->position[2]};
}

// The position of one of a part's vertices in the model's space.
static inline lv_vec3 lv_part_position(const lv_model_part *part, const lv_vertex *vertex) {
    return lv_transform_apply(part->transform, lv_vec3_multiply(lv_vertex_position(vertex), part->scale));
}

// Lets code treat a model's own mesh like one of its parts.
#define LV_IDENTITY_PART ((lv_model_part){.transform = {.rotation.w = 1}, .scale = {1, 1, 1}})

// The unit normal of a surface after scaling. The normal is multiplied by the inverse scale times the absolute
// determinant, which avoids dividing by a scale of zero.
static inline lv_vec3 lv_scaled_normal(lv_vec3 normal, lv_vec3 s) {
    const lv_vec3 factors = lv_vec3_scale((lv_vec3){s.y * s.z, s.z * s.x, s.x * s.y}, s.x * s.y * s.z < 0 ? -1 : 1);
    return lv_vec3_normalise(lv_vec3_multiply(normal, factors));
}

// The normal of the triangle with these three indices. Its length is twice the triangle's area.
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

// Adds a convex polygon, as a triangle fan from its first corner. This and the functions below report failure by
// setting `out_of_memory`, which the caller checks once, at the end.
void lv_model_add_polygon(lv_model *model, const lv_material *material, const lv_vertex *corners, size_t count);

// Adds an indexed triangle list.
void lv_model_add_mesh(lv_model *model, const lv_material *material, const lv_vertex *vertices, size_t vertex_count,
                       const uint32_t *indices, size_t index_count);

// Takes ownership of the part. A part that has nothing to draw at any distance is dropped.
void lv_model_add_part(lv_model *model, lv_model_part part);

// The bounds of a part that is not static, in its own space, at every LOD and facing.
lv_aabb lv_part_own_bounds(const lv_model_part *part);

// Fills in the last members of a finished model's motion.
void lv_motion_finish(lv_motion *motion, const lv_model *model);

// Bounds that hold a copy of the model in all of its poses, without its particles. They may be empty.
lv_aabb lv_model_swept_bounds(const lv_model *model, lv_transform transform, double scale);

// Static batching: moves the triangles of the static parts into the model's own mesh, so that they take one draw call
// for each material. The model looks the same and keeps its bounds, but those parts are gone.
void lv_model_batch_static_parts(lv_model *model);

// Fills in `meshes` and each `mesh_index`. The model must be finished, and must not move in memory afterwards. The
// indices are the same every time that the model is loaded.
void lv_model_list_meshes(lv_model *model);

// Estimates the model's memory, including its parts and LODs.
size_t lv_model_bytes(const lv_model *model);

// Frees the model's contents and leaves it empty.
void lv_model_free(lv_model *model);
