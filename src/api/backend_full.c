// The full library's backend, which opens the same worlds as the program, and the functions that only it has.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/importer_path.h"
#include "api/public.h"
#include "core/text.h"
#include "os/thread.h"
#include "physics/raycast.h"
#include "scene/open.h"
#include "world/geography.h"

// `text` is NULL if the option was not given.
static bool set_text(lv_setting setting, const char *text, lv_open_options *options, lv_error *err) {
    return !text || lv_setting_parse(setting, text, options) ||
           LV_FAIL(err, LV_ERROR_USAGE, "options: %s is %s, and must be %s", lv_setting_name(setting), text,
                   lv_setting_rule(setting));
}

static bool set_number(lv_setting setting, bool is_given, double number, lv_open_options *options, lv_error *err) {
    return !is_given || set_text(setting, lv_text_exact(number).text, options, err);
}

static bool set_pair(lv_setting setting, double first, double second, lv_open_options *options, lv_error *err) {
    char text[LV_SETTING_SIZE];
    snprintf(text, sizeof text, "%s,%s", lv_text_exact(first).text, lv_text_exact(second).text);
    return (first == 0 && second == 0) || set_text(setting, text, options, err);
}

// Converts the options that are given, with the same validation as the command line and scene files.
static bool convert_options(const landview_options *given, lv_open_options *options, lv_error *err) {
    const bool has_no_sea = given->has_water_level && isnan(given->water_level);
    return set_pair(LV_SET_CELL_SIZE, given->cell_size[0], given->cell_size[1], options, err) &&
           set_pair(LV_SET_HEIGHT_RANGE, given->height_range[0], given->height_range[1], options, err) &&
           set_pair(LV_SET_RAW_SIZE, given->raw_size[0], given->raw_size[1], options, err) &&
           set_number(LV_SET_HEIGHT_SCALE, given->height_scale != 0, given->height_scale, options, err) &&
           set_number(LV_SET_NODATA, given->has_nodata, given->nodata, options, err) &&
           set_number(LV_SET_WATER_LEVEL, given->has_water_level && !has_no_sea, given->water_level, options, err) &&
           set_text(LV_SET_WATER_LEVEL, has_no_sea ? "none" : NULL, options, err) &&
           set_text(LV_SET_CRS, given->crs, options, err) &&
           set_text(LV_SET_DIAGONALS, given->diagonals, options, err) &&
           set_text(LV_SET_FLIP_Y, given->flip_y ? "true" : NULL, options, err) &&
           set_text(LV_SET_POPULATE, given->populate ? "true" : NULL, options, err) &&
           set_text(LV_SET_RAW_TYPE, given->raw_type, options, err) &&
           set_text(LV_SET_ENCODING, given->encoding, options, err) &&
           set_text(LV_SET_TEXT_ENCODING, given->text_encoding, options, err);
}

#define IS_KIND(name) (LANDVIEW_##name == LV_KINDS_OF(LV_KIND_##name))
static_assert(IS_KIND(TERRAIN) && IS_KIND(BUILDING) && IS_KIND(ROOM) && IS_KIND(OBJECT) && IS_KIND(SCENERY) &&
                  IS_KIND(WATER) && IS_KIND(LINING) && IS_KIND(SPAWN),
              "a public kind is the set of just that kind");

// A collision world is not thread-safe, so each cast takes one from a pool. The pool grows to the largest number of
// concurrent casts.
typedef struct pool_entry {
    lv_collision_world collision;
    struct pool_entry *next;
} pool_entry;

struct lv_backend {
    lv_world *world;
    char *importer;
    _Atomic(const lv_minmax_tree *) minmax_tree;
    lv_mutex *lock; // guards `idle`
    pool_entry *idle;
};

lv_backend *lv_backend_open(const char *path, const landview_options *options, lv_log log, lv_error *err) {
    lv_open_options open_options = {.log = log};
    if (!convert_options(options, &open_options, err))
        return NULL;
    lv_backend *backend = calloc(1, sizeof *backend);
    if (backend) {
        backend->lock = lv_mutex_new();
        open_options.importer = backend->importer = lv_importer_path();
    }
    if (backend && backend->lock && backend->importer
            ? (backend->world = lv_world_open(path, &open_options, err)) != NULL
            : lv_out_of_memory(err))
        return backend;
    lv_backend_close(backend);
    return NULL;
}

static void free_pool_entry(pool_entry *entry) {
    lv_collision_world_free(&entry->collision);
    free(entry);
}

void lv_backend_close(lv_backend *backend) {
    if (!backend)
        return;
    for (pool_entry *next; backend->idle; backend->idle = next) {
        next = backend->idle->next;
        free_pool_entry(backend->idle);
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

// Takes an idle collision world, or makes a new one. NULL when memory ran out.
static pool_entry *acquire(lv_backend *backend) {
    lv_mutex_lock(backend->lock);
    pool_entry *entry = backend->idle;
    if (entry)
        backend->idle = entry->next;
    lv_mutex_unlock(backend->lock);
    if (!entry && (entry = malloc(sizeof *entry)) != NULL)
        *entry = (pool_entry){lv_collision_world_make(backend->world, (lv_budget){0})};
    return entry;
}

static bool cast(lv_backend *backend, lv_ray ray, lv_kinds kinds, lv_hit *result, lv_error *err) {
    pool_entry *entry = acquire(backend);
    if (!entry)
        return lv_out_of_memory(err);
    const size_t failures = lv_heightfield_failures(lv_backend_heightfield(backend));
    *result = lv_raycast_along(&entry->collision, ray, kinds);
    if (!lv_collision_world_check(&entry->collision, err)) { // incomplete, so it must not serve later casts
        free_pool_entry(entry);
        return false;
    }
    lv_mutex_lock(backend->lock);
    entry->next = backend->idle;
    backend->idle = entry;
    lv_mutex_unlock(backend->lock);
    return lv_heightfield_check(lv_backend_heightfield(backend), failures, err);
}

landview_status landview_cast(const landview_world *world, const landview_ray *ray, landview_hit *hit,
                              landview_error *error) {
    lv_error err;
    lv_ray checked_ray;
    lv_hit result;
    if (!lv_public_begin_cast(world, ray, hit, &checked_ray, &err) ||
        !cast(world->backend, checked_ray, ray->kinds ? ray->kinds & LV_ALL_KINDS : LV_ALL_KINDS, &result, &err))
        return lv_public_fail(error, &err);
    if (result.kind != LV_KIND_SKY)
        *hit = (landview_hit){.kind = LV_KINDS_OF(result.kind),
                              .room = result.instance.room,
                              .distance = result.distance,
                              .point = lv_public_vec3(result.point),
                              .normal = lv_public_vec3(result.normal)};
    return LANDVIEW_OK;
}

const char *landview_crs(const landview_world *world) {
    const lv_georeference *georeference = world ? lv_world_terrain(world->backend->world)->georeference : NULL;
    return lv_georeference_is_on_globe(georeference) ? georeference->crs.name : NULL;
}

static landview_status convert(const landview_world *world, const double *from, size_t count, double *to,
                               void (*conversion)(const lv_world *, lv_vec2 *, size_t), landview_error *error) {
    lv_error err;
    if (!world || (count && (!from || !to)))
        return lv_public_invalid_argument(error, "the world or an array of points is NULL");
    if (!lv_world_check_on_globe(world->backend->world, &err)) {
        err.code = LV_ERROR_UNSUPPORTED;
        return lv_public_fail(error, &err);
    }
    if (count)
        conversion(world->backend->world, memmove(to, from, count * sizeof(lv_vec2)), count);
    return LANDVIEW_OK;
}

landview_status landview_to_lon_lat(const landview_world *world, const double *xy, size_t count, double *lon_lat,
                                    landview_error *error) {
    return convert(world, xy, count, lon_lat, lv_world_to_degrees, error);
}

landview_status landview_from_lon_lat(const landview_world *world, const double *lon_lat, size_t count, double *xy,
                                      landview_error *error) {
    return convert(world, lon_lat, count, xy, lv_world_from_degrees, error);
}
