// Tests that the probes agree on correct terrain, and that each one detects an injected error.
#include "support/maps.h"
#include "tools/audit/ground_comparison.h"
#include "tools/audit/scan.h"

enum { POINTS_USED = 200 }; // only this many of the default points are used, for speed

static lv_render_session open_session(const lv_world *world) {
    lv_render_session session;
    lv_error err;
    assert_ok(lv_render_session_open(&session, world, &(lv_render_request){0}, &err));
    return session;
}

static lv_agreement compare_at(lv_finding_list *list, lv_render_session *session, const lv_sample_points *points) {
    lv_comparison comparison;
    lv_error err;
    assert_ok(lv_comparison_open(&comparison, list, session, &err));
    for (size_t i = 0; i < points->count; i++)
        if (i < POINTS_USED || i >= LV_DEFAULT_SAMPLE_POINTS)
            assert_ok(lv_comparison_check(&comparison, points->items[i], &err));
    const lv_agreement agreement = comparison.agreement;
    lv_comparison_close(&comparison);
    return agreement;
}

static double rough(int gx, int gy) {
    lv_random random = lv_random_at(1, gx, gy);
    return lv_random_below(&random, 1200) / 100.0;
}

static void write_scene(const char *rotation) {
    write_terrain("land.pgm", 21, 19, rough);
    write_printf("scene.json",
                 "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35], \"cell_size\": [8, 6],"
                 "\"holes\": [[16, 12, 43, 41]]}, \"placement\": {\"position\": [40000, -900, 70], \"rotation\": [%s]},"
                 "\"buildings\": [{\"model\": \"builtin:cellar-inn\", \"position\": [100, 70], \"heading\": 33}]}",
                 rotation);
}

static void the_probes_agree_on_moved_terrain_with_cutouts(void **state) {
    const char *const rotations[] = {"1, 0, 0, 0", "0.9, 0, 0, 0.3", "0.8, 0.5, 0.1, 0.3"};
    for (size_t i = 0; i < LV_COUNT(rotations); i++) {
        opened o;
        lv_sample_points points = {0};
        lv_error err;
        write_scene(rotations[i]);
        must_open(&o, "scene.json", "");
        assert_ok(lv_sample_points_choose(o.world, LV_WHOLE_WORLD, &points, &err));
        lv_finding_list list = {.world = o.world};
        lv_render_session session = open_session(o.world);
        const lv_agreement a = compare_at(&list, &session, &points);
        lv_render_session_close(&session);
        assert_int_equal(list.findings.count, 0);
        assert_that(a.of[LV_PROBE_PIXELS].count > 4000 && a.of[LV_PROBE_PIXELS].worst < 0.0005);
        assert_that(a.of[LV_PROBE_RAYS].count > 160 && a.of[LV_PROBE_TRIANGLES].count > 160);
        assert_that(a.of[LV_PROBE_BALLS].count > 3 && lv_agreement_of_physics(&a) < 0.0001);
        free(points.items);
        lv_world_close(o.world);
    }
}

static bool is_whole(double number) {
    return fabs(number - round(number)) < 1e-9;
}

static void sample_points_stay_in_the_region_and_favour_edges(void **state) {
    opened o;
    lv_sample_points points = {0};
    lv_error err;
    write_scene("1, 0, 0, 0");
    must_open(&o, "scene.json", "");
    const lv_rect region = {{40010, -890}, {40080, -800}};
    assert_ok(lv_sample_points_choose(o.world, region, &points, &err));
    assert_int_equal(points.count, LV_DEFAULT_SAMPLE_POINTS + 4); // the hole's corners, and not the cellar's
    int on_samples = 0, on_edges = 0, on_diagonals = 0;
    for (size_t i = 0; i < points.count; i++) {
        assert_that(lv_rect_contains(region, points.items[i]));
        const double x = (points.items[i].x - 40000) / 8, y = (points.items[i].y + 900) / 6;
        const bool rises = lv_pick_diagonal(LV_DIAGONALS_GAME, (int)x, (int)y) == LV_SW_TO_NE;
        on_samples += is_whole(x) && is_whole(y);
        on_edges += is_whole(x) != is_whole(y);
        on_diagonals += !is_whole(x) && is_whole(rises ? x - y : x + y);
    }
    assert_that(on_samples > 70 && on_edges > 200 && on_diagonals > 70);
    assert_fails(lv_sample_points_choose(o.world, (lv_rect){{0, 0}, {9, 9}}, &points, &err), LV_ERROR_USAGE,
                 "no ground");
    free(points.items);
    lv_world_close(o.world);
}

// Level terrain at 10 m, which gives a different height to some of its readers.
typedef struct faulty_terrain {
    lv_terrain base;
    double patch_height; // given to reads of whole patches, which are drawn
    double cell_height;  // given to reads of single cells, which queries and physics make
    int correct_reads;   // the number of cell reads that still give 10 m
    lv_world *world;
    lv_render_session session;
} faulty_terrain;

static void read_faulty(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    faulty_terrain *faulty = source;
    const double height = cols > 2 ? faulty->patch_height : faulty->correct_reads-- > 0 ? 10 : faulty->cell_height;
    for (int i = 0; i < cols * rows; i++)
        z[i] = height;
}

static void close_nothing(lv_terrain *terrain) {
}

static void faulty_height_range(lv_terrain *terrain, double *lowest, double *highest) {
    *lowest = *highest = 10;
}

static void open_faulty(faulty_terrain *faulty) {
    static const lv_terrain_ops ops = {close_nothing, faulty_height_range};
    faulty->base =
        (lv_terrain){&ops, &LV_PLAIN_NOTATION, "liar", .heightfield = {{{24, 24}, 0, 0, 8, 8}, read_faulty, faulty}};
    lv_error err;
    faulty->world = lv_world_new(&faulty->base, lv_assets_new(NULL, NULL, &err), LV_IDENTITY, &err);
    assert_ok(faulty->world);
    faulty->session = open_session(faulty->world);
}

static lv_agreement compare_faulty(faulty_terrain *faulty, lv_findings *found) {
    lv_finding_list list = {.world = faulty->world};
    const lv_agreement agreement = compare_at(&list, &faulty->session, &(lv_sample_points){&(lv_vec2){50, 61}, 1});
    *found = list.findings;
    return agreement;
}

static void close_faulty(faulty_terrain *faulty) {
    lv_render_session_close(&faulty->session);
    lv_world_close(faulty->world);
}

static lv_agreement compare_when_drawn_at(double height, lv_findings *found) {
    faulty_terrain faulty = {.patch_height = height, .cell_height = 10};
    open_faulty(&faulty);
    const lv_agreement agreement = compare_faulty(&faulty, found);
    close_faulty(&faulty);
    return agreement;
}

static bool has_sentence(lv_findings found, const char *wanted) {
    bool has_it = false;
    for (size_t i = 0; i < found.count; i++) {
        char sentence[LV_FINDING_SENTENCE_SIZE];
        lv_finding_describe(&found.items[i], sentence, sizeof sentence);
        has_it |= strcmp(sentence, wanted) == 0;
    }
    free(found.items);
    return has_it;
}

static void ground_that_is_drawn_wrong_is_a_finding(void **state) {
    lv_findings found;
    lv_agreement a = compare_when_drawn_at(10.25, &found);
    assert_near(a.of[LV_PROBE_PIXELS].worst, 0.25, 1e-4);
    assert_near(a.of[LV_PROBE_TRIANGLES].worst, 0, 1e-9);
    assert_that(has_sentence(found, "The drawn ground is 0.25 m above the queried ground."));
    a = compare_when_drawn_at(NAN, &found);
    assert_int_equal(a.of[LV_PROBE_PIXELS].unmatched, 25);
    assert_that(has_sentence(found, "The drawn ground is missing where a query finds ground."));
}

// The ground drops at each read in turn, so that at some point it drops between each probe and its query.
static void each_physics_probe_detects_an_injected_error(void **state) {
    double worst[LV_PROBES] = {0};
    faulty_terrain faulty = {.patch_height = 10, .cell_height = 9.9};
    open_faulty(&faulty);
    for (int reads = 0; reads < 200 && worst[LV_PROBE_BALLS] < 0.01; reads++) {
        lv_findings found;
        faulty.correct_reads = reads;
        const lv_agreement a = compare_faulty(&faulty, &found);
        for (lv_probe probe = LV_PROBE_RAYS; probe < LV_PROBES; probe++) {
            worst[probe] = lv_max(worst[probe], a.of[probe].worst);
            assert_that(a.of[probe].worst <= lv_agreement_of_physics(&a));
            assert_int_equal(a.of[probe].faults, a.of[probe].worst > 0.01 || a.of[probe].unmatched);
        }
        free(found.items);
    }
    close_faulty(&faulty);
    for (lv_probe probe = LV_PROBE_RAYS; probe < LV_PROBES; probe++)
        assert_near(worst[probe], 0.1, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_probes_agree_on_moved_terrain_with_cutouts),
        cmocka_unit_test(sample_points_stay_in_the_region_and_favour_edges),
        cmocka_unit_test(ground_that_is_drawn_wrong_is_a_finding),
        cmocka_unit_test(each_physics_probe_detects_an_injected_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
