#include "tools/bench/camera_path.h"

#include "world/placement.h"

// The shares at which its legs end.
#define ROUND 0.2
#define ACROSS 0.7
#define SKIM 0.85

// Metres.
#define LOW 25.0     // above the ground
#define CRUISE 300.0 // likewise, or less on a small map
#define FURTHEST_FOCUS 400.0
#define LONGEST_SKIM 1500.0

#define INSET 0.2 // the share of the map that the flight keeps from its edges

// Half-way round the point that it is looking at.
static lv_camera go_round(const lv_world *world, lv_camera camera, double fraction) {
    const double height = camera.eye.z - lv_world_height_or(world, lv_vec3_xy(camera.eye), camera.eye.z);
    const double distance = lv_clamp(height / tan(lv_radians(lv_clamp(-camera.pitch, 5, 85))), LOW, FURTHEST_FOCUS);
    const lv_vec2 focus = lv_vec2_towards(lv_vec3_xy(camera.eye), camera.heading, distance);
    camera.heading += 180 * fraction;
    const lv_vec2 at = lv_vec2_towards(focus, camera.heading, -distance);
    camera.eye =
        (lv_vec3){at.x, at.y, lv_max(camera.eye.z, lv_world_height_or(world, at, -INFINITY) + lv_min(height, LOW))};
    return camera;
}

static lv_camera flying(const lv_world *world, lv_aabb map, lv_vec2 at, double height, lv_camera camera) {
    camera.eye = (lv_vec3){at.x, at.y, lv_world_height_or(world, at, map.max.z) + height};
    if (lv_world_terrain(world)->has_water)
        camera.eye.z = lv_max(camera.eye.z, lv_world_water_level(world) + height);
    return camera;
}

static double far_side(double from, double low, double high) {
    return lv_lerp(low, high, from - low < high - from ? 1 - INSET : INSET);
}

lv_camera lv_camera_path_at(const lv_world *world, const lv_camera *first, double fraction) {
    lv_camera camera = go_round(world, *first, lv_min(fraction / ROUND, 1));
    if (fraction <= ROUND)
        return camera;
    const lv_aabb map = lv_world_bounds(world);
    const lv_vec2 from = lv_vec3_xy(camera.eye), middle = lv_vec3_xy(lv_aabb_centre(map));
    const lv_vec2 to = {far_side(from.x, map.min.x, map.max.x), far_side(from.y, map.min.y, map.max.y)};
    const double width = lv_vec2_distance(lv_vec3_xy(map.min), lv_vec3_xy(map.max));
    if (fraction <= ACROSS) {
        const double along = (fraction - ROUND) / (ACROSS - ROUND);
        camera.heading = lv_heading_of(lv_vec2_sub(to, from));
        camera.pitch = -12;
        return flying(world, map, lv_vec2_lerp(from, to, lv_smoothstep(0, 1, along)),
                      LOW + lv_min(CRUISE, width / 20) * sin(LV_PI * along), camera);
    }
    camera.heading = lv_heading_of(lv_vec2_sub(middle, to));
    camera.pitch = -6;
    const double skimmed = lv_min(LONGEST_SKIM, width / 8) * lv_min((fraction - ACROSS) / (SKIM - ACROSS), 1);
    camera = flying(world, map, lv_vec2_towards(to, camera.heading, skimmed), LOW, camera);
    if (fraction <= SKIM)
        return camera;
    const double climb = (fraction - SKIM) / (1 - SKIM),
                 risen = (pow(100, climb) - 1) / 99; // as much again in each moment
    const lv_vec2 over = lv_vec2_towards(middle, camera.heading, -0.6 * width);
    camera.eye = lv_vec3_lerp(camera.eye, (lv_vec3){over.x, over.y, map.max.z + 0.6 * width}, risen);
    camera.pitch = lv_lerp(camera.pitch, -55, climb);
    return camera;
}
