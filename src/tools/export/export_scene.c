#include "tools/export/export_scene.h"

#include <stdlib.h>

#include "os/thread.h"
#include "tools/export/mesh.h"
#include "world/placement.h"

enum { BATCH = 16 }; // chunks that are made side by side, of up to 2 MiB each

const char *lv_export_group_name(lv_export_group group) {
    static const char *const names[LV_GROUPS] = {"terrain", "water",   "buildings", "linings",
                                                 "objects", "scenery", "rooms",     "dungeons"};
    return names[group];
}

static bool wants(const lv_export_scene *c, lv_kind kind) {
    return !(c->job->options.left_out & LV_KINDS_OF(kind));
}

static bool is_in_region(const lv_export_scene *c, const lv_instance *instance) {
    return lv_rect_contains(c->job->options.region,
                            lv_vec3_xy(lv_world_from_terrain(c->job->world, instance->transform.origin)));
}

static bool add_instance(lv_export_scene *c, const lv_instance *instance, const char *name, lv_export_group group,
                         lv_error *err) {
    if (c->nodes.count == LV_EXPORT_MAX_INSTANCES)
        return LV_FAIL(err, LV_ERROR_LIMIT,
                       "%s: would hold over %d things, which is the limit; give --region, or leave some out, as with "
                       "--only terrain,water,building",
                       c->job->path, LV_EXPORT_MAX_INSTANCES);
    const lv_transform transform = lv_transform_to_world(c->job->world, instance->transform);
    const lv_export_node node = {instance->model, {transform.origin, lv_quat_normalise(transform.rotation)},
                                 instance->scale, name,
                                 group,           (uint32_t)c->nodes.count};
    return LV_PUSH(&c->nodes, node) || lv_out_of_memory(err);
}

static lv_export_group group_of(lv_kind kind) {
    return kind == LV_KIND_BUILDING ? LV_GROUP_BUILDINGS
           : kind == LV_KIND_LINING ? LV_GROUP_LININGS
           : kind == LV_KIND_OBJECT ? LV_GROUP_OBJECTS
                                    : LV_GROUP_SCENERY;
}

static bool gather_outdoors(lv_export_scene *c, int bx, int by, lv_error *err) {
    const lv_world *world = c->job->world;
    const lv_kinds kinds = LV_ALL_KINDS & ~c->job->options.left_out;
    const lv_tile tile = lv_grid_block_tile(lv_world_grid(world), bx, by);
    if (!(kinds & lv_world_generated_kinds(world)) && lv_aabb_is_empty(lv_world_listed_bounds(world, tile)))
        return true;
    lv_landblock block;
    bool ok = lv_world_landblock(world, bx, by, kinds, &block, err);
    for (size_t i = 0; ok && i < block.instances.count; i++) {
        const lv_instance *instance = &block.instances.items[i];
        ok = !is_in_region(c, instance) || add_instance(c, instance, instance->name, group_of(instance->kind), err);
    }
    lv_landblock_free(&block);
    return ok;
}

static bool gather_room(lv_export_scene *c, const lv_room *room, lv_error *err) {
    const lv_export_group group = room->use == LV_ROOM_OF_DUNGEON ? LV_GROUP_DUNGEONS : LV_GROUP_ROOMS;
    char id[sizeof "0x00000000"];
    snprintf(id, sizeof id, "0x%08X", room->id);
    const char *name = lv_arena_text(&c->names, id);
    bool ok = name ? add_instance(c, &room->instance, name, group, err) : lv_out_of_memory(err);
    for (size_t i = 0; ok && wants(c, LV_KIND_OBJECT) && i < room->furniture_count; i++)
        ok = add_instance(c, &room->furniture[i], NULL, group, err);
    return ok;
}

static bool gather_indoors(lv_export_scene *c, int bx, int by, lv_error *err) {
    lv_interior interior;
    bool ok = lv_world_interior(c->job->world, bx, by, &interior, err);
    for (size_t i = 0; ok && i < interior.room_count; i++) {
        const lv_room *room = &interior.rooms[i];
        ok = room->use == LV_ROOM_STRAY || !is_in_region(c, &room->instance) || gather_room(c, room, err);
    }
    lv_interior_free(&interior);
    return ok;
}

static bool gather_blocks(lv_export_scene *c, lv_block_range blocks,
                          bool (*gather)(lv_export_scene *, int, int, lv_error *), lv_error *err) {
    bool ok = true;
    for (int by = blocks.first_by; ok && by <= blocks.last_by; by++)
        for (int bx = blocks.first_bx; ok && bx <= blocks.last_bx; bx++)
            ok = gather(c, bx, by, err);
    return ok;
}

static int by_model(const void *left, const void *right) {
    const lv_export_node *a = left, *b = right;
    return a->model != b->model ? LV_ORDER(a->model, b->model) : LV_ORDER(a->order, b->order);
}

// Things stand on the ground, and so tell of its heights, even where that is left out. A placeholder holds nothing of
// its file.
static bool check_sources(lv_export_scene *c, lv_error *err) {
    lv_export_job *job = c->job;
    const char *drape = lv_world_terrain(job->world)->drape_path;
    lv_export_ask_for_heights(job);
    if (drape && wants(c, LV_KIND_TERRAIN))
        lv_allow_list_allows(&job->allowed, drape);
    for (size_t i = 0; i < c->nodes.count; i++) {
        const lv_model_id id = c->nodes.items[i].model;
        const bool is_new = i == 0 || id != c->nodes.items[i - 1].model;
        const lv_imported_model *model = is_new ? lv_assets_imported(lv_world_assets(job->world), id) : NULL;
        if (model && !model->is_placeholder)
            lv_allow_list_allows_all(&job->allowed, &model->files);
    }
    return lv_export_check_allowed(job, err);
}

bool lv_export_scene_gather(lv_export_scene *c, lv_export_job *job, bool may_paint, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(job->world);
    *c = (lv_export_scene){job, may_paint, .collision = lv_collision_world_make(job->world, (lv_budget){0})};
    c->has_sea = terrain->has_water && wants(c, LV_KIND_WATER);
    if (!lv_collision_world_check(&c->collision, err) ||
        !gather_blocks(c, lv_world_blocks_near(job->world, job->options.region, lv_world_reach(job->world).x),
                       gather_outdoors, err) ||
        (lv_world_has_rooms(job->world) && wants(c, LV_KIND_ROOM) &&
         !gather_blocks(c, lv_world_blocks_with_rooms_in(job->world, job->options.region), gather_indoors, err)))
        return false;
    lv_sort(c->nodes.items, c->nodes.count, sizeof *c->nodes.items, by_model);
    if (!check_sources(c, err))
        return false;
    if (job->options.max_error <= 0 || !wants(c, LV_KIND_TERRAIN))
        return true;
    c->decimation = lv_decimation_plan(job->world, job->region, job->options.max_error);
    return c->decimation || lv_out_of_memory(err);
}

void lv_export_scene_free(lv_export_scene *c) {
    lv_export_materials_free(&c->materials);
    free(c->nodes.items);
    lv_arena_free(&c->names);
    lv_collision_world_free(&c->collision);
    lv_decimation_free(c->decimation);
}

// One visit to them all.
typedef struct unloading {
    lv_export_scene *scene;
    lv_mesh_batch_visitor *visit;
    void *context;
    double fraction, per_chunk, per_instance; // for progress
    size_t visited;

    lv_chunk_source ground;
    int first_chunk; // of the batch
    lv_export_mesh batch[BATCH];
} unloading;

static bool hand_over(unloading *u, const lv_mesh_batch *batch, lv_error *err) {
    if (batch->mesh->out_of_memory || u->scene->materials.out_of_memory)
        return lv_out_of_memory(err);
    u->fraction += batch->nodes->group == LV_GROUP_TERRAIN ? u->per_chunk : u->per_instance * (double)batch->count;
    lv_export_progress(u->scene->job, lv_min(u->fraction, 1));
    u->visited += batch->mesh->submeshes.count > 0;
    return !batch->mesh->submeshes.count || u->visit(u->context, batch, err);
}

static lv_export_node placing_at_corner(const lv_world *world, lv_region region, lv_export_group group) {
    const lv_vec2 corner = lv_region_rect(region, lv_world_grid(world)->cell).min;
    return (lv_export_node){0, lv_transform_to_world(world, (lv_transform){{corner.x, corner.y, 0}, LV_NO_ROTATION}), 1,
                            NULL, group};
}

static void make_chunk(void *context, int index) {
    unloading *u = context;
    lv_chunk_mesh(&u->ground, lv_region_chunk(u->ground.region, u->first_chunk + index), &u->batch[index]);
}

static bool visit_ground(unloading *u, int chunks, lv_error *err) {
    lv_export_scene *c = u->scene;
    const int across = lv_region_chunks_across(c->job->region);
    u->ground = (lv_chunk_source){&c->collision, c->job->region, c->decimation,
                                  lv_export_material_of_terrain(&c->materials, c->has_sea)};
    bool ok = true;
    for (; ok && u->first_chunk < chunks; u->first_chunk += BATCH) {
        const int count = lv_clamp_int(chunks - u->first_chunk, 1, BATCH);
        lv_parallel_for(count, make_chunk, u);
        for (int i = 0, index = u->first_chunk; i < count; i++, index++) {
            char name[32];
            snprintf(name, sizeof name, "terrain_%d_%d", index % across, index / across);
            const lv_export_node node =
                placing_at_corner(c->job->world, lv_region_chunk(c->job->region, index), LV_GROUP_TERRAIN);
            ok = ok && hand_over(u, &(lv_mesh_batch){&u->batch[i], name, &node, 1}, err);
            lv_export_mesh_free(&u->batch[i]);
        }
    }
    return ok;
}

static bool visit_sea(unloading *u, lv_error *err) {
    const lv_export_job *job = u->scene->job;
    const lv_terrain *terrain = lv_world_terrain(job->world);
    const lv_rect rect = lv_region_rect(job->region, terrain->heightfield.grid.cell);
    const size_t finish = lv_export_material_of_sea(&u->scene->materials);
    lv_export_mesh mesh = {0};
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const lv_vec3 position = {lv_corner_east(corner) * (rect.max.x - rect.min.x),
                                  lv_corner_north(corner) * (rect.max.y - rect.min.y), terrain->water_level};
        mesh.out_of_memory |= !LV_PUSH(&mesh.vertices, (lv_export_vertex){position, {0, 0, 1}});
    }
    lv_export_mesh_add(&mesh, finish, false, (uint32_t[]){LV_SW, LV_SE, LV_NE});
    lv_export_mesh_add(&mesh, finish, false, (uint32_t[]){LV_SW, LV_NE, LV_NW});
    const lv_export_node node = placing_at_corner(job->world, job->region, LV_GROUP_WATER);
    const bool ok = hand_over(u, &(lv_mesh_batch){&mesh, "sea", &node, 1}, err);
    lv_export_mesh_free(&mesh);
    return ok;
}

static bool visit_instances(unloading *u, lv_error *err) {
    lv_export_scene *c = u->scene;
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < c->nodes.count; first = end) {
        const lv_model_id model = c->nodes.items[first].model;
        while (end < c->nodes.count && c->nodes.items[end].model == model)
            end++;
        lv_asset_name room;
        lv_export_mesh mesh = {0};
        lv_export_mesh_of_model(c->job->world, model, c->may_paint, &c->materials, &mesh);
        ok = hand_over(u,
                       &(lv_mesh_batch){&mesh, lv_assets_model_name(lv_world_assets(c->job->world), model, &room),
                                        &c->nodes.items[first], end - first},
                       err);
        lv_export_mesh_free(&mesh);
    }
    return ok;
}

bool lv_export_scene_visit(lv_export_scene *c, lv_mesh_batch_visitor *visit, void *context, double from, double to,
                           lv_error *err) {
    enum { INSTANCES_TO_A_CHUNK = 100 }; // that take about as long
    const lv_region w = c->job->region;
    const int chunks = wants(c, LV_KIND_TERRAIN) ? lv_region_chunks_across(w) * lv_region_chunks_up(w) : 0;
    const double per_instance = (to - from) / ((double)chunks * INSTANCES_TO_A_CHUNK + (double)c->nodes.count + 1);
    unloading u = {c, visit, context, from, per_instance * INSTANCES_TO_A_CHUNK, per_instance};
    return (!chunks || visit_ground(&u, chunks, err)) && (!c->has_sea || visit_sea(&u, err)) &&
           visit_instances(&u, err) &&
           (u.visited || LV_FAIL(err, LV_ERROR_MISSING, "there is nothing to export; see --region and --only"));
}
