#include "world/geography.h"

#include "world/placement.h"

static const lv_georeference *georeference_of(const lv_world *world) {
    return lv_world_terrain(world)->georeference;
}

bool lv_world_check_on_globe(const lv_world *world, lv_error *err) {
    return lv_georeference_is_on_globe(georeference_of(world)) ||
           LV_FAIL(err, LV_ERROR_USAGE, "the world has no longitudes and latitudes, because %s",
                   georeference_of(world) ? "its file names no CRS; give --crs"
                                          : "its file does not say where it lies");
}

lv_vec2 lv_world_degrees_at(const lv_world *world, lv_vec3 point) {
    if (!lv_georeference_is_on_globe(georeference_of(world)))
        return (lv_vec2){NAN, NAN};
    lv_vec2 on_terrain = lv_vec3_xy(lv_world_to_terrain(world, point));
    lv_georeference_to_degrees(georeference_of(world), &on_terrain, 1);
    return on_terrain;
}

// On tilted terrain, x and y in world space depend on the height.
static void place(const lv_world *world, lv_vec2 *points, size_t count) {
    const bool is_level = lv_quat_is_level(lv_world_placement(world).rotation);
    for (size_t i = 0; i < count; i++) {
        const double z = is_level ? 0 : lv_world_terrain_height_or(world, points[i], 0);
        points[i] = lv_vec3_xy(lv_world_from_terrain(world, (lv_vec3){points[i].x, points[i].y, z}));
    }
}

void lv_world_to_degrees(const lv_world *world, lv_vec2 *points, size_t count) {
    const bool is_level = lv_quat_is_level(lv_world_placement(world).rotation);
    for (size_t i = 0; i < count; i++) {
        const double z = is_level ? 0 : lv_world_uncut_height_or(world, points[i], 0);
        points[i] = lv_vec3_xy(lv_world_to_terrain(world, (lv_vec3){points[i].x, points[i].y, z}));
    }
    lv_georeference_to_degrees(georeference_of(world), points, count);
}

void lv_world_from_degrees(const lv_world *world, lv_vec2 *points, size_t count) {
    lv_georeference_from_degrees(georeference_of(world), points, count);
    place(world, points, count);
}

void lv_world_from_own(const lv_world *world, lv_vec2 *points, size_t count) {
    lv_georeference_from_own(georeference_of(world), points, count);
    place(world, points, count);
}

double lv_world_north(const lv_world *world) {
    if (!lv_georeference_is_on_globe(georeference_of(world)))
        return 0;
    const lv_vec3 north = lv_vec3_direction(georeference_of(world)->north, 0);
    return lv_heading_of(lv_vec3_xy(lv_quat_rotate(lv_world_placement(world).rotation, north)));
}
