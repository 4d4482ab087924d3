#include "viewer/labels.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"
#include "editor/pick.h"
#include "layers/spawns/spawn_layer.h"
#include "physics/raycast.h"
#include "world/placement.h"

#define SPAWN_RANGE 40.0         // metres
#define LINE_OF_SIGHT_MARGIN 0.3 // metres: a hit so close to the target is the wall that it hangs on

// Metres.
#define PLACE_LIFT 25.0        // of a place's name above the ground, at least
#define MAX_PAGED_RANGE 6000.0 // a line of sight reads the pages under it

enum { MAX_TESTED = 96 }; // each costs a ray or two

// An instance that may get a label. Its points are in terrain space.
typedef struct candidate {
    const lv_instance *instance;
    lv_vec3 middle, top;
    double distance;
} candidate;

typedef LV_ARRAY(candidate) candidates;

static bool add_candidates(const lv_view *view, const lv_draw_items *items, lv_hashmap *seen, candidates *found) {
    for (const lv_draw_item *item = items->items; item < items->items + items->count; item++) {
        const lv_instance *instance = item->kind == LV_KIND_SPAWN ? item->placed.instance : NULL;
        if (!instance || lv_vec3_distance(instance->transform.origin, view->eye) > SPAWN_RANGE ||
            lv_hashmap_get(seen, instance->id))
            continue;
        const lv_aabb box = lv_aabb_transform(item->placed.whole->bounds, instance->transform, instance->scale);
        const bool has_box = !lv_aabb_is_empty(item->placed.whole->bounds);
        const lv_vec3 middle = has_box ? lv_aabb_centre(box) : instance->transform.origin;
        const candidate c = {instance,
                             middle,
                             {middle.x, middle.y, has_box ? box.max.z : middle.z},
                             lv_vec3_distance(middle, view->eye)};
        if (!lv_hashmap_add_key(seen, instance->id) || !LV_PUSH(found, c))
            return false;
    }
    return true;
}

static int nearer_first(const void *a, const void *b) {
    return LV_ORDER(((const candidate *)a)->distance, ((const candidate *)b)->distance);
}

// False if the point is outside the view.
static bool project(const lv_view *view, lv_vec3 point, lv_vec2 *at) {
    const lv_vec2 device = lv_view_project(view, point);
    *at = (lv_vec2){(1 + device.x) / 2, (1 - device.y) / 2};
    return lv_view_depth(view, point) > 0 && lv_rect_contains((lv_rect){{0, 0}, {1, 1}}, *at);
}

static bool is_in_sight(lv_collision_world *collision, const lv_draw_list *list, const lv_frame_options *options,
                        lv_vec3 point, lv_instance_id id) {
    const lv_vec3 eye = lv_world_from_terrain(collision->world, list->view.eye);
    const lv_vec3 line = lv_vec3_sub(lv_world_from_terrain(collision->world, point), eye);
    const double reach = lv_vec3_length(line) - LINE_OF_SIGHT_MARGIN;
    const lv_pick pick = lv_pick_within(collision, (lv_pick_ray){eye, line}, reach, options);
    return pick.kind == LV_KIND_SKY || pick.instance.id == id;
}

// A marker for a weenie that nothing names shows its class id.
static void write_name(const lv_world *world, const lv_instance *instance, lv_label *label) {
    if (instance->name)
        lv_text_append(label->text, sizeof label->text, instance->name);
    else
        snprintf(label->text, sizeof label->text, "wcid %u", lv_spawn_layer_identify(world, instance->id).wcid);
    lv_text_make_printable(label->text);
}

static bool is_behind_hills(lv_collision_world *collision, lv_vec3 eye, lv_vec3 point) {
    const lv_vec3 from = lv_world_from_terrain(collision->world, eye);
    const lv_ray ray = {from, lv_vec3_sub(lv_world_from_terrain(collision->world, point), from), 0, 1};
    return lv_raycast_along(collision, ray, LV_KINDS_OF(LV_KIND_TERRAIN)).kind != LV_KIND_SKY;
}

static bool add_places(lv_collision_world *collision, const lv_view *view, lv_labels *labels) {
    const lv_world *world = collision->world;
    const double max_range = lv_world_terrain(world)->heightfield.pager ? MAX_PAGED_RANGE : INFINITY;
    for (size_t i = 0, tested = 0, count = lv_world_place_count(world); i < count && tested < MAX_TESTED; i++) {
        const lv_place *place = lv_world_place(world, i);
        const double distance = lv_vec3_distance(place->position, view->eye);
        const lv_vec3 above = lv_vec3_add(place->position, (lv_vec3){0, 0, lv_max(PLACE_LIFT, distance / 150)});
        lv_label label = {0};
        if (distance >= lv_min(place->range, max_range) || !project(view, above, &label.at))
            continue;
        tested++;
        lv_text_append(label.text, sizeof label.text, place->name);
        lv_text_make_printable(label.text);
        if (!is_behind_hills(collision, view->eye, above) && !LV_PUSH(labels, label))
            return false;
    }
    return true;
}

bool lv_labels_exist(const lv_world *world) {
    return lv_spawn_layer_of(world) || lv_world_markings(world);
}

bool lv_labels_of_frame(lv_collision_world *collision, const lv_draw_list *list, const lv_frame_options *options,
                        lv_labels *labels) {
    const lv_draw_items *sources[] = {&list->items, &list->indoor_items, &list->particles, &list->indoor_particles};
    lv_hashmap seen = {0};
    candidates found = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < LV_COUNT(sources); i++)
        ok = add_candidates(&list->view, sources[i], &seen, &found);
    lv_sort(found.items, found.count, sizeof *found.items, nearer_first);
    labels->count = 0;
    for (size_t i = 0; ok && i < found.count && i < MAX_TESTED; i++) {
        const candidate *c = &found.items[i];
        lv_label label = {.id = c->instance->id};
        if ((project(&list->view, c->top, &label.at) || project(&list->view, c->middle, &label.at)) &&
            (is_in_sight(collision, list, options, c->middle, label.id) ||
             is_in_sight(collision, list, options, c->top, label.id))) {
            write_name(collision->world, c->instance, &label);
            ok = LV_PUSH(labels, label);
        }
    }
    lv_hashmap_free(&seen, NULL);
    free(found.items);
    return ok && add_places(collision, &list->view, labels);
}
