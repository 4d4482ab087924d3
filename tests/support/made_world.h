// Worlds made up for a test: any heights, with boxes standing on them.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "scene/open.h"
#include "visibility/camera.h"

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

typedef struct made_items {
    const void *items;
    size_t count;
} made_items;

typedef struct made_layer {
    lv_content_layer base;
    lv_content_layer_ops ops;
    made_items made;
} made_layer;

typedef struct made_provider {
    lv_asset_provider base;
    lv_asset_provider_ops ops;
    made_items made;
} made_provider;

// The same with items of the test's own type. The operations are given a made_layer or a made_provider, and need no
// `close`.
lv_world *made_world_with(lv_content_layer_ops layer_ops, lv_asset_provider_ops provider_ops, lv_heightmap map,
                          made_items made);

static inline lv_camera top(double x0, double y0, double x1, double y1) {
    return (lv_camera){.is_top = true, .region = {{x0, y0}, {x1, y1}}};
}

// The ground by brute force: the height and normal of whichever of a landblock's meshed triangles holds the point.
// It shares no code with the sampler. False if none does.
bool ground_on_mesh(const lv_patch *patch, lv_vec2 local, lv_ground *ground);
