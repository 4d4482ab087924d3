#include "render/model_store.h"

#include <stdlib.h>

// No texture id uses these bits.
#define CLAMPED_BIT ((uint64_t)1 << 62)
#define CUT_OUT_BIT ((uint64_t)1 << 61)

static bool find_texture(lv_model_store *store, const lv_material *material, GLuint *texture, lv_error *err) {
    const double cutoff = material->blend == LV_BLEND_OPAQUE ? material->cutoff : 0;
    const uint64_t key = material->texture | (material->clamp ? CLAMPED_BIT : 0) | (cutoff > 0 ? CUT_OUT_BIT : 0);
    GLuint *stored = lv_map_get(&store->textures, key);
    if (!stored) {
        lv_image image;
        stored = calloc(1, sizeof *stored);
        if (!stored || !lv_map_put(&store->textures, key, stored)) {
            free(stored);
            return lv_out_of_memory(err);
        }
        if (!lv_world_texture(store->world, material->texture, &image, err))
            return false;
        *stored = lv_gl_cut_out_texture(&store->setup, LV_UNIT_TEXTURE, &image,
                                        material->clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT, cutoff);
    }
    *texture = *stored;
    return true;
}

static void upload_vertices(lv_gpu_model *gpu, const lv_model *model) {
    static const lv_gl_attribute attributes[LV_INSTANCE_LOCATION] = {
        {3, GL_FLOAT, false, offsetof(lv_vertex, position)},
        {3, GL_FLOAT, false, offsetof(lv_vertex, normal)},
        {2, GL_FLOAT, false, offsetof(lv_vertex, uv)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(lv_vertex, colour)},
    };
    glGenVertexArrays(1, &gpu->layout);
    glBindVertexArray(gpu->layout);
    glGenBuffers(1, &gpu->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(model->vertices.count * sizeof(lv_vertex)), model->vertices.items,
                 GL_STATIC_DRAW);
    lv_gl_attributes(0, attributes, LV_COUNT(attributes), sizeof(lv_vertex), 0);
}

static bool upload_parts(lv_model_store *store, lv_gpu_model *gpu, const lv_model *model, lv_error *err) {
    size_t bytes = 0;
    for (size_t i = 0; i < model->parts.count; i++)
        bytes += model->parts.items[i].indices.count * sizeof(uint32_t);
    glGenBuffers(1, &gpu->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_STATIC_DRAW);
    for (size_t offset = 0; gpu->part_count < model->parts.count; gpu->part_count++) {
        const lv_model_part *part = &model->parts.items[gpu->part_count];
        const size_t size = part->indices.count * sizeof(uint32_t);
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)size, part->indices.items);
        const lv_material *material = &part->material;
        lv_gpu_part *to = &gpu->parts[gpu->part_count];
        *to = (lv_gpu_part){.material = material, .index_count = (GLsizei)part->indices.count, .index_offset = offset};
        if (!find_texture(store, material, &to->texture, err) ||
            (material->detail && store->setup.quality->detail_textures &&
             !find_texture(store, &(lv_material){.texture = material->detail}, &to->detail, err)))
            return false;
        offset += size;
    }
    return true;
}

lv_gpu_model *lv_model_store_get(lv_model_store *store, const lv_model *model, lv_error *err) {
    lv_gpu_model *gpu = lv_map_get(&store->models, (uintptr_t)model);
    if (gpu)
        return gpu;
    gpu = calloc(1, sizeof *gpu + model->parts.count * sizeof gpu->parts[0]);
    if (!gpu || !lv_map_put(&store->models, (uintptr_t)model, gpu)) {
        free(gpu);
        lv_out_of_memory(err);
        return NULL;
    }
    upload_vertices(gpu, model);
    return upload_parts(store, gpu, model, err) ? gpu : NULL;
}

static void free_model(void *model) {
    lv_gpu_model *gpu = model;
    glDeleteVertexArrays(1, &gpu->layout);
    glDeleteBuffers(2, (GLuint[]){gpu->vertices, gpu->indices});
    free(gpu);
}

static void free_texture(void *texture) {
    glDeleteTextures(1, texture);
    free(texture);
}

void lv_model_store_free(lv_model_store *store) {
    lv_map_free(&store->models, free_model);
    lv_map_free(&store->textures, free_texture);
}
