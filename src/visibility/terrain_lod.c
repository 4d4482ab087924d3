#include "visibility/terrain_lod.h"

#include <stdlib.h>

#define NEAR_BLOCKS 2.0 // land within so many landblocks of the eye is always the fixed mesh
#define CULL_SLACK 0.02 // metres: land is drawn a little below its bounds, which on tilted land may be any way

// A building wider than this many landblocks is a mistake in the file, and must not cost the whole map its levels.
enum { WIDEST_PIN = 256 };

enum { SPLITS_A_FRAME = 96 }; // each makes up to four tiles, of 9 KB

void lv_land_choice_reset(lv_land_choice *choice, lv_rect range, bool is_gradual) {
    const lv_map spare = choice->split_before;
    choice->split_before = choice->split;
    choice->split = spare;
    lv_map_clear(&choice->split);
    choice->allowance = is_gradual ? SPLITS_A_FRAME : SIZE_MAX;
    choice->put_off = 0;
    choice->range = range;
    choice->tiles.count = 0;
    choice->bounds = LV_EMPTY_BOX;
    lv_map_clear(&choice->pinned);
    lv_map_clear(&choice->chosen);
}

bool lv_land_choice_pin(lv_land_choice *choice, lv_rect rect) {
    const lv_block_range under = lv_grid_blocks_under(&choice->grid, rect);
    const int top = lv_quadtree_root(choice->tree).level;
    if (under.last_bx - under.first_bx > WIDEST_PIN || under.last_by - under.first_by > WIDEST_PIN)
        return true;
    for (int by = under.first_by; by <= under.last_by; by++) {
        for (int bx = under.first_bx; bx <= under.last_bx; bx++) {
            // A pinned tile must be split. Above one that is pinned already, all are.
            lv_tile tile = lv_tile_parent(lv_grid_block_tile(&choice->grid, bx, by));
            for (; tile.level <= top && !lv_map_get(&choice->pinned, lv_tile_key(tile)); tile = lv_tile_parent(tile))
                if (!lv_map_add_key(&choice->pinned, lv_tile_key(tile)))
                    return false;
        }
    }
    return true;
}

static bool may_split_now(lv_land_choice *choice, lv_tile tile) {
    if (lv_map_get(&choice->split_before, lv_tile_key(tile)))
        return true;
    if (!choice->allowance) {
        choice->put_off++;
        return false;
    }
    choice->allowance--;
    return true;
}

static bool is_to_be_split(lv_land_choice *choice, lv_tile tile, const lv_tile_survey *survey, const lv_view *view,
                           const lv_quality *quality) {
    const double distance = lv_box_distance(survey->bounds, view->eye), pixel = lv_view_pixel(view, distance);
    const double cell = lv_max(choice->grid.cell.x, choice->grid.cell.y);
    if (!quality || isinf(survey->error) || lv_map_get(&choice->pinned, lv_tile_key(tile)) ||
        (!view->is_top && distance < NEAR_BLOCKS * LV_BLOCK_SIDE * cell))
        return true;
    // Cells that are under a pixel wide are not split for their error, or a map of noise would be drawn in full.
    const double cell_pixels = cell * (1 << tile.level) / pixel;
    const double error = cell_pixels > 1 ? survey->error / pixel : 0;
    return (cell_pixels > quality->largest_cell || error > quality->land_error) &&
           (error > LV_INTERIM_ERROR || may_split_now(choice, tile));
}

// In a top view of a large map, most landblocks lie between the pixel centres and can colour none.
static bool spans_a_centre(const lv_view *view, lv_box box, lv_vec3 axis, double half_size, int pixels) {
    const double middle = lv_vec3_dot(lv_vec3_sub(lv_box_centre(box), view->eye), axis) + half_size;
    const double per_metre = pixels / (2 * half_size), reach = lv_box_reach(box, axis), slack = 0.01;
    return ceil((middle - reach) * per_metre - 0.5 - slack) <= (middle + reach) * per_metre - 0.5 + slack;
}

static bool covers_a_pixel_centre(const lv_view *view, lv_box box) {
    return spans_a_centre(view, box, view->right, view->half_size.x, view->width) &&
           spans_a_centre(view, box, view->up, view->half_size.y, view->height);
}

static bool descend(lv_land_choice *choice, lv_tile tile, const lv_view *view, const lv_quality *quality) {
    lv_tile_survey survey;
    if (!lv_quadtree_survey(choice->tree, tile, &survey))
        return true;
    survey.bounds = lv_box_grow(survey.bounds, (lv_vec3){CULL_SLACK, CULL_SLACK, CULL_SLACK});
    if (!lv_view_sees(view, survey.bounds) || (!quality && view->is_top && !covers_a_pixel_centre(view, survey.bounds)))
        return true;
    // Shrunk, so that a tile is clearly in or out however the sides of the range were rounded.
    const lv_rect rect =
        lv_rect_grow(lv_grid_tile_rect(&choice->grid, tile), -lv_min(choice->grid.cell.x, choice->grid.cell.y) / 4);
    if (lv_rect_is_empty(lv_rect_overlap(rect, choice->range)))
        return true;
    const bool is_all_in_range = lv_rect_holds(choice->range, rect.min) && lv_rect_holds(choice->range, rect.max);
    if (tile.level == 0 || (is_all_in_range && !is_to_be_split(choice, tile, &survey, view, quality))) {
        choice->bounds = lv_box_union(choice->bounds, survey.bounds);
        return LV_PUSH(&choice->tiles, (lv_draw_land){.tile = tile, .cell_count = LV_BLOCK_CELLS}) &&
               (!quality || lv_map_add_key(&choice->chosen, lv_tile_key(tile)));
    }
    if (quality && !lv_map_add_key(&choice->split, lv_tile_key(tile)))
        return false;
    const int nearest = lv_nearest_quarter(&choice->grid, tile, view->eye);
    for (int i = 0; i < 4; i++)
        if (!descend(choice, lv_tile_child(tile, nearest ^ i), view, quality))
            return false;
    return true;
}

static uint8_t skirts_of(const lv_land_choice *choice, lv_tile tile) {
    uint8_t skirts = 0;
    for (lv_side side = LV_SOUTH; side < LV_SIDES; side++) {
        const lv_tile next = {tile.level, tile.x + lv_side_dx(side), tile.y + lv_side_dy(side)};
        lv_tile_survey survey;
        if (!lv_map_get(&choice->chosen, lv_tile_key(next)) && lv_quadtree_survey(choice->tree, next, &survey))
            skirts |= (uint8_t)(1 << side);
    }
    return skirts;
}

bool lv_land_choose(lv_land_choice *choice, const lv_view *view, const lv_quality *quality) {
    if (!descend(choice, lv_quadtree_root(choice->tree), view, quality))
        return false;
    for (size_t i = 0; quality && i < choice->tiles.count; i++)
        choice->tiles.items[i].skirts = skirts_of(choice, choice->tiles.items[i].tile);
    return true;
}

void lv_land_choice_free(lv_land_choice *choice) {
    free(choice->tiles.items);
    lv_map_free(&choice->pinned, NULL);
    lv_map_free(&choice->chosen, NULL);
    lv_map_free(&choice->split, NULL);
    lv_map_free(&choice->split_before, NULL);
}
