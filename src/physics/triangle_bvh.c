#include "physics/triangle_bvh.h"

#include <stdlib.h>

typedef struct lv_small_triangle {
    float corners[3][3];
} small_triangle;

static lv_vec3 widen(const float v[3]) {
    return (lv_vec3){v[0], v[1], v[2]};
}

static lv_triangle triangle_of(const lv_triangle_bvh *shape, size_t index) {
    const small_triangle *t = &shape->triangles.items[index];
    return (lv_triangle){{widen(t->corners[0]), widen(t->corners[1]), widen(t->corners[2])}};
}

static bool add_submesh(lv_triangle_bvh *shape, const lv_model *mesh, const lv_submesh *submesh,
                        const lv_model_part *part) {
    if (!LV_RESERVE(&shape->triangles, submesh->indices.count / 3))
        return false;
    for (size_t i = 0; i < submesh->indices.count; i += 3) {
        small_triangle *added = &shape->triangles.items[shape->triangles.count];
        for (size_t k = 0; k < 3; k++) {
            const lv_vec3 p = lv_part_position(part, &mesh->vertices.items[submesh->indices.items[i + k]]);
            added->corners[k][0] = (float)p.x;
            added->corners[k][1] = (float)p.y;
            added->corners[k][2] = (float)p.z;
        }
        const lv_triangle triangle = triangle_of(shape, shape->triangles.count);
        shape->triangles.count += lv_triangle_has_area(&triangle);
    }
    return true;
}

static bool add_mesh(lv_triangle_bvh *shape, const lv_model *mesh, const lv_model_part *part, bool with_soft_parts) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        if ((with_soft_parts || !mesh->submeshes.items[i].material.is_soft) &&
            !add_submesh(shape, mesh, &mesh->submeshes.items[i], part))
            return false;
    return true;
}

static lv_aabb box_of(const void *shape, size_t index) {
    const lv_triangle triangle = triangle_of(shape, index);
    return lv_triangle_bounds(&triangle);
}

bool lv_triangle_bvh_build(lv_triangle_bvh *shape, const lv_model *model, bool with_soft_parts) {
    bool ok = add_mesh(shape, model, &LV_UNMOVED_PART, with_soft_parts);
    for (size_t i = 0; ok && i < model->parts.count; i++) {
        const lv_model_part *part = &model->parts.items[i];
        ok = add_mesh(shape, &part->lods.items[0].mesh, part, with_soft_parts);
    }
    return ok && lv_bvh_build(&shape->tree, shape->triangles.count, box_of, shape);
}

void lv_triangle_bvh_free(lv_triangle_bvh *shape) {
    free(shape->triangles.items);
    lv_bvh_free(&shape->tree);
    *shape = (lv_triangle_bvh){0};
}

size_t lv_triangle_bvh_bytes(const lv_triangle_bvh *shape) {
    return shape->triangles.capacity * sizeof(small_triangle) + lv_bvh_bytes(&shape->tree);
}

typedef struct relay {
    const lv_triangle_bvh *shape;
    lv_triangle_visitor *visit;
    void *context;
} relay;

static void pass_on(void *context, size_t index) {
    const relay *r = context;
    const lv_triangle triangle = triangle_of(r->shape, index);
    r->visit(r->context, &triangle);
}

void lv_triangle_bvh_query_box(const lv_triangle_bvh *shape, lv_aabb box, lv_triangle_visitor *visit, void *context) {
    lv_bvh_query_box(&shape->tree, box, pass_on, &(relay){shape, visit, context});
}

typedef struct cast {
    lv_ray ray; // it ends at the nearest so far
    bool has_met;
    lv_triangle met;
} cast;

static void try_triangle(void *context, const lv_triangle *triangle) {
    cast *c = context;
    const double at = lv_triangle_ray(triangle, &c->ray);
    if (isinf(at))
        return;
    c->ray.until = at;
    c->has_met = true;
    c->met = *triangle;
}

double lv_triangle_bvh_ray(const lv_triangle_bvh *shape, lv_ray ray, lv_triangle *met) {
    cast c = {ray};
    lv_bvh_query_ray(&shape->tree, &c.ray, pass_on, &(relay){shape, try_triangle, &c});
    *met = c.met;
    return c.has_met ? c.ray.until : INFINITY;
}
