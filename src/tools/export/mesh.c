#include "tools/export/mesh.h"

#include <stdlib.h>
#include <string.h>

// Finds or adds a submesh, searching from the newest, which is the most likely match. NULL when memory ran out.
static lv_export_submesh *submesh_for(lv_export_mesh *mesh, size_t material_index, bool has_vertex_colours) {
    for (size_t i = mesh->submeshes.count; i--;)
        if (mesh->submeshes.items[i].material == material_index &&
            mesh->submeshes.items[i].has_vertex_colours == has_vertex_colours)
            return &mesh->submeshes.items[i];
    return LV_PUSH(&mesh->submeshes,
                   (lv_export_submesh){.material = material_index, .has_vertex_colours = has_vertex_colours})
               ? &mesh->submeshes.items[mesh->submeshes.count - 1]
               : NULL;
}

void lv_export_mesh_add_triangle(lv_export_mesh *mesh, size_t material_index, bool has_vertex_colours,
                                 const uint32_t corners[3]) {
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        return;
    lv_export_submesh *submesh = submesh_for(mesh, material_index, has_vertex_colours);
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

enum { COLOUR_STEP = 15 }; // a face's colour is rounded to a multiple of this, because each colour needs a material

typedef struct model_converter {
    bool allow_vertex_colours;
    lv_export_materials *materials;
    lv_export_mesh *mesh;
} model_converter;

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

static lv_vec3 to_vec3(const float v[3]) {
    return (lv_vec3){finite_or_zero(v[0]), finite_or_zero(v[1]), finite_or_zero(v[2])};
}

// glTF forbids a zero normal, so that is replaced.
static lv_export_vertex transform_vertex(const lv_vertex *v, lv_transform transform) {
    const lv_vec3 normal = lv_vec3_normalise(lv_quat_rotate(transform.rotation, to_vec3(v->normal)));
    return (lv_export_vertex){.position = lv_transform_apply(transform, to_vec3(v->position)),
                              .normal = lv_vec3_length(normal) > 0 ? normal : (lv_vec3){0, 0, 1},
                              .uv = {finite_or_zero(v->uv[0]), finite_or_zero(v->uv[1])},
                              .colour = v->colour};
}

static bool has_one_colour(const lv_vertex *vertices, const uint32_t *indices, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (memcmp(&vertices[indices[i]].colour, &vertices[*indices].colour, sizeof(lv_rgba)) != 0)
            return false;
    return true;
}

static uint8_t rounded_mean(int a, int b, int c) {
    return (uint8_t)(lv_floor((a + b + c) / (3.0 * COLOUR_STEP) + 0.5) * COLOUR_STEP);
}

static lv_rgba colour_of_face(const lv_vertex *vertices, const uint32_t corners[3]) {
    const lv_rgba a = vertices[corners[0]].colour, b = vertices[corners[1]].colour, c = vertices[corners[2]].colour;
    return (lv_rgba){rounded_mean(a.r, b.r, c.r), rounded_mean(a.g, b.g, c.g), rounded_mean(a.b, b.b, c.b),
                     rounded_mean(a.a, b.a, c.a)};
}

// landview lights both sides of a leaf with the same normals, but other programs flip them on the back face. The front
// face must therefore be the side that the normals point to, or much of a tree would be dark.
static bool is_backwards(const lv_vertex *vertices, const uint32_t corners[3]) {
    lv_vec3 sum = {0};
    for (int i = 0; i < 3; i++)
        sum = lv_vec3_add(sum, to_vec3(vertices[corners[i]].normal));
    return lv_vec3_dot(sum, lv_face_normal(vertices, corners)) < 0;
}

// `first` is the index in the exported mesh of vertices[0].
static void add_submesh(const model_converter *converter, const lv_vertex *vertices, uint32_t first,
                        const lv_submesh *submesh, bool is_billboard) {
    const uint32_t *indices = submesh->indices.items;
    const bool is_one_colour = has_one_colour(vertices, indices, submesh->indices.count);
    lv_material material = submesh->material;
    material.two_sided |= is_billboard; // an exported billboard does not rotate
    size_t material_index = 0;
    for (const uint32_t *c = indices; c < indices + submesh->indices.count; c += 3) {
        if (!is_one_colour && !converter->allow_vertex_colours)
            material_index = lv_export_material_of(converter->materials, &material, colour_of_face(vertices, c));
        else if (c == indices)
            material_index = lv_export_material_of(converter->materials, &material,
                                                   is_one_colour ? vertices[*c].colour : (lv_rgba){255, 255, 255, 255});
        const int flip = material.two_sided && is_backwards(vertices, c);
        lv_export_mesh_add_triangle(converter->mesh, material_index, !is_one_colour && converter->allow_vertex_colours,
                                    (uint32_t[]){first + c[0], first + c[1 + flip], first + c[2 - flip]});
    }
}

static void add_mesh(const model_converter *converter, const lv_model *from, lv_transform transform,
                     bool is_billboard) {
    const uint32_t first = (uint32_t)converter->mesh->vertices.count;
    for (size_t i = 0; i < from->vertices.count; i++)
        converter->mesh->out_of_memory |=
            !LV_PUSH(&converter->mesh->vertices, transform_vertex(&from->vertices.items[i], transform));
    for (size_t i = 0; i < from->submeshes.count; i++)
        if (from->submeshes.items[i].indices.count)
            add_submesh(converter, from->vertices.items, first, &from->submeshes.items[i], is_billboard);
}

// The asset registry would cache every model that it was asked for, so all but imported models are loaded temporarily.
void lv_export_mesh_of_model(lv_world *world, lv_model_id id, bool allow_vertex_colours, lv_export_materials *materials,
                             lv_export_mesh *mesh) {
    const model_converter converter = {allow_vertex_colours, materials, mesh};
    lv_model copy = {0};
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(world), id);
    const lv_model *model = imported ? &imported->model : &copy;
    if (!imported) {
        lv_assets_load_model(lv_world_assets(world), id, &copy);
        lv_model_batch_static_parts(&copy);
    }
    add_mesh(&converter, model, LV_IDENTITY, false);
    for (size_t i = 0; i < model->parts.count; i++) {
        const lv_model_part *part = &model->parts.items[i];
        add_mesh(&converter, &part->lods.items->mesh, part->transform, part->lods.items->facing != LV_FACING_FIXED);
    }
    mesh->out_of_memory |= copy.out_of_memory || materials->out_of_memory;
    lv_model_free(&copy);
}
