#include "viewer/reload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/thread.h"
#include "viewer/additions.h"
#include "viewer/audit_panel.h"
#include "viewer/documents.h"
#include "viewer/exports.h"
#include "viewer/frame.h"
#include "viewer/navigation.h"
#include "viewer/settings/config_file.h"
#include "viewer/spawns.h"
#include "visibility/framing.h"
#include "world/places.h"

// Seconds.
#define POLL_INTERVAL 0.15 // between checks of the world's files
#define MAX_HOLD 0.5       // that the old image stays while a reloaded world streams in

static void stop_readers(lv_session *s, bool is_replaced) {
    if (s->world_export.task.is_running)
        lv_exports_end_world(s);
    lv_workbench_pause(s, is_replaced);
    lv_map_job_stop(&s->map_job);
    lv_audit_panel_invalidate(&s->audit_panel);
}

void lv_reload_pause_readers(lv_session *s) {
    stop_readers(s, false);
    lv_render_session_pause(&s->render);
}

void lv_reload_resume_readers(lv_session *s, const lv_world_change *change) {
    lv_render_session_invalidate(&s->render, change);
    lv_player_set_world(&s->player, s->player.collision.world);
    lv_workbench_resume(s, false);
    s->revision++;
    s->needs_redraw = s->is_edited = true;
}

static void pause_for_edit(void *context) {
    lv_reload_pause_readers(context);
}

static void resume_after_edit(void *context, const lv_world_change *change) {
    lv_reload_resume_readers(context, change);
}

// Runs on the thread that opened the world.
static bool prepare(void *context, lv_world *world, bool is_another, lv_error *err) {
    lv_pending_world *pending = &((lv_session *)context)->pending_world;
    lv_focus home;
    pending->is_new_world = is_another;
    if (!lv_prepared_world_make(&pending->prepared, world, &pending->render, err) ||
        (is_another && !lv_home_find(world, &home, err)))
        return false;
    if (is_another) {
        pending->home = lv_frame_focus(world, &home, pending->fov);
        pending->is_home_whole_map = home.is_whole_map;
    }
    return true;
}

static bool check_nothing_is_lost(const lv_session *s, lv_error *err) {
    const lv_editor_state state = lv_editor_state_of(s->editor);
    return !state.is_unsaved || state.edits == s->edits_at_close ||
           LV_FAIL(err, LV_ERROR_USAGE,
                   "the other world is not shown, because this one was changed while it was loading");
}

static bool adopt(void *context, lv_world *world, lv_error *err) {
    lv_session *s = context;
    const bool is_another = world && s->pending_world.is_new_world && !lv_editor_is_saved_as(s->editor, world);
    if (world && !is_another)
        lv_spawns_adopt_world(s, world);
    const bool ok = world && (!is_another || check_nothing_is_lost(s, err)) &&
                    lv_render_session_set_world(&s->render, &s->pending_world.prepared, err);
    lv_prepared_world_free(&s->pending_world.prepared);
    if (!ok)
        return false;
    stop_readers(s, true);
    if (is_another)
        lv_workbench_free(s);
    if (s->is_rescaling) {
        lv_navigation_rescale(s, world);
        lv_measurement_free(&s->measurement);
    }
    lv_player_set_world(&s->player, world);
    lv_error why;
    lv_session_check(
        s, lv_editor_adopt_world(s->editor, is_another ? NULL : s->hot_reload.world, s->is_rescaling, &why), &why);
    s->keeps_camera = !is_another;
    s->revision++;
    s->hold_end = lv_seconds_now() + MAX_HOLD;
    return true;
}

// The world's key in bookmarks.json, which the caller frees. All the dat files of a folder open the same world, so they
// share a key.
static char *world_key(const lv_session *s) {
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    if (!scene->path && scene->terrain_kind == LV_TERRAIN_DEMO) {
        char name[32] = LV_DEMO;
        if (scene->options.has_island_seed)
            snprintf(name, sizeof name, LV_DEMO " %llu", (unsigned long long)scene->options.island_seed);
        return lv_text_copy(name);
    }
    if (lv_is_path_list(s->hot_reload.path))
        return lv_text_copy(s->hot_reload.path);
    const bool is_dat_file =
        !scene->path && scene->terrain_kind == LV_TERRAIN_DAT && !lv_path_is_folder(s->hot_reload.path);
    char *folder = is_dat_file ? lv_path_folder(s->hot_reload.path) : NULL;
    char *path = lv_path_absolute(folder ? folder : s->hot_reload.path);
    free(folder);
    return path;
}

static void load_world_settings(lv_session *s) {
    const lv_log log = s->hot_reload.options.log;
    lv_bookmarks_load(&s->bookmarks, s->hot_reload.world, lv_config_path("bookmarks.json"), world_key(s), log);
    const char *name = s->bookmarks.key;
    lv_error ignored; // loading has already warned if the file is damaged
    if (name && strcmp(s->hot_reload.path, LV_DEMO) != 0)
        lv_user_settings_remember(&s->settings, name, &ignored);
    s->open_count++;
}

static void reset_for_new_world(lv_session *s) {
    load_world_settings(s);
    lv_audit_panel_free(&s->audit_panel);
    s->start = (lv_viewpoint){s->pending_world.is_home_whole_map ? lv_navigation_whole_map(s) : s->pending_world.home};
    if (s->keeps_camera)
        return;
    s->scale_state = LV_SCALE_APPLIED;
    s->wants_save = false;
    lv_additions_forget_chosen(&s->additions);
    s->spawns.toggled = 0;
    lv_measurement_free(&s->measurement);
    lv_player_clear_balls(&s->player);
    lv_navigation_to(s, s->start);
    s->is_placing = s->road_tool.is_on = s->frame.debug_draw.is_sliced = false;
    s->frame.debug_draw.contour_step = 0;
    s->frame.is_retail &= lv_world_terrain(s->hot_reload.world)->has_retail_mode;
}

bool lv_reload_begin(lv_session *s, lv_world *world, const char *path, const lv_open_options *options, lv_error *err) {
    if (!lv_hot_reload_begin(&s->hot_reload, world, path, options, (lv_hot_reload_client){prepare, adopt, s}, err) ||
        !lv_player_init(&s->player, world, s->pending_world.render.budget, err))
        return false;
    load_world_settings(s);
    lv_title_name_world(s);
    s->scale = lv_world_scale_of(world);
    s->editor = lv_editor_open(&s->player.collision, (lv_editor_callbacks){pause_for_edit, resume_after_edit, s}, err);
    return s->editor != NULL;
}

void lv_reload_end(lv_session *s) {
    lv_exports_end_world(s);
    lv_workbench_free(s);
    lv_map_job_stop(&s->map_job);
    lv_audit_panel_free(&s->audit_panel);
    lv_editor_close(s->editor);
    lv_player_free(&s->player);
    lv_bookmarks_free(&s->bookmarks);
    lv_hot_reload_end(&s->hot_reload);
    lv_allow_list_free(&s->allow_list);
    lv_additions_free(&s->additions);
    lv_measurement_free(&s->measurement);
    lv_sparse_array_free(&s->spawns.issued);
    free(s->pending_save_path);
    free(s->next_world);
}

static void handle_result(lv_session *s, lv_reload_result result, const lv_error *err) {
    if (result == LV_RELOAD_OPENED)
        reset_for_new_world(s);
    if (!lv_session_check(s, result != LV_RELOAD_REFUSED, err))
        lv_warn(s->hot_reload.options.log, "%s", err->message);
    if (result == LV_RELOAD_CHANGED && s->hot_reload.fault.code)
        lv_warn(s->hot_reload.options.log, "%s; the window keeps the last good world", s->hot_reload.fault.message);
    if (result == LV_RELOAD_REFUSED)
        lv_editor_keep_world(s->editor, &s->hot_reload.options.changes);
    if (result == LV_RELOAD_REFUSED && s->is_rescaling)
        lv_editor_forget_refused_change(s->editor);
    if (s->scale_state == LV_SCALE_APPLIED)
        s->scale = lv_world_scale_of(s->hot_reload.world);
    lv_additions_arrive(s);
    s->wants_save &= result != LV_RELOAD_REFUSED;
    s->is_rescaling = false;
    s->needs_redraw = true;
}

static bool has_editor_scale(const lv_session *s) {
    return lv_setting_changes_are_same(lv_editor_state_of(s->editor).changes, &s->hot_reload.options.changes);
}

// Passes a requested scale to the editor, and reopens the world if its settings differ from the editor's.
static void apply_scale(lv_session *s) {
    lv_error err;
    if (s->scale_state == LV_SCALE_REQUESTED && has_editor_scale(s)) {
        s->is_dragging_scale =
            lv_session_check(s, lv_editor_rescale(s->editor, &s->scale, s->is_dragging_scale, &err), &err);
        s->scale_state = LV_SCALE_APPLIED;
    }
    if (has_editor_scale(s))
        return;
    lv_open_options options = s->hot_reload.options;
    options.changes = *lv_editor_state_of(s->editor).changes;
    s->is_rescaling = lv_session_check(s, lv_hot_reload_reopen(&s->hot_reload, &options, &err), &err);
}

bool lv_reload_is_behind(const lv_session *s) {
    return s->scale_state == LV_SCALE_REQUESTED || s->is_rescaling || !has_editor_scale(s) ||
           (lv_additions_have_edits(&s->additions) && !s->is_closing) ||
           lv_editor_state_of(s->editor).is_save_as_pending;
}

void lv_reload_step(lv_session *s) {
    lv_task *exporting = &s->world_export.task;
    if (lv_task_collect(exporting) && s->dialog != LV_WORLD_EXPORT_DIALOG)
        lv_session_check(s, exporting->ok, &exporting->err);
    if (exporting->is_running) // it reads the world and its inputs
        return;
    lv_error err;
    const double earlier_notice = s->notice.end;
    const unsigned long revision = s->revision;
    const lv_reload_result result = lv_hot_reload_collect(&s->hot_reload, &err);
    const bool is_replaced = s->revision != revision;
    if (result && s->notice.is_error && s->notice.end == earlier_notice) // the error was about the old world
        s->notice = (lv_notice){0};
    if (result)
        handle_result(s, result, &err);
    if (is_replaced) {
        lv_workbench_resume(s, true);
        lv_title_name_world(s);
    }
    if (!lv_hot_reload_opening(&s->hot_reload))
        apply_scale(s);
    if (!lv_hot_reload_opening(&s->hot_reload) && has_editor_scale(s))
        lv_additions_apply(s);
    if (!lv_hot_reload_opening(&s->hot_reload))
        apply_scale(s);
    if (s->wants_save && !lv_reload_is_behind(s))
        lv_documents_save(s);
    if (lv_seconds_now() >= s->next_poll) {
        lv_hot_reload_poll(&s->hot_reload);
        s->next_poll = lv_seconds_now() + POLL_INTERVAL;
    }
}
