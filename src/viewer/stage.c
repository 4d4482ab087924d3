#include "viewer/stage.h"

#include "base/thread.h"

static const lv_quality *default_quality(const lv_context *context, bool is_moving) {
    if (!lv_context_is_software(context))
        return lv_quality_preset(LV_QUALITY_HIGH);
    return lv_quality_preset(is_moving ? LV_QUALITY_LOW : LV_QUALITY_MEDIUM);
}

bool lv_props_make(lv_props *props, const lv_world *world, const lv_stage_options *options, lv_error *err) {
    *props = (lv_props){world, lv_planner_open(world, options->budget, err)};
    return props->planner && lv_land_art_make(world, options->is_plain, &props->art, err);
}

void lv_props_free(lv_props *props) {
    lv_planner_close(props->planner);
    lv_land_art_free(&props->art);
    *props = (lv_props){0};
}

typedef struct errand {
    const lv_world *world;
    const lv_stage_options *options;
    lv_props props;
    bool ok;
    lv_error err;
} errand;

static void run_errand(void *context) {
    errand *e = context;
    e->ok = lv_props_make(&e->props, e->world, e->options, &e->err);
}

bool lv_stage_open(lv_stage *stage, const lv_world *world, const lv_stage_options *options, lv_error *err) {
    const char *title = options->window_title;
    errand e = {world, options};
    lv_thread *helper = lv_thread_start(run_errand, &e);
    *stage = (lv_stage){.options = *options,
                        .context = title ? lv_context_open_window(title, options->width, options->height, err)
                                         : lv_context_open_offscreen(err)};
    if (helper)
        lv_thread_join(helper);
    else
        run_errand(&e);
    if (stage->context && !options->quality)
        stage->options.quality = default_quality(stage->context, title || options->is_moving);
    if (stage->context && !e.ok)
        *err = e.err;
    const bool ok = stage->context && e.ok && lv_stage_set(stage, &e.props, err);
    lv_props_free(&e.props);
    return ok;
}

bool lv_stage_set(lv_stage *stage, lv_props *props, lv_error *err) {
    const lv_stage_options *own = &stage->options;
    const lv_renderer_options options = {own->quality, own->budget, own->no_extensions};
    lv_renderer *renderer = lv_renderer_open(stage->context, props->world, &props->art, &options, err);
    if (!renderer)
        return false;
    lv_planner_close(stage->planner);
    lv_renderer_close(stage->renderer);
    stage->planner = props->planner;
    stage->renderer = renderer;
    props->planner = NULL;
    return true;
}

void lv_stage_close(lv_stage *stage) {
    lv_renderer_close(stage->renderer);
    lv_planner_close(stage->planner);
    lv_context_close(stage->context);
    *stage = (lv_stage){0};
}

bool lv_stage_take_picture(const lv_world *world, const lv_picture_request *request, bool probe, lv_capture *capture,
                           lv_error *err) {
    const lv_view view = lv_view_of(&request->camera, request->stage.width, request->stage.height);
    lv_stage stage;
    bool ok = lv_stage_open(&stage, world, &request->stage, err);
    if (ok) {
        lv_plan_options plan = request->plan;
        plan.quality = stage.options.quality;
        const lv_draw_list *list = lv_plan(stage.planner, &view, &plan, err);
        ok = list &&
             lv_renderer_capture(stage.renderer, list, (lv_draw_options){request->no_nudge, probe}, capture, err);
    }
    lv_stage_close(&stage);
    return ok;
}
