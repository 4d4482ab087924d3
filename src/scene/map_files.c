#include "scene/map_files.h"

#include <stdlib.h>

#include "formats/geo/sources.h"
#include "layers/features/projection.h"

const char *const LV_FEATURE_KEYS[LV_FEATURE_SETTINGS + 2] = {"layer",      "crs",    "height_field", "levels_field",
                                                              "name_field", "credit", "file"};

const char **lv_feature_setting(lv_feature_source *source, size_t index) {
    const char **const members[LV_FEATURE_SETTINGS] = {&source->layer,        &source->crs,
                                                       &source->height_field, &source->levels_field,
                                                       &source->name_field,   &source->credit};
    return members[index];
}

static bool has_features(const lv_scene *scene, const char *path) {
    bool is_found = lv_path_same_file(scene->terrain, path) && lv_is_feature_file(path);
    for (size_t i = 0; !is_found && i < scene->features.count; i++)
        is_found = lv_path_same_file(scene->features.items[i].path, path);
    return is_found;
}

bool lv_feature_source_copy(lv_arena *arena, lv_feature_source source, lv_feature_source *copy) {
    *copy = (lv_feature_source){lv_arena_strdup(arena, source.path)};
    bool ok = copy->path != NULL;
    for (size_t i = 0; ok && i < LV_FEATURE_SETTINGS; i++) {
        const char *setting = *lv_feature_setting(&source, i);
        ok = !setting || (*lv_feature_setting(copy, i) = lv_arena_strdup(arena, setting)) != NULL;
    }
    return ok;
}

static bool replace_features(lv_scene *scene, const lv_setting_changes *changes) {
    bool ok = true;
    scene->features.count = 0;
    for (size_t i = 0; ok && i < changes->feature_count; i++) {
        lv_feature_source copy;
        ok = lv_feature_source_copy(&scene->arena, changes->features[i], &copy) && LV_PUSH(&scene->features, copy);
    }
    return ok;
}

bool lv_scene_add_features(lv_scene *scene, const char *list, lv_error *err) {
    if (scene->options.changes.which & LV_FEATURES_CHANGE)
        return replace_features(scene, &scene->options.changes) || lv_out_of_memory(err);
    lv_paths paths = {0};
    bool ok = !list || lv_path_list_split(list, &paths) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = lv_scene_find_file(scene, ".", paths.items[i]);
        ok = lv_check_is_local(paths.items[i], err) &&
             ((path && (has_features(scene, path) || LV_PUSH(&scene->features, (lv_feature_source){path}))) ||
              lv_out_of_memory(err));
    }
    lv_paths_free(&paths);
    return ok;
}

static bool load(const lv_scene *scene, const lv_feature_source *source, const lv_open_options *options,
                 lv_feature_files *files, lv_error *err) {
    const lv_feature_options how = {scene->options.heightmap.text_encoding, options->log, options->inputs};
    return (LV_PUSH(files, (lv_feature_file){0}) || lv_out_of_memory(err)) &&
           lv_feature_file_load(&files->items[files->count - 1], source, &how, err);
}

bool lv_scene_load_level_ground(const lv_scene *scene, const lv_open_options *options, lv_feature_files *files,
                                lv_heightmap *map, lv_error *err) {
    const char *crs = scene->options.heightmap.crs;
    if (!load(scene, &(lv_feature_source){scene->terrain, .crs = *crs ? crs : NULL}, options, files, err))
        return false;
    if (lv_features_level_ground(files->items, map, err) &&
        (lv_paths_add_copies(&map->files, &files->items->files) || lv_out_of_memory(err)))
        return true;
    lv_error_prefix(err, "%s", scene->terrain);
    lv_heightmap_free(map);
    return false;
}

bool lv_scene_add_feature_layer(const lv_scene *scene, lv_feature_files files, lv_world *world,
                                const lv_open_options *options, lv_error *err) {
    for (size_t i = 0; i < scene->features.count; i++) {
        if (!load(scene, &scene->features.items[i], options, &files, err)) {
            lv_feature_files_free(&files);
            return false;
        }
    }
    if (!files.count)
        return true;
    lv_content_layer *layer = lv_feature_layer_new(files, world, options->log, err);
    return layer && lv_world_add_layer(world, layer, err);
}

bool lv_world_list_map_files(const lv_world *world, lv_paths *paths) {
    const lv_feature_files *files = lv_feature_files_of(world);
    bool ok = true;
    for (size_t i = 0; ok && files && i < files->count; i++)
        ok = lv_paths_add_copies(paths, &files->items[i].files);
    return ok;
}
