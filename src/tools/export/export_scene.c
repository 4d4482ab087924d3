#include "tools/export/export_scene.h"

#include <stdlib.h>

#include "os/thread.h"
#include "tools/export/mesh.h"
#include "world/placement.h"

enum { PARALLEL_CHUNKS = 16 }; // chunks that are meshed in parallel, of up to 2 MiB each

const char *lv_export_group_name(lv_export_group group) {
    static const char *const names[LV_GROUP_COUNT] = {"terrain", "water",   "buildings", "linings",
                                                      "objects", "scenery", "rooms",     "dungeons"};
    return names[group];
}

static bool includes(const lv_export_scene *scene, lv_kind kind) {
    return !(scene->job->options.hidden & LV_KINDS_OF(kind));
}

static bool is_in_region(const lv_export_scene *scene, const lv_instance *instance) {
    return lv_rect_contains(scene->job->options.region,
                            lv_vec3_xy(lv_world_from_terrain(scene->job->world, instance->transform.origin)));
}

static bool add_instance(lv_export_scene *scene, const lv_instance *instance, const char *name, lv_export_group group,
                         lv_error *err) {
    if (scene->nodes.count == LV_EXPORT_MAX_INSTANCES)
        return LV_FAIL(
            err, LV_ERROR_LIMIT,
            "%s: would have more than %d instances, which is the limit; give --region, or export fewer kinds, as with "
            "--only terrain,water,building",
            scene->job->path, LV_EXPORT_MAX_INSTANCES);
    const lv_export_options *options = &scene->job->options;
    lv_transform transform = lv_transform_to_world(scene->job->world, instance->transform);
    if (options->is_at_origin)
        transform = lv_transform_compose(lv_transform_inverse(options->subject->origin), 1, transform);
    const lv_export_node node = {.model = instance->model,
                                 .transform = {transform.origin, lv_quat_normalise(transform.rotation)},
                                 .scale = instance->scale,
                                 .name = name,
                                 .group = group,
                                 .order = (uint32_t)scene->nodes.count};
    return LV_PUSH(&scene->nodes, node) || lv_out_of_memory(err);
}

static lv_export_group group_of(lv_kind kind) {
    return kind == LV_KIND_BUILDING                          ? LV_GROUP_BUILDINGS
           : kind == LV_KIND_LINING                          ? LV_GROUP_LININGS
           : kind == LV_KIND_OBJECT || kind == LV_KIND_SPAWN ? LV_GROUP_OBJECTS
                                                             : LV_GROUP_SCENERY;
}

static bool gather_outdoors(lv_export_scene *scene, int bx, int by, lv_error *err) {
    const lv_world *world = scene->job->world;
    const lv_kinds kinds = LV_ALL_KINDS & ~scene->job->options.hidden;
    const lv_tile tile = lv_grid_block_tile(lv_world_grid(world), bx, by);
    if (!(kinds & lv_world_generated_kinds(world) && lv_world_may_generate(world, tile)) &&
        lv_aabb_is_empty(lv_world_listed_bounds(world, tile)))
        return true;
    lv_landblock block;
    bool ok = lv_world_landblock(world, bx, by, kinds, &block, err);
    for (size_t i = 0; ok && i < block.instances.count; i++) {
        const lv_instance *instance = &block.instances.items[i];
        ok = !is_in_region(scene, instance) ||
             add_instance(scene, instance, instance->name, group_of(instance->kind), err);
    }
    lv_landblock_free(&block);
    return ok;
}

// A room is named by its id.
static bool add_indoors(lv_export_scene *scene, const lv_instance *instance, bool is_in_dungeon, lv_error *err) {
    char id[sizeof "0x00000000"];
    snprintf(id, sizeof id, "0x%08X", instance->room);
    const char *name = instance->kind == LV_KIND_ROOM ? lv_arena_strdup(&scene->names, id) : instance->name;
    if (instance->kind == LV_KIND_ROOM && !name)
        return lv_out_of_memory(err);
    return !includes(scene, instance->kind) ||
           add_instance(scene, instance, name, is_in_dungeon ? LV_GROUP_DUNGEONS : LV_GROUP_ROOMS, err);
}

static bool gather_room(lv_export_scene *scene, const lv_room *room, lv_error *err) {
    bool ok = add_indoors(scene, &room->instance, room->use == LV_ROOM_OF_DUNGEON, err);
    for (size_t i = 0; ok && i < room->furniture_count; i++)
        ok = add_indoors(scene, &room->furniture[i], room->use == LV_ROOM_OF_DUNGEON, err);
    return ok;
}

static bool gather_indoors(lv_export_scene *scene, int bx, int by, lv_error *err) {
    lv_interior interior;
    bool ok = lv_world_interior(scene->job->world, bx, by, &interior, err);
    for (size_t i = 0; ok && i < interior.room_count; i++) {
        const lv_room *room = &interior.rooms[i];
        ok = room->use == LV_ROOM_STRAY || !is_in_region(scene, &room->instance) || gather_room(scene, room, err);
    }
    lv_interior_free(&interior);
    return ok;
}

static bool gather_blocks(lv_export_scene *scene, lv_block_range blocks,
                          bool (*gather)(lv_export_scene *, int, int, lv_error *), lv_error *err) {
    bool ok = true;
    for (int by = blocks.first_by; ok && by <= blocks.last_by; by++)
        for (int bx = blocks.first_bx; ok && bx <= blocks.last_bx; bx++)
            ok = gather(scene, bx, by, err);
    return ok;
}

static bool gather_world(lv_export_scene *scene, lv_error *err) {
    const lv_export_job *job = scene->job;
    return gather_blocks(scene,
                         lv_world_blocks_near(job->world, job->options.region, lv_world_max_overhang(job->world).x),
                         gather_outdoors, err) &&
           (!lv_world_has_rooms(job->world) || !includes(scene, LV_KIND_ROOM) ||
            gather_blocks(scene, lv_world_blocks_with_rooms_in(job->world, job->options.region), gather_indoors, err));
}

static bool gather_subject(lv_export_scene *scene, const lv_subject *subject, lv_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < subject->instances.count; i++) {
        const lv_instance *instance = &subject->instances.items[i];
        ok = instance->room ? add_indoors(scene, instance, subject->kind == LV_SUBJECT_DUNGEON, err)
                            : !includes(scene, instance->kind) ||
                                  add_instance(scene, instance, instance->name, group_of(instance->kind), err);
    }
    return ok;
}

static int compare_by_model(const void *left, const void *right) {
    const lv_export_node *a = left, *b = right;
    return a->model != b->model ? LV_ORDER(a->model, b->model) : LV_ORDER(a->order, b->order);
}

// Instances stand on the ground and so reveal its heights, even when the terrain is excluded.
static void request_terrain_files(lv_export_scene *scene) {
    const lv_drape *drape = lv_world_terrain(scene->job->world)->drape;
    lv_export_request_height_files(scene->job);
    if (drape && includes(scene, LV_KIND_TERRAIN))
        lv_allow_list_allows_all(&scene->job->allowed, &drape->files);
    const lv_splat *splat = lv_world_terrain(scene->job->world)->splat;
    if (splat && includes(scene, LV_KIND_TERRAIN))
        lv_allow_list_allows_all(&scene->job->allowed, &splat->files);
}

// Checks every source file against the allow list. A subject needs only the files that it comes from, and a placeholder
// contains nothing from its file.
static bool check_sources(lv_export_scene *scene, lv_error *err) {
    lv_export_job *job = scene->job;
    const lv_subject *subject = job->options.subject;
    bool has_spawns = !subject, has_features = !subject;
    for (size_t i = 0; subject && i < subject->instances.count; i++) {
        has_spawns |= subject->instances.items[i].kind == LV_KIND_SPAWN;
        has_features |= lv_asset_source_of(subject->instances.items[i].model) == LV_ASSET_MAPPED;
    }
    if (!subject)
        request_terrain_files(scene);
    lv_export_request_content_files(job, has_features, has_spawns && includes(scene, LV_KIND_SPAWN));
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const lv_model_id id = scene->nodes.items[i].model;
        const bool is_new = i == 0 || id != scene->nodes.items[i - 1].model;
        const lv_imported_model *model = is_new ? lv_assets_imported(lv_world_assets(job->world), id) : NULL;
        if (model && !model->is_placeholder)
            lv_allow_list_allows_all(&job->allowed, &model->files);
    }
    return lv_export_check_allowed(job, err);
}

bool lv_export_scene_gather(lv_export_scene *scene, lv_export_job *job, bool allow_vertex_colours, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(job->world);
    *scene = (lv_export_scene){.job = job,
                               .allow_vertex_colours = allow_vertex_colours,
                               .collision = lv_collision_world_make(job->world, (lv_budget){0})};
    scene->has_sea = terrain->has_water && includes(scene, LV_KIND_WATER);
    scene->cutouts = lv_collision_world_cutouts(&scene->collision);
    if (!lv_collision_world_check(&scene->collision, err) ||
        !(job->options.subject ? gather_subject(scene, job->options.subject, err) : gather_world(scene, err)))
        return false;
    lv_sort(scene->nodes.items, scene->nodes.count, sizeof *scene->nodes.items, compare_by_model);
    if (!check_sources(scene, err))
        return false;
    if (job->options.max_error <= 0 || !includes(scene, LV_KIND_TERRAIN))
        return true;
    scene->decimation = lv_decimation_plan(job->world, job->region, job->options.max_error);
    return scene->decimation || lv_out_of_memory(err);
}

void lv_export_scene_free(lv_export_scene *scene) {
    lv_export_materials_free(&scene->materials);
    free(scene->nodes.items);
    lv_arena_free(&scene->names);
    lv_collision_world_free(&scene->collision);
    lv_decimation_free(scene->decimation);
}

// The state of one lv_export_scene_visit.
typedef struct traversal {
    lv_export_scene *scene;
    lv_mesh_batch_visitor *visit;
    void *context;
    double fraction, per_chunk, per_instance; // for progress
    size_t visited;

    lv_chunk_source terrain;
    int first_chunk; // the index of the chunk in meshes[0]
    lv_export_mesh meshes[PARALLEL_CHUNKS];
} traversal;

static bool visit_batch(traversal *walk, const lv_mesh_batch *batch, lv_error *err) {
    if (batch->mesh->out_of_memory || walk->scene->materials.out_of_memory)
        return lv_out_of_memory(err);
    walk->fraction +=
        batch->nodes->group == LV_GROUP_TERRAIN ? walk->per_chunk : walk->per_instance * (double)batch->count;
    lv_export_progress(walk->scene->job, lv_min(walk->fraction, 1));
    walk->visited += batch->mesh->submeshes.count > 0;
    return !batch->mesh->submeshes.count || walk->visit(walk->context, batch, err);
}

static lv_export_node node_at_corner(const lv_world *world, lv_region region, lv_export_group group) {
    const lv_vec2 corner = lv_region_rect(region, lv_world_grid(world)->cell).min;
    return (lv_export_node){.model = 0,
                            .transform =
                                lv_transform_to_world(world, (lv_transform){{corner.x, corner.y, 0}, LV_NO_ROTATION}),
                            .scale = 1,
                            .name = NULL,
                            .group = group};
}

static void mesh_chunk(void *context, int index) {
    traversal *walk = context;
    lv_chunk_mesh(&walk->terrain, lv_region_chunk(walk->terrain.region, walk->first_chunk + index),
                  &walk->meshes[index]);
}

static bool visit_terrain(traversal *walk, int chunks, lv_error *err) {
    lv_export_scene *scene = walk->scene;
    const int across = lv_region_chunks_across(scene->job->region);
    walk->terrain = (lv_chunk_source){.world = scene->job->world,
                                      .cutouts = scene->cutouts,
                                      .region = scene->job->region,
                                      .decimation = scene->decimation,
                                      .material = lv_export_material_of_terrain(&scene->materials, scene->has_sea)};
    bool ok = true;
    for (; ok && walk->first_chunk < chunks; walk->first_chunk += PARALLEL_CHUNKS) {
        const int count = lv_clamp_int(chunks - walk->first_chunk, 1, PARALLEL_CHUNKS);
        lv_parallel_for(count, mesh_chunk, walk);
        for (int i = 0, index = walk->first_chunk; i < count; i++, index++) {
            char name[32];
            snprintf(name, sizeof name, "terrain_%d_%d", index % across, index / across);
            const lv_export_node node =
                node_at_corner(scene->job->world, lv_region_chunk(scene->job->region, index), LV_GROUP_TERRAIN);
            ok = ok &&
                 visit_batch(walk, &(lv_mesh_batch){.mesh = &walk->meshes[i], .name = name, .nodes = &node, .count = 1},
                             err);
            lv_export_mesh_free(&walk->meshes[i]);
        }
    }
    return ok;
}

static bool visit_sea(traversal *walk, lv_error *err) {
    const lv_export_job *job = walk->scene->job;
    const lv_terrain *terrain = lv_world_terrain(job->world);
    const lv_rect rect = lv_region_rect(job->region, terrain->heightfield.grid.cell);
    const size_t material = lv_export_material_of_sea(&walk->scene->materials);
    lv_export_mesh mesh = {0};
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
        const lv_vec3 position = {lv_corner_east(corner) * (rect.max.x - rect.min.x),
                                  lv_corner_north(corner) * (rect.max.y - rect.min.y), terrain->water_level};
        mesh.out_of_memory |= !LV_PUSH(&mesh.vertices, (lv_export_vertex){.position = position, .normal = {0, 0, 1}});
    }
    lv_export_mesh_add_triangle(&mesh, material, false, (uint32_t[]){LV_SW, LV_SE, LV_NE});
    lv_export_mesh_add_triangle(&mesh, material, false, (uint32_t[]){LV_SW, LV_NE, LV_NW});
    const lv_export_node node = node_at_corner(job->world, job->region, LV_GROUP_WATER);
    const bool ok = visit_batch(walk, &(lv_mesh_batch){.mesh = &mesh, .name = "sea", .nodes = &node, .count = 1}, err);
    lv_export_mesh_free(&mesh);
    return ok;
}

static bool visit_instances(traversal *walk, lv_error *err) {
    lv_export_scene *scene = walk->scene;
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < scene->nodes.count; first = end) {
        const lv_model_id model = scene->nodes.items[first].model;
        while (end < scene->nodes.count && scene->nodes.items[end].model == model)
            end++;
        lv_asset_name buffer;
        lv_export_mesh mesh = {0};
        lv_export_mesh_of_model(scene->job->world, model, scene->allow_vertex_colours, &scene->materials, &mesh);
        ok = visit_batch(
            walk,
            &(lv_mesh_batch){.mesh = &mesh,
                             .name = lv_assets_model_name(lv_world_assets(scene->job->world), model, &buffer),
                             .nodes = &scene->nodes.items[first],
                             .count = end - first},
            err);
        lv_export_mesh_free(&mesh);
    }
    return ok;
}

bool lv_export_scene_visit(lv_export_scene *scene, lv_mesh_batch_visitor *visit, void *context, double from, double to,
                           lv_error *err) {
    enum { INSTANCES_PER_CHUNK = 100 }; // this many instances take about as long as one chunk
    const lv_region region = scene->job->region;
    const int chunks =
        includes(scene, LV_KIND_TERRAIN) ? lv_region_chunks_across(region) * lv_region_chunks_up(region) : 0;
    const double per_instance = (to - from) / ((double)chunks * INSTANCES_PER_CHUNK + (double)scene->nodes.count + 1);
    traversal walk = {.scene = scene,
                      .visit = visit,
                      .context = context,
                      .fraction = from,
                      .per_chunk = per_instance * INSTANCES_PER_CHUNK,
                      .per_instance = per_instance};
    return (!chunks || visit_terrain(&walk, chunks, err)) && (!scene->has_sea || visit_sea(&walk, err)) &&
           visit_instances(&walk, err) &&
           (walk.visited ||
            LV_FAIL(err, LV_ERROR_MISSING, "there is nothing to export%s",
                    scene->job->options.subject ? ": it has no triangles" : "; see --region and --only"));
}
