#include "physics/collision_world.h"

#include <stdlib.h>

#include "world/placement.h"

// About 100 MiB. An empty crowd weighs as much as one member.
enum { MAX_WEIGHT = 500000 };

#define BOUNDS_SLACK 1e-5 // metres, for what placing a shape rounds away

static lv_aabb box_of_cutout(const void *contents, size_t index) {
    return lv_aabb_from_rect(((const lv_contents *)contents)->cutouts.items[index].bounds, -LV_MAX_COORDINATE,
                             LV_MAX_COORDINATE);
}

lv_collision_world lv_collision_world_make(lv_world *world) {
    lv_collision_world collision = {world, {world}, .max_weight = MAX_WEIGHT};
    const lv_contents *contents = lv_world_contents(world);
    collision.out_of_memory = !lv_bvh_build(&collision.cutouts, contents->cutouts.count, box_of_cutout, contents);
    return collision;
}

static void free_shape(void *shape) {
    lv_triangle_bvh_free(shape);
    free(shape);
}

static void free_colliders(void *colliders) {
    free(((lv_collider_set *)colliders)->members.items);
    lv_bvh_free(&((lv_collider_set *)colliders)->tree);
    free(colliders);
}

void lv_collision_world_free(lv_collision_world *collision) {
    lv_room_finder_free(&collision->finder);
    lv_bvh_free(&collision->cutouts);
    for (lv_geometry geometry = 0; geometry < LV_GEOMETRY_KINDS; geometry++)
        lv_hashmap_free(&collision->bvhs[geometry], free_shape);
    lv_hashmap_free(&collision->collider_sets, free_colliders);
}

bool lv_collision_world_check(const lv_collision_world *collision, lv_error *err) {
    return !(collision->out_of_memory || collision->finder.out_of_memory) || lv_out_of_memory(err);
}

void lv_collision_world_trim(lv_collision_world *collision) {
    lv_room_finder_trim(&collision->finder);
    if (collision->weight <= collision->max_weight)
        return;
    lv_hashmap_free(&collision->collider_sets, free_colliders);
    collision->weight = 0;
}

static bool has_own_shape(const lv_collision_world *collision, lv_model_id model, lv_geometry geometry) {
    return geometry == LV_GEOMETRY_COLLISION && lv_assets_has_collision_model(lv_world_assets(collision->world), model);
}

static bool build_shape(const lv_collision_world *collision, lv_model_id id, lv_geometry geometry,
                        lv_triangle_bvh *shape) {
    if (!has_own_shape(collision, id, geometry)) {
        const lv_model *model = lv_assets_model(lv_world_assets(collision->world), id);
        return model && lv_triangle_bvh_build(shape, model, geometry == LV_GEOMETRY_VISUAL);
    }
    lv_model model = {0};
    lv_assets_load_collision_model(lv_world_assets(collision->world), id, &model);
    const bool ok = !model.out_of_memory && lv_triangle_bvh_build(shape, &model, true);
    lv_model_free(&model);
    return ok;
}

const lv_triangle_bvh *lv_collision_world_bvh(lv_collision_world *collision, lv_model_id model, lv_geometry geometry) {
    static const lv_triangle_bvh none = {0};
    lv_triangle_bvh *shape = lv_hashmap_get(&collision->bvhs[geometry], model);
    if (shape)
        return shape;
    shape = calloc(1, sizeof *shape);
    if (shape && build_shape(collision, model, geometry, shape) &&
        lv_hashmap_put(&collision->bvhs[geometry], model, shape))
        return shape;
    if (shape)
        free_shape(shape);
    collision->out_of_memory = true;
    return &none;
}

// A drawn model has its bounds already, so its hierarchy can wait until something comes near.
static lv_aabb bounds_of_model(lv_collision_world *collision, lv_model_id id, lv_geometry geometry) {
    if (has_own_shape(collision, id, geometry))
        return lv_bvh_bounds(&lv_collision_world_bvh(collision, id, geometry)->tree);
    const lv_model *model = lv_assets_model(lv_world_assets(collision->world), id);
    collision->out_of_memory |= !model;
    return model && !lv_model_is_empty(model) ? model->bounds : LV_EMPTY_AABB;
}

static void add_member(lv_collision_world *collision, lv_collider_set *colliders, lv_collider member,
                       lv_geometry geometry) {
    const lv_instance *instance = &member.instance;
    const lv_aabb bounds =
        lv_aabb_transform(bounds_of_model(collision, instance->model, geometry), instance->transform, instance->scale);
    member.bounds = lv_aabb_grow(bounds, (lv_vec3){BOUNDS_SLACK, BOUNDS_SLACK, BOUNDS_SLACK});
    colliders->has_buildings |= instance->kind == LV_KIND_BUILDING;
    if (!lv_aabb_is_empty(bounds) && instance->scale != 0)
        collision->out_of_memory |= !LV_PUSH(&colliders->members, member);
}

static void add_outdoors(lv_collision_world *collision, lv_collider_set *colliders, int bx, int by,
                         lv_collider_group group, lv_geometry geometry) {
    const lv_kinds scenery = LV_KINDS_OF(LV_KIND_SCENERY);
    lv_landblock block;
    lv_error err;
    collision->out_of_memory |= !lv_world_landblock(
        collision->world, bx, by, group == LV_COLLIDERS_SCENERY ? scenery : LV_ALL_KINDS & ~scenery, &block, &err);
    for (size_t i = 0; i < block.instances.count; i++)
        if (!block.instances.items[i].is_shut_in)
            add_member(collision, colliders, (lv_collider){block.instances.items[i], LV_NO_ROOM}, geometry);
    lv_landblock_free(&block);
}

static void add_rooms(lv_collision_world *collision, lv_collider_set *colliders, int bx, int by, lv_room_use use,
                      lv_geometry geometry) {
    const lv_interior *interior = lv_room_finder_overlaps(&collision->finder, bx, by);
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use != use)
            continue;
        add_member(collision, colliders, (lv_collider){room->instance, (uint16_t)i}, geometry);
        for (size_t k = 0; k < room->furniture_count; k++)
            if (!room->furniture[k].overlaps_others)
                add_member(collision, colliders, (lv_collider){room->furniture[k], (uint16_t)i}, geometry);
    }
    for (size_t i = 0; i < interior->overlap_count; i++) {
        const lv_overlap *overlap = &interior->overlaps[i];
        if (interior->rooms[overlap->rooms.items[0]].use == use)
            add_member(collision, colliders,
                       (lv_collider){overlap->instance, overlap->rooms.items[0], .overlap = (uint32_t)i + 1}, geometry);
    }
}

static lv_aabb box_of_member(const void *colliders, size_t index) {
    return ((const lv_collider_set *)colliders)->members.items[index].bounds;
}

const lv_collider_set *lv_collision_world_colliders(lv_collision_world *collision, int bx, int by,
                                                    lv_collider_group group, lv_geometry geometry) {
    static const lv_collider_set none = {0};
    const uint64_t key = lv_tile_key((lv_tile){(int)(group * LV_GEOMETRY_KINDS + geometry), bx, by});
    lv_collider_set *colliders = lv_hashmap_get(&collision->collider_sets, key);
    if (colliders)
        return colliders;
    colliders = calloc(1, sizeof *colliders);
    if (!colliders || !lv_hashmap_put(&collision->collider_sets, key, colliders)) {
        free(colliders);
        collision->out_of_memory = true;
        return &none;
    }
    if (group < LV_COLLIDERS_ROOMS)
        add_outdoors(collision, colliders, bx, by, group, geometry);
    else
        add_rooms(collision, colliders, bx, by, (lv_room_use)(group - LV_COLLIDERS_ROOMS), geometry);
    collision->out_of_memory |= !lv_bvh_build(&colliders->tree, colliders->members.count, box_of_member, colliders);
    collision->weight += 1 + colliders->members.count;
    return colliders;
}

lv_room_location lv_collision_world_locate(lv_collision_world *collision, lv_vec3 point, lv_room_location before) {
    return lv_room_finder_locate(&collision->finder, lv_world_to_terrain(collision->world, point), before);
}
