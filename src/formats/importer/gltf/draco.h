// Draco's mesh decoder, for C.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lv_draco_mesh lv_draco_mesh;

// NULL if the bytes are no mesh. NULL may be freed.
lv_draco_mesh *lv_draco_decode(const void *bytes, size_t size);
void lv_draco_free(lv_draco_mesh *mesh);

size_t lv_draco_vertex_count(const lv_draco_mesh *mesh);
size_t lv_draco_index_count(const lv_draco_mesh *mesh);

void lv_draco_indices(const lv_draco_mesh *mesh, double *indices);

// Gives `width` numbers for each vertex. Whole numbers stay whole. False if it has no attribute of this id.
bool lv_draco_attribute(lv_draco_mesh *mesh, size_t id, size_t width, double *values);

#ifdef __cplusplus
}
#endif
