// The editor and its file: saving, and carrying the work over to a world that has been opened again.
#include <stdlib.h>

#include "core/text.h"
#include "editor/editor_private.h"

#define SAME_PLACE 1e-4 // metres within which a thing that has been stretched and shrunk is back where it was

typedef bool instance_changer(void *context, lv_scene_object *instance);

// Each thing as it is now, and as the history has it.
static bool change_all(lv_editor_work *w, instance_changer *change, void *context) {
    bool ok = true;
    for (size_t i = 0; ok && i < w->now.count; i++)
        ok = change(context, &w->now.items[i]);
    for (lv_step *step = w->history.steps.items; ok && step < w->history.steps.items + w->history.steps.count; step++)
        ok = (!step->before.id || change(context, &step->before)) && (!step->after.id || change(context, &step->after));
    return ok;
}

typedef struct rescaler {
    const lv_world *from, *to;
    lv_hashmap saved; // by id
} rescaler;

// It stays on its sample, and as far above the ground.
static bool rescale_instance(void *context, lv_scene_object *object) {
    const rescaler *r = context;
    const lv_vec2 before = lv_world_grid(r->from)->cell, after = lv_world_grid(r->to)->cell;
    const lv_vec2 was = lv_vec3_xy(object->position),
                  at = lv_stretched(was, (lv_vec2){after.x / before.x, after.y / before.y});
    const double rise = lv_ground_nearest(r->to, at) - lv_ground_nearest(r->from, was);
    if (object->place)
        return true;
    object->position = (lv_vec3){at.x, at.y, fabs(rise) > SAME_PLACE ? object->position.z + rise : object->position.z};
    const lv_scene_object *saved = lv_hashmap_get(&r->saved, object->id);
    if (saved && lv_vec2_distance(at, lv_vec3_xy(saved->position)) < SAME_PLACE &&
        (isnan(object->position.z) ? isnan(saved->position.z)
                                   : fabs(object->position.z - saved->position.z) < SAME_PLACE))
        object->position = saved->position;
    return true;
}

static bool follow_rescaling(lv_editor *e, const lv_world *last) {
    rescaler r = {last, e->collision->world};
    const bool ok = lv_object_list_index(&e->work.saved, &r.saved) && change_all(&e->work, rescale_instance, &r);
    lv_hashmap_free(&r.saved, NULL);
    return ok;
}

typedef struct mover {
    lv_arena *arena;
    const char *old_folder;
    char *new_folder;
    lv_hashmap models; // how the new file names each, by how the old one did
} mover;

static bool note_name(mover *m, const char *old, const char *name) {
    if (lv_hashmap_get(&m->models, lv_text_hash(old)))
        return true;
    char *kept = lv_arena_text(m->arena, name);
    return kept && lv_hashmap_put(&m->models, lv_text_hash(old), kept);
}

// A model that is not in the new file, since it was added or deleted meanwhile, is named where it is.
static bool rename_model(void *context, lv_scene_object *object) {
    mover *m = context;
    const uint64_t key = lv_text_hash(object->model);
    char *file = lv_hashmap_get(&m->models, key) ? NULL : lv_path_find(m->old_folder, object->model);
    char *reference = file && lv_path_exists(file) ? lv_path_refer(m->new_folder, file) : NULL;
    const bool ok = note_name(m, object->model, reference ? reference : object->model);
    if (ok)
        object->model = lv_hashmap_get(&m->models, key);
    free(file);
    free(reference);
    return ok;
}

// The new file lists what we wrote first and in order, for each kind. It names models from its own folder.
static bool follow_new_path(lv_editor *e, const lv_world *last) {
    lv_editor_work *w = &e->work;
    const lv_scene *scene = lv_scene_of(e->collision->world);
    const char *old_folder = lv_scene_of(last)->folder;
    mover m = {&w->registry.store.arena, old_folder ? old_folder : ".", lv_path_real_folder(scene->path)};
    bool ok = m.new_folder != NULL;
    for (size_t ours = 0, theirs = 0; ok && ours < w->written.count && theirs < scene->objects.count; theirs++)
        if (scene->objects.items[theirs].kind == w->written.items[ours].kind)
            ok = note_name(&m, w->written.items[ours++].model, scene->objects.items[theirs].model);
    for (size_t i = 0; ok && i < w->written.count; i++)
        ok = rename_model(&m, &w->written.items[i]);
    ok = ok && change_all(w, rename_model, &m);
    lv_hashmap_free(&m.models, NULL);
    free(m.new_folder);
    free(w->saved.items);
    w->saved = w->written;
    w->written = (lv_object_list){0};
    lv_deleted_object_text_free(&w->deleted_text);
    lv_editor_stay(e, &(lv_setting_changes){0});
    return ok;
}

bool lv_editor_is_saved_as(const lv_editor *e, const lv_world *world) {
    const char *path = lv_scene_of(world)->path;
    return e->work.new_path && path && lv_path_same_file(e->work.new_path, path);
}

bool lv_editor_follow(lv_editor *e, const lv_world *last, bool is_rescaled, lv_error *err) {
    lv_editor_work *w = &e->work;
    if (!last)
        lv_editor_forget_all(e);
    if (w->held.id)
        *lv_object_list_find(&w->now, w->held.id) = w->held;
    w->held.id = 0;
    if (is_rescaled && !w->selected && lv_pick_is_instance(&w->selection)) // what was generated is now elsewhere
        w->selection = (lv_pick){LV_KIND_SKY};
    lv_object_list theirs = {0}, copy = {0}, merged = {0};
    const bool has_memory =
        (!last || !lv_editor_is_saved_as(e, e->collision->world) || follow_new_path(e, last)) &&
        (!last || !is_rescaled || follow_rescaling(e, last)) &&
        lv_object_list_read(&w->registry, lv_scene_of(e->collision->world), &w->saved, &w->now, &theirs) &&
        lv_object_list_copy(&theirs, &copy) && lv_object_list_merge(&w->saved, &w->now, &theirs, &merged);
    free(w->saved.items);
    free(w->now.items);
    w->saved = theirs;
    w->now = copy;
    if (!has_memory) {
        free(merged.items);
        lv_editor_forget_all(e);
    }
    const bool ok = has_memory ? lv_editor_arrange(e, merged, err) : lv_out_of_memory(err);
    if (!ok)
        lv_error_prefix(err, "the changes that were not saved are lost");
    lv_editor_refresh(e);
    return ok;
}

void lv_editor_stay(lv_editor *e, const lv_setting_changes *changes) {
    lv_editor_work *w = &e->work;
    free(w->new_path);
    w->new_path = NULL;
    w->changes = *changes;
    w->is_changed = !lv_object_list_is_same(&w->now, &w->saved);
}

// What others have put into the file meanwhile comes with the next lv_editor_follow, as a change to what we saved.
bool lv_editor_save(lv_editor *e, lv_error *err) {
    lv_editor_work *w = &e->work;
    const lv_world *world = e->collision->world;
    const lv_scene *scene = lv_scene_of(world);
    if (!scene->path)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is no scene file; save it as one", scene->terrain);
    const lv_save_request request = {.path = scene->path,
                                     .base = &w->saved,
                                     .ours = &w->now,
                                     .changes = &w->changes,
                                     .stretch = lv_stretch_of(&w->changes, lv_world_grid(world)->cell),
                                     .registry = &w->registry,
                                     .deleted_text = &w->deleted_text,
                                     .encoding = scene->encoding};
    lv_object_list saved = {0};
    const bool ok = lv_editor_cancel(e, err) && (lv_object_list_copy(&w->now, &saved) || lv_out_of_memory(err)) &&
                    lv_scene_save_in_place(&request, err);
    free(ok ? w->saved.items : saved.items);
    if (ok) {
        w->saved = saved;
        w->is_changed = false;
        w->changes.which = 0;
    }
    return ok;
}

bool lv_editor_save_as(lv_editor *e, const char *path, const lv_scene_write_options *options, lv_error *err) {
    lv_editor_work *w = &e->work;
    if (lv_inputs_include(options->inputs, path))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is one of the world's own files; give another name", path);
    if (!lv_editor_cancel(e, err) || !lv_scene_write(e->collision->world, path, options, err))
        return false;
    free(w->new_path);
    w->written.count = 0;
    w->new_path = lv_object_list_copy(&w->now, &w->written) ? lv_text_copy(path) : NULL;
    lv_editor_refresh(e);
    return true;
}
