// The state of the window's tools for dat developers, which is a part of its session. browser.h, subject_view.h and
// changes.h each work on one member, and the functions here keep them all consistent with the world.
#pragma once

#include "tools/records/diff.h"
#include "tools/records/dungeons.h"
#include "tools/records/search.h"
#include "tools/records/uses.h"
#include "viewer/flight.h"
#include "viewer/task.h"
#include "world/rooms/room_finder.h"
#include "world/subject.h"

// A record, a weenie, or if it is neither the results of a search.
typedef struct lv_page {
    lv_record_match item;
    char query[128];
} lv_page;

typedef struct lv_nearby_use {
    lv_use use;
    double distance;
} lv_nearby_use;

// The places that use the page's record, nearest first.
typedef struct lv_use_list {
    enum { LV_USES_UNASKED, LV_USES_WANTED, LV_USES_FOUND } state;
    LV_ARRAY(lv_nearby_use) nearest;
    size_t total;
    bool is_in_region;
    size_t current;   // the use that is shown, counted from 1; or 0 for none
    int pending_step; // to take once they have been found
} lv_use_list;

// The task has all of this to itself while it runs.
typedef struct lv_browser_job {
    enum { LV_JOB_GRAPH, LV_JOB_REFERRERS, LV_JOB_USES } kind;
    const lv_world *world;
    lv_log log;
    lv_dat_graph graph;
    lv_record_match item;
    lv_vec3 eye; // in terrain space
    lv_dat_keys referrers;
    lv_use_list uses;
} lv_browser_job;

typedef struct lv_browser {
    bool is_open, wants_focus;
    LV_ARRAY(lv_page) history;
    size_t current;           // an index into it
    lv_record_match followed; // a link that has just been clicked. It opens once the panels are done with this page
    unsigned long page_count; // increases whenever the members below are loaded

    // The current page.
    lv_record_matches matches;
    size_t type_counts[LV_DAT_TYPES];
    lv_record_fields fields;
    lv_error fault; // why it has no fields or no preview
    lv_image preview;
    bool has_referrers;
    lv_dat_keys referrers;
    lv_use_list uses;

    bool has_graph, has_failed;
    lv_task task;
    lv_browser_job job;
} lv_browser;

// A subject that is shown in place of the world. The frame's options point to it while it is.
typedef struct lv_subject_view {
    lv_subject subject;
    size_t part; // the one that is outlined, counted from 1; or 0 for none

    // What to return to.
    lv_flight flight;
    lv_room_location eye;
    bool was_walking, was_sliced;
    double slice;
} lv_subject_view;

// What differs between other dat files and the open ones. The task has the results to itself while it runs.
typedef struct lv_changes {
    char *other; // the path of the other version, or NULL
    bool is_complete;
    lv_task task;
    const lv_dat_files *files;
    lv_log log;
    LV_ARRAY(lv_dat_difference) records; // by file, and then by id
    lv_blocks blocks;
    lv_arena details;
} lv_changes;

typedef struct lv_dungeon_index {
    bool is_wanted, is_complete;
    lv_task task;
    const lv_world *world;
    lv_dungeons list; // the task's, until it is complete
} lv_dungeon_index;

typedef struct lv_workbench {
    lv_browser browser;
    lv_subject_view view;
    lv_changes changes;
    lv_dungeon_index dungeons;
} lv_workbench;

struct lv_session;

// Collects what has finished, and starts what is wanted. It never waits.
void lv_workbench_update(struct lv_session *s);

// The task that the user is waiting for, or NULL. `label` says what it does.
const lv_task *lv_workbench_task(const lv_workbench *workbench, const char **label);

// Bracket a change of the world. `is_replaced` is set if it is being closed, and not only edited.
void lv_workbench_pause(struct lv_session *s, bool is_replaced);
void lv_workbench_resume(struct lv_session *s, bool is_replaced);

// Forgets everything. Call it before the world is closed.
void lv_workbench_free(struct lv_session *s);
