// Exports a world as a mesh, a heightmap or a scene file. The path's extension selects the format. It needs no GL.
//
//     lv_error err;
//     if (!lv_export(world, "town.glb", &(lv_export_options){.max_error = 0.1}, &err))
//         fprintf(stderr, "%s\n", err.message);
//
// To add a format, declare its writer in writers.h, add a row to FORMATS in export.c, and add its extension to
// LV_EXPORT_EXTENSIONS below. A mesh writer gets its geometry from export_scene.h, as obj.c does, and a heightmap
// writer goes in heights.c. Every writer creates its files with lv_export_add_file (job.h).
#pragma once

#include "tools/export/engine.h"
#include "world/subject.h"

#define LV_EXPORT_EXTENSIONS ".glb, .obj, .png, .r16, .r32, .exr, .tif or .json"

// Zero is the default for every member.
typedef struct lv_export_options {
    bool has_region; // not allowed for a scene file
    lv_rect region;  // in world space. Terrain is kept in whole cells, and an instance if its origin is inside

    lv_kinds hidden; // left out of a mesh, or of an engine's table, which by default has buildings and objects

    // These are for heightmaps only.
    int cols, rows;           // resample to this many samples over the same bounds. Give both or neither
    lv_engine engine;         // write what this engine imports, and a table of the placed objects
    lv_engine_report *report; // with an engine, receives the numbers for its importer. May be NULL

    // These are for meshes only.
    double max_error;          // metres of vertical error allowed in the terrain. The default is the exact triangles
    const lv_subject *subject; // to export in place of the world
    bool is_at_origin;         // move the subject there

    // Content is copied only from the world's own folder and from these folders. A folder may also be given by a file
    // in it. A scene file refers to any other files by their paths, and every other format refuses to export them.
    lv_paths include_from;

    const lv_inputs *inputs;                       // files that must not be overwritten
    lv_log log;                                    // receives a warning for whatever the format cannot represent
    void (*progress)(void *user, double fraction); // called on the caller's thread
    void *user;
} lv_export_options;

// Checks that the path's extension names a format, and that the options suit that format. It needs no world, so a
// command can fail before it opens one.
bool lv_export_check(const char *path, const lv_export_options *options, lv_error *err);

// Calls lv_export_check, and then writes the file and its companion files, such as an OBJ's MTL. Companion files are
// never written through a link, and replace only files of the same name from an earlier export to the same path. No
// existing file is replaced until all the new ones have been written.
bool lv_export(lv_world *world, const char *path, const lv_export_options *options, lv_error *err);
