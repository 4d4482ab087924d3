#include "viewer/input.h"

#include <stdlib.h>

#include "core/text.h"
#include "viewer/actions.h"
#include "viewer/additions.h"
#include "viewer/documents.h"

static const lv_vec3 MOVES[LV_MOVE_COUNT] = {
    [LV_DO_FORWARD] = {0, 1, 0}, [LV_DO_BACK] = {0, -1, 0}, [LV_DO_LEFT] = {-1, 0, 0},
    [LV_DO_RIGHT] = {1, 0, 0},   [LV_DO_UP] = {0, 0, 1},    [LV_DO_DOWN] = {0, 0, -1},
};

// The state of one lv_input_poll.
typedef struct dispatcher {
    lv_input *input;
    lv_session *s;
    lv_panels *panels;
    lv_gui *gui;
    bool tapped[LV_MOVE_COUNT]; // so that a tap shorter than a frame still counts
} dispatcher;

static void rebind(lv_session *s, SDL_Keysym pressed) {
    const bool unbinds = pressed.sym == SDLK_BACKSPACE;
    const lv_chord chord = unbinds ? (lv_chord){0} : lv_chord_for(s->rebinding, pressed);
    if (!chord.key && !unbinds)
        return;
    if (pressed.sym != SDLK_ESCAPE) {
        const lv_action unbound = lv_keys_bind(&s->settings.keys, s->rebinding, chord);
        if (unbound != LV_NO_ACTION)
            lv_session_notify(s, "“%s” had that key, and now has none", lv_action_get_info(unbound)->label);
        lv_session_save_setting(s, LV_USER_KEYS);
    }
    s->rebinding = LV_NO_ACTION;
}

static void run_key_action(dispatcher *d, const SDL_KeyboardEvent *event) {
    const lv_action action = lv_keys_action(&d->s->settings.keys, event->keysym);
    if (action == LV_NO_ACTION || (event->repeat && !(lv_action_get_info(action)->flags & LV_KEY_REPEATS)))
        return;
    if (action <= LV_DO_DOWN) {
        d->input->held[action] = event->keysym.scancode;
        d->tapped[action] = true;
    } else if (action == LV_DO_JUMP) {
        d->input->jump = true;
    } else {
        lv_action_run(d->s, action);
    }
}

// Open, Save and Quit work even while a field has the focus, unless they are bound to a key that would type a
// character.
static bool is_file_shortcut(const lv_session *s, SDL_Keysym key) {
    const lv_action action = lv_keys_action(&s->settings.keys, key);
    return key.mod & (KMOD_CTRL | KMOD_GUI) &&
           (action == LV_DO_OPEN || action == LV_DO_SAVE || action == LV_DO_SAVE_AS || action == LV_DO_QUIT);
}

static void handle_key_down(dispatcher *d, const SDL_Event *event) {
    lv_session *s = d->s;
    const bool is_escape = event->key.keysym.sym == SDLK_ESCAPE;
    const bool overrides_field = is_file_shortcut(s, event->key.keysym);
    if (overrides_field)
        lv_panels_finish_typing(d->panels);
    const bool is_for_panels =
        lv_session_has_modal_dialog(s) ? !is_escape : lv_gui_has_keyboard(d->gui) && !overrides_field;
    d->input->is_key_consumed = s->rebinding != LV_NO_ACTION || !is_for_panels;
    if (s->rebinding != LV_NO_ACTION)
        rebind(s, event->key.keysym);
    else if (is_for_panels)
        lv_gui_handle_event(d->gui, event);
    else if (!is_escape)
        run_key_action(d, &event->key);
    else if (!event->key.repeat)
        lv_action_escape(s);
    if (!event->key.repeat || is_for_panels)
        lv_panels_update(d->panels);
}

// The panels get a click first, so that a field that loses the focus is applied before the selection changes.
static void handle_mouse(dispatcher *d, const SDL_Event *event) {
    const bool is_motion = event->type == SDL_MOUSEMOTION;
    if (d->s->world_export.task.is_running && event->type == SDL_MOUSEBUTTONDOWN &&
        event->button.button == SDL_BUTTON_LEFT) // a click could change the world under it
        return;
    if (!is_motion)
        lv_panels_run_pass(d->panels);
    const bool is_on_panel = lv_gui_has_pointer(d->gui);
    lv_gui_handle_event(d->gui, event);
    if (!is_motion)
        lv_panels_update(d->panels);
    lv_pointer_handle_event(&d->input->pointer, d->s, event, is_on_panel, &d->input->flight);
}

// A server's content and map files are added to the world that is open, or to the one that was dropped with them. On
// the demo, the first map file becomes the world.
static void open_dropped_files(const dispatcher *d) {
    lv_paths *dropped = &d->input->dropped, world = {0};
    bool ok = true;
    lv_paths_sort(dropped); // so that the same files have the same bookmarks
    const lv_terrain_kind kind = lv_scene_of(d->s->hot_reload.world)->terrain_kind;
    bool has_land = kind != LV_TERRAIN_DEMO && kind != LV_TERRAIN_NONE;
    for (size_t i = 0; i < dropped->count; i++)
        has_land |= !lv_is_feature_file(dropped->items[i]) && !lv_is_feature_sidecar(dropped->items[i]);
    for (size_t i = 0; ok && i < dropped->count; i++) {
        const char *path = dropped->items[i];
        if (!lv_is_feature_sidecar(path) && !lv_additions_offer(d->s, path, has_land || world.count))
            ok = lv_paths_add(&world, lv_text_copy(path));
    }
    char *list = ok ? lv_path_list_join(&world) : NULL;
    lv_paths_free(dropped);
    lv_paths_free(&world);
    if (!list)
        return;
    lv_panels_finish_typing(d->panels);
    lv_documents_request_close(d->s, list);
    free(list);
}

static void handle_event(dispatcher *d, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        lv_panels_finish_typing(d->panels);
        lv_documents_request_close(d->s, NULL);
        break;
    case SDL_KEYDOWN:
        handle_key_down(d, event);
        lv_pointer_handle_event(&d->input->pointer, d->s, event, false, &d->input->flight);
        break;
    case SDL_KEYUP:
        for (int i = 0; i < LV_MOVE_COUNT; i++)
            if (d->input->held[i] == event->key.keysym.scancode)
                d->input->held[i] = SDL_SCANCODE_UNKNOWN;
        lv_gui_handle_event(d->gui, event);
        break;
    case SDL_TEXTINPUT:
        if (!d->input->is_key_consumed) {
            lv_gui_handle_event(d->gui, event);
            lv_panels_run_pass(d->panels);
        }
        d->input->is_key_consumed = false;
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
        handle_mouse(d, event);
        break;
    case SDL_DROPFILE:
        lv_session_check(d->s, lv_paths_add(&d->input->dropped, lv_text_copy(event->drop.file)),
                         &(lv_error){LV_ERROR_MEMORY, "out of memory"});
        SDL_free(event->drop.file);
        break;
    case SDL_DROPCOMPLETE:
        open_dropped_files(d);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        d->input->is_exposed |= event->window.event == SDL_WINDOWEVENT_EXPOSED;
        d->s->needs_redraw |= event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        lv_gui_handle_event(d->gui, event);
        lv_pointer_handle_event(&d->input->pointer, d->s, event, false, &d->input->flight);
        break;
    default:
        break;
    }
}

void lv_input_poll(lv_input *input, lv_session *s, lv_panels *panels, double wait) {
    dispatcher d = {.input = input, .s = s, .panels = panels, .gui = panels->gui};
    input->flight = (lv_flight_input){0};
    input->jump = input->is_exposed = false;
    SDL_Event event;
    if (wait > 0 && SDL_WaitEventTimeout(&event, (int)(1000 * wait)))
        handle_event(&d, &event);
    while (!s->should_quit && SDL_PollEvent(&event))
        handle_event(&d, &event);

    for (int i = 0; i < LV_MOVE_COUNT; i++)
        if (d.tapped[i] || input->held[i])
            input->flight.move = lv_vec3_add(input->flight.move, MOVES[i]);
    input->flight.fast = SDL_GetModState() & KMOD_SHIFT;
}
