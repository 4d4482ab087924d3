// All that a key or a menu can ask for, and which key asks for what.
#pragma once

#include <SDL_keyboard.h>
#include <stdbool.h>

// In the order of the list of keys. Where a layout gives two the same key, the earlier wins.
typedef enum lv_action {
    LV_DO_FORWARD,
    LV_DO_BACK,
    LV_DO_LEFT,
    LV_DO_RIGHT,
    LV_DO_UP,
    LV_DO_DOWN, // it and those before it last while they are held
    LV_DO_JUMP,
    LV_DO_WALK,
    LV_DO_THROW,
    LV_DO_ORBIT,

    LV_DO_GO_TO,
    LV_DO_GO_HOME,
    LV_DO_MAP,
    LV_DO_BOOKMARK,
    LV_DO_COPY_POSITION,
    LV_DO_NEXT_FINDING,
    LV_DO_PREVIOUS_FINDING,

    LV_DO_SHOW_TERRAIN, // and on, in the order of lv_kind
    LV_DO_SHOW_BUILDINGS,
    LV_DO_SHOW_ROOMS,
    LV_DO_SHOW_OBJECTS,
    LV_DO_SHOW_SCENERY,
    LV_DO_SHOW_WATER,
    LV_DO_SHOW_LININGS,
    LV_DO_SHOW_SKY,

    LV_DO_WIREFRAME, // and on, in the order of lv_overlay
    LV_DO_GRID,
    LV_DO_CONTOURS,
    LV_DO_SLOPE,
    LV_DO_WALKABLE,
    LV_DO_COLLISION,
    LV_DO_CUTOUTS,
    LV_DO_SLICE,
    LV_DO_SLICE_UP,
    LV_DO_SLICE_DOWN,
    LV_DO_EARLIER,
    LV_DO_LATER,
    LV_DO_NUDGE,

    LV_DO_UNDO,
    LV_DO_REDO,
    LV_DO_ADD,
    LV_DO_DUPLICATE,
    LV_DO_DELETE,
    LV_DO_TURN,
    LV_DO_TURN_BACK,

    LV_DO_OPEN,
    LV_DO_SAVE,
    LV_DO_SAVE_AS,
    LV_DO_SCREENSHOT,
    LV_DO_QUIT,

    LV_DO_PANELS,
    LV_DO_SIDEBAR,
    LV_DO_FULL_SCREEN,
    LV_DO_LARGER,
    LV_DO_SMALLER,
    LV_DO_KEYS,
    LV_ACTIONS // also stands for none
} lv_action;

enum { LV_MOVES = LV_DO_DOWN + 1 };

typedef struct lv_action_info {
    const char *name; // in the settings file
    const char *label;
    const char *default_chord; // its chord
    enum {
        LV_BY_PLACE = 1, // it is under the same finger on every layout. Others follow their letter, if there is one
        LV_REPEATS = 2,
    } flags;
} lv_action_info;

const lv_action_info *lv_action_get_info(lv_action action);

// A key, by the name that it has on a US keyboard, and what is held with it. Zero is none.
typedef struct lv_chord {
    SDL_Scancode key;
    bool ctrl, alt, shift; // the Command or Windows key counts as Ctrl
} lv_chord;

typedef struct lv_chord_text {
    char text[48];
} lv_chord_text;

// Such as "Ctrl+Shift+S", in any letter case. "" is none.
bool lv_chord_read(const char *text, lv_chord *chord);
lv_chord_text lv_chord_write(lv_chord chord);

typedef struct lv_keys {
    lv_chord chords[LV_ACTIONS];
} lv_keys;

lv_keys lv_keys_default(void);

// Shift is overlooked where it has no meaning of its own, since it is held to go fast.
lv_action lv_keys_action(const lv_keys *keys, SDL_Keysym pressed);

// As this keyboard's keys are marked.
lv_chord_text lv_keys_shown(const lv_keys *keys, lv_action action);

// The chord that would give a key press to an action. None for Shift, Ctrl or Alt alone.
lv_chord lv_chord_for(lv_action action, SDL_Keysym pressed);

// Returns the action that has lost the chord, and now has none.
lv_action lv_keys_bind(lv_keys *keys, lv_action action, lv_chord chord);
