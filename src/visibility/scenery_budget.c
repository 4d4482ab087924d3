#include "visibility/scenery_budget.h"

enum { MARGIN = 2 }; // buckets below the last cut that are counted

void lv_scenery_budget_begin(lv_scenery_budget *budget, bool follows_last) {
    const bool has_hint = follows_last && !budget->is_too_strict && budget->first_kept > MARGIN;
    *budget = (lv_scenery_budget){.first_counted = has_hint ? budget->first_kept - MARGIN : 0};
}

void lv_scenery_budget_cut(lv_scenery_budget *budget, size_t max_triangles) {
    int first = LV_SIZE_BUCKETS - 1;
    size_t sum = budget->triangles[first];
    while (first > budget->first_counted && sum + budget->triangles[first - 1] <= max_triangles)
        sum += budget->triangles[--first];
    budget->first_kept = first;
    budget->is_too_strict = first && first == budget->first_counted;
}
