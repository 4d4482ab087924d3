// The raster inside a .zip or .gz file.
//
//     lv_archive archive;
//     if (lv_archive_open(&archive, file, err))
//         dataset = lv_dataset_open(archive.name, LV_FOR_HEIGHTS, &files, err);
//     ...
//     lv_archive_close(&archive);
#pragma once

#include "os/file.h"

#define LV_ARCHIVE_EXTENSIONS ".zip .gz"

// A zeroed archive is closed.
typedef struct lv_archive {
    char *name;     // of the raster, for GDAL; see sources.h
    lv_bytes bytes; // the raster's file, once it has been unpacked
    bool is_in_memory;
} lv_archive;

// Fails unless the archive holds exactly one raster, or one of elevations. The caller closes it even on failure.
bool lv_archive_open(lv_archive *archive, const lv_file *file, lv_error *err);
void lv_archive_close(lv_archive *archive);

// Unpacks the raster, of at most LV_RASTER_MAX_FILE bytes, for a reader other than GDAL. The caller closes the file
// before the archive.
lv_file *lv_archive_unpack(lv_archive *archive, lv_error *err);
