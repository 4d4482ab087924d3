// The audit finds faults in a world. This is its main header. A scan goes over the world in short steps, and finds
// every type of fault that needs no GL, which is all but disagreements:
//
//     lv_scan *scan = lv_scan_open(world, &(lv_scan_options){0}, &err);
//     while (scan && lv_scan_progress(scan) < 1 && lv_scan_step(scan, &err))
//         printf("%zu findings so far\n", lv_scan_findings(scan)->count);
//     lv_scan_close(scan);
//
// ground_comparison.h finds the disagreements, and report.h writes the HTML report.
//
// To add a check:
// 1. Add its lv_finding_type to findings.h, its name and sentence to findings.c, and its title, rule and colour to
//    page.c.
// 2. Write a function that calls lv_finding_list_add, and declare it in checks.h. seam_check.c is a short example.
// 3. Call it in scan.c: from scan_listed and scan_generated for an instance, or from scan_block for a landblock.
//
// Use a scan from one thread at a time. The world must outlive the scan, and must not change between its steps.
#pragma once

#include "tools/audit/finding_list.h"

#define LV_WHOLE_WORLD ((lv_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

typedef struct lv_scan lv_scan;

// Zero is the default for every member.
typedef struct lv_scan_options {
    bool has_region;
    lv_rect region;          // in world space. Only instances whose origin is inside it are checked
    bool all;                // also check the placement of the objects that dat files place
    const lv_inputs *inputs; // those that the world was opened with, which say why a model could not be read
    bool is_blocking;        // steps use every core, and take much longer than a frame
} lv_scan_options;

lv_scan *lv_scan_open(lv_world *world, const lv_scan_options *options, lv_error *err);

// Accepts NULL.
void lv_scan_close(lv_scan *scan);

// Does a few milliseconds of work, and at least one instance or landblock. Does nothing once the scan has ended. Fails
// only when memory ran out.
bool lv_scan_step(lv_scan *scan, lv_error *err);

// From 0 to 1. It is exactly 1 only when the scan has ended.
double lv_scan_progress(const lv_scan *scan);

// The findings so far. A finding keeps its index, but a step may move the array.
const lv_findings *lv_scan_findings(const lv_scan *scan);

// The same findings with their counts, for a caller that adds findings of its own.
lv_finding_list *lv_scan_list(lv_scan *scan);
