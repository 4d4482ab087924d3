// Heights and rays on a map of 2049 x 2049, on one thread.
#include "bench/peer_mesh.h"
#include "terrain/ray.h"

enum { SIDE = 2049, POINTS = 1000000, RAYS = 100000, TURNS = 7 };

#define WIDTH (LV_STANDARD_CELL * (SIDE - 1))

typedef struct track {
    lv_world *world;
    const lv_minmax_tree *minmax_tree;
    bullet_field *bullet;
    embree_scene *embree;
    size_t count;
    lv_vec2 points[POINTS];
    peer_ray rays[POINTS];
} track;

typedef void runner(const track *t, double *answers);

static void our_heights(const track *t, double *answers) {
    for (size_t i = 0; i < t->count; i++)
        answers[i] = lv_world_height_or(t->world, t->points[i], NAN);
}

static void our_batch(const track *t, double *answers) {
    lv_world_heights(t->world, t->points, t->count, answers);
}

static void our_rays(const track *t, double *answers) {
    for (size_t i = 0; i < t->count; i++) {
        const float *o = t->rays[i].origin, *d = t->rays[i].direction;
        const lv_ray ray = {{o[0], o[1], o[2]}, {d[0], d[1], d[2]}, 0, t->rays[i].length};
        lv_heightfield_hit hit;
        answers[i] =
            lv_heightfield_raycast(t->minmax_tree, &ray, (lv_heightfield_gaps){0}, &hit) ? hit.distance : INFINITY;
    }
}

static void bullet_rays(const track *t, double *answers) {
    for (size_t i = 0; i < t->count; i++)
        answers[i] = bullet_field_ray(t->bullet, &t->rays[i]);
}

static void embree_rays(const track *t, double *answers) {
    for (size_t i = 0; i < t->count; i++)
        answers[i] = embree_scene_ray(t->embree, &t->rays[i]);
}

static double answers[3][POINTS];

// Gives each one's median, in millions a second. They take turns, and each runs twice so that its data are in cache.
static void run_three(const track *t, runner *const runners[3], double rates[3]) {
    double seconds[3][TURNS];
    for (int turn = 0; turn < 3 * TURNS; turn++) {
        runners[turn % 3](t, answers[turn % 3]);
        const double start = lv_seconds_now();
        runners[turn % 3](t, answers[turn % 3]);
        seconds[turn % 3][turn / 3] = lv_seconds_now() - start;
    }
    for (int i = 0; i < 3; i++)
        rates[i] = (double)t->count / median_of(seconds[i], TURNS) / 1e6;
}

static lv_vec2 anywhere(lv_random *random) {
    const lv_vec3 p = point_in(random, (lv_aabb){{1, 1, 0}, {WIDTH - 1, WIDTH - 1, 0}});
    return (lv_vec2){(float)p.x, (float)p.y};
}

// Bullet answers with a ray straight down.
static void compare_heights(track *t) {
    enum { TOP = 700 };
    lv_random random = {1};
    t->count = POINTS;
    for (size_t i = 0; i < POINTS; i++) {
        t->points[i] = anywhere(&random);
        t->rays[i] = (peer_ray){{(float)t->points[i].x, (float)t->points[i].y, TOP}, {0, 0, -1}, TOP};
    }
    double rates[3];
    run_three(t, (runner *[]){our_heights, our_batch, bullet_rays}, rates);
    report_ratio("heights, singly: ours / Bullet", rates[0], rates[2], "M/s", AT_LEAST, 4);
    report_ratio("heights, in a batch: ours / Bullet", rates[1], rates[2], "M/s", AT_LEAST, 12);
    size_t alike = 0, off = 0, unequal = 0;
    for (size_t i = 0; i < POINTS; i++) {
        const lv_vec2 cell = lv_vec2_scale(t->points[i], 1 / LV_STANDARD_CELL);
        const bool is_alike = lv_pick_diagonal((int)cell.x, (int)cell.y) == LV_SE_TO_NW;
        alike += is_alike;
        off += is_alike && !(fabs(TOP - answers[2][i] - answers[0][i]) < 0.01);
        unequal += answers[0][i] != answers[1][i];
    }
    report_match(!unequal && off < alike / 1000,
                 "the batch differs on %zu; Bullet is 1 cm off on %zu of the %zu in cells that it splits as we do",
                 unequal, off, alike);
}

static size_t count_apart(const double *ours, const double *theirs, double tolerance) {
    size_t apart = 0;
    for (size_t i = 0; i < RAYS; i++)
        apart += ours[i] != theirs[i] && !(fabs(ours[i] - theirs[i]) <= tolerance);
    return apart;
}

// `spread` holds the height above the ground, the heading and the pitch.
static void compare_rays(track *t, const char *name, float length, lv_aabb spread, const double targets[2]) {
    lv_random random = {2};
    t->count = RAYS;
    for (size_t i = 0; i < RAYS; i++) {
        const lv_vec2 p = anywhere(&random);
        const lv_vec3 aim = point_in(&random, spread), way = lv_vec3_direction(aim.y, aim.z);
        t->rays[i] = (peer_ray){{(float)p.x, (float)p.y, (float)(lv_world_height_or(t->world, p, NAN) + aim.x)},
                                {(float)way.x, (float)way.y, (float)way.z},
                                length};
    }
    double rates[3];
    run_three(t, (runner *[]){our_rays, bullet_rays, embree_rays}, rates);
    for (int peer = 0; peer < 2; peer++) {
        char work[64];
        snprintf(work, sizeof work, "%s rays: ours / %s", name, peer ? "Embree" : "Bullet");
        report_ratio(work, rates[0], rates[1 + peer], "M/s", AT_LEAST, targets[peer]);
    }
    const size_t from_embree = count_apart(answers[0], answers[2], 0.1),
                 from_bullet = count_apart(answers[0], answers[1], LV_STANDARD_CELL);
    report_match(from_embree < RAYS / 1000 && from_bullet < RAYS / 20,
                 "of %d, Embree is 0.1 m off on %zu; Bullet, with other diagonals, is a cell off on %zu", RAYS,
                 from_embree, from_bullet);
}

// Gives the median time.
static double time_minmax_tree(const lv_heightfield *heightfield, double *bytes) {
    double seconds[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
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
    return median_of(seconds, TURNS);
}

void bench_queries(void) {
    static track t;
    t.world = open_hills();
    t.minmax_tree = lv_world_minmax_tree(t.world);
    say_doing("building the peers");
    const peer_mesh mesh = peer_mesh_of(t.world, 0, SIDE - 1);
    float *heights = lv_memory_alloc_large(mesh.corner_count, sizeof *heights); // as ours are kept
    assert_that(heights);
    for (size_t i = 0; i < mesh.corner_count; i++)
        heights[i] = mesh.corners[3 * i + 2];
    t.bullet = bullet_field_new(heights, SIDE, (float)LV_STANDARD_CELL, 0, 650);
    size_t their_bytes;
    const double start = lv_seconds_now();
    t.embree = embree_scene_new(&mesh, &their_bytes);
    const double their_seconds = lv_seconds_now() - start;

    say_doing("heights");
    compare_heights(&t);
    say_doing("rays");
    compare_rays(&t, "200 m", 200, (lv_aabb){{2, 0, -30}, {50, 360, 5}}, (double[]){3, 1.3});
    say_doing("rays");
    compare_rays(&t, "20 km", 20000, (lv_aabb){{50, 0, -5}, {1000, 360, 0}}, (double[]){10, 1});
    double our_bytes;
    const double our_seconds = time_minmax_tree(&lv_world_terrain(t.world)->heightfield, &our_bytes);
    report_ratio("building for rays: ours / Embree", 1000 * our_seconds, 1000 * their_seconds, "ms", AT_MOST, 0.01);
    report_ratio("memory for rays: ours / Embree", our_bytes / (1 << 20), (double)their_bytes / (1 << 20), "MiB",
                 AT_MOST, 0.05);

    embree_scene_free(t.embree);
    bullet_field_free(t.bullet);
    free(heights);
    free(mesh.corners);
    free(mesh.indices);
    lv_world_close(t.world);
}
