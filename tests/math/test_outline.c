// Outlines, and the straight skeleton that gives a roof its shape.
#include "math/skeleton.h"
#include "support/check.h"

static const lv_vec2 YARD[] = {{0, 0}, {20, 0}, {20, 16}, {0, 16}, {4, 4}, {4, 12}, {16, 12}, {16, 4}};
static const lv_outline COURTYARD = {YARD, (const lv_ring[]){{0, 4}, {4, 4, true}}, 2};

static void a_hole_is_outside_and_takes_its_area_away(void **state) {
    assert_near(lv_outline_area(&COURTYARD), 20 * 16 - 12 * 8, 1e-9);
    assert_that(lv_outline_contains(&COURTYARD, (lv_vec2){2, 8}) && !lv_outline_contains(&COURTYARD, (lv_vec2){10, 8}));
    assert_that(lv_outline_is_near(&COURTYARD, (lv_vec2){10, 8}, 4.1));
    assert_that(!lv_outline_is_near(&COURTYARD, (lv_vec2){10, 8}, 3.9));
    lv_vec2 inner;
    assert_that(lv_outline_inner_point(&COURTYARD, &inner) && lv_outline_contains(&COURTYARD, inner));
    assert_that(!lv_outline_is_convex(&COURTYARD) && lv_outline_is_convex(&(lv_outline){YARD, COURTYARD.rings, 1}));
}

static double distance_to_edges(const lv_outline *outline, lv_vec2 point) {
    double nearest = INFINITY;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);)
        nearest = lv_min(nearest, lv_vec2_length(lv_vec2_to_segment(point, e.from, e.to)));
    return nearest;
}

// Returns the height of the highest corner. No corner can be higher than it is far from the edges.
static double assert_covers(const lv_outline *outline, const lv_skeleton_faces *faces, bool has_gables) {
    double area = 0, top = 0;
    for (const lv_skeleton_face *face = faces->items; face < faces->items + faces->count; face++) {
        lv_vec2 flat[4];
        for (int i = 0; i < 4; i++) {
            flat[i] = lv_vec3_xy(face->corners[i]);
            top = lv_max(top, face->corners[i].z);
            assert_that(lv_outline_is_near(outline, flat[i], 5e-3));
            assert_that(has_gables || face->corners[i].z <= distance_to_edges(outline, flat[i]) + 5e-3);
        }
        area += fabs(lv_outline_area(&(lv_outline){flat, &(lv_ring){.count = 4}, 1}));
    }
    assert_near(area, lv_outline_area(outline), 5e-3 * area);
    return top;
}

static void the_ridge_of_a_wing_is_half_its_width_high(void **state) {
    const lv_outline ell = {(lv_vec2[]){{0, 0}, {20, 0}, {20, 6}, {8, 6}, {8, 18}, {0, 18}}, &(lv_ring){.count = 6}, 1};
    const bool none[8] = {0}, ends[] = {false, true, false, false, true, false};
    lv_skeleton_faces faces = {0};
    assert_that(lv_skeleton_build(&COURTYARD, none, &faces));
    assert_near(assert_covers(&COURTYARD, &faces, false), 2, 5e-3);
    assert_that(lv_skeleton_build(&ell, none, &faces));
    assert_near(assert_covers(&ell, &faces, false), 4, 5e-3);
    assert_that(lv_skeleton_build(&ell, ends, &faces));
    assert_near(assert_covers(&ell, &faces, true), 4, 5e-3);
    double gable_top = 0;
    for (size_t i = 0; i < faces.count; i++)
        if (faces.items[i].is_upright && faces.items[i].corners[2].x > 19.99)
            gable_top = lv_max(gable_top, faces.items[i].corners[2].z);
    assert_near(gable_top, 3, 5e-3);
    free(faces.items);
}

// The rest are refused, and get a flat roof.
static void nearly_every_jagged_outline_is_covered_exactly_once(void **state) {
    enum { TRIES = 500, MAX_POINTS = 24 };
    lv_random random = {22};
    lv_skeleton_faces faces = {0};
    int built = 0;
    for (int try = 0; try < TRIES; try++) {
        lv_vec2 points[MAX_POINTS];
        const uint32_t count = 5 + (uint32_t)lv_random_below(&random, MAX_POINTS - 4);
        for (uint32_t i = 0; i < count; i++)
            points[i] = lv_vec2_towards((lv_vec2){0}, -360.0 * i / count, lv_random_between(&random, 4, 14));
        const lv_outline outline = {points, &(lv_ring){.count = count}, 1};
        if (lv_skeleton_build(&outline, (bool[MAX_POINTS]){0}, &faces))
            built += assert_covers(&outline, &faces, false) > 0;
    }
    CHECK(built >= 0.98 * TRIES, "only %d were built", built);
    free(faces.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_is_outside_and_takes_its_area_away),
        cmocka_unit_test(the_ridge_of_a_wing_is_half_its_width_high),
        cmocka_unit_test(nearly_every_jagged_outline_is_covered_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
