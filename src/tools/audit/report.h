// Writes an audit report into a folder: index.html and its images.
#pragma once

#include "tools/audit/ground_comparison.h"

typedef struct lv_report {
    const char *folder, *title;
    const lv_finding_list *list; // its findings must be sorted
    const lv_agreement *agreement;
    lv_rect region;          // in world space; may be infinite
    const lv_inputs *inputs; // files that must not be overwritten
    void (*progress)(void *context, double fraction);
    void *context;
} lv_report;

// Creates the folder, and fails if the page could not be written there. Call it before the audit, so that no work is
// wasted.
bool lv_report_prepare(const char *folder, const lv_inputs *inputs, lv_error *err);

// The render session must show the list's world. The page is written last, so it never refers to a missing image.
bool lv_report_write(const lv_report *report, lv_render_session *session, lv_error *err);
