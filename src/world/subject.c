#include "world/subject.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"
#include "world/placement.h"

static lv_subject start(lv_subject_kind kind) {
    return (lv_subject){.kind = kind, .bounds = LV_EMPTY_AABB, .swept_bounds = LV_EMPTY_AABB, .origin = LV_IDENTITY};
}

static void name_after(const lv_world *world, const lv_instance *instance, lv_subject *subject) {
    lv_asset_name buffer;
    lv_text_append(subject->name, sizeof subject->name,
                   instance->name && *instance->name
                       ? instance->name
                       : lv_assets_model_name(lv_world_assets(world), instance->model, &buffer));
    lv_text_make_printable(subject->name);
}

static bool add_measured(const lv_world *world, const lv_instance *instance, lv_subject *subject, lv_error *err) {
    lv_aabb box;
    if (!lv_assets_model_bounds(lv_world_assets(world), instance->model, &box) ||
        !LV_PUSH(&subject->instances, *instance))
        return lv_out_of_memory(err);
    subject->bounds = lv_aabb_union(
        subject->bounds, lv_aabb_transform(box, lv_transform_to_world(world, instance->transform), instance->scale));
    return true;
}

// Furniture is not measured: that would load it all, and it is inside.
static bool add_rooms(const lv_world *world, const lv_room_group *group, lv_subject *subject, lv_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < group->rooms.count; i++) {
        const lv_room *room = group->rooms.items[i];
        ok = LV_PUSH(&subject->instances, room->instance);
        for (size_t k = 0; ok && k < room->furniture_count; k++)
            ok = LV_PUSH(&subject->instances, room->furniture[k]);
    }
    subject->room = group->rooms.count ? group->rooms.items[0]->id : 0;
    subject->bounds = lv_aabb_union(subject->bounds, lv_aabb_transform(group->bounds, lv_world_placement(world), 1));
    return ok || lv_out_of_memory(err);
}

bool lv_subject_of_model(const lv_world *world, const lv_instance *like, lv_subject *subject, lv_error *err) {
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(world), like->model);
    const lv_transform in_file = {imported ? lv_vec3_scale(imported->origin, like->scale) : (lv_vec3){0},
                                  LV_NO_ROTATION};
    const lv_instance instance = {.kind = LV_KIND_OBJECT,
                                  .model = like->model,
                                  .transform =
                                      lv_transform_compose(lv_transform_inverse(lv_world_placement(world)), 1, in_file),
                                  .scale = like->scale,
                                  .name = like->name};
    *subject = start(LV_SUBJECT_MODEL);
    name_after(world, like, subject);
    const lv_model *model = lv_assets_model(lv_world_assets(world), like->model);
    if (model && model->motion) {
        subject->swept_bounds = lv_model_swept_bounds(model, in_file, like->scale);
        if (!lv_aabb_is_empty(subject->swept_bounds)) // flames and smoke rise
            subject->swept_bounds.max.z +=
                lv_min(model->motion->reach * like->scale, lv_aabb_radius(subject->swept_bounds) / 2);
    }
    return add_measured(world, &instance, subject, err);
}

static bool add_shell(const lv_world *world, const lv_instance *shell, lv_subject *subject, lv_error *err) {
    const lv_instances *listed = &lv_world_contents(world)->instances;
    name_after(world, shell, subject);
    subject->origin = lv_transform_to_world(world, shell->transform);
    bool ok = add_measured(world, shell, subject, err);
    for (const lv_instance *lining = listed->items; ok && lining && lining < listed->items + listed->count; lining++)
        if (lining->kind == LV_KIND_LINING &&
            lv_world_layer_of(world, lining->id) == lv_world_layer_of(world, shell->id) &&
            lv_world_key_of_id(lining->id) == lv_world_key_of_id(shell->id))
            ok = add_measured(world, lining, subject, err);
    return ok;
}

static bool has_own_rooms(const lv_world *world, const lv_instance *shell) {
    return shell->kind == LV_KIND_BUILDING && lv_world_layer_of(world, shell->id)->ops->load_interior;
}

bool lv_subject_of_building(const lv_world *world, lv_instance_id building, lv_subject *subject, lv_error *err) {
    lv_instance shell;
    lv_block block;
    lv_room_group group = {0};
    *subject = start(LV_SUBJECT_BUILDING);
    const bool ok =
        (lv_world_find_instance(world, building, &shell, &block) ||
         LV_FAIL(err, LV_ERROR_MISSING, "that building is gone")) &&
        add_shell(world, &shell, subject, err) &&
        (!has_own_rooms(world, &shell) || (lv_room_group_of_building(world, block, shell.building, &group, err) &&
                                           add_rooms(world, &group, subject, err)));
    lv_room_group_free(&group);
    return ok;
}

static bool add_shell_of(const lv_world *world, const lv_room_group *group, lv_subject *subject, lv_error *err) {
    lv_landblock block;
    bool ok = lv_world_landblock(world, group->block.bx, group->block.by, LV_KINDS_OF(LV_KIND_BUILDING), &block, err);
    for (size_t i = 0; ok && i < block.instances.count; i++)
        if (has_own_rooms(world, &block.instances.items[i]) && block.instances.items[i].building == group->building)
            ok = add_shell(world, &block.instances.items[i], subject, err);
    lv_landblock_free(&block);
    return ok;
}

bool lv_subject_of_room(const lv_world *world, uint32_t room, lv_subject *subject, lv_error *err) {
    lv_room_group group;
    bool ok = lv_room_group_of_room(world, room, &group, err);
    *subject = start(group.use == LV_ROOM_OF_BUILDING ? LV_SUBJECT_BUILDING : LV_SUBJECT_DUNGEON);
    ok = ok && (subject->kind != LV_SUBJECT_BUILDING || add_shell_of(world, &group, subject, err)) &&
         add_rooms(world, &group, subject, err);
    if (ok && subject->kind == LV_SUBJECT_DUNGEON) {
        snprintf(subject->name, sizeof subject->name, "dungeon %.8s",
                 lv_world_terrain(world)->notation->block_id(group.block).text);
        if (!lv_aabb_is_empty(subject->bounds)) {
            subject->origin.origin = lv_aabb_centre(subject->bounds);
            subject->origin.origin.z = subject->bounds.min.z;
        }
    }
    lv_room_group_free(&group);
    return ok;
}

void lv_subject_free(lv_subject *subject) {
    free(subject->instances.items);
    *subject = (lv_subject){0};
}
