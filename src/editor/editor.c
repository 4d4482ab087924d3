#include "editor/editor.h"

#include <stdlib.h>

#include "editor/editor_private.h"
#include "scene/json_writer.h"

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
    lv_hashmap_free(&doc->by_id, NULL);
    free(doc->others.items);
    *doc = (lv_document){0};
}

bool lv_editor_undo(lv_editor *editor, lv_error *err) {
    const bool is_moving = editor->doc.drag.command && !editor->doc.drag.is_placing;
    return lv_editor_cancel_drag(editor, err) && (is_moving || lv_history_undo(&editor->doc.history, err));
}

bool lv_editor_redo(lv_editor *editor, lv_error *err) {
    return lv_editor_cancel_drag(editor, err) && lv_history_redo(&editor->doc.history, err);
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
    lv_document *doc = &editor->doc;
    lv_hashmap by_id = {0};
    bool ok = lv_object_list_index(&objects, &by_id) || lv_out_of_memory(err);
    if (ok && !world_has_objects(lv_editor_world(editor), &objects)) {
        lv_world_change change;
        editor->callbacks.pause(editor->callbacks.context);
        ok = lv_scene_set_objects(lv_editor_world(editor), objects.items, objects.count, &change, err);
        editor->callbacks.changed(editor->callbacks.context, &change);
    }
    free(ok ? doc->objects.items : objects.items);
    lv_hashmap_free(ok ? &doc->by_id : &by_id, NULL);
    if (ok) {
        doc->objects = objects;
        doc->by_id = by_id;
    }
    return ok;
}

bool lv_editor_apply_objects(lv_editor *editor, lv_object_list objects, lv_error *err) {
    if (!lv_editor_set_objects(editor, objects, err))
        return false;
    editor->edits++;
    lv_editor_refresh(editor);
    return true;
}

bool lv_editor_update_objects(lv_editor *editor, const lv_scene_object *wanted, size_t count, lv_error *err) {
    lv_scene_object *all = editor->doc.objects.items, *old = calloc(count + 1, sizeof *old);
    size_t *indices = calloc(count + 1, sizeof *indices), changed = 0;
    bool ok = (old && indices) || lv_out_of_memory(err);
    for (size_t i = 0; old && indices && i < count; i++) {
        lv_scene_object *object = lv_editor_find(editor, wanted[i].id);
        if (!object || !lv_scene_object_differences(object, &wanted[i]))
            continue;
        old[changed] = *object;
        indices[changed++] = (size_t)(object - all);
        lv_scene_object_copy_fields(object, &wanted[i], LV_ALL_OBJECT_FIELDS);
    }
    if (changed) {
        lv_world_change change;
        editor->callbacks.pause(editor->callbacks.context);
        ok = lv_scene_change_objects(lv_editor_world(editor), all, indices, changed, &change, err);
        for (size_t i = 0; !ok && i < changed; i++)
            all[indices[i]] = old[i];
        editor->callbacks.changed(editor->callbacks.context, &change);
    }
    free(old);
    free(indices);
    if (ok && changed) {
        editor->edits++;
        lv_editor_refresh(editor);
    }
    return ok;
}

// False for NaN.
static bool is_in_range(double number) {
    return fabs(number) <= LV_MAX_COORDINATE;
}

static bool check_shaping(const lv_editor *editor, const lv_scene_object *object, lv_error *err) {
    const bool is_road = lv_scene_object_is_road(object);
    if ((is_road || object->has_pad) && !lv_world_terrain(lv_editor_world(editor))->is_shapeable)
        return LV_FAIL(err, LV_ERROR_USAGE, "pads and roads are only for heightmaps");
    if (object->has_pad && object->kind != LV_KIND_BUILDING)
        return LV_FAIL(err, LV_ERROR_USAGE, "only a building can have a pad");
    if (object->has_pad && !(object->pad_blend >= 0 && object->pad_blend <= LV_MAX_PAD_BLEND))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a pad's blend must be from 0 to %g metres", LV_MAX_PAD_BLEND);
    if (is_road && !(object->width >= LV_MIN_ROAD_WIDTH && object->width <= LV_MAX_ROAD_WIDTH))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a road's width must be from %g to %g metres", LV_MIN_ROAD_WIDTH,
                       LV_MAX_ROAD_WIDTH);
    for (size_t i = 0; i < object->point_count; i++)
        if (!is_in_range(object->points[i].x) || !is_in_range(object->points[i].y))
            return LV_FAIL(err, LV_ERROR_LIMIT, "a road's points must be within %g of zero", LV_MAX_COORDINATE);
    return !is_road || object->point_count >= 2 || LV_FAIL(err, LV_ERROR_USAGE, "a road needs at least two points");
}

bool lv_editor_validate(lv_editor *editor, lv_scene_object *object, lv_error *err) {
    if (!check_shaping(editor, object, err))
        return false;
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
