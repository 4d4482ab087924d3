// Positions as players of Asheron's Call write them: map coordinates, landblocks, cell ids and /loc lines.
#pragma once

#include <stdint.h>

#include "core/error.h"
#include "math/vec.h"

typedef enum lv_location_form {
    LV_NO_LOCATION, // the text is none of these, and may be a name
    LV_MAP_COORDINATES,
    LV_LANDBLOCK_ID,
    LV_CELL_ID,
    LV_LOC_LINE,
} lv_location_form;

typedef struct lv_location {
    lv_location_form form;
    lv_vec3 position; // in the world. Only a /loc line has a z, and a room's id alone has nothing: those are NaN
    lv_quat rotation;
    uint32_t room; // its id, or 0 outdoors
} lv_location;

// Fails on text that is plainly meant as one of the forms, and is wrong.
bool lv_location_parse(const char *text, lv_location *location, lv_error *err);

enum { LV_LOCATION_TEXT_SIZE = 160 };

// As the game shows them, which is for the cell: "42.1N, 33.6E". Empty off the game's map.
void lv_location_map_text(lv_vec2 point, char text[LV_LOCATION_TEXT_SIZE]);

// As /loc prints it. Empty with no z, or outdoors off the game's map.
void lv_location_loc_text(lv_transform transform, uint32_t room, char text[LV_LOCATION_TEXT_SIZE]);
