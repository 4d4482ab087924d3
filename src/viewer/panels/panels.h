// The menus, sidebar and dialogs. They are an immediate-mode GUI over the session, and keep only what is being typed or
// browsed. viewer/viewer.h says how to add one.
#pragma once

#include "layers/spawns/search.h"
#include "tools/map/floor_plan.h"
#include "viewer/gui/gui.h"
#include "viewer/inspection.h"
#include "viewer/model_previews.h"
#include "viewer/panels/file_browser.h"
#include "viewer/session.h"

// A model as the picker offers it.
typedef struct lv_model_choice {
    const char *model; // as a scene names it, or a name in the picker's folder
    lv_kind kind;      // LV_KIND_SKY if its size decides
    bool is_z_up;
} lv_model_choice;

// It keeps its folder and its previews from one use to the next.
typedef struct lv_model_picker {
    lv_kind kind; // that the user insists on, or LV_KIND_SKY
    lv_file_browser browser;
    lv_model_previews previews;
    LV_ARRAY(lv_model_choice) of_scene;
    unsigned long revision;     // the session's, when those were listed
    char awaited[LV_PATH_SIZE]; // a file that has been chosen, and is still being read
} lv_model_picker;

// The choices for exporting the world, which last from one export to the next.
typedef struct lv_export_form {
    int engine, format; // an lv_engine, and an index into the dialog's formats
    bool has_region;
    lv_rect region;
    char samples[32];
    double max_error;
    lv_allow_list outside_files;
    bool includes_outside_files;
    unsigned long open_count; // the session's, when the region was chosen
} lv_export_form;

typedef struct lv_map_view {
    lv_map_options shown, drawn; // what is in view, and what the texture covers
    unsigned texture;
    unsigned long open_count, revision; // the session's, when the view was reset and when the texture was drawn

    lv_rect outdoors;   // the region to return to from a plan
    lv_floor_plan plan; // while `shown` has a room
    unsigned long plan_revision;
} lv_map_view;

typedef struct lv_browser_view {
    unsigned long page_count; // the browser's, when the members below were reset
    unsigned texture;         // of the preview
    bool has_focus;           // its search box does
    int chosen;               // the match that Enter opens
    size_t shown_use;         // the last current use; a new one is scrolled to
} lv_browser_view;

enum { LV_MAX_GO_TO_ROWS = 12 };

// What Go to last found in a server's content.
typedef struct lv_content_search {
    uint64_t text_hash;
    unsigned long revision; // the session's
    size_t count;
    lv_spawn_match matches[LV_MAX_GO_TO_ROWS];
} lv_content_search;

typedef struct lv_panels {
    lv_session *s;
    lv_gui *gui;
    double dpi_scale;

    // The sidebar.
    lv_properties properties;
    unsigned long inspected_revision; // the editor's revision when `properties` were listed
    lv_vec3 picked;                   // the last selection's point; a new one opens the Inspector section
    size_t shown_finding;             // the last current finding; a new one opens the Audit section
    uint64_t shown_verdict;           // the hash of the last verdict, which does the same

    lv_browser_view records;

    // The dialog.
    unsigned long dialog_count; // the session's, when these members were last reset
    bool is_dialog_new;         // this is the dialog's first pass
    bool takes_focus;           // its text box takes the keyboard focus in the next pass
    char typed[LV_PATH_SIZE];
    int chosen; // the row chosen with the arrow keys, or -1
    lv_error error;
    lv_file_browser browser;
    uint64_t warned_path;    // the hash of the file that the user has been told will be replaced, or 0
    bool exports_only_model; // and not the rooms that go with it
    lv_model_picker picker;
    lv_export_form export_form;
    lv_map_view map;
    lv_content_search content_search;
} lv_panels;

// The session's window must be open. Close the panels before the window, even on failure.
bool lv_panels_open(lv_panels *panels, lv_session *s, lv_error *err);
void lv_panels_close(lv_panels *panels);

// lv_panels_run_pass runs one GUI pass (gui/gui.h). lv_panels_update runs as many as a click or a key needs to take
// full effect.
void lv_panels_run_pass(lv_panels *panels);
void lv_panels_update(lv_panels *panels);

// Applies what has been typed into a field of the sidebar, as Enter would.
void lv_panels_finish_typing(lv_panels *panels);
