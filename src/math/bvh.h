// A bounding volume hierarchy (BVH) of axis-aligned boxes, for box, ray and pair queries. It stores item numbers; a
// callback gives each item's bounds. Any number of threads may query a tree at once.
//
//     static lv_aabb bounds_of(const void *triangles, size_t i) {
//         return lv_triangle_bounds((const lv_triangle *)triangles + i);
//     }
//     ...
//     lv_bvh tree = {0};
//     if (lv_bvh_build(&tree, count, bounds_of, triangles))
//         lv_bvh_query_ray(&tree, &ray, test_triangle, &context);
//     lv_bvh_free(&tree);
#pragma once

#include <stdint.h>

#include "core/array.h"
#include "math/ray.h"

// A zeroed tree is empty.
typedef struct lv_bvh {
    LV_ARRAY(struct lv_bvh_node) nodes;
    uint32_t *items;
} lv_bvh;

// Items are numbered from 0, up to 2^31 of them.
typedef lv_aabb lv_bvh_item_bounds(const void *context, size_t item);
typedef void lv_bvh_visitor(void *context, size_t item);
typedef void lv_bvh_pair_visitor(void *context, size_t a, size_t b);

// Builds into an empty tree, which the caller frees. Items with empty bounds are left out. False when memory ran out.
bool lv_bvh_build(lv_bvh *tree, size_t count, lv_bvh_item_bounds *bounds_of, const void *context);
void lv_bvh_free(lv_bvh *tree);

// Updates the bounds after items have moved. This is much faster than rebuilding, but queries slow down as the items
// move away from their original neighbours.
void lv_bvh_refit(lv_bvh *tree, lv_bvh_item_bounds *bounds_of, const void *context);

// An estimate of the tree's memory use.
size_t lv_bvh_bytes(const lv_bvh *tree);

// The bounds of all items. Empty for an empty tree.
lv_aabb lv_bvh_bounds(const lv_bvh *tree);

// Visits each item that overlaps the box. Like all queries, it visits whole leaves, so the visitor also gets some items
// that do not overlap.
void lv_bvh_query_box(const lv_bvh *tree, lv_aabb box, lv_bvh_visitor *visit, void *context);

// The same, roughly from the box's centre outwards. The visitor may shrink the box, or empty it to end the query.
void lv_bvh_search(const lv_bvh *tree, const lv_aabb *box, lv_bvh_visitor *visit, void *context);

// Visits the items along a ray, roughly from near to far. The visitor may shorten the ray to skip the items beyond.
void lv_bvh_query_ray(const lv_bvh *tree, const lv_ray *ray, lv_bvh_visitor *visit, void *context);

// Visits each pair of overlapping items once, and some pairs that do not overlap.
void lv_bvh_pairs(const lv_bvh *tree, lv_bvh_pair_visitor *visit, void *context);
