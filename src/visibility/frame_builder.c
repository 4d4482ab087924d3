#include "visibility/frame_builder.h"

#include <stdlib.h>

#include "visibility/cull.h"
#include "visibility/model_lod.h"
#include "visibility/sky_list.h"
#include "visibility/subject_list.h"
#include "visibility/tile_mesh.h"

enum { RETAIL_INSTANCE_RINGS = 1 }; // rings of landblocks around the eye's that have instances in retail mode

#define SAMPLES_PER_CELL 10.0 // of a page, along the largest cell that the quality allows

enum { MIN_SCENERY_DIVISOR = 8 }; // scenery always gets at least the triangle budget divided by this

// The sine of the angle below which a tilted sea is edge-on, and is not fitted into a top-down view.
#define EDGE_ON 0.01

struct lv_frame_builder {
    const lv_world *world;
    lv_drawn_terrain drawn;
    lv_stream stream;
    lv_draw_list list, set_aside;
    uint64_t serial;       // of the last list, or later if the world has changed since
    double base_thickness; // as in the list
    lv_terrain_lod terrain;
    lv_interiors interiors;
    lv_cull cull;
    lv_surface default_surface;
    lv_wanted_pages wanted_pages;

    // State of the current frame.
    lv_frame_options options;
    lv_hashmap unlisted; // the lv_occupied_block for each tile key, until it has been listed
};

static void find_base(lv_frame_builder *builder) {
    if (!lv_world_terrain(builder->world)->has_sides)
        return;
    double lowest, highest;
    lv_world_height_range(builder->world, &lowest, &highest);
    builder->terrain.has_sides = true;
    builder->terrain.base = lv_terrain_base(builder->world);
    builder->base_thickness = lowest - builder->terrain.base;
}

lv_frame_builder *lv_frame_builder_open(const lv_world *world, lv_budget budget, lv_error *err) {
    return lv_frame_builder_open_with(world, budget, NULL, err);
}

void lv_frame_builder_replace_tree(lv_frame_builder *builder, lv_quadtree *tree) {
    lv_quadtree_free(builder->drawn.tree);
    builder->drawn.tree = tree;
}

lv_frame_builder *lv_frame_builder_open_with(const lv_world *world, lv_budget budget, lv_quadtree *tree,
                                             lv_error *err) {
    lv_frame_builder *builder = calloc(1, sizeof *builder);
    if (!builder)
        lv_quadtree_free(tree);
    if (!builder || !lv_drawn_terrain_open(&builder->drawn, world, budget, tree, err) ||
        !lv_stream_open(&builder->stream, world, budget)) {
        lv_frame_builder_close(builder);
        lv_out_of_memory(err);
        return NULL;
    }
    builder->world = world;
    builder->terrain = lv_terrain_lod_make(&builder->drawn, &builder->stream);
    builder->default_surface = lv_surface_for(world);
    find_base(builder);
    builder->interiors = lv_interiors_make(&builder->stream, &builder->list);
    builder->cull = lv_cull_make(&builder->stream, &builder->terrain, &builder->interiors, &builder->list);
    return builder;
}

void lv_frame_builder_close(lv_frame_builder *builder) {
    if (!builder)
        return;
    lv_stream_close(&builder->stream);
    lv_drawn_terrain_close(&builder->drawn);
    lv_terrain_lod_free(&builder->terrain);
    lv_hashmap_free(&builder->unlisted, NULL);
    lv_interiors_free(&builder->interiors);
    lv_cull_free(&builder->cull);
    free(builder->wanted_pages.items);
    lv_draw_list_free(&builder->list);
    lv_draw_list_free(&builder->set_aside);
    free(builder);
}

void lv_frame_builder_pause(lv_frame_builder *builder) {
    lv_job_queue_cancel(builder->stream.queue);
    if (builder->drawn.stream.queue)
        lv_job_queue_cancel(builder->drawn.stream.queue);
}

void lv_frame_builder_invalidate(lv_frame_builder *builder, const lv_world_change *change) {
    builder->serial++;
    for (size_t i = 0; i < change->instances.count; i++)
        lv_stream_invalidate(&builder->stream,
                             lv_grid_blocks_under(&builder->terrain.grid, change->instances.rects[i]));
    for (size_t i = 0; i < change->ground.count; i++) {
        lv_drawn_terrain_update(&builder->drawn, change->ground.rects[i]);
        lv_stream_invalidate_ground(&builder->stream, change->ground.rects[i]);
    }
    if (change->ground.count)
        find_base(builder);
    if (change->has_markings)
        lv_stream_invalidate_markings(&builder->stream);
}

size_t lv_frame_builder_bytes(const lv_frame_builder *builder) {
    return builder->stream.cache.bytes;
}

static bool is_shown(const lv_frame_builder *builder, lv_kind kind) {
    return !(builder->options.hidden & LV_KINDS_OF(kind));
}

// Lists the tile's cells before `end`, and removes them from `terrain`. The skirts are drawn with the first run.
static bool list_terrain_until(lv_frame_builder *builder, lv_draw_terrain *terrain, int end) {
    if (!terrain || end <= terrain->first_cell || !is_shown(builder, LV_KIND_TERRAIN))
        return true;
    lv_draw_terrain run = *terrain;
    run.cell_count = (uint8_t)(end - terrain->first_cell);
    terrain->first_cell = (uint8_t)end;
    terrain->skirts = 0;
    return LV_PUSH(&builder->list.items, (lv_draw_item){.kind = LV_KIND_TERRAIN, .terrain = run});
}

// Interleaves a tile's cells with the instances attached to them. Consecutive cells with no instance between them
// become one item. Either `terrain` or `block` may be NULL.
static bool list_tile(lv_frame_builder *builder, lv_draw_terrain *terrain, const lv_occupied_block *block) {
    for (size_t i = 0; block && i < block->instances.count; i++) {
        const lv_draw_item *item = &builder->cull.instances.items[block->instances.first + i];
        if (lv_cull_keeps(&builder->cull, item) &&
            (!list_terrain_until(builder, terrain, item->placed.cell + 1) || !LV_PUSH(&builder->list.items, *item)))
            return false;
    }
    return list_terrain_until(builder, terrain, LV_BLOCK_CELLS);
}

static bool list_cutouts(lv_frame_builder *builder, lv_draw_terrain *terrain) {
    const lv_contents *contents = lv_world_contents(builder->world);
    const lv_rect tile = lv_grid_tile_rect(&builder->terrain.grid, terrain->tile);
    terrain->cutouts.first = builder->list.cutouts.count;
    for (size_t i = 0; i < contents->cutouts.count; i++) {
        const lv_cutout *cutout = &contents->cutouts.items[i];
        if (lv_rects_overlap(cutout->bounds, tile) && !LV_PUSH(&builder->list.cutouts, cutout->shape))
            return false;
    }
    terrain->cutouts.count = builder->list.cutouts.count - terrain->cutouts.first;
    return true;
}

static bool list_tiles(lv_frame_builder *builder) {
    bool ok = true;
    for (size_t i = 0; ok && i < builder->cull.occupied.count; i++)
        ok = lv_hashmap_put(&builder->unlisted, lv_tile_key(builder->cull.occupied.items[i].tile),
                            &builder->cull.occupied.items[i]);
    for (size_t i = 0; ok && i < builder->terrain.tiles.count; i++) {
        lv_draw_terrain terrain = builder->terrain.tiles.items[i];
        ok = list_cutouts(builder, &terrain) &&
             list_tile(builder, &terrain, lv_hashmap_get(&builder->unlisted, lv_tile_key(terrain.tile)));
        lv_hashmap_remove(&builder->unlisted, lv_tile_key(terrain.tile));
    }
    // The remaining instances stand on terrain that is out of view, or are scenery on a coarse tile.
    for (size_t i = 0; ok && i < builder->cull.occupied.count; i++)
        ok = list_tile(builder, NULL,
                       lv_hashmap_get(&builder->unlisted, lv_tile_key(builder->cull.occupied.items[i].tile)));
    return ok;
}

static bool list_sides(lv_frame_builder *builder) {
    const lv_terrain *terrain = lv_world_terrain(builder->world);
    const bool has_sides = terrain->has_sides && !builder->list.view.is_top && is_shown(builder, LV_KIND_TERRAIN);
    bool ok = true;
    for (size_t i = 0; ok && has_sides && i < builder->terrain.tiles.count; i++) {
        const lv_draw_terrain *own = &builder->terrain.tiles.items[i];
        ok = !lv_terrain_may_end_in(&builder->terrain.grid, own->tile,
                                    own->page ? own->page->has_gaps : terrain->has_gaps) ||
             lv_terrain_sides_add(lv_heights_of_page(builder->world, own->page), own->tile,
                                  own->page ? lv_terrain_page_level(own->page) : own->tile.level, &builder->list.sides);
    }
    return ok;
}

static bool list_drape_pages(lv_frame_builder *builder, lv_drape_kind kind) {
    lv_draw_list *list = &builder->list;
    if ((kind == LV_DRAPE_IMAGE && list->surface != LV_SURFACE_NATURAL) || !is_shown(builder, LV_KIND_TERRAIN))
        return true;
    bool ok = lv_drape_pages_select(&builder->drawn, kind, &list->view, &builder->wanted_pages);
    for (size_t i = 0; ok && i < builder->wanted_pages.count; i++) {
        const lv_drape_page *page = lv_stream_drape_page(&builder->stream, kind, builder->wanted_pages.items[i]);
        ok = !page || !page->mipmaps.count || LV_PUSH(&list->drape_pages[kind], page);
    }
    return ok;
}

static bool list_dynamic(lv_frame_builder *builder) {
    bool ok = true;
    for (size_t i = 0; ok && i < builder->cull.dynamic.count; i++)
        ok = LV_PUSH(&builder->list.items, builder->cull.dynamic.items[i]);
    return ok;
}

static bool list_sky_or_water(lv_frame_builder *builder, lv_kind kind) {
    return !is_shown(builder, kind) || LV_PUSH(&builder->list.items, (lv_draw_item){.kind = kind});
}

// A top-down view has no natural eye position. The eye is put in the middle of the depth range, where depth and height
// are most precise.
static void fit_top_view(lv_frame_builder *builder) {
    const lv_terrain *terrain = lv_world_terrain(builder->world);
    lv_view *view = &builder->list.view;
    const lv_aabb all =
        lv_aabb_union(lv_aabb_union(builder->cull.bounds, builder->interiors.bounds), builder->terrain.bounds);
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
    builder->list.top_depth = 1.01 * (furthest - nearest) / 2 + 1;
}

// The area of the landblocks within `rings` of the eye's, shrunk slightly so that it does not touch those beyond. Only
// retail mode has this limit.
static lv_rect rings_around_eye(const lv_frame_builder *builder, int rings) {
    if (!builder->list.is_retail)
        return (lv_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const double side = LV_BLOCK_SIDE * builder->terrain.grid.cell.x;
    const lv_vec2 corner = {floor(builder->list.view.eye.x / side) * side,
                            floor(builder->list.view.eye.y / side) * side};
    return lv_rect_grow((lv_rect){corner, {corner.x + side, corner.y + side}}, rings * side - 0.001);
}

static double height_over_terrain(const lv_frame_builder *builder) {
    const lv_vec3 eye = builder->list.view.eye;
    const lv_vec2 nearest = lv_rect_nearest(lv_grid_rect(&builder->terrain.grid), lv_vec3_xy(eye));
    double lowest = 0, highest = eye.z; // the ground under the eye may be out of view, and then has no page
    if (!builder->drawn.tree)
        lv_world_height_range(builder->world, &lowest, &highest);
    return lv_vec3_distance(
        eye,
        (lv_vec3){nearest.x, nearest.y, lv_drawn_terrain_height_or(&builder->drawn, nearest, lv_min(eye.z, highest))});
}

static bool streams_pages(const lv_frame_options *options) {
    return options->is_streamed || options->streams_pages;
}

// A page has a sample for every few pixels.
static bool choose_pages(lv_frame_builder *builder, const lv_hashmap *pinned) {
    const lv_frame_options *options = &builder->options;
    return lv_drawn_terrain_choose(&builder->drawn, &builder->list.view,
                                   options->exact_terrain ? 0 : options->quality->max_cell_pixels / SAMPLES_PER_CELL,
                                   pinned);
}

static bool begin_terrain(lv_frame_builder *builder) {
    lv_draw_list *list = &builder->list;
    const lv_frame_options *options = &builder->options;
    lv_page_stream *pages = &builder->drawn.stream;
    pages->is_streamed = streams_pages(options);
    pages->with_occlusion = list->surface == LV_SURFACE_CLAY;
    lv_page_stream_begin_round(pages);
    if (!choose_pages(builder, NULL))
        return false;
    const bool has_shadows = !options->no_shadows && !list->is_retail && !list->view.is_top;
    const double altitude = has_shadows ? height_over_terrain(builder) : 0;
    list->shadows =
        has_shadows ? lv_shadows_fit(&list->view, options->quality, list->daylight.sun, altitude) : (lv_shadows){0};
    const bool wants_map = pages->queue && list->shadows.count && (pages->is_streamed || !pages->misses);
    list->terrain_shadow = wants_map ? lv_page_stream_shadow_map(pages, lv_vec3_xy(list->view.eye), altitude) : NULL;
    return true;
}

static bool must_wait(const lv_frame_builder *builder) {
    return (builder->stream.misses && !builder->options.is_streamed) ||
           (builder->drawn.stream.misses && !streams_pages(&builder->options));
}

// The list may be drawn after the caller has changed its own arrays.
static bool copy_inputs(lv_draw_list *list, const lv_frame_options *options) {
    const lv_debug_lines own = list->debug_draw.lines;
    list->debug_draw = options->debug_draw;
    list->debug_draw.lines = own;
    if (!(list->debug_draw.contour_step > 0))
        list->debug_draw.contour_step = LV_DEFAULT_CONTOUR_STEP;
    bool ok = true;
    for (size_t i = 0; ok && i < options->debug_draw.lines.count; i++)
        ok = LV_PUSH(&list->debug_draw.lines, options->debug_draw.lines.items[i]);
    for (size_t i = 0; ok && i < options->dynamic.count; i++)
        ok = LV_PUSH(&list->dynamic, options->dynamic.items[i]);
    return ok;
}

static bool begin_frame(lv_frame_builder *builder, const lv_view *view, const lv_frame_options *options) {
    lv_draw_list *list = &builder->list;
    lv_draw_list_clear(list);
    if (!copy_inputs(list, options))
        return false;
    list->base = builder->terrain.base;
    list->base_thickness = builder->base_thickness;
    list->shadows = (lv_shadows){0};
    list->terrain_shadow = NULL;
    list->placement = lv_world_placement(builder->world);
    list->view = lv_view_to_local(view, list->placement);
    list->is_retail = options->is_retail && !view->is_top;
    list->eye = (lv_room_location){LV_OUTDOORS};
    lv_world_daylight(builder->world, options->time_of_day, &list->daylight);
    // The built-in sky stays fixed when the terrain is rotated. A sky that comes with the terrain rotates with it.
    list->to_sky = lv_world_terrain(builder->world)->has_sky ? LV_NO_ROTATION : list->placement.rotation;
    list->daylight.sun = lv_quat_rotate(lv_quat_inverse(list->to_sky), list->daylight.sun);
    list->surface = options->surface ? options->surface : builder->default_surface;
    list->has_headlight = list->is_retail;
    list->shelter = 0;
    list->step = lv_clock_step(options->clock);
    list->indoor_ambient = list->daylight.ambient;
    list->has_fine_ground = options->quality->fine_ground && !list->is_retail && !view->is_top;

    builder->options = *options;
    builder->interiors.dynamic = list->dynamic;
    builder->interiors.prefetches_rooms = options->is_streamed;
    builder->interiors.shells.count = 0;
    builder->cull.lod_context = (lv_lod_context){.view = &list->view,
                                                 .quality = options->quality,
                                                 .is_retail = list->is_retail,
                                                 .hidden = options->hidden,
                                                 .step = list->step};
    builder->cull.range = options->no_instances ? LV_EMPTY_RECT : rings_around_eye(builder, RETAIL_INSTANCE_RINGS);
    builder->cull.bounds = builder->interiors.bounds = LV_EMPTY_AABB;
    lv_scenery_budget_begin(&builder->cull.scenery, options->is_streamed && !view->is_top);
    lv_hashmap_clear(&builder->unlisted);
    lv_terrain_lod_reset(&builder->terrain, rings_around_eye(builder, options->quality->retail_rings),
                         options->is_streamed);
    return true;
}

static size_t scenery_triangle_budget(const lv_frame_builder *builder) {
    const size_t max = builder->options.quality->max_triangles, min = max / MIN_SCENERY_DIVISOR;
    const size_t taken = builder->cull.triangles + builder->terrain.tiles.count * LV_TILE_VERTICES / 3;
    return builder->list.view.is_top ? SIZE_MAX : taken + min < max ? max - taken : min;
}

static void thin_casters(lv_frame_builder *builder) {
    lv_draw_items *casters = &builder->list.casters;
    size_t kept = 0;
    for (size_t i = 0; i < casters->count; i++)
        if (lv_cull_keeps(&builder->cull, &casters->items[i]))
            casters->items[kept++] = casters->items[i];
    casters->count = kept;
}

static bool list_outdoors(lv_frame_builder *builder) {
    const lv_view *view = &builder->list.view;
    if (lv_rect_is_empty(view->clip_rect))
        return true;
    if (!lv_cull_instances(&builder->cull, builder->list.dynamic) ||
        (builder->terrain.pinned.count && !choose_pages(builder, &builder->terrain.pinned)) ||
        !list_drape_pages(builder, LV_DRAPE_IMAGE) || !list_drape_pages(builder, LV_DRAPE_MARKINGS) ||
        (is_shown(builder, LV_KIND_SKY) && !lv_sky_list_add(&builder->stream, &builder->list)))
        return false;
    if (is_shown(builder, LV_KIND_ROOM) && !lv_interiors_expose_dungeons(&builder->interiors))
        return false;
    if (must_wait(builder)) // the list will be built again once loading has finished
        return true;
    if (!lv_terrain_lod_select(&builder->terrain, view,
                               builder->options.exact_terrain ? NULL : builder->options.quality))
        return false;
    lv_scenery_budget_cut(&builder->cull.scenery, scenery_triangle_budget(builder));
    thin_casters(builder);
    return list_tiles(builder) && list_sides(builder) && list_dynamic(builder) &&
           (!lv_world_terrain(builder->world)->has_water || list_sky_or_water(builder, LV_KIND_WATER)) &&
           list_sky_or_water(builder, LV_KIND_SKY);
}

static bool list_world(lv_frame_builder *builder) {
    return begin_terrain(builder) &&
           (!is_shown(builder, LV_KIND_ROOM) ||
            lv_interiors_begin(&builder->interiors, &builder->cull.lod_context, builder->options.eye)) &&
           list_outdoors(builder) && lv_interiors_end(&builder->interiors);
}

static bool list_subject(lv_frame_builder *builder, const lv_subject *subject) {
    lv_lod_context *lod_context = &builder->cull.lod_context;
    lod_context->has_fixed_lod = true;
    lod_context->fixed_lod = builder->options.subject_lod;
    builder->cull.bounds = lv_aabb_to_local(subject->bounds, builder->list.placement, 1);
    lv_page_stream_begin_round(&builder->drawn.stream);
    return lv_subject_list_add(&builder->stream, lod_context, subject, &builder->list);
}

// Builds the list from what is already loaded, and requests the rest.
static bool build_once(lv_frame_builder *builder, const lv_view *view, const lv_frame_options *options) {
    builder->stream.misses = 0;
    const bool ok = begin_frame(builder, view, options) &&
                    (options->subject ? list_subject(builder, options->subject) : list_world(builder));
    return (builder->drawn.tree || lv_page_stream_end_round(&builder->drawn.stream)) &&
           lv_job_queue_submit(builder->stream.queue) && ok && !builder->stream.out_of_memory;
}

lv_draw_list *lv_frame_build(lv_frame_builder *builder, const lv_view *view, const lv_frame_options *options,
                             lv_error *err) {
    builder->list.serial = ++builder->serial;
    lv_cache_next_frame(&builder->stream.cache);
    lv_cache_next_frame(&builder->drawn.stream.cache);
    const lv_page_stream *pages = &builder->drawn.stream;
    bool ok = build_once(builder, view, options);
    while (ok && !builder->drawn.is_too_large && must_wait(builder)) {
        if (pages->misses && !pages->is_streamed)
            lv_job_queue_finish(pages->queue);
        lv_job_queue_finish(builder->stream.queue);
        ok = build_once(builder, view, options);
    }
    if (!ok || builder->drawn.is_too_large) {
        if (ok)
            lv_error_set(
                err, LV_ERROR_LIMIT,
                "a view at full detail can cover at most %d million samples of a world that is read on demand; "
                "choose a smaller rectangle",
                (LV_MAX_EXACT_PAGES * LV_HEIGHT_PAGE_SIDE * LV_HEIGHT_PAGE_SIDE) / 1000000);
        else
            lv_out_of_memory(err);
        return NULL;
    }
    builder->list.pending = lv_stream_pending(&builder->stream) + builder->terrain.deferred_splits +
                            builder->terrain.awaited_meshes + pages->misses + pages->blocked +
                            builder->cull.scenery.is_too_strict;
    builder->list.blocked = pages->blocked;
    builder->list.late_tiles = builder->terrain.late_tiles;
    // The tiles on both sides of a crack may each have the full error.
    builder->list.skirt_pixels =
        2 *
        (builder->terrain.deferred_splits || pages->queue ? LV_MAX_DEFERRED_ERROR : options->quality->terrain_error);
    if (view->is_top)
        fit_top_view(builder);
    return &builder->list;
}

// The caches keep whatever the last frame used, so all that the list points to outlasts the next build.
const lv_draw_list *lv_frame_builder_set_aside(lv_frame_builder *builder, uint64_t serial) {
    if (!serial || serial != builder->serial || serial != builder->list.serial || builder->list.has_subject)
        return NULL;
    const lv_draw_list spare = builder->set_aside;
    builder->set_aside = builder->list;
    builder->list = spare;
    return &builder->set_aside;
}
