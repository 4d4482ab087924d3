#include "visibility/sky_list.h"

// Metres. The game's sky is fixed at sea level and was not made to be flown through, so above this height it rises with
// the eye.
#define MAX_EYE_HEIGHT 150.0

static bool add_sky_mesh(lv_draw_list *list, const lv_sky_object *object, const lv_model *mesh, const lv_model *whole,
                         lv_transform transform) {
    return !mesh->vertices.count ||
           LV_PUSH(&list->sky, (lv_draw_sky){.object = object, .model = mesh, .whole = whole, .transform = transform});
}

// Returns true if any of the outdoors in the image is above the horizon.
static bool looks_up(const lv_view *view) {
    const lv_rect clip = view->clip_rect;
    const double right = view->right.z * view->half_size.x, up = view->up.z * view->half_size.y;
    return view->forward.z + lv_max(right * clip.min.x, right * clip.max.x) + lv_max(up * clip.min.y, up * clip.max.y) >
           0;
}

bool lv_sky_list_add(lv_stream *stream, lv_draw_list *list) {
    const lv_vec3 eye = list->view.eye;
    const double floor = list->is_retail ? 0 : lv_max(0, eye.z - MAX_EYE_HEIGHT);
    bool ok = true;
    for (size_t i = 0; ok && !list->view.is_top && i < list->daylight.object_count; i++) {
        const lv_sky_object *object = &list->daylight.objects[i];
        const lv_transform transform = {{eye.x, eye.y, (object->is_above_eye ? eye.z : floor) + object->height},
                                        object->rotation};
        const lv_model *model = lv_stream_model(stream, object->model, 0);
        if (!model)
            continue;
        const bool scrolls = model->scrolls || object->scroll.x != 0 || object->scroll.y != 0;
        list->is_moving |= scrolls && (object->is_over_terrain || looks_up(&list->view));
        ok = add_sky_mesh(list, object, model, model, transform);
        for (size_t k = 0; ok && k < model->parts.count; k++) {
            const lv_model_part *part = &model->parts.items[k];
            ok = add_sky_mesh(list, object, &part->lods.items[0].mesh, model,
                              lv_transform_compose(transform, 1, part->transform));
        }
    }
    return ok;
}
