#include "visibility/cull.h"

#include <stdlib.h>
#include <string.h>

// Landblocks are searched for things as far as a house would fill a pixel, and in any case as far as floors are
// promised to win against the ground, with a margin. Metres.
#define HOUSE_SIZE 10.0
#define MIN_RANGE 1500.0

// Metres. Scenery is made only where a plant of this radius would be drawn, and a pixel is no wider than the other.
#define LARGEST_PLANT 16.0
#define COARSEST_PLANT_PIXEL 8.0

#define PLANT_REACH 96.0 // metres by which scenery may stick out of the box round its landblock's land

#define THRESHOLD 2.0 // metres inside the bounds of a building over which its lamplight comes up

#define DOORWAY_RADIUS 1.2 // metres, of a usual one

#define SMALLEST_INSTANCE 0.4 // radius in pixels under which a building or object is left out

static bool is_shown(const lv_cull *g, lv_kind kind) {
    return !(g->hidden & LV_KINDS_OF(kind));
}

static bool may_matter(const lv_cull *g, lv_aabb box) {
    return lv_view_sees(g->rule.view, box) || lv_shadows_may_show(&g->list->shadows, g->rule.view, box);
}

static double smallest_of(const lv_cull *g, lv_kind kind) {
    return kind == LV_KIND_SCENERY && !g->rule.view->is_top ? g->rule.quality->smallest_plant : SMALLEST_INSTANCE;
}

// A float's exponent and first three bits make a logarithm.
static int grade_of(float pixels) {
    uint32_t bits, min;
    memcpy(&bits, &pixels, sizeof bits);
    memcpy(&min, &(float){(float)SMALLEST_INSTANCE}, sizeof min);
    return lv_clamp_int((int)(bits >> 20) - (int)(min >> 20), 0, LV_PLANT_GRADES - 1);
}

static bool list_meshes(lv_cull *g, const lv_instance *instance, const lv_model *model, double pixels,
                        lv_draw_items *to) {
    size_t *triangles =
        instance->kind == LV_KIND_SCENERY ? &g->plant_triangles[grade_of((float)pixels)] : &g->triangles;
    size_t mesh = to->count;
    const bool ok = lv_lod_select(&g->rule, instance, model, pixels, to);
    const size_t times = 1U + (to != &g->list->casters && lv_vec3_distance(instance->transform.origin,
                                                                           g->rule.view->eye) < g->list->shadows.range);
    for (; mesh < to->count; mesh++)
        *triangles += times * lv_model_triangles(to->items[mesh].placed.model);
    return ok;
}

// Its cellar counts, however deep.
static void note_shelter(lv_cull *g, const lv_instance *building) {
    const lv_model *model =
        lv_world_has_rooms(g->stream->world) ? NULL : lv_stream_model(g->stream, building->model, 0);
    if (!model)
        return;
    const lv_vec3 at =
        lv_vec3_scale(lv_transform_to_local(building->transform, g->rule.view->eye), 1 / building->scale);
    const lv_vec3 low = lv_vec3_sub(at, model->bounds.min), high = lv_vec3_sub(model->bounds.max, at);
    const double inside = lv_min(lv_min(lv_min(low.x, high.x), lv_min(low.y, high.y)), high.z);
    g->list->shelter = lv_max(g->list->shelter, lv_smoothstep(0, THRESHOLD, inside * building->scale));
}

// A roof or a bridge shades the ground far below its own bounds.
static bool may_cast(const lv_cull *g, lv_kind kind, lv_aabb bounds) {
    if (g->list->shadows.count && kind != LV_KIND_SCENERY) {
        const lv_vec2 middle = lv_vec3_xy(lv_aabb_centre(bounds));
        bounds.min.z = lv_min(bounds.min.z, lv_world_terrain_height_or(g->stream->world, middle, bounds.min.z));
    }
    return lv_shadows_may_show(&g->list->shadows, g->rule.view, bounds);
}

// `wants_rooms` is set for a building that is hidden or sliced, and large enough for its rooms to be seen instead.
static bool gather_instance(lv_cull *g, const lv_streamed_block *block, size_t index, bool *wants_rooms) {
    const lv_instance *instance = &block->instances[index];
    const lv_instance_extent *extent = &block->extents[index];
    const double distance = lv_aabb_distance(extent->bounds, g->rule.view->eye);
    const double pixels = extent->radius / lv_view_pixel(g->rule.view, distance);
    if (instance->is_shut_in || lv_aabb_is_empty(extent->bounds) || pixels < smallest_of(g, instance->kind))
        return true;
    if (instance->kind == LV_KIND_BUILDING && distance < extent->radius)
        note_shelter(g, instance);
    if (!lv_view_sees(g->rule.view, extent->bounds)) {
        const bool casts = is_shown(g, instance->kind) && may_cast(g, instance->kind, extent->bounds);
        const lv_model *model = casts ? lv_stream_model(g->stream, instance->model, distance) : NULL;
        return !model || list_meshes(g, instance, model, pixels, &g->list->casters);
    }
    // A coarser level moves the ground by far more than the nudge. Hidden things pin too, so that hiding them
    // leaves the land as it was.
    if (instance->kind != LV_KIND_SCENERY && !lv_terrain_lod_pin(g->lod, lv_aabb_rect(extent->bounds)))
        return false;
    const bool has_rooms = instance->kind == LV_KIND_BUILDING && is_shown(g, LV_KIND_ROOM);
    const bool is_open =
        has_rooms && (!is_shown(g, instance->kind) || lv_draw_list_slices_into(g->list, extent->bounds));
    *wants_rooms |= is_open && pixels >= g->rule.quality->smallest_doorway;
    const lv_model *model = is_shown(g, instance->kind) ? lv_stream_model(g->stream, instance->model, distance) : NULL;
    if (!model)
        return true;
    g->bounds = lv_aabb_union(g->bounds, extent->bounds);
    size_t mesh = g->instances.count;
    bool ok = list_meshes(g, instance, model, pixels, &g->instances);
    for (; ok && has_rooms && !is_open && mesh < g->instances.count; mesh++)
        ok = lv_interiors_offer(g->interiors, block->bx, block->by, &g->instances.items[mesh]);
    return ok;
}

// For a thing that is no part of its landblock.
static bool gather_loose(lv_cull *g, const lv_instance *instance) {
    const lv_view *view = g->rule.view;
    const lv_model *model = lv_stream_model(g->stream, instance->model, 0);
    if (!model)
        return true;
    const lv_instance_extent extent = lv_instance_extent_of(instance, model);
    const double pixels = extent.radius / lv_view_pixel(view, lv_aabb_distance(extent.bounds, view->eye));
    if (pixels < SMALLEST_INSTANCE || !lv_view_sees(view, extent.bounds))
        return true;
    g->bounds = lv_aabb_union(g->bounds, extent.bounds);
    return lv_terrain_lod_pin(g->lod, lv_aabb_rect(extent.bounds)) &&
           list_meshes(g, instance, model, pixels, &g->dynamic);
}

// Furniture that sticks out of doors is looked for as far as a doorway would be looked into.
static bool gather_outdoor_furniture(lv_cull *g, const lv_streamed_block *block, lv_aabb terrain) {
    const double pixel = lv_view_pixel(g->rule.view, lv_aabb_distance(terrain, g->rule.view->eye));
    if (!block->has_buildings || !lv_world_has_rooms(g->stream->world) || !is_shown(g, LV_KIND_OBJECT) ||
        !is_shown(g, LV_KIND_ROOM) || DOORWAY_RADIUS < g->rule.quality->smallest_doorway * pixel)
        return true;
    const lv_interior *interior = lv_stream_interior(g->stream, block->bx, block->by, true);
    bool ok = true;
    for (size_t i = 0; ok && interior && i < interior->overlap_count; i++)
        if (interior->overlaps[i].is_furniture && interior->overlaps[i].is_outdoors)
            ok = gather_loose(g, &interior->overlaps[i].instance);
    return ok;
}

static bool may_see_scenery(const lv_cull *g, lv_aabb terrain) {
    const lv_view *view = g->rule.view;
    return is_shown(g, LV_KIND_SCENERY) &&
           lv_view_pixel(view, lv_aabb_distance(terrain, view->eye)) <=
               lv_min(COARSEST_PLANT_PIXEL, LARGEST_PLANT / smallest_of(g, LV_KIND_SCENERY)) &&
           may_matter(g, lv_aabb_grow(terrain, (lv_vec3){PLANT_REACH, PLANT_REACH, PLANT_REACH}));
}

static bool gather_block(lv_cull *g, lv_tile tile, lv_aabb terrain) {
    const lv_view *view = g->rule.view;
    const lv_block_range all = lv_grid_blocks(&g->lod->grid);
    const int bx = all.first_bx + tile.x, by = all.first_by + tile.y;
    const bool may_have_scenery = may_see_scenery(g, terrain);
    const lv_streamed_block *block =
        lv_stream_block(g->stream, bx, by, may_have_scenery, lv_aabb_distance(terrain, view->eye));
    if (!block || lv_aabb_is_empty(block->bounds))
        return true;
    if (!may_matter(g, block->bounds))
        return gather_outdoor_furniture(g, block, terrain);
    const double pixel = lv_view_pixel(view, lv_aabb_distance(block->bounds, view->eye));
    const bool with_scenery = may_have_scenery && block->largest_plant >= smallest_of(g, LV_KIND_SCENERY) * pixel;
    const size_t first = g->instances.count;
    bool wants_rooms = false;
    for (size_t i = 0; i < block->count; i++)
        if ((with_scenery || block->instances[i].kind != LV_KIND_SCENERY) &&
            !gather_instance(g, block, i, &wants_rooms))
            return false;
    return (wants_rooms ? lv_interiors_lay_open(g->interiors, bx, by) : gather_outdoor_furniture(g, block, terrain)) &&
           (g->instances.count == first ||
            LV_PUSH(&g->occupied, (lv_occupied_block){tile, {first, g->instances.count - first}}));
}

// Of the things that a source scatters over its landblocks, whose bounds are not known until they are made.
static bool may_see_scattered(const lv_cull *g, lv_aabb terrain) {
    const lv_view *view = g->rule.view;
    const lv_kinds kinds = lv_world_generated_kinds(g->stream->world);
    const lv_aabb box = lv_aabb_grow(terrain, lv_world_reach(g->stream->world));
    const double distance = lv_aabb_distance(box, view->eye);
    return kinds && (kinds != LV_KINDS_OF(LV_KIND_SCENERY) || may_see_scenery(g, terrain)) && may_matter(g, box) &&
           (view->is_top || distance <= MIN_RANGE || lv_view_pixel(view, distance) <= HOUSE_SIZE);
}

static bool may_see_listed(const lv_cull *g, lv_tile tile) {
    const lv_view *view = g->rule.view;
    const lv_aabb box = lv_world_listed_bounds(g->stream->world, tile);
    return !lv_aabb_is_empty(box) && may_matter(g, box) &&
           lv_aabb_radius(box) >= SMALLEST_INSTANCE * lv_view_pixel(view, lv_aabb_distance(box, view->eye));
}

static bool gather_tile(lv_cull *g, lv_tile tile) {
    lv_tile_bounds bounds;
    if (!lv_quadtree_bounds(g->lod->tree, tile, &bounds) ||
        lv_rect_is_empty(lv_rect_intersection(lv_aabb_rect(bounds.bounds), g->range)) ||
        !(may_see_scattered(g, bounds.bounds) || may_see_listed(g, tile)))
        return true;
    if (tile.level == 0)
        return gather_block(g, tile, bounds.bounds);
    const int nearest = lv_nearest_quarter(&g->lod->grid, tile, g->rule.view->eye);
    for (int i = 0; i < 4; i++)
        if (!gather_tile(g, lv_tile_child(tile, nearest ^ i)))
            return false;
    return true;
}

bool lv_cull_instances(lv_cull *g, lv_instances dynamic) {
    g->instances.count = g->dynamic.count = g->occupied.count = g->triangles = 0;
    memset(g->plant_triangles, 0, sizeof g->plant_triangles);
    bool ok = gather_tile(g, lv_quadtree_root(g->lod->tree));
    for (size_t i = 0; ok && i < dynamic.count && is_shown(g, LV_KIND_OBJECT); i++)
        ok = dynamic.items[i].room || gather_loose(g, &dynamic.items[i]);
    return ok;
}

// Gives how many are left.
static size_t keep_from_grade(lv_draw_item *items, size_t count, int min) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (items[i].kind != LV_KIND_SCENERY || grade_of(items[i].placed.pixels) >= min)
            items[kept++] = items[i];
    return kept;
}

void lv_cull_thin_scenery(lv_cull *g, size_t max_triangles) {
    int min = LV_PLANT_GRADES - 1;
    for (size_t sum = g->plant_triangles[min]; min && sum + g->plant_triangles[min - 1] <= max_triangles;)
        sum += g->plant_triangles[--min];
    for (size_t b = 0; min && b < g->occupied.count; b++) {
        lv_span *span = &g->occupied.items[b].instances;
        span->count = keep_from_grade(&g->instances.items[span->first], span->count, min);
    }
    g->list->casters.count = keep_from_grade(g->list->casters.items, g->list->casters.count, min);
}

void lv_cull_free(lv_cull *g) {
    free(g->instances.items);
    free(g->dynamic.items);
    free(g->occupied.items);
}
