// The full library's worlds, which are the program's own, and rays against all that is in them.
#include <assert.h>
#include <stdlib.h>

#include "api/importer_path.h"
#include "api/public.h"
#include "api/settings.h"
#include "os/thread.h"
#include "physics/raycast.h"

#define IS_KIND(name) (LANDVIEW_##name == LV_KINDS_OF(LV_KIND_##name))
static_assert(IS_KIND(TERRAIN) && IS_KIND(BUILDING) && IS_KIND(ROOM) && IS_KIND(OBJECT) && IS_KIND(SCENERY) &&
                  IS_KIND(WATER) && IS_KIND(LINING),
              "a public kind is the set of just that kind");

// Solids serve one thread at a time, so each cast borrows some. There come to be as many as have been in use at once.
typedef struct loan {
    lv_solids solids;
    struct loan *next;
} loan;

struct lv_backing {
    lv_world *world;
    char *importer;
    _Atomic(const lv_pyramid *) pyramid;
    lv_mutex *lock; // for the next
    loan *idle;
};

lv_backing *lv_backing_open(const char *path, const landview_options *options, lv_log log, lv_error *err) {
    lv_open_options own = {.log = log};
    if (!lv_public_settings(options, &own, err))
        return NULL;
    lv_backing *backing = calloc(1, sizeof *backing);
    if (backing) {
        backing->lock = lv_mutex_new();
        own.importer = backing->importer = lv_importer_path();
    }
    if (backing && backing->lock && backing->importer ? (backing->world = lv_world_open(path, &own, err)) != NULL
                                                      : lv_out_of_memory(err))
        return backing;
    lv_backing_close(backing);
    return NULL;
}

static void free_loan(loan *done) {
    lv_solids_free(&done->solids);
    free(done);
}

void lv_backing_close(lv_backing *backing) {
    if (!backing)
        return;
    for (loan *next; backing->idle; backing->idle = next) {
        next = backing->idle->next;
        free_loan(backing->idle);
    }
    lv_world_close(backing->world);
    lv_mutex_free(backing->lock);
    free(backing->importer);
    free(backing);
}

const lv_land *lv_backing_land(const lv_backing *backing) {
    return &lv_world_source(backing->world)->land;
}

lv_frame lv_backing_placement(const lv_backing *backing) {
    return lv_world_placement(backing->world);
}

bool lv_backing_ground(const lv_backing *backing, lv_vec2 point, lv_ground *ground) {
    return lv_world_ground(backing->world, point, ground);
}

double lv_backing_height_or(const lv_backing *backing, lv_vec2 point, double otherwise) {
    return lv_world_height_or(backing->world, point, otherwise);
}

void lv_backing_heights(const lv_backing *backing, const lv_vec2 *points, size_t count, double *heights) {
    lv_world_heights(backing->world, points, count, heights);
}

bool lv_backing_is_cut(const lv_backing *backing, lv_vec2 on_land) {
    return lv_world_is_cut(backing->world, on_land);
}

const lv_pyramid *lv_backing_pyramid(lv_backing *backing) {
    const lv_pyramid *pyramid = backing->pyramid;
    if (!pyramid && (pyramid = lv_world_pyramid(backing->world)) != NULL)
        backing->pyramid = pyramid;
    return pyramid;
}

// NULL when memory ran out.
static loan *borrow(lv_backing *backing) {
    lv_mutex_lock(backing->lock);
    loan *taken = backing->idle;
    if (taken)
        backing->idle = taken->next;
    lv_mutex_unlock(backing->lock);
    if (!taken && (taken = malloc(sizeof *taken)) != NULL)
        *taken = (loan){lv_solids_of(backing->world)};
    return taken;
}

static bool cast(lv_backing *backing, lv_ray ray, lv_kinds kinds, lv_hit *met, lv_error *err) {
    loan *taken = borrow(backing);
    if (!taken)
        return lv_out_of_memory(err);
    *met = lv_raycast_along(&taken->solids, ray, kinds);
    if (!lv_solids_check(&taken->solids, err)) { // they lack things now, and would spoil later answers
        free_loan(taken);
        return false;
    }
    lv_mutex_lock(backing->lock);
    taken->next = backing->idle;
    backing->idle = taken;
    lv_mutex_unlock(backing->lock);
    return true;
}

landview_status landview_cast(const landview_world *world, const landview_ray *ray, landview_hit *hit,
                              landview_error *error) {
    lv_error err;
    lv_ray line;
    lv_hit met;
    if (!lv_public_begin_cast(world, ray, hit, &line, &err) ||
        !cast(world->backing, line, ray->kinds ? ray->kinds & LV_ALL_KINDS : LV_ALL_KINDS, &met, &err))
        return lv_public_fail(error, &err);
    if (met.kind != LV_KIND_SKY)
        *hit = (landview_hit){LV_KINDS_OF(met.kind), met.room, met.distance, lv_public_vec3(met.point),
                              lv_public_vec3(met.normal)};
    return LANDVIEW_OK;
}
