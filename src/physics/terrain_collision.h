// The terrain as collision geometry: the mesher's own triangles, without the nudge, with the cutouts clipped out.
#pragma once

#include "physics/collision_world.h"

// Visits the clipped triangles near a box. The box and the triangles are in terrain space.
void lv_terrain_visit_triangles(lv_collision_world *collision, lv_aabb box, lv_triangle_visitor *visit, void *context);

// Clips one terrain triangle and visits what remains. `cutouts` is from lv_collision_world_cutouts. Safe from any
// number of threads. False when memory ran out.
bool lv_terrain_clip_cutouts(const lv_world *world, const lv_bvh *cutouts, const lv_triangle *whole,
                             lv_triangle_visitor *visit, void *context);

typedef enum lv_ground_side {
    LV_OVER_GROUND,
    LV_UNDER_GROUND,
    LV_DOWN_A_CUTOUT, // below where the ground would be
    LV_OFF_THE_MAP,
} lv_ground_side;

// Classifies a point in world space. Over and under are along the terrain's own z axis.
lv_ground_side lv_ground_side_of(const lv_world *world, lv_vec3 point);

// Raises a buried sphere until it rests on the plane of the ground, and returns its centre. Both are in world space.
lv_vec3 lv_ground_surface(const lv_world *world, lv_sphere buried);

// Fails if the radius is over 32 cells, because the body would touch too many triangles. `body` names it in the error.
bool lv_check_body_size(const lv_world *world, double radius, const char *body, lv_error *err);
