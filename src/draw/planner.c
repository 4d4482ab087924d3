#include "draw/planner.h"

#include <stdlib.h>

#include "draw/block_cache.h"
#include "draw/indoors.h"
#include "draw/land_choice.h"
#include "draw/sky_list.h"

// Landblocks are searched for things as far as a house would fill a pixel, and in any case as far as floors are
// promised to win against the ground, with a margin. Metres.
#define HOUSE_SIZE 10.0
#define LEAST_RANGE 1500.0

// Metres. Scenery is made only where a plant of this radius would be drawn, and a pixel is no wider than the other.
#define LARGEST_PLANT 16.0
#define COARSEST_PLANT_PIXEL 8.0

enum { RETAIL_THING_RINGS = 1 }; // of landblocks round the eye's

#define SMALLEST_THING 0.4 // radius in pixels under which a building or object is left out

#define EDGE_ON 0.01 // the sine of an angle at which a tilted sea is no longer worth fitting into a top view

// The things in view on one landblock: a run of `lv_planner.things`.
typedef struct occupied_block {
    lv_tile tile;
    size_t first, count;
} occupied_block;

struct lv_planner {
    lv_world *world;
    lv_quadtree *tree;
    lv_block_cache cache;
    lv_draw_list list;
    lv_indoors indoors;

    // For one frame; kept for their memory.
    lv_plan_options options;
    lv_level_rule rule;
    lv_rect thing_range;
    lv_land_choice land;
    lv_draw_items things, loose;
    LV_ARRAY(occupied_block) occupied;
    lv_map waiting; // occupied_block by tile key, until it has been listed
    lv_box bounds;  // of the things
};

lv_planner *lv_planner_open(lv_world *world, lv_error *err) {
    const lv_land *land = &lv_world_source(world)->land;
    lv_quadtree *tree = lv_quadtree_build(land, err);
    lv_planner *p = tree ? malloc(sizeof *p) : NULL;
    if (!p) {
        lv_quadtree_free(tree);
        lv_out_of_memory(err);
        return NULL;
    }
    *p = (lv_planner){
        .world = world, .tree = tree, .cache = {.world = world}, .land = {.tree = tree, .grid = land->grid}};
    p->indoors = (lv_indoors){world, &p->list, {.world = world}};
    return p;
}

void lv_planner_close(lv_planner *p) {
    if (!p)
        return;
    lv_quadtree_free(p->tree);
    lv_block_cache_free(&p->cache);
    lv_land_choice_free(&p->land);
    lv_map_free(&p->waiting, NULL);
    lv_indoors_free(&p->indoors);
    lv_draw_list_free(&p->list);
    free(p->things.items);
    free(p->loose.items);
    free(p->occupied.items);
    free(p);
}

bool lv_planner_holds(const lv_planner *p, int bx, int by) {
    return lv_map_get(&p->cache.blocks, lv_tile_key((lv_tile){0, bx, by})) != NULL;
}

static bool is_shown(const lv_planner *p, lv_kind kind) {
    return !(p->options.hidden & LV_KINDS_OF(kind));
}

static double smallest_of(const lv_planner *p, lv_kind kind) {
    return kind == LV_KIND_SCENERY && !p->list.view.is_top ? p->options.quality->smallest_plant : SMALLEST_THING;
}

// Its radius on screen.
static double pixels_of(const lv_view *view, const lv_thing_extent *extent) {
    return extent->radius / lv_view_pixel(view, lv_box_distance(extent->bounds, view->eye));
}

// `wants_rooms` is set for a building that is hidden, and large enough for its rooms to be seen instead.
static bool gather_thing(lv_planner *p, const lv_cached_block *cached, size_t index, bool *wants_rooms) {
    const lv_view *view = &p->list.view;
    const lv_thing *thing = &cached->block.things.items[index];
    const lv_thing_extent *extent = &cached->extents[index];
    const double pixels = pixels_of(view, extent);
    if (lv_box_is_empty(extent->bounds) || pixels < smallest_of(p, thing->kind) || !lv_view_sees(view, extent->bounds))
        return true;
    // A coarser level moves the ground by far more than the nudge. Hidden things pin too, so that hiding them
    // leaves the land as it was.
    if (thing->kind != LV_KIND_SCENERY && !lv_land_choice_pin(&p->land, lv_box_rect(extent->bounds)))
        return false;
    const bool has_rooms = thing->kind == LV_KIND_BUILDING && is_shown(p, LV_KIND_ROOM);
    if (!is_shown(p, thing->kind)) {
        *wants_rooms |= has_rooms && pixels >= p->options.quality->smallest_doorway;
        return true;
    }
    p->bounds = lv_box_union(p->bounds, extent->bounds);
    size_t mesh = p->things.count;
    bool ok = lv_levels_list(&p->rule, thing, extent->model, pixels, &p->things);
    for (; ok && has_rooms && mesh < p->things.count; mesh++)
        ok = lv_indoors_look_in(&p->indoors, cached->block.bx, cached->block.by, &p->things.items[mesh]);
    return ok;
}

static bool is_near_enough_for_scenery(const lv_planner *p, lv_box land) {
    const lv_view *view = &p->list.view;
    return is_shown(p, LV_KIND_SCENERY) &&
           lv_view_pixel(view, lv_box_distance(land, view->eye)) <=
               lv_min(COARSEST_PLANT_PIXEL, LARGEST_PLANT / smallest_of(p, LV_KIND_SCENERY));
}

static bool gather_block(lv_planner *p, lv_tile tile, lv_box land) {
    const lv_view *view = &p->list.view;
    const lv_block_range all = lv_grid_blocks(&p->land.grid);
    const int bx = all.first_bx + tile.x, by = all.first_by + tile.y;
    const bool with_scenery = is_near_enough_for_scenery(p, land);
    const lv_cached_block *cached = lv_block_cache_get(&p->cache, bx, by, with_scenery);
    if (!cached)
        return false;
    if (lv_box_is_empty(cached->bounds) || !lv_view_sees(view, cached->bounds))
        return true;
    const size_t first = p->things.count;
    bool wants_rooms = false;
    for (size_t i = 0; i < cached->block.things.count; i++)
        if ((with_scenery || cached->block.things.items[i].kind != LV_KIND_SCENERY) &&
            !gather_thing(p, cached, i, &wants_rooms))
            return false;
    return (!wants_rooms || lv_indoors_lay_open(&p->indoors, bx, by)) &&
           (p->things.count == first || LV_PUSH(&p->occupied, (occupied_block){tile, first, p->things.count - first}));
}

// Of the things that a source scatters over its landblocks, whose bounds are not known until they are made.
static bool may_see_scattered(const lv_planner *p, lv_box land) {
    const lv_view *view = &p->list.view;
    const lv_kinds kinds = lv_world_scattered_kinds(p->world);
    const lv_box box = lv_box_grow(land, lv_world_source(p->world)->reach);
    const double distance = lv_box_distance(box, view->eye);
    return kinds && (kinds != LV_KINDS_OF(LV_KIND_SCENERY) || is_near_enough_for_scenery(p, land)) &&
           lv_view_sees(view, box) &&
           (view->is_top || distance <= LEAST_RANGE || lv_view_pixel(view, distance) <= HOUSE_SIZE);
}

static bool may_see_listed(const lv_planner *p, lv_tile tile) {
    const lv_view *view = &p->list.view;
    const lv_box box = lv_world_listed_bounds(p->world, tile);
    return !lv_box_is_empty(box) && lv_view_sees(view, box) &&
           lv_vec3_distance(box.min, box.max) / 2 >=
               SMALLEST_THING * lv_view_pixel(view, lv_box_distance(box, view->eye));
}

// Finds the things in view on every landblock of a tile, even those whose own land is out of view.
static bool gather_things(lv_planner *p, lv_tile tile) {
    lv_tile_survey survey;
    if (!lv_quadtree_survey(p->tree, tile, &survey) ||
        lv_rect_is_empty(lv_rect_overlap(lv_box_rect(survey.bounds), p->thing_range)) ||
        !(may_see_scattered(p, survey.bounds) || may_see_listed(p, tile)))
        return true;
    if (tile.level == 0)
        return gather_block(p, tile, survey.bounds);
    for (int quarter = 0; quarter < 4; quarter++)
        if (!gather_things(p, lv_tile_child(tile, quarter)))
            return false;
    return true;
}

// Lists the land's cells before `end`, and takes them off it. Its skirts go with the first run.
static bool list_land_until(lv_planner *p, lv_draw_land *land, int end) {
    if (!land || end <= land->first_cell || !is_shown(p, LV_KIND_TERRAIN))
        return true;
    lv_draw_land run = *land;
    run.cell_count = (uint8_t)(end - land->first_cell);
    *land = (lv_draw_land){.tile = land->tile, .first_cell = (uint8_t)end, .cuts = land->cuts};
    return LV_PUSH(&p->list.items, (lv_draw_item){.kind = LV_KIND_TERRAIN, .land = run});
}

// The per-cell loop. Cells with nothing between them make one entry. Either `land` or `block` may be NULL.
static bool list_tile(lv_planner *p, lv_draw_land *land, const occupied_block *block) {
    for (size_t i = 0; block && i < block->count; i++) {
        const lv_draw_item *item = &p->things.items[block->first + i];
        if (!list_land_until(p, land, item->placed.thing->cell + 1) || !LV_PUSH(&p->list.items, *item))
            return false;
    }
    return list_land_until(p, land, LV_BLOCK_CELLS);
}

static bool list_cuts(lv_planner *p, lv_draw_land *land) {
    const lv_furnishings *furnishings = lv_world_furnishings(p->world);
    const lv_rect tile = lv_grid_tile_rect(&p->land.grid, land->tile);
    land->cuts.first = p->list.cuts.count;
    for (size_t i = 0; i < furnishings->cuts.count; i++) {
        const lv_cut *cut = &furnishings->cuts.items[i];
        if (!lv_rect_is_empty(lv_rect_overlap(cut->bounds, tile)) && !LV_PUSH(&p->list.cuts, cut->plot))
            return false;
    }
    land->cuts.count = p->list.cuts.count - land->cuts.first;
    return true;
}

static bool list_tiles(lv_planner *p) {
    bool ok = true;
    for (size_t i = 0; ok && i < p->occupied.count; i++)
        ok = lv_map_put(&p->waiting, lv_tile_key(p->occupied.items[i].tile), &p->occupied.items[i]);
    for (size_t i = 0; ok && i < p->land.tiles.count; i++) {
        lv_draw_land land = p->land.tiles.items[i];
        ok = list_cuts(p, &land) && list_tile(p, &land, lv_map_get(&p->waiting, lv_tile_key(land.tile)));
        lv_map_remove(&p->waiting, lv_tile_key(land.tile));
    }
    // What is left stands on land that is out of view, or is scenery on a far tile.
    for (size_t i = 0; ok && i < p->occupied.count; i++)
        ok = list_tile(p, NULL, lv_map_get(&p->waiting, lv_tile_key(p->occupied.items[i].tile)));
    return ok;
}

static bool gather_loose(lv_planner *p) {
    const lv_view *view = &p->list.view;
    p->loose.count = 0;
    for (size_t i = 0; i < p->options.loose.count && is_shown(p, LV_KIND_OBJECT); i++) {
        const lv_thing *thing = &p->options.loose.items[i];
        const lv_model *model = lv_world_model(p->world, thing->model);
        if (!model)
            return false;
        const lv_thing_extent extent = lv_thing_extent_of(thing, model);
        const double pixels = pixels_of(view, &extent);
        if (thing->number || pixels < SMALLEST_THING || !lv_view_sees(view, extent.bounds))
            continue;
        p->bounds = lv_box_union(p->bounds, extent.bounds);
        if (!lv_land_choice_pin(&p->land, lv_box_rect(extent.bounds)) ||
            !lv_levels_list(&p->rule, thing, model, pixels, &p->loose))
            return false;
    }
    return true;
}

static bool list_loose(lv_planner *p) {
    bool ok = true;
    for (size_t i = 0; ok && i < p->loose.count; i++)
        ok = LV_PUSH(&p->list.items, p->loose.items[i]);
    return ok;
}

static bool list_backdrop(lv_planner *p, lv_kind kind) {
    return !is_shown(p, kind) || LV_PUSH(&p->list.items, (lv_draw_item){.kind = kind});
}

// A top view has no eye of its own. Halfway down all that it shows is where depth and height are most precise.
static void fit_top_view(lv_planner *p) {
    const lv_source *source = lv_world_source(p->world);
    lv_view *view = &p->list.view;
    const lv_box all = lv_box_union(lv_box_union(p->bounds, p->indoors.bounds), p->land.bounds);
    double nearest = INFINITY, furthest = -INFINITY;
    if (!lv_box_is_empty(all)) {
        const double middle = lv_vec3_dot(lv_vec3_sub(lv_box_centre(all), view->eye), view->forward);
        nearest = middle - lv_box_reach(all, view->forward);
        furthest = middle + lv_box_reach(all, view->forward);
    }
    if (source->has_water && fabs(view->forward.z) > EDGE_ON) {
        const double middle = (source->water_level - view->eye.z) / view->forward.z;
        const double slant =
            (fabs(view->right.z) * view->half_size.x + fabs(view->up.z) * view->half_size.y) / fabs(view->forward.z);
        nearest = lv_min(nearest, middle - slant);
        furthest = lv_max(furthest, middle + slant);
    }
    if (nearest > furthest)
        nearest = furthest = 0;
    view->eye = lv_vec3_along(view->eye, view->forward, (nearest + furthest) / 2);
    p->list.top_depth = 1.01 * (furthest - nearest) / 2 + 1;
}

// The landblocks within so many of the eye's, less a hair, so that those beyond do not touch it.
static lv_rect rings_round_eye(const lv_planner *p, int rings) {
    if (!p->list.is_retail)
        return (lv_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const double side = LV_BLOCK_SIDE * p->land.grid.cell.x;
    const lv_vec2 corner = {floor(p->list.view.eye.x / side) * side, floor(p->list.view.eye.y / side) * side};
    return lv_rect_grow((lv_rect){corner, {corner.x + side, corner.y + side}}, rings * side - 0.001);
}

static void begin_frame(lv_planner *p, const lv_view *view, const lv_plan_options *options) {
    lv_draw_list *list = &p->list;
    lv_draw_list_clear(list);
    list->placement = lv_world_placement(p->world);
    list->view = lv_view_within(view, list->placement);
    list->skirt_pixels = 2 * options->quality->land_error; // the tiles on both sides of a crack may each be off
    list->is_retail = options->is_retail && !view->is_top;
    list->eye = (lv_whereabouts){LV_OUTDOORS};
    lv_world_daylight(p->world, options->moment, &list->daylight);
    // Our own sky stays as it is when the land turns. One that comes with the land turns with it.
    list->to_sky = lv_world_source(p->world)->has_sky ? LV_NO_ROTATION : list->placement.rotation;
    list->daylight.sun = lv_quat_rotate(lv_quat_inverse(list->to_sky), list->daylight.sun);
    list->has_own_light = list->is_retail;
    list->indoor_ambient = list->daylight.ambient;

    p->options = *options;
    p->indoors.loose = options->loose;
    p->rule = (lv_level_rule){&list->view, options->quality, list->is_retail};
    p->thing_range = rings_round_eye(p, RETAIL_THING_RINGS);
    p->things.count = p->occupied.count = 0;
    p->bounds = p->indoors.bounds = LV_EMPTY_BOX;
    lv_map_clear(&p->waiting);
    lv_land_choice_reset(&p->land, rings_round_eye(p, options->quality->retail_rings));
    lv_block_cache_next_frame(&p->cache);
}

static bool list_outdoors(lv_planner *p) {
    const lv_view *view = &p->list.view;
    if (lv_rect_is_empty(view->window))
        return true;
    return gather_things(p, lv_quadtree_root(p->tree)) && gather_loose(p) &&
           lv_land_choose(&p->land, view, p->options.exact_land ? NULL : p->options.quality) && list_tiles(p) &&
           list_loose(p) && (!lv_world_source(p->world)->has_water || list_backdrop(p, LV_KIND_WATER)) &&
           list_backdrop(p, LV_KIND_SKY) && (!is_shown(p, LV_KIND_SKY) || lv_sky_list(p->world, &p->list));
}

lv_draw_list *lv_plan(lv_planner *p, const lv_view *view, const lv_plan_options *options, lv_error *err) {
    begin_frame(p, view, options);
    const bool ok = (!is_shown(p, LV_KIND_ROOM) ||
                     lv_indoors_begin(&p->indoors, &p->rule, is_shown(p, LV_KIND_OBJECT), options->eye)) &&
                    list_outdoors(p) && lv_indoors_end(&p->indoors);
    if (!ok) {
        lv_out_of_memory(err);
        return NULL;
    }
    if (view->is_top)
        fit_top_view(p);
    return &p->list;
}
