// A model as one mesh, with each of its pieces in its place and at its finest level.
#pragma once

#include "export/finishes.h"
#include "export/mesh.h"

// Fills in an empty mesh. A part of one colour has that in its finish. With `may_paint` the others keep their vertices'
// colours; without it, each of their triangles gets a finish of about its mean colour.
void lv_prop_mesh(lv_world *world, lv_model_id id, bool may_paint, lv_finishes *finishes, lv_export_mesh *mesh);
