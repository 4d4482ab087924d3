// Goes over a world a little at a time, and finds every fault that needs no GL: all but disagreements.
//
//     lv_scan *survey = lv_scan_open(world, &(lv_scan_options){0}, &err);
//     while (survey && lv_scan_progress(survey) < 1 && lv_scan_step(survey, &err))
//         show(lv_scan_findings(survey));
//     lv_scan_close(survey);
//
// One thread at a time. The world must outlive it, and must not change between its steps.
#pragma once

#include "tools/audit/finding_list.h"

#define LV_WHOLE_WORLD ((lv_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

typedef struct lv_scan lv_scan;

// Zero is the default for each.
typedef struct lv_scan_options {
    bool has_region;
    lv_rect region;          // in the world: only what has its origin here is judged
    bool all;                // the objects that dat files place are judged too
    const lv_inputs *inputs; // that the world was opened with. They say why a model could not be read
    bool is_hurried;         // steps use every core, and are far longer than a frame
} lv_scan_options;

lv_scan *lv_scan_open(lv_world *world, const lv_scan_options *options, lv_error *err);

// NULL will do.
void lv_scan_close(lv_scan *scan);

// A few milliseconds of work, though never less than one thing or landblock, or none once it has ended. Fails only when
// memory ran out.
bool lv_scan_step(lv_scan *scan, lv_error *err);

// From 0 to 1, and exactly 1 only when it has ended.
double lv_scan_progress(const lv_scan *scan);

// So far. A finding keeps its index, but a step may move the array.
const lv_findings *lv_scan_findings(const lv_scan *scan);

// The same with its counts, for a caller that has findings to add.
lv_finding_list *lv_scan_list(lv_scan *scan);
