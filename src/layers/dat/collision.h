// What a dat model collides by: its physics polygons if any part has them, else its cylinders, else its spheres. With
// none of these it can be walked through. What is drawn never counts.
#pragma once

#include "layers/dat/faces.h"

// Fills in an empty model with those triangles. Cylinders and spheres are faceted, to within 1% of their radius.
void lv_dat_load_collision(lv_dat_database *database, lv_model_id id, lv_model *model);
