#include "scene/terrain_files.h"

#include <stdlib.h>

#include "core/text.h"
#include "formats/mosaic/listing.h"

// Two sets of tiles in one folder are an error of their own, and no reason to look for dat files.
bool lv_is_dat_folder(const char *folder) {
    lv_paths entries = {0}, tiles = {0};
    lv_error err;
    bool is_dat = !lv_folder_list(folder, &entries, &err);
    for (size_t i = 0; i < entries.count; i++)
        is_dat |= lv_path_has_extension(entries.items[i], ".dat");
    is_dat = is_dat || (lv_mosaic_list_folder(folder, LV_FOR_HEIGHTS, &tiles, NULL, &err) && !tiles.count);
    lv_paths_free(&entries);
    lv_paths_free(&tiles);
    return is_dat;
}

// A scene or a dat file takes precedence over the images beside it.
static const char *find_whole_world(const lv_paths *paths) {
    for (size_t i = paths->count; i--;)
        if (lv_path_has_extension(paths->items[i], ".json .dat"))
            return paths->items[i];
    return NULL;
}

bool lv_scene_take_sources(lv_scene *scene, const lv_paths *sources) {
    char *list = sources->count > 1 ? lv_path_list_join(sources) : NULL;
    scene->terrain = lv_arena_strdup(&scene->arena, sources->items[0]);
    scene->tiles = list ? lv_arena_strdup(&scene->arena, list) : NULL;
    free(list);
    return scene->terrain && (scene->tiles || sources->count == 1);
}

bool lv_scene_take_path_list(lv_scene *scene, const char *list, lv_error *err) {
    lv_paths all = {0}, chosen = {0};
    bool ok = (lv_path_list_split(list, &all) && lv_paths_add_copies(&chosen, &all)) || lv_out_of_memory(err);
    const char *whole_world = find_whole_world(&all);
    if (whole_world)
        lv_paths_free(&chosen);
    ok = ok && lv_mosaic_choose_tiles(&chosen, LV_FOR_HEIGHTS, err);
    for (size_t i = 0; ok && !whole_world && i < all.count; i++)
        ok = !lv_path_is_folder(all.items[i]) || lv_paths_add(&chosen, lv_text_copy(all.items[i])) ||
             lv_out_of_memory(err);
    ok =
        ok &&
        (((chosen.count || lv_paths_add(&chosen, lv_text_copy(whole_world ? whole_world : all.items[all.count - 1]))) &&
          lv_scene_take_sources(scene, &chosen)) ||
         lv_out_of_memory(err));
    lv_paths_free(&all);
    lv_paths_free(&chosen);
    return ok;
}

bool lv_scene_list_tiles(const lv_scene *scene, lv_inputs *inputs, lv_paths *tiles, lv_error *err) {
    lv_paths sources = {0}, folders = {0};
    const bool is_listed = (lv_path_list_split(lv_scene_heightmap(scene), &sources) || lv_out_of_memory(err)) &&
                           lv_mosaic_list(&sources, LV_FOR_HEIGHTS, tiles, &folders, err);
    const bool ok = (lv_inputs_add_all(inputs, &folders) || lv_out_of_memory(err)) && is_listed;
    lv_paths_free(&sources);
    lv_paths_free(&folders);
    return ok;
}
