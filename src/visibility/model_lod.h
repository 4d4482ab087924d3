// Chooses the meshes that stand for a thing in one picture: their levels of detail, and which way cards turn.
//
// A piece's levels go by the game's measure: the distance to its centre, over its scale, less 50 m. With `is_retail`
// that is followed to the letter, so things vanish. Otherwise each level lasts several times as far, further still
// when zoomed in, and the last one that shows anything lasts for ever. Any mesh gives way to its simpler one
// when its thing is small on screen. A top view has the first level of everything.
#pragma once

#include "visibility/draw_list.h"
#include "visibility/quality.h"

typedef struct lv_lod_rule {
    const lv_view *view;
    const lv_quality *quality;
    bool is_retail, is_indoors;
} lv_lod_rule;

// Appends an item for each mesh of a model whose static parts have been batched. `pixels` is the thing's radius on
// screen. False when memory ran out.
bool lv_lod_select(const lv_lod_rule *rule, const lv_instance *instance, const lv_model *model, double pixels,
                   lv_draw_items *items);

// Where a piece stands when its model has this frame and scale.
lv_transform lv_part_transform(const lv_model_part *part, lv_transform transform, double scale);
