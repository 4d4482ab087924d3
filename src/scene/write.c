#include "scene/write.h"

#include <stdlib.h>

#include "core/text.h"
#include "formats/heightmap/sidecar.h"
#include "formats/mosaic/listing.h"
#include "layers/heightmap/heightmap_terrain.h"
#include "layers/procgen/island.h"
#include "model/builtin/builtin.h"
#include "os/output.h"
#include "scene/bundle.h"
#include "scene/json_writer.h"
#include "scene/map_files.h"
#include "scene/materials.h"
#include "scene/open.h"
#include "scene/terrain_files.h"

enum { MAX_COPIED_FILES = 400 }; // each is held open until all have been written

// One path, or the list of a set of tiles, as the file will have them.
typedef struct written_paths {
    const char **items;
    size_t count;
} written_paths;

// The JSON is formatted here, with one line for each object, because people will edit it.
typedef struct scene_export {
    const lv_scene *scene;
    const lv_world *world;
    const lv_contents *contents;
    size_t placed; // the first instances of the contents are the scene's own
    written_paths terrain, texture, content;
    lv_splat_source materials[LV_MAX_SPLAT_MATERIALS];
    const char **features; // the path of each of the scene's map files, as the file will have it
    const char **models;   // the path of each imported model, as the file will have it
} scene_export;

void lv_world_allow_own_folder(const lv_world *world, lv_allow_list *allowed) {
    const lv_scene *scene = lv_scene_of(world);
    lv_paths opened = {0};
    if (scene->path || scene->terrain_kind == LV_TERRAIN_HEIGHTMAP || scene->terrain_kind == LV_TERRAIN_NONE)
        allowed->out_of_memory |= !lv_path_list_split(scene->path ? scene->path : lv_scene_heightmap(scene), &opened);
    for (size_t i = 0; i < opened.count; i++)
        lv_allow_list_add(allowed, opened.items[i]);
    lv_paths_free(&opened);
}

bool lv_world_list_height_files(const lv_world *world, lv_paths *files) {
    const lv_scene *scene = lv_scene_of(world);
    return scene->terrain_kind != LV_TERRAIN_HEIGHTMAP ||
           (lv_paths_add(files, lv_text_copy(scene->terrain)) && lv_paths_add(files, lv_sidecar_path(scene->terrain)) &&
            lv_paths_add_copies(files, &lv_heightmap_terrain_map(lv_world_terrain(world))->files));
}

static bool allocate(lv_bundle *bundle, size_t count, written_paths *written, lv_error *err) {
    *written = (written_paths){lv_arena_alloc(&bundle->arena, count, sizeof *written->items), count};
    return written->items || lv_out_of_memory(err);
}

static bool refer_to_paths(lv_bundle *bundle, const char *list, written_paths *written, lv_error *err) {
    lv_paths paths = {0};
    bool ok =
        (lv_path_list_split(list, &paths) || lv_out_of_memory(err)) && allocate(bundle, paths.count, written, err);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = (written->items[i] = lv_bundle_refer(bundle, paths.items[i], err)) != NULL;
    lv_paths_free(&paths);
    return ok;
}

// `path` is a file, a folder or a path list, and `others` are all the files that it is read from, or NULL if they are
// too large to copy. Tiles that are copied are then listed. Those that stay keep their folder or list.
static bool bundle_raster(lv_bundle *bundle, const char *path, lv_dataset_use use, const lv_paths *others,
                          written_paths *written, lv_error *err) {
    lv_paths sources = {0}, files = {0};
    bool ok = lv_path_list_split(path, &sources) || lv_out_of_memory(err);
    const bool may_copy =
        ok && others && lv_mosaic_list(&sources, use, &files, NULL, &(lv_error){0}) && files.count <= MAX_COPIED_FILES;
    if (may_copy)
        ok = allocate(bundle, files.count, written, err) &&
             (lv_paths_add_copies(&files, others) || lv_out_of_memory(err)) &&
             lv_bundle_copy(bundle, &files, written->count, written->items, err);
    ok = ok && ((may_copy && written->items[0]) || refer_to_paths(bundle, path, written, err));
    lv_paths_free(&sources);
    lv_paths_free(&files);
    return ok;
}

static bool bundle_terrain(scene_export *e, lv_bundle *bundle, lv_error *err) {
    const lv_scene *scene = e->scene;
    const lv_terrain *terrain = lv_world_terrain(e->world);
    lv_paths heights = {0};
    lv_raster island = {0};
    bool ok = allocate(bundle, 1, &e->terrain, err);
    if (ok && scene->terrain_kind == LV_TERRAIN_DAT)
        ok = (*e->terrain.items = lv_bundle_refer(bundle, scene->terrain, err)) != NULL;
    else if (ok && scene->terrain_kind == LV_TERRAIN_HEIGHTMAP)
        ok = (lv_world_list_height_files(e->world, &heights) || lv_out_of_memory(err)) &&
             bundle_raster(bundle, lv_scene_heightmap(scene), LV_FOR_HEIGHTS,
                           terrain->heightfield.pager ? NULL : &heights, &e->terrain, err);
    else if (ok)
        ok = lv_island_raster(scene->options.island_seed, &island, err) &&
             (*e->terrain.items = lv_bundle_add_raster(bundle, "island.png", &island, err)) != NULL;
    lv_raster_free(&island);
    lv_paths_free(&heights);
    const lv_drape *drape = terrain->drape;
    return ok && lv_scene_bundle_materials(scene, terrain, bundle, e->materials, err) &&
           (!drape || bundle_raster(bundle, drape->files.items[0], LV_FOR_COLOURS, &drape->files, &e->texture, err));
}

// The scene's map files are the world's last. One that comes before them is its terrain.
static bool bundle_features(scene_export *e, lv_bundle *bundle, lv_error *err) {
    const lv_feature_files *files = lv_feature_files_of(e->world);
    const size_t count = e->scene->features.count;
    e->features = lv_arena_alloc(&bundle->arena, count, sizeof *e->features);
    bool ok = e->features || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < count; i++)
        ok = (e->features[i] = lv_bundle_add(bundle, &files->items[files->count - count + i].files, err)) != NULL;
    return ok;
}

// Bundles only the models in use, because the cache may hold others.
static bool bundle_models(scene_export *e, lv_bundle *bundle, lv_error *err) {
    const lv_model_cache *model_cache = lv_assets_imports(lv_world_assets(e->world));
    e->models = lv_arena_alloc(&bundle->arena, model_cache->models.count, sizeof *e->models);
    if (!e->models)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < e->placed; i++) {
        const lv_model_id id = e->contents->instances.items[i].model;
        if (lv_asset_source_of(id) != LV_ASSET_IMPORTED || e->models[lv_asset_key(id)])
            continue;
        const lv_imported_model *model = lv_model_cache_get(model_cache, id);
        e->models[lv_asset_key(id)] = model->files.count ? lv_bundle_add(bundle, &model->files, err) : model->name;
        if (!e->models[lv_asset_key(id)])
            return false;
    }
    return true;
}

static void write_setting(lv_json_writer *out, const char *indent, lv_setting setting, const lv_open_options *options) {
    if (!lv_setting_format(setting, options, (char[LV_SETTING_SIZE]){0}))
        return;
    lv_json_writer_put(out, ",\n%s\"%s\": ", indent, lv_setting_name(setting));
    lv_json_writer_setting(out, setting, options);
}

static void write_paths(lv_json_writer *out, const char *key, written_paths paths) {
    lv_json_writer_put(out, "%s%s", key, paths.count > 1 ? "[\n      " : "");
    for (size_t i = 0; i < paths.count; i++)
        lv_json_writer_text(out, i ? ",\n      " : "", paths.items[i]);
    lv_json_writer_put(out, "%s", paths.count > 1 ? "\n    ]" : "");
}

static void write_features(lv_json_writer *out, const scene_export *e) {
    for (size_t i = 0; i < e->scene->features.count; i++) {
        lv_feature_source source = e->scene->features.items[i];
        lv_json_writer_put(out, "%s", i ? ",\n    " : ",\n  \"features\": [\n    ");
        lv_json_writer_text(out, "{ \"file\": ", e->features[i]);
        for (size_t k = 0; k < LV_FEATURE_SETTINGS; k++) {
            if (!*lv_feature_setting(&source, k))
                continue;
            lv_json_writer_put(out, ", \"%s\"", LV_FEATURE_KEYS[k]);
            lv_json_writer_text(out, ": ", *lv_feature_setting(&source, k));
        }
        lv_json_writer_put(out, " }");
    }
    lv_json_writer_put(out, "%s", e->scene->features.count ? "\n  ]" : "");
}

static void write_terrain(lv_json_writer *out, const scene_export *e) {
    const lv_scene *scene = e->scene;
    lv_open_options options = scene->options;
    options.no_houses = options.populate; // the generated houses are written as objects instead
    // The encoding applied only to the scene file, which is written as UTF-8.
    if (scene->terrain_kind != LV_TERRAIN_HEIGHTMAP && !options.content && !scene->features.count)
        options.heightmap.text_encoding[0] = '\0';
    lv_json_writer_put(out, "  \"terrain\": {\n");
    write_paths(out, scene->terrain_kind == LV_TERRAIN_DAT ? "    \"dat\": " : "    \"heightmap\": ", e->terrain);
    if (e->texture.count)
        write_paths(out, ",\n    \"texture\": ", e->texture);
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (setting != LV_SET_WATER_LEVEL && setting != LV_SET_SHOW_HIDDEN)
            write_setting(out, "    ", setting, &options);
    lv_json_writer_materials(out, e->materials, scene->material_count);
    for (size_t i = 0; i < scene->holes.count; i++)
        lv_json_writer_rect(out, i ? ",\n      " : ",\n    \"holes\": [\n      ", scene->holes.items[i]);
    lv_json_writer_put(out, "%s\n  }", scene->holes.count ? "\n    ]" : "");
    write_setting(out, "  ", LV_SET_WATER_LEVEL, &options);
    for (size_t i = 0; i < e->content.count; i++)
        lv_json_writer_text(out, i ? ",\n    " : ",\n  \"content\": [\n    ", e->content.items[i]);
    lv_json_writer_put(out, "%s", e->content.count ? "\n  ]" : "");
    write_setting(out, "  ", LV_SET_SHOW_HIDDEN, &options);
    const lv_quat q = scene->placement.rotation;
    lv_json_writer_vec3(out, ",\n  \"placement\": { \"position\": ", scene->placement.origin);
    lv_json_writer_numbers(out, ", \"rotation\": ", (double[]){q.w, q.x, q.y, q.z}, 4);
    lv_json_writer_put(out, " }");
}

// The scene's own objects stay as they were written, so an object without a z still follows the ground.
static lv_scene_object to_scene_object(const scene_export *e, size_t index) {
    const lv_instance *instance = &e->contents->instances.items[index];
    const lv_quat q = instance->transform.rotation;
    lv_scene_object object = index < e->placed ? e->scene->objects.items[index]
                                               : (lv_scene_object){.name = instance->name,
                                                                   .model = lv_builtin_name(instance->model),
                                                                   .position = instance->transform.origin,
                                                                   .heading = lv_degrees(-2 * atan2(q.z, q.w)),
                                                                   .scale = instance->scale};
    if (lv_asset_source_of(instance->model) == LV_ASSET_IMPORTED)
        object.model = e->models[lv_asset_key(instance->model)];
    return object;
}

static void write_objects(lv_json_writer *out, const scene_export *e, lv_kind kind) {
    size_t written = 0;
    lv_json_writer_put(out, ",\n  \"%s\": [", lv_scene_list_name(kind));
    for (size_t i = 0; i < e->contents->instances.count; i++) {
        if (e->contents->instances.items[i].kind != kind)
            continue;
        const lv_scene_object object = to_scene_object(e, i);
        lv_json_writer_put(out, "%s\n    ", written++ ? "," : "");
        lv_json_writer_object(out, &object);
    }
    lv_json_writer_put(out, "%s]", written ? "\n  " : "");
}

static void write_roads(lv_json_writer *out, const scene_export *e) {
    const lv_scene_objects *objects = &e->scene->objects;
    for (size_t i = e->placed; i < objects->count; i++) {
        lv_json_writer_put(out, "%s\n    ", i > e->placed ? "," : ",\n  \"roads\": [");
        lv_json_writer_object(out, &objects->items[i]);
    }
    lv_json_writer_put(out, "%s", objects->count > e->placed ? "\n  ]" : "");
}

// A dat world's towns and a map's places are left out, because opening it adds them again.
static void write_places(lv_json_writer *out, const scene_export *e) {
    const size_t scene_places = e->scene->places.count;
    const size_t count = e->scene->terrain_kind == LV_TERRAIN_DAT ? scene_places : lv_world_place_count(e->world);
    size_t written = 0;
    lv_json_writer_put(out, ",\n  \"places\": [");
    for (size_t i = 0; i < count; i++) {
        const lv_place *place = i < scene_places ? &e->scene->places.items[i] : lv_world_place(e->world, i);
        if (place->range > 0)
            continue;
        lv_json_writer_text(out, written++ ? ",\n    { \"name\": " : "\n    { \"name\": ", place->name);
        lv_json_writer_position(out, ", \"position\": ", place->position,
                                i < scene_places ? e->scene->place_texts[i] : NULL);
        lv_json_writer_put(out, " }");
    }
    lv_json_writer_put(out, "%s]", written ? "\n  " : "");
}

static bool write_scene(FILE *stream, const void *content, lv_error *err) {
    lv_json_writer out = {.err = err};
    lv_json_writer_put(&out, "{\n  \"version\": %d,\n", LV_SCENE_VERSION);
    write_terrain(&out, content);
    write_features(&out, content);
    write_objects(&out, content, LV_KIND_BUILDING);
    write_objects(&out, content, LV_KIND_OBJECT);
    write_roads(&out, content);
    write_places(&out, content);
    lv_json_writer_put(&out, "\n}\n");
    if (!out.has_failed)
        fputs(out.text.items, stream);
    free(out.text.items);
    return !out.has_failed &&
           (out.text.count <= LV_SCENE_MAX_BYTES ||
            LV_FAIL(err, LV_ERROR_LIMIT, "it would be over the limit of %d MiB", LV_SCENE_MAX_BYTES >> 20));
}

static bool check_allowed(const char *path, const lv_scene_write_options *options, lv_error *err) {
    if (options->allowed->out_of_memory)
        return lv_out_of_memory(err);
    return !options->fail_if_refused || !options->allowed->refused.count ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: would get copies of files from other folders: %s", path,
                   lv_allow_list_refusals(options->allowed).text);
}

bool lv_scene_write(const lv_world *world, const char *path, const lv_scene_write_options *options, lv_error *err) {
    scene_export e = {.scene = lv_scene_of(world), .world = world, .contents = lv_world_contents(world)};
    e.placed = lv_scene_instance_count(&e.scene->objects);
    lv_bundle bundle;
    const bool ok = lv_bundle_open(&bundle, path, options->inputs, options->allowed, err) &&
                    bundle_terrain(&e, &bundle, err) && bundle_models(&e, &bundle, err) &&
                    bundle_features(&e, &bundle, err) &&
                    (!e.scene->options.content || refer_to_paths(&bundle, e.scene->options.content, &e.content, err)) &&
                    check_allowed(path, options, err) && lv_bundle_save(&bundle, path, write_scene, &e, err);
    lv_bundle_free(&bundle);
    return ok;
}
