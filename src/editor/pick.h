// Mouse picking: what is under the pointer. (This is not the terrain's picker, which chooses each cell's diagonal.)
#pragma once

#include "physics/collision_world.h"
#include "visibility/frame_builder.h"

// The line of sight through a pixel, in world space.
typedef struct lv_pick_ray {
    lv_vec3 origin, direction;
} lv_pick_ray;

typedef struct lv_pick {
    lv_kind kind;          // LV_KIND_SKY if nothing was hit
    lv_vec3 point, normal; // in world space
    lv_instance instance;  // all zero for sky, terrain and water
} lv_pick;

// `pixel` is measured from the top left corner of the image.
lv_pick_ray lv_pick_ray_through(const lv_view *view, lv_vec2 pixel);

// Picks what a frame with these options shows along the ray, so nothing that is hidden or sliced away. The first looks
// no further than `reach` metres.
lv_pick lv_pick_within(lv_collision_world *collision, lv_pick_ray ray, double reach, const lv_frame_options *options);

static inline lv_pick lv_pick_along(lv_collision_world *collision, lv_pick_ray ray, const lv_frame_options *options) {
    return lv_pick_within(collision, ray, INFINITY, options);
}

static inline bool lv_pick_is_instance(const lv_pick *pick) {
    return pick->kind != LV_KIND_SKY && pick->kind != LV_KIND_TERRAIN && pick->kind != LV_KIND_WATER;
}

// Updates a pick after the world has changed or been reloaded. If what it hit is gone, its kind becomes LV_KIND_SKY.
void lv_pick_refresh(lv_collision_world *collision, lv_pick *pick);

// The terrain cell and triangle under or over a pick.
typedef struct lv_picked_cell {
    int gx, gy; // the cell's south-west sample
    lv_diagonal diagonal;
    int triangle;                // 0 or 1
    lv_vec3 corners[LV_CORNERS]; // of the cell, in terrain space
} lv_picked_cell;

// False where there is no terrain.
bool lv_picked_cell_of(const lv_world *world, const lv_pick *pick, lv_picked_cell *cell);
