#include "physics/broad_phase.h"

#include <stdlib.h>

enum { TICKS_A_TREE = 30 }; // after which it is built afresh

typedef struct census {
    lv_broad_phase *found;
    lv_ball *balls;
    bool out_of_memory;
} census;

static lv_aabb reach_of(const void *neighbours, size_t index) {
    return ((const lv_broad_phase *)neighbours)->reaches.items[index];
}

static void note_pair(void *context, size_t a, size_t b) {
    census *c = context;
    if (lv_aabb_overlaps(reach_of(c->found, a), reach_of(c->found, b)) && !c->balls[a].is_gone && !c->balls[b].is_gone)
        c->out_of_memory |= !LV_PUSH(&c->found->pairs, (lv_ball_pair){&c->balls[a], &c->balls[b]});
}

bool lv_broad_phase_find(lv_broad_phase *n, lv_ball *balls, size_t count) {
    const bool is_stale = count != n->reaches.count || n->ticks++ % TICKS_A_TREE == 0;
    n->reaches.count = n->pairs.count = 0;
    if (!LV_RESERVE(&n->reaches, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const lv_sphere now = {balls[i].motion.transform.origin, balls[i].radius + LV_TOUCHING};
        const lv_sphere then = {lv_vec3_add(now.centre, lv_ball_intent(&balls[i])), now.radius};
        n->reaches.items[i] = lv_aabb_union(lv_aabb_round(now), lv_aabb_round(then));
    }
    if (is_stale)
        lv_bvh_free(&n->tree);
    if (is_stale && !lv_bvh_build(&n->tree, count, reach_of, n))
        return false;
    n->reaches.count = count;
    lv_bvh_refit(&n->tree, reach_of, n);
    census c = {n, balls};
    lv_bvh_pairs(&n->tree, note_pair, &c);
    return !c.out_of_memory;
}

void lv_broad_phase_free(lv_broad_phase *n) {
    free(n->pairs.items);
    free(n->reaches.items);
    lv_bvh_free(&n->tree);
}
