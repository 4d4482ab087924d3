#include "tools/audit/checks.h"

#include "model/builtin/builtin.h"
#include "tools/audit/gap.h"
#include "world/placement.h"

#define HAIR 1e-4 // metres, so that rounding does not bury what is just half in the ground

typedef struct benchmark {
    lv_finding_list *list;
    lv_collision_world *collision;
    const lv_instance *instance;
    lv_aabb bounds;
    uint32_t room;
} benchmark;

// The rule runs from `from` to the height `to`.
static lv_finding *report(const benchmark *t, lv_finding_type type, lv_vec3 from, double to) {
    lv_finding finding = lv_finding_of_instance(t->list->world, type, t->instance);
    finding.amount = fabs(from.z - to);
    finding.room = t->room;
    finding.from = from;
    finding.to = (lv_vec3){from.x, from.y, to};
    return lv_finding_list_add(t->list, &finding);
}

void lv_check_scenery(lv_finding_list *list, const lv_instance *plant) {
    const lv_vec3 origin = plant->transform.origin;
    const double ground = lv_world_terrain_height_or(list->world, lv_vec3_xy(origin), origin.z);
    if (fabs(origin.z - ground) > LV_SCENERY_SLACK)
        report(&(benchmark){list, .instance = plant}, origin.z > ground ? LV_FINDING_FLOATING : LV_FINDING_BURIED,
               origin, ground);
}

// The box round all that is to be dug for it, in its frame. Empty for most.
static lv_aabb cellar_of(const benchmark *t) {
    const lv_listed_instance *listed = lv_world_listed(t->list->world, t->instance->id);
    lv_aabb all = LV_EMPTY_AABB, buffer[LV_BUILTIN_MAX_BOXES];
    const lv_aabb *boxes = NULL;
    for (size_t i = listed ? lv_listed_cellar(listed, buffer, &boxes) : 0; i--;)
        all = lv_aabb_union(all, boxes[i]);
    return all;
}

static void check_cellar(const benchmark *t, lv_aabb cellar) {
    const lv_terrain *terrain = lv_world_terrain(t->list->world);
    const lv_vec3 middle = lv_aabb_centre(cellar);
    const lv_transform transform = lv_world_written_transform(t->list->world, t->instance);
    const lv_vec3 floor = lv_transform_apply(transform, (lv_vec3){middle.x, middle.y, cellar.min.z});
    lv_finding *finding = terrain->has_water && floor.z < terrain->water_level
                              ? report(t, LV_FINDING_FLOODED, floor, terrain->water_level)
                              : NULL;
    if (finding) {
        finding->transform = transform;
        finding->box = cellar;
    }
}

// Over its own rectangle. NaN if there is none.
static double mean_ground(const benchmark *t) {
    enum { SIDE = 5 };
    const lv_aabb own =
        lv_bvh_bounds(&lv_collision_world_bvh(t->collision, t->instance->model, LV_GEOMETRY_VISUAL)->tree);
    double sum = 0;
    int count = 0;
    for (int j = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++) {
            const lv_vec3 local = {lv_lerp(own.min.x, own.max.x, (i + 0.5) / SIDE),
                                   lv_lerp(own.min.y, own.max.y, (j + 0.5) / SIDE), lv_aabb_centre(own).z};
            const lv_vec2 at =
                lv_vec3_xy(lv_transform_apply(t->instance->transform, lv_vec3_scale(local, t->instance->scale)));
            const double z = lv_world_terrain_height_or(t->list->world, at, NAN);
            sum += isnan(z) ? 0 : z;
            count += !isnan(z);
        }
    }
    return count ? sum / count : NAN;
}

static void note_room(void *found, const lv_collider *collider) {
    *(bool *)found |= collider->instance.kind == LV_KIND_ROOM;
}

// Whether it is in a cut, or its part under the ground has a room in it.
static bool has_space_under(const benchmark *t, double ground) {
    const lv_world *world = t->list->world;
    bool found = t->room || lv_world_is_cut(world, lv_vec3_xy(lv_aabb_centre(t->bounds))) ||
                 lv_world_is_cut(world, lv_vec3_xy(t->instance->transform.origin));
    const lv_aabb sunk = lv_aabb_from_rect(lv_aabb_rect(t->bounds), t->bounds.min.z, ground - LV_INSTANCE_SLACK);
    if (!found && t->instance->kind == LV_KIND_BUILDING && lv_world_has_rooms(world))
        lv_nearby_visit(t->collision, &(lv_nearby){sunk, .visit = note_room, .context = &found});
    return found;
}

// With nothing at all under it, the ground that a hole has taken away stands in.
static void check_gap(const benchmark *t, lv_vec3 base, double ground) {
    const lv_gap gap = lv_gap_under(t->collision, t->instance, t->room, LV_INSTANCE_SLACK);
    const lv_vec2 origin = lv_vec3_xy(t->instance->transform.origin);
    const lv_vec2 on_map = lv_rect_nearest(lv_grid_rect(lv_world_grid(t->list->world)), origin);
    if (isfinite(gap.size)) {
        if (gap.size > LV_INSTANCE_SLACK)
            report(t, LV_FINDING_FLOATING, gap.foot, gap.foot.z - gap.size);
    } else if (base.z - ground > LV_INSTANCE_SLACK) {
        report(t, LV_FINDING_FLOATING, base, ground);
    } else if (isnan(ground) && !t->room && lv_vec2_distance(origin, on_map) > 0) {
        lv_finding *finding = report(t, LV_FINDING_OFF_MAP, t->instance->transform.origin, 0);
        if (finding) {
            finding->amount = lv_vec2_distance(origin, on_map);
            finding->to = (lv_vec3){on_map.x, on_map.y, lv_world_terrain_height_or(t->list->world, on_map, base.z)};
        }
    }
}

// An object of the files' own, or one whose feet are sunk in a floor, is looked for only if it is under the ground.
static uint32_t room_of(const benchmark *t, double ground) {
    const lv_vec3 middle = lv_aabb_centre(t->bounds);
    if (t->instance->room || t->instance->kind != LV_KIND_OBJECT || !(middle.z < ground))
        return t->instance->room;
    return lv_room_finder_locate(&t->collision->finder, middle, (lv_room_location){LV_OUTDOORS}).room;
}

void lv_check_placement(lv_finding_list *list, lv_collision_world *collision, const lv_instance *instance) {
    lv_collision_world_trim(collision);
    benchmark t = {list, collision, instance, lv_gap_bounds(collision, instance)};
    const lv_aabb cellar = cellar_of(&t);
    if (!lv_aabb_is_empty(cellar))
        check_cellar(&t, cellar);
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(list->world), instance->model);
    if ((imported && imported->is_placeholder) || lv_aabb_is_empty(t.bounds))
        return;
    // A built-in model's foundations are meant to be in the ground.
    const lv_vec3 middle = lv_aabb_centre(t.bounds);
    const lv_vec3 base = {middle.x, middle.y,
                          lv_asset_source_of(instance->model) == LV_ASSET_BUILTIN ? instance->transform.origin.z
                                                                                  : t.bounds.min.z};
    const double ground = mean_ground(&t), depth = ground - base.z;
    t.room = room_of(&t, ground);
    if (depth > (t.bounds.max.z - base.z) / 2 + HAIR && depth > LV_INSTANCE_SLACK && lv_aabb_is_empty(cellar) &&
        !has_space_under(&t, ground))
        report(&t, LV_FINDING_BURIED, base, ground);
    else
        check_gap(&t, base, ground);
}
