// Triangle tests, polygon clipping and the BVH, compared with brute force.
#include "math/bvh.h"
#include "math/polygon.h"
#include "math/triangle.h"
#include "support/check.h"

static const lv_aabb SPACE = {{-2, -2, -2}, {2, 2, 2}};

static lv_triangle random_triangle(lv_random *random) {
    lv_triangle t;
    for (int i = 0; i < 3; i++)
        t.corners[i] = point_in(random, SPACE);
    return t;
}

static double distance_from(const lv_triangle *t, lv_vec3 point) {
    return lv_vec3_distance(lv_triangle_nearest(t, point), point);
}

static void the_nearest_point_is_on_the_triangle_and_none_is_nearer(void **state) {
    enum { STEPS = 60 };
    lv_random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        const lv_triangle t = random_triangle(&random);
        const lv_vec3 point = point_in(&random, SPACE), nearest = lv_triangle_nearest(&t, point);
        double min = INFINITY, off = INFINITY;
        for (int i = 0; i < (STEPS + 1) * (STEPS + 1); i++) {
            const int row = i / (STEPS + 1), col = i % (STEPS + 1);
            const lv_vec3 on = lv_vec3_lerp(t.corners[0], lv_vec3_lerp(t.corners[1], t.corners[2], col / (double)STEPS),
                                            row / (double)STEPS);
            min = lv_min(min, lv_vec3_distance(on, point));
            off = lv_min(off, lv_vec3_distance(on, nearest));
        }
        assert_that(off < 0.07 && lv_vec3_distance(nearest, point) <= min + 1e-12);
    }
}

static void a_segment_and_a_sweep_agree_with_the_points_along_them(void **state) {
    enum { STEPS = 2000 };
    lv_random random = {2};
    int hits = 0;
    for (int trial = 0; trial < 1000; trial++) {
        const lv_triangle t = random_triangle(&random);
        const lv_vec3 from = point_in(&random, SPACE);
        // Some run parallel to an edge.
        const lv_vec3 to =
            trial % 5 ? point_in(&random, SPACE) : lv_vec3_add(from, lv_vec3_sub(t.corners[1], t.corners[0]));
        const double radius = 0.4;
        double min = INFINITY, first = INFINITY;
        for (int i = STEPS; i >= 0; i--) {
            const double distance = distance_from(&t, lv_vec3_lerp(from, to, i / (double)STEPS));
            min = lv_min(min, distance);
            first = distance <= radius ? i / (double)STEPS : first;
        }
        assert_near(lv_vec3_length(lv_triangle_to_segment(&t, from, to)), min, 0.003);
        const double fraction = lv_triangle_sweep(&t, (lv_sphere){from, radius}, lv_vec3_sub(to, from));
        const double change = distance_from(&t, lv_vec3_lerp(from, to, 1e-7)) - distance_from(&t, from);
        if (first == 0)
            assert_that(fabs(change) < 1e-12 || fraction == (change < 0 ? 0 : INFINITY));
        else if (isfinite(first))
            assert_near(fraction, first, 1.0 / STEPS);
        else
            assert_that(isinf(fraction));
        hits += first > 0 && first <= 1;
    }
    assert_in_range(hits, 100, 800);
}

static void clipping_keeps_what_is_in_front(void **state) {
    const lv_vec3 square[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 4}, {0, 2, 4}};
    lv_vec3 kept[5];
    assert_int_equal(lv_polygon_clip(square, 4, (lv_plane){{-1, -1, 0}, 3}, kept, 5), 5);
    assert_near_vec3(kept[2], 0, 2, 1, 2);
    assert_int_equal(lv_polygon_clip(square, 4, (lv_plane){{-1, -1, 0}, 3}, kept, 4), 4);
    assert_int_equal(lv_polygon_clip(square, 4, (lv_plane){{-1, -1, 0}, 2}, kept, 5), 3); // through two corners
    assert_int_equal(lv_polygon_clip(square, 4, (lv_plane){{1, 0, 0}, -3}, kept, 5), 0);
}

enum { BOXES = 3000 };

typedef struct box_set {
    lv_aabb boxes[BOXES];
    int visits[BOXES], all_visits;
} box_set;

static lv_aabb bounds_of(const void *context, size_t item) {
    return ((const box_set *)context)->boxes[item];
}

static void count_visit(void *context, size_t item) {
    ((box_set *)context)->visits[item]++;
    ((box_set *)context)->all_visits++;
}

static void a_bvh_query_visits_each_overlapping_box_once_and_skips_most_others(void **state) {
    static box_set set;
    lv_random random = {3};
    for (int i = 0; i < BOXES; i++) { // some are empty, and some would make a naive tree very deep
        const lv_vec3 centre = i % 10 == 1    ? (lv_vec3){1, 1, 1}
                               : i % 100 == 2 ? (lv_vec3){pow(1.1, i), 0, 0}
                                              : point_in(&random, SPACE);
        set.boxes[i] = i % 10 ? lv_aabb_around((lv_sphere){centre, 0.05}) : LV_EMPTY_AABB;
    }
    lv_bvh tree = {0};
    assert_true(lv_bvh_build(&tree, BOXES, bounds_of, &set));
    for (int trial = 0; trial < 400; trial++) {
        const lv_aabb box = lv_aabb_around((lv_sphere){trial < 2 ? (lv_vec3){1, 1, 1} : point_in(&random, SPACE), 0.2});
        const lv_ray ray = {lv_aabb_centre(box), trial % 4 == 1 ? (lv_vec3){0, -1, 0} : point_in(&random, SPACE), 0, 9};
        memset(set.visits, 0, sizeof set.visits);
        if (trial % 2)
            lv_bvh_query_ray(&tree, &ray, count_visit, &set);
        else
            lv_bvh_query_box(&tree, box, count_visit, &set);
        for (int i = 0; i < BOXES; i++) {
            const bool overlaps =
                i % 10 && (trial % 2 ? isfinite(lv_ray_entry(ray, set.boxes[i])) : lv_aabb_overlaps(box, set.boxes[i]));
            assert_in_range(set.visits[i], overlaps, i % 10 != 0);
        }
    }
    assert_in_range(set.all_visits, 1000, 400 * BOXES / 10);
    lv_bvh_free(&tree);
}

static void count_overlap(void *context, size_t a, size_t b) {
    box_set *set = context;
    set->visits[a] += lv_aabb_overlaps(set->boxes[a], set->boxes[b]);
    set->visits[b] += lv_aabb_overlaps(set->boxes[a], set->boxes[b]);
    set->all_visits++;
}

static void a_bvh_finds_each_pair_once_also_after_a_refit(void **state) {
    static box_set set;
    lv_random random = {4};
    lv_bvh tree = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < BOXES; i++)
            set.boxes[i] = lv_aabb_around((lv_sphere){point_in(&random, SPACE), 0.1});
        if (pass)
            lv_bvh_refit(&tree, bounds_of, &set);
        else
            assert_true(lv_bvh_build(&tree, BOXES, bounds_of, &set));
        lv_bvh_pairs(&tree, count_overlap, &set);
        assert_that(pass || set.all_visits < BOXES * BOXES / 20);
        for (int i = 0; i < BOXES; i++) {
            for (int k = 0; k < BOXES; k++)
                set.visits[i] -= k != i && lv_aabb_overlaps(set.boxes[i], set.boxes[k]);
            assert_int_equal(set.visits[i], 0);
        }
    }
    lv_bvh_free(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_point_is_on_the_triangle_and_none_is_nearer),
        cmocka_unit_test(a_segment_and_a_sweep_agree_with_the_points_along_them),
        cmocka_unit_test(clipping_keeps_what_is_in_front),
        cmocka_unit_test(a_bvh_query_visits_each_overlapping_box_once_and_skips_most_others),
        cmocka_unit_test(a_bvh_finds_each_pair_once_also_after_a_refit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
