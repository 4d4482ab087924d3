#include "viewer/additions.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "scene/map_files.h"
#include "viewer/navigation.h"
#include "viewer/spawns.h"
#include "visibility/framing.h"

static void add_path(lv_session *s, lv_paths *list, const char *path) {
    lv_error err;
    lv_session_check(s, lv_paths_add(list, lv_path_absolute(path)) || lv_out_of_memory(&err), &err);
}

void lv_additions_note_chosen(lv_session *s, const char *path) {
    add_path(s, &s->additions.chosen, path);
}

void lv_additions_forget_chosen(lv_additions *additions) {
    lv_paths_free(&additions->chosen);
    lv_paths_add_copies(&additions->chosen, &additions->maps); // if memory runs out, the user is asked about them
    additions->drape = NULL;
}

void lv_additions_add_map(lv_session *s, const char *path) {
    add_path(s, &s->additions.maps, path);
    lv_additions_note_chosen(s, path);
}

void lv_additions_remove_map(lv_session *s, const char *path) {
    add_path(s, &s->additions.removed_maps, path);
}

void lv_additions_set_drape(lv_session *s, const char *path) {
    char *absolute = path ? lv_path_absolute(path) : NULL;
    s->additions.drape = !path ? "" : absolute ? lv_arena_strdup(&s->additions.arena, absolute) : NULL;
    free(absolute);
    lv_session_check(s, s->additions.drape, &(lv_error){LV_ERROR_MEMORY, "out of memory"});
    if (path)
        lv_additions_note_chosen(s, path);
}

bool lv_additions_offer(lv_session *s, const char *path, bool takes_maps) {
    if (takes_maps && lv_is_feature_file(path))
        lv_additions_add_map(s, path);
    else if (lv_is_server_content(path))
        add_path(s, &s->additions.content, path);
    else
        return false;
    return true;
}

bool lv_additions_have_edits(const lv_additions *additions) {
    return additions->maps.count || additions->removed_maps.count || additions->drape;
}

// The path of a missing file is compared as text.
static bool includes(const lv_paths *paths, const char *path) {
    char *absolute = lv_path_absolute(path);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < paths->count; i++)
        is_found = lv_path_same_file(paths->items[i], path) || (absolute && strcmp(paths->items[i], absolute) == 0);
    free(absolute);
    return is_found;
}

// Sets `joined` to a new path list, if any are added. A path that is there already moves to the end, where it replaces
// the others. False when memory ran out.
static bool extend(const char *list, const lv_paths *added, char **joined) {
    lv_paths old = {0}, all = {0};
    bool ok = !list || lv_path_list_split(list, &old);
    for (size_t i = 0; ok && i < old.count; i++)
        ok = includes(added, old.items[i]) || lv_paths_add(&all, lv_text_copy(old.items[i]));
    ok = ok && lv_paths_add_copies(&all, added) && (!all.count || (*joined = lv_path_list_join(&all)) != NULL);
    lv_paths_free(&old);
    lv_paths_free(&all);
    return ok;
}

// That of the newest layer that has chosen one.
static lv_focus chosen_home(const lv_world *world) {
    for (size_t i = 0; lv_world_layer(world, i); i++)
        if (lv_world_layer(world, i)->home.radius > 0)
            return lv_home_of_layer(world, lv_world_layer(world, i));
    return (lv_focus){0};
}

static bool add_content(lv_session *s, lv_error *err) {
    const lv_paths *added = &s->additions.content;
    if (!lv_spawns_is_dat_world(s))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is a server's content, not a world; open its dat files first",
                       added->items[0]);
    lv_open_options options = s->hot_reload.options;
    char *content = NULL;
    bool ok = extend(options.content, added, &content) || lv_out_of_memory(err);
    options.content = content;
    ok = ok && lv_hot_reload_reopen(&s->hot_reload, &options, err);
    free(content);
    return ok;
}

// Copies the scene's drape and map files, which the history must still have when this world has closed. False when
// memory ran out.
static bool copy_files(const lv_scene *scene, lv_arena *arena, lv_setting_changes *files) {
    lv_feature_source *features = lv_arena_alloc(arena, scene->features.count, sizeof *features);
    files->texture = scene->options.texture ? lv_arena_strdup(arena, scene->options.texture) : NULL;
    files->features = features;
    files->feature_count = scene->features.count;
    bool ok = features && (files->texture || !scene->options.texture);
    for (size_t i = 0; ok && i < scene->features.count; i++)
        ok = lv_feature_source_copy(arena, scene->features.items[i], &features[i]);
    return ok;
}

// A file that the world has already is not added again. False when memory ran out.
static bool list_maps(lv_additions *added, const char *terrain, const lv_setting_changes *from,
                      lv_setting_changes *to) {
    lv_feature_source *features =
        lv_arena_alloc(&added->arena, from->feature_count + added->maps.count, sizeof *features);
    bool ok = features != NULL;
    to->features = features;
    for (size_t i = 0; ok && i < from->feature_count; i++)
        if (!includes(&added->removed_maps, from->features[i].path))
            features[to->feature_count++] = from->features[i];
    for (size_t i = 0; ok && i < added->maps.count; i++) {
        bool is_new = !lv_path_same_file(terrain, added->maps.items[i]);
        for (size_t k = 0; k < to->feature_count; k++)
            is_new &= !lv_path_same_file(features[k].path, added->maps.items[i]);
        ok = !is_new || lv_feature_source_copy(&added->arena, (lv_feature_source){added->maps.items[i]},
                                               &features[to->feature_count++]);
    }
    return ok;
}

static void edit_files(lv_session *s) {
    lv_additions *added = &s->additions;
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    lv_setting_changes from = {0}, to = {0};
    lv_error err;
    bool ok = (copy_files(scene, &added->arena, &from) && list_maps(added, scene->terrain, &from, &to)) ||
              lv_out_of_memory(&err);
    to.texture = !added->drape ? from.texture : *added->drape ? added->drape : NULL;
    ok = lv_session_check(s, ok && lv_editor_change_files(s->editor, &from, &to, &err), &err);
    added->awaits_map = ok && to.feature_count > from.feature_count;
    added->old_home = chosen_home(s->hot_reload.world);
    if (added->awaits_map)
        lv_session_notify(s, "Adding %s", to.features[to.feature_count - 1].path);
    added->drape = NULL;
    lv_paths_free(&added->maps);
    lv_paths_free(&added->removed_maps);
}

void lv_additions_apply(lv_session *s) {
    lv_additions *added = &s->additions;
    lv_error err;
    if (s->is_closing) // they may have been dropped with the next world
        return;
    if (added->content.count) {
        if (lv_session_check(s, add_content(s, &err), &err))
            lv_session_notify(s, "Adding %s", added->content.items[0]);
        lv_paths_free(&added->content);
    } else if (lv_additions_have_edits(added)) {
        edit_files(s);
    }
}

void lv_additions_arrive(lv_session *s) {
    lv_world *world = s->hot_reload.world;
    const lv_focus home = chosen_home(world);
    if (s->additions.awaits_map && home.radius > 0 && lv_vec3_distance(home.centre, s->additions.old_home.centre) > 0) {
        s->start = (lv_viewpoint){lv_frame_focus(world, &home, s->flight.camera.fov)};
        lv_navigation_to(s, s->start);
    }
    s->additions.awaits_map = false;
}

void lv_additions_free(lv_additions *additions) {
    lv_paths_free(&additions->content);
    lv_paths_free(&additions->maps);
    lv_paths_free(&additions->removed_maps);
    lv_paths_free(&additions->chosen);
    lv_arena_free(&additions->arena);
}
