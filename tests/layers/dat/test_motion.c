// Animations, hooks, scripts and particles, from their bytes to poses. The numbers are worked out by hand from the
// game's rules.
#include "model/motion/particles.h"
#include "support/dat_motion.h"
#include "support/dat_worlds.h"

enum { MESH = 0x01000001, SETUP = 0x02000001, ANIMATION = 0x03000001, SURFACE = 0x08000001, TABLE = 0x09000001 };
enum { EMITTER = 0x32000001, SCRIPT = 0x33000001, READY = 0x41000003 };

#define WHOLE LV_DAT_WHOLE_OBJECT
#define STEPS(seconds) lv_clock_step(seconds)

static lv_world *world;
static lv_particles particles;

static int close_world(void **state) {
    lv_world_close(world);
    free(particles.items);
    return 0;
}

// Opens a world whose one Setup has one part and these defaults.
static const lv_model *model_with(lv_dat_setup setup, const record *records, size_t count) {
    lv_dat_part part = lv_dat_default_part(MESH);
    setup.part_count = 1;
    setup.parts = &part;
    record all[16] = {square_of(MESH, (square_options){SURFACE}), setup_of(SETUP, &setup),
                      surface_record(SURFACE, 1, 0xFFFFFF, 0), region_record(36, 0)};
    memcpy(all + 4, records, count * sizeof *records);
    lv_world_close(world);
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(0, 0, 0, 1));
    write_dat(PORTAL_FILE, LV_DAT_PORTAL, all, 4 + count);
    static warnings warned;
    world = open_world(".", &warned);
    return lv_assets_model(lv_world_assets(world), SETUP);
}

#define MODEL_WITH(setup, ...)                                                                                         \
    model_with(setup, (record[]){__VA_ARGS__}, sizeof((record[]){__VA_ARGS__}) / sizeof(record))
#define ANIMATED ((lv_dat_setup){.animation = ANIMATION})
#define SCRIPTED ((lv_dat_setup){.script = SCRIPT})

static lv_pose pose_at(const lv_model *model, double step) {
    assert_that(model->motion);
    return lv_pose_at(&(lv_mover){model->motion, LV_IDENTITY, 1}, step, 0);
}

// The part is `frame` metres east, so its position tells the frame.
static lv_transform counting(uint32_t frame) {
    return (lv_transform){{frame, 0, 0}, LV_NO_ROTATION};
}

static double frame_at(const lv_model *model, double seconds) {
    return pose_at(model, STEPS(seconds)).parts->origin.x;
}

static lv_transform sails(uint32_t frame) {
    return (lv_transform){{0, 0, 8}, lv_quat_heading(1.5 * frame)};
}

static void sails_of_60_frames_are_at_frame_37_after_3_25_seconds(void **state) {
    const lv_model *model = MODEL_WITH(ANIMATED, animation_of(ANIMATION, 60, sails, NULL, 0));
    const lv_quat rotation = pose_at(model, STEPS(3.25)).parts->rotation;
    assert_near(lv_heading_of(lv_vec3_xy(lv_quat_rotate(rotation, (lv_vec3){0, 1, 0}))), 55.5, 1e-4);
    assert_true(lv_model_is_moving(model, 1e9));
}

static lv_transform wings(uint32_t frame) {
    return (lv_transform){{12.2, 0, 6}, LV_NO_ROTATION};
}

// The hook fires as frame 0 is left, so 60 turns have been made one step after 2 s.
static void an_omega_is_in_radians_a_step_and_the_bounds_hold_the_whole_lap(void **state) {
    const lv_model *model = MODEL_WITH(
        ANIMATED, animation_of(ANIMATION, 8, wings, HOOKS({0, {LV_HOOK_SET_OMEGA, .vector = {0, 0, -0.0268}}})));
    const lv_aabb bounds = lv_model_swept_bounds(model, LV_IDENTITY, 1);
    const lv_pose pose = pose_at(model, STEPS(2) + 1);
    assert_near_vec3(lv_transform_apply(pose.transform, pose.parts->origin), 0.01, -0.45, -12.19, 6);
    for (int step = 1; step < 100000; step += 97) {
        const lv_vec3 corner = lv_transform_apply(pose_at(model, step).transform, (lv_vec3){13.2, 1, 6});
        const double angle = (double)-0.0268F * (step - 1) + atan2(1, 13.2), radius = hypot(13.2, 1);
        assert_near_vec3(corner, 1e-6, radius * cos(angle), radius * sin(angle), 6);
        assert_near(lv_aabb_distance(bounds, corner), 0, 1e-6);
    }
}

static const lv_model *playing(lv_dat_clip *clips, uint32_t count, const timed_hook *hooks, size_t hook_count) {
    return MODEL_WITH(((lv_dat_setup){.animation = ANIMATION + 1, .motion_table = TABLE}),
                      animation_of(ANIMATION, 30, counting, hooks, hook_count),
                      motion_table_of(TABLE, READY, &(lv_dat_motion){READY, count, clips}, 1));
}

static void clips_play_in_order_and_only_the_last_loops(void **state) {
    const lv_model *model = playing((lv_dat_clip[]){{ANIMATION, 0, 4, 10}, {ANIMATION, 25, 99, -5}}, 2, NULL, 0);
    const double frames[][2] = {{0, 0}, {0.49, 4}, {0.5, 29}, {0.7, 28}, {1.49, 25}, {1.5, 29}, {101.7, 28}};
    for (size_t i = 0; i < LV_COUNT(frames); i++)
        assert_near(frame_at(model, frames[i][0]), frames[i][1], 0);
    model = playing(&(lv_dat_clip){ANIMATION, 7, 2, 0}, 1, NULL, 0);
    assert_false(lv_model_is_moving(model, 0));
    assert_near(frame_at(model, 5), 7, 0);
}

static void hooks_fire_on_leaving_a_frame_in_their_direction_and_never_on_the_last(void **state) {
    const timed_hook hooks[] = {
        {3, {LV_HOOK_NO_DRAW, 1, .to = 1}}, {5, {LV_HOOK_SET_LIGHT, -1}}, {9, {LV_HOOK_SCALE, .to = 4}}};
    const lv_model *model = playing(&(lv_dat_clip){ANIMATION, 0, 9, 30}, 1, hooks, 3);
    assert_that(!pose_at(model, 3).is_hidden && pose_at(model, 4).is_hidden);
    assert_that(pose_at(model, 99).is_lit && pose_at(model, 99).scale == 1);
    model = playing(&(lv_dat_clip){ANIMATION, 0, 9, -30}, 1, hooks, 3);
    assert_that(pose_at(model, 4).is_lit && !pose_at(model, 5).is_lit);
    assert_that(!pose_at(model, 99).is_hidden && pose_at(model, 1).scale == 4);
}

static void ramps_are_linear_and_a_finished_script_lets_the_model_rest(void **state) {
    const lv_model *model =
        MODEL_WITH(SCRIPTED, script_of(SCRIPT, HOOKS({3, {LV_HOOK_SCALE, .to = 3, .seconds = 1}},
                                                     {1, {LV_HOOK_TRANSPARENT, .from = 0, .to = 1, .seconds = 2}},
                                                     {0, {LV_HOOK_LUMINOUS_PART, .part = 0, .to = 0.5F}},
                                                     {0, {LV_HOOK_DIFFUSE_PART, .part = 1, .to = 0.25F}})));
    const lv_shading shading = pose_at(model, STEPS(1.5)).shading;
    assert_near_vec3(((lv_vec3){shading.opacity, shading.glow, shading.diffuse}), 1e-6, 0.75, 0.5, 1);
    assert_near(pose_at(model, STEPS(3.5)).scale, 2, 1e-9);
    assert_near(lv_model_swept_bounds(model, LV_IDENTITY, 1).max.x, 3, 1e-6);
    assert_that(lv_model_is_moving(model, STEPS(3.9)) && !lv_model_is_moving(model, STEPS(4.1)));
}

static lv_dat_record parsed(lv_dat_type type, record r, size_t bytes, lv_arena *arena) {
    lv_reader in = reader_of(&r, arena);
    lv_dat_record result;
    lv_error err;
    assert_int_equal(r.bytes.count, bytes);
    assert_ok(lv_dat_parse(&in, type, &result, &err));
    in = reader_of(&r, arena);
    in.size -= 4;
    assert_false(lv_dat_parse(&in, type, &(lv_dat_record){0}, &err));
    free(r.bytes.items);
    return result;
}

static void a_doors_table_of_112_bytes_holds_frame_0_shut_and_frame_29_open(void **state) {
    lv_arena arena = {0};
    const record r =
        WORDS_OF(TABLE, 0x8000003D, 1, 0x8000003D, 0x4000000C, 2, 0x003D000C, 1, ANIMATION, 0, 0, 0, 0x003D000B, 1,
                 ANIMATION, 29, 29, 0, 0, 1, 0x003D000C, 1, 0x4000000B, 1, ANIMATION, 0, UINT32_MAX, 0x41F00000);
    const lv_dat_motion_table table = parsed(LV_DAT_MOTION_TABLE, r, 112, &arena).motion_table;
    assert_int_equal(lv_dat_find_cycle(&table, LV_DAT_DOOR_OPEN)->clips->first, 29);
    assert_int_equal(lv_dat_find_cycle(&table, LV_DAT_DOOR_SHUT)->clips->first, 0);
    assert_int_equal(lv_dat_find_cycle(&table, LV_DAT_IDLE)->key, 0x003D000C);
    lv_arena_free(&arena);
}

static void a_script_table_keeps_its_rows_in_file_order(void **state) {
    lv_arena arena = {0};
    const record r = WORDS_OF(0x34000004, 1, 9, 3, 0, 0x3300018F, 0x3F000000, 0x33000190, 0x3F800000, 0x33000191);
    const lv_dat_effect *effect = parsed(LV_DAT_SCRIPT_TABLE, r, 40, &arena).script_table.effects;
    const struct {
        double strength;
        uint32_t script;
    } cases[] = {{0, 0x3300018F}, {0.05, 0x33000190}, {0.5, 0x33000190}, {1.1, 0}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        uint32_t row = 0;
        while (row < effect->row_count && effect->rows[row].limit < cases[i].strength)
            row++;
        assert_int_equal(row < effect->row_count ? effect->rows[row].script : 0, cases[i].script);
    }
    lv_arena_free(&arena);
}

// ---- Particles. Their parent is at (10, 20, 5) and faces east.

static size_t count_at(const lv_model *model, double step, uint64_t seed) {
    const lv_mover parent = {model->motion, {{10, 20, 5}, lv_quat_heading(90)}, 1, seed};
    size_t count = 0;
    for (size_t i = model->motion->emission_count; i--; count += particles.count) {
        const lv_emission *emission = &model->motion->emissions[i];
        assert_true(lv_particles_at(&parent, emission, step, &particles));
        for (size_t k = 0; k < particles.count && !model->motion->spin; k++)
            assert_that(lv_vec3_distance(particles.items[k].transform.origin, parent.transform.origin) <=
                        lv_emission_reach(emission));
    }
    return count;
}

static const lv_model *emitting(lv_dat_emitter emitter) {
    emitter.gfx_obj = MESH;
    return MODEL_WITH(
        SCRIPTED, emitter_of(EMITTER, &emitter),
        script_of(SCRIPT, HOOKS({0, {LV_HOOK_CREATE_PARTICLE, .part = WHOLE, EMITTER, .vector = {0, 0, 1}}})));
}

static lv_dat_varied_vector exactly(double x, double y, double z) {
    return (lv_dat_varied_vector){{x, y, z}, 1, 1};
}

// One particle that lives 2 s, at an age of half a second.
static lv_particle particle_of(lv_dat_emitter emitter) {
    emitter.max_alive = emitter.first_batch = emitter.total = 1;
    emitter.life = 2;
    const lv_model *model = emitting(emitter);
    assert_int_equal(count_at(model, STEPS(2), 0), 0);
    assert_int_equal(count_at(model, STEPS(0.5), 0), 1);
    return *particles.items;
}

static void a_thrown_particle_falls_grows_and_fades(void **state) {
    const lv_particle p = particle_of((lv_dat_emitter){
        .type = 3, .a = exactly(0, 2, 3), .b = exactly(0, 0, -4), .scale = {0.5F, 1.5F}, .translucency = {0, 1}});
    assert_near_vec3(p.transform.origin, 1e-6, 11, 20, 7);
    assert_near(p.scale, 0.75, 1e-9);
    assert_near(p.opacity, 0.75, 1e-9);
}

// Turned with the parent, A is (2, 0, 3), B is (8, 0, -4) and C is (1, -2, 3).
static void each_type_has_its_own_path_and_its_own_local_vectors(void **state) {
    const lv_vec3 offsets[] = {
        [1] = {0, 0, 0},   [2] = {1, 0, 1.5}, [3] = {1, 1, 1}, [4] = {1, 1, 1},  [5] = {3, sin(4), 1.5 + 3 * cos(2)},
        [7] = {0, 2, 4},   [8] = {2, 0, 1},   [9] = {2, 0, 1}, [10] = {0, 2, 1}, [11] = {0, 2, 1},
        [12] = {0, 1, 1.5}};
    for (uint32_t type = 1; type < LV_COUNT(offsets); type += type == 5 ? 2 : 1) {
        const lv_transform t =
            particle_of(
                (lv_dat_emitter){.type = type, .a = exactly(0, 2, 3), .b = exactly(0, 8, -4), .c = exactly(2, 1, 3)})
                .transform;
        CHECK(lv_vec3_distance(lv_vec3_sub(t.origin, (lv_vec3){10, 20, 6}), offsets[type]) < 1e-6, "type %u", type);
        const lv_vec3 turn = type == 4 || type == 11 ? (lv_vec3){1, 0.5, 1.5}
                             : type == 9             ? (lv_vec3){0.5, -1, 1.5}
                                                     : (lv_vec3){0};
        const lv_quat q = lv_quat_multiply(lv_quat_heading(90), lv_quat_from_rotation_vector(turn));
        assert_near_vec3(((lv_vec3){t.rotation.x, t.rotation.y, t.rotation.z}), 1e-6, q.x, q.y, q.z);
    }
}

// Its direction is random. Where that is (0.6, 0, 0.8), the offset is (0.6, 0, 1.05).
static void an_explosion_has_no_half_on_its_acceleration(void **state) {
    const lv_particle p =
        particle_of((lv_dat_emitter){.type = 6, .a = exactly(2, 0, 1), .b = exactly(0, 0, -1), .c = exactly(1, 0, 1)});
    const lv_vec3 direction = lv_vec3_sub(p.transform.origin, (lv_vec3){10, 20, 6 + 1.05 - 0.8});
    assert_near(lv_vec3_length(direction), 1, 1e-6);
    assert_near(direction.y, 0, 1e-9);
}

static void births_are_scattered_on_a_ring_and_differ_between_copies(void **state) {
    const lv_model *model = emitting(
        (lv_dat_emitter){.type = 1, .max_alive = 50, .first_batch = 50, .life = 9, .scatter = {{0, 0, 1}, 2, 3}});
    assert_int_equal(count_at(model, 0, 1), 50);
    const lv_vec3 first = particles.items->transform.origin;
    for (size_t i = 0; i < particles.count; i++) {
        assert_near(lv_vec3_distance(particles.items[i].transform.origin, (lv_vec3){10, 20, 6}), 2.5, 0.5);
        assert_near(particles.items[i].transform.origin.z, 6, 1e-9);
    }
    count_at(model, 0, 2);
    assert_that(lv_vec3_distance(first, particles.items->transform.origin) > 0.01);
    count_at(model, 0, 1);
    assert_near(lv_vec3_distance(first, particles.items->transform.origin), 0, 0);
}

// Plays an emitter step by step, as the game does, and compares the number alive.
static void compare_with_stepping(lv_dat_emitter e) {
    const lv_model *model = emitting(e);
    int births[512] = {0}, born = e.first_batch, dead = 0, last_birth = 0;
    for (int step = 0; step < 400; step++) {
        while (dead < born && (step - births[dead]) / 30.0 >= e.life)
            dead++;
        if ((step - last_birth) / 30.0 > e.gap && born - dead < e.max_alive && (!e.total || born < e.total) &&
            (!e.duration || step / 30.0 <= e.duration))
            last_birth = births[born++] = step;
        CHECK(count_at(model, step, 0) == (size_t)(born - dead), "step %d of gap %g", step, e.gap);
    }
}

static void the_formula_for_births_agrees_with_stepping(void **state) {
    compare_with_stepping((lv_dat_emitter){.type = 1, .gap = 0, .max_alive = 100, .life = 1.01});
    compare_with_stepping((lv_dat_emitter){.type = 1, .gap = 0.11, .max_alive = 5, .life = 2.01});
    compare_with_stepping(
        (lv_dat_emitter){.type = 1, .gap = 0.21, .max_alive = 40, .first_batch = 3, .total = 20, .life = 1.51});
    compare_with_stepping((lv_dat_emitter){.type = 1, .gap = 0.05, .max_alive = 99, .duration = 3.01, .life = 0.51});
    assert_int_equal(
        count_at(emitting((lv_dat_emitter){true, 1, .gap = 0.1, .max_alive = 9, .first_batch = 2, .life = 9}), 99, 0),
        2);
}

static void a_script_of_108_bytes_emits_for_2_seconds_and_rests_for_up_to_3(void **state) {
    const record script = script_of(SCRIPT, HOOKS({0, {LV_HOOK_CREATE_PARTICLE, .part = WHOLE, EMITTER, 1}},
                                                  {2, {LV_HOOK_STOP_PARTICLE, .slot = 1}},
                                                  {2, {LV_HOOK_CALL_SCRIPT, .id = SCRIPT, .seconds = 3}}));
    assert_int_equal(script.bytes.count, 108);
    const lv_model *model = MODEL_WITH(
        SCRIPTED, emitter_of(EMITTER, &(lv_dat_emitter){.type = 1, MESH, .max_alive = 9, .life = 0.05}), script);
    int resting = 0, longest_rest = 0, emitting_steps = 0;
    for (int step = 1; step <= 9000; step++) {
        const bool is_emitting = count_at(model, step, 0) > 0;
        assert_that(is_emitting || step > 60);
        resting = is_emitting ? 0 : resting + 1;
        longest_rest = resting > longest_rest ? resting : longest_rest;
        emitting_steps += is_emitting;
    }
    assert_in_range(longest_rest, 45, 91);
    assert_near(emitting_steps / 9000.0, 2 / 3.5, 0.1);
}

static void a_slot_is_replaced_blocked_and_destroyed(void **state) {
    const lv_dat_emitter one = {.type = 1, MESH, .max_alive = 1, .first_batch = 1, .life = 99};
    const lv_model *model =
        MODEL_WITH(SCRIPTED, emitter_of(EMITTER, &one),
                   script_of(SCRIPT, HOOKS({0, {LV_HOOK_CREATE_PARTICLE, .part = WHOLE, EMITTER, 1}},
                                           {1, {LV_HOOK_CREATE_PARTICLE, .part = WHOLE, EMITTER, 1}},
                                           {2, {LV_HOOK_CREATE_BLOCKING_PARTICLE, .part = WHOLE, EMITTER, 1}},
                                           {3, {LV_HOOK_CREATE_PARTICLE, .part = WHOLE, EMITTER, 0}},
                                           {4, {LV_HOOK_DESTROY_PARTICLE, .slot = 1}})));
    const size_t counts[] = {1, 1, 1, 2, 1};
    for (size_t second = 0; second < LV_COUNT(counts); second++)
        assert_int_equal(count_at(model, STEPS((double)second + 0.5), 0), counts[second]);
}

static void a_script_that_calls_itself_at_once_ends_its_work(void **state) {
    const lv_model *model = MODEL_WITH(
        SCRIPTED,
        emitter_of(EMITTER,
                   &(lv_dat_emitter){.type = 1, MESH, .max_alive = INT32_MAX, .first_batch = INT32_MAX, .life = 1e30}),
        script_of(SCRIPT, HOOKS({0, {LV_HOOK_CREATE_PARTICLE, .part = WHOLE, EMITTER}},
                                {0, {LV_HOOK_CALL_SCRIPT, .id = SCRIPT}})));
    assert_int_equal(count_at(model, STEPS(LV_MAX_CLOCK), 0), LV_MAX_EMISSION_PARTICLES);
}

static void a_texture_velocity_belongs_to_the_mesh_and_not_to_the_setup(void **state) {
    MODEL_WITH(SCRIPTED, script_of(SCRIPT, HOOKS({0, {LV_HOOK_TEXTURE_VELOCITY, .vector = {-0.013, 0.013}}})));
    const lv_model *mesh = lv_assets_model(lv_world_assets(world), MESH);
    const lv_vec2 offset = lv_material_scroll_at(&mesh->submeshes.items->material, 10);
    assert_near(0.5 + offset.x, 0.37, 1e-6);
    assert_near(0.5 + offset.y, 0.63, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sails_of_60_frames_are_at_frame_37_after_3_25_seconds),
        cmocka_unit_test(an_omega_is_in_radians_a_step_and_the_bounds_hold_the_whole_lap),
        cmocka_unit_test(clips_play_in_order_and_only_the_last_loops),
        cmocka_unit_test(hooks_fire_on_leaving_a_frame_in_their_direction_and_never_on_the_last),
        cmocka_unit_test(ramps_are_linear_and_a_finished_script_lets_the_model_rest),
        cmocka_unit_test(a_doors_table_of_112_bytes_holds_frame_0_shut_and_frame_29_open),
        cmocka_unit_test(a_script_table_keeps_its_rows_in_file_order),
        cmocka_unit_test(a_thrown_particle_falls_grows_and_fades),
        cmocka_unit_test(each_type_has_its_own_path_and_its_own_local_vectors),
        cmocka_unit_test(an_explosion_has_no_half_on_its_acceleration),
        cmocka_unit_test(births_are_scattered_on_a_ring_and_differ_between_copies),
        cmocka_unit_test(the_formula_for_births_agrees_with_stepping),
        cmocka_unit_test(a_script_of_108_bytes_emits_for_2_seconds_and_rests_for_up_to_3),
        cmocka_unit_test(a_slot_is_replaced_blocked_and_destroyed),
        cmocka_unit_test(a_script_that_calls_itself_at_once_ends_its_work),
        cmocka_unit_test(a_texture_velocity_belongs_to_the_mesh_and_not_to_the_setup),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
