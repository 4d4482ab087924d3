#include "world/contents.h"

#include <stdlib.h>

#include "core/hash.h"
#include "world/cellar.h"
#include "world/instance_id.h"
#include "world/world_private.h"

// The result of digging one cellar, in the space of its building.
typedef struct dug_cellar {
    lv_model_id lining;
    size_t cutout_count;
    const lv_rect *cutouts;
} dug_cellar;

typedef struct merger {
    lv_contents *out;
    const lv_world *world;
    const lv_contents *previous;
    lv_log log;

    size_t layer; // the index of the layer that is being merged
    const char *file;
} merger;

size_t lv_listed_cellar(const lv_listed_instance *listed, lv_aabb buffer[LV_BUILTIN_MAX_BOXES], const lv_aabb **boxes) {
    *boxes = listed->cellar_count ? listed->cellar : buffer;
    if (listed->cellar_count || listed->instance.kind != LV_KIND_BUILDING)
        return listed->cellar_count;
    const size_t count = lv_builtin_cellar(listed->instance.model, buffer);
    for (size_t i = 0; i < count; i++)
        buffer[i] = lv_aabb_transform(buffer[i], LV_IDENTITY, listed->instance.scale);
    return count;
}

static bool add_cutout(const merger *m, lv_oriented_rect shape, lv_error *err) {
    if (m->out->cutouts.count == LV_MAX_CUTOUTS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: has more than the limit of %d holes and cellars", m->file,
                       LV_MAX_CUTOUTS);
    return (LV_PUSH(&m->out->cutouts, (lv_cutout){shape, lv_oriented_rect_bounds(&shape)}) &&
            lv_exclusion_zones_add(&m->out->cutout_zones, shape) && lv_exclusion_zones_add(&m->out->zones, shape)) ||
           lv_out_of_memory(err);
}

// Copies a cellar into the contents. NULL when memory ran out.
static const dug_cellar *store_cellar(lv_contents *out, uint64_t key, dug_cellar cellar) {
    cellar.cutouts = lv_arena_copy(&out->arena, cellar.cutouts, cellar.cutout_count, sizeof *cellar.cutouts);
    dug_cellar *stored = cellar.lining && cellar.cutouts ? lv_arena_copy(&out->arena, &cellar, 1, sizeof cellar) : NULL;
    return stored && lv_hashmap_put(&out->cellars, key, stored) ? stored : NULL;
}

// Reuses an identical cellar from this update or the previous one, or else digs it. NULL when memory ran out.
static const dug_cellar *find_or_dig(const merger *m, const lv_oriented_rect *footprint, const lv_aabb *boxes,
                                     size_t count) {
    const uint64_t key = lv_hash_words(lv_hash_words(0, footprint, sizeof *footprint), boxes, count * sizeof *boxes);
    const dug_cellar *dug = lv_hashmap_get(&m->out->cellars, key);
    const dug_cellar *reusable = lv_hashmap_get(&m->previous->cellars, key);
    if (dug || reusable)
        return dug ? dug : store_cellar(m->out, key, *reusable);

    lv_cellar cellar = {0};
    lv_model model = {0};
    model.out_of_memory = !lv_cellar_dig(&m->world->terrain->heightfield, footprint, boxes, count, &cellar);
    lv_cellar_model(&cellar, &model);
    const lv_model_id lining = lv_model_cache_add(lv_assets_imports(m->world->assets), "lining", model);
    dug = store_cellar(m->out, key, (dug_cellar){lining, cellar.cutouts.count, cellar.cutouts.items});
    lv_cellar_free(&cellar);
    return dug;
}

static bool is_flooded(const lv_terrain *terrain, double floor_z, const lv_aabb *boxes, size_t count) {
    for (size_t i = 0; terrain->has_water && i < count; i++)
        if (floor_z + boxes[i].min.z < terrain->water_level)
            return true;
    return false;
}

static bool add_cellar(const merger *m, const lv_listed_instance *building, lv_error *err) {
    lv_aabb buffer[LV_BUILTIN_MAX_BOXES];
    const lv_aabb *boxes;
    const size_t count = lv_listed_cellar(building, buffer, &boxes);
    if (!count)
        return true;
    const lv_transform transform = building->footprint.transform;
    const char *name = building->instance.name;
    if (is_flooded(m->world->terrain, transform.origin.z, boxes, count)) {
        lv_warn(m->log, "%s: buildings[%zu]: the cellar of %s is below the water level, so it is flooded and not dug",
                m->file, building->index, name ? name : building->model_name);
        return true;
    }
    const dug_cellar *cellar = find_or_dig(m, &building->footprint, boxes, count);
    if (!cellar || !LV_PUSH(&m->out->instances, (lv_instance){.kind = LV_KIND_LINING,
                                                              .model = cellar->lining,
                                                              .transform = transform,
                                                              .scale = 1,
                                                              .name = name,
                                                              .id = lv_id_make(m->layer, LV_ID_LINING, building->key)}))
        return lv_out_of_memory(err);
    bool ok = true;
    for (size_t i = 0; ok && i < cellar->cutout_count; i++)
        ok = add_cutout(m, (lv_oriented_rect){transform, cellar->cutouts[i]}, err);
    return ok;
}

static bool add_instances(const merger *m, const lv_content_layer *layer) {
    if (!LV_RESERVE(&m->out->instances, layer->listed_count))
        return false;
    for (size_t i = 0; i < layer->listed_count; i++) {
        const lv_listed_instance *listed = &layer->listed[i];
        lv_instance instance = listed->instance;
        instance.id = lv_id_make(m->layer, LV_ID_LISTED, listed->key);
        const lv_vec2 at = lv_vec3_xy(instance.transform.origin);
        if (lv_exclusion_zones_near(&m->out->zones, at, listed->clearance) ||
            lv_world_is_mapped_over(m->world, m->layer, at, listed->clearance))
            continue;
        if (!LV_PUSH(&m->out->instances, instance) ||
            !lv_hashmap_put(&m->out->listed_by_id, instance.id, (void *)(uintptr_t)listed))
            return false;
    }
    return true;
}

// Adds the instances before the layer's own exclusion zones, so that only later layers can displace them.
static bool add_layer(const merger *m, const lv_content_layer *layer, lv_error *err) {
    lv_contents *out = m->out;
    const size_t first = out->instances.count;
    bool ok = add_instances(m, layer) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < layer->hole_count; i++)
        ok = add_cutout(m, (lv_oriented_rect){LV_IDENTITY, layer->holes[i]}, err);
    const lv_listed_instance *listed = layer->listed;
    for (size_t i = first, end = out->instances.count; ok && i < end; i++) {
        while (lv_id_make(m->layer, LV_ID_LISTED, listed->key) != out->instances.items[i].id)
            listed++; // past those that were displaced, and the previous one
        ok = (!listed->clears_footprint || lv_exclusion_zones_add(&out->zones, listed->footprint) ||
              lv_out_of_memory(err)) &&
             add_cellar(m, listed, err);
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
    return index_instances(contents, world) || lv_out_of_memory(err);
}

void lv_contents_free(lv_contents *contents, const lv_contents *survivor, lv_assets *assets) {
    for (size_t i = 0; survivor && i < contents->cellars.capacity; i++) {
        const lv_hashmap_slot slot = contents->cellars.slots[i];
        if (slot.value && !lv_hashmap_get(&survivor->cellars, slot.key))
            lv_model_cache_discard(lv_assets_imports(assets), ((const dug_cellar *)slot.value)->lining);
    }
    free(contents->instances.items);
    free(contents->cutouts.items);
    lv_instance_index_free(&contents->index);
    lv_hashmap_free(&contents->by_id, NULL);
    lv_hashmap_free(&contents->listed_by_id, NULL);
    lv_exclusion_zones_free(&contents->cutout_zones);
    lv_exclusion_zones_free(&contents->zones);
    lv_hashmap_free(&contents->cellars, NULL);
    lv_arena_free(&contents->arena);
    *contents = (lv_contents){0};
}
