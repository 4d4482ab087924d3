// Levels of detail for models that bring none.
#pragma once

#include "model/model.h"

// Gives `next_lod` meshes to the model's own triangles, unless they have some, and to the last level of each piece.
// Each strays by about a pixel where it takes over. A floor stays in its plane, so that it still wins against the
// ground. It only reads the meshes that are there, and sets `out_of_memory` if it cannot finish.
void lv_model_simplify(lv_model *model);
