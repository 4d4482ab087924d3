#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/thread.h"
#include "model/builtin.h"
#include "terrain/ray.h"
#include "world/scene/difference.h"
#include "world/scene/things.h"
#include "world/thing_index.h"

struct lv_world {
    lv_source *source;
    lv_scene scene;
    lv_thing_store store; // for the things that it has been given since it was opened
    lv_frame placement;
    bool is_as_its_land; // neither moved nor cut, so that a query can go straight to the sampler
    lv_pyramid *pyramid; // made when it is first needed, which on tilted land is at once
    lv_furnishings furnishings;
    lv_thing_index listed; // their things
    lv_mutex *lock;        // for the pyramid and the models
    lv_map models;         // lv_model by id, but for those on the shelf
};

static bool index_things(lv_world *world, lv_thing_index *index, lv_error *err) {
    const lv_things *things = &world->furnishings.things;
    for (size_t i = 0; i < things->count; i++) {
        const lv_thing *thing = &things->items[i];
        const lv_model *model = lv_world_model(world, thing->model);
        if (!model || !lv_thing_index_add(index, &world->source->land.grid, thing,
                                          lv_box_place(model->bounds, thing->frame, thing->scale)))
            return lv_out_of_memory(err);
    }
    return true;
}

static bool is_as_its_land(const lv_world *world) {
    return lv_vec3_largest(world->placement.origin) == 0 && lv_quat_is_level(world->placement.rotation) &&
           world->placement.rotation.z == 0 && !world->furnishings.cuts.count;
}

lv_world *lv_world_new(lv_source *source, lv_scene scene, lv_error *err) {
    lv_world *world = malloc(sizeof *world);
    if (!world) {
        source->ops->close(source);
        lv_scene_free(&scene);
        lv_out_of_memory(err);
        return NULL;
    }
    *world = (lv_world){.source = source,
                        .scene = scene,
                        .placement = {scene.placement.origin, lv_quat_unit(scene.placement.rotation)},
                        .lock = lv_mutex_new()};
    const bool is_ready = world->lock && (lv_quat_is_level(world->placement.rotation) || lv_world_pyramid(world));
    if ((is_ready || lv_out_of_memory(err)) && lv_furnish(source, &world->scene, &world->furnishings, err) &&
        index_things(world, &world->listed, err)) {
        world->is_as_its_land = is_as_its_land(world);
        return world;
    }
    lv_world_close(world);
    return NULL;
}

static bool keep_things(lv_world *world, const lv_scene_thing *things, size_t count, lv_scene_things *kept) {
    size_t numbers[LV_KIND_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        lv_scene_thing thing = things[i];
        thing.number = numbers[thing.kind]++;
        if (!lv_thing_store_keep(&world->store, &thing) || !LV_PUSH(kept, thing))
            return false;
    }
    return true;
}

static bool refurnish(lv_world *world, const lv_scene *scene, lv_rect *changed, lv_error *err) {
    lv_furnishings other = world->furnishings;
    lv_thing_index listed = {0};
    const bool ok = lv_furnish_again(world->source, scene, &other, &world->furnishings, err) &&
                    index_things(world, &listed, err) &&
                    (lv_furnishings_difference(&other, &world->furnishings, changed) || lv_out_of_memory(err));
    if (ok) {
        lv_furnishings_retire(&other, &world->furnishings);
    } else {
        lv_furnishings_retire(&world->furnishings, &other);
        world->furnishings = other;
    }
    lv_thing_index_free(ok ? &world->listed : &listed);
    if (ok)
        world->listed = listed;
    world->is_as_its_land = is_as_its_land(world);
    return ok;
}

bool lv_world_rearrange(lv_world *world, const lv_scene_thing *things, size_t count, lv_rect *changed, lv_error *err) {
    lv_inputs unwanted = {0};
    lv_scene scene = world->scene;
    scene.things = (lv_scene_things){0};
    scene.options.log = (lv_log){0};
    scene.options.inputs = &unwanted;
    scene.folder = scene.folder ? scene.folder : ".";
    scene.path = scene.path ? scene.path : scene.terrain; // for messages
    *changed = LV_EMPTY_RECT;
    const bool ok = (keep_things(world, things, count, &scene.things) || lv_out_of_memory(err)) &&
                    refurnish(world, &scene, changed, err);
    free(ok ? world->scene.things.items : scene.things.items);
    if (ok)
        world->scene.things = scene.things;
    lv_inputs_free(&unwanted);
    return ok;
}

static void free_model(void *model) {
    lv_model_free(model);
    free(model);
}

void lv_world_close(lv_world *world) {
    if (!world)
        return;
    lv_map_free(&world->models, free_model);
    lv_mutex_free(world->lock);
    lv_pyramid_free(world->pyramid);
    lv_thing_index_free(&world->listed);
    lv_furnishings_free(&world->furnishings);
    lv_scene_free(&world->scene);
    lv_thing_store_free(&world->store);
    world->source->ops->close(world->source);
    free(world);
}

const lv_source *lv_world_source(const lv_world *world) {
    return world->source;
}

const lv_scene *lv_world_scene(const lv_world *world) {
    return &world->scene;
}

const lv_furnishings *lv_world_furnishings(const lv_world *world) {
    return &world->furnishings;
}

lv_frame lv_world_placement(const lv_world *world) {
    return world->placement;
}

const lv_pyramid *lv_world_pyramid(lv_world *world) {
    lv_mutex_lock(world->lock);
    if (!world->pyramid)
        world->pyramid = lv_pyramid_build(&world->source->land);
    const lv_pyramid *pyramid = world->pyramid;
    lv_mutex_unlock(world->lock);
    return pyramid;
}

bool lv_world_is_cut(const lv_world *world, lv_vec2 on_land) {
    return lv_clearings_hold(&world->furnishings.cut_ground, on_land);
}

static bool is_in_cut(void *world, lv_vec3 on_land) {
    return lv_world_is_cut(*(const lv_world **)world, lv_vec3_xy(on_land));
}

// Down the line, through any cuts, to the first ground.
static bool ground_when_tilted(const lv_world *world, lv_vec3 start, bool with_cuts, lv_ground *ground) {
    const lv_ray down = {start, lv_vec3_scale(lv_frame_vertical(world->placement), -1), -INFINITY, INFINITY};
    lv_land_hit hit;
    if (!lv_land_ray(world->pyramid, &down, (lv_land_gaps){with_cuts ? is_in_cut : NULL, &world}, &hit))
        return false;
    *ground = (lv_ground){-hit.distance, hit.normal};
    return true;
}

static bool find_ground(const lv_world *world, lv_vec2 point, bool with_cuts, lv_ground *ground) {
    const lv_frame placement = world->placement;
    const lv_vec3 start = lv_frame_local(placement, (lv_vec3){point.x, point.y, placement.origin.z});
    if (!(lv_quat_is_level(placement.rotation) ? lv_sample_land(&world->source->land, lv_vec3_xy(start), ground) &&
                                                     !(with_cuts && lv_world_is_cut(world, lv_vec3_xy(start)))
                                               : ground_when_tilted(world, start, with_cuts, ground)))
        return false;
    *ground = (lv_ground){placement.origin.z + ground->z, lv_quat_rotate(placement.rotation, ground->normal)};
    return true;
}

bool lv_world_ground(const lv_world *world, lv_vec2 point, lv_ground *ground) {
    return world->is_as_its_land ? lv_sample_land(&world->source->land, point, ground)
                                 : find_ground(world, point, true, ground);
}

void lv_world_heights(const lv_world *world, const lv_vec2 *points, size_t count, double *heights) {
    if (world->is_as_its_land)
        lv_sample_heights(&world->source->land, points, count, heights);
    for (size_t i = 0; !world->is_as_its_land && i < count; i++)
        heights[i] = lv_world_height_or(world, points[i], NAN);
}

double lv_world_uncut_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    lv_ground ground;
    return find_ground(world, point, false, &ground) ? ground.z : otherwise;
}

double lv_world_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    if (world->is_as_its_land)
        return lv_sample_height_or(&world->source->land, point, otherwise);
    lv_ground ground;
    return find_ground(world, point, true, &ground) ? ground.z : otherwise;
}

double lv_world_land_height_or(const lv_world *world, lv_vec2 point, double otherwise) {
    return lv_sample_height_or(&world->source->land, point, otherwise);
}

void lv_world_height_extremes(const lv_world *world, double *lowest, double *highest) {
    world->source->ops->height_extremes(world->source, lowest, highest);
}

lv_kinds lv_world_scattered_kinds(const lv_world *world) {
    const lv_source *source = world->source;
    return !source->ops->add_things ? 0 : source->adds_only_scenery ? LV_KINDS_OF(LV_KIND_SCENERY) : LV_ALL_KINDS;
}

lv_box lv_world_listed_bounds(const lv_world *world, lv_tile tile) {
    return lv_thing_index_bounds(&world->listed, tile);
}

static void clear_scenery(const lv_clearings *clearings, lv_things *things) {
    size_t kept = 0;
    for (size_t i = 0; i < things->count; i++) {
        const lv_thing *thing = &things->items[i];
        if (thing->kind != LV_KIND_SCENERY ||
            !lv_clearings_reach(clearings, lv_vec3_xy(thing->frame.origin), LV_ELBOW_ROOM))
            things->items[kept++] = *thing;
    }
    things->count = kept;
}

bool lv_world_landblock(const lv_world *world, int bx, int by, lv_kinds kinds, lv_landblock *block, lv_error *err) {
    lv_source *source = world->source;
    *block = (lv_landblock){.bx = bx, .by = by};
    block->has_land = lv_land_patch(&source->land, lv_grid_block_tile(&source->land.grid, bx, by), &block->land);
    if (!block->has_land)
        return true;
    if (kinds & lv_world_scattered_kinds(world) && !source->ops->add_things(source, kinds, block))
        return lv_out_of_memory(err);
    clear_scenery(&world->furnishings.clearings, &block->things);
    return (lv_thing_index_fill(&world->listed, &source->land.grid, kinds, block) && lv_landblock_order(block)) ||
           lv_out_of_memory(err);
}

bool lv_world_visit(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_thing_visitor *visit, void *context,
                    lv_error *err) {
    const bool is_everywhere = kinds & lv_world_scattered_kinds(world);
    bool ok = true;
    for (int bx = range.first_bx; ok && bx <= range.last_bx && (is_everywhere || world->furnishings.things.count);
         bx++) {
        for (int by = range.first_by; ok && by <= range.last_by; by++) {
            const lv_tile tile = lv_grid_block_tile(&world->source->land.grid, bx, by);
            if (!is_everywhere && lv_box_is_empty(lv_world_listed_bounds(world, tile)))
                continue;
            lv_landblock block;
            ok = lv_world_landblock(world, bx, by, kinds, &block, err);
            for (size_t i = 0; ok && i < block.things.count; i++)
                visit(context, &block, &block.things.items[i]);
            lv_landblock_free(&block);
        }
    }
    return ok;
}

typedef struct search {
    lv_thing wanted, found;
    int bx, by;
} search;

static void try_thing(void *context, const lv_landblock *block, const lv_thing *thing) {
    search *s = context;
    if (thing->frame.origin.x == s->wanted.frame.origin.x && thing->frame.origin.y == s->wanted.frame.origin.y &&
        (!s->found.kind || s->found.model != s->wanted.model ||
         (thing->model == s->wanted.model && thing->frame.origin.z == s->wanted.frame.origin.z)))
        *s = (search){s->wanted, *thing, block->bx, block->by};
}

bool lv_world_find_thing(const lv_world *world, lv_thing *thing, int *bx, int *by) {
    search s = {*thing};
    lv_error err;
    const lv_rect at = {lv_vec3_xy(thing->frame.origin), lv_vec3_xy(thing->frame.origin)};
    for (int is_far = 0; is_far < 2 && !s.found.kind; is_far++) {
        const lv_rect near = lv_rect_grow(at, world->source->has_game_ids * is_far * world->source->reach.x);
        lv_world_visit(world, lv_grid_blocks_under(&world->source->land.grid, near), LV_KINDS_OF(thing->kind),
                       try_thing, &s, &err);
    }
    if (!s.found.kind)
        return false;
    *thing = s.found;
    *bx = s.bx;
    *by = s.by;
    return true;
}

size_t lv_world_scene_index(const lv_world *world, const lv_thing *thing) {
    const uint64_t frame = lv_hash_words(0, &thing->frame, sizeof thing->frame);
    for (size_t i = world->scene.things.count; i--;) {
        const lv_thing *own = &world->furnishings.things.items[i];
        if (own->kind == thing->kind && own->model == thing->model && own->scale == thing->scale &&
            lv_hash_words(0, &own->frame, sizeof own->frame) == frame &&
            (own->name && thing->name ? strcmp(own->name, thing->name) == 0 : own->name == thing->name))
            return i;
    }
    return SIZE_MAX;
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

void lv_world_load_model(const lv_world *world, lv_model_id id, lv_model *model) {
    if (id & LV_BUILTIN_BIT)
        lv_builtin_model(id, model);
    else
        world->source->ops->load_model(world->source, id, model);
}

static lv_model *load_model(lv_world *world, lv_model_id id) {
    lv_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    lv_world_load_model(world, id, model);
    if (!model->out_of_memory && lv_map_put(&world->models, id, model))
        return model;
    free_model(model);
    return NULL;
}

const lv_model *lv_world_model(lv_world *world, lv_model_id id) {
    if (id & LV_IMPORTED_BIT)
        return &lv_shelf_get(&world->furnishings.shelf, id)->model;
    lv_mutex_lock(world->lock);
    const lv_model *model = lv_map_get(&world->models, id);
    if (!model)
        model = load_model(world, id);
    lv_mutex_unlock(world->lock);
    return model;
}

bool lv_world_has_solid(const lv_world *world, lv_model_id id) {
    return world->source->ops->load_solid && !(id & (LV_BUILTIN_BIT | LV_IMPORTED_BIT));
}

void lv_world_solid(const lv_world *world, lv_model_id id, lv_model *model) {
    world->source->ops->load_solid(world->source, id, model);
}

bool lv_world_texture(const lv_world *world, lv_texture_id id, lv_image *image, lv_error *err) {
    if (id & LV_BUILTIN_BIT)
        return lv_builtin_texture(id, image, err);
    if (id & LV_IMPORTED_BIT)
        return lv_swatches_image(&world->furnishings.shelf.swatches, id, image, err);
    if (id && world->source->ops->load_texture(world->source, id, image, err))
        return true;
    if (id && err->code == LV_ERROR_MEMORY)
        return false;
    if (!lv_image_new(image, 1, 1, err))
        return false;
    image->pixels[0] = id ? LV_PLACEHOLDER_GREY : (lv_rgba){255, 255, 255, 255};
    return true;
}

const char *lv_world_model_name(const lv_world *world, lv_model_id id, char room[LV_MODEL_NAME_SIZE]) {
    if (id & LV_BUILTIN_BIT)
        return lv_builtin_name(id);
    if (id & LV_IMPORTED_BIT)
        return lv_shelf_get(&world->furnishings.shelf, id)->name;
    snprintf(room, LV_MODEL_NAME_SIZE, "0x%08X", (uint32_t)id);
    return room;
}
