// A few rectangles that cover all those that were added, for keeping track of what has changed. Changes that are far
// apart stay apart, so that the land between them is not refreshed too.
#pragma once

#include <stddef.h>

#include "math/vec.h"

enum { LV_RECT_SET_SIZE = 32 };

// A zeroed set is empty.
typedef struct lv_rect_set {
    size_t count;
    lv_rect rects[LV_RECT_SET_SIZE];
} lv_rect_set;

// An empty rectangle is ignored.
void lv_rect_set_add(lv_rect_set *set, lv_rect rect);
void lv_rect_set_add_all(lv_rect_set *set, const lv_rect_set *others);

lv_rect lv_rect_set_bounds(const lv_rect_set *set);
