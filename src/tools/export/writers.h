// The writer of each export format. export.c chooses one by the extension.
#pragma once

#include "tools/export/job.h"

// Binary glTF 2.0: one file with its textures in it, and a node for each copy of a mesh.

// Fails, before it writes anything, if the file would be over the format's 4 GiB.
bool lv_export_glb(lv_export_job *job, lv_error *err);

// Wavefront OBJ, with NAME.mtl beside it and its textures in NAME_files. Each copy of a mesh is written out in full.

enum { LV_OBJ_MAX_TRIANGLES = 200000000 }; // which make some 20 GB of text

// Fails, before it writes anything, if there would be more.
bool lv_export_obj(lv_export_job *job, lv_error *err);

// The samples of the land as a heightmap, written a row at a time.

// Of 16 bits, with a note of their scale (formats/heightmap/sidecar.h).
bool lv_export_png(lv_export_job *job, lv_error *err);
bool lv_export_r16(lv_export_job *job, lv_error *err);

// Of 32-bit floats, in the place that the source's file had, or else at the world's own coordinates.
bool lv_export_geotiff(lv_export_job *job, lv_error *err);
