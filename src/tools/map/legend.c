#include "tools/map/legend.h"

#include <stdlib.h>

#include "tools/map/lettering.h"
#include "visibility/surface.h"

// In ems.
#define BAR_LEFT 1.6
#define BAR_WIDTH 1.2
#define BAR_TOP 2.0
#define BAR_HEIGHT 13.0
#define CARD_WIDTH 8.0
#define CARD_MARGIN 0.8

static void draw_card_and_bar(const lv_canvas *canvas, const lv_legend *legend, double em) {
    for (int y = (int)(CARD_MARGIN * em); y < (2 * BAR_TOP + BAR_HEIGHT - CARD_MARGIN) * em; y++) {
        const double up = 1 - ((y + 0.5) / em - BAR_TOP) / BAR_HEIGHT;
        const lv_vec3 colour = lv_elevation_colour(&legend->ramp, lv_lerp(legend->ramp.low, legend->ramp.high, up));
        for (int x = (int)(CARD_MARGIN * em); x < CARD_WIDTH * em; x++) {
            const bool is_bar = up >= 0 && up <= 1 && x >= BAR_LEFT * em && x < (BAR_LEFT + BAR_WIDTH) * em;
            lv_canvas_blend(canvas, x, y, is_bar ? colour : lv_vec3_scale(LV_PAPER, 0.93), is_bar ? 1 : 0.85);
        }
    }
}

bool lv_legend_draw(const lv_world *world, lv_image *image, lv_error *err) {
    const lv_legend legend = lv_legend_of(world);
    const lv_canvas canvas = {.image = *image};
    lv_lettering l = lv_lettering_make(&canvas);
    const double em = l.small_size, right = (BAR_LEFT + BAR_WIDTH) * em;
    if (image->width < 3 * CARD_WIDTH * em || image->height < (2 * BAR_TOP + BAR_HEIGHT) * em)
        return true;
    draw_card_and_bar(&canvas, &legend, em);
    bool ok = true;
    for (int i = 0; ok && i < legend.count; i++) {
        const double y = (BAR_TOP + BAR_HEIGHT * (1 - legend.ticks[i].fraction)) * em;
        for (int x = (int)(right - 0.3 * em); x < right + 0.3 * em; x++)
            lv_canvas_blend(&canvas, x, (int)y, LV_TEXT_COLOUR, 1);
        ok = lv_lettering_print(&l, legend.ticks[i].label, (lv_vec2){right + 0.4 * em, y}, (lv_vec2){0, 0.5});
    }
    lv_lettering_free(&l);
    return ok || lv_out_of_memory(err);
}

bool lv_credit_draw(const lv_world *world, lv_image *image, lv_error *err) {
    const lv_canvas canvas = {.image = *image};
    lv_lettering l = lv_lettering_make(&canvas);
    const bool ok = lv_lettering_print_credit(&l, world);
    lv_lettering_free(&l);
    return ok || lv_out_of_memory(err);
}
