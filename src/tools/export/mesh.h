// A mesh on its way out: a chunk of ground, the sea, or a model. It is Z up, and in doubles until it is written.
#pragma once

#include "model/model.h"
#include "tools/export/materials.h"

typedef struct lv_export_vertex {
    lv_vec3 position, normal; // the normal is of unit length
    lv_vec2 uv;               // (0, 0) is the image's top left
    lv_rgba colour;
} lv_export_vertex;

typedef struct lv_export_submesh {
    size_t material; // in the export's list
    bool is_painted; // its vertices' colours multiply that. Otherwise they are not used
    LV_ARRAY(uint32_t) indices;
} lv_export_submesh;

// Zero is empty. A maker checks `out_of_memory` once, at the end.
typedef struct lv_export_mesh {
    LV_ARRAY(lv_export_vertex) vertices;
    LV_ARRAY(lv_export_submesh) submeshes;
    bool out_of_memory;
} lv_export_mesh;

// Its corners run counter-clockwise from the front. One that names a vertex twice is dropped.
void lv_export_mesh_add(lv_export_mesh *mesh, size_t finish, bool is_painted, const uint32_t corners[3]);

void lv_export_mesh_free(lv_export_mesh *mesh);

// Into the axes of glTF and OBJ. Subtracting from zero never gives a negative zero.
static inline lv_vec3 lv_y_up(lv_vec3 v) {
    return (lv_vec3){v.x, v.z, 0 - v.y};
}

// A model as one mesh, with each of its pieces in its place and at its finest level.

// Fills in an empty mesh. A part of one colour has that in its finish. With `may_paint` the others keep their vertices'
// colours; without it, each of their triangles gets a finish of about its mean colour.
void lv_export_mesh_of_model(lv_world *world, lv_model_id id, bool may_paint, lv_export_materials *materials,
                             lv_export_mesh *mesh);
