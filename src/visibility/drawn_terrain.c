#include "visibility/drawn_terrain.h"

#include "visibility/terrain_lod.h"
#include "world/placement.h"

enum { MAX_PINNED_PAGES = 512 }; // those of the nearest buildings

// A tile of at least a page's size. One with no page is divided among other nodes.
typedef struct node {
    lv_aabb bounds;
    const lv_terrain_page *page; // its own, or one that stands in for it
} node;

typedef struct selection {
    lv_drawn_terrain *terrain;
    const lv_view *view;
    double max_pixels;
    const lv_hashmap *pinned;
    double lowest, highest; // as the survey has them
    lv_aabb presumed;
    size_t pinned_pages, exact_pages;
    bool out_of_memory;
} selection;

bool lv_drawn_terrain_open(lv_drawn_terrain *terrain, const lv_world *world, lv_budget budget, lv_quadtree *tree,
                           lv_error *err) {
    const lv_terrain *source = lv_world_terrain(world);
    *terrain = (lv_drawn_terrain){world, source->heightfield.grid};
    if (source->heightfield.pager)
        return lv_page_stream_open(&terrain->stream, source, budget) || lv_out_of_memory(err);
    terrain->tree = tree ? tree : lv_quadtree_build(&source->heightfield, err);
    return terrain->tree != NULL;
}

void lv_drawn_terrain_close(lv_drawn_terrain *terrain) {
    lv_quadtree_free(terrain->tree);
    lv_page_stream_close(&terrain->stream);
    lv_hashmap_free(&terrain->nodes, NULL);
    lv_arena_free(&terrain->arena);
}

void lv_drawn_terrain_update(lv_drawn_terrain *terrain, lv_rect changed) {
    if (terrain->tree) {
        lv_quadtree_update(terrain->tree, &lv_world_terrain(terrain->world)->heightfield, changed);
        return;
    }
    lv_hashmap_clear(&terrain->nodes); // they point to the old pages
    lv_page_stream_update(&terrain->stream, changed);
}

// ---- Tiles

// A tile that is finer than the page's heights gets the height range of the smallest tile that has its own.
static bool tile_in_page(const lv_grid *grid, const lv_terrain_page *page, lv_tile tile, lv_drawn_tile *drawn) {
    const int level = lv_terrain_page_level(page);
    lv_tile own = tile;
    while (own.level < level)
        own = lv_tile_parent(own);
    lv_tile_bounds bounds;
    if (!lv_quadtree_bounds(page->tree, own, &bounds))
        return false;
    *drawn = (lv_drawn_tile){lv_aabb_from_rect(lv_grid_tile_rect(grid, tile), bounds.bounds.min.z, bounds.bounds.max.z),
                             bounds.error, page, .can_split = tile.level > level, .may_have_gaps = page->has_gaps};
    return true;
}

// The smallest node that contains a tile, or NULL.
static const node *node_over(const lv_drawn_terrain *terrain, lv_tile *tile) {
    while (tile->level < LV_HEIGHT_PAGE_DEPTH)
        *tile = lv_tile_parent(*tile);
    for (; LV_BLOCK_SIDE << tile->level <= LV_GRID_MAX_SIDE; *tile = lv_tile_parent(*tile)) {
        const node *found = lv_hashmap_get(&terrain->nodes, lv_tile_key(*tile));
        if (found)
            return found;
    }
    return NULL;
}

bool lv_drawn_terrain_tile(const lv_drawn_terrain *terrain, lv_tile tile, lv_drawn_tile *drawn) {
    if (terrain->tree) {
        lv_tile_bounds bounds;
        const bool exists = lv_quadtree_bounds(terrain->tree, tile, &bounds);
        if (exists)
            *drawn = (lv_drawn_tile){bounds.bounds, bounds.error, .can_split = tile.level > 0,
                                     .may_have_gaps = lv_world_terrain(terrain->world)->has_gaps};
        return exists;
    }
    lv_tile over = tile;
    const node *found = lv_grid_has_tile(&terrain->grid, tile) ? node_over(terrain, &over) : NULL;
    if (found && found->page)
        return tile_in_page(&terrain->grid, found->page, tile, drawn);
    if (found && over.level == tile.level)
        *drawn = (lv_drawn_tile){found->bounds, INFINITY, NULL, true, true, true};
    return found && over.level == tile.level;
}

double lv_drawn_terrain_height_or(const lv_drawn_terrain *terrain, lv_vec2 point, double otherwise) {
    if (terrain->tree)
        return lv_world_terrain_height_or(terrain->world, point, otherwise);
    const lv_block_range under = lv_grid_blocks_under(&terrain->grid, (lv_rect){point, point});
    const node *found = node_over(terrain, &(lv_tile){0, under.first_bx, under.first_by});
    const double z = found && found->page ? lv_excerpt_height(&found->page->heights, point) : NAN;
    return isnan(z) ? otherwise : z;
}

// ---- Choosing pages

// Each of these returns the bounds of the terrain that it has added.
static lv_aabb add_node(selection *s, lv_tile tile, lv_aabb bounds, const lv_terrain_page *page) {
    node *added =
        lv_aabb_is_empty(bounds) ? NULL : lv_arena_copy(&s->terrain->arena, &(node){bounds, page}, 1, sizeof(node));
    s->out_of_memory |=
        !lv_aabb_is_empty(bounds) && !(added && lv_hashmap_put(&s->terrain->nodes, lv_tile_key(tile), added));
    return bounds;
}

static lv_aabb add_page(selection *s, lv_tile tile, const lv_terrain_page *page) {
    lv_drawn_tile drawn;
    return tile_in_page(&s->terrain->grid, page, tile, &drawn) ? add_node(s, tile, drawn.bounds, page) : LV_EMPTY_AABB;
}

// Finer pages are left from the frames before a climb, and a coarser one from those before a descent.
static lv_aabb add_stand_ins(selection *s, lv_tile tile, const lv_terrain_page *coarser) {
    lv_page_stream *stream = &s->terrain->stream;
    const lv_terrain_page *finer[4] = {0};
    bool has_finer = false;
    for (int i = 0; i < 4 && tile.level > LV_HEIGHT_PAGE_DEPTH; i++)
        has_finer |= (finer[i] = lv_page_stream_find(stream, lv_tile_child(tile, i))) != NULL;
    if (!has_finer)
        return coarser ? add_page(s, tile, coarser) : LV_EMPTY_AABB;
    lv_aabb bounds = LV_EMPTY_AABB;
    for (int i = 0; i < 4; i++)
        if (lv_grid_has_tile(&s->terrain->grid, lv_tile_child(tile, i)) && (finer[i] || coarser))
            bounds = lv_aabb_union(bounds, add_page(s, lv_tile_child(tile, i), finer[i] ? finer[i] : coarser));
    return add_node(s, tile, bounds, NULL);
}

static const lv_terrain_page *find_coarser(const selection *s, lv_tile tile) {
    const lv_terrain_page *page = NULL;
    for (const int top = lv_grid_root(&s->terrain->grid).level; !page && tile.level <= top; tile = lv_tile_parent(tile))
        page = lv_page_stream_find(&s->terrain->stream, tile);
    return page;
}

static bool is_too_coarse(const selection *s, lv_tile tile, lv_aabb bounds) {
    const lv_vec2 cell = s->terrain->grid.cell;
    return tile.level > LV_HEIGHT_PAGE_DEPTH &&
           ldexp(lv_max(cell.x, cell.y), tile.level - LV_HEIGHT_PAGE_DEPTH) >
               s->max_pixels * lv_view_pixel_size(s->view, lv_aabb_distance(bounds, s->view->eye));
}

static bool is_pinned(selection *s, lv_tile tile) {
    const bool is_wanted = tile.level > LV_HEIGHT_PAGE_DEPTH && s->pinned && s->pinned_pages < MAX_PINNED_PAGES &&
                           lv_hashmap_get(s->pinned, lv_tile_key(tile));
    s->pinned_pages += is_wanted ? 3 : 0;
    return is_wanted;
}

static lv_aabb choose(selection *s, lv_tile tile);

static lv_aabb divide(selection *s, lv_tile tile) {
    const int nearest = lv_nearest_child(&s->terrain->grid, tile, s->view->eye);
    lv_aabb bounds = LV_EMPTY_AABB;
    for (int i = 0; i < 4; i++)
        bounds = lv_aabb_union(bounds, choose(s, lv_tile_child(tile, nearest ^ i)));
    return add_node(s, tile, bounds, NULL);
}

// The survey's height range may be too narrow, so a page is divided again if its true bounds are nearer than that.
static lv_aabb choose(selection *s, lv_tile tile) {
    lv_drawn_terrain *terrain = s->terrain;
    lv_page_stream *stream = &terrain->stream;
    const lv_rect rect = lv_grid_tile_rect(&terrain->grid, tile);
    if (!lv_grid_has_tile(&terrain->grid, tile) || terrain->is_too_large)
        return LV_EMPTY_AABB;
    const lv_aabb likely = lv_aabb_from_rect(rect, s->lowest, s->highest);
    const double distance = lv_aabb_distance(likely, s->view->eye);
    if (!lv_view_overlaps(s->view, lv_aabb_from_rect(rect, s->presumed.min.z, s->presumed.max.z))) {
        // The siblings of the pages in view are loaded last, so that a turn finds ground of about the right detail.
        if (stream->is_streamed)
            lv_page_stream_prefetch(stream, tile);
        return LV_EMPTY_AABB;
    }
    if (is_too_coarse(s, tile, likely) || is_pinned(s, tile))
        return divide(s, tile);
    terrain->is_too_large = s->max_pixels == 0 && ++s->exact_pages > LV_MAX_EXACT_PAGES;
    const lv_terrain_page *page = lv_page_stream_request(stream, tile, distance);
    lv_drawn_tile drawn;
    if (!page)
        return add_stand_ins(s, tile, find_coarser(s, tile));
    return tile_in_page(&terrain->grid, page, tile, &drawn) && is_too_coarse(s, tile, drawn.bounds)
               ? divide(s, tile)
               : add_page(s, tile, page);
}

bool lv_drawn_terrain_choose(lv_drawn_terrain *terrain, const lv_view *view, double max_pixels,
                             const lv_hashmap *pinned) {
    if (terrain->tree)
        return true;
    selection s = {terrain, view, max_pixels, pinned, .presumed = lv_world_presumed_bounds(terrain->world)};
    lv_world_height_range(terrain->world, &s.lowest, &s.highest);
    lv_hashmap_clear(&terrain->nodes);
    lv_arena_free(&terrain->arena);
    terrain->is_too_large = false;
    if (terrain->stream.is_streamed) // the last resort, wherever the eye goes
        lv_page_stream_prefetch(&terrain->stream, lv_grid_root(&terrain->grid));
    choose(&s, lv_grid_root(&terrain->grid));
    return !s.out_of_memory;
}
