#include "model/model.h"

#include <stdlib.h>
#include <string.h>

static bool same_material(const lv_material *a, const lv_material *b) {
    return a->texture == b->texture && a->surface == b->surface && a->blend == b->blend && a->cutoff == b->cutoff &&
           a->glow == b->glow && lv_texture_sampler_equal(a->sampler, b->sampler) &&
           a->emissive_texture == b->emissive_texture && memcmp(&a->emissive, &b->emissive, sizeof a->emissive) == 0 &&
           a->two_sided == b->two_sided && a->has_back == b->has_back && a->inverse_alpha == b->inverse_alpha &&
           a->no_collision == b->no_collision && a->detail == b->detail && a->detail_repeats == b->detail_repeats &&
           a->scroll[0] == b->scroll[0] && a->scroll[1] == b->scroll[1];
}

static lv_submesh *find_or_add_submesh(lv_model *model, const lv_material *material) {
    for (size_t i = model->submeshes.count; i--;)
        if (same_material(&model->submeshes.items[i].material, material))
            return &model->submeshes.items[i];
    return LV_PUSH(&model->submeshes, (lv_submesh){.material = *material})
               ? &model->submeshes.items[model->submeshes.count - 1]
               : NULL;
}

// Appends the vertices, and reserves space for their indices. NULL when memory ran out.
static lv_submesh *begin_triangles(lv_model *model, const lv_material *material, const lv_vertex *vertices,
                                   size_t vertex_count, size_t index_count) {
    lv_submesh *submesh = find_or_add_submesh(model, material);
    if (!submesh || !LV_RESERVE(&model->vertices, vertex_count) || !LV_RESERVE(&submesh->indices, index_count)) {
        model->out_of_memory = true;
        return NULL;
    }
    if (lv_model_is_empty(model))
        model->bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < vertex_count; i++)
        model->vertices.items[model->vertices.count++] = vertices[i];
    return submesh;
}

static void add_index(lv_model *model, lv_submesh *submesh, size_t index) {
    model->bounds = lv_aabb_include(model->bounds, lv_vertex_position(&model->vertices.items[index]));
    submesh->indices.items[submesh->indices.count++] = (uint32_t)index;
}

void lv_model_add_polygon(lv_model *model, const lv_material *material, const lv_vertex *corners, size_t count) {
    const size_t first = model->vertices.count;
    lv_submesh *submesh = count < 3 ? NULL : begin_triangles(model, material, corners, count, 3 * (count - 2));
    for (size_t i = 2; submesh && i < count; i++) {
        add_index(model, submesh, first);
        add_index(model, submesh, first + i - 1);
        add_index(model, submesh, first + i);
    }
}

void lv_model_add_mesh(lv_model *model, const lv_material *material, const lv_vertex *vertices, size_t vertex_count,
                       const uint32_t *indices, size_t index_count) {
    const size_t first = model->vertices.count;
    lv_submesh *submesh = index_count ? begin_triangles(model, material, vertices, vertex_count, index_count) : NULL;
    for (size_t i = 0; submesh && i < index_count; i++)
        add_index(model, submesh, first + indices[i]);
}

// The bounds of a LOD in every orientation that its billboard mode allows.
static lv_aabb billboard_bounds(const lv_lod *lod) {
    const lv_aabb box = lod->mesh.bounds;
    if (lv_model_is_empty(&lod->mesh))
        return LV_EMPTY_AABB;
    if (lod->facing == LV_FACING_FIXED)
        return box;
    const bool keeps_z = lod->facing == LV_FACING_ABOUT_Z;
    const double radius = lv_vec3_length((lv_vec3){lv_max(-box.min.x, box.max.x), lv_max(-box.min.y, box.max.y),
                                                   keeps_z ? 0 : lv_max(-box.min.z, box.max.z)});
    return (lv_aabb){{-radius, -radius, keeps_z ? box.min.z : -radius}, {radius, radius, keeps_z ? box.max.z : radius}};
}

static void free_part(lv_model_part *part) {
    for (size_t i = 0; i < part->lods.count; i++)
        lv_model_free(&part->lods.items[i].mesh);
    free(part->lods.items);
}

static lv_vertex transform_vertex(lv_vertex vertex, const lv_model_part *part) {
    const lv_vec3 normal = {vertex.normal[0], vertex.normal[1], vertex.normal[2]};
    return lv_vertex_make(lv_part_position(part, &vertex),
                          lv_quat_rotate(part->transform.rotation, lv_scaled_normal(normal, part->scale)),
                          (lv_vec2){vertex.uv[0], vertex.uv[1]}, vertex.colour);
}

lv_aabb lv_part_own_bounds(const lv_model_part *part) {
    lv_aabb bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < part->lods.count; i++)
        bounds = lv_aabb_union(bounds, billboard_bounds(&part->lods.items[i]));
    return bounds;
}

lv_aabb lv_model_swept_bounds(const lv_model *model, lv_transform transform, double scale) {
    if (model->motion)
        return lv_mover_bounds(&(lv_mover){model->motion, transform, scale});
    return lv_model_is_empty(model) ? LV_EMPTY_AABB : lv_aabb_transform(model->bounds, transform, scale);
}

// A part's bounds in the model's space. They are exact for a static part, so that batching does not change them.
static lv_aabb part_bounds(const lv_model_part *part) {
    if (!part->is_static)
        return lv_aabb_transform(lv_part_own_bounds(part), part->transform, 1);
    lv_aabb bounds = LV_EMPTY_AABB;
    const lv_model *mesh = &part->lods.items->mesh;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const lv_vertex vertex = transform_vertex(mesh->vertices.items[i], part);
        bounds = lv_aabb_include(bounds, lv_vertex_position(&vertex));
    }
    return bounds;
}

void lv_model_add_part(lv_model *model, lv_model_part part) {
    const lv_aabb bounds = part_bounds(&part), before = lv_model_is_empty(model) ? LV_EMPTY_AABB : model->bounds;
    if (!lv_aabb_is_empty(bounds) && LV_PUSH(&model->parts, part)) {
        model->bounds = lv_aabb_union(before, bounds);
        return;
    }
    model->out_of_memory |= !lv_aabb_is_empty(bounds);
    free_part(&part);
}

// Copies a static part's triangles into the model's own mesh. False when memory ran out.
static bool append_part(lv_model *model, const lv_model_part *part) {
    const lv_model *mesh = &part->lods.items->mesh;
    const uint32_t first = (uint32_t)model->vertices.count;
    if (!LV_RESERVE(&model->vertices, mesh->vertices.count))
        return false;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        model->vertices.items[model->vertices.count++] = transform_vertex(mesh->vertices.items[i], part);
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const lv_submesh *from = &mesh->submeshes.items[i];
        lv_submesh *to = find_or_add_submesh(model, &from->material);
        if (!to || !LV_RESERVE(&to->indices, from->indices.count))
            return false;
        for (size_t k = 0; k < from->indices.count; k++)
            to->indices.items[to->indices.count++] = first + from->indices.items[k];
    }
    return true;
}

void lv_model_batch_static_parts(lv_model *model) {
    size_t kept = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        lv_model_part part = model->parts.items[i];
        if (part.is_static) {
            model->out_of_memory |= !append_part(model, &part);
            free_part(&part);
        } else {
            model->parts.items[kept++] = part;
        }
    }
    model->parts.count = kept;
    if (!kept) {
        free(model->parts.items);
        model->parts.items = NULL;
        model->parts.capacity = 0;
    }
}

static void list_lod_chain(lv_model *whole, lv_model *mesh) {
    for (; mesh; mesh = mesh->next_lod) {
        mesh->triangle_count = lv_model_triangle_count(mesh);
        mesh->mesh_index = whole->meshes.count;
        for (size_t i = 0; i < mesh->submeshes.count; i++)
            whole->scrolls |=
                mesh->submeshes.items[i].material.scroll[0] != 0 || mesh->submeshes.items[i].material.scroll[1] != 0;
        whole->out_of_memory |= !LV_PUSH(&whole->meshes, mesh);
    }
}

void lv_model_list_meshes(lv_model *model) {
    list_lod_chain(model, model);
    for (size_t i = 0; i < model->parts.count; i++)
        for (size_t k = 0; k < model->parts.items[i].lods.count; k++)
            list_lod_chain(model, &model->parts.items[i].lods.items[k].mesh);
}

size_t lv_model_bytes(const lv_model *model) {
    size_t bytes = sizeof *model + model->vertices.capacity * sizeof(lv_vertex) + lv_arena_bytes(&model->arena) +
                   model->submeshes.capacity * sizeof(lv_submesh) + model->parts.capacity * sizeof(lv_model_part);
    for (size_t i = 0; i < model->submeshes.count; i++)
        bytes += model->submeshes.items[i].indices.capacity * sizeof(uint32_t);
    for (size_t i = 0; i < model->parts.count; i++) {
        const lv_model_part *part = &model->parts.items[i];
        bytes += part->lods.capacity * sizeof(lv_lod);
        for (size_t k = 0; k < part->lods.count; k++)
            bytes += lv_model_bytes(&part->lods.items[k].mesh) - sizeof(lv_model); // which is inside the lv_lod
    }
    return bytes + (model->next_lod ? lv_model_bytes(model->next_lod) : 0);
}

void lv_model_free(lv_model *model) {
    free(model->meshes.items);
    for (size_t i = 0; i < model->parts.count; i++)
        free_part(&model->parts.items[i]);
    free(model->parts.items);
    free(model->lights.items);
    free(model->portals.items);
    lv_arena_free(&model->arena);
    for (size_t i = 0; i < model->submeshes.count; i++)
        free(model->submeshes.items[i].indices.items);
    free(model->submeshes.items);
    free(model->vertices.items);
    if (model->next_lod)
        lv_model_free(model->next_lod);
    free(model->next_lod);
    *model = (lv_model){0};
}
