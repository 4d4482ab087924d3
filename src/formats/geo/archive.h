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

// The extensions of rasters, by how likely they are to hold heights.
#define LV_DEM_EXTENSIONS                                                                                              \
    ".tif .tiff .hgt .asc .dem .dt0 .dt1 .dt2 .bt .ter .img .bil .bsq .bip .flt .sdat .grd .nc .gpkg .rst .ers .hf2"
#define LV_SAMPLE_EXTENSIONS ".xyz .r16 .r32 .raw .r8 .exr .jp2 .adf"
#define LV_PICTURE_EXTENSIONS ".png .pgm .ppm .jpg .jpeg .webp .bmp .tga"

// A zeroed archive is closed.
typedef struct lv_archive {
    char *name;     // of the raster, for GDAL; see sources.h
    lv_bytes bytes; // the raster's file, once it has been unpacked
    bool is_in_memory;
} lv_archive;

// Fails unless the archive holds exactly one raster, or one of elevations. The caller closes it even on failure.
bool lv_archive_open(lv_archive *archive, const lv_file *file, lv_error *err);
void lv_archive_close(lv_archive *archive);

// Returns the name of the raster, for the caller to free, and sets its size in bytes, without unpacking it. The size of
// a .gz file is only what its last bytes claim. NULL on failure.
char *lv_archive_peek(const lv_file *file, uint64_t *size, lv_error *err);

// Unpacks the raster, of at most LV_RASTER_MAX_FILE bytes, for a reader other than GDAL. The caller closes the file
// before the archive.
lv_file *lv_archive_unpack(lv_archive *archive, lv_error *err);

// Returns GDAL's name for the first file in a .zip file that has one of these extensions, for the caller to free. NULL
// if there is none.
char *lv_archive_find(const char *path, const char *extensions);
