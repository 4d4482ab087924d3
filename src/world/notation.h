// A notation: the formats, besides X,Y, in which people write positions in one kind of world. A dat world has map
// coordinates, landblock ids, cell ids and /loc lines. Every terrain has a notation, so callers never test for NULL.
//
//     const lv_notation *notation = lv_world_terrain(world)->notation;
//     puts(notation->map_coordinates(point).text); // "42.1N, 33.6E", or "" in a world that has none
//
// All positions are in terrain space.
#pragma once

#include "core/error.h"
#include "terrain/heightfield.h"

typedef enum lv_location_form {
    LV_NO_LOCATION, // the text is in none of these forms, and may be a place name
    LV_MAP_COORDINATES,
    LV_LANDBLOCK_ID,
    LV_CELL_ID,
    LV_LOC_LINE,
} lv_location_form;

typedef struct lv_location {
    lv_location_form form;
    lv_vec3 position; // absent coordinates are NaN: only a /loc line has a z, and a room id has none
    lv_quat rotation;
    uint32_t room; // a room id, or 0 outdoors
} lv_location;

// Empty where the notation has no way to write the position.
typedef struct lv_location_text {
    char text[160];
} lv_location_text;

typedef struct lv_notation {
    const char *forms;    // all the accepted forms, for an error message
    const char *examples; // for the Go to box

    // Sets the form to LV_NO_LOCATION for unrecognised text. Fails on text that is clearly meant as one of the forms
    // but is invalid.
    bool (*parse)(const char *text, lv_location *location, lv_error *err);

    lv_location_text (*map_coordinates)(lv_vec2 point);                   // "42.1N, 33.6E"
    lv_location_text (*loc_line)(lv_transform transform, uint32_t room);  // the full position, which `parse` reads back
    lv_location_text (*block_id)(lv_block block);                         // "A9B4"
    lv_location_text (*cell_id)(lv_block block, int cell, uint32_t room); // "0xA9B40012"; the room's id if there is one
} lv_notation;

// For a world that has X,Y and nothing else.
extern const lv_notation LV_PLAIN_NOTATION;
