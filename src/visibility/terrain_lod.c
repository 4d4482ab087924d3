#include "visibility/terrain_lod.h"

#include <stdlib.h>

#define NEAR_BLOCKS 2.0 // terrain within this many landblocks of the eye is always at full detail
#define CULL_SLACK 0.02 // metres. The nudge draws terrain just outside its bounds, in any direction if it is tilted

// A building wider than this many landblocks is a mistake in the file, and must not disable LOD for the whole map.
enum { MAX_PIN_BLOCKS = 256 };

enum { MAX_SPLITS_PER_FRAME = 96 }; // each split makes up to four tiles of 11 KB each to upload

static void age(lv_hashmap *current, lv_hashmap *previous) {
    const lv_hashmap spare = *previous;
    *previous = *current;
    *current = spare;
    lv_hashmap_clear(current);
}

void lv_terrain_lod_reset(lv_terrain_lod *lod, lv_rect range, bool is_gradual) {
    age(&lod->split, &lod->previous_split);
    age(&lod->selected, &lod->previous_selected);
    lod->is_gradual = is_gradual;
    lod->splits_left = is_gradual ? MAX_SPLITS_PER_FRAME : SIZE_MAX;
    lod->deferred_splits = lod->awaited_meshes = lod->late_tiles = 0;
    lod->range = range;
    lod->tiles.count = 0;
    lod->bounds = LV_EMPTY_AABB;
    lv_hashmap_clear(&lod->pinned);
}

bool lv_terrain_lod_pin(lv_terrain_lod *lod, lv_rect rect) {
    const lv_block_range under = lv_grid_blocks_under(&lod->grid, rect);
    const int top = lv_grid_root(&lod->grid).level;
    if (under.last_bx - under.first_bx > MAX_PIN_BLOCKS || under.last_by - under.first_by > MAX_PIN_BLOCKS)
        return true;
    for (int by = under.first_by; by <= under.last_by; by++) {
        for (int bx = under.first_bx; bx <= under.last_bx; bx++) {
            // A pinned tile must be split. If a tile is already pinned, so are all its ancestors.
            lv_tile tile = lv_tile_parent(lv_grid_block_tile(&lod->grid, bx, by));
            for (; tile.level <= top && !lv_hashmap_get(&lod->pinned, lv_tile_key(tile)); tile = lv_tile_parent(tile))
                if (!lv_hashmap_add_key(&lod->pinned, lv_tile_key(tile)))
                    return false;
        }
    }
    return true;
}

// Children that are out of view are requested too, so that a turn finds them ready.
static bool request_children(lv_terrain_lod *lod, lv_tile tile, double distance) {
    bool are_ready = true;
    for (int quarter = 0; lod->is_gradual && quarter < 4; quarter++) {
        const lv_tile child = lv_tile_child(tile, quarter);
        lv_drawn_tile drawn;
        if (lv_drawn_terrain_tile(lod->terrain, child, &drawn) && !drawn.must_split)
            are_ready &= lv_stream_tile_mesh(lod->stream, child, drawn.page, distance) != NULL;
    }
    return are_ready;
}

static bool may_split_now(lv_terrain_lod *lod, lv_tile tile, double distance) {
    if (lv_hashmap_get(&lod->previous_split, lv_tile_key(tile)))
        return true;
    if (!lod->splits_left || !request_children(lod, tile, distance)) {
        lod->deferred_splits++;
        return false;
    }
    lod->splits_left--;
    return true;
}

static bool must_stay_split(lv_terrain_lod *lod, lv_tile tile, const lv_drawn_tile *drawn, double distance) {
    const bool must_wait = lod->is_gradual && lv_hashmap_get(&lod->previous_split, lv_tile_key(tile)) &&
                           !lv_stream_tile_mesh(lod->stream, tile, drawn->page, distance);
    lod->awaited_meshes += must_wait;
    return must_wait;
}

static bool should_split(lv_terrain_lod *lod, lv_tile tile, const lv_drawn_tile *drawn, const lv_view *view,
                         const lv_quality *quality) {
    const double distance = lv_aabb_distance(drawn->bounds, view->eye), pixel = lv_view_pixel_size(view, distance);
    const double cell = lv_max(lod->grid.cell.x, lod->grid.cell.y);
    // No quality means full detail.
    if (!quality || drawn->must_split || lv_hashmap_get(&lod->pinned, lv_tile_key(tile)) ||
        (!view->is_top && distance < NEAR_BLOCKS * LV_BLOCK_SIDE * cell))
        return true;
    // Cells under a pixel wide are not split to reduce their error, or a map of noise would be drawn at full detail.
    // The same goes for a tile that is only partly land, whose error is infinite.
    const double cell_pixels = cell * (1 << tile.level) / pixel;
    const double error = cell_pixels > 1 ? drawn->error / pixel : 0;
    return cell_pixels > quality->max_cell_pixels || error > quality->terrain_error
               ? error > LV_MAX_DEFERRED_ERROR || may_split_now(lod, tile, distance)
               : must_stay_split(lod, tile, drawn, distance);
}

// When a tile gets another page, it keeps the mesh that it had until the new one is ready.
static bool select_tile(lv_terrain_lod *lod, lv_tile tile, const lv_drawn_tile *drawn, const lv_view *view,
                        bool has_lod) {
    lv_draw_terrain selected = {.tile = tile,
                                .cell_count = LV_BLOCK_CELLS,
                                .page = drawn->page,
                                .mesh_key = lv_tile_mesh_key(tile, drawn->page)};
    if (lod->is_gradual)
        selected.mesh = lv_stream_tile_mesh(lod->stream, tile, drawn->page, lv_aabb_distance(drawn->bounds, view->eye));
    const uintptr_t previous = (uintptr_t)lv_hashmap_get(&lod->previous_selected, lv_tile_key(tile));
    if (lod->is_gradual && !selected.mesh && previous)
        selected.mesh_key = lv_tile_key(tile) | (uint64_t)(previous - 1) << LV_MESH_LEVEL_SHIFT;
    if (lod->is_gradual && !selected.mesh && selected.mesh_key == lv_tile_mesh_key(tile, drawn->page)) {
        selected.mesh = lv_stream_make_tile_mesh(lod->stream, tile, drawn->page);
        lod->late_tiles++;
    }
    lod->awaited_meshes += selected.mesh_key != lv_tile_mesh_key(tile, drawn->page);
    lod->bounds = lv_aabb_union(lod->bounds, drawn->bounds);
    return LV_PUSH(&lod->tiles, selected) &&
           (!has_lod || lv_hashmap_put(&lod->selected, lv_tile_key(tile),
                                       (void *)(uintptr_t)((selected.mesh_key >> LV_MESH_LEVEL_SHIFT) + 1)));
}

// In a top-down view of a large map, most landblocks fall between pixel centres and so cannot colour any pixel.
static bool spans_a_centre(const lv_view *view, lv_aabb box, lv_vec3 axis, double half_size, int pixels) {
    const double middle = lv_vec3_dot(lv_vec3_sub(lv_aabb_centre(box), view->eye), axis) + half_size;
    const double per_metre = pixels / (2 * half_size), reach = lv_aabb_half_extent(box, axis), slack = 0.01;
    return ceil((middle - reach) * per_metre - 0.5 - slack) <= (middle + reach) * per_metre - 0.5 + slack;
}

static bool covers_a_pixel_centre(const lv_view *view, lv_aabb box) {
    return spans_a_centre(view, box, view->right, view->half_size.x, view->width) &&
           spans_a_centre(view, box, view->up, view->half_size.y, view->height);
}

static bool select_tiles(lv_terrain_lod *lod, lv_tile tile, const lv_view *view, const lv_quality *quality) {
    lv_drawn_tile drawn;
    if (!lv_drawn_terrain_tile(lod->terrain, tile, &drawn))
        return true;
    drawn.bounds = lv_aabb_grow(drawn.bounds, (lv_vec3){CULL_SLACK, CULL_SLACK, CULL_SLACK});
    lv_aabb with_sides = drawn.bounds;
    if (lod->has_sides && !view->is_top && lv_terrain_may_end_in(&lod->grid, tile, drawn.may_have_gaps))
        with_sides.min.z = lod->base;
    if (!lv_view_overlaps(view, with_sides) || (!quality && view->is_top && !covers_a_pixel_centre(view, drawn.bounds)))
        return true;
    // The rectangle is shrunk so that the tile is clearly in or out of range, however the range was rounded.
    const lv_rect rect =
        lv_rect_grow(lv_grid_tile_rect(&lod->grid, tile), -lv_min(lod->grid.cell.x, lod->grid.cell.y) / 4);
    if (!lv_rects_overlap(rect, lod->range))
        return true;
    const bool is_all_in_range = lv_rect_contains(lod->range, rect.min) && lv_rect_contains(lod->range, rect.max);
    if (!drawn.can_split || (is_all_in_range && !should_split(lod, tile, &drawn, view, quality)))
        return select_tile(lod, tile, &drawn, view, quality != NULL);
    request_children(lod, tile, lv_aabb_distance(drawn.bounds, view->eye));
    if (quality && !lv_hashmap_add_key(&lod->split, lv_tile_key(tile)))
        return false;
    const int nearest = lv_nearest_child(&lod->grid, tile, view->eye);
    for (int i = 0; i < 4; i++)
        if (!select_tiles(lod, lv_tile_child(tile, nearest ^ i), view, quality))
            return false;
    return true;
}

// Two pages may disagree along their edge even at the same level, because each fills its own voids.
static uint8_t skirts_of(const lv_terrain_lod *lod, const lv_draw_terrain *own) {
    const lv_tile tile = own->tile;
    uint8_t skirts = 0;
    for (lv_side side = LV_SOUTH; side < LV_SIDES; side++) {
        const lv_tile next = {tile.level, tile.x + lv_side_dx(side), tile.y + lv_side_dy(side)};
        const bool is_alike =
            lv_hashmap_get(&lod->selected, lv_tile_key(next)) == lv_hashmap_get(&lod->selected, lv_tile_key(tile));
        const bool is_exact = own->mesh_key == lv_tile_key(tile);
        lv_drawn_tile drawn;
        if (!(is_alike && is_exact) && lv_drawn_terrain_tile(lod->terrain, next, &drawn) &&
            !(is_alike && drawn.page == own->page))
            skirts |= (uint8_t)(1 << side);
    }
    return skirts;
}

bool lv_terrain_lod_select(lv_terrain_lod *lod, const lv_view *view, const lv_quality *quality) {
    if (!select_tiles(lod, lv_grid_root(&lod->grid), view, quality))
        return false;
    for (size_t i = 0; quality && i < lod->tiles.count; i++)
        lod->tiles.items[i].skirts = skirts_of(lod, &lod->tiles.items[i]);
    return true;
}

void lv_terrain_lod_free(lv_terrain_lod *lod) {
    free(lod->tiles.items);
    lv_hashmap_free(&lod->pinned, NULL);
    lv_hashmap_free(&lod->selected, NULL);
    lv_hashmap_free(&lod->previous_selected, NULL);
    lv_hashmap_free(&lod->split, NULL);
    lv_hashmap_free(&lod->previous_split, NULL);
}
