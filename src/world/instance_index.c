#include "world/instance_index.h"

typedef struct entry {
    const lv_instance *instance;
    struct entry *next;
} entry;

typedef struct node {
    lv_aabb bounds;
    entry *first, *last; // the instances; only leaves, which are landblocks, have any
} node;

static node *find_or_add_node(lv_instance_index *index, lv_tile tile) {
    node *tile_node = lv_hashmap_get(&index->tiles, lv_tile_key(tile));
    if (tile_node)
        return tile_node;
    tile_node = lv_arena_copy(&index->arena, &(node){.bounds = LV_EMPTY_AABB}, 1, sizeof *tile_node);
    return tile_node && lv_hashmap_put(&index->tiles, lv_tile_key(tile), tile_node) ? tile_node : NULL;
}

static bool contains_box(lv_aabb outer, lv_aabb inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

bool lv_instance_index_add(lv_instance_index *index, const lv_grid *grid, const lv_instance *instance, lv_aabb bounds) {
    const lv_vec2 at = lv_vec3_xy(instance->transform.origin);
    const lv_block_range under = lv_grid_blocks_under(grid, (lv_rect){at, at});
    lv_tile tile = lv_grid_block_tile(grid, under.first_bx, under.first_by);
    node *block = find_or_add_node(index, tile);
    entry *added = lv_arena_copy(&index->arena, &(entry){instance}, 1, sizeof *added);
    if (!block || !added)
        return false;
    *(block->last ? &block->last->next : &block->first) = added;
    block->last = added;
    for (; LV_BLOCK_SIDE << tile.level <= LV_GRID_MAX_SIDE; tile = lv_tile_parent(tile)) {
        node *tile_node = find_or_add_node(index, tile);
        if (!tile_node)
            return false;
        if (contains_box(tile_node->bounds, bounds)) // then every ancestor contains the bounds too
            break;
        tile_node->bounds = lv_aabb_union(tile_node->bounds, bounds);
    }
    return true;
}

lv_aabb lv_instance_index_bounds(const lv_instance_index *index, lv_tile tile) {
    const node *tile_node = lv_hashmap_get(&index->tiles, lv_tile_key(tile));
    return tile_node ? tile_node->bounds : LV_EMPTY_AABB;
}

bool lv_instance_index_fill(const lv_instance_index *index, const lv_grid *grid, lv_kinds kinds, lv_landblock *block) {
    const node *tile_node = lv_hashmap_get(&index->tiles, lv_tile_key(lv_grid_block_tile(grid, block->bx, block->by)));
    for (const entry *e = tile_node ? tile_node->first : NULL; e; e = e->next)
        if (kinds & LV_KINDS_OF(e->instance->kind) && !lv_landblock_add(block, *e->instance))
            return false;
    return true;
}

void lv_instance_index_free(lv_instance_index *index) {
    lv_hashmap_free(&index->tiles, NULL);
    lv_arena_free(&index->arena);
}
