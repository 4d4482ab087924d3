#include "viewer/actions.h"

#include <SDL.h>

#include "physics/raycast.h"
#include "scene/model_file.h"
#include "viewer/audit_panel.h"
#include "viewer/browser.h"
#include "viewer/documents.h"
#include "viewer/navigation.h"
#include "viewer/portals.h"
#include "viewer/road_tool.h"
#include "viewer/spawns.h"
#include "viewer/subject_view.h"
#include "world/places.h"

enum { TIME_STEP = 30 }; // minutes

#define ROTATION_STEP 15.0 // degrees
#define SLICE_STEP 0.5     // metres
#define SLICE_ABOVE 2.0    // metres over the floor at which a slice starts: under most ceilings
#define ZOOM_STEP 0.125

static lv_kinds kinds_toggled_by(lv_action action) {
    const bool shows_kind = action >= LV_DO_SHOW_TERRAIN && action <= LV_DO_SHOW_SKY;
    return shows_kind ? LV_KINDS_OF((LV_KIND_TERRAIN + action - LV_DO_SHOW_TERRAIN) % LV_KIND_COUNT) : 0;
}

static unsigned overlay_toggled_by(lv_action action) {
    return action >= LV_DO_WIREFRAME && action <= LV_DO_WALKABLE ? 1U << (action - LV_DO_WIREFRAME) : 0;
}

static lv_dialog dialog_opened_by(lv_action action) {
    static const lv_dialog dialogs[LV_ACTION_COUNT] = {
        [LV_DO_MAP] = LV_MAP_DIALOG,           [LV_DO_KEYS] = LV_KEYS_DIALOG,
        [LV_DO_GO_TO] = LV_GO_TO_DIALOG,       [LV_DO_BOOKMARK] = LV_BOOKMARK_DIALOG,
        [LV_DO_OPEN] = LV_OPEN_DIALOG,         [LV_DO_SAVE_AS] = LV_SAVE_DIALOG,
        [LV_DO_EXPORT] = LV_EXPORT_DIALOG,     [LV_DO_EXPORT_WORLD] = LV_WORLD_EXPORT_DIALOG,
        [LV_DO_CHOOSE_MODEL] = LV_MODEL_DIALOG};
    return dialogs[action];
}

// These return to the world if a subject is shown alone.
static bool needs_world(lv_action action) {
    return action == LV_DO_WALK || action == LV_DO_THROW ||
           (action >= LV_DO_GO_TO && action <= LV_DO_PREVIOUS_FINDING && action != LV_DO_GO_HOME) ||
           (action >= LV_DO_UNDO && action <= LV_DO_UNMEASURE) ||
           (action >= LV_DO_SAVE && action <= LV_DO_EXPORT_WORLD);
}

bool lv_action_is_on(const lv_session *s, lv_action action) {
    const bool toggles[LV_ACTION_COUNT] = {
        [LV_DO_WALK] = s->player.is_walking,
        [LV_DO_ORBIT] = s->is_orbiting,
        [LV_DO_MEASURE] = s->measurement.is_on,
        [LV_DO_DRAW_ROAD] = s->road_tool.is_on,
        [LV_DO_COLLISION] = s->shows_collision,
        [LV_DO_CUTOUTS] = s->shows_cutouts,
        [LV_DO_SLICE] = s->frame.debug_draw.is_sliced,
        [LV_DO_NUDGE] = !s->no_nudge,
        [LV_DO_MOTION] = !s->is_still,
        [LV_DO_LABELS] = !s->hides_labels,
        [LV_DO_ALONE] = s->frame.subject != NULL,
        [LV_DO_PANELS] = s->has_panels,
        [LV_DO_SIDEBAR] = s->has_sidebar,
        [LV_DO_FULL_SCREEN] = SDL_GetWindowFlags(lv_context_window(s->render.context)) & SDL_WINDOW_FULLSCREEN,
    };
    return toggles[action] || (kinds_toggled_by(action) & ~s->frame.hidden) ||
           (overlay_toggled_by(action) & s->frame.debug_draw.overlays) ||
           (s->dialog && dialog_opened_by(action) == s->dialog);
}

bool lv_action_suits_world(const lv_session *s, lv_action action) {
    const bool is_for_dat_files = action == LV_DO_ENTER_PORTAL || action == LV_DO_COPY_SQL ||
                                  action == LV_DO_SHOW_ROOMS || action == LV_DO_SHOW_SPAWNS || action == LV_DO_MOTION ||
                                  (action >= LV_DO_BROWSE && action <= LV_DO_PREVIOUS_USE);
    return lv_spawns_is_dat_world(s) ? action != LV_DO_DRAW_ROAD : !is_for_dat_files;
}

bool lv_action_is_enabled(const lv_session *s, lv_action action) {
    const lv_editor_state editing = lv_editor_state_of(s->editor);
    const lv_browser *browser = &s->workbench.browser;
    if (lv_world_is_model_file(s->hot_reload.world) && (needs_world(action) || action == LV_DO_ALONE))
        return false;
    switch (action) {
    case LV_DO_ORBIT:
        return editing.selection.kind != LV_KIND_SKY || s->frame.subject;
    case LV_DO_ALONE:
    case LV_DO_EXPORT:
        return s->frame.subject || lv_pick_is_instance(&editing.selection) || s->frame.eye.room;
    case LV_DO_PAGE_BACK:
    case LV_DO_PAGE_FORWARD:
        return lv_browser_can_step(browser, action == LV_DO_PAGE_BACK ? -1 : 1);
    case LV_DO_NEXT_USE:
    case LV_DO_PREVIOUS_USE:
        return browser->is_open && !lv_page_is_search(lv_browser_page(browser));
    case LV_DO_ENTER_PORTAL:
        return lv_portals_can_enter(s);
    case LV_DO_BROWSE:
    case LV_DO_COPY_SQL:
        return lv_spawns_is_dat_world(s);
    case LV_DO_SHOW_SPAWNS:
        return lv_spawn_layer_of(s->hot_reload.world) != NULL;
    case LV_DO_LABELS:
        return lv_labels_exist(s->hot_reload.world);
    case LV_DO_UNDO:
        return editing.can_undo;
    case LV_DO_REDO:
        return editing.can_redo;
    case LV_DO_DUPLICATE:
    case LV_DO_DELETE:
    case LV_DO_ROTATE_RIGHT:
    case LV_DO_ROTATE_LEFT:
        return editing.object != NULL;
    default:
        return true;
    }
}

static void copy_position(lv_session *s) {
    const lv_position position = lv_navigation_position(s);
    const char *text = *position.written.loc.text ? position.written.loc.text : position.metres;
    SDL_SetClipboardText(text);
    lv_session_notify(s, "Copied %s", text);
}

// Moves the slice by `steps`, or with 0 turns it off. If it is off, this turns it on above the selection, or else above
// whatever is under the eye.
static void move_slice(lv_session *s, int steps) {
    lv_debug_draw *debug_draw = &s->frame.debug_draw;
    if (debug_draw->is_sliced) {
        debug_draw->slice += steps * SLICE_STEP;
        debug_draw->is_sliced = steps != 0;
        return;
    }
    if (s->frame.subject) {
        debug_draw->slice = lv_aabb_is_empty(s->frame.subject->bounds) ? 0 : lv_aabb_centre(s->frame.subject->bounds).z;
        debug_draw->is_sliced = true;
        return;
    }
    const lv_pick selection = lv_editor_state_of(s->editor).selection;
    const lv_vec3 eye = s->flight.camera.eye;
    const lv_hit below = lv_raycast(&s->player.collision, eye, (lv_vec3){0, 0, -1}, LV_ALL_BUT_SPAWNS);
    const lv_vec3 floor = selection.kind != LV_KIND_SKY ? selection.point
                          : below.kind != LV_KIND_SKY   ? below.point
                                                        : eye;
    debug_draw->slice = round((floor.z + SLICE_ABOVE) / SLICE_STEP) * SLICE_STEP;
    debug_draw->is_sliced = true;
}

static void zoom_panels(lv_session *s, int steps) {
    s->settings.zoom = lv_clamp(s->settings.zoom + steps * ZOOM_STEP, LV_MIN_ZOOM, LV_MAX_ZOOM);
    lv_session_save_setting(s, LV_USER_ZOOM);
}

static bool add_at_pointer(lv_session *s, lv_error *err) {
    s->is_placing = false;
    if (lv_editor_state_of(s->editor).is_placing)
        return lv_editor_end_drag(s->editor, err);
    const lv_pick pick = lv_session_pick(s);
    return pick.kind == LV_KIND_SKY ? LV_FAIL(err, LV_ERROR_USAGE, "there is no ground under the pointer")
                                    : lv_editor_add(s->editor, s->model_kind, s->model, &pick, err);
}

void lv_action_measure_at_pointer(lv_session *s) {
    const lv_pick pick = lv_session_pick(s);
    lv_measurement *m = &s->measurement;
    lv_error err;
    s->needs_redraw = true;
    if (pick.kind != LV_KIND_SKY)
        lv_session_check(s,
                         (LV_PUSH(&m->points, pick.point) || lv_out_of_memory(&err)) &&
                             lv_measurement_update(m, s->hot_reload.world, &err),
                         &err);
}

// Each of the run_..._action functions ignores the actions that are not its own.
static void run_camera_action(lv_session *s, lv_action action) {
    lv_error err;
    if (action == LV_DO_WALK)
        lv_navigation_toggle_walking(s);
    if (action == LV_DO_THROW)
        lv_session_check(s, lv_player_throw(&s->player, &s->flight.camera, s->frame.eye.room, &err), &err);
    if (action == LV_DO_ORBIT && !lv_action_is_enabled(s, action))
        lv_session_notify(s, "Click something to orbit around it");
    if (action == LV_DO_ORBIT)
        lv_navigation_toggle_orbiting(s);
    if (action == LV_DO_GO_HOME && s->frame.subject)
        lv_subject_view_frame(s);
    else if (action == LV_DO_GO_HOME)
        lv_navigation_to(s, s->start);
    if (action == LV_DO_ENTER_PORTAL)
        lv_portals_enter(s);
    if (action == LV_DO_COPY_POSITION || (action == LV_DO_COPY_SQL && !lv_spawns_is_dat_world(s)))
        copy_position(s); // Shift may be held only to move fast
    else if (action == LV_DO_COPY_SQL)
        lv_spawns_copy_row_at_pointer(s);
    if (action == LV_DO_NEXT_FINDING || action == LV_DO_PREVIOUS_FINDING)
        lv_audit_panel_step(s, action == LV_DO_NEXT_FINDING ? 1 : -1);
}

static void run_browsing_action(lv_session *s, lv_action action) {
    if (action == LV_DO_BROWSE)
        lv_browser_open(s);
    if (action == LV_DO_PAGE_BACK || action == LV_DO_PAGE_FORWARD)
        lv_browser_step(s, action == LV_DO_PAGE_BACK ? -1 : 1);
    if (action == LV_DO_NEXT_USE || action == LV_DO_PREVIOUS_USE)
        lv_browser_step_uses(s, action == LV_DO_NEXT_USE ? 1 : -1);
    if (action == LV_DO_ALONE)
        lv_subject_view_toggle(s);
}

static void run_measuring_action(lv_session *s, lv_action action) {
    lv_measurement *m = &s->measurement;
    lv_error err;
    if (action == LV_DO_MEASURE) {
        const bool was_on = m->is_on;
        lv_measurement_free(m);
        m->is_on = !was_on;
        s->is_placing = s->road_tool.is_on = false;
    } else if (action == LV_DO_UNMEASURE && s->road_tool.is_on) {
        lv_road_tool_take_back(s);
    } else if (action == LV_DO_UNMEASURE && m->points.count) {
        m->points.count--;
        lv_session_check(s, lv_measurement_update(m, s->hot_reload.world, &err), &err);
    }
}

static void run_display_action(lv_session *s, lv_action action) {
    s->frame.hidden ^= kinds_toggled_by(action);
    s->frame.debug_draw.overlays ^= overlay_toggled_by(action);
    s->shows_collision ^= action == LV_DO_COLLISION;
    s->shows_cutouts ^= action == LV_DO_CUTOUTS;
    s->no_nudge ^= action == LV_DO_NUDGE;
    s->is_still ^= action == LV_DO_MOTION;
    s->hides_labels ^= action == LV_DO_LABELS;
    s->wants_screenshot |= action == LV_DO_SCREENSHOT;
    const int steps = (action == LV_DO_SLICE_UP) - (action == LV_DO_SLICE_DOWN);
    if (steps && s->dialog == LV_MAP_DIALOG)
        s->floor_steps += steps;
    else if (steps || action == LV_DO_SLICE)
        move_slice(s, steps);
    if (action == LV_DO_EARLIER || action == LV_DO_LATER)
        lv_session_set_minute(s, lv_session_minute(s) + (action == LV_DO_LATER ? TIME_STEP : -TIME_STEP));
}

static void run_window_action(lv_session *s, lv_action action) {
    const bool was_on = lv_action_is_on(s, action);
    if (dialog_opened_by(action))
        lv_session_show_dialog(s, was_on ? LV_NO_DIALOG : dialog_opened_by(action));
    if (action == LV_DO_SAVE)
        lv_documents_save(s);
    if (action == LV_DO_QUIT)
        lv_documents_request_close(s, NULL);
    if (action == LV_DO_PANELS)
        s->has_panels = !was_on;
    if (action == LV_DO_SIDEBAR) {
        s->settings.has_sidebar = s->has_sidebar = !was_on || !s->has_panels;
        s->has_panels = true;
        lv_session_save_setting(s, LV_USER_SIDEBAR);
    }
    if (action == LV_DO_FULL_SCREEN)
        SDL_SetWindowFullscreen(lv_context_window(s->render.context), was_on ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    if (action == LV_DO_LARGER_TEXT || action == LV_DO_SMALLER_TEXT)
        zoom_panels(s, action == LV_DO_LARGER_TEXT ? 1 : -1);
}

static bool run_edit_action(lv_session *s, lv_action action, lv_error *err) {
    switch (action) {
    case LV_DO_UNDO:
        if (s->scale_state == LV_SCALE_REQUESTED) { // the change is not in the history yet
            s->scale_state = LV_SCALE_APPLIED;
            s->scale = lv_world_scale_of(s->hot_reload.world);
            if (!s->is_dragging_scale)
                return true;
        }
        return lv_editor_undo(s->editor, err);
    case LV_DO_REDO:
        return lv_editor_redo(s->editor, err);
    case LV_DO_ADD:
        return add_at_pointer(s, err);
    case LV_DO_DRAW_ROAD:
        if (s->road_tool.is_on)
            s->road_tool.is_on = false;
        else
            lv_road_tool_begin(s, false);
        return true;
    case LV_DO_DUPLICATE:
        return lv_editor_duplicate(s->editor, err);
    case LV_DO_DELETE:
        return lv_editor_delete(s->editor, err);
    case LV_DO_ROTATE_RIGHT:
    case LV_DO_ROTATE_LEFT:
        return lv_editor_rotate(s->editor, action == LV_DO_ROTATE_RIGHT ? ROTATION_STEP : -ROTATION_STEP, err);
    default:
        return true;
    }
}

void lv_action_run(lv_session *s, lv_action action) {
    lv_error err;
    if (!lv_action_suits_world(s, action) && action != LV_DO_COPY_SQL) // which then copies the position
        return;
    if (needs_world(action) && !lv_subject_view_leave(s)) {
        lv_session_notify(s, "That needs a world, and only a model is open");
        return;
    }
    if (action == LV_DO_EXPORT && !lv_action_is_enabled(s, action)) // nothing is selected
        action = LV_DO_EXPORT_WORLD;
    s->needs_redraw |= !dialog_opened_by(action) && action < LV_DO_PANELS; // the others leave the image as it is
    if (dialog_opened_by(action) || action == LV_DO_SAVE)
        lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
    run_camera_action(s, action);
    run_browsing_action(s, action);
    run_measuring_action(s, action);
    run_display_action(s, action);
    run_window_action(s, action);
    lv_session_check(s, run_edit_action(s, action, &err), &err);
}

void lv_action_begin_placing(lv_session *s, const char *model, lv_kind kind) {
    lv_subject_view_leave(s);
    snprintf(s->model, sizeof s->model, "%s", model);
    s->model_kind = kind;
    s->is_placing = s->needs_redraw = true;
    s->road_tool.is_on = false;
    lv_error err;
    lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err); // which may preview another model
}

void lv_action_escape(lv_session *s) {
    const lv_editor_state editing = lv_editor_state_of(s->editor);
    lv_error err;
    s->needs_redraw |= !s->dialog;
    if (editing.is_dragging && !editing.is_placing)
        lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
    else if (s->dialog)
        lv_session_show_dialog(s, LV_NO_DIALOG);
    else if (s->is_placing || s->road_tool.is_on)
        s->is_placing = s->road_tool.is_on = false; // the next frame takes any preview away
    else if (s->frame.subject && !lv_world_is_model_file(s->hot_reload.world))
        lv_subject_view_leave(s);
    else if (s->workbench.browser.is_open)
        lv_browser_close(s);
    else if (s->measurement.is_on)
        lv_measurement_free(&s->measurement);
    else if (editing.selection.kind != LV_KIND_SKY)
        lv_editor_select(s->editor, NULL);
    else if (s->audit_panel.current)
        s->audit_panel.current = 0;
    else if (*lv_keys_label(&s->settings.keys, LV_DO_QUIT).text)
        lv_session_notify(s, "%s quits", lv_keys_label(&s->settings.keys, LV_DO_QUIT).text);
}
