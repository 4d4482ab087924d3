#include "tools/audit/checks.h"

#include "model/builtin/builtin.h"
#include "tools/audit/gap.h"

#define HAIR 1e-4 // metres, so that rounding does not bury what is just half in the ground

typedef struct trial {
    lv_ledger *ledger;
    lv_solids *solids;
    const lv_thing *thing;
    const lv_scene_thing *given;
    lv_box bounds;
    uint32_t room;
} trial;

// The rule runs from `from` to the height `to`.
static lv_finding *report(const trial *t, lv_finding_type type, lv_vec3 from, double to) {
    lv_finding finding = lv_finding_of_thing(t->ledger->world, type, t->thing, t->given);
    finding.amount = fabs(from.z - to);
    finding.room = t->room;
    finding.from = from;
    finding.to = (lv_vec3){from.x, from.y, to};
    return lv_ledger_add(t->ledger, &finding);
}

void lv_judge_scenery(lv_ledger *ledger, const lv_thing *plant) {
    const lv_vec3 origin = plant->frame.origin;
    const double ground = lv_world_land_height_or(ledger->world, lv_vec3_xy(origin), origin.z);
    if (fabs(origin.z - ground) > LV_SCENERY_SLACK)
        report(&(trial){ledger, .thing = plant}, origin.z > ground ? LV_FINDING_FLOATING : LV_FINDING_BURIED, origin,
               ground);
}

// The box round all that is to be dug for it, in its frame. Empty for most.
static lv_box cellar_of(const trial *t) {
    lv_box all = LV_EMPTY_BOX, own[LV_BUILTIN_MOST_BOXES];
    for (size_t i = 0; t->given && i < t->given->below_ground_count; i++)
        all = lv_box_union(all, t->given->below_ground[i]);
    const bool brings_own = lv_box_is_empty(all) && t->thing->kind == LV_KIND_BUILDING;
    for (size_t i = brings_own ? lv_builtin_cellar(t->thing->model, own) : 0; i--;)
        all = lv_box_union(all, lv_box_place(own[i], LV_UNMOVED, t->thing->scale));
    return all;
}

static void judge_cellar(const trial *t, lv_box cellar) {
    const lv_source *source = lv_world_source(t->ledger->world);
    const lv_vec3 middle = lv_box_centre(cellar);
    const lv_frame frame = lv_furnishings_written_frame(lv_world_furnishings(t->ledger->world), t->thing);
    const lv_vec3 floor = lv_frame_apply(frame, (lv_vec3){middle.x, middle.y, cellar.min.z});
    lv_finding *finding = source->has_water && floor.z < source->water_level
                              ? report(t, LV_FINDING_FLOODED, floor, source->water_level)
                              : NULL;
    if (finding) {
        finding->frame = frame;
        finding->box = cellar;
    }
}

// Over its own rectangle. NaN if there is none.
static double mean_ground(const trial *t) {
    enum { SIDE = 5 };
    const lv_box own = lv_box_tree_bounds(&lv_solids_shape(t->solids, t->thing->model, LV_BY_SIGHT)->tree);
    double sum = 0;
    int count = 0;
    for (int j = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++) {
            const lv_vec3 local = {lv_mix(own.min.x, own.max.x, (i + 0.5) / SIDE),
                                   lv_mix(own.min.y, own.max.y, (j + 0.5) / SIDE), lv_box_centre(own).z};
            const lv_vec2 at = lv_vec3_xy(lv_frame_apply(t->thing->frame, lv_vec3_scale(local, t->thing->scale)));
            const double z = lv_world_land_height_or(t->ledger->world, at, NAN);
            sum += isnan(z) ? 0 : z;
            count += !isnan(z);
        }
    }
    return count ? sum / count : NAN;
}

static void note_room(void *found, const lv_solid *solid) {
    *(bool *)found |= solid->thing.kind == LV_KIND_ROOM;
}

// Whether it is in a cut, or its part under the ground has a room in it.
static bool has_space_under(const trial *t, double ground) {
    const lv_world *world = t->ledger->world;
    bool found = t->room || lv_world_is_cut(world, lv_vec3_xy(lv_box_centre(t->bounds))) ||
                 lv_world_is_cut(world, lv_vec3_xy(t->thing->frame.origin));
    const lv_box sunk = lv_box_over(lv_box_rect(t->bounds), t->bounds.min.z, ground - LV_THING_SLACK);
    if (!found && t->thing->kind == LV_KIND_BUILDING && lv_world_has_rooms(world))
        lv_nearby_visit(t->solids, &(lv_nearby){sunk, .visit = note_room, .context = &found});
    return found;
}

// With nothing at all under it, the ground that a hole has taken away stands in.
static void judge_gap(const trial *t, lv_vec3 base, double ground) {
    const lv_gap gap = lv_gap_under(t->solids, t->thing, t->room, LV_THING_SLACK);
    const lv_vec2 origin = lv_vec3_xy(t->thing->frame.origin);
    const lv_vec2 on_map = lv_rect_nearest(lv_grid_rect(&lv_world_source(t->ledger->world)->land.grid), origin);
    if (isfinite(gap.size)) {
        if (gap.size > LV_THING_SLACK)
            report(t, LV_FINDING_FLOATING, gap.foot, gap.foot.z - gap.size);
    } else if (base.z - ground > LV_THING_SLACK) {
        report(t, LV_FINDING_FLOATING, base, ground);
    } else if (isnan(ground) && !t->room && lv_vec2_distance(origin, on_map) > 0) {
        lv_finding *finding = report(t, LV_FINDING_OFF_MAP, t->thing->frame.origin, 0);
        if (finding) {
            finding->amount = lv_vec2_distance(origin, on_map);
            finding->to = (lv_vec3){on_map.x, on_map.y, lv_world_land_height_or(t->ledger->world, on_map, base.z)};
        }
    }
}

// An object of the files' own, or one whose feet are sunk in a floor, is looked for only if it is under the ground.
static uint32_t room_of(const trial *t, double ground) {
    const lv_vec3 middle = lv_box_centre(t->bounds);
    if (t->thing->room || t->thing->kind != LV_KIND_OBJECT || !(middle.z < ground))
        return t->thing->room;
    return lv_room_finder_locate(&t->solids->finder, middle, (lv_whereabouts){LV_OUTDOORS}).room;
}

void lv_judge_standing(lv_ledger *ledger, lv_solids *solids, const lv_thing *thing, const lv_scene_thing *given) {
    lv_solids_trim(solids);
    trial t = {ledger, solids, thing, given, lv_gap_bounds(solids, thing)};
    const lv_box cellar = cellar_of(&t);
    if (!lv_box_is_empty(cellar))
        judge_cellar(&t, cellar);
    const bool is_placeholder = thing->model & LV_IMPORTED_BIT &&
                                lv_shelf_get(&lv_world_furnishings(ledger->world)->shelf, thing->model)->is_placeholder;
    if (is_placeholder || lv_box_is_empty(t.bounds))
        return;
    // A built-in model's foundations are meant to be in the ground.
    const lv_vec3 middle = lv_box_centre(t.bounds);
    const lv_vec3 base = {middle.x, middle.y, thing->model & LV_BUILTIN_BIT ? thing->frame.origin.z : t.bounds.min.z};
    const double ground = mean_ground(&t), depth = ground - base.z;
    t.room = room_of(&t, ground);
    if (depth > (t.bounds.max.z - base.z) / 2 + HAIR && depth > LV_THING_SLACK && lv_box_is_empty(cellar) &&
        !has_space_under(&t, ground))
        report(&t, LV_FINDING_BURIED, base, ground);
    else
        judge_gap(&t, base, ground);
}
