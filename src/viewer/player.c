#include "viewer/player.h"

#include <stdlib.h>

#include "physics/raycast.h"
#include "world/places.h"

// Metres.
#define MAX_DROP 10.0 // when walking starts
#define BALL_RADIUS 0.25
#define MIN_EYE_LAG 1e-3

#define THROW_SPEED 14.0 // metres a second
#define THROW_BOUNCE 0.45
#define RUN_FACTOR 2.5
#define EYE_RATE 14.0        // per second: the exponential rate at which the eye catches up after a step
#define MAX_UNSIMULATED 0.25 // seconds. On a slow machine the balls slow down, and frames do not grow longer

bool lv_player_init(lv_player *player, lv_world *world, lv_budget budget, lv_error *err) {
    *player = (lv_player){.budget = budget, .collision = lv_collision_world_make(world, budget)};
    return lv_bodies_open(&player->bodies, &player->collision, err);
}

void lv_player_free(lv_player *player) {
    lv_bodies_close(&player->bodies);
    lv_collision_world_free(&player->collision);
    free(player->balls.items);
}

// Returns false if there is nothing below to land on.
static bool place_character(lv_player *player, lv_vec3 feet, uint32_t room) {
    player->character = lv_character_place(&player->collision, feet, room);
    player->last_safe = player->character;
    player->eye_lag = 0;
    return player->character.support || lv_raycast_finds_anything_below(&player->collision, player->character.base);
}

void lv_player_set_world(lv_player *player, lv_world *world) {
    lv_collision_world_free(&player->collision);
    player->collision = lv_collision_world_make(world, player->budget);
    lv_error ignored;
    if (!lv_check_body_size(world, BALL_RADIUS, "", &ignored))
        lv_player_clear_balls(player);
    lv_bodies_follow_world(&player->bodies);
    player->is_walking = player->is_walking && lv_check_body_size(world, LV_CHARACTER_RADIUS, "", &ignored) &&
                         place_character(player, player->character.base, player->character.location.room);
}

void lv_player_clear_balls(lv_player *player) {
    while (player->bodies.balls.count)
        lv_bodies_remove_oldest(&player->bodies);
}

bool lv_player_start_walking(lv_player *player, lv_vec3 eye, uint32_t room, lv_error *err) {
    if (!lv_check_body_size(player->collision.world, LV_CHARACTER_RADIUS, "the walker", err))
        return false;
    const lv_hit below = lv_raycast(&player->collision, eye, (lv_vec3){0, 0, -1}, LV_ALL_BUT_SPAWNS);
    const double drop = below.kind == LV_KIND_SKY
                            ? LV_EYE_HEIGHT
                            : lv_max(lv_min(below.distance, LV_EYE_HEIGHT), below.distance - MAX_DROP);
    player->is_walking = place_character(player, (lv_vec3){eye.x, eye.y, eye.z - drop}, room);
    return player->is_walking || LV_FAIL(err, LV_ERROR_USAGE, "there is nothing below to walk on");
}

bool lv_player_throw(lv_player *player, const lv_camera *camera, uint32_t room, lv_error *err) {
    if (player->bodies.balls.count == LV_MAX_THROWN)
        lv_bodies_remove_oldest(&player->bodies);
    const lv_vec3 from = {camera->eye.x, camera->eye.y, camera->eye.z - BALL_RADIUS};
    const lv_vec3 velocity = lv_vec3_scale(lv_vec3_direction(camera->heading, camera->pitch), THROW_SPEED);
    return lv_bodies_add(&player->bodies, (lv_ball_launch){{from, BALL_RADIUS}, velocity, THROW_BOUNCE, room}, err);
}

static lv_vec2 velocity_of(const lv_flight_input *input, double heading) {
    const lv_vec2 direction = lv_vec3_xy(input->move);
    const double speed = lv_min(lv_vec2_length(direction), 1) * LV_WALKING_SPEED * (input->fast ? RUN_FACTOR : 1);
    return lv_vec2_towards((lv_vec2){0, 0}, heading + lv_heading_of(direction), speed);
}

static void walk(lv_player *player, lv_character_input input, double seconds, lv_camera *camera) {
    const lv_character before = player->character;
    player->character = lv_character_step(&player->collision, before, input, seconds);
    if (player->character.support == LV_STANDING)
        player->last_safe = player->character;
    if (player->character.is_lost) {
        player->character = player->last_safe;
        player->is_walking = player->character.support == LV_STANDING;
    }
    const lv_vec3 base = player->character.base;
    const double stepped = before.support && player->character.support ? before.base.z - base.z : 0;
    // Upwards the eye may lag only within the capsule, or it would look through a low ceiling.
    const double lag = lv_clamp((player->eye_lag + stepped) * exp(-EYE_RATE * seconds), -LV_STEP_UP,
                                LV_CHARACTER_HEIGHT - LV_EYE_HEIGHT);
    player->eye_lag = fabs(lag) < MIN_EYE_LAG ? 0 : lag;
    camera->eye = (lv_vec3){base.x, base.y, base.z + LV_EYE_HEIGHT + player->eye_lag};
}

bool lv_player_step(lv_player *player, const lv_flight_input *input, bool jump, double seconds, lv_camera *camera,
                    lv_error *err) {
    if (player->is_walking)
        walk(player, (lv_character_input){velocity_of(input, camera->heading), jump}, seconds, camera);
    player->unsimulated_seconds = lv_min(player->unsimulated_seconds + seconds, MAX_UNSIMULATED);
    while (player->unsimulated_seconds >= LV_BODY_TICK) {
        player->unsimulated_seconds -= LV_BODY_TICK;
        if (lv_bodies_are_moving(&player->bodies) && !lv_bodies_tick(&player->bodies, err))
            return false;
    }
    return lv_collision_world_check(&player->collision, err) &&
           (lv_bodies_show(&player->bodies, player->unsimulated_seconds / LV_BODY_TICK, &player->balls) ||
            lv_out_of_memory(err));
}

bool lv_player_is_busy(const lv_player *player) {
    return lv_bodies_are_moving(&player->bodies) ||
           (player->is_walking && (!lv_character_is_at_rest(&player->character) || player->eye_lag != 0));
}
