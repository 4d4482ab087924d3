#include "visibility/model_lod.h"

#include "terrain/sampler.h"

#define FULL_DETAIL_RANGE 50.0 // metres, which the game subtracts from every distance
#define LOD_DISTANCE_SCALE 3.0 // multiplies the game's LOD distances, at medium quality
#define GAME_PIXEL_SIZE 0.0016 // the pixel size at 1 m that those distances suit: 720 rows at 60 degrees

lv_transform lv_part_transform(const lv_model_part *part, lv_transform transform, double scale) {
    return (lv_transform){lv_transform_apply(transform, lv_vec3_scale(part->transform.origin, scale)),
                          lv_quat_multiply(transform.rotation, part->transform.rotation)};
}

static double cell_centre(double position) {
    return (floor(position / LV_STANDARD_CELL) + 0.5) * LV_STANDARD_CELL;
}

// The distance that a part's LOD thresholds are compared with. In retail mode a far outdoor instance is measured
// horizontally to the centre of its cell, as in the game.
static double lod_distance(const lv_lod_context *lod_context, const lv_instance *instance, const lv_model_part *part,
                           lv_transform transform) {
    const lv_view *view = lod_context->view;
    if (view->is_top)
        return 0;
    double distance =
        lv_vec3_distance(view->eye, lv_transform_apply(transform, lv_vec3_scale(part->centre, instance->scale)));
    if (!lod_context->is_retail)
        distance *= lv_min(1, lv_view_pixel_size(view, 1) / GAME_PIXEL_SIZE) /
                    (LOD_DISTANCE_SCALE * lod_context->quality->lod_bias);
    else if (distance > FULL_DETAIL_RANGE && !lod_context->is_indoors)
        distance = lv_vec2_distance(lv_vec3_xy(view->eye), (lv_vec2){cell_centre(instance->transform.origin.x),
                                                                     cell_centre(instance->transform.origin.y)});
    return lv_max(0, distance / fabs(part->size * instance->scale) - FULL_DETAIL_RANGE);
}

static const lv_lod *choose_lod(const lv_lod_context *lod_context, const lv_model_part *part, double distance) {
    const lv_lod *lods = part->lods.items;
    size_t at = 0;
    while (at + 1 < part->lods.count && distance >= lods[at].max_distance)
        at++;
    while (!lod_context->is_retail && at && lv_model_is_empty(&lods[at].mesh))
        at--;
    return &lods[at];
}

static lv_quat billboard_rotation(const lv_view *view, lv_transform transform, lv_facing facing) {
    if (facing == LV_FACING_FIXED)
        return transform.rotation;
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

// `placed` is complete except for its mesh.
static bool list_mesh(const lv_lod_context *lod_context, lv_draw_instance placed, const lv_model *mesh,
                      lv_draw_items *items) {
    while (!lod_context->view->is_top && mesh->next_lod &&
           placed.pixels * lod_context->quality->lod_bias < mesh->next_lod_below)
        mesh = mesh->next_lod;
    placed.model = mesh;
    placed.transform.origin.z += placed.instance->room ? LV_ROOM_LIFT : 0;
    return !mesh->vertices.count || LV_PUSH(items, (lv_draw_item){.kind = placed.instance->kind, .placed = placed});
}

bool lv_lod_select(const lv_lod_context *lod_context, const lv_instance *instance, const lv_model *model, double pixels,
                   lv_draw_items *items) {
    lv_draw_instance placed = {.instance = instance,
                               .whole = model,
                               .pixels = (float)lv_min(pixels, FLT_MAX),
                               .transform = instance->transform};
    bool ok = list_mesh(lod_context, placed, model, items);
    for (size_t i = 0; ok && i < model->parts.count; i++) {
        const lv_model_part *part = &model->parts.items[i];
        placed.transform = lv_part_transform(part, instance->transform, instance->scale);
        const lv_lod *lod = choose_lod(lod_context, part, lod_distance(lod_context, instance, part, placed.transform));
        placed.transform.rotation = billboard_rotation(lod_context->view, placed.transform, lod->facing);
        ok = list_mesh(lod_context, placed, &lod->mesh, items);
    }
    return ok;
}
