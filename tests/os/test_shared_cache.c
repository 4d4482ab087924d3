// The cache that threads share, and the cache on disk.
#include <stdatomic.h>

#include "os/disk_cache.h"
#include "os/shared_cache.h"
#include "os/thread.h"
#include "support/check.h"

typedef struct item {
    lv_shared_entry entry;
    uint64_t key;
} item;

static atomic_int loads, alive, wrong;

static void *load(void *context, uint64_t key) {
    item *loaded = malloc(sizeof *loaded);
    *loaded = (item){{{100}}, key};
    loads++;
    alive++;
    lv_sleep(1e-4); // so that other threads come for it meanwhile
    return loaded;
}

static void destroy(void *entry) {
    alive--;
    free(entry);
}

static void use(void *cache, int index) {
    item *found = lv_shared_cache_acquire(cache, (uint64_t)index / 8);
    wrong += found->key != (uint64_t)index / 8;
    lv_shared_cache_release(cache, found);
}

static void threads_that_want_the_same_entry_load_it_once(void **state) {
    lv_shared_cache *cache = lv_shared_cache_new((lv_shared_cache_options){load, destroy, NULL, 1 << 20});
    loads = 0;
    lv_parallel_for(800, use, cache);
    assert_that(loads == 100 && !wrong);
    lv_shared_cache_free(cache);
    assert_int_equal(alive, 0);
}

static void an_entry_in_use_outlives_its_eviction(void **state) {
    lv_shared_cache *cache = lv_shared_cache_new((lv_shared_cache_options){load, destroy, NULL, 1000});
    item *held = lv_shared_cache_acquire(cache, 12345);
    lv_parallel_for(800, use, cache);
    assert_that(held->key == 12345 && alive <= 11 && !wrong);
    lv_shared_cache_release(cache, held);
    lv_shared_cache_free(cache);
    assert_int_equal(alive, 0);
}

static const char PAGE[1000] = "hills";

static bool is_cached(uint64_t key) {
    char page[sizeof PAGE];
    lv_disk_cache *cache = lv_disk_cache_open(key, 0, 0);
    const bool found = lv_disk_cache_get(cache, "page", page, sizeof page);
    assert_that(!found || memcmp(page, PAGE, sizeof page) == 0);
    lv_disk_cache_close(cache);
    return found;
}

// Three sets fit.
static void store(uint64_t key) {
    lv_error err;
    lv_disk_cache *cache = lv_disk_cache_open(key, sizeof PAGE, 3500);
    assert_ok(lv_disk_cache_put(cache, "page", PAGE, sizeof PAGE, &err));
    lv_disk_cache_close(cache);
}

static void the_disk_cache_drops_the_least_recently_used_set_and_nothing_else(void **state) {
    for (uint64_t key = 1; key <= 3; key++)
        store(key);
    make_folder(".cache/landview/notes");
    write_file(".cache/landview/notes/mine", PAGE, sizeof PAGE);
    assert_true(is_cached(1));
    store(4);
    assert_that(is_cached(1) && !is_cached(2) && is_cached(3) && is_cached(4));
    assert_int_equal(count_files(".cache/landview"), 4);
    assert_int_equal(count_files(".cache/landview/notes"), 1);
}

static void a_damaged_file_in_the_disk_cache_is_a_miss(void **state) {
    const char *path = ".cache/landview/0000000000000009/page";
    store(9);
    lv_bytes bytes = read_file(path);
    bytes.items[500] ^= 1;
    write_file(path, bytes.items, bytes.count);
    assert_false(is_cached(9));
    free(bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_want_the_same_entry_load_it_once),
        cmocka_unit_test(an_entry_in_use_outlives_its_eviction),
        cmocka_unit_test(the_disk_cache_drops_the_least_recently_used_set_and_nothing_else),
        cmocka_unit_test(a_damaged_file_in_the_disk_cache_is_a_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
