// The tiles of an image, for imagery.c. Each is an lv_imagery of its own, and only some are open at a time.
#pragma once

#include "formats/imagery/imagery.h"

typedef struct lv_image_tiles lv_image_tiles;

// Sets `info`, whose CRS the caller frees. The tiles' sidecars are added to `files`. The log must outlive the tiles.
lv_image_tiles *lv_image_tiles_open(const lv_paths *paths, lv_log log, lv_imagery_info *info, lv_paths *files,
                                    lv_error *err);
void lv_image_tiles_close(lv_image_tiles *tiles);

// Fills a window whose corner, step and pixels have been set. Where there is no tile, it stays clear. Thread-safe.
bool lv_image_tiles_read(lv_image_tiles *tiles, lv_imagery_window *window, lv_error *err);
