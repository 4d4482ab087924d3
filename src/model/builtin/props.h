// The built-in objects that furnish a village.
#pragma once

#include "model/builtin.h"
#include "model/builtin/pen.h"

void lv_make_prop(lv_builtin which, lv_detail detail, lv_model *model);
void lv_make_ball(lv_builtin which, lv_detail detail, lv_model *model);

// Draws one where the pen stands, as part of another model.
void lv_draw_prop(lv_builtin which, lv_pen pen);
