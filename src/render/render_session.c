#include "render/render_session.h"

#include "os/memory.h"
#include "os/thread.h"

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

// What another thread does while this one is busy with GL.
typedef struct errand {
    const lv_world *world;
    const lv_picture_request *request;
    lv_props props;
    lv_planner *planner;
    lv_plan_options plan;
    bool ok;
    lv_error err;
} errand;

static void make_props(void *context) {
    errand *e = context;
    e->ok = lv_props_make(&e->props, e->world, &e->request->stage, &e->err);
}

// Only for what it loads, so a failure can wait for the next plan.
static void plan_ahead(void *context) {
    errand *e = context;
    const lv_view view = lv_view_of(&e->request->camera, e->request->stage.width, e->request->stage.height);
    lv_plan(e->planner, &view, &e->plan, &e->err);
}

static bool open_context(lv_stage *stage, errand *e, lv_error *err) {
    const lv_stage_options *options = &e->request->stage;
    const char *title = options->window_title;
    lv_thread *helper = lv_thread_start(make_props, e);
    *stage = (lv_stage){.options = *options,
                        .context = title ? lv_context_open_window(title, options->width, options->height, err)
                                         : lv_context_open_offscreen(err)};
    if (helper)
        lv_thread_join(helper);
    else
        make_props(e);
    if (stage->context && !options->quality)
        stage->options.quality = default_quality(stage->context, title || options->is_moving);
    if (stage->context && !e->ok)
        *err = e->err;
    return stage->context && e->ok;
}

bool lv_stage_open(lv_stage *stage, const lv_world *world, const lv_picture_request *request, lv_error *err) {
    errand e = {world, request, .plan = request->plan};
    bool ok = open_context(stage, &e, err);
    e.planner = e.props.planner;
    e.plan.quality = stage->options.quality;
    lv_thread *helper = ok && request->stage.width ? lv_thread_start(plan_ahead, &e) : NULL;
    ok = ok && lv_stage_set(stage, &e.props, err);
    lv_thread_join(helper);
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
    lv_memory_trim();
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
    bool ok = lv_stage_open(&stage, world, request, err);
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
