// What assimp gets wrong in OBJ and MTL files. Each function rewrites one, and is false when memory ran out.
#pragma once

#include "importer/files.h"

// A texture statement, with its options.
typedef struct lv_mtl_map {
    lv_import_image image;
    lv_vec2 offset, scale;
    bool is_clamped;
} lv_mtl_map;

typedef LV_ARRAY(lv_mtl_map) lv_mtl_maps;

// Gives each library that a `mtllib` names a statement of its own.
bool lv_obj_split_libraries(lv_import_file *obj);

// Adds the maps that we draw to the list, and leaves a reference to each in place of its options and its path.
bool lv_mtl_take_maps(lv_import_file *mtl, lv_mtl_maps *maps);

// NULL unless the path is such a reference.
const lv_mtl_map *lv_mtl_map_named(const lv_mtl_maps *maps, const char *path);
