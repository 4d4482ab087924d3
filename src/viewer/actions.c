#include "viewer/actions.h"

#include <SDL.h>

#include "physics/raycast.h"
#include "viewer/audit_panel.h"
#include "viewer/documents.h"
#include "viewer/navigation.h"
#include "world/places.h"

enum { TIME_STEP = 30 }; // minutes

#define TURN_STEP 15.0  // degrees
#define SLICE_STEP 0.5  // metres
#define SLICE_ABOVE 2.0 // metres over the floor at which a slice starts: under most ceilings
#define ZOOM_STEP 0.125

static lv_kinds kind_of(lv_action action) {
    const bool shows_kind = action >= LV_DO_SHOW_TERRAIN && action <= LV_DO_SHOW_SKY;
    return shows_kind ? LV_KINDS_OF((LV_KIND_TERRAIN + action - LV_DO_SHOW_TERRAIN) % LV_KIND_COUNT) : 0;
}

static unsigned overlay_of(lv_action action) {
    return action >= LV_DO_WIREFRAME && action <= LV_DO_WALKABLE ? 1U << (action - LV_DO_WIREFRAME) : 0;
}

static lv_dialog dialog_of(lv_action action) {
    static const lv_dialog dialogs[LV_ACTIONS] = {
        [LV_DO_MAP] = LV_MAP_DIALOG,           [LV_DO_KEYS] = LV_KEYS_DIALOG, [LV_DO_GO_TO] = LV_GO_TO_DIALOG,
        [LV_DO_BOOKMARK] = LV_BOOKMARK_DIALOG, [LV_DO_OPEN] = LV_OPEN_DIALOG, [LV_DO_SAVE_AS] = LV_SAVE_DIALOG};
    return dialogs[action];
}

bool lv_action_is_on(const lv_session *s, lv_action action) {
    const bool switches[LV_ACTIONS] = {
        [LV_DO_WALK] = s->player.is_walking,
        [LV_DO_ORBIT] = s->is_orbiting,
        [LV_DO_COLLISION] = s->shows_collision,
        [LV_DO_CUTOUTS] = s->shows_cutouts,
        [LV_DO_SLICE] = s->frame.debug_draw.is_sliced,
        [LV_DO_NUDGE] = !s->no_nudge,
        [LV_DO_PANELS] = s->has_panels,
        [LV_DO_SIDEBAR] = s->has_sidebar,
        [LV_DO_FULL_SCREEN] = SDL_GetWindowFlags(lv_context_window(s->render.context)) & SDL_WINDOW_FULLSCREEN,
    };
    return switches[action] || (kind_of(action) & ~s->frame.hidden) ||
           (overlay_of(action) & s->frame.debug_draw.overlays) || (s->dialog && dialog_of(action) == s->dialog);
}

bool lv_action_is_enabled(const lv_session *s, lv_action action) {
    const lv_editor_state editing = lv_editor_state_of(s->editor);
    switch (action) {
    case LV_DO_ORBIT:
        return editing.selection.kind != LV_KIND_SKY;
    case LV_DO_UNDO:
        return editing.can_undo;
    case LV_DO_REDO:
        return editing.can_redo;
    case LV_DO_DUPLICATE:
    case LV_DO_DELETE:
    case LV_DO_TURN:
    case LV_DO_TURN_BACK:
        return editing.object != NULL;
    default:
        return true;
    }
}

static void copy_position(lv_session *s) {
    const lv_position position = lv_navigation_position(s);
    const char *text = *position.game.loc.text ? position.game.loc.text : position.metres;
    SDL_SetClipboardText(text);
    lv_session_notify(s, "Copied %s", text);
}

// It starts over the selection, or else over whatever is under the eye.
static void move_slice(lv_session *s, int steps) {
    lv_debug_draw *debug_draw = &s->frame.debug_draw;
    if (debug_draw->is_sliced) {
        debug_draw->slice += steps * SLICE_STEP;
        debug_draw->is_sliced = steps != 0;
        return;
    }
    const lv_pick selection = lv_editor_state_of(s->editor).selection;
    const lv_vec3 eye = s->flight.camera.eye;
    const lv_hit below = lv_raycast(&s->player.collision, eye, (lv_vec3){0, 0, -1}, LV_ALL_KINDS);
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
    const lv_pick pick = lv_session_pick(s);
    s->is_placing = false;
    return pick.kind == LV_KIND_SKY ? LV_FAIL(err, LV_ERROR_USAGE, "there is no ground under the pointer")
                                    : lv_editor_add(s->editor, s->model_kind, s->model, &pick, err);
}

// Each of the next three does the actions that it knows.
static void act_on_camera(lv_session *s, lv_action action) {
    lv_error err;
    if (action == LV_DO_WALK)
        lv_navigation_switch_walking(s);
    if (action == LV_DO_THROW)
        lv_session_check(s, lv_player_throw(&s->player, &s->flight.camera, s->frame.eye.room, &err), &err);
    if (action == LV_DO_ORBIT && !lv_action_is_enabled(s, action))
        lv_session_notify(s, "Click something to orbit round it");
    if (action == LV_DO_ORBIT)
        lv_navigation_switch_orbiting(s);
    if (action == LV_DO_GO_HOME)
        lv_navigation_to(s, s->start);
    if (action == LV_DO_COPY_POSITION)
        copy_position(s);
    if (action == LV_DO_NEXT_FINDING || action == LV_DO_PREVIOUS_FINDING)
        lv_audit_panel_step(s, action == LV_DO_NEXT_FINDING ? 1 : -1);
}

static void act_on_image(lv_session *s, lv_action action) {
    s->frame.hidden ^= kind_of(action);
    s->frame.debug_draw.overlays ^= overlay_of(action);
    s->shows_collision ^= action == LV_DO_COLLISION;
    s->shows_cutouts ^= action == LV_DO_CUTOUTS;
    s->no_nudge ^= action == LV_DO_NUDGE;
    s->wants_screenshot |= action == LV_DO_SCREENSHOT;
    if (action == LV_DO_SLICE || action == LV_DO_SLICE_UP || action == LV_DO_SLICE_DOWN)
        move_slice(s, (action == LV_DO_SLICE_UP) - (action == LV_DO_SLICE_DOWN));
    if (action == LV_DO_EARLIER || action == LV_DO_LATER)
        lv_session_set_minute(s, lv_session_minute(s) + (action == LV_DO_LATER ? TIME_STEP : -TIME_STEP));
}

static void act_on_window(lv_session *s, lv_action action) {
    const bool was_on = lv_action_is_on(s, action);
    if (dialog_of(action))
        lv_session_show(s, was_on ? LV_NO_DIALOG : dialog_of(action));
    if (action == LV_DO_SAVE)
        lv_documents_save(s);
    if (action == LV_DO_QUIT)
        lv_documents_leave(s, NULL);
    if (action == LV_DO_PANELS)
        s->has_panels = !was_on;
    if (action == LV_DO_SIDEBAR) {
        s->settings.has_sidebar = s->has_sidebar = !was_on || !s->has_panels;
        s->has_panels = true;
        lv_session_save_setting(s, LV_USER_SIDEBAR);
    }
    if (action == LV_DO_FULL_SCREEN)
        SDL_SetWindowFullscreen(lv_context_window(s->render.context), was_on ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    if (action == LV_DO_LARGER || action == LV_DO_SMALLER)
        zoom_panels(s, action == LV_DO_LARGER ? 1 : -1);
}

static bool edit(lv_session *s, lv_action action, lv_error *err) {
    switch (action) {
    case LV_DO_UNDO:
        if (s->scale_state == LV_SCALE_WANTED) { // which is no step of its own yet
            s->scale_state = LV_SCALE_SETTLED;
            s->scale = lv_world_scale_of(s->hot_reload.world);
            if (!s->is_dragging_scale)
                return true;
        }
        return lv_editor_undo(s->editor, err);
    case LV_DO_REDO:
        return lv_editor_redo(s->editor, err);
    case LV_DO_ADD:
        return add_at_pointer(s, err);
    case LV_DO_DUPLICATE:
        return lv_editor_duplicate(s->editor, err);
    case LV_DO_DELETE:
        return lv_editor_delete(s->editor, err);
    case LV_DO_TURN:
    case LV_DO_TURN_BACK:
        return lv_editor_rotate(s->editor, action == LV_DO_TURN ? TURN_STEP : -TURN_STEP, err);
    default:
        return true;
    }
}

void lv_act(lv_session *s, lv_action action) {
    lv_error err;
    s->is_stale |= !dialog_of(action) && action < LV_DO_PANELS; // those leave the world's picture as it is
    if (dialog_of(action) || action == LV_DO_SAVE)
        lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
    act_on_camera(s, action);
    act_on_image(s, action);
    act_on_window(s, action);
    lv_session_check(s, edit(s, action, &err), &err);
}

void lv_back_out(lv_session *s) {
    const lv_editor_state editing = lv_editor_state_of(s->editor);
    lv_error err;
    s->is_stale |= !s->dialog;
    if (editing.is_dragging)
        lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
    else if (s->dialog)
        lv_session_show(s, LV_NO_DIALOG);
    else if (s->is_placing)
        s->is_placing = false;
    else if (editing.selection.kind != LV_KIND_SKY)
        lv_editor_select(s->editor, NULL);
    else if (s->audit_panel.shown)
        s->audit_panel.shown = 0;
    else if (*lv_keys_shown(&s->settings.keys, LV_DO_QUIT).text)
        lv_session_notify(s, "%s quits", lv_keys_shown(&s->settings.keys, LV_DO_QUIT).text);
}
