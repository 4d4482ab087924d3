// Synthetic worlds for tests: a generated heightmap with boxes standing on it.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "scene/open.h"
#include "visibility/camera.h"

// Heights are whole centimetres from 0 to 655.35 m.
lv_heightmap flat_map(int cols, int rows, double height);
lv_heightmap rough_map(uint64_t seed, int cols, int rows, double amplitude); // every sample is random
lv_heightmap hilly_map(uint64_t seed, int cols, int rows);
void set_height(lv_heightmap *map, int gx, int gy, double height);

typedef struct synthetic_instance {
    lv_kind kind;
    int bx, by; // the landblock that lists the instance, which need not contain it
    lv_vec3 origin;
    double heading;
    lv_aabb box; // its model
    lv_material material;
    lv_rgba colour; // zero for opaque white
} synthetic_instance;

// Takes ownership of the heightmap. The instances must outlive the world. Instance i has the model id i + 1.
lv_world *synthetic_world(lv_heightmap map, const synthetic_instance *instances, size_t count);

typedef struct synthetic_items {
    const void *items;
    size_t count;
} synthetic_items;

typedef struct synthetic_layer {
    lv_content_layer base;
    lv_content_layer_ops ops;
    synthetic_items items;
} synthetic_layer;

typedef struct synthetic_provider {
    lv_asset_provider base;
    lv_asset_provider_ops ops;
    synthetic_items items;
} synthetic_provider;

// The same with items of the test's own type. The operations receive a synthetic_layer or a synthetic_provider, and
// need no `close`.
lv_world *synthetic_world_with(lv_content_layer_ops layer_ops, lv_asset_provider_ops provider_ops, lv_heightmap map,
                               synthetic_items made);

// An orthographic camera that looks straight down on a rectangle.
static inline lv_camera top(double x0, double y0, double x1, double y1) {
    return (lv_camera){.is_top = true, .region = {{x0, y0}, {x1, y1}}};
}

// A brute-force reference for the sampler, with which it shares no code: the height and normal of the meshed triangle
// that contains the point. False if there is none.
bool ground_on_mesh(const lv_patch *patch, lv_vec2 local, lv_ground *ground);
