#include "viewer/pointer.h"

#include "editor/handles.h"
#include "viewer/actions.h"
#include "viewer/navigation.h"
#include "viewer/road_tool.h"
#include "viewer/spawns.h"

#define DEGREES_PER_POINT 0.16 // of mouse movement
#define ORBIT_FACTOR 2.0
#define DRAG_THRESHOLD 4.0 // points, so that an unsteady click moves nothing

static void record_position(lv_session *s, int x, int y) {
    int points;
    SDL_GetWindowSize(lv_context_window(s->render.context), &points, NULL);
    s->pointer = lv_vec2_scale((lv_vec2){x + 0.5, y + 0.5}, (double)lv_session_view(s).width / SDL_max(points, 1));
}

static bool update_preview(lv_session *s, lv_pick_ray ray, lv_error *err) {
    if (!s->is_placing || !s->is_pointer_on_view || s->dialog)
        return !lv_editor_state_of(s->editor).is_placing || lv_editor_cancel_drag(s->editor, err);
    s->is_placing = lv_editor_preview(s->editor, s->model_kind, s->model, ray, &s->frame, err);
    return s->is_placing;
}

void lv_pointer_update_drag(lv_session *s) {
    const lv_view view = lv_session_view(s);
    const lv_pick_ray ray = lv_pick_ray_through(&view, s->pointer);
    lv_error err;
    lv_session_check(s, update_preview(s, ray, &err) && lv_editor_drag(s->editor, ray, &err), &err);
}

static bool has_tool(const lv_session *s) {
    return s->is_placing || s->road_tool.is_on || s->measurement.is_on;
}

static void update_hovered(lv_session *s) {
    if (lv_editor_state_of(s->editor).is_dragging)
        return;
    const lv_view view = lv_session_view(s);
    const bool can_grab = s->is_pointer_on_view && !has_tool(s) && !s->has_band && !s->frame.subject;
    const lv_handle handle = can_grab ? lv_handle_under(s->editor, &view, s->pointer) : (lv_handle){LV_HANDLE_BODY};
    s->needs_redraw |= !lv_handle_equal(handle, s->hovered);
    s->hovered = handle;
}

void lv_pointer_set_on_view(lv_session *s, bool is_on_view) {
    s->needs_redraw |= is_on_view != s->is_pointer_on_view && (s->is_placing || s->road_tool.is_on);
    s->is_pointer_on_view = is_on_view;
    update_hovered(s);
}

static bool extends_selection(void) {
    return SDL_GetModState() & (KMOD_SHIFT | KMOD_CTRL | KMOD_GUI);
}

static void use_tool(lv_session *s) {
    if (s->is_placing) {
        lv_pointer_update_drag(s);
        const bool goes_on = s->is_placing && extends_selection();
        if (s->is_placing)
            lv_action_run(s, LV_DO_ADD);
        s->is_placing = goes_on;
    } else if (s->road_tool.is_on) {
        lv_road_tool_click(s);
    } else {
        lv_action_measure_at_pointer(s);
    }
}

static void select_under_pointer(lv_session *s) {
    const lv_pick pick = lv_session_pick(s);
    if (extends_selection() && lv_editor_state_of(s->editor).object)
        lv_editor_toggle(s->editor, &pick);
    else
        lv_editor_select_among(s->editor, &pick);
    const lv_spawn_identity selected = lv_spawns_selected(s);
    if (selected.spawn)
        s->spawns.wcid = selected.wcid;
}

static void press_left(lv_pointer *pointer, lv_session *s, lv_vec2 at) {
    s->needs_redraw = true;
    if (has_tool(s)) {
        use_tool(s);
        return;
    }
    update_hovered(s);
    pointer->may_grab = true;
    pointer->pressed_at = at;
    pointer->pressed_on = extends_selection() ? (lv_handle){LV_HANDLE_BODY} : s->hovered;
    s->pressed_pixel = s->pointer;
    if (pointer->pressed_on.type == LV_HANDLE_BODY)
        select_under_pointer(s);
}

// A drag from a handle or from what can be edited moves that, and one from anything else is a rubber band.
static void grab(const lv_pointer *pointer, lv_session *s) {
    const lv_view view = lv_session_view(s);
    lv_error err;
    s->hovered = pointer->pressed_on;
    s->has_band =
        (extends_selection() && s->hovered.type == LV_HANDLE_BODY) || !lv_editor_begin_drag(s->editor, s->hovered);
    if (s->hovered.type != LV_HANDLE_BODY)
        lv_session_check(s, lv_editor_drag(s->editor, lv_pick_ray_through(&view, s->pressed_pixel), &err), &err);
}

// A click selects a road's point, and goes through any other handle. On one of several objects it selects that alone.
static void finish_click(const lv_pointer *pointer, lv_session *s) {
    const lv_handle handle = pointer->pressed_on;
    if (handle.type == LV_HANDLE_POINT) {
        lv_editor_select_point(s->editor, handle.index);
        return;
    }
    if (handle.type != LV_HANDLE_BODY)
        select_under_pointer(s);
    const lv_editor_state state = lv_editor_state_of(s->editor);
    if (state.count > 1 && !extends_selection())
        lv_editor_select(s->editor, &state.selection);
}

static void release_left(lv_pointer *pointer, lv_session *s) {
    const lv_editor_state state = lv_editor_state_of(s->editor);
    const lv_view view = lv_session_view(s);
    lv_error err;
    if (s->has_band) {
        lv_editor_select_within(s->editor, &view, lv_rect_between(s->pressed_pixel, s->pointer), extends_selection());
    } else if (state.is_dragging && !state.is_placing) {
        lv_pointer_update_drag(s);
        lv_session_check(s, lv_editor_end_drag(s->editor, &err), &err);
    } else if (pointer->may_grab) {
        finish_click(pointer, s);
    }
    s->needs_redraw |= s->has_band || pointer->may_grab;
    pointer->may_grab = s->has_band = false;
}

static void press_middle(lv_pointer *pointer, lv_session *s) {
    lv_sphere selection;
    const bool has_selection = lv_navigation_selection_bounds(s, &selection);
    const lv_pick pick = lv_session_pick(s);
    pointer->pivot = has_selection ? selection.centre : pick.point;
    pointer->is_orbiting = !s->player.is_walking && (has_selection || pick.kind != LV_KIND_SKY);
}

static void press(lv_pointer *pointer, lv_session *s, const SDL_MouseButtonEvent *event) {
    if (s->dialog == LV_GO_TO_DIALOG || s->dialog == LV_BOOKMARK_DIALOG)
        lv_session_show_dialog(s, LV_NO_DIALOG);
    else if (event->button == SDL_BUTTON_RIGHT)
        pointer->is_looking = true;
    else if (event->button == SDL_BUTTON_MIDDLE || (event->button == SDL_BUTTON_LEFT && s->frame.subject))
        press_middle(pointer, s);
    else if (event->button == SDL_BUTTON_LEFT && !lv_session_has_modal_dialog(s))
        press_left(pointer, s, (lv_vec2){event->x, event->y});
}

static void release(lv_pointer *pointer, lv_session *s, Uint8 button) {
    pointer->is_looking &= button != SDL_BUTTON_RIGHT;
    pointer->is_orbiting &= button != SDL_BUTTON_MIDDLE && button != SDL_BUTTON_LEFT;
    if (!pointer->is_looking && !pointer->is_orbiting)
        SDL_SetRelativeMouseMode(SDL_FALSE);
    if (button == SDL_BUTTON_LEFT)
        release_left(pointer, s);
}

// Relative mouse mode starts only when the pointer reaches the window's edge, so that a turn can go on for ever.
// Starting it at once would lose the motion that is already queued, and all motion from a tablet, a virtual machine or
// a remote desktop.
static lv_vec2 turn_for_motion(const SDL_MouseMotionEvent *event, double factor) {
    int width = 0, height = 0;
    SDL_GetWindowSize(SDL_GetWindowFromID(event->windowID), &width, &height);
    if (event->x <= 0 || event->y <= 0 || event->x >= width - 1 || event->y >= height - 1)
        SDL_SetRelativeMouseMode(SDL_TRUE);
    return lv_vec2_scale((lv_vec2){event->xrel, -event->yrel}, DEGREES_PER_POINT * factor);
}

static void handle_motion(lv_pointer *pointer, lv_session *s, const SDL_MouseMotionEvent *event,
                          lv_flight_input *flight) {
    if (pointer->is_orbiting)
        s->flight.camera = lv_flight_orbit(s->flight.camera, pointer->pivot,
                                           &(lv_flight_input){.turn = turn_for_motion(event, ORBIT_FACTOR)});
    else if (pointer->is_looking)
        flight->turn = lv_vec2_add(flight->turn, turn_for_motion(event, s->is_orbiting ? ORBIT_FACTOR : 1));
    if (pointer->may_grab && lv_vec2_distance(pointer->pressed_at, (lv_vec2){event->x, event->y}) >= DRAG_THRESHOLD) {
        pointer->may_grab = false;
        grab(pointer, s);
    }
    s->needs_redraw |= pointer->is_orbiting || lv_editor_state_of(s->editor).is_dragging || s->has_band ||
                       ((s->is_placing || s->road_tool.is_on) && s->is_pointer_on_view);
}

static void handle_wheel(lv_session *s, const SDL_MouseWheelEvent *event, lv_flight_input *flight) {
    const int notches = event->direction == SDL_MOUSEWHEEL_FLIPPED ? -event->y : event->y;
    if (notches && lv_editor_state_of(s->editor).is_dragging)
        lv_action_run(s, notches > 0 ? LV_DO_ROTATE_LEFT : LV_DO_ROTATE_RIGHT);
    else
        flight->wheel += notches;
}

// When the window loses the focus, it may never see the buttons being released.
static void release_all(lv_pointer *pointer, lv_session *s) {
    lv_error err;
    *pointer = (lv_pointer){0};
    s->has_band = false;
    SDL_SetRelativeMouseMode(SDL_FALSE);
    lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
}

void lv_pointer_handle_event(lv_pointer *pointer, lv_session *s, const SDL_Event *event, bool is_on_panel,
                             lv_flight_input *flight) {
    if (event->type == SDL_MOUSEBUTTONDOWN)
        s->is_pointer_on_view = !is_on_panel;
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        record_position(s, event->button.x, event->button.y);
    if (event->type == SDL_MOUSEBUTTONDOWN && !is_on_panel)
        press(pointer, s, &event->button);
    if (event->type == SDL_MOUSEBUTTONDOWN &&
        (event->button.button == SDL_BUTTON_X1 || event->button.button == SDL_BUTTON_X2) &&
        !lv_session_has_modal_dialog(s))
        lv_action_run(s, event->button.button == SDL_BUTTON_X1 ? LV_DO_PAGE_BACK : LV_DO_PAGE_FORWARD);
    if (event->type == SDL_MOUSEBUTTONUP)
        release(pointer, s, event->button.button);
    if (event->type == SDL_MOUSEMOTION) {
        record_position(s, event->motion.x, event->motion.y);
        handle_motion(pointer, s, &event->motion, flight);
    }
    if (event->type == SDL_MOUSEWHEEL && !is_on_panel)
        handle_wheel(s, &event->wheel, flight);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        release_all(pointer, s);
    pointer->may_grab &= event->type != SDL_KEYDOWN; // a key may have changed what is selected
}
