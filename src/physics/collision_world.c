#include "physics/collision_world.h"

#include <stdlib.h>

#include "world/placement.h"

// About 100 MiB. An empty crowd weighs as much as one member.
enum { MOST_WEIGHT = 500000 };

#define BOUNDS_SLACK 1e-5 // metres, for what placing a shape rounds away

static lv_box box_of_cut(const void *furnishings, size_t index) {
    return lv_box_over(((const lv_furnishings *)furnishings)->cuts.items[index].bounds, -LV_FURTHEST, LV_FURTHEST);
}

lv_solids lv_solids_of(lv_world *world) {
    lv_solids solids = {world, {world}, .most_weight = MOST_WEIGHT};
    const lv_furnishings *furnishings = lv_world_furnishings(world);
    solids.out_of_memory = !lv_box_tree_build(&solids.cuts, furnishings->cuts.count, box_of_cut, furnishings);
    return solids;
}

static void free_shape(void *shape) {
    lv_shape_free(shape);
    free(shape);
}

static void free_crowd(void *crowd) {
    free(((lv_crowd *)crowd)->members.items);
    lv_box_tree_free(&((lv_crowd *)crowd)->tree);
    free(crowd);
}

void lv_solids_free(lv_solids *solids) {
    lv_room_finder_free(&solids->finder);
    lv_box_tree_free(&solids->cuts);
    for (lv_sense sense = 0; sense < LV_SENSES; sense++)
        lv_map_free(&solids->shapes[sense], free_shape);
    lv_map_free(&solids->crowds, free_crowd);
}

bool lv_solids_check(const lv_solids *solids, lv_error *err) {
    return !(solids->out_of_memory || solids->finder.out_of_memory) || lv_out_of_memory(err);
}

void lv_solids_trim(lv_solids *solids) {
    lv_room_finder_trim(&solids->finder);
    if (solids->weight <= solids->most_weight)
        return;
    lv_map_free(&solids->crowds, free_crowd);
    solids->weight = 0;
}

static bool has_own_shape(const lv_solids *solids, lv_model_id model, lv_sense sense) {
    return sense == LV_BY_TOUCH && lv_world_has_solid(solids->world, model);
}

static bool build_shape(const lv_solids *solids, lv_model_id id, lv_sense sense, lv_shape *shape) {
    if (!has_own_shape(solids, id, sense)) {
        const lv_model *model = lv_world_model(solids->world, id);
        return model && lv_shape_build(shape, model, sense == LV_BY_SIGHT);
    }
    lv_model model = {0};
    lv_world_solid(solids->world, id, &model);
    const bool ok = !model.out_of_memory && lv_shape_build(shape, &model, true);
    lv_model_free(&model);
    return ok;
}

const lv_shape *lv_solids_shape(lv_solids *solids, lv_model_id model, lv_sense sense) {
    static const lv_shape none = {0};
    lv_shape *shape = lv_map_get(&solids->shapes[sense], model);
    if (shape)
        return shape;
    shape = calloc(1, sizeof *shape);
    if (shape && build_shape(solids, model, sense, shape) && lv_map_put(&solids->shapes[sense], model, shape))
        return shape;
    if (shape)
        free_shape(shape);
    solids->out_of_memory = true;
    return &none;
}

// A drawn model has its bounds already, so its hierarchy can wait until something comes near.
static lv_box bounds_of_model(lv_solids *solids, lv_model_id id, lv_sense sense) {
    if (has_own_shape(solids, id, sense))
        return lv_box_tree_bounds(&lv_solids_shape(solids, id, sense)->tree);
    const lv_model *model = lv_world_model(solids->world, id);
    solids->out_of_memory |= !model;
    return model && !lv_model_is_empty(model) ? model->bounds : LV_EMPTY_BOX;
}

static void add_member(lv_solids *solids, lv_crowd *crowd, lv_solid member, lv_sense sense) {
    const lv_thing *thing = &member.thing;
    const lv_box bounds = lv_box_place(bounds_of_model(solids, thing->model, sense), thing->frame, thing->scale);
    member.bounds = lv_box_grow(bounds, (lv_vec3){BOUNDS_SLACK, BOUNDS_SLACK, BOUNDS_SLACK});
    crowd->has_buildings |= thing->kind == LV_KIND_BUILDING;
    if (!lv_box_is_empty(bounds) && thing->scale != 0)
        solids->out_of_memory |= !LV_PUSH(&crowd->members, member);
}

static void add_outdoors(lv_solids *solids, lv_crowd *crowd, int bx, int by, lv_layer layer, lv_sense sense) {
    const lv_kinds scenery = LV_KINDS_OF(LV_KIND_SCENERY);
    lv_landblock block;
    lv_error err;
    solids->out_of_memory |= !lv_world_landblock(
        solids->world, bx, by, layer == LV_LAYER_SCENERY ? scenery : LV_ALL_KINDS & ~scenery, &block, &err);
    for (size_t i = 0; i < block.things.count; i++)
        if (!block.things.items[i].is_shut_in)
            add_member(solids, crowd, (lv_solid){block.things.items[i], LV_NO_ROOM}, sense);
    lv_landblock_free(&block);
}

static void add_rooms(lv_solids *solids, lv_crowd *crowd, int bx, int by, lv_room_use use, lv_sense sense) {
    const lv_interior *interior = lv_room_finder_overlaps(&solids->finder, bx, by);
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use != use)
            continue;
        add_member(solids, crowd, (lv_solid){room->thing, (uint16_t)i}, sense);
        for (size_t k = 0; k < room->furniture_count; k++)
            if (!room->furniture[k].overlaps_others)
                add_member(solids, crowd, (lv_solid){room->furniture[k], (uint16_t)i}, sense);
    }
    for (size_t i = 0; i < interior->overlap_count; i++) {
        const lv_overlap *overlap = &interior->overlaps[i];
        if (interior->rooms[overlap->rooms.items[0]].use == use)
            add_member(solids, crowd, (lv_solid){overlap->thing, overlap->rooms.items[0], .overlap = (uint32_t)i + 1},
                       sense);
    }
}

static lv_box box_of_member(const void *crowd, size_t index) {
    return ((const lv_crowd *)crowd)->members.items[index].bounds;
}

const lv_crowd *lv_solids_crowd(lv_solids *solids, int bx, int by, lv_layer layer, lv_sense sense) {
    static const lv_crowd none = {0};
    const uint64_t key = lv_tile_key((lv_tile){(int)(layer * LV_SENSES + sense), bx, by});
    lv_crowd *crowd = lv_map_get(&solids->crowds, key);
    if (crowd)
        return crowd;
    crowd = calloc(1, sizeof *crowd);
    if (!crowd || !lv_map_put(&solids->crowds, key, crowd)) {
        free(crowd);
        solids->out_of_memory = true;
        return &none;
    }
    if (layer < LV_LAYER_ROOMS)
        add_outdoors(solids, crowd, bx, by, layer, sense);
    else
        add_rooms(solids, crowd, bx, by, (lv_room_use)(layer - LV_LAYER_ROOMS), sense);
    solids->out_of_memory |= !lv_box_tree_build(&crowd->tree, crowd->members.count, box_of_member, crowd);
    solids->weight += 1 + crowd->members.count;
    return crowd;
}

lv_whereabouts lv_solids_locate(lv_solids *solids, lv_vec3 point, lv_whereabouts before) {
    return lv_room_finder_locate(&solids->finder, lv_world_to_land(solids->world, point), before);
}
