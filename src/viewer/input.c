#include "viewer/input.h"

#include "viewer/actions.h"
#include "viewer/documents.h"

static const lv_vec3 MOVES[LV_MOVES] = {
    [LV_DO_FORWARD] = {0, 1, 0}, [LV_DO_BACK] = {0, -1, 0}, [LV_DO_LEFT] = {-1, 0, 0},
    [LV_DO_RIGHT] = {1, 0, 0},   [LV_DO_UP] = {0, 0, 1},    [LV_DO_DOWN] = {0, 0, -1},
};

typedef struct cull {
    lv_input *input;
    lv_session *s;
    lv_panels *panels;
    lv_gui *gui;
    bool tapped[LV_MOVES]; // so that a tap shorter than a frame still counts
} cull;

static void rebind(lv_session *s, SDL_Keysym pressed) {
    const bool unbinds = pressed.sym == SDLK_BACKSPACE;
    const lv_chord chord = unbinds ? (lv_chord){0} : lv_chord_for(s->rebinding, pressed);
    if (!chord.key && !unbinds)
        return;
    if (pressed.sym != SDLK_ESCAPE) {
        const lv_action loser = lv_keys_bind(&s->settings.keys, s->rebinding, chord);
        if (loser != LV_ACTIONS)
            lv_session_notify(s, "“%s” had that key, and now has none", lv_action_get_info(loser)->label);
        lv_session_save_setting(s, LV_USER_KEYS);
    }
    s->rebinding = LV_ACTIONS;
}

static void act_on_key(cull *g, const SDL_KeyboardEvent *event) {
    const lv_action action = lv_keys_action(&g->s->settings.keys, event->keysym);
    if (action == LV_ACTIONS || (event->repeat && !(lv_action_get_info(action)->flags & LV_REPEATS)))
        return;
    if (action <= LV_DO_DOWN) {
        g->input->held[action] = event->keysym.scancode;
        g->tapped[action] = true;
    } else if (action == LV_DO_JUMP) {
        g->input->jump = true;
    } else {
        lv_act(g->s, action);
    }
}

// A plain key that has been bound to one of these is still a letter in a field.
static bool is_about_the_file(const lv_session *s, SDL_Keysym key) {
    const lv_action action = lv_keys_action(&s->settings.keys, key);
    return key.mod & (KMOD_CTRL | KMOD_GUI) &&
           (action == LV_DO_OPEN || action == LV_DO_SAVE || action == LV_DO_SAVE_AS || action == LV_DO_QUIT);
}

static void press_key(cull *g, const SDL_Event *event) {
    lv_session *s = g->s;
    const bool is_escape = event->key.keysym.sym == SDLK_ESCAPE;
    const bool outranks_field = is_about_the_file(s, event->key.keysym);
    if (outranks_field)
        lv_panels_finish_typing(g->panels);
    const bool is_for_panels = lv_session_is_asking(s) ? !is_escape : lv_gui_has_keyboard(g->gui) && !outranks_field;
    g->input->is_key_spent = s->rebinding != LV_ACTIONS || !is_for_panels;
    if (s->rebinding != LV_ACTIONS)
        rebind(s, event->key.keysym);
    else if (is_for_panels)
        lv_gui_take(g->gui, event);
    else if (!is_escape)
        act_on_key(g, &event->key);
    else if (!event->key.repeat)
        lv_back_out(s);
    if (!event->key.repeat || is_for_panels)
        lv_panels_settle(g->panels);
}

// The panels see a button first, so that a field which it leaves is done with before the selection changes.
static void take_mouse(cull *g, const SDL_Event *event) {
    const bool is_motion = event->type == SDL_MOUSEMOTION;
    if (!is_motion)
        lv_panels_pass(g->panels);
    const bool is_on_panel = lv_gui_has_pointer(g->gui);
    lv_gui_take(g->gui, event);
    if (!is_motion)
        lv_panels_settle(g->panels);
    lv_pointer_take(&g->input->pointer, g->s, event, is_on_panel, &g->input->flight);
}

static void take_event(cull *g, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        lv_panels_finish_typing(g->panels);
        lv_documents_leave(g->s, NULL);
        break;
    case SDL_KEYDOWN:
        press_key(g, event);
        lv_pointer_take(&g->input->pointer, g->s, event, false, &g->input->flight);
        break;
    case SDL_KEYUP:
        for (int i = 0; i < LV_MOVES; i++)
            if (g->input->held[i] == event->key.keysym.scancode)
                g->input->held[i] = SDL_SCANCODE_UNKNOWN;
        lv_gui_take(g->gui, event);
        break;
    case SDL_TEXTINPUT:
        if (!g->input->is_key_spent) {
            lv_gui_take(g->gui, event);
            lv_panels_pass(g->panels);
        }
        g->input->is_key_spent = false;
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
        take_mouse(g, event);
        break;
    case SDL_DROPFILE: // of several, the last is opened
        lv_panels_finish_typing(g->panels);
        lv_documents_leave(g->s, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        g->input->is_exposed |= event->window.event == SDL_WINDOWEVENT_EXPOSED;
        g->s->is_stale |= event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        lv_gui_take(g->gui, event);
        lv_pointer_take(&g->input->pointer, g->s, event, false, &g->input->flight);
        break;
    default:
        break;
    }
}

void lv_input_gather(lv_input *input, lv_session *s, lv_panels *panels, double wait) {
    cull g = {input, s, panels, panels->gui};
    input->flight = (lv_flight_input){0};
    input->jump = input->is_exposed = false;
    SDL_Event event;
    if (wait > 0 && SDL_WaitEventTimeout(&event, (int)(1000 * wait)))
        take_event(&g, &event);
    while (!s->is_over && SDL_PollEvent(&event))
        take_event(&g, &event);

    for (int i = 0; i < LV_MOVES; i++)
        if (g.tapped[i] || input->held[i])
            input->flight.move = lv_vec3_add(input->flight.move, MOVES[i]);
    input->flight.fast = SDL_GetModState() & KMOD_SHIFT;
}
