// What to draw, in order, as plain data. It is the renderer's only way to learn what is in a picture.
#pragma once

#include "draw/camera.h"
#include "world/landblock.h"

// Counter-clockwise.
typedef enum lv_side { LV_SOUTH, LV_EAST, LV_NORTH, LV_WEST, LV_SIDES } lv_side;

// The step to the neighbour on that side.
static inline int lv_side_dx(lv_side side) {
    return (side == LV_EAST) - (side == LV_WEST);
}

static inline int lv_side_dy(lv_side side) {
    return (side == LV_NORTH) - (side == LV_SOUTH);
}

// A run of consecutive cells of one tile.
typedef struct lv_draw_land {
    lv_tile tile;
    uint8_t first_cell, cell_count;
    uint8_t skirts; // a bit for each lv_side that may meet land of another level, and so needs its crack hidden
} lv_draw_land;

typedef struct lv_draw_thing {
    const lv_thing *thing;
    const lv_model *model; // at the level of detail to draw
} lv_draw_thing;

typedef struct lv_draw_item {
    lv_kind kind;
    union {
        lv_draw_land land;    // terrain
        lv_draw_thing placed; // building, object, scenery
    };                        // sky and water need nothing
} lv_draw_item;

static inline bool lv_draw_item_is_thing(const lv_draw_item *item) {
    return item->kind == LV_KIND_BUILDING || item->kind == LV_KIND_OBJECT || item->kind == LV_KIND_SCENERY;
}

typedef struct lv_draw_list {
    lv_view view;
    double top_depth;    // for a top view: metres above and below view.eye that hold everything in the list
    double skirt_pixels; // how far a skirt hangs
    LV_ARRAY(lv_draw_item) items;
} lv_draw_list;
