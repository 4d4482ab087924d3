#include "render/mesh_pool.h"

#include <stdlib.h>

#include "os/memory.h"

enum { FIRST_CAPACITY = 1 << 15, LARGE_CAPACITY = 1 << 20 };

// Allocates a range, growing the buffer if necessary. Leaves it bound to GL_COPY_WRITE_BUFFER.
static lv_span allocate(lv_pool_buffer *buffer, size_t count, size_t item_size) {
    const lv_span span = lv_range_alloc(&buffer->allocator, count);
    if (buffer->allocator.end > buffer->capacity || !buffer->name) {
        const lv_pool_buffer old = *buffer;
        buffer->capacity = buffer->allocator.end + old.capacity / 8 + FIRST_CAPACITY;
        if (old.capacity > LARGE_CAPACITY) // the two buffers together are the peak of a city's memory
            lv_memory_trim();
        glGenBuffers(1, &buffer->name);
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(buffer->capacity * item_size), NULL, GL_STATIC_DRAW);
        if (old.name) {
            glBindBuffer(GL_COPY_READ_BUFFER, old.name);
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)(span.first * item_size));
            glDeleteBuffers(1, &old.name);
        }
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    return span;
}

static void bind_attributes(lv_mesh_pool *pool) {
    static const lv_gl_attribute attributes[LV_INSTANCE_LOCATION] = {
        {3, GL_FLOAT, false, offsetof(lv_vertex, position)},
        {3, GL_FLOAT, false, offsetof(lv_vertex, normal)},
        {2, GL_FLOAT, false, offsetof(lv_vertex, uv)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(lv_vertex, colour)},
        {2, GL_UNSIGNED_SHORT, false, offsetof(lv_pool_vertex, layers)},
    };
    if (!pool->vao)
        glGenVertexArrays(1, &pool->vao);
    glBindVertexArray(pool->vao);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pool->indices.name);
    glBindBuffer(GL_ARRAY_BUFFER, pool->vertices.name);
    lv_gl_attributes(0, attributes, LV_COUNT(attributes), sizeof(lv_pool_vertex), 0);
}

// No two submeshes share a vertex, so the layers can be stored in the vertices.
bool lv_mesh_pool_add(lv_mesh_pool *pool, const lv_model *mesh, const lv_pool_layers *layers, lv_pool_range *range) {
    lv_pool_vertex *vertices = malloc((mesh->vertices.count + 1) * sizeof *vertices);
    if (!vertices)
        return false;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        vertices[i] = (lv_pool_vertex){mesh->vertices.items[i]};
    const size_t capacities = pool->vertices.capacity + pool->indices.capacity;
    range->indices = allocate(&pool->indices, 3 * lv_model_triangle_count(mesh), sizeof(uint32_t));
    for (size_t p = 0, at = range->indices.first; p < mesh->submeshes.count;
         at += mesh->submeshes.items[p++].indices.count) {
        const lv_submesh *submesh = &mesh->submeshes.items[p];
        for (size_t i = 0; i < submesh->indices.count; i++)
            vertices[submesh->indices.items[i]].layers = layers[p];
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)(at * sizeof(uint32_t)),
                        (GLsizeiptr)(submesh->indices.count * sizeof(uint32_t)), submesh->indices.items);
    }
    range->vertices = allocate(&pool->vertices, mesh->vertices.count, sizeof *vertices);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)(range->vertices.first * sizeof *vertices),
                    (GLsizeiptr)(mesh->vertices.count * sizeof *vertices), vertices);
    free(vertices);
    if (pool->vertices.capacity + pool->indices.capacity != capacities)
        bind_attributes(pool);
    return true;
}

void lv_mesh_pool_remove(lv_mesh_pool *pool, lv_pool_range range) {
    lv_range_release(&pool->vertices.allocator, range.vertices);
    lv_range_release(&pool->indices.allocator, range.indices);
}

void lv_mesh_pool_free(lv_mesh_pool *pool) {
    glDeleteVertexArrays(1, &pool->vao);
    glDeleteBuffers(2, (GLuint[]){pool->vertices.name, pool->indices.name});
    free(pool->vertices.allocator.gaps.items);
    free(pool->indices.allocator.gaps.items);
    *pool = (lv_mesh_pool){0};
}
