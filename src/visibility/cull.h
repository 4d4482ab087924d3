// Finds the outdoor things that a picture shows, and the meshes that stand for them.
// Each function that returns bool is false when memory ran out.
#pragma once

#include "visibility/interiors.h"
#include "visibility/terrain_lod.h"

// The things in view on one landblock.
typedef struct lv_occupied_block {
    lv_tile tile;
    lv_span instances;
} lv_occupied_block;

enum { LV_PLANT_GRADES = 96 }; // of size on screen, eight to each doubling

// Set the first four members and leave the rest zero.
typedef struct lv_cull {
    lv_stream *stream;
    lv_terrain_lod *lod;     // in which it pins the ground under buildings and objects
    lv_interiors *interiors; // which it tells of doorways
    lv_draw_list *list;      // to which it adds the casters of shadows, and whose shelter it finds

    // For one frame. The caller sets the first three.
    lv_lod_rule rule;
    lv_kinds hidden;
    lv_rect range;
    lv_draw_items instances, dynamic;
    LV_ARRAY(lv_occupied_block) occupied;
    lv_aabb bounds;
    size_t triangles;                        // of all but the scenery, with their shadows
    size_t plant_triangles[LV_PLANT_GRADES]; // and of that
} lv_cull;

// `dynamic` is as lv_frame_options has it. A thing is found even if its own landblock's land is out of view.
bool lv_cull_instances(lv_cull *cull, lv_instances dynamic);

// Leaves out the scenery that is smallest on screen, until what is left has no more triangles than this.
void lv_cull_thin_scenery(lv_cull *cull, size_t max_triangles);

void lv_cull_free(lv_cull *cull);
