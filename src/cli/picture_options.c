#include "cli/picture_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "draw/framing.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

#define SMALLEST_TOP 0.001 // metres

static bool is_side(double pixels) {
    return pixels >= 1 && pixels <= LV_IMAGE_MAX_SIDE && pixels == floor(pixels);
}

static bool read_size(const lv_args *args, lv_stage_options *stage, lv_error *err) {
    double sides[2] = {DEFAULT_WIDTH, DEFAULT_HEIGHT};
    if (args->values[LV_OPT_SIZE]) {
        char text[64];
        snprintf(text, sizeof text, "%s", args->values[LV_OPT_SIZE]);
        char *by = strpbrk(text, "xX");
        if (by)
            *by = ',';
        if (lv_text_numbers(text, sides, 2) != 2 || !is_side(sides[0]) || !is_side(sides[1]))
            return lv_args_reject(args, LV_OPT_SIZE, "each from 1 to 8192 pixels", err);
    }
    stage->width = (int)sides[0];
    stage->height = (int)sides[1];
    return true;
}

static bool read_quality(const lv_args *args, lv_stage_options *stage, lv_error *err) {
    const char *name = args->values[LV_OPT_QUALITY];
    for (lv_quality_level level = 0; name && level < LV_QUALITY_COUNT; level++)
        if (lv_text_same(name, lv_quality_preset(level)->name))
            stage->quality = lv_quality_preset(level);
    return !name || stage->quality || lv_args_reject(args, LV_OPT_QUALITY, "which is low, medium or high", err);
}

static bool read_hidden(const lv_args *args, lv_kinds *hidden, lv_error *err) {
    lv_kinds shown = LV_ALL_KINDS;
    if (args->values[LV_OPT_ONLY] && !lv_kinds_parse(args->values[LV_OPT_ONLY], &shown, err)) {
        lv_error_prefix(err, "--only");
        return false;
    }
    *hidden = LV_ALL_KINDS & ~shown;
    return true;
}

static bool read_fov(const lv_args *args, double *fov, lv_error *err) {
    *fov = LV_DEFAULT_FOV;
    return !args->values[LV_OPT_FOV] ||
           (lv_text_number(args->values[LV_OPT_FOV], fov) && *fov >= 0.01 && *fov <= 179) ||
           lv_args_reject(args, LV_OPT_FOV, "from 0.01 to 179", err);
}

static bool read_top(const lv_args *args, lv_camera *camera, lv_error *err) {
    camera->is_top = true;
    if (!lv_args_rect(args, LV_OPT_TOP, &camera->region, err))
        return false;
    const lv_vec2 size = lv_vec2_sub(camera->region.max, camera->region.min);
    return lv_min(size.x, size.y) >= SMALLEST_TOP || lv_args_reject(args, LV_OPT_TOP, "at least 1 mm each way", err);
}

static bool read_eye(const lv_args *args, lv_camera *camera, lv_error *err) {
    double e[3], l[3];
    if (!lv_args_numbers(args, LV_OPT_EYE, e, 3, err) || !lv_args_numbers(args, LV_OPT_LOOK, l, 3, err))
        return false;
    const lv_vec3 eye = {e[0], e[1], e[2]}, look = {l[0], l[1], l[2]};
    *camera = lv_camera_looking(eye, look, camera->fov);
    return lv_vec3_distance(eye, look) > 0 || LV_FAIL(err, LV_ERROR_USAGE, "--eye and --look are the same point");
}

// The cameras that can be placed without the world.
static bool read_camera(const lv_args *args, lv_camera *camera, lv_error *err) {
    const bool has_eye = args->values[LV_OPT_EYE], has_top = args->values[LV_OPT_TOP], has_at = args->values[LV_OPT_AT];
    if (has_eye != (args->values[LV_OPT_LOOK] != NULL))
        return LV_FAIL(err, LV_ERROR_USAGE, "--eye and --look go together");
    if (has_eye + has_top + has_at > 1)
        return LV_FAIL(err, LV_ERROR_USAGE, "give only one of --at, --eye and --top");
    if (has_top && args->values[LV_OPT_FOV])
        return LV_FAIL(err, LV_ERROR_USAGE, "--top is orthographic, and so has no --fov");
    return read_fov(args, &camera->fov, err) && (!has_top || read_top(args, camera, err)) &&
           (!has_eye || read_eye(args, camera, err));
}

static bool frame_place(const lv_call *call, lv_camera *camera, lv_error *err) {
    const char *place = call->args.values[LV_OPT_AT];
    lv_focus focus;
    if (place ? lv_places_find(call->world, place, &focus, err) : lv_places_home(call->world, &focus, err)) {
        *camera = lv_frame_focus(call->world, &focus, camera->fov);
        return true;
    }
    lv_error_prefix(err, "%s", lv_call_world_path(call, 0));
    return false;
}

bool lv_picture_request_read(lv_call *call, lv_picture_request *request, lv_error *err) {
    const lv_args *args = &call->args;
    *request = (lv_picture_request){.no_nudge = args->values[LV_OPT_NO_NUDGE] != NULL,
                                    .stage.no_clip_control = getenv("LANDVIEW_NO_CLIP_CONTROL") != NULL};
    return read_size(args, &request->stage, err) && read_quality(args, &request->stage, err) &&
           read_hidden(args, &request->hidden, err) && read_camera(args, &request->camera, err) &&
           lv_call_open_world(call, 0, err) &&
           (args->values[LV_OPT_EYE] || args->values[LV_OPT_TOP] || frame_place(call, &request->camera, err));
}
