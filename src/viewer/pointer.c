#include "viewer/pointer.h"

#include "viewer/actions.h"
#include "viewer/navigation.h"
#include "viewer/spawns.h"

#define DEGREES_PER_POINT 0.16 // of mouse movement
#define ORBIT_FACTOR 2.0
#define DRAG_THRESHOLD 4.0 // points, so that an unsteady click moves nothing

static void record_position(lv_session *s, int x, int y) {
    int points;
    SDL_GetWindowSize(lv_context_window(s->render.context), &points, NULL);
    s->pointer = lv_vec2_scale((lv_vec2){x + 0.5, y + 0.5}, (double)lv_session_view(s).width / SDL_max(points, 1));
}

void lv_pointer_update_drag(lv_session *s) {
    if (!lv_editor_state_of(s->editor).is_dragging)
        return;
    const lv_view view = lv_session_view(s);
    lv_error err;
    lv_session_check(s, lv_editor_drag(s->editor, lv_pick_ray_through(&view, s->pointer), &err), &err);
}

static void press_left(lv_pointer *pointer, lv_session *s, lv_vec2 at) {
    if (s->is_placing) {
        lv_action_run(s, LV_DO_ADD);
        return;
    }
    if (s->measurement.is_on) {
        lv_action_measure_at_pointer(s);
        return;
    }
    const lv_pick pick = lv_session_pick(s);
    lv_editor_select(s->editor, pick.kind == LV_KIND_SKY ? NULL : &pick);
    const lv_spawn_identity selected = lv_spawns_selected(s);
    if (selected.spawn)
        s->spawns.wcid = selected.wcid;
    pointer->may_grab = true;
    pointer->pressed_at = at;
    s->needs_redraw = true;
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
    lv_error err;
    pointer->is_looking &= button != SDL_BUTTON_RIGHT;
    pointer->is_orbiting &= button != SDL_BUTTON_MIDDLE && button != SDL_BUTTON_LEFT;
    if (!pointer->is_looking && !pointer->is_orbiting)
        SDL_SetRelativeMouseMode(SDL_FALSE);
    if (button == SDL_BUTTON_LEFT) {
        pointer->may_grab = false;
        lv_pointer_update_drag(s);
        lv_session_check(s, lv_editor_end_drag(s->editor, &err), &err);
    }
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
        lv_editor_begin_drag(s->editor, (lv_handle){LV_HANDLE_BODY});
    }
    s->needs_redraw |= pointer->is_orbiting || lv_editor_state_of(s->editor).is_dragging;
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
    SDL_SetRelativeMouseMode(SDL_FALSE);
    lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
}

void lv_pointer_handle_event(lv_pointer *pointer, lv_session *s, const SDL_Event *event, bool is_on_panel,
                             lv_flight_input *flight) {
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
