// Mesh simplification: generates levels of detail (LODs) for models that have none.
#pragma once

#include "model/model.h"

// Adds a chain of `next_lod` meshes to the model's own triangles, unless they have one, and to the last LOD of each
// part. Each has an error of about one pixel at the size where it takes over. Level floors stay in their plane, so that
// they still win the depth test against the terrain. The existing vertices and indices are only read. Sets
// `out_of_memory` on failure.
void lv_model_simplify(lv_model *model);
