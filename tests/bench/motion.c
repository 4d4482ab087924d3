// A frame full of motion, beside the same frame in a copy of the world where nothing moves.
#include <unistd.h>

#include "bench/bench.h"
#include "render/render_session.h"
#include "support/dat_worlds.h"
#include "support/maps.h"

// dat-fair's juggler, bird, windmill and torch.
static const uint32_t SETUPS[] = {0x0200041E, 0x02000410, 0x0200040F, 0x02000404};

enum { ANIMATED = 300, TORCHES = 205, MIN_PARTICLES = 5000, FRAMES = 61, DEFAULTS_BYTES = 20 };

static void write_still_fair(void) {
    lv_dat_files fair;
    lv_error err;
    assert_ok(lv_dat_files_open(&fair, FAIR, &(lv_dat_files_options){0}, &err));
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries_between(fair.portal, 0x02000000, 0x02FFFFFF, &count);
    record *setups = calloc(count, sizeof *setups);
    assert_that(setups);
    for (size_t i = 0; i < count; i++) {
        setups[i] = copy_record(fair.portal, entries[i].id);
        memset(setups[i].bytes.items + setups[i].bytes.count - DEFAULTS_BYTES, 0, DEFAULTS_BYTES);
    }
    run_child(WORDS("mkdir", "-p", "still"));
    assert_that(chdir("still") == 0);
    write_altered_copy(FAIR, setups, count);
    assert_that(chdir("..") == 0);
    free(setups);
    lv_dat_files_close(&fair);
}

// The crowd stands on and around the green, from 10 to 60 m away. Every thirtieth is a windmill, at the back.
static lv_world *open_crowd(const char *dat) {
    lv_bytes text = {0};
    lv_random random = {1};
    put_text(&text, "{\"terrain\": {\"dat\": \"%s\"}, \"objects\": [", dat);
    for (int i = 0; i < ANIMATED + TORCHES; i++) {
        const int sort = i >= ANIMATED ? 3 : i % 30 == 0 ? 2 : i % 3 == 0;
        const double ahead = sort == 2 ? 60 : lv_random_between(&random, 10, 55);
        put_text(&text, "%s{\"model\": \"0x%08X\", \"position\": [%f, %f]}", i ? "," : "", SETUPS[sort],
                 32584 + ahead * lv_random_between(&random, -0.7, 0.7), 34634 + ahead);
    }
    put_text(&text, "]}");
    save_bytes("crowd.json", &text);
    static warnings warned;
    return open_world("crowd.json", &warned);
}

typedef struct timing {
    double seconds, calls;
    size_t particles;
} timing;

static timing time_frames(const char *dat, lv_quality_level level) {
    lv_world *world = open_crowd(dat);
    lv_render_session session;
    lv_error err;
    assert_ok(
        lv_render_session_open(&session, world, &(lv_render_request){{.quality = lv_quality_preset(level)}}, &err));
    const lv_camera camera =
        lv_camera_look_at((lv_vec3){32584, 34634, 65}, (lv_vec3){32584, 34664, 61}, LV_DEFAULT_FOV);
    const lv_view view = lv_view_of(&camera, 1280, 720);
    double seconds[FRAMES];
    timing result = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        const lv_frame_options options = {session.options.quality, .time_of_day = LV_DEFAULT_TIME_OF_DAY,
                                          .clock = LV_DEFAULT_CLOCK + frame / LV_STEPS_PER_SECOND};
        seconds[frame] = -lv_seconds_now();
        const lv_draw_list *list = lv_frame_build(session.frame_builder, &view, &options, &err);
        assert_ok(list && lv_renderer_draw(session.renderer, list, (lv_draw_options){0}, &err));
        seconds[frame] += lv_seconds_now();
        result = (timing){0, (double)lv_renderer_stats(session.renderer).calls, list->particles.count};
    }
    result.seconds = median_of(seconds, FRAMES);
    lv_render_session_close(&session);
    lv_world_close(world);
    return result;
}

void bench_motion(void) {
    write_still_fair();
    show_status("a crowd");
    for (lv_quality_level level = LV_QUALITY_LOW; level <= LV_QUALITY_HIGH; level += 2) {
        const timing still = time_frames("still", level), moving = time_frames(FAIR, level);
        char label[80];
        snprintf(label, sizeof label, "300 animated things and 5,000 particles, %s: moving / still",
                 lv_quality_preset(level)->name);
        report_ratio(label, 1000 * moving.seconds, 1000 * still.seconds, "ms", AT_MOST, 1.3);
        report_limit("its additional draw calls", moving.calls - still.calls, "calls", 30);
        report_match(moving.particles >= MIN_PARTICLES && !still.particles, "%zu particles are drawn",
                     moving.particles);
    }
}
