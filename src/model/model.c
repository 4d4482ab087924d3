#include "model/model.h"

#include <stdlib.h>

static bool same_material(const lv_material *a, const lv_material *b) {
    return a->texture == b->texture && a->blend == b->blend && a->cutoff == b->cutoff && a->glow == b->glow &&
           a->clamp == b->clamp && a->two_sided == b->two_sided;
}

static lv_model_part *part_for(lv_model *model, const lv_material *material) {
    for (size_t i = model->parts.count; i--;)
        if (same_material(&model->parts.items[i].material, material))
            return &model->parts.items[i];
    return LV_PUSH(&model->parts, (lv_model_part){.material = *material}) ? &model->parts.items[model->parts.count - 1]
                                                                          : NULL;
}

void lv_model_add(lv_model *model, const lv_material *material, const lv_vertex *corners, size_t count) {
    if (count < 3)
        return;
    lv_model_part *part = part_for(model, material);
    if (!part || !LV_RESERVE(&model->vertices, count) || !LV_RESERVE(&part->indices, 3 * (count - 2))) {
        model->out_of_memory = true;
        return;
    }
    const uint32_t first = (uint32_t)model->vertices.count;
    if (!first)
        model->bounds = LV_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        const float *p = corners[i].position;
        model->bounds = lv_box_include(model->bounds, (lv_vec3){p[0], p[1], p[2]});
        model->vertices.items[model->vertices.count++] = corners[i];
    }
    for (uint32_t i = 2; i < count; i++) {
        part->indices.items[part->indices.count++] = first;
        part->indices.items[part->indices.count++] = first + i - 1;
        part->indices.items[part->indices.count++] = first + i;
    }
}

void lv_model_free(lv_model *model) {
    for (size_t i = 0; i < model->parts.count; i++)
        free(model->parts.items[i].indices.items);
    free(model->parts.items);
    free(model->vertices.items);
    if (model->simpler)
        lv_model_free(model->simpler);
    free(model->simpler);
    *model = (lv_model){0};
}
