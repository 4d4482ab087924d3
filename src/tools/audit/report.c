#include "tools/audit/report.h"

#include <stdlib.h>
#include <string.h>

#include "formats/image/save.h"
#include "os/output.h"
#include "tools/audit/page.h"
#include "world/placement.h"

#define PAGE_PATH "index.html"

#define FOV 45.0                       // degrees. A view in a room uses the default, or it would show too little
#define MAX_PLAN_WITH_INSTANCES 4000.0 // metres. On a wider plan, instances would be too small to see

// Returns a path in the report's folder, and creates the folders above it. The caller frees it. NULL on failure.
static char *output_path(const char *folder, const char *name, const lv_inputs *inputs, lv_error *err) {
    char *path = lv_path_join(folder, name);
    if (!path)
        lv_out_of_memory(err);
    else if (lv_inputs_include(inputs, path))
        lv_error_set(err, LV_ERROR_USAGE, "%s: is being read, so the report will not replace it", path);
    else if (!lv_output_is_clear(path, strlen(path) - strlen(name), true))
        lv_error_set(err, LV_ERROR_USAGE, "%s: a link or a folder is in its way; give the report another folder", path);
    else if (lv_output_make_folders(path, err))
        return path;
    free(path);
    return NULL;
}

bool lv_report_prepare(const char *folder, const lv_inputs *inputs, lv_error *err) {
    if (lv_path_exists(folder) && !lv_path_is_folder(folder))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is a file, and the report needs a folder", folder);
    char *path = output_path(folder, PAGE_PATH, inputs, err);
    const bool ok = path != NULL;
    free(path);
    return ok;
}

static bool save_view(const lv_report *report, lv_render_session *session, lv_view view, lv_frame_options options,
                      const char *name, lv_error *err) {
    options.quality = session->options.quality;
    options.time_of_day = LV_DEFAULT_TIME_OF_DAY;
    char *path = output_path(report->folder, name, report->inputs, err);
    const lv_draw_list *list = path ? lv_frame_build(session->frame_builder, &view, &options, err) : NULL;
    lv_capture capture = {0};
    const bool ok = list && lv_renderer_capture(session->renderer, list, (lv_draw_options){0}, &capture, err) &&
                    lv_save_png(path, &capture.image, err);
    lv_capture_free(&capture);
    free(path);
    return ok;
}

static bool save_plan(const lv_report *report, lv_render_session *session, lv_rect *square, lv_error *err) {
    const lv_rect all = lv_aabb_rect(lv_world_bounds(report->list->world));
    const lv_rect part = lv_rect_intersection(report->region, all), shown = lv_rect_is_empty(part) ? all : part;
    const lv_vec2 middle = lv_vec2_lerp(shown.min, shown.max, 0.5), size = lv_vec2_sub(shown.max, shown.min);
    const double side = lv_max(1, lv_max(size.x, size.y));
    *square = lv_rect_grow((lv_rect){middle, middle}, side / 2);
    return save_view(report, session,
                     lv_view_of(&(lv_camera){.is_top = true, .region = *square}, LV_PLAN_SIDE, LV_PLAN_SIDE),
                     (lv_frame_options){.no_instances = side > MAX_PLAN_WITH_INSTANCES}, LV_PLAN_PATH, err);
}

static bool save_finding(const lv_report *report, lv_render_session *session, size_t index, lv_camera *camera,
                         lv_error *err) {
    const lv_finding *finding = &report->list->findings.items[index];
    char name[64];
    snprintf(name, sizeof name, LV_SCREENSHOT_PATH, index + 1);
    *camera = lv_finding_camera(report->list->world, finding, finding->room ? LV_DEFAULT_FOV : FOV);
    lv_frame_options options = {.eye = {finding->room ? LV_IN_ROOM : LV_OUTDOORS, finding->room}};
    const bool ok =
        (lv_finding_outline(finding, &options.debug_draw.lines) || lv_out_of_memory(err)) &&
        save_view(report, session, lv_view_of(camera, LV_SCREENSHOT_WIDTH, LV_SCREENSHOT_HEIGHT), options, name, err);
    free(options.debug_draw.lines.items);
    return ok;
}

bool lv_report_write(const lv_report *report, lv_render_session *session, lv_error *err) {
    const lv_findings *findings = &report->list->findings;
    lv_camera cameras[LV_MAX_SCREENSHOTS];
    char title[LV_FINDING_NAME_SIZE];
    lv_finding_copy_text(title, sizeof title, report->title);
    lv_page page = {.title = title,
                    .list = report->list,
                    .agreement = report->agreement,
                    .shows_landblocks = lv_finding_list_shows_landblocks(report->list),
                    .cameras = cameras};
    const size_t images = lv_page_allocate_screenshots(&page);
    size_t seen[LV_FINDING_TYPES] = {0}, taken = 0;
    bool ok = save_plan(report, session, &page.plan, err);
    for (size_t i = 0; ok && i < findings->count; i++) {
        const lv_finding_type type = findings->items[i].type;
        if (seen[type]++ >= page.screenshot_counts[type])
            continue;
        report->progress(report->context, (double)taken / (double)images);
        ok = save_finding(report, session, i, &cameras[taken++], err);
    }
    char *path = ok ? output_path(report->folder, PAGE_PATH, report->inputs, err) : NULL;
    ok = path && lv_output_save(path, lv_page_write, &page, err);
    free(path);
    return ok;
}
