// The generators of the built-in models, and the dimensions that they share. Private to this folder. Each lv_make
// function adds one level of detail to an empty model.
#pragma once

#include "model/builtin/builtin.h"
#include "model/builtin/mesh_builder.h"

// Buildings.
void lv_make_house(lv_builtin builtin, lv_detail detail, lv_model *model);

// Trees, bushes and boulders. Each extends a little below its origin, so that it can stand on a slope.
void lv_make_plant(lv_builtin builtin, lv_detail detail, lv_model *model);

// The small objects of a village.
void lv_make_prop(lv_builtin builtin, lv_detail detail, lv_model *model);
void lv_make_ball(lv_builtin builtin, lv_detail detail, lv_model *model);

// Adds a prop at the builder's origin, as part of another model.
void lv_add_prop(lv_builtin builtin, lv_mesh_builder builder);

// ---- The interior of LV_CELLAR_INN: its ground floor, its cellar, and a deeper pit in the cellar

// Metres. The door is in the middle of the +Y wall.
#define LV_INN_WIDTH 13.0
#define LV_INN_DEPTH 8.0
#define LV_INN_STOREY 3.1
#define LV_INN_WALL 0.4
#define LV_INN_DOOR_WIDTH 1.5
#define LV_INN_DOOR_HEIGHT 2.3

// The cellar's lining ends under the inner faces of the walls, so that no terrain is left to show through the floor.
#define LV_INN_CELLAR ((lv_aabb){{-5.8, -3.3, -3}, {5.8, 3.3, 0}})
#define LV_INN_PIT ((lv_aabb){{-1.5, 0.2, -6}, {4.5, 3.3, -3}}) // a character fits between its rail and the east wall

void lv_make_inn_interior(lv_model *model);
