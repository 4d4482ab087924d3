#include "viewer/input.h"

#include <SDL.h>

#include "base/array.h"

#define DEGREES_PER_POINT 0.16 // of mouse movement

// By place on the keyboard, not by letter, so that they sit under the same fingers on every layout.
static const struct {
    SDL_Scancode key;
    lv_vec3 move;
} MOVES[] = {
    {SDL_SCANCODE_W, {0, 1, 0}},  {SDL_SCANCODE_S, {0, -1, 0}}, {SDL_SCANCODE_D, {1, 0, 0}},
    {SDL_SCANCODE_A, {-1, 0, 0}}, {SDL_SCANCODE_E, {0, 0, 1}},  {SDL_SCANCODE_Q, {0, 0, -1}},
};

// A key that stands for a word goes by its letter, unless the layout has no such letter.
static bool is_letter(SDL_Keysym key, SDL_Keycode letter, SDL_Scancode place) {
    return key.sym == letter || (key.scancode == place && SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN);
}

static void take_key(const SDL_KeyboardEvent *event, lv_input *input, bool *pressed) {
    input->changed = true;
    // On some layouts a letter below is in the place of a move, which wins.
    for (size_t i = 0; i < LV_COUNT(MOVES); i++) {
        if (event->keysym.scancode == MOVES[i].key) {
            pressed[i] = true;
            return;
        }
    }
    input->switch_nudge ^= is_letter(event->keysym, SDLK_n, SDL_SCANCODE_N);
    input->switch_walking ^= is_letter(event->keysym, SDLK_f, SDL_SCANCODE_F);
    input->throws += is_letter(event->keysym, SDLK_b, SDL_SCANCODE_B);
    input->jump |= event->keysym.scancode == SDL_SCANCODE_SPACE;
    input->quit |= event->keysym.sym == SDLK_ESCAPE;
}

// These repeat while they are held.
static void take_time_key(SDL_Scancode key, lv_input *input) {
    const int steps = (key == SDL_SCANCODE_RIGHTBRACKET) - (key == SDL_SCANCODE_LEFTBRACKET);
    input->time_steps += steps;
    input->changed |= steps != 0;
}

// The pointer is taken over only once it reaches the window's edge, so that a turn can go on for ever. Taking it at
// once would lose the moves already queued, and all those of a tablet, a virtual machine or a remote desktop.
static void take_drag(const SDL_MouseMotionEvent *event, lv_input *input) {
    input->flight.turn.x += DEGREES_PER_POINT * event->xrel;
    input->flight.turn.y -= DEGREES_PER_POINT * event->yrel;
    input->changed = true;
    int width = 0, height = 0;
    SDL_GetWindowSize(SDL_GetWindowFromID(event->windowID), &width, &height);
    if (event->x <= 0 || event->y <= 0 || event->x >= width - 1 || event->y >= height - 1)
        SDL_SetRelativeMouseMode(SDL_TRUE);
}

static void take_event(const SDL_Event *event, lv_input *input, bool *pressed) {
    switch (event->type) {
    case SDL_QUIT:
        input->quit = true;
        break;
    case SDL_KEYDOWN:
        take_time_key(event->key.keysym.scancode, input);
        if (!event->key.repeat)
            take_key(&event->key, input, pressed);
        break;
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_RIGHT)
            SDL_SetRelativeMouseMode(SDL_FALSE);
        break;
    case SDL_MOUSEMOTION:
        if (event->motion.state & SDL_BUTTON_RMASK)
            take_drag(&event->motion, input);
        break;
    case SDL_MOUSEWHEEL:
        input->flight.wheel += event->wheel.direction == SDL_MOUSEWHEEL_FLIPPED ? -event->wheel.y : event->wheel.y;
        input->changed = true;
        break;
    case SDL_DROPFILE: // of several, the last is opened
        SDL_free(input->dropped);
        input->dropped = event->drop.file;
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        input->changed |=
            event->window.event == SDL_WINDOWEVENT_EXPOSED || event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        break;
    default:
        break;
    }
}

lv_input lv_input_gather(double wait) {
    lv_input input = {0};
    bool pressed[LV_COUNT(MOVES)] = {0}; // so that a tap shorter than a frame still counts
    SDL_Event event;
    if (wait > 0 && SDL_WaitEventTimeout(&event, (int)(1000 * wait)))
        take_event(&event, &input, pressed);
    while (SDL_PollEvent(&event))
        take_event(&event, &input, pressed);

    const Uint8 *held = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < LV_COUNT(MOVES); i++) {
        if (pressed[i] || held[MOVES[i].key]) {
            input.flight.move = lv_vec3_add(input.flight.move, MOVES[i].move);
            input.changed = true;
        }
    }
    input.flight.fast = SDL_GetModState() & KMOD_SHIFT;
    return input;
}
