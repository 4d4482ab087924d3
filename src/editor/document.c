// Saving the document, and carrying it over to a world that has been reopened.
#include <stdlib.h>

#include "core/text.h"
#include "editor/editor_private.h"

// Metres. An object that is this close to its saved position after a rescaling snaps to it, so that undoing a rescaling
// leaves no rounding error to save.
#define POSITION_TOLERANCE 1e-4

// Visits the document's objects, and the copies that commands in the history hold.
static bool visit_all_objects(lv_document *doc, lv_object_visitor *visit, void *context) {
    bool ok = true;
    for (size_t i = 0; ok && i < doc->objects.count; i++)
        ok = visit(context, &doc->objects.items[i]);
    return ok && lv_history_visit_objects(&doc->history, visit, context);
}

typedef struct rescaler {
    const lv_world *from, *to;
    lv_arena *arena;
    lv_hashmap saved; // the saved objects, by id
} rescaler;

static bool rescale_road(const rescaler *r, lv_scene_object *road, lv_vec2 stretch) {
    const lv_scene_object *saved = lv_hashmap_get(&r->saved, road->id);
    if (!lv_scene_road_stretch(road, stretch, r->arena))
        return false;
    bool is_as_saved = saved && saved->point_count == road->point_count;
    for (size_t i = 0; is_as_saved && i < road->point_count; i++)
        is_as_saved = lv_vec2_distance(road->points[i], saved->points[i]) < POSITION_TOLERANCE;
    road->points = is_as_saved ? saved->points : road->points;
    return true;
}

// Keeps an object over the same height sample, and at the same height above the ground.
static bool rescale_object(void *context, lv_scene_object *object) {
    const rescaler *r = context;
    const lv_vec2 before = lv_world_grid(r->from)->cell, after = lv_world_grid(r->to)->cell;
    const lv_vec2 stretch = {after.x / before.x, after.y / before.y};
    if (lv_scene_object_is_road(object))
        return rescale_road(r, object, stretch);
    const lv_vec2 old_xy = lv_vec3_xy(object->position), new_xy = lv_stretched(old_xy, stretch);
    const double rise = lv_nearest_ground_height(lv_world_unshaped(r->to), new_xy) -
                        lv_nearest_ground_height(lv_world_unshaped(r->from), old_xy);
    if (object->place)
        return true;
    object->position =
        (lv_vec3){new_xy.x, new_xy.y, fabs(rise) > POSITION_TOLERANCE ? object->position.z + rise : object->position.z};
    const lv_scene_object *saved = lv_hashmap_get(&r->saved, object->id);
    if (saved && lv_vec2_distance(new_xy, lv_vec3_xy(saved->position)) < POSITION_TOLERANCE &&
        (isnan(object->position.z) ? isnan(saved->position.z)
                                   : fabs(object->position.z - saved->position.z) < POSITION_TOLERANCE))
        object->position = saved->position;
    return true;
}

static bool rescale_objects(lv_editor *editor, const lv_world *previous) {
    rescaler r = {previous, lv_editor_world(editor), &editor->doc.registry.store.arena};
    const bool ok =
        lv_object_list_index(&editor->doc.saved, &r.saved) && visit_all_objects(&editor->doc, rescale_object, &r);
    lv_hashmap_free(&r.saved, NULL);
    return ok;
}

typedef struct model_renamer {
    lv_arena *arena;
    const char *old_folder;
    char *new_folder;
    lv_hashmap models; // from the hash of a model's name in the old file to its name in the new one
} model_renamer;

static bool record_name(model_renamer *m, const char *old, const char *name) {
    if (lv_hashmap_get(&m->models, lv_text_hash(old)))
        return true;
    char *copy = lv_arena_strdup(m->arena, name);
    return copy && lv_hashmap_put(&m->models, lv_text_hash(old), copy);
}

// A model that is not in the new file, because its object was added or deleted meanwhile, was not copied, and gets a
// path to where it is.
static bool rename_model(void *context, lv_scene_object *object) {
    model_renamer *m = context;
    if (lv_scene_object_is_road(object))
        return true;
    const uint64_t key = lv_text_hash(object->model);
    char *file = lv_hashmap_get(&m->models, key) ? NULL : lv_path_find(m->old_folder, object->model);
    char *reference = file && lv_path_exists(file) ? lv_path_refer(m->new_folder, file) : NULL;
    const bool ok = record_name(m, object->model, reference ? reference : object->model);
    if (ok)
        object->model = lv_hashmap_get(&m->models, key);
    free(file);
    free(reference);
    return ok;
}

// Makes the saved-as scene the document's file. That file names models relative to its own folder. Within each kind it
// lists our objects first and in order, which pairs each old name with its new one.
static bool move_to_new_file(lv_editor *editor, const lv_world *previous) {
    lv_document *doc = &editor->doc;
    const lv_scene *scene = lv_scene_of(lv_editor_world(editor));
    const char *old_folder = lv_scene_of(previous)->folder;
    model_renamer m = {.arena = &doc->registry.store.arena,
                       .old_folder = old_folder ? old_folder : ".",
                       .new_folder = lv_path_real_folder(scene->path)};
    bool ok = m.new_folder != NULL;
    for (size_t ours = 0, theirs = 0; ok && ours < doc->save_as_objects.count && theirs < scene->objects.count;
         theirs++)
        if (scene->objects.items[theirs].kind == doc->save_as_objects.items[ours].kind)
            ok = record_name(&m, doc->save_as_objects.items[ours++].model, scene->objects.items[theirs].model);
    for (size_t i = 0; ok && i < doc->save_as_objects.count; i++)
        ok = rename_model(&m, &doc->save_as_objects.items[i]);
    ok = ok && visit_all_objects(doc, rename_model, &m);
    lv_hashmap_free(&m.models, NULL);
    free(m.new_folder);
    free(doc->saved.items);
    doc->saved = doc->save_as_objects;
    doc->save_as_objects = (lv_object_list){0};
    lv_deleted_object_text_free(&doc->deleted_text);
    lv_editor_keep_world(editor, &(lv_setting_changes){0});
    return ok;
}

bool lv_editor_is_saved_as(const lv_editor *editor, const lv_world *world) {
    const char *path = lv_scene_of(world)->path;
    return editor->doc.save_as_path && path && lv_path_same_file(editor->doc.save_as_path, path);
}

bool lv_editor_adopt_world(lv_editor *editor, const lv_world *previous, bool is_rescaled, lv_error *err) {
    lv_document *doc = &editor->doc;
    if (!previous)
        lv_editor_clear(editor);
    lv_editor_abandon_drag(editor);
    if (is_rescaled && !doc->selected && lv_pick_is_instance(&doc->selection)) // generated instances have moved
        doc->selection = (lv_pick){LV_KIND_SKY};
    // A three-way merge: `saved` is the base, `objects` is ours, and the new world's scene is theirs.
    lv_object_list theirs = {0}, copy = {0}, merged = {0};
    bool has_memory =
        (!previous || !lv_editor_is_saved_as(editor, lv_editor_world(editor)) || move_to_new_file(editor, previous)) &&
        (!previous || !is_rescaled || rescale_objects(editor, previous)) &&
        lv_object_list_read(&doc->registry, lv_scene_of(lv_editor_world(editor)), &doc->saved, &doc->objects,
                            &theirs) &&
        lv_object_list_copy(&theirs, &copy) && lv_object_list_merge(&doc->saved, &doc->objects, &theirs, &merged);
    free(doc->saved.items);
    free(doc->objects.items);
    doc->saved = theirs;
    doc->objects = copy;
    lv_hashmap_clear(&doc->by_id);
    has_memory = has_memory && lv_object_list_index(&doc->objects, &doc->by_id);
    if (!has_memory) {
        free(merged.items);
        lv_editor_clear(editor);
    }
    const bool ok = has_memory ? lv_editor_set_objects(editor, merged, err) : lv_out_of_memory(err);
    if (!ok)
        lv_error_prefix(err, "the changes that were not saved are lost");
    lv_editor_refresh(editor);
    return ok;
}

void lv_editor_keep_world(lv_editor *editor, const lv_setting_changes *changes) {
    lv_document *doc = &editor->doc;
    free(doc->save_as_path);
    doc->save_as_path = NULL;
    doc->changes = *changes;
    doc->has_unsaved_objects = !lv_object_list_is_same(&doc->objects, &doc->saved);
}

// What another program has put into the file meanwhile arrives with the next lv_editor_adopt_world, as a change to what
// is saved here.
bool lv_editor_save(lv_editor *editor, lv_error *err) {
    lv_document *doc = &editor->doc;
    const lv_world *world = lv_editor_world(editor);
    const lv_scene *scene = lv_scene_of(world);
    if (!scene->path)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is not a scene file; save it as one", scene->terrain);
    const lv_save_request request = {.path = scene->path,
                                     .migration = &scene->migration,
                                     .terrain = lv_world_terrain(world),
                                     .base = &doc->saved,
                                     .ours = &doc->objects,
                                     .changes = &doc->changes,
                                     .stretch = lv_stretch_of(&doc->changes, lv_world_grid(world)->cell),
                                     .registry = &doc->registry,
                                     .deleted_text = &doc->deleted_text,
                                     .encoding = scene->encoding};
    lv_object_list saved = {0};
    const bool ok = lv_editor_cancel_drag(editor, err) &&
                    (lv_object_list_copy(&doc->objects, &saved) || lv_out_of_memory(err)) &&
                    lv_scene_save_in_place(&request, err);
    free(ok ? doc->saved.items : saved.items);
    if (ok) {
        doc->saved = saved;
        doc->has_unsaved_objects = false;
        doc->changes.which = 0;
    }
    return ok;
}

bool lv_editor_save_as(lv_editor *editor, const char *path, const lv_scene_write_options *options, lv_error *err) {
    lv_document *doc = &editor->doc;
    if (lv_inputs_include(options->inputs, path))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is one of the world's own files; give another name", path);
    if (!lv_editor_cancel_drag(editor, err) || !lv_scene_write(lv_editor_world(editor), path, options, err))
        return false;
    free(doc->save_as_path);
    doc->save_as_objects.count = 0;
    doc->save_as_path = lv_object_list_copy(&doc->objects, &doc->save_as_objects) ? lv_text_copy(path) : NULL;
    lv_editor_refresh(editor);
    return true;
}
