#include "formats/server/files.h"

#include <stdlib.h>

#include "core/hash.h"
#include "core/text.h"
#include "formats/server/content.h"
#include "formats/server/readers.h"
#include "os/system.h"

typedef struct walk {
    lv_inputs *inputs;
    lv_paths *files;
    lv_hashmap visited; // folders, which links may lead back to
    lv_error *err;
} walk;

static bool add_folder(walk *w, const char *folder, int depth) {
    lv_file_status status;
    if (!lv_system_stat(folder, &status) || status.kind != LV_FILE_FOLDER)
        return true;
    const uint64_t identity = lv_hash(status.volume) + status.inode;
    if (lv_hashmap_get(&w->visited, identity))
        return true;
    if (depth > LV_MAX_CONTENT_DEPTH || w->files->count > LV_MAX_CONTENT_FILES)
        return LV_FAIL(w->err, LV_ERROR_LIMIT, "%s: is past the limit of %d files, or of %d folders deep", folder,
                       LV_MAX_CONTENT_FILES, LV_MAX_CONTENT_DEPTH);
    lv_paths entries = {0};
    bool ok = ((lv_hashmap_add_key(&w->visited, identity) && lv_inputs_add_folder(w->inputs, folder)) ||
               lv_out_of_memory(w->err)) &&
              lv_folder_list(folder, &entries, w->err);
    for (size_t i = 0; ok && i < entries.count; i++) {
        char *path = entries.items[i];
        if (*lv_path_name(path) == '.')
            continue;
        if (lv_path_has_extension(path, ".sql .json")) {
            entries.items[i] = NULL;
            ok = lv_paths_add(w->files, path) || lv_out_of_memory(w->err);
        } else {
            ok = add_folder(w, path, depth + 1);
        }
    }
    lv_paths_free(&entries);
    return ok;
}

bool lv_server_find_files(const char *path, lv_inputs *inputs, lv_paths *files, lv_error *err) {
    if (!lv_path_is_folder(path))
        return lv_paths_add(files, lv_text_copy(path)) || lv_out_of_memory(err);
    walk w = {inputs, files, .err = err};
    const bool ok = add_folder(&w, path, 0);
    lv_hashmap_free(&w.visited, NULL);
    return ok;
}

// JSON that has the keys of content counts even if it is damaged, so that loading it gives the right error.
static bool is_content_file(const char *path) {
    if (!lv_path_has_extension(path, ".json"))
        return lv_path_has_extension(path, ".sql");
    lv_journal journal = {0};
    lv_error err;
    lv_file *file = lv_file_open(path, &err);
    const bool is_content =
        file && (lv_server_read_json(file, NULL, &journal, &err) ? journal.count > 0 : err.code != LV_ERROR_WRONG_KIND);
    lv_file_close(file);
    free(journal.items);
    return is_content;
}

static bool has_content(const char *path, int depth) {
    if (!lv_path_is_folder(path))
        return is_content_file(path);
    lv_paths entries = {0};
    lv_error ignored;
    bool has_dats = false, found = false;
    lv_folder_list(path, &entries, &ignored);
    for (size_t i = 0; !depth && i < entries.count; i++)
        has_dats |= lv_path_has_extension(entries.items[i], ".dat");
    for (size_t i = 0; !has_dats && !found && depth < LV_MAX_CONTENT_DEPTH && i < entries.count; i++)
        found = *lv_path_name(entries.items[i]) != '.' && !lv_path_is_link(entries.items[i]) &&
                has_content(entries.items[i], depth + 1);
    lv_paths_free(&entries);
    return found;
}

bool lv_is_server_content(const char *path) {
    return has_content(path, 0);
}
