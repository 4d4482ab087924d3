// Writing a world as a scene file that opens to the same world.
#pragma once

#include "os/allow_list.h"
#include "world/world.h"

// Adds the folder of the file that the world was opened by: its scene, or else its heightmap.
void lv_world_allow_own_folder(const lv_world *world, lv_allow_list *allowed);

// Adds the files that its heights come from, but for dat files. False when memory ran out.
bool lv_world_list_height_files(const lv_world *world, lv_paths *files);

typedef struct lv_scene_write_options {
    const lv_inputs *inputs; // none of which is replaced, though the scene's own path is for the caller to check
    lv_allow_list *allowed;  // afterwards, lists what it refused
    bool needs_all;          // if it refuses any file, fail and write nothing
} lv_scene_write_options;

// Its heightmap, texture and models are copied beside it, unless they are in its folder already. Dat files, and what
// the allow list refuses, are named where they are. What was grown in villages is listed, so that it can be edited. The
// scene is written last, and whole or not at all.
bool lv_scene_write(const lv_world *world, const char *path, const lv_scene_write_options *options, lv_error *err);
