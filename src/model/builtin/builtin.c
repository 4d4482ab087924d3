#include "model/builtin/builtin.h"

#include <assert.h>
#include <stdlib.h>

#include "core/text.h"
#include "model/builtin/makers.h"
#include "model/builtin/textures.h"

static const struct {
    const char *name;
    void (*make)(lv_builtin builtin, lv_detail detail, lv_model *model);
    double medium_below, low_below; // screen radius in pixels below which that LOD is used; 0 if there is none
} CATALOGUE[LV_BUILTIN_COUNT] = {
    [LV_COTTAGE] = {"builtin:cottage", lv_make_house, 16, 0},
    [LV_FARMHOUSE] = {"builtin:farmhouse", lv_make_house, 16, 0},
    [LV_TOWNHOUSE] = {"builtin:townhouse", lv_make_house, 16, 0},
    [LV_STONE_HOUSE] = {"builtin:stone-house", lv_make_house, 16, 0},
    [LV_INN] = {"builtin:inn", lv_make_house, 20, 0},
    [LV_CELLAR_INN] = {"builtin:cellar-inn", lv_make_house, 20, 0},
    [LV_BARN] = {"builtin:barn", lv_make_house, 0, 0},
    [LV_CHAPEL] = {"builtin:chapel", lv_make_house, 24, 0},
    [LV_PAVING] = {"builtin:paving", lv_make_prop, 0, 0},
    [LV_WELL] = {"builtin:well", lv_make_prop, 0, 0},
    [LV_BARREL] = {"builtin:barrel", lv_make_prop, 0, 0},
    [LV_CRATE] = {"builtin:crate", lv_make_prop, 0, 0},
    [LV_HAYSTACK] = {"builtin:haystack", lv_make_prop, 0, 0},
    [LV_FENCE] = {"builtin:fence", lv_make_prop, 0, 0},
    [LV_BALL] = {"builtin:ball", lv_make_ball, 12, 0},
    [LV_OAK] = {"builtin:oak", lv_make_plant, 30, 10},
    [LV_BIRCH] = {"builtin:birch", lv_make_plant, 30, 10},
    [LV_PINE] = {"builtin:pine", lv_make_plant, 30, 10},
    [LV_BUSH] = {"builtin:bush", lv_make_plant, 14, 6},
    [LV_BOULDER] = {"builtin:boulder", lv_make_plant, 14, 6},
};

static lv_builtin builtin_of(lv_model_id id) {
    assert(lv_asset_key(id) < LV_BUILTIN_COUNT);
    return (lv_builtin)(lv_asset_key(id));
}

const char *lv_builtin_name(lv_model_id id) {
    return CATALOGUE[builtin_of(id)].name;
}

bool lv_builtin_find(const char *name, lv_model_id *id, lv_error *err) {
    lv_suggestion suggestion = {.typed = name};
    for (lv_builtin builtin = 0; builtin < LV_BUILTIN_COUNT; builtin++) {
        *id = lv_builtin_id(builtin);
        if (lv_text_equal_loosely(name, CATALOGUE[builtin].name))
            return true;
        lv_suggestion_consider(&suggestion, CATALOGUE[builtin].name);
    }
    return LV_FAIL(err, LV_ERROR_MISSING, "there is no %s (the nearest is %s)", name, suggestion.best);
}

const char *lv_builtin_texture_name(lv_texture_id id) {
    static const char *const names[LV_BUILTIN_SURFACE_COUNT] = {[LV_PLASTER] = "plaster",
                                                                [LV_PLANKS] = "planks",
                                                                [LV_MASONRY] = "masonry",
                                                                [LV_COBBLES] = "cobbles",
                                                                [LV_ROOF_TILES] = "roof tiles",
                                                                [LV_THATCH] = "thatch",
                                                                [LV_WINDOW] = "window",
                                                                [LV_BARK] = "bark",
                                                                [LV_ROCK] = "rock",
                                                                [LV_FOLIAGE] = "foliage",
                                                                [LV_LEAF_CARD] = "leaves",
                                                                [LV_BOUGHS] = "boughs",
                                                                [LV_BRICKS] = "bricks",
                                                                [LV_GRAVEL] = "gravel",
                                                                [LV_DOOR] = "door",
                                                                [LV_FACADE_PLASTER] = "plaster facade",
                                                                [LV_FACADE_STONE] = "stone facade",
                                                                [LV_FACADE_BRICK] = "brick facade",
                                                                [LV_FACADE_TIMBER] = "timber facade",
                                                                [LV_FACADE_FLATS] = "balconies",
                                                                [LV_FACADE_GLASS] = "glazing",
                                                                [LV_FACADE_SHOP] = "shop front",
                                                                [LV_FACADE_LANCET] = "church facade"};
    return names[lv_asset_key(id)] ? names[lv_asset_key(id)] : "built in";
}

size_t lv_builtin_cellar(lv_model_id id, lv_aabb boxes[LV_BUILTIN_MAX_BOXES]) {
    boxes[0] = LV_INN_CELLAR;
    boxes[1] = LV_INN_PIT;
    return id == lv_builtin_id(LV_CELLAR_INN) ? 2 : 0;
}

static void make_lod_chain(lv_builtin builtin, lv_detail detail, lv_model *model) {
    CATALOGUE[builtin].make(builtin, detail, model);
    if (detail != LV_DETAIL_LOW)
        model->next_lod_below =
            detail == LV_DETAIL_FULL ? CATALOGUE[builtin].medium_below : CATALOGUE[builtin].low_below;
    if (model->next_lod_below == 0)
        return;
    model->next_lod = calloc(1, sizeof *model->next_lod);
    if (model->next_lod) {
        make_lod_chain(builtin, detail + 1, model->next_lod);
        model->bounds = lv_aabb_union(model->bounds, model->next_lod->bounds);
    }
    model->out_of_memory |= !model->next_lod || model->next_lod->out_of_memory;
}

void lv_builtin_model(lv_model_id id, lv_model *model) {
    make_lod_chain(builtin_of(id), LV_DETAIL_FULL, model);
}
