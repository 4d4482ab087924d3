#include "physics/broad_phase.h"

#include <stdlib.h>

enum { REBUILD_INTERVAL = 30 }; // ticks between rebuilds of the tree, which is only refitted in between

typedef struct pair_search {
    lv_broad_phase *broad_phase;
    lv_ball *balls;
    bool out_of_memory;
} pair_search;

static lv_aabb swept_box(const void *broad_phase, size_t index) {
    return ((const lv_broad_phase *)broad_phase)->swept_boxes.items[index];
}

static void add_pair(void *context, size_t a, size_t b) {
    pair_search *search = context;
    if (lv_aabb_overlaps(swept_box(search->broad_phase, a), swept_box(search->broad_phase, b)) &&
        !search->balls[a].is_gone && !search->balls[b].is_gone)
        search->out_of_memory |=
            !LV_PUSH(&search->broad_phase->pairs, (lv_ball_pair){&search->balls[a], &search->balls[b]});
}

bool lv_broad_phase_find(lv_broad_phase *broad_phase, lv_ball *balls, size_t count) {
    const bool is_stale = count != broad_phase->swept_boxes.count || broad_phase->ticks++ % REBUILD_INTERVAL == 0;
    broad_phase->swept_boxes.count = broad_phase->pairs.count = 0;
    if (!LV_RESERVE(&broad_phase->swept_boxes, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const lv_sphere start = {balls[i].motion.transform.origin, balls[i].radius + LV_CONTACT_TOLERANCE};
        const lv_sphere end = {lv_vec3_add(start.centre, lv_ball_predicted_move(&balls[i])), start.radius};
        broad_phase->swept_boxes.items[i] = lv_aabb_union(lv_aabb_around(start), lv_aabb_around(end));
    }
    if (is_stale)
        lv_bvh_free(&broad_phase->tree);
    if (is_stale && !lv_bvh_build(&broad_phase->tree, count, swept_box, broad_phase))
        return false;
    broad_phase->swept_boxes.count = count;
    lv_bvh_refit(&broad_phase->tree, swept_box, broad_phase);
    pair_search search = {broad_phase, balls};
    lv_bvh_pairs(&broad_phase->tree, add_pair, &search);
    return !search.out_of_memory;
}

void lv_broad_phase_free(lv_broad_phase *broad_phase) {
    free(broad_phase->pairs.items);
    free(broad_phase->swept_boxes.items);
    lv_bvh_free(&broad_phase->tree);
}
