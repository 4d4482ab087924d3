// EnvCell (0xXXYY0100 and up): one room. Other rooms are named by the low word of their ids.
#pragma once

#include "formats/dat/geometry.h"
#include "formats/dat/reader.h"

enum { LV_DAT_OUTDOORS = 0xFFFF };

// An opening to another room.
typedef struct lv_dat_cell_portal {
    uint16_t polygon;      // the number of one of the shape's
    bool room_is_in_front; // of that polygon
    uint16_t beyond;       // a room, which need not exist or link back, or LV_DAT_OUTDOORS
} lv_dat_cell_portal;

typedef struct lv_dat_env_cell {
    bool is_seen_outside;
    uint32_t environment;
    uint16_t shape;         // of that Environment
    lv_transform transform; // places the shape in the landblock
    uint32_t surface_count, portal_count, visible_count, object_count;
    uint32_t *surfaces; // Surface ids, which the shape's faces index
    lv_dat_cell_portal *portals;
    uint16_t *visible;      // the rooms that may be seen from here
    lv_dat_placed *objects; // placed in the landblock, not in the room
} lv_dat_env_cell;

bool lv_dat_parse_env_cell(lv_reader *in, lv_dat_env_cell *cell, lv_error *err);

// Environment (0x0D): the shapes that rooms are made of.

typedef struct lv_dat_shape {
    uint32_t number;          // by which rooms name it
    lv_dat_polygons polygons; // they face into the room, and their surfaces index the room's own list
    bool is_drawn;            // if not, only the room's objects are
    lv_dat_polygons physics_polygons;
    lv_dat_tree cell; // its planes enclose the room
} lv_dat_shape;

typedef struct lv_dat_environment {
    uint32_t shape_count;
    lv_dat_shape *shapes;
} lv_dat_environment;

bool lv_dat_parse_environment(lv_reader *in, lv_dat_environment *environment, lv_error *err);

// NULL if there is none.
const lv_dat_shape *lv_dat_shape_numbered(const lv_dat_environment *environment, uint32_t number);
