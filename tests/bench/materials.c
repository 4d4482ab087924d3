// Ground with eight materials, beside the same ground coloured by height and slope.
#include "bench/bench.h"
#include "math/noise.h"
#include "render/render_session.h"
#include "support/maps.h"

enum { MATERIALS = 8, TEXTURE_SIDE = 1024, MASK_SIDE = 1024, FRAMES = 15 };

// Noise from `low` to 255, with features of about `grain` pixels.
static void write_noise(const char *path, int seed, int side, int grain, int channels, int low) {
    lv_bytes image = {0};
    put_text(&image, "P%d %d %d 255\n", channels == 1 ? 5 : 6, side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const double noise =
                lv_noise_tiled((uint64_t)seed, (double)x / side, (double)y / side, side / grain, side / grain, 3);
            for (int c = 0; c < channels; c++)
                put_number(&image,
                           (uint64_t)lv_lerp(low, 255 >> (seed >> c & 1 && channels > 1), lv_clamp(0.5 + noise, 0, 1)),
                           1);
        }
    }
    save_bytes(path, &image);
}

// No mask is zero anywhere, so every pixel has all eight materials, and the heaviest changes every few metres.
static void write_scene(const char *path, int count) {
    lv_bytes text = {0};
    put_text(&text,
             "{\"terrain\": {\"heightmap\": \"%s\", \"cell_size\": 4, \"height_range\": [0, 200], \"materials\": [",
             hills_r16(1025));
    for (int i = 0; i < count; i++) {
        char texture[32], mask[32];
        snprintf(texture, sizeof texture, "material%d.ppm", i);
        snprintf(mask, sizeof mask, "mask%d.pgm", i);
        write_noise(texture, i, TEXTURE_SIDE, 16, 3, 0);
        write_noise(mask, MATERIALS + i, MASK_SIDE, 4, 1, 40);
        put_text(&text, "%s{\"texture\": \"%s\", \"size\": %d, \"mask\": \"%s\"}", i ? "," : "", texture, 2 + i, mask);
    }
    put_text(&text, "]}}");
    save_bytes(path, &text);
}

static double time_frame(lv_render_session *session, const lv_view *view) {
    const lv_frame_options options = {session->options.quality, .time_of_day = LV_DEFAULT_TIME_OF_DAY};
    lv_error err;
    const double start = lv_seconds_now();
    const lv_draw_list *list = lv_frame_build(session->frame_builder, view, &options, &err);
    assert_ok(list && lv_renderer_draw(session->renderer, list, (lv_draw_options){0}, &err));
    return lv_seconds_now() - start;
}

static const struct {
    const char *name;
    double height; // metres
} VIEWS[] = {{"on foot", 1.7}, {"from 100 m", 100}};

// Each view is pitched down so that the ground fills it.
static void time_views(const char *scene, lv_quality_level level, double *milliseconds) {
    opened o;
    must_open(&o, scene, "");
    lv_world *world = o.world;
    lv_render_session session;
    lv_error err;
    assert_ok(
        lv_render_session_open(&session, world, &(lv_render_request){{.quality = lv_quality_preset(level)}}, &err));
    for (size_t i = 0; i < LV_COUNT(VIEWS); i++) {
        const lv_vec3 eye = {2000, 2000, lv_world_uncut_height_or(world, (lv_vec2){2000, 2000}, 0) + VIEWS[i].height};
        const lv_camera camera = lv_camera_look_at(eye, lv_vec3_add(eye, (lv_vec3){3, 4, -3.5}), LV_DEFAULT_FOV);
        const lv_view view = lv_view_of(&camera, 1280, 720);
        double seconds[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++)
            seconds[frame] = time_frame(&session, &view);
        milliseconds[i] = lv_min(milliseconds[i], 1000 * median_of(seconds, FRAMES));
    }
    lv_render_session_close(&session);
    lv_world_close(world);
}

void bench_materials(void) {
    enum { ROUNDS = 3 };
    show_status("materials");
    write_scene("natural.json", 0);
    write_scene("materials.json", MATERIALS);
    for (lv_quality_level level = LV_QUALITY_LOW; level <= LV_QUALITY_HIGH; level += 2) {
        double natural[] = {INFINITY, INFINITY}, mixed[] = {INFINITY, INFINITY};
        for (int round = 0; round < ROUNDS; round++) {
            time_views("natural.json", level, natural);
            time_views("materials.json", level, mixed);
        }
        for (size_t i = 0; i < LV_COUNT(VIEWS); i++) {
            char label[80];
            snprintf(label, sizeof label, "ground %s, %s: eight materials / none", VIEWS[i].name,
                     lv_quality_preset(level)->name);
            report_ratio(label, mixed[i], natural[i], "ms", AT_MOST, 1.5);
        }
    }
}
