#include "model/model.h"

#include <stdlib.h>
#include <string.h>

static bool same_material(const lv_material *a, const lv_material *b) {
    return a->texture == b->texture && a->blend == b->blend && a->cutoff == b->cutoff && a->glow == b->glow &&
           lv_texture_sampler_equal(a->sampler, b->sampler) && a->emissive_texture == b->emissive_texture &&
           memcmp(&a->emissive, &b->emissive, sizeof a->emissive) == 0 && a->two_sided == b->two_sided &&
           a->has_back == b->has_back && a->inverse_alpha == b->inverse_alpha && a->is_soft == b->is_soft &&
           a->detail == b->detail && a->detail_repeats == b->detail_repeats;
}

static lv_model_part *part_for(lv_model *model, const lv_material *material) {
    for (size_t i = model->parts.count; i--;)
        if (same_material(&model->parts.items[i].material, material))
            return &model->parts.items[i];
    return LV_PUSH(&model->parts, (lv_model_part){.material = *material}) ? &model->parts.items[model->parts.count - 1]
                                                                          : NULL;
}

// Adds the vertices, and makes room for their indices. NULL when memory ran out.
static lv_model_part *begin_triangles(lv_model *model, const lv_material *material, const lv_vertex *vertices,
                                      size_t vertex_count, size_t index_count) {
    lv_model_part *part = part_for(model, material);
    if (!part || !LV_RESERVE(&model->vertices, vertex_count) || !LV_RESERVE(&part->indices, index_count)) {
        model->out_of_memory = true;
        return NULL;
    }
    if (lv_model_is_empty(model))
        model->bounds = LV_EMPTY_BOX;
    for (size_t i = 0; i < vertex_count; i++)
        model->vertices.items[model->vertices.count++] = vertices[i];
    return part;
}

static void add_corner(lv_model *model, lv_model_part *part, size_t index) {
    model->bounds = lv_box_include(model->bounds, lv_vertex_position(&model->vertices.items[index]));
    part->indices.items[part->indices.count++] = (uint32_t)index;
}

void lv_model_add(lv_model *model, const lv_material *material, const lv_vertex *corners, size_t count) {
    const size_t first = model->vertices.count;
    lv_model_part *part = count < 3 ? NULL : begin_triangles(model, material, corners, count, 3 * (count - 2));
    for (size_t i = 2; part && i < count; i++) {
        add_corner(model, part, first);
        add_corner(model, part, first + i - 1);
        add_corner(model, part, first + i);
    }
}

void lv_model_add_mesh(lv_model *model, const lv_material *material, const lv_vertex *vertices, size_t vertex_count,
                       const uint32_t *indices, size_t index_count) {
    const size_t first = model->vertices.count;
    lv_model_part *part = index_count ? begin_triangles(model, material, vertices, vertex_count, index_count) : NULL;
    for (size_t i = 0; part && i < index_count; i++)
        add_corner(model, part, first + indices[i]);
}

// A mesh that turns may reach as far in any direction that it can turn to.
static lv_box swept_bounds(const lv_level *level) {
    const lv_box box = level->mesh.bounds;
    if (lv_model_is_empty(&level->mesh))
        return LV_EMPTY_BOX;
    if (level->facing == LV_FACING_FIXED)
        return box;
    const bool keeps_z = level->facing == LV_FACING_ABOUT_Z;
    const double reach = lv_vec3_length((lv_vec3){lv_max(-box.min.x, box.max.x), lv_max(-box.min.y, box.max.y),
                                                  keeps_z ? 0 : lv_max(-box.min.z, box.max.z)});
    return (lv_box){{-reach, -reach, keeps_z ? box.min.z : -reach}, {reach, reach, keeps_z ? box.max.z : reach}};
}

static void free_piece(lv_piece *piece) {
    for (size_t i = 0; i < piece->levels.count; i++)
        lv_model_free(&piece->levels.items[i].mesh);
    free(piece->levels.items);
}

void lv_model_add_piece(lv_model *model, lv_piece piece) {
    lv_box bounds = LV_EMPTY_BOX;
    for (size_t i = 0; i < piece.levels.count; i++)
        bounds = lv_box_union(bounds, swept_bounds(&piece.levels.items[i]));
    const lv_box before = lv_model_is_empty(model) ? LV_EMPTY_BOX : model->bounds;
    if (!lv_box_is_empty(bounds) && LV_PUSH(&model->pieces, piece)) {
        model->bounds = lv_box_union(before, lv_box_place(bounds, piece.frame, 1));
        return;
    }
    model->out_of_memory |= !lv_box_is_empty(bounds);
    free_piece(&piece);
}

static void list_with_simpler(lv_model *whole, lv_model *mesh) {
    for (; mesh; mesh = mesh->simpler) {
        mesh->number = whole->meshes.count;
        whole->out_of_memory |= !LV_PUSH(&whole->meshes, mesh);
    }
}

void lv_model_list_meshes(lv_model *model) {
    list_with_simpler(model, model);
    for (size_t i = 0; i < model->pieces.count; i++)
        for (size_t k = 0; k < model->pieces.items[i].levels.count; k++)
            list_with_simpler(model, &model->pieces.items[i].levels.items[k].mesh);
}

size_t lv_model_bytes(const lv_model *mesh) {
    size_t bytes = sizeof *mesh + mesh->vertices.capacity * sizeof(lv_vertex) + lv_arena_bytes(&mesh->arena) +
                   mesh->parts.capacity * sizeof(lv_model_part);
    for (size_t i = 0; i < mesh->parts.count; i++)
        bytes += mesh->parts.items[i].indices.capacity * sizeof(uint32_t);
    return bytes;
}

void lv_model_free(lv_model *model) {
    free(model->meshes.items);
    for (size_t i = 0; i < model->pieces.count; i++)
        free_piece(&model->pieces.items[i]);
    free(model->pieces.items);
    free(model->lights.items);
    free(model->openings.items);
    lv_arena_free(&model->arena);
    for (size_t i = 0; i < model->parts.count; i++)
        free(model->parts.items[i].indices.items);
    free(model->parts.items);
    free(model->vertices.items);
    if (model->simpler)
        lv_model_free(model->simpler);
    free(model->simpler);
    *model = (lv_model){0};
}
