#include "visibility/road_map.h"

#include <string.h>

// Metres.
#define MAX_CELL_WITHOUT_MAP 10.0 // up to this cell size, a tile's vertices can show every lane
#define CORNER_STEP 256.0
#define MAX_DISTANCE ((double)UINT8_MAX / LV_ROAD_MAP_STEPS)

bool lv_road_map_is_needed(const lv_world *world) {
    return lv_world_roads(world)->count &&
           lv_max(lv_world_grid(world)->cell.x, lv_world_grid(world)->cell.y) > MAX_CELL_WITHOUT_MAP;
}

lv_vec2 lv_road_map_corner(lv_vec2 eye) {
    return (lv_vec2){round(eye.x / CORNER_STEP) * CORNER_STEP - LV_ROAD_MAP_SIDE / 2.0,
                     round(eye.y / CORNER_STEP) * CORNER_STEP - LV_ROAD_MAP_SIDE / 2.0};
}

// Lowers each nearby pixel to its distance from the segment between `a` and `b`, which are in pixels.
static void paint_segment(lv_vec2 a, lv_vec2 b, uint8_t *pixels) {
    const lv_rect all = {{0, 0}, {LV_ROAD_MAP_SIDE - 1, LV_ROAD_MAP_SIDE - 1}};
    const lv_rect near = lv_rect_intersection(lv_rect_grow(lv_rect_between(a, b), MAX_DISTANCE), all);
    if (lv_rect_is_empty(near))
        return;
    for (int y = (int)near.min.y; y <= (int)near.max.y; y++) {
        for (int x = (int)near.min.x; x <= (int)near.max.x; x++) {
            uint8_t *pixel = &pixels[y * LV_ROAD_MAP_SIDE + x];
            const double distance = lv_vec2_length(lv_vec2_to_segment((lv_vec2){x + 0.5, y + 0.5}, a, b));
            *pixel = (uint8_t)lv_min(*pixel, distance * LV_ROAD_MAP_STEPS + 0.5);
        }
    }
}

void lv_road_map_paint(const lv_world *world, lv_vec2 corner, uint8_t *pixels) {
    memset(pixels, UINT8_MAX, (size_t)LV_ROAD_MAP_SIDE * LV_ROAD_MAP_SIDE);
    const lv_roads *roads = lv_world_roads(world);
    for (const lv_road *road = roads->items; road < roads->items + roads->count; road++)
        for (size_t i = 1; i < road->points.count; i++)
            paint_segment(lv_vec2_sub(road->points.items[i - 1], corner), lv_vec2_sub(road->points.items[i], corner),
                          pixels);
}
