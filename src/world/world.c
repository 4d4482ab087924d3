#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/thread.h"
#include "model/builtin.h"

struct lv_world {
    lv_source *source;
    lv_mutex *models_lock;
    lv_map models; // lv_model by id
};

lv_world *lv_world_from_source(lv_source *source, lv_error *err) {
    lv_world *world = malloc(sizeof *world);
    lv_mutex *lock = lv_mutex_new();
    if (world && lock) {
        *world = (lv_world){.source = source, .models_lock = lock};
        return world;
    }
    free(world);
    lv_mutex_free(lock);
    source->ops->close(source);
    lv_out_of_memory(err);
    return NULL;
}

static void free_model(void *model) {
    lv_model_free(model);
    free(model);
}

void lv_world_close(lv_world *world) {
    if (!world)
        return;
    lv_map_free(&world->models, free_model);
    lv_mutex_free(world->models_lock);
    world->source->ops->close(world->source);
    free(world);
}

const lv_source *lv_world_source(const lv_world *world) {
    return world->source;
}

bool lv_world_ground(const lv_world *world, lv_vec2 point, lv_ground *ground) {
    return lv_sample_land(&world->source->land, point, ground);
}

double lv_world_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    lv_ground ground;
    return lv_world_ground(world, point, &ground) ? ground.z : otherwise;
}

void lv_world_height_extremes(const lv_world *world, double *lowest, double *highest) {
    world->source->ops->height_extremes(world->source, lowest, highest);
}

bool lv_world_has_things(const lv_world *world) {
    return world->source->ops->add_things != NULL;
}

bool lv_world_landblock(const lv_world *world, int bx, int by, lv_kinds kinds, lv_landblock *block, lv_error *err) {
    lv_source *source = world->source;
    *block = (lv_landblock){.bx = bx, .by = by};
    block->has_land = lv_land_patch(&source->land, lv_grid_block_tile(&source->land.grid, bx, by), &block->land);
    return !block->has_land || !lv_world_has_things(world) || source->ops->add_things(source, kinds, block) ||
           lv_out_of_memory(err);
}

bool lv_world_visit(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_thing_visitor *visit, void *context,
                    lv_error *err) {
    bool ok = true;
    for (int bx = range.first_bx; ok && bx <= range.last_bx && lv_world_has_things(world); bx++) {
        for (int by = range.first_by; ok && by <= range.last_by; by++) {
            lv_landblock block;
            ok = lv_world_landblock(world, bx, by, kinds, &block, err);
            for (size_t i = 0; ok && i < block.things.count; i++)
                visit(context, &block, &block.things.items[i]);
            lv_landblock_free(&block);
        }
    }
    return ok;
}

bool lv_world_has_rooms(const lv_world *world) {
    return world->source->ops->load_interior != NULL;
}

bool lv_world_interior(const lv_world *world, int bx, int by, lv_interior *interior, lv_error *err) {
    *interior = (lv_interior){0};
    if (!lv_world_has_rooms(world) || world->source->ops->load_interior(world->source, bx, by, interior))
        return true;
    lv_interior_free(interior);
    return lv_out_of_memory(err);
}

void lv_world_daylight(const lv_world *world, lv_moment moment, lv_daylight *light) {
    if (world->source->has_sky)
        world->source->ops->daylight(world->source, moment, light);
    else
        lv_daylight_built_in(moment.time, light);
}

void lv_world_ground_codes(const lv_world *world, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]) {
    world->source->ops->ground_codes(world->source, bx, by, codes);
}

lv_ground_mix lv_world_ground_mix(const lv_world *world, uint32_t code) {
    return world->source->ops->ground_mix(world->source, code);
}

void lv_world_cover(const lv_world *world, const lv_patch *patch, lv_cover *cover) {
    *cover = (lv_cover){0};
    if (world->source->ops->cover)
        world->source->ops->cover(world->source, patch, cover);
}

static lv_model *load_model(lv_world *world, lv_model_id id) {
    lv_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    if (id & LV_BUILTIN_BIT)
        lv_builtin_model(id, model);
    else
        world->source->ops->load_model(world->source, id, model);
    if (!model->out_of_memory && lv_map_put(&world->models, id, model))
        return model;
    free_model(model);
    return NULL;
}

const lv_model *lv_world_model(lv_world *world, lv_model_id id) {
    lv_mutex_lock(world->models_lock);
    const lv_model *model = lv_map_get(&world->models, id);
    if (!model)
        model = load_model(world, id);
    lv_mutex_unlock(world->models_lock);
    return model;
}

bool lv_world_texture(const lv_world *world, lv_texture_id id, lv_image *image, lv_error *err) {
    if (id & LV_BUILTIN_BIT)
        return lv_builtin_texture(id, image, err);
    if (id && world->source->ops->load_texture(world->source, id, image, err))
        return true;
    if (id && err->code == LV_ERROR_MEMORY)
        return false;
    if (!lv_image_new(image, 1, 1, err))
        return false;
    image->pixels[0] = id ? LV_PLACEHOLDER_GREY : (lv_rgba){255, 255, 255, 255};
    return true;
}

void lv_model_name(lv_model_id id, char name[LV_MODEL_NAME_SIZE]) {
    if (id & LV_BUILTIN_BIT)
        snprintf(name, LV_MODEL_NAME_SIZE, "%s", lv_builtin_name(id));
    else
        snprintf(name, LV_MODEL_NAME_SIZE, "0x%08X", (uint32_t)id);
}
