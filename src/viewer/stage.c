#include "viewer/stage.h"

static const lv_quality *default_quality(const lv_context *context, bool has_window) {
    if (!lv_context_is_software(context))
        return lv_quality_preset(LV_QUALITY_HIGH);
    return lv_quality_preset(has_window ? LV_QUALITY_LOW : LV_QUALITY_MEDIUM);
}

bool lv_stage_open(lv_stage *stage, lv_world *world, const lv_stage_options *options, lv_error *err) {
    const char *title = options->window_title;
    *stage = (lv_stage){.context = title ? lv_context_open_window(title, options->width, options->height, err)
                                         : lv_context_open_offscreen(err)};
    if (!stage->context)
        return false;
    stage->quality = options->quality ? options->quality : default_quality(stage->context, title != NULL);
    stage->no_clip_control = options->no_clip_control;
    return lv_stage_set_world(stage, world, err);
}

bool lv_stage_set_world(lv_stage *stage, lv_world *world, lv_error *err) {
    const lv_renderer_options options = {stage->quality, stage->no_clip_control};
    lv_planner *planner = lv_planner_open(world, err);
    lv_renderer *renderer = planner ? lv_renderer_open(stage->context, world, &options, err) : NULL;
    lv_planner_close(renderer ? stage->planner : planner);
    if (!renderer)
        return false;
    lv_renderer_close(stage->renderer);
    stage->planner = planner;
    stage->renderer = renderer;
    return true;
}

void lv_stage_close(lv_stage *stage) {
    lv_renderer_close(stage->renderer);
    lv_planner_close(stage->planner);
    lv_context_close(stage->context);
    *stage = (lv_stage){0};
}

bool lv_stage_take_picture(lv_world *world, const lv_picture_request *request, bool probe, lv_capture *capture,
                           lv_error *err) {
    const lv_view view = lv_view_of(&request->camera, request->stage.width, request->stage.height);
    lv_stage stage;
    bool ok = lv_stage_open(&stage, world, &request->stage, err);
    if (ok) {
        lv_plan_options plan = request->plan;
        plan.quality = stage.quality;
        const lv_draw_list *list = lv_plan(stage.planner, &view, &plan, err);
        ok = list &&
             lv_renderer_capture(stage.renderer, list, (lv_draw_options){request->no_nudge, probe}, capture, err);
    }
    lv_stage_close(&stage);
    return ok;
}
