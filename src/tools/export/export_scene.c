#include "tools/export/export_scene.h"

#include <stdlib.h>

#include "os/thread.h"
#include "tools/export/mesh.h"
#include "world/placement.h"

enum { BATCH = 16 }; // chunks that are made side by side, of up to 2 MiB each

const char *lv_cargo_group_name(lv_cargo_group group) {
    static const char *const names[LV_GROUPS] = {"terrain", "water",   "buildings", "linings",
                                                 "objects", "scenery", "rooms",     "dungeons"};
    return names[group];
}

static bool wants(const lv_cargo *c, lv_kind kind) {
    return !(c->job->options.left_out & LV_KINDS_OF(kind));
}

static bool is_in_region(const lv_cargo *c, const lv_thing *thing) {
    return lv_rect_holds(c->job->options.region, lv_vec3_xy(lv_world_from_land(c->job->world, thing->frame.origin)));
}

static bool add_thing(lv_cargo *c, const lv_thing *thing, const char *name, lv_cargo_group group, lv_error *err) {
    if (c->things.count == LV_CARGO_MOST_THINGS)
        return LV_FAIL(err, LV_ERROR_LIMIT,
                       "%s: would hold over %d things, which is the limit; give --region, or leave some out, as with "
                       "--only terrain,water,building",
                       c->job->path, LV_CARGO_MOST_THINGS);
    const lv_frame frame = lv_world_frame_of(c->job->world, thing->frame);
    const lv_placing placing = {thing->model, {frame.origin, lv_quat_unit(frame.rotation)},
                                thing->scale, name,
                                group,        (uint32_t)c->things.count};
    return LV_PUSH(&c->things, placing) || lv_out_of_memory(err);
}

static lv_cargo_group group_of(lv_kind kind) {
    return kind == LV_KIND_BUILDING ? LV_GROUP_BUILDINGS
           : kind == LV_KIND_LINING ? LV_GROUP_LININGS
           : kind == LV_KIND_OBJECT ? LV_GROUP_OBJECTS
                                    : LV_GROUP_SCENERY;
}

static bool gather_outdoors(lv_cargo *c, int bx, int by, lv_error *err) {
    const lv_world *world = c->job->world;
    const lv_kinds kinds = LV_ALL_KINDS & ~c->job->options.left_out;
    const lv_tile tile = lv_grid_block_tile(&lv_world_source(world)->land.grid, bx, by);
    if (!(kinds & lv_world_scattered_kinds(world)) && lv_box_is_empty(lv_world_listed_bounds(world, tile)))
        return true;
    lv_landblock block;
    bool ok = lv_world_landblock(world, bx, by, kinds, &block, err);
    for (size_t i = 0; ok && i < block.things.count; i++) {
        const lv_thing *thing = &block.things.items[i];
        ok = !is_in_region(c, thing) || add_thing(c, thing, thing->name, group_of(thing->kind), err);
    }
    lv_landblock_free(&block);
    return ok;
}

static bool gather_room(lv_cargo *c, const lv_room *room, lv_error *err) {
    const lv_cargo_group group = room->use == LV_ROOM_OF_DUNGEON ? LV_GROUP_DUNGEONS : LV_GROUP_ROOMS;
    char id[LV_MODEL_NAME_SIZE];
    snprintf(id, sizeof id, "0x%08X", room->id);
    const char *name = lv_arena_text(&c->names, id);
    bool ok = name ? add_thing(c, &room->thing, name, group, err) : lv_out_of_memory(err);
    for (size_t i = 0; ok && wants(c, LV_KIND_OBJECT) && i < room->furniture_count; i++)
        ok = add_thing(c, &room->furniture[i], NULL, group, err);
    return ok;
}

static bool gather_indoors(lv_cargo *c, int bx, int by, lv_error *err) {
    lv_interior interior;
    bool ok = lv_world_interior(c->job->world, bx, by, &interior, err);
    for (size_t i = 0; ok && i < interior.room_count; i++) {
        const lv_room *room = &interior.rooms[i];
        ok = room->use == LV_ROOM_STRAY || !is_in_region(c, &room->thing) || gather_room(c, room, err);
    }
    lv_interior_free(&interior);
    return ok;
}

static bool gather_blocks(lv_cargo *c, lv_block_range blocks, bool (*gather)(lv_cargo *, int, int, lv_error *),
                          lv_error *err) {
    bool ok = true;
    for (int by = blocks.first_by; ok && by <= blocks.last_by; by++)
        for (int bx = blocks.first_bx; ok && bx <= blocks.last_bx; bx++)
            ok = gather(c, bx, by, err);
    return ok;
}

static int by_model(const void *left, const void *right) {
    const lv_placing *a = left, *b = right;
    return a->model != b->model ? LV_ORDER(a->model, b->model) : LV_ORDER(a->order, b->order);
}

// Things stand on the ground, and so tell of its heights, even where that is left out. A placeholder holds nothing of
// its file.
static bool check_sources(lv_cargo *c, lv_error *err) {
    lv_export_job *job = c->job;
    const char *drape = lv_world_scene(job->world)->options.texture;
    lv_export_ask_for_heights(job);
    if (drape && wants(c, LV_KIND_TERRAIN))
        lv_allow_list_admits(&job->allowed, drape);
    for (size_t i = 0; i < c->things.count; i++) {
        const lv_model_id id = c->things.items[i].model;
        const bool is_new = id & LV_IMPORTED_BIT && (i == 0 || id != c->things.items[i - 1].model);
        const lv_shelf_model *model = is_new ? lv_shelf_get(&lv_world_furnishings(job->world)->shelf, id) : NULL;
        if (model && !model->is_placeholder)
            lv_allow_list_admits_all(&job->allowed, &model->files);
    }
    return lv_export_check_allowed(job, err);
}

bool lv_cargo_gather(lv_cargo *c, lv_export_job *job, bool may_paint, lv_error *err) {
    const lv_source *source = lv_world_source(job->world);
    *c = (lv_cargo){job, may_paint, .solids = lv_solids_of(job->world)};
    c->has_sea = source->has_water && wants(c, LV_KIND_WATER);
    if (!lv_solids_check(&c->solids, err) ||
        !gather_blocks(c, lv_world_blocks_near(job->world, job->options.region, source->reach.x), gather_outdoors,
                       err) ||
        (lv_world_has_rooms(job->world) && wants(c, LV_KIND_ROOM) &&
         !gather_blocks(c, lv_world_blocks_with_rooms_in(job->world, job->options.region), gather_indoors, err)))
        return false;
    lv_sort(c->things.items, c->things.count, sizeof *c->things.items, by_model);
    if (!check_sources(c, err))
        return false;
    if (job->options.max_error <= 0 || !wants(c, LV_KIND_TERRAIN))
        return true;
    c->thinning = lv_thinning_plan(job->world, job->window, job->options.max_error);
    return c->thinning || lv_out_of_memory(err);
}

void lv_cargo_free(lv_cargo *c) {
    lv_finishes_free(&c->finishes);
    free(c->things.items);
    lv_arena_free(&c->names);
    lv_solids_free(&c->solids);
    lv_thinning_free(c->thinning);
}

// One visit to them all.
typedef struct unloading {
    lv_cargo *cargo;
    lv_load_visitor *visit;
    void *context;
    double share, per_chunk, per_thing; // for progress
    size_t visited;

    lv_chunk_source ground;
    int first_chunk; // of the batch
    lv_export_mesh batch[BATCH];
} unloading;

static bool hand_over(unloading *u, const lv_load *load, lv_error *err) {
    if (load->mesh->out_of_memory || u->cargo->finishes.out_of_memory)
        return lv_out_of_memory(err);
    u->share += load->placings->group == LV_GROUP_TERRAIN ? u->per_chunk : u->per_thing * (double)load->count;
    lv_export_progress(u->cargo->job, lv_min(u->share, 1));
    u->visited += load->mesh->parts.count > 0;
    return !load->mesh->parts.count || u->visit(u->context, load, err);
}

static lv_placing placing_at_corner(const lv_world *world, lv_window window, lv_cargo_group group) {
    const lv_vec2 corner = lv_window_rect(window, lv_world_source(world)->land.grid.cell).min;
    return (lv_placing){0, lv_world_frame_of(world, (lv_frame){{corner.x, corner.y, 0}, LV_NO_ROTATION}), 1, NULL,
                        group};
}

static void make_chunk(void *context, int index) {
    unloading *u = context;
    lv_chunk_mesh(&u->ground, lv_window_chunk(u->ground.window, u->first_chunk + index), &u->batch[index]);
}

static bool visit_ground(unloading *u, int chunks, lv_error *err) {
    lv_cargo *c = u->cargo;
    const int across = lv_window_chunks_across(c->job->window);
    u->ground =
        (lv_chunk_source){&c->solids, c->job->window, c->thinning, lv_finish_of_ground(&c->finishes, c->has_sea)};
    bool ok = true;
    for (; ok && u->first_chunk < chunks; u->first_chunk += BATCH) {
        const int count = lv_clamp_int(chunks - u->first_chunk, 1, BATCH);
        lv_parallel_for(count, make_chunk, u);
        for (int i = 0, index = u->first_chunk; i < count; i++, index++) {
            char name[32];
            snprintf(name, sizeof name, "terrain_%d_%d", index % across, index / across);
            const lv_placing placing =
                placing_at_corner(c->job->world, lv_window_chunk(c->job->window, index), LV_GROUP_TERRAIN);
            ok = ok && hand_over(u, &(lv_load){&u->batch[i], name, &placing, 1}, err);
            lv_export_mesh_free(&u->batch[i]);
        }
    }
    return ok;
}

static bool visit_sea(unloading *u, lv_error *err) {
    const lv_export_job *job = u->cargo->job;
    const lv_source *source = lv_world_source(job->world);
    const lv_rect rect = lv_window_rect(job->window, source->land.grid.cell);
    const size_t finish = lv_finish_of_sea(&u->cargo->finishes);
    lv_export_mesh mesh = {0};
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const lv_vec3 position = {lv_corner_east(corner) * (rect.max.x - rect.min.x),
                                  lv_corner_north(corner) * (rect.max.y - rect.min.y), source->water_level};
        mesh.out_of_memory |= !LV_PUSH(&mesh.vertices, (lv_export_vertex){position, {0, 0, 1}});
    }
    lv_export_mesh_add(&mesh, finish, false, (uint32_t[]){LV_SW, LV_SE, LV_NE});
    lv_export_mesh_add(&mesh, finish, false, (uint32_t[]){LV_SW, LV_NE, LV_NW});
    const lv_placing placing = placing_at_corner(job->world, job->window, LV_GROUP_WATER);
    const bool ok = hand_over(u, &(lv_load){&mesh, "sea", &placing, 1}, err);
    lv_export_mesh_free(&mesh);
    return ok;
}

static bool visit_things(unloading *u, lv_error *err) {
    lv_cargo *c = u->cargo;
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < c->things.count; first = end) {
        const lv_model_id model = c->things.items[first].model;
        while (end < c->things.count && c->things.items[end].model == model)
            end++;
        char room[LV_MODEL_NAME_SIZE];
        lv_export_mesh mesh = {0};
        lv_prop_mesh(c->job->world, model, c->may_paint, &c->finishes, &mesh);
        ok = hand_over(
            u, &(lv_load){&mesh, lv_world_model_name(c->job->world, model, room), &c->things.items[first], end - first},
            err);
        lv_export_mesh_free(&mesh);
    }
    return ok;
}

bool lv_cargo_visit(lv_cargo *c, lv_load_visitor *visit, void *context, double from, double to, lv_error *err) {
    enum { THINGS_TO_A_CHUNK = 100 }; // that take about as long
    const lv_window w = c->job->window;
    const int chunks = wants(c, LV_KIND_TERRAIN) ? lv_window_chunks_across(w) * lv_window_chunks_up(w) : 0;
    const double per_thing = (to - from) / ((double)chunks * THINGS_TO_A_CHUNK + (double)c->things.count + 1);
    unloading u = {c, visit, context, from, per_thing * THINGS_TO_A_CHUNK, per_thing};
    return (!chunks || visit_ground(&u, chunks, err)) && (!c->has_sea || visit_sea(&u, err)) && visit_things(&u, err) &&
           (u.visited || LV_FAIL(err, LV_ERROR_MISSING, "there is nothing to export; see --region and --only"));
}
