#include "scene/server_content.h"

#include <stdlib.h>

#include "formats/geo/sources.h"

bool lv_scene_add_content(lv_scene *scene, const char *list, lv_error *err) {
    if (!list)
        return true;
    lv_paths all = {0}, added = {0};
    bool ok = ((!scene->options.content || lv_path_list_split(scene->options.content, &all)) &&
               lv_path_list_split(list, &added)) ||
              lv_out_of_memory(err);
    for (size_t i = 0; ok && i < added.count; i++)
        ok = lv_check_is_local(added.items[i], err) &&
             (lv_paths_add(&all, lv_path_find(".", added.items[i])) || lv_out_of_memory(err));
    char *joined = ok ? lv_path_list_join(&all) : NULL;
    scene->options.content = joined ? lv_arena_strdup(&scene->arena, joined) : NULL;
    free(joined);
    lv_paths_free(&all);
    lv_paths_free(&added);
    return ok && (scene->options.content || lv_out_of_memory(err));
}

bool lv_scene_add_spawns(const lv_scene *scene, lv_world *world, lv_asset_provider *provider,
                         const lv_open_options *options, lv_error *err) {
    if (!scene->options.content)
        return true;
    const lv_server_options how = {scene->options.heightmap.text_encoding, options->log, options->inputs,
                                   options->content_cache};
    lv_paths paths = {0};
    lv_server_content content = {0};
    const bool ok = (lv_path_list_split(scene->options.content, &paths) || lv_out_of_memory(err)) &&
                    lv_server_content_load(&content, &paths, &how, err);
    lv_paths_free(&paths);
    if (!ok) {
        lv_server_content_free(&content);
        return false;
    }
    lv_content_layer *layer = lv_spawn_layer_new(content, provider, lv_world_terrain(world),
                                                 scene->options.show_hidden ? LV_ALL_SPAWNS : LV_DEFAULT_SPAWNS, err);
    return layer && lv_world_add_layer(world, layer, err);
}
