#include "physics/character.h"

#include "physics/raycast.h"
#include "physics/terrain_collision.h"

// Metres.
#define MAX_SUBSTEP 0.15    // well under the radius, so that no substep can cross a wall
#define STEP_TOLERANCE 1e-3 // so that a step of exactly the limit can be climbed
#define KNEE_HEIGHT 0.3     // in the air, a surface this far above the base can still be landed on
#define JUMP_HEIGHT 1.0
#define LIFT_STEP 0.25
#define MAX_LIFT 250.0

// Metres a second.
#define TERMINAL_SPEED 55.0
#define LOST_CHECK_SPEED 20.0 // above this speed, a ray checks whether there is anything below

#define MAX_TICK (1.0 / 60) // seconds

typedef struct controller {
    lv_collision_world *collision;
    lv_nearby_triangles nearby;
    lv_character character;
} controller;

static bool find_contact(controller *c, const lv_character_move *move, lv_ground_contact *found) {
    lv_capsule reach = lv_character_capsule(move->base);
    reach.radius += MAX_SUBSTEP;
    lv_nearby_triangles_gather(&c->nearby, c->collision, lv_character_move_bounds(move), reach, c->character.location);
    return lv_ground_contact_find(&c->nearby, move, found);
}

static void move_to(controller *c, lv_ground_contact contact) {
    lv_character *character = &c->character;
    if (character->vertical_speed > 0)
        contact.support = LV_UNSUPPORTED;
    if (contact.support == LV_STANDING || (contact.support == LV_ON_STEP_EDGE && character->support == LV_UNSUPPORTED))
        character->stood_at_z = contact.touch_z;
    character->base = contact.base;
    character->support = contact.support;
    const double floor = lv_ground_contact_floor(&c->nearby, contact.base);
    character->floor = contact.support && isfinite(floor) ? floor : contact.base.z;
    character->vertical_speed = contact.support ? 0 : character->vertical_speed;
    character->location =
        lv_collision_world_locate(c->collision, lv_character_capsule(contact.base).from, character->location);
}

static bool is_off_the_map(const controller *c, lv_vec3 base) {
    return !c->character.location.room && lv_ground_side_of(c->collision->world, base) == LV_OFF_THE_MAP;
}

// The edge of the map blocks the capsule's axis, except where a model such as a pier extends past it. The character
// does not step off such a model either.
static bool would_leave_the_map(const controller *c, lv_ground_contact contact) {
    return is_off_the_map(c, contact.base) && isinf(lv_ground_contact_floor(&c->nearby, contact.base)) &&
           (!is_off_the_map(c, c->character.base) || (c->character.support && !contact.support));
}

static bool try_substep(controller *c, lv_vec3 offset) {
    const lv_character *character = &c->character;
    const lv_vec3 base = lv_vec3_add(character->base, offset);
    const lv_character_move move = {.base = base,
                                    .highest = character->support ? character->stood_at_z + LV_STEP_UP + STEP_TOLERANCE
                                                                  : character->base.z + KNEE_HEIGHT,
                                    .lowest = base.z - (character->support ? LV_STEP_DOWN + STEP_TOLERANCE : 0),
                                    .max_push = 2 * lv_vec3_length(offset) + STEP_TOLERANCE};
    lv_ground_contact contact;
    if (!find_contact(c, &move, &contact) || (offset.z == 0 && would_leave_the_map(c, contact)))
        return false;
    move_to(c, contact);
    return true;
}

// Moves in substeps. False if the character was blocked.
static bool move_by(controller *c, lv_vec3 offset) {
    const int substeps = (int)ceil(lv_vec3_length(offset) / MAX_SUBSTEP);
    for (int i = 0; i < substeps && (offset.z == 0 || !c->character.support); i++)
        if (!try_substep(c, lv_vec3_scale(offset, 1.0 / substeps)))
            return false;
    return true;
}

static void fall(controller *c, double seconds) {
    lv_character *character = &c->character;
    const double before = character->vertical_speed;
    character->vertical_speed = lv_max(before - LV_GRAVITY * seconds, -TERMINAL_SPEED);
    const double height = (before + character->vertical_speed) / 2 * seconds;
    const bool is_stopped = !move_by(c, (lv_vec3){0, 0, height});
    character->is_wedged = is_stopped && height < 0;
    character->vertical_speed = is_stopped ? 0 : character->vertical_speed;
    character->is_lost = character->vertical_speed < -LOST_CHECK_SPEED && !character->location.room &&
                         !lv_raycast_finds_anything_below(c->collision, character->base);
}

lv_character lv_character_step(lv_collision_world *collision, lv_character character, lv_character_input input,
                               double seconds) {
    controller c = {.collision = collision, .character = character};
    if (input.jump && lv_character_is_at_rest(&character)) {
        c.character.support = LV_UNSUPPORTED;
        c.character.vertical_speed = sqrt(2 * LV_GRAVITY * JUMP_HEIGHT);
    }
    const int ticks = (int)ceil(seconds / MAX_TICK - 1e-6);
    for (int i = 0; i < ticks; i++) {
        const double tick = seconds / ticks;
        move_by(&c, (lv_vec3){input.velocity.x * tick, input.velocity.y * tick, 0});
        if (!c.character.support)
            fall(&c, tick);
    }
    c.character.is_wedged &= !c.character.support;
    lv_nearby_triangles_free(&c.nearby);
    return c.character;
}

lv_character lv_character_place(lv_collision_world *collision, lv_vec3 feet, uint32_t room) {
    const lv_vec3 middle = lv_character_capsule(feet).from;
    const lv_room_location hint = {room ? LV_IN_ROOM : LV_UNKNOWN, room};
    controller c = {.collision = collision, .character.location = lv_collision_world_locate(collision, middle, hint)};
    if (c.character.location.state == LV_BETWEEN_ROOMS)
        c.character.location = (lv_room_location){LV_OUTDOORS};
    if (!c.character.location.room && lv_ground_side_of(collision->world, feet) == LV_UNDER_GROUND)
        feet = lv_ground_surface(collision->world, (lv_sphere){feet, 0});
    lv_ground_contact contact = {feet};
    for (int lift = 0; lift * LIFT_STEP <= MAX_LIFT; lift++) {
        const lv_vec3 base = {feet.x, feet.y, feet.z + lift * LIFT_STEP};
        const lv_character_move move = {
            .base = base, .highest = base.z + LV_STEP_UP, .lowest = base.z - KNEE_HEIGHT, .max_push = LV_STEP_UP};
        if (find_contact(&c, &move, &contact))
            break;
    }
    move_to(&c, contact);
    lv_nearby_triangles_free(&c.nearby);
    return c.character;
}

#define TICK (1.0 / 60)       // seconds
#define MIN_PROGRESS 5e-3     // metres that the character must move, ending nearer to the goal
#define ARRIVED_DISTANCE 1e-6 // metres

enum { MAX_STALLED_TICKS = 60, MAX_FALL_TICKS = 60 * 60 * 60 };

typedef struct auto_walk {
    lv_collision_world *collision;
    lv_character character, last_safe;
} auto_walk;

static void advance(auto_walk *walk, lv_vec2 velocity) {
    walk->character = lv_character_step(walk->collision, walk->character, (lv_character_input){velocity}, TICK);
    if (walk->character.support == LV_STANDING)
        walk->last_safe = walk->character;
}

// Walks towards the goal until the character arrives or stalls. Returns the closest distance reached.
static double approach(auto_walk *walk, lv_vec2 goal) {
    double nearest = INFINITY, last_distance = INFINITY;
    lv_vec2 last_offset = {INFINITY, 0};
    for (int stalled = 0; stalled < MAX_STALLED_TICKS && !walk->character.is_lost; stalled++) {
        const lv_vec2 offset = lv_vec2_sub(goal, lv_vec3_xy(walk->character.base));
        const double distance = lv_vec2_length(offset);
        nearest = lv_min(nearest, distance);
        if (distance <= ARRIVED_DISTANCE)
            break;
        if (distance < last_distance && lv_vec2_distance(offset, last_offset) > MIN_PROGRESS) {
            last_distance = distance;
            last_offset = offset;
            stalled = 0;
        }
        advance(walk, lv_vec2_scale(offset, lv_min(LV_WALKING_SPEED / distance, 1 / TICK)));
    }
    return nearest;
}

static bool come_to_rest(auto_walk *walk) {
    for (int tick = 0; tick < MAX_FALL_TICKS && !lv_character_is_at_rest(&walk->character) && !walk->character.is_lost;
         tick++)
        advance(walk, (lv_vec2){0, 0});
    return lv_character_is_at_rest(&walk->character);
}

bool lv_character_spawn(lv_collision_world *collision, lv_vec3 feet, lv_character *character) {
    auto_walk walk = {collision, lv_character_place(collision, feet, 0)};
    const bool is_at_rest = come_to_rest(&walk);
    *character = walk.character;
    return is_at_rest;
}

bool lv_character_walk_to(lv_collision_world *collision, lv_character *character, lv_vec2 goal) {
    auto_walk walk = {collision, *character, *character};
    const double nearest = approach(&walk, goal);
    const bool is_at_rest = come_to_rest(&walk);
    *character = is_at_rest ? walk.character : walk.last_safe;
    return is_at_rest && nearest <= LV_ARRIVAL_TOLERANCE;
}
