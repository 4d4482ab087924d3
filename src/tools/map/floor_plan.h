// A floor plan: the rooms of a dungeon or a building, sorted into floors. map.h draws it.
//
//     lv_floor_plan plan;
//     if (lv_floor_plan_open(world, room, &plan, &err))
//         printf("%zu floors\n", plan.heights.count);
//     lv_floor_plan_free(&plan);
#pragma once

#include "tools/map/map.h"
#include "world/rooms/room_group.h"

typedef struct lv_plan_room {
    const lv_room *room;
    double low, high; // of its floor, in world space. They differ on a ramp or a stair
    int first_floor, last_floor;
} lv_plan_room;

typedef struct lv_floor_plan {
    lv_room_group group;
    LV_ARRAY(lv_plan_room) rooms; // from the lowest
    LV_ARRAY(double) heights;     // of each floor, from the lowest; at least one
    lv_rect region;               // in world space, with a margin
} lv_floor_plan;

// Takes the whole dungeon or building that has a room. The caller frees the plan even on failure.
bool lv_floor_plan_open(const lv_world *world, uint32_t room, lv_floor_plan *plan, lv_error *err);
void lv_floor_plan_free(lv_floor_plan *plan);

// The highest floor that is at or below a height, or else the lowest.
int lv_floor_plan_floor_at(const lv_floor_plan *plan, double z);

// A ramp or a stair is on each floor that it reaches.
static inline bool lv_plan_room_is_on(const lv_plan_room *room, int floor) {
    return floor == LV_ALL_FLOORS || (floor >= room->first_floor && floor <= room->last_floor);
}

// The room of a floor that is at a point in world space, or NULL.
const lv_room *lv_floor_plan_room_at(const lv_world *world, const lv_floor_plan *plan, int floor, lv_vec2 point);

// Returns true for a polygon of a room's shape that can be stood on, and is not an opening.
bool lv_room_polygon_is_floor(const lv_room *room, const lv_polygon *polygon);

// The portal that a polygon is, or NULL.
const lv_portal *lv_room_portal_of(const lv_room *room, const lv_polygon *polygon);

// Draws each floor as a sheet of its own, and lays them out in one image. A size in `options` is that of the whole.
bool lv_floor_plan_draw_sheets(lv_world *world, const lv_floor_plan *plan, lv_map_options options, lv_image *image,
                               lv_error *err);
