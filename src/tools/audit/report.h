// Writes an audit into a folder: index.html, and the pictures that it shows.
#pragma once

#include "tools/audit/ground_comparison.h"

enum { LV_MOST_PICTURES = 120 }; // they are shared fairly among the types, and go to the worst of each

typedef struct lv_report {
    const char *folder, *title;
    const lv_ledger *ledger; // with its findings sorted
    const lv_agreement *agreement;
    lv_rect region;          // of the world. It may be infinite
    const lv_inputs *inputs; // none of which is replaced
    void (*progress)(void *context, double share);
    void *context;
} lv_report;

// Deals the pictures out to the types in turn, from none each, and gives how many there are.
size_t lv_report_share_pictures(const lv_ledger *ledger, size_t pictured[LV_FINDING_TYPES]);

// Makes the folder, and fails if the page could not go there, so that no work is wasted.
bool lv_report_prepare(const char *folder, const lv_inputs *inputs, lv_error *err);

// The stage shows the ledger's world. The page is written last, so it never lacks a picture.
bool lv_report_write(const lv_report *report, lv_stage *stage, lv_error *err);
