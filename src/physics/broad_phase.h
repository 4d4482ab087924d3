// Finds, tick after tick, which balls may touch each other.
#pragma once

#include "math/bvh.h"
#include "physics/ball.h"

typedef struct lv_ball_pair {
    lv_ball *a, *b;
} lv_ball_pair;

// Zero has found none.
typedef struct lv_neighbours {
    LV_ARRAY(lv_ball_pair) pairs;
    LV_ARRAY(lv_box) reaches; // all that each ball may touch in the tick
    lv_box_tree tree;         // over those
    unsigned long ticks;
} lv_neighbours;

// Replaces the pairs with those of the coming tick. False when memory ran out.
bool lv_neighbours_find(lv_neighbours *neighbours, lv_ball *balls, size_t count);

void lv_neighbours_free(lv_neighbours *neighbours);
