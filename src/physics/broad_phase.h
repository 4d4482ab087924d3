// Finds, tick after tick, which balls may touch each other.
#pragma once

#include "math/bvh.h"
#include "physics/ball.h"

typedef struct lv_ball_pair {
    lv_ball *a, *b;
} lv_ball_pair;

// Zero has found none.
typedef struct lv_broad_phase {
    LV_ARRAY(lv_ball_pair) pairs;
    LV_ARRAY(lv_aabb) reaches; // all that each ball may touch in the tick
    lv_bvh tree;               // over those
    unsigned long ticks;
} lv_broad_phase;

// Replaces the pairs with those of the coming tick. False when memory ran out.
bool lv_broad_phase_find(lv_broad_phase *broad_phase, lv_ball *balls, size_t count);

void lv_broad_phase_free(lv_broad_phase *broad_phase);
