// The browser's work on another thread. It is private to browser.c.
#pragma once

#include "viewer/workbench.h"

enum { LV_MAX_LISTED_USES = 10000 }; // the nearest. The rest are only counted

// An lv_task_function, whose context is an lv_browser_job.
bool lv_browser_job_run(void *context, lv_monitor monitor, lv_error *err);
