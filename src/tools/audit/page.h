// An audit as one HTML page, which needs no script and nothing but the pictures beside it.
#pragma once

#include <stdio.h>

#include "tools/audit/ground_comparison.h"

// Pixels.
enum { LV_SCREENSHOT_WIDTH = 720, LV_SCREENSHOT_HEIGHT = 450, LV_PLAN_SIDE = 720 };

// Paths from the page. The first takes a finding's number, which is its index plus one.
#define LV_SCREENSHOT_PATH "pictures/finding-%zu.png"
#define LV_PLAN_PATH "pictures/plan.png"

typedef struct lv_page {
    const char *title;
    const lv_finding_list *list; // with its findings sorted
    const lv_agreement *agreement;
    lv_rect plan;                               // the square of the world that the plan shows
    size_t screenshot_counts[LV_FINDING_TYPES]; // how many of the first of each type have a picture
    const lv_camera *cameras;                   // that took those, in order
} lv_page;

// An lv_output_writer, for an lv_page.
bool lv_page_write(FILE *out, const void *page, lv_error *err);
