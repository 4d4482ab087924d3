// All that an open window knows. Keys, the pointer and panels change it, and each frame is drawn from it.
#pragma once

#include "editor/editor.h"
#include "render/render_session.h"
#include "scene/hot_reload.h"
#include "scene/scale.h"
#include "tools/audit/scan.h"
#include "viewer/map_job.h"
#include "viewer/player.h"
#include "viewer/settings/bookmarks.h"
#include "viewer/settings/settings.h"
#include "viewer/warning_log.h"

enum { LV_PATH_SIZE = 4096 }; // of one that is typed

typedef enum lv_dialog {
    LV_NO_DIALOG,
    LV_MAP_DIALOG,
    LV_KEYS_DIALOG,
    LV_GO_TO_DIALOG, // it and those after it take every key
    LV_BOOKMARK_DIALOG,
    LV_OPEN_DIALOG,
    LV_SAVE_DIALOG,
    LV_MODEL_DIALOG,
    LV_QUESTION_DIALOG,
    LV_CONSENT_DIALOG,
} lv_dialog;

typedef struct lv_notice {
    char text[LV_MESSAGE_SIZE]; // empty for none
    bool is_refusal;
    double end;
} lv_notice;

// Where the camera is, or may be put.
typedef struct lv_viewpoint {
    lv_camera camera;
    uint32_t room;
} lv_viewpoint;

// The audit, as far as the window has taken it.
typedef struct lv_audit_panel {
    lv_scan *scan; // while one is under way
    lv_findings findings;
    bool has_ended, is_outdated;
    size_t shown;     // from 1; or 0 for none
    int pending_step; // to take once the survey has ended
} lv_audit_panel;

// What the thread that opens a world is told, and what it makes.
typedef struct lv_pending_world {
    lv_render_session_options render;
    double fov;
    bool is_another;
    lv_prepared_world prepared;
    lv_camera home;
} lv_pending_world;

// It must stay where it is once it has been begun.
typedef struct lv_session {
    lv_hot_reload hot_reload;
    lv_pending_world pending_world;
    unsigned long opens, revision; // count the worlds that have been opened, and every change to one
    double next_poll;
    lv_world_scale scale;                                   // as the user wants it
    enum { LV_SCALE_SETTLED, LV_SCALE_WANTED } scale_state; // the second until the editor has been told
    bool is_dragging_scale;                                 // it has been told of this very drag before
    bool is_rescaling, keeps_camera;                        // of the world that is being opened
    unsigned long edits_when_left;                          // of the editor, when another world was asked for

    lv_flight flight;
    lv_player player;
    lv_viewpoint start;
    bool is_orbiting;

    lv_render_session render;
    lv_frame_options frame;
    bool no_nudge, shows_collision, shows_cutouts;
    bool is_stale;  // the picture is no longer what the window should show
    lv_error fault; // of the last frame that had one
    bool is_edited; // so the next frame waits for what has been moved, which would otherwise blink
    bool wants_screenshot;
    lv_frame_stats stats; // of the last frame, with all that it lacked
    size_t max_pending;
    double frame_seconds;
    double hold_end; // until when the last picture stays, while that of a reloaded world is not whole

    lv_editor *editor;
    lv_vec2 pointer;          // in the picture's pixels
    char model[LV_PATH_SIZE]; // to add next
    lv_kind model_kind;
    bool is_typing;  // a field has text that is not in the world yet
    bool is_placing; // the next click adds it

    lv_audit_panel audit_panel;
    lv_map_job map_job;
    lv_warning_log *warning_log;
    lv_user_settings settings;
    lv_bookmarks bookmarks;

    bool has_panels, has_sidebar;
    lv_notice notice;
    lv_dialog dialog;
    unsigned long dialogs; // counts those that have been shown
    lv_action rebinding;   // which the next key is for
    bool is_leaving;       // once the dialog has been answered,
    char *next_world;      // for this, or else for good
    bool is_over;

    bool wants_save;         // once the world has caught up with the editor
    char *pending_save_path; // the path of a scene that is to be written once the user has been asked,
    lv_allow_list allowed;   // about the files that this has refused
} lv_session;

// Says something for a few seconds.
void lv_session_notify(lv_session *s, const char *format, ...) LV_PRINTF(2);

// Unless `ok`, says why not. Returns `ok`.
bool lv_session_check(lv_session *s, bool ok, const lv_error *why);

// For a frame that has gone wrong, which must not cost the user their work. The same fault again is not logged again.
void lv_session_report_fault(lv_session *s, const lv_error *fault);

// A refusal, or why the world is behind its files. NULL if all is well.
const char *lv_session_error_text(const lv_session *s);

// Replaces any other, and drops what that was asking about.
void lv_session_show(lv_session *s, lv_dialog dialog);

static inline bool lv_session_is_asking(const lv_session *s) {
    return s->dialog >= LV_GO_TO_DIALOG;
}

// Of the window, as it is now.
lv_view lv_session_view(const lv_session *s);

lv_pick lv_session_pick(lv_session *s);

// Stores a setting that has been changed.
void lv_session_save_setting(lv_session *s, lv_user_setting which);

// The time of day.
enum { LV_DAY_MINUTES = 24 * 60 };
int lv_session_minute(const lv_session *s);
void lv_session_set_minute(lv_session *s, int minute);

void lv_session_set_quality(lv_session *s, const lv_quality *quality);
