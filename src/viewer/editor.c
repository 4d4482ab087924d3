#include "viewer/editor.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/editor/grip.h"
#include "viewer/editor/history.h"
#include "world/placement.h"
#include "world/scene/amend.h"
#include "world/scene/phrase.h"
#include "world/scene/write.h"

#define COPY_GAP 1.0       // metres between a thing and its duplicate
#define STEPS_A_DEGREE 1e6 // so that many small turns add up to a short number

// All that is forgotten with a world.
typedef struct work {
    lv_registry registry;
    lv_roster saved, now; // the world has the second, in its order
    lv_history history;
    lv_offcuts offcuts;
    bool is_changed, is_rescaled;

    lv_pick selection;
    size_t selected;       // its id, if the scene places it. Then the pick is made from the next two,
    lv_vec3 point, normal; // which are in its model's space

    lv_scene_thing held; // as it was when the drag began. It has no id without one
    lv_grip grip;
    bool is_off_ground;
} work;

struct lv_editor {
    lv_solids *solids;
    lv_editor_user user;
    unsigned long revision;
    work work;
};

static lv_world *world_of(const lv_editor *e) {
    return e->solids->world;
}

static lv_scene_thing *selected_of(const lv_editor *e) {
    return lv_roster_find(&e->work.now, e->work.selected);
}

static size_t index_of(const lv_editor *e, const lv_scene_thing *thing) {
    return (size_t)(thing - e->work.now.items);
}

static const lv_thing *placed_of(const lv_editor *e, const lv_scene_thing *thing) {
    return &lv_world_furnishings(world_of(e))->things.items[index_of(e, thing)];
}

// After the world or the selection has changed.
static void take_stock(lv_editor *e) {
    work *w = &e->work;
    const lv_scene_thing *thing = selected_of(e);
    e->revision++;
    w->is_changed = !lv_roster_is_same(&w->now, &w->saved);
    if (thing) {
        const lv_thing *placed = placed_of(e, thing);
        const lv_frame frame = lv_world_frame_of(world_of(e), placed->frame);
        w->selection = (lv_pick){placed->kind, lv_frame_apply(frame, lv_vec3_scale(w->point, placed->scale)),
                                 lv_quat_rotate(frame.rotation, w->normal), *placed};
        return;
    }
    if (w->selected)
        w->selection = (lv_pick){LV_KIND_SKY};
    w->selected = 0;
    lv_pick_renew(e->solids, &w->selection);
}

static void select_id(lv_editor *e, size_t id) {
    if (id != e->work.selected) {
        e->work.point = (lv_vec3){0, 0, 0};
        e->work.normal = (lv_vec3){0, 0, 1};
    }
    e->work.selected = id;
    take_stock(e);
}

// Gives the world these things, and takes them over, also when it fails. Nothing else changes the world.
static bool arrange(lv_editor *e, lv_roster things, lv_error *err) {
    bool ok = true;
    if (!lv_roster_is_same(&things, &e->work.now)) {
        lv_rect changed;
        e->user.pause(e->user.context);
        ok = lv_world_rearrange(world_of(e), things.items, things.count, &changed, err);
        e->user.changed(e->user.context, changed);
    }
    free(ok ? e->work.now.items : things.items);
    if (ok)
        e->work.now = things;
    return ok;
}

// Without a trace in the history.
static bool take(lv_editor *e, lv_step step, lv_error *err) {
    lv_roster things = {0};
    if (!lv_roster_copy(&e->work.now, &things) || !lv_step_take(&step, &things)) {
        free(things.items);
        return lv_out_of_memory(err);
    }
    if (!arrange(e, things, err))
        return false;
    take_stock(e);
    return true;
}

static bool is_idle(const lv_step *step) {
    return step->before.number && step->after.number && !lv_thing_differences(&step->before, &step->after);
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

static void forget_all(work *w) {
    lv_thing_store_free(&w->registry.store);
    lv_offcuts_free(&w->offcuts);
    free(w->saved.items);
    free(w->now.items);
    free(w->history.steps.items);
    *w = (work){0};
}

lv_editor *lv_editor_open(lv_solids *solids, lv_editor_user user, lv_error *err) {
    lv_editor *e = malloc(sizeof *e);
    if (e)
        *e = (lv_editor){solids, user};
    if (e ? lv_editor_follow(e, true, err) : lv_out_of_memory(err))
        return e;
    lv_editor_close(e);
    return NULL;
}

void lv_editor_close(lv_editor *e) {
    if (e)
        forget_all(&e->work);
    free(e);
}

bool lv_editor_follow(lv_editor *e, bool is_another, lv_error *err) {
    work *w = &e->work;
    if (is_another)
        forget_all(w);
    if (w->held.number)
        *selected_of(e) = w->held;
    w->held.number = 0;
    lv_roster theirs = {0}, copy = {0}, merged = {0};
    const bool has_memory = lv_roster_read(&w->registry, lv_world_scene(world_of(e)), &w->saved, &theirs) &&
                            lv_roster_copy(&theirs, &copy) && lv_roster_merge(&w->saved, &w->now, &theirs, &merged);
    free(w->saved.items);
    free(w->now.items);
    w->saved = theirs;
    w->now = copy;
    if (!has_memory) {
        free(merged.items);
        forget_all(w);
    }
    const bool ok = has_memory ? arrange(e, merged, err) : lv_out_of_memory(err);
    if (!ok)
        lv_error_prefix(err, "the changes that were not saved are lost");
    take_stock(e);
    return ok;
}

static const char *why_fixed(const lv_editor *e) {
    const lv_pick *pick = &e->work.selection;
    if (pick->kind == LV_KIND_SKY)
        return "nothing is selected";
    if (pick->kind == LV_KIND_LINING)
        return "a cellar follows its building; select that instead";
    if (pick->kind == LV_KIND_SCENERY)
        return "scenery grows by itself, and gives way to buildings";
    if (!lv_pick_is_thing(pick))
        return "only buildings and objects can be changed";
    if (lv_world_source(world_of(e))->has_game_ids)
        return "that belongs to the dat files, which are never changed";
    return lv_world_source(world_of(e))->thing_count
               ? "that was grown with its village; save the world as a scene, which lists it, to change it"
               : "that is not among the things that the scene places";
}

lv_editor_state lv_editor_state_of(const lv_editor *e) {
    const work *w = &e->work;
    const lv_scene_thing *thing = selected_of(e);
    return (lv_editor_state){.selection = w->selection,
                             .thing = thing ? &lv_world_scene(world_of(e))->things.items[index_of(e, thing)] : NULL,
                             .is_dragging = w->held.number != 0,
                             .is_unsaved = w->is_changed || w->is_rescaled,
                             .can_undo = w->history.done > 0,
                             .can_redo = w->history.done < w->history.steps.count,
                             .revision = e->revision,
                             .why_fixed = thing ? NULL : why_fixed(e)};
}

void lv_editor_select(lv_editor *e, const lv_pick *pick) {
    work *w = &e->work;
    const lv_pick wanted = pick ? *pick : (lv_pick){LV_KIND_SKY};
    const size_t index = lv_pick_is_thing(&wanted) ? lv_world_scene_index(world_of(e), &wanted.thing) : SIZE_MAX;
    const size_t id = index < w->now.count ? w->now.items[index].number : 0;
    const bool was_dragging = w->held.number;
    lv_error err;
    if (!lv_editor_cancel(e, &err))
        lv_editor_drop(e, &err);
    w->held.number = 0;
    w->selection = wanted;
    w->selected = id;
    e->revision++;
    if (id) {
        const lv_frame frame = lv_world_frame_of(world_of(e), wanted.thing.frame);
        w->point = lv_vec3_scale(lv_frame_local(frame, wanted.point), 1 / wanted.thing.scale);
        w->normal = lv_quat_rotate(lv_quat_inverse(frame.rotation), wanted.normal);
    }
    if (was_dragging) // the pick is of the world as that had left it
        take_stock(e);
}

bool lv_editor_grab(lv_editor *e) {
    work *w = &e->work;
    lv_error err;
    if (!lv_editor_cancel(e, &err) || !selected_of(e) || !make_room(e, &err))
        return false;
    w->held = *selected_of(e);
    w->grip = (lv_grip){w->held.position, lv_world_to_land(world_of(e), w->selection.point)};
    w->is_off_ground = false;
    return true;
}

// From the selection as it is.
static lv_step step_to(const lv_editor *e, lv_scene_thing after) {
    return (lv_step){*selected_of(e), after, index_of(e, selected_of(e))};
}

bool lv_editor_drag(lv_editor *e, lv_sightline sight, lv_error *err) {
    work *w = &e->work;
    if (!w->held.number)
        return true;
    const lv_ray ray = {sight.origin, lv_vec3_unit(sight.direction), 0, INFINITY};
    lv_scene_thing moved = *selected_of(e);
    const bool is_on_ground =
        lv_vec3_length(ray.direction) > 0 &&
        lv_grip_follow(&w->grip, world_of(e), lv_ray_within(ray, lv_world_placement(world_of(e)), 1), &moved.position);
    if (!is_on_ground)
        moved.position = w->held.position;
    const lv_step step = step_to(e, moved);
    if (!is_idle(&step) && !take(e, step, err))
        return false;
    w->is_off_ground = !is_on_ground;
    return true;
}

bool lv_editor_drop(lv_editor *e, lv_error *err) {
    work *w = &e->work;
    if (!w->held.number || w->is_off_ground)
        return lv_editor_cancel(e, err);
    const lv_step step = lv_step_reversed(step_to(e, w->held));
    if (!is_idle(&step))
        lv_history_add(&w->history, step);
    w->held.number = 0;
    return true;
}

bool lv_editor_cancel(lv_editor *e, lv_error *err) {
    if (e->work.held.number && !take(e, step_to(e, e->work.held), err))
        return false;
    e->work.held.number = 0;
    return true;
}

static bool check_selection(const lv_editor *e, lv_error *err) {
    return selected_of(e) || LV_FAIL(err, LV_ERROR_USAGE, "%s", why_fixed(e));
}

static bool is_in_range(double number) {
    return fabs(number) <= LV_FURTHEST;
}

// What is let in must be fit to be saved and read again.
static bool admit(lv_editor *e, lv_scene_thing *thing, lv_error *err) {
    const lv_vec3 p = thing->position;
    if (!is_in_range(p.x) || !is_in_range(p.y) || fabs(p.z) > LV_FURTHEST || !is_in_range(thing->heading))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a position or heading must be a number within %g of zero", LV_FURTHEST);
    if (!(thing->scale >= LV_SMALLEST_SCALE && thing->scale <= LV_LARGEST_SCALE))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a scale must be from 0.000001 to 1000000");
    lv_phrase phrase = {.err = err};
    lv_phrase_thing(&phrase, thing);
    free(phrase.text.items);
    return !phrase.has_failed && (lv_thing_store_keep(&e->work.registry.store, thing) || lv_out_of_memory(err));
}

bool lv_editor_turn(lv_editor *e, double degrees, lv_error *err) {
    if (!check_selection(e, err))
        return false;
    lv_scene_thing turned = *selected_of(e);
    const double steps = round(fmod(turned.heading + degrees, 360) * STEPS_A_DEGREE), circle = 360 * STEPS_A_DEGREE;
    turned.heading = degrees == 0 ? turned.heading : fmod(steps + circle, circle) / STEPS_A_DEGREE;
    return admit(e, &turned, err) && (e->work.held.number ? take : commit)(e, step_to(e, turned), err);
}

bool lv_editor_alter(lv_editor *e, const lv_scene_thing *wanted, lv_error *err) {
    if (!check_selection(e, err))
        return false;
    lv_scene_thing altered = *selected_of(e);
    const char *name = altered.name;
    lv_thing_take_traits(&altered, wanted, LV_ALL_TRAITS);
    if (altered.name && !*altered.name && !(name && !*name))
        altered.name = NULL;
    return admit(e, &altered, err) && lv_editor_cancel(e, err) && commit(e, step_to(e, altered), err);
}

// The caller then has it made part of the history, or takes it back.
static bool put_in(lv_editor *e, lv_scene_thing thing, lv_step *step, lv_error *err) {
    thing.number = ++e->work.registry.last_id;
    *step = (lv_step){.after = thing, .index = SIZE_MAX};
    if (!admit(e, &step->after, err) || !make_room(e, err) || !take(e, *step, err))
        return false;
    step->index = index_of(e, lv_roster_find(&e->work.now, thing.number));
    return true;
}

static bool keep_added(lv_editor *e, lv_step step) {
    lv_history_add(&e->work.history, step);
    select_id(e, step.after.number);
    return true;
}

bool lv_editor_duplicate(lv_editor *e, lv_error *err) {
    if (!check_selection(e, err) || !lv_editor_cancel(e, err))
        return false;
    lv_scene_thing copy = *selected_of(e);
    const lv_model *model = lv_world_model(world_of(e), placed_of(e, selected_of(e))->model);
    if (!model)
        return lv_out_of_memory(err);
    const lv_vec2 from = lv_vec3_xy(copy.position);
    const double apart = copy.scale * (model->bounds.max.x - model->bounds.min.x) + COPY_GAP;
    const lv_vec2 right = lv_vec2_towards(from, copy.heading + 90, apart);
    const bool has_room = !isnan(lv_world_land_height_or(world_of(e), right, NAN));
    lv_carry(world_of(e), &copy.position, has_room ? right : lv_vec2_towards(from, copy.heading - 90, apart));
    lv_step step;
    return put_in(e, copy, &step, err) && keep_added(e, step);
}

bool lv_editor_delete(lv_editor *e, lv_error *err) {
    return check_selection(e, err) && lv_editor_cancel(e, err) && commit(e, step_to(e, (lv_scene_thing){0}), err);
}

static bool add_sound(lv_editor *e, lv_scene_thing thing, lv_error *err) {
    lv_step step;
    if (!put_in(e, thing, &step, err))
        return false;
    const lv_model_id id = placed_of(e, &e->work.now.items[step.index])->model;
    const char *fault =
        id & LV_IMPORTED_BIT ? lv_shelf_get(&lv_world_furnishings(world_of(e))->shelf, id)->fault : NULL;
    if (!fault)
        return keep_added(e, step);
    return take(e, lv_step_reversed(step), err) && LV_FAIL(err, LV_ERROR_MISSING, "%s", fault);
}

bool lv_editor_add(lv_editor *e, lv_kind kind, const char *model, lv_vec3 point, lv_error *err) {
    const lv_world *world = world_of(e);
    const lv_vec2 at = lv_vec3_xy(lv_world_to_land(world, point));
    lv_scene_thing thing = {.kind = kind, .model = model, .position = {NAN, NAN, NAN}, .scale = 1};
    if ((kind != LV_KIND_BUILDING && kind != LV_KIND_OBJECT) || !*model)
        return LV_FAIL(err, LV_ERROR_USAGE, "only a building or an object with a model can be added");
    if (isnan(lv_world_land_height_or(world, at, NAN)) || !lv_carry(world, &thing.position, at))
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no ground at %g,%g", point.x, point.y);
    // A file in the scene's folder gets a relative path, so that the folder can be moved.
    const char *scene = lv_world_scene(world)->path;
    char *folder = NULL, *reference = NULL;
    if (scene && lv_path_exists(model) && lv_path_root_length(model)) {
        folder = lv_path_real_folder(scene);
        thing.model = reference = folder ? lv_path_refer(folder, model) : NULL;
    }
    const bool ok = (thing.model || lv_out_of_memory(err)) && lv_editor_cancel(e, err) && add_sound(e, thing, err);
    free(folder);
    free(reference);
    return ok;
}

// Shows what it has done by selecting the thing.
static bool retrace(lv_editor *e, lv_step step, size_t done, lv_error *err) {
    if (!take(e, step, err))
        return false;
    e->work.history.done = done;
    if (lv_roster_find(&e->work.now, step.after.number))
        select_id(e, step.after.number);
    return true;
}

bool lv_editor_undo(lv_editor *e, lv_error *err) {
    const lv_history *h = &e->work.history;
    if (e->work.held.number)
        return lv_editor_cancel(e, err);
    return !h->done || retrace(e, lv_step_reversed(h->steps.items[h->done - 1]), h->done - 1, err);
}

bool lv_editor_redo(lv_editor *e, lv_error *err) {
    const lv_history *h = &e->work.history;
    return lv_editor_cancel(e, err) &&
           (h->done == h->steps.count || retrace(e, h->steps.items[h->done], h->done + 1, err));
}

void lv_editor_note_rescaled(lv_editor *e) {
    e->work.is_rescaled = true;
}

// What others have put into the file meanwhile comes with the next lv_editor_follow, as a change to what we saved.
bool lv_editor_save(lv_editor *e, lv_error *err) {
    work *w = &e->work;
    const lv_scene *scene = lv_world_scene(world_of(e));
    if (!scene->path)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is no scene file; save it as one", scene->terrain);
    const lv_amendment amendment = {scene->path,  &w->saved,   &w->now,        w->is_rescaled ? &scene->options : NULL,
                                    &w->registry, &w->offcuts, scene->encoding};
    lv_roster saved = {0};
    const bool ok = lv_editor_cancel(e, err) && (lv_roster_copy(&w->now, &saved) || lv_out_of_memory(err)) &&
                    lv_scene_amend(&amendment, err);
    free(ok ? w->saved.items : saved.items);
    if (ok) {
        w->saved = saved;
        w->is_changed = w->is_rescaled = false;
    }
    return ok;
}

bool lv_editor_save_as(lv_editor *e, const char *path, const lv_scene_write_options *options, lv_error *err) {
    if (lv_inputs_include(options->inputs, path))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is one of the world's own files; give another name", path);
    return lv_editor_cancel(e, err) && lv_scene_write(world_of(e), path, options, err);
}
