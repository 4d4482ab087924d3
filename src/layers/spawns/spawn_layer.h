// A server's content as a layer of a dat world: its doors, people, portals and the rest, outdoors and in rooms.
//
//     lv_content_layer *layer = lv_spawn_layer_new(content, provider, terrain, LV_DEFAULT_SPAWNS, &err);
//     ok = layer && lv_world_add_layer(world, layer, &err);
//     const lv_spawn_identity object = lv_spawn_layer_identify(world, picked.id);
//
// weenie_model.h dresses each object, generators.h finds what a generator makes, and search.h finds spawns by name.
#pragma once

#include "formats/server/content.h"
#include "layers/dat/dat_world.h"
#include "world/world.h"

// The sorts of spawn that can be shown or hidden separately.
typedef enum lv_spawn_group {
    LV_SPAWNS_CREATURES,
    LV_SPAWNS_VENDORS,
    LV_SPAWNS_DOORS,
    LV_SPAWNS_PORTALS,
    LV_SPAWNS_CHESTS,
    LV_SPAWNS_HOUSING,
    LV_SPAWNS_OTHER,
    LV_SPAWNS_HIDDEN, // what players never see, and house hooks
    LV_SPAWN_GROUPS
} lv_spawn_group;

// Sets of groups.
enum { LV_ALL_SPAWNS = (1 << LV_SPAWN_GROUPS) - 1, LV_DEFAULT_SPAWNS = LV_ALL_SPAWNS & ~(1 << LV_SPAWNS_HIDDEN) };

// `weenie` is NULL if it is missing.
lv_spawn_group lv_spawn_group_of(const lv_weenie *weenie);

typedef struct lv_spawn_layer {
    lv_content_layer base;
    lv_server_content content;
    lv_dat_database *database;
    lv_dat_catalogue *catalogue;
    const lv_terrain *terrain;

    // The groups that are in the world; the others are neither drawn nor met by rays. Changing this needs exclusive
    // access, and outdates every landblock and interior that has been loaded.
    unsigned shown;
} lv_spawn_layer;

// Takes ownership of the content, also when it fails. The provider and the terrain are those of dat_world.h.
lv_content_layer *lv_spawn_layer_new(lv_server_content content, lv_asset_provider *provider, const lv_terrain *terrain,
                                     unsigned shown, lv_error *err);

// NULL if the world has no server content.
lv_spawn_layer *lv_spawn_layer_of(const lv_world *world);

// Where a spawn's row puts it, in terrain space. An encounter is on the ground, or at 0 where there is none.
lv_transform lv_spawn_transform(const lv_spawn_layer *layer, const lv_spawn *spawn);

// The instance of a spawn where its row puts it, whether or not it is shown. Its model is 0 when memory ran out.
lv_instance lv_spawn_instance(const lv_world *world, const lv_spawn *spawn);

// Appends that instance, and those of what the spawn generates, whether or not they are shown. `interior` is that of
// its landblock. False when memory ran out.
bool lv_spawn_add_instances(const lv_world *world, const lv_spawn *spawn, const lv_interior *interior,
                            lv_instances *instances);

// What an instance of this layer stands for.
typedef struct lv_spawn_identity {
    const lv_spawn *spawn; // NULL for an instance of another layer, or one that is gone
    uint32_t wcid;         // the spawn's own, unless `is_generated`
    bool is_generated;     // the spawn is a generator, which made this
} lv_spawn_identity;

lv_spawn_identity lv_spawn_layer_identify(const lv_world *world, lv_instance_id id);
