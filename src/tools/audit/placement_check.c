#include "tools/audit/checks.h"

#include "model/builtin/builtin.h"
#include "tools/audit/gap.h"
#include "tools/audit/overhang.h"
#include "world/placement.h"

#define EPSILON 1e-4 // metres, so that rounding does not report an instance that is exactly half buried

typedef struct placement_check {
    lv_finding_list *list;
    lv_collision_world *collision;
    const lv_instance *instance;
    lv_aabb bounds;
    uint32_t room;
} placement_check;

// Adds a finding whose measurement runs vertically from `from` to the height `to`.
static lv_finding *add_finding(const placement_check *check, lv_finding_type type, lv_vec3 from, double to) {
    lv_finding finding = lv_finding_of_instance(check->list->world, type, check->instance);
    finding.amount = fabs(from.z - to);
    finding.room = check->room;
    finding.from = from;
    finding.to = (lv_vec3){from.x, from.y, to};
    return lv_finding_list_add(check->list, &finding);
}

void lv_check_scenery(lv_finding_list *list, const lv_instance *scenery) {
    const lv_vec3 origin = scenery->transform.origin;
    const double ground = lv_world_terrain_height_or(list->world, lv_vec3_xy(origin), origin.z);
    if (fabs(origin.z - ground) > LV_SCENERY_TOLERANCE)
        add_finding(&(placement_check){.list = list, .instance = scenery},
                    origin.z > ground ? LV_FINDING_FLOATING : LV_FINDING_BURIED, origin, ground);
}

// The bounds of the instance's cellar boxes, in the space of its footprint. Empty if it has no cellar.
static lv_aabb cellar_of(const placement_check *check) {
    const lv_listed_instance *listed = lv_world_listed(check->list->world, check->instance->id);
    lv_aabb all = LV_EMPTY_AABB, buffer[LV_BUILTIN_MAX_BOXES];
    const lv_aabb *boxes = NULL;
    for (size_t i = listed ? lv_listed_cellar(listed, buffer, &boxes) : 0; i--;)
        all = lv_aabb_union(all, boxes[i]);
    return all;
}

static void check_cellar(const placement_check *check, lv_aabb cellar) {
    const lv_terrain *terrain = lv_world_terrain(check->list->world);
    const lv_vec3 middle = lv_aabb_centre(cellar);
    const lv_transform transform = lv_world_written_transform(check->list->world, check->instance);
    const lv_vec3 floor = lv_transform_apply(transform, (lv_vec3){middle.x, middle.y, cellar.min.z});
    lv_finding *finding = terrain->has_water && floor.z < terrain->water_level
                              ? add_finding(check, LV_FINDING_FLOODED, floor, terrain->water_level)
                              : NULL;
    if (finding) {
        finding->transform = transform;
        finding->box = cellar;
    }
}

// The mean height of the terrain under the instance's footprint. NaN if there is no terrain there.
static double mean_ground_height(const placement_check *check) {
    enum { SIDE = 5 };
    const lv_aabb own =
        lv_bvh_bounds(&lv_collision_world_bvh(check->collision, check->instance->model, LV_GEOMETRY_VISUAL)->tree);
    double sum = 0;
    int count = 0;
    for (int j = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++) {
            const lv_vec3 local = {lv_lerp(own.min.x, own.max.x, (i + 0.5) / SIDE),
                                   lv_lerp(own.min.y, own.max.y, (j + 0.5) / SIDE), lv_aabb_centre(own).z};
            const lv_vec2 at = lv_vec3_xy(
                lv_transform_apply(check->instance->transform, lv_vec3_scale(local, check->instance->scale)));
            const double z = lv_world_terrain_height_or(check->list->world, at, NAN);
            sum += isnan(z) ? 0 : z;
            count += !isnan(z);
        }
    }
    return count ? sum / count : NAN;
}

static void detect_room(void *found, const lv_collider *collider) {
    *(bool *)found |= collider->instance.kind == LV_KIND_ROOM;
}

// Returns true if the instance is in a cutout or a room, or if its underground part contains a room.
static bool has_space_under(const placement_check *check, double ground) {
    const lv_world *world = check->list->world;
    bool found = check->room || lv_world_is_cut(world, lv_vec3_xy(lv_aabb_centre(check->bounds))) ||
                 lv_world_is_cut(world, lv_vec3_xy(check->instance->transform.origin));
    const lv_aabb sunk =
        lv_aabb_from_rect(lv_aabb_rect(check->bounds), check->bounds.min.z, ground - LV_INSTANCE_TOLERANCE);
    if (!found && check->instance->kind == LV_KIND_BUILDING && lv_world_has_rooms(world))
        lv_collider_query_world(check->collision,
                                &(lv_collider_query){.box = sunk, .visit = detect_room, .context = &found});
    return found;
}

// A mapped building's walls go down to the unshaped ground by construction. A model that has its cellar in it stands
// on the ground at the level of its origin.
static void check_overhang(const placement_check *check) {
    const lv_instance *building = check->instance;
    const bool is_shaped = lv_world_is_shaped_in(check->list->world, lv_aabb_rect(check->bounds));
    if (building->kind != LV_KIND_BUILDING || (building->cluster && !is_shaped))
        return;
    const lv_listed_instance *listed = lv_world_listed(check->list->world, building->id);
    const bool has_own_cellar =
        listed && listed->cellar_count && lv_asset_source_of(building->model) != LV_ASSET_BUILTIN;
    const double floor = has_own_cellar ? lv_listed_footprint(listed, building).transform.origin.z : -INFINITY;
    const lv_gap gap = lv_overhang_of(check->collision, building, lv_max(check->bounds.min.z, floor));
    if (gap.size > 0)
        add_finding(check, LV_FINDING_OVERHANG, gap.foot, gap.foot.z - gap.size);
}

// If nothing at all is under the instance, the gap is measured to the ground that a hole has removed.
static void check_gap(const placement_check *check, lv_vec3 base, double ground) {
    const lv_gap gap = lv_gap_under(check->collision, check->instance, check->room, LV_INSTANCE_TOLERANCE);
    const lv_vec2 origin = lv_vec3_xy(check->instance->transform.origin);
    const lv_vec2 on_map = lv_rect_nearest(lv_grid_rect(lv_world_grid(check->list->world)), origin);
    if (isfinite(gap.size)) {
        if (gap.size > LV_INSTANCE_TOLERANCE)
            add_finding(check, LV_FINDING_FLOATING, gap.foot, gap.foot.z - gap.size);
        else
            check_overhang(check);
    } else if (base.z - ground > LV_INSTANCE_TOLERANCE) {
        add_finding(check, LV_FINDING_FLOATING, base, ground);
    } else if (isnan(ground) && !check->room && lv_vec2_distance(origin, on_map) > 0) {
        lv_finding *finding = add_finding(check, LV_FINDING_OFF_MAP, check->instance->transform.origin, 0);
        if (finding) {
            finding->amount = lv_vec2_distance(origin, on_map);
            finding->to = (lv_vec3){on_map.x, on_map.y, lv_world_terrain_height_or(check->list->world, on_map, base.z)};
        }
    }
}

// Objects of the dat files, and objects whose base is sunk into a floor, have no room id. Their room is searched for
// only if they are under the ground.
static uint32_t room_of(const placement_check *check, double ground) {
    const lv_vec3 middle = lv_aabb_centre(check->bounds);
    if (check->instance->room || check->instance->kind != LV_KIND_OBJECT || !(middle.z < ground))
        return check->instance->room;
    return lv_room_finder_locate(&check->collision->finder, middle, (lv_room_location){LV_OUTDOORS}).room;
}

void lv_check_placement(lv_finding_list *list, lv_collision_world *collision, const lv_instance *instance) {
    lv_collision_world_trim(collision);
    placement_check check = {
        .list = list, .collision = collision, .instance = instance, .bounds = lv_gap_bounds(collision, instance)};
    const lv_aabb cellar = cellar_of(&check);
    if (!lv_aabb_is_empty(cellar))
        check_cellar(&check, cellar);
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(list->world), instance->model);
    if ((imported && imported->is_placeholder) || lv_aabb_is_empty(check.bounds))
        return;
    // A built-in model's foundations are meant to be in the ground, so its base is its origin.
    const lv_vec3 middle = lv_aabb_centre(check.bounds);
    const lv_vec3 base = {middle.x, middle.y,
                          lv_asset_source_of(instance->model) == LV_ASSET_BUILTIN ? instance->transform.origin.z
                                                                                  : check.bounds.min.z};
    const double ground = mean_ground_height(&check), depth = ground - base.z;
    check.room = room_of(&check, ground);
    // A mapped building's walls go down to the lowest ground, so on a slope most of their height is meant to be hidden.
    const double max_depth = (check.bounds.max.z - base.z) / (instance->cluster ? 1 : 2);
    if (depth > max_depth + EPSILON && depth > LV_INSTANCE_TOLERANCE && lv_aabb_is_empty(cellar) &&
        !has_space_under(&check, ground))
        add_finding(&check, LV_FINDING_BURIED, base, ground);
    else
        check_gap(&check, base, ground);
}
