// A bounding hierarchy: which of many boxes does this box or ray touch? Once built, any number of threads may ask.
#pragma once

#include <stdint.h>

#include "core/array.h"
#include "math/ray.h"

// Zero holds nothing.
typedef struct lv_box_tree {
    LV_ARRAY(struct lv_box_node) nodes;
    uint32_t *items;
} lv_box_tree;

// Items are numbered from 0, up to 2^31 of them.
typedef lv_box lv_box_of(const void *context, size_t item);
typedef void lv_box_visitor(void *context, size_t item);
typedef void lv_box_pair_visitor(void *context, size_t a, size_t b);

// Fills in an empty tree, which the caller frees. Items with empty boxes are left out. False when memory ran out.
bool lv_box_tree_build(lv_box_tree *tree, size_t count, lv_box_of *box_of, const void *context);
void lv_box_tree_free(lv_box_tree *tree);

// After its items have moved. That is far quicker than building it again, but searches slow down as the items mingle.
void lv_box_tree_refit(lv_box_tree *tree, lv_box_of *box_of, const void *context);

// Empty if it holds nothing.
lv_box lv_box_tree_bounds(const lv_box_tree *tree);

// These visit each item that is touched, and a few that are near those.
void lv_box_tree_near(const lv_box_tree *tree, lv_box box, lv_box_visitor *visit, void *context);

// Roughly from its middle outwards. The visitor may shrink the box, or empty it to end the search.
void lv_box_tree_search(const lv_box_tree *tree, const lv_box *box, lv_box_visitor *visit, void *context);

// Roughly from near to far. The visitor may shorten the ray, and what is then beyond its end is skipped.
void lv_box_tree_along(const lv_box_tree *tree, const lv_ray *ray, lv_box_visitor *visit, void *context);

// Visits once each pair of items that touch each other, and a few that do not.
void lv_box_tree_pairs(const lv_box_tree *tree, lv_box_pair_visitor *visit, void *context);
