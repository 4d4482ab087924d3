#include "physics/triangle_bvh.h"

#include <stdlib.h>

typedef struct lv_float_triangle {
    float corners[3][3];
} float_triangle;

static lv_vec3 to_vec3(const float v[3]) {
    return (lv_vec3){v[0], v[1], v[2]};
}

static lv_triangle triangle_of(const lv_triangle_bvh *bvh, size_t index) {
    const float_triangle *t = &bvh->triangles.items[index];
    return (lv_triangle){{to_vec3(t->corners[0]), to_vec3(t->corners[1]), to_vec3(t->corners[2])}};
}

static bool add_submesh(lv_triangle_bvh *bvh, const lv_model *mesh, const lv_submesh *submesh,
                        const lv_model_part *part) {
    if (!LV_RESERVE(&bvh->triangles, submesh->indices.count / 3))
        return false;
    for (size_t i = 0; i < submesh->indices.count; i += 3) {
        float_triangle *added = &bvh->triangles.items[bvh->triangles.count];
        for (size_t k = 0; k < 3; k++) {
            const lv_vec3 p = lv_part_position(part, &mesh->vertices.items[submesh->indices.items[i + k]]);
            added->corners[k][0] = (float)p.x;
            added->corners[k][1] = (float)p.y;
            added->corners[k][2] = (float)p.z;
        }
        const lv_triangle triangle = triangle_of(bvh, bvh->triangles.count);
        bvh->triangles.count += lv_triangle_has_area(&triangle);
    }
    return true;
}

static bool add_mesh(lv_triangle_bvh *bvh, const lv_model *mesh, const lv_model_part *part, bool with_soft_parts) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        if ((with_soft_parts || !mesh->submeshes.items[i].material.no_collision) &&
            !add_submesh(bvh, mesh, &mesh->submeshes.items[i], part))
            return false;
    return true;
}

static lv_aabb box_of(const void *bvh, size_t index) {
    const lv_triangle triangle = triangle_of(bvh, index);
    return lv_triangle_bounds(&triangle);
}

bool lv_triangle_bvh_build(lv_triangle_bvh *bvh, const lv_model *model, bool with_soft_parts) {
    bool ok = add_mesh(bvh, model, &LV_IDENTITY_PART, with_soft_parts);
    for (size_t i = 0; ok && i < model->parts.count; i++) {
        const lv_model_part *part = &model->parts.items[i];
        ok = add_mesh(bvh, &part->lods.items[0].mesh, part, with_soft_parts);
    }
    return ok && lv_bvh_build(&bvh->tree, bvh->triangles.count, box_of, bvh);
}

void lv_triangle_bvh_free(lv_triangle_bvh *bvh) {
    free(bvh->triangles.items);
    lv_bvh_free(&bvh->tree);
    *bvh = (lv_triangle_bvh){0};
}

size_t lv_triangle_bvh_bytes(const lv_triangle_bvh *bvh) {
    return bvh->triangles.capacity * sizeof(float_triangle) + lv_bvh_bytes(&bvh->tree);
}

typedef struct triangle_query {
    const lv_triangle_bvh *bvh;
    lv_triangle_visitor *visit;
    void *context;
} triangle_query;

static void visit_index(void *context, size_t index) {
    const triangle_query *query = context;
    const lv_triangle triangle = triangle_of(query->bvh, index);
    query->visit(query->context, &triangle);
}

void lv_triangle_bvh_query_box(const lv_triangle_bvh *bvh, lv_aabb box, lv_triangle_visitor *visit, void *context) {
    lv_bvh_query_box(&bvh->tree, box, visit_index, &(triangle_query){bvh, visit, context});
}

typedef struct ray_query {
    lv_ray ray; // it ends at the nearest hit so far
    bool has_hit;
    lv_triangle hit;
} ray_query;

static void test_triangle(void *context, const lv_triangle *triangle) {
    ray_query *query = context;
    const double distance = lv_triangle_ray(triangle, &query->ray);
    if (isinf(distance))
        return;
    query->ray.until = distance;
    query->has_hit = true;
    query->hit = *triangle;
}

double lv_triangle_bvh_ray(const lv_triangle_bvh *bvh, lv_ray ray, lv_triangle *hit) {
    ray_query query = {ray};
    lv_bvh_query_ray(&bvh->tree, &query.ray, visit_index, &(triangle_query){bvh, test_triangle, &query});
    *hit = query.hit;
    return query.has_hit ? query.ray.until : INFINITY;
}
