// The HTML page of an audit report. It needs no script, and no other file but its images.
#pragma once

#include <stdio.h>

#include "tools/audit/ground_comparison.h"

enum { LV_MAX_SCREENSHOTS = 120 }; // shared fairly among the types of finding, and given to the worst of each

// Pixels.
enum { LV_SCREENSHOT_WIDTH = 720, LV_SCREENSHOT_HEIGHT = 450, LV_PLAN_SIDE = 720 };

// Paths relative to the page. The first is a format for a finding's number, which is its index plus one.
#define LV_SCREENSHOT_PATH "pictures/finding-%zu.png"
#define LV_PLAN_PATH "pictures/plan.png"

typedef struct lv_page {
    const char *title;
    const lv_finding_list *list; // its findings must be sorted
    const lv_agreement *agreement;
    bool shows_landblocks;
    lv_rect plan;                               // the square of the world that the top-down image shows
    size_t screenshot_counts[LV_FINDING_TYPES]; // this many findings of each type, from the first, have a screenshot
    const lv_camera *cameras;                   // the camera of each screenshot, in order
} lv_page;

// Fills in `screenshot_counts`, which must start at zero, round-robin among the types. Returns the total.
size_t lv_page_allocate_screenshots(lv_page *page);

// An lv_output_writer whose content is an lv_page.
bool lv_page_write(FILE *out, const void *page, lv_error *err);
