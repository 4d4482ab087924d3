// Asking a world what stands in it.
#include <string.h>

#include "world/world_private.h"

lv_kinds lv_world_scattered_kinds(const lv_world *world) {
    const lv_terrain *terrain = world->terrain;
    return !terrain->ops->add_instances ? 0 : terrain->adds_only_scenery ? LV_KINDS_OF(LV_KIND_SCENERY) : LV_ALL_KINDS;
}

lv_aabb lv_world_listed_bounds(const lv_world *world, lv_tile tile) {
    return lv_instance_index_bounds(&world->listed, tile);
}

static void clear_scenery(const lv_exclusion_zones *zones, lv_instances *instances) {
    size_t kept = 0;
    for (size_t i = 0; i < instances->count; i++) {
        const lv_instance *instance = &instances->items[i];
        if (instance->kind != LV_KIND_SCENERY ||
            !lv_exclusion_zones_near(zones, lv_vec3_xy(instance->transform.origin), LV_EXCLUSION_MARGIN))
            instances->items[kept++] = *instance;
    }
    instances->count = kept;
}

bool lv_world_landblock(const lv_world *world, int bx, int by, lv_kinds kinds, lv_landblock *block, lv_error *err) {
    lv_terrain *terrain = world->terrain;
    *block = (lv_landblock){.bx = bx, .by = by};
    block->has_terrain = lv_heightfield_patch(&terrain->heightfield,
                                              lv_grid_block_tile(&terrain->heightfield.grid, bx, by), &block->patch);
    if (!block->has_terrain)
        return true;
    if (kinds & lv_world_scattered_kinds(world) && !terrain->ops->add_instances(terrain, kinds, block))
        return lv_out_of_memory(err);
    clear_scenery(&world->resolved.zones, &block->instances);
    return (lv_instance_index_fill(&world->listed, &terrain->heightfield.grid, kinds, block) &&
            lv_landblock_order(block)) ||
           lv_out_of_memory(err);
}

bool lv_world_visit(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_instance_visitor *visit,
                    void *context, lv_error *err) {
    const bool is_everywhere = kinds & lv_world_scattered_kinds(world);
    bool ok = true;
    for (int bx = range.first_bx; ok && bx <= range.last_bx && (is_everywhere || world->resolved.instances.count);
         bx++) {
        for (int by = range.first_by; ok && by <= range.last_by; by++) {
            const lv_tile tile = lv_grid_block_tile(&world->terrain->heightfield.grid, bx, by);
            if (!is_everywhere && lv_aabb_is_empty(lv_world_listed_bounds(world, tile)))
                continue;
            lv_landblock block;
            ok = lv_world_landblock(world, bx, by, kinds, &block, err);
            for (size_t i = 0; ok && i < block.instances.count; i++)
                visit(context, &block, &block.instances.items[i]);
            lv_landblock_free(&block);
        }
    }
    return ok;
}

typedef struct search {
    lv_instance wanted, found;
    int bx, by;
} search;

static void try_instance(void *context, const lv_landblock *block, const lv_instance *instance) {
    search *s = context;
    if (instance->transform.origin.x == s->wanted.transform.origin.x &&
        instance->transform.origin.y == s->wanted.transform.origin.y &&
        (!s->found.kind || s->found.model != s->wanted.model ||
         (instance->model == s->wanted.model && instance->transform.origin.z == s->wanted.transform.origin.z)))
        *s = (search){s->wanted, *instance, block->bx, block->by};
}

bool lv_world_find_instance(const lv_world *world, lv_instance *instance, int *bx, int *by) {
    search s = {*instance};
    lv_error err;
    const lv_rect at = {lv_vec3_xy(instance->transform.origin), lv_vec3_xy(instance->transform.origin)};
    for (int is_far = 0; is_far < 2 && !s.found.kind; is_far++) {
        const lv_rect near = lv_rect_grow(at, world->terrain->has_game_ids * is_far * world->terrain->reach.x);
        lv_world_visit(world, lv_grid_blocks_under(&world->terrain->heightfield.grid, near),
                       LV_KINDS_OF(instance->kind), try_instance, &s, &err);
    }
    if (!s.found.kind)
        return false;
    *instance = s.found;
    *bx = s.bx;
    *by = s.by;
    return true;
}

size_t lv_world_scene_index(const lv_world *world, const lv_instance *instance) {
    const uint64_t frame = lv_hash_words(0, &instance->transform, sizeof instance->transform);
    for (size_t i = world->scene.objects.count; i--;) {
        const lv_instance *own = &world->resolved.instances.items[i];
        if (own->kind == instance->kind && own->model == instance->model && own->scale == instance->scale &&
            lv_hash_words(0, &own->transform, sizeof own->transform) == frame &&
            (own->name && instance->name ? strcmp(own->name, instance->name) == 0 : own->name == instance->name))
            return i;
    }
    return SIZE_MAX;
}

bool lv_world_has_rooms(const lv_world *world) {
    return world->terrain->ops->load_interior != NULL;
}

bool lv_world_interior(const lv_world *world, int bx, int by, lv_interior *interior, lv_error *err) {
    *interior = (lv_interior){0};
    if (!lv_world_has_rooms(world) || world->terrain->ops->load_interior(world->terrain, bx, by, interior))
        return true;
    lv_interior_free(interior);
    return lv_out_of_memory(err);
}

const lv_room_index *lv_world_room_index(const lv_world *world) {
    lv_world_cache *cache = world->cache;
    lv_mutex_lock(cache->rooms_lock);
    if (!cache->has_rooms && lv_world_has_rooms(world)) {
        lv_room_index_free(&cache->rooms);
        cache->has_rooms = world->terrain->ops->list_room_blocks(world->terrain, &cache->rooms.blocks) &&
                           lv_room_index_build(&cache->rooms);
    }
    const lv_room_index *index = cache->has_rooms ? &cache->rooms : NULL;
    lv_mutex_unlock(cache->rooms_lock);
    return index;
}
