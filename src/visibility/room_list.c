#include "visibility/room_list.h"

enum {
    MAX_ROOM_LIGHTS = 64,
    MAX_FURNITURE_LIGHTS = 8, // as in the game
};

#define FURTHEST_LIGHT 64.0 // metres between the middles of two rooms, beyond their sizes, past which none is sought
#define FURTHEST_REACH 1.5  // times a light's falloff. As in shaders/model.vert

// The nearest few of the lights that are offered.
typedef struct nearest {
    size_t count, max;
    double distances[MAX_ROOM_LIGHTS];
    lv_light lights[MAX_ROOM_LIGHTS];
} nearest;

static void offer(nearest *n, const lv_light *light, lv_aabb lit) {
    const double distance = lv_aabb_distance(lit, light->position);
    if (distance >= FURTHEST_REACH * light->falloff)
        return;
    size_t at = n->count;
    if (n->count < n->max) {
        n->count++;
    } else {
        at = 0;
        for (size_t i = 1; i < n->count; i++)
            at = n->distances[i] > n->distances[at] ? i : at;
        if (n->distances[at] <= distance)
            return;
    }
    n->distances[at] = distance;
    n->lights[at] = *light;
}

static void offer_lights_of(lv_stream *stream, const lv_room *room, lv_aabb lit, nearest *n) {
    const double sizes = lv_aabb_radius(room->bounds);
    if (lv_aabb_distance(lit, lv_aabb_centre(room->bounds)) > FURTHEST_LIGHT + sizes)
        return;
    for (size_t i = 0; i < room->furniture_count; i++) {
        const lv_model *model = lv_stream_model(stream, room->furniture[i].model, 0);
        for (size_t k = 0; model && k < model->lights.count; k++) {
            lv_light light = model->lights.items[k];
            light.position = lv_transform_apply(room->furniture[i].transform, light.position);
            light.position.z += LV_ROOM_LIFT;
            offer(n, &light, lit);
        }
    }
}

static void find_lights(lv_stream *stream, const lv_interior *interior, const lv_room *room, nearest *n) {
    offer_lights_of(stream, room, room->bounds, n);
    for (size_t i = 0; i < room->visible.count; i++)
        if (&interior->rooms[room->visible.items[i]] != room)
            offer_lights_of(stream, &interior->rooms[room->visible.items[i]], room->bounds, n);
}

static bool add_lit(const lv_lod_rule *rule, const lv_instance *instance, const lv_model *model, const nearest *n,
                    lv_draw_list *list) {
    const lv_span lights = {list->lights.count, n->count};
    size_t item = list->indoor_items.count;
    if (!LV_RESERVE(&list->lights, n->count) || !lv_lod_select(rule, instance, model, INFINITY, &list->indoor_items))
        return false;
    for (size_t i = 0; i < n->count; i++)
        list->lights.items[list->lights.count++] = n->lights[i];
    for (; item < list->indoor_items.count; item++)
        list->indoor_items.items[item].placed.lights = lights;
    return true;
}

static bool add_furniture(lv_stream *stream, const lv_lod_rule *rule, const lv_instance *instance,
                          const nearest *in_room, lv_draw_list *list) {
    const lv_model *model = lv_stream_model(stream, instance->model, 0);
    if (!model)
        return true;
    lv_aabb bounds = lv_aabb_transform(model->bounds, instance->transform, instance->scale);
    bounds.max.z += LV_ROOM_LIFT;
    if (lv_model_is_empty(model) || !lv_view_sees(rule->view, bounds))
        return true;
    nearest own;
    own.count = 0;
    own.max = MAX_FURNITURE_LIGHTS;
    for (size_t i = 0; i < in_room->count; i++)
        offer(&own, &in_room->lights[i], bounds);
    return add_lit(rule, instance, model, &own, list);
}

bool lv_room_list_add(lv_stream *stream, const lv_lod_rule *rule, const lv_interior *interior, const lv_room *room,
                      bool with_furniture, lv_instances dynamic, lv_draw_list *list) {
    nearest lights = {.max = MAX_ROOM_LIGHTS};
    const lv_model *walls = lv_stream_model(stream, room->instance.model, 0);
    find_lights(stream, interior, room, &lights);
    bool ok = !walls || add_lit(rule, &room->instance, walls, &lights, list);
    for (size_t i = 0; ok && with_furniture && i < room->furniture_count; i++)
        ok = add_furniture(stream, rule, &room->furniture[i], &lights, list);
    for (size_t i = 0; ok && with_furniture && i < dynamic.count; i++)
        ok = dynamic.items[i].room != room->id || add_furniture(stream, rule, &dynamic.items[i], &lights, list);
    return ok;
}

bool lv_room_list_add_overlap(lv_stream *stream, const lv_lod_rule *rule, const lv_interior *interior,
                              const lv_overlap *overlap, lv_draw_list *list) {
    nearest lights = {.max = MAX_ROOM_LIGHTS};
    find_lights(stream, interior, &interior->rooms[overlap->rooms.items[0]], &lights);
    return add_furniture(stream, rule, &overlap->instance, &lights, list);
}

bool lv_room_list_foresee(lv_stream *stream, const lv_lod_rule *rule, const lv_room *room, lv_draw_list *list) {
    const double distance = lv_aabb_distance(room->bounds, rule->view->eye);
    bool ok = true;
    for (size_t i = 0; ok && i <= room->furniture_count; i++) {
        const lv_instance *instance = i ? &room->furniture[i - 1] : &room->instance;
        const lv_model *model = lv_stream_model(stream, instance->model, distance);
        ok = !model || lv_lod_select(rule, instance, model, INFINITY, &list->soon);
    }
    return ok;
}
