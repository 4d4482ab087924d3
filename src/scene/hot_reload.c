#include "scene/hot_reload.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/text.h"
#include "os/thread.h"

typedef enum cause { CHANGED_FILES, OTHER_OPTIONS, OTHER_WORLD } cause;

// It lives as long as its world, which keeps calling its log.
typedef struct lv_hot_reload_attempt {
    char *path;
    cause cause;
    lv_open_options options;
    lv_hot_reload_client user;
    lv_thread *thread;
    atomic_bool is_over;
    bool is_outdated; // by a save

    // The other thread's, until it is over.
    lv_world *world;
    bool is_prepared;
    lv_inputs inputs;
    lv_error err;

    lv_mutex *lock; // for the rest
    bool is_adopted;
    lv_paths held; // warnings, which count only then
} attempt;

static void hold_warning(void *user, const char *message) {
    attempt *a = user;
    lv_mutex_lock(a->lock);
    if (a->is_adopted || !lv_paths_add(&a->held, lv_text_copy(message)))
        lv_warn(a->options.log, "%s", message);
    lv_mutex_unlock(a->lock);
}

static void release_warnings(attempt *a) {
    lv_mutex_lock(a->lock);
    for (size_t i = 0; i < a->held.count; i++)
        lv_warn(a->options.log, "%s", a->held.items[i]);
    a->is_adopted = true;
    lv_mutex_unlock(a->lock);
}

static void run_attempt(void *context) {
    attempt *a = context;
    lv_open_options options = a->options;
    options.log = (lv_log){hold_warning, a};
    options.inputs = &a->inputs;
    a->world = lv_world_open(a->path, &options, &a->err);
    a->is_prepared = a->world && a->user.prepare(a->user.context, a->world, a->cause == OTHER_WORLD, &a->err);
    a->is_over = true;
}

static void free_attempt(attempt *a) {
    if (!a)
        return;
    lv_thread_join(a->thread);
    if (a->world)
        a->user.adopt(a->user.context, NULL, &a->err);
    lv_world_close(a->world);
    lv_inputs_free(&a->inputs);
    lv_paths_free(&a->held);
    lv_mutex_free(a->lock);
    free(a->path);
    free(a);
}

// False when memory ran out.
static bool begin_attempt(lv_hot_reload *hot_reload, const char *path, cause why, const lv_open_options *options) {
    attempt *a = malloc(sizeof *a);
    if (a)
        *a = (attempt){.path = lv_text_copy(path),
                       .cause = why,
                       .options = *options,
                       .user = hot_reload->user,
                       .lock = lv_mutex_new()};
    if (!a || !a->path || !a->lock) {
        free_attempt(a);
        return false;
    }
    a->options.inputs = NULL;
    hot_reload->attempt = a;
    a->thread = lv_thread_start(run_attempt, a);
    if (!a->thread)
        run_attempt(a);
    return true;
}

static bool begin_other_world(lv_hot_reload *hot_reload, const char *path) {
    return begin_attempt(hot_reload, path, OTHER_WORLD, &(lv_open_options){.log = hot_reload->options.log});
}

bool lv_hot_reload_begin(lv_hot_reload *hot_reload, lv_world *world, const char *path, const lv_open_options *options,
                         lv_hot_reload_client user, lv_error *err) {
    *hot_reload = (lv_hot_reload){
        .world = world, .path = lv_text_copy(path), .options = *options, .user = user, .inputs = *options->inputs};
    *options->inputs = (lv_inputs){0};
    hot_reload->options.inputs = NULL; // the caller's list may be gone by the next reload
    hot_reload->last_seen = lv_inputs_stamp_then(&hot_reload->inputs);
    return hot_reload->path || lv_out_of_memory(err);
}

void lv_hot_reload_end(lv_hot_reload *hot_reload) {
    free_attempt(hot_reload->attempt);
    lv_world_close(hot_reload->world);
    free_attempt(hot_reload->adopted);
    lv_inputs_free(&hot_reload->inputs);
    lv_inputs_free(&hot_reload->failed);
    free(hot_reload->path);
    free(hot_reload->next_path);
    *hot_reload = (lv_hot_reload){0};
}

void lv_hot_reload_poll(lv_hot_reload *hot_reload) {
    const lv_inputs *watched = hot_reload->fault.code ? &hot_reload->failed : &hot_reload->inputs;
    const lv_stamp before = hot_reload->last_seen;
    hot_reload->last_seen = lv_inputs_stamp_now(watched);
    if (!hot_reload->attempt && hot_reload->last_seen != lv_inputs_stamp_then(watched) &&
        hot_reload->last_seen == before)
        begin_attempt(hot_reload, hot_reload->path, CHANGED_FILES, &hot_reload->options); // or else at the next poll
}

bool lv_hot_reload_open(lv_hot_reload *hot_reload, const char *path, lv_error *err) {
    free(hot_reload->next_path);
    hot_reload->next_path = hot_reload->attempt ? lv_text_copy(path) : NULL;
    return (hot_reload->attempt ? hot_reload->next_path != NULL : begin_other_world(hot_reload, path)) ||
           lv_out_of_memory(err);
}

bool lv_hot_reload_reopen(lv_hot_reload *hot_reload, const lv_open_options *options, lv_error *err) {
    assert(!hot_reload->attempt);
    return begin_attempt(hot_reload, hot_reload->path, OTHER_OPTIONS, options) || lv_out_of_memory(err);
}

// Those that have been added since the world was opened.
static void watch_models(lv_hot_reload *hot_reload) {
    const lv_model_cache *model_cache = lv_assets_imports(lv_world_assets(hot_reload->world));
    for (size_t i = 0; i < model_cache->models.count; i++) {
        const lv_paths *files = &model_cache->models.items[i]->files;
        for (size_t k = 0; k < files->count; k++)
            if (!lv_inputs_find(&hot_reload->inputs, files->items[k]))
                lv_inputs_add(&hot_reload->inputs, files->items[k], lv_stamp_of(files->items[k]));
    }
}

void lv_hot_reload_note_saved(lv_hot_reload *hot_reload, lv_stamp before) {
    lv_input_file *scene = lv_inputs_find(&hot_reload->inputs, lv_scene_of(hot_reload->world)->path);
    if (scene && scene->stamp == before)
        scene->stamp = lv_stamp_of(scene->path);
    watch_models(hot_reload);
    lv_settings_reset(&hot_reload->options, hot_reload->options.changes.which);
    hot_reload->options.changes = (lv_setting_changes){0};
    if (hot_reload->attempt && hot_reload->attempt->cause != OTHER_WORLD)
        hot_reload->attempt->is_outdated = true;
}

const char *lv_hot_reload_opening(const lv_hot_reload *hot_reload) {
    return hot_reload->attempt ? hot_reload->attempt->path : NULL;
}

static bool check_none_broke(const lv_inputs *before, const lv_inputs *now, lv_error *err) {
    for (size_t i = 0; i < now->files.count; i++) {
        const lv_input_file *file = now->files.items[i], *earlier = lv_inputs_find(before, file->path);
        if (file->fault && earlier && earlier->stamp && !earlier->fault) {
            *err = *file->fault;
            return false;
        }
    }
    return true;
}

static void go_over(lv_hot_reload *hot_reload, attempt *a) {
    release_warnings(a);
    lv_world_close(hot_reload->world);
    free_attempt(hot_reload->adopted);
    lv_inputs_free(&hot_reload->inputs);
    lv_inputs_free(&hot_reload->failed);
    free(hot_reload->path);
    *hot_reload = (lv_hot_reload){.world = a->world,
                                  .path = a->path,
                                  .options = a->options,
                                  .user = hot_reload->user,
                                  .inputs = a->inputs,
                                  .adopted = a,
                                  .next_path = hot_reload->next_path};
    a->world = NULL;
    a->path = NULL;
    a->inputs = (lv_inputs){0};
}

// The attempt may have stopped short of some files, and any of them may be the one that is mended.
static void note_fault(lv_hot_reload *hot_reload, attempt *a) {
    for (size_t i = 0; i < hot_reload->inputs.files.count; i++)
        lv_inputs_add(&a->inputs, hot_reload->inputs.files.items[i]->path,
                      lv_stamp_of(hot_reload->inputs.files.items[i]->path));
    lv_inputs_free(&hot_reload->failed);
    hot_reload->failed = a->inputs;
    hot_reload->fault = a->err;
    a->inputs = (lv_inputs){0};
}

lv_reload_result lv_hot_reload_collect(lv_hot_reload *hot_reload, lv_error *err) {
    if (!hot_reload->attempt || !hot_reload->attempt->is_over)
        return LV_RELOAD_NONE;
    attempt *a = hot_reload->attempt;
    hot_reload->attempt = NULL;
    const bool ok = !a->is_outdated && a->is_prepared && check_none_broke(&hot_reload->inputs, &a->inputs, &a->err) &&
                    hot_reload->user.adopt(hot_reload->user.context, a->world, &a->err);
    const lv_reload_result news = a->is_outdated                     ? LV_RELOAD_NONE
                                  : a->cause != CHANGED_FILES && !ok ? LV_RELOAD_REFUSED
                                  : a->cause == OTHER_WORLD          ? LV_RELOAD_OPENED
                                                                     : LV_RELOAD_CHANGED;
    *err = a->err;
    if (ok) {
        go_over(hot_reload, a);
    } else {
        if (a->cause == CHANGED_FILES && !a->is_outdated)
            note_fault(hot_reload, a);
        free_attempt(a);
    }
    if (hot_reload->next_path)
        begin_other_world(hot_reload, hot_reload->next_path);
    free(hot_reload->next_path);
    hot_reload->next_path = NULL;
    return news;
}
