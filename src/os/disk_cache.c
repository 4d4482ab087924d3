#include "os/disk_cache.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/hash.h"
#include "core/text.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/output.h"
#include "os/system.h"

#define LAST_USE "last-use" // the name of a file that holds the time, in nanoseconds

enum { KEY_DIGITS = 16 }; // a set's folder is named by its key, in hexadecimal

struct lv_disk_cache {
    char *root, *folder; // NULL if the system has no cache folder
    uint64_t expected_bytes, limit;
    atomic_bool has_noted_use, has_made_room;
};

lv_disk_cache *lv_disk_cache_open(uint64_t key, uint64_t expected_bytes, uint64_t limit) {
    lv_disk_cache *cache = malloc(sizeof *cache);
    char *user = lv_user_folder(LV_FOLDER_CACHE), *root = cache && user ? lv_path_join(user, "landview") : NULL;
    if (cache)
        *cache = (lv_disk_cache){root, root ? lv_text_format("%s/%0*" PRIx64, root, KEY_DIGITS, key) : NULL,
                                 expected_bytes, limit};
    free(user);
    return cache;
}

void lv_disk_cache_close(lv_disk_cache *cache) {
    if (!cache)
        return;
    free(cache->root);
    free(cache->folder);
    free(cache);
}

// ---- Files. Each ends in a checksum, so none has to be flushed to disk.

static uint64_t checksum_of(const void *data, size_t size) {
    uint64_t sum = size;
    for (size_t at = 0; at < size; at += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, (const char *)data + at, size - at < sizeof word ? size - at : sizeof word);
        sum = lv_hash(sum ^ word) + 1;
    }
    return sum;
}

static bool read_checked(const char *folder, const char *name, void *data, size_t size) {
    char *path = folder ? lv_path_join(folder, name) : NULL;
    lv_file *file = path ? lv_file_open(path, &(lv_error){0}) : NULL;
    uint64_t checksum;
    const bool ok = file && lv_file_size(file) == size + sizeof checksum &&
                    lv_file_read_at(file, 0, data, size) == size &&
                    lv_file_read_at(file, size, &checksum, sizeof checksum) == sizeof checksum &&
                    checksum == checksum_of(data, size);
    lv_file_close(file);
    free(path);
    return ok;
}

static bool write_checked(const char *folder, const char *name, const void *data, size_t size, lv_error *err) {
    char *path = lv_path_join(folder, name);
    FILE *stream = NULL;
    lv_atomic_file *file = path ? lv_atomic_file_open(path, &stream) : NULL;
    const uint64_t checksum = checksum_of(data, size);
    bool ok = file && fwrite(data, size, 1, stream) && fwrite(&checksum, sizeof checksum, 1, stream);
    ok = file && fclose(stream) == 0 && ok && lv_atomic_file_prepare(file) && lv_atomic_file_commit(file);
    lv_atomic_file_close(file);
    if (!ok)
        lv_error_set(err, LV_ERROR_IO, "%s: cannot be written: %s", folder, lv_system_strerror(errno));
    free(path);
    return ok;
}

static void note_use(lv_disk_cache *cache) {
    struct timespec now = {0};
    if (atomic_exchange(&cache->has_noted_use, true) || clock_gettime(CLOCK_REALTIME, &now) != 0)
        return;
    const int64_t nanoseconds = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    write_checked(cache->folder, LAST_USE, &nanoseconds, sizeof nanoseconds, &(lv_error){0});
}

// ---- Eviction

typedef struct file_set {
    const char *folder;
    lv_paths files;
    uint64_t bytes;
    int64_t last_use;
} file_set;

static bool is_set(const char *path) {
    const char *name = lv_path_name(path);
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && !name[KEY_DIGITS] && !lv_path_is_link(path);
}

static file_set measure(const char *folder) {
    file_set set = {folder};
    lv_folder_list(folder, &set.files, &(lv_error){0});
    lv_file_status status;
    for (size_t i = 0; i < set.files.count; i++)
        set.bytes += lv_system_stat(set.files.items[i], &status) ? status.size : 0;
    if (!read_checked(folder, LAST_USE, &set.last_use, sizeof set.last_use))
        set.last_use = 0;
    return set;
}

static int compare_newest_first(const void *a, const void *b) {
    return LV_ORDER(((const file_set *)b)->last_use, ((const file_set *)a)->last_use);
}

static void make_room(const lv_disk_cache *cache) {
    lv_paths folders = {0};
    lv_folder_list(cache->root, &folders, &(lv_error){0});
    file_set *sets = calloc(folders.count + 1, sizeof *sets);
    size_t count = 0;
    for (size_t i = 0; sets && i < folders.count; i++)
        if (is_set(folders.items[i]) && strcmp(lv_path_name(folders.items[i]), lv_path_name(cache->folder)) != 0)
            sets[count++] = measure(folders.items[i]);
    lv_sort(sets, count, sizeof *sets, compare_newest_first);
    uint64_t total = cache->expected_bytes;
    for (size_t i = 0; i < count; i++) {
        total += sets[i].bytes;
        for (size_t k = 0; total > cache->limit && k < sets[i].files.count; k++)
            lv_system_remove_file(sets[i].files.items[k]);
        if (total > cache->limit)
            lv_system_remove_folder(sets[i].folder);
        lv_paths_free(&sets[i].files);
    }
    free(sets);
    lv_paths_free(&folders);
}

// ---- The interface

bool lv_disk_cache_has(const lv_disk_cache *cache, const char *name) {
    char *path = cache->folder ? lv_path_join(cache->folder, name) : NULL;
    const bool exists = path && lv_path_exists(path);
    free(path);
    return exists;
}

bool lv_disk_cache_get(lv_disk_cache *cache, const char *name, void *data, size_t size) {
    const bool ok = read_checked(cache->folder, name, data, size);
    if (ok)
        note_use(cache);
    return ok;
}

// If another thread is creating the same folders, one of the two attempts fails although they then exist.
static bool make_folder(const lv_disk_cache *cache, lv_error *err) {
    char *inside = lv_path_join(cache->folder, LAST_USE);
    bool ok = false;
    for (int attempt = 0; !ok && attempt < 4; attempt++)
        ok = inside ? lv_output_make_private_folders(inside, err) : lv_out_of_memory(err);
    free(inside);
    return ok;
}

bool lv_disk_cache_put(lv_disk_cache *cache, const char *name, const void *data, size_t size, lv_error *err) {
    if (!cache->folder)
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no cache folder");
    if (!atomic_exchange(&cache->has_made_room, true))
        make_room(cache);
    if (!lv_path_is_folder(cache->folder) && !make_folder(cache, err))
        return false;
    note_use(cache);
    return write_checked(cache->folder, name, data, size, err);
}
