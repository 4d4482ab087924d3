// Rays against the land give what trying every triangle of the mesh gives, however awkward they are.
#include "physics/raycast.h"
#include "support/dat_worlds.h"
#include "support/every_triangle.h"
#include "support/field.h"
#include "terrain/ray.h"

enum { COLUMNS = 45, LINES = 22, TRIALS = 400 }; // the map ends within a landblock both ways

#define TOLERANCE 1e-5 // metres

typedef struct range {
    field field;
    triangle_list triangles;
    lv_aabb map; // on the land
    lv_random random;
    int hits, misses;
} range;

// Level stretches, hills, and cliffs, so that the pyramid has something to skip and something to stop at.
static double mixed(int gx, int gy) {
    lv_random random = lv_random_at(5, gx, gy);
    const double bump = lv_random_between(&random, 0, 1);
    return gx < 12 ? 50 : gx < 33 ? 60 + 25 * sin(gx / 3.0) * cos(gy / 4.0) + 3 * bump : 20 + 200 * bump * bump;
}

// The ray is given on the land. A ray along an edge has no one answer, so the reference gives the earliest and the
// latest.
static double check_ray(range *r, lv_vec3 from, lv_vec3 way) {
    const lv_transform transform = lv_world_placement(r->field.opened.world);
    const lv_vec3 origin = lv_transform_apply(transform, from),
                  direction = lv_vec3_normalise(lv_quat_rotate(transform.rotation, way));
    const lv_hit hit =
        lv_raycast(&r->field.collision, origin, lv_vec3_scale(direction, 7), LV_KINDS_OF(LV_KIND_TERRAIN));
    const double distance = hit.kind == LV_KIND_TERRAIN ? hit.distance : INFINITY;
    const double earliest = ray_by_every_triangle(r->triangles, origin, direction, 1e-7);
    const double latest = ray_by_every_triangle(r->triangles, origin, direction, -1e-7);
    CHECK(distance >= earliest - TOLERANCE && distance <= latest + TOLERANCE,
          "from %.17g,%.17g,%.17g along %.17g,%.17g,%.17g: %.9f is not within %.9f to %.9f", from.x, from.y, from.z,
          way.x, way.y, way.z, distance, earliest, latest);
    if (hit.kind)
        assert_near(lv_vec3_distance(hit.point, lv_vec3_add_scaled(origin, direction, distance)), 0, 1e-8);
    ++*(hit.kind ? &r->hits : &r->misses);
    return distance;
}

static lv_vec3 on_the_ground(const range *r, lv_vec2 p) {
    return (lv_vec3){p.x, p.y, lv_world_terrain_height_or(r->field.opened.world, p, 0)};
}

// A vertex, or the middle of an edge or a diagonal.
static lv_vec3 lattice_point(range *r) {
    const lv_vec2 half = lv_vec2_scale(lv_world_grid(r->field.opened.world)->cell, 0.5);
    const lv_vec3 p = point_in(&r->random, r->map);
    return on_the_ground(r, (lv_vec2){round(p.x / half.x) * half.x, round(p.y / half.y) * half.y});
}

static void check_not_through(range *r, lv_vec3 target, lv_vec3 way) {
    const double distance = check_ray(r, lv_vec3_add_scaled(target, lv_vec3_normalise(way), -300), way);
    const bool is_ground = !isnan(lv_world_terrain_height_or(r->field.opened.world, lv_vec3_xy(target), NAN));
    const lv_rect inner = lv_rect_grow(lv_aabb_rect(r->map), -1);
    // On the rim of the land, rounding decides.
    bool is_inland = is_ground && lv_rect_contains(inner, lv_vec3_xy(target));
    for (int corner = 0; corner < 4; corner++)
        is_inland &= !isnan(lv_world_terrain_height_or(
            r->field.opened.world, lv_vec3_xy(lv_aabb_corner(lv_aabb_round((lv_sphere){target, 0.1}), corner)), NAN));
    CHECK(!is_inland || distance <= 300 + TOLERANCE, "a ray slipped through at %.9f, %.9f", target.x, target.y);
}

typedef void ray_maker(range *r, int benchmark);

static void try_on(range *r, ray_maker *make, int min_misses) {
    const lv_world *world = r->field.opened.world;
    r->triangles = mesh_triangles(world);
    r->map = lv_aabb_from_rect(lv_grid_rect(lv_world_grid(world)), 0, 250);
    r->hits = r->misses = 0;
    for (int benchmark = 0; benchmark < TRIALS; benchmark++)
        make(r, benchmark);
    CHECK(r->hits > TRIALS / 10 && r->misses >= min_misses, "%d hits and %d misses", r->hits, r->misses);
    free(r->triangles.items);
    close_field(&r->field);
}

// On land that is plain, moved and turned, tilted, and upside down; and on a dat world that lacks a landblock.
static void try_everywhere(ray_maker *make, int min_misses) {
    const lv_transform frames[] = {
        LV_IDENTITY,
        {{48000.5, -30000.25, 120}, lv_quat_heading(37)},
        {{40000.5, -9000.25, 70}, lv_quat_about(lv_vec3_normalise((lv_vec3){1, 2, 0.5}), 35)},
        {{0, 0, 200}, lv_quat_about(lv_vec3_normalise((lv_vec3){1, 0.2, 0}), 170)}};
    range r = {.random = {11}};
    write_terrain("land.pgm", COLUMNS, LINES, mixed);
    for (size_t i = 0; i < LV_COUNT(frames); i++) {
        write_printf("scene.json",
                     "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35], \"cell_size\": %s}%s}",
                     i % 2 ? "[7.3, 31]" : "24", placed(frames[i].origin, frames[i].rotation));
        open_field(&r.field, "scene.json", "");
        try_on(&r, make, min_misses);
    }
    WRITE_ALTERED_VALE((record){.id = 0xA9B4FFFF});
    open_field(&r.field, ".", "");
    try_on(&r, make, min_misses);
}

static void any_way(range *r, int benchmark) {
    const lv_vec3 from = point_in(&r->random, lv_aabb_grow(r->map, (lv_vec3){400, 400, 100}));
    check_ray(r, from, lv_vec3_sub(point_in(&r->random, r->map), from));
}

static void rays_from_anywhere_on_or_off_the_map(void **state) {
    try_everywhere(any_way, 20);
}

static void at_the_lattice(range *r, int benchmark) {
    const lv_vec3 target = lattice_point(r), way = point_in(&r->random, (lv_aabb){{-1, -1, 0.3}, {1, 1, 2}});
    check_not_through(r, target, lv_vec3_scale(way, benchmark % 2 ? 1 : -1));
}

static void rays_through_vertices_and_edges_from_above_and_below(void **state) {
    try_everywhere(at_the_lattice, 0);
}

static void along_the_lattice(range *r, int benchmark) {
    const lv_vec2 cell = lv_world_grid(r->field.opened.world)->cell;
    const int east = benchmark % 3 - 1, north = benchmark / 3 % 3 - 1; // both zero is straight up or down
    check_not_through(r, lattice_point(r), (lv_vec3){east * cell.x, north * cell.y, benchmark % 2 ? 17.3 : -41.7});
}

static void rays_along_edges_and_diagonals_and_vertical_ones(void **state) {
    try_everywhere(along_the_lattice, 0);
}

static void level(range *r, int benchmark) {
    lv_vec3 from = benchmark % 8 < 4 ? lattice_point(r) : point_in(&r->random, r->map);
    from.z = lv_random_between(&r->random, 30, 130);
    check_ray(r, from,
              (lv_vec3){(benchmark % 4 == 0) - (benchmark % 4 == 1), (benchmark % 4 == 2) - (benchmark % 4 == 3), 0});
}

static void rays_parallel_to_an_axis(void **state) {
    try_everywhere(level, 20);
}

static void grazing(range *r, int benchmark) {
    lv_vec3 from = on_the_ground(r, lv_vec3_xy(point_in(&r->random, r->map))), to = lattice_point(r);
    from.z += 0.01;
    to.z += benchmark % 2 ? 1e-3 : -1e-3;
    check_ray(r, from, lv_vec3_sub(to, from));
}

static void rays_that_graze(void **state) {
    try_everywhere(grazing, 0);
}

static double flat(int gx, int gy) {
    return 50;
}

static void a_ray_passes_through_a_cutout_and_its_length_does_not_count(void **state) {
    field f;
    make_field(&f, flat, ", \"holes\": [[100, 100, 130, 110]]", "");
    for (int power = -300; power <= 300; power += 300) {
        const lv_vec3 way = lv_vec3_scale((lv_vec3){3, 0, -4}, pow(10, power));
        assert_near(lv_raycast(&f.collision, (lv_vec3){96.99, 105, 54}, way, LV_ALL_KINDS).distance, 5, 1e-9);
        assert_int_equal(lv_raycast(&f.collision, (lv_vec3){97.01, 105, 54}, way, LV_ALL_KINDS).kind, LV_KIND_SKY);
    }
    close_field(&f);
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
                                       (lv_heightfield_gaps){0}, &hit));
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
        cmocka_unit_test(a_ray_passes_through_a_cutout_and_its_length_does_not_count),
        cmocka_unit_test(empty_space_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
