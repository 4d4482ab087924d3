// Merging the listed contents of a world's layers.
#include <stdlib.h>

#include "world/instance_id.h"
#include "world/world_private.h"

typedef struct merger {
    lv_contents *out;
    const lv_world *world;
    const lv_contents *previous;
    lv_log log;

    size_t layer; // the index of the layer that is being merged
    const char *file;
} merger;

static bool add_cutout(const merger *m, lv_oriented_rect shape, lv_instance_id building, lv_error *err) {
    if (m->out->cutouts.count == LV_MAX_CUTOUTS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: has more than the limit of %d holes and cellars", m->file,
                       LV_MAX_CUTOUTS);
    return (LV_PUSH(&m->out->cutouts, (lv_cutout){shape, lv_oriented_rect_bounds(&shape), building}) &&
            lv_exclusion_zones_add(&m->out->cutout_zones, shape) && lv_exclusion_zones_add(&m->out->zones, shape)) ||
           lv_out_of_memory(err);
}

static bool add_cellar(const merger *m, lv_merged_instance *merged, lv_error *err) {
    const lv_listed_instance *building = merged->listed;
    const lv_instance placed = m->out->instances.items[merged->instance];
    if (lv_contents_is_flooded(m->world, building, &placed))
        lv_warn(m->log, "%s: buildings[%zu]: the cellar of %s is below the water level, so it is flooded and not dug",
                m->file, building->index, placed.name ? placed.name : building->model_name);
    if (!lv_contents_dig(m->out, m->world, m->previous, building, &placed, &merged->cellar))
        return lv_out_of_memory(err);
    if (!merged->cellar)
        return true;
    merged->cellar->users++;
    merged->lining = m->out->instances.count;
    merged->first_cutout = m->out->cutouts.count;
    merged->first_cutout_zone = m->out->zones.all.count;
    const lv_transform transform = lv_listed_footprint(building, &placed).transform;
    bool ok = LV_PUSH(&m->out->instances, (lv_instance){.kind = LV_KIND_LINING,
                                                        .model = merged->cellar->lining,
                                                        .transform = transform,
                                                        .scale = 1,
                                                        .name = placed.name,
                                                        .id = lv_id_make(m->layer, LV_ID_LINING, building->key)}) ||
              lv_out_of_memory(err);
    for (size_t i = 0; ok && i < merged->cellar->cutout_count; i++)
        ok = add_cutout(m, (lv_oriented_rect){transform, merged->cellar->cutouts[i]}, placed.id, err);
    return ok;
}

// Fills in `merged`, which has room for all of the layer's instances.
static bool add_instances(const merger *m, const lv_content_layer *layer, lv_merged_instance *merged) {
    size_t pad = m->world->ground.shaping.earthworks.count; // the pads are the last earthworks
    for (size_t i = 0; i < layer->listed_count; i++)
        pad -= layer->listed[i].has_pad;
    if (!LV_RESERVE(&m->out->instances, layer->listed_count))
        return false;
    for (size_t i = 0; i < layer->listed_count; i++) {
        const lv_listed_instance *listed = &layer->listed[i];
        const lv_vec2 at = lv_vec3_xy(listed->instance.transform.origin);
        if (lv_exclusion_zones_near(&m->out->zones, at, listed->clearance) ||
            lv_world_is_mapped_over(m->world, m->layer, at, listed->clearance))
            continue;
        lv_instance instance = lv_contents_place(m->world, listed);
        instance.id = lv_id_make(m->layer, LV_ID_LISTED, listed->key);
        *merged = (lv_merged_instance){listed, m->out->instances.count, .pad = listed->has_pad ? pad++ : SIZE_MAX};
        if (!LV_PUSH(&m->out->instances, instance) || !lv_hashmap_put(&m->out->listed_by_id, instance.id, merged++))
            return false;
    }
    return true;
}

static bool add_roads(const merger *m, const lv_content_layer *layer) {
    bool ok = true;
    for (size_t i = 0; ok && i < layer->listed_road_count; i++) {
        const lv_listed_road *road = &layer->listed_roads[i];
        const lv_outline line = {road->points, &(lv_ring){.count = (uint32_t)road->point_count}, 1};
        ok = lv_markings_add(&m->out->roads, (lv_marking){LV_MARK_DIRT_ROAD, .shape = line, .width = road->width},
                             lv_grid_rect(lv_world_grid(m->world)));
    }
    return ok;
}

// Adds the instances before the layer's own exclusion zones, so that only later layers can displace them.
static bool add_layer(const merger *m, const lv_content_layer *layer, lv_error *err) {
    lv_contents *out = m->out;
    const size_t first = out->instances.count;
    lv_merged_instance *merged = lv_arena_alloc(&out->arena, layer->listed_count, sizeof *merged);
    if (!merged || !add_instances(m, layer, merged) || !add_roads(m, layer))
        return lv_out_of_memory(err);
    bool ok = true;
    for (size_t i = 0; ok && i < layer->hole_count; i++)
        ok = add_cutout(m, (lv_oriented_rect){LV_IDENTITY, layer->holes[i]}, 0, err);
    for (const lv_merged_instance *end = merged + (out->instances.count - first); ok && merged < end; merged++) {
        merged->zone = out->zones.all.count;
        ok = (!merged->listed->clears_footprint || lv_exclusion_zones_add(&out->zones, merged->listed->footprint) ||
              lv_out_of_memory(err)) &&
             add_cellar(m, merged, err);
    }
    return ok;
}

static bool index_instances(lv_contents *contents, const lv_world *world) {
    for (size_t i = 0; i < contents->instances.count; i++) {
        lv_instance *instance = &contents->instances.items[i];
        const lv_model *model = lv_assets_model(world->assets, instance->model);
        if (!model || !lv_hashmap_put(&contents->by_id, instance->id, instance) ||
            !lv_instance_index_add(&contents->index, lv_world_grid(world), instance,
                                   lv_aabb_transform(model->bounds, instance->transform, instance->scale)))
            return false;
    }
    return true;
}

bool lv_contents_build(lv_contents *contents, const lv_world *world, const lv_contents *previous, lv_log log,
                       lv_error *err) {
    merger m = {.out = contents, .world = world, .previous = previous, .log = log, .file = world->terrain->kind};
    for (m.layer = world->layer_count; m.layer--;) {
        const lv_content_layer *layer = world->layers[m.layer];
        m.file = layer->file ? layer->file : m.file;
        if (!add_layer(&m, layer, err))
            return false;
    }
    return (index_instances(contents, world) && lv_markings_finish(&contents->roads)) || lv_out_of_memory(err);
}

void lv_contents_free(lv_contents *contents, const lv_contents *survivor, lv_assets *assets) {
    for (size_t i = 0; survivor && i < contents->cellars.capacity; i++) {
        const lv_hashmap_slot slot = contents->cellars.slots[i];
        if (slot.value && !lv_hashmap_get(&survivor->cellars, slot.key))
            lv_model_cache_discard(lv_assets_imports(assets), ((const lv_dug_cellar *)slot.value)->lining);
    }
    free(contents->instances.items);
    free(contents->cutouts.items);
    lv_markings_free(&contents->roads);
    lv_instance_index_free(&contents->index);
    lv_hashmap_free(&contents->by_id, NULL);
    lv_hashmap_free(&contents->listed_by_id, NULL);
    lv_exclusion_zones_free(&contents->cutout_zones);
    lv_exclusion_zones_free(&contents->zones);
    lv_hashmap_free(&contents->cellars, NULL);
    lv_arena_free(&contents->arena);
    *contents = (lv_contents){0};
}
