// A file that parses may still hold values that hurt what uses them, so the fuzzers go on to use the world.
#include "fuzz/fuzz.h"
#include "physics/character.h"
#include "physics/raycast.h"
#include "visibility/frame_builder.h"
#include "visibility/framing.h"
#include "world/places.h"

enum { MOST_VISITS = 3, STEPS = 3 };

typedef struct prober {
    lv_world *world;
    lv_solids solids;
    lv_planner *planner;
    int visits;
} prober;

static void look(prober *p, const lv_camera *camera, uint32_t room) {
    const lv_view view = lv_view_of(camera, 64, 48);
    const lv_plan_options options = {lv_quality_preset(LV_QUALITY_MEDIUM), .is_retail = p->visits % 2,
                                     .moment = LV_USUAL_MOMENT, .eye.room = room};
    lv_error err;
    REQUIRE(lv_plan(p->planner, &view, &options, &err) || err.code == LV_ERROR_MEMORY);
}

static void visit(prober *p, lv_vec3 on_land, uint32_t room) {
    const lv_vec3 at = lv_frame_apply(lv_world_placement(p->world), on_land), eye = {at.x, at.y - 1, at.z + 1};
    if (!(lv_vec3_length(at) < LV_FURTHEST) || p->visits++ >= MOST_VISITS)
        return;
    const lv_hit hit = lv_raycast(&p->solids, eye, (lv_vec3){0.1, 1, -1}, LV_ALL_KINDS);
    REQUIRE(hit.kind == LV_KIND_SKY || (hit.distance >= 0 && isfinite(lv_vec3_length(hit.point))));
    lv_walker walker = lv_walker_place(&p->solids, at, room);
    for (int i = 0; i < STEPS; i++)
        walker = lv_walker_step(&p->solids, walker, (lv_walker_input){{0, LV_WALKING_SPEED}}, 0.05);
    REQUIRE(isfinite(lv_vec3_length(walker.base)));
    look(p, &(lv_camera){.eye = eye, .pitch = -20, .fov = LV_DEFAULT_FOV}, room);
}

static void probe_block(prober *p, int bx, int by) {
    lv_error err;
    lv_interior interior = {0};
    if (lv_world_has_rooms(p->world) && lv_world_interior(p->world, bx, by, &interior, &err) && interior.room_count)
        visit(p, lv_room_standpoint(interior.rooms), interior.rooms->id);
    lv_interior_free(&interior);
    lv_landblock block;
    const bool ok = lv_world_landblock(p->world, bx, by, LV_ALL_KINDS, &block, &err);
    for (size_t i = 0; ok && i < block.things.count; i++)
        visit(p, block.things.items[i].frame.origin, 0);
    lv_landblock_free(&block);
    uint32_t codes[LV_BLOCK_CELLS];
    if (lv_world_source(p->world)->ground.type_count) {
        lv_world_ground_codes(p->world, bx, by, codes);
        lv_world_ground_mix(p->world, codes[0]);
    }
}

void probe_world(lv_world *world) {
    lv_error err;
    prober p = {world, lv_solids_of(world), lv_planner_open(world, (lv_budget){.threads = 1}, &err)};
    lv_focus home;
    if (p.planner && lv_home_find(world, &home, &err)) {
        const lv_grid grid = lv_world_source(world)->land.grid;
        const lv_vec3 centre = lv_frame_local(lv_world_placement(world), home.centre);
        const lv_block_range range = lv_grid_blocks_under(&grid, (lv_rect){{centre.x, centre.y}, {centre.x, centre.y}});
        const lv_camera camera = lv_frame_focus(world, &home, LV_DEFAULT_FOV);
        look(&p, &camera, 0);
        probe_block(&p, range.first_bx, range.first_by);
    }
    lv_planner_close(p.planner);
    lv_solids_free(&p.solids);
}
