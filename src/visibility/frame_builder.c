#include "visibility/frame_builder.h"

#include <stdlib.h>

#include "visibility/cull.h"
#include "visibility/sky_list.h"
#include "visibility/tile_mesh.h"

enum { RETAIL_INSTANCE_RINGS = 1 }; // of landblocks round the eye's

enum { MIN_PLANT_FRACTION = 8 }; // scenery gets one in so many of the triangles, whatever the rest has taken

#define EDGE_ON 0.01 // the sine of an angle at which a tilted sea is no longer worth fitting into a top view

struct lv_frame_builder {
    const lv_world *world;
    lv_quadtree *tree;
    lv_stream stream;
    lv_draw_list list;
    lv_terrain_lod terrain;
    lv_interiors indoors;
    lv_cull gathered;

    // For one frame.
    lv_frame_options options;
    lv_hashmap waiting; // lv_occupied_block by tile key, until it has been listed
};

lv_frame_builder *lv_frame_builder_open(const lv_world *world, lv_budget budget, lv_error *err) {
    const lv_heightfield *heightfield = &lv_world_terrain(world)->heightfield;
    lv_frame_builder *p = calloc(1, sizeof *p);
    if (p && lv_stream_open(&p->stream, world, budget))
        p->tree = lv_quadtree_build(heightfield, err);
    if (!p || !p->tree) {
        lv_frame_builder_close(p);
        lv_out_of_memory(err);
        return NULL;
    }
    p->world = world;
    p->terrain = (lv_terrain_lod){.tree = p->tree, .grid = heightfield->grid};
    p->indoors =
        (lv_interiors){&p->stream, &p->list, lv_room_finder_make_supplied(world, lv_stream_room_supplier(&p->stream))};
    p->gathered = (lv_cull){&p->stream, &p->terrain, &p->indoors, &p->list};
    return p;
}

void lv_frame_builder_close(lv_frame_builder *p) {
    if (!p)
        return;
    lv_stream_close(&p->stream);
    lv_quadtree_free(p->tree);
    lv_terrain_lod_free(&p->terrain);
    lv_hashmap_free(&p->waiting, NULL);
    lv_interiors_free(&p->indoors);
    lv_cull_free(&p->gathered);
    lv_draw_list_free(&p->list);
    free(p);
}

void lv_frame_builder_pause(lv_frame_builder *p) {
    lv_job_queue_cancel(p->stream.queue);
}

void lv_frame_builder_invalidate(lv_frame_builder *p, lv_rect changed) {
    if (!lv_rect_is_empty(changed))
        lv_stream_invalidate(&p->stream, lv_grid_blocks_under(&p->terrain.grid, changed));
}

bool lv_frame_builder_has_block(const lv_frame_builder *p, int bx, int by) {
    return lv_stream_has_block(&p->stream, bx, by);
}

size_t lv_frame_builder_bytes(const lv_frame_builder *p) {
    return p->stream.cache.bytes;
}

static bool is_shown(const lv_frame_builder *p, lv_kind kind) {
    return !(p->options.hidden & LV_KINDS_OF(kind));
}

// Lists the land's cells before `end`, and takes them off it. Its skirts go with the first run.
static bool list_terrain_until(lv_frame_builder *p, lv_draw_terrain *terrain, int end) {
    if (!terrain || end <= terrain->first_cell || !is_shown(p, LV_KIND_TERRAIN))
        return true;
    lv_draw_terrain run = *terrain;
    run.cell_count = (uint8_t)(end - terrain->first_cell);
    *terrain = (lv_draw_terrain){.tile = terrain->tile, .first_cell = (uint8_t)end, .cutouts = terrain->cutouts};
    return LV_PUSH(&p->list.items, (lv_draw_item){.kind = LV_KIND_TERRAIN, .terrain = run});
}

// The per-cell loop. Cells with nothing between them make one entry. Either `terrain` or `block` may be NULL.
static bool list_tile(lv_frame_builder *p, lv_draw_terrain *terrain, const lv_occupied_block *block) {
    for (size_t i = 0; block && i < block->instances.count; i++) {
        const lv_draw_item *item = &p->gathered.instances.items[block->instances.first + i];
        if (!list_terrain_until(p, terrain, item->placed.instance->cell + 1) || !LV_PUSH(&p->list.items, *item))
            return false;
    }
    return list_terrain_until(p, terrain, LV_BLOCK_CELLS);
}

static bool list_cutouts(lv_frame_builder *p, lv_draw_terrain *terrain) {
    const lv_contents *contents = lv_world_contents(p->world);
    const lv_rect tile = lv_grid_tile_rect(&p->terrain.grid, terrain->tile);
    terrain->cutouts.first = p->list.cutouts.count;
    for (size_t i = 0; i < contents->cutouts.count; i++) {
        const lv_cutout *cutout = &contents->cutouts.items[i];
        if (!lv_rect_is_empty(lv_rect_intersection(cutout->bounds, tile)) && !LV_PUSH(&p->list.cutouts, cutout->shape))
            return false;
    }
    terrain->cutouts.count = p->list.cutouts.count - terrain->cutouts.first;
    return true;
}

static bool list_tiles(lv_frame_builder *p) {
    bool ok = true;
    for (size_t i = 0; ok && i < p->gathered.occupied.count; i++)
        ok = lv_hashmap_put(&p->waiting, lv_tile_key(p->gathered.occupied.items[i].tile),
                            &p->gathered.occupied.items[i]);
    for (size_t i = 0; ok && i < p->terrain.tiles.count; i++) {
        lv_draw_terrain terrain = p->terrain.tiles.items[i];
        ok =
            list_cutouts(p, &terrain) && list_tile(p, &terrain, lv_hashmap_get(&p->waiting, lv_tile_key(terrain.tile)));
        lv_hashmap_remove(&p->waiting, lv_tile_key(terrain.tile));
    }
    // What is left stands on land that is out of view, or is scenery on a far tile.
    for (size_t i = 0; ok && i < p->gathered.occupied.count; i++)
        ok = list_tile(p, NULL, lv_hashmap_get(&p->waiting, lv_tile_key(p->gathered.occupied.items[i].tile)));
    return ok;
}

static bool list_loose(lv_frame_builder *p) {
    bool ok = true;
    for (size_t i = 0; ok && i < p->gathered.dynamic.count; i++)
        ok = LV_PUSH(&p->list.items, p->gathered.dynamic.items[i]);
    return ok;
}

static bool list_sky_water(lv_frame_builder *p, lv_kind kind) {
    return !is_shown(p, kind) || LV_PUSH(&p->list.items, (lv_draw_item){.kind = kind});
}

// A top view has no eye of its own. Halfway down all that it shows is where depth and height are most precise.
static void fit_top_view(lv_frame_builder *p) {
    const lv_terrain *terrain = lv_world_terrain(p->world);
    lv_view *view = &p->list.view;
    const lv_aabb all = lv_aabb_union(lv_aabb_union(p->gathered.bounds, p->indoors.bounds), p->terrain.bounds);
    double nearest = INFINITY, furthest = -INFINITY;
    if (!lv_aabb_is_empty(all)) {
        const double middle = lv_vec3_dot(lv_vec3_sub(lv_aabb_centre(all), view->eye), view->forward);
        nearest = middle - lv_aabb_half_extent(all, view->forward);
        furthest = middle + lv_aabb_half_extent(all, view->forward);
    }
    if (terrain->has_water && fabs(view->forward.z) > EDGE_ON) {
        const double middle = (terrain->water_level - view->eye.z) / view->forward.z;
        const double slant =
            (fabs(view->right.z) * view->half_size.x + fabs(view->up.z) * view->half_size.y) / fabs(view->forward.z);
        nearest = lv_min(nearest, middle - slant);
        furthest = lv_max(furthest, middle + slant);
    }
    if (nearest > furthest)
        nearest = furthest = 0;
    view->eye = lv_vec3_add_scaled(view->eye, view->forward, (nearest + furthest) / 2);
    p->list.top_depth = 1.01 * (furthest - nearest) / 2 + 1;
}

// The landblocks within so many of the eye's, less a hair, so that those beyond do not touch it.
static lv_rect rings_round_eye(const lv_frame_builder *p, int rings) {
    if (!p->list.is_retail)
        return (lv_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const double side = LV_BLOCK_SIDE * p->terrain.grid.cell.x;
    const lv_vec2 corner = {floor(p->list.view.eye.x / side) * side, floor(p->list.view.eye.y / side) * side};
    return lv_rect_grow((lv_rect){corner, {corner.x + side, corner.y + side}}, rings * side - 0.001);
}

static double height_over_terrain(const lv_frame_builder *p) {
    const lv_vec3 eye = p->list.view.eye;
    const lv_vec2 nearest = lv_rect_nearest(lv_grid_rect(&p->terrain.grid), lv_vec3_xy(eye));
    return lv_vec3_distance(eye, (lv_vec3){nearest.x, nearest.y, lv_world_terrain_height_or(p->world, nearest, eye.z)});
}

static void begin_frame(lv_frame_builder *p, const lv_view *view, const lv_frame_options *options) {
    lv_draw_list *list = &p->list;
    lv_draw_list_clear(list);
    list->placement = lv_world_placement(p->world);
    list->view = lv_view_to_local(view, list->placement);
    list->is_retail = options->is_retail && !view->is_top;
    list->eye = (lv_room_location){LV_OUTDOORS};
    lv_world_daylight(p->world, options->time_of_day, &list->daylight);
    // Our own sky stays as it is when the land turns. One that comes with the land turns with it.
    list->to_sky = lv_world_terrain(p->world)->has_sky ? LV_NO_ROTATION : list->placement.rotation;
    list->daylight.sun = lv_quat_rotate(lv_quat_inverse(list->to_sky), list->daylight.sun);
    list->has_own_light = list->is_retail;
    list->shelter = 0;
    list->indoor_ambient = list->daylight.ambient;
    list->debug_draw = options->debug_draw;
    if (!(list->debug_draw.contour_step > 0))
        list->debug_draw.contour_step = LV_DEFAULT_CONTOUR_STEP;
    list->has_fine_ground = options->quality->fine_ground && !list->is_retail && !view->is_top;
    list->shadows = options->no_shadows || list->is_retail || view->is_top
                        ? (lv_shadows){0}
                        : lv_shadows_plan(&list->view, options->quality, list->daylight.sun, height_over_terrain(p));

    p->options = *options;
    p->indoors.dynamic = options->dynamic;
    p->indoors.looks_ahead = options->is_streamed;
    p->indoors.shells.count = 0;
    p->gathered.rule = (lv_lod_rule){&list->view, options->quality, list->is_retail};
    p->gathered.hidden = options->hidden;
    p->gathered.range = options->is_bare ? LV_EMPTY_RECT : rings_round_eye(p, RETAIL_INSTANCE_RINGS);
    p->gathered.bounds = p->indoors.bounds = LV_EMPTY_AABB;
    lv_hashmap_clear(&p->waiting);
    lv_terrain_lod_reset(&p->terrain, rings_round_eye(p, options->quality->retail_rings), options->is_streamed);
}

static size_t triangles_for_scenery(const lv_frame_builder *p) {
    const size_t max = p->options.quality->max_triangles, min = max / MIN_PLANT_FRACTION;
    const size_t taken = p->gathered.triangles + p->terrain.tiles.count * LV_TILE_VERTICES / 3;
    return p->list.view.is_top ? SIZE_MAX : taken + min < max ? max - taken : min;
}

static bool list_outdoors(lv_frame_builder *p) {
    const lv_view *view = &p->list.view;
    if (lv_rect_is_empty(view->window))
        return true;
    if (!lv_cull_instances(&p->gathered, p->options.dynamic) ||
        (is_shown(p, LV_KIND_SKY) && !lv_sky_list(&p->stream, &p->list)))
        return false;
    if (is_shown(p, LV_KIND_ROOM) && !lv_interiors_lay_dungeons_open(&p->indoors))
        return false;
    if (p->stream.misses && !p->options.is_streamed) // this list will not be used
        return true;
    if (!lv_terrain_lod_select(&p->terrain, view, p->options.exact_terrain ? NULL : p->options.quality))
        return false;
    lv_cull_thin_scenery(&p->gathered, triangles_for_scenery(p));
    return list_tiles(p) && list_loose(p) &&
           (!lv_world_terrain(p->world)->has_water || list_sky_water(p, LV_KIND_WATER)) &&
           list_sky_water(p, LV_KIND_SKY);
}

// With what is there, and sends for the rest.
static bool plan_once(lv_frame_builder *p, const lv_view *view, const lv_frame_options *options) {
    begin_frame(p, view, options);
    p->stream.misses = 0;
    const bool ok = (!is_shown(p, LV_KIND_ROOM) ||
                     lv_interiors_begin(&p->indoors, &p->gathered.rule, is_shown(p, LV_KIND_OBJECT), options->eye)) &&
                    list_outdoors(p) && lv_interiors_end(&p->indoors);
    return lv_job_queue_submit(p->stream.queue) && ok && !p->stream.out_of_memory;
}

lv_draw_list *lv_frame_build(lv_frame_builder *p, const lv_view *view, const lv_frame_options *options, lv_error *err) {
    lv_cache_next_frame(&p->stream.cache);
    bool ok = plan_once(p, view, options);
    while (ok && p->stream.misses && !options->is_streamed) {
        lv_job_queue_finish(p->stream.queue);
        ok = plan_once(p, view, options);
    }
    if (!ok) {
        lv_out_of_memory(err);
        return NULL;
    }
    // Something may have come after the first thing that needed it had been left out.
    p->list.pending =
        (size_t)lv_max((double)lv_job_queue_pending(p->stream.queue), p->stream.misses > 0) + p->terrain.put_off;
    // The tiles on both sides of a crack may each be off.
    p->list.skirt_pixels = 2 * (p->terrain.put_off ? LV_INTERIM_ERROR : options->quality->terrain_error);
    if (view->is_top)
        fit_top_view(p);
    return &p->list;
}
