#include "os/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"

lv_input_file *lv_inputs_find(const lv_inputs *inputs, const char *path) {
    return !inputs ? NULL : lv_hashmap_get(&inputs->by_path, lv_text_hash(path));
}

bool lv_inputs_add(lv_inputs *inputs, const char *path, lv_file_stamp stamp) {
    if (!inputs || lv_inputs_find(inputs, path))
        return true;
    const size_t size = strlen(path) + 1;
    lv_input_file *file = malloc(sizeof *file + size);
    if (!file || !LV_PUSH(&inputs->files, file)) {
        free(file);
        return false;
    }
    *file = (lv_input_file){.stamp = stamp};
    memcpy(file->path, path, size);
    return lv_hashmap_put(&inputs->by_path, lv_text_hash(path), file);
}

bool lv_inputs_add_all(lv_inputs *inputs, const lv_paths *paths) {
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = lv_inputs_add(inputs, paths->items[i], lv_file_stamp_of(paths->items[i]));
    return ok;
}

bool lv_inputs_add_folder(lv_inputs *inputs, const char *path) {
    return !inputs ||
           (lv_inputs_add(inputs, path, lv_file_stamp_of(path)) && lv_paths_add(&inputs->folders, lv_text_copy(path)));
}

lv_file *lv_inputs_open(lv_inputs *inputs, const char *path, lv_error *err) {
    return lv_inputs_add(inputs, path, lv_file_stamp_of(path)) || lv_out_of_memory(err) ? lv_file_open(path, err)
                                                                                        : NULL;
}

bool lv_inputs_set_fault(lv_inputs *inputs, const char *path, const lv_error *error) {
    lv_input_file *file = lv_inputs_find(inputs, path);
    if (!file || !file->stamp || file->fault)
        return true;
    file->fault = malloc(sizeof *file->fault);
    if (file->fault)
        *file->fault = *error;
    return file->fault != NULL;
}

// Asking the system about each of 100,000 files takes most of a second. Among so many, only those are asked about that
// had the same stamp, or have the same name.
bool lv_inputs_include(const lv_inputs *inputs, const char *path) {
    enum { FEW_FILES = 4096 };
    const lv_file_stamp stamp = lv_file_stamp_of(path);
    for (size_t i = 0; stamp && i < inputs->files.count; i++) {
        const lv_input_file *file = inputs->files.items[i];
        const bool is_likely = inputs->files.count <= FEW_FILES || file->stamp == stamp ||
                               lv_text_equal_nocase(lv_path_name(path), lv_path_name(file->path));
        if (is_likely && lv_path_same_file(path, file->path))
            return true;
    }
    return false;
}

lv_file_stamp lv_inputs_recorded_stamp(const lv_inputs *inputs) {
    lv_file_stamp all = 0;
    for (size_t i = 0; i < inputs->files.count; i++)
        all = lv_hash(all + i + inputs->files.items[i]->stamp);
    return all;
}

bool lv_inputs_restamp(const lv_inputs *inputs, lv_stamp_sweep *sweep, size_t max, lv_file_stamp *stamp) {
    for (; sweep->done < inputs->files.count && max; sweep->done++, max--)
        sweep->partial =
            lv_hash(sweep->partial + sweep->done + lv_file_stamp_of(inputs->files.items[sweep->done]->path));
    if (sweep->done < inputs->files.count)
        return false;
    *stamp = sweep->partial;
    *sweep = (lv_stamp_sweep){0};
    return true;
}

void lv_inputs_free(lv_inputs *inputs) {
    for (size_t i = 0; i < inputs->files.count; i++) {
        free(inputs->files.items[i]->fault);
        free(inputs->files.items[i]);
    }
    free(inputs->files.items);
    lv_paths_free(&inputs->folders);
    lv_hashmap_free(&inputs->by_path, NULL);
    *inputs = (lv_inputs){0};
}
