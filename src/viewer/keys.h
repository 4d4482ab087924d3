// The actions that a key or a menu can ask for, and the key bindings. actions.h carries them out.
#pragma once

#include <SDL_keyboard.h>
#include <stdbool.h>

// In the order of the F1 list. Menus and the sidebar list ranges of these, so a new action goes beside its like. If a
// keyboard layout gives two actions the same key, the earlier wins.
typedef enum lv_action {
    LV_DO_FORWARD,
    LV_DO_BACK,
    LV_DO_LEFT,
    LV_DO_RIGHT,
    LV_DO_UP,
    LV_DO_DOWN, // this and the actions before it last while their key is held
    LV_DO_JUMP,
    LV_DO_WALK,
    LV_DO_THROW,
    LV_DO_ORBIT,

    LV_DO_GO_TO,
    LV_DO_GO_HOME,
    LV_DO_MAP,
    LV_DO_ENTER_PORTAL,
    LV_DO_BOOKMARK,
    LV_DO_COPY_POSITION,
    LV_DO_COPY_SQL,
    LV_DO_NEXT_FINDING,
    LV_DO_PREVIOUS_FINDING,

    LV_DO_SHOW_TERRAIN, // this and the following are in the order of lv_kind
    LV_DO_SHOW_BUILDINGS,
    LV_DO_SHOW_ROOMS,
    LV_DO_SHOW_OBJECTS,
    LV_DO_SHOW_SCENERY,
    LV_DO_SHOW_WATER,
    LV_DO_SHOW_LININGS,
    LV_DO_SHOW_SPAWNS,
    LV_DO_SHOW_SKY,
    LV_DO_LABELS,

    LV_DO_WIREFRAME, // from here to LV_DO_WALKABLE, in the order of lv_overlay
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
    LV_DO_MOTION,

    LV_DO_BROWSE,
    LV_DO_PAGE_BACK,
    LV_DO_PAGE_FORWARD,
    LV_DO_NEXT_USE,
    LV_DO_PREVIOUS_USE,
    LV_DO_ALONE,

    LV_DO_UNDO,
    LV_DO_REDO,
    LV_DO_CHOOSE_MODEL,
    LV_DO_ADD,
    LV_DO_DRAW_ROAD,
    LV_DO_DUPLICATE,
    LV_DO_DELETE,
    LV_DO_ROTATE_RIGHT,
    LV_DO_ROTATE_LEFT,

    LV_DO_MEASURE,
    LV_DO_UNMEASURE,

    LV_DO_OPEN,
    LV_DO_SAVE,
    LV_DO_SAVE_AS,
    LV_DO_EXPORT_WORLD,
    LV_DO_EXPORT,
    LV_DO_SCREENSHOT,
    LV_DO_QUIT,

    LV_DO_PANELS,
    LV_DO_SIDEBAR,
    LV_DO_FULL_SCREEN,
    LV_DO_LARGER_TEXT,
    LV_DO_SMALLER_TEXT,
    LV_DO_KEYS,

    LV_ACTION_COUNT,
    LV_NO_ACTION = LV_ACTION_COUNT,
} lv_action;

enum { LV_MOVE_COUNT = LV_DO_DOWN + 1 };

typedef struct lv_action_info {
    const char *name; // its key in settings.json, which must never change
    const char *label;
    const char *default_chord; // as lv_chord_parse reads it
    enum {
        LV_KEY_BY_POSITION = 1, // the same physical key on every layout. Other actions follow their letter
        LV_KEY_REPEATS = 2,
    } flags;
} lv_action_info;

const lv_action_info *lv_action_get_info(lv_action action);

// A key, identified as on a US keyboard, and its modifiers. Zero is unbound.
typedef struct lv_chord {
    SDL_Scancode key;
    bool ctrl, alt, shift; // the Command or Windows key counts as Ctrl
} lv_chord;

typedef struct lv_chord_text {
    char text[48];
} lv_chord_text;

// The text is like "Ctrl+Shift+S", in any letter case, or "" for unbound. False for an unknown key.
bool lv_chord_parse(const char *text, lv_chord *chord);
lv_chord_text lv_chord_format(lv_chord chord);

typedef struct lv_keys {
    lv_chord chords[LV_ACTION_COUNT];
} lv_keys;

lv_keys lv_keys_default(void);

// The action for a key press, or LV_NO_ACTION. Shift is ignored unless the chord with it is bound, because it is held
// to move fast.
lv_action lv_keys_action(const lv_keys *keys, SDL_Keysym pressed);

// An action's chord, as the keys are marked on the current layout.
lv_chord_text lv_keys_label(const lv_keys *keys, lv_action action);

// The chord that would bind this key press to the action. Zero for Shift, Ctrl or Alt alone.
lv_chord lv_chord_for(lv_action action, SDL_Keysym pressed);

// Returns the action that had this chord and is now unbound, or LV_NO_ACTION.
lv_action lv_keys_bind(lv_keys *keys, lv_action action, lv_chord chord);
