#include "tools/export/mesh.h"

#include <stdlib.h>
#include <string.h>

// NULL when memory ran out. The newest is the likeliest.
static lv_export_submesh *part_of(lv_export_mesh *mesh, size_t finish, bool is_painted) {
    for (size_t i = mesh->submeshes.count; i--;)
        if (mesh->submeshes.items[i].material == finish && mesh->submeshes.items[i].is_painted == is_painted)
            return &mesh->submeshes.items[i];
    return LV_PUSH(&mesh->submeshes, (lv_export_submesh){finish, is_painted})
               ? &mesh->submeshes.items[mesh->submeshes.count - 1]
               : NULL;
}

void lv_export_mesh_add(lv_export_mesh *mesh, size_t finish, bool is_painted, const uint32_t corners[3]) {
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        return;
    lv_export_submesh *submesh = part_of(mesh, finish, is_painted);
    for (int i = 0; i < 3; i++)
        mesh->out_of_memory |= !submesh || !LV_PUSH(&submesh->indices, corners[i]);
}

void lv_export_mesh_free(lv_export_mesh *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        free(mesh->submeshes.items[i].indices.items);
    free(mesh->submeshes.items);
    free(mesh->vertices.items);
    *mesh = (lv_export_mesh){0};
}

enum { SHADE_STEP = 15 }; // out of 255, in the colour of a face: each shade costs a material

typedef struct maker {
    bool may_paint;
    lv_export_materials *materials;
    lv_export_mesh *mesh;
} maker;

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

static lv_vec3 widen(const float v[3]) {
    return (lv_vec3){finite_or_zero(v[0]), finite_or_zero(v[1]), finite_or_zero(v[2])};
}

// glTF has no place for a normal of zero.
static lv_export_vertex placed(const lv_vertex *v, lv_transform transform) {
    const lv_vec3 normal = lv_vec3_normalise(lv_quat_rotate(transform.rotation, widen(v->normal)));
    return (lv_export_vertex){lv_transform_apply(transform, widen(v->position)),
                              lv_vec3_length(normal) > 0 ? normal : (lv_vec3){0, 0, 1},
                              {finite_or_zero(v->uv[0]), finite_or_zero(v->uv[1])},
                              v->colour};
}

static bool has_one_colour(const lv_vertex *vertices, const uint32_t *indices, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (memcmp(&vertices[indices[i]].colour, &vertices[*indices].colour, sizeof(lv_rgba)) != 0)
            return false;
    return true;
}

static uint8_t shade_of(int a, int b, int c) {
    return (uint8_t)(lv_floor((a + b + c) / (3.0 * SHADE_STEP) + 0.5) * SHADE_STEP);
}

static lv_rgba colour_of_face(const lv_vertex *vertices, const uint32_t corners[3]) {
    const lv_rgba a = vertices[corners[0]].colour, b = vertices[corners[1]].colour, c = vertices[corners[2]].colour;
    return (lv_rgba){shade_of(a.r, b.r, c.r), shade_of(a.g, b.g, c.g), shade_of(a.b, b.b, c.b),
                     shade_of(a.a, b.a, c.a)};
}

// We light both sides of a leaf by its normals, and other programs reverse those for the back. So the front must be the
// side that they point to, or much of a tree would be dark.
static bool is_backwards(const lv_vertex *vertices, const uint32_t corners[3]) {
    lv_vec3 sum = {0};
    for (int i = 0; i < 3; i++)
        sum = lv_vec3_add(sum, widen(vertices[corners[i]].normal));
    return lv_vec3_dot(sum, lv_face_normal(vertices, corners)) < 0;
}

// `first` is where the vertices are in the mesh.
static void add_part(const maker *m, const lv_vertex *vertices, uint32_t first, const lv_submesh *submesh,
                     bool faces_eye) {
    const uint32_t *indices = submesh->indices.items;
    const bool is_plain = has_one_colour(vertices, indices, submesh->indices.count);
    lv_material material = submesh->material;
    material.two_sided |= faces_eye; // since it will not turn
    size_t finish = 0;
    for (const uint32_t *c = indices; c < indices + submesh->indices.count; c += 3) {
        if (!is_plain && !m->may_paint)
            finish = lv_export_material_of(m->materials, &material, colour_of_face(vertices, c));
        else if (c == indices)
            finish = lv_export_material_of(m->materials, &material,
                                           is_plain ? vertices[*c].colour : (lv_rgba){255, 255, 255, 255});
        const int turned = material.two_sided && is_backwards(vertices, c);
        lv_export_mesh_add(m->mesh, finish, !is_plain && m->may_paint,
                           (uint32_t[]){first + c[0], first + c[1 + turned], first + c[2 - turned]});
    }
}

static void add_mesh(const maker *m, const lv_model *from, lv_transform transform, bool faces_eye) {
    const uint32_t first = (uint32_t)m->mesh->vertices.count;
    for (size_t i = 0; i < from->vertices.count; i++)
        m->mesh->out_of_memory |= !LV_PUSH(&m->mesh->vertices, placed(&from->vertices.items[i], transform));
    for (size_t i = 0; i < from->submeshes.count; i++)
        if (from->submeshes.items[i].indices.count)
            add_part(m, from->vertices.items, first, &from->submeshes.items[i], faces_eye);
}

// The world would keep every model that it was asked for, so all but the user's own are loaded just for this.
void lv_export_mesh_of_model(lv_world *world, lv_model_id id, bool may_paint, lv_export_materials *materials,
                             lv_export_mesh *mesh) {
    const maker m = {may_paint, materials, mesh};
    lv_model copy = {0};
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(world), id);
    const lv_model *model = imported ? &imported->model : &copy;
    if (!imported) {
        lv_assets_load_model(lv_world_assets(world), id, &copy);
        lv_model_batch_static_parts(&copy);
    }
    add_mesh(&m, model, LV_IDENTITY, false);
    for (size_t i = 0; i < model->parts.count; i++) {
        const lv_model_part *part = &model->parts.items[i];
        add_mesh(&m, &part->lods.items->mesh, part->transform, part->lods.items->facing != LV_FACING_FIXED);
    }
    mesh->out_of_memory |= copy.out_of_memory || materials->out_of_memory;
    lv_model_free(&copy);
}
