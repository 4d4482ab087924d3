#include "world/live.h"

#include <stdlib.h>

#include "base/text.h"

// A world keeps its log, so this goes on being called after the attempt is over.
static void hold_warning(void *user, const char *message) {
    const lv_live *live = user;
    if (!live->held || !lv_paths_add(live->held, lv_text_copy(message)))
        lv_warn(live->options.log, "%s", message);
}

bool lv_live_begin(lv_live *live, lv_world *world, const char *path, const lv_open_options *options,
                   lv_live_adopter *adopt, void *context, lv_error *err) {
    *live = (lv_live){world,          lv_text_copy(path), .options = *options,
                      .adopt = adopt, .context = context, .inputs = *options->inputs};
    *options->inputs = (lv_inputs){0};
    live->last_seen = lv_inputs_stamp_then(&live->inputs);
    return live->path || lv_out_of_memory(err);
}

void lv_live_end(lv_live *live) {
    lv_world_close(live->world);
    lv_inputs_free(&live->inputs);
    lv_inputs_free(&live->failed);
    free(live->path);
    *live = (lv_live){0};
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

// On success the world has taken over the inputs.
static bool attempt(lv_live *live, const char *path, lv_open_options options, lv_inputs *inputs, lv_error *err) {
    lv_paths warnings = {0};
    options.log = (lv_log){hold_warning, live};
    options.inputs = inputs;
    live->held = &warnings;
    lv_world *world = lv_world_open(path, &options, err);
    live->held = NULL;
    const bool ok = world && check_none_broke(&live->inputs, inputs, err) && live->adopt(live->context, world, err);
    for (size_t i = 0; ok && i < warnings.count; i++)
        lv_warn(live->options.log, "%s", warnings.items[i]);
    lv_paths_free(&warnings);
    lv_world_close(ok ? live->world : world);
    if (!ok)
        return false;
    lv_inputs_free(&live->inputs);
    lv_inputs_free(&live->failed);
    live->world = world;
    live->inputs = *inputs;
    live->fault.code = LV_OK;
    return true;
}

bool lv_live_poll(lv_live *live) {
    const lv_inputs *watched = live->fault.code ? &live->failed : &live->inputs;
    const lv_stamp before = live->last_seen;
    live->last_seen = lv_inputs_stamp_now(watched);
    if (live->last_seen == lv_inputs_stamp_then(watched) || live->last_seen != before)
        return false;
    lv_inputs inputs = {0};
    lv_error err;
    if (!attempt(live, live->path, live->options, &inputs, &err)) {
        // The attempt may have stopped short of some files, and any of them may be the one that is mended.
        for (size_t i = 0; i < live->inputs.files.count; i++)
            lv_inputs_note(&inputs, live->inputs.files.items[i]->path, lv_stamp_of(live->inputs.files.items[i]->path));
        lv_inputs_free(&live->failed);
        live->failed = inputs;
        live->fault = err;
    }
    return true;
}

bool lv_live_open(lv_live *live, const char *path, lv_error *err) {
    const lv_open_options plain = {.log = live->options.log};
    lv_inputs inputs = {0};
    char *own = lv_text_copy(path);
    if (!(own ? attempt(live, path, plain, &inputs, err) : lv_out_of_memory(err))) {
        lv_inputs_free(&inputs);
        free(own);
        return false;
    }
    free(live->path);
    live->path = own;
    live->options = plain;
    return true;
}
