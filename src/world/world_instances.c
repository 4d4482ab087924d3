// Instance and room queries on a world.
#include <stdlib.h>

#include "world/instance_id.h"
#include "world/world_private.h"

lv_kinds lv_world_generated_kinds(const lv_world *world) {
    return world->generated_kinds;
}

lv_vec3 lv_world_max_overhang(const lv_world *world) {
    return world->max_overhang;
}

bool lv_world_may_generate(const lv_world *world, lv_tile tile) {
    for (size_t i = 0; i < world->layer_count; i++) {
        const lv_content_layer *layer = world->layers[i];
        if (layer->generated_kinds && (!layer->ops->may_generate ||
                                       layer->ops->may_generate(layer, lv_grid_tile_rect(lv_world_grid(world), tile))))
            return true;
    }
    return false;
}

lv_aabb lv_world_unclustered_bounds(const lv_world *world, lv_tile tile) {
    return lv_instance_index_bounds(&world->contents.index, tile);
}

lv_aabb lv_world_listed_bounds(const lv_world *world, lv_tile tile) {
    const lv_clusters *clusters = lv_world_clusters(world);
    const lv_aabb listed = lv_world_unclustered_bounds(world, tile);
    return clusters ? lv_aabb_union(listed, lv_instance_index_bounds(&clusters->index, tile)) : listed;
}

bool lv_world_is_mapped_over(const lv_world *world, size_t layer, lv_vec2 point, double margin) {
    return world->map_layer != SIZE_MAX && layer < world->map_layer &&
           (lv_clusters_near(lv_world_clusters(world), point, margin) ||
            lv_markings_forbid_plants(lv_world_markings(world), point, margin));
}

// Generates one layer's instances. Each kind is numbered separately, so an id does not depend on which other kinds were
// requested.
static bool generate(const lv_world *world, size_t index, lv_kinds kinds, lv_landblock *block) {
    lv_content_layer *layer = world->layers[index];
    const size_t first = block->instances.count;
    if ((block->has_terrain && kinds & layer->generated_kinds && !layer->ops->generate(layer, kinds, block)) ||
        (layer->clusters && !lv_instance_index_fill(&layer->clusters->index, lv_world_grid(world), kinds, block)))
        return false;
    size_t counts[LV_KIND_COUNT] = {0};
    for (size_t i = first; i < block->instances.count; i++) {
        lv_instance *instance = &block->instances.items[i];
        instance->id =
            instance->id ? lv_id_make(index, LV_ID_LISTED, instance->id)
                         : lv_id_make(index, LV_ID_GENERATED,
                                      lv_id_block_key(block->bx, block->by, instance->kind, counts[instance->kind]++));
    }
    return true;
}

static void clear_scenery(const lv_world *world, lv_instances *instances) {
    size_t count = 0;
    for (size_t i = 0; i < instances->count; i++) {
        const lv_instance *instance = &instances->items[i];
        const lv_vec2 at = lv_vec3_xy(instance->transform.origin);
        if (instance->kind != LV_KIND_SCENERY ||
            !(lv_exclusion_zones_near(&world->contents.zones, at, LV_EXCLUSION_MARGIN) ||
              lv_markings_forbid_plants(&world->contents.roads, at, LV_ROAD_CLEARANCE) ||
              lv_world_is_mapped_over(world, lv_id_layer(instance->id), at, LV_CROWN_RADIUS)))
            instances->items[count++] = *instance;
    }
    instances->count = count;
}

bool lv_world_landblock(const lv_world *world, int bx, int by, lv_kinds kinds, lv_landblock *block, lv_error *err) {
    const lv_grid *grid = lv_world_grid(world);
    *block = (lv_landblock){.bx = bx, .by = by};
    block->has_terrain =
        lv_heightfield_patch(&world->terrain->heightfield, lv_grid_block_tile(grid, bx, by), &block->patch);
    for (size_t i = 0; i < world->layer_count; i++)
        if (!generate(world, i, kinds, block))
            return lv_out_of_memory(err);
    clear_scenery(world, &block->instances);
    return (lv_instance_index_fill(&world->contents.index, grid, kinds, block) && lv_landblock_sort(block)) ||
           lv_out_of_memory(err);
}

static bool visit_block(const lv_world *world, lv_block at, lv_kinds kinds, lv_instance_visitor *visit, void *context,
                        lv_error *err) {
    lv_landblock block;
    const bool ok = lv_world_landblock(world, at.bx, at.by, kinds, &block, err);
    for (size_t i = 0; ok && i < block.instances.count; i++)
        visit(context, &block, &block.instances.items[i]);
    lv_landblock_free(&block);
    return ok;
}

// Finds the landblocks of a range that may have instances of these kinds. False when memory ran out.
static bool find_occupied(const lv_world *world, lv_tile tile, lv_block_range range, lv_kinds kinds, lv_blocks *found) {
    const lv_block_range all = lv_grid_blocks(lv_world_grid(world));
    const lv_block first = {all.first_bx + (tile.x << tile.level), all.first_by + (tile.y << tile.level)};
    if (first.bx > range.last_bx || first.by > range.last_by || first.bx + (1 << tile.level) <= range.first_bx ||
        first.by + (1 << tile.level) <= range.first_by ||
        (lv_aabb_is_empty(lv_world_listed_bounds(world, tile)) &&
         !(kinds & world->generated_kinds && lv_world_may_generate(world, tile))))
        return true;
    bool ok = tile.level > 0 || LV_PUSH(found, first);
    for (int quarter = 0; ok && tile.level > 0 && quarter < 4; quarter++)
        ok = find_occupied(world, lv_tile_child(tile, quarter), range, kinds, found);
    return ok;
}

static int compare_blocks(const void *first, const void *second) {
    const lv_block *a = first, *b = second;
    return a->bx != b->bx ? LV_ORDER(a->bx, b->bx) : LV_ORDER(a->by, b->by);
}

bool lv_world_generates_everywhere(const lv_world *world, lv_kinds kinds) {
    for (size_t i = 0; i < world->layer_count; i++)
        if (kinds & world->layers[i]->generated_kinds && !world->layers[i]->ops->may_generate)
            return true;
    return false;
}

bool lv_world_occupied_blocks(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_blocks *blocks) {
    const bool ok = find_occupied(world, lv_grid_root(lv_world_grid(world)), range, kinds, blocks);
    lv_sort(blocks->items, blocks->count, sizeof(lv_block), compare_blocks);
    return ok;
}

bool lv_world_visit(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_instance_visitor *visit,
                    void *context, lv_error *err) {
    const bool is_everywhere = lv_world_generates_everywhere(world, kinds);
    lv_blocks occupied = {0};
    bool ok = is_everywhere || lv_world_occupied_blocks(world, range, kinds, &occupied) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < occupied.count; i++)
        ok = visit_block(world, occupied.items[i], kinds, visit, context, err);
    free(occupied.items);
    for (int bx = range.first_bx; ok && is_everywhere && bx <= range.last_bx; bx++)
        for (int by = range.first_by; ok && by <= range.last_by; by++)
            ok = visit_block(world, (lv_block){bx, by}, kinds, visit, context, err);
    return ok;
}

static bool find_among(const lv_instance *instances, size_t count, lv_instance_id id, lv_instance *found) {
    for (size_t i = 0; i < count; i++) {
        if (instances[i].id == id) {
            *found = instances[i];
            return true;
        }
    }
    return false;
}

// If memory runs out, this and the next function report the instance as not found.
static bool find_outdoors(const lv_world *world, lv_block block, lv_kinds kinds, lv_instance_id id,
                          lv_instance *found) {
    lv_landblock loaded;
    lv_world_landblock(world, block.bx, block.by, kinds, &loaded, &(lv_error){0});
    const bool is_found = find_among(loaded.instances.items, loaded.instances.count, id, found);
    lv_landblock_free(&loaded);
    return is_found;
}

static bool find_indoors(const lv_world *world, lv_block block, lv_instance_id id, lv_instance *found) {
    lv_interior interior;
    bool is_found = false;
    lv_world_interior(world, block.bx, block.by, &interior, &(lv_error){0});
    for (size_t i = 0; !is_found && i < interior.room_count; i++)
        is_found = find_among(interior.rooms[i].furniture, interior.rooms[i].furniture_count, id, found);
    lv_interior_free(&interior);
    return is_found;
}

bool lv_world_find_instance(const lv_world *world, lv_instance_id id, lv_instance *instance, lv_block *block) {
    const lv_grid *grid = lv_world_grid(world);
    const lv_instance *listed = lv_hashmap_get(&world->contents.by_id, id);
    const lv_content_layer *layer = lv_world_layer_of(world, id);
    lv_kinds kinds;
    if (listed) {
        const lv_vec2 origin = lv_vec3_xy(listed->transform.origin);
        const lv_block_range under = lv_grid_blocks_under(grid, (lv_rect){origin, origin});
        *block = (lv_block){under.first_bx, under.first_by};
        kinds = LV_KINDS_OF(listed->kind);
    } else if (lv_id_class_of(id) == LV_ID_GENERATED) {
        *block = lv_id_block(id);
        kinds = LV_KINDS_OF(lv_id_kind(id));
    } else if (layer && layer->ops->block_of_key && layer->ops->block_of_key(layer, lv_world_key_of_id(id), block)) {
        kinds = layer->clusters ? LV_KINDS_OF(LV_KIND_BUILDING) : layer->generated_kinds;
    } else {
        return false;
    }
    return lv_grid_has_tile(grid, lv_grid_block_tile(grid, block->bx, block->by)) &&
           (find_outdoors(world, *block, kinds, id, instance) ||
            (layer && layer->ops->furnish && find_indoors(world, *block, id, instance)));
}

lv_instance_id lv_world_id_of_key(const lv_world *world, const lv_content_layer *layer, uint64_t key) {
    size_t index = 0;
    while (world->layers[index] != layer)
        index++;
    return lv_id_make(index, LV_ID_LISTED, key);
}

uint64_t lv_world_key_of_id(lv_instance_id id) {
    return lv_id_bits(id, LV_ID_KEY_BITS);
}

const lv_content_layer *lv_world_layer_of(const lv_world *world, lv_instance_id id) {
    return lv_id_layer(id) < world->layer_count ? world->layers[lv_id_layer(id)] : NULL;
}

const lv_listed_instance *lv_world_listed(const lv_world *world, lv_instance_id id) {
    const lv_merged_instance *merged = lv_hashmap_get(&world->contents.listed_by_id, id);
    return merged ? merged->listed : NULL;
}

bool lv_world_has_rooms(const lv_world *world) {
    return world->room_layer != SIZE_MAX;
}

static void assign_indoor_ids(size_t layer, int bx, int by, lv_interior *interior) {
    size_t furniture = 0;
    for (size_t i = 0; i < interior->room_count; i++) {
        lv_room *room = &interior->rooms[i];
        room->instance.id = lv_id_make(layer, LV_ID_INDOOR, lv_id_block_key(bx, by, LV_KIND_ROOM, i));
        for (size_t k = 0; k < room->furniture_count; k++)
            room->furniture[k].id =
                lv_id_make(layer, LV_ID_INDOOR, lv_id_block_key(bx, by, LV_KIND_OBJECT, furniture++));
    }
}

static bool add_furniture(const lv_world *world, size_t index, int bx, int by, lv_interior *interior) {
    lv_content_layer *layer = world->layers[index];
    lv_instances furniture = {0};
    bool ok = !layer->ops->furnish || !interior->room_count || layer->ops->furnish(layer, bx, by, interior, &furniture);
    for (size_t i = 0; i < furniture.count; i++)
        furniture.items[i].id = lv_id_make(index, LV_ID_LISTED, furniture.items[i].id);
    ok = ok && lv_interior_add_furniture(interior, furniture.items, furniture.count);
    free(furniture.items);
    return ok;
}

bool lv_world_interior(const lv_world *world, int bx, int by, lv_interior *interior, lv_error *err) {
    *interior = (lv_interior){0};
    if (!lv_world_has_rooms(world))
        return true;
    lv_content_layer *layer = world->layers[world->room_layer];
    bool ok = layer->ops->load_interior(layer, bx, by, interior);
    if (ok)
        assign_indoor_ids(world->room_layer, bx, by, interior);
    for (size_t i = 0; ok && i < world->layer_count; i++)
        ok = add_furniture(world, i, bx, by, interior);
    if (!ok)
        lv_interior_free(interior);
    return ok || lv_out_of_memory(err);
}

lv_block lv_world_block_of_room(const lv_world *world, uint32_t room) {
    return lv_world_has_rooms(world) ? world->layers[world->room_layer]->ops->block_of_room(room) : (lv_block){-1, -1};
}

const lv_room_index *lv_world_room_index(const lv_world *world) {
    lv_world_lazy *lazy = world->lazy;
    lv_mutex_lock(lazy->rooms_lock);
    if (!lazy->has_room_index && lv_world_has_rooms(world)) {
        lv_content_layer *layer = world->layers[world->room_layer];
        lv_room_index_free(&lazy->room_index);
        lazy->has_room_index =
            layer->ops->list_room_blocks(layer, &lazy->room_index.blocks) && lv_room_index_build(&lazy->room_index);
    }
    const lv_room_index *index = lazy->has_room_index ? &lazy->room_index : NULL;
    lv_mutex_unlock(lazy->rooms_lock);
    return index;
}
