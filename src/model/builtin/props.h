// The built-in objects that furnish a village.
#pragma once

#include "model/builtin.h"
#include "model/builtin/pen.h"

void lv_make_prop(lv_builtin which, lv_detail detail, lv_model *model);
