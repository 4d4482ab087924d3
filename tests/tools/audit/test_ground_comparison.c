// The witnesses agree on sound land, and each is caught when it alone is lied to.
#include "support/maps.h"
#include "tools/audit/ground_comparison.h"
#include "tools/audit/sample_points.h"
#include "tools/audit/scan.h"

enum { FIRST_SPOTS = 200 }; // of the usual ones, to be quick

static lv_render_session stage_for(const lv_world *world) {
    lv_render_session session;
    lv_error err;
    assert_ok(lv_render_session_open(&session, world, &(lv_render_request){0}, &err));
    return session;
}

static lv_agreement hear(lv_finding_list *list, lv_render_session *session, const lv_sample_points *spots) {
    lv_comparison comparison;
    lv_error err;
    assert_ok(lv_comparison_open(&comparison, list, session, &err));
    for (size_t i = 0; i < spots->count; i++)
        if (i < FIRST_SPOTS || i >= LV_DEFAULT_SAMPLE_POINTS)
            assert_ok(lv_comparison_check(&comparison, spots->items[i], &err));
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

static void cutout_and_moved_terrain_agrees(void **state) {
    const char *const rotations[] = {"1, 0, 0, 0", "0.9, 0, 0, 0.3", "0.8, 0.5, 0.1, 0.3"};
    for (size_t i = 0; i < LV_COUNT(rotations); i++) {
        opened o;
        lv_sample_points spots = {0};
        lv_error err;
        write_scene(rotations[i]);
        must_open(&o, "scene.json", "");
        assert_ok(lv_sample_points_choose(o.world, LV_WHOLE_WORLD, &spots, &err));
        lv_finding_list list = {o.world};
        lv_render_session session = stage_for(o.world);
        const lv_agreement a = hear(&list, &session, &spots);
        lv_render_session_close(&session);
        assert_int_equal(list.findings.count, 0);
        assert_that(a.of[LV_PROBE_PIXELS].count > 4000 && a.of[LV_PROBE_PIXELS].worst < 0.0005);
        assert_that(a.of[LV_PROBE_RAYS].count > 160 && a.of[LV_PROBE_TRIANGLES].count > 160);
        assert_that(a.of[LV_PROBE_BALLS].count > 3 && lv_agreement_of_physics(&a) < 0.0001);
        free(spots.items);
        lv_world_close(o.world);
    }
}

static bool is_whole(double number) {
    return fabs(number - round(number)) < 1e-9;
}

static void spots_keep_to_the_region_and_seek_out_edges(void **state) {
    opened o;
    lv_sample_points spots = {0};
    lv_error err;
    write_scene("1, 0, 0, 0");
    must_open(&o, "scene.json", "");
    const lv_rect region = {{40010, -890}, {40080, -800}};
    assert_ok(lv_sample_points_choose(o.world, region, &spots, &err));
    assert_int_equal(spots.count, LV_DEFAULT_SAMPLE_POINTS + 4); // the hole's corners, and not the cellar's
    int on_samples = 0, on_edges = 0, on_diagonals = 0;
    for (size_t i = 0; i < spots.count; i++) {
        assert_that(lv_rect_contains(region, spots.items[i]));
        const double x = (spots.items[i].x - 40000) / 8, y = (spots.items[i].y + 900) / 6;
        const bool rises = lv_pick_diagonal((int)x, (int)y) == LV_SW_TO_NE;
        on_samples += is_whole(x) && is_whole(y);
        on_edges += is_whole(x) != is_whole(y);
        on_diagonals += !is_whole(x) && is_whole(rises ? x - y : x + y);
    }
    assert_that(on_samples > 70 && on_edges > 200 && on_diagonals > 70);
    assert_fails(lv_sample_points_choose(o.world, (lv_rect){{0, 0}, {9, 9}}, &spots, &err), LV_ERROR_USAGE,
                 "no ground");
    free(spots.items);
    lv_world_close(o.world);
}

// Level land at 10 m, which gives another height to some of those who read it.
typedef struct liar {
    lv_terrain base;
    double to_patches; // which are what is drawn
    double to_cells;   // which queries and physics read,
    int honest_cells;  // after so many
    lv_world *world;
    lv_render_session stage;
} liar;

static void read_lies(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    liar *l = source;
    const double height = cols > 2 ? l->to_patches : l->honest_cells-- > 0 ? 10 : l->to_cells;
    for (int i = 0; i < cols * rows; i++)
        z[i] = height;
}

static void close_liar(lv_terrain *terrain) {
}

static void extremes_of_liar(lv_terrain *terrain, double *lowest, double *highest) {
    *lowest = *highest = 10;
}

static void open_liar(liar *l) {
    static const lv_terrain_ops ops = {close_liar, extremes_of_liar};
    l->base = (lv_terrain){&ops, &LV_PLAIN_NOTATION, "liar", .heightfield = {{{24, 24}, 0, 0, 8, 8}, read_lies, l}};
    lv_error err;
    l->world = lv_world_new(&l->base, lv_assets_new(NULL, NULL, &err), LV_IDENTITY, &err);
    assert_ok(l->world);
    l->stage = stage_for(l->world);
}

static lv_agreement hear_liar(liar *l, lv_findings *found) {
    lv_finding_list list = {l->world};
    const lv_agreement agreement = hear(&list, &l->stage, &(lv_sample_points){&(lv_vec2){50, 61}, 1});
    *found = list.findings;
    return agreement;
}

static void end_liar(liar *l) {
    lv_render_session_close(&l->stage);
    lv_world_close(l->world);
}

static lv_agreement hear_drawn_at(double height, lv_findings *found) {
    liar l = {.to_patches = height, .to_cells = 10};
    open_liar(&l);
    const lv_agreement agreement = hear_liar(&l, found);
    end_liar(&l);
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
    lv_agreement a = hear_drawn_at(10.25, &found);
    assert_near(a.of[LV_PROBE_PIXELS].worst, 0.25, 1e-4);
    assert_near(a.of[LV_PROBE_TRIANGLES].worst, 0, 1e-9);
    assert_that(has_sentence(found, "The drawn ground is 0.25 m above the queried ground."));
    a = hear_drawn_at(NAN, &found);
    assert_int_equal(a.of[LV_PROBE_PIXELS].unmatched, 25);
    assert_that(has_sentence(found, "The drawn ground is missing where a query finds ground."));
}

// The ground drops at each read in turn, so that at some time it does so between any witness and its query.
static void each_probe_of_the_physics_can_differ(void **state) {
    double worst[LV_PROBES] = {0};
    liar l = {.to_patches = 10, .to_cells = 9.9};
    open_liar(&l);
    for (int honest = 0; honest < 200 && worst[LV_PROBE_BALLS] < 0.01; honest++) {
        lv_findings found;
        l.honest_cells = honest;
        const lv_agreement a = hear_liar(&l, &found);
        for (lv_probe probe = LV_PROBE_RAYS; probe < LV_PROBES; probe++) {
            worst[probe] = lv_max(worst[probe], a.of[probe].worst);
            assert_that(a.of[probe].worst <= lv_agreement_of_physics(&a));
            assert_int_equal(a.of[probe].faults, a.of[probe].worst > 0.01 || a.of[probe].unmatched);
        }
        free(found.items);
    }
    end_liar(&l);
    for (lv_probe probe = LV_PROBE_RAYS; probe < LV_PROBES; probe++)
        assert_near(worst[probe], 0.1, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutout_and_moved_terrain_agrees),
        cmocka_unit_test(spots_keep_to_the_region_and_seek_out_edges),
        cmocka_unit_test(ground_that_is_drawn_wrong_is_a_finding),
        cmocka_unit_test(each_probe_of_the_physics_can_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
