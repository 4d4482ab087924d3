#include "math/rect_set.h"

static double half_perimeter(lv_rect rect) {
    return rect.max.x - rect.min.x + rect.max.y - rect.min.y;
}

// A rectangle joins the one that it enlarges least, if that is by at most twice its own size or if the set is full.
void lv_rect_set_add(lv_rect_set *set, lv_rect rect) {
    if (lv_rect_is_empty(rect))
        return;
    lv_rect *nearest = NULL;
    double min_growth = INFINITY;
    for (lv_rect *each = set->rects; each < set->rects + set->count; each++) {
        const double growth = half_perimeter(lv_rect_union(*each, rect)) - half_perimeter(*each);
        if (!nearest || growth < min_growth) {
            nearest = each;
            min_growth = growth;
        }
    }
    if (nearest && (min_growth <= 2 * half_perimeter(rect) || set->count == LV_RECT_SET_SIZE))
        *nearest = lv_rect_union(*nearest, rect);
    else
        set->rects[set->count++] = rect;
}

void lv_rect_set_add_all(lv_rect_set *set, const lv_rect_set *others) {
    for (size_t i = 0; i < others->count; i++)
        lv_rect_set_add(set, others->rects[i]);
}

lv_rect lv_rect_set_bounds(const lv_rect_set *set) {
    lv_rect bounds = LV_EMPTY_RECT;
    for (size_t i = 0; i < set->count; i++)
        bounds = lv_rect_union(bounds, set->rects[i]);
    return bounds;
}
