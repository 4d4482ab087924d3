#include "viewer/reload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/process_stats.h"
#include "viewer/audit_panel.h"
#include "viewer/documents.h"
#include "viewer/navigation.h"
#include "viewer/settings/config_file.h"
#include "visibility/framing.h"
#include "world/places.h"

// Seconds.
#define POLL_STEP 0.15   // between looks at the world's files
#define LONGEST_HOLD 0.5 // of the last picture

static void stop_readers(lv_session *s) {
    lv_map_job_stop(&s->map_job);
    lv_audit_panel_outdate(&s->audit_panel);
}

static void pause_for_edit(void *context) {
    lv_session *s = context;
    stop_readers(s);
    lv_frame_builder_pause(s->render.frame_builder);
    lv_renderer_pause(s->render.renderer);
}

static void follow_edit(void *context, lv_rect on_terrain) {
    lv_session *s = context;
    lv_frame_builder_invalidate(s->render.frame_builder, on_terrain);
    lv_player_set_world(&s->player, s->player.collision.world);
    s->revision++;
    s->is_stale = s->is_edited = true;
}

static bool prepare(void *context, lv_world *world, bool is_another, lv_error *err) {
    lv_pending_world *a = &((lv_session *)context)->pending_world;
    lv_focus home;
    a->is_another = is_another;
    if (!lv_prepared_world_make(&a->prepared, world, &a->render, err) ||
        (is_another && !lv_home_find(world, &home, err)))
        return false;
    if (is_another)
        a->home = lv_frame_focus(world, &home, a->fov);
    return true;
}

static bool check_nothing_is_lost(const lv_session *s, lv_error *err) {
    const lv_editor_state state = lv_editor_state_of(s->editor);
    return !state.is_unsaved || state.edits == s->edits_when_left ||
           LV_FAIL(err, LV_ERROR_USAGE, "the other world is not shown, since this one was changed while that opened");
}

static bool adopt(void *context, lv_world *world, lv_error *err) {
    lv_session *s = context;
    const bool is_another = world && s->pending_world.is_another && !lv_editor_is_saved_as(s->editor, world);
    const bool ok = world && (!is_another || check_nothing_is_lost(s, err)) &&
                    lv_render_session_set_world(&s->render, &s->pending_world.prepared, err);
    lv_prepared_world_free(&s->pending_world.prepared);
    if (!ok)
        return false;
    stop_readers(s);
    if (s->is_rescaling)
        lv_navigation_rescale(s, world);
    lv_player_set_world(&s->player, world);
    lv_error why;
    lv_session_check(
        s, lv_editor_adopt_world(s->editor, is_another ? NULL : s->hot_reload.world, s->is_rescaling, &why), &why);
    s->keeps_camera = !is_another;
    s->revision++;
    s->hold_end = lv_seconds_now() + LONGEST_HOLD;
    return true;
}

// What stands for the world among bookmarks, for the caller to free. Each of a folder's dat files opens the same one.
static char *identify(const lv_session *s) {
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    if (!scene->path && scene->terrain_kind == LV_TERRAIN_DEMO) {
        char name[32] = LV_DEMO;
        if (scene->options.has_island_seed)
            snprintf(name, sizeof name, LV_DEMO " %llu", (unsigned long long)scene->options.island_seed);
        return lv_text_copy(name);
    }
    const bool is_dat_file =
        !scene->path && scene->terrain_kind == LV_TERRAIN_DAT && !lv_path_is_folder(s->hot_reload.path);
    char *folder = is_dat_file ? lv_path_folder(s->hot_reload.path) : NULL;
    char *path = lv_path_absolute(folder ? folder : s->hot_reload.path);
    free(folder);
    return path;
}

static void greet_world(lv_session *s) {
    const lv_log log = s->hot_reload.options.log;
    lv_bookmarks_load(&s->bookmarks, lv_config_path("bookmarks.json"), identify(s), log);
    const char *name = s->bookmarks.world;
    lv_error ignored; // loading has warned of a damaged file, and a list of recent ones is not worth another word
    if (name && strcmp(s->hot_reload.path, LV_DEMO) != 0)
        lv_user_settings_remember(&s->settings, name, &ignored);
    s->opens++;
}

static void start_afresh(lv_session *s) {
    greet_world(s);
    lv_audit_panel_free(&s->audit_panel);
    s->start = (lv_viewpoint){s->pending_world.home};
    if (s->keeps_camera)
        return;
    s->scale_state = LV_SCALE_SETTLED;
    s->wants_save = false;
    lv_player_clear_balls(&s->player);
    lv_navigation_to(s, s->start);
    s->is_placing = s->frame.debug_draw.is_sliced = false;
    s->frame.debug_draw.contour_step = 0;
    s->frame.is_retail &= lv_world_terrain(s->hot_reload.world)->has_retail_mode;
}

bool lv_reload_begin(lv_session *s, lv_world *world, const char *path, const lv_open_options *options, lv_error *err) {
    if (!lv_hot_reload_begin(&s->hot_reload, world, path, options, (lv_hot_reload_client){prepare, adopt, s}, err) ||
        !lv_player_begin(&s->player, world, s->pending_world.render.budget, err))
        return false;
    greet_world(s);
    s->scale = lv_world_scale_of(world);
    s->editor = lv_editor_open(&s->player.collision, (lv_editor_callbacks){pause_for_edit, follow_edit, s}, err);
    return s->editor != NULL;
}

void lv_reload_end(lv_session *s) {
    lv_map_job_stop(&s->map_job);
    lv_audit_panel_free(&s->audit_panel);
    lv_editor_close(s->editor);
    lv_player_end(&s->player);
    lv_bookmarks_free(&s->bookmarks);
    lv_hot_reload_end(&s->hot_reload);
    lv_allow_list_free(&s->allowed);
    free(s->pending_save_path);
    free(s->next_world);
}

static void take_news(lv_session *s, lv_reload_result news, const lv_error *refusal) {
    if (news == LV_RELOAD_OPENED)
        start_afresh(s);
    if (!lv_session_check(s, news != LV_RELOAD_REFUSED, refusal))
        lv_warn(s->hot_reload.options.log, "%s", refusal->message);
    if (news == LV_RELOAD_CHANGED && s->hot_reload.fault.code)
        lv_warn(s->hot_reload.options.log, "%s; the window keeps the world as it was", s->hot_reload.fault.message);
    if (news == LV_RELOAD_REFUSED)
        lv_editor_keep_world(s->editor, &s->hot_reload.options.changes);
    if (s->scale_state == LV_SCALE_SETTLED)
        s->scale = lv_world_scale_of(s->hot_reload.world);
    s->wants_save &= news != LV_RELOAD_REFUSED;
    s->is_rescaling = false;
    s->is_stale = true;
}

static bool has_scale_of_editor(const lv_session *s) {
    return lv_setting_changes_are_same(lv_editor_state_of(s->editor).changes, &s->hot_reload.options.changes);
}

static void follow_scale(lv_session *s) {
    lv_error err;
    if (s->scale_state == LV_SCALE_WANTED && has_scale_of_editor(s)) {
        s->is_dragging_scale =
            lv_session_check(s, lv_editor_rescale(s->editor, &s->scale, s->is_dragging_scale, &err), &err);
        s->scale_state = LV_SCALE_SETTLED;
    }
    if (has_scale_of_editor(s))
        return;
    lv_open_options options = s->hot_reload.options;
    options.changes = *lv_editor_state_of(s->editor).changes;
    s->is_rescaling = lv_session_check(s, lv_hot_reload_reopen(&s->hot_reload, &options, &err), &err);
}

bool lv_reload_is_behind(const lv_session *s) {
    return s->scale_state == LV_SCALE_WANTED || s->is_rescaling || !has_scale_of_editor(s) ||
           lv_editor_state_of(s->editor).is_save_as_pending;
}

void lv_reload_step(lv_session *s) {
    lv_error err;
    const double earlier_notice = s->notice.end;
    const lv_reload_result news = lv_hot_reload_collect(&s->hot_reload, &err);
    if (news && s->notice.is_refusal && s->notice.end == earlier_notice) // it was about the world as it was
        s->notice = (lv_notice){0};
    if (news)
        take_news(s, news, &err);
    if (!lv_hot_reload_opening(&s->hot_reload))
        follow_scale(s);
    if (s->wants_save && !lv_reload_is_behind(s))
        lv_documents_save(s);
    if (lv_seconds_now() >= s->next_poll) {
        lv_hot_reload_poll(&s->hot_reload);
        s->next_poll = lv_seconds_now() + POLL_STEP;
    }
}
