#include "scene/hot_reload.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/text.h"
#include "os/thread.h"

typedef enum cause { CHANGED_FILES, OTHER_OPTIONS, OTHER_WORLD } cause;

// It lives as long as its world, which keeps calling its log.
typedef struct lv_live_attempt {
    char *path;
    cause cause;
    lv_open_options options;
    lv_live_user user;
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
static bool begin_attempt(lv_live *live, const char *path, cause why, const lv_open_options *options) {
    attempt *a = malloc(sizeof *a);
    if (a)
        *a = (attempt){lv_text_copy(path), why, *options, live->user, .lock = lv_mutex_new()};
    if (!a || !a->path || !a->lock) {
        free_attempt(a);
        return false;
    }
    live->attempt = a;
    a->thread = lv_thread_start(run_attempt, a);
    if (!a->thread)
        run_attempt(a);
    return true;
}

static bool begin_other_world(lv_live *live, const char *path) {
    return begin_attempt(live, path, OTHER_WORLD, &(lv_open_options){.log = live->options.log});
}

bool lv_live_begin(lv_live *live, lv_world *world, const char *path, const lv_open_options *options, lv_live_user user,
                   lv_error *err) {
    *live = (lv_live){world, lv_text_copy(path), .options = *options, .user = user, .inputs = *options->inputs};
    *options->inputs = (lv_inputs){0};
    live->last_seen = lv_inputs_stamp_then(&live->inputs);
    return live->path || lv_out_of_memory(err);
}

void lv_live_end(lv_live *live) {
    free_attempt(live->attempt);
    lv_world_close(live->world);
    free_attempt(live->adopted);
    lv_inputs_free(&live->inputs);
    lv_inputs_free(&live->failed);
    free(live->path);
    free(live->next_path);
    *live = (lv_live){0};
}

void lv_live_poll(lv_live *live) {
    const lv_inputs *watched = live->fault.code ? &live->failed : &live->inputs;
    const lv_stamp before = live->last_seen;
    live->last_seen = lv_inputs_stamp_now(watched);
    if (!live->attempt && live->last_seen != lv_inputs_stamp_then(watched) && live->last_seen == before)
        begin_attempt(live, live->path, CHANGED_FILES, &live->options); // or else at the next poll
}

bool lv_live_open(lv_live *live, const char *path, lv_error *err) {
    free(live->next_path);
    live->next_path = live->attempt ? lv_text_copy(path) : NULL;
    return (live->attempt ? live->next_path != NULL : begin_other_world(live, path)) || lv_out_of_memory(err);
}

bool lv_live_reopen(lv_live *live, const lv_open_options *options, lv_error *err) {
    assert(!live->attempt);
    return begin_attempt(live, live->path, OTHER_OPTIONS, options) || lv_out_of_memory(err);
}

// Those that have been added since the world was opened.
static void watch_models(lv_live *live) {
    const lv_shelf *shelf = &lv_world_furnishings(live->world)->shelf;
    for (size_t i = 0; i < shelf->models.count; i++) {
        const lv_paths *files = &shelf->models.items[i]->files;
        for (size_t k = 0; k < files->count; k++)
            if (!lv_inputs_find(&live->inputs, files->items[k]))
                lv_inputs_note(&live->inputs, files->items[k], lv_stamp_of(files->items[k]));
    }
}

void lv_live_note_saved(lv_live *live, lv_stamp before) {
    lv_input_file *scene = lv_inputs_find(&live->inputs, lv_world_scene(live->world)->path);
    if (scene && scene->stamp == before)
        scene->stamp = lv_stamp_of(scene->path);
    watch_models(live);
    lv_settings_reset(&live->options, live->options.changes.which);
    live->options.changes = (lv_setting_changes){0};
    if (live->attempt && live->attempt->cause != OTHER_WORLD)
        live->attempt->is_outdated = true;
}

const char *lv_live_opening(const lv_live *live) {
    return live->attempt ? live->attempt->path : NULL;
}

bool lv_live_has_opened(const lv_live *live) {
    return live->attempt && live->attempt->is_over;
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

static void go_over(lv_live *live, attempt *a) {
    release_warnings(a);
    lv_world_close(live->world);
    free_attempt(live->adopted);
    lv_inputs_free(&live->inputs);
    lv_inputs_free(&live->failed);
    free(live->path);
    *live = (lv_live){a->world,
                      a->path,
                      .options = a->options,
                      .user = live->user,
                      .inputs = a->inputs,
                      .adopted = a,
                      .next_path = live->next_path};
    a->world = NULL;
    a->path = NULL;
    a->inputs = (lv_inputs){0};
}

// The attempt may have stopped short of some files, and any of them may be the one that is mended.
static void note_fault(lv_live *live, attempt *a) {
    for (size_t i = 0; i < live->inputs.files.count; i++)
        lv_inputs_note(&a->inputs, live->inputs.files.items[i]->path, lv_stamp_of(live->inputs.files.items[i]->path));
    lv_inputs_free(&live->failed);
    live->failed = a->inputs;
    live->fault = a->err;
    a->inputs = (lv_inputs){0};
}

lv_live_news lv_live_collect(lv_live *live, lv_error *err) {
    if (!lv_live_has_opened(live))
        return LV_NO_NEWS;
    attempt *a = live->attempt;
    live->attempt = NULL;
    const bool ok = !a->is_outdated && a->is_prepared && check_none_broke(&live->inputs, &a->inputs, &a->err) &&
                    live->user.adopt(live->user.context, a->world, &a->err);
    const lv_live_news news = a->is_outdated                     ? LV_NO_NEWS
                              : a->cause != CHANGED_FILES && !ok ? LV_REFUSED
                              : a->cause == OTHER_WORLD          ? LV_OPENED
                                                                 : LV_FOLLOWED;
    *err = a->err;
    if (ok) {
        go_over(live, a);
    } else {
        if (a->cause == CHANGED_FILES && !a->is_outdated)
            note_fault(live, a);
        free_attempt(a);
    }
    if (live->next_path)
        begin_other_world(live, live->next_path);
    free(live->next_path);
    live->next_path = NULL;
    return news;
}
