// Loads a server's content for a test. Each load frees the one before.
#pragma once

#include "formats/server/content.h"
#include "support/check.h"

static lv_server_content loaded_content;
static warnings content_warnings;

// Also a cmocka group teardown.
static inline int free_content(void **state) {
    lv_server_content_free(&loaded_content);
    return 0;
}

// `list` is a path list.
static inline bool try_content(const char *list, lv_server_cache *cache, lv_error *err) {
    lv_paths paths = {0};
    free_content(NULL);
    assert_true(lv_path_list_split(list, &paths));
    const bool ok = lv_server_content_load(&loaded_content, &paths,
                                           &(lv_server_options){.log = log_to(&content_warnings), .cache = cache}, err);
    lv_paths_free(&paths);
    return ok;
}

static inline const lv_server_content *load_content(const char *list) {
    lv_error err;
    assert_ok(try_content(list, NULL, &err));
    return &loaded_content;
}

static inline void assert_content_fails(const char *path, const char *words) {
    lv_error err;
    CHECK(!try_content(path, NULL, &err), "it loads, and should fail with %s", words);
    assert_contains(err.message, path);
    assert_contains(err.message, words);
}
