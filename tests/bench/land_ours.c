// Usage: bench_land_ours FILE. See land_views.h.
#include "bench/bench.h"
#include "bench/land_views.h"
#include "render/render_session.h"

// With `probe` it gives the pixels of land.
static size_t draw(lv_stage *stage, int which, bool probe) {
    const double *e = LAND_VIEWS[which].eye, *l = LAND_VIEWS[which].look;
    const lv_camera camera = lv_camera_looking((lv_vec3){e[0], e[1], e[2]}, (lv_vec3){l[0], l[1], l[2]}, PICTURE_FOV);
    const lv_view view = lv_view_of(&camera, PICTURE_WIDTH, PICTURE_HEIGHT);
    const lv_plan_options plan = {stage->options.quality, LV_KINDS_OF(LV_KIND_SKY), .moment = LV_USUAL_MOMENT};
    lv_error err;
    lv_capture shot;
    const lv_draw_list *list = lv_plan(stage->planner, &view, &plan, &err);
    assert_ok(list && lv_renderer_capture(stage->renderer, list, (lv_draw_options){.probe = probe}, &shot, &err));
    size_t pixels = 0;
    for (size_t i = 0; probe && i < lv_image_area(&shot.picture); i++)
        pixels += shot.kinds[i] == LV_KIND_TERRAIN;
    lv_capture_free(&shot);
    return pixels;
}

int main(int count, char **words) {
    const double start = lv_seconds_now();
    lv_error err = {.message = "name a file"};
    const lv_open_options options = {.heightmap = {.has_height_range = true, .height_range = {0, 655.35}}};
    lv_world *world = count == 2 ? lv_world_open(words[1], &options, &err) : NULL;
    const lv_picture_request request = {{.quality = lv_quality_preset(LV_QUALITY_LOW), .is_plain = true}};
    lv_stage stage;
    assert_ok(world && lv_stage_open(&stage, world, &request, &err));
    draw(&stage, 0, false);
    printf("{\"first_ms\": %f", 1000 * (lv_seconds_now() - start));
    for (int view = 0; view < 2; view++) {
        double seconds[TIMED_FRAMES];
        for (int frame = 0; frame < TIMED_FRAMES; frame++) {
            seconds[frame] = -lv_seconds_now();
            draw(&stage, view, false);
            seconds[frame] += lv_seconds_now();
        }
        lv_sort_numbers(seconds, TIMED_FRAMES);
        printf(", \"%s_ms\": %f", LAND_VIEWS[view].name, 1000 * seconds[TIMED_FRAMES / 2]);
    }
    for (int view = 0; view < 2; view++)
        printf(", \"%s_pixels\": %zu", LAND_VIEWS[view].name, draw(&stage, view, true));
    puts("}");
    lv_stage_close(&stage);
    lv_world_close(world);
    return 0;
}
