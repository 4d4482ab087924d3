// The contents of a mesh export, in a form that suits any format: meshes, and the nodes that instance them. Meshes are
// built a few at a time as they are visited, so a map of any size needs little memory.
//
//     lv_export_scene scene;
//     const bool ok = lv_export_scene_gather(&scene, job, true, err) &&
//                     lv_export_scene_visit(&scene, write_batch, stream, 0, 1, err);
//     lv_export_scene_free(&scene);
#pragma once

#include "tools/export/chunk.h"
#include "tools/export/job.h"
#include "tools/export/materials.h"

enum { LV_EXPORT_MAX_INSTANCES = 1000000 }; // other programs fail long before this

// The top-level groups of nodes. Furniture is in the group of its room.
typedef enum lv_export_group {
    LV_GROUP_TERRAIN,
    LV_GROUP_WATER,
    LV_GROUP_BUILDINGS,
    LV_GROUP_LININGS,
    LV_GROUP_OBJECTS,
    LV_GROUP_SCENERY,
    LV_GROUP_ROOMS,
    LV_GROUP_DUNGEONS,
    LV_GROUP_COUNT
} lv_export_group;

const char *lv_export_group_name(lv_export_group group);

// One instance of a mesh.
typedef struct lv_export_node {
    lv_model_id model;
    lv_transform transform; // in world space
    double scale;
    const char *name; // NULL to use the name of the mesh
    lv_export_group group;
    uint32_t order; // in which it was found, which makes the sort stable
} lv_export_node;

typedef struct lv_export_scene {
    lv_export_job *job;
    bool allow_vertex_colours;      // see lv_export_mesh_of_model
    lv_export_materials materials;  // of the meshes that have been visited so far
    LV_ARRAY(lv_export_node) nodes; // sorted by model
    lv_arena names;
    bool has_sea;
    lv_collision_world collision;
    const lv_bvh *cutouts; // its own
    lv_decimation *decimation;
} lv_export_scene;

// Collects the instances, checks their files against the allow list, and plans any decimation. The caller frees the
// scene even on failure.
bool lv_export_scene_gather(lv_export_scene *scene, lv_export_job *job, bool allow_vertex_colours, lv_error *err);
void lv_export_scene_free(lv_export_scene *scene);

// A mesh that has triangles, and all of its nodes. It is valid only during the call to the visitor.
typedef struct lv_mesh_batch {
    const lv_export_mesh *mesh;
    const char *name;
    const lv_export_node *nodes;
    size_t count;
} lv_mesh_batch;

typedef bool lv_mesh_batch_visitor(void *context, const lv_mesh_batch *batch, lv_error *err);

// Visits the same batches in the same order every time, and stops when the visitor fails. It also fails if there are no
// batches. The job's progress runs from the fraction `from` to the fraction `to`.
bool lv_export_scene_visit(lv_export_scene *scene, lv_mesh_batch_visitor *visit, void *context, double from, double to,
                           lv_error *err);
