#include "scene/read_shaping.h"

#include "terrain/earthwork.h"

static bool check_is_shapeable(const lv_field *field, const lv_scene *scene) {
    return scene->terrain_kind != LV_TERRAIN_DAT ||
           lv_field_fail(field, "is only for heightmaps, because the game's own ground cannot be changed");
}

static bool read_metres(const lv_field *field, double min, double max, double *metres) {
    return lv_field_number(field, metres) &&
           ((*metres >= min && *metres <= max) ||
            lv_field_fail(field, "is %g, and must be from %g to %g metres", *metres, min, max));
}

bool lv_scene_read_pad(const lv_field *building, const lv_scene *scene, lv_scene_object *object) {
    const lv_field pad = lv_field_member(building, "pad"), blend = lv_field_member(&pad, "blend");
    object->has_pad = json_is_object(pad.value);
    if (!object->has_pad && !lv_field_flag(&pad, &object->has_pad))
        return lv_field_expected(&pad, "true, false or {\"blend\": METRES}");
    object->pad_blend = object->has_pad ? LV_DEFAULT_PAD_BLEND : 0;
    return !object->has_pad ||
           (check_is_shapeable(&pad, scene) &&
            (!json_is_object(pad.value) || (lv_field_object(&pad, (const char *[]){"blend", NULL}) &&
                                            read_metres(&blend, 0, LV_MAX_PAD_BLEND, &object->pad_blend))));
}

static bool read_points(const lv_field *list, lv_scene *scene, lv_scene_object *road) {
    road->point_count = json_array_size(list->value);
    if (!lv_field_exists(list) || !lv_field_list(list))
        return false;
    lv_vec2 *points = lv_arena_alloc(&scene->arena, road->point_count, sizeof *points);
    if (!points)
        return lv_out_of_memory(list->all->err);
    for (size_t i = 0; i < road->point_count; i++) {
        const lv_field point = lv_field_item(list, i);
        double xy[2];
        if (!lv_field_exists(&point) || !lv_field_numbers(&point, 2, 2, "[X, Y]", xy))
            return false;
        points[i] = (lv_vec2){xy[0], xy[1]};
    }
    road->points = points;
    return road->point_count >= 2 || lv_field_expected(list, "at least two points, as in [[0, 0], [50, 20]]");
}

static bool read_road(const lv_field *item, lv_scene *scene, lv_scene_object *road) {
    const lv_field name = lv_field_member(item, "name"), points = lv_field_member(item, "points"),
                   width = lv_field_member(item, "width"), grade = lv_field_member(item, "grade");
    return lv_field_exists(item) && lv_field_object(item, (const char *[]){"points", "width", "grade", "name", NULL}) &&
           check_is_shapeable(item, scene) && lv_field_text(&name, &road->name) && read_points(&points, scene, road) &&
           read_metres(&width, LV_MIN_ROAD_WIDTH, LV_MAX_ROAD_WIDTH, &road->width) &&
           lv_field_flag(&grade, &road->is_graded);
}

bool lv_scene_read_roads(const lv_field *root, lv_scene *scene) {
    const lv_field list = lv_field_member(root, lv_scene_list_name(LV_KIND_OF_ROAD));
    bool ok = lv_field_list(&list);
    for (size_t i = 0; ok && i < json_array_size(list.value); i++) {
        const lv_field item = lv_field_item(&list, i);
        lv_scene_object road = lv_scene_road_make(NULL, 0);
        road.id = scene->objects.count + 1;
        road.index = i;
        ok = read_road(&item, scene, &road) && (LV_PUSH(&scene->objects, road) || lv_out_of_memory(root->all->err));
    }
    return ok;
}
