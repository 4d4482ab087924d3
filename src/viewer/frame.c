#include "viewer/frame.h"

#include <SDL.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/text.h"
#include "editor/handles.h"
#include "formats/image/save.h"
#include "layers/dat/dat_world.h"
#include "os/path.h"
#include "tools/map/legend.h"
#include "viewer/browser.h"
#include "viewer/changes.h"
#include "viewer/debug_shapes.h"
#include "viewer/documents.h"
#include "viewer/road_tool.h"
#include "viewer/subject_view.h"
#include "world/placement.h"

#define DEFAULT_CONTOUR_COUNT 40.0 // from the lowest ground to the highest
#define REST_DELAY 0.1             // seconds. A slow drag of the mouse does not move the camera in every frame
#define BAND_STYLE ((lv_debug_line){.colour = {255, 255, 255, 255}, .width = 1.5F, .is_on_top = true})

static double default_contour_step(const lv_world *world) {
    double lowest, highest;
    lv_world_height_range(world, &lowest, &highest);
    return lv_round_number(lv_max((highest - lowest) / DEFAULT_CONTOUR_COUNT, 0.01));
}

static bool outline_layers(lv_session *s, lv_debug_lines *lines) {
    const lv_vec3 eye = s->flight.camera.eye;
    return lv_measurement_outline(&s->measurement, s->hot_reload.world, lines) && lv_changes_outline(s, lines) &&
           (!s->shows_collision || lv_outline_collision(&s->player.collision, eye, s->frame.eye.room, lines)) &&
           (!s->shows_cutouts || lv_outline_cutouts(&s->player.collision, eye, lines));
}

// The band is drawn a metre in front of the eye.
static bool outline_band(const lv_session *s, const lv_view *view, lv_debug_lines *lines) {
    const lv_vec2 a = s->pressed_pixel, b = s->pointer, pixels[] = {a, {b.x, a.y}, b, {a.x, b.y}};
    lv_vec3 corners[LV_COUNT(pixels)];
    for (size_t i = 0; i < LV_COUNT(pixels); i++) {
        const lv_pick_ray ray = lv_pick_ray_through(view, pixels[i]);
        corners[i] =
            lv_world_to_terrain(s->hot_reload.world, lv_vec3_add(ray.origin, lv_vec3_normalise(ray.direction)));
    }
    return lv_debug_lines_add_loop(lines, BAND_STYLE, corners, LV_COUNT(corners));
}

static bool outline_selection(lv_session *s, lv_debug_lines *lines) {
    const lv_editor_state state = lv_editor_state_of(s->editor);
    const lv_view view = lv_session_view(s);
    const bool is_road = state.object && lv_scene_object_is_road(state.object);
    return (is_road || lv_outline_pick(&s->player.collision, &state.selection, lines)) &&
           lv_handles_outline(s->editor, &view, s->hovered, lines) && lv_road_tool_outline(s, lines) &&
           (!s->has_band || outline_band(s, &view, lines)) &&
           (!s->audit_panel.current ||
            lv_finding_outline(&s->audit_panel.findings.items[s->audit_panel.current - 1], lines));
}

static bool set_frame_options(lv_session *s, bool is_streamed, bool is_screenshot, lv_error *err) {
    lv_debug_draw *debug_draw = &s->frame.debug_draw;
    debug_draw->lines.count = 0;
    lv_debug_lines *lines = &debug_draw->lines;
    if (!(s->frame.subject ? lv_subject_view_outline(s, is_screenshot, lines)
                           : outline_layers(s, lines) && (is_screenshot || outline_selection(s, lines))))
        return lv_out_of_memory(err);
    if (debug_draw->overlays & LV_OVERLAY_CONTOURS && debug_draw->contour_step == 0)
        debug_draw->contour_step = default_contour_step(s->hot_reload.world);
    s->frame.dynamic = s->player.balls;
    s->frame.is_streamed = is_streamed;
    s->frame.streams_pages = !is_screenshot || s->blocked;
    return true;
}

// An unused path in the user's pictures folder, or else in the working directory. NULL when memory ran out.
static char *screenshot_path(void) {
    char *folder = lv_user_folder(LV_FOLDER_PICTURES), *path = NULL, time_of_day[32], name[64];
    const time_t now = time(NULL);
    strftime(time_of_day, sizeof time_of_day, "%Y%m%d-%H%M%S", localtime(&now));
    for (int number = 1; number == 1 || (path && lv_path_exists(path)); number++) {
        snprintf(name, sizeof name, "landview-%s-%d.png", time_of_day, number);
        free(path);
        path = lv_path_join(folder && lv_path_is_folder(folder) ? folder : ".", name);
    }
    free(folder);
    return path;
}

// Waits for streaming to finish, though not for overviews, and leaves out the selection's outline.
static void save_screenshot(lv_session *s) {
    lv_error err;
    lv_capture capture = {0};
    char *path = screenshot_path();
    const lv_view view = lv_session_view(s);
    const lv_draw_list *list =
        set_frame_options(s, false, true, &err) && lv_render_session_add_distant_land(&s->render, true, &err)
            ? lv_frame_build(s->render.frame_builder, &view, &s->frame, &err)
            : NULL;
    const bool ok = list && (path || lv_out_of_memory(&err)) &&
                    lv_renderer_capture(s->render.renderer, list, (lv_draw_options){s->no_nudge}, &capture, &err) &&
                    (list->surface != LV_SURFACE_ELEVATION || list->has_subject ||
                     lv_legend_draw(s->hot_reload.world, &capture.image, &err)) &&
                    lv_credit_draw(s->hot_reload.world, &capture.image, &err) &&
                    lv_save_png(path, &capture.image, &err);
    if (lv_session_check(s, ok, &err))
        lv_session_notify(s, "Saved %s", path);
    lv_capture_free(&capture);
    free(path);
}

static bool is_camera_moving(lv_session *s) {
    const lv_camera *now = &s->flight.camera, *last = &s->last_camera;
    if (last->fov == 0)
        s->rest_time = 0;
    else if (lv_vec3_distance(now->eye, last->eye) > 0 || now->heading != last->heading || now->pitch != last->pitch ||
             now->fov != last->fov)
        s->rest_time = lv_seconds_now() + REST_DELAY;
    s->last_camera = *now;
    return lv_seconds_now() < s->rest_time;
}

void lv_frame_draw(lv_session *s) {
    lv_error err;
    if (s->wants_screenshot)
        save_screenshot(s);
    if (s->is_edited)
        lv_frame_pipeline_flush(&s->pipeline);
    const bool has_options = set_frame_options(s, !s->is_edited, false, &err);
    const lv_frame_request request = {
        lv_session_view(s), s->frame, {s->no_nudge, .is_streamed = true}, is_camera_moving(s), s->is_fixed_size};
    s->wants_screenshot = s->is_edited = s->needs_redraw = false;
    lv_drawn_frame drawn;
    if (!has_options || !lv_frame_pipeline_draw(&s->pipeline, &s->render, &request, &drawn, &err)) {
        lv_session_report_frame_error(s, &err);
        return;
    }
    const lv_draw_list *list = drawn.list;
    s->frame.eye = drawn.eye;
    s->needs_redraw = request.is_moving;
    if (!list)
        return;
    s->drawn_scale = drawn.scale;
    s->drawn_step = list->is_moving ? list->step : NAN;
    s->labels.count = 0;
    if (!s->hides_labels && !list->has_subject && lv_labels_exist(s->hot_reload.world) &&
        !lv_labels_of_frame(&s->player.collision, list, &s->frame, &s->labels))
        lv_session_check(s, lv_out_of_memory(&err), &err);
    s->surface = list->surface;
    s->stats = drawn.stats;
    s->max_pending = s->stats.pending && s->max_pending > s->stats.pending ? s->max_pending : s->stats.pending;
    s->blocked = list->blocked;
    s->needs_redraw |= s->stats.pending > s->blocked;
}

// ---- The title

enum { TITLE_SIZE = 1024 + LV_MESSAGE_SIZE, PART_SIZE = 256 };

const char *lv_world_display_name(const char *path) {
    if (strstr(path, LV_PATH_LIST_SEPARATOR))
        return "several files";
    return *lv_path_name(path) ? lv_path_name(path) : path;
}

// The last two names of a path, since every copy of the game is in a folder of the same name.
static const char *last_two_names(const char *path) {
    const char *start = lv_path_name(path);
    if (start > path + 1)
        start--;
    while (start > path && !strchr("/\\", start[-1]))
        start--;
    return start;
}

void lv_title_name_world(lv_session *s) {
    const lv_dat_database *database =
        lv_scene_of(s->hot_reload.world)->path ? NULL : lv_dat_database_of(s->hot_reload.world);
    char *path = database ? lv_path_absolute(s->hot_reload.path) : NULL, iterations[64];
    *s->world_name = '\0';
    lv_text_append(s->world_name, sizeof s->world_name - sizeof iterations,
                   path ? last_two_names(path) : lv_world_display_name(s->hot_reload.path));
    free(path);
    if (!database)
        return;
    const lv_dat_files *files = &database->files;
    snprintf(iterations, sizeof iterations, files->portal ? " (cell %u, portal %u)" : " (cell %u)",
             lv_dat_iteration_of(files->cell), files->portal ? lv_dat_iteration_of(files->portal) : 0);
    lv_text_append(s->world_name, sizeof s->world_name, iterations);
}

// Each part is truncated to PART_SIZE, so that a long name cannot push out the rest.
LV_PRINTF(2) static void append(char *title, const char *format, ...) {
    char part[TITLE_SIZE], truncated[PART_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    lv_text_append(truncated, sizeof truncated, part);
    lv_text_append(title, TITLE_SIZE, truncated);
}

static void append_camera(char *title, const lv_session *s) {
    const lv_camera *c = &s->flight.camera;
    const double speed = s->player.is_walking ? LV_WALKING_SPEED : s->flight.speed;
    append(title, " | eye %.1f,%.1f,%.1f | heading %.0f pitch %.0f", c->eye.x, c->eye.y, c->eye.z, c->heading,
           c->pitch);
    append(title, " | %.*f m/s | nudge %s (%s)", speed < 10 ? 2 : 0, speed, s->no_nudge ? "off" : "on",
           lv_keys_label(&s->settings.keys, LV_DO_NUDGE).text);
    append(title, " | %02d:%02d", lv_session_minute(s) / 60, lv_session_minute(s) % 60);
    if (s->frame.eye.state == LV_IN_ROOM)
        append(title, " | room 0x%08X", s->frame.eye.room);
    if (s->player.is_walking)
        append(title, " | walking (%s)", lv_keys_label(&s->settings.keys, LV_DO_WALK).text);
    if (s->player.balls.count)
        append(title, " | balls %zu %s (%s)", s->player.balls.count,
               lv_bodies_are_moving(&s->player.bodies) ? "moving" : "resting",
               lv_keys_label(&s->settings.keys, LV_DO_THROW).text);
}

static void append_selection(char *title, const lv_editor_state *editing) {
    const lv_scene_object *object = editing->object;
    const lv_instance *instance = &editing->selection.instance;
    append(title, " | %s ", editing->is_placing ? "placing" : editing->is_dragging ? "dragging" : "selected");
    if (editing->count > 1)
        append(title, "%zu items", editing->count);
    else if (object && lv_scene_object_is_road(object))
        append(title, "road of %zu points", object->point_count);
    else if (object)
        append(title, "%s %s at %.1f,%.1f", lv_kind_name(object->kind), object->name ? object->name : object->model,
               instance->transform.origin.x, instance->transform.origin.y);
    else
        append(title, "%s%s%s", lv_kind_name(editing->selection.kind), instance->name ? " " : "",
               instance->name ? instance->name : "");
}

static void append_editing(char *title, const lv_session *s) {
    const lv_editor_state editing = lv_editor_state_of(s->editor);
    if (editing.selection.kind != LV_KIND_SKY)
        append_selection(title, &editing);
    if (s->road_tool.is_on)
        append(title, " | drawing a road");
    if (s->measurement.is_on)
        append(title, " | measured %.2f m, rise %.2f m", lv_measurement_totals(&s->measurement).distance,
               lv_measurement_totals(&s->measurement).rise);
    if (s->audit_panel.current)
        append(title, " | finding %zu of %zu", s->audit_panel.current, s->audit_panel.findings.count);
    if (lv_documents_is_unsaved(s))
        append(title, s->dialog == LV_UNSAVED_DIALOG ? " | unsaved: save?" : " | unsaved");
}

static void append_workbench(char *title, const lv_session *s) {
    const lv_browser *browser = &s->workbench.browser;
    const lv_page *page = browser->is_open ? lv_browser_page(browser) : NULL;
    const char *label;
    if (s->frame.subject)
        append(title, " | alone %s", s->frame.subject->name);
    if (page && page->item.key.id)
        append(title, " | %s", lv_record_title(&lv_dat_database_of(s->hot_reload.world)->files, page->item.key).text);
    else if (page && page->item.wcid)
        append(title, " | wcid %u", page->item.wcid);
    else if (page && *page->query)
        append(title, " | %zu match%s", browser->matches.count, browser->matches.count == 1 ? "" : "es");
    if (page && browser->uses.state == LV_USES_FOUND)
        append(title, " | use %zu of %zu", browser->uses.current, browser->uses.total);
    if (s->workbench.changes.is_complete)
        append(title, " | %zu changed landblocks", s->workbench.changes.blocks.count);
    if (lv_workbench_task(&s->workbench, &label))
        append(title, " | %s", label);
}

void lv_title_update(const lv_session *s) {
    char title[TITLE_SIZE] = "";
    append(title, "landview: %s", s->world_name);
    append_camera(title, s);
    append_editing(title, s);
    append_workbench(title, s);
    if (lv_hot_reload_opening(&s->hot_reload))
        append(title, " | opening %s", lv_world_display_name(lv_hot_reload_opening(&s->hot_reload)));
    else if (s->stats.pending)
        append(title, " | loading %zu", s->stats.pending);
    if (s->world_export.task.is_running)
        append(title, " | exporting");
    if (s->overview_progress < 1)
        append(title, " | overviews %.0f%%", floor(100 * s->overview_progress));
    if (lv_session_error_text(s)) {
        append(title, " | error: ");
        lv_text_append(title, sizeof title, lv_session_error_text(s));
    }
    lv_text_make_printable(title);
    SDL_SetWindowTitle(lv_context_window(s->render.context), title); // which does nothing if it is the same
}
