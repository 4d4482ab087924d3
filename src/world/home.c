// Choosing where the camera starts.
#include "world/places.h"

#include "world/placement.h"

// Metres.
#define SEARCH_RADIUS 130.0 // buildings this near a place are part of it
#define MIN_VIEW_RADIUS 30.0
#define MAX_VIEW_RADIUS 70.0

typedef struct village {
    const lv_world *world;
    lv_vec2 centre;
    lv_aabb origins;
    double max_model_radius; // among the imported models, which may be of any size
    lv_focus chosen;         // by a layer itself
} village;

static void add_to_village(void *context, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    village *v = context;
    if (lv_vec2_distance(lv_vec3_xy(instance->transform.origin), v->centre) > SEARCH_RADIUS)
        return;
    v->origins = lv_aabb_include(v->origins, instance->transform.origin);
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(v->world), instance->model);
    if (imported) {
        const lv_aabb bounds = imported->model.bounds;
        v->max_model_radius = lv_max(v->max_model_radius,
                                     instance->scale * lv_max(lv_vec3_length(bounds.min), lv_vec3_length(bounds.max)));
    }
}

// Collects the instances of one kind near a point. Does nothing once a village has been found.
static bool gather_village(village *v, lv_vec3 centre, lv_kind kind, lv_error *err) {
    if (!lv_aabb_is_empty(v->origins))
        return true;
    v->centre = lv_vec3_xy(centre);
    const lv_rect area = lv_rect_grow((lv_rect){v->centre, v->centre}, SEARCH_RADIUS);
    return lv_world_visit(v->world, lv_grid_blocks_under(lv_world_grid(v->world), area), LV_KINDS_OF(kind),
                          add_to_village, v, err);
}

typedef struct densest_block {
    size_t buildings;
    lv_vec3 centre;
} densest_block;

// Takes the middle building of the landblock that has the most.
static void track_densest(void *context, const lv_landblock *block, const lv_instance *building) {
    densest_block *best = context;
    if (block->instances.count > best->buildings && building == &block->instances.items[block->instances.count / 2])
        *best = (densest_block){block->instances.count, building->transform.origin};
}

// Searches around each of the layer's places in order, and then around its first listed instance.
static bool gather_in_layer(village *v, const lv_content_layer *layer, lv_error *err) {
    for (size_t i = 0; i < layer->place_count; i++)
        if (!gather_village(v, layer->places[i].position, LV_KIND_BUILDING, err))
            return false;
    return !layer->listed_count ||
           gather_village(v, layer->listed->instance.transform.origin, layer->listed->instance.kind, err);
}

lv_focus lv_home_of_layer(const lv_world *world, const lv_content_layer *layer) {
    return (lv_focus){.centre = lv_world_from_terrain(world, layer->home.centre),
                      .radius = layer->home.radius,
                      .is_flat = !layer->clusters || !layer->clusters->member_count};
}

static bool find_village(village *v, lv_error *err) {
    for (size_t i = 0; lv_world_layer(v->world, i); i++) {
        const lv_content_layer *layer = lv_world_layer(v->world, i);
        if (lv_aabb_is_empty(v->origins) && layer->home.radius > 0) {
            v->chosen = lv_home_of_layer(v->world, layer);
            return true;
        }
        if (!gather_in_layer(v, layer, err))
            return false;
    }
    densest_block best = {0};
    return !lv_aabb_is_empty(v->origins) ||
           (lv_world_visit(v->world, lv_grid_blocks(lv_world_grid(v->world)), LV_KINDS_OF(LV_KIND_BUILDING),
                           track_densest, &best, err) &&
            (!best.buildings || gather_village(v, best.centre, LV_KIND_BUILDING, err)));
}

bool lv_home_find(const lv_world *world, lv_focus *focus, lv_error *err) {
    village v = {.world = world, .origins = LV_EMPTY_AABB};
    if (!find_village(&v, err))
        return false;
    if (v.chosen.radius > 0) {
        *focus = v.chosen;
        return true;
    }
    if (lv_aabb_is_empty(v.origins)) {
        const lv_aabb all = lv_world_bounds(world);
        *focus = (lv_focus){lv_aabb_centre(all), lv_aabb_radius(all), true};
        return true;
    }
    // A village may extend beyond the view, but imported models must all fit in it.
    const lv_vec2 size = lv_vec3_xy(lv_vec3_sub(v.origins.max, v.origins.min));
    const double radius = lv_max(lv_clamp(lv_max(size.x, size.y) / 2, MIN_VIEW_RADIUS, MAX_VIEW_RADIUS),
                                 v.max_model_radius > 0 ? lv_vec2_length(size) / 2 + 1.5 * v.max_model_radius : 0);
    lv_vec3 centre = lv_aabb_centre(v.origins);
    // Buildings can be underground if they were placed with a different height table.
    centre.z = lv_max(centre.z, lv_world_terrain_height_or(world, lv_vec3_xy(centre), -INFINITY));
    *focus = (lv_focus){.centre = lv_world_from_terrain(world, centre), .radius = radius};
    return true;
}
