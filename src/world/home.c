#include "world/places.h"

#include "world/placement.h"

// Metres.
#define VILLAGE_REACH 130.0 // buildings this near a place are part of it
#define SMALLEST_VILLAGE 30.0
#define LARGEST_VILLAGE 70.0

typedef struct village {
    const lv_world *world;
    lv_vec2 around;
    lv_aabb origins;
    double largest; // radius of a user's own model, which may be of any size
} village;

static void add_to_village(void *context, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    village *v = context;
    if (lv_vec2_distance(lv_vec3_xy(instance->transform.origin), v->around) > VILLAGE_REACH)
        return;
    v->origins = lv_aabb_include(v->origins, instance->transform.origin);
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(v->world), instance->model);
    if (imported) {
        const lv_aabb bounds = imported->model.bounds;
        v->largest =
            lv_max(v->largest, instance->scale * lv_max(lv_vec3_length(bounds.min), lv_vec3_length(bounds.max)));
    }
}

// Gathers the things of a kind that are near a point, unless some have been found already.
static bool gather_village(village *v, lv_vec3 around, lv_kind kind, lv_error *err) {
    if (!lv_aabb_is_empty(v->origins))
        return true;
    v->around = lv_vec3_xy(around);
    const lv_rect near = lv_rect_grow((lv_rect){v->around, v->around}, VILLAGE_REACH);
    return lv_world_visit(v->world, lv_grid_blocks_under(lv_world_grid(v->world), near), LV_KINDS_OF(kind),
                          add_to_village, v, err);
}

typedef struct busiest {
    size_t buildings;
    lv_vec3 around;
} busiest;

static void keep_busiest(void *context, const lv_landblock *block, const lv_instance *building) {
    busiest *best = context;
    if (block->instances.count > best->buildings && building == &block->instances.items[block->instances.count / 2])
        *best = (busiest){block->instances.count, building->transform.origin};
}

// At the layer's places in order, and then at the first instance that it lists.
static bool gather_in_layer(village *v, const lv_content_layer *layer, lv_error *err) {
    for (size_t i = 0; i < layer->place_count; i++)
        if (!gather_village(v, layer->places[i].position, LV_KIND_BUILDING, err))
            return false;
    return !layer->listed_count ||
           gather_village(v, layer->listed->instance.transform.origin, layer->listed->instance.kind, err);
}

static bool find_village(village *v, lv_error *err) {
    for (size_t i = 0; lv_world_layer(v->world, i); i++)
        if (!gather_in_layer(v, lv_world_layer(v->world, i), err))
            return false;
    busiest best = {0};
    return !lv_aabb_is_empty(v->origins) ||
           (lv_world_visit(v->world, lv_grid_blocks(lv_world_grid(v->world)), LV_KINDS_OF(LV_KIND_BUILDING),
                           keep_busiest, &best, err) &&
            (!best.buildings || gather_village(v, best.around, LV_KIND_BUILDING, err)));
}

bool lv_home_find(const lv_world *world, lv_focus *focus, lv_error *err) {
    village v = {.world = world, .origins = LV_EMPTY_AABB};
    if (!find_village(&v, err))
        return false;
    if (lv_aabb_is_empty(v.origins)) {
        const lv_aabb all = lv_world_bounds(world);
        *focus = (lv_focus){lv_aabb_centre(all), lv_aabb_radius(all), true};
        return true;
    }
    // A village may run out of the picture. The user's own models should all be in it.
    const lv_vec2 size = lv_vec3_xy(lv_vec3_sub(v.origins.max, v.origins.min));
    const double radius = lv_max(lv_clamp(lv_max(size.x, size.y) / 2, SMALLEST_VILLAGE, LARGEST_VILLAGE),
                                 v.largest > 0 ? lv_vec2_length(size) / 2 + 1.5 * v.largest : 0);
    lv_vec3 centre = lv_aabb_centre(v.origins);
    // With another height table than they were placed on, buildings can be under the ground.
    centre.z = lv_max(centre.z, lv_world_terrain_height_or(world, lv_vec3_xy(centre), -INFINITY));
    *focus = (lv_focus){.centre = lv_world_from_terrain(world, centre), .radius = radius};
    return true;
}
