// The state of an open window. Keys, the pointer and the panels change it, and each frame is drawn from it.
#pragma once

#include "editor/editor.h"
#include "render/frame_pipeline.h"
#include "scene/hot_reload.h"
#include "scene/scale.h"
#include "tools/audit/scan.h"
#include "tools/compare/compare.h"
#include "tools/export/export.h"
#include "viewer/labels.h"
#include "viewer/map_job.h"
#include "viewer/measurement.h"
#include "viewer/player.h"
#include "viewer/settings/bookmarks.h"
#include "viewer/settings/settings.h"
#include "viewer/warning_log.h"
#include "viewer/workbench.h"
#include "world/places.h"

enum { LV_PATH_SIZE = 4096 }; // bytes, for a path that the user types

typedef enum lv_dialog {
    LV_NO_DIALOG,
    LV_MAP_DIALOG,
    LV_KEYS_DIALOG,
    LV_GO_TO_DIALOG, // this and the following dialogs are modal: they take every key
    LV_BOOKMARK_DIALOG,
    LV_OPEN_DIALOG,
    LV_SAVE_DIALOG,
    LV_MODEL_DIALOG,
    LV_DRAPE_DIALOG,
    LV_FEATURES_DIALOG,
    LV_EXPORT_DIALOG,
    LV_WORLD_EXPORT_DIALOG,
    LV_IMAGE_DIALOG,
    LV_COMPARE_DIALOG,
    LV_DIFF_DIALOG,
    LV_UNSAVED_DIALOG,
    LV_OUTSIDE_FILES_DIALOG,
} lv_dialog;

// What the model picker lists.
typedef enum lv_model_source { LV_MODELS_BUILT_IN, LV_MODELS_OF_SCENE, LV_MODELS_IN_FOLDER } lv_model_source;

// A message that is shown for a few seconds.
typedef struct lv_notice {
    char text[LV_MESSAGE_SIZE]; // empty for none
    bool is_error;
    double end;
} lv_notice;

// A camera, and the id of the room that it is in, or 0.
typedef struct lv_viewpoint {
    lv_camera camera;
    uint32_t room;
} lv_viewpoint;

// The state of the sidebar's Audit section.
typedef struct lv_audit_panel {
    lv_scan *scan; // NULL unless a scan is running
    lv_findings findings;
    bool is_complete, is_outdated;
    lv_verdict verdict; // if the findings are the worst of another program's heights. Otherwise it is empty
    size_t current;     // the finding that is shown, counted from 1; or 0 for none
    int pending_step;   // for lv_audit_panel_step, once the scan is complete
} lv_audit_panel;

// What the user has done with a dat world's server content.
typedef struct lv_spawn_controls {
    unsigned toggled;       // the groups whose visibility differs from the world's options
    uint32_t wcid;          // for the next SQL row
    lv_sparse_array issued; // the guids of the SQL rows that were copied, which may not be in a file yet
    bool is_in_portal;      // the walker must leave every portal before one will take them
} lv_spawn_controls;

// The changes to the world's files that wait until no world is being opened.
typedef struct lv_additions {
    lv_paths content, maps, removed_maps;
    const char *drape; // NULL for no change, or "" to remove it
    lv_arena arena;    // what the editor's changes point to, until the window closes
    lv_paths chosen;   // the files that the user has chosen by name or by sight, which may therefore be copied
    bool awaits_map;   // the world is being reopened with a map file
    lv_focus old_home; // that its layers had chosen before
} lv_additions;

// An export of the world, which runs on another thread. The world must not change until it has ended.
typedef struct lv_world_export {
    lv_task task;
    char *path; // NULL if there is neither a running export nor the result of one
    lv_world *world;
    lv_export_options options;
    lv_engine_report report;
    lv_warning_log warnings;
} lv_world_export;

// Drawing a road, a point for each click.
typedef struct lv_road_tool {
    bool is_on, has_start;
    lv_vec2 start; // in terrain space. The road is added with its second point
    size_t id;     // of the road that is being extended, or 0
    double width;  // of the road that was last edited, which a new one takes after; or 0
    bool is_graded;
} lv_road_tool;

// The inputs (`render`, `fov`) and results of the thread that opens a world.
typedef struct lv_pending_world {
    lv_render_session_options render;
    double fov;
    bool is_new_world;
    lv_prepared_world prepared;
    lv_camera home;
    bool is_home_whole_map;
} lv_pending_world;

// Callbacks hold its address, so it must not move after lv_reload_begin.
typedef struct lv_session {
    // The world.
    lv_hot_reload hot_reload;
    char world_name[256]; // for the title
    lv_pending_world pending_world;
    unsigned long open_count; // increases when another world is opened
    unsigned long revision;   // increases with every edit and reload
    double next_poll;         // when to check the world's files again, by lv_seconds_now
    bool is_rescaling;        // the world that is being opened is this one at a new scale
    bool keeps_camera;        // the world that was just adopted continues the previous one

    // The Heightmap section of the sidebar.
    lv_world_scale scale;                                      // as the user has set it
    enum { LV_SCALE_APPLIED, LV_SCALE_REQUESTED } scale_state; // requested until the editor has been given it
    bool is_dragging_scale; // the editor has been given an earlier value from the same drag

    // The camera.
    lv_flight flight;
    lv_player player;
    lv_viewpoint start;
    bool is_orbiting;

    // Drawing.
    lv_render_session render;
    lv_frame_pipeline pipeline;
    lv_frame_options frame;
    bool is_fixed_size;    // the resolution is not lowered while the camera moves
    lv_camera last_camera; // that a frame was asked for. Zero at first, and after a jump
    double rest_time;      // when the camera will have been still for long enough, by lv_seconds_now
    double drawn_scale;    // the share of the width that the last frame drew
    lv_surface surface;    // that the last frame had
    bool no_nudge, shows_collision, shows_cutouts;
    bool is_still;     // the clock is stopped
    double drawn_step; // of the clock in the last frame, or NaN if nothing in that frame moves
    bool hides_labels;
    lv_labels labels;  // of the last frame
    bool needs_redraw; // the image of the world is out of date
    bool is_edited;    // the next frame waits for streaming, or the edited object would blink
    bool wants_screenshot;
    lv_error frame_error;     // the most recent one
    lv_frame_stats stats;     // of the last frame; `pending` includes the frame builder's
    size_t max_pending;       // since loading began, for the progress bar
    size_t blocked;           // as in lv_draw_list
    double overview_progress; // from 0 to 1
    double frame_seconds;
    double hold_end; // until this time the old image stays on screen while a reloaded world streams in

    // Editing.
    lv_editor *editor;
    lv_vec2 pointer;         // in framebuffer pixels
    bool is_pointer_on_view; // and not on a panel or outside the window
    lv_handle hovered;       // under the pointer, or being dragged
    bool has_band;           // a selection is being made with a rubber band
    lv_vec2 pressed_pixel;   // where the left button went down
    lv_road_tool road_tool;
    char model[LV_PATH_SIZE]; // the model to add next
    lv_kind model_kind;
    bool is_placing; // the next click adds that model
    bool is_typing;  // a field holds text that has not been applied yet

    lv_audit_panel audit_panel;
    lv_spawn_controls spawns;
    lv_additions additions;
    lv_measurement measurement;
    lv_map_job map_job;
    lv_world_export world_export;
    int floor_steps; // that the keys have asked the floor plan to take
    lv_workbench workbench;
    lv_warning_log *warning_log;
    lv_user_settings settings;
    lv_bookmarks bookmarks;

    // Panels and dialogs.
    bool has_panels, has_sidebar;
    lv_vec2 window_lines; // the window's size in lines of text
    lv_notice notice;
    lv_dialog dialog;
    lv_model_source model_source;
    unsigned long dialog_count; // increases whenever `dialog` is set
    lv_action rebinding;        // the action that the next key press is bound to, or LV_NO_ACTION

    // Closing and saving.
    bool is_closing;              // the world closes once the dialog has been answered
    char *next_world;             // the path to open then, or NULL to quit
    unsigned long edits_at_close; // the editor's count of edits when another world began to open
    bool should_quit;
    bool wants_save;          // save as soon as the world has caught up with the editor
    char *pending_save_path;  // the scene to write once the user has answered LV_OUTSIDE_FILES_DIALOG
    lv_allow_list allow_list; // of the last Save as; that dialog lists its refused files
} lv_session;

// Shows a notice for a few seconds.
void lv_session_notify(lv_session *s, const char *format, ...) LV_PRINTF(2);

// Shows the error as a notice unless `ok`. Returns `ok`.
bool lv_session_check(lv_session *s, bool ok, const lv_error *err);

// Reports an error in drawing or simulating a frame. The window keeps running, so that the user loses no work. A repeat
// of the same error is not reported again.
void lv_session_report_frame_error(lv_session *s, const lv_error *err);

// The current error notice, or else why the last reload failed. NULL if there is neither.
const char *lv_session_error_text(const lv_session *s);

// Replaces any open dialog, and cancels a close that was waiting for its answer. LV_NO_DIALOG just closes it.
void lv_session_show_dialog(lv_session *s, lv_dialog dialog);

static inline bool lv_session_has_modal_dialog(const lv_session *s) {
    return s->dialog >= LV_GO_TO_DIALOG;
}

// Steps forwards or backwards around a list whose items count from 1. `current` may be 0 for none.
static inline size_t lv_step_around(size_t current, int step, size_t count) {
    return step > 0 ? current % count + 1 : current > 1 ? current - 1 : count;
}

// The camera's view at the window's current size.
lv_view lv_session_view(const lv_session *s);

// What is under the pointer.
lv_pick lv_session_pick(lv_session *s);

// Writes a setting that has changed to settings.json. A failure is shown as a notice.
void lv_session_save_setting(lv_session *s, lv_user_setting which);

// The time of day, in minutes since midnight.
enum { LV_DAY_MINUTES = 24 * 60 };
int lv_session_minute(const lv_session *s);
void lv_session_set_minute(lv_session *s, int minute);

// Rebuilds the renderer at this quality and saves the setting. On failure the old quality stays.
void lv_session_set_quality(lv_session *s, const lv_quality *quality);
