#include "scene/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "formats/image/save.h"
#include "scene/scene.h"

// Takes over text that may be NULL, and gives the bundle's copy.
static char *keep(lv_bundle *b, char *text, lv_error *err) {
    char *kept = text ? lv_arena_text(&b->arena, text) : NULL;
    free(text);
    if (!kept)
        lv_out_of_memory(err);
    return kept;
}

// Names that differ only in letter case are one file on Windows and macOS, where the copies may be taken.
static uint64_t key_of(const char *target) {
    uint64_t key = 0;
    for (; *target; target++)
        key = lv_hash(key + (uint8_t)(*target >= 'A' && *target <= 'Z' ? *target - 'A' + 'a' : *target));
    return key;
}

static bool choose_files_folder(lv_bundle *b, const char *scene, lv_error *err) {
    const int stem = (int)(strlen(scene) - strlen(lv_path_extension(scene)));
    for (int attempt = 1; !b->files || !lv_output_is_clear(b->files, strlen(b->folder), false); attempt++) {
        b->files = keep(b,
                        attempt > 1 ? lv_text_format("%.*s-%d_files/", stem, scene, attempt)
                                    : lv_text_format("%.*s_files/", stem, scene),
                        err);
        if (!b->files)
            return false;
    }
    return true;
}

// Takes over a path that may be NULL.
static bool mark(lv_hashmap *map, char *path, void *value) {
    const bool ok = path && lv_hashmap_put(map, key_of(path), value);
    free(path);
    return ok;
}

static bool guard_inputs(lv_bundle *b, const lv_inputs *inputs) {
    bool ok = true;
    for (size_t i = 0; ok && i < inputs->files.count; i++)
        ok = mark(&b->taken, lv_path_resolve(inputs->files.items[i]->path), b);
    return ok;
}

// What is no scene names nothing.
static bool note_replaceable(lv_bundle *b, const char *path) {
    lv_error ignored;
    lv_scene old = {0};
    lv_file *file = lv_file_open(path, &ignored);
    bool ok = true;
    if (file && lv_scene_read(file, NULL, (lv_log){0}, &old, &ignored)) {
        ok = mark(&b->replaceable, lv_path_absolute(old.terrain), b) &&
             (!old.options.texture || mark(&b->replaceable, lv_path_absolute(old.options.texture), b));
        for (size_t i = 0; ok && i < old.objects.count; i++)
            ok = mark(&b->replaceable, lv_path_join(b->folder, old.objects.items[i].model), b);
    }
    lv_file_close(file);
    lv_scene_free(&old);
    return ok;
}

bool lv_bundle_open(lv_bundle *b, const char *scene, const lv_inputs *inputs, lv_allow_list *allowed, lv_error *err) {
    *b = (lv_bundle){.allowed = allowed};
    const char *real = keep(b, lv_path_resolve(scene), err);
    b->folder = real ? keep(b, lv_path_folder(real), err) : NULL;
    if (!b->folder)
        return false;
    if (!lv_path_is_folder(b->folder))
        return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be written: its folder does not exist", scene);
    if (lv_path_is_link(real))
        return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be written: it is a link that leads nowhere", scene);
    return choose_files_folder(b, real, err) &&
           ((guard_inputs(b, inputs) && note_replaceable(b, real)) || lv_out_of_memory(err));
}

void lv_bundle_free(lv_bundle *b) {
    lv_output_batch_end(&b->copies, false, NULL);
    lv_hashmap_free(&b->taken, NULL);
    lv_hashmap_free(&b->replaceable, NULL);
    lv_hashmap_free(&b->attempts, NULL);
    lv_arena_free(&b->arena);
}

const char *lv_bundle_refer(lv_bundle *b, const char *path, lv_error *err) {
    return keep(b, lv_path_refer(b->folder, path), err);
}

// The absolute path of a copy. Where names clash, each later attempt has a numbered folder of its own.
static const char *target_of(lv_bundle *b, int attempt, const char *name, lv_error *err) {
    char *path =
        attempt > 1 ? lv_text_format("%s%d/%s", b->files, attempt, name) : lv_text_format("%s%s", b->files, name);
    // Files on two drives have no folder in common, so each drive's letter becomes one.
    if (path && LV_HAS_DRIVES && *name && name[1] == ':')
        path[strlen(path) - strlen(name) + 1] = '_';
    return keep(b, path, err);
}

static bool has_copied(const lv_bundle *b, const char *source, const char *target) {
    const char *owner = lv_hashmap_get(&b->taken, key_of(target));
    return owner && owner != (const char *)b && strcmp(owner, source) == 0;
}

// Absolute paths that are all there, and how long the folder is that they have in common.
typedef struct family {
    LV_ARRAY(char *) paths;
    size_t common;
    bool is_inside;
    bool is_tangled; // by links, so that copies would not find each other
} family;

// Where the first file, in its real folder, would find this one if there were no links on the way.
static char *lay_out(const char *first, const char *path) {
    const size_t length = (size_t)(lv_path_name(first) - first);
    if (strncmp(first, path, length) != 0)
        return lv_path_absolute(path);
    char *folder = lv_path_folder(first), *real = folder ? lv_path_resolve(folder) : NULL;
    char *laid = real ? lv_path_join(real, path + length) : NULL;
    if (laid)
        lv_path_collapse(laid);
    free(folder);
    free(real);
    return laid;
}

static bool gather(lv_bundle *b, const lv_paths *paths, family *f, lv_error *err) {
    for (size_t i = 0; i < paths->count; i++) {
        if (!lv_path_exists(paths->items[i]) || lv_path_is_folder(paths->items[i]))
            continue;
        char *path = keep(b, lay_out(paths->items[0], paths->items[i]), err);
        if (!path || !(LV_PUSH(&f->paths, path) || lv_out_of_memory(err)))
            return false;
        size_t shared = 0;
        for (size_t at = 0; path[at] && path[at] == f->paths.items[0][at]; at++)
            shared = path[at] == '/' ? at + 1 : shared;
        f->common = shared < f->common ? shared : f->common;
        f->is_inside &= lv_path_within(b->folder, path) != NULL;
        f->is_tangled |= !lv_path_same_file(path, paths->items[i]);
    }
    return true;
}

// The first attempt at which none of them would replace another's file. Zero on failure.
static int find_room(lv_bundle *b, const family *f, lv_error *err) {
    const uint64_t name = key_of(f->paths.items[0] + f->common);
    const int last = (int)(intptr_t)lv_hashmap_get(&b->attempts, name);
    for (int attempt = last ? last : 1;; attempt++) {
        bool is_free = true, may_replace = false;
        for (size_t i = 0; is_free && i < f->paths.count; i++) {
            const char *target = target_of(b, attempt, f->paths.items[i] + f->common, err);
            if (!target)
                return 0;
            may_replace |= i == 0 && lv_hashmap_get(&b->replaceable, key_of(target));
            is_free = has_copied(b, f->paths.items[i], target) ||
                      (!lv_hashmap_get(&b->taken, key_of(target)) &&
                       lv_output_is_clear(target, strlen(b->folder), may_replace));
        }
        if (is_free)
            return lv_hashmap_put(&b->attempts, name, (void *)(intptr_t)attempt) || lv_out_of_memory(err) ? attempt : 0;
    }
}

static bool copy(lv_bundle *b, char *source, const char *target, lv_error *err) {
    return has_copied(b, source, target) ||
           (lv_output_batch_make_folders(&b->copies, target, err) &&
            lv_output_batch_add_copy(&b->copies, source, target, err) &&
            (lv_hashmap_put(&b->taken, key_of(target), source) || lv_out_of_memory(err)));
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

const char *lv_bundle_add(lv_bundle *b, const lv_paths *paths, lv_error *err) {
    family f = {.common = SIZE_MAX, .is_inside = true};
    const char *first = paths->items[0], *result = NULL;
    if (gather(b, paths, &f, err)) {
        const bool stays = !lv_path_exists(first) || lv_path_is_folder(first) || f.is_inside ||
                           !lv_allow_list_allows_all(b->allowed, paths) || f.is_tangled;
        result = stays ? lv_bundle_refer(b, first, err) : copy_family(b, &f, err);
    }
    free(f.paths.items);
    return result;
}

const char *lv_bundle_add_raster(lv_bundle *b, const char *name, const lv_raster *raster, lv_error *err) {
    char *own = keep(b, lv_text_copy(name), err);
    const int attempt = own ? find_room(b, &(family){.paths = {&own, 1}}, err) : 0;
    const char *target = attempt ? target_of(b, attempt, name, err) : NULL;
    return target && lv_output_batch_make_folders(&b->copies, target, err) &&
                   lv_save_add_grey_png(&b->copies, target, raster, err) &&
                   (lv_hashmap_put(&b->taken, key_of(target), own) || lv_out_of_memory(err))
               ? target + strlen(b->folder)
               : NULL;
}

bool lv_bundle_save(lv_bundle *b, const char *scene, lv_output_writer *writer, const void *content, lv_error *err) {
    return lv_output_batch_end(&b->copies, lv_output_batch_add(&b->copies, scene, writer, content, err), err);
}
