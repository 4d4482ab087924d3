// Terrain ray casts match a brute-force test of every triangle, including degenerate rays.
#include "physics/raycast.h"
#include "support/dat_worlds.h"
#include "support/every_triangle.h"
#include "support/physics_fixture.h"
#include "terrain/ray.h"

enum { MAP_COLS = 45, MAP_ROWS = 22, TRIALS = 400 }; // the map ends within a landblock both ways

#define TOLERANCE 1e-5 // metres

typedef struct ray_fixture {
    physics_fixture field;
    triangle_list triangles;
    lv_aabb map; // in terrain space
    lv_random random;
    int hits, misses;
} ray_fixture;

// Plains, hills and cliffs, so that the min-max tree has both space to skip and terrain to hit.
static double mixed(int gx, int gy) {
    lv_random random = lv_random_at(5, gx, gy);
    const double bump = lv_random_between(&random, 0, 1);
    return gx < 12 ? 50 : gx < 33 ? 60 + 25 * sin(gx / 3.0) * cos(gy / 4.0) + 3 * bump : 20 + 200 * bump * bump;
}

// The ray is in terrain space. A ray along an edge has no single answer, so the reference gives the earliest and the
// latest acceptable hit. Returns the distance, or infinity for a miss.
static double check_ray(ray_fixture *fixture, lv_vec3 from, lv_vec3 direction) {
    const lv_transform transform = lv_world_placement(fixture->field.opened.world);
    const lv_vec3 origin = lv_transform_apply(transform, from),
                  world_direction = lv_vec3_normalise(lv_quat_rotate(transform.rotation, direction));
    const lv_hit hit =
        lv_raycast(&fixture->field.collision, origin, lv_vec3_scale(world_direction, 7), LV_KINDS_OF(LV_KIND_TERRAIN));
    const double distance = hit.kind == LV_KIND_TERRAIN ? hit.distance : INFINITY;
    const double earliest = ray_by_every_triangle(fixture->triangles, origin, world_direction, 1e-7);
    const double latest = ray_by_every_triangle(fixture->triangles, origin, world_direction, -1e-7);
    CHECK(distance >= earliest - TOLERANCE && distance <= latest + TOLERANCE,
          "from %.17g,%.17g,%.17g along %.17g,%.17g,%.17g: %.9f is not within %.9f to %.9f", from.x, from.y, from.z,
          direction.x, direction.y, direction.z, distance, earliest, latest);
    if (hit.kind)
        assert_near(lv_vec3_distance(hit.point, lv_vec3_add_scaled(origin, world_direction, distance)), 0, 1e-8);
    ++*(hit.kind ? &fixture->hits : &fixture->misses);
    return distance;
}

static lv_vec3 on_the_ground(const ray_fixture *fixture, lv_vec2 p) {
    return (lv_vec3){p.x, p.y, lv_world_terrain_height_or(fixture->field.opened.world, p, 0)};
}

// A vertex, or the middle of an edge or a diagonal.
static lv_vec3 lattice_point(ray_fixture *fixture) {
    const lv_vec2 half = lv_vec2_scale(lv_world_grid(fixture->field.opened.world)->cell, 0.5);
    const lv_vec3 p = point_in(&fixture->random, fixture->map);
    return on_the_ground(fixture, (lv_vec2){round(p.x / half.x) * half.x, round(p.y / half.y) * half.y});
}

static void check_watertight(ray_fixture *fixture, lv_vec3 target, lv_vec3 direction) {
    const double distance =
        check_ray(fixture, lv_vec3_add_scaled(target, lv_vec3_normalise(direction), -300), direction);
    const bool is_ground = !isnan(lv_world_terrain_height_or(fixture->field.opened.world, lv_vec3_xy(target), NAN));
    const lv_rect inner = lv_rect_grow(lv_aabb_rect(fixture->map), -1);
    // At the edge of the terrain, rounding decides whether the ray hits.
    bool is_inland = is_ground && lv_rect_contains(inner, lv_vec3_xy(target));
    for (int corner = 0; corner < 4; corner++)
        is_inland &= !isnan(lv_world_terrain_height_or(
            fixture->field.opened.world, lv_vec3_xy(lv_aabb_corner(lv_aabb_around((lv_sphere){target, 0.1}), corner)),
            NAN));
    CHECK(!is_inland || distance <= 300 + TOLERANCE, "a ray slipped through at %.9f, %.9f", target.x, target.y);
}

typedef void ray_caster(ray_fixture *fixture, int trial);

static void run_trials(ray_fixture *fixture, ray_caster *cast, int min_misses) {
    const lv_world *world = fixture->field.opened.world;
    fixture->triangles = mesh_triangles(world);
    fixture->map = lv_aabb_from_rect(lv_grid_rect(lv_world_grid(world)), 0, 250);
    fixture->hits = fixture->misses = 0;
    for (int trial = 0; trial < TRIALS; trial++)
        cast(fixture, trial);
    CHECK(fixture->hits > TRIALS / 10 && fixture->misses >= min_misses, "%d hits and %d misses", fixture->hits,
          fixture->misses);
    free(fixture->triangles.items);
    close_physics_fixture(&fixture->field);
}

// Runs the trials on terrain that is unmoved, moved and rotated, tilted, and upside down, and then on a dat world with
// a missing landblock.
static void run_on_every_terrain(ray_caster *cast, int min_misses) {
    const lv_transform placements[] = {
        LV_IDENTITY,
        {{48000.5, -30000.25, 120}, lv_quat_heading(37)},
        {{40000.5, -9000.25, 70}, lv_quat_from_axis_angle(lv_vec3_normalise((lv_vec3){1, 2, 0.5}), 35)},
        {{0, 0, 200}, lv_quat_from_axis_angle(lv_vec3_normalise((lv_vec3){1, 0.2, 0}), 170)}};
    ray_fixture fixture = {.random = {11}};
    write_terrain("land.pgm", MAP_COLS, MAP_ROWS, mixed);
    for (size_t i = 0; i < LV_COUNT(placements); i++) {
        write_printf("scene.json",
                     "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35], \"cell_size\": %s}%s}",
                     i % 2 ? "[7.3, 31]" : "24", placed(placements[i].origin, placements[i].rotation));
        open_physics_fixture(&fixture.field, "scene.json", "");
        run_trials(&fixture, cast, min_misses);
    }
    WRITE_ALTERED_VALE((record){.id = 0xA9B4FFFF});
    open_physics_fixture(&fixture.field, ".", "");
    run_trials(&fixture, cast, min_misses);
}

static void cast_random_ray(ray_fixture *fixture, int trial) {
    const lv_vec3 from = point_in(&fixture->random, lv_aabb_grow(fixture->map, (lv_vec3){400, 400, 100}));
    check_ray(fixture, from, lv_vec3_sub(point_in(&fixture->random, fixture->map), from));
}

static void rays_from_anywhere_on_or_off_the_map(void **state) {
    run_on_every_terrain(cast_random_ray, 20);
}

static void cast_at_lattice(ray_fixture *fixture, int trial) {
    const lv_vec3 target = lattice_point(fixture),
                  direction = point_in(&fixture->random, (lv_aabb){{-1, -1, 0.3}, {1, 1, 2}});
    check_watertight(fixture, target, lv_vec3_scale(direction, trial % 2 ? 1 : -1));
}

static void rays_through_vertices_and_edges_from_above_and_below(void **state) {
    run_on_every_terrain(cast_at_lattice, 0);
}

static void cast_along_lattice(ray_fixture *fixture, int trial) {
    const lv_vec2 cell = lv_world_grid(fixture->field.opened.world)->cell;
    const int east = trial % 3 - 1, north = trial / 3 % 3 - 1; // both zero is straight up or down
    check_watertight(fixture, lattice_point(fixture),
                     (lv_vec3){east * cell.x, north * cell.y, trial % 2 ? 17.3 : -41.7});
}

static void rays_along_edges_and_diagonals_and_vertical_ones(void **state) {
    run_on_every_terrain(cast_along_lattice, 0);
}

static void cast_horizontal(ray_fixture *fixture, int trial) {
    lv_vec3 from = trial % 8 < 4 ? lattice_point(fixture) : point_in(&fixture->random, fixture->map);
    from.z = lv_random_between(&fixture->random, 30, 130);
    check_ray(fixture, from, (lv_vec3){(trial % 4 == 0) - (trial % 4 == 1), (trial % 4 == 2) - (trial % 4 == 3), 0});
}

static void rays_parallel_to_an_axis(void **state) {
    run_on_every_terrain(cast_horizontal, 20);
}

static void cast_grazing(ray_fixture *fixture, int trial) {
    lv_vec3 from = on_the_ground(fixture, lv_vec3_xy(point_in(&fixture->random, fixture->map))),
            to = lattice_point(fixture);
    from.z += 0.01;
    to.z += trial % 2 ? 1e-3 : -1e-3;
    check_ray(fixture, from, lv_vec3_sub(to, from));
}

static void rays_that_graze(void **state) {
    run_on_every_terrain(cast_grazing, 0);
}

static double flat(int gx, int gy) {
    return 50;
}

static void a_ray_passes_through_a_cutout_whatever_the_length_of_its_direction(void **state) {
    physics_fixture f;
    make_physics_fixture(&f, flat, ", \"holes\": [[100, 100, 130, 110]]", "");
    for (int power = -300; power <= 300; power += 300) {
        const lv_vec3 direction = lv_vec3_scale((lv_vec3){3, 0, -4}, pow(10, power));
        assert_near(lv_raycast(&f.collision, (lv_vec3){96.99, 105, 54}, direction, LV_ALL_KINDS).distance, 5, 1e-9);
        assert_int_equal(lv_raycast(&f.collision, (lv_vec3){97.01, 105, 54}, direction, LV_ALL_KINDS).kind,
                         LV_KIND_SKY);
    }
    close_physics_fixture(&f);
}

typedef struct counted_terrain {
    lv_heightfield heightfield;
    int reads;
} counted_terrain;

static void count_read(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    counted_terrain *counted = source;
    counted->reads++;
    counted->heightfield.read(counted->heightfield.source, gx, cols, gy, rows, z);
}

static double one_far_peak(int gx, int gy) {
    return gx == 990 && gy == 4 ? 200 : 50;
}

static void empty_space_is_skipped(void **state) {
    write_terrain("long.pgm", 1001, 9, one_far_peak);
    opened o;
    must_open(&o, "long.pgm", "height_range=0,655.35");
    lv_minmax_tree minmax_tree = *lv_world_minmax_tree(o.world);
    counted_terrain counted = {minmax_tree.heightfield};
    minmax_tree.heightfield = (lv_heightfield){minmax_tree.heightfield.grid, count_read, &counted};
    lv_heightfield_hit hit;
    assert_true(lv_heightfield_raycast(&minmax_tree, &(lv_ray){{0, 96, 125}, {1, 0, 0}, 0, INFINITY},
                                       (lv_heightfield_holes){0}, &hit));
    assert_near(hit.distance, 989.5 * 24, 1e-9);
    assert_in_range(counted.reads, 1, 8);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_from_anywhere_on_or_off_the_map),
        cmocka_unit_test(rays_through_vertices_and_edges_from_above_and_below),
        cmocka_unit_test(rays_along_edges_and_diagonals_and_vertical_ones),
        cmocka_unit_test(rays_parallel_to_an_axis),
        cmocka_unit_test(rays_that_graze),
        cmocka_unit_test(a_ray_passes_through_a_cutout_whatever_the_length_of_its_direction),
        cmocka_unit_test(empty_space_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
