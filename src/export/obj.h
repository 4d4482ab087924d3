// Wavefront OBJ, with NAME.mtl beside it and its textures in NAME_files. Each copy of a mesh is written out in full.
#pragma once

#include "export/job.h"

enum { LV_OBJ_MOST_TRIANGLES = 200000000 }; // which make some 20 GB of text

// Fails, before it writes anything, if there would be more.
bool lv_export_obj(lv_export_job *job, lv_error *err);
