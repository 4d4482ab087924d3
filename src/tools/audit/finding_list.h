// Where an audit's findings are written down.
#pragma once

#include "tools/audit/findings.h"

enum { LV_MAX_FINDINGS = 10000 }; // of each type. More are only counted

// Set `world` and leave the rest zero. The caller frees the findings.
typedef struct lv_finding_list {
    lv_world *world;
    lv_findings findings;
    size_t found[LV_FINDING_TYPES];
    size_t instances, landblocks; // that have been looked at
    bool out_of_memory;           // once set, findings may be lacking
} lv_finding_list;

// Gives the finding as it is kept, until the next is added, or NULL if it is not.
lv_finding *lv_finding_list_add(lv_finding_list *list, const lv_finding *finding);

// Those that were only counted too.
size_t lv_finding_list_total(const lv_finding_list *list);

// A finding about a thing, with no amount.
lv_finding lv_finding_of_instance(lv_world *world, lv_finding_type type, const lv_instance *instance);

// The same about the land round a point of it, which is outlined by a box about that point.
lv_finding lv_finding_of_terrain(const lv_world *world, lv_finding_type type, const char *name, lv_vec3 on_terrain,
                                 lv_aabb box);

// Copies as many whole characters as fit, with "?" for each control character and each byte that is not UTF-8.
void lv_finding_copy_text(char *copy, size_t size, const char *text);
