// Finds the tiles in a folder, or among files that were dropped together. Downloads and exports also hold sidecars,
// previews, masks and other layers. All of these are told apart by their names, so no file is opened.
#pragma once

#include "formats/geo/dataset.h"

// Adds the folder's tiles, which may be none. Subfolders are searched if the folder itself has none. Each folder that
// was read is added to `folders`, which may be NULL.
bool lv_mosaic_list_folder(const char *folder, lv_dataset_use use, lv_paths *tiles, lv_paths *folders, lv_error *err);

// Adds each source that is a file, and the tiles of each that is a folder. Fails if a folder has none.
bool lv_mosaic_list(const lv_paths *sources, lv_dataset_use use, lv_paths *tiles, lv_paths *folders, lv_error *err);

// Removes the files that are not tiles of the one set that is most likely to be meant. Fails if two are as likely.
bool lv_mosaic_choose_tiles(lv_paths *files, lv_dataset_use use, lv_error *err);
