#include "tools/bench/benchmark.h"

#include "world/placement.h"

// The fractions of the path at which its legs end.
#define ORBIT_END 0.2
#define CROSSING_END 0.7
#define SKIM_END 0.85

// Metres.
#define LOW_HEIGHT 25.0     // above the ground
#define CRUISE_HEIGHT 300.0 // the extra height in mid-crossing, or less on a small map
#define MAX_ORBIT_RADIUS 400.0
#define MAX_SKIM_LENGTH 1500.0

#define INSET 0.2 // the fraction of the map's size that the path keeps from its edges

// Orbits half-way around the point that the camera is looking at.
static lv_camera orbit(const lv_world *world, lv_camera camera, double fraction) {
    const double height = camera.eye.z - lv_world_height_or(world, lv_vec3_xy(camera.eye), camera.eye.z);
    const double distance =
        lv_clamp(height / tan(lv_radians(lv_clamp(-camera.pitch, 5, 85))), LOW_HEIGHT, MAX_ORBIT_RADIUS);
    const lv_vec2 focus = lv_vec2_towards(lv_vec3_xy(camera.eye), camera.heading, distance);
    camera.heading += 180 * fraction;
    const lv_vec2 at = lv_vec2_towards(focus, camera.heading, -distance);
    camera.eye = (lv_vec3){at.x, at.y,
                           lv_max(camera.eye.z, lv_world_height_or(world, at, -INFINITY) + lv_min(height, LOW_HEIGHT))};
    return camera;
}

static lv_camera at_height(const lv_world *world, lv_aabb map, lv_vec2 at, double height, lv_camera camera) {
    camera.eye = (lv_vec3){at.x, at.y, lv_world_height_or(world, at, map.max.z) + height};
    if (lv_world_terrain(world)->has_water)
        camera.eye.z = lv_max(camera.eye.z, lv_world_water_level(world) + height);
    return camera;
}

static double far_side(double from, double low, double high) {
    return lv_lerp(low, high, from - low < high - from ? 1 - INSET : INSET);
}

lv_camera lv_camera_path_at(const lv_world *world, const lv_camera *first, double fraction) {
    lv_camera camera = orbit(world, *first, lv_min(fraction / ORBIT_END, 1));
    if (fraction <= ORBIT_END)
        return camera;
    const lv_aabb map = lv_world_bounds(world);
    const lv_vec2 from = lv_vec3_xy(camera.eye), middle = lv_vec3_xy(lv_aabb_centre(map));
    const lv_vec2 to = {far_side(from.x, map.min.x, map.max.x), far_side(from.y, map.min.y, map.max.y)};
    const double width = lv_vec2_distance(lv_vec3_xy(map.min), lv_vec3_xy(map.max));
    if (fraction <= CROSSING_END) {
        const double along = (fraction - ORBIT_END) / (CROSSING_END - ORBIT_END);
        camera.heading = lv_heading_of(lv_vec2_sub(to, from));
        camera.pitch = -12;
        return at_height(world, map, lv_vec2_lerp(from, to, lv_smoothstep(0, 1, along)),
                         LOW_HEIGHT + lv_min(CRUISE_HEIGHT, width / 20) * sin(LV_PI * along), camera);
    }
    camera.heading = lv_heading_of(lv_vec2_sub(middle, to));
    camera.pitch = -6;
    const double skimmed =
        lv_min(MAX_SKIM_LENGTH, width / 8) * lv_min((fraction - CROSSING_END) / (SKIM_END - CROSSING_END), 1);
    camera = at_height(world, map, lv_vec2_towards(to, camera.heading, skimmed), LOW_HEIGHT, camera);
    if (fraction <= SKIM_END)
        return camera;
    const double climb = (fraction - SKIM_END) / (1 - SKIM_END);
    const double risen = (pow(100, climb) - 1) / 99; // exponential, so that the zoom looks steady
    const lv_vec2 over = lv_vec2_towards(middle, camera.heading, -0.6 * width);
    camera.eye = lv_vec3_lerp(camera.eye, (lv_vec3){over.x, over.y, map.max.z + 0.6 * width}, risen);
    camera.pitch = lv_lerp(camera.pitch, -55, climb);
    return camera;
}
