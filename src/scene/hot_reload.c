#include "scene/hot_reload.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "os/thread.h"

enum { MAX_FILES_PER_POLL = 1000 };        // so that a world of many tiles does not stall the caller
enum { MAX_WATCHED_FILES_PER_POLL = 200 }; // polling is then only for the changes that the watch misses

typedef enum reason { FILES_CHANGED, NEW_OPTIONS, NEW_WORLD } reason;

// One attempt to open a world on a worker thread. A successful attempt lives as long as its world, because the world's
// log points to it.
typedef struct lv_hot_reload_attempt {
    char *path, *content, *features;
    reason reason;
    lv_open_options options;
    lv_hot_reload_client client;
    lv_thread *thread;
    atomic_bool is_done;
    bool is_outdated; // the scene was saved after this attempt began

    // The worker thread owns these until `is_done` is set.
    lv_world *world;
    bool is_prepared;
    lv_inputs inputs;
    lv_error err;

    lv_mutex *lock; // guards the members below
    bool is_adopted;
    lv_paths deferred; // warnings, which are reported only if the world is adopted
} attempt;

static void defer_warning(void *context, const char *message) {
    attempt *a = context;
    lv_mutex_lock(a->lock);
    if (a->is_adopted || !lv_paths_add(&a->deferred, lv_text_copy(message)))
        lv_warn(a->options.log, "%s", message);
    lv_mutex_unlock(a->lock);
}

static void flush_warnings(attempt *a) {
    lv_mutex_lock(a->lock);
    for (size_t i = 0; i < a->deferred.count; i++)
        lv_warn(a->options.log, "%s", a->deferred.items[i]);
    a->is_adopted = true;
    lv_mutex_unlock(a->lock);
}

static void run_attempt(void *context) {
    attempt *a = context;
    lv_open_options options = a->options;
    options.log = (lv_log){defer_warning, a};
    options.inputs = &a->inputs;
    if (options.changes.which & LV_TEXTURE_CHANGE)
        options.texture = options.changes.texture;
    a->world = lv_world_open(a->path, &options, &a->err);
    a->is_prepared = a->world && a->client.prepare(a->client.context, a->world, a->reason == NEW_WORLD, &a->err);
    a->is_done = true;
}

static void free_attempt(attempt *a) {
    if (!a)
        return;
    lv_thread_join(a->thread);
    if (a->world)
        a->client.adopt(a->client.context, NULL, &a->err);
    lv_world_close(a->world);
    lv_inputs_free(&a->inputs);
    lv_paths_free(&a->deferred);
    lv_mutex_free(a->lock);
    free(a->path);
    free(a->content);
    free(a->features);
    free(a);
}

// False when memory ran out.
static bool begin_attempt(lv_hot_reload *hot_reload, const char *path, reason trigger, const lv_open_options *options) {
    attempt *a = malloc(sizeof *a);
    if (a)
        *a = (attempt){.path = lv_text_copy(path),
                       .content = options->content ? lv_text_copy(options->content) : NULL,
                       .features = options->features ? lv_text_copy(options->features) : NULL,
                       .reason = trigger,
                       .options = *options,
                       .client = hot_reload->client,
                       .lock = lv_mutex_new()};
    if (!a || !a->path || !a->lock || (options->content && !a->content) || (options->features && !a->features)) {
        free_attempt(a);
        return false;
    }
    a->options.inputs = NULL;
    a->options.content = a->content;
    a->options.features = a->features;
    hot_reload->has_watch_event = false;
    hot_reload->attempt = a;
    a->thread = lv_thread_start(run_attempt, a);
    if (!a->thread)
        run_attempt(a);
    return true;
}

static bool begin_new_world(lv_hot_reload *hot_reload, const char *path) {
    return begin_attempt(hot_reload, path, NEW_WORLD,
                         &(lv_open_options){.heightmap.budget = hot_reload->options.heightmap.budget,
                                            .content_cache = hot_reload->options.content_cache,
                                            .accepts_model = hot_reload->options.accepts_model,
                                            .log = hot_reload->options.log});
}

static lv_folder_watch *watch_if_many(const lv_inputs *inputs) {
    return inputs->folders.count && inputs->files.count > MAX_FILES_PER_POLL ? lv_folder_watch_open(&inputs->folders)
                                                                             : NULL;
}

bool lv_hot_reload_begin(lv_hot_reload *hot_reload, lv_world *world, const char *path, const lv_open_options *options,
                         lv_hot_reload_client client, lv_error *err) {
    *hot_reload = (lv_hot_reload){
        .world = world, .path = lv_text_copy(path), .options = *options, .client = client, .inputs = *options->inputs};
    *options->inputs = (lv_inputs){0};
    hot_reload->options.inputs = NULL; // the caller's list may be gone by the next reload
    hot_reload->last_seen = lv_inputs_recorded_stamp(&hot_reload->inputs);
    hot_reload->watch = watch_if_many(&hot_reload->inputs);
    return hot_reload->path || lv_out_of_memory(err);
}

void lv_hot_reload_end(lv_hot_reload *hot_reload) {
    free_attempt(hot_reload->attempt);
    lv_world_close(hot_reload->world);
    free_attempt(hot_reload->adopted);
    lv_inputs_free(&hot_reload->inputs);
    lv_inputs_free(&hot_reload->failed_inputs);
    lv_folder_watch_close(hot_reload->watch);
    free(hot_reload->path);
    free(hot_reload->next_path);
    *hot_reload = (lv_hot_reload){0};
}

void lv_hot_reload_poll(lv_hot_reload *hot_reload) {
    if (hot_reload->watch && lv_folder_watch_has_changed(hot_reload->watch))
        hot_reload->has_watch_event = true;
    else if (hot_reload->has_watch_event && !hot_reload->attempt)
        begin_attempt(hot_reload, hot_reload->path, FILES_CHANGED, &hot_reload->options);
    const lv_inputs *watched = hot_reload->fault.code ? &hot_reload->failed_inputs : &hot_reload->inputs;
    const lv_file_stamp before = hot_reload->last_seen;
    const size_t batch = hot_reload->watch ? MAX_WATCHED_FILES_PER_POLL : MAX_FILES_PER_POLL;
    if (!lv_inputs_restamp(watched, &hot_reload->sweep, batch, &hot_reload->last_seen))
        return;
    // If the attempt cannot begin, the next poll tries again.
    if (!hot_reload->attempt && hot_reload->last_seen != lv_inputs_recorded_stamp(watched) &&
        hot_reload->last_seen == before)
        begin_attempt(hot_reload, hot_reload->path, FILES_CHANGED, &hot_reload->options);
}

bool lv_hot_reload_open(lv_hot_reload *hot_reload, const char *path, lv_error *err) {
    free(hot_reload->next_path);
    hot_reload->next_path = hot_reload->attempt ? lv_text_copy(path) : NULL;
    return (hot_reload->attempt ? hot_reload->next_path != NULL : begin_new_world(hot_reload, path)) ||
           lv_out_of_memory(err);
}

bool lv_hot_reload_reopen(lv_hot_reload *hot_reload, const lv_open_options *options, lv_error *err) {
    assert(!hot_reload->attempt);
    return begin_attempt(hot_reload, hot_reload->path, NEW_OPTIONS, options) || lv_out_of_memory(err);
}

void lv_hot_reload_watch_models(lv_hot_reload *hot_reload) {
    const lv_model_cache *model_cache = lv_assets_imports(lv_world_assets(hot_reload->world));
    for (size_t i = 0; i < model_cache->models.count; i++) {
        const lv_paths *files = &model_cache->models.items[i]->files;
        for (size_t k = 0; k < files->count; k++)
            if (!lv_inputs_find(&hot_reload->inputs, files->items[k]))
                lv_inputs_add(&hot_reload->inputs, files->items[k], lv_file_stamp_of(files->items[k]));
    }
}

void lv_hot_reload_note_saved(lv_hot_reload *hot_reload, lv_file_stamp before) {
    lv_input_file *scene = lv_inputs_find(&hot_reload->inputs, lv_scene_of(hot_reload->world)->path);
    if (scene && scene->stamp == before)
        scene->stamp = lv_file_stamp_of(scene->path);
    lv_hot_reload_watch_models(hot_reload);
    lv_settings_reset(&hot_reload->options, hot_reload->options.changes.which);
    hot_reload->options.changes = (lv_setting_changes){0};
    if (hot_reload->attempt && hot_reload->attempt->reason != NEW_WORLD)
        hot_reload->attempt->is_outdated = true;
}

const char *lv_hot_reload_opening(const lv_hot_reload *hot_reload) {
    return hot_reload->attempt ? hot_reload->attempt->path : NULL;
}

static bool check_no_new_faults(const lv_inputs *before, const lv_inputs *now, lv_error *err) {
    for (size_t i = 0; i < now->files.count; i++) {
        const lv_input_file *file = now->files.items[i], *earlier = lv_inputs_find(before, file->path);
        if (file->fault && earlier && earlier->stamp && !earlier->fault) {
            *err = *file->fault;
            return false;
        }
    }
    return true;
}

// A drape that cannot be read is only a warning when a world opens, but the user has just chosen this one.
static bool check_new_drape(const lv_hot_reload *hot_reload, attempt *a) {
    const lv_drape *drape = lv_world_terrain(a->world)->drape, *old = lv_world_terrain(hot_reload->world)->drape;
    const bool is_new = a->reason == NEW_OPTIONS && a->options.changes.which & LV_TEXTURE_CHANGE && drape &&
                        (!old || strcmp(old->files.items[0], drape->files.items[0]) != 0);
    return !is_new || !drape->fault || LV_FAIL(&a->err, LV_ERROR_CORRUPT, "%s", drape->fault);
}

static void switch_to(lv_hot_reload *hot_reload, attempt *a) {
    flush_warnings(a);
    lv_world_close(hot_reload->world);
    free_attempt(hot_reload->adopted);
    lv_inputs_free(&hot_reload->inputs);
    lv_inputs_free(&hot_reload->failed_inputs);
    free(hot_reload->path);
    // The new watch opens before the old one is asked, so that no change falls between them.
    lv_folder_watch *watch = watch_if_many(&a->inputs);
    const bool has_watch_event =
        hot_reload->has_watch_event || (hot_reload->watch && lv_folder_watch_has_changed(hot_reload->watch));
    lv_folder_watch_close(hot_reload->watch);
    *hot_reload = (lv_hot_reload){.world = a->world,
                                  .path = a->path,
                                  .options = a->options,
                                  .client = hot_reload->client,
                                  .inputs = a->inputs,
                                  .watch = watch,
                                  .has_watch_event = has_watch_event && watch,
                                  .adopted = a,
                                  .next_path = hot_reload->next_path};
    a->world = NULL;
    a->path = NULL;
    a->inputs = (lv_inputs){0};
}

// A failed attempt may not have reached every file, and a change to any of them could fix it. The current world's
// inputs are therefore watched too.
static void record_fault(lv_hot_reload *hot_reload, attempt *a) {
    for (size_t i = 0; i < hot_reload->inputs.files.count; i++)
        lv_inputs_add(&a->inputs, hot_reload->inputs.files.items[i]->path,
                      lv_file_stamp_of(hot_reload->inputs.files.items[i]->path));
    lv_inputs_free(&hot_reload->failed_inputs);
    hot_reload->failed_inputs = a->inputs;
    hot_reload->fault = a->err;
    hot_reload->sweep = (lv_stamp_sweep){0};
    a->inputs = (lv_inputs){0};
}

lv_reload_result lv_hot_reload_collect(lv_hot_reload *hot_reload, lv_error *err) {
    if (!hot_reload->attempt || !hot_reload->attempt->is_done)
        return LV_RELOAD_NONE;
    attempt *a = hot_reload->attempt;
    hot_reload->attempt = NULL;
    const bool ok = !a->is_outdated && a->is_prepared &&
                    check_no_new_faults(&hot_reload->inputs, &a->inputs, &a->err) && check_new_drape(hot_reload, a) &&
                    hot_reload->client.adopt(hot_reload->client.context, a->world, &a->err);
    const lv_reload_result result = a->is_outdated                      ? LV_RELOAD_NONE
                                    : a->reason != FILES_CHANGED && !ok ? LV_RELOAD_REFUSED
                                    : a->reason == NEW_WORLD            ? LV_RELOAD_OPENED
                                                                        : LV_RELOAD_CHANGED;
    *err = a->err;
    if (ok) {
        switch_to(hot_reload, a);
    } else {
        if (a->reason == FILES_CHANGED && !a->is_outdated)
            record_fault(hot_reload, a);
        free_attempt(a);
    }
    if (hot_reload->next_path)
        begin_new_world(hot_reload, hot_reload->next_path);
    free(hot_reload->next_path);
    hot_reload->next_path = NULL;
    return result;
}
