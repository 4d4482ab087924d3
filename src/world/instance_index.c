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

static lv_tile leaf_at(const lv_grid *grid, lv_vec2 point) {
    const lv_block_range under = lv_grid_blocks_under(grid, (lv_rect){point, point});
    return lv_grid_block_tile(grid, under.first_bx, under.first_by);
}

static bool is_in_tree(lv_tile tile) {
    return LV_BLOCK_SIDE << tile.level <= LV_GRID_MAX_SIDE;
}

bool lv_instance_index_add(lv_instance_index *index, const lv_grid *grid, const lv_instance *instance, lv_aabb bounds) {
    lv_tile tile = leaf_at(grid, lv_vec3_xy(instance->transform.origin));
    node *block = find_or_add_node(index, tile);
    entry *added = lv_arena_copy(&index->arena, &(entry){instance}, 1, sizeof *added);
    if (!block || !added)
        return false;
    *(block->last ? &block->last->next : &block->first) = added;
    block->last = added;
    for (; is_in_tree(tile); tile = lv_tile_parent(tile)) {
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

bool lv_instance_index_visit(const lv_instance_index *index, const lv_grid *grid, lv_block_range range,
                             bool (*visit)(void *context, const lv_instance *instance), void *context) {
    for (size_t i = 0; i < lv_block_range_count(range); i++) {
        const lv_block block = lv_block_range_at(range, i);
        const node *leaf = lv_hashmap_get(&index->tiles, lv_tile_key(lv_grid_block_tile(grid, block.bx, block.by)));
        for (const entry *e = leaf ? leaf->first : NULL; e; e = e->next)
            if (!visit(context, e->instance))
                return false;
    }
    return true;
}

bool lv_instance_index_reserve(lv_instance_index *index, const lv_grid *grid, lv_vec2 origin) {
    for (lv_tile tile = leaf_at(grid, origin); is_in_tree(tile); tile = lv_tile_parent(tile))
        if (!find_or_add_node(index, tile))
            return false;
    return true;
}

// The link at which an instance is, or belongs.
static entry **link_to(node *leaf, const lv_instance *instance) {
    entry **link = &leaf->first;
    while (*link && (*link)->instance < instance)
        link = &(*link)->next;
    return link;
}

// Recomputes a leaf after its list has changed, and the bounds of its ancestors.
static void refit(lv_instance_index *index, lv_tile tile, lv_instance_bounder *bounds_of, const void *context) {
    node *leaf = lv_hashmap_get(&index->tiles, lv_tile_key(tile));
    *leaf = (node){LV_EMPTY_AABB, leaf->first};
    for (entry *e = leaf->first; e; e = e->next) {
        leaf->bounds = lv_aabb_union(leaf->bounds, bounds_of(context, e->instance));
        leaf->last = e;
    }
    for (tile = lv_tile_parent(tile); is_in_tree(tile); tile = lv_tile_parent(tile)) {
        lv_aabb bounds = LV_EMPTY_AABB;
        for (int quarter = 0; quarter < 4; quarter++)
            bounds = lv_aabb_union(bounds, lv_instance_index_bounds(index, lv_tile_child(tile, quarter)));
        node *parent = lv_hashmap_get(&index->tiles, lv_tile_key(tile));
        if (!parent || (contains_box(parent->bounds, bounds) && contains_box(bounds, parent->bounds)))
            break;
        parent->bounds = bounds;
    }
}

void lv_instance_index_move(lv_instance_index *index, const lv_grid *grid, const lv_instance *instance,
                            lv_vec2 old_origin, lv_instance_bounder *bounds_of, const void *context) {
    const lv_tile from = leaf_at(grid, old_origin), to = leaf_at(grid, lv_vec3_xy(instance->transform.origin));
    entry **old = link_to(lv_hashmap_get(&index->tiles, lv_tile_key(from)), instance), *moved = *old;
    if (moved && lv_tile_key(from) != lv_tile_key(to)) {
        entry **link = link_to(lv_hashmap_get(&index->tiles, lv_tile_key(to)), instance);
        *old = moved->next;
        moved->next = *link;
        *link = moved;
        refit(index, from, bounds_of, context);
    }
    refit(index, to, bounds_of, context);
}

void lv_instance_index_free(lv_instance_index *index) {
    lv_hashmap_free(&index->tiles, NULL);
    lv_arena_free(&index->arena);
}
