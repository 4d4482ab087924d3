#include "visibility/particle_list.h"

#include <stdlib.h>

#include "model/motion/particles.h"

#define MIN_PIXELS 1.0 // of an emitter's reach on screen, in a top-down view

// Particles that do not follow their parent may be wherever it has been.
static bool is_in_view(const lv_view *view, const lv_mover *mover, const lv_emission *emission, lv_vec3 origin) {
    const double reach = lv_emission_reach(emission);
    const bool is_near = view->is_top ? reach >= MIN_PIXELS * lv_view_pixel_size(view, 0)
                                      : lv_vec3_distance(origin, view->eye) <= emission->emitter.range;
    return is_near && lv_view_overlaps(view, lv_aabb_grow(lv_mover_bounds(mover), (lv_vec3){reach, reach, reach}));
}

static bool list_particles(const lv_lod_context *lod_context, lv_draw_instance placed, const lv_particles *particles,
                           double radius, lv_draw_items *to) {
    bool ok = true;
    for (size_t i = 0; ok && i < particles->count && to->count < LV_MAX_FRAME_PARTICLES; i++) {
        const lv_particle *particle = &particles->items[i];
        if (!lv_view_overlaps(lod_context->view, lv_aabb_around((lv_sphere){particle->transform.origin,
                                                                            radius * particle->scale + LV_ROOM_LIFT})))
            continue;
        placed.transform = particle->transform;
        placed.scale = particle->scale;
        placed.shading.opacity = (float)particle->opacity;
        ok = lv_lod_select_placed(lod_context, &placed, to);
    }
    return ok;
}

bool lv_particle_list_add(lv_stream *stream, const lv_lod_context *lod_context, const lv_instance *instance,
                          const lv_model *model, lv_span lights, lv_draw_list *list) {
    const lv_mover mover = lv_instance_mover(instance, model);
    const double step = lod_context->step;
    lv_draw_items *to = lod_context->is_indoors ? &list->indoor_particles : &list->particles;
    lv_particles particles = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < mover.motion->emission_count; i++) {
        const lv_emission *emission = &mover.motion->emissions[i];
        const lv_vec3 origin = lv_emission_parent(&mover, emission, step).origin;
        if (!is_in_view(lod_context->view, &mover, emission, origin))
            continue;
        const lv_draw_instance placed = {
            .instance = instance,
            .id = emission->emitter.model,
            .whole = lv_stream_model(stream, emission->emitter.model, lv_vec3_distance(origin, lod_context->view->eye)),
            .pixels = FLT_MAX,
            .shading = LV_PLAIN_SHADING,
            .tint = (float)instance->tint,
            .lights = lights};
        list->is_moving |= emission->period > 0 || step < emission->start + lv_emission_length(emission);
        ok = !placed.whole || (lv_particles_at(&mover, emission, step, &particles) &&
                               list_particles(lod_context, placed, &particles, emission->emitter.model_radius, to));
    }
    free(particles.items);
    return ok;
}
