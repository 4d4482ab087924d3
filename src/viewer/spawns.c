#include "viewer/spawns.h"

#include <SDL.h>
#include <stdlib.h>

#include "core/text.h"
#include "layers/spawns/sql_row.h"
#include "viewer/navigation.h"
#include "viewer/reload.h"
#include "world/placement.h"

#define FLOOR_CLEARANCE 0.005 // metres above the floor, where the game stands things

bool lv_spawns_is_dat_world(const lv_session *s) {
    return lv_scene_of(s->hot_reload.world)->terrain_kind == LV_TERRAIN_DAT;
}

void lv_spawns_toggle_group(lv_session *s, lv_spawn_group group) {
    lv_reload_pause_readers(s);
    lv_spawn_layer_of(s->hot_reload.world)->shown ^= 1U << group;
    s->spawns.toggled ^= 1U << group;
    lv_reload_resume_readers(s,
                             &(lv_world_change){.instances = {1, {lv_grid_rect(lv_world_grid(s->hot_reload.world))}}});
    s->is_edited = false; // everything is outdated, and that is too much to wait for
    if (lv_spawns_selected(s).spawn)
        lv_editor_select(s->editor, NULL);
}

void lv_spawns_adopt_world(const lv_session *s, lv_world *world) {
    lv_spawn_layer *layer = lv_spawn_layer_of(world);
    if (layer)
        layer->shown ^= s->spawns.toggled;
}

lv_spawn_identity lv_spawns_selected(const lv_session *s) {
    const lv_pick selection = lv_editor_state_of(s->editor).selection;
    return selection.kind == LV_KIND_SPAWN ? lv_spawn_layer_identify(s->hot_reload.world, selection.instance.id)
                                           : (lv_spawn_identity){0};
}

void lv_spawns_go_to(lv_session *s, const lv_spawn *spawn) {
    const lv_instance instance = lv_spawn_instance(s->hot_reload.world, spawn);
    lv_navigation_to_instance(s, &instance);
    s->spawns.wcid = spawn->wcid;
}

static bool make_row(lv_session *s, const lv_pick *at, lv_sql_row *row, lv_error *err) {
    const lv_world *world = s->hot_reload.world;
    if (at->kind == LV_KIND_SKY)
        return LV_FAIL(err, LV_ERROR_USAGE, "there is no ground under the pointer");
    const lv_spawn_layer *layer = lv_spawn_layer_of(world);
    lv_transform transform = {lv_world_to_terrain(world, at->point)};
    const lv_vec3 to_eye = lv_vec3_sub(lv_world_to_terrain(world, s->flight.camera.eye), transform.origin);
    transform.rotation = lv_quat_heading(round(lv_heading_of(lv_vec3_xy(to_eye))));
    transform.origin.z += FLOOR_CLEARANCE;
    return lv_sql_row_make(layer ? &layer->content : NULL, s->spawns.wcid, transform, at->instance.room,
                           &s->spawns.issued, row, err);
}

void lv_spawns_copy_row(lv_session *s, const lv_pick *at) {
    lv_sql_row row = {0};
    lv_error err;
    if (!lv_session_check(s, make_row(s, at, &row, &err), &err))
        return;
    SDL_SetClipboardText(row.text);
    lv_session_notify(s, "Copied an SQL row: guid 0x%08X, wcid %u%s", row.guid, s->spawns.wcid,
                      s->spawns.wcid ? "" : ". Click a spawn, or type a wcid under Spawns, to fill that in");
}

void lv_spawns_copy_row_at_pointer(lv_session *s) {
    const lv_view view = lv_session_view(s);
    lv_frame_options options = s->frame;
    options.hidden |= LV_KINDS_OF(LV_KIND_SPAWN) | LV_KINDS_OF(LV_KIND_WATER); // nothing stands on either
    const lv_pick pick = lv_pick_along(&s->player.collision, lv_pick_ray_through(&view, s->pointer), &options);
    lv_spawns_copy_row(s, &pick);
}
