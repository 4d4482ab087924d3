#include "world/dat/library.h"

bool lv_dat_library_open(lv_dat_library *library, const char *path, lv_log log, lv_error *err) {
    *library = (lv_dat_library){.log = log, .lock = lv_mutex_new()};
    return library->lock ? lv_dat_files_open(&library->files, path, log, err) : lv_out_of_memory(err);
}

void lv_dat_library_close(lv_dat_library *library) {
    lv_dat_files_close(&library->files);
    lv_map_free(&library->reported, NULL);
    lv_mutex_free(library->lock);
}

void lv_dat_library_report(lv_dat_library *library, uint32_t id, const lv_error *why, const char *cost) {
    lv_mutex_lock(library->lock);
    if (!lv_map_get(&library->reported, id)) {
        lv_map_add_key(&library->reported, id); // if memory has run out, the warning merely repeats
        lv_warn(library->log, "%s; %s", why->message, cost);
    }
    lv_mutex_unlock(library->lock);
}
