#include "terrain/shaping.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"

typedef struct shaped_block {
    lv_block_heights heights;
    lv_block at;
    LV_ARRAY(uint32_t) indices; // of the earthworks that reach it, ascending
    uint64_t hash;              // of those earthworks, when the heights were computed. Zero before that
    bool is_in_use;             // only within lv_shaping_release
} shaped_block;

// The context of a visit to the blocks of one earthwork.
typedef struct visit {
    lv_shaping *shaping;
    uint32_t index;
    lv_rect_set *changed;
    lv_error *err;
} visit;

static uint64_t key_of(lv_block block) {
    return lv_tile_key((lv_tile){0, block.bx, block.by});
}

static shaped_block *find_block(const lv_shaping *shaping, lv_block block) {
    return lv_hashmap_get(&shaping->blocks, key_of(block));
}

const lv_block_heights *lv_shaping_block(const lv_shaping *shaping, lv_block block) {
    const shaped_block *found = find_block(shaping, block);
    return found ? &found->heights : NULL;
}

static void free_block(void *block) {
    free(((shaped_block *)block)->indices.items);
    free(block);
}

void lv_shaping_free(lv_shaping *shaping) {
    lv_hashmap_free(&shaping->blocks, free_block);
    free(shaping->earthworks.items);
    *shaping = (lv_shaping){shaping->land};
}

static bool visit_blocks(visit *v, const lv_earthwork *earthwork, lv_block_visitor *visitor) {
    return lv_earthwork_visit_blocks(earthwork, &v->shaping->land->grid, visitor, v);
}

static int compare_indices(const void *a, const void *b) {
    return LV_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

// Finds where an earthwork is or belongs in a block's list. Returns true if it is there.
static bool find_link(const shaped_block *block, uint32_t index, size_t *position) {
    *position = LV_LOWER_BOUND(&block->indices, &index, compare_indices);
    return *position < block->indices.count && block->indices.items[*position] == index;
}

// A new block has the land's heights. NULL when memory ran out.
static shaped_block *add_block(lv_shaping *shaping, lv_block at) {
    shaped_block *block = calloc(1, sizeof *block);
    if (!block || !LV_RESERVE(&block->indices, 1) || !lv_hashmap_put(&shaping->blocks, key_of(at), block)) {
        free(block ? block->indices.items : NULL);
        free(block);
        return NULL;
    }
    block->at = at;
    lv_earthworks_apply(shaping->land, NULL, NULL, 0, at, &block->heights);
    return block;
}

static bool link_block(void *context, lv_block at) {
    const visit *v = context;
    shaped_block *block = find_block(v->shaping, at);
    size_t position = 0;
    if (block && find_link(block, v->index, &position))
        return true;
    block = block ? block : add_block(v->shaping, at);
    if (!block || !LV_RESERVE(&block->indices, 1))
        return lv_out_of_memory(v->err);
    uint32_t *link = &block->indices.items[position];
    memmove(link + 1, link, (block->indices.count++ - position) * sizeof *link);
    *link = v->index;
    v->shaping->reached++;
    return true;
}

static bool count_down(void *room, lv_block at) {
    (void)at;
    return (*(size_t *)room)-- > 0;
}

bool lv_shaping_reserve(lv_shaping *shaping, size_t index, const lv_earthwork *earthwork, lv_error *err) {
    size_t room = LV_MAX_SHAPED_BLOCKS - shaping->reached;
    if (!lv_earthwork_visit_blocks(earthwork, &shaping->land->grid, count_down, &room))
        return LV_FAIL(err, LV_ERROR_LIMIT, "pads and graded roads would reach more than the limit of %d samples",
                       LV_MAX_SHAPED_BLOCKS * LV_BLOCK_CELLS);
    return visit_blocks(&(visit){shaping, (uint32_t)index, .err = err}, earthwork, link_block);
}

bool lv_shaping_add(lv_shaping *shaping, lv_earthwork earthwork, lv_error *err) {
    return (LV_PUSH(&shaping->earthworks, earthwork) || lv_out_of_memory(err)) &&
           lv_shaping_reserve(shaping, shaping->earthworks.count - 1, &earthwork, err);
}

// ---- Heights

static uint64_t hash_earthworks(const lv_shaping *shaping, const shaped_block *block) {
    uint64_t hash = 0;
    for (size_t i = 0; i < block->indices.count; i++)
        hash = lv_hash_words(hash, &shaping->earthworks.items[block->indices.items[i]], sizeof(lv_earthwork));
    return hash | 1;
}

static uint64_t hash_heights(const lv_block_heights *heights) {
    return lv_hash_words(0, heights, sizeof *heights);
}

static void add_changed(const lv_shaping *shaping, lv_block block, lv_rect_set *changed) {
    const lv_vec2 cell = shaping->land->grid.cell;
    const lv_vec2 corner = {block.bx * LV_BLOCK_SIDE * cell.x, block.by * LV_BLOCK_SIDE * cell.y};
    lv_rect_set_add(changed,
                    (lv_rect){lv_vec2_sub(corner, cell), lv_vec2_add(corner, lv_vec2_scale(cell, LV_BLOCK_SIDE))});
}

static void compute(const lv_shaping *shaping, shaped_block *block, lv_rect_set *changed) {
    const uint64_t hash = hash_earthworks(shaping, block);
    if (hash == block->hash)
        return;
    const uint64_t before = hash_heights(&block->heights);
    block->hash = hash;
    lv_earthworks_apply(shaping->land, shaping->earthworks.items, block->indices.items, block->indices.count, block->at,
                        &block->heights);
    if (hash_heights(&block->heights) != before)
        add_changed(shaping, block->at, changed);
}

static bool stop_at_once(void *context, lv_block at) {
    (void)context, (void)at;
    return false;
}

// A road has no level, and a pad that is off the map does not count.
static void include_level(lv_shaping *shaping, const lv_earthwork *earthwork) {
    const bool is_outside = earthwork->level < shaping->lowest || earthwork->level > shaping->highest;
    if (is_outside && !lv_earthwork_visit_blocks(earthwork, &shaping->land->grid, stop_at_once, NULL)) {
        shaping->lowest = lv_min(shaping->lowest, earthwork->level);
        shaping->highest = lv_max(shaping->highest, earthwork->level);
    }
}

static void find_levels(lv_shaping *shaping) {
    shaping->lowest = INFINITY;
    shaping->highest = -INFINITY;
    for (size_t i = 0; i < shaping->earthworks.count; i++)
        include_level(shaping, &shaping->earthworks.items[i]);
}

void lv_shaping_finish(lv_shaping *shaping, const lv_shaping *previous, lv_rect_set *changed) {
    for (size_t i = 0; i < shaping->blocks.capacity; i++) {
        shaped_block *block = shaping->blocks.slots[i].value;
        const shaped_block *old = block ? find_block(previous, block->at) : NULL;
        if (old) {
            block->heights = old->heights;
            block->hash = old->hash;
        }
        if (block)
            compute(shaping, block, changed);
    }
    for (size_t i = 0; i < previous->blocks.capacity; i++) {
        const shaped_block *old = previous->blocks.slots[i].value;
        if (old && !find_block(shaping, old->at))
            add_changed(shaping, old->at, changed);
    }
    find_levels(shaping);
}

uint64_t lv_shaping_hash(const lv_shaping *shaping, lv_rect rect) {
    if (!shaping->blocks.count)
        return 0;
    const lv_block_range under = lv_grid_blocks_under(&shaping->land->grid, rect);
    uint64_t hash = 0;
    for (int by = under.first_by; by <= under.last_by + 1; by++) { // the next block has the cells' far corners
        for (int bx = under.first_bx; bx <= under.last_bx + 1; bx++) {
            const shaped_block *block = find_block(shaping, (lv_block){bx, by});
            hash = block ? lv_hash(hash + key_of(block->at)) ^ hash_heights(&block->heights) : hash;
        }
    }
    return hash;
}

// ---- Moving a pad

static bool compute_block(void *context, lv_block at) {
    const visit *v = context;
    compute(v->shaping, find_block(v->shaping, at), v->changed);
    return true;
}

void lv_shaping_exchange(lv_shaping *shaping, size_t index, lv_earthwork *pad, lv_rect_set *changed) {
    lv_earthwork *own = &shaping->earthworks.items[index];
    const lv_earthwork old = *own;
    *own = *pad;
    *pad = old;
    visit v = {shaping, (uint32_t)index, changed};
    visit_blocks(&v, &old, compute_block);
    visit_blocks(&v, own, compute_block);
    if (old.level == shaping->lowest || old.level == shaping->highest)
        find_levels(shaping);
    else
        include_level(shaping, own);
}

static bool toggle_use(void *context, lv_block at) {
    shaped_block *block = find_block(((const visit *)context)->shaping, at);
    block->is_in_use = !block->is_in_use;
    return true;
}

// The block may be missing, or lack the link, if reserving failed halfway.
static bool unlink_block(void *context, lv_block at) {
    const visit *v = context;
    shaped_block *block = find_block(v->shaping, at);
    size_t position;
    if (!block || block->is_in_use || !find_link(block, v->index, &position))
        return true;
    uint32_t *link = &block->indices.items[position];
    memmove(link, link + 1, (--block->indices.count - position) * sizeof *link);
    v->shaping->reached--;
    if (!block->indices.count) {
        lv_hashmap_remove(&v->shaping->blocks, key_of(at));
        free_block(block);
    }
    return true;
}

void lv_shaping_release(lv_shaping *shaping, size_t index, const lv_earthwork *unused) {
    visit v = {shaping, (uint32_t)index};
    visit_blocks(&v, &shaping->earthworks.items[index], toggle_use);
    visit_blocks(&v, unused, unlink_block);
    visit_blocks(&v, &shaping->earthworks.items[index], toggle_use);
}
