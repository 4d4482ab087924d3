#include "viewer/additions.h"

#include <stdlib.h>

#include "core/text.h"
#include "viewer/navigation.h"
#include "viewer/spawns.h"
#include "visibility/framing.h"

bool lv_additions_offer(lv_session *s, const char *path, bool takes_maps) {
    lv_paths *list = takes_maps && lv_is_feature_file(path) ? &s->additions.maps
                     : lv_is_server_content(path)           ? &s->additions.content
                                                            : NULL;
    lv_error err;
    if (list)
        lv_session_check(s, lv_paths_add(list, lv_path_absolute(path)) || lv_out_of_memory(&err), &err);
    return list != NULL;
}

// Sets `joined` to a new path list, if any are added. A path that is there already moves to the end, where it replaces
// the others. False when memory ran out.
static bool extend(const char *list, const lv_paths *added, char **joined) {
    lv_paths old = {0}, all = {0};
    bool ok = !list || lv_path_list_split(list, &old);
    for (size_t i = 0; ok && i < old.count; i++) {
        bool is_added = false;
        for (size_t k = 0; k < added->count; k++)
            is_added |= lv_path_same_file(old.items[i], added->items[k]);
        ok = is_added || lv_paths_add(&all, lv_text_copy(old.items[i]));
    }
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

static bool reopen(lv_session *s, lv_error *err) {
    const lv_additions *added = &s->additions;
    if (added->content.count && !lv_spawns_is_dat_world(s))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is a server's content, not a world; open its dat files first",
                       added->content.items[0]);
    lv_open_options options = s->hot_reload.options;
    char *content = NULL, *maps = NULL;
    bool ok = (extend(options.content, &added->content, &content) && extend(options.features, &added->maps, &maps)) ||
              lv_out_of_memory(err);
    options.content = content;
    options.features = maps;
    ok = ok && lv_hot_reload_reopen(&s->hot_reload, &options, err);
    free(content);
    free(maps);
    return ok;
}

void lv_additions_apply(lv_session *s) {
    lv_additions *added = &s->additions;
    const lv_paths *named = added->maps.count ? &added->maps : &added->content;
    lv_error err;
    if (!named->count || s->is_closing)
        return;
    const bool ok = lv_session_check(s, reopen(s, &err), &err);
    if (ok)
        lv_session_notify(s, "Adding %s", named->items[0]);
    const bool awaits_map = ok && added->maps.count;
    lv_additions_free(added);
    *added = (lv_additions){.awaits_map = awaits_map, .old_home = chosen_home(s->hot_reload.world)};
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
}
