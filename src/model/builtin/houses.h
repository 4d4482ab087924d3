// The built-in buildings.
#pragma once

#include "model/builtin.h"
#include "model/builtin/pen.h"

void lv_make_house(lv_builtin which, lv_detail detail, lv_model *model);
