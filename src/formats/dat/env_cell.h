// The records of indoor spaces. An EnvCell (0xXXYY0100 and up) is one room, and an Environment (0x0D) holds the shapes
// that rooms share. Rooms refer to each other by the low 16 bits of their ids.
#pragma once

#include "formats/dat/geometry.h"
#include "formats/dat/reader.h"

enum { LV_DAT_OUTDOORS = 0xFFFF };

// A portal: a polygon through which another room, or the outdoors, is seen and entered.
typedef struct lv_dat_cell_portal {
    uint16_t polygon;      // the number of a polygon of the room's shape
    bool room_is_in_front; // of that polygon
    uint16_t beyond;       // LV_DAT_OUTDOORS, or a room, which may be missing or have no portal back
} lv_dat_cell_portal;

typedef struct lv_dat_env_cell {
    bool is_seen_outside;
    uint32_t environment;
    uint16_t shape;         // the number of a shape in that Environment
    lv_transform transform; // places the shape in the landblock
    uint32_t surface_count, portal_count, visible_count, object_count;
    uint32_t *surfaces; // Surface ids, which the shape's faces index
    lv_dat_cell_portal *portals;
    uint16_t *visible;      // the potentially visible set (PVS) of rooms
    lv_dat_placed *objects; // in landblock space, not room space
} lv_dat_env_cell;

bool lv_dat_parse_env_cell(lv_reader *in, lv_dat_env_cell *cell, lv_error *err);

// The geometry of a room. Other readers of the format call it a CellStruct.
typedef struct lv_dat_shape {
    uint32_t number; // by which rooms refer to it
    lv_dat_vertices vertices;
    lv_dat_polygons polygons; // facing into the room. Their surface indices refer to the EnvCell's list
    bool is_drawn;            // if false, only the room's objects are drawn
    lv_dat_polygons physics_polygons;
    lv_dat_tree cell; // its planes enclose the room
} lv_dat_shape;

typedef struct lv_dat_environment {
    uint32_t shape_count;
    lv_dat_shape *shapes;
} lv_dat_environment;

bool lv_dat_parse_environment(lv_reader *in, lv_dat_environment *environment, lv_error *err);

// Returns NULL if no shape has this number.
const lv_dat_shape *lv_dat_find_shape(const lv_dat_environment *environment, uint32_t number);
