// The camera and rendering options, which `view`, `shot`, `drop` and `bench` share.
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "visibility/framing.h"
#include "world/places.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

#define MIN_TOP_VIEW_SIZE 0.001 // metres

static bool read_size(const lv_args *args, lv_render_session_options *session, lv_error *err) {
    session->width = DEFAULT_WIDTH;
    session->height = DEFAULT_HEIGHT;
    return lv_cli_read_size(args, &session->width, &session->height, err);
}

static bool read_quality(const lv_args *args, lv_render_session_options *session, lv_error *err) {
    const char *name = args->values[LV_OPT_QUALITY];
    session->quality = lv_quality_named(name);
    return !name || session->quality || lv_args_reject(args, LV_OPT_QUALITY, "which is low, medium or high", err);
}

static bool read_hidden_kinds(const lv_cli_context *cli, lv_kinds *hidden, lv_error *err) {
    lv_kinds shown;
    const bool ok = lv_cli_read_kinds(cli, &shown, err);
    *hidden = LV_ALL_KINDS & ~shown;
    return ok;
}

// Parses H:MM or HH:MM as a fraction of a day.
static bool read_time(const lv_args *args, double *time, lv_error *err) {
    const char *text = args->values[LV_OPT_TIME], *digits = "0123456789";
    const size_t hour_digits = strspn(text, digits);
    const char *minutes = text + hour_digits + 1;
    if (hour_digits >= 1 && hour_digits <= 2 && text[hour_digits] == ':' && strspn(minutes, digits) == 2 &&
        !minutes[2] && *minutes < '6') {
        const double fraction = (60 * strtod(text, NULL) + strtod(minutes, NULL)) / (24 * 60);
        *time = fmod(fraction, 1);
        if (fraction <= 1)
            return true;
    }
    return lv_args_reject(args, LV_OPT_TIME, "from 00:00 to 24:00", err);
}

static bool read_date(const lv_args *args, int *date, lv_error *err) {
    const char *text = args->values[LV_OPT_DATE], *form = "0000-00-00";
    bool has_form = strlen(text) == strlen(form);
    for (size_t i = 0; has_form && form[i]; i++)
        has_form = form[i] == '-' ? text[i] == '-' : text[i] >= '0' && text[i] <= '9';
    *date = has_form ? lv_date_of((int)strtol(text, NULL, 10), (int)strtol(text + 5, NULL, 10),
                                  (int)strtol(text + 8, NULL, 10))
                     : 0;
    return *date || lv_args_reject(args, LV_OPT_DATE, "a day that exists, such as 2024-06-21", err);
}

static bool read_surface(const lv_args *args, lv_surface *surface, lv_error *err) {
    const char *name = args->values[LV_OPT_SURFACE];
    if (name && args->values[LV_OPT_PLAIN])
        return LV_FAIL(err, LV_ERROR_USAGE, "give either --plain or --surface, not both");
    for (lv_surface each = LV_SURFACE_NATURAL; name && each < LV_SURFACES; each++)
        *surface = lv_text_equal_nocase(name, LV_SURFACE_NAMES[each]) ? each : *surface;
    *surface = args->values[LV_OPT_PLAIN] ? LV_SURFACE_NATURAL : *surface;
    return !name || *surface || lv_args_reject(args, LV_OPT_SURFACE, "which is natural, elevation or clay", err);
}

static bool read_time_of_day(const lv_args *args, lv_time_of_day *time_of_day, lv_error *err) {
    *time_of_day = LV_DEFAULT_TIME_OF_DAY;
    return (!args->values[LV_OPT_TIME] || read_time(args, &time_of_day->time, err)) &&
           (!args->values[LV_OPT_DATE] || read_date(args, &time_of_day->date, err)) &&
           lv_args_integer(args, LV_OPT_DAY, 0, INT32_MAX, &time_of_day->day, err);
}

// In retail mode the field of view depends on the aspect ratio, as it does in the game.
static double default_fov(const lv_render_request *request) {
    const double aspect = (double)request->session.width / request->session.height;
    return request->frame.is_retail ? 90 / lv_max(aspect - 0.1, 0.6) : LV_DEFAULT_FOV;
}

static bool read_top(const lv_args *args, lv_camera *camera, lv_error *err) {
    camera->is_top = true;
    if (!lv_args_rect(args, LV_OPT_TOP, &camera->region, err))
        return false;
    const lv_vec2 size = lv_vec2_sub(camera->region.max, camera->region.min);
    return lv_min(size.x, size.y) >= MIN_TOP_VIEW_SIZE ||
           lv_args_reject(args, LV_OPT_TOP, "at least 1 mm each way", err);
}

static bool read_eye(const lv_args *args, lv_camera *camera, lv_error *err) {
    double e[3], l[3];
    if (!lv_args_numbers(args, LV_OPT_EYE, e, 3, err) || !lv_args_numbers(args, LV_OPT_LOOK, l, 3, err))
        return false;
    const lv_vec3 eye = {e[0], e[1], e[2]}, look = {l[0], l[1], l[2]};
    *camera = lv_camera_look_at(eye, look, camera->fov);
    return lv_vec3_distance(eye, look) > 0 || LV_FAIL(err, LV_ERROR_USAGE, "--eye and --look are the same point");
}

// Reads --fov, --top, --eye and --look, which do not depend on the world. frame_place handles --at.
static bool read_camera(const lv_args *args, lv_camera *camera, lv_error *err) {
    const bool has_eye = args->values[LV_OPT_EYE], has_top = args->values[LV_OPT_TOP], has_at = args->values[LV_OPT_AT];
    if (has_eye != (args->values[LV_OPT_LOOK] != NULL))
        return LV_FAIL(err, LV_ERROR_USAGE, "--eye and --look must be given together");
    if (has_eye + has_top + has_at > 1)
        return LV_FAIL(err, LV_ERROR_USAGE, "give only one of --at, --eye and --top");
    if (has_top && args->values[LV_OPT_FOV])
        return LV_FAIL(err, LV_ERROR_USAGE, "--top is orthographic, and so has no --fov");
    return lv_args_real(args, LV_OPT_FOV, 0.01, 179, &camera->fov, err) && (!has_top || read_top(args, camera, err)) &&
           (!has_eye || read_eye(args, camera, err));
}

static bool frame_place(const lv_cli_context *cli, lv_render_request *request, lv_error *err) {
    const char *place = cli->args.values[LV_OPT_AT];
    const double aspect = (double)request->session.width / request->session.height;
    if (request->frame.subject && !place) {
        request->camera = lv_frame_subject(request->frame.subject, request->camera.fov, aspect);
        return true;
    }
    lv_focus focus;
    if (!(place ? lv_places_find(cli->world, place, &focus, err) : lv_home_find(cli->world, &focus, err))) {
        lv_error_prefix(err, "%s", lv_cli_world_path(cli, 0));
        return false;
    }
    request->shows_whole_map = focus.is_whole_map;
    request->camera = focus.is_whole_map ? lv_frame_whole_map(cli->world, request->camera.fov, aspect, 0)
                                         : lv_frame_focus(cli->world, &focus, request->camera.fov);
    request->frame.eye = (lv_room_location){focus.room ? LV_IN_ROOM : LV_OUTDOORS, focus.room};
    return true;
}

static bool check_world_options(const lv_cli_context *cli, lv_error *err) {
    if (cli->args.values[LV_OPT_DATE] && !lv_georeference_is_on_globe(lv_world_terrain(cli->world)->georeference))
        lv_warn(cli->log, "%s: has no latitude, so --date is not used", lv_cli_world_path(cli, 0));
    return lv_world_terrain(cli->world)->has_retail_mode ||
           !(cli->args.values[LV_OPT_RETAIL] || cli->args.values[LV_OPT_DAY]) ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: --retail and --day are only for dat files", lv_cli_world_path(cli, 0));
}

bool lv_cli_read_render_request(lv_cli_context *cli, lv_render_request *request, lv_error *err) {
    const lv_args *args = &cli->args;
    *request = (lv_render_request){.no_nudge = args->values[LV_OPT_NO_NUDGE] != NULL,
                                   .frame.clock = LV_DEFAULT_CLOCK,
                                   .frame.debug_draw.is_sliced = args->values[LV_OPT_SLICE] != NULL,
                                   .frame.is_retail = args->values[LV_OPT_RETAIL] != NULL,
                                   .session.is_plain = args->values[LV_OPT_PLAIN] != NULL,
                                   .session.no_extensions = getenv("LANDVIEW_NO_CLIP_CONTROL") != NULL};
    if (!read_size(args, &request->session, err))
        return false;
    request->camera.fov = default_fov(request);
    return read_quality(args, &request->session, err) && lv_cli_read_budget(args, &request->session.budget, err) &&
           read_hidden_kinds(cli, &request->frame.hidden, err) &&
           read_time_of_day(args, &request->frame.time_of_day, err) &&
           lv_args_real(args, LV_OPT_CLOCK, 0, LV_MAX_CLOCK, &request->frame.clock, err) &&
           lv_args_real(args, LV_OPT_SLICE, -LV_MAX_COORDINATE, LV_MAX_COORDINATE, &request->frame.debug_draw.slice,
                        err) &&
           read_surface(args, &request->frame.surface, err) && read_camera(args, &request->camera, err) &&
           lv_cli_open_world(cli, 0, err) && check_world_options(cli, err) &&
           lv_cli_read_subject(cli, &request->frame.subject, err) &&
           (args->values[LV_OPT_EYE] || args->values[LV_OPT_TOP] || frame_place(cli, request, err));
}
