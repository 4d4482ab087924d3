// Reading an image file of any supported format. This is the folder's main header; save.h writes images.
//
//     lv_file *file = lv_file_open("grass.jpg", err);
//     lv_image image;
//     if (file && lv_image_file_load(file, &image, err)) {
//         printf("%d x %d\n", image.width, image.height);
//         lv_image_free(&image);
//     }
//     lv_file_close(file);
//
// The format is detected by its signature, or failing that by the file's extension. Samples are returned as stored:
// gamma, colour profiles and the EXIF orientation are not applied.
//
// To add a format, write its lv_X_has_signature and lv_X_read in a new .c file (webp.c is a short example) and declare
// them in readers.h. Then add a row to FORMATS in load.c, and its name to LV_IMAGE_FORMATS below and to
// LV_HEIGHTMAP_FORMATS. It then works for both textures and heightmaps. Link any library in src/CMakeLists.txt.
#pragma once

#include "image/raster.h"
#include "os/file.h"

// For messages.
#define LV_IMAGE_FORMATS "PNG, JPEG, WebP, BMP, TGA, PGM, TIFF or EXR"

// Return true if the file's content, or its extension, is that of a supported format.
bool lv_image_file_has_signature(const lv_file *file);
bool lv_image_file_has_extension(const char *path);

// Reads the samples in the file's own type and channels. On failure the raster is empty. Errors do not name the file.
bool lv_image_file_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Reads the file as 8-bit RGBA, for display. On failure the image is empty. Errors name the file.
bool lv_image_file_load(const lv_file *file, lv_image *image, lv_error *err);
