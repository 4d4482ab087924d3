#include "tools/export/t_junctions.h"

#include <stdlib.h>

void lv_t_junctions_add(lv_t_junctions *t_junctions, lv_vec2 corner) {
    t_junctions->out_of_memory |= !LV_PUSH(&t_junctions->corners, corner);
}

static lv_aabb box_of_corner(const void *t_junctions, size_t index) {
    const lv_vec2 corner = ((const lv_t_junctions *)t_junctions)->corners.items[index];
    return lv_aabb_from_rect(lv_rect_grow((lv_rect){corner, corner}, LV_WELD_DISTANCE), 0, 0);
}

void lv_t_junctions_index(lv_t_junctions *t_junctions) {
    t_junctions->out_of_memory |=
        !lv_bvh_build(&t_junctions->tree, t_junctions->corners.count, box_of_corner, t_junctions);
}

typedef struct edge_search {
    lv_t_junctions *t_junctions;
    lv_vec2 from, to;
} edge_search;

static void add_if_on_edge(void *context, size_t index) {
    const edge_search *edge = context;
    const lv_vec2 corner = edge->t_junctions->corners.items[index];
    const double along = lv_vec2_distance(corner, edge->from);
    if (along > LV_WELD_DISTANCE && lv_vec2_distance(corner, edge->to) > LV_WELD_DISTANCE &&
        lv_vec2_length(lv_vec2_to_segment(corner, edge->from, edge->to)) < LV_WELD_DISTANCE)
        edge->t_junctions->out_of_memory |=
            !LV_PUSH(&edge->t_junctions->fractions, along / lv_vec2_distance(edge->from, edge->to));
}

// Finds the corners that lie on one edge of a triangle, and leaves them in `fractions`, in order. Returns true if there
// are any.
static bool find_corners(lv_t_junctions *t_junctions, const lv_triangle *t, int edge_index) {
    edge_search edge = {t_junctions, lv_vec3_xy(t->corners[edge_index]), lv_vec3_xy(t->corners[(edge_index + 1) % 3])};
    t_junctions->fractions.count = 0;
    lv_bvh_query_box(&t_junctions->tree, lv_aabb_from_rect(lv_rect_between(edge.from, edge.to), -1, 1), add_if_on_edge,
                     &edge);
    lv_sort_doubles(t_junctions->fractions.items, t_junctions->fractions.count);
    return t_junctions->fractions.count > 0;
}

void lv_t_junctions_split(lv_t_junctions *t_junctions, const lv_triangle *t, lv_triangle_visitor *visit,
                          void *context) {
    if (!t_junctions->corners.count ||
        !(find_corners(t_junctions, t, 0) || find_corners(t_junctions, t, 1) || find_corners(t_junctions, t, 2))) {
        visit(context, t);
        return;
    }
    const lv_vec3 centroid = lv_vec3_lerp(lv_vec3_lerp(t->corners[0], t->corners[1], 0.5), t->corners[2], 1.0 / 3);
    for (int edge_index = 0; edge_index < 3; edge_index++) {
        const lv_vec3 from = t->corners[edge_index], to = t->corners[(edge_index + 1) % 3];
        lv_vec3 last = from;
        find_corners(t_junctions, t, edge_index);
        for (size_t i = 0; i <= t_junctions->fractions.count; i++) {
            const lv_vec3 next =
                i < t_junctions->fractions.count ? lv_vec3_lerp(from, to, t_junctions->fractions.items[i]) : to;
            if (lv_vec3_distance(last, next) > LV_WELD_DISTANCE)
                visit(context, &(lv_triangle){{last, next, centroid}});
            last = next;
        }
    }
}

void lv_t_junctions_free(lv_t_junctions *t_junctions) {
    free(t_junctions->corners.items);
    free(t_junctions->fractions.items);
    lv_bvh_free(&t_junctions->tree);
    *t_junctions = (lv_t_junctions){0};
}
