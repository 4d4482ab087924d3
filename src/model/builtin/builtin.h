// The models and textures that the program makes for itself. They need no files, and come out the same every time.
#pragma once

#include "model/model.h"

typedef enum lv_builtin {
    // Buildings. The origin is on the floor, and foundations reach LV_FOUNDATION_DEPTH below it.
    LV_COTTAGE,
    LV_FARMHOUSE,
    LV_TOWNHOUSE,
    LV_STONE_HOUSE,
    LV_INN,
    LV_CELLAR_INN, // the same from outside, but its door is open, and it has a cellar
    LV_BARN,
    LV_CHAPEL,
    // Objects.
    LV_PAVING,
    LV_WELL,
    LV_BARREL,
    LV_CRATE,
    LV_HAYSTACK,
    LV_FENCE,
    LV_BALL, // of radius 1, round its origin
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

// Such as "builtin:cottage".
const char *lv_builtin_name(lv_model_id id);

// By such a name, in any letter case. The error gives the nearest.
bool lv_builtin_find(const char *name, lv_model_id *id, lv_error *err);

static inline bool lv_builtin_is_building(lv_model_id id) {
    return lv_asset_source_of(id) == LV_ASSET_BUILTIN && lv_asset_key(id) <= LV_CHAPEL;
}

// The ground that a building covers, its porch included.
lv_rect lv_builtin_footprint(lv_builtin building);

enum { LV_BUILTIN_MAX_BOXES = 2 };

// The boxes that a model needs dug out beneath it, and how many. Any id will do, and most have none.
size_t lv_builtin_cellar(lv_model_id id, lv_aabb boxes[LV_BUILTIN_MAX_BOXES]);

// Fills in an empty model. Check its `out_of_memory`.
void lv_builtin_model(lv_model_id id, lv_model *model);

bool lv_builtin_texture(lv_texture_id id, lv_image *image, lv_error *err);

// Such as "thatch".
const char *lv_builtin_texture_name(lv_texture_id id);

// Four grey patterns that tile, for shaders to colour: red is grass, green rock, blue gravel, and alpha soft clouds.
bool lv_builtin_patterns(lv_image *image, lv_error *err);
