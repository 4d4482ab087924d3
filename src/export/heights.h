// The samples of the land as a heightmap, written a row at a time.
#pragma once

#include "export/job.h"

// Of 16 bits, with a note of their scale (heightmap/note.h).
bool lv_export_png(lv_export_job *job, lv_error *err);
bool lv_export_r16(lv_export_job *job, lv_error *err);

// Of 32-bit floats, in the place that the source's file had, or else at the world's own coordinates.
bool lv_export_geotiff(lv_export_job *job, lv_error *err);
