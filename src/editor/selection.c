// The editor's selection, and the state that it shows.
#include <stdlib.h>
#include <string.h>

#include "editor/editor_private.h"
#include "world/placement.h"

static const char *read_only_reason(const lv_editor *editor) {
    const lv_pick *pick = &editor->doc.selection;
    if (pick->kind == LV_KIND_SKY)
        return "nothing is selected";
    if (pick->kind == LV_KIND_LINING)
        return "a cellar follows its building; select that instead";
    if (pick->kind == LV_KIND_SCENERY)
        return "scenery is generated, and is cleared wherever a building stands";
    if (!lv_pick_is_instance(pick))
        return "only buildings and objects can be changed";
    const lv_content_layer *layer = lv_world_layer_of(lv_editor_world(editor), pick->instance.id);
    return layer && layer->read_only_reason ? layer->read_only_reason : "it is not one of the scene's objects";
}

bool lv_editor_check_selection(const lv_editor *editor, lv_error *err) {
    return lv_editor_selected(editor) || LV_FAIL(err, LV_ERROR_USAGE, "%s", read_only_reason(editor));
}

lv_editor_state lv_editor_state_of(const lv_editor *editor) {
    const lv_document *doc = &editor->doc;
    const lv_scene *scene = lv_scene_of(lv_editor_world(editor));
    const lv_scene_object *object = lv_editor_selected(editor);
    return (lv_editor_state){.selection = doc->selection,
                             .object = object ? &scene->objects.items[object - doc->objects.items] : NULL,
                             .count = object ? 1 + doc->others.count : 0,
                             .point = doc->selected_point,
                             .read_only_reason = object ? NULL : read_only_reason(editor),
                             .is_placing = doc->drag.is_placing,
                             .is_dragging = doc->drag.command != NULL,
                             .is_unsaved = doc->has_unsaved_objects || (doc->changes.which && !doc->save_as_path),
                             .can_undo = doc->history.undo != NULL,
                             .can_redo = doc->history.redo != NULL,
                             .is_save_as_pending = doc->save_as_path != NULL,
                             .changes = &doc->changes,
                             .revision = editor->revision,
                             .edits = editor->edits};
}

bool lv_editor_copy_selection(const lv_editor *editor, lv_object_list *selection, lv_error *err) {
    const lv_document *doc = &editor->doc;
    bool ok = lv_editor_check_selection(editor, err) &&
              (LV_PUSH(selection, *lv_editor_selected(editor)) || lv_out_of_memory(err));
    for (size_t i = 0; ok && i < doc->others.count; i++)
        ok = LV_PUSH(selection, *lv_editor_find(editor, doc->others.items[i])) || lv_out_of_memory(err);
    return ok;
}

lv_vec3 lv_editor_selection_centre(const lv_editor *editor) {
    const lv_document *doc = &editor->doc;
    lv_vec3 sum = {0};
    size_t count = 0;
    for (size_t i = 0; i <= doc->others.count; i++) {
        const lv_scene_object *object = lv_editor_find(editor, i ? doc->others.items[i - 1] : doc->selected);
        for (size_t k = 0; k < object->point_count; k++, count++)
            sum = lv_vec3_add(sum, lv_point_on_ground(lv_editor_world(editor), object->points[k]));
        if (!lv_scene_object_is_road(object)) {
            sum = lv_vec3_add(sum, lv_editor_instance_of(editor, object)->transform.origin);
            count++;
        }
    }
    return lv_vec3_scale(sum, 1.0 / (double)count);
}

// ---- Following the world

static void drop_missing(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    size_t count = 0;
    for (size_t i = 0; i < doc->others.count; i++)
        if (lv_editor_find(editor, doc->others.items[i]))
            doc->others.items[count++] = doc->others.items[i];
    doc->others.count = count;
}

// An object that was not picked counts as picked at its origin, and a road at its first point.
static void set_latest(lv_editor *editor, size_t id) {
    lv_document *doc = &editor->doc;
    const lv_scene_object *object = lv_editor_find(editor, id);
    doc->selected = object ? id : 0;
    doc->selected_point = 0;
    doc->selection = (lv_pick){LV_KIND_SKY};
    doc->point = object && object->point_count ? (lv_vec3){object->points->x, object->points->y, 0} : (lv_vec3){0};
    doc->normal = (lv_vec3){0, 0, 1};
}

static lv_pick pick_of_selected(const lv_editor *editor) {
    const lv_document *doc = &editor->doc;
    const lv_world *world = lv_editor_world(editor);
    if (lv_scene_object_is_road(lv_editor_selected(editor))) {
        const lv_vec2 at = lv_rect_nearest(lv_grid_rect(lv_world_grid(world)), lv_vec3_xy(doc->point));
        lv_ground ground = {0, doc->normal};
        lv_sample_heightfield(&lv_world_terrain(world)->heightfield, at, &ground);
        return (lv_pick){LV_KIND_TERRAIN, lv_world_from_terrain(world, (lv_vec3){at.x, at.y, ground.z}),
                         lv_quat_rotate(lv_world_placement(world).rotation, ground.normal)};
    }
    const lv_instance *instance = lv_editor_instance_of(editor, lv_editor_selected(editor));
    const lv_transform transform = lv_transform_to_world(world, instance->transform);
    return (lv_pick){.kind = instance->kind,
                     .point = lv_transform_apply(transform, lv_vec3_scale(doc->point, instance->scale)),
                     .normal = lv_quat_rotate(transform.rotation, doc->normal),
                     .instance = *instance};
}

static void refresh_selection(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    editor->revision++;
    drop_missing(editor);
    if (doc->selected && !lv_editor_selected(editor))
        set_latest(editor, doc->others.count ? doc->others.items[--doc->others.count] : 0);
    if (!doc->selected) {
        lv_pick_refresh(editor->collision, &doc->selection);
        return;
    }
    doc->selection = pick_of_selected(editor);
    if (doc->selected_point > lv_editor_selected(editor)->point_count)
        doc->selected_point = 0;
}

// Comparing all objects would make each step of a drag cost more in a larger scene. A preview is no change yet.
void lv_editor_refresh(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    if (doc->drag.command)
        doc->has_unsaved_objects |= !doc->drag.is_placing;
    else
        doc->has_unsaved_objects =
            !lv_object_list_is_same(&doc->objects, doc->save_as_path ? &doc->save_as_objects : &doc->saved);
    refresh_selection(editor);
}

// ---- Selecting. When memory runs out, fewer objects are selected.

static void add_other(lv_document *doc, size_t id) {
    (void)LV_PUSH(&doc->others, id);
}

// Returns true if the object was among the others.
static bool remove_other(lv_document *doc, size_t id) {
    for (size_t i = 0; i < doc->others.count; i++) {
        if (doc->others.items[i] == id) {
            memmove(&doc->others.items[i], &doc->others.items[i + 1], (--doc->others.count - i) * sizeof id);
            return true;
        }
    }
    return false;
}

void lv_editor_select_objects(lv_editor *editor, const lv_scene_object *objects, size_t count) {
    lv_document *doc = &editor->doc;
    size_t latest = 0;
    for (size_t i = 0; i < count; i++)
        if (lv_editor_find(editor, objects[i].id) && (!latest || objects[i].id == doc->selected))
            latest = objects[i].id;
    if (!latest)
        return;
    if (latest != doc->selected)
        set_latest(editor, latest);
    doc->others.count = 0;
    for (size_t i = 0; i < count; i++)
        if (objects[i].id != latest)
            add_other(doc, objects[i].id);
    refresh_selection(editor);
}

// The last road that is painted at a point, or NULL.
static const lv_scene_object *road_at(const lv_editor *editor, lv_vec2 point) {
    const lv_object_list *objects = &editor->doc.objects;
    for (size_t i = objects->count; i-- && lv_scene_object_is_road(&objects->items[i]);) {
        const lv_scene_object *road = &objects->items[i];
        for (size_t k = 1; k < road->point_count; k++)
            if (lv_vec2_length(lv_vec2_to_segment(point, road->points[k - 1], road->points[k])) <= road->width / 2)
                return road;
    }
    return NULL;
}

// The id of the scene's object or road that a pick is of, or 0.
static size_t id_of_pick(const lv_editor *editor, const lv_pick *pick) {
    const lv_world *world = lv_editor_world(editor);
    const lv_scene_object *object = pick->kind == LV_KIND_TERRAIN
                                        ? road_at(editor, lv_vec3_xy(lv_world_to_terrain(world, pick->point)))
                                        : lv_scene_object_of(world, pick->instance.id);
    return object ? object->id : 0;
}

// If the objects cannot move back, the move stays undoable.
static void stop_dragging(lv_editor *editor) {
    lv_error ignored;
    if (!lv_editor_cancel_drag(editor, &ignored))
        lv_editor_end_drag(editor, &ignored);
    lv_editor_discard_drag(editor);
}

// Makes the pick the latest of the selection, and leaves the others.
static void take_pick(lv_editor *editor, lv_pick pick, size_t id) {
    lv_document *doc = &editor->doc;
    const lv_world *world = lv_editor_world(editor);
    const bool was_dragging = doc->drag.command != NULL;
    stop_dragging(editor);
    set_latest(editor, id);
    doc->selection = id && !doc->selected ? (lv_pick){LV_KIND_SKY} : pick; // it may have been only a preview
    editor->revision++;
    if (id && pick.kind == LV_KIND_TERRAIN) {
        doc->point = lv_world_to_terrain(world, pick.point);
    } else if (id) {
        const lv_transform transform = lv_transform_to_world(world, pick.instance.transform);
        doc->point = lv_vec3_scale(lv_transform_to_local(transform, pick.point), 1 / pick.instance.scale);
        doc->normal = lv_quat_rotate(lv_quat_inverse(transform.rotation), pick.normal);
    }
    if (was_dragging) // the pick was made before the dragged objects moved back
        refresh_selection(editor);
}

void lv_editor_select(lv_editor *editor, const lv_pick *pick) {
    const lv_pick wanted = pick ? *pick : (lv_pick){LV_KIND_SKY};
    take_pick(editor, wanted, id_of_pick(editor, &wanted));
    editor->doc.others.count = 0;
}

void lv_editor_select_among(lv_editor *editor, const lv_pick *pick) {
    lv_document *doc = &editor->doc;
    const size_t id = id_of_pick(editor, pick);
    if (remove_other(doc, id))
        add_other(doc, doc->selected);
    else if (id != doc->selected)
        doc->others.count = 0;
    take_pick(editor, *pick, id);
}

void lv_editor_toggle(lv_editor *editor, const lv_pick *pick) {
    lv_document *doc = &editor->doc;
    const size_t id = id_of_pick(editor, pick);
    if (!id)
        return;
    stop_dragging(editor);
    if (id == doc->selected) {
        set_latest(editor, doc->others.count ? doc->others.items[--doc->others.count] : 0);
    } else if (!remove_other(doc, id)) {
        if (doc->selected)
            add_other(doc, doc->selected);
        take_pick(editor, *pick, id);
    }
    refresh_selection(editor);
}

void lv_editor_select_point(lv_editor *editor, size_t index) {
    editor->doc.selected_point = editor->doc.selected ? index + 1 : 0;
    refresh_selection(editor);
}

static bool is_shown_within(const lv_view *view, lv_rect pixels, lv_vec3 point) {
    return lv_view_depth(view, point) > 0 && lv_rect_contains(pixels, lv_view_pixel(view, point));
}

static bool is_within(const lv_editor *editor, const lv_view *view, lv_rect pixels, const lv_scene_object *object) {
    bool is_inside = lv_scene_object_is_road(object) ||
                     is_shown_within(view, pixels, lv_editor_instance_of(editor, object)->transform.origin);
    for (size_t i = 0; is_inside && i < object->point_count; i++)
        is_inside = is_shown_within(view, pixels, lv_point_on_ground(lv_editor_world(editor), object->points[i]));
    return is_inside;
}

void lv_editor_select_within(lv_editor *editor, const lv_view *view, lv_rect pixels, bool extends) {
    lv_document *doc = &editor->doc;
    const lv_view local = lv_view_to_local(view, lv_world_placement(lv_editor_world(editor)));
    stop_dragging(editor);
    if (!extends || !doc->selected)
        lv_editor_select(editor, NULL);
    lv_hashmap earlier = {0};
    for (size_t i = 0; i < doc->others.count; i++)
        lv_hashmap_add_key(&earlier, doc->others.items[i]);
    const bool has_all = earlier.count == doc->others.count;
    for (size_t i = 0; has_all && i < doc->objects.count; i++) {
        const lv_scene_object *object = &doc->objects.items[i];
        if (object->id == doc->selected || lv_hashmap_get(&earlier, object->id) ||
            !is_within(editor, &local, pixels, object))
            continue;
        if (doc->selected)
            add_other(doc, object->id);
        else
            set_latest(editor, object->id);
    }
    lv_hashmap_free(&earlier, NULL);
    refresh_selection(editor);
}
