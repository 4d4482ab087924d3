#include "render/frame_pipeline.h"

#include "os/thread.h"
#include "render/gl.h"

// When frames are slow even at the lowest resolution, most of their time goes on the small triangles of distant
// terrain. Its error may then be this many times the quality's.
#define COARSE_TERRAIN_ERROR 2.0

typedef struct build_job {
    lv_frame_builder *builder;
    lv_view view;
    lv_frame_options options;
    lv_quality quality;
    lv_batch_list *batches;

    const lv_draw_list *list; // NULL on failure
    lv_error err;
    double seconds;
} build_job;

static void build(void *context) {
    build_job *job = context;
    const double start = lv_thread_cpu_seconds();
    job->options.quality = &job->quality;
    job->list = lv_frame_build(job->builder, &job->view, &job->options, &job->err);
    if (job->list && !lv_batch_list_make(job->batches, job->list)) {
        lv_out_of_memory(&job->err);
        job->list = NULL;
    }
    job->seconds = lv_thread_cpu_seconds() - start;
}

static build_job job_for(lv_frame_pipeline *pipeline, lv_frame_builder *builder, const lv_frame_request *request) {
    const double scale =
        request->is_moving && !request->is_fixed_size ? lv_dynamic_resolution_scale(&pipeline->resolution) : 1;
    build_job job = {builder, lv_view_reduced(&request->view, scale), request->options, *request->options.quality,
                     &pipeline->batches[pipeline->newest]};
    job.quality.terrain_error *= scale == LV_MIN_RENDER_SCALE ? COARSE_TERRAIN_ERROR : 1;
    return job;
}

// GL first finishes the last frame, so that a wait for the display's refresh is not taken for slow drawing.
static bool draw(lv_frame_pipeline *pipeline, const lv_render_session *session, const lv_draw_list *list,
                 lv_draw_options options, lv_drawn_frame *drawn, lv_error *err) {
    glFinish();
    const double start = lv_seconds_now();
    if (!lv_renderer_draw(session->renderer, list, options, err))
        return false;
    drawn->list = list;
    drawn->stats = lv_renderer_stats(session->renderer);
    drawn->stats.pending += list->pending + (session->distant_land != NULL);
    drawn->stats.late_tiles += list->late_tiles;
    drawn->scale = (double)list->view.width / pipeline->width;
    lv_dynamic_resolution_record(&pipeline->resolution, drawn->scale, lv_seconds_now() - start);
    return true;
}

// The first frame has the processor to itself. The surfaces other than the natural one need the whole terrain.
static bool add_distant_land(const lv_frame_pipeline *pipeline, lv_render_session *session,
                             const lv_frame_options *options, lv_error *err) {
    const bool must_wait = !options->is_streamed || options->surface > LV_SURFACE_NATURAL;
    return (!pipeline->width && !must_wait) || lv_render_session_add_distant_land(session, must_wait, err);
}

bool lv_frame_pipeline_draw(lv_frame_pipeline *pipeline, lv_render_session *session, const lv_frame_request *request,
                            lv_drawn_frame *drawn, lv_error *err) {
    if (!add_distant_land(pipeline, session, &request->options, err))
        return false;
    const lv_view *view = &request->view;
    const bool runs_ahead = request->is_moving && pipeline->width == view->width && pipeline->height == view->height;
    const lv_draw_list *previous =
        runs_ahead ? lv_frame_builder_set_aside(session->frame_builder, pipeline->waiting) : NULL;
    // If the waiting list has been lost, as in every frame of a drag, the new one is drawn so that the image keeps up.
    const bool draws_new = !previous && (!runs_ahead || pipeline->waiting || !lv_renderer_has_image(session->renderer));
    lv_draw_options options = request->draw;
    pipeline->width = view->width;
    pipeline->height = view->height;
    options.batches = &pipeline->batches[pipeline->newest];
    pipeline->newest ^= previous != NULL;
    pipeline->waiting = 0;

    build_job job = job_for(pipeline, session->frame_builder, request);
    lv_thread *helper = previous ? lv_thread_start(build, &job) : NULL;
    if (!helper)
        build(&job);
    drawn->list = NULL;
    const bool ok = !previous || draw(pipeline, session, previous, options, drawn, err);
    lv_thread_join(helper);
    if (!job.list) {
        *err = job.err;
        return false;
    }
    drawn->eye = job.list->eye;
    drawn->build_seconds = job.seconds;
    pipeline->waiting = request->is_moving ? job.list->serial : 0;
    return draws_new ? draw(pipeline, session, job.list, options, drawn, err) : ok;
}

void lv_frame_pipeline_free(lv_frame_pipeline *pipeline) {
    for (size_t i = 0; i < LV_COUNT(pipeline->batches); i++)
        lv_batch_list_free(&pipeline->batches[i]);
    *pipeline = (lv_frame_pipeline){0};
}
