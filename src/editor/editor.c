#include "editor/editor.h"

#include <stdlib.h>
#include <string.h>

#include "editor/editor_private.h"
#include "scene/json_writer.h"
#include "world/placement.h"

#define COPY_GAP 1.0       // metres between a thing and its duplicate
#define STEPS_A_DEGREE 1e6 // so that many small turns add up to a short number

static lv_world *world_of(const lv_editor *e) {
    return e->collision->world;
}

static lv_scene_object *selected_of(const lv_editor *e) {
    return lv_object_list_find(&e->work.now, e->work.selected);
}

static size_t index_of(const lv_editor *e, const lv_scene_object *object) {
    return (size_t)(object - e->work.now.items);
}

static const lv_instance *placed_of(const lv_editor *e, const lv_scene_object *object) {
    return lv_scene_instance(world_of(e), index_of(e, object));
}

void lv_editor_refresh(lv_editor *e) {
    lv_editor_work *w = &e->work;
    const lv_scene_object *object = selected_of(e);
    e->revision++;
    w->is_changed = !lv_object_list_is_same(&w->now, w->new_path ? &w->written : &w->saved);
    if (object) {
        const lv_instance *placed = placed_of(e, object);
        const lv_transform transform = lv_transform_to_world(world_of(e), placed->transform);
        w->selection = (lv_pick){placed->kind, lv_transform_apply(transform, lv_vec3_scale(w->point, placed->scale)),
                                 lv_quat_rotate(transform.rotation, w->normal), *placed, placed->room};
        return;
    }
    if (w->selected)
        w->selection = (lv_pick){LV_KIND_SKY};
    w->selected = 0;
    lv_pick_refresh(e->collision, &w->selection);
}

static void select_id(lv_editor *e, size_t id) {
    if (id != e->work.selected) {
        e->work.point = (lv_vec3){0, 0, 0};
        e->work.normal = (lv_vec3){0, 0, 1};
    }
    e->work.selected = id;
    lv_editor_refresh(e);
}

// A world that has just been opened numbers its objects afresh, so the ids are compared too.
static bool world_has(const lv_editor *e, const lv_object_list *objects) {
    const lv_scene_objects *own = &lv_scene_of(world_of(e))->objects;
    bool is_same = lv_object_list_is_same(objects, own);
    for (size_t i = 0; is_same && i < own->count; i++)
        is_same = objects->items[i].id == own->items[i].id;
    return is_same;
}

bool lv_editor_arrange(lv_editor *e, lv_object_list objects, lv_error *err) {
    bool ok = true;
    if (!world_has(e, &objects)) {
        lv_rect changed;
        e->user.pause(e->user.context);
        ok = lv_scene_set_objects(world_of(e), objects.items, objects.count, &changed, err);
        e->user.changed(e->user.context, changed);
    }
    free(ok ? e->work.now.items : objects.items);
    if (ok)
        e->work.now = objects;
    return ok;
}

// Without a trace in the history.
static bool take(lv_editor *e, lv_step step, lv_error *err) {
    lv_object_list objects = {0};
    if (!lv_object_list_copy(&e->work.now, &objects) || !lv_step_take(&step, &objects)) {
        free(objects.items);
        return lv_out_of_memory(err);
    }
    if (!lv_editor_arrange(e, objects, err))
        return false;
    e->edits++;
    lv_editor_refresh(e);
    return true;
}

static bool is_idle(const lv_step *step) {
    return step->before.id && step->after.id && !lv_scene_object_differences(&step->before, &step->after);
}

static bool make_room(lv_editor *e, lv_error *err) {
    return lv_history_make_room(&e->work.history) || lv_out_of_memory(err);
}

static bool commit(lv_editor *e, lv_step step, lv_error *err) {
    if (is_idle(&step))
        return true;
    if (!make_room(e, err) || !take(e, step, err))
        return false;
    lv_history_add(&e->work.history, step);
    return true;
}

void lv_editor_forget_all(lv_editor *e) {
    lv_editor_work *w = &e->work;
    free(w->new_path);
    free(w->written.items);
    lv_object_store_free(&w->registry.store);
    lv_deleted_object_text_free(&w->deleted_text);
    free(w->saved.items);
    free(w->now.items);
    free(w->history.steps.items);
    *w = (lv_editor_work){0};
}

lv_editor *lv_editor_open(lv_collision_world *collision, lv_editor_client user, lv_error *err) {
    lv_editor *e = malloc(sizeof *e);
    if (e)
        *e = (lv_editor){collision, user};
    if (e ? lv_editor_follow(e, NULL, false, err) : lv_out_of_memory(err))
        return e;
    lv_editor_close(e);
    return NULL;
}

void lv_editor_close(lv_editor *e) {
    if (e)
        lv_editor_forget_all(e);
    free(e);
}

static const char *why_fixed(const lv_editor *e) {
    const lv_pick *pick = &e->work.selection;
    if (pick->kind == LV_KIND_SKY)
        return "nothing is selected";
    if (pick->kind == LV_KIND_LINING)
        return "a cellar follows its building; select that instead";
    if (pick->kind == LV_KIND_SCENERY)
        return "scenery grows by itself, and gives way to buildings";
    if (!lv_pick_is_instance(pick))
        return "only buildings and objects can be changed";
    const lv_content_layer *layer = lv_world_layer_of(world_of(e), pick->instance.id);
    return layer && layer->read_only_reason ? layer->read_only_reason : "that is not one of the scene's objects";
}

lv_editor_state lv_editor_state_of(const lv_editor *e) {
    const lv_editor_work *w = &e->work;
    const lv_scene_object *object = selected_of(e);
    return (lv_editor_state){.selection = w->selection,
                             .object = object ? &lv_scene_of(world_of(e))->objects.items[index_of(e, object)] : NULL,
                             .is_dragging = w->held.id != 0,
                             .is_unsaved = w->is_changed || (w->changes.which && !w->new_path),
                             .is_becoming_another = w->new_path != NULL,
                             .changes = &w->changes,
                             .edits = e->edits,
                             .can_undo = w->history.done > 0,
                             .can_redo = w->history.done < w->history.steps.count,
                             .revision = e->revision,
                             .why_fixed = object ? NULL : why_fixed(e)};
}

void lv_editor_select(lv_editor *e, const lv_pick *pick) {
    lv_editor_work *w = &e->work;
    const lv_pick wanted = pick ? *pick : (lv_pick){LV_KIND_SKY};
    const lv_scene_object *object = lv_scene_object_of(world_of(e), wanted.instance.id);
    const size_t id = object ? object->id : 0;
    const bool was_dragging = w->held.id;
    lv_error err;
    if (!lv_editor_cancel(e, &err))
        lv_editor_drop(e, &err);
    w->held.id = 0;
    w->selection = wanted;
    w->selected = id;
    e->revision++;
    if (id) {
        const lv_transform transform = lv_transform_to_world(world_of(e), wanted.instance.transform);
        w->point = lv_vec3_scale(lv_transform_to_local(transform, wanted.point), 1 / wanted.instance.scale);
        w->normal = lv_quat_rotate(lv_quat_inverse(transform.rotation), wanted.normal);
    }
    if (was_dragging) // the pick is of the world as that had left it
        lv_editor_refresh(e);
}

// For the selection, at the heading that it has or is to have.
static lv_vec3 shift_of(const lv_editor *e, const lv_scene_object *object) {
    const lv_scene_object *selected = selected_of(e);
    if (!selected || selected->id != object->id)
        return (lv_vec3){0};
    lv_instance turned = *placed_of(e, selected);
    turned.transform.rotation = lv_quat_heading(object->heading);
    return lv_world_model_shift(world_of(e), &turned);
}

// Of the selection, with numbers in place of any text.
static lv_site site_of(const lv_editor *e, const lv_scene_object *object) {
    const lv_instance *placed = placed_of(e, object);
    return (lv_site){object->place || placed->room ? placed->transform.origin
                                                   : lv_vec3_add(object->position, shift_of(e, object)),
                     placed->room};
}

// Numbers cannot tell rooms apart that lie through each other, and there it gets a /loc line.
static bool put_at(lv_editor *e, lv_scene_object *object, lv_site site, lv_error *err) {
    const bool is_plain = !site.room || lv_room_finder_room_under(&e->collision->finder, site.position,
                                                                  (lv_room_location){LV_UNKNOWN}) == site.room;
    const lv_location_text line =
        lv_world_terrain(world_of(e))->notation->loc_line((lv_transform){site.position, LV_NO_ROTATION}, site.room);
    object->position = is_plain ? lv_vec3_sub(site.position, shift_of(e, object)) : (lv_vec3){0};
    object->place = is_plain ? NULL : line.text;
    return lv_object_store_intern(&e->work.registry.store, object) || lv_out_of_memory(err);
}

bool lv_editor_grab(lv_editor *e) {
    lv_editor_work *w = &e->work;
    lv_error err;
    if (!lv_editor_cancel(e, &err) || !selected_of(e) || !make_room(e, &err))
        return false;
    w->held = *selected_of(e);
    w->drag = (lv_drag){site_of(e, selected_of(e)), lv_world_to_terrain(world_of(e), w->selection.point)};
    w->is_off_ground = false;
    return true;
}

// From the selection as it is.
static lv_step step_to(const lv_editor *e, lv_scene_object after) {
    return (lv_step){*selected_of(e), after, index_of(e, selected_of(e))};
}

bool lv_editor_drag(lv_editor *e, lv_pick_ray sight, lv_error *err) {
    lv_editor_work *w = &e->work;
    if (!w->held.id)
        return true;
    const lv_ray ray = {sight.origin, lv_vec3_normalise(sight.direction), 0, INFINITY};
    lv_scene_object moved = *selected_of(e);
    lv_site site;
    const bool is_on_ground =
        lv_vec3_length(ray.direction) > 0 &&
        lv_drag_follow(&w->drag, e->collision, lv_ray_to_local(ray, lv_world_placement(world_of(e)), 1), &site);
    if (!is_on_ground || lv_vec2_distance(lv_vec3_xy(site.position), lv_vec3_xy(w->drag.start.position)) == 0)
        lv_scene_object_copy_fields(&moved, &w->held, LV_OBJECT_POSITION);
    else if (!put_at(e, &moved, site, err))
        return false;
    const lv_step step = step_to(e, moved);
    if (!is_idle(&step) && !take(e, step, err))
        return false;
    w->is_off_ground = !is_on_ground;
    return true;
}

bool lv_editor_drop(lv_editor *e, lv_error *err) {
    lv_editor_work *w = &e->work;
    if (!w->held.id || w->is_off_ground)
        return lv_editor_cancel(e, err);
    const lv_step step = lv_step_reversed(step_to(e, w->held));
    if (!is_idle(&step))
        lv_history_add(&w->history, step);
    w->held.id = 0;
    return true;
}

bool lv_editor_cancel(lv_editor *e, lv_error *err) {
    if (e->work.held.id && !take(e, step_to(e, e->work.held), err))
        return false;
    e->work.held.id = 0;
    return true;
}

static bool check_selection(const lv_editor *e, lv_error *err) {
    return selected_of(e) || LV_FAIL(err, LV_ERROR_USAGE, "%s", why_fixed(e));
}

static bool is_in_range(double number) {
    return fabs(number) <= LV_MAX_COORDINATE;
}

// What is let in must be fit to be saved and read again.
static bool admit(lv_editor *e, lv_scene_object *object, lv_error *err) {
    const lv_vec3 p = object->position;
    if (!is_in_range(p.x) || !is_in_range(p.y) || fabs(p.z) > LV_MAX_COORDINATE || !is_in_range(object->heading))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a position or heading must be a number within %g of zero",
                       LV_MAX_COORDINATE);
    if (!(object->scale >= LV_SMALLEST_SCALE && object->scale <= LV_LARGEST_SCALE))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a scale must be from 0.000001 to 1000000");
    lv_json_writer phrase = {.err = err};
    lv_json_writer_object(&phrase, object);
    free(phrase.text.items);
    return !phrase.has_failed && (lv_object_store_intern(&e->work.registry.store, object) || lv_out_of_memory(err));
}

bool lv_editor_turn(lv_editor *e, double degrees, lv_error *err) {
    if (!check_selection(e, err))
        return false;
    lv_scene_object turned = *selected_of(e);
    const double steps = round(fmod(turned.heading + degrees, 360) * STEPS_A_DEGREE), circle = 360 * STEPS_A_DEGREE;
    turned.heading = degrees == 0 ? turned.heading : fmod(steps + circle, circle) / STEPS_A_DEGREE;
    // A model in map coordinates turns where it stands, and not about an origin that is a country away.
    const bool is_shifted = lv_vec3_length(shift_of(e, &turned)) > 0;
    return (!is_shifted || put_at(e, &turned, site_of(e, selected_of(e)), err)) && admit(e, &turned, err) &&
           (e->work.held.id ? take : commit)(e, step_to(e, turned), err);
}

bool lv_editor_alter(lv_editor *e, const lv_scene_object *wanted, lv_error *err) {
    if (!check_selection(e, err))
        return false;
    lv_scene_object altered = *selected_of(e);
    const char *name = altered.name;
    lv_scene_object_copy_fields(&altered, wanted, LV_ALL_OBJECT_FIELDS);
    if (altered.name && !*altered.name && !(name && !*name))
        altered.name = NULL;
    return admit(e, &altered, err) && lv_editor_cancel(e, err) && commit(e, step_to(e, altered), err);
}

// The caller then has it made part of the history, or takes it back.
static bool put_in(lv_editor *e, lv_scene_object object, lv_step *step, lv_error *err) {
    object.id = ++e->work.registry.last_id;
    *step = (lv_step){.after = object, .index = SIZE_MAX};
    if (!admit(e, &step->after, err) || !make_room(e, err) || !take(e, *step, err))
        return false;
    step->index = index_of(e, lv_object_list_find(&e->work.now, object.id));
    return true;
}

static bool keep_added(lv_editor *e, lv_step step) {
    lv_history_add(&e->work.history, step);
    select_id(e, step.after.id);
    return true;
}

bool lv_editor_duplicate(lv_editor *e, lv_error *err) {
    if (!check_selection(e, err) || !lv_editor_cancel(e, err))
        return false;
    lv_scene_object copy = *selected_of(e);
    const lv_model *model = lv_assets_model(lv_world_assets(world_of(e)), placed_of(e, selected_of(e))->model);
    if (!model)
        return lv_out_of_memory(err);
    lv_site site = site_of(e, selected_of(e));
    const lv_vec2 from = lv_vec3_xy(site.position);
    const double apart = copy.scale * (model->bounds.max.x - model->bounds.min.x) + COPY_GAP;
    const lv_vec2 right = lv_vec2_towards(from, copy.heading + 90, apart);
    const bool has_room = site.room || !isnan(lv_world_terrain_height_or(world_of(e), right, NAN));
    if (!has_room || !lv_site_move(e->collision, &site, right))
        lv_site_move(e->collision, &site, lv_vec2_towards(from, copy.heading - 90, apart));
    lv_step step;
    return put_at(e, &copy, site, err) && put_in(e, copy, &step, err) && keep_added(e, step);
}

bool lv_editor_delete(lv_editor *e, lv_error *err) {
    return check_selection(e, err) && lv_editor_cancel(e, err) && commit(e, step_to(e, (lv_scene_object){0}), err);
}

static bool add_sound(lv_editor *e, lv_scene_object object, lv_error *err) {
    lv_step step;
    if (!put_in(e, object, &step, err))
        return false;
    const lv_model_id id = placed_of(e, &e->work.now.items[step.index])->model;
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(world_of(e)), id);
    const char *fault = imported ? imported->fault : NULL;
    if (!fault)
        return keep_added(e, step);
    return take(e, lv_step_reversed(step), err) && LV_FAIL(err, LV_ERROR_MISSING, "%s", fault);
}

bool lv_editor_add(lv_editor *e, lv_kind kind, const char *model, const lv_pick *at, lv_error *err) {
    const lv_world *world = world_of(e);
    lv_site site;
    lv_scene_object object = {.kind = kind, .model = model, .scale = 1};
    if ((kind != LV_KIND_BUILDING && kind != LV_KIND_OBJECT) || !*model)
        return LV_FAIL(err, LV_ERROR_USAGE, "only a building or an object with a model can be added");
    if (at->room && kind == LV_KIND_BUILDING)
        return LV_FAIL(err, LV_ERROR_USAGE, "a building cannot stand in a room; add an object there");
    if (!lv_site_under(e->collision, at, &site))
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no %s at %g,%g", at->room ? "floor" : "ground", at->point.x,
                       at->point.y);
    // A file in the scene's folder gets a relative path, so that the folder can be moved.
    const char *scene = lv_scene_of(world)->path;
    char *folder = NULL, *reference = NULL;
    if (scene && lv_path_exists(model) && lv_path_root_length(model)) {
        folder = lv_path_real_folder(scene);
        object.model = reference = folder ? lv_path_refer(folder, model) : NULL;
    }
    const bool ok = (object.model || lv_out_of_memory(err)) && lv_editor_cancel(e, err) &&
                    put_at(e, &object, site, err) && add_sound(e, object, err);
    free(folder);
    free(reference);
    return ok;
}

// Shows what it has done by selecting the thing. One that it takes away is kept as it is now, since another program may
// have changed it since the step was made.
static bool retrace(lv_editor *e, size_t index, bool is_forth, lv_error *err) {
    lv_step *kept = &e->work.history.steps.items[index];
    lv_scene_object *from = is_forth ? &kept->before : &kept->after;
    const lv_scene_object *to = is_forth ? &kept->after : &kept->before,
                          *there = lv_object_list_find(&e->work.now, from->id);
    if (there && !to->id)
        *from = *there;
    if (!(kept->rescaling ? lv_editor_take_rescaling(e, kept->rescaling, is_forth, err)
                          : take(e, is_forth ? *kept : lv_step_reversed(*kept), err)))
        return false;
    e->work.history.done = index + is_forth;
    if (lv_object_list_find(&e->work.now, to->id))
        select_id(e, to->id);
    return true;
}

bool lv_editor_undo(lv_editor *e, lv_error *err) {
    const lv_history *h = &e->work.history;
    if (e->work.held.id)
        return lv_editor_cancel(e, err);
    return !h->done || retrace(e, h->done - 1, false, err);
}

bool lv_editor_redo(lv_editor *e, lv_error *err) {
    const lv_history *h = &e->work.history;
    return lv_editor_cancel(e, err) && (h->done == h->steps.count || retrace(e, h->done, true, err));
}
