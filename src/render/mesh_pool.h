// The vertices and indices of every model in GL, in one pair of buffers, so that one call can draw any of them.
#pragma once

#include "core/range_allocator.h"
#include "model/model.h"
#include "render/gl.h"

// Where a part's thumbnails are in their arrays. A whole texture has one layer, to which GL clamps these.
typedef struct lv_pool_layers {
    uint16_t base, emissive;
} lv_pool_layers;

typedef struct lv_pool_vertex {
    lv_vertex vertex;
    lv_pool_layers layers;
} lv_pool_vertex;

typedef struct lv_pool_buffer {
    GLuint name;
    size_t capacity; // in items
    lv_range_allocator spans;
} lv_pool_buffer;

enum { LV_INSTANCE_LOCATION = 5 }; // the first vertex attribute after those of lv_pool_vertex

// Zero is empty.
typedef struct lv_mesh_pool {
    GLuint layout;
    lv_pool_buffer vertices, indices;
} lv_mesh_pool;

// Where a mesh is. Its indices count from its own first vertex.
typedef struct lv_pool_place {
    lv_span vertices, indices;
} lv_pool_place;

// The parts' indices follow one another. `layers` has one for each part. False when memory ran out.
bool lv_mesh_pool_add(lv_mesh_pool *pool, const lv_model *mesh, const lv_pool_layers *layers, lv_pool_place *place);
void lv_mesh_pool_remove(lv_mesh_pool *pool, lv_pool_place place);

static inline size_t lv_pool_place_bytes(lv_pool_place place) {
    return place.vertices.count * sizeof(lv_pool_vertex) + place.indices.count * sizeof(uint32_t);
}

void lv_mesh_pool_free(lv_mesh_pool *pool);
