// A C wrapper for Draco's mesh decoder.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lv_draco_mesh lv_draco_mesh;

// Returns NULL if the bytes are not a valid mesh. lv_draco_free accepts NULL.
lv_draco_mesh *lv_draco_decode(const void *bytes, size_t size);
void lv_draco_free(lv_draco_mesh *mesh);

size_t lv_draco_vertex_count(const lv_draco_mesh *mesh);
size_t lv_draco_index_count(const lv_draco_mesh *mesh);

void lv_draco_indices(const lv_draco_mesh *mesh, double *indices);

// Writes `width` numbers for each vertex, without normalising integers. False if the mesh has no attribute with this
// id.
bool lv_draco_attribute(lv_draco_mesh *mesh, size_t id, size_t width, double *values);

#ifdef __cplusplus
}
#endif
