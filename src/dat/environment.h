// Environment (0x0D): the shapes that rooms are made of.
#pragma once

#include "dat/geometry.h"
#include "dat/tree.h"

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
