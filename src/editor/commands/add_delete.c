// The commands that add and delete objects, and the edits that issue them. Each command is the other's inverse.
#include <stdlib.h>
#include <string.h>

#include "editor/editor_private.h"
#include "terrain/earthwork.h"

#define DUPLICATE_GAP 1.0 // metres between an object and its duplicate

typedef struct object_command {
    lv_command base;
    lv_editor *editor;
    size_t count;
    size_t *indices; // where each goes in the list of objects, ascending; SIZE_MAX for the end of its kind
    lv_scene_object objects[];
} object_command;

static bool belongs_before(const object_command *command, size_t which, size_t index, const lv_scene_object *next) {
    const int order =
        next ? LV_ORDER(lv_scene_list_rank(command->objects[which].kind), lv_scene_list_rank(next->kind)) : -1;
    return order < 0 || (order == 0 && command->indices[which] <= index);
}

// Merges the two lists. An object that another program has brought back meanwhile is not inserted twice.
static bool insert_objects(lv_command *base, lv_error *err) {
    const object_command *command = (object_command *)base;
    lv_editor *editor = command->editor;
    const lv_object_list *old = &editor->doc.objects;
    lv_object_list objects = {0};
    bool ok = LV_RESERVE(&objects, old->count + command->count);
    for (size_t i = 0, added = 0; ok && (i < old->count || added < command->count);) {
        if (added == command->count ||
            !belongs_before(command, added, objects.count, i < old->count ? &old->items[i] : NULL))
            ok = LV_PUSH(&objects, old->items[i++]);
        else if (!lv_editor_find(editor, command->objects[added++].id))
            ok = LV_PUSH(&objects, command->objects[added - 1]);
    }
    if (!ok) {
        free(objects.items);
        return lv_out_of_memory(err);
    }
    if (!lv_editor_apply_objects(editor, objects, err))
        return false;
    lv_editor_select_objects(editor, command->objects, command->count);
    return true;
}

// Remembers the objects as they are now, because another program may have changed them since the command was made.
static bool remove_objects(lv_command *base, lv_error *err) {
    object_command *command = (object_command *)base;
    const lv_object_list *old = &command->editor->doc.objects;
    lv_hashmap removed = {0};
    lv_object_list objects = {0};
    bool ok = LV_RESERVE(&objects, old->count + 1);
    for (size_t i = 0; ok && i < command->count; i++) {
        const lv_scene_object *object = lv_editor_find(command->editor, command->objects[i].id);
        if (object) {
            command->objects[i] = *object;
            command->indices[i] = (size_t)(object - old->items);
            ok = lv_hashmap_add_key(&removed, object->id);
        }
    }
    for (size_t i = 0; ok && i < old->count; i++)
        if (!lv_hashmap_get(&removed, old->items[i].id))
            ok = LV_PUSH(&objects, old->items[i]);
    lv_hashmap_free(&removed, NULL);
    if (!ok)
        free(objects.items);
    return ok ? lv_editor_apply_objects(command->editor, objects, err) : lv_out_of_memory(err);
}

static bool visit_objects(lv_command *base, lv_object_visitor *visit, void *context) {
    object_command *command = (object_command *)base;
    bool ok = true;
    for (size_t i = 0; ok && i < command->count; i++)
        ok = visit(context, &command->objects[i]);
    return ok;
}

static const lv_command_ops ADD_OPS = {
    .apply = insert_objects, .revert = remove_objects, .free = lv_command_free, .visit_objects = visit_objects};

static const lv_command_ops DELETE_OPS = {
    .apply = remove_objects, .revert = insert_objects, .free = lv_command_free, .visit_objects = visit_objects};

// The objects must be in the order of the scene's list.
static lv_command *new_command(lv_editor *editor, const lv_command_ops *ops, const lv_scene_object *objects,
                               size_t count, lv_error *err) {
    object_command *command = malloc(sizeof *command + count * (sizeof *objects + sizeof(size_t)));
    if (!command) {
        lv_out_of_memory(err);
        return NULL;
    }
    *command = (object_command){
        .base.ops = ops, .editor = editor, .count = count, .indices = (size_t *)(command->objects + count)};
    for (size_t i = 0; i < count; i++) {
        command->objects[i] = objects[i];
        command->indices[i] = SIZE_MAX;
    }
    return &command->base;
}

static int in_list_order(const void *first, const void *second) {
    const lv_scene_object *a = first, *b = second;
    return a->kind == b->kind ? LV_ORDER(a->index, b->index)
                              : LV_ORDER(lv_scene_list_rank(a->kind), lv_scene_list_rank(b->kind));
}

// Sorts copies of the document's objects. Their own indices are those of the file, so they are replaced.
static void sort_as_listed(const lv_editor *editor, lv_object_list *copies) {
    for (lv_scene_object *copy = copies->items; copy < copies->items + copies->count; copy++)
        copy->index = (size_t)(lv_editor_find(editor, copy->id) - editor->doc.objects.items);
    lv_sort(copies->items, copies->count, sizeof *copies->items, in_list_order);
}

static lv_command *new_add_command(lv_editor *editor, lv_scene_object *objects, size_t count, lv_error *err) {
    for (size_t i = 0; i < count; i++) {
        objects[i].id = ++editor->doc.registry.last_id;
        if (!lv_editor_validate(editor, &objects[i], err))
            return NULL;
    }
    return new_command(editor, &ADD_OPS, objects, count, err);
}

bool lv_editor_add_objects(lv_editor *editor, lv_scene_object *objects, size_t count, lv_error *err) {
    lv_command *command = new_add_command(editor, objects, count, err);
    return command && lv_history_execute(&editor->doc.history, command, err);
}

bool lv_editor_delete(lv_editor *editor, lv_error *err) {
    if (editor->doc.selected_point && !editor->doc.others.count)
        return lv_editor_remove_point(editor, editor->doc.selected_point - 1, err);
    lv_object_list selection = {0};
    const bool ok = lv_editor_cancel_drag(editor, err) && lv_editor_copy_selection(editor, &selection, err);
    if (ok)
        sort_as_listed(editor, &selection);
    lv_command *command = ok ? new_command(editor, &DELETE_OPS, selection.items, selection.count, err) : NULL;
    free(selection.items);
    return command && lv_history_execute(&editor->doc.history, command, err);
}

// ---- Duplicating

// How far the objects extend in the direction of a heading. NaN when memory ran out.
static double extent_towards(const lv_editor *editor, const lv_moved_objects *originals, double heading) {
    const lv_vec2 axis = lv_vec2_towards((lv_vec2){0, 0}, heading, 1);
    double low = INFINITY, high = -INFINITY;
    for (const lv_moved_object *each = originals->items; each < originals->items + originals->count; each++) {
        const lv_scene_object *object = lv_editor_find(editor, each->object.id);
        for (size_t i = 0; i < object->point_count; i++) {
            low = lv_min(low, lv_vec2_dot(object->points[i], axis) - object->width / 2);
            high = lv_max(high, lv_vec2_dot(object->points[i], axis) + object->width / 2);
        }
        if (lv_scene_object_is_road(object))
            continue;
        const lv_instance *instance = lv_editor_instance_of(editor, object);
        const lv_model *model = lv_assets_model(lv_world_assets(lv_editor_world(editor)), instance->model);
        if (!model)
            return NAN;
        for (int corner = 0; corner < 4; corner++) {
            const lv_vec3 local = lv_vec3_scale(lv_aabb_corner(model->bounds, corner), instance->scale);
            const double along = lv_vec2_dot(lv_vec3_xy(lv_transform_apply(instance->transform, local)), axis);
            low = lv_min(low, along);
            high = lv_max(high, along);
        }
    }
    return lv_max(0, high - low);
}

// The copies go to the right of the latest object, or to its left if there is no ground or floor there.
static bool find_room_for_copies(lv_editor *editor, const lv_moved_objects *originals, lv_move *move, lv_error *err) {
    const lv_moved_object *latest = originals->items;
    const double right = latest->object.heading + 90, extent = extent_towards(editor, originals, right);
    if (isnan(extent))
        return lv_out_of_memory(err);
    lv_site site = latest->object.point_count ? (lv_site){{latest->object.points->x, latest->object.points->y, NAN}}
                                              : latest->site;
    const lv_vec2 shift = lv_vec2_towards((lv_vec2){0, 0}, right, extent + DUPLICATE_GAP);
    const lv_vec2 to = lv_vec2_add(lv_vec3_xy(site.position), shift);
    const bool fits = (site.room || !isnan(lv_world_terrain_height_or(lv_editor_world(editor), to, NAN))) &&
                      lv_site_move(editor->collision, lv_editor_ground_for(editor, originals), &site, to);
    move->shift = lv_vec2_scale(shift, fits ? 1 : -1);
    return true;
}

bool lv_editor_duplicate(lv_editor *editor, lv_error *err) {
    lv_moved_objects originals = {0};
    lv_object_list copies = {0};
    lv_move move = {0};
    bool ok = lv_editor_cancel_drag(editor, err) && lv_editor_list_moved(editor, &originals, err) &&
              find_room_for_copies(editor, &originals, &move, err) &&
              lv_editor_move_copies(editor, &originals, &move, &copies, err);
    if (ok)
        sort_as_listed(editor, &copies);
    ok = ok && lv_editor_add_objects(editor, copies.items, copies.count, err);
    free(originals.items);
    free(copies.items);
    return ok;
}

// ---- Adding a model

// Fails if the world shows a placeholder for this object's model.
static bool check_model(const lv_editor *editor, size_t id, lv_error *err) {
    const lv_instance *instance = lv_editor_instance_of(editor, lv_editor_find(editor, id));
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(lv_editor_world(editor)), instance->model);
    return !imported || !imported->fault || LV_FAIL(err, LV_ERROR_MISSING, "%s", imported->fault);
}

// A model is loaded only when its object enters the world, so the object is inserted first, and is removed again if
// the model is missing or damaged. If even that fails, the command is recorded, so that the user can undo it.
static lv_command *insert_if_model_loads(lv_editor *editor, lv_scene_object object, lv_error *err) {
    const lv_pick selection = editor->doc.selection;
    lv_command *command = new_add_command(editor, &object, 1, err);
    if (!command || !insert_objects(command, err)) {
        free(command);
        return NULL;
    }
    if (check_model(editor, object.id, err))
        return command;
    if (remove_objects(command, err)) {
        free(command);
        lv_editor_select(editor, &selection);
    } else {
        lv_history_record(&editor->doc.history, command);
    }
    return NULL;
}

// A model that the scene uses already keeps the axis, the scale and the cellar that it was last given.
static lv_scene_object new_object(const lv_editor *editor, lv_kind kind, const char *model) {
    lv_scene_object object = {.kind = kind,
                              .model = model,
                              .scale = 1,
                              .has_pad =
                                  kind == LV_KIND_BUILDING && lv_world_terrain(lv_editor_world(editor))->is_shapeable,
                              .pad_blend = LV_DEFAULT_PAD_BLEND};
    const lv_object_list *objects = &editor->doc.objects;
    for (size_t i = lv_scene_instance_count(objects); i--;) {
        const lv_scene_object *like = &objects->items[i];
        if (strcmp(like->model, model) != 0 ||
            lv_asset_source_of(lv_editor_instance_of(editor, like)->model) != LV_ASSET_IMPORTED)
            continue;
        object.is_z_up = like->is_z_up;
        object.scale = like->scale;
        if (like->kind == kind) {
            object.has_footprint = like->has_footprint;
            object.footprint = like->footprint;
            object.below_ground = like->below_ground;
            object.below_ground_count = like->below_ground_count;
        }
        break;
    }
    return object;
}

lv_command *lv_editor_insert_model(lv_editor *editor, lv_kind kind, const char *model, lv_site site, lv_error *err) {
    const lv_world *world = lv_editor_world(editor);
    if ((kind != LV_KIND_BUILDING && kind != LV_KIND_OBJECT) || !*model) {
        lv_error_set(err, LV_ERROR_USAGE, "only a building or an object with a model can be added");
        return NULL;
    }

    // A file in the scene's folder gets a relative path, so that the folder can be moved.
    const char *scene_path = lv_scene_of(world)->path;
    char *folder = NULL, *reference = NULL;
    if (scene_path && lv_path_exists(model) && lv_path_root_length(model)) {
        folder = lv_path_real_folder(scene_path);
        model = reference = folder ? lv_path_refer(folder, model) : NULL;
    }
    lv_scene_object object = model ? new_object(editor, kind, model) : (lv_scene_object){0};
    const bool ok = (model || lv_out_of_memory(err)) && lv_editor_place(editor, &object, site, err);
    lv_command *command = ok ? insert_if_model_loads(editor, object, err) : NULL;
    free(folder);
    free(reference);
    return command;
}

bool lv_editor_add(lv_editor *editor, lv_kind kind, const char *model, const lv_pick *at, lv_error *err) {
    const bool is_indoors = at->instance.room != 0;
    lv_site site;
    if (is_indoors && kind == LV_KIND_BUILDING)
        return LV_FAIL(err, LV_ERROR_USAGE, "a building cannot stand in a room; add an object there");
    if (!lv_site_under(editor->collision, at, &site))
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no %s at %g,%g", is_indoors ? "floor" : "ground", at->point.x,
                       at->point.y);
    lv_command *command =
        lv_editor_cancel_drag(editor, err) ? lv_editor_insert_model(editor, kind, model, site, err) : NULL;
    if (command)
        lv_history_record(&editor->doc.history, command);
    return command != NULL;
}
