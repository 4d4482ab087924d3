#include "visibility/frame_builder.h"

#include <stdlib.h>

#include "visibility/cull.h"
#include "visibility/sky_list.h"
#include "visibility/tile_mesh.h"

enum { RETAIL_THING_RINGS = 1 }; // of landblocks round the eye's

enum { LEAST_PLANT_SHARE = 8 }; // scenery gets one in so many of the triangles, whatever the rest has taken

#define EDGE_ON 0.01 // the sine of an angle at which a tilted sea is no longer worth fitting into a top view

struct lv_planner {
    const lv_world *world;
    lv_quadtree *tree;
    lv_stream stream;
    lv_draw_list list;
    lv_land_choice land;
    lv_indoors indoors;
    lv_gathering gathered;

    // For one frame.
    lv_plan_options options;
    lv_map waiting; // lv_occupied_block by tile key, until it has been listed
};

lv_planner *lv_planner_open(const lv_world *world, lv_budget budget, lv_error *err) {
    const lv_land *land = &lv_world_source(world)->land;
    lv_planner *p = calloc(1, sizeof *p);
    if (p && lv_stream_open(&p->stream, world, budget))
        p->tree = lv_quadtree_build(land, err);
    if (!p || !p->tree) {
        lv_planner_close(p);
        lv_out_of_memory(err);
        return NULL;
    }
    p->world = world;
    p->land = (lv_land_choice){.tree = p->tree, .grid = land->grid};
    p->indoors = (lv_indoors){&p->stream, &p->list, {world, lv_stream_room_supplier(&p->stream)}};
    p->gathered = (lv_gathering){&p->stream, &p->land, &p->indoors, &p->list};
    return p;
}

void lv_planner_close(lv_planner *p) {
    if (!p)
        return;
    lv_stream_close(&p->stream);
    lv_quadtree_free(p->tree);
    lv_land_choice_free(&p->land);
    lv_map_free(&p->waiting, NULL);
    lv_indoors_free(&p->indoors);
    lv_gathering_free(&p->gathered);
    lv_draw_list_free(&p->list);
    free(p);
}

void lv_planner_pause(lv_planner *p) {
    lv_loader_cancel(p->stream.loader);
}

void lv_planner_forget(lv_planner *p, lv_rect changed) {
    if (!lv_rect_is_empty(changed))
        lv_stream_forget(&p->stream, lv_grid_blocks_under(&p->land.grid, changed));
}

bool lv_planner_holds(const lv_planner *p, int bx, int by) {
    return lv_stream_holds_block(&p->stream, bx, by);
}

size_t lv_planner_bytes(const lv_planner *p) {
    return p->stream.cache.bytes;
}

static bool is_shown(const lv_planner *p, lv_kind kind) {
    return !(p->options.hidden & LV_KINDS_OF(kind));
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
static bool list_tile(lv_planner *p, lv_draw_land *land, const lv_occupied_block *block) {
    for (size_t i = 0; block && i < block->things.count; i++) {
        const lv_draw_item *item = &p->gathered.things.items[block->things.first + i];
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
    for (size_t i = 0; ok && i < p->gathered.occupied.count; i++)
        ok = lv_map_put(&p->waiting, lv_tile_key(p->gathered.occupied.items[i].tile), &p->gathered.occupied.items[i]);
    for (size_t i = 0; ok && i < p->land.tiles.count; i++) {
        lv_draw_land land = p->land.tiles.items[i];
        ok = list_cuts(p, &land) && list_tile(p, &land, lv_map_get(&p->waiting, lv_tile_key(land.tile)));
        lv_map_remove(&p->waiting, lv_tile_key(land.tile));
    }
    // What is left stands on land that is out of view, or is scenery on a far tile.
    for (size_t i = 0; ok && i < p->gathered.occupied.count; i++)
        ok = list_tile(p, NULL, lv_map_get(&p->waiting, lv_tile_key(p->gathered.occupied.items[i].tile)));
    return ok;
}

static bool list_loose(lv_planner *p) {
    bool ok = true;
    for (size_t i = 0; ok && i < p->gathered.loose.count; i++)
        ok = LV_PUSH(&p->list.items, p->gathered.loose.items[i]);
    return ok;
}

static bool list_backdrop(lv_planner *p, lv_kind kind) {
    return !is_shown(p, kind) || LV_PUSH(&p->list.items, (lv_draw_item){.kind = kind});
}

// A top view has no eye of its own. Halfway down all that it shows is where depth and height are most precise.
static void fit_top_view(lv_planner *p) {
    const lv_source *source = lv_world_source(p->world);
    lv_view *view = &p->list.view;
    const lv_box all = lv_box_union(lv_box_union(p->gathered.bounds, p->indoors.bounds), p->land.bounds);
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

static double height_over_land(const lv_planner *p) {
    const lv_vec3 eye = p->list.view.eye;
    const lv_vec2 nearest = lv_rect_nearest(lv_grid_rect(&p->land.grid), lv_vec3_xy(eye));
    return lv_vec3_distance(eye, (lv_vec3){nearest.x, nearest.y, lv_world_land_height_or(p->world, nearest, eye.z)});
}

static void begin_frame(lv_planner *p, const lv_view *view, const lv_plan_options *options) {
    lv_draw_list *list = &p->list;
    lv_draw_list_clear(list);
    list->placement = lv_world_placement(p->world);
    list->view = lv_view_within(view, list->placement);
    list->is_retail = options->is_retail && !view->is_top;
    list->eye = (lv_whereabouts){LV_OUTDOORS};
    lv_world_daylight(p->world, options->moment, &list->daylight);
    // Our own sky stays as it is when the land turns. One that comes with the land turns with it.
    list->to_sky = lv_world_source(p->world)->has_sky ? LV_NO_ROTATION : list->placement.rotation;
    list->daylight.sun = lv_quat_rotate(lv_quat_inverse(list->to_sky), list->daylight.sun);
    list->has_own_light = list->is_retail;
    list->shelter = 0;
    list->indoor_ambient = list->daylight.ambient;
    list->markup = options->markup;
    if (!(list->markup.contour_step > 0))
        list->markup.contour_step = LV_USUAL_CONTOUR_STEP;
    list->has_fine_ground = options->quality->fine_ground && !list->is_retail && !view->is_top;
    list->shadows = options->no_shadows || list->is_retail || view->is_top
                        ? (lv_shadows){0}
                        : lv_shadows_plan(&list->view, options->quality, list->daylight.sun, height_over_land(p));

    p->options = *options;
    p->indoors.loose = options->loose;
    p->indoors.looks_ahead = options->is_streamed;
    p->indoors.shells.count = 0;
    p->gathered.rule = (lv_level_rule){&list->view, options->quality, list->is_retail};
    p->gathered.hidden = options->hidden;
    p->gathered.range = options->is_bare ? LV_EMPTY_RECT : rings_round_eye(p, RETAIL_THING_RINGS);
    p->gathered.bounds = p->indoors.bounds = LV_EMPTY_BOX;
    lv_map_clear(&p->waiting);
    lv_land_choice_reset(&p->land, rings_round_eye(p, options->quality->retail_rings), options->is_streamed);
}

static size_t triangles_for_scenery(const lv_planner *p) {
    const size_t most = p->options.quality->most_triangles, least = most / LEAST_PLANT_SHARE;
    const size_t taken = p->gathered.triangles + p->land.tiles.count * LV_TILE_VERTICES / 3;
    return p->list.view.is_top ? SIZE_MAX : taken + least < most ? most - taken : least;
}

static bool list_outdoors(lv_planner *p) {
    const lv_view *view = &p->list.view;
    if (lv_rect_is_empty(view->window))
        return true;
    if (!lv_gather(&p->gathered, p->options.loose) || (is_shown(p, LV_KIND_SKY) && !lv_sky_list(&p->stream, &p->list)))
        return false;
    if (is_shown(p, LV_KIND_ROOM) && !lv_indoors_lay_dungeons_open(&p->indoors))
        return false;
    if (p->stream.misses && !p->options.is_streamed) // this list will not be used
        return true;
    if (!lv_land_choose(&p->land, view, p->options.exact_land ? NULL : p->options.quality))
        return false;
    lv_gathering_thin(&p->gathered, triangles_for_scenery(p));
    return list_tiles(p) && list_loose(p) &&
           (!lv_world_source(p->world)->has_water || list_backdrop(p, LV_KIND_WATER)) && list_backdrop(p, LV_KIND_SKY);
}

// With what is there, and sends for the rest.
static bool plan_once(lv_planner *p, const lv_view *view, const lv_plan_options *options) {
    begin_frame(p, view, options);
    p->stream.misses = 0;
    const bool ok = (!is_shown(p, LV_KIND_ROOM) ||
                     lv_indoors_begin(&p->indoors, &p->gathered.rule, is_shown(p, LV_KIND_OBJECT), options->eye)) &&
                    list_outdoors(p) && lv_indoors_end(&p->indoors);
    return lv_loader_submit(p->stream.loader) && ok && !p->stream.out_of_memory;
}

lv_draw_list *lv_plan(lv_planner *p, const lv_view *view, const lv_plan_options *options, lv_error *err) {
    lv_cache_next_frame(&p->stream.cache);
    bool ok = plan_once(p, view, options);
    while (ok && p->stream.misses && !options->is_streamed) {
        lv_loader_finish(p->stream.loader);
        ok = plan_once(p, view, options);
    }
    if (!ok) {
        lv_out_of_memory(err);
        return NULL;
    }
    // Something may have come after the first thing that needed it had been left out.
    p->list.lacking =
        (size_t)lv_max((double)lv_loader_lacking(p->stream.loader), p->stream.misses > 0) + p->land.put_off;
    // The tiles on both sides of a crack may each be off.
    p->list.skirt_pixels = 2 * (p->land.put_off ? LV_INTERIM_ERROR : options->quality->land_error);
    if (view->is_top)
        fit_top_view(p);
    return &p->list;
}
