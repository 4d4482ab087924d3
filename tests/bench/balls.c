// Rigid body simulation against Bullet: 1,000 balls fall at least 100 m on to hills and roll, for 30 s at 60 Hz.
#include "bench/peer_mesh.h"
#include "physics/bodies.h"

enum { BALLS = 1000, STEPS = 1800, STEPS_PER_TURN = 60 };
enum { FIRST_CELL = 1880, CELLS = 160, MARGIN = 48 }; // in cells; no ball starts in the mesh's margin

static size_t count_lost(const lv_world *world, const float *centres) {
    size_t lost = 0;
    for (const float *c = centres; c < centres + (size_t)3 * BALLS; c += 3)
        lost += !(c[2] > lv_world_height_or(world, (lv_vec2){c[0], c[1]}, INFINITY));
    return lost;
}

// Copies the centres, and returns the number of balls that are awake.
static size_t read_our_balls(const lv_bodies *bodies, float *centres) {
    size_t awake = 0;
    for (const lv_ball *ball = bodies->balls.items; ball < bodies->balls.items + BALLS; ball++) {
        *centres++ = (float)ball->motion.transform.origin.x;
        *centres++ = (float)ball->motion.transform.origin.y;
        *centres++ = (float)ball->motion.transform.origin.z;
        awake += lv_ball_is_moving(ball);
    }
    return awake;
}

void bench_balls(void) {
    lv_world *world = open_hills();
    show_status("balls");
    const double low = LV_STANDARD_CELL * (FIRST_CELL + MARGIN),
                 high = LV_STANDARD_CELL * (FIRST_CELL + CELLS - MARGIN);
    lv_collision_world collision = lv_collision_world_make(world, (lv_budget){0});
    lv_bodies bodies;
    lv_error err;
    assert_ok(lv_bodies_open(&bodies, &collision, &err) &&
              lv_spawn_balls(&bodies,
                             &(lv_ball_spawn){.count = BALLS,
                                              .region = {{low, low}, {high, high}},
                                              .radius = 0.5,
                                              .bounce = 0.1,
                                              .height = 100,
                                              .seed = 1},
                             &err));
    float centres[2][3 * BALLS];
    read_our_balls(&bodies, centres[0]);
    const peer_mesh mesh = peer_mesh_of(world, FIRST_CELL, CELLS);
    bullet_balls *theirs = bullet_balls_new(&mesh, centres[0], BALLS);

    double seconds[2] = {0};
    for (int turn = 0; turn < 2 * STEPS / STEPS_PER_TURN; turn++) {
        const double start = lv_seconds_now();
        for (int step = 0; step < STEPS_PER_TURN; step++) {
            if (turn % 2)
                bullet_balls_step(theirs, (float)LV_BODY_TICK);
            else
                assert_ok(lv_bodies_tick(&bodies, &err));
        }
        seconds[turn % 2] += lv_seconds_now() - start;
    }
    report_ratio("1,000 balls: ours / Bullet with continuous collision", STEPS / seconds[0], STEPS / seconds[1],
                 "steps/s", AT_LEAST, 1.3);
    const size_t awake[2] = {read_our_balls(&bodies, centres[0]), bullet_balls_read(theirs, centres[1])};
    report_match(!count_lost(world, centres[0]), "we lost %zu, and %zu still roll; Bullet lost %zu, and %zu still roll",
                 count_lost(world, centres[0]), awake[0], count_lost(world, centres[1]), awake[1]);
    bullet_balls_free(theirs);
    free(mesh.vertices);
    free(mesh.indices);
    lv_bodies_close(&bodies);
    lv_collision_world_free(&collision);
    lv_world_close(world);
}
