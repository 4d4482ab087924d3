// The list that an audit's checks add their findings to, and constructors for findings.
#pragma once

#include "tools/audit/findings.h"

enum { LV_MAX_FINDINGS = 10000 }; // of each type. Any more are only counted

// Start with `(lv_finding_list){.world = world}`. The owner frees `findings.items`.
typedef struct lv_finding_list {
    lv_world *world;
    lv_findings findings;
    size_t found[LV_FINDING_TYPES]; // including the findings that were only counted
    size_t instances, landblocks;   // how many have been checked
    bool out_of_memory;             // once this is set, findings may be missing
} lv_finding_list;

// Returns the stored copy, which is valid until the next call, or NULL if the finding was only counted.
lv_finding *lv_finding_list_add(lv_finding_list *list, const lv_finding *finding);

// The number of findings, including those that were only counted.
size_t lv_finding_list_total(const lv_finding_list *list);

// Whether text for people gives the count of landblocks. The term means something only to the user of a dat world.
bool lv_finding_list_shows_landblocks(const lv_finding_list *list);

// Makes a finding about an instance, with an amount of zero.
lv_finding lv_finding_of_instance(lv_world *world, lv_finding_type type, const lv_instance *instance);

// Makes a finding about the terrain at a point. `box` is its outline, relative to that point.
lv_finding lv_finding_of_terrain(const lv_world *world, lv_finding_type type, const char *name, lv_vec3 on_terrain,
                                 lv_aabb box);

// Copies as many whole characters as fit, with "?" for each control character and each byte that is not UTF-8.
void lv_finding_copy_text(char *copy, size_t size, const char *text);
