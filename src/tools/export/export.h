// Writing a world as a mesh, a heightmap or a scene file. It needs no GL.
//
//     lv_export(world, "town.glb", &(lv_export_options){.max_error = 0.1}, &err);
#pragma once

#include "world/world.h"

#define LV_EXPORT_EXTENSIONS ".glb, .obj, .png, .r16, .tif or .json"

// Zero is the default for each.
typedef struct lv_export_options {
    bool has_region; // not for a scene file
    lv_rect region;  // in the world. Land is kept in whole cells, and a thing if its origin is inside

    // For meshes.
    double max_error; // metres by which the ground may stray, up or down. Default: the true triangles
    lv_kinds left_out;

    // Content is taken only from the world's own folder and from these, which may also be given by a file in them. A
    // scene file names other files by their paths; any other export of them is refused.
    lv_paths include_from;

    const lv_inputs *inputs;                       // files that must not be replaced
    lv_log log;                                    // is told what a format cannot keep
    void (*progress)(void *user, double fraction); // on the caller's thread
    void *user;
} lv_export_options;

// Whether the path's extension names a format, and the options suit that. It needs no world, so it can fail at once.
bool lv_export_check(const char *path, const lv_export_options *options, lv_error *err);

// Checks, and writes the file with any that belong beside it. Those never go through a link, and replace only their
// namesakes from an earlier export to the same path. None replaces an older one until all have been written.
bool lv_export(lv_world *world, const char *path, const lv_export_options *options, lv_error *err);
