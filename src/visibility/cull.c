#include "visibility/cull.h"

#include <stdlib.h>

#include "visibility/particle_list.h"

// Metres. Landblocks are searched for generated instances up to the distance at which a house fills one pixel. The
// search covers at least MIN_RANGE, which is the range that is guaranteed free of z-fighting, plus a margin.
#define HOUSE_SIZE 10.0
#define MIN_RANGE 1500.0

// Metres. Scenery is generated only where an instance of the first radius would be large enough to draw, and where a
// pixel is no wider than the second.
#define MAX_SCENERY_RADIUS 16.0
#define MAX_SCENERY_PIXEL_SIZE 8.0

#define SCENERY_REACH 96.0 // metres by which scenery may extend beyond its landblock's terrain bounds

#define SHELTER_FADE 2.0 // metres inside a building's bounds over which its indoor light fades in

#define DOORWAY_RADIUS 1.2 // metres: the radius of a typical doorway

static bool is_shown(const lv_cull *cull, lv_kind kind) {
    return !(cull->lod_context.hidden & LV_KINDS_OF(kind));
}

static double min_pixels_of(const lv_cull *cull, lv_kind kind) {
    return kind == LV_KIND_SCENERY && !cull->lod_context.view->is_top ? cull->lod_context.quality->min_scenery_pixels
                                                                      : LV_MIN_INSTANCE_PIXELS;
}

// Appends an instance's meshes and counts their triangles. A visible mesh within shadow range counts twice, because it
// is also drawn into the shadow map.
static bool list_meshes(lv_cull *cull, const lv_instance *instance, const lv_model *model, double pixels,
                        lv_draw_items *to) {
    size_t *triangles = instance->kind == LV_KIND_SCENERY ? &cull->scenery.triangles[lv_size_bucket_of((float)pixels)]
                                                          : &cull->triangles;
    size_t mesh = to->count;
    cull->list->is_moving |= lv_model_is_moving(model, cull->lod_context.step);
    const bool ok = lv_lod_select(&cull->lod_context, instance, model, pixels, to);
    const size_t passes =
        1U + (to != &cull->list->casters && !instance->is_shadowless &&
              lv_vec3_distance(instance->transform.origin, cull->lod_context.view->eye) < cull->list->shadows.range);
    for (; mesh < to->count; mesh++)
        *triangles += passes * to->items[mesh].placed.model->triangle_count;
    return ok;
}

// Raises the list's `shelter` if the eye is inside this building. Any depth below it counts as inside, for cellars.
static void update_shelter(lv_cull *cull, const lv_instance *building) {
    const lv_model *model =
        lv_world_has_rooms(cull->stream->world) ? NULL : lv_stream_model(cull->stream, building->model, 0);
    if (!model)
        return;
    const lv_vec3 at =
        lv_vec3_scale(lv_transform_to_local(building->transform, cull->lod_context.view->eye), 1 / building->scale);
    const lv_vec3 low = lv_vec3_sub(at, model->bounds.min), high = lv_vec3_sub(model->bounds.max, at);
    const double inside = lv_min(lv_min(lv_min(low.x, high.x), lv_min(low.y, high.y)), high.z);
    cull->list->shelter = lv_max(cull->list->shelter, lv_smoothstep(0, SHELTER_FADE, inside * building->scale));
}

// The bounds are extended down to the terrain, because a roof or a bridge shades the ground far below itself.
static bool may_cast_visible_shadow(const lv_cull *cull, lv_kind kind, lv_aabb bounds) {
    if (cull->list->shadows.count && kind != LV_KIND_SCENERY) {
        const lv_vec2 middle = lv_vec3_xy(lv_aabb_centre(bounds));
        bounds.min.z =
            lv_min(bounds.min.z, lv_drawn_terrain_height_or(cull->terrain_lod->terrain, middle, bounds.min.z));
    }
    return lv_shadows_may_be_visible(&cull->list->shadows, cull->lod_context.view, bounds);
}

static bool cull_particles(lv_cull *cull, const lv_instance *instance, const lv_instance_extent *extent) {
    const lv_view *view = cull->lod_context.view;
    if (instance->is_enclosed || !is_shown(cull, instance->kind) ||
        !lv_view_overlaps(view, lv_extent_with_particles(extent)))
        return true;
    const lv_model *model = lv_stream_model(cull->stream, instance->model, lv_aabb_distance(extent->bounds, view->eye));
    return !model || lv_particle_list_add(cull->stream, &cull->lod_context, instance, model, (lv_span){0}, cull->list);
}

// The state of culling one landblock.
typedef struct block_visit {
    const lv_streamed_block *block;
    bool is_all_in_view;
    bool wants_rooms; // a building is hidden or sliced, and is large enough on screen to show its rooms instead
} block_visit;

static bool is_too_small(const lv_cull *cull, lv_kind kind, double pixels) {
    return pixels < min_pixels_of(cull, kind) ||
           (kind == LV_KIND_SCENERY && !lv_scenery_budget_counts(&cull->scenery, (float)pixels));
}

static bool cull_instance(lv_cull *cull, block_visit *visit, size_t index) {
    const lv_streamed_block *block = visit->block;
    const lv_instance *instance = &block->instances[index];
    const lv_instance_extent *extent = &block->extents[index];
    const double distance = lv_aabb_distance(extent->bounds, cull->lod_context.view->eye);
    const double pixels = extent->radius / lv_view_pixel_size(cull->lod_context.view, distance);
    const bool is_small = is_too_small(cull, extent->kind, pixels);
    if ((is_small && !(extent->reach > 0)) || lv_cluster_lod_hides(&cull->clusters, instance))
        return true;
    if (extent->reach > 0 && !cull_particles(cull, instance, extent))
        return false;
    if (is_small || instance->is_enclosed || lv_aabb_is_empty(extent->bounds))
        return true;
    if (instance->kind == LV_KIND_BUILDING && !instance->cluster && distance < extent->radius)
        update_shelter(cull, instance);
    if (!visit->is_all_in_view && !lv_view_overlaps(cull->lod_context.view, extent->bounds)) {
        const bool casts =
            is_shown(cull, instance->kind) && may_cast_visible_shadow(cull, instance->kind, extent->bounds);
        const lv_model *model = casts ? lv_stream_model(cull->stream, instance->model, distance) : NULL;
        return !model || list_meshes(cull, instance, model, pixels, &cull->list->casters);
    }
    // A coarser terrain LOD moves the ground by far more than the nudge, so the terrain under the instance is pinned to
    // full detail. Hidden instances pin it too, so that hiding them does not change the terrain.
    if (instance->kind != LV_KIND_SCENERY && !lv_terrain_lod_pin(cull->terrain_lod, lv_aabb_rect(extent->bounds)))
        return false;
    const bool has_rooms = instance->kind == LV_KIND_BUILDING && !instance->cluster && is_shown(cull, LV_KIND_ROOM);
    const bool is_exposed =
        has_rooms && (!is_shown(cull, instance->kind) || lv_draw_list_slices_into(cull->list, extent->bounds));
    visit->wants_rooms |= is_exposed && pixels >= cull->lod_context.quality->min_doorway_pixels;
    const lv_model *model =
        is_shown(cull, instance->kind) ? lv_stream_model(cull->stream, instance->model, distance) : NULL;
    if (!model)
        return true;
    cull->bounds = lv_aabb_union(cull->bounds, extent->bounds);
    size_t mesh = cull->instances.count;
    bool ok = list_meshes(cull, instance, model, pixels, &cull->instances);
    for (; ok && has_rooms && !is_exposed && mesh < cull->instances.count; mesh++)
        ok = lv_interiors_add_shell(cull->interiors, block->bx, block->by, &cull->instances.items[mesh]);
    return ok;
}

// Culls an instance that is not in a landblock's own list.
static bool cull_dynamic_instance(lv_cull *cull, const lv_instance *instance) {
    const lv_view *view = cull->lod_context.view;
    const lv_model *model = is_shown(cull, instance->kind) ? lv_stream_model(cull->stream, instance->model, 0) : NULL;
    if (!model)
        return true;
    const lv_instance_extent extent = lv_instance_extent_of(instance, model);
    if (extent.reach > 0 && !cull_particles(cull, instance, &extent))
        return false;
    const double pixels = extent.radius / lv_view_pixel_size(view, lv_aabb_distance(extent.bounds, view->eye));
    if (pixels < LV_MIN_INSTANCE_PIXELS || !lv_view_overlaps(view, extent.bounds))
        return true;
    cull->bounds = lv_aabb_union(cull->bounds, extent.bounds);
    return lv_terrain_lod_pin(cull->terrain_lod, lv_aabb_rect(extent.bounds)) &&
           list_meshes(cull, instance, model, pixels, &cull->dynamic);
}

// Furniture that extends outdoors is drawn up to the distance at which a doorway would be looked into.
static bool cull_outdoor_furniture(lv_cull *cull, const lv_streamed_block *block, lv_aabb terrain) {
    const double pixel =
        lv_view_pixel_size(cull->lod_context.view, lv_aabb_distance(terrain, cull->lod_context.view->eye));
    if (!block->has_buildings || !lv_world_has_rooms(cull->stream->world) || !is_shown(cull, LV_KIND_ROOM) ||
        DOORWAY_RADIUS < cull->lod_context.quality->min_doorway_pixels * pixel)
        return true;
    const lv_interior *interior = lv_stream_interior(cull->stream, block->bx, block->by, true);
    bool ok = true;
    for (size_t i = 0; ok && interior && i < interior->overlap_count; i++)
        if (interior->overlaps[i].is_furniture && interior->overlaps[i].is_outdoors)
            ok = cull_dynamic_instance(cull, &interior->overlaps[i].instance);
    return ok;
}

static bool may_see_scenery(const lv_cull *cull, lv_aabb terrain) {
    const lv_view *view = cull->lod_context.view;
    return is_shown(cull, LV_KIND_SCENERY) &&
           lv_view_pixel_size(view, lv_aabb_distance(terrain, view->eye)) <=
               lv_min(MAX_SCENERY_PIXEL_SIZE, MAX_SCENERY_RADIUS / min_pixels_of(cull, LV_KIND_SCENERY)) &&
           lv_draw_list_may_show(cull->list,
                                 lv_aabb_grow(terrain, (lv_vec3){SCENERY_REACH, SCENERY_REACH, SCENERY_REACH}));
}

static bool cull_block(lv_cull *cull, lv_tile tile, lv_aabb terrain) {
    const lv_view *view = cull->lod_context.view;
    const lv_block_range all = lv_grid_blocks(&cull->terrain_lod->grid);
    const int bx = all.first_bx + tile.x, by = all.first_by + tile.y;
    const bool may_have_scenery = may_see_scenery(cull, terrain);
    const lv_streamed_block *block =
        lv_stream_block(cull->stream, bx, by, may_have_scenery, lv_aabb_distance(terrain, view->eye));
    if (!block || lv_aabb_is_empty(block->bounds))
        return true;
    if (!lv_draw_list_may_show(cull->list, block->bounds))
        return cull_outdoor_furniture(cull, block, terrain);
    const double pixel = lv_view_pixel_size(view, lv_aabb_distance(block->bounds, view->eye));
    const bool with_scenery =
        may_have_scenery && block->max_scenery_radius >= min_pixels_of(cull, LV_KIND_SCENERY) * pixel;
    const size_t first = cull->instances.count;
    block_visit visit = {block, lv_view_contains(view, block->bounds)};
    for (size_t i = 0; i < block->count; i++)
        if ((with_scenery || block->extents[i].kind != LV_KIND_SCENERY) && !cull_instance(cull, &visit, i))
            return false;
    return (visit.wants_rooms ? lv_interiors_expose_buildings(cull->interiors, bx, by)
                              : cull_outdoor_furniture(cull, block, terrain)) &&
           (cull->instances.count == first ||
            LV_PUSH(&cull->occupied, (lv_occupied_block){tile, {first, cull->instances.count - first}}));
}

// A conservative test for generated instances, whose bounds are unknown until their landblock has been loaded.
static bool may_see_generated(const lv_cull *cull, lv_tile tile, lv_aabb terrain) {
    const lv_view *view = cull->lod_context.view;
    const lv_kinds kinds = lv_world_generated_kinds(cull->stream->world);
    const lv_aabb box = lv_aabb_grow(terrain, lv_world_max_overhang(cull->stream->world));
    const double distance = lv_aabb_distance(box, view->eye);
    return kinds && (kinds != LV_KINDS_OF(LV_KIND_SCENERY) || may_see_scenery(cull, terrain)) &&
           lv_draw_list_may_show(cull->list, box) &&
           (view->is_top || distance <= MIN_RANGE || lv_view_pixel_size(view, distance) <= HOUSE_SIZE) &&
           lv_world_may_generate(cull->stream->world, tile);
}

static bool may_see_listed(const lv_cull *cull, lv_tile tile) {
    const lv_view *view = cull->lod_context.view;
    const lv_aabb box = lv_world_unclustered_bounds(cull->stream->world, tile);
    return !lv_aabb_is_empty(box) && lv_draw_list_may_show(cull->list, box) &&
           lv_aabb_radius(box) >= LV_MIN_INSTANCE_PIXELS * lv_view_pixel_size(view, lv_aabb_distance(box, view->eye));
}

static bool may_see_members(const lv_cull *cull, lv_tile tile) {
    if (lv_rect_is_empty(cull->clusters.near))
        return false;
    const lv_aabb box = lv_world_listed_bounds(cull->stream->world, tile);
    return lv_rects_overlap(lv_aabb_rect(box), cull->clusters.near) && lv_draw_list_may_show(cull->list, box);
}

// A proxy is too far away for a floor to matter, so it does not pin the terrain.
static bool list_proxy(lv_cull *cull, const lv_cluster *node) {
    const lv_view *view = cull->lod_context.view;
    const double distance = lv_aabb_distance(node->bounds, view->eye);
    const lv_model *model = lv_stream_model(cull->stream, node->proxy.model, distance);
    const bool is_in_view = lv_view_overlaps(view, node->bounds);
    cull->bounds = is_in_view ? lv_aabb_union(cull->bounds, node->bounds) : cull->bounds;
    return !model ||
           list_meshes(cull, &node->proxy, model, lv_aabb_radius(node->bounds) / lv_view_pixel_size(view, distance),
                       is_in_view ? &cull->dynamic : &cull->list->casters);
}

// Traverses the quadtree from front to back.
static bool cull_tile(lv_cull *cull, lv_tile tile) {
    lv_drawn_tile drawn;
    if (!lv_drawn_terrain_tile(cull->terrain_lod->terrain, tile, &drawn)) // an object may stand where there is no land
        drawn.bounds = lv_grid_has_tile(&cull->terrain_lod->grid, tile)
                           ? lv_world_listed_bounds(cull->stream->world, tile)
                           : LV_EMPTY_AABB;
    if (!lv_rects_overlap(lv_aabb_rect(drawn.bounds), cull->range) ||
        !(may_see_generated(cull, tile, drawn.bounds) || may_see_listed(cull, tile) || may_see_members(cull, tile)))
        return true;
    if (tile.level == 0)
        return cull_block(cull, tile, drawn.bounds);
    const int nearest = lv_nearest_child(&cull->terrain_lod->grid, tile, cull->lod_context.view->eye);
    for (int i = 0; i < 4; i++)
        if (!cull_tile(cull, lv_tile_child(tile, nearest ^ i)))
            return false;
    return true;
}

bool lv_cull_instances(lv_cull *cull, lv_instances dynamic) {
    cull->instances.count = cull->dynamic.count = cull->occupied.count = cull->triangles = 0;
    bool ok =
        lv_cluster_lod_select(&cull->clusters, cull->stream, cull->list, cull->lod_context.quality, cull->range) &&
        cull_tile(cull, lv_grid_root(&cull->terrain_lod->grid));
    for (size_t i = 0; ok && is_shown(cull, LV_KIND_BUILDING) && i < cull->clusters.proxies.count; i++)
        ok = list_proxy(cull, cull->clusters.proxies.items[i]);
    for (size_t i = 0; ok && i < dynamic.count; i++)
        ok = dynamic.items[i].room || cull_dynamic_instance(cull, &dynamic.items[i]);
    return ok;
}

void lv_cull_free(lv_cull *cull) {
    lv_cluster_lod_free(&cull->clusters);
    free(cull->instances.items);
    free(cull->dynamic.items);
    free(cull->occupied.items);
}
