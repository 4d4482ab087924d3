#include "viewer/keys.h"

#include <stdio.h>

static const lv_action_info ACTIONS[LV_ACTIONS] = {
    [LV_DO_FORWARD] = {"forward", "Forward", "W", LV_BY_PLACE},
    [LV_DO_BACK] = {"back", "Back", "S", LV_BY_PLACE},
    [LV_DO_LEFT] = {"left", "Left", "A", LV_BY_PLACE},
    [LV_DO_RIGHT] = {"right", "Right", "D", LV_BY_PLACE},
    [LV_DO_UP] = {"up", "Up", "E", LV_BY_PLACE},
    [LV_DO_DOWN] = {"down", "Down", "Q", LV_BY_PLACE},
    [LV_DO_JUMP] = {"jump", "Jump", "Space"},
    [LV_DO_WALK] = {"walk", "Walk", "F"},
    [LV_DO_THROW] = {"throw", "Throw a ball", "B"},
    [LV_DO_ORBIT] = {"orbit", "Orbit the selection", "O"},
    [LV_DO_GO_TO] = {"go_to", "Go to…", "Ctrl+G"},
    [LV_DO_GO_HOME] = {"go_home", "Back to the start", "Home"},
    [LV_DO_MAP] = {"map", "Map", "M"},
    [LV_DO_BOOKMARK] = {"bookmark", "Bookmark this view…", "Ctrl+B"},
    [LV_DO_COPY_POSITION] = {"copy_position", "Copy the position", "Ctrl+C"},
    [LV_DO_NEXT_FINDING] = {"next_finding", "Next finding", "F8"},
    [LV_DO_PREVIOUS_FINDING] = {"previous_finding", "Previous finding", "Shift+F8"},
    [LV_DO_SHOW_TERRAIN] = {"show_terrain", "Terrain", "1"},
    [LV_DO_SHOW_BUILDINGS] = {"show_buildings", "Buildings", "2"},
    [LV_DO_SHOW_ROOMS] = {"show_rooms", "Rooms", "3"},
    [LV_DO_SHOW_OBJECTS] = {"show_objects", "Objects", "4"},
    [LV_DO_SHOW_SCENERY] = {"show_scenery", "Scenery", "5"},
    [LV_DO_SHOW_WATER] = {"show_water", "Water", "6"},
    [LV_DO_SHOW_LININGS] = {"show_linings", "Linings", "7"},
    [LV_DO_SHOW_SKY] = {"show_sky", "Sky", "0"},
    [LV_DO_WIREFRAME] = {"wireframe", "Wireframe", "F3"},
    [LV_DO_GRID] = {"grid", "Grid", "G"},
    [LV_DO_CONTOURS] = {"contours", "Contours", "C"},
    [LV_DO_SLOPE] = {"slope", "Slope", "V"},
    [LV_DO_WALKABLE] = {"walkable", "Walkable", "K"},
    [LV_DO_COLLISION] = {"collision", "Collision", "F4"},
    [LV_DO_CUTOUTS] = {"cuts", "Cutouts", "X"},
    [LV_DO_SLICE] = {"slice", "Slice", "L"},
    [LV_DO_SLICE_UP] = {"slice_up", "Raise the slice", "PageUp", LV_REPEATS},
    [LV_DO_SLICE_DOWN] = {"slice_down", "Lower the slice", "PageDown", LV_REPEATS},
    [LV_DO_EARLIER] = {"earlier", "Half an hour earlier", "[", LV_BY_PLACE | LV_REPEATS},
    [LV_DO_LATER] = {"later", "Half an hour later", "]", LV_BY_PLACE | LV_REPEATS},
    [LV_DO_NUDGE] = {"nudge", "The 1 cm nudge", "N"},
    [LV_DO_UNDO] = {"undo", "Undo", "Ctrl+Z", LV_REPEATS},
    [LV_DO_REDO] = {"redo", "Redo", "Ctrl+Y", LV_REPEATS},
    [LV_DO_ADD] = {"add", "Add the last model", "Insert"},
    [LV_DO_DUPLICATE] = {"duplicate", "Duplicate", "Ctrl+D"},
    [LV_DO_DELETE] = {"delete", "Delete", "Delete"},
    [LV_DO_TURN] = {"turn", "Turn right", "R", LV_REPEATS},
    [LV_DO_TURN_BACK] = {"turn_back", "Turn left", "Shift+R", LV_REPEATS},
    [LV_DO_OPEN] = {"open", "Open…", "Ctrl+O"},
    [LV_DO_SAVE] = {"save", "Save", "Ctrl+S"},
    [LV_DO_SAVE_AS] = {"save_as", "Save as scene…", "Ctrl+Shift+S"},
    [LV_DO_SCREENSHOT] = {"screenshot", "Screenshot", "F12"},
    [LV_DO_QUIT] = {"quit", "Quit", "Ctrl+Q"},
    [LV_DO_PANELS] = {"panels", "All panels", "Tab"},
    [LV_DO_SIDEBAR] = {"sidebar", "Sidebar", "F2"},
    [LV_DO_FULL_SCREEN] = {"full_screen", "Full screen", "F11"},
    [LV_DO_LARGER] = {"larger", "Larger text", "Ctrl+="},
    [LV_DO_SMALLER] = {"smaller", "Smaller text", "Ctrl+-"},
    [LV_DO_KEYS] = {"keys", "Keys", "F1"},
};

const lv_action_info *lv_action_get_info(lv_action action) {
    return &ACTIONS[action];
}

static bool take_word(const char **text, const char *word, bool *is_there) {
    if (SDL_strncasecmp(*text, word, SDL_strlen(word)) != 0)
        return false;
    *text += SDL_strlen(word);
    return *is_there = true;
}

bool lv_chord_read(const char *text, lv_chord *chord) {
    *chord = (lv_chord){0};
    if (!*text)
        return true;
    while (take_word(&text, "Ctrl+", &chord->ctrl) || take_word(&text, "Alt+", &chord->alt) ||
           take_word(&text, "Shift+", &chord->shift))
        continue;
    chord->key = SDL_GetScancodeFromName(text);
    return chord->key != SDL_SCANCODE_UNKNOWN;
}

static lv_chord_text spell(lv_chord chord, const char *key) {
    lv_chord_text spelt = {""};
    if (chord.key)
        snprintf(spelt.text, sizeof spelt.text, "%s%s%s%s", chord.ctrl ? "Ctrl+" : "", chord.alt ? "Alt+" : "",
                 chord.shift ? "Shift+" : "", key);
    return spelt;
}

lv_chord_text lv_chord_write(lv_chord chord) {
    return spell(chord, SDL_GetScancodeName(chord.key));
}

lv_keys lv_keys_default(void) {
    lv_keys keys;
    for (lv_action action = 0; action < LV_ACTIONS; action++)
        lv_chord_read(ACTIONS[action].default_chord, &keys.chords[action]);
    return keys;
}

// Or none, if it goes by place.
static SDL_Keycode letter_of(lv_action action, SDL_Scancode key) {
    const bool is_letter = key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z && !(ACTIONS[action].flags & LV_BY_PLACE);
    return is_letter ? SDLK_a + (SDL_Keycode)(key - SDL_SCANCODE_A) : SDLK_UNKNOWN;
}

static bool is_key_of(lv_action action, SDL_Scancode key, SDL_Keysym pressed) {
    const SDL_Keycode letter = letter_of(action, key);
    if (letter && pressed.sym == letter)
        return true;
    const bool is_on_layout = letter && SDL_GetScancodeFromKey(letter) != SDL_SCANCODE_UNKNOWN;
    return key && pressed.scancode == key && !is_on_layout;
}

static lv_chord with_modifiers(SDL_Scancode key, Uint16 held) {
    return (lv_chord){key, held & (KMOD_CTRL | KMOD_GUI), held & KMOD_LALT, held & KMOD_SHIFT};
}

static bool is_same(lv_chord a, lv_chord b) {
    return a.key == b.key && a.ctrl == b.ctrl && a.alt == b.alt && a.shift == b.shift;
}

static lv_action find(const lv_keys *keys, SDL_Keysym pressed) {
    for (lv_action action = 0; action < LV_ACTIONS; action++) {
        const lv_chord chord = keys->chords[action];
        if (is_key_of(action, chord.key, pressed) && is_same(chord, with_modifiers(chord.key, pressed.mod)))
            return action;
    }
    return LV_ACTIONS;
}

lv_action lv_keys_action(const lv_keys *keys, SDL_Keysym pressed) {
    const lv_action exact = find(keys, pressed);
    if (exact != LV_ACTIONS || !(pressed.mod & KMOD_SHIFT))
        return exact;
    pressed.mod &= (Uint16)~KMOD_SHIFT;
    const lv_action unshifted = find(keys, pressed);
    return unshifted == LV_DO_UNDO ? LV_DO_REDO : unshifted; // as everywhere
}

lv_chord_text lv_keys_shown(const lv_keys *keys, lv_action action) {
    const lv_chord chord = keys->chords[action];
    const char *marked = SDL_GetKeyName(SDL_GetKeyFromScancode(chord.key));
    return letter_of(action, chord.key) || !*marked ? lv_chord_write(chord) : spell(chord, marked);
}

lv_chord lv_chord_for(lv_action action, SDL_Keysym pressed) {
    if (pressed.scancode >= SDL_SCANCODE_LCTRL && pressed.scancode <= SDL_SCANCODE_RGUI)
        return (lv_chord){0};
    const bool is_letter = pressed.sym >= SDLK_a && pressed.sym <= SDLK_z && letter_of(action, SDL_SCANCODE_A);
    return with_modifiers(is_letter ? (SDL_Scancode)(SDL_SCANCODE_A + pressed.sym - SDLK_a) : pressed.scancode,
                          pressed.mod);
}

lv_action lv_keys_bind(lv_keys *keys, lv_action action, lv_chord chord) {
    lv_action loser = LV_ACTIONS;
    for (lv_action other = 0; chord.key && other < LV_ACTIONS; other++) {
        if (other != action && is_same(keys->chords[other], chord)) {
            keys->chords[other] = (lv_chord){0};
            loser = other;
        }
    }
    keys->chords[action] = chord;
    return loser;
}
