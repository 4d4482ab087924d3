#include "layers/spawns/spawn_layer.h"

#include <stdlib.h>

#include "layers/dat/models.h"
#include "layers/spawns/generators.h"
#include "layers/spawns/search.h"

lv_spawn_group lv_spawn_group_of(const lv_weenie *weenie) {
    enum {
        PORTAL = 7,
        CREATURE = 10,
        VENDOR = 12,
        DOOR = 19,
        CHEST = 20,
        HOUSE = 53,
        SLUMLORD = 55,
        HOOK = 56,
        HOUSE_PORTAL = 59
    };
    const uint32_t type = weenie ? weenie->type : 0;
    return weenie && (weenie->is_hidden || type == HOOK)                 ? LV_SPAWNS_HIDDEN
           : type == CREATURE                                            ? LV_SPAWNS_CREATURES
           : type == VENDOR                                              ? LV_SPAWNS_VENDORS
           : type == DOOR                                                ? LV_SPAWNS_DOORS
           : type == PORTAL                                              ? LV_SPAWNS_PORTALS
           : type == CHEST                                               ? LV_SPAWNS_CHESTS
           : type == HOUSE || (type >= SLUMLORD && type <= HOUSE_PORTAL) ? LV_SPAWNS_HOUSING
                                                                         : LV_SPAWNS_OTHER;
}

static const lv_spawn_layer *self(const lv_content_layer *layer) {
    return (const lv_spawn_layer *)layer;
}

static void close_layer(lv_content_layer *layer) {
    lv_server_content_free(&((lv_spawn_layer *)layer)->content);
    free(layer);
}

lv_transform lv_spawn_transform(const lv_spawn_layer *layer, const lv_spawn *spawn) {
    lv_transform transform = lv_server_transform(&spawn->position);
    lv_ground ground;
    if (spawn->is_encounter)
        transform.origin.z =
            lv_sample_heightfield(&layer->terrain->heightfield, lv_vec3_xy(transform.origin), &ground) ? ground.z : 0;
    return transform;
}

// The instance's own key is the spawn's, with the number of the object above it.
static lv_instance instance_of(const lv_spawn_layer *layer, const lv_spawn *spawn, const lv_spawn_object *object,
                               size_t number) {
    const lv_weenie *weenie = lv_server_weenie(&layer->content, object->wcid);
    const char *name = lv_server_name_of(&layer->content, object->wcid);
    const bool may_fade = weenie && lv_spawn_group_of(weenie) != LV_SPAWNS_HIDDEN; // or showing it would show nothing
    return (lv_instance){.kind = LV_KIND_SPAWN,
                         .model = lv_weenie_model(layer, weenie, object->recolouring),
                         .transform = object->transform,
                         .scale = weenie ? weenie->scale : 1,
                         .name = *name ? name : NULL,
                         .id = (uint64_t)number << LV_SPAWN_KEY_BITS | lv_spawn_key(spawn),
                         .room = object->room,
                         .translucency = may_fade ? weenie->translucency : 0};
}

// A server drops an encounter whose cell has a building.
static uint64_t cells_with_buildings(const lv_spawn_layer *layer, int bx, int by) {
    lv_arena arena = {0};
    const lv_dat_landblock_info info = lv_dat_database_info(layer->database, bx, by, &arena);
    uint64_t cells = 0;
    for (uint32_t i = 0; i < info.building_count; i++)
        cells |= (uint64_t)1 << lv_dat_instance(LV_KIND_BUILDING, info.buildings[i].shell, bx, by).cell;
    lv_arena_free(&arena);
    return cells;
}

// Adds the shown objects of a landblock: those in rooms if there is an interior, and else those outdoors.
static bool gather(const lv_spawn_layer *layer, int bx, int by, const lv_interior *interior, lv_instances *instances) {
    size_t count;
    const lv_spawn *spawns = lv_server_spawns_in(&layer->content, lv_dat_cell_file_id(bx, by, 0) >> 16, &count);
    const uint64_t built = count && spawns[count - 1].is_encounter ? cells_with_buildings(layer, bx, by) : 0;
    lv_spawn_objects objects;
    for (const lv_spawn *spawn = spawns; spawn < spawns + count; spawn++) {
        if (spawn->is_encounter && built >> lv_dat_outdoor_cell_index(spawn->cell) & 1)
            continue;
        lv_spawn_objects_of(layer, spawn, interior, &objects);
        for (size_t i = 0; i < objects.count; i++) {
            const lv_spawn_object *object = &objects.items[i];
            if (!object->room != !interior || lv_vec3_max_component(object->transform.origin) > LV_MAX_COORDINATE ||
                !(layer->shown >> lv_spawn_group_of(lv_server_weenie(&layer->content, object->wcid)) & 1))
                continue;
            const lv_instance instance = instance_of(layer, spawn, object, i);
            if (!instance.model || !LV_PUSH(instances, instance))
                return false;
        }
    }
    return true;
}

static bool generate(lv_content_layer *layer, lv_kinds kinds, lv_landblock *block) {
    (void)kinds;
    lv_instances instances = {0};
    bool ok = gather(self(layer), block->bx, block->by, NULL, &instances);
    for (size_t i = 0; ok && i < instances.count; i++)
        ok = lv_landblock_add(block, instances.items[i]);
    free(instances.items);
    return ok;
}

// In a dungeon, a server moves an object to whichever room holds it.
static uint32_t room_that_holds(const lv_interior *interior, const lv_instance *instance) {
    const lv_room *own = lv_interior_room(interior, instance->room);
    const lv_vec3 feet = instance->transform.origin;
    const bool may_move = own && own->use == LV_ROOM_OF_DUNGEON && !lv_room_accepts_feet(own, feet);
    for (size_t i = 0; may_move && i < interior->room_count; i++)
        if (lv_room_can_stand_at(&interior->rooms[i], feet))
            return interior->rooms[i].id;
    return instance->room;
}

static bool furnish(lv_content_layer *layer, int bx, int by, const lv_interior *interior, lv_instances *furniture) {
    const bool ok = gather(self(layer), bx, by, interior, furniture);
    for (size_t i = 0; i < furniture->count; i++)
        furniture->items[i].room = room_that_holds(interior, &furniture->items[i]);
    return ok;
}

static const lv_spawn *spawn_with_key(const lv_spawn_layer *layer, uint64_t key) {
    return lv_server_spawn(&layer->content, key & (((uint64_t)1 << LV_SPAWN_KEY_BITS) - 1));
}

static bool block_of_key(const lv_content_layer *layer, uint64_t key, lv_block *block) {
    const lv_spawn *spawn = spawn_with_key(self(layer), key);
    if (spawn)
        *block = (lv_block){lv_dat_id_bx(spawn->cell), lv_dat_id_by(spawn->cell)};
    return spawn != NULL;
}

static bool find_place(const lv_content_layer *layer, const char *name, lv_transform *place, uint32_t *room) {
    const lv_server_position *position = lv_spawn_point_named(&self(layer)->content, name);
    if (position) {
        *place = lv_server_transform(position);
        *room = lv_dat_room_of(position->cell);
    }
    return position != NULL;
}

static const lv_content_layer_ops OPS = {
    .close = close_layer,
    .generate = generate,
    .furnish = furnish,
    .block_of_key = block_of_key,
    .find_place = find_place,
};

lv_content_layer *lv_spawn_layer_new(lv_server_content content, lv_asset_provider *provider, const lv_terrain *terrain,
                                     unsigned shown, lv_error *err) {
    lv_spawn_layer *layer = malloc(sizeof *layer);
    if (!layer) {
        lv_server_content_free(&content);
        lv_out_of_memory(err);
        return NULL;
    }
    *layer =
        (lv_spawn_layer){.base = {.ops = &OPS,
                                  .read_only_reason = "the server's content places it; edit that file, and it reloads",
                                  .generated_kinds = LV_KINDS_OF(LV_KIND_SPAWN)},
                         .content = content,
                         .database = lv_dat_provider_database(provider),
                         .catalogue = lv_dat_provider_catalogue(provider),
                         .terrain = terrain,
                         .shown = shown};
    return &layer->base;
}

lv_spawn_layer *lv_spawn_layer_of(const lv_world *world) {
    lv_content_layer *layer = lv_world_layer(world, 0);
    for (size_t i = 1; layer && layer->ops != &OPS; i++)
        layer = lv_world_layer(world, i);
    return (lv_spawn_layer *)layer;
}

// As the world would give it: with its id and its cell.
static lv_instance complete_instance(const lv_world *world, const lv_spawn *spawn, const lv_spawn_object *object,
                                     size_t number) {
    const lv_spawn_layer *layer = lv_spawn_layer_of(world);
    const lv_vec2 corner =
        lv_vec2_scale((lv_vec2){lv_dat_id_bx(spawn->cell), lv_dat_id_by(spawn->cell)}, LV_STANDARD_BLOCK);
    lv_instance instance = instance_of(layer, spawn, object, number);
    instance.id = lv_world_id_of_key(world, &layer->base, instance.id);
    instance.cell = number || object->room ? lv_cell_at(lv_vec2_sub(lv_vec3_xy(object->transform.origin), corner),
                                                        lv_world_grid(world)->cell)
                                           : lv_dat_outdoor_cell_index(spawn->cell);
    return instance;
}

lv_instance lv_spawn_instance(const lv_world *world, const lv_spawn *spawn) {
    const lv_spawn_object object = {spawn->wcid, lv_spawn_transform(lv_spawn_layer_of(world), spawn),
                                    lv_dat_room_of(spawn->cell)};
    return complete_instance(world, spawn, &object, 0);
}

bool lv_spawn_add_instances(const lv_world *world, const lv_spawn *spawn, const lv_interior *interior,
                            lv_instances *instances) {
    lv_spawn_objects objects;
    lv_spawn_objects_of(lv_spawn_layer_of(world), spawn, lv_dat_id_is_room(spawn->cell) ? interior : NULL, &objects);
    for (size_t i = 0; i < objects.count; i++) {
        const lv_instance instance = complete_instance(world, spawn, &objects.items[i], i);
        if (!instance.model || !LV_PUSH(instances, instance))
            return false;
    }
    return true;
}

lv_spawn_identity lv_spawn_layer_identify(const lv_world *world, lv_instance_id id) {
    const lv_content_layer *layer = lv_world_layer_of(world, id);
    const uint64_t key = lv_world_key_of_id(id), number = key >> LV_SPAWN_KEY_BITS;
    const lv_spawn *spawn = layer && layer->ops == &OPS ? spawn_with_key(self(layer), key) : NULL;
    lv_spawn_objects objects;
    objects.count = 0;
    if (spawn)
        lv_spawn_objects_of(self(layer), spawn, NULL, &objects);
    return number < objects.count ? (lv_spawn_identity){spawn, objects.items[number].wcid, number > 0}
                                  : (lv_spawn_identity){0};
}
