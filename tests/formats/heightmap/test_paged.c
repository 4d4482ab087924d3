// A world that is read on demand answers as the same land does in memory.
#include <stdatomic.h>
#include <unistd.h>

#include "os/thread.h"
#include "support/tile_sets.h"
#include "terrain/excerpt.h"
#include "terrain/ray.h"

static const lv_heightfield *heights_of(const opened *o) {
    return &lv_world_terrain(o->world)->heightfield;
}

typedef struct comparison {
    opened small, vast;
    atomic_int mismatches, hits;
} comparison;

// A third of the points are on an edge between two pages, and many rays end on one.
static void compare_at_random(void *context, int index) {
    comparison *c = context;
    lv_random random = {(uint64_t)index + 1};
    lv_vec3 p = point_in(&random, (lv_aabb){{-200, -200, 0}, {6200, 6200, 0}});
    p.x = index % 3 ? p.x : 1280 * round(p.x / 1280);
    lv_ground a = {0}, b = {0};
    c->mismatches +=
        lv_world_ground(c->small.world, lv_vec3_xy(p), &a) != lv_world_ground(c->vast.world, lv_vec3_xy(p), &b) ||
        a.z != b.z || lv_vec3_distance(a.normal, b.normal) != 0;
    const lv_vec3 origin = point_in(&random, (lv_aabb){{-900, -900, 0}, {6900, 6900, 2500}});
    const lv_ray ray = {origin, lv_vec3_normalise(lv_vec3_sub((lv_vec3){p.x, p.y, a.z}, origin)), 0, 20000};
    lv_heightfield_hit first = {0}, second = {0};
    const bool is_hit =
        lv_heightfield_raycast(lv_world_minmax_tree(c->small.world), &ray, (lv_heightfield_holes){0}, &first);
    c->mismatches += is_hit != lv_heightfield_raycast(lv_world_minmax_tree(c->vast.world), &ray,
                                                      (lv_heightfield_holes){0}, &second) ||
                     fabs(first.distance - second.distance) > 1e-6;
    c->hits += is_hit;
}

static void heights_and_rays_are_exact_on_any_thread_in_any_format(void **state) {
    const char *const formats[] = {".hgt", ".pgm", ".tif"};
    for (size_t i = 0; i < LV_COUNT(formats); i++) {
        char small[32], vast[32];
        snprintf(small, sizeof small, "small%s", formats[i]);
        snprintf(vast, sizeof vast, "vast%s", formats[i]);
        write_tile_set(small, formats[i], hills_at, false);
        write_tile_set(vast, formats[i], hills_at, true);
        comparison c = {0};
        open_tile_set(&c.small, small);
        open_tile_set(&c.vast, vast);
        assert_that(!heights_of(&c.small)->pager && heights_of(&c.vast)->pager);
        assert_contains(lv_world_terrain(c.vast.world)->assumed, "read on demand");
        lv_parallel_for(600, compare_at_random, &c);
        CHECK(!c.mismatches && c.hits > 400, "%s: %d mismatches, %d hits", vast, c.mismatches, c.hits);
        double lowest, highest;
        lv_world_height_range(c.vast.world, &lowest, &highest);
        assert_that(lowest >= 100 && lowest < 250 && highest > 850 && highest <= 1000);
        assert_that(!c.vast.warned.count && !lv_heightfield_failures(heights_of(&c.vast)));
        lv_world_close(c.small.world);
        lv_world_close(c.vast.world);
    }
}

// A small void on the corner of four pages, a lake that is wider than a page, a thin inlet and a bay.
static double with_voids(int gx, int gy) {
    const bool is_void = hypot(gx - 128, gy - 128) < 5 || hypot(gx - 380, gy - 380) < 100 || (gy == 250 && gx < 200) ||
                         (gy < 40 && abs(gx - 300) < 150);
    return is_void ? NAN : hills_at(gx, gy);
}

static void voids_are_judged_as_in_memory_and_filled_whatever_was_read_before(void **state) {
    write_tile_set("voids-small", ".hgt", with_voids, false);
    write_tile_set("voids", ".hgt", with_voids, true);
    opened small, forwards, backwards;
    open_tile_set(&small, "voids-small");
    open_tile_set(&forwards, "voids");
    open_tile_set(&backwards, "voids");
    enum { COUNT = SET_SIDE * SET_SIDE };
    lv_excerpt all;
    assert_true(lv_excerpt_read(&all, heights_of(&forwards), (lv_window){0, 0, 0, SET_SIDE, SET_SIDE}));
    for (int i = COUNT - 1; i >= 0; i -= 3) {
        const int gx = i % SET_SIDE, gy = i / SET_SIDE;
        double wanted, z;
        heights_of(&small)->read(heights_of(&small)->source, &gx, 1, &gy, 1, &wanted);
        heights_of(&backwards)->read(heights_of(&backwards)->source, &gx, 1, &gy, 1, &z);
        CHECK(isnan(wanted) ? isnan(z) && isnan(all.z[i])
                            : z == all.z[i] && fabs(z - wanted) <= (isnan(with_voids(gx, gy)) ? 60 : 0),
              "sample %d,%d is %g and %g, not %g", gx, gy, z, all.z[i], wanted);
    }
    const lv_heightmap *map = lv_heightmap_of_heightfield(heights_of(&forwards));
    assert_that(lv_heightmap_is_filled(map, (lv_vec2){3800, 3800}) &&
                !lv_heightmap_is_filled(map, (lv_vec2){500, 1000}));
    lv_excerpt_free(&all);
    lv_world_close(small.world);
    lv_world_close(forwards.world);
    lv_world_close(backwards.world);
}

static double with_a_vast_lake(int gx, int gy) {
    return abs(gx - 300) < 270 && abs(gy - 300) < 20 ? NAN : hills_at(gx, gy);
}

static void a_void_over_the_limit_is_not_land_from_end_to_end(void **state) {
    write_tile_set("lake", ".hgt", with_a_vast_lake, true);
    opened o;
    open_tile_set(&o, "lake");
    for (int gx = 35; gx < 570; gx += 53)
        assert_true(isnan(lv_world_height_or(o.world, (lv_vec2){10.0 * gx, 3000}, NAN)));
    lv_world_close(o.world);
}

// Compares a level over the set, and for the coarsest also beyond it, with every 2^level-th sample.
static void assert_level_is_decimated(const opened *o, int level) {
    lv_excerpt e;
    const int count = (SET_SIDE >> level) + 3;
    assert_true(lv_excerpt_read(&e, heights_of(o), (lv_window){level, 0, 0, count, count}));
    for (int i = 0; i < count * count; i++) {
        const int gx = i % count << level, gy = i / count << level;
        CHECK(gx < SET_SIDE && gy < SET_SIDE ? e.z[i] == hills_at(gx, gy) : isnan(e.z[i]), "level %d: %d,%d is %g",
              level, gx, gy, e.z[i]);
    }
    lv_excerpt_free(&e);
}

static void overviews_are_built_where_they_are_wanted_and_kept_for_the_next_start(void **state) {
    write_tile_set("built", ".tif", hills_at, true);
    opened o;
    open_tile_set(&o, "built");
    const lv_heightfield *h = heights_of(&o);
    const lv_window near = {4, 0, 0, 40, 40}, far = {4, 1000, 1000, 40, 40};
    assert_that(h->pager->progress(h->source) == 0 && !h->pager->is_ready(h->source, far));
    assert_true(h->pager->is_ready(h->source, (lv_window){2, 0, 0, 40, 40}));
    for (int i = 0; i < 4; i++)
        assert_true(h->pager->build_next(h->source, far));
    assert_that(h->pager->is_ready(h->source, far) && !h->pager->is_ready(h->source, near));
    for (int level = 1; level < 9; level++)
        assert_level_is_decimated(&o, level);
    while (h->pager->build_next(h->source, near))
        continue;
    lv_world_close(o.world);

    open_tile_set(&o, "built");
    h = heights_of(&o);
    assert_near(h->pager->progress(h->source), 1, 0);
    assert_int_equal(system("rm -r .cache/landview"), 0); // NOLINT(cert-env33-c): as the user may at any time
    assert_level_is_decimated(&o, 5);
    assert_int_equal(o.warned.count, 0);
    lv_world_close(o.world);

    write_tile("built/Land_x0_y84.tif", (lv_area){0, 0, SET_TILE + 1, SET_TILE + 1}, with_voids);
    open_tile_set(&o, "built");
    assert_near(heights_of(&o)->pager->progress(heights_of(&o)->source), 0, 0);
    lv_world_close(o.world);
}

static void without_a_cache_folder_the_overviews_stay_in_memory(void **state) {
    write_tile_set("unsaved.pgm", ".pgm", hills_at, true);
    assert_int_equal(system("rm -rf .cache && touch .cache"), 0); // NOLINT(cert-env33-c)
    opened o;
    open_tile_set(&o, "unsaved.pgm");
    assert_level_is_decimated(&o, 6);
    assert_int_equal(remove("unsaved.pgm/Land_x1_y83.pgm"), 0);
    while (heights_of(&o)->pager->build_next(heights_of(&o)->source, (lv_window){0}))
        continue;
    assert_level_is_decimated(&o, 3);
    assert_int_equal(o.warned.count, 1);
    assert_contains(o.warned.text, "the overviews are kept in memory");
    lv_world_close(o.world);
    assert_int_equal(remove(".cache"), 0);
}

static void a_damaged_tile_is_one_warning_and_a_lost_one_is_an_error(void **state) {
    write_tile_set("faults.pgm", ".pgm", hills_at, true);
    assert_int_equal(truncate("faults.pgm/Land_x1_y83.pgm", 5000), 0);
    opened o;
    lv_error err;
    for (int start = 0; start < 2; start++) { // the cache must not hide the damage from the second
        open_tile_set(&o, "faults.pgm");
        lv_excerpt coarse;
        assert_true(lv_excerpt_read(&coarse, heights_of(&o), (lv_window){4, 0, 0, 40, 40}) &&
                    isnan(coarse.z[19 * 40 + 19]));
        lv_excerpt_free(&coarse);
        assert_true(isnan(lv_world_height_or(o.world, (lv_vec2){3000, 3000}, NAN)));
        assert_near(lv_world_height_or(o.world, (lv_vec2){1990, 3000}, NAN), hills_at(199, 300), 0);
        assert_int_equal(o.warned.count, 1);
        assert_contains(o.warned.text, "Land_x1_y83.pgm: ");
        assert_ok(lv_world_check_reads(o.world, &err));
        if (!start)
            lv_world_close(o.world);
    }
    assert_int_equal(remove("faults.pgm/Land_x2_y82.pgm"), 0);
    const lv_ray down = {{5500, 5500, 2000}, {0, 0, -1}, 0, INFINITY};
    for (int attempt = 0; attempt < 2; attempt++) {
        const size_t before = lv_heightfield_failures(heights_of(&o));
        assert_false(lv_heightfield_raycast(lv_world_minmax_tree(o.world), &down, (lv_heightfield_holes){0},
                                            &(lv_heightfield_hit){0}));
        assert_fails(lv_heightfield_check(heights_of(&o), before, &err), LV_ERROR_IO,
                     "Land_x2_y82.pgm: has been changed or removed");
    }
    assert_true(isnan(lv_world_height_or(o.world, (lv_vec2){5500, 5500}, NAN)));
    lv_world_close(o.world);
}

static void one_raw_file_of_any_size_opens_either_way_up(void **state) {
    enum { SIDE = 20000 };
    FILE *file = fopen("wide.r16", "wb");
    assert_that(file && fseek(file, 2 * (3L * SIDE + 7), SEEK_SET) == 0 && fwrite("\x10\x27", 2, 1, file) &&
                fclose(file) == 0);
    assert_int_equal(truncate("wide.r16", 2L * SIDE * SIDE), 0);
    for (int is_flipped = 0; is_flipped < 2; is_flipped++) {
        opened o;
        must_open(&o, "wide.r16", is_flipped ? "height_range=0,655.35 flip_y" : "height_range=0,655.35");
        assert_near(sample_of(&o, 7, is_flipped ? SIDE - 4 : 3), 100, 1e-9);
        assert_near(sample_of(&o, 8, 3), 0, 0);
        lv_world_close(o.world);
    }
    assert_not_opened("wide.r16", "populate=1", "is too large to be populated");
    write_text("tilted.json",
               "{\"terrain\": {\"heightmap\": \"wide.r16\"}, \"placement\": {\"rotation\": [0.8, 0.6, 0, 0]}}");
    assert_not_opened("tilted.json", "", "is too large to be tilted");
    assert_int_equal(remove("wide.r16"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_and_rays_are_exact_on_any_thread_in_any_format),
        cmocka_unit_test(voids_are_judged_as_in_memory_and_filled_whatever_was_read_before),
        cmocka_unit_test(a_void_over_the_limit_is_not_land_from_end_to_end),
        cmocka_unit_test(overviews_are_built_where_they_are_wanted_and_kept_for_the_next_start),
        cmocka_unit_test(without_a_cache_folder_the_overviews_stay_in_memory),
        cmocka_unit_test(a_damaged_tile_is_one_warning_and_a_lost_one_is_an_error),
        cmocka_unit_test(one_raw_file_of_any_size_opens_either_way_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
