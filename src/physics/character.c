#include "physics/character.h"

#include "physics/raycast.h"
#include "physics/terrain_collision.h"

// Metres.
#define LONGEST_STRIDE 0.15 // well under the radius, so that no stride can cross a wall
#define STEP_SLACK 1e-3     // so that a step of just the limit is taken
#define KNEE 0.3            // in the air, what is this far above the base can still be landed on
#define JUMP_HEIGHT 1.0
#define LIFT_STEP 0.25
#define HIGHEST_LIFT 250.0

// Metres a second.
#define FASTEST_FALL 55.0
#define WORRYING_FALL 20.0 // from which it is asked whether there is anything below

#define LONGEST_TICK (1.0 / 60) // seconds

typedef struct mover {
    lv_collision_world *collision;
    lv_nearby_triangles around;
    lv_character character;
} mover;

static bool find_contact(mover *m, const lv_character_move *move, lv_ground_contact *found) {
    lv_capsule reach = lv_character_capsule(move->base);
    reach.radius += LONGEST_STRIDE;
    lv_nearby_triangles_gather(&m->around, m->collision, lv_character_move_reach(move), reach, m->character.where);
    return lv_ground_contact_find(&m->around, move, found);
}

static void move_to(mover *m, lv_ground_contact hold) {
    lv_character *w = &m->character;
    if (w->rise > 0)
        hold.support = LV_UNSUPPORTED;
    if (hold.support == LV_STANDING || (hold.support == LV_CLAMBERING && w->support == LV_UNSUPPORTED))
        w->stood_at_z = hold.touch_z;
    w->base = hold.base;
    w->support = hold.support;
    const double floor = lv_ground_contact_floor(&m->around, hold.base);
    w->floor = hold.support && isfinite(floor) ? floor : hold.base.z;
    w->rise = hold.support ? 0 : w->rise;
    w->where = lv_collision_world_locate(m->collision, lv_character_capsule(hold.base).from, w->where);
}

static bool is_off_the_map(const mover *m, lv_vec3 base) {
    return !m->character.where.room && lv_ground_side_of(m->collision->world, base) == LV_OFF_THE_MAP;
}

// The edge of the map is a wall for the middle of the capsule, except where a pier reaches past it. Nor does it step
// off that.
static bool would_leave_the_map(const mover *m, lv_ground_contact hold) {
    return is_off_the_map(m, hold.base) && isinf(lv_ground_contact_floor(&m->around, hold.base)) &&
           (!is_off_the_map(m, m->character.base) || (m->character.support && !hold.support));
}

static bool try_stride(mover *m, lv_vec3 way) {
    const lv_character *w = &m->character;
    const lv_vec3 base = lv_vec3_add(w->base, way);
    const lv_character_move move = {.base = base,
                                    .highest = w->support ? w->stood_at_z + LV_STEP_UP + STEP_SLACK : w->base.z + KNEE,
                                    .lowest = base.z - (w->support ? LV_STEP_DOWN + STEP_SLACK : 0),
                                    .leeway = 2 * lv_vec3_length(way) + STEP_SLACK};
    lv_ground_contact hold;
    if (!find_contact(m, &move, &hold) || (way.z == 0 && would_leave_the_map(m, hold)))
        return false;
    move_to(m, hold);
    return true;
}

// False if it was stopped dead.
static bool go(mover *m, lv_vec3 way) {
    const int strides = (int)ceil(lv_vec3_length(way) / LONGEST_STRIDE);
    for (int i = 0; i < strides && (way.z == 0 || !m->character.support); i++)
        if (!try_stride(m, lv_vec3_scale(way, 1.0 / strides)))
            return false;
    return true;
}

static void fall(mover *m, double seconds) {
    lv_character *w = &m->character;
    const double before = w->rise;
    w->rise = lv_max(before - LV_GRAVITY * seconds, -FASTEST_FALL);
    const double height = (before + w->rise) / 2 * seconds;
    const bool is_stopped = !go(m, (lv_vec3){0, 0, height});
    w->is_wedged = is_stopped && height < 0;
    w->rise = is_stopped ? 0 : w->rise;
    w->is_lost = w->rise < -WORRYING_FALL && !w->where.room && !lv_raycast_finds_anything_below(m->collision, w->base);
}

lv_character lv_character_step(lv_collision_world *collision, lv_character character, lv_character_input input,
                               double seconds) {
    mover m = {.collision = collision, .character = character};
    if (input.jump && lv_character_is_at_rest(&character)) {
        m.character.support = LV_UNSUPPORTED;
        m.character.rise = sqrt(2 * LV_GRAVITY * JUMP_HEIGHT);
    }
    const int ticks = (int)ceil(seconds / LONGEST_TICK - 1e-6);
    for (int i = 0; i < ticks; i++) {
        const double tick = seconds / ticks;
        go(&m, (lv_vec3){input.velocity.x * tick, input.velocity.y * tick, 0});
        if (!m.character.support)
            fall(&m, tick);
    }
    m.character.is_wedged &= !m.character.support;
    lv_nearby_triangles_free(&m.around);
    return m.character;
}

lv_character lv_character_place(lv_collision_world *collision, lv_vec3 feet, uint32_t room) {
    const lv_vec3 middle = lv_character_capsule(feet).from;
    const lv_room_location hint = {room ? LV_IN_ROOM : LV_UNKNOWN, room};
    mover m = {.collision = collision, .character.where = lv_collision_world_locate(collision, middle, hint)};
    if (m.character.where.state == LV_BETWEEN_ROOMS)
        m.character.where = (lv_room_location){LV_OUTDOORS};
    if (!m.character.where.room && lv_ground_side_of(collision->world, feet) == LV_UNDER_GROUND)
        feet = lv_ground_surface(collision->world, (lv_sphere){feet, 0});
    lv_ground_contact hold = {feet};
    for (int lift = 0; lift * LIFT_STEP <= HIGHEST_LIFT; lift++) {
        const lv_vec3 base = {feet.x, feet.y, feet.z + lift * LIFT_STEP};
        const lv_character_move move = {
            .base = base, .highest = base.z + LV_STEP_UP, .lowest = base.z - KNEE, .leeway = LV_STEP_UP};
        if (find_contact(&m, &move, &hold))
            break;
    }
    move_to(&m, hold);
    lv_nearby_triangles_free(&m.around);
    return m.character;
}

#define TICK (1.0 / 60) // seconds
#define PROGRESS 5e-3   // metres that it must move, and end nearer
#define THERE 1e-6      // metres

enum {
    PATIENCE = 60,              // ticks with no progress
    LONGEST_FALL = 60 * 60 * 60 // ticks
};

typedef struct journey {
    lv_collision_world *collision;
    lv_character character, last_safe;
} journey;

static void advance(journey *j, lv_vec2 velocity) {
    j->character = lv_character_step(j->collision, j->character, (lv_character_input){velocity}, TICK);
    if (j->character.support == LV_STANDING)
        j->last_safe = j->character;
}

// Gives the least distance that it came to.
static double approach(journey *j, lv_vec2 goal) {
    double nearest = INFINITY, last_distance = INFINITY;
    lv_vec2 last_way = {INFINITY, 0};
    for (int waited = 0; waited < PATIENCE && !j->character.is_lost; waited++) {
        const lv_vec2 way = lv_vec2_sub(goal, lv_vec3_xy(j->character.base));
        const double distance = lv_vec2_length(way);
        nearest = lv_min(nearest, distance);
        if (distance <= THERE)
            break;
        if (distance < last_distance && lv_vec2_distance(way, last_way) > PROGRESS) {
            last_distance = distance;
            last_way = way;
            waited = 0;
        }
        advance(j, lv_vec2_scale(way, lv_min(LV_WALKING_SPEED / distance, 1 / TICK)));
    }
    return nearest;
}

static bool come_to_rest(journey *j) {
    for (int tick = 0; tick < LONGEST_FALL && !lv_character_is_at_rest(&j->character) && !j->character.is_lost; tick++)
        advance(j, (lv_vec2){0, 0});
    return lv_character_is_at_rest(&j->character);
}

bool lv_character_spawn(lv_collision_world *collision, lv_vec3 feet, lv_character *character) {
    journey j = {collision, lv_character_place(collision, feet, 0)};
    const bool is_at_rest = come_to_rest(&j);
    *character = j.character;
    return is_at_rest;
}

bool lv_character_walk_to(lv_collision_world *collision, lv_character *character, lv_vec2 goal) {
    journey j = {collision, *character, *character};
    const double nearest = approach(&j, goal);
    const bool is_at_rest = come_to_rest(&j);
    *character = is_at_rest ? j.character : j.last_safe;
    return is_at_rest && nearest <= LV_REACHED_WITHIN;
}
