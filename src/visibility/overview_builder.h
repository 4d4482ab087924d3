// Builds a paged terrain's overviews on a thread of its own, first where the view needs them. It goes on until all are
// built, whether or not frames are being drawn.
#pragma once

#include "os/thread.h"
#include "terrain/pager.h"

// A builder that is zero except for its heightfield has not started. It must not be moved once it has.
typedef struct lv_overview_builder {
    const lv_heightfield *paged;
    lv_thread *thread;
    lv_mutex *lock; // guards the members below
    lv_window wanted;
    bool must_stop;
} lv_overview_builder;

// Starts the thread if need be, and has it build what is under this window next. False if it cannot be started.
bool lv_overview_builder_want(lv_overview_builder *builder, lv_window wanted);

// Waits only for the page that is being built.
void lv_overview_builder_stop(lv_overview_builder *builder);
