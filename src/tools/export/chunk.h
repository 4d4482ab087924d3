// Meshes one chunk of terrain. The triangles are those that queries and collision use, without the nudge and with the
// cutouts clipped out. Vertices are welded, and there are no T-junctions.
#pragma once

#include "physics/collision_world.h"
#include "tools/export/decimate.h"
#include "tools/export/mesh.h"

typedef struct lv_chunk_source {
    const lv_world *world;
    const lv_bvh *cutouts;           // from lv_collision_world_cutouts
    lv_region region;                // the area that the terrain's texture covers
    const lv_decimation *decimation; // NULL for the exact triangles
    size_t material;
} lv_chunk_source;

// Fills in an empty mesh, with x and y relative to the chunk's south-west corner. Safe from any number of threads.
void lv_chunk_mesh(const lv_chunk_source *source, lv_region chunk, lv_export_mesh *mesh);
