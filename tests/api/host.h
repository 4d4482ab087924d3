// Helpers for the tests of landview.h.
#pragma once

#include "landview.h"
#include "support/dat_worlds.h"
#include "support/maps.h"

// For a call that reports in a variable named `error`.
#define assert_api_ok(call) CHECK((call) == LANDVIEW_OK, "%s: %s", #call, error.message)
#define assert_refused(call, wanted, words)                                                                            \
    (assert_int_equal(call, wanted), assert_int_equal(error.code, wanted), assert_contains(error.message, words))

// Exact equality, except that -0 equals 0 and NaN equals NaN.
static inline bool is_same(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static inline bool is_same_vec3(landview_vec3 a, landview_vec3 b) {
    return is_same(a.x, b.x) && is_same(a.y, b.y) && is_same(a.z, b.z);
}

static inline bool is_same_ground(landview_ground a, landview_ground b) {
    return is_same(a.z, b.z) && is_same_vec3(a.normal, b.normal);
}

static inline bool is_same_hit(landview_hit a, landview_hit b) {
    return a.kind == b.kind && a.room == b.room && is_same(a.distance, b.distance) && is_same_vec3(a.point, b.point) &&
           is_same_vec3(a.normal, b.normal);
}

static inline landview_vec3 public_vec3(lv_vec3 v) {
    return (landview_vec3){v.x, v.y, v.z};
}

static inline landview_world *must_open_public(const char *path, const landview_options *options) {
    landview_error error;
    landview_world *world = landview_open(path, options, &error);
    CHECK(world, "%s", error.message);
    return world;
}

// Opens and closes a world, and returns the status.
static inline landview_status open_status(const char *path, const landview_options *options, landview_error *error) {
    landview_world *world = landview_open(path, options, error);
    landview_close(world);
    return world ? LANDVIEW_OK : error->code;
}

// A random ray from one point of a box towards another.
static inline landview_ray random_ray(lv_random *random, lv_aabb box) {
    const lv_vec3 from = point_in(random, box);
    return (landview_ray){public_vec3(from), public_vec3(lv_vec3_sub(point_in(random, box), from))};
}

// The bounds of the vale with a margin, of its village including the cellar, and of the scene that write_scene makes.
#define VALE_BOX ((lv_aabb){{32000, 34100, 0}, {33300, 35400, 200}})
#define VILLAGE_BOX ((lv_aabb){{32500, 34560, 54}, {32650, 34680, 70}})
#define SCENE_BOX ((lv_aabb){{-10, -10, -5}, {90, 70, 28}})

static inline double rolling_height(int gx, int gy) {
    return 6 + 2 * sin(gx * 0.7) + 1.5 * cos(gy * 0.9 + gx * 0.2);
}

// 80 x 56 m of terrain that ends inside a landblock, with a hole, a cellar, a model file and a sea.
static inline void write_scene(const char *path, const char *placement) {
    write_terrain("land.pgm", 21, 15, rolling_height);
    write_box("box.obj", (lv_aabb){{-4, 0, -4}, {4, 6.5, 4}});
    write_printf(path,
                 "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 4, \"height_range\": [0, 655.35],"
                 "               \"holes\": [[8.5, 8, 30, 24.25]]},"
                 " \"placement\": {%s}, \"water_level\": 0.5,"
                 " \"buildings\": [{\"model\": \"builtin:barn\", \"position\": [50, 30, 9.5], \"heading\": 30,"
                 "                  \"below_ground\": [{\"min\": [-8, -6, -4], \"max\": [8, 6, 0]}]}],"
                 " \"objects\": [{\"model\": \"box.obj\", \"position\": [20, 42]}]}",
                 placement);
}

#define TILTED "\"position\": [3, -2, 1.5], \"rotation\": [0.99, 0.06, -0.05, 0.1174]"
