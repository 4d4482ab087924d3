#include "visibility/model_lod.h"

#include "terrain/sampler.h"

#define FULL_DETAIL_RANGE 50.0 // metres, which the game subtracts from every distance
#define LOD_DISTANCE_SCALE 3.0 // multiplies the game's LOD distances, at medium quality
#define GAME_PIXEL_SIZE 0.0016 // the pixel size at 1 m that those distances suit: 720 rows at 60 degrees

static double cell_centre(double position) {
    return (floor(position / LV_STANDARD_CELL) + 0.5) * LV_STANDARD_CELL;
}

// The distance that a part's LOD thresholds are compared with. In retail mode a far outdoor instance is measured
// horizontally to the centre of its cell, as in the game.
static double lod_distance(const lv_lod_context *lod_context, const lv_draw_instance *placed,
                           const lv_transform *transform, const lv_model_part *part) {
    const lv_instance *instance = placed->instance;
    const lv_view *view = lod_context->view;
    if (view->is_top)
        return 0;
    double distance =
        lv_vec3_distance(view->eye, lv_transform_apply(*transform, lv_vec3_scale(part->centre, placed->scale)));
    if (!lod_context->is_retail)
        distance *= lv_min(1, lv_view_pixel_size(view, 1) / GAME_PIXEL_SIZE) /
                    (LOD_DISTANCE_SCALE * lod_context->quality->lod_bias);
    else if (distance > FULL_DETAIL_RANGE && !lod_context->is_indoors)
        distance = lv_vec2_distance(lv_vec3_xy(view->eye), (lv_vec2){cell_centre(instance->transform.origin.x),
                                                                     cell_centre(instance->transform.origin.y)});
    return lv_max(0, distance / fabs(part->size * placed->scale) - FULL_DETAIL_RANGE);
}

static const lv_lod *choose_lod(const lv_lod_context *lod_context, const lv_model_part *part, double distance) {
    const lv_lod *lods = part->lods.items;
    if (lod_context->has_fixed_lod)
        return lv_part_lod(part, lod_context->fixed_lod);
    size_t at = 0;
    while (at + 1 < part->lods.count && distance >= lods[at].max_distance)
        at++;
    while (!lod_context->is_retail && at && lv_model_is_empty(&lods[at].mesh))
        at--;
    return &lods[at];
}

static lv_quat billboard_rotation(const lv_view *view, lv_transform transform, lv_facing facing) {
    const lv_vec3 sight = view->is_top ? view->forward : lv_vec3_sub(transform.origin, view->eye);
    if (facing == LV_FACING_EYE) {
        const double pitch = lv_degrees(atan2(sight.z, lv_vec2_length(lv_vec3_xy(sight))));
        return lv_quat_multiply(lv_quat_heading(lv_heading_of(lv_vec3_xy(sight))),
                                lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, pitch));
    }
    const lv_vec3 local = lv_quat_rotate(lv_quat_inverse(transform.rotation), sight);
    const lv_quat swing = facing == LV_FACING_ABOUT_X
                              ? lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, lv_degrees(atan2(-local.y, local.z)))
                          : facing == LV_FACING_ABOUT_Y
                              ? lv_quat_from_axis_angle((lv_vec3){0, 1, 0}, lv_degrees(atan2(-local.z, local.x)))
                              : lv_quat_heading(lv_heading_of(lv_vec3_xy(local)));
    return lv_quat_multiply(transform.rotation, swing);
}

// `placed` is complete except for its mesh and its transform.
static inline bool list_mesh(const lv_lod_context *lod_context, const lv_draw_instance *placed, const lv_model *mesh,
                             const lv_transform *transform, lv_draw_items *items) {
    if (lod_context->has_fixed_lod)
        mesh = lv_mesh_lod(placed->whole, mesh, lod_context->fixed_lod);
    while (!lod_context->has_fixed_lod && !lod_context->view->is_top && mesh->next_lod &&
           placed->pixels * lod_context->quality->lod_bias < mesh->next_lod_below)
        mesh = mesh->next_lod;
    if (!mesh->vertices.count || placed->shading.opacity <= 0)
        return true;
    if (!LV_RESERVE(items, 1))
        return false;
    lv_draw_item *item = &items->items[items->count++];
    item->kind = placed->instance->kind;
    item->placed = *placed;
    item->placed.model = mesh;
    item->placed.transform = *transform;
    item->placed.transform.origin.z += placed->instance->room ? LV_ROOM_LIFT : 0;
    return true;
}

// `placed` is that of the whole model, and `in_model` is the part's transform within it.
static inline bool list_part(const lv_lod_context *lod_context, const lv_draw_instance *placed,
                             const lv_model_part *part, lv_transform in_model, lv_draw_items *items) {
    lv_transform transform = lv_transform_compose(placed->transform, placed->scale, in_model);
    const lv_lod *lod = choose_lod(lod_context, part, lod_distance(lod_context, placed, &transform, part));
    if (lod->facing != LV_FACING_FIXED)
        transform.rotation = billboard_rotation(lod_context->view, transform, lod->facing);
    return list_mesh(lod_context, placed, &lod->mesh, &transform, items);
}

bool lv_lod_select_placed(const lv_lod_context *lod_context, const lv_draw_instance *placed, lv_draw_items *items) {
    const lv_model *model = placed->whole;
    bool ok = list_mesh(lod_context, placed, model, &placed->transform, items);
    for (size_t i = 0; ok && i < model->parts.count; i++)
        ok = list_part(lod_context, placed, &model->parts.items[i], model->parts.items[i].transform, items);
    return ok;
}

static lv_shading fade(lv_shading shading, const lv_instance *instance) {
    shading.opacity *= 1 - instance->translucency;
    return shading;
}

static bool list_posed(const lv_lod_context *lod_context, lv_draw_instance placed, lv_draw_items *items) {
    const lv_model *model = placed.whole;
    const lv_mover mover = lv_instance_mover(placed.instance, model);
    const lv_pose pose = lv_pose_at(&mover, lod_context->step, LV_WHOLE_MODEL);
    placed.transform = pose.transform;
    placed.scale = pose.scale;
    placed.shading = fade(pose.shading, placed.instance);
    bool ok = pose.is_hidden || list_mesh(lod_context, &placed, model, &placed.transform, items);
    for (size_t i = 0; ok && !pose.is_hidden && i < model->parts.count; i++) {
        const lv_model_part *part = &model->parts.items[i];
        if (model->motion->has_part_events)
            placed.shading = fade(lv_pose_at(&mover, lod_context->step, part->index).shading, placed.instance);
        ok = list_part(lod_context, &placed, part, lv_pose_part(&pose, part->index, part->transform), items);
    }
    return ok;
}

bool lv_lod_select(const lv_lod_context *lod_context, const lv_instance *instance, const lv_model *model, double pixels,
                   lv_draw_items *items) {
    const lv_draw_instance placed = {.instance = instance,
                                     .id = instance->model,
                                     .whole = model,
                                     .pixels = (float)lv_min(pixels, FLT_MAX),
                                     .shading = fade(LV_PLAIN_SHADING, instance),
                                     .tint = (float)instance->tint,
                                     .is_shadowless = instance->is_shadowless,
                                     .cell = (uint8_t)instance->cell,
                                     .transform = instance->transform,
                                     .scale = instance->scale};
    return model->motion ? list_posed(lod_context, placed, items) : lv_lod_select_placed(lod_context, &placed, items);
}
