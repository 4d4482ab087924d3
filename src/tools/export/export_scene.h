// All that a mesh file holds: meshes, and where their copies stand. Meshes are made as they are visited, a few at a
// time, so a map of any size needs little memory.
#pragma once

#include "tools/export/chunk.h"
#include "tools/export/job.h"
#include "tools/export/materials.h"

enum { LV_EXPORT_MAX_INSTANCES = 1000000 }; // other programs give up long before

// Furniture goes with its room.
typedef enum lv_export_group {
    LV_GROUP_TERRAIN,
    LV_GROUP_WATER,
    LV_GROUP_BUILDINGS,
    LV_GROUP_LININGS,
    LV_GROUP_OBJECTS,
    LV_GROUP_SCENERY,
    LV_GROUP_ROOMS,
    LV_GROUP_DUNGEONS,
    LV_GROUPS
} lv_export_group;

const char *lv_export_group_name(lv_export_group group);

// One copy of a mesh.
typedef struct lv_export_node {
    lv_model_id model;
    lv_transform transform; // in the world
    double scale;
    const char *name; // NULL if it goes by its mesh's
    lv_export_group group;
    uint32_t order; // in which it was found
} lv_export_node;

typedef struct lv_export_scene {
    lv_export_job *job;
    bool may_paint;                 // as lv_export_mesh_of_model has it
    lv_export_materials materials;  // of the meshes that have been visited
    LV_ARRAY(lv_export_node) nodes; // by model
    lv_arena names;
    bool has_sea;
    lv_collision_world collision;
    lv_decimation *decimation;
} lv_export_scene;

// Finds the things, and plans any thinning. The caller frees the cargo even on failure.
bool lv_export_scene_gather(lv_export_scene *scene, lv_export_job *job, bool may_paint, lv_error *err);
void lv_export_scene_free(lv_export_scene *scene);

// A mesh that has triangles, and its copies. It is good only during the visit.
typedef struct lv_mesh_batch {
    const lv_export_mesh *mesh;
    const char *name;
    const lv_export_node *nodes;
    size_t count;
} lv_mesh_batch;

typedef bool lv_mesh_batch_visitor(void *context, const lv_mesh_batch *load, lv_error *err);

// Visits the same loads in the same order every time, and stops when a visit fails. It fails if there are none.
// Progress runs between the two shares.
bool lv_export_scene_visit(lv_export_scene *scene, lv_mesh_batch_visitor *visit, void *context, double from, double to,
                           lv_error *err);
