#include "viewer/pointer.h"

#include "viewer/actions.h"
#include "viewer/navigation.h"

#define DEGREES_PER_POINT 0.16 // of mouse movement
#define ORBIT_FACTOR 2.0
#define DRAG_START 4.0 // points, so that an unsteady click moves nothing

static void note_position(lv_session *s, int x, int y) {
    int points;
    SDL_GetWindowSize(lv_context_window(s->render.context), &points, NULL);
    s->pointer = lv_vec2_scale((lv_vec2){x + 0.5, y + 0.5}, (double)lv_session_view(s).width / SDL_max(points, 1));
}

void lv_pointer_pull(lv_session *s) {
    if (!lv_editor_state_of(s->editor).is_dragging)
        return;
    const lv_view view = lv_session_view(s);
    lv_error err;
    lv_session_check(s, lv_editor_drag(s->editor, lv_pick_ray_through(&view, s->pointer), &err), &err);
}

static void press_left(lv_pointer *pointer, lv_session *s, lv_vec2 at) {
    if (s->is_placing) {
        lv_act(s, LV_DO_ADD);
        return;
    }
    const lv_pick pick = lv_session_pick(s);
    lv_editor_select(s->editor, pick.kind == LV_KIND_SKY ? NULL : &pick);
    pointer->may_grab = true;
    pointer->pressed_at = at;
    s->is_stale = true;
}

static void press_middle(lv_pointer *pointer, lv_session *s) {
    lv_sphere selection;
    const bool has_selection = lv_navigation_selection(s, &selection);
    const lv_pick pick = lv_session_pick(s);
    pointer->pivot = has_selection ? selection.centre : pick.point;
    pointer->is_circling = !s->player.is_walking && (has_selection || pick.kind != LV_KIND_SKY);
}

static void press(lv_pointer *pointer, lv_session *s, const SDL_MouseButtonEvent *event) {
    if (s->dialog == LV_GO_TO_DIALOG || s->dialog == LV_BOOKMARK_DIALOG)
        lv_session_show(s, LV_NO_DIALOG);
    else if (event->button == SDL_BUTTON_RIGHT)
        pointer->is_looking = true;
    else if (event->button == SDL_BUTTON_MIDDLE)
        press_middle(pointer, s);
    else if (event->button == SDL_BUTTON_LEFT && !lv_session_is_asking(s))
        press_left(pointer, s, (lv_vec2){event->x, event->y});
}

static void release(lv_pointer *pointer, lv_session *s, Uint8 button) {
    lv_error err;
    pointer->is_looking &= button != SDL_BUTTON_RIGHT;
    pointer->is_circling &= button != SDL_BUTTON_MIDDLE;
    if (!pointer->is_looking && !pointer->is_circling)
        SDL_SetRelativeMouseMode(SDL_FALSE);
    if (button == SDL_BUTTON_LEFT) {
        pointer->may_grab = false;
        lv_pointer_pull(s);
        lv_session_check(s, lv_editor_end_drag(s->editor, &err), &err);
    }
}

// The pointer is taken over only once it reaches the window's edge, so that a turn can go on for ever. Taking it at
// once would lose the moves already queued, and all those of a tablet, a virtual machine or a remote desktop.
static lv_vec2 turn_of(const SDL_MouseMotionEvent *event, double factor) {
    int width = 0, height = 0;
    SDL_GetWindowSize(SDL_GetWindowFromID(event->windowID), &width, &height);
    if (event->x <= 0 || event->y <= 0 || event->x >= width - 1 || event->y >= height - 1)
        SDL_SetRelativeMouseMode(SDL_TRUE);
    return lv_vec2_scale((lv_vec2){event->xrel, -event->yrel}, DEGREES_PER_POINT * factor);
}

static void move(lv_pointer *pointer, lv_session *s, const SDL_MouseMotionEvent *event, lv_flight_input *flight) {
    if (pointer->is_circling)
        s->flight.camera =
            lv_flight_orbit(s->flight.camera, pointer->pivot, &(lv_flight_input){.turn = turn_of(event, ORBIT_FACTOR)});
    else if (pointer->is_looking)
        flight->turn = lv_vec2_add(flight->turn, turn_of(event, s->is_orbiting ? ORBIT_FACTOR : 1));
    if (pointer->may_grab && lv_vec2_distance(pointer->pressed_at, (lv_vec2){event->x, event->y}) >= DRAG_START) {
        pointer->may_grab = false;
        lv_editor_begin_drag(s->editor);
    }
    s->is_stale |= pointer->is_circling || lv_editor_state_of(s->editor).is_dragging;
}

static void roll(lv_session *s, const SDL_MouseWheelEvent *event, lv_flight_input *flight) {
    const int notches = event->direction == SDL_MOUSEWHEEL_FLIPPED ? -event->y : event->y;
    if (notches && lv_editor_state_of(s->editor).is_dragging)
        lv_act(s, notches > 0 ? LV_DO_TURN_BACK : LV_DO_TURN);
    else
        flight->wheel += notches;
}

// The buttons may well go up elsewhere.
static void let_go(lv_pointer *pointer, lv_session *s) {
    lv_error err;
    *pointer = (lv_pointer){0};
    SDL_SetRelativeMouseMode(SDL_FALSE);
    lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
}

void lv_pointer_take(lv_pointer *pointer, lv_session *s, const SDL_Event *event, bool is_on_panel,
                     lv_flight_input *flight) {
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        note_position(s, event->button.x, event->button.y);
    if (event->type == SDL_MOUSEBUTTONDOWN && !is_on_panel)
        press(pointer, s, &event->button);
    if (event->type == SDL_MOUSEBUTTONUP)
        release(pointer, s, event->button.button);
    if (event->type == SDL_MOUSEMOTION) {
        note_position(s, event->motion.x, event->motion.y);
        move(pointer, s, &event->motion, flight);
    }
    if (event->type == SDL_MOUSEWHEEL && !is_on_panel)
        roll(s, &event->wheel, flight);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        let_go(pointer, s);
    pointer->may_grab &= event->type != SDL_KEYDOWN; // a key may have changed what is selected
}
