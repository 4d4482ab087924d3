// One chunk of the ground as a mesh: the triangles that queries and bodies meet, never nudged, with the cuts clipped
// out. They share their vertices, and every corner on a side belongs to the triangles on both sides of it.
#pragma once

#include "physics/collision_world.h"
#include "tools/export/decimate.h"
#include "tools/export/mesh.h"

typedef struct lv_chunk_source {
    const lv_collision_world *collision;
    lv_region region;                // which the ground's picture covers
    const lv_decimation *decimation; // or NULL for the true triangles
    size_t material;
} lv_chunk_source;

// Fills in an empty mesh, with x and y from the chunk's south-west corner. Safe from any number of threads.
void lv_chunk_mesh(const lv_chunk_source *source, lv_region chunk, lv_export_mesh *mesh);
