// Where objects stand, and moving copies of them.
#include <stdlib.h>
#include <string.h>

#include "editor/editor_private.h"
#include "world/placement.h"

#define STEPS_PER_DEGREE 1e6 // headings are rounded, so that many small rotations add up to a short number

const lv_instance *lv_editor_instance_of(const lv_editor *editor, const lv_scene_object *object) {
    return lv_scene_instance(lv_editor_world(editor), (size_t)(object - editor->doc.objects.items));
}

// lv_world_model_shift at the object's heading. Zero if it is not a copy of one in the world.
static lv_vec3 model_shift(const lv_editor *editor, const lv_scene_object *object) {
    const lv_scene_object *own = lv_editor_find(editor, object->id);
    if (!own)
        return (lv_vec3){0};
    lv_instance rotated = *lv_editor_instance_of(editor, own);
    rotated.transform.rotation = lv_quat_heading(object->heading);
    return lv_world_model_shift(lv_editor_world(editor), &rotated);
}

bool lv_editor_place(lv_editor *editor, lv_scene_object *object, lv_site site, lv_error *err) {
    const lv_notation *notation = lv_world_terrain(lv_editor_world(editor))->notation;
    const lv_location_text line = notation->loc_line((lv_transform){site.position, LV_NO_ROTATION}, site.room);
    const bool is_unambiguous = !site.room || lv_room_finder_room_under(&editor->collision->finder, site.position,
                                                                        (lv_room_location){LV_UNKNOWN}) == site.room;
    object->position = is_unambiguous ? lv_vec3_sub(site.position, model_shift(editor, object)) : (lv_vec3){0};
    object->place = is_unambiguous ? NULL : line.text;
    return lv_object_store_intern(&editor->doc.registry.store, object) || lv_out_of_memory(err);
}

// The site is in numbers even if the scene gives the position as text.
static lv_moved_object standing(const lv_editor *editor, const lv_scene_object *object) {
    if (lv_scene_object_is_road(object))
        return (lv_moved_object){*object};
    const lv_instance *instance = lv_editor_instance_of(editor, lv_editor_find(editor, object->id));
    const lv_site site = object->place || instance->room
                             ? (lv_site){instance->transform.origin, instance->room}
                             : (lv_site){.position = lv_vec3_add(object->position, model_shift(editor, object))};
    return (lv_moved_object){*object, site, instance->transform.origin.z};
}

bool lv_editor_list_moved(const lv_editor *editor, lv_moved_objects *originals, lv_error *err) {
    lv_object_list selection = {0};
    bool ok = lv_editor_copy_selection(editor, &selection, err);
    for (size_t i = 0; ok && i < selection.count; i++)
        ok = LV_PUSH(originals, standing(editor, &selection.items[i])) || lv_out_of_memory(err);
    free(selection.items);
    return ok;
}

const lv_heightfield *lv_editor_ground_for(const lv_editor *editor, const lv_moved_objects *originals) {
    for (size_t i = 0; i < originals->count; i++)
        if (originals->items[i].object.has_pad || originals->items[i].object.is_graded)
            return lv_world_unshaped(lv_editor_world(editor));
    return &lv_world_terrain(lv_editor_world(editor))->heightfield;
}

static lv_vec2 moved_point(const lv_move *move, lv_vec2 point) {
    const lv_vec2 arm = lv_vec2_sub(point, move->pivot);
    const lv_vec3 turned = lv_quat_rotate(lv_quat_heading(move->turn), (lv_vec3){arm.x, arm.y, 0});
    return lv_vec2_add(move->turn == 0 ? point : lv_vec2_add(move->pivot, lv_vec3_xy(turned)), move->shift);
}

static lv_vec2 rounded_point(lv_vec2 point) {
    return (lv_vec2){lv_round_position(point.x), lv_round_position(point.y)};
}

// Frees `points`, which may be NULL.
static bool set_points(lv_editor *editor, lv_scene_object *road, lv_vec2 *points, size_t count, lv_error *err) {
    lv_scene_object changed = *road;
    changed.points = points;
    changed.point_count = count;
    const bool ok = points && lv_object_store_intern(&editor->doc.registry.store, &changed);
    free(points);
    if (ok)
        *road = changed;
    return ok || lv_out_of_memory(err);
}

bool lv_editor_splice_points(lv_editor *editor, lv_scene_object *road, size_t index, size_t removed,
                             const lv_vec2 *point, lv_error *err) {
    const size_t added = point != NULL, rest = road->point_count - index - removed;
    lv_vec2 *points = calloc(road->point_count + 1, sizeof *points);
    if (points) {
        memcpy(points, road->points, index * sizeof *points);
        memcpy(points + index + added, road->points + index + removed, rest * sizeof *points);
    }
    if (points && point)
        points[index] = rounded_point(*point);
    return set_points(editor, road, points, index + added + rest, err);
}

static bool move_road(lv_editor *editor, lv_scene_object *road, const lv_move *move, lv_error *err) {
    if (move->turn == 0 && lv_vec2_length(move->shift) == 0)
        return true;
    lv_vec2 *points = calloc(road->point_count, sizeof *points);
    for (size_t i = 0; points && i < road->point_count; i++)
        points[i] = rounded_point(moved_point(move, road->points[i]));
    return set_points(editor, road, points, road->point_count, err);
}

static double turned_heading(double heading, double turn) {
    const double steps = round(fmod(heading + turn, 360) * STEPS_PER_DEGREE), circle = 360 * STEPS_PER_DEGREE;
    return turn == 0 ? heading : fmod(steps + circle, circle) / STEPS_PER_DEGREE;
}

// A model in map coordinates turns where it stands, and not about its origin, which is far off the map.
static bool move_object(lv_editor *editor, const lv_heightfield *ground, const lv_moved_object *original,
                        const lv_move *move, lv_scene_object *moved, lv_error *err) {
    lv_site site = original->site;
    const lv_vec2 from = lv_vec3_xy(site.position);
    moved->heading = turned_heading(moved->heading, move->turn);
    lv_site_move(editor->collision, ground, &site, moved_point(move, from));
    if (move->rise != 0)
        site.position.z = lv_round_position(original->height + move->rise);
    const bool is_moved = move->rise != 0 || lv_vec2_distance(lv_vec3_xy(site.position), from) > 0 ||
                          (move->turn != 0 && lv_vec3_length(model_shift(editor, moved)) > 0);
    return !is_moved || lv_editor_place(editor, moved, site, err);
}

bool lv_editor_move_copies(lv_editor *editor, const lv_moved_objects *originals, const lv_move *move,
                           lv_object_list *moved, lv_error *err) {
    const lv_heightfield *ground = lv_editor_ground_for(editor, originals);
    bool ok = LV_RESERVE(moved, originals->count) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < originals->count; i++) {
        lv_scene_object *object = &moved->items[moved->count++];
        *object = originals->items[i].object;
        ok = lv_scene_object_is_road(object) ? move_road(editor, object, move, err)
                                             : move_object(editor, ground, &originals->items[i], move, object, err);
    }
    return ok;
}
