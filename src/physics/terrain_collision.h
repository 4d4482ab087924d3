// The land as a body meets it: the mesh's own triangles, never nudged, with the cuts clipped out of them.
#pragma once

#include "physics/collision_world.h"

// Visits what is left of the triangles near a box. Both are in the land's coordinates.
void lv_terrain_visit_triangles(lv_collision_world *collision, lv_aabb box, lv_triangle_visitor *visit, void *context);

// The same for one triangle of the land, from any number of threads. False when memory ran out.
bool lv_terrain_clip_cutouts(const lv_collision_world *collision, const lv_triangle *whole, lv_triangle_visitor *visit,
                             void *context);

typedef enum lv_ground_side {
    LV_OVER_GROUND,
    LV_UNDER_GROUND,
    LV_DOWN_A_CUTOUT, // below where the ground would be
    LV_OFF_THE_MAP,
} lv_ground_side;

// Of a point of the world. Over and under go by the land's own up.
lv_ground_side lv_ground_side_of(const lv_world *world, lv_vec3 point);

// The centre of a sphere that touches the plane of the ground from above, straight over a point that is under it.
lv_vec3 lv_ground_surface(const lv_world *world, lv_sphere buried);

// A body of this radius would meet too many triangles, if it is over 32 cells. `body` names it in the error.
bool lv_check_body_size(const lv_world *world, double radius, const char *body, lv_error *err);
