// A test fixture with a world and its collision world, for ray casts, characters and rigid bodies. Only tests that link
// the physics layer may include this.
#pragma once

#include "physics/character.h"
#include "support/maps.h"
#include "world/placement.h"

// The fixture must not be moved or copied while it is open.
typedef struct physics_fixture {
    opened opened;
    lv_collision_world collision;
} physics_fixture;

static inline void open_physics_fixture(physics_fixture *f, const char *path, const char *settings) {
    must_open(&f->opened, path, settings);
    f->collision = lv_collision_world_make(f->opened.world, (lv_budget){0});
}

// Writes and opens a scene of 17 x 17 samples. Each list of JSON keys is empty or starts with a comma.
static inline void make_physics_fixture(physics_fixture *f, double (*height)(int gx, int gy), const char *terrain_keys,
                                        const char *keys) {
    write_terrain("land.pgm", 17, 17, height);
    write_printf("field.json", "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]%s}%s}",
                 terrain_keys, keys);
    open_physics_fixture(f, "field.json", "");
}

static inline void close_physics_fixture(physics_fixture *f) {
    lv_error err;
    assert_ok(lv_collision_world_check(&f->collision, &err));
    lv_collision_world_free(&f->collision);
    lv_world_close(f->opened.world);
}

// Formats a "placement" key for the function above. The text is valid until the next call.
static inline const char *placed(lv_vec3 p, lv_quat q) {
    static char keys[256];
    snprintf(keys, sizeof keys,
             ", \"placement\": {\"position\": [%.17g, %.17g, %.17g], \"rotation\": [%.17g, %.17g, %.17g, %.17g]}", p.x,
             p.y, p.z, q.w, q.x, q.y, q.z);
    return keys;
}

static inline lv_character stand_at(physics_fixture *f, lv_vec3 feet) {
    lv_character character;
    assert_true(lv_character_spawn(&f->collision, feet, &character));
    return character;
}

static inline lv_vec3 feet_of(lv_character character) {
    return (lv_vec3){character.base.x, character.base.y, character.floor};
}
