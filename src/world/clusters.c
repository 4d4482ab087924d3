#include "world/clusters.h"

#include <stdlib.h>

enum { MAX_SHADOW_LEVEL = 2 }; // above this, a house is under three pixels wide

// Puts a zero after each bit.
static uint64_t spread(uint32_t value) {
    uint64_t bits = value;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFF;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
}

// The Morton code of the leaf, so that every node's members are together.
uint64_t lv_clusters_order(lv_vec2 origin) {
    return spread((uint32_t)lv_clamp(origin.x / LV_CLUSTER_SIDE, 0, INT32_MAX)) |
           spread((uint32_t)lv_clamp(origin.y / LV_CLUSTER_SIDE, 0, INT32_MAX)) << 1;
}

static uint64_t code_of(const lv_clusters *clusters, size_t member, int level) {
    return lv_clusters_order(lv_vec3_xy(clusters->members[member].instance.transform.origin)) >> 2 * level;
}

// Adds a member or a node to the last node, or else to a new one. Returns that node, or NULL when memory ran out.
static lv_cluster *adopt(lv_clusters *clusters, int level, lv_cluster child) {
    const lv_cluster *last = clusters->nodes.count ? &clusters->nodes.items[clusters->nodes.count - 1] : NULL;
    const bool is_new =
        !last || last->level != level || code_of(clusters, last->first, level) != code_of(clusters, child.first, level);
    if (is_new &&
        !LV_PUSH(&clusters->nodes, (lv_cluster){.bounds = LV_EMPTY_AABB, .level = level, .first = child.first}))
        return NULL;
    lv_cluster *node = &clusters->nodes.items[clusters->nodes.count - 1];
    node->bounds = lv_aabb_union(node->bounds, child.bounds);
    node->count += child.count;
    return node;
}

static bool add_parents(lv_clusters *clusters, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        lv_cluster *parent = adopt(clusters, clusters->nodes.items[i].level + 1, clusters->nodes.items[i]);
        if (!parent)
            return false;
        parent->first_child = parent->child_count++ ? parent->first_child : (uint32_t)i;
    }
    return true;
}

bool lv_clusters_build(lv_clusters *clusters, const lv_grid *grid, lv_cluster_member *members, size_t count,
                       lv_model_id first_proxy) {
    *clusters = (lv_clusters){members, count};
    for (size_t i = 0; i < count; i++) {
        if (!adopt(clusters, 0, (lv_cluster){.bounds = members[i].bounds, .first = (uint32_t)i, .count = 1}) ||
            !lv_instance_index_add(&clusters->index, grid, &members[i].instance, members[i].bounds))
            return false;
        members[i].instance.cluster = (uint32_t)clusters->nodes.count;
    }
    for (size_t first = 0, end = clusters->nodes.count; end - first > 1; first = end, end = clusters->nodes.count)
        if (!add_parents(clusters, first, end))
            return false;
    for (size_t i = 0; i < clusters->nodes.count; i++) {
        lv_cluster *node = &clusters->nodes.items[i];
        node->proxy = (lv_instance){LV_KIND_BUILDING,
                                    first_proxy + i,
                                    {lv_aabb_centre(node->bounds), LV_NO_ROTATION},
                                    1,
                                    .is_shadowless = node->level > MAX_SHADOW_LEVEL};
    }
    return true;
}

void lv_clusters_free(lv_clusters *clusters) {
    free(clusters->nodes.items);
    lv_instance_index_free(&clusters->index);
    *clusters = (lv_clusters){0};
}

static bool visit_node(const lv_clusters *clusters, size_t index, lv_rect rect, lv_member_visitor *visit,
                       void *context) {
    const lv_cluster *node = &clusters->nodes.items[index];
    if (!lv_rects_overlap(lv_aabb_rect(node->bounds), rect))
        return true;
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < node->child_count; i++)
        goes_on = visit_node(clusters, node->first_child + i, rect, visit, context);
    for (size_t i = node->first; goes_on && node->level == 0 && i < node->first + node->count; i++)
        goes_on =
            !lv_rects_overlap(lv_aabb_rect(clusters->members[i].bounds), rect) || visit(context, &clusters->members[i]);
    return goes_on;
}

bool lv_clusters_visit(const lv_clusters *clusters, lv_rect rect, lv_member_visitor *visit, void *context) {
    return !clusters || !clusters->nodes.count || visit_node(clusters, clusters->nodes.count - 1, rect, visit, context);
}

typedef struct circle {
    lv_vec2 centre;
    double radius;
} circle;

static bool is_clear_of(void *context, const lv_cluster_member *member) {
    const circle *c = context;
    return !lv_outline_is_near(&member->footprint, c->centre, c->radius);
}

bool lv_clusters_near(const lv_clusters *clusters, lv_vec2 point, double margin) {
    return !lv_clusters_visit(clusters, lv_rect_grow((lv_rect){point, point}, margin), is_clear_of,
                              &(circle){point, margin});
}
