#include "render/render_session.h"

#include "os/memory.h"
#include "os/thread.h"

// Seconds.
#define MAX_PAGE_WAIT 1.0
#define PAGE_POLL_INTERVAL 0.005

static bool is_interactive(const lv_render_session_options *options) {
    return options->window_title || options->is_interactive;
}

static const lv_quality *default_quality(const lv_context *context, const lv_render_session_options *options) {
    if (!lv_context_is_software(context))
        return lv_quality_preset(LV_QUALITY_HIGH);
    return lv_quality_preset(is_interactive(options) ? LV_QUALITY_LOW : LV_QUALITY_MEDIUM);
}

bool lv_prepared_world_make(lv_prepared_world *prepared, const lv_world *world,
                            const lv_render_session_options *options, lv_error *err) {
    *prepared =
        (lv_prepared_world){.world = world, .frame_builder = lv_frame_builder_open(world, options->budget, err)};
    return prepared->frame_builder && lv_terrain_textures_make(world, options->is_plain, &prepared->textures, err);
}

static bool prepare_near_land(lv_prepared_world *prepared, const lv_world *world, lv_block_range blocks,
                              lv_budget budget, lv_error *err) {
    *prepared = (lv_prepared_world){.world = world};
    lv_quadtree *tree = lv_near_land_make(world, blocks, &prepared->textures, err);
    return tree && (prepared->frame_builder = lv_frame_builder_open_with(world, budget, tree, err)) &&
           ((prepared->distant_land = lv_distant_land_new(world, &prepared->textures)) || lv_out_of_memory(err));
}

void lv_prepared_world_free(lv_prepared_world *prepared) {
    lv_distant_land_free(prepared->distant_land);
    lv_frame_builder_close(prepared->frame_builder);
    lv_terrain_textures_free(&prepared->textures);
    *prepared = (lv_prepared_world){0};
}

// Work for a helper thread, while this one is busy with GL.
typedef struct job {
    const lv_world *world;
    const lv_render_request *request;
    lv_prepared_world prepared;
    lv_frame_builder *frame_builder;
    lv_frame_options frame_options;
    bool ok;
    lv_error err;
} job;

static void prepare_world(void *context) {
    job *work = context;
    const lv_render_session_options *options = &work->request->session;
    lv_block_range blocks;
    work->ok =
        is_interactive(options) && !options->is_plain && lv_near_land_find(work->world, &work->request->camera, &blocks)
            ? prepare_near_land(&work->prepared, work->world, blocks, options->budget, &work->err)
            : lv_prepared_world_make(&work->prepared, work->world, options, &work->err);
}

// Builds a frame only to start its loading. Any failure is reported again by the first real frame. A window gives a
// paged terrain a moment, so that it seldom opens on an empty sky.
static void preload_first_frame(void *context) {
    job *work = context;
    const lv_render_session_options *session = &work->request->session;
    const lv_view view = lv_view_of(&work->request->camera, session->width, session->height);
    const double end = lv_seconds_now() + MAX_PAGE_WAIT;
    work->frame_options.is_streamed |= is_interactive(session) && lv_world_terrain(work->world)->heightfield.pager;
    const lv_draw_list *list = lv_frame_build(work->frame_builder, &view, &work->frame_options, &work->err);
    while (list && list->pending > list->blocked && lv_seconds_now() < end) {
        lv_sleep(PAGE_POLL_INTERVAL);
        list = lv_frame_build(work->frame_builder, &view, &work->frame_options, &work->err);
    }
}

static bool open_context(lv_render_session *session, job *work, lv_error *err) {
    const lv_render_session_options *options = &work->request->session;
    const char *title = options->window_title;
    lv_thread *helper = lv_thread_start(prepare_world, work);
    *session =
        (lv_render_session){.options = *options,
                            .context = title ? lv_context_open_window(title, options->width, options->height, err)
                                             : lv_context_open_offscreen(err)};
    if (helper)
        lv_thread_join(helper);
    else
        prepare_world(work);
    if (session->context && !options->quality)
        session->options.quality = default_quality(session->context, options);
    if (session->context && !work->ok)
        *err = work->err;
    return session->context && work->ok;
}

bool lv_render_session_open(lv_render_session *session, const lv_world *world, const lv_render_request *request,
                            lv_error *err) {
    job work = {.world = world, .request = request, .frame_options = request->frame};
    bool ok = open_context(session, &work, err);
    work.frame_builder = work.prepared.frame_builder;
    work.frame_options.quality = session->options.quality;
    lv_thread *helper = ok && request->session.width ? lv_thread_start(preload_first_frame, &work) : NULL;
    ok = ok && lv_render_session_set_world(session, &work.prepared, err);
    lv_thread_join(helper);
    lv_prepared_world_free(&work.prepared);
    return ok;
}

bool lv_render_session_set_world(lv_render_session *session, lv_prepared_world *prepared, lv_error *err) {
    const lv_render_session_options *own = &session->options;
    const lv_renderer_options options = {own->quality, own->budget, own->no_extensions};
    lv_renderer *renderer = lv_renderer_open(session->context, prepared->world, &prepared->textures, &options, err);
    if (!renderer)
        return false;
    lv_frame_builder_close(session->frame_builder);
    lv_renderer_close(session->renderer);
    lv_distant_land_free(session->distant_land);
    session->distant_land = prepared->distant_land;
    prepared->distant_land = NULL;
    session->frame_builder = prepared->frame_builder;
    session->renderer = renderer;
    prepared->frame_builder = NULL;
    lv_memory_trim();
    return true;
}

bool lv_render_session_add_distant_land(lv_render_session *session, bool must_wait, lv_error *err) {
    lv_distant_land *land = session->distant_land;
    if (!land)
        return true;
    lv_distant_land_start(land);
    if (!must_wait && !land->is_done)
        return true;
    lv_distant_land_finish(land);
    const bool ok = land->tree != NULL;
    if (ok) {
        lv_frame_builder_replace_tree(session->frame_builder, land->tree);
        lv_renderer_set_terrain_maps(session->renderer, &land->textures);
    } else {
        *err = land->err;
    }
    land->tree = NULL;
    lv_distant_land_free(land);
    session->distant_land = NULL;
    lv_memory_trim();
    return ok;
}

void lv_render_session_close(lv_render_session *session) {
    lv_distant_land_free(session->distant_land);
    lv_renderer_close(session->renderer);
    lv_frame_builder_close(session->frame_builder);
    lv_context_close(session->context);
    *session = (lv_render_session){0};
}

void lv_render_session_invalidate(lv_render_session *session, const lv_world_change *change) {
    lv_frame_builder_invalidate(session->frame_builder, change);
    lv_renderer_invalidate(session->renderer, change);
}

void lv_render_session_pause(lv_render_session *session) {
    if (session->distant_land)
        lv_distant_land_finish(session->distant_land);
    lv_frame_builder_pause(session->frame_builder);
    lv_renderer_pause(session->renderer);
}

bool lv_render_screenshot(const lv_world *world, const lv_render_request *request, bool probe, lv_capture *capture,
                          lv_error *err) {
    const lv_view view = lv_view_of(&request->camera, request->session.width, request->session.height);
    lv_render_session session;
    bool ok = lv_render_session_open(&session, world, request, err);
    if (ok) {
        lv_frame_options options = request->frame;
        options.quality = session.options.quality;
        const lv_draw_list *list = lv_frame_build(session.frame_builder, &view, &options, err);
        ok = list && lv_world_check_reads(world, err) &&
             lv_renderer_capture(session.renderer, list, (lv_draw_options){request->no_nudge, probe}, capture, err);
    }
    lv_render_session_close(&session);
    return ok;
}
