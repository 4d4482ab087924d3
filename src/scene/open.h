// Opening a world from a path. This is where file formats, content layers and the world meet.
//
//     lv_error err;
//     lv_world *world = lv_world_open("village.json", &(lv_open_options){.log = log}, &err);
//     if (world)
//         printf("%zu objects\n", lv_scene_of(world)->objects.count);
//     lv_world_close(world);
//
// A file that is not a scene gets a scene of just its terrain, so options and scene keys are one set of settings.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "scene/scene_layer.h"

// The path that means the demo island.
#define LV_DEMO "demo"

// `path` is LV_DEMO, a scene file, a heightmap, a map file, a folder of tiles or of dat files, one dat file, or a path
// list (os/path.h). A file's signature decides which, or its extension if the format has no signature. The world keeps
// `options->log` and `options->importer`, so what they point to must outlive it. It keeps no other pointer from the
// options.
lv_world *lv_world_open(const char *path, const lv_open_options *options, lv_error *err);

// The last step of lv_world_open, for a heightmap that has been loaded. Takes ownership of the map and the scene, also
// when it fails. The settings come from the scene; only `log`, `inputs` and `importer` are taken from `options`.
lv_world *lv_world_of_heightmap(lv_heightmap map, const char *assumed, lv_scene scene, const lv_open_options *options,
                                lv_error *err);
