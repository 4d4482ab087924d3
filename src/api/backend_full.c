// The full library's worlds, which are the program's own, and rays against all that is in them.
#include <assert.h>
#include <stdlib.h>

#include "api/importer_path.h"
#include "api/public.h"
#include "api/settings.h"
#include "os/thread.h"
#include "physics/raycast.h"
#include "scene/open.h"

#define IS_KIND(name) (LANDVIEW_##name == LV_KINDS_OF(LV_KIND_##name))
static_assert(IS_KIND(TERRAIN) && IS_KIND(BUILDING) && IS_KIND(ROOM) && IS_KIND(OBJECT) && IS_KIND(SCENERY) &&
                  IS_KIND(WATER) && IS_KIND(LINING),
              "a public kind is the set of just that kind");

// Solids serve one thread at a time, so each cast borrows some. There come to be as many as have been in use at once.
typedef struct loan {
    lv_collision_world collision;
    struct loan *next;
} loan;

struct lv_backend {
    lv_world *world;
    char *importer;
    _Atomic(const lv_minmax_tree *) minmax_tree;
    lv_mutex *lock; // for the next
    loan *idle;
};

lv_backend *lv_backend_open(const char *path, const landview_options *options, lv_log log, lv_error *err) {
    lv_open_options own = {.log = log};
    if (!lv_public_settings(options, &own, err))
        return NULL;
    lv_backend *backend = calloc(1, sizeof *backend);
    if (backend) {
        backend->lock = lv_mutex_new();
        own.importer = backend->importer = lv_importer_path();
    }
    if (backend && backend->lock && backend->importer ? (backend->world = lv_world_open(path, &own, err)) != NULL
                                                      : lv_out_of_memory(err))
        return backend;
    lv_backend_close(backend);
    return NULL;
}

static void free_loan(loan *done) {
    lv_collision_world_free(&done->collision);
    free(done);
}

void lv_backend_close(lv_backend *backend) {
    if (!backend)
        return;
    for (loan *next; backend->idle; backend->idle = next) {
        next = backend->idle->next;
        free_loan(backend->idle);
    }
    lv_world_close(backend->world);
    lv_mutex_free(backend->lock);
    free(backend->importer);
    free(backend);
}

const lv_heightfield *lv_backend_heightfield(const lv_backend *backend) {
    return &lv_world_terrain(backend->world)->heightfield;
}

lv_transform lv_backend_placement(const lv_backend *backend) {
    return lv_world_placement(backend->world);
}

bool lv_backend_ground(const lv_backend *backend, lv_vec2 point, lv_ground *ground) {
    return lv_world_ground(backend->world, point, ground);
}

double lv_backend_height_or(const lv_backend *backend, lv_vec2 point, double otherwise) {
    return lv_world_height_or(backend->world, point, otherwise);
}

void lv_backend_heights(const lv_backend *backend, const lv_vec2 *points, size_t count, double *heights) {
    lv_world_heights(backend->world, points, count, heights);
}

bool lv_backend_is_cut(const lv_backend *backend, lv_vec2 on_terrain) {
    return lv_world_is_cut(backend->world, on_terrain);
}

const lv_minmax_tree *lv_backend_minmax_tree(lv_backend *backend) {
    const lv_minmax_tree *minmax_tree = backend->minmax_tree;
    if (!minmax_tree && (minmax_tree = lv_world_minmax_tree(backend->world)) != NULL)
        backend->minmax_tree = minmax_tree;
    return minmax_tree;
}

// NULL when memory ran out.
static loan *borrow(lv_backend *backend) {
    lv_mutex_lock(backend->lock);
    loan *taken = backend->idle;
    if (taken)
        backend->idle = taken->next;
    lv_mutex_unlock(backend->lock);
    if (!taken && (taken = malloc(sizeof *taken)) != NULL)
        *taken = (loan){lv_collision_world_make(backend->world, (lv_budget){0})};
    return taken;
}

static bool cast(lv_backend *backend, lv_ray ray, lv_kinds kinds, lv_hit *met, lv_error *err) {
    loan *taken = borrow(backend);
    if (!taken)
        return lv_out_of_memory(err);
    *met = lv_raycast_along(&taken->collision, ray, kinds);
    if (!lv_collision_world_check(&taken->collision, err)) { // they lack things now, and would spoil later answers
        free_loan(taken);
        return false;
    }
    lv_mutex_lock(backend->lock);
    taken->next = backend->idle;
    backend->idle = taken;
    lv_mutex_unlock(backend->lock);
    return true;
}

landview_status landview_cast(const landview_world *world, const landview_ray *ray, landview_hit *hit,
                              landview_error *error) {
    lv_error err;
    lv_ray line;
    lv_hit met;
    if (!lv_public_begin_cast(world, ray, hit, &line, &err) ||
        !cast(world->backend, line, ray->kinds ? ray->kinds & LV_ALL_KINDS : LV_ALL_KINDS, &met, &err))
        return lv_public_fail(error, &err);
    if (met.kind != LV_KIND_SKY)
        *hit = (landview_hit){LV_KINDS_OF(met.kind), met.instance.room, met.distance, lv_public_vec3(met.point),
                              lv_public_vec3(met.normal)};
    return LANDVIEW_OK;
}
