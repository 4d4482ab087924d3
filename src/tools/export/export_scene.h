// All that a mesh file holds: meshes, and where their copies stand. Meshes are made as they are visited, a few at a
// time, so a map of any size needs little memory.
#pragma once

#include "tools/export/chunk.h"
#include "tools/export/job.h"
#include "tools/export/materials.h"

enum { LV_CARGO_MOST_THINGS = 1000000 }; // other programs give up long before

// Furniture goes with its room.
typedef enum lv_cargo_group {
    LV_GROUP_TERRAIN,
    LV_GROUP_WATER,
    LV_GROUP_BUILDINGS,
    LV_GROUP_LININGS,
    LV_GROUP_OBJECTS,
    LV_GROUP_SCENERY,
    LV_GROUP_ROOMS,
    LV_GROUP_DUNGEONS,
    LV_GROUPS
} lv_cargo_group;

const char *lv_cargo_group_name(lv_cargo_group group);

// One copy of a mesh.
typedef struct lv_placing {
    lv_model_id model;
    lv_frame frame; // in the world
    double scale;
    const char *name; // NULL if it goes by its mesh's
    lv_cargo_group group;
    uint32_t order; // in which it was found
} lv_placing;

typedef struct lv_cargo {
    lv_export_job *job;
    bool may_paint;              // as lv_prop_mesh has it
    lv_finishes finishes;        // of the meshes that have been visited
    LV_ARRAY(lv_placing) things; // by model
    lv_arena names;
    bool has_sea;
    lv_solids solids;
    lv_thinning *thinning;
} lv_cargo;

// Finds the things, and plans any thinning. The caller frees the cargo even on failure.
bool lv_cargo_gather(lv_cargo *cargo, lv_export_job *job, bool may_paint, lv_error *err);
void lv_cargo_free(lv_cargo *cargo);

// A mesh that has triangles, and its copies. It is good only during the visit.
typedef struct lv_load {
    const lv_export_mesh *mesh;
    const char *name;
    const lv_placing *placings;
    size_t count;
} lv_load;

typedef bool lv_load_visitor(void *context, const lv_load *load, lv_error *err);

// Visits the same loads in the same order every time, and stops when a visit fails. It fails if there are none.
// Progress runs between the two shares.
bool lv_cargo_visit(lv_cargo *cargo, lv_load_visitor *visit, void *context, double from, double to, lv_error *err);
