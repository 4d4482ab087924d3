// A kinematic character controller: an upright capsule that walks, climbs steps, jumps and falls. The viewer and the
// `walk` command both use it. A step is a function from state and input to new state.
//
//     lv_character character = lv_character_place(&collision, feet, 0);
//     character = lv_character_step(&collision, character, (lv_character_input){.velocity = {0, 4}}, 1.0 / 60);
//
// Everything is in world space, so gravity is straight down however the terrain is tilted.
#pragma once

#include "physics/ground_contact.h"

#define LV_WALKING_SPEED 4.0 // metres a second

typedef struct lv_character {
    lv_vec3 base; // the lowest point of the capsule
    double floor; // the z of the surface under its feet
    lv_room_location location;
    lv_support support;
    double vertical_speed; // metres a second, while it is unsupported
    double stood_at_z;     // the z of the last point that it stood on, from which step height is measured
    bool is_wedged;        // it is unsupported, but cannot fall any further
    bool is_lost;          // it is falling, and there is nothing below
} lv_character;

typedef struct lv_character_input {
    lv_vec2 velocity; // metres a second, also in the air
    bool jump;
} lv_character_input;

// Places a character. Feet that are underground, and not in a room or cutout, are raised to the surface. The character
// is then lifted until it fits. `room` is the id of the room that the feet are thought to be in, or 0.
lv_character lv_character_place(lv_collision_world *collision, lv_vec3 feet, uint32_t room);

// Advances the character. It does not step off the edge of the map, unless a model there supports it.
lv_character lv_character_step(lv_collision_world *collision, lv_character character, lv_character_input input,
                               double seconds);

// Returns true if the character would stay where it is without input.
static inline bool lv_character_is_at_rest(const lv_character *character) {
    return character->support != LV_UNSUPPORTED || character->is_wedged;
}

// ---- Walking in a straight line to a goal

// Metres.
#define LV_ARRIVAL_TOLERANCE 0.1   // a goal this near counts as reached
#define LV_MAX_LEG_LENGTH 100000.0 // between two points of a route

// Places a character and lets it come to rest. False if it falls out of the world.
bool lv_character_spawn(lv_collision_world *collision, lv_vec3 feet, lv_character *character);

// Walks until the character arrives or gets no nearer, and then lets it come to rest. Returns true if it came within
// LV_ARRIVAL_TOLERANCE of the goal in x and y. If it falls out of the world, it is put back where it last stood and the
// result is false.
bool lv_character_walk_to(lv_collision_world *collision, lv_character *character, lv_vec2 goal);
