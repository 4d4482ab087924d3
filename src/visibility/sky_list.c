#include "visibility/sky_list.h"

#include "visibility/model_lod.h"

// Metres. The game's sky stands at sea level and was not made to be flown through, so above this it rises with the eye.
#define HIGHEST_EYE 150.0

static bool add_mesh(lv_draw_list *list, const lv_sky_thing *thing, const lv_model *mesh, const lv_model *whole,
                     lv_frame frame) {
    return !mesh->vertices.count || LV_PUSH(&list->sky, (lv_draw_sky){thing, mesh, whole, frame});
}

bool lv_sky_list(lv_stream *stream, lv_draw_list *list) {
    const lv_vec3 eye = list->view.eye;
    const double floor = list->is_retail ? 0 : lv_max(0, eye.z - HIGHEST_EYE);
    bool ok = true;
    for (size_t i = 0; ok && !list->view.is_top && i < list->daylight.thing_count; i++) {
        const lv_sky_thing *thing = &list->daylight.things[i];
        const lv_frame frame = {{eye.x, eye.y, (thing->is_above_eye ? eye.z : floor) + thing->height}, thing->rotation};
        const lv_model *model = lv_stream_model(stream, thing->model, 0);
        if (!model)
            continue;
        ok = add_mesh(list, thing, model, model, frame);
        for (size_t k = 0; ok && k < model->pieces.count; k++) {
            const lv_piece *piece = &model->pieces.items[k];
            ok = add_mesh(list, thing, &piece->levels.items[0].mesh, model, lv_piece_frame(piece, frame, 1));
        }
    }
    return ok;
}
