// A bounding hierarchy: which of many boxes does this box or ray touch? Once built, any number of threads may ask.
#pragma once

#include <stdint.h>

#include "core/array.h"
#include "math/ray.h"

// Zero holds nothing.
typedef struct lv_bvh {
    LV_ARRAY(struct lv_bvh_node) nodes;
    uint32_t *items;
} lv_bvh;

// Items are numbered from 0, up to 2^31 of them.
typedef lv_aabb lv_bvh_item_bounds(const void *context, size_t item);
typedef void lv_bvh_visitor(void *context, size_t item);
typedef void lv_bvh_pair_visitor(void *context, size_t a, size_t b);

// Fills in an empty tree, which the caller frees. Items with empty boxes are left out. False when memory ran out.
bool lv_bvh_build(lv_bvh *tree, size_t count, lv_bvh_item_bounds *box_of, const void *context);
void lv_bvh_free(lv_bvh *tree);

// After its items have moved. That is far quicker than building it again, but searches slow down as the items mingle.
void lv_bvh_refit(lv_bvh *tree, lv_bvh_item_bounds *box_of, const void *context);

// About how much memory it holds.
size_t lv_bvh_bytes(const lv_bvh *tree);

// Empty if it holds nothing.
lv_aabb lv_bvh_bounds(const lv_bvh *tree);

// These visit each item that is touched, and a few that are near those.
void lv_bvh_query_box(const lv_bvh *tree, lv_aabb box, lv_bvh_visitor *visit, void *context);

// Roughly from its middle outwards. The visitor may shrink the box, or empty it to end the search.
void lv_bvh_search(const lv_bvh *tree, const lv_aabb *box, lv_bvh_visitor *visit, void *context);

// Roughly from near to far. The visitor may shorten the ray, and what is then beyond its end is skipped.
void lv_bvh_query_ray(const lv_bvh *tree, const lv_ray *ray, lv_bvh_visitor *visit, void *context);

// Visits once each pair of items that touch each other, and a few that do not.
void lv_bvh_pairs(const lv_bvh *tree, lv_bvh_pair_visitor *visit, void *context);
