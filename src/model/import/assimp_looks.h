// From assimp's materials to ours. Each format means something a little different by them.
#pragma once

#include <assimp/scene.h>

#include "model/import/wire.h"

typedef enum lv_model_format { LV_FORMAT_OTHER, LV_FORMAT_OBJ, LV_FORMAT_GLTF, LV_FORMAT_FBX } lv_model_format;

typedef struct lv_look {
    lv_import_material material;
    struct aiColor4D colour;
    bool is_default_colour; // the file gives none, so a vertex's own stands alone
    bool is_linear;         // colours are amounts of light, and not what a screen is sent
    unsigned uv_set;
    double uv_matrix[2][3]; // from assimp's u, v and 1 to ours
} lv_look;

lv_look lv_look_of(const struct aiScene *scene, const struct aiMaterial *material, lv_model_format format);

// Gives each of a mesh's vertices its colour and its place on the texture.
void lv_look_apply(const lv_look *look, const struct aiMesh *mesh, lv_vertex *vertices);
