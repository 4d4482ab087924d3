// Many threads ask worlds that have loaded nothing yet, and get what one thread gets.
#include <stdatomic.h>

#include "host.h"
#include "os/thread.h"

enum { THREADS = 8, QUESTIONS = 120 };

typedef struct answer {
    landview_ground ground;
    landview_hit ground_hit, hit;
    landview_vec3 vertex;
} answer;

static answer ask(const landview_world *world, lv_aabb box, int question) {
    lv_random random = {(uint64_t)question};
    const landview_ray ray = ray_in(&random, box);
    answer a = {0};
    landview_grid grid;
    landview_mesh mesh;
#ifndef ONLY_CORE
    landview_cast(world, &ray, &a.hit, NULL);
#endif
    landview_heights(world, (double[]){ray.origin.x, ray.origin.y}, 1, &a.ground.z, &a.ground.normal, NULL);
    landview_cast_ground(world, &ray, &a.ground_hit, NULL);
    landview_get_grid(world, &grid, NULL);
    if (landview_block_mesh(world, grid.first_block[0] + question % 6, grid.first_block[1], &mesh, NULL) == LANDVIEW_OK)
        a.vertex = mesh.vertices[question];
    return a;
}

typedef struct subject {
    const char *path;
    lv_aabb box;
    landview_world *shared;
    answer wanted[QUESTIONS];
} subject;

typedef struct asker {
    const subject *subjects;
    int subject_count, number, wrong;
    bool opens_its_own;
    atomic_int *ready;
} asker;

static void ask_all(void *context) {
    asker *self = context;
    for ((*self->ready)++; *self->ready < THREADS;) {
    }
    for (int s = 0; s < self->subject_count; s++) {
        const subject *about = &self->subjects[(s + self->number / 4) % self->subject_count];
        landview_world *own = self->opens_its_own ? landview_open(about->path, NULL, NULL) : NULL;
        for (int i = 0; i < QUESTIONS; i++) {
            const int question = (i + self->number * 7) % QUESTIONS;
            const answer a = ask(self->opens_its_own ? own : about->shared, about->box, question);
            const answer *b = &about->wanted[question];
            self->wrong += !is_same_ground(a.ground, b->ground) || !is_same_hit(a.ground_hit, b->ground_hit) ||
                           !is_same_hit(a.hit, b->hit) || !is_same_vec3(a.vertex, b->vertex);
        }
        landview_close(own);
    }
}

static void prepare(subject *about) {
    landview_world *alone = must_open_public(about->path, NULL);
    int met = 0;
    for (int i = 0; i < QUESTIONS; i++) {
        about->wanted[i] = ask(alone, about->box, i);
        met += about->wanted[i].ground_hit.kind == LANDVIEW_TERRAIN;
    }
    assert_in_range(met, QUESTIONS / 8, QUESTIONS);
    landview_close(alone);
    about->shared = must_open_public(about->path, NULL);
}

static void threads_fraction_worlds_and_open_their_own(void **state) {
    static subject subjects[3];
    int count = 0;
    subjects[count++] = (subject){VALE, VILLAGE_BOX};
    subjects[count++] = (subject){VALE, VALE_BOX};
#ifndef ONLY_CORE
    write_scene("scene.json", TILTED);
    subjects[count++] = (subject){"scene.json", SCENE_BOX};
#endif
    for (int s = 0; s < count; s++)
        prepare(&subjects[s]);

    atomic_int ready = 0;
    asker askers[THREADS];
    lv_thread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        askers[i] = (asker){subjects, count, i, .opens_its_own = i % 4 == 3, .ready = &ready};
        threads[i] = lv_thread_start(ask_all, &askers[i]);
        assert_non_null(threads[i]);
    }
    int wrong = 0;
    for (int i = 0; i < THREADS; i++) {
        lv_thread_join(threads[i]);
        wrong += askers[i].wrong;
    }
    assert_int_equal(wrong, 0);
    for (int s = 0; s < count; s++)
        landview_close(subjects[s].shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_fraction_worlds_and_open_their_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
