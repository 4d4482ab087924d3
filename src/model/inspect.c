#include "model/inspect.h"

size_t lv_model_lod_count(const lv_model *model) {
    size_t count = 1;
    while (lv_mesh_lod(model, model, count) != lv_mesh_lod(model, model, count - 1))
        count++;
    for (size_t i = 0; i < model->parts.count; i++)
        count = model->parts.items[i].lods.count > count ? model->parts.items[i].lods.count : count;
    return count;
}

size_t lv_model_lod_triangles(const lv_model *model, size_t level) {
    size_t count = lv_model_triangle_count(lv_mesh_lod(model, model, level));
    for (size_t i = 0; i < model->parts.count; i++)
        count += lv_model_triangle_count(&lv_part_lod(&model->parts.items[i], level)->mesh);
    return count;
}

typedef struct material_search {
    lv_vec3 point, normal;
    double distance;
    const lv_material *nearest;
} material_search;

static void search_mesh(material_search *search, const lv_model *mesh, const lv_model_part *part) {
    for (size_t s = 0; s < mesh->submeshes.count; s++) {
        const lv_submesh *submesh = &mesh->submeshes.items[s];
        for (size_t i = 0; i < submesh->indices.count; i += 3) {
            lv_triangle triangle;
            for (size_t k = 0; k < 3; k++)
                triangle.corners[k] = lv_part_position(part, &mesh->vertices.items[submesh->indices.items[i + k]]);
            const double distance = lv_vec3_dot(lv_triangle_normal(&triangle), search->normal) > 0
                                        ? lv_vec3_distance(lv_triangle_nearest(&triangle, search->point), search->point)
                                        : INFINITY;
            if (distance < search->distance)
                *search = (material_search){search->point, search->normal, distance, &submesh->material};
        }
    }
}

const lv_material *lv_model_material_at(const lv_model *model, lv_vec3 point, lv_vec3 normal, double reach) {
    material_search search = {point, normal, reach};
    search_mesh(&search, model, &LV_IDENTITY_PART);
    for (size_t i = 0; i < model->parts.count; i++)
        search_mesh(&search, &model->parts.items[i].lods.items->mesh, &model->parts.items[i]);
    return search.nearest;
}
