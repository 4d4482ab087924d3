#include "tools/map/lettering.h"

#include "world/placement.h"

#define MIN_SPACING 7.0 // between lines, in heights of their text

static lv_vec2 corner_to_pixels(const lv_canvas *canvas, double bx, double by) {
    const lv_vec2 cell = lv_world_grid(canvas->world)->cell;
    const lv_vec3 corner = {bx * LV_BLOCK_SIDE * cell.x, by * LV_BLOCK_SIDE * cell.y, 0};
    return lv_canvas_project(canvas, corner);
}

static int round_up(int number, int step) {
    return (number + step - 1) / step * step;
}

// Each id is in its landblock's south-west corner, from which a /loc line is measured.
bool lv_map_draw_landblocks(lv_lettering *l) {
    const lv_canvas *canvas = l->canvas;
    const lv_notation *notation = lv_world_terrain(canvas->world)->notation;
    const lv_block_range near = lv_world_blocks_near(canvas->world, canvas->region, 0);
    if (!*notation->block_id((lv_block){near.first_bx, near.first_by}).text)
        return true;
    const double side = LV_BLOCK_SIDE * lv_world_grid(canvas->world)->cell.x / lv_canvas_scale(canvas);
    int step = 1;
    while (step * side < MIN_SPACING * l->small_size && step < LV_GRID_MAX_SIDE)
        step *= 2;
    for (int bx = round_up(near.first_bx, step); bx <= near.last_bx + 1; bx += step)
        lv_canvas_trace(
            canvas,
            (lv_vec2[]){corner_to_pixels(canvas, bx, near.first_by), corner_to_pixels(canvas, bx, near.last_by + 1)}, 2,
            0.5);
    for (int by = round_up(near.first_by, step); by <= near.last_by + 1; by += step)
        lv_canvas_trace(
            canvas,
            (lv_vec2[]){corner_to_pixels(canvas, near.first_bx, by), corner_to_pixels(canvas, near.last_bx + 1, by)}, 2,
            0.5);
    lv_canvas_fill(canvas, (lv_fill_style){LV_TEXT_COLOUR, LV_TEXT_COLOUR, 0, 0.25});
    bool ok = true;
    for (int bx = round_up(near.first_bx, step); bx <= near.last_bx; bx += step)
        for (int by = round_up(near.first_by, step); ok && by <= near.last_by; by += step)
            ok = lv_lettering_print(l, notation->block_id((lv_block){bx, by}).text,
                                    lv_vec2_add(corner_to_pixels(canvas, bx, by), (lv_vec2){1, -1}), (lv_vec2){0, 1});
    return ok;
}
