#include "editor/editor.h"

#include <stdlib.h>
#include <string.h>

#include "editor/editor_private.h"
#include "scene/json_writer.h"
#include "world/placement.h"

#define COPY_GAP 1.0       // metres between a thing and its duplicate
#define STEPS_A_DEGREE 1e6 // so that many small turns add up to a short number

static lv_world *world_of(const lv_editor *editor) {
    return editor->collision->world;
}

static lv_scene_object *selected_of(const lv_editor *editor) {
    return lv_object_list_find(&editor->doc.objects, editor->doc.selected);
}

static size_t index_of(const lv_editor *editor, const lv_scene_object *object) {
    return (size_t)(object - editor->doc.objects.items);
}

static const lv_instance *placed_of(const lv_editor *editor, const lv_scene_object *object) {
    return lv_scene_instance(world_of(editor), index_of(editor, object));
}

void lv_editor_refresh(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    const lv_scene_object *object = selected_of(editor);
    editor->revision++;
    doc->has_unsaved_objects =
        !lv_object_list_is_same(&doc->objects, doc->save_as_path ? &doc->save_as_objects : &doc->saved);
    if (object) {
        const lv_instance *placed = placed_of(editor, object);
        const lv_transform transform = lv_transform_to_world(world_of(editor), placed->transform);
        doc->selection =
            (lv_pick){placed->kind, lv_transform_apply(transform, lv_vec3_scale(doc->point, placed->scale)),
                      lv_quat_rotate(transform.rotation, doc->normal), *placed, placed->room};
        return;
    }
    if (doc->selected)
        doc->selection = (lv_pick){LV_KIND_SKY};
    doc->selected = 0;
    lv_pick_refresh(editor->collision, &doc->selection);
}

static void select_id(lv_editor *editor, size_t id) {
    if (id != editor->doc.selected) {
        editor->doc.point = (lv_vec3){0, 0, 0};
        editor->doc.normal = (lv_vec3){0, 0, 1};
    }
    editor->doc.selected = id;
    lv_editor_refresh(editor);
}

// A world that has just been opened numbers its objects afresh, so the ids are compared too.
static bool world_has(const lv_editor *editor, const lv_object_list *objects) {
    const lv_scene_objects *own = &lv_scene_of(world_of(editor))->objects;
    bool is_same = lv_object_list_is_same(objects, own);
    for (size_t i = 0; is_same && i < own->count; i++)
        is_same = objects->items[i].id == own->items[i].id;
    return is_same;
}

bool lv_editor_set_objects(lv_editor *editor, lv_object_list objects, lv_error *err) {
    bool ok = true;
    if (!world_has(editor, &objects)) {
        lv_rect changed;
        editor->callbacks.pause(editor->callbacks.context);
        ok = lv_scene_set_objects(world_of(editor), objects.items, objects.count, &changed, err);
        editor->callbacks.changed(editor->callbacks.context, changed);
    }
    free(ok ? editor->doc.objects.items : objects.items);
    if (ok)
        editor->doc.objects = objects;
    return ok;
}

// Without a trace in the history.
static bool take(lv_editor *editor, lv_step step, lv_error *err) {
    lv_object_list objects = {0};
    if (!lv_object_list_copy(&editor->doc.objects, &objects) || !lv_step_take(&step, &objects)) {
        free(objects.items);
        return lv_out_of_memory(err);
    }
    if (!lv_editor_set_objects(editor, objects, err))
        return false;
    editor->edits++;
    lv_editor_refresh(editor);
    return true;
}

static bool is_idle(const lv_step *step) {
    return step->before.id && step->after.id && !lv_scene_object_differences(&step->before, &step->after);
}

static bool make_room(lv_editor *editor, lv_error *err) {
    return lv_history_make_room(&editor->doc.history) || lv_out_of_memory(err);
}

static bool commit(lv_editor *editor, lv_step step, lv_error *err) {
    if (is_idle(&step))
        return true;
    if (!make_room(editor, err) || !take(editor, step, err))
        return false;
    lv_history_add(&editor->doc.history, step);
    return true;
}

void lv_editor_clear(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    free(doc->save_as_path);
    free(doc->save_as_objects.items);
    lv_object_store_free(&doc->registry.store);
    lv_deleted_object_text_free(&doc->deleted_text);
    free(doc->saved.items);
    free(doc->objects.items);
    free(doc->history.steps.items);
    *doc = (lv_document){0};
}

lv_editor *lv_editor_open(lv_collision_world *collision, lv_editor_callbacks callbacks, lv_error *err) {
    lv_editor *editor = malloc(sizeof *editor);
    if (editor)
        *editor = (lv_editor){collision, callbacks};
    if (editor ? lv_editor_adopt_world(editor, NULL, false, err) : lv_out_of_memory(err))
        return editor;
    lv_editor_close(editor);
    return NULL;
}

void lv_editor_close(lv_editor *editor) {
    if (editor)
        lv_editor_clear(editor);
    free(editor);
}

static const char *read_only_reason(const lv_editor *editor) {
    const lv_pick *pick = &editor->doc.selection;
    if (pick->kind == LV_KIND_SKY)
        return "nothing is selected";
    if (pick->kind == LV_KIND_LINING)
        return "a cellar follows its building; select that instead";
    if (pick->kind == LV_KIND_SCENERY)
        return "scenery grows by itself, and gives way to buildings";
    if (!lv_pick_is_instance(pick))
        return "only buildings and objects can be changed";
    const lv_content_layer *layer = lv_world_layer_of(world_of(editor), pick->instance.id);
    return layer && layer->read_only_reason ? layer->read_only_reason : "that is not one of the scene's objects";
}

lv_editor_state lv_editor_state_of(const lv_editor *editor) {
    const lv_document *doc = &editor->doc;
    const lv_scene_object *object = selected_of(editor);
    return (lv_editor_state){.selection = doc->selection,
                             .object = object ? &lv_scene_of(world_of(editor))->objects.items[index_of(editor, object)]
                                              : NULL,
                             .is_dragging = doc->held.id != 0,
                             .is_unsaved = doc->has_unsaved_objects || (doc->changes.which && !doc->save_as_path),
                             .is_save_as_pending = doc->save_as_path != NULL,
                             .changes = &doc->changes,
                             .edits = editor->edits,
                             .can_undo = doc->history.done > 0,
                             .can_redo = doc->history.done < doc->history.steps.count,
                             .revision = editor->revision,
                             .read_only_reason = object ? NULL : read_only_reason(editor)};
}

void lv_editor_select(lv_editor *editor, const lv_pick *pick) {
    lv_document *doc = &editor->doc;
    const lv_pick wanted = pick ? *pick : (lv_pick){LV_KIND_SKY};
    const lv_scene_object *object = lv_scene_object_of(world_of(editor), wanted.instance.id);
    const size_t id = object ? object->id : 0;
    const bool was_dragging = doc->held.id;
    lv_error err;
    if (!lv_editor_cancel_drag(editor, &err))
        lv_editor_end_drag(editor, &err);
    doc->held.id = 0;
    doc->selection = wanted;
    doc->selected = id;
    editor->revision++;
    if (id) {
        const lv_transform transform = lv_transform_to_world(world_of(editor), wanted.instance.transform);
        doc->point = lv_vec3_scale(lv_transform_to_local(transform, wanted.point), 1 / wanted.instance.scale);
        doc->normal = lv_quat_rotate(lv_quat_inverse(transform.rotation), wanted.normal);
    }
    if (was_dragging) // the pick is of the world as that had left it
        lv_editor_refresh(editor);
}

// For the selection, at the heading that it has or is to have.
static lv_vec3 shift_of(const lv_editor *editor, const lv_scene_object *object) {
    const lv_scene_object *selected = selected_of(editor);
    if (!selected || selected->id != object->id)
        return (lv_vec3){0};
    lv_instance turned = *placed_of(editor, selected);
    turned.transform.rotation = lv_quat_heading(object->heading);
    return lv_world_model_shift(world_of(editor), &turned);
}

// Of the selection, with numbers in place of any text.
static lv_site site_of(const lv_editor *editor, const lv_scene_object *object) {
    const lv_instance *placed = placed_of(editor, object);
    return (lv_site){object->place || placed->room ? placed->transform.origin
                                                   : lv_vec3_add(object->position, shift_of(editor, object)),
                     placed->room};
}

// Numbers cannot tell rooms apart that lie through each other, and there it gets a /loc line.
static bool put_at(lv_editor *editor, lv_scene_object *object, lv_site site, lv_error *err) {
    const bool is_plain = !site.room || lv_room_finder_room_under(&editor->collision->finder, site.position,
                                                                  (lv_room_location){LV_UNKNOWN}) == site.room;
    const lv_location_text line = lv_world_terrain(world_of(editor))
                                      ->notation->loc_line((lv_transform){site.position, LV_NO_ROTATION}, site.room);
    object->position = is_plain ? lv_vec3_sub(site.position, shift_of(editor, object)) : (lv_vec3){0};
    object->place = is_plain ? NULL : line.text;
    return lv_object_store_intern(&editor->doc.registry.store, object) || lv_out_of_memory(err);
}

bool lv_editor_begin_drag(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    lv_error err;
    if (!lv_editor_cancel_drag(editor, &err) || !selected_of(editor) || !make_room(editor, &err))
        return false;
    doc->held = *selected_of(editor);
    doc->drag =
        (lv_drag){site_of(editor, selected_of(editor)), lv_world_to_terrain(world_of(editor), doc->selection.point)};
    doc->is_off_ground = false;
    return true;
}

// From the selection as it is.
static lv_step step_to(const lv_editor *editor, lv_scene_object after) {
    return (lv_step){*selected_of(editor), after, index_of(editor, selected_of(editor))};
}

bool lv_editor_drag(lv_editor *editor, lv_pick_ray sight, lv_error *err) {
    lv_document *doc = &editor->doc;
    if (!doc->held.id)
        return true;
    const lv_ray ray = {sight.origin, lv_vec3_normalise(sight.direction), 0, INFINITY};
    lv_scene_object moved = *selected_of(editor);
    lv_site site;
    const bool is_on_ground = lv_vec3_length(ray.direction) > 0 &&
                              lv_drag_follow(&doc->drag, editor->collision,
                                             lv_ray_to_local(ray, lv_world_placement(world_of(editor)), 1), &site);
    if (!is_on_ground || lv_vec2_distance(lv_vec3_xy(site.position), lv_vec3_xy(doc->drag.start.position)) == 0)
        lv_scene_object_copy_fields(&moved, &doc->held, LV_OBJECT_POSITION);
    else if (!put_at(editor, &moved, site, err))
        return false;
    const lv_step step = step_to(editor, moved);
    if (!is_idle(&step) && !take(editor, step, err))
        return false;
    doc->is_off_ground = !is_on_ground;
    return true;
}

bool lv_editor_end_drag(lv_editor *editor, lv_error *err) {
    lv_document *doc = &editor->doc;
    if (!doc->held.id || doc->is_off_ground)
        return lv_editor_cancel_drag(editor, err);
    const lv_step step = lv_step_reversed(step_to(editor, doc->held));
    if (!is_idle(&step))
        lv_history_add(&doc->history, step);
    doc->held.id = 0;
    return true;
}

bool lv_editor_cancel_drag(lv_editor *editor, lv_error *err) {
    if (editor->doc.held.id && !take(editor, step_to(editor, editor->doc.held), err))
        return false;
    editor->doc.held.id = 0;
    return true;
}

static bool check_selection(const lv_editor *editor, lv_error *err) {
    return selected_of(editor) || LV_FAIL(err, LV_ERROR_USAGE, "%s", read_only_reason(editor));
}

static bool is_in_range(double number) {
    return fabs(number) <= LV_MAX_COORDINATE;
}

// What is let in must be fit to be saved and read again.
static bool admit(lv_editor *editor, lv_scene_object *object, lv_error *err) {
    const lv_vec3 p = object->position;
    if (!is_in_range(p.x) || !is_in_range(p.y) || fabs(p.z) > LV_MAX_COORDINATE || !is_in_range(object->heading))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a position or heading must be a number within %g of zero",
                       LV_MAX_COORDINATE);
    if (!(object->scale >= LV_SMALLEST_SCALE && object->scale <= LV_LARGEST_SCALE))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a scale must be from 0.000001 to 1000000");
    lv_json_writer phrase = {.err = err};
    lv_json_writer_object(&phrase, object);
    free(phrase.text.items);
    return !phrase.has_failed && (lv_object_store_intern(&editor->doc.registry.store, object) || lv_out_of_memory(err));
}

bool lv_editor_rotate(lv_editor *editor, double degrees, lv_error *err) {
    if (!check_selection(editor, err))
        return false;
    lv_scene_object turned = *selected_of(editor);
    const double steps = round(fmod(turned.heading + degrees, 360) * STEPS_A_DEGREE), circle = 360 * STEPS_A_DEGREE;
    turned.heading = degrees == 0 ? turned.heading : fmod(steps + circle, circle) / STEPS_A_DEGREE;
    // A model in map coordinates turns where it stands, and not about an origin that is a country away.
    const bool is_shifted = lv_vec3_length(shift_of(editor, &turned)) > 0;
    return (!is_shifted || put_at(editor, &turned, site_of(editor, selected_of(editor)), err)) &&
           admit(editor, &turned, err) && (editor->doc.held.id ? take : commit)(editor, step_to(editor, turned), err);
}

bool lv_editor_change(lv_editor *editor, const lv_scene_object *wanted, lv_error *err) {
    if (!check_selection(editor, err))
        return false;
    lv_scene_object altered = *selected_of(editor);
    const char *name = altered.name;
    lv_scene_object_copy_fields(&altered, wanted, LV_ALL_OBJECT_FIELDS);
    if (altered.name && !*altered.name && !(name && !*name))
        altered.name = NULL;
    return admit(editor, &altered, err) && lv_editor_cancel_drag(editor, err) &&
           commit(editor, step_to(editor, altered), err);
}

// The caller then has it made part of the history, or takes it back.
static bool put_in(lv_editor *editor, lv_scene_object object, lv_step *step, lv_error *err) {
    object.id = ++editor->doc.registry.last_id;
    *step = (lv_step){.after = object, .index = SIZE_MAX};
    if (!admit(editor, &step->after, err) || !make_room(editor, err) || !take(editor, *step, err))
        return false;
    step->index = index_of(editor, lv_object_list_find(&editor->doc.objects, object.id));
    return true;
}

static bool keep_added(lv_editor *editor, lv_step step) {
    lv_history_add(&editor->doc.history, step);
    select_id(editor, step.after.id);
    return true;
}

bool lv_editor_duplicate(lv_editor *editor, lv_error *err) {
    if (!check_selection(editor, err) || !lv_editor_cancel_drag(editor, err))
        return false;
    lv_scene_object copy = *selected_of(editor);
    const lv_model *model =
        lv_assets_model(lv_world_assets(world_of(editor)), placed_of(editor, selected_of(editor))->model);
    if (!model)
        return lv_out_of_memory(err);
    lv_site site = site_of(editor, selected_of(editor));
    const lv_vec2 from = lv_vec3_xy(site.position);
    const double apart = copy.scale * (model->bounds.max.x - model->bounds.min.x) + COPY_GAP;
    const lv_vec2 right = lv_vec2_towards(from, copy.heading + 90, apart);
    const bool has_room = site.room || !isnan(lv_world_terrain_height_or(world_of(editor), right, NAN));
    if (!has_room || !lv_site_move(editor->collision, &site, right))
        lv_site_move(editor->collision, &site, lv_vec2_towards(from, copy.heading - 90, apart));
    lv_step step;
    return put_at(editor, &copy, site, err) && put_in(editor, copy, &step, err) && keep_added(editor, step);
}

bool lv_editor_delete(lv_editor *editor, lv_error *err) {
    return check_selection(editor, err) && lv_editor_cancel_drag(editor, err) &&
           commit(editor, step_to(editor, (lv_scene_object){0}), err);
}

static bool add_sound(lv_editor *editor, lv_scene_object object, lv_error *err) {
    lv_step step;
    if (!put_in(editor, object, &step, err))
        return false;
    const lv_model_id id = placed_of(editor, &editor->doc.objects.items[step.index])->model;
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(world_of(editor)), id);
    const char *fault = imported ? imported->fault : NULL;
    if (!fault)
        return keep_added(editor, step);
    return take(editor, lv_step_reversed(step), err) && LV_FAIL(err, LV_ERROR_MISSING, "%s", fault);
}

bool lv_editor_add(lv_editor *editor, lv_kind kind, const char *model, const lv_pick *at, lv_error *err) {
    const lv_world *world = world_of(editor);
    lv_site site;
    lv_scene_object object = {.kind = kind, .model = model, .scale = 1};
    if ((kind != LV_KIND_BUILDING && kind != LV_KIND_OBJECT) || !*model)
        return LV_FAIL(err, LV_ERROR_USAGE, "only a building or an object with a model can be added");
    if (at->room && kind == LV_KIND_BUILDING)
        return LV_FAIL(err, LV_ERROR_USAGE, "a building cannot stand in a room; add an object there");
    if (!lv_site_under(editor->collision, at, &site))
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no %s at %g,%g", at->room ? "floor" : "ground", at->point.x,
                       at->point.y);
    // A file in the scene's folder gets a relative path, so that the folder can be moved.
    const char *scene = lv_scene_of(world)->path;
    char *folder = NULL, *reference = NULL;
    if (scene && lv_path_exists(model) && lv_path_root_length(model)) {
        folder = lv_path_real_folder(scene);
        object.model = reference = folder ? lv_path_refer(folder, model) : NULL;
    }
    const bool ok = (object.model || lv_out_of_memory(err)) && lv_editor_cancel_drag(editor, err) &&
                    put_at(editor, &object, site, err) && add_sound(editor, object, err);
    free(folder);
    free(reference);
    return ok;
}

// Shows what it has done by selecting the thing. One that it takes away is kept as it is now, since another program may
// have changed it since the step was made.
static bool retrace(lv_editor *editor, size_t index, bool is_forth, lv_error *err) {
    lv_step *kept = &editor->doc.history.steps.items[index];
    lv_scene_object *from = is_forth ? &kept->before : &kept->after;
    const lv_scene_object *to = is_forth ? &kept->after : &kept->before,
                          *there = lv_object_list_find(&editor->doc.objects, from->id);
    if (there && !to->id)
        *from = *there;
    if (!(kept->rescaling ? lv_editor_take_rescaling(editor, kept->rescaling, is_forth, err)
                          : take(editor, is_forth ? *kept : lv_step_reversed(*kept), err)))
        return false;
    editor->doc.history.done = index + is_forth;
    if (lv_object_list_find(&editor->doc.objects, to->id))
        select_id(editor, to->id);
    return true;
}

bool lv_editor_undo(lv_editor *editor, lv_error *err) {
    const lv_history *h = &editor->doc.history;
    if (editor->doc.held.id)
        return lv_editor_cancel_drag(editor, err);
    return !h->done || retrace(editor, h->done - 1, false, err);
}

bool lv_editor_redo(lv_editor *editor, lv_error *err) {
    const lv_history *h = &editor->doc.history;
    return lv_editor_cancel_drag(editor, err) && (h->done == h->steps.count || retrace(editor, h->done, true, err));
}
