// The menus, sidebar and dialogs of a session. They keep only what is being typed or browsed.
#pragma once

#include "viewer/gui/gui.h"
#include "viewer/inspection.h"
#include "viewer/session.h"

typedef struct lv_browser {
    char *folder;
    lv_paths entries; // names; a folder's ends in a slash
    bool would_replace;
} lv_browser;

typedef struct lv_map_view {
    lv_rect region, drawn; // of the world: what is shown, and what the texture holds
    unsigned texture;
    unsigned long opens, revision; // of the session, when those were set
} lv_map_view;

typedef struct lv_panels {
    lv_session *s;
    lv_gui *gui;
    double screen_zoom;

    lv_facts facts;
    unsigned long inspected; // the editor's revision
    lv_vec3 picked;          // where the selection was, so that a new one can unfold the inspector
    size_t shown_finding;

    // Of the dialog.
    unsigned long dialogs; // of the session, when these were cleared
    bool is_fresh, grabs;  // it has just been shown; its box is to take the keyboard
    char typed[LV_PATH_SIZE];
    int chosen; // with the arrow keys, or -1
    lv_error error;
    lv_browser browser;
    lv_map_view map;
} lv_panels;

// For a session whose window is open. The caller closes them even on failure, before that.
bool lv_panels_open(lv_panels *panels, lv_session *s, lv_error *err);
void lv_panels_close(lv_panels *panels);

// One pass, and as many as a click or a key needs to have all its effect.
void lv_panels_pass(lv_panels *panels);
void lv_panels_settle(lv_panels *panels);

// Takes what has been typed into a field of the sidebar, as Enter would.
void lv_panels_finish_typing(lv_panels *panels);
