#include "export/mesh.h"

#include <stdlib.h>

// NULL when memory ran out. The newest is the likeliest.
static lv_export_part *part_of(lv_export_mesh *mesh, size_t finish, bool is_painted) {
    for (size_t i = mesh->parts.count; i--;)
        if (mesh->parts.items[i].finish == finish && mesh->parts.items[i].is_painted == is_painted)
            return &mesh->parts.items[i];
    return LV_PUSH(&mesh->parts, (lv_export_part){finish, is_painted}) ? &mesh->parts.items[mesh->parts.count - 1]
                                                                       : NULL;
}

void lv_export_mesh_add(lv_export_mesh *mesh, size_t finish, bool is_painted, const uint32_t corners[3]) {
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        return;
    lv_export_part *part = part_of(mesh, finish, is_painted);
    for (int i = 0; i < 3; i++)
        mesh->out_of_memory |= !part || !LV_PUSH(&part->indices, corners[i]);
}

void lv_export_mesh_free(lv_export_mesh *mesh) {
    for (size_t i = 0; i < mesh->parts.count; i++)
        free(mesh->parts.items[i].indices.items);
    free(mesh->parts.items);
    free(mesh->vertices.items);
    *mesh = (lv_export_mesh){0};
}
