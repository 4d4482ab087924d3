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
    lv_charting_stop(&s->charting);
    lv_review_outdate(&s->review);
}

static void pause_for_edit(void *context) {
    lv_session *s = context;
    stop_readers(s);
    lv_planner_pause(s->stage.planner);
    lv_renderer_pause(s->stage.renderer);
}

static void follow_edit(void *context, lv_rect on_land) {
    lv_session *s = context;
    lv_planner_forget(s->stage.planner, on_land);
    lv_player_set_world(&s->player, s->player.solids.world);
    s->revision++;
    s->is_stale = s->is_edited = true;
}

static bool prepare(void *context, lv_world *world, bool is_another, lv_error *err) {
    lv_arrival *a = &((lv_session *)context)->arrival;
    lv_focus home;
    a->is_another = is_another;
    if (!lv_props_make(&a->props, world, &a->stage, err) || (is_another && !lv_home_find(world, &home, err)))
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
    const bool is_another = world && s->arrival.is_another && !lv_editor_is_saved_as(s->editor, world);
    const bool ok =
        world && (!is_another || check_nothing_is_lost(s, err)) && lv_stage_set(&s->stage, &s->arrival.props, err);
    lv_props_free(&s->arrival.props);
    if (!ok)
        return false;
    stop_readers(s);
    if (s->is_rescaling)
        lv_travel_rescale(s, world);
    lv_player_set_world(&s->player, world);
    lv_error why;
    lv_session_check(s, lv_editor_follow(s->editor, is_another ? NULL : s->live.world, s->is_rescaling, &why), &why);
    s->keeps_camera = !is_another;
    s->revision++;
    s->hold_end = lv_seconds_now() + LONGEST_HOLD;
    return true;
}

// What stands for the world among bookmarks, for the caller to free. Each of a folder's dat files opens the same one.
static char *identify(const lv_session *s) {
    const lv_scene *scene = lv_world_scene(s->live.world);
    if (!scene->path && scene->terrain_kind == LV_TERRAIN_DEMO) {
        char name[32] = LV_DEMO;
        if (scene->options.has_island_seed)
            snprintf(name, sizeof name, LV_DEMO " %llu", (unsigned long long)scene->options.island_seed);
        return lv_text_copy(name);
    }
    const bool is_dat_file = !scene->path && scene->terrain_kind == LV_TERRAIN_DAT && !lv_path_is_folder(s->live.path);
    char *folder = is_dat_file ? lv_path_folder(s->live.path) : NULL;
    char *path = lv_path_absolute(folder ? folder : s->live.path);
    free(folder);
    return path;
}

static void greet_world(lv_session *s) {
    const lv_log log = s->live.options.log;
    lv_bookmarks_load(&s->bookmarks, lv_config_path("bookmarks.json"), identify(s), log);
    const char *name = s->bookmarks.world;
    lv_error ignored; // loading has warned of a damaged file, and a list of recent ones is not worth another word
    if (name && strcmp(s->live.path, LV_DEMO) != 0)
        lv_user_settings_remember(&s->settings, name, &ignored);
    s->openings++;
}

static void start_afresh(lv_session *s) {
    greet_world(s);
    lv_review_free(&s->review);
    s->start = (lv_viewpoint){s->arrival.home};
    if (s->keeps_camera)
        return;
    s->scale_state = LV_SCALE_SETTLED;
    s->wants_save = false;
    lv_player_clear_balls(&s->player);
    lv_travel_to(s, s->start);
    s->is_placing = s->plan.markup.is_sliced = false;
    s->plan.markup.contour_step = 0;
    s->plan.is_retail &= lv_world_source(s->live.world)->has_game_ids;
}

bool lv_following_begin(lv_session *s, lv_world *world, const char *path, const lv_open_options *options,
                        lv_error *err) {
    if (!lv_live_begin(&s->live, world, path, options, (lv_live_user){prepare, adopt, s}, err) ||
        !lv_player_begin(&s->player, world, err))
        return false;
    greet_world(s);
    s->scale = lv_world_scale_of(world);
    s->editor = lv_editor_open(&s->player.solids, (lv_editor_user){pause_for_edit, follow_edit, s}, err);
    return s->editor != NULL;
}

void lv_following_end(lv_session *s) {
    lv_charting_stop(&s->charting);
    lv_review_free(&s->review);
    lv_editor_close(s->editor);
    lv_player_end(&s->player);
    lv_bookmarks_free(&s->bookmarks);
    lv_live_end(&s->live);
    lv_allow_list_free(&s->allowed);
    free(s->pending_save_path);
    free(s->next_world);
}

static void take_news(lv_session *s, lv_live_news news, const lv_error *refusal) {
    if (news == LV_OPENED)
        start_afresh(s);
    if (!lv_session_check(s, news != LV_REFUSED, refusal))
        lv_warn(s->live.options.log, "%s", refusal->message);
    if (news == LV_FOLLOWED && s->live.fault.code)
        lv_warn(s->live.options.log, "%s; the window keeps the world as it was", s->live.fault.message);
    if (news == LV_REFUSED)
        lv_editor_stay(s->editor, &s->live.options.changes);
    if (s->scale_state == LV_SCALE_SETTLED)
        s->scale = lv_world_scale_of(s->live.world);
    s->wants_save &= news != LV_REFUSED;
    s->is_rescaling = false;
    s->is_stale = true;
}

static bool has_scale_of_editor(const lv_session *s) {
    return lv_setting_changes_are_same(lv_editor_state_of(s->editor).changes, &s->live.options.changes);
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
    lv_open_options options = s->live.options;
    options.changes = *lv_editor_state_of(s->editor).changes;
    s->is_rescaling = lv_session_check(s, lv_live_reopen(&s->live, &options, &err), &err);
}

bool lv_following_is_behind(const lv_session *s) {
    return s->scale_state == LV_SCALE_WANTED || s->is_rescaling || !has_scale_of_editor(s) ||
           lv_editor_state_of(s->editor).is_becoming_another;
}

void lv_following_step(lv_session *s) {
    lv_error err;
    const double earlier_notice = s->notice.end;
    const lv_live_news news = lv_live_collect(&s->live, &err);
    if (news && s->notice.is_refusal && s->notice.end == earlier_notice) // it was about the world as it was
        s->notice = (lv_notice){0};
    if (news)
        take_news(s, news, &err);
    if (!lv_live_opening(&s->live))
        follow_scale(s);
    if (s->wants_save && !lv_following_is_behind(s))
        lv_documents_save(s);
    if (lv_seconds_now() >= s->next_poll) {
        lv_live_poll(&s->live);
        s->next_poll = lv_seconds_now() + POLL_STEP;
    }
}
