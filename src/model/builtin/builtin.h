// The built-in models and their textures: houses, props and plants. They are procedural, need no files, and are the
// same on every run.
//
//     lv_model model = {0};
//     lv_builtin_model(lv_builtin_id(LV_COTTAGE), &model);
//     lv_image image;
//     if (!model.out_of_memory && lv_builtin_texture(model.submeshes.items[0].material.texture, &image, &err))
//         lv_image_free(&image);
//     lv_model_free(&model);
//
// To add a model, give it an enumerator here, a row in builtin.c, and geometry in houses.c, props.c or plants.c.
#pragma once

#include "model/model.h"

typedef enum lv_builtin {
    // Buildings. The origin is on the floor, and foundations reach LV_FOUNDATION_DEPTH below it.
    LV_COTTAGE,
    LV_FARMHOUSE,
    LV_TOWNHOUSE,
    LV_STONE_HOUSE,
    LV_INN,
    LV_CELLAR_INN, // LV_INN with an open door, an interior and a cellar
    LV_BARN,
    LV_CHAPEL,
    // Objects.
    LV_PAVING,
    LV_WELL,
    LV_BARREL,
    LV_CRATE,
    LV_HAYSTACK,
    LV_FENCE,
    LV_BALL, // of radius 1, centred on its origin
    // Scenery.
    LV_OAK,
    LV_BIRCH,
    LV_PINE,
    LV_BUSH,
    LV_BOULDER,
    LV_BUILTIN_COUNT
} lv_builtin;

// Metres.
#define LV_FOUNDATION_DEPTH 3.0
#define LV_PAVING_RADIUS 11.0
#define LV_FENCE_LENGTH 3.0 // along X

static inline lv_model_id lv_builtin_id(lv_builtin model) {
    return lv_asset_id(LV_ASSET_BUILTIN, model);
}

// The name that a scene uses, such as "builtin:cottage".
const char *lv_builtin_name(lv_model_id id);

// Finds a model by its name, in any letter case. The error suggests the closest name.
bool lv_builtin_find(const char *name, lv_model_id *id, lv_error *err);

static inline bool lv_builtin_is_building(lv_model_id id) {
    return lv_asset_source_of(id) == LV_ASSET_BUILTIN && lv_asset_key(id) <= LV_CHAPEL;
}

// The ground that a building covers, its porch included.
lv_rect lv_builtin_footprint(lv_builtin building);

enum { LV_BUILTIN_MAX_BOXES = 2 };

// Fills in the boxes that must be dug out beneath a model, and returns their number. Any model id is accepted, and most
// have none.
size_t lv_builtin_cellar(lv_model_id id, lv_aabb boxes[LV_BUILTIN_MAX_BOXES]);

// Generates a model with its LODs into an empty `model`. The caller checks `out_of_memory` and frees it.
void lv_builtin_model(lv_model_id id, lv_model *model);

// Generates a texture for the caller to free. Fails only when memory ran out.
bool lv_builtin_texture(lv_texture_id id, lv_image *image, lv_error *err);

// A name for the inspector, such as "thatch".
const char *lv_builtin_texture_name(lv_texture_id id);

// Generates four tiling greyscale patterns for shaders to colour, one in each channel: grass in red, rock in green,
// gravel in blue, and soft clouds in alpha.
bool lv_builtin_patterns(lv_image *image, lv_error *err);
