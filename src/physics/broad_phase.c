#include "physics/broad_phase.h"

#include <stdlib.h>

enum { TICKS_A_TREE = 30 }; // after which it is built afresh

typedef struct census {
    lv_neighbours *found;
    lv_ball *balls;
    bool out_of_memory;
} census;

static lv_box reach_of(const void *neighbours, size_t index) {
    return ((const lv_neighbours *)neighbours)->reaches.items[index];
}

static void note_pair(void *context, size_t a, size_t b) {
    census *c = context;
    if (lv_box_touches(reach_of(c->found, a), reach_of(c->found, b)) && !c->balls[a].is_gone && !c->balls[b].is_gone)
        c->out_of_memory |= !LV_PUSH(&c->found->pairs, (lv_ball_pair){&c->balls[a], &c->balls[b]});
}

bool lv_neighbours_find(lv_neighbours *n, lv_ball *balls, size_t count) {
    const bool is_stale = count != n->reaches.count || n->ticks++ % TICKS_A_TREE == 0;
    n->reaches.count = n->pairs.count = 0;
    if (!LV_RESERVE(&n->reaches, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const lv_sphere now = {balls[i].motion.frame.origin, balls[i].radius + LV_TOUCHING};
        const lv_sphere then = {lv_vec3_add(now.centre, lv_ball_intent(&balls[i])), now.radius};
        n->reaches.items[i] = lv_box_union(lv_box_round(now), lv_box_round(then));
    }
    if (is_stale)
        lv_box_tree_free(&n->tree);
    if (is_stale && !lv_box_tree_build(&n->tree, count, reach_of, n))
        return false;
    n->reaches.count = count;
    lv_box_tree_refit(&n->tree, reach_of, n);
    census c = {n, balls};
    lv_box_tree_pairs(&n->tree, note_pair, &c);
    return !c.out_of_memory;
}

void lv_neighbours_free(lv_neighbours *n) {
    free(n->pairs.items);
    free(n->reaches.items);
    lv_box_tree_free(&n->tree);
}
