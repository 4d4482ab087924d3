// Many threads query newly opened worlds at once, and must get the same results as a single thread.
#include <stdatomic.h>

#include "host.h"
#include "os/thread.h"

enum { THREADS = 8, QUERIES = 120 };

typedef struct query_result {
    landview_ground ground;
    landview_hit ground_hit, hit;
    landview_vec3 vertex;
} query_result;

static query_result run_query(const landview_world *world, lv_aabb box, int query) {
    lv_random random = {(uint64_t)query};
    const landview_ray ray = random_ray(&random, box);
    query_result a = {0};
    landview_grid grid;
    landview_mesh mesh;
#ifndef ONLY_CORE
    landview_cast(world, &ray, &a.hit, NULL);
#endif
    landview_heights(world, (double[]){ray.origin.x, ray.origin.y}, 1, &a.ground.z, &a.ground.normal, NULL);
    landview_cast_ground(world, &ray, &a.ground_hit, NULL);
    landview_get_grid(world, &grid, NULL);
    if (landview_block_mesh(world, grid.first_block[0] + query % 6, grid.first_block[1], &mesh, NULL) == LANDVIEW_OK)
        a.vertex = mesh.vertices[query];
    return a;
}

typedef struct test_case {
    const char *path;
    lv_aabb box;
    landview_world *shared;
    query_result wanted[QUERIES];
} test_case;

typedef struct worker {
    const test_case *cases;
    int case_count, number, mismatches;
    bool opens_its_own;
    atomic_int *ready;
} worker;

static void run_worker(void *context) {
    worker *self = context;
    for ((*self->ready)++; *self->ready < THREADS;) {
    }
    for (int s = 0; s < self->case_count; s++) {
        const test_case *current = &self->cases[(s + self->number / 4) % self->case_count];
        landview_world *own = self->opens_its_own ? landview_open(current->path, NULL, NULL) : NULL;
        for (int i = 0; i < QUERIES; i++) {
            const int query = (i + self->number * 7) % QUERIES;
            const query_result a = run_query(self->opens_its_own ? own : current->shared, current->box, query);
            const query_result *b = &current->wanted[query];
            self->mismatches += !is_same_ground(a.ground, b->ground) || !is_same_hit(a.ground_hit, b->ground_hit) ||
                                !is_same_hit(a.hit, b->hit) || !is_same_vec3(a.vertex, b->vertex);
        }
        landview_close(own);
    }
}

static void prepare(test_case *current) {
    landview_world *alone = must_open_public(current->path, NULL);
    int hits = 0;
    for (int i = 0; i < QUERIES; i++) {
        current->wanted[i] = run_query(alone, current->box, i);
        hits += current->wanted[i].ground_hit.kind == LANDVIEW_TERRAIN;
    }
    assert_in_range(hits, QUERIES / 8, QUERIES);
    landview_close(alone);
    current->shared = must_open_public(current->path, NULL);
}

static void threads_share_worlds_and_open_their_own(void **state) {
    static test_case cases[3];
    int count = 0;
    cases[count++] = (test_case){.path = VALE, .box = VILLAGE_BOX};
    cases[count++] = (test_case){.path = VALE, .box = VALE_BOX};
#ifndef ONLY_CORE
    write_scene("scene.json", TILTED);
    cases[count++] = (test_case){.path = "scene.json", .box = SCENE_BOX};
#endif
    for (int s = 0; s < count; s++)
        prepare(&cases[s]);

    atomic_int ready = 0;
    worker workers[THREADS];
    lv_thread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] =
            (worker){.cases = cases, .case_count = count, .number = i, .opens_its_own = i % 4 == 3, .ready = &ready};
        threads[i] = lv_thread_start(run_worker, &workers[i]);
        assert_non_null(threads[i]);
    }
    int mismatches = 0;
    for (int i = 0; i < THREADS; i++) {
        lv_thread_join(threads[i]);
        mismatches += workers[i].mismatches;
    }
    assert_int_equal(mismatches, 0);
    for (int s = 0; s < count; s++)
        landview_close(cases[s].shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_share_worlds_and_open_their_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
