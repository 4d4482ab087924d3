#include "editor/editor.h"

#include <stdlib.h>

#include "editor/editor_private.h"
#include "scene/json_writer.h"
#include "world/placement.h"

lv_editor *lv_editor_open(lv_collision_world *collision, lv_editor_callbacks callbacks, lv_error *err) {
    lv_editor *editor = malloc(sizeof *editor);
    if (!editor) {
        lv_out_of_memory(err);
        return NULL;
    }
    *editor = (lv_editor){.collision = collision, .callbacks = callbacks};
    if (lv_editor_adopt_world(editor, NULL, false, err))
        return editor;
    lv_editor_close(editor);
    return NULL;
}

void lv_editor_close(lv_editor *editor) {
    if (editor)
        lv_editor_clear(editor);
    free(editor);
}

void lv_editor_clear(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    lv_editor_discard_drag(editor);
    lv_history_free(&doc->history);
    free(doc->save_as_path);
    free(doc->save_as_objects.items);
    lv_object_store_free(&doc->registry.store);
    lv_deleted_object_text_free(&doc->deleted_text);
    free(doc->saved.items);
    free(doc->objects.items);
    *doc = (lv_document){0};
}

void lv_editor_discard_drag(lv_editor *editor) {
    lv_command *command = editor->doc.drag.command;
    if (command)
        command->ops->free(command);
    editor->doc.drag.command = NULL;
}

bool lv_editor_undo(lv_editor *editor, lv_error *err) {
    return editor->doc.drag.command ? lv_editor_cancel_drag(editor, err) : lv_history_undo(&editor->doc.history, err);
}

bool lv_editor_redo(lv_editor *editor, lv_error *err) {
    return lv_editor_cancel_drag(editor, err) && lv_history_redo(&editor->doc.history, err);
}

// ---- State and selection

static size_t index_of(const lv_editor *editor, const lv_scene_object *object) {
    return (size_t)(object - editor->doc.objects.items);
}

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
                             .object = object ? &scene->objects.items[index_of(editor, object)] : NULL,
                             .read_only_reason = object ? NULL : read_only_reason(editor),
                             .is_dragging = doc->drag.command != NULL,
                             .is_unsaved = doc->has_unsaved_objects || (doc->changes.which && !doc->save_as_path),
                             .can_undo = doc->history.undo != NULL,
                             .can_redo = doc->history.redo != NULL,
                             .is_save_as_pending = doc->save_as_path != NULL,
                             .changes = &doc->changes,
                             .revision = editor->revision,
                             .edits = editor->edits};
}

void lv_editor_refresh(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    const lv_scene_object *object = lv_editor_selected(editor);
    editor->revision++;
    doc->has_unsaved_objects =
        !lv_object_list_is_same(&doc->objects, doc->save_as_path ? &doc->save_as_objects : &doc->saved);
    if (object) {
        const lv_instance *instance = lv_editor_instance_of(editor, object);
        const lv_transform transform = lv_transform_to_world(lv_editor_world(editor), instance->transform);
        doc->selection = (lv_pick){.kind = instance->kind,
                                   .point = lv_transform_apply(transform, lv_vec3_scale(doc->point, instance->scale)),
                                   .normal = lv_quat_rotate(transform.rotation, doc->normal),
                                   .instance = *instance};
        return;
    }
    if (doc->selected) // the selected object is gone
        doc->selection = (lv_pick){LV_KIND_SKY};
    doc->selected = 0;
    lv_pick_refresh(editor->collision, &doc->selection);
}

void lv_editor_select_object(lv_editor *editor, size_t id) {
    lv_document *doc = &editor->doc;
    if (id == doc->selected || !lv_object_list_find(&doc->objects, id))
        return;
    doc->selected = id;
    doc->point = (lv_vec3){0, 0, 0};
    doc->normal = (lv_vec3){0, 0, 1};
    lv_editor_refresh(editor);
}

void lv_editor_select(lv_editor *editor, const lv_pick *pick) {
    lv_document *doc = &editor->doc;
    const lv_pick wanted = pick ? *pick : (lv_pick){LV_KIND_SKY};
    const lv_scene_object *object = lv_scene_object_of(lv_editor_world(editor), wanted.instance.id);
    const size_t id = object ? object->id : 0;
    const bool was_dragging = doc->drag.command != NULL;
    lv_error ignored;
    if (!lv_editor_cancel_drag(editor, &ignored)) // if the object cannot move back, keep the move undoable
        lv_editor_end_drag(editor, &ignored);
    lv_editor_discard_drag(editor);
    doc->selection = wanted;
    doc->selected = id;
    editor->revision++;
    if (id) {
        const lv_transform transform = lv_transform_to_world(lv_editor_world(editor), wanted.instance.transform);
        doc->point = lv_vec3_scale(lv_transform_to_local(transform, wanted.point), 1 / wanted.instance.scale);
        doc->normal = lv_quat_rotate(lv_quat_inverse(transform.rotation), wanted.normal);
    }
    if (was_dragging) // the pick was made before the dragged object moved back
        lv_editor_refresh(editor);
}

// ---- Changing objects

// A newly opened world numbers its objects afresh, so the ids are compared too.
static bool world_has_objects(const lv_world *world, const lv_object_list *objects) {
    const lv_scene_objects *own = &lv_scene_of(world)->objects;
    bool is_same = lv_object_list_is_same(objects, own);
    for (size_t i = 0; is_same && i < own->count; i++)
        is_same = objects->items[i].id == own->items[i].id;
    return is_same;
}

bool lv_editor_set_objects(lv_editor *editor, lv_object_list objects, lv_error *err) {
    bool ok = true;
    if (!world_has_objects(lv_editor_world(editor), &objects)) {
        lv_rect changed;
        editor->callbacks.pause(editor->callbacks.context);
        ok = lv_scene_set_objects(lv_editor_world(editor), objects.items, objects.count, &changed, err);
        editor->callbacks.changed(editor->callbacks.context, changed);
    }
    free(ok ? editor->doc.objects.items : objects.items);
    if (ok)
        editor->doc.objects = objects;
    return ok;
}

bool lv_editor_apply_objects(lv_editor *editor, lv_object_list objects, lv_error *err) {
    if (!lv_editor_set_objects(editor, objects, err))
        return false;
    editor->edits++;
    lv_editor_refresh(editor);
    return true;
}

// False for NaN.
static bool is_in_range(double number) {
    return fabs(number) <= LV_MAX_COORDINATE;
}

bool lv_editor_validate(lv_editor *editor, lv_scene_object *object, lv_error *err) {
    const lv_vec3 p = object->position;
    if (!is_in_range(p.x) || !is_in_range(p.y) || !(isnan(p.z) || is_in_range(p.z)) || !is_in_range(object->heading))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a position or heading must be a number within %g of zero",
                       LV_MAX_COORDINATE);
    if (!(object->scale >= LV_MIN_OBJECT_SCALE && object->scale <= LV_MAX_OBJECT_SCALE))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a scale must be from 0.000001 to 1000000");
    lv_json_writer writer = {.err = err}; // a trial write rejects text that is not UTF-8
    lv_json_writer_object(&writer, object);
    free(writer.text.items);
    return !writer.has_failed && (lv_object_store_intern(&editor->doc.registry.store, object) || lv_out_of_memory(err));
}

// ---- Positions

const lv_instance *lv_editor_instance_of(const lv_editor *editor, const lv_scene_object *object) {
    return lv_scene_instance(lv_editor_world(editor), index_of(editor, object));
}

lv_vec3 lv_editor_model_shift(const lv_editor *editor, const lv_scene_object *object) {
    const lv_scene_object *selected = lv_editor_selected(editor);
    if (!selected || selected->id != object->id)
        return (lv_vec3){0};
    lv_instance rotated = *lv_editor_instance_of(editor, selected);
    rotated.transform.rotation = lv_quat_heading(object->heading);
    return lv_world_model_shift(lv_editor_world(editor), &rotated);
}

lv_site lv_editor_selected_site(const lv_editor *editor) {
    const lv_scene_object *object = lv_editor_selected(editor);
    const lv_instance *instance = lv_editor_instance_of(editor, object);
    if (object->place || instance->room)
        return (lv_site){instance->transform.origin, instance->room};
    return (lv_site){.position = lv_vec3_add(object->position, lv_editor_model_shift(editor, object))};
}

bool lv_editor_place(lv_editor *editor, lv_scene_object *object, lv_site site, lv_error *err) {
    const lv_notation *notation = lv_world_terrain(lv_editor_world(editor))->notation;
    const lv_location_text line = notation->loc_line((lv_transform){site.position, LV_NO_ROTATION}, site.room);
    const bool is_unambiguous = !site.room || lv_room_finder_room_under(&editor->collision->finder, site.position,
                                                                        (lv_room_location){LV_UNKNOWN}) == site.room;
    object->position =
        is_unambiguous ? lv_vec3_sub(site.position, lv_editor_model_shift(editor, object)) : (lv_vec3){0};
    object->place = is_unambiguous ? NULL : line.text;
    return lv_object_store_intern(&editor->doc.registry.store, object) || lv_out_of_memory(err);
}
