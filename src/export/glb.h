// Binary glTF 2.0: one file with its textures in it, and a node for each copy of a mesh.
#pragma once

#include "export/job.h"

// Fails, before it writes anything, if the file would be over the format's 4 GiB.
bool lv_export_glb(lv_export_job *job, lv_error *err);
