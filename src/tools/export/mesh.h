// A mesh that is being exported: a chunk of terrain, the sea, or a model. It is Z-up, and stays in doubles until it is
// written.
#pragma once

#include "model/model.h"
#include "tools/export/materials.h"

typedef struct lv_export_vertex {
    lv_vec3 position, normal; // the normal is a unit vector
    lv_vec2 uv;               // (0, 0) is the image's top left
    lv_rgba colour;
} lv_export_vertex;

typedef struct lv_export_submesh {
    size_t material;         // an index into lv_export_materials.all
    bool has_vertex_colours; // if false, the vertices' colours are ignored
    LV_ARRAY(uint32_t) indices;
} lv_export_submesh;

// A zeroed struct is empty. Check `out_of_memory` once, after building the mesh.
typedef struct lv_export_mesh {
    LV_ARRAY(lv_export_vertex) vertices;
    LV_ARRAY(lv_export_submesh) submeshes;
    bool out_of_memory;
} lv_export_mesh;

// Adds a triangle, which is counter-clockwise from the front. A triangle that repeats an index is dropped.
void lv_export_mesh_add_triangle(lv_export_mesh *mesh, size_t material, bool has_vertex_colours,
                                 const uint32_t corners[3]);

void lv_export_mesh_free(lv_export_mesh *mesh);

// Converts to the Y-up axes of glTF and OBJ. Subtracting from zero avoids a negative zero.
static inline lv_vec3 lv_y_up(lv_vec3 v) {
    return (lv_vec3){v.x, v.z, 0 - v.y};
}

// Fills in an empty mesh with a whole model, each part in its place and at its finest LOD. A submesh of a single
// colour gets that colour in its material. Other submeshes keep their vertex colours if `allow_vertex_colours` is set.
// Otherwise each of their triangles gets a material of roughly its mean colour.
void lv_export_mesh_of_model(lv_world *world, lv_model_id id, bool allow_vertex_colours, lv_export_materials *materials,
                             lv_export_mesh *mesh);
