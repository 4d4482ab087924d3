// Turning text such as "Holtburg", "110,26" or a /loc line into a position, and a position back into text.
//
//     lv_focus focus;
//     if (lv_places_find(world, "42.1N, 33.6E", &focus, &err))
//         printf("%f,%f,%f\n", focus.centre.x, focus.centre.y, focus.centre.z);
#pragma once

#include "world/rooms/room_finder.h"
#include "world/world.h"

#define LV_EYE_HEIGHT 1.7 // metres above the feet

// A place and how to frame it, in world space.
typedef struct lv_focus {
    lv_vec3 centre;
    double radius; // metres around the centre that should be in view
    bool is_whole_map;
    bool is_flat;       // it lies on the ground, as a track does, and is best seen from above
    bool is_standpoint; // the view is that of someone who stands at the centre
    lv_quat rotation;   // the direction in which someone there faces
    uint32_t room;      // the id of the room that contains the centre, or 0
} lv_focus;

// `text` is the name of one of the world's places in any letter case, "X,Y", "X,Y,Z", any form of the terrain's
// notation, or on a globe any form of degrees.h. The height is the one given, else that of the ground, else NaN: the
// place need not be on the map. A /loc line gives a warning if its room is missing or does not contain its point.
bool lv_places_locate(const lv_world *world, const char *text, lv_log log, lv_focus *focus, lv_error *err);

// As lv_places_locate, for a position in a scene file, where such a /loc line is an error. The result is in terrain
// space, and a z of NaN means on the ground. `room` is 0 unless the text names a room.
bool lv_places_resolve(lv_room_finder *finder, const char *text, lv_vec3 *position, uint32_t *room, lv_error *err);

// As lv_places_locate, for a place to look at. The place must have a height, and one in the terrain's notation must be
// on the map. For a first-person view, the centre is raised to eye height.
bool lv_places_find(const lv_world *world, const char *text, lv_focus *focus, lv_error *err);

// Chooses where the camera starts. For each layer, newest first, it tries the layer's own choice, the places that have
// buildings, and the first listed instance. Failing that it takes the landblock with the most buildings, and then the
// whole map.
bool lv_home_find(const lv_world *world, lv_focus *focus, lv_error *err);

// A layer's own choice. It has no radius if the layer makes none.
lv_focus lv_home_of_layer(const lv_world *world, const lv_content_layer *layer);

// A position as the world's notation writes it. Each text is empty where the notation has none.
typedef struct lv_written_position {
    lv_location_text map, loc, degrees;
} lv_written_position;

// `transform` is in world space. `room` is the id of the room that it is in, or 0.
lv_written_position lv_written_position_of(const lv_world *world, lv_transform transform, uint32_t room);

// For a message that has just given the map's bounds in metres: ", or from 41.0N 1.0E to 42.0N 2.0E". Empty off a
// globe.
lv_location_text lv_places_describe_bounds(const lv_world *world);
