#include "visibility/cluster_lod.h"

#include <stdlib.h>
#include <string.h>

// A top-down view is measured, so it keeps every outline: with whole models if it is small, and else with the proxies
// of leaves, until a house is about a pixel wide.
#define MAX_NEAR_TOP_AREA 8e6 // square metres
#define MAX_EXACT_TOP_PIXEL 8.0

#define BUDGET_FRACTION 0.65 // of the quality's triangles, that clusters aim to stay under
#define MIN_BIAS 0.4         // to which distances may shrink for that

typedef struct lv_cluster_choice {
    const lv_cluster *node;
    bool is_near;
} choice;

typedef struct selection {
    lv_cluster_lod *lod;
    lv_stream *stream;
    const lv_clusters *clusters;
    const lv_draw_list *list;
    double bias;
    lv_rect range;
    bool out_of_memory;
} selection;

static bool may_be_seen(const selection *s, lv_aabb box) {
    return lv_rects_overlap(lv_aabb_rect(box), s->range) && lv_draw_list_may_show(s->list, box);
}

static bool wants_proxy(const selection *s, const lv_cluster *node, double distance) {
    const lv_view *view = &s->list->view;
    const double pixel = lv_view_pixel_size(view, distance);
    if (view->is_top && pixel < MAX_EXACT_TOP_PIXEL)
        return node->level == 0 && 4 * view->half_size.x * view->half_size.y > MAX_NEAR_TOP_AREA;
    return pixel >= s->bias * lv_cluster_pixel(node);
}

// Going by a typical house at each level.
static double estimate_triangles(const selection *s, const lv_cluster *node) {
    static const double per_member[] = {20, 20, 13, 5, 4, 3, 1}, per_near_member = 100;
    if (!may_be_seen(s, node->bounds))
        return 0;
    const double distance = lv_aabb_distance(node->bounds, s->list->view.eye);
    const double passes = 1 + (!node->proxy.is_shadowless && distance < s->list->shadows.range);
    if (wants_proxy(s, node, distance))
        return passes * node->count * per_member[lv_clamp_int(node->level, 0, LV_COUNT(per_member) - 1)];
    double sum = node->level == 0 ? passes * node->count * per_near_member : 0;
    for (size_t i = 0; i < node->child_count; i++)
        sum += estimate_triangles(s, &s->clusters->nodes.items[node->first_child + i]);
    return sum;
}

// In a dense city each level takes over sooner. The bias is found by bisection, so it changes smoothly with the view.
static void fit_budget(selection *s, const lv_quality *quality) {
    const lv_cluster *root = lv_clusters_root(s->clusters);
    const double budget = BUDGET_FRACTION * (double)quality->max_triangles;
    double fits = MIN_BIAS, exceeds = s->bias;
    if (s->list->view.is_top || estimate_triangles(s, root) <= budget)
        return;
    for (int step = 0; step < 6; step++) {
        s->bias = (fits + exceeds) / 2;
        *(estimate_triangles(s, root) <= budget ? &fits : &exceeds) = s->bias;
    }
    s->bias = fits;
}

static void choose(selection *s, const lv_cluster *node, bool is_near) {
    s->out_of_memory |= !LV_PUSH(&s->lod->choices, (choice){node, is_near});
}

// With `may_request`, whatever is missing is requested.
static bool has_members(const selection *s, const lv_cluster *leaf, bool may_request) {
    bool has_all = true;
    for (size_t i = leaf->first; i < leaf->first + leaf->count && (has_all || may_request); i++) {
        const lv_cluster_member *member = &s->clusters->members[i];
        const lv_vec2 at = lv_vec3_xy(member->instance.transform.origin);
        const double distance = lv_aabb_distance(member->bounds, s->list->view.eye);
        if (!may_be_seen(s, member->bounds))
            continue;
        const lv_block_range under = lv_grid_blocks_under(lv_world_grid(s->stream->world), (lv_rect){at, at});
        has_all &= may_request ? lv_stream_model(s->stream, member->instance.model, distance) != NULL
                               : lv_stream_has_model(s->stream, member->instance.model);
        has_all &= !may_request || lv_stream_block(s->stream, under.first_bx, under.first_by, false, distance);
    }
    return has_all;
}

static void choose_loaded_children(selection *s, const lv_cluster *node) {
    if (node->level == 0 && has_members(s, node, false))
        choose(s, node, true);
    for (size_t i = 0; i < node->child_count; i++) {
        const lv_cluster *child = &s->clusters->nodes.items[node->first_child + i];
        if (may_be_seen(s, child->bounds) && lv_stream_has_model(s->stream, child->proxy.model))
            choose(s, child, false);
    }
}

// Returns true if all of the node that is in view will be drawn.
static bool select_node(selection *s, const lv_cluster *node) {
    if (!may_be_seen(s, node->bounds))
        return true;
    const double distance = lv_aabb_distance(node->bounds, s->list->view.eye);
    const size_t before = s->lod->choices.count;
    if (wants_proxy(s, node, distance)) {
        const bool is_loaded = lv_stream_model(s->stream, node->proxy.model, distance) != NULL;
        if (is_loaded)
            choose(s, node, false);
        else
            choose_loaded_children(s, node);
        return is_loaded;
    }
    bool is_whole = node->level > 0 || has_members(s, node, true);
    if (node->level == 0)
        choose(s, node, true);
    for (size_t i = 0; i < node->child_count; i++)
        is_whole &= select_node(s, &s->clusters->nodes.items[node->first_child + i]);
    if (is_whole || !lv_stream_has_model(s->stream, node->proxy.model))
        return is_whole;
    s->lod->choices.count = before;
    choose(s, node, false);
    return true;
}

bool lv_cluster_lod_select(lv_cluster_lod *lod, lv_stream *stream, const lv_draw_list *list, const lv_quality *quality,
                           lv_rect range) {
    selection s = {lod, stream, lv_world_clusters(stream->world), list, lv_min(quality->lod_bias, 1), range};
    lod->choices.count = lod->proxies.count = 0;
    lod->near = LV_EMPTY_RECT;
    if (!s.clusters || !s.clusters->nodes.count)
        return true;
    if (!LV_RESERVE(&lod->is_near, s.clusters->nodes.count))
        return false;
    memset(lod->is_near.items, 0, s.clusters->nodes.count * sizeof(bool));
    fit_budget(&s, quality);
    select_node(&s, lv_clusters_root(s.clusters));
    for (size_t i = 0; i < lod->choices.count; i++) {
        const choice c = lod->choices.items[i];
        lod->is_near.items[c.node - s.clusters->nodes.items] = c.is_near;
        lod->near = c.is_near ? lv_rect_union(lod->near, lv_aabb_rect(c.node->bounds)) : lod->near;
        s.out_of_memory |= !c.is_near && !LV_PUSH(&lod->proxies, c.node);
    }
    return !s.out_of_memory;
}

void lv_cluster_lod_free(lv_cluster_lod *lod) {
    free(lod->choices.items);
    free(lod->proxies.items);
    free(lod->is_near.items);
}
