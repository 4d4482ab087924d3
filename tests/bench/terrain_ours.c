// Usage: bench_terrain_ours FILE. See terrain_views.h.
#include "bench/bench.h"
#include "bench/terrain_views.h"
#include "render/render_session.h"
#include "scene/open.h"

// Draws one view. With `probe`, it returns the number of terrain pixels.
static size_t draw(lv_render_session *session, int view_index, bool probe) {
    const double *e = TERRAIN_VIEWS[view_index].eye, *l = TERRAIN_VIEWS[view_index].look;
    const lv_camera camera = lv_camera_look_at((lv_vec3){e[0], e[1], e[2]}, (lv_vec3){l[0], l[1], l[2]}, IMAGE_FOV);
    const lv_view view = lv_view_of(&camera, IMAGE_WIDTH, IMAGE_HEIGHT);
    const lv_frame_options options = {session->options.quality, LV_KINDS_OF(LV_KIND_SKY),
                                      .time_of_day = LV_DEFAULT_TIME_OF_DAY};
    lv_error err;
    lv_capture capture;
    const lv_draw_list *list = lv_frame_build(session->frame_builder, &view, &options, &err);
    assert_ok(list && lv_renderer_capture(session->renderer, list, (lv_draw_options){.probe = probe}, &capture, &err));
    size_t pixels = 0;
    for (size_t i = 0; probe && i < lv_image_area(&capture.image); i++)
        pixels += capture.kinds[i] == LV_KIND_TERRAIN;
    lv_capture_free(&capture);
    return pixels;
}

int main(int argc, char **argv) {
    const double start = lv_seconds_now();
    lv_error err = {.message = "name a file"};
    const lv_open_options options = {.heightmap = {.has_height_range = true, .height_range = {0, 655.35}}};
    lv_world *world = argc == 2 ? lv_world_open(argv[1], &options, &err) : NULL;
    const lv_render_request request = {{.quality = lv_quality_preset(LV_QUALITY_LOW), .is_plain = true}};
    lv_render_session session;
    assert_ok(world && lv_render_session_open(&session, world, &request, &err));
    draw(&session, 0, false);
    printf("{\"first_ms\": %f", 1000 * (lv_seconds_now() - start));
    for (int view = 0; view < 2; view++) {
        double seconds[TIMED_FRAMES];
        for (int frame = 0; frame < TIMED_FRAMES; frame++) {
            seconds[frame] = -lv_seconds_now();
            draw(&session, view, false);
            seconds[frame] += lv_seconds_now();
        }
        lv_sort_doubles(seconds, TIMED_FRAMES);
        printf(", \"%s_ms\": %f", TERRAIN_VIEWS[view].name, 1000 * seconds[TIMED_FRAMES / 2]);
    }
    for (int view = 0; view < 2; view++)
        printf(", \"%s_pixels\": %zu", TERRAIN_VIEWS[view].name, draw(&session, view, true));
    puts("}");
    lv_render_session_close(&session);
    lv_world_close(world);
    return 0;
}
