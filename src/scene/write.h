// Exporting a world as a scene file that opens to the same world.
#pragma once

#include "os/allow_list.h"
#include "world/world.h"

// Allows the folder of the file that the world was opened from: its scene file, or else its heightmap.
void lv_world_allow_own_folder(const lv_world *world, lv_allow_list *allowed);

// Adds the heightmap or its tiles, and their sidecars, to `files`. Other terrain adds nothing. False when memory ran
// out.
bool lv_world_list_height_files(const lv_world *world, lv_paths *files);

typedef struct lv_scene_write_options {
    const lv_inputs *inputs; // these are never overwritten; the caller checks the scene's own path
    lv_allow_list *allowed;  // afterwards, lists the files that it refused
    bool fail_if_refused;    // fail and write nothing if the allow list refuses any file
} lv_scene_write_options;

// Writes the scene, and copies its heightmap, texture and models beside it unless they are in its folder already. Dat
// files, and files that the allow list refuses, are referred to where they are. Generated village buildings are written
// as objects, so that they can be edited. The scene file is written last, and atomically.
bool lv_scene_write(const lv_world *world, const char *path, const lv_scene_write_options *options, lv_error *err);
