// The core library's backend: the terrain of dat files, without buildings or other instances.
#include <stdlib.h>

#include "api/backend.h"
#include "formats/dat/heightfield.h"

struct lv_backend {
    lv_dat_database database;
    lv_dat_heightfield *dat_heightfield;
    lv_heightfield heightfield;
    lv_mutex *lock; // guards building the min-max tree
    _Atomic(lv_minmax_tree *) minmax_tree;
};

static bool has_settings(const landview_options *o) {
    return o->cell_size[0] != 0 || o->cell_size[1] != 0 || o->height_range[0] != 0 || o->height_range[1] != 0 ||
           o->height_scale != 0 || o->has_nodata || o->has_water_level || o->flip_y || o->populate || o->raw_size[0] ||
           o->raw_size[1] || o->raw_type || o->encoding || o->text_encoding || o->crs || o->diagonals;
}

// Without this check, a heightmap would be reported as a damaged dat file.
static bool check_kind(const char *path, lv_error *err) {
    if (lv_path_is_folder(path) || lv_path_has_extension(path, ".dat"))
        return true;
    lv_file *file = lv_file_open(path, err);
    const bool ok = file && (lv_dat_has_signature(file) ||
                             LV_FAIL(err, LV_ERROR_WRONG_KIND,
                                     "%s: not a dat file, and the core library opens nothing else", path));
    lv_file_close(file);
    return ok;
}

static bool open_terrain(lv_backend *backend, const char *path, lv_log log, lv_error *err) {
    backend->lock = lv_mutex_new();
    if (!backend->lock)
        return lv_out_of_memory(err);
    char *found = lv_path_find(".", path);
    if (found ? check_kind(found, err) && lv_dat_database_open(&backend->database, found, true, log, err)
              : lv_out_of_memory(err))
        backend->dat_heightfield = lv_dat_heightfield_open(&backend->database, err);
    free(found);
    if (backend->dat_heightfield)
        backend->heightfield = lv_dat_heightfield_view(backend->dat_heightfield);
    return backend->dat_heightfield != NULL;
}

lv_backend *lv_backend_open(const char *path, const landview_options *options, lv_log log, lv_error *err) {
    if (has_settings(options)) {
        lv_error_set(err, LV_ERROR_UNSUPPORTED,
                     "options: the core library opens only dat files, and takes only `warn`");
        return NULL;
    }
    lv_backend *backend = calloc(1, sizeof *backend);
    if (backend ? open_terrain(backend, path, log, err) : lv_out_of_memory(err))
        return backend;
    lv_backend_close(backend);
    return NULL;
}

void lv_backend_close(lv_backend *backend) {
    if (!backend)
        return;
    lv_minmax_tree_free(backend->minmax_tree);
    lv_dat_heightfield_close(backend->dat_heightfield);
    lv_dat_database_close(&backend->database);
    lv_mutex_free(backend->lock);
    free(backend);
}

const lv_heightfield *lv_backend_heightfield(const lv_backend *backend) {
    return &backend->heightfield;
}

lv_transform lv_backend_placement(const lv_backend *backend) {
    (void)backend; // only a scene can move the terrain
    return LV_IDENTITY;
}

bool lv_backend_ground(const lv_backend *backend, lv_vec2 point, lv_ground *ground) {
    return lv_sample_heightfield(&backend->heightfield, point, ground);
}

double lv_backend_height_or(const lv_backend *backend, lv_vec2 point, double otherwise) {
    return lv_sample_height_or(&backend->heightfield, point, otherwise);
}

void lv_backend_heights(const lv_backend *backend, const lv_vec2 *points, size_t count, double *heights) {
    lv_sample_heights(&backend->heightfield, points, count, heights);
}

bool lv_backend_is_cut(const lv_backend *backend, lv_vec2 on_terrain) {
    (void)backend; // only a scene can add cutouts
    (void)on_terrain;
    return false;
}

const lv_minmax_tree *lv_backend_minmax_tree(lv_backend *backend) {
    if (!backend->minmax_tree) {
        lv_mutex_lock(backend->lock);
        if (!backend->minmax_tree)
            backend->minmax_tree = lv_minmax_tree_build(&backend->heightfield);
        lv_mutex_unlock(backend->lock);
    }
    return backend->minmax_tree;
}
