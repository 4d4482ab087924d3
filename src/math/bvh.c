#include "math/bvh.h"

#include <stdlib.h>

enum {
    LEAF_ITEMS = 4,
    MAX_MIDPOINT_DEPTH = 40, // deeper nodes are split by count, so that no input can make the tree very deep
};

typedef struct lv_bvh_node {
    lv_aabb bounds;
    uint32_t first; // a leaf's first item, or else the first of two adjacent children
    uint32_t count; // of items; zero for an interior node
} node;

typedef struct entry {
    lv_aabb bounds;
    uint32_t item;
} entry;

// Splits the centres' bounds at the midpoint of their longest axis. Moves the entries on the low side to the front, and
// returns their count.
static size_t partition_at_midpoint(entry *entries, size_t count) {
    lv_aabb centres = LV_EMPTY_AABB;
    for (size_t i = 0; i < count; i++)
        centres = lv_aabb_include(centres, lv_aabb_centre(entries[i].bounds));
    const lv_vec3 size = lv_vec3_sub(centres.max, centres.min);
    const lv_vec3 axis = size.x > lv_max(size.y, size.z) ? (lv_vec3){1, 0, 0}
                         : size.y > size.z               ? (lv_vec3){0, 1, 0}
                                                         : (lv_vec3){0, 0, 1};
    const double middle = lv_vec3_dot(lv_aabb_centre(centres), axis);
    size_t low = 0;
    for (size_t i = 0; i < count; i++) {
        const entry e = entries[i];
        if (lv_vec3_dot(lv_aabb_centre(e.bounds), axis) < middle) {
            entries[i] = entries[low];
            entries[low++] = e;
        }
    }
    return low;
}

static bool build_node(lv_bvh *tree, size_t at, entry *entries, size_t first, size_t count, int depth) {
    if (count <= LEAF_ITEMS) {
        node leaf = {LV_EMPTY_AABB, (uint32_t)first, (uint32_t)count};
        for (size_t i = first; i < first + count; i++) {
            leaf.bounds = lv_aabb_union(leaf.bounds, entries[i].bounds);
            tree->items[i] = entries[i].item;
        }
        tree->nodes.items[at] = leaf;
        return true;
    }
    size_t low = depth < MAX_MIDPOINT_DEPTH ? partition_at_midpoint(entries + first, count) : 0;
    low = low && low < count ? low : count / 2;
    const size_t child = tree->nodes.count;
    if (!LV_RESERVE(&tree->nodes, 2))
        return false;
    tree->nodes.count += 2;
    if (!build_node(tree, child, entries, first, low, depth + 1) ||
        !build_node(tree, child + 1, entries, first + low, count - low, depth + 1))
        return false;
    node *nodes = tree->nodes.items;
    nodes[at] = (node){lv_aabb_union(nodes[child].bounds, nodes[child + 1].bounds), (uint32_t)child, 0};
    return true;
}

bool lv_bvh_build(lv_bvh *tree, size_t count, lv_bvh_item_bounds *bounds_of, const void *context) {
    if (!count)
        return true;
    entry *entries = malloc(count * sizeof *entries);
    tree->items = malloc(count * sizeof *tree->items);
    size_t kept = 0;
    for (size_t i = 0; entries && i < count; i++) {
        entries[kept] = (entry){bounds_of(context, i), (uint32_t)i};
        kept += !lv_aabb_is_empty(entries[kept].bounds);
    }
    const bool ok = entries && tree->items &&
                    (!kept || (LV_PUSH(&tree->nodes, (node){0}) && build_node(tree, 0, entries, 0, kept, 0)));
    free(entries);
    if (!ok)
        lv_bvh_free(tree);
    return ok;
}

// Children are stored after their parents, so a reverse pass updates the tree bottom-up.
void lv_bvh_refit(lv_bvh *tree, lv_bvh_item_bounds *bounds_of, const void *context) {
    node *nodes = tree->nodes.items;
    for (size_t at = tree->nodes.count; at--;) {
        node *n = &nodes[at];
        n->bounds = n->count ? LV_EMPTY_AABB : lv_aabb_union(nodes[n->first].bounds, nodes[n->first + 1].bounds);
        for (uint32_t i = 0; i < n->count; i++)
            n->bounds = lv_aabb_union(n->bounds, bounds_of(context, tree->items[n->first + i]));
    }
}

void lv_bvh_free(lv_bvh *tree) {
    free(tree->nodes.items);
    free(tree->items);
    *tree = (lv_bvh){0};
}

size_t lv_bvh_bytes(const lv_bvh *tree) {
    return tree->nodes.capacity * sizeof *tree->nodes.items + 2 * tree->nodes.count * sizeof *tree->items;
}

lv_aabb lv_bvh_bounds(const lv_bvh *tree) {
    return tree->nodes.count ? tree->nodes.items[0].bounds : LV_EMPTY_AABB;
}

typedef struct query {
    const lv_bvh *tree;
    lv_bvh_visitor *visit;
    void *context;
} query;

// Visits the node's items. Returns false for an interior node, which has none.
static bool visit_leaf(const query *q, const node *n) {
    for (uint32_t i = 0; i < n->count; i++)
        q->visit(q->context, q->tree->items[n->first + i]);
    return n->count > 0;
}

static void query_box(const query *q, const node *n, const lv_aabb *box) {
    if (!lv_aabb_overlaps(n->bounds, *box) || visit_leaf(q, n))
        return;
    query_box(q, &q->tree->nodes.items[n->first], box);
    query_box(q, &q->tree->nodes.items[n->first + 1], box);
}

void lv_bvh_query_box(const lv_bvh *tree, lv_aabb box, lv_bvh_visitor *visit, void *context) {
    if (tree->nodes.count)
        query_box(&(query){tree, visit, context}, tree->nodes.items, &box);
}

static void query_nearest_first(const query *q, const node *n, const lv_aabb *box) {
    if (!lv_aabb_overlaps(n->bounds, *box) || visit_leaf(q, n))
        return;
    const node *children = &q->tree->nodes.items[n->first];
    const lv_vec3 a = lv_aabb_centre(children[0].bounds), b = lv_aabb_centre(children[1].bounds);
    const int nearer = lv_vec3_dot(lv_vec3_sub(lv_aabb_centre(*box), lv_vec3_lerp(a, b, 0.5)), lv_vec3_sub(b, a)) > 0;
    query_nearest_first(q, &children[nearer], box);
    query_nearest_first(q, &children[!nearer], box);
}

void lv_bvh_search(const lv_bvh *tree, const lv_aabb *box, lv_bvh_visitor *visit, void *context) {
    if (tree->nodes.count)
        query_nearest_first(&(query){tree, visit, context}, tree->nodes.items, box);
}

static void query_ray(const query *q, const node *n, double entry_t, const lv_ray *ray) {
    if (entry_t == INFINITY || entry_t > ray->until || visit_leaf(q, n))
        return;
    const node *children = &q->tree->nodes.items[n->first];
    const double entries[2] = {lv_ray_entry(*ray, children[0].bounds), lv_ray_entry(*ray, children[1].bounds)};
    const int nearer = entries[1] < entries[0];
    query_ray(q, &children[nearer], entries[nearer], ray);
    query_ray(q, &children[!nearer], entries[!nearer], ray);
}

void lv_bvh_query_ray(const lv_bvh *tree, const lv_ray *ray, lv_bvh_visitor *visit, void *context) {
    if (tree->nodes.count)
        query_ray(&(query){tree, visit, context}, tree->nodes.items, lv_ray_entry(*ray, lv_bvh_bounds(tree)), ray);
}

typedef struct pair_query {
    const lv_bvh *tree;
    lv_bvh_pair_visitor *visit;
    void *context;
} pair_query;

static void pair_leaves(const pair_query *p, const node *a, const node *b) {
    for (uint32_t i = a->first; i < a->first + a->count; i++)
        for (uint32_t k = a == b ? i + 1 : b->first; k < b->first + b->count; k++)
            p->visit(p->context, p->tree->items[i], p->tree->items[k]);
}

// Descends both subtrees together. The arguments swap at each step, so the two are split alternately.
static void pair_nodes(const pair_query *p, const node *a, const node *b) {
    if (!lv_aabb_overlaps(a->bounds, b->bounds))
        return;
    if (a->count && b->count) {
        pair_leaves(p, a, b);
        return;
    }
    const node *unsplit = a->count ? a : b, *children = &p->tree->nodes.items[a->count ? b->first : a->first];
    pair_nodes(p, unsplit, &children[0]);
    pair_nodes(p, unsplit, &children[1]);
}

void lv_bvh_pairs(const lv_bvh *tree, lv_bvh_pair_visitor *visit, void *context) {
    const pair_query p = {tree, visit, context};
    for (size_t at = 0; at < tree->nodes.count; at++) {
        const node *n = &tree->nodes.items[at];
        if (n->count)
            pair_leaves(&p, n, n);
        else
            pair_nodes(&p, &tree->nodes.items[n->first], &tree->nodes.items[n->first + 1]);
    }
}
