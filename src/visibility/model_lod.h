// Selects the meshes to draw for an instance: the LOD of each part, and the rotation of billboards.
//
// A part's LOD is chosen by the game's metric: the distance to its centre, divided by its scale, minus 50 m. Retail
// mode follows that exactly, so distant instances vanish. Otherwise each LOD lasts several times as far, and further
// still when the view is zoomed in, and the last LOD that is not empty is used at any distance.
//
// In addition, a mesh is replaced by its `next_lod` when the instance is small on screen. A top-down view always uses
// the finest LOD.
#pragma once

#include "visibility/draw_list.h"
#include "visibility/quality.h"

typedef struct lv_lod_context {
    const lv_view *view;
    const lv_quality *quality;
    bool is_retail, is_indoors;
    lv_kinds hidden;
    double step; // of the clock

    // For a model that is being examined: every part has this LOD, or its last.
    bool has_fixed_lod;
    size_t fixed_lod;
} lv_lod_context;

// Appends an item for each mesh of a model whose static parts have been batched, in its pose at this step. `pixels` is
// the instance's radius on screen. False when memory ran out.
bool lv_lod_select(const lv_lod_context *lod_context, const lv_instance *instance, const lv_model *model, double pixels,
                   lv_draw_items *items);

// The same for a model with no motion. `placed` is complete except for its mesh.
bool lv_lod_select_placed(const lv_lod_context *lod_context, const lv_draw_instance *placed, lv_draw_items *items);
