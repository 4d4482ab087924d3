#include "tools/export/t_junctions.h"

#include <stdlib.h>

void lv_t_junctions_add(lv_t_junctions *s, lv_vec2 corner) {
    s->out_of_memory |= !LV_PUSH(&s->corners, corner);
}

static lv_aabb box_of_corner(const void *t_junctions, size_t index) {
    const lv_vec2 corner = ((const lv_t_junctions *)t_junctions)->corners.items[index];
    return lv_aabb_from_rect(lv_rect_grow((lv_rect){corner, corner}, LV_SAME_POINT), 0, 0);
}

void lv_t_junctions_index(lv_t_junctions *s) {
    s->out_of_memory |= !lv_bvh_build(&s->tree, s->corners.count, box_of_corner, s);
}

typedef struct side {
    lv_t_junctions *t_junctions;
    lv_vec2 from, to;
} side;

static void offer_corner(void *context, size_t index) {
    const side *s = context;
    const lv_vec2 corner = s->t_junctions->corners.items[index];
    const double along = lv_vec2_distance(corner, s->from);
    if (along > LV_SAME_POINT && lv_vec2_distance(corner, s->to) > LV_SAME_POINT &&
        lv_vec2_length(lv_vec2_to_segment(corner, s->from, s->to)) < LV_SAME_POINT)
        s->t_junctions->out_of_memory |= !LV_PUSH(&s->t_junctions->fractions, along / lv_vec2_distance(s->from, s->to));
}

// Leaves them in `fractions`, in order, and tells whether there are any.
static bool find_corners(lv_t_junctions *t_junctions, const lv_triangle *t, int which) {
    side s = {t_junctions, lv_vec3_xy(t->corners[which]), lv_vec3_xy(t->corners[(which + 1) % 3])};
    t_junctions->fractions.count = 0;
    lv_bvh_query_box(&t_junctions->tree, lv_aabb_from_rect(lv_rect_between(s.from, s.to), -1, 1), offer_corner, &s);
    lv_sort_numbers(t_junctions->fractions.items, t_junctions->fractions.count);
    return t_junctions->fractions.count > 0;
}

void lv_t_junctions_split(lv_t_junctions *s, const lv_triangle *t, lv_triangle_visitor *visit, void *context) {
    if (!s->corners.count || !(find_corners(s, t, 0) || find_corners(s, t, 1) || find_corners(s, t, 2))) {
        visit(context, t);
        return;
    }
    const lv_vec3 hub = lv_vec3_lerp(lv_vec3_lerp(t->corners[0], t->corners[1], 0.5), t->corners[2], 1.0 / 3);
    for (int which = 0; which < 3; which++) {
        const lv_vec3 from = t->corners[which], to = t->corners[(which + 1) % 3];
        lv_vec3 last = from;
        find_corners(s, t, which);
        for (size_t i = 0; i <= s->fractions.count; i++) {
            const lv_vec3 next = i < s->fractions.count ? lv_vec3_lerp(from, to, s->fractions.items[i]) : to;
            if (lv_vec3_distance(last, next) > LV_SAME_POINT)
                visit(context, &(lv_triangle){{last, next, hub}});
            last = next;
        }
    }
}

void lv_t_junctions_free(lv_t_junctions *s) {
    free(s->corners.items);
    free(s->fractions.items);
    lv_bvh_free(&s->tree);
    *s = (lv_t_junctions){0};
}
