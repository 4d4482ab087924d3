// A file that parses may still hold values that break the code that uses them, so the fuzzers go on to use the world.
#include "fuzz/fuzz.h"
#include "physics/character.h"
#include "physics/raycast.h"
#include "visibility/frame_builder.h"
#include "visibility/framing.h"
#include "world/places.h"

enum { MAX_VISITS = 3, STEPS = 3 };

typedef struct prober {
    lv_world *world;
    lv_collision_world collision;
    lv_frame_builder *frame_builder;
    int visits;
} prober;

static void build_frame(prober *p, const lv_camera *camera, uint32_t room) {
    const lv_view view = lv_view_of(camera, 64, 48);
    const lv_frame_options options = {lv_quality_preset(LV_QUALITY_MEDIUM), .is_retail = p->visits % 2,
                                      .time_of_day = LV_DEFAULT_TIME_OF_DAY, .eye.room = room,
                                      .clock = p->visits * LV_DEFAULT_CLOCK};
    lv_error err;
    REQUIRE(lv_frame_build(p->frame_builder, &view, &options, &err) || err.code == LV_ERROR_MEMORY);
}

static void probe_point(prober *p, lv_vec3 on_terrain, uint32_t room) {
    const lv_vec3 at = lv_transform_apply(lv_world_placement(p->world), on_terrain), eye = {at.x, at.y - 1, at.z + 1};
    if (!(lv_vec3_length(at) < LV_MAX_COORDINATE) || p->visits++ >= MAX_VISITS)
        return;
    const lv_hit hit = lv_raycast(&p->collision, eye, (lv_vec3){0.1, 1, -1}, LV_ALL_KINDS);
    REQUIRE(hit.kind == LV_KIND_SKY || (hit.distance >= 0 && isfinite(lv_vec3_length(hit.point))));
    lv_character character = lv_character_place(&p->collision, at, room);
    for (int i = 0; i < STEPS; i++)
        character = lv_character_step(&p->collision, character, (lv_character_input){{0, LV_WALKING_SPEED}}, 0.05);
    REQUIRE(isfinite(lv_vec3_length(character.base)));
    build_frame(p, &(lv_camera){.eye = eye, .pitch = -20, .fov = LV_DEFAULT_FOV}, room);
}

static void probe_block(prober *p, int bx, int by) {
    lv_error err;
    lv_interior interior = {0};
    if (lv_world_has_rooms(p->world) && lv_world_interior(p->world, bx, by, &interior, &err) && interior.room_count)
        probe_point(p, lv_room_standpoint(interior.rooms), interior.rooms->id);
    lv_interior_free(&interior);
    lv_landblock block;
    const bool ok = lv_world_landblock(p->world, bx, by, LV_ALL_KINDS, &block, &err);
    for (size_t i = 0; ok && i < block.instances.count; i++)
        probe_point(p, block.instances.items[i].transform.origin, 0);
    lv_landblock_free(&block);
    uint32_t codes[LV_BLOCK_CELLS];
    if (lv_world_terrain(p->world)->layer_set.type_count) {
        lv_world_layer_codes(p->world, bx, by, codes);
        lv_world_layer_stack(p->world, codes[0]);
    }
}

void probe_world(lv_world *world) {
    lv_error err;
    prober p = {world, lv_collision_world_make(world, (lv_budget){0}),
                lv_frame_builder_open(world, (lv_budget){.threads = 1}, &err)};
    lv_focus home;
    if (p.frame_builder && lv_home_find(world, &home, &err)) {
        const lv_grid grid = lv_world_terrain(world)->heightfield.grid;
        const lv_vec3 centre = lv_transform_to_local(lv_world_placement(world), home.centre);
        const lv_block_range range = lv_grid_blocks_under(&grid, (lv_rect){{centre.x, centre.y}, {centre.x, centre.y}});
        const lv_camera camera = lv_frame_focus(world, &home, LV_DEFAULT_FOV);
        build_frame(&p, &camera, 0);
        probe_block(&p, range.first_bx, range.first_by);
    }
    lv_frame_builder_close(p.frame_builder);
    lv_collision_world_free(&p.collision);
}
