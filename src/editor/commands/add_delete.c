// The commands that add and delete an object, and the edits that issue them. Each command is the other's inverse.
#include <stdlib.h>
#include <string.h>

#include "editor/editor_private.h"

#define DUPLICATE_GAP 1.0 // metres between an object and its duplicate

typedef struct object_command {
    lv_command base;
    lv_editor *editor;
    lv_scene_object object;
    size_t index; // where it goes in the list of objects; SIZE_MAX for the end
} object_command;

// An object that another program has brought back meanwhile is not inserted twice.
static bool insert_object(const object_command *command, lv_error *err) {
    lv_object_list objects = {0};
    if (lv_object_list_copy(&command->editor->doc.objects, &objects) &&
        (lv_object_list_find(&objects, command->object.id) ||
         lv_object_list_insert(&objects, command->index, command->object)))
        return lv_editor_apply_objects(command->editor, objects, err);
    free(objects.items);
    return lv_out_of_memory(err);
}

static bool insert_and_select(lv_command *base, lv_error *err) {
    const object_command *command = (object_command *)base;
    if (!insert_object(command, err))
        return false;
    lv_editor_select_object(command->editor, command->object.id);
    return true;
}

// Remembers the object as it is now, because another program may have changed it since the command was made.
static bool remove_object(lv_command *base, lv_error *err) {
    object_command *command = (object_command *)base;
    lv_object_list objects = {0};
    if (!lv_object_list_copy(&command->editor->doc.objects, &objects)) {
        free(objects.items);
        return lv_out_of_memory(err);
    }
    lv_scene_object *object = lv_object_list_find(&objects, command->object.id);
    if (object) {
        command->object = *object;
        command->index = (size_t)(object - objects.items);
        objects.count--;
        memmove(object, object + 1, (objects.count - command->index) * sizeof *object);
    }
    return lv_editor_apply_objects(command->editor, objects, err);
}

static bool visit_objects(lv_command *base, lv_object_visitor *visit, void *context) {
    return visit(context, &((object_command *)base)->object);
}

static const lv_command_ops ADD_OPS = {
    .apply = insert_and_select, .revert = remove_object, .free = lv_command_free, .visit_objects = visit_objects};

static const lv_command_ops DELETE_OPS = {
    .apply = remove_object, .revert = insert_and_select, .free = lv_command_free, .visit_objects = visit_objects};

static object_command *new_command(lv_editor *editor, const lv_command_ops *ops, lv_scene_object object,
                                   lv_error *err) {
    object_command *command = malloc(sizeof *command);
    if (command)
        *command = (object_command){.base.ops = ops, .editor = editor, .object = object, .index = SIZE_MAX};
    else
        lv_out_of_memory(err);
    return command;
}

// Gives the object a new id.
static object_command *new_add_command(lv_editor *editor, lv_scene_object object, lv_error *err) {
    object.id = ++editor->doc.registry.last_id;
    return lv_editor_validate(editor, &object, err) ? new_command(editor, &ADD_OPS, object, err) : NULL;
}

bool lv_editor_delete(lv_editor *editor, lv_error *err) {
    if (!lv_editor_check_selection(editor, err) || !lv_editor_cancel_drag(editor, err))
        return false;
    object_command *command = new_command(editor, &DELETE_OPS, *lv_editor_selected(editor), err);
    return command && lv_history_execute(&editor->doc.history, &command->base, err);
}

// The copy goes to the original's right, or to its left if there is no ground or floor there.
bool lv_editor_duplicate(lv_editor *editor, lv_error *err) {
    if (!lv_editor_check_selection(editor, err) || !lv_editor_cancel_drag(editor, err))
        return false;
    const lv_world *world = lv_editor_world(editor);
    const lv_scene_object *original = lv_editor_selected(editor);
    const lv_model *model = lv_assets_model(lv_world_assets(world), lv_editor_instance_of(editor, original)->model);
    if (!model)
        return lv_out_of_memory(err);

    lv_site site = lv_editor_selected_site(editor);
    const lv_vec2 from = lv_vec3_xy(site.position);
    const double distance = original->scale * (model->bounds.max.x - model->bounds.min.x) + DUPLICATE_GAP;
    const lv_vec2 right = lv_vec2_towards(from, original->heading + 90, distance);
    const bool may_fit = site.room || !isnan(lv_world_terrain_height_or(world, right, NAN));
    if (!may_fit || !lv_site_move(editor->collision, &site, right))
        lv_site_move(editor->collision, &site, lv_vec2_towards(from, original->heading - 90, distance));

    lv_scene_object copy = *original;
    object_command *command = lv_editor_place(editor, &copy, site, err) ? new_add_command(editor, copy, err) : NULL;
    return command && lv_history_execute(&editor->doc.history, &command->base, err);
}

// Fails if the world shows a placeholder for this object's model.
static bool check_model(const lv_editor *editor, size_t id, lv_error *err) {
    const lv_instance *instance = lv_editor_instance_of(editor, lv_object_list_find(&editor->doc.objects, id));
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(lv_editor_world(editor)), instance->model);
    return !imported || !imported->fault || LV_FAIL(err, LV_ERROR_MISSING, "%s", imported->fault);
}

// A model is loaded only when its object enters the world, so the object is inserted first, and is removed again if
// the model is missing or damaged. If even that fails, the command is recorded, so that the user can undo it.
static bool add_if_model_loads(lv_editor *editor, lv_scene_object object, lv_error *err) {
    object_command *command = new_add_command(editor, object, err);
    if (!command || !insert_object(command, err)) {
        free(command);
        return false;
    }
    const bool ok = check_model(editor, command->object.id, err);
    if (!ok && remove_object(&command->base, err)) {
        free(command);
        return false;
    }
    lv_editor_select_object(editor, command->object.id);
    lv_history_record(&editor->doc.history, &command->base);
    return ok;
}

bool lv_editor_add(lv_editor *editor, lv_kind kind, const char *model, const lv_pick *at, lv_error *err) {
    const bool is_indoors = at->instance.room != 0;
    lv_site site;
    if ((kind != LV_KIND_BUILDING && kind != LV_KIND_OBJECT) || !*model)
        return LV_FAIL(err, LV_ERROR_USAGE, "only a building or an object with a model can be added");
    if (is_indoors && kind == LV_KIND_BUILDING)
        return LV_FAIL(err, LV_ERROR_USAGE, "a building cannot stand in a room; add an object there");
    if (!lv_site_under(editor->collision, at, &site))
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no %s at %g,%g", is_indoors ? "floor" : "ground", at->point.x,
                       at->point.y);

    // A file in the scene's folder gets a relative path, so that the folder can be moved.
    lv_scene_object object = {.kind = kind, .model = model, .scale = 1};
    const char *scene_path = lv_scene_of(lv_editor_world(editor))->path;
    char *folder = NULL, *reference = NULL;
    if (scene_path && lv_path_exists(model) && lv_path_root_length(model)) {
        folder = lv_path_real_folder(scene_path);
        object.model = reference = folder ? lv_path_refer(folder, model) : NULL;
    }
    const bool ok = (object.model || lv_out_of_memory(err)) && lv_editor_cancel_drag(editor, err) &&
                    lv_editor_place(editor, &object, site, err) && add_if_model_loads(editor, object, err);
    free(folder);
    free(reference);
    return ok;
}
