// The writer of each export format. The FORMATS table in export.c selects one by the path's extension.
#pragma once

#include "tools/export/job.h"

// Binary glTF 2.0: one file that includes its textures, with a node for each instance of a mesh. Fails before writing
// anything if the file would exceed the format's limit of 4 GiB.
bool lv_export_glb(lv_export_job *job, lv_error *err);

enum { LV_OBJ_MAX_TRIANGLES = 200000000 }; // about 20 GB of text

// Wavefront OBJ, with NAME.mtl beside it and its textures in NAME_files. Each instance of a mesh is written out in
// full. Fails before writing anything if there would be more than LV_OBJ_MAX_TRIANGLES.
bool lv_export_obj(lv_export_job *job, lv_error *err);

// 16-bit heightmaps, written a row at a time, with their scale in sidecar metadata (formats/heightmap/sidecar.h).
bool lv_export_png(lv_export_job *job, lv_error *err);
bool lv_export_r16(lv_export_job *job, lv_error *err);

// Heights in metres as 32-bit floats, with the same metadata.
bool lv_export_r32(lv_export_job *job, lv_error *err);
bool lv_export_exr(lv_export_job *job, lv_error *err);

// A 32-bit float heightmap. It keeps the georeference of the source file, or else uses the world's own coordinates.
bool lv_export_geotiff(lv_export_job *job, lv_error *err);
