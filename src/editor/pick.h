// What is under the pointer.
#pragma once

#include "physics/collision_world.h"
#include "visibility/frame_builder.h"

// The line of sight through a pixel, in the world.
typedef struct lv_pick_ray {
    lv_vec3 origin, direction;
} lv_pick_ray;

typedef struct lv_pick {
    lv_kind kind;          // the sky, for nothing
    lv_vec3 point, normal; // in the world
    lv_instance instance;  // unless it is sky, terrain or water
    uint32_t room;         // the id of the one that it is, or is in; or 0
} lv_pick;

// `pixel` is counted from the top left corner of the picture.
lv_pick_ray lv_pick_ray_through(const lv_view *view, lv_vec2 pixel);

// What a picture with these options shows there: nothing that is hidden or sliced away.
lv_pick lv_pick_along(lv_collision_world *collision, lv_pick_ray ray, const lv_frame_options *options);

static inline bool lv_pick_is_instance(const lv_pick *pick) {
    return pick->kind != LV_KIND_SKY && pick->kind != LV_KIND_TERRAIN && pick->kind != LV_KIND_WATER;
}

// Finds the same again in a world that has changed, or has been opened again. What is gone becomes the sky.
void lv_pick_refresh(lv_collision_world *collision, lv_pick *pick);

// The cell and triangle of the land that are under or over a pick.
typedef struct lv_picked_cell {
    int gx, gy; // the cell's south-west sample
    lv_diagonal diagonal;
    int triangle;                // 0 or 1
    lv_vec3 corners[LV_CORNERS]; // of the cell, on the land
} lv_picked_cell;

// False where there is no land.
bool lv_picked_cell_of(const lv_world *world, const lv_pick *pick, lv_picked_cell *cell);
