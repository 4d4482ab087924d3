#include "viewer/keys.h"

#include <stdio.h>

// Name in settings.json, label, default key, flags.
static const lv_action_info ACTIONS[LV_ACTION_COUNT] = {
    [LV_DO_FORWARD] = {"forward", "Forward", "W", LV_KEY_BY_POSITION},
    [LV_DO_BACK] = {"back", "Back", "S", LV_KEY_BY_POSITION},
    [LV_DO_LEFT] = {"left", "Left", "A", LV_KEY_BY_POSITION},
    [LV_DO_RIGHT] = {"right", "Right", "D", LV_KEY_BY_POSITION},
    [LV_DO_UP] = {"up", "Up", "E", LV_KEY_BY_POSITION},
    [LV_DO_DOWN] = {"down", "Down", "Q", LV_KEY_BY_POSITION},
    [LV_DO_JUMP] = {"jump", "Jump", "Space"},
    [LV_DO_WALK] = {"walk", "Walk", "F"},
    [LV_DO_THROW] = {"throw", "Throw a ball", "B"},
    [LV_DO_ORBIT] = {"orbit", "Orbit the selection", "O"},
    [LV_DO_GO_TO] = {"go_to", "Go to…", "Ctrl+G"},
    [LV_DO_GO_HOME] = {"go_home", "Back to the start", "Home"},
    [LV_DO_MAP] = {"map", "Map", "M"},
    [LV_DO_ENTER_PORTAL] = {"enter_portal", "Go through the portal", "Return"},
    [LV_DO_BOOKMARK] = {"bookmark", "Bookmark this view…", "Ctrl+B"},
    [LV_DO_COPY_POSITION] = {"copy_position", "Copy the position", "Ctrl+C"},
    [LV_DO_COPY_SQL] = {"copy_sql", "Copy an SQL row", "Ctrl+Shift+C"},
    [LV_DO_NEXT_FINDING] = {"next_finding", "Next finding", "F8"},
    [LV_DO_PREVIOUS_FINDING] = {"previous_finding", "Previous finding", "Shift+F8"},
    [LV_DO_SHOW_TERRAIN] = {"show_terrain", "Terrain", "1"},
    [LV_DO_SHOW_BUILDINGS] = {"show_buildings", "Buildings", "2"},
    [LV_DO_SHOW_ROOMS] = {"show_rooms", "Rooms", "3"},
    [LV_DO_SHOW_OBJECTS] = {"show_objects", "Objects", "4"},
    [LV_DO_SHOW_SCENERY] = {"show_scenery", "Scenery", "5"},
    [LV_DO_SHOW_WATER] = {"show_water", "Water", "6"},
    [LV_DO_SHOW_LININGS] = {"show_linings", "Linings", "7"},
    [LV_DO_SHOW_SPAWNS] = {"show_spawns", "Spawns", "8"},
    [LV_DO_SHOW_SKY] = {"show_sky", "Sky", "0"},
    [LV_DO_LABELS] = {"labels", "Labels", "T"},
    [LV_DO_WIREFRAME] = {"wireframe", "Wireframe", "F3"},
    [LV_DO_GRID] = {"grid", "Grid", "G"},
    [LV_DO_CONTOURS] = {"contours", "Contours", "C"},
    [LV_DO_SLOPE] = {"slope", "Slope", "V"},
    [LV_DO_WALKABLE] = {"walkable", "Walkable", "K"},
    [LV_DO_COLLISION] = {"collision", "Collision", "F4"},
    [LV_DO_CUTOUTS] = {"cuts", "Cutouts", "X"},
    [LV_DO_SLICE] = {"slice", "Slice", "L"},
    [LV_DO_SLICE_UP] = {"slice_up", "Raise the slice", "PageUp", LV_KEY_REPEATS},
    [LV_DO_SLICE_DOWN] = {"slice_down", "Lower the slice", "PageDown", LV_KEY_REPEATS},
    [LV_DO_EARLIER] = {"earlier", "Half an hour earlier", "[", LV_KEY_BY_POSITION | LV_KEY_REPEATS},
    [LV_DO_LATER] = {"later", "Half an hour later", "]", LV_KEY_BY_POSITION | LV_KEY_REPEATS},
    [LV_DO_NUDGE] = {"nudge", "The 1 cm nudge", "N"},
    [LV_DO_MOTION] = {"motion", "Animation", "P"},
    [LV_DO_BROWSE] = {"browse", "Find a record…", "Ctrl+F"},
    [LV_DO_PAGE_BACK] = {"page_back", "Previous page", "Alt+Left"},
    [LV_DO_PAGE_FORWARD] = {"page_forward", "Next page", "Alt+Right"},
    [LV_DO_NEXT_USE] = {"next_use", "Next use", "F7"},
    [LV_DO_PREVIOUS_USE] = {"previous_use", "Previous use", "Shift+F7"},
    [LV_DO_ALONE] = {"alone", "Show alone", "I"},
    [LV_DO_UNDO] = {"undo", "Undo", "Ctrl+Z", LV_KEY_REPEATS},
    [LV_DO_REDO] = {"redo", "Redo", "Ctrl+Y", LV_KEY_REPEATS},
    [LV_DO_CHOOSE_MODEL] = {"choose_model", "Choose a model…", "Ctrl+M"},
    [LV_DO_ADD] = {"add", "Add the last model", "Insert"},
    [LV_DO_DRAW_ROAD] = {"draw_road", "Draw a road", "J"},
    [LV_DO_DUPLICATE] = {"duplicate", "Duplicate", "Ctrl+D"},
    [LV_DO_DELETE] = {"delete", "Delete", "Delete"},
    [LV_DO_ROTATE_RIGHT] = {"turn", "Rotate right", "R", LV_KEY_REPEATS},
    [LV_DO_ROTATE_LEFT] = {"turn_back", "Rotate left", "Shift+R", LV_KEY_REPEATS},
    [LV_DO_MEASURE] = {"measure", "Measure", "U"},
    [LV_DO_UNMEASURE] = {"measure_back", "Take a point back", "Backspace"},
    [LV_DO_OPEN] = {"open", "Open…", "Ctrl+O"},
    [LV_DO_SAVE] = {"save", "Save", "Ctrl+S"},
    [LV_DO_SAVE_AS] = {"save_as", "Save as scene…", "Ctrl+Shift+S"},
    [LV_DO_EXPORT_WORLD] = {"export_world", "Export the world…", "Ctrl+Shift+E"},
    [LV_DO_EXPORT] = {"export", "Export the selection…", "Ctrl+E"},
    [LV_DO_SCREENSHOT] = {"screenshot", "Screenshot", "F12"},
    [LV_DO_QUIT] = {"quit", "Quit", "Ctrl+Q"},
    [LV_DO_PANELS] = {"panels", "All panels", "Tab"},
    [LV_DO_SIDEBAR] = {"sidebar", "Sidebar", "F2"},
    [LV_DO_FULL_SCREEN] = {"full_screen", "Full screen", "F11"},
    [LV_DO_LARGER_TEXT] = {"larger", "Larger text", "Ctrl+="},
    [LV_DO_SMALLER_TEXT] = {"smaller", "Smaller text", "Ctrl+-"},
    [LV_DO_KEYS] = {"keys", "Keys", "F1"},
};

const lv_action_info *lv_action_get_info(lv_action action) {
    return &ACTIONS[action];
}

static bool parse_modifier(const char **text, const char *word, bool *is_held) {
    if (SDL_strncasecmp(*text, word, SDL_strlen(word)) != 0)
        return false;
    *text += SDL_strlen(word);
    return *is_held = true;
}

bool lv_chord_parse(const char *text, lv_chord *chord) {
    *chord = (lv_chord){0};
    if (!*text)
        return true;
    while (parse_modifier(&text, "Ctrl+", &chord->ctrl) || parse_modifier(&text, "Alt+", &chord->alt) ||
           parse_modifier(&text, "Shift+", &chord->shift))
        continue;
    chord->key = SDL_GetScancodeFromName(text);
    return chord->key != SDL_SCANCODE_UNKNOWN;
}

static lv_chord_text format_chord(lv_chord chord, const char *key) {
    lv_chord_text result = {""};
    if (chord.key)
        snprintf(result.text, sizeof result.text, "%s%s%s%s", chord.ctrl ? "Ctrl+" : "", chord.alt ? "Alt+" : "",
                 chord.shift ? "Shift+" : "", key);
    return result;
}

lv_chord_text lv_chord_format(lv_chord chord) {
    return format_chord(chord, SDL_GetScancodeName(chord.key));
}

lv_keys lv_keys_default(void) {
    lv_keys keys;
    for (lv_action action = 0; action < LV_ACTION_COUNT; action++)
        lv_chord_parse(ACTIONS[action].default_chord, &keys.chords[action]);
    return keys;
}

// The letter that a binding follows, or SDLK_UNKNOWN if it is bound by position.
static SDL_Keycode letter_keycode(lv_action action, SDL_Scancode key) {
    const bool is_letter =
        key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z && !(ACTIONS[action].flags & LV_KEY_BY_POSITION);
    return is_letter ? SDLK_a + (SDL_Keycode)(key - SDL_SCANCODE_A) : SDLK_UNKNOWN;
}

// A letter that the layout lacks, as on a Russian keyboard, falls back to its position on a US one.
static bool matches_key(lv_action action, SDL_Scancode key, SDL_Keysym pressed) {
    const SDL_Keycode letter = letter_keycode(action, key);
    if (letter && pressed.sym == letter)
        return true;
    const bool is_on_layout = letter && SDL_GetScancodeFromKey(letter) != SDL_SCANCODE_UNKNOWN;
    return key && pressed.scancode == key && !is_on_layout;
}

static lv_chord with_modifiers(SDL_Scancode key, Uint16 held) {
    return (lv_chord){
        .key = key, .ctrl = held & (KMOD_CTRL | KMOD_GUI), .alt = held & KMOD_LALT, .shift = held & KMOD_SHIFT};
}

static bool is_same(lv_chord a, lv_chord b) {
    return a.key == b.key && a.ctrl == b.ctrl && a.alt == b.alt && a.shift == b.shift;
}

static lv_action find_action(const lv_keys *keys, SDL_Keysym pressed) {
    for (lv_action action = 0; action < LV_ACTION_COUNT; action++) {
        const lv_chord chord = keys->chords[action];
        if (matches_key(action, chord.key, pressed) && is_same(chord, with_modifiers(chord.key, pressed.mod)))
            return action;
    }
    return LV_NO_ACTION;
}

lv_action lv_keys_action(const lv_keys *keys, SDL_Keysym pressed) {
    const lv_action exact = find_action(keys, pressed);
    if (exact != LV_NO_ACTION || !(pressed.mod & KMOD_SHIFT))
        return exact;
    pressed.mod &= (Uint16)~KMOD_SHIFT;
    const lv_action unshifted = find_action(keys, pressed);
    return unshifted == LV_DO_UNDO ? LV_DO_REDO : unshifted; // Ctrl+Shift+Z is also redo
}

lv_chord_text lv_keys_label(const lv_keys *keys, lv_action action) {
    const lv_chord chord = keys->chords[action];
    const char *keycap = SDL_GetKeyName(SDL_GetKeyFromScancode(chord.key));
    return letter_keycode(action, chord.key) || !*keycap ? lv_chord_format(chord) : format_chord(chord, keycap);
}

lv_chord lv_chord_for(lv_action action, SDL_Keysym pressed) {
    if (pressed.scancode >= SDL_SCANCODE_LCTRL && pressed.scancode <= SDL_SCANCODE_RGUI)
        return (lv_chord){0};
    const bool is_letter = pressed.sym >= SDLK_a && pressed.sym <= SDLK_z && letter_keycode(action, SDL_SCANCODE_A);
    return with_modifiers(is_letter ? (SDL_Scancode)(SDL_SCANCODE_A + pressed.sym - SDLK_a) : pressed.scancode,
                          pressed.mod);
}

lv_action lv_keys_bind(lv_keys *keys, lv_action action, lv_chord chord) {
    lv_action unbound = LV_NO_ACTION;
    for (lv_action other = 0; chord.key && other < LV_ACTION_COUNT; other++) {
        if (other != action && is_same(keys->chords[other], chord)) {
            keys->chords[other] = (lv_chord){0};
            unbound = other;
        }
    }
    keys->chords[action] = chord;
    return unbound;
}
