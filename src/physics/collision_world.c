#include "physics/collision_world.h"

#include <stdlib.h>

#include "world/placement.h"

// The kinds of cache entry. A BVH's kind is BVH plus its lv_geometry.
enum { COLLIDER_SET, MODEL, BVH };

typedef struct cached {
    lv_cache_entry entry;
    union {
        lv_collider_set colliders;
        lv_model model;
        lv_triangle_bvh bvh;
    };
} cached;

#define BOUNDS_MARGIN 1e-5 // metres, for the rounding error in transforming a model

static lv_aabb box_of_cutout(const void *contents, size_t index) {
    return lv_aabb_from_rect(((const lv_contents *)contents)->cutouts.items[index].bounds, -LV_MAX_COORDINATE,
                             LV_MAX_COORDINATE);
}

static void free_cached(void *context, int kind, lv_cache_entry *entry) {
    (void)context;
    cached *item = (cached *)entry;
    if (kind == COLLIDER_SET) {
        free(item->colliders.members.items);
        lv_bvh_free(&item->colliders.tree);
    } else if (kind == MODEL) {
        lv_model_free(&item->model);
    } else {
        lv_triangle_bvh_free(&item->bvh);
    }
    free(item);
}

lv_collision_world lv_collision_world_make(lv_world *world, lv_budget budget) {
    return (lv_collision_world){.world = world,
                                .finder = lv_room_finder_make(world, budget),
                                .cache =
                                    lv_cache_make(free_cached, NULL, lv_budget_bytes(budget, LV_BUDGET_COLLISION))};
}

const lv_bvh *lv_collision_world_cutouts(lv_collision_world *collision) {
    const lv_contents *contents = lv_world_contents(collision->world);
    if (!collision->has_cutouts)
        collision->out_of_memory |=
            !lv_bvh_build(&collision->cutouts, contents->cutouts.count, box_of_cutout, contents);
    collision->has_cutouts = true;
    return &collision->cutouts;
}

void lv_collision_world_free(lv_collision_world *collision) {
    lv_room_finder_free(&collision->finder);
    lv_bvh_free(&collision->cutouts);
    lv_cache_free(&collision->cache);
}

bool lv_collision_world_check(const lv_collision_world *collision, lv_error *err) {
    return !(collision->out_of_memory || collision->finder.out_of_memory) || lv_out_of_memory(err);
}

void lv_collision_world_trim(lv_collision_world *collision) {
    lv_room_finder_trim(&collision->finder);
    lv_cache_next_frame(&collision->cache);
}

// Adds an empty entry. NULL when memory ran out.
static cached *add_cached(lv_collision_world *collision, int kind, uint64_t key) {
    cached *item = calloc(1, sizeof *item);
    if (item && lv_cache_add(&collision->cache, kind, key, &item->entry))
        return item;
    collision->out_of_memory = true;
    return NULL;
}

static bool uses_collision_model(const lv_collision_world *collision, lv_model_id model, lv_geometry geometry) {
    return geometry == LV_GEOMETRY_COLLISION && lv_assets_has_collision_model(lv_world_assets(collision->world), model);
}

// NULL when memory ran out.
static const lv_model *drawn_model(lv_collision_world *collision, lv_model_id id) {
    lv_assets *assets = lv_world_assets(collision->world);
    cached *item = lv_cache_get(&collision->cache, MODEL, id);
    const lv_model *model = item ? &item->model : lv_assets_resident_model(assets, id);
    if (model)
        return model;
    item = add_cached(collision, MODEL, id);
    if (!item)
        return NULL;
    lv_assets_load_model(assets, id, &item->model);
    collision->out_of_memory |= item->model.out_of_memory;
    lv_cache_resize(&collision->cache, &item->entry, sizeof *item + lv_model_bytes(&item->model));
    return &item->model;
}

static bool build_bvh(lv_collision_world *collision, lv_model_id id, lv_geometry geometry, lv_triangle_bvh *bvh) {
    if (!uses_collision_model(collision, id, geometry)) {
        const lv_model *model = drawn_model(collision, id);
        return model && lv_triangle_bvh_build(bvh, model, geometry == LV_GEOMETRY_VISUAL);
    }
    lv_model model = {0};
    lv_assets_load_collision_model(lv_world_assets(collision->world), id, &model);
    const bool ok = !model.out_of_memory && lv_triangle_bvh_build(bvh, &model, true);
    lv_model_free(&model);
    return ok;
}

const lv_triangle_bvh *lv_collision_world_bvh(lv_collision_world *collision, lv_model_id model, lv_geometry geometry) {
    static const lv_triangle_bvh none = {0};
    const int kind = BVH + (int)geometry;
    cached *item = lv_cache_get(&collision->cache, kind, model);
    if (item)
        return &item->bvh;
    item = add_cached(collision, kind, model);
    if (!item)
        return &none;
    if (!build_bvh(collision, model, geometry, &item->bvh)) {
        collision->out_of_memory = true;
        lv_triangle_bvh_free(&item->bvh);
    }
    // An imported model's BVH is given no size, so it is never evicted: one alone may exceed the budget and take
    // seconds to build.
    if (lv_asset_source_of(model) != LV_ASSET_IMPORTED)
        lv_cache_resize(&collision->cache, &item->entry, sizeof *item + lv_triangle_bvh_bytes(&item->bvh));
    return &item->bvh;
}

// A drawn model has its bounds already, so its BVH is not built until a query comes near.
static lv_aabb bounds_of_model(lv_collision_world *collision, lv_model_id id, lv_geometry geometry) {
    if (uses_collision_model(collision, id, geometry))
        return lv_bvh_bounds(&lv_collision_world_bvh(collision, id, geometry)->tree);
    lv_aabb known;
    if (lv_assets_known_bounds(lv_world_assets(collision->world), id, &known))
        return known;
    const lv_model *model = drawn_model(collision, id);
    return model && !lv_model_is_empty(model) ? model->bounds : LV_EMPTY_AABB;
}

static void add_collider(lv_collision_world *collision, lv_collider_set *colliders, lv_collider collider,
                         lv_geometry geometry) {
    const lv_instance *instance = &collider.instance;
    if (instance->kind == LV_KIND_SPAWN && geometry == LV_GEOMETRY_COLLISION) // or a shut door would stop the walker
        return;
    const lv_aabb bounds =
        lv_aabb_transform(bounds_of_model(collision, instance->model, geometry), instance->transform, instance->scale);
    collider.bounds = lv_aabb_grow(bounds, (lv_vec3){BOUNDS_MARGIN, BOUNDS_MARGIN, BOUNDS_MARGIN});
    colliders->has_buildings |= instance->kind == LV_KIND_BUILDING;
    if (!lv_aabb_is_empty(bounds) && instance->scale != 0)
        collision->out_of_memory |= !LV_PUSH(&colliders->members, collider);
}

static void add_outdoors(lv_collision_world *collision, lv_collider_set *colliders, int bx, int by,
                         lv_collider_group group, lv_geometry geometry) {
    const lv_kinds scenery = LV_KINDS_OF(LV_KIND_SCENERY);
    lv_landblock block;
    lv_error err;
    collision->out_of_memory |= !lv_world_landblock(
        collision->world, bx, by, group == LV_COLLIDERS_SCENERY ? scenery : LV_ALL_KINDS & ~scenery, &block, &err);
    for (size_t i = 0; i < block.instances.count; i++)
        if (!block.instances.items[i].is_enclosed)
            add_collider(collision, colliders, (lv_collider){.instance = block.instances.items[i], .room = LV_NO_ROOM},
                         geometry);
    lv_landblock_free(&block);
}

static void add_rooms(lv_collision_world *collision, lv_collider_set *colliders, int bx, int by, lv_room_use use,
                      lv_geometry geometry) {
    const lv_interior *interior = lv_room_finder_overlaps(&collision->finder, bx, by);
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use != use)
            continue;
        add_collider(collision, colliders, (lv_collider){room->instance, (uint16_t)i}, geometry);
        for (size_t k = 0; k < room->furniture_count; k++)
            if (!room->furniture[k].overlaps_others)
                add_collider(collision, colliders, (lv_collider){room->furniture[k], (uint16_t)i}, geometry);
    }
    for (size_t i = 0; i < interior->overlap_count; i++) {
        const lv_overlap *overlap = &interior->overlaps[i];
        if (interior->rooms[overlap->rooms.items[0]].use == use)
            add_collider(collision, colliders,
                         (lv_collider){.instance = overlap->instance,
                                       .room = overlap->rooms.items[0],
                                       .overlap = (uint32_t)i + 1},
                         geometry);
    }
}

static lv_aabb box_of_collider(const void *colliders, size_t index) {
    return ((const lv_collider_set *)colliders)->members.items[index].bounds;
}

const lv_collider_set *lv_collision_world_colliders(lv_collision_world *collision, int bx, int by,
                                                    lv_collider_group group, lv_geometry geometry) {
    static const lv_collider_set none = {0};
    const uint64_t key = lv_tile_key((lv_tile){(int)(group * LV_GEOMETRY_KINDS + geometry), bx, by});
    cached *item = lv_cache_get(&collision->cache, COLLIDER_SET, key);
    if (item)
        return &item->colliders;
    item = add_cached(collision, COLLIDER_SET, key);
    if (!item)
        return &none;
    lv_collider_set *colliders = &item->colliders;
    if (group < LV_COLLIDERS_ROOMS)
        add_outdoors(collision, colliders, bx, by, group, geometry);
    else
        add_rooms(collision, colliders, bx, by, (lv_room_use)(group - LV_COLLIDERS_ROOMS), geometry);
    collision->out_of_memory |= !lv_bvh_build(&colliders->tree, colliders->members.count, box_of_collider, colliders);
    lv_cache_resize(&collision->cache, &item->entry,
                    sizeof *item + colliders->members.capacity * sizeof(lv_collider) + lv_bvh_bytes(&colliders->tree));
    return colliders;
}

lv_room_location lv_collision_world_locate(lv_collision_world *collision, lv_vec3 point, lv_room_location previous) {
    return lv_room_finder_locate(&collision->finder, lv_world_to_terrain(collision->world, point), previous);
}
