#include "tools/export/t_junctions.h"

#include <stdlib.h>

void lv_stitches_add(lv_stitches *s, lv_vec2 corner) {
    s->out_of_memory |= !LV_PUSH(&s->corners, corner);
}

static lv_box box_of_corner(const void *stitches, size_t index) {
    const lv_vec2 corner = ((const lv_stitches *)stitches)->corners.items[index];
    return lv_box_over(lv_rect_grow((lv_rect){corner, corner}, LV_SAME_POINT), 0, 0);
}

void lv_stitches_file(lv_stitches *s) {
    s->out_of_memory |= !lv_box_tree_build(&s->tree, s->corners.count, box_of_corner, s);
}

typedef struct side {
    lv_stitches *stitches;
    lv_vec2 from, to;
} side;

static void offer_corner(void *context, size_t index) {
    const side *s = context;
    const lv_vec2 corner = s->stitches->corners.items[index];
    const double along = lv_vec2_distance(corner, s->from);
    if (along > LV_SAME_POINT && lv_vec2_distance(corner, s->to) > LV_SAME_POINT &&
        lv_vec2_length(lv_vec2_to_segment(corner, s->from, s->to)) < LV_SAME_POINT)
        s->stitches->out_of_memory |= !LV_PUSH(&s->stitches->shares, along / lv_vec2_distance(s->from, s->to));
}

// Leaves them in `shares`, in order, and tells whether there are any.
static bool find_corners(lv_stitches *stitches, const lv_triangle *t, int which) {
    side s = {stitches, lv_vec3_xy(t->corners[which]), lv_vec3_xy(t->corners[(which + 1) % 3])};
    stitches->shares.count = 0;
    lv_box_tree_near(&stitches->tree, lv_box_over(lv_rect_between(s.from, s.to), -1, 1), offer_corner, &s);
    lv_sort_numbers(stitches->shares.items, stitches->shares.count);
    return stitches->shares.count > 0;
}

void lv_stitch(lv_stitches *s, const lv_triangle *t, lv_triangle_visitor *visit, void *context) {
    if (!s->corners.count || !(find_corners(s, t, 0) || find_corners(s, t, 1) || find_corners(s, t, 2))) {
        visit(context, t);
        return;
    }
    const lv_vec3 hub = lv_vec3_mix(lv_vec3_mix(t->corners[0], t->corners[1], 0.5), t->corners[2], 1.0 / 3);
    for (int which = 0; which < 3; which++) {
        const lv_vec3 from = t->corners[which], to = t->corners[(which + 1) % 3];
        lv_vec3 last = from;
        find_corners(s, t, which);
        for (size_t i = 0; i <= s->shares.count; i++) {
            const lv_vec3 next = i < s->shares.count ? lv_vec3_mix(from, to, s->shares.items[i]) : to;
            if (lv_vec3_distance(last, next) > LV_SAME_POINT)
                visit(context, &(lv_triangle){{last, next, hub}});
            last = next;
        }
    }
}

void lv_stitches_free(lv_stitches *s) {
    free(s->corners.items);
    free(s->shares.items);
    lv_box_tree_free(&s->tree);
    *s = (lv_stitches){0};
}
