#include "tools/compare/floor.h"

#include "physics/raycast.h"
#include "world/placement.h"

// Metres.
#define REACH 1000.0 // above and below the feet
#define KNEE_HEIGHT 0.3

typedef struct floor_search {
    lv_vec3 feet;
    lv_transform transform; // of the instance that is being searched, in world space
    double scale, z;
} floor_search;

static void test_triangle(void *context, const lv_triangle *local) {
    floor_search *search = context;
    const lv_triangle triangle = lv_triangle_transform(*local, search->transform, search->scale);
    const lv_polygon polygon = lv_polygon_of(triangle.corners, 3);
    double z;
    if (polygon.plane.normal.z >= LV_WALKABLE && lv_polygon_height_at(&polygon, lv_vec3_xy(search->feet), &z) &&
        !(fabs(search->z - search->feet.z) <= fabs(z - search->feet.z)))
        search->z = z;
}

static void test_instance(lv_collision_world *collision, const lv_instance *instance, floor_search *search) {
    search->transform = lv_transform_to_world(collision->world, instance->transform);
    search->scale = instance->scale;
    const lv_aabb column = lv_aabb_grow((lv_aabb){search->feet, search->feet}, (lv_vec3){0.001, 0.001, REACH});
    lv_triangle_bvh_query_box(lv_collision_world_bvh(collision, instance->model, LV_GEOMETRY_COLLISION),
                              lv_aabb_to_local(column, search->transform, search->scale), test_triangle, search);
}

double lv_floor_height(lv_collision_world *collision, uint32_t id, lv_vec3 feet) {
    lv_collision_world_trim(collision);
    const lv_room *room = lv_room_finder_room(&collision->finder, id);
    if (!room)
        return NAN;
    floor_search search = {.feet = feet, .z = NAN};
    test_instance(collision, &room->instance, &search);
    for (size_t i = 0; i < room->furniture_count; i++)
        if (room->furniture[i].kind != LV_KIND_SPAWN)
            test_instance(collision, &room->furniture[i], &search);
    if (!isnan(search.z) || !lv_room_accepts_feet(room, lv_world_to_terrain(collision->world, feet)))
        return search.z;
    const lv_hit hit = lv_raycast(collision, lv_vec3_add(feet, (lv_vec3){0, 0, KNEE_HEIGHT}), (lv_vec3){0, 0, -1},
                                  LV_ALL_BUT_SPAWNS & ~LV_KINDS_OF(LV_KIND_WATER));
    return hit.kind == LV_KIND_SKY ? NAN : hit.point.z;
}
