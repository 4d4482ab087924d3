// Worlds made up for a test: any heights, with boxes standing on them.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "visibility/camera.h"
#include "world/world.h"

// Heights are whole centimetres from 0 to 655.35 m.
lv_heightmap flat_map(int cols, int rows, double height);
lv_heightmap rough_map(uint64_t seed, int cols, int rows, double relief); // every sample is random
lv_heightmap hilly_map(uint64_t seed, int cols, int rows);
void set_height(lv_heightmap *map, int gx, int gy, double height);

typedef struct made_instance {
    lv_kind kind;
    int bx, by; // the landblock that lists it, wherever it is
    lv_vec3 origin;
    double heading;
    lv_aabb box; // its model
    lv_material material;
    lv_rgba colour; // zero for opaque white
} made_instance;

// Takes over the map. The things must outlive the world. Thing i has the model id i + 1.
lv_world *made_world(lv_heightmap map, const made_instance *instances, size_t count);

typedef struct made_source {
    lv_terrain base;
    lv_terrain_ops ops;
    lv_heightmap map;
    const void *instances;
    size_t count;
} made_source;

// The same with things of the test's own kind. Its ops are given a made_source, and need not close it or measure it.
lv_world *made_world_with(lv_terrain_ops ops, lv_heightmap map, const void *instances, size_t count);

static inline lv_camera top(double x0, double y0, double x1, double y1) {
    return (lv_camera){.is_top = true, .region = {{x0, y0}, {x1, y1}}};
}

// The ground by brute force: the height and normal of whichever of a landblock's meshed triangles holds the point.
// It shares no code with the sampler. False if none does.
bool ground_on_mesh(const lv_patch *patch, lv_vec2 local, lv_ground *ground);
