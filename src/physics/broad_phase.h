// The broad phase: finds the pairs of balls that may touch in the next tick, with a BVH of their swept boxes.
#pragma once

#include "math/bvh.h"
#include "physics/ball.h"

typedef struct lv_ball_pair {
    lv_ball *a, *b;
} lv_ball_pair;

// A zeroed struct is ready to use.
typedef struct lv_broad_phase {
    LV_ARRAY(lv_ball_pair) pairs;
    LV_ARRAY(lv_aabb) swept_boxes; // everything that each ball may touch during the tick
    lv_bvh tree;                   // over the swept boxes
    unsigned long ticks;
} lv_broad_phase;

// Replaces the pairs with those of the coming tick. False when memory ran out.
bool lv_broad_phase_find(lv_broad_phase *broad_phase, lv_ball *balls, size_t count);

void lv_broad_phase_free(lv_broad_phase *broad_phase);
