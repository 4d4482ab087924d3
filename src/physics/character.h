// Someone on foot: state and input in, state out. The window and `walk` both use this. All is in the world's
// coordinates, so gravity is straight down however the land is tilted.
#pragma once

#include "physics/ground_contact.h"

#define LV_WALKING_SPEED 4.0 // metres a second

typedef struct lv_character {
    lv_vec3 base; // of the capsule
    double floor; // the z of what is under its feet
    lv_room_location where;
    lv_support support;
    double rise;       // metres a second, while it is unsupported
    double stood_at_z; // the point that it last stood firmly on, from which a step is measured
    bool is_wedged;    // it is unsupported, and yet can fall no further
    bool is_lost;      // it is falling, and there is nothing below
} lv_character;

typedef struct lv_character_input {
    lv_vec2 velocity; // metres a second, also in the air
    bool jump;
} lv_character_input;

// Feet that are under the ground, and in no room or cut, are put on it. From there the walker is lifted until it fits.
// `room` is the id of the one that the feet are thought to be in, or 0.
lv_character lv_character_place(lv_collision_world *collision, lv_vec3 feet, uint32_t room);

// It does not step off the edge of the map, unless something there bears it.
lv_character lv_character_step(lv_collision_world *collision, lv_character character, lv_character_input input,
                               double seconds);

// Whether it would stay where it is with no input.
static inline bool lv_character_is_at_rest(const lv_character *character) {
    return character->support != LV_UNSUPPORTED || character->is_wedged;
}

// Walking from one point to the next, as someone would who heads straight for it.

// Metres.
#define LV_REACHED_WITHIN 0.1
#define LV_LONGEST_LEG 100000.0

// Places a walker, and lets it come to rest. False if it falls out of the world.
bool lv_character_spawn(lv_collision_world *collision, lv_vec3 feet, lv_character *character);

// Goes on until it is there or gets no nearer, and then lets it come to rest. True if it came within reach on the
// map. A walker that falls out of the world is put back where it last stood, and has not reached anything.
bool lv_character_walk_to(lv_collision_world *collision, lv_character *character, lv_vec2 goal);
