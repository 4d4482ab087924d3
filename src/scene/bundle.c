#include "scene/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "formats/image/save.h"
#include "formats/mosaic/names.h"
#include "scene/terrain_files.h"

// Moves `text` into the bundle's arena and frees the original. NULL text means that memory ran out.
static char *intern(lv_bundle *bundle, char *text, lv_error *err) {
    char *interned = text ? lv_arena_strdup(&bundle->arena, text) : NULL;
    free(text);
    if (!interned)
        lv_out_of_memory(err);
    return interned;
}

// Ignores letter case, because the copies may be taken to Windows or macOS, where such names are one file.
static uint64_t path_key(const char *target) {
    uint64_t key = 0;
    for (; *target; target++)
        key = lv_hash(key + (uint8_t)(*target >= 'A' && *target <= 'Z' ? *target - 'A' + 'a' : *target));
    return key;
}

static bool choose_files_folder(lv_bundle *bundle, const char *scene, lv_error *err) {
    const int stem = (int)(strlen(scene) - strlen(lv_path_extension(scene)));
    for (int attempt = 1; !bundle->files || !lv_output_is_clear(bundle->files, strlen(bundle->folder), false);
         attempt++) {
        bundle->files = intern(bundle,
                               attempt > 1 ? lv_text_format("%.*s-%d_files/", stem, scene, attempt)
                                           : lv_text_format("%.*s_files/", stem, scene),
                               err);
        if (!bundle->files)
            return false;
    }
    return true;
}

// Frees `path`. A NULL path means that memory ran out.
static bool put_path(lv_hashmap *map, char *path, void *value) {
    const bool ok = path && lv_hashmap_put(map, path_key(path), value);
    free(path);
    return ok;
}

static bool protect_inputs(lv_bundle *bundle, const lv_inputs *inputs) {
    bool ok = true;
    for (size_t i = 0; ok && i < inputs->files.count; i++)
        ok = put_path(&bundle->taken, lv_path_resolve(inputs->files.items[i]->path), bundle);
    return ok;
}

// Lists the files that the existing scene at `path` refers to. A file that is not a valid scene refers to none.
static bool find_replaceable(lv_bundle *bundle, const char *path) {
    lv_error ignored;
    lv_scene old = {0};
    lv_paths rasters = {0};
    lv_file *file = lv_file_open(path, &ignored);
    bool ok = true;
    if (file && lv_scene_read(file, NULL, (lv_log){0}, &old, &ignored)) {
        ok = lv_path_list_split(lv_scene_heightmap(&old), &rasters) &&
             (!old.options.texture || lv_path_list_split(old.options.texture, &rasters));
        for (int i = 0; ok && i < old.material_count; i++)
            ok = (!old.materials[i].texture || lv_paths_add(&rasters, lv_text_copy(old.materials[i].texture))) &&
                 (!old.materials[i].mask || lv_paths_add(&rasters, lv_text_copy(old.materials[i].mask)));
        for (size_t i = 0; ok && i < rasters.count; i++)
            ok = put_path(&bundle->replaceable, lv_path_absolute(rasters.items[i]), bundle);
        for (size_t i = 0; ok && i < lv_scene_instance_count(&old.objects); i++)
            ok = put_path(&bundle->replaceable, lv_path_join(bundle->folder, old.objects.items[i].model), bundle);
    }
    lv_file_close(file);
    lv_paths_free(&rasters);
    lv_scene_free(&old);
    return ok;
}

bool lv_bundle_open(lv_bundle *bundle, const char *scene, const lv_inputs *inputs, lv_allow_list *allowed,
                    lv_error *err) {
    *bundle = (lv_bundle){.allowed = allowed};
    const char *real = intern(bundle, lv_path_resolve(scene), err);
    bundle->folder = real ? intern(bundle, lv_path_folder(real), err) : NULL;
    if (!bundle->folder)
        return false;
    if (!lv_path_is_folder(bundle->folder))
        return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be written: its folder does not exist", scene);
    if (lv_path_is_link(real))
        return LV_FAIL(err, LV_ERROR_IO, "%s: cannot be written: it is a link that leads nowhere", scene);
    return choose_files_folder(bundle, real, err) &&
           ((protect_inputs(bundle, inputs) && find_replaceable(bundle, real)) || lv_out_of_memory(err));
}

void lv_bundle_free(lv_bundle *bundle) {
    lv_output_batch_end(&bundle->copies, false, NULL);
    lv_hashmap_free(&bundle->taken, NULL);
    lv_hashmap_free(&bundle->replaceable, NULL);
    lv_hashmap_free(&bundle->attempts, NULL);
    lv_arena_free(&bundle->arena);
}

const char *lv_bundle_refer(lv_bundle *bundle, const char *path, lv_error *err) {
    return intern(bundle, lv_path_refer(bundle->folder, path), err);
}

// The absolute path of a copy. When names clash, each later attempt uses a numbered subfolder.
static const char *target_of(lv_bundle *bundle, int attempt, const char *name, lv_error *err) {
    char *path = attempt > 1 ? lv_text_format("%s%d/%s", bundle->files, attempt, name)
                             : lv_text_format("%s%s", bundle->files, name);
    // Files on two drives have no folder in common, so each drive letter becomes a folder.
    if (path && LV_HAS_DRIVES && *name && name[1] == ':')
        path[strlen(path) - strlen(name) + 1] = '_';
    return intern(bundle, path, err);
}

static bool has_copied(const lv_bundle *bundle, const char *source, const char *target) {
    const char *owner = lv_hashmap_get(&bundle->taken, path_key(target));
    return owner && owner != (const char *)bundle && strcmp(owner, source) == 0;
}

// Existing files that must keep their relative layout: their absolute paths, and the length of their common folder.
typedef struct file_group {
    LV_ARRAY(char *) paths;
    size_t prefix_length;
    bool is_inside;
    bool has_links; // symbolic links join them, so copies would not find each other
} file_group;

// The path at which the first file, from its real folder, would find `path` if there were no symbolic links on the way.
static char *logical_path(const char *first, const char *path) {
    const size_t length = (size_t)(lv_path_name(first) - first);
    if (strncmp(first, path, length) != 0)
        return lv_path_absolute(path);
    char *folder = lv_path_folder(first), *real = folder ? lv_path_resolve(folder) : NULL;
    char *logical = real ? lv_path_join(real, path + length) : NULL;
    if (logical)
        lv_path_collapse(logical);
    free(folder);
    free(real);
    return logical;
}

static bool collect_group(lv_bundle *bundle, const lv_paths *paths, file_group *group, lv_error *err) {
    for (size_t i = 0; i < paths->count; i++) {
        if (!lv_path_exists(paths->items[i]) || lv_path_is_folder(paths->items[i]))
            continue;
        char *path = intern(bundle, logical_path(paths->items[0], paths->items[i]), err);
        if (!path || !(LV_PUSH(&group->paths, path) || lv_out_of_memory(err)))
            return false;
        size_t shared = 0;
        for (size_t at = 0; path[at] && path[at] == group->paths.items[0][at]; at++)
            shared = path[at] == '/' ? at + 1 : shared;
        group->prefix_length = shared < group->prefix_length ? shared : group->prefix_length;
        group->is_inside &= lv_path_within(bundle->folder, path) != NULL;
        group->has_links |= !lv_path_same_file(path, paths->items[i]);
    }
    return true;
}

// Returns the first attempt number at which no copy would overwrite an unrelated file. Zero on failure.
static int find_free_folder(lv_bundle *bundle, const file_group *group, lv_error *err) {
    const uint64_t name = path_key(group->paths.items[0] + group->prefix_length);
    const int last = (int)(intptr_t)lv_hashmap_get(&bundle->attempts, name);
    for (int attempt = last ? last : 1;; attempt++) {
        bool is_free = true, may_replace = false;
        for (size_t i = 0; is_free && i < group->paths.count; i++) {
            const char *target = target_of(bundle, attempt, group->paths.items[i] + group->prefix_length, err);
            if (!target)
                return 0;
            may_replace |= i == 0 && lv_hashmap_get(&bundle->replaceable, path_key(target));
            is_free = has_copied(bundle, group->paths.items[i], target) ||
                      (!lv_hashmap_get(&bundle->taken, path_key(target)) &&
                       lv_output_is_clear(target, strlen(bundle->folder), may_replace));
        }
        if (is_free)
            return lv_hashmap_put(&bundle->attempts, name, (void *)(intptr_t)attempt) || lv_out_of_memory(err) ? attempt
                                                                                                               : 0;
    }
}

static bool copy_file(lv_bundle *bundle, char *source, const char *target, lv_error *err) {
    return has_copied(bundle, source, target) ||
           (lv_output_batch_make_folders(&bundle->copies, target, err) &&
            lv_output_batch_add_copy(&bundle->copies, source, target, err) &&
            (lv_hashmap_put(&bundle->taken, path_key(target), source) || lv_out_of_memory(err)));
}

// Sets the paths to write for the first `count` files.
static bool copy_group(lv_bundle *bundle, const file_group *group, size_t count, const char **written, lv_error *err) {
    const int attempt = find_free_folder(bundle, group, err);
    for (size_t i = group->paths.count; attempt && i--;) {
        const char *target = target_of(bundle, attempt, group->paths.items[i] + group->prefix_length, err);
        if (!target || !copy_file(bundle, group->paths.items[i], target, err))
            return false;
        if (i < count)
            written[i] = target + strlen(bundle->folder);
    }
    return attempt != 0;
}

// The folders of a web tile give its place, so its copy needs them too.
static void keep_web_folders(file_group *group) {
    const char *path = group->paths.items[0];
    size_t end = strlen(path);
    for (int slashes = 0; end && (slashes += path[end - 1] == '/') < 3;)
        end--;
    if (lv_tile_name_web(path, &(lv_tile_name){0}) && end < group->prefix_length)
        group->prefix_length = end;
}

bool lv_bundle_copy(lv_bundle *bundle, const lv_paths *paths, size_t count, const char **written, lv_error *err) {
    file_group group = {.prefix_length = SIZE_MAX, .is_inside = true};
    bool ok = collect_group(bundle, paths, &group, err), stays = false;
    for (size_t i = 0; i < count; i++) {
        stays |= !lv_path_exists(paths->items[i]) || lv_path_is_folder(paths->items[i]);
        written[i] = NULL;
    }
    if (ok && !(stays || group.is_inside || !lv_allow_list_allows_all(bundle->allowed, paths) || group.has_links)) {
        if (count > 1)
            keep_web_folders(&group);
        ok = copy_group(bundle, &group, count, written, err);
    }
    free(group.paths.items);
    return ok;
}

const char *lv_bundle_add(lv_bundle *bundle, const lv_paths *paths, lv_error *err) {
    const char *written;
    if (!lv_bundle_copy(bundle, paths, 1, &written, err))
        return NULL;
    return written ? written : lv_bundle_refer(bundle, paths->items[0], err);
}

const char *lv_bundle_add_raster(lv_bundle *bundle, const char *name, const lv_raster *raster, lv_error *err) {
    char *own = intern(bundle, lv_text_copy(name), err);
    const int attempt = own ? find_free_folder(bundle, &(file_group){.paths = {&own, 1}}, err) : 0;
    const char *target = attempt ? target_of(bundle, attempt, name, err) : NULL;
    return target && lv_output_batch_make_folders(&bundle->copies, target, err) &&
                   lv_save_add_grey_png(&bundle->copies, target, raster, err) &&
                   (lv_hashmap_put(&bundle->taken, path_key(target), own) || lv_out_of_memory(err))
               ? target + strlen(bundle->folder)
               : NULL;
}

bool lv_bundle_save(lv_bundle *bundle, const char *scene, lv_output_writer *writer, const void *content,
                    lv_error *err) {
    return lv_output_batch_end(&bundle->copies, lv_output_batch_add(&bundle->copies, scene, writer, content, err), err);
}
