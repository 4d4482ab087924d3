// One vertex buffer and one index buffer for all models, so that a single draw call can draw any of them.
#pragma once

#include "core/range_allocator.h"
#include "model/model.h"
#include "render/gl.h"

// The layers of a submesh's thumbnails in their arrays. A full texture has only one layer, to which GL clamps these.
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
    lv_range_allocator allocator;
} lv_pool_buffer;

enum { LV_INSTANCE_LOCATION = 5 }; // the first vertex attribute after those of lv_pool_vertex

// Zero is empty.
typedef struct lv_mesh_pool {
    GLuint vao;
    lv_pool_buffer vertices, indices;
} lv_mesh_pool;

// A mesh's ranges in the buffers. Its indices are relative to its first vertex.
typedef struct lv_pool_range {
    lv_span vertices, indices;
} lv_pool_range;

// Stores the submeshes' indices one after another. `layers` has an entry for each submesh. Returns false if out of
// memory.
bool lv_mesh_pool_add(lv_mesh_pool *pool, const lv_model *mesh, const lv_pool_layers *layers, lv_pool_range *range);
void lv_mesh_pool_remove(lv_mesh_pool *pool, lv_pool_range range);

static inline size_t lv_pool_range_bytes(lv_pool_range range) {
    return range.vertices.count * sizeof(lv_pool_vertex) + range.indices.count * sizeof(uint32_t);
}

void lv_mesh_pool_free(lv_mesh_pool *pool);
