// Writes an audit into a folder: index.html, and the pictures that it shows.
#pragma once

#include "tools/audit/ground_comparison.h"

enum { LV_MAX_SCREENSHOTS = 120 }; // they are shared fairly among the types, and go to the worst of each

typedef struct lv_report {
    const char *folder, *title;
    const lv_finding_list *list; // with its findings sorted
    const lv_agreement *agreement;
    lv_rect region;          // of the world. It may be infinite
    const lv_inputs *inputs; // none of which is replaced
    void (*progress)(void *context, double fraction);
    void *context;
} lv_report;

// Deals the pictures out to the types in turn, from none each, and gives how many there are.
size_t lv_report_allocate_screenshots(const lv_finding_list *list, size_t screenshot_counts[LV_FINDING_TYPES]);

// Makes the folder, and fails if the page could not go there, so that no work is wasted.
bool lv_report_prepare(const char *folder, const lv_inputs *inputs, lv_error *err);

// The stage shows the ledger's world. The page is written last, so it never lacks a picture.
bool lv_report_write(const lv_report *report, lv_render_session *session, lv_error *err);
