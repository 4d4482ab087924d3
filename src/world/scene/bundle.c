#include "world/scene/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "picture/save.h"

// Takes over text that may be NULL, and gives the bundle's copy.
static char *keep(lv_bundle *b, char *text, lv_error *err) {
    char *kept = text ? lv_arena_text(&b->arena, text) : NULL;
    free(text);
    if (!kept)
        lv_out_of_memory(err);
    return kept;
}

bool lv_bundle_open(lv_bundle *b, const char *scene, const lv_inputs *inputs, lv_error *err) {
    *b = (lv_bundle){.inputs = inputs};
    const char *absolute = keep(b, lv_path_absolute(scene), err), *name = lv_path_name(scene);
    b->folder = absolute ? keep(b, lv_path_folder(absolute), err) : NULL;
    const size_t size = strlen(name) + sizeof "_files";
    char *files = malloc(size);
    if (files)
        snprintf(files, size, "%.*s_files", (int)(strlen(name) - strlen(lv_path_extension(name))), name);
    b->files = keep(b, files, err);
    return b->folder && b->files &&
           (lv_path_is_folder(b->folder) ||
            LV_FAIL(err, LV_ERROR_IO, "%s: cannot be written: its folder does not exist", scene));
}

void lv_bundle_free(lv_bundle *b) {
    lv_output_batch_end(&b->copies, false, NULL);
    lv_map_free(&b->taken, NULL);
    lv_arena_free(&b->arena);
}

const char *lv_bundle_refer(lv_bundle *b, const char *path, lv_error *err) {
    const char *absolute = keep(b, lv_path_absolute(path), err);
    const char *rest = absolute ? lv_path_within(b->folder, absolute) : NULL;
    return !rest ? absolute : *rest ? rest : ".";
}

// The absolute path of a copy. Where names clash, each later attempt has a numbered folder of its own.
static const char *target_of(lv_bundle *b, int attempt, const char *name, lv_error *err) {
    char number[16] = "";
    if (attempt > 1)
        snprintf(number, sizeof number, "%d/", attempt);
    const size_t size = strlen(b->folder) + strlen(b->files) + strlen(number) + strlen(name) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s%s/%s%s", b->folder, b->files, number, name);
    // Files on two drives have no folder in common, so each drive's letter becomes one.
    if (path && LV_HAS_DRIVES && *name && name[1] == ':')
        path[strlen(path) - strlen(name) + 1] = '_';
    return keep(b, path, err);
}

// Names that differ only in letter case are one file on Windows and macOS, where the copies may be taken.
static uint64_t key_of(const char *target) {
    uint64_t key = 0;
    for (; *target; target++)
        key = lv_hash(key + (uint8_t)(*target >= 'A' && *target <= 'Z' ? *target - 'A' + 'a' : *target));
    return key;
}

static bool is_free_for(const lv_bundle *b, const char *target, const char *source) {
    const char *owner = lv_map_get(&b->taken, key_of(target));
    return owner ? strcmp(owner, source) == 0 : !lv_inputs_include(b->inputs, target);
}

// Absolute paths that are all there, and how long the folder is that they have in common.
typedef struct family {
    LV_ARRAY(char *) paths;
    size_t common;
    bool is_inside;
} family;

static bool gather(lv_bundle *b, const char *const *paths, size_t count, family *f, lv_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (!lv_path_exists(paths[i]) || lv_path_is_folder(paths[i]))
            continue;
        char *path = keep(b, lv_path_absolute(paths[i]), err);
        if (!path || !(LV_PUSH(&f->paths, path) || lv_out_of_memory(err)))
            return false;
        size_t shared = 0;
        for (size_t at = 0; path[at] && path[at] == f->paths.items[0][at]; at++)
            shared = path[at] == '/' ? at + 1 : shared;
        f->common = shared < f->common ? shared : f->common;
        f->is_inside &= lv_path_within(b->folder, path) != NULL;
    }
    return true;
}

// The first attempt at which none of them would replace another's file. Zero on failure.
static int find_room(lv_bundle *b, const family *f, lv_error *err) {
    for (int attempt = 1;; attempt++) {
        bool is_free = true;
        for (size_t i = 0; is_free && i < f->paths.count; i++) {
            const char *target = target_of(b, attempt, f->paths.items[i] + f->common, err);
            if (!target)
                return 0;
            is_free = is_free_for(b, target, f->paths.items[i]);
        }
        if (is_free)
            return attempt;
    }
}

static bool copy(lv_bundle *b, char *source, const char *target, lv_error *err) {
    const char *owner = lv_map_get(&b->taken, key_of(target));
    return (owner && strcmp(owner, source) == 0) ||
           (lv_output_batch_make_folders(&b->copies, target, err) &&
            lv_output_batch_add_copy(&b->copies, source, target, err) &&
            (lv_map_put(&b->taken, key_of(target), source) || lv_out_of_memory(err)));
}

static const char *copy_family(lv_bundle *b, const family *f, lv_error *err) {
    const int attempt = find_room(b, f, err);
    const char *target = NULL;
    for (size_t i = f->paths.count; attempt && i--;) {
        target = target_of(b, attempt, f->paths.items[i] + f->common, err);
        if (!target || !copy(b, f->paths.items[i], target, err))
            return NULL;
    }
    return target ? target + strlen(b->folder) : NULL;
}

const char *lv_bundle_add(lv_bundle *b, const char *const *paths, size_t count, lv_error *err) {
    family f = {.common = SIZE_MAX, .is_inside = true};
    const bool is_there = lv_path_exists(paths[0]) && !lv_path_is_folder(paths[0]);
    const char *result = !gather(b, paths, count, &f, err) ? NULL
                         : f.is_inside || !is_there        ? lv_bundle_refer(b, paths[0], err)
                                                           : copy_family(b, &f, err);
    free(f.paths.items);
    return result;
}

const char *lv_bundle_add_raster(lv_bundle *b, const char *name, const lv_raster *raster, lv_error *err) {
    char *own = keep(b, lv_text_copy(name), err);
    const int attempt = own ? find_room(b, &(family){.paths = {&own, 1}}, err) : 0;
    const char *target = attempt ? target_of(b, attempt, name, err) : NULL;
    return target && lv_output_batch_make_folders(&b->copies, target, err) &&
                   lv_save_add_grey_png(&b->copies, target, raster, err) &&
                   (lv_map_put(&b->taken, key_of(target), own) || lv_out_of_memory(err))
               ? target + strlen(b->folder)
               : NULL;
}

bool lv_bundle_save(lv_bundle *b, const char *scene, lv_output_writer *writer, const void *content, lv_error *err) {
    return lv_output_batch_end(&b->copies, lv_output_batch_add(&b->copies, scene, writer, content, err), err);
}
