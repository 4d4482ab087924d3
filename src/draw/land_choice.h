// Chooses the tiles that make up the land in a picture: each part of the visible map exactly once, as coarse as the
// quality allows.
#pragma once

#include "base/map.h"
#include "draw/draw_list.h"
#include "draw/quality.h"
#include "terrain/quadtree.h"

// Set the first two members and leave the rest zero.
typedef struct lv_land_choice {
    const lv_quadtree *tree;
    lv_grid grid;
    lv_rect range;                // no land is chosen outside it. Its sides run along landblocks
    LV_ARRAY(lv_draw_land) tiles; // the result: whole tiles, roughly nearest first
    lv_box bounds;                // of those
    lv_map pinned, chosen;        // tile keys
} lv_land_choice;

// Forgets the last picture.
void lv_land_choice_reset(lv_land_choice *choice, lv_rect range);

// Demands landblocks, not coarser tiles, under a rectangle. Both this and the next are false when memory ran out.
bool lv_land_choice_pin(lv_land_choice *choice, lv_rect rect);

// With `quality` NULL every tile is a landblock, however far.
bool lv_land_choose(lv_land_choice *choice, const lv_view *view, const lv_quality *quality);

void lv_land_choice_free(lv_land_choice *choice);
