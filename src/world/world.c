// Creating, updating and closing a world.
#include <stdlib.h>

#include "world/geography.h"
#include "world/world_private.h"

static void free_lazy(lv_world_lazy *lazy) {
    if (!lazy)
        return;
    lv_mutex_free(lazy->tree_lock);
    lv_mutex_free(lazy->rooms_lock);
    lv_minmax_tree_free(lazy->minmax_tree);
    lv_room_index_free(&lazy->room_index);
    free(lazy);
}

static lv_world_lazy *new_lazy(void) {
    lv_world_lazy *lazy = malloc(sizeof *lazy);
    if (lazy)
        *lazy = (lv_world_lazy){.tree_lock = lv_mutex_new(), .rooms_lock = lv_mutex_new()};
    if (lazy && lazy->tree_lock && lazy->rooms_lock)
        return lazy;
    free_lazy(lazy);
    return NULL;
}

static bool samples_directly(const lv_world *world) {
    return lv_vec3_max_component(world->placement.origin) == 0 && lv_quat_is_level(world->placement.rotation) &&
           world->placement.rotation.z == 0 && !world->contents.cutouts.count;
}

lv_world *lv_world_new(lv_terrain *terrain, lv_assets *assets, lv_transform placement, lv_error *err) {
    lv_world *world = malloc(sizeof *world);
    if (!world) {
        terrain->ops->close(terrain);
        lv_assets_free(assets);
        lv_out_of_memory(err);
        return NULL;
    }
    *world = (lv_world){.terrain = terrain,
                        .assets = assets,
                        .placement = {placement.origin, lv_quat_normalise(placement.rotation)},
                        .ground = {terrain->heightfield, {&world->ground.land}},
                        .room_layer = SIZE_MAX,
                        .map_layer = SIZE_MAX,
                        .lazy = new_lazy()};
    world->samples_directly = samples_directly(world);
    if (terrain->heightfield.pager) // its overviews may be being built when it is first shaped
        terrain->heightfield = lv_shaped_ground_heightfield(&world->ground);
    if (world->lazy && (lv_quat_is_level(world->placement.rotation) || lv_world_minmax_tree(world)))
        return world;
    lv_world_close(world);
    lv_out_of_memory(err);
    return NULL;
}

void lv_world_close(lv_world *world) {
    if (!world)
        return;
    lv_contents_free(&world->contents, NULL, world->assets);
    free(world->roads.items);
    free_lazy(world->lazy);
    for (size_t i = world->layer_count; i--;)
        world->layers[i]->ops->close(world->layers[i]);
    lv_drape_close(world->terrain->drape);
    lv_splat_close(world->terrain->splat);
    world->terrain->ops->close(world->terrain);
    lv_shaping_free(&world->ground.shaping);
    lv_assets_free(world->assets);
    free(world);
}

bool lv_world_add_layer(lv_world *world, lv_content_layer *layer, lv_error *err) {
    if (world->layer_count == LV_MAX_LAYERS || !LV_RESERVE(&world->roads, layer->road_count)) {
        layer->ops->close(layer);
        return world->layer_count == LV_MAX_LAYERS
                   ? LV_FAIL(err, LV_ERROR_LIMIT, "a world can have at most %d content layers", LV_MAX_LAYERS)
                   : lv_out_of_memory(err);
    }
    if (layer->ops->load_interior)
        world->room_layer = world->layer_count;
    if (layer->clusters || layer->markings)
        world->map_layer = world->layer_count;
    world->layers[world->layer_count++] = layer;
    world->generated_kinds |= layer->generated_kinds;
    world->max_overhang = (lv_vec3){lv_max(world->max_overhang.x, layer->max_overhang.x),
                                    lv_max(world->max_overhang.y, layer->max_overhang.y),
                                    lv_max(world->max_overhang.z, layer->max_overhang.z)};
    for (size_t i = 0; i < layer->road_count; i++)
        world->roads.items[world->roads.count++] = layer->roads[i];
    return true;
}

// Land that nothing shapes is read directly, which is faster.
static void exchange_shaping(lv_world *world, lv_shaping *other) {
    const lv_shaping own = world->ground.shaping;
    world->ground.shaping = *other;
    *other = own;
    if (!world->ground.land.pager)
        world->terrain->heightfield =
            world->ground.shaping.earthworks.count ? lv_shaped_ground_heightfield(&world->ground) : world->ground.land;
}

static void follow_ground(lv_world *world, lv_world_change *change) {
    lv_minmax_tree *tree = world->lazy->minmax_tree;
    if (tree)
        tree->heightfield = world->terrain->heightfield;
    for (size_t i = 0; tree && i < change->ground.count; i++)
        lv_minmax_tree_update(tree, change->ground.rects[i]);
    lv_rect_set_add_all(&change->instances, &change->ground);
}

bool lv_world_update(lv_world *world, lv_log log, lv_world_change *change, lv_error *err) {
    lv_shaping shaping = {&world->ground.land};
    lv_contents next = {0};
    lv_world_change found = {0};
    bool ok = lv_contents_list_earthworks(world, &shaping, err);
    if (ok) {
        lv_shaping_finish(&shaping, &world->ground.shaping, &found.ground);
        exchange_shaping(world, &shaping);
        ok = lv_contents_build(&next, world, &world->contents, log, err) &&
             (!change || lv_contents_diff(&world->contents, &next, &found) || lv_out_of_memory(err));
        if (!ok)
            exchange_shaping(world, &shaping);
    }
    lv_shaping_free(&shaping);
    lv_contents_free(ok ? &world->contents : &next, ok ? &next : &world->contents, world->assets);
    if (ok) {
        world->contents = next;
        world->samples_directly = samples_directly(world);
        follow_ground(world, &found);
    }
    if (change)
        *change = ok ? found : (lv_world_change){0};
    return ok;
}

bool lv_world_move(lv_world *world, const lv_content_layer *layer, const size_t *indices, size_t count,
                   lv_world_change *change, lv_error *err) {
    if (!lv_contents_patch(world, layer, indices, count, change))
        return lv_world_update(world, (lv_log){0}, change, err);
    follow_ground(world, change);
    return true;
}

const lv_terrain *lv_world_terrain(const lv_world *world) {
    return world->terrain;
}

const lv_grid *lv_world_grid(const lv_world *world) {
    return &world->terrain->heightfield.grid;
}

lv_assets *lv_world_assets(const lv_world *world) {
    return world->assets;
}

lv_transform lv_world_placement(const lv_world *world) {
    return world->placement;
}

const lv_contents *lv_world_contents(const lv_world *world) {
    return &world->contents;
}

lv_content_layer *lv_world_layer(const lv_world *world, size_t index) {
    return index < world->layer_count ? world->layers[world->layer_count - 1 - index] : NULL;
}

size_t lv_world_place_count(const lv_world *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->layer_count; i++)
        count += world->layers[i]->place_count;
    return count;
}

const lv_place *lv_world_place(const lv_world *world, size_t index) {
    size_t layer = world->layer_count - 1;
    for (; index >= world->layers[layer]->place_count; layer--)
        index -= world->layers[layer]->place_count;
    return &world->layers[layer]->places[index];
}

const lv_roads *lv_world_roads(const lv_world *world) {
    return &world->roads;
}

const lv_clusters *lv_world_clusters(const lv_world *world) {
    return world->map_layer == SIZE_MAX ? NULL : world->layers[world->map_layer]->clusters;
}

const lv_markings *lv_world_markings(const lv_world *world) {
    return world->map_layer == SIZE_MAX ? NULL : world->layers[world->map_layer]->markings;
}

const char *lv_world_credit(const lv_world *world) {
    return world->map_layer == SIZE_MAX ? NULL : world->layers[world->map_layer]->credit;
}

void lv_world_daylight(const lv_world *world, lv_time_of_day time_of_day, lv_daylight *light) {
    if (world->terrain->has_sky)
        world->terrain->ops->daylight(world->terrain, time_of_day, light);
    else if (lv_georeference_is_on_globe(world->terrain->georeference))
        lv_daylight_on_globe(time_of_day, world->terrain->georeference->centre.y, lv_world_north(world), light);
    else
        lv_daylight_built_in(time_of_day.time, light);
}
