// Chooses a camera for something in a world. It tries rings of eye positions, and keeps the one that sees most of the
// target in the best light. It casts rays, and so may load the nearby landblocks.
#pragma once

#include "visibility/camera.h"
#include "world/world.h"

typedef enum lv_lowest_view { LV_FROM_LEVEL, LV_FROM_LOW, LV_FROM_HIGH } lv_lowest_view;

// In terrain space.
typedef struct lv_view_target {
    lv_transform transform;
    lv_aabb box;      // relative to `transform`
    lv_vec3 from, to; // two more points that should be seen
    uint32_t room;    // the id of the room to view it from, or 0
    lv_lowest_view lowest_view;
    double margin; // multiplies the distance
} lv_view_target;

// The cameras are in world space. `room` receives the id of the room that the eye is in, or 0.
lv_camera lv_target_camera(lv_world *world, const lv_view_target *target, double fov);
lv_camera lv_instance_camera(lv_world *world, const lv_instance *instance, double fov, uint32_t *room);
