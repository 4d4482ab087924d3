// The functions that build each built-in model.
#pragma once

#include "model/builtin/builtin.h"
#include "model/builtin/mesh_builder.h"

// The built-in buildings.

void lv_make_house(lv_builtin which, lv_detail detail, lv_model *model);

// The built-in scenery: trees, bushes and boulders. Each reaches a little below its origin, to stand on a slope.

void lv_make_plant(lv_builtin which, lv_detail detail, lv_model *model);

// The built-in objects that furnish a village.

void lv_make_prop(lv_builtin which, lv_detail detail, lv_model *model);
void lv_make_ball(lv_builtin which, lv_detail detail, lv_model *model);

// Draws one where the pen stands, as part of another model.
void lv_draw_prop(lv_builtin which, lv_mesh_builder builder);

// The inside of the inn that can be entered: its ground floor, and the stairs and stores of its cellar and pit.

// Metres. The door is in the middle of the +Y wall.
#define LV_INN_WIDTH 13.0
#define LV_INN_DEPTH 8.0
#define LV_INN_STOREY 3.1
#define LV_INN_WALL 0.4
#define LV_INN_DOOR_WIDTH 1.5
#define LV_INN_DOOR_HEIGHT 2.3

// The cellar's lining ends under the inner faces of the walls, so no ground is left to come up through the floor.
#define LV_INN_CELLAR ((lv_aabb){{-5.8, -3.3, -3}, {5.8, 3.3, 0}})
#define LV_INN_PIT ((lv_aabb){{-1.5, 0.2, -6}, {4.5, 3.3, -3}}) // a walker fits between its rail and the east wall

void lv_make_inn_interior(lv_model *model);
