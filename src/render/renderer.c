#include "render/renderer.h"

#include <stdlib.h>

#include "render/debug_line_pass.h"
#include "render/frame_uniforms.h"
#include "render/interior_pass.h"
#include "render/programs.h"
#include "render/shadow_pass.h"
#include "render/sides_pass.h"
#include "render/sky_water_pass.h"
#include "render/target.h"
#include "render/terrain_pass.h"

// Multisampling takes 48 bytes per pixel, so larger images are drawn without it.
enum { MAX_MSAA_PIXELS = 4096 * 2304 };

struct lv_renderer {
    lv_gl_setup setup;
    lv_frame_stats stats;
    lv_gl_pacer pacer;
    lv_programs programs;
    const lv_terrain *terrain;
    double lowest;
    GLuint uniforms, patterns;
    lv_terrain_pass terrain_pass;
    lv_sides_pass sides;
    lv_model_pass models;
    lv_interior_pass interiors;
    lv_sky_water_pass sky_water;
    lv_shadow_pass shadows;
    lv_debug_line_pass lines;
    lv_batch_list batches; // of a list that comes without its own
    lv_target plain, multisampled;
    int64_t max_msaa_pixels; // pixels
    lv_world_change change;  // since the last frame
};

static bool open_passes(lv_renderer *r, const lv_world *world, lv_terrain_textures *textures, lv_budget budget,
                        lv_error *err) {
    r->patterns = lv_gl_texture(&r->setup, LV_UNIT_PATTERNS, &textures->patterns, LV_REPEATING);
    glGenBuffers(1, &r->uniforms);
    r->interiors = (lv_interior_pass){.setup = r->setup, .models = &r->models};
    r->shadows = (lv_shadow_pass){.setup = r->setup, .models = &r->models, .heightfield = &r->terrain->heightfield};
    r->sides = (lv_sides_pass){.setup = r->setup, .terrain = r->terrain};
    r->lines = (lv_debug_line_pass){.setup = r->setup};
    lv_sky_water_pass_open(&r->sky_water, &r->setup, r->terrain, &r->models);
    return lv_model_pass_open(&r->models, &r->setup, lv_world_assets(world), budget, err) &&
           lv_terrain_pass_open(&r->terrain_pass, &r->setup, world, budget, textures, err) && lv_gl_check(err);
}

lv_renderer *lv_renderer_open(const lv_context *context, const lv_world *world, lv_terrain_textures *textures,
                              const lv_renderer_options *options, lv_error *err) {
    const bool has_indirect = GLAD_GL_ARB_draw_indirect && GLAD_GL_ARB_multi_draw_indirect && GLAD_GL_ARB_base_instance;
    lv_renderer *r = malloc(sizeof *r);
    if (r)
        *r = (lv_renderer){.terrain = lv_world_terrain(world),
                           .lowest = textures->lowest,
                           .max_msaa_pixels = MAX_MSAA_PIXELS,
                           .setup = {.quality = options->quality,
                                     .has_clip_control = GLAD_GL_ARB_clip_control && !options->no_extensions,
                                     .has_indirect = has_indirect && !options->no_extensions,
                                     .is_software = lv_context_is_software(context),
                                     .has_game_light = lv_world_terrain(world)->has_sky,
                                     .stats = &r->stats,
                                     .pacer = &r->pacer,
                                     .programs = &r->programs}};
    if (r ? open_passes(r, world, textures, options->budget, err) : lv_out_of_memory(err))
        return r;
    lv_renderer_close(r);
    return NULL;
}

void lv_renderer_close(lv_renderer *r) {
    if (!r)
        return;
    lv_terrain_pass_close(&r->terrain_pass);
    lv_sides_pass_close(&r->sides);
    lv_model_pass_close(&r->models);
    lv_interior_pass_close(&r->interiors);
    lv_sky_water_pass_close(&r->sky_water);
    lv_shadow_pass_close(&r->shadows);
    lv_debug_line_pass_close(&r->lines);
    lv_programs_free(&r->programs);
    lv_batch_list_free(&r->batches);
    lv_target_free(&r->plain);
    lv_target_free(&r->multisampled);
    glDeleteSync(r->pacer.last);
    glDeleteBuffers(1, &r->uniforms);
    glDeleteTextures(1, &r->patterns);
    free(r);
}

void lv_renderer_set_terrain_maps(lv_renderer *r, lv_terrain_textures *textures) {
    r->lowest = textures->lowest;
    lv_terrain_pass_set_maps(&r->terrain_pass, textures);
}

void lv_renderer_pause(lv_renderer *r) {
    lv_job_queue_cancel(r->models.store.textures.queue);
}

void lv_renderer_invalidate(lv_renderer *r, const lv_world_change *change) {
    lv_rect_set_add_all(&r->change.ground, &change->ground);
    r->change.has_markings |= change->has_markings;
}

static bool follow_change(lv_renderer *r, const lv_draw_list *list, lv_error *err) {
    if (!lv_terrain_pass_update(&r->terrain_pass, list, &r->change, err))
        return false;
    for (size_t i = 0; i < r->change.ground.count; i++)
        lv_shadow_pass_update(&r->shadows, r->change.ground.rects[i]);
    r->change = (lv_world_change){0};
    return true;
}

lv_frame_stats lv_renderer_stats(const lv_renderer *r) {
    return r->stats;
}

static bool has_own_sky(const lv_renderer *r, const lv_draw_list *list) {
    return list->sky.count && lv_model_pass_mesh_of(&r->models, r->models.batches->sky.first);
}

static void begin_frame(lv_renderer *r, const lv_draw_list *list, bool has_probes) {
    lv_frame_uniforms frame;
    lv_frame_uniforms_of(list, r->terrain, r->lowest, &r->shadows.shadow_map, &frame);
    lv_programs_begin_frame(&r->setup, list, has_probes);
    glBindBufferBase(GL_UNIFORM_BUFFER, LV_FRAME_BINDING, r->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);
    lv_gl_bind(LV_UNIT_PATTERNS, GL_TEXTURE_2D, r->patterns);

    if (GLAD_GL_ARB_clip_control)
        glClipControl(GL_LOWER_LEFT, r->setup.has_clip_control ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER); // the ordinary strict test, reversed. The terrain is drawn first, so it wins a tie
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    (list->debug_draw.is_sliced ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
}

// The game draws its sky and its dungeons on black.
static void clear(const lv_renderer *r, const lv_target *target, const lv_draw_list *list) {
    float background[4];
    const bool is_black = has_own_sky(r, list) || lv_rect_is_empty(list->view.clip_rect);
    lv_gl_vec4(background, is_black ? (lv_vec3){0, 0, 0} : list->daylight.fog_colour, 1);
    lv_target_clear(target, background);
}

static bool draw_outdoors(lv_renderer *r, const lv_draw_list *list, bool nudge, lv_error *err) {
    const lv_batch_list *batches = r->models.batches;
    if (!lv_terrain_pass_draw(&r->terrain_pass, list, batches, nudge, err) ||
        !lv_model_pass_draw_opaque(&r->models, &batches->outdoors, LV_LIGHTING_OUTDOORS, err) ||
        !lv_sides_pass_draw(&r->sides, list, err) ||
        (batches->has_sky && !lv_sky_water_pass_draw_sky(&r->sky_water, list, err)) ||
        !lv_interior_pass_draw_from_outside(&r->interiors, list, err) ||
        !lv_sky_water_pass_draw_weather(&r->sky_water, list, err))
        return false;
    glEnablei(GL_BLEND, LV_OUTPUT_COLOUR);
    const bool ok = (!batches->has_water || lv_sky_water_pass_draw_water(&r->sky_water, &list->view, err)) &&
                    lv_model_pass_draw_blended(&r->models, &batches->outdoors, LV_LIGHTING_OUTDOORS, err);
    glDisablei(GL_BLEND, LV_OUTPUT_COLOUR);
    return ok;
}

static bool draw_into(lv_renderer *r, lv_target *target, lv_target_spec spec, const lv_draw_list *list, bool nudge,
                      lv_error *err) {
    if (!lv_target_bind(target, spec, err))
        return false;
    clear(r, target, list);
    lv_target_scissor(&list->view, list->view.clip_rect);
    const bool ok = draw_outdoors(r, list, nudge, err);
    glDisable(GL_SCISSOR_TEST);
    return ok && lv_interior_pass_draw_from_inside(&r->interiors, list, err) &&
           lv_debug_line_pass_draw(&r->lines, list, err);
}

// Some drivers have no multisampling, and others run out of memory for it above some size. Both draw without it.
static bool can_multisample(lv_renderer *r, lv_target_spec spec) {
    const int64_t area = (int64_t)spec.width * spec.height;
    if (spec.samples <= 1 || area > r->max_msaa_pixels)
        return false;
    if (lv_target_bind(&r->multisampled, spec, &(lv_error){0}))
        return true;
    lv_target_free(&r->multisampled);
    r->max_msaa_pixels = area - 1;
    return false;
}

// A software renderer is quicker without one. A GPU is not, so there it is not worth making the targets again.
static bool needs_stencil(const lv_renderer *r, const lv_draw_list *list) {
    for (size_t i = 0; i < list->interiors.count; i++)
        if (list->interiors.items[i].mode == LV_THROUGH_DOORWAYS)
            return true;
    return !r->setup.is_software;
}

static bool prepare(lv_renderer *r, const lv_draw_list *list, lv_draw_options options, lv_error *err) {
    r->stats = (lv_frame_stats){0};
    r->pacer.queued = 0;
    return (options.batches || lv_batch_list_make(&r->batches, list) || lv_out_of_memory(err)) &&
           lv_model_pass_prepare(&r->models, list, options.batches ? options.batches : &r->batches, options.is_streamed,
                                 err) &&
           follow_change(r, list, err) && lv_terrain_pass_prepare(&r->terrain_pass, list, options.is_streamed, err) &&
           lv_shadow_pass_prepare(&r->shadows, list, err);
}

// Leaves the finished frame in the plain target. Probes are values at pixel centres, so they cannot come from a
// multisampled image. If both are wanted, the list is drawn twice.
static bool draw(lv_renderer *r, const lv_draw_list *list, lv_draw_options options, lv_error *err) {
    const lv_target_spec plain = {list->view.width, list->view.height, 1, options.probe, needs_stencil(r, list)};
    const lv_target_spec msaa = {plain.width, plain.height, r->setup.quality->samples, false, plain.has_stencil};
    if (!lv_gl_check(err))
        return false;
    const bool is_multisampled = can_multisample(r, msaa);
    if (!prepare(r, list, options, err))
        return false;
    begin_frame(r, list, options.probe);
    const bool ok =
        lv_shadow_pass_draw(&r->shadows, list, err) &&
        ((is_multisampled && !options.probe) || draw_into(r, &r->plain, plain, list, !options.no_nudge, err)) &&
        (!is_multisampled ||
         (draw_into(r, &r->multisampled, msaa, list, !options.no_nudge, err) && lv_target_bind(&r->plain, plain, err)));
    glDisable(GL_CLIP_DISTANCE0);
    if (ok && is_multisampled)
        lv_target_resolve(&r->multisampled, &r->plain);
    return ok;
}

bool lv_renderer_draw(lv_renderer *r, const lv_draw_list *list, lv_draw_options options, lv_error *err) {
    const bool ok = draw(r, list, options, err);
    glFinish();
    return ok && lv_gl_check(err);
}

bool lv_renderer_has_image(const lv_renderer *r) {
    return r->plain.framebuffer != 0;
}

void lv_renderer_present(const lv_renderer *r, int width, int height) {
    lv_target_present(&r->plain, width, height);
}

bool lv_renderer_capture(lv_renderer *r, const lv_draw_list *list, lv_draw_options options, lv_capture *capture,
                         lv_error *err) {
    *capture = (lv_capture){0};
    if (!lv_image_new(&capture->image, list->view.width, list->view.height, err) || !draw(r, list, options, err))
        return false;
    const size_t area = lv_image_area(&capture->image);
    lv_target_read(&r->plain, LV_OUTPUT_COLOUR, capture->image.pixels);
    lv_image_make_opaque(&capture->image);
    if (options.probe) {
        capture->z = malloc(area * sizeof *capture->z);
        capture->kinds = malloc(area);
        if (!capture->z || !capture->kinds)
            return lv_out_of_memory(err);
        lv_target_read(&r->plain, LV_OUTPUT_Z, capture->z);
        lv_target_read(&r->plain, LV_OUTPUT_KIND, capture->kinds);
    }
    return lv_gl_check(err);
}

void lv_capture_free(lv_capture *capture) {
    lv_image_free(&capture->image);
    free(capture->z);
    free(capture->kinds);
    *capture = (lv_capture){0};
}
