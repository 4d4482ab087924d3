// Finds spawns, portal destinations and points of interest by name.
#pragma once

#include "layers/spawns/spawn_layer.h"

typedef struct lv_spawn_match {
    enum { LV_MATCH_POINT, LV_MATCH_SPAWN, LV_MATCH_DESTINATION } kind;
    const char *name;
    const lv_spawn *spawn;                 // for a spawn: the nearest of its weenie
    const lv_server_position *destination; // for the others
    size_t copies;                         // of that weenie in the world
    double rank;                           // lower is better
} lv_spawn_match;

// Fills in the best matches, up to `max`, and returns their count. Names that start with the text come first, and
// nearer objects before further ones. The text may also be a guid or a class id. `eye` is in terrain space.
size_t lv_spawn_search(const lv_spawn_layer *layer, const char *text, lv_vec3 eye, lv_spawn_match *matches, size_t max);

// The position of the point of interest with this name, or else where the portal to the dungeon of that name leads.
// NULL if there is neither.
const lv_server_position *lv_spawn_point_named(const lv_server_content *content, const char *name);

// A position as a /loc line.
lv_location_text lv_spawn_loc_line(const lv_server_position *position);

typedef struct lv_dungeon_name {
    char text[LV_PLACE_NAME_SIZE];      // empty if it has none
    const lv_server_position *entrance; // where the portal that names it leads, or NULL
} lv_dungeon_name;

// The dat files do not name dungeons. This takes the name of a scene's place in it, else of a point of interest, else
// of the portal into it that has the lowest class id, without the word "Portal".
lv_dungeon_name lv_dungeon_name_of(const lv_world *world, const lv_interior *interior);
