// Finds the files of a terrain that is a folder, a list in a scene, or several files that were opened together.
#pragma once

#include "scene/scene.h"

// The file, the folder or the path list of a scene's heightmap.
static inline const char *lv_scene_heightmap(const lv_scene *scene) {
    return scene->tiles ? scene->tiles : scene->terrain;
}

// Sets the terrain to one or more files and folders. False when memory ran out.
bool lv_scene_take_sources(lv_scene *scene, const lv_paths *sources);

// Returns true if the folder has dat files, or has no tiles either. It may be missing.
bool lv_is_dat_folder(const char *folder);

// Sets the terrain of a scene that has no file, from a path list: to the tiles in it, or if there are not several, to
// the one file that is most likely to be meant.
bool lv_scene_take_path_list(lv_scene *scene, const char *list, lv_error *err);

// Adds the heightmap files of a scene, with each folder replaced by its tiles. The folders are recorded in `inputs`, so
// that a new tile is noticed. Fails if there is no file.
bool lv_scene_list_tiles(const lv_scene *scene, lv_inputs *inputs, lv_paths *tiles, lv_error *err);
