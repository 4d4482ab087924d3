// Landblock meshes, for both libraries.
#include <assert.h>

#include "api/public.h"
#include "terrain/mesher.h"

static_assert((int)LANDVIEW_MESH_VERTICES == (int)LV_MESH_VERTICES, "the public mesh is the fixed mesh");

static void fill_mesh(const lv_patch *patch, lv_transform placement, landview_mesh *mesh) {
    lv_patch_mesh local;
    lv_mesh_patch(patch, &local);
    const lv_vec2 corner = lv_patch_rect(patch).min;
    mesh->origin = lv_public_vec3(lv_transform_apply(placement, (lv_vec3){corner.x, corner.y, 0}));
    for (int i = 0; i < LV_MESH_VERTICES; i++)
        mesh->vertices[i] = lv_public_vec3(lv_quat_rotate(placement.rotation, local.vertices[i].position));
}

landview_status landview_block_mesh(const landview_world *world, int32_t bx, int32_t by, landview_mesh *mesh,
                                    landview_error *error) {
    if (!world || !mesh)
        return lv_public_invalid_argument(error, "the world or the mesh is NULL");
    const lv_heightfield *heightfield = lv_backend_heightfield(world->backend);
    const lv_block_range all = lv_grid_blocks(&heightfield->grid);
    const size_t failures = lv_heightfield_failures(heightfield);
    lv_patch patch;
    lv_error err;
    const bool exists = bx >= all.first_bx && bx <= all.last_bx && by >= all.first_by && by <= all.last_by &&
                        lv_heightfield_patch(heightfield, lv_grid_block_tile(&heightfield->grid, bx, by), &patch);
    if (!lv_heightfield_check(heightfield, failures, &err))
        return lv_public_fail(error, &err);
    if (!exists) {
        lv_error_set(&err, LV_ERROR_MISSING, "there is no landblock %d,%d; the map runs from %d,%d to %d,%d", bx, by,
                     all.first_bx, all.first_by, all.last_bx, all.last_by);
        return lv_public_fail(error, &err);
    }
    fill_mesh(&patch, lv_backend_placement(world->backend), mesh);
    return LANDVIEW_OK;
}

landview_status landview_bytes_mesh(const uint8_t bytes[81], const float table[256], int32_t bx, int32_t by,
                                    landview_mesh *mesh, landview_error *error) {
    if (!bytes || !table || !mesh)
        return lv_public_invalid_argument(error, "the bytes, the table or the mesh is NULL");
    if (!lv_public_is_dat_block(bx, by))
        return lv_public_invalid_argument(error, "bx and by must each be from 0 to 254");
    lv_patch patch = {.cell = {LV_STANDARD_CELL, LV_STANDARD_CELL}};
    for (int i = 0; i < LV_PATCH_SIDE; i++) {
        patch.gx[i] = bx * LV_BLOCK_SIDE + i;
        patch.gy[i] = by * LV_BLOCK_SIDE + i;
        for (int j = 0; j < LV_PATCH_SIDE; j++)
            patch.z[j][i] = table[bytes[LV_PATCH_SIDE * i + j]];
    }
    fill_mesh(&patch, LV_IDENTITY, mesh);
    return LANDVIEW_OK;
}
