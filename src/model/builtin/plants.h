// The built-in scenery: trees, bushes and boulders. Each reaches a little below its origin, to stand on a slope.
#pragma once

#include "model/builtin.h"
#include "model/builtin/pen.h"

void lv_make_plant(lv_builtin which, lv_detail detail, lv_model *model);
