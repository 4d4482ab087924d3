// Asking a world what stands in it.
#include <string.h>

#include "world/world_private.h"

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

const lv_room_index *lv_world_room_index(const lv_world *world) {
    lv_world_cache *cache = world->cache;
    lv_mutex_lock(cache->rooms_lock);
    if (!cache->has_rooms && lv_world_has_rooms(world)) {
        lv_room_index_free(&cache->rooms);
        cache->has_rooms = world->source->ops->list_room_blocks(world->source, &cache->rooms.blocks) &&
                           lv_room_index_build(&cache->rooms);
    }
    const lv_room_index *index = cache->has_rooms ? &cache->rooms : NULL;
    lv_mutex_unlock(cache->rooms_lock);
    return index;
}
