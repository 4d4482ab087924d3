#include "tools/bench/benchmark.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/process_stats.h"
#include "tools/bench/camera_path.h"

typedef struct flight {
    lv_stage stage;
    const lv_picture_request *request;
    lv_plan_options plan;
    lv_tally tally; // of the last frame, with all that it lacked
} flight;

static bool draw(flight *f, lv_camera camera, bool is_streamed, lv_error *err) {
    const lv_view view = lv_view_of(&camera, f->request->stage.width, f->request->stage.height);
    f->plan.is_streamed = is_streamed;
    const lv_draw_list *list = lv_plan(f->stage.planner, &view, &f->plan, err);
    const lv_draw_options options = {.no_nudge = f->request->no_nudge, .is_streamed = is_streamed};
    if (!list || !lv_renderer_rehearse(f->stage.renderer, list, options, err))
        return false;
    f->plan.eye = list->eye;
    f->tally = lv_renderer_tally(f->stage.renderer);
    f->tally.lacking += list->lacking;
    return true;
}

static bool settle(flight *f, lv_trial *trial, lv_error *err) {
    bool ok = draw(f, f->request->camera, true, err);
    trial->first_picture = lv_seconds_now();
    while (ok && f->tally.lacking)
        ok = draw(f, f->request->camera, true, err);
    trial->settled = lv_seconds_now();
    return ok;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static bool fly(flight *f, const lv_world *world, const lv_trial_options *options, double *seconds, lv_trial *trial,
                lv_error *err) {
    for (long i = 0; i < options->frames; i++) {
        const double share = (double)(i + 1) / (double)options->frames;
        const lv_camera camera = lv_tour_camera(world, &f->request->camera, share);
        if (options->is_preloaded && !draw(f, camera, false, err))
            return false;
        const double start = lv_seconds_now();
        if (!draw(f, camera, !options->is_preloaded, err))
            return false;
        seconds[i] = lv_seconds_now() - start;
        const lv_tally a = trial->most, b = f->tally;
        trial->most =
            (lv_tally){larger(a.calls, b.calls),       larger(a.ranges, b.ranges),   larger(a.triangles, b.triangles),
                       larger(a.uploaded, b.uploaded), larger(a.lacking, b.lacking), larger(a.kept, b.kept)};
        trial->whole_frames += !b.lacking;
        if (options->on_frame)
            options->on_frame(options->context, share);
    }
    return true;
}

bool lv_trial_run(const lv_world *world, const lv_picture_request *request, const lv_trial_options *options,
                  lv_trial *trial, lv_error *err) {
    const size_t frames = (size_t)options->frames;
    double *seconds = calloc(frames, sizeof *seconds);
    flight f = {.request = request, .plan = request->plan};
    lv_picture_request moving = *request;
    moving.stage.is_moving = true;
    bool ok = seconds ? lv_stage_open(&f.stage, world, &moving, err) : lv_out_of_memory(err);
    if (ok) {
        *trial = (lv_trial){.quality = f.plan.quality = f.stage.options.quality};
        snprintf(trial->renderer, sizeof trial->renderer, "%s", lv_context_renderer(f.stage.context));
        ok = settle(&f, trial, err) && fly(&f, world, options, seconds, trial, err);
    }
    if (ok) {
        lv_sort_numbers(seconds, frames);
        trial->median = seconds[(frames - 1) / 2];
        trial->p99 = seconds[(99 * frames - 1) / 100]; // by nearest rank
        trial->worst = seconds[frames - 1];
    }
    lv_stage_close(&f.stage);
    free(seconds);
    return ok;
}
