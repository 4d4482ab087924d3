// How listed instances and roads meet the ground: pads, grading and cellars.
#include "core/hash.h"
#include "world/cellar.h"
#include "world/world_private.h"

size_t lv_listed_cellar(const lv_listed_instance *listed, lv_aabb buffer[LV_BUILTIN_MAX_BOXES], const lv_aabb **boxes) {
    *boxes = listed->cellar_count ? listed->cellar : buffer;
    if (listed->cellar_count || listed->instance.kind != LV_KIND_BUILDING)
        return listed->cellar_count;
    const size_t count = lv_builtin_cellar(listed->instance.model, buffer);
    for (size_t i = 0; i < count; i++)
        buffer[i] = lv_aabb_transform(buffer[i], LV_IDENTITY, listed->instance.scale);
    return count;
}

// A pad extends under a cellar's apron, which would otherwise rise to the slope around it as a wall.
lv_earthwork lv_contents_pad_of(const lv_listed_instance *listed) {
    lv_aabb buffer[LV_BUILTIN_MAX_BOXES];
    const lv_aabb *boxes;
    const size_t count = lv_listed_cellar(listed, buffer, &boxes);
    const lv_oriented_rect area = {listed->footprint.transform,
                                   lv_rect_union(listed->footprint.rect, lv_cellar_extent(boxes, count))};
    return lv_earthwork_pad(&area, listed->pad_blend);
}

static bool add_grades(const lv_content_layer *layer, lv_shaping *shaping, lv_error *err) {
    for (size_t r = 0; r < layer->listed_road_count; r++) {
        const lv_listed_road *road = &layer->listed_roads[r];
        for (size_t i = 1; road->is_graded && i < road->point_count; i++) {
            if (!lv_shaping_add(shaping, lv_earthwork_segment(road->points[i - 1], road->points[i], road->width, r),
                                err)) {
                lv_error_prefix(err, "%s: roads[%zu]", layer->file, road->index);
                return false;
            }
        }
    }
    return true;
}

static bool add_pads(const lv_content_layer *layer, lv_shaping *shaping, lv_error *err) {
    for (size_t i = 0; i < layer->listed_count; i++) {
        const lv_listed_instance *listed = &layer->listed[i];
        if (listed->has_pad && !lv_shaping_add(shaping, lv_contents_pad_of(listed), err)) {
            lv_error_prefix(err, "%s: %s[%zu].pad", layer->file, listed->list, listed->index);
            return false;
        }
    }
    return true;
}

// Only the newest layer can shape the ground, because nothing displaces its instances.
bool lv_contents_list_earthworks(const lv_world *world, lv_shaping *shaping, lv_error *err) {
    const lv_content_layer *layer = lv_world_layer(world, 0);
    return !layer || (add_grades(layer, shaping, err) && add_pads(layer, shaping, err));
}

lv_instance lv_contents_place(const lv_world *world, const lv_listed_instance *listed) {
    lv_instance instance = listed->instance;
    if (!listed->follows_ground || !world->ground.shaping.blocks.count)
        return instance;
    const lv_vec2 at = lv_rect_nearest(lv_grid_rect(lv_world_grid(world)), lv_vec3_xy(instance.transform.origin));
    const double land = lv_sample_height_or(&world->ground.land, at, NAN),
                 shaped = lv_world_terrain_height_or(world, at, NAN);
    double *z = &instance.transform.origin.z;
    *z = isnan(land + shaped) || land == shaped ? *z : shaped + (*z - land);
    return instance;
}

// ---- Cellars

bool lv_contents_is_flooded(const lv_world *world, const lv_listed_instance *building, const lv_instance *placed) {
    lv_aabb buffer[LV_BUILTIN_MAX_BOXES];
    const lv_aabb *boxes;
    const size_t count = world->terrain->has_water ? lv_listed_cellar(building, buffer, &boxes) : 0;
    for (size_t i = 0; i < count; i++)
        if (lv_listed_footprint(building, placed).transform.origin.z + boxes[i].min.z < world->terrain->water_level)
            return true;
    return false;
}

// Copies a cellar into the contents. NULL when memory ran out.
static lv_dug_cellar *store_cellar(lv_contents *contents, lv_dug_cellar cellar) {
    cellar.users = 0;
    cellar.cutouts = lv_arena_copy(&contents->arena, cellar.cutouts, cellar.cutout_count, sizeof *cellar.cutouts);
    lv_dug_cellar *stored =
        cellar.lining && cellar.cutouts ? lv_arena_copy(&contents->arena, &cellar, 1, sizeof cellar) : NULL;
    return stored && lv_hashmap_put(&contents->cellars, cellar.key, stored) ? stored : NULL;
}

static lv_dug_cellar *dig(lv_contents *contents, const lv_world *world, uint64_t key, const lv_oriented_rect *footprint,
                          const lv_aabb *boxes, size_t count) {
    lv_cellar cellar = {0};
    lv_model model = {0};
    model.out_of_memory = !lv_cellar_dig(&world->terrain->heightfield, footprint, boxes, count, &cellar);
    lv_cellar_model(&cellar, &model);
    const lv_model_id lining = lv_model_cache_add(lv_assets_imports(world->assets), "lining", model);
    lv_dug_cellar *dug =
        store_cellar(contents, (lv_dug_cellar){key, lining, cellar.cutouts.count, cellar.cutouts.items});
    lv_cellar_free(&cellar);
    return dug;
}

bool lv_contents_dig(lv_contents *contents, const lv_world *world, const lv_contents *previous,
                     const lv_listed_instance *building, const lv_instance *placed, lv_dug_cellar **cellar) {
    lv_aabb buffer[LV_BUILTIN_MAX_BOXES];
    const lv_aabb *boxes;
    const size_t count = lv_listed_cellar(building, buffer, &boxes);
    *cellar = NULL;
    if (!count || lv_contents_is_flooded(world, building, placed))
        return true;
    const lv_oriented_rect footprint = lv_listed_footprint(building, placed);
    const lv_rect extent =
        lv_oriented_rect_bounds(&(lv_oriented_rect){footprint.transform, lv_cellar_extent(boxes, count)});
    const uint64_t key =
        lv_hash_words(lv_hash_words(lv_shaping_hash(&world->ground.shaping, extent), &footprint, sizeof footprint),
                      boxes, count * sizeof *boxes);
    const lv_dug_cellar *reusable = lv_hashmap_get(&previous->cellars, key);
    *cellar = lv_hashmap_get(&contents->cellars, key);
    if (!*cellar)
        *cellar = reusable ? store_cellar(contents, *reusable) : dig(contents, world, key, &footprint, boxes, count);
    return *cellar != NULL;
}
