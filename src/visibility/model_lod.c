#include "visibility/model_lod.h"

#include "terrain/sampler.h"

#define FULL_DETAIL_RANGE 50.0 // metres, which the game takes off every distance
#define FURTHER 3.0            // times the game's distances, at medium quality
#define GAME_PIXEL 0.0016      // metres across a pixel at one metre, which those distances suit: 720 rows at 60 degrees

lv_frame lv_piece_frame(const lv_piece *piece, lv_frame frame, double scale) {
    return (lv_frame){lv_frame_apply(frame, lv_vec3_scale(piece->frame.origin, scale)),
                      lv_quat_multiply(frame.rotation, piece->frame.rotation)};
}

static double middle_of_cell(double position) {
    return (floor(position / LV_STANDARD_CELL) + 0.5) * LV_STANDARD_CELL;
}

static double measure(const lv_level_rule *rule, const lv_thing *thing, const lv_piece *piece, lv_frame frame) {
    const lv_view *view = rule->view;
    if (view->is_top)
        return 0;
    double distance = lv_vec3_distance(view->eye, lv_frame_apply(frame, lv_vec3_scale(piece->centre, thing->scale)));
    if (!rule->is_retail)
        distance *= lv_min(1, lv_view_pixel(view, 1) / GAME_PIXEL) / (FURTHER * rule->quality->model_bias);
    else if (distance > FULL_DETAIL_RANGE && !rule->is_indoors)
        distance = lv_vec2_distance(lv_vec3_xy(view->eye), (lv_vec2){middle_of_cell(thing->frame.origin.x),
                                                                     middle_of_cell(thing->frame.origin.y)});
    return lv_max(0, distance / fabs(piece->size * thing->scale) - FULL_DETAIL_RANGE);
}

static const lv_level *choose(const lv_level_rule *rule, const lv_piece *piece, double distance) {
    const lv_level *levels = piece->levels.items;
    size_t at = 0;
    while (at + 1 < piece->levels.count && distance >= levels[at].until)
        at++;
    while (!rule->is_retail && at && lv_model_is_empty(&levels[at].mesh))
        at--;
    return &levels[at];
}

static lv_quat turn_to_eye(const lv_view *view, lv_frame frame, lv_facing facing) {
    if (facing == LV_FACING_FIXED)
        return frame.rotation;
    const lv_vec3 sight = view->is_top ? view->forward : lv_vec3_sub(frame.origin, view->eye);
    if (facing == LV_FACING_EYE) {
        const double pitch = lv_degrees(atan2(sight.z, lv_vec2_length(lv_vec3_xy(sight))));
        return lv_quat_multiply(lv_quat_heading(lv_heading_of(lv_vec3_xy(sight))),
                                lv_quat_about((lv_vec3){1, 0, 0}, pitch));
    }
    const lv_vec3 e = lv_quat_rotate(lv_quat_inverse(frame.rotation), sight);
    const lv_quat swing = facing == LV_FACING_ABOUT_X ? lv_quat_about((lv_vec3){1, 0, 0}, lv_degrees(atan2(-e.y, e.z)))
                          : facing == LV_FACING_ABOUT_Y
                              ? lv_quat_about((lv_vec3){0, 1, 0}, lv_degrees(atan2(-e.z, e.x)))
                              : lv_quat_heading(lv_heading_of(lv_vec3_xy(e)));
    return lv_quat_multiply(frame.rotation, swing);
}

// `placed` has all but the mesh.
static bool list_mesh(const lv_level_rule *rule, lv_draw_thing placed, const lv_model *mesh, lv_draw_items *items) {
    while (!rule->view->is_top && mesh->simpler && placed.pixels * rule->quality->model_bias < mesh->simpler_below)
        mesh = mesh->simpler;
    placed.model = mesh;
    placed.frame.origin.z += placed.thing->room ? LV_ROOM_LIFT : 0;
    return !mesh->vertices.count || LV_PUSH(items, (lv_draw_item){.kind = placed.thing->kind, .placed = placed});
}

bool lv_levels_list(const lv_level_rule *rule, const lv_thing *thing, const lv_model *model, double pixels,
                    lv_draw_items *items) {
    lv_draw_thing placed = {
        .thing = thing, .whole = model, .pixels = (float)lv_min(pixels, FLT_MAX), .frame = thing->frame};
    bool ok = list_mesh(rule, placed, model, items);
    for (size_t i = 0; ok && i < model->pieces.count; i++) {
        const lv_piece *piece = &model->pieces.items[i];
        placed.frame = lv_piece_frame(piece, thing->frame, thing->scale);
        const lv_level *level = choose(rule, piece, measure(rule, thing, piece, placed.frame));
        placed.frame.rotation = turn_to_eye(rule->view, placed.frame, level->facing);
        ok = list_mesh(rule, placed, &level->mesh, items);
    }
    return ok;
}
