// Finding the place that someone means.
#pragma once

#include "world/rooms/room_finder.h"
#include "world/world.h"

#define LV_EYE_HEIGHT 1.7 // metres above the feet

// A place, and how to show it, in the world's coordinates.
typedef struct lv_focus {
    lv_vec3 centre;
    double radius; // metres round the centre that should be in view
    bool is_whole_map;
    bool is_standpoint; // the centre is where someone stands, and the view is theirs
    lv_quat rotation;   // the way that someone there faces
    uint32_t room;      // the id of the one that it is in, or 0
} lv_focus;

// `text` is the name of one of the world's places, in any letter case, or "X,Y" or "X,Y,Z". In a dat world it may also
// be any form of layers/dat/location.h. The height is the one given, else the ground's, else NaN: the place need not
// be on the map. A /loc line whose room is missing, or does not contain its point, gets a warning.
bool lv_places_locate(const lv_world *world, const char *text, lv_log log, lv_focus *focus, lv_error *err);

// The same for a position in a scene, where such a line is an error. The result is on the land, and its z is NaN for on
// the ground. `room` is 0 unless the text names one.
bool lv_places_resolve(lv_room_finder *finder, const char *text, lv_vec3 *position, uint32_t *room, lv_error *err);

// The same for a place to be looked at, which must have a height, and be in the world if it is one of the game's.
// A standpoint's centre becomes the eye.
bool lv_places_find(const lv_world *world, const char *text, lv_focus *focus, lv_error *err);

// The first of a scene's places that has buildings, else its first building or object; else the first other place that
// has buildings, else the landblock with the most, else the whole map.
bool lv_home_find(const lv_world *world, lv_focus *focus, lv_error *err);

// A position as the world's notation writes it. Each text is empty where the notation has none.
typedef struct lv_game_position {
    lv_location_text map, loc;
} lv_game_position;

// `transform` is in world space. `room` is the id of the room that it is in, or 0.
lv_game_position lv_game_position_of(const lv_world *world, lv_transform transform, uint32_t room);
