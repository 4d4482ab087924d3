#include "viewer/viewer.h"

#include <stdlib.h>

#include "os/thread.h"
#include "viewer/audit_panel.h"
#include "viewer/changes.h"
#include "viewer/frame.h"
#include "viewer/input.h"
#include "viewer/navigation.h"
#include "viewer/portals.h"
#include "viewer/reload.h"
#include "viewer/settings/config_file.h"
#include "viewer/subject_view.h"
#include "visibility/framing.h"

// Seconds.
#define MAX_STEP 1.0     // a longer gap between frames is a stall, and must not throw the camera across the map
#define FIRST_STEP 0.016 // for a key that has just woken the window
#define IDLE_WAIT 0.15   // between checks of the world's files
#define SHORT_WAIT 0.01  // between checks on another thread's work
#define MIN_WAIT 0.001   // which SDL counts in

#define PROGRESS_STEP 0.01

static bool shows_motion(const lv_session *s) {
    return !s->is_still && !isnan(s->drawn_step) &&
           !(SDL_GetWindowFlags(lv_context_window(s->render.context)) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

static double time_to_wait(const lv_session *s, bool has_drawn) {
    if (has_drawn || s->needs_redraw || s->audit_panel.scan)
        return 0;
    const bool awaits_thread = lv_hot_reload_opening(&s->hot_reload) || s->map_job.task.is_running ||
                               s->world_export.task.is_running || lv_workbench_task(&s->workbench, &(const char *){0});
    const double wait = awaits_thread ? SHORT_WAIT : IDLE_WAIT;
    const double to_next_step = (s->drawn_step + 1) / LV_STEPS_PER_SECOND - s->frame.clock;
    return shows_motion(s) ? lv_clamp(to_next_step + MIN_WAIT, MIN_WAIT, wait) : wait;
}

static void run_clock(lv_session *s, double seconds) {
    s->frame.clock += s->is_still ? 0 : seconds;
    s->needs_redraw |= shows_motion(s) && lv_clock_step(s->frame.clock) != s->drawn_step;
}

// Frames take time from the building of overviews, so the view that waits for them is redrawn only as they advance.
static void follow_overviews(lv_session *s) {
    const lv_heightfield *heightfield = &lv_world_terrain(s->hot_reload.world)->heightfield;
    const double progress = heightfield->pager ? heightfield->pager->progress(heightfield->source) : 1;
    if (progress < 1 && fabs(progress - s->overview_progress) < PROGRESS_STEP)
        return;
    s->needs_redraw |= s->blocked > 0;
    s->overview_progress = progress;
}

static void advance(lv_session *s, const lv_input *input, double seconds) {
    lv_error err;
    if (lv_seconds_now() > s->notice.end)
        s->notice = (lv_notice){0};
    lv_reload_step(s);
    follow_overviews(s);
    lv_audit_panel_update(s);
    lv_workbench_update(s);
    if (!lv_navigation_step(s, &input->flight, input->jump, seconds, &err))
        lv_session_report_frame_error(s, &err);
    if (s->needs_redraw) {
        lv_portals_follow_walker(s);
        lv_pointer_update_drag(s);
    }
}

// Reuses the last image of the world if only the panels have changed.
static void present(lv_session *s, lv_gui *gui) {
    if (s->stats.pending && lv_seconds_now() < s->hold_end)
        return;
    const lv_view view = lv_session_view(s);
    lv_renderer_present(s->render.renderer, view.width, view.height);
    lv_gui_draw(gui);
    SDL_GL_SwapWindow(lv_context_window(s->render.context));
}

// Once everything has loaded and nothing in view moves, an idle window draws nothing, and wakes only to check its
// files.
static bool run_main_loop(lv_session *s, lv_panels *panels, long frames, lv_error *err) {
    lv_input input = {0};
    bool has_drawn = true;
    double last_step = lv_seconds_now();
    for (long drawn = 0; !frames || drawn < frames; drawn += has_drawn) {
        lv_input_poll(&input, s, panels, time_to_wait(s, has_drawn));
        if (s->should_quit)
            break;
        const double start = lv_seconds_now();
        advance(s, &input, has_drawn ? lv_min(start - last_step, MAX_STEP) : FIRST_STEP);
        run_clock(s, lv_min(start - last_step, MAX_STEP));
        last_step = start;
        has_drawn = s->needs_redraw || frames;
        if (has_drawn)
            lv_frame_draw(s);
        lv_panels_update(panels);
        lv_pointer_set_on_view(s, SDL_GetMouseFocus() && !lv_gui_has_pointer(panels->gui));
        if (has_drawn || input.is_exposed || lv_gui_has_changed(panels->gui))
            present(s, panels->gui);
        if (has_drawn)
            s->frame_seconds = lv_seconds_now() - start;
        lv_title_update(s);
    }
    lv_paths_free(&input.dropped);
    *err = s->frame_error;
    return !frames || !s->frame_error.code; // a run with a frame limit is a test, so a frame error fails it
}

// An orthographic camera cannot fly, so it is replaced by a perspective one high above the middle of its region.
static lv_camera perspective_camera(const lv_world *world, lv_camera camera) {
    if (!camera.is_top)
        return camera;
    const lv_vec2 middle = lv_vec2_lerp(camera.region.min, camera.region.max, 0.5);
    const lv_vec2 half = lv_vec2_sub(camera.region.max, middle);
    const double height = lv_max(half.x, half.y) / tan(lv_radians(LV_DEFAULT_FOV) / 2);
    return (lv_camera){.eye = {middle.x, middle.y, lv_world_height_or(world, middle, 0) + height},
                       .pitch = -90,
                       .fov = LV_DEFAULT_FOV};
}

static bool open_window(lv_session *s, const lv_render_request *request, bool starts_walking, lv_error *err) {
    s->start = (lv_viewpoint){perspective_camera(s->hot_reload.world, request->camera), request->frame.eye.room};
    s->pending_world.fov = s->start.camera.fov;
    lv_navigation_to(s, s->start);
    s->frame = request->frame;
    s->frame.subject = NULL; // until the panels are open
    lv_render_request first = {request->session, s->start.camera, .frame = request->frame};
    first.session.window_title = lv_world_display_name(s->hot_reload.path);
    first.session.quality = request->session.quality ? request->session.quality : s->settings.quality;
    const bool ok = (!starts_walking || lv_player_start_walking(&s->player, s->start.camera.eye, s->start.room, err)) &&
                    lv_render_session_open(&s->render, s->hot_reload.world, &first, err);
    s->frame.quality = s->render.options.quality;
    return ok;
}

// The world gets a first view of its own, to return to.
static bool start_with_subject(lv_session *s, const lv_render_request *request, bool keeps_camera, lv_error *err) {
    const lv_camera asked = s->start.camera;
    const lv_subject *given = request->frame.subject;
    lv_subject subject = *given;
    lv_focus home;
    subject.instances = (lv_instances){0};
    bool ok = lv_home_find(s->hot_reload.world, &home, err);
    for (size_t i = 0; ok && i < given->instances.count; i++)
        ok = LV_PUSH(&subject.instances, given->instances.items[i]) || lv_out_of_memory(err);
    if (ok) {
        s->pending_world.fov = keeps_camera ? asked.fov : LV_DEFAULT_FOV;
        s->start = (lv_viewpoint){lv_frame_focus(s->hot_reload.world, &home, s->pending_world.fov)};
        lv_navigation_to(s, s->start);
        s->frame.debug_draw.is_sliced = false;
        lv_subject_view_show(s, &subject);
        s->frame.debug_draw.is_sliced = request->frame.debug_draw.is_sliced;
        s->flight.camera = keeps_camera ? asked : s->flight.camera;
    }
    lv_subject_free(&subject);
    return ok;
}

static bool start_tools(lv_session *s, const lv_render_request *request, const lv_viewer_options *options,
                        lv_error *err) {
    return (!request->frame.subject || start_with_subject(s, request, options->has_camera, err)) &&
           (!options->other_version || lv_changes_begin(s, options->other_version, err)) &&
           (!options->heights ||
            lv_audit_panel_compare(s, options->heights, options->height_options, options->tolerance, err));
}

bool lv_viewer_run(lv_world *world, const char *path, const lv_open_options *options, const lv_render_request *request,
                   lv_viewer_options viewer_options, lv_error *err) {
    lv_session s = {.no_nudge = request->no_nudge,
                    .is_still = viewer_options.starts_still,
                    .is_fixed_size = viewer_options.is_fixed_size,
                    .drawn_step = NAN,
                    .spawns.is_in_portal = true,
                    .pending_world.render = request->session,
                    .model = "builtin:cottage",
                    .model_kind = LV_KIND_BUILDING,
                    .warning_log = viewer_options.warning_log,
                    .has_panels = true,
                    .rebinding = LV_NO_ACTION};
    lv_panels panels = {0};
    lv_user_settings_load(&s.settings, lv_config_path("settings.json"), options->log);
    bool ok = lv_reload_begin(&s, world, path, options, err) &&
              open_window(&s, request, viewer_options.starts_walking, err) && lv_panels_open(&panels, &s, err);
    if (ok && request->shows_whole_map && !viewer_options.starts_walking) { // the panels' size is known only now
        s.start.camera = lv_navigation_whole_map(&s);
        lv_navigation_to(&s, s.start);
    }
    ok = ok && start_tools(&s, request, &viewer_options, err) && run_main_loop(&s, &panels, viewer_options.frames, err);
    lv_panels_close(&panels);
    lv_frame_pipeline_free(&s.pipeline);
    lv_render_session_close(&s.render);
    lv_reload_end(&s);
    lv_user_settings_free(&s.settings);
    free(s.frame.debug_draw.lines.items);
    free(s.labels.items);
    return ok;
}
