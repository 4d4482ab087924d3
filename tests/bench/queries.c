// Height queries and ray casts against Bullet and Embree, on a 2049 x 2049 map and one thread.
#include "bench/peer_mesh.h"
#include "terrain/ray.h"

enum { SIDE = 2049, POINTS = 1000000, RAYS = 100000, RUNS = 7 };

#define WIDTH (LV_STANDARD_CELL * (SIDE - 1))

typedef struct workload {
    lv_world *world;
    const lv_minmax_tree *minmax_tree;
    bullet_heightfield *bullet;
    embree_scene *embree;
    size_t count;
    lv_vec2 points[POINTS];
    peer_ray rays[POINTS];
} workload;

typedef void query_runner(const workload *w, double *results);

static void our_heights(const workload *w, double *results) {
    for (size_t i = 0; i < w->count; i++)
        results[i] = lv_world_height_or(w->world, w->points[i], NAN);
}

static void our_batch(const workload *w, double *results) {
    lv_world_heights(w->world, w->points, w->count, results);
}

static void our_rays(const workload *w, double *results) {
    for (size_t i = 0; i < w->count; i++) {
        const float *o = w->rays[i].origin, *d = w->rays[i].direction;
        const lv_ray ray = {{o[0], o[1], o[2]}, {d[0], d[1], d[2]}, 0, w->rays[i].length};
        lv_heightfield_hit hit;
        results[i] =
            lv_heightfield_raycast(w->minmax_tree, &ray, (lv_heightfield_holes){0}, &hit) ? hit.distance : INFINITY;
    }
}

static void bullet_rays(const workload *w, double *results) {
    for (size_t i = 0; i < w->count; i++)
        results[i] = bullet_heightfield_raycast(w->bullet, &w->rays[i]);
}

static void embree_rays(const workload *w, double *results) {
    for (size_t i = 0; i < w->count; i++)
        results[i] = embree_scene_raycast(w->embree, &w->rays[i]);
}

static double results[3][POINTS];

// Sets each runner's median rate, in millions of queries a second. The runners alternate, and each timed run follows an
// untimed one that warms the CPU cache.
static void time_runners(const workload *w, query_runner *const runners[3], double rates[3]) {
    double seconds[3][RUNS];
    for (int turn = 0; turn < 3 * RUNS; turn++) {
        runners[turn % 3](w, results[turn % 3]);
        const double start = lv_seconds_now();
        runners[turn % 3](w, results[turn % 3]);
        seconds[turn % 3][turn / 3] = lv_seconds_now() - start;
    }
    for (int i = 0; i < 3; i++)
        rates[i] = (double)w->count / median_of(seconds[i], RUNS) / 1e6;
}

static lv_vec2 random_point(lv_random *random) {
    const lv_vec3 p = point_in(random, (lv_aabb){{1, 1, 0}, {WIDTH - 1, WIDTH - 1, 0}});
    return (lv_vec2){(float)p.x, (float)p.y};
}

// Bullet has no height query, so it casts a ray straight down.
static void compare_heights(workload *w) {
    enum { TOP = 700 };
    lv_random random = {1};
    w->count = POINTS;
    for (size_t i = 0; i < POINTS; i++) {
        w->points[i] = random_point(&random);
        w->rays[i] = (peer_ray){{(float)w->points[i].x, (float)w->points[i].y, TOP}, {0, 0, -1}, TOP};
    }
    double rates[3];
    time_runners(w, (query_runner *[]){our_heights, our_batch, bullet_rays}, rates);
    report_ratio("single height queries: ours / Bullet", rates[0], rates[2], "M/s", AT_LEAST, 5);
    report_ratio("batched height queries: ours / Bullet", rates[1], rates[2], "M/s", AT_LEAST, 12);
    size_t same_diagonal = 0, differing = 0, unequal = 0;
    for (size_t i = 0; i < POINTS; i++) {
        const lv_vec2 cell = lv_vec2_scale(w->points[i], 1 / LV_STANDARD_CELL);
        const bool has_same_diagonal = lv_pick_diagonal(LV_DIAGONALS_GAME, (int)cell.x, (int)cell.y) == LV_SE_TO_NW;
        same_diagonal += has_same_diagonal;
        differing += has_same_diagonal && !(fabs(TOP - results[2][i] - results[0][i]) < 0.01);
        unequal += results[0][i] != results[1][i];
    }
    report_match(!unequal && differing < same_diagonal / 1000,
                 "the batch differs on %zu; Bullet is 1 cm off on %zu of the %zu in cells that it splits as we do",
                 unequal, differing, same_diagonal);
}

static size_t count_differing(const double *ours, const double *theirs, double tolerance) {
    size_t differing = 0;
    for (size_t i = 0; i < RAYS; i++)
        differing += ours[i] != theirs[i] && !(fabs(ours[i] - theirs[i]) <= tolerance);
    return differing;
}

// The x, y and z of `ranges` bound the rays' height above the terrain, heading and pitch. `targets` are for Bullet and
// Embree.
static void compare_rays(workload *w, const char *name, float length, lv_aabb ranges, const double targets[2]) {
    lv_random random = {2};
    w->count = RAYS;
    for (size_t i = 0; i < RAYS; i++) {
        const lv_vec2 p = random_point(&random);
        const lv_vec3 aim = point_in(&random, ranges), direction = lv_vec3_direction(aim.y, aim.z);
        w->rays[i] = (peer_ray){{(float)p.x, (float)p.y, (float)(lv_world_height_or(w->world, p, NAN) + aim.x)},
                                {(float)direction.x, (float)direction.y, (float)direction.z},
                                length};
    }
    double rates[3];
    time_runners(w, (query_runner *[]){our_rays, bullet_rays, embree_rays}, rates);
    for (int peer = 0; peer < 2; peer++) {
        char label[64];
        snprintf(label, sizeof label, "%s ray casts: ours / %s", name, peer ? "Embree" : "Bullet");
        report_ratio(label, rates[0], rates[1 + peer], "M/s", AT_LEAST, targets[peer]);
    }
    const size_t from_embree = count_differing(results[0], results[2], 0.1),
                 from_bullet = count_differing(results[0], results[1], LV_STANDARD_CELL);
    report_match(from_embree < RAYS / 1000 && from_bullet < RAYS / 20,
                 "of %d, Embree is 0.1 m off on %zu; Bullet, with other diagonals, is a cell off on %zu", RAYS,
                 from_embree, from_bullet);
}

// Returns the median build time in seconds, and sets `bytes` to the size of the tree.
static double time_minmax_tree(const lv_heightfield *heightfield, double *bytes) {
    double seconds[RUNS];
    for (int turn = 0; turn < RUNS; turn++) {
        const double start = lv_seconds_now();
        lv_minmax_tree *minmax_tree = lv_minmax_tree_build(heightfield);
        seconds[turn] = lv_seconds_now() - start;
        assert_that(minmax_tree);
        *bytes = 0;
        for (int i = 0; i <= minmax_tree->top; i++)
            *bytes +=
                (double)minmax_tree->levels[i].cols * minmax_tree->levels[i].rows * (double)sizeof(lv_height_span);
        lv_minmax_tree_free(minmax_tree);
    }
    return median_of(seconds, RUNS);
}

void bench_queries(void) {
    static workload w;
    w.world = open_hills();
    w.minmax_tree = lv_world_minmax_tree(w.world);
    show_status("building the peers");
    const peer_mesh mesh = peer_mesh_of(w.world, 0, SIDE - 1);
    float *heights = lv_memory_alloc_large(mesh.vertex_count, sizeof *heights); // allocated as landview's heights are
    assert_that(heights);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        heights[i] = mesh.vertices[3 * i + 2];
    w.bullet = bullet_heightfield_new(heights, SIDE, (float)LV_STANDARD_CELL, 0, 650);
    size_t their_bytes;
    const double start = lv_seconds_now();
    w.embree = embree_scene_new(&mesh, &their_bytes);
    const double their_seconds = lv_seconds_now() - start;

    show_status("heights");
    compare_heights(&w);
    show_status("rays");
    compare_rays(&w, "200 m", 200, (lv_aabb){{2, 0, -30}, {50, 360, 5}}, (double[]){3, 1.3});
    show_status("rays");
    compare_rays(&w, "20 km", 20000, (lv_aabb){{50, 0, -5}, {1000, 360, 0}}, (double[]){10, 1});
    double our_bytes;
    const double our_seconds = time_minmax_tree(&lv_world_terrain(w.world)->heightfield, &our_bytes);
    report_ratio("acceleration structure build time: ours / Embree", 1000 * our_seconds, 1000 * their_seconds, "ms",
                 AT_MOST, 0.01);
    report_ratio("acceleration structure memory: ours / Embree", our_bytes / (1 << 20), (double)their_bytes / (1 << 20),
                 "MiB", AT_MOST, 0.05);

    embree_scene_free(w.embree);
    bullet_heightfield_free(w.bullet);
    free(heights);
    free(mesh.vertices);
    free(mesh.indices);
    lv_world_close(w.world);
}
