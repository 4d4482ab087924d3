// Converts assimp's materials to lv_import_material. Their meaning differs a little from one file format to another.
#pragma once

#include <assimp/scene.h>

#include "formats/importer/assimp/rewrite.h"

typedef enum lv_model_format { LV_FORMAT_OTHER, LV_FORMAT_OBJ, LV_FORMAT_FBX } lv_model_format;

typedef struct lv_assimp_material {
    lv_import_material material;
    struct aiColor4D colour;
    bool is_default_colour; // the file gives no colour, so vertex colours are used unchanged
    unsigned uv_set;
    lv_vec2 uv_offset, uv_scale;
} lv_assimp_material;

lv_assimp_material lv_assimp_material_of(const struct aiScene *scene, const struct aiMaterial *material,
                                         lv_model_format format, const lv_mtl_maps *maps);

// The colour and texture coordinates of one of a mesh's vertices, with the material applied.
lv_rgba lv_assimp_material_colour(const lv_assimp_material *imported, const struct aiMesh *mesh, unsigned vertex);
lv_vec2 lv_assimp_material_uv(const lv_assimp_material *imported, const struct aiMesh *mesh, unsigned vertex);
