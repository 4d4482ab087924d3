// Sorts the instances of a draw list into batches, each a mesh and a range of instances, and works out their vertex
// attributes. That is all of the renderer's work that grows with the number of instances. It uses no GL, so it can be
// done on the thread that builds the list.
#pragma once

#include "core/hashmap.h"
#include "visibility/draw_list.h"

// The vertex attributes of one instance.
typedef struct lv_gpu_instance {
    float rows[3][4]; // from model space to camera-relative terrain space
    float kind, tint, first_light, light_count;
    lv_shading shading;
} lv_gpu_instance;

// A mesh that the list draws or prefetches.
typedef struct lv_used_mesh {
    lv_model_id id;
    const lv_model *whole, *mesh;
    double distance, pixels_per_metre; // of its nearest instance, and its largest scale on screen

    // Only the batching uses these.
    lv_sphere bounds;
    double reach; // from its origin
    bool has_blended;
    lv_span instances;
} lv_used_mesh;

// Which of a mesh's submeshes a batch draws, and how.
typedef enum lv_batch_use {
    LV_USE_OPAQUE,        // the opaque and alpha-tested ones
    LV_USE_WIREFRAME,     // all
    LV_USE_UNSORTED,      // the blended ones, in any order
    LV_USE_SORTED,        // the blended ones, after the batches before it
    LV_USE_FADED,         // all, blended and sorted
    LV_USE_PARTICLES,     // all
    LV_USE_CASTER,        // those that cast a shadow
    LV_USE_COARSE_CASTER, // the same, with the thumbnails of their textures
    LV_BATCH_USES
} lv_batch_use;

// The minimum alpha at which a blended surface casts a shadow.
#define LV_BLENDED_SHADOW_CUTOFF 0.5F

typedef struct lv_mesh_batch {
    size_t mesh; // of the list's `meshes`
    lv_batch_use use;
    lv_span instances;
} lv_mesh_batch;

// The batches of the outdoors, of some rooms or of a shell. Each member is a range of the list's `batches`.
typedef struct lv_batch_group {
    lv_span opaque, wireframe;
    lv_span blended;   // back to front
    lv_span particles; // one batch for each mesh, back to front within it
} lv_batch_group;

typedef struct lv_interior_batches {
    lv_batch_group rooms, shell;
} lv_interior_batches;

typedef LV_ARRAY(struct lv_batch_member) lv_batch_members;

// Zero is empty. It is valid for as long as its draw list is.
typedef struct lv_batch_list {
    LV_ARRAY(lv_used_mesh) meshes; // roughly nearest first
    LV_ARRAY(lv_gpu_instance) instances;
    LV_ARRAY(lv_mesh_batch) batches;

    LV_ARRAY(lv_draw_terrain) terrain; // the list's runs of cells, joined where they are consecutive
    bool has_sky, has_water;
    lv_batch_group outdoors;
    LV_ARRAY(lv_interior_batches) interiors; // one for each of the draw list's
    lv_span cascades[LV_MAX_CASCADES];       // the shadow casters
    lv_span sky;                             // one batch for each of the draw list's meshes

    // Only the batching uses these.
    lv_hashmap mesh_indices;
    lv_batch_members opaque, blended, casters[LV_MAX_CASCADES];
} lv_batch_list;

// Replaces the batches, and reuses their memory. False when memory ran out.
bool lv_batch_list_make(lv_batch_list *batches, const lv_draw_list *list);

void lv_batch_list_free(lv_batch_list *batches);
