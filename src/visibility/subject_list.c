#include "visibility/subject_list.h"

#include "visibility/particle_list.h"

#define BACKGROUND ((lv_vec3){0.36, 0.39, 0.44})

static lv_vec3 grey(double level) {
    return (lv_vec3){level, level, level};
}

// The key light is over the camera's left shoulder. The game adds its light to gamma-encoded colours, and the built-in
// sky adds it linearly, so they need different amounts to look alike.
static lv_daylight studio_light(const lv_view *view, bool has_game_light) {
    const lv_vec3 behind = lv_vec3_add_scaled(lv_vec3_scale(view->forward, -0.75), view->up, 0.55);
    const lv_vec3 ambient = grey(has_game_light ? 0.55 : 0.35);
    return (lv_daylight){.sun = lv_vec3_normalise(lv_vec3_add_scaled(behind, view->right, -0.4)),
                         .sun_colour = grey(has_game_light ? 0.5 : 0.7),
                         .ambient = ambient,
                         .terrain_ambient = ambient,
                         .fog_colour = BACKGROUND};
}

static bool add_instance(lv_stream *stream, const lv_lod_context *lod_context, const lv_instance *instance,
                         lv_draw_list *list) {
    const lv_model *model =
        lv_stream_model(stream, instance->model, lv_vec3_distance(list->view.eye, instance->transform.origin));
    if (!model)
        return true;
    const lv_instance_extent extent = lv_instance_extent_of(instance, model);
    if (lv_aabb_is_empty(extent.bounds) || !lv_view_overlaps(&list->view, lv_extent_with_particles(&extent)))
        return true;
    list->is_moving |= lv_model_is_moving(model, lod_context->step);
    return lv_lod_select(lod_context, instance, model, INFINITY, &list->items) &&
           (!model->motion || lv_particle_list_add(stream, lod_context, instance, model, (lv_span){0}, list));
}

bool lv_subject_list_add(lv_stream *stream, const lv_lod_context *lod_context, const lv_subject *subject,
                         lv_draw_list *list) {
    list->has_subject = true;
    list->is_retail = false;
    list->shadows = (lv_shadows){0};
    list->terrain_shadow = NULL;
    list->daylight = studio_light(&list->view, lv_world_terrain(stream->world)->has_sky);
    bool ok = true;
    for (size_t i = 0; ok && i < subject->instances.count; i++) {
        const lv_instance *instance = &subject->instances.items[i];
        if (subject->kind == LV_SUBJECT_MODEL || !(lod_context->hidden & LV_KINDS_OF(instance->kind)))
            ok = add_instance(stream, lod_context, instance, list);
    }
    return ok;
}
