// The core library's worlds: the land of dat files, and nothing that stands on it.
#include <stdlib.h>

#include "api/backend.h"
#include "formats/dat/heightfield.h"

struct lv_backing {
    lv_dat_library library;
    lv_dat_land *blocks;
    lv_land land;
    lv_mutex *lock; // for making the pyramid
    _Atomic(lv_pyramid *) pyramid;
};

static bool has_settings(const landview_options *o) {
    return o->cell_size[0] != 0 || o->cell_size[1] != 0 || o->height_range[0] != 0 || o->height_range[1] != 0 ||
           o->height_scale != 0 || o->has_nodata || o->has_water_level || o->flip_y || o->populate || o->raw_size[0] ||
           o->raw_size[1] || o->raw_type || o->encoding || o->text_encoding;
}

// A heightmap would otherwise be called a damaged dat file.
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

static bool open_land(lv_backing *backing, const char *path, lv_log log, lv_error *err) {
    backing->lock = lv_mutex_new();
    if (!backing->lock)
        return lv_out_of_memory(err);
    char *found = lv_path_find(".", path);
    if (found ? check_kind(found, err) && lv_dat_library_open(&backing->library, found, true, log, err)
              : lv_out_of_memory(err))
        backing->blocks = lv_dat_land_open(&backing->library, err);
    free(found);
    if (backing->blocks)
        backing->land = lv_dat_land_view(backing->blocks);
    return backing->blocks != NULL;
}

lv_backing *lv_backing_open(const char *path, const landview_options *options, lv_log log, lv_error *err) {
    if (has_settings(options)) {
        lv_error_set(err, LV_ERROR_UNSUPPORTED,
                     "options: the core library opens only dat files, and takes only `warn`");
        return NULL;
    }
    lv_backing *backing = calloc(1, sizeof *backing);
    if (backing ? open_land(backing, path, log, err) : lv_out_of_memory(err))
        return backing;
    lv_backing_close(backing);
    return NULL;
}

void lv_backing_close(lv_backing *backing) {
    if (!backing)
        return;
    lv_pyramid_free(backing->pyramid);
    lv_dat_land_close(backing->blocks);
    lv_dat_library_close(&backing->library);
    lv_mutex_free(backing->lock);
    free(backing);
}

const lv_land *lv_backing_land(const lv_backing *backing) {
    return &backing->land;
}

lv_frame lv_backing_placement(const lv_backing *backing) {
    (void)backing; // only a scene moves land
    return LV_UNMOVED;
}

bool lv_backing_ground(const lv_backing *backing, lv_vec2 point, lv_ground *ground) {
    return lv_sample_land(&backing->land, point, ground);
}

double lv_backing_height_or(const lv_backing *backing, lv_vec2 point, double otherwise) {
    return lv_sample_height_or(&backing->land, point, otherwise);
}

void lv_backing_heights(const lv_backing *backing, const lv_vec2 *points, size_t count, double *heights) {
    lv_sample_heights(&backing->land, points, count, heights);
}

bool lv_backing_is_cut(const lv_backing *backing, lv_vec2 on_land) {
    (void)backing; // or cuts it
    (void)on_land;
    return false;
}

const lv_pyramid *lv_backing_pyramid(lv_backing *backing) {
    if (!backing->pyramid) {
        lv_mutex_lock(backing->lock);
        if (!backing->pyramid)
            backing->pyramid = lv_pyramid_build(&backing->land);
        lv_mutex_unlock(backing->lock);
    }
    return backing->pyramid;
}
