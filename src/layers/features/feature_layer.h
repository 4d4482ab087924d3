// The content layer of map files: buildings, the markings on the ground, woods and place names. This is the folder's
// main header.
//
//     lv_feature_files files = {0};
//     // ... lv_feature_file_load each
//     lv_content_layer *layer = lv_feature_layer_new(files, world, log, &err);
//     ok = layer && lv_world_add_layer(world, layer, &err);
//
// projection.h brings a file into terrain space, and meaning.h says what each feature is. A building is a few numbers
// (building.h) until something asks for its model (building_mesh.h).
//
// To show another tag, add a row to a table in meaning.c or style.c.
#pragma once

#include "formats/features/features.h"
#include "world/world.h"

typedef LV_ARRAY(lv_feature_file) lv_feature_files;

void lv_feature_files_free(lv_feature_files *files);

// Takes ownership of the files, also when it fails. Bad features are left out, with one warning for each file.
lv_content_layer *lv_feature_layer_new(lv_feature_files files, const lv_world *world, lv_log log, lv_error *err);

// The world's map files, or NULL if it has none.
const lv_feature_files *lv_feature_files_of(const lv_world *world);

// The tags of one of this layer's buildings. NULL for any other instance.
lv_tags lv_feature_tags_of(const lv_world *world, lv_instance_id id);
