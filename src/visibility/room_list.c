#include "visibility/room_list.h"

#include "visibility/particle_list.h"

enum {
    MAX_ROOM_LIGHTS = 64,
    MAX_FURNITURE_LIGHTS = 8, // as in the game
};

#define MAX_LIGHT_DISTANCE 64.0 // metres. Rooms that are further apart than this do not light each other
#define LIGHT_RANGE_SCALE 1.5   // multiplies a light's falloff. Must match shaders/model.vert

// Keeps the `max` nearest of the lights that are added to it.
typedef struct light_set {
    size_t count, max;
    double distances[MAX_ROOM_LIGHTS];
    lv_light lights[MAX_ROOM_LIGHTS];
} light_set;

static void add_light(light_set *nearest, const lv_light *light, lv_aabb lit) {
    const double distance = lv_aabb_distance(lit, light->position);
    if (distance >= LIGHT_RANGE_SCALE * light->falloff)
        return;
    size_t at = nearest->count;
    if (nearest->count < nearest->max) {
        nearest->count++;
    } else {
        at = 0;
        for (size_t i = 1; i < nearest->count; i++)
            at = nearest->distances[i] > nearest->distances[at] ? i : at;
        if (nearest->distances[at] <= distance)
            return;
    }
    nearest->distances[at] = distance;
    nearest->lights[at] = *light;
}

static void add_lights_of_room(lv_stream *stream, const lv_room *room, double step, lv_aabb lit, light_set *nearest) {
    const double radius = lv_aabb_radius(room->bounds);
    if (lv_aabb_distance(lit, lv_aabb_centre(room->bounds)) > MAX_LIGHT_DISTANCE + radius)
        return;
    for (const lv_instance *piece = room->furniture; piece < room->furniture + room->furniture_count; piece++) {
        const lv_model *model = lv_stream_model(stream, piece->model, 0);
        if (!model || !model->lights.count)
            continue;
        const lv_mover mover = lv_instance_mover(piece, model);
        const lv_pose pose = model->motion ? lv_pose_at(&mover, step, LV_WHOLE_MODEL)
                                           : (lv_pose){piece->transform, piece->scale, .is_lit = true};
        for (size_t k = 0; pose.is_lit && k < model->lights.count; k++) {
            lv_light light = model->lights.items[k];
            light.position = lv_transform_apply(pose.transform, lv_vec3_scale(light.position, pose.scale));
            light.position.z += LV_ROOM_LIFT;
            add_light(nearest, &light, lit);
        }
    }
}

static void find_lights(lv_stream *stream, const lv_interior *interior, const lv_room *room, double step,
                        light_set *nearest) {
    add_lights_of_room(stream, room, step, room->bounds, nearest);
    for (size_t i = 0; i < room->visible.count; i++)
        if (&interior->rooms[room->visible.items[i]] != room)
            add_lights_of_room(stream, &interior->rooms[room->visible.items[i]], step, room->bounds, nearest);
}

static bool add_lit(const lv_lod_context *lod_context, const lv_instance *instance, const lv_model *model,
                    const light_set *nearest, lv_draw_list *list) {
    const lv_span lights = {list->lights.count, nearest->count};
    size_t item = list->indoor_items.count;
    if (!LV_RESERVE(&list->lights, nearest->count) ||
        !lv_lod_select(lod_context, instance, model, INFINITY, &list->indoor_items))
        return false;
    for (size_t i = 0; i < nearest->count; i++)
        list->lights.items[list->lights.count++] = nearest->lights[i];
    for (; item < list->indoor_items.count; item++)
        list->indoor_items.items[item].placed.lights = lights;
    return true;
}

static bool add_furniture(lv_stream *stream, const lv_lod_context *lod_context, const lv_instance *instance,
                          const light_set *in_room, lv_draw_list *list) {
    const lv_model *model =
        lod_context->hidden & LV_KINDS_OF(instance->kind) ? NULL : lv_stream_model(stream, instance->model, 0);
    if (!model)
        return true;
    lv_instance_extent extent = lv_instance_extent_of(instance, model);
    extent.bounds.max.z += LV_ROOM_LIFT;
    if (lv_aabb_is_empty(extent.bounds) || !lv_view_overlaps(lod_context->view, lv_extent_with_particles(&extent)))
        return true;
    list->is_moving |= lv_model_is_moving(model, lod_context->step);
    light_set own;
    own.count = 0;
    own.max = MAX_FURNITURE_LIGHTS;
    for (size_t i = 0; i < in_room->count; i++)
        add_light(&own, &in_room->lights[i], extent.bounds);
    const lv_span lights = {list->lights.count, own.count};
    return add_lit(lod_context, instance, model, &own, list) &&
           (!model->motion || lv_particle_list_add(stream, lod_context, instance, model, lights, list));
}

bool lv_room_list_add(lv_stream *stream, const lv_lod_context *lod_context, const lv_interior *interior,
                      const lv_room *room, lv_instances dynamic, lv_draw_list *list) {
    light_set lights = {.max = MAX_ROOM_LIGHTS};
    const lv_model *walls = lv_stream_model(stream, room->instance.model, 0);
    find_lights(stream, interior, room, lod_context->step, &lights);
    bool ok = !walls || add_lit(lod_context, &room->instance, walls, &lights, list);
    for (size_t i = 0; ok && i < room->furniture_count; i++)
        ok = add_furniture(stream, lod_context, &room->furniture[i], &lights, list);
    for (size_t i = 0; ok && i < dynamic.count; i++)
        ok = dynamic.items[i].room != room->id || add_furniture(stream, lod_context, &dynamic.items[i], &lights, list);
    return ok;
}

bool lv_room_list_add_overlap(lv_stream *stream, const lv_lod_context *lod_context, const lv_interior *interior,
                              const lv_overlap *overlap, lv_draw_list *list) {
    light_set lights = {.max = MAX_ROOM_LIGHTS};
    find_lights(stream, interior, &interior->rooms[overlap->rooms.items[0]], lod_context->step, &lights);
    return add_furniture(stream, lod_context, &overlap->instance, &lights, list);
}

bool lv_room_list_prefetch(lv_stream *stream, const lv_lod_context *lod_context, const lv_room *room,
                           lv_draw_list *list) {
    const double distance = lv_aabb_distance(room->bounds, lod_context->view->eye);
    bool ok = true;
    for (size_t i = 0; ok && i <= room->furniture_count; i++) {
        const lv_instance *instance = i ? &room->furniture[i - 1] : &room->instance;
        const lv_model *model = lv_stream_model(stream, instance->model, distance);
        ok = !model || lv_lod_select(lod_context, instance, model, INFINITY, &list->prefetch);
    }
    return ok;
}
