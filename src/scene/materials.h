// The scene key `terrain.materials`: reading it, loading its files, and writing it into an exported scene.
#pragma once

#include "formats/json/fields.h"
#include "scene/bundle.h"
#include "scene/json_writer.h"
#include "world/terrain.h"

// The list may be absent. The scene's terrain must have been read.
bool lv_scene_read_materials(const lv_field *list, lv_scene *scene);

// Gives the terrain the scene's materials, if it has any. Any drape must be open already.
bool lv_scene_open_materials(const lv_scene *scene, lv_terrain *terrain, const lv_open_options *options, lv_error *err);

// Copies the scene's materials into `bundled`, with the paths that the new file will have.
bool lv_scene_bundle_materials(const lv_scene *scene, const lv_terrain *terrain, lv_bundle *bundle,
                               lv_splat_source bundled[LV_MAX_SPLAT_MATERIALS], lv_error *err);

// Writes the key, after a comma, unless there are no materials.
void lv_json_writer_materials(lv_json_writer *out, const lv_splat_source *materials, int count);
