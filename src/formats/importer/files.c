#include "formats/importer/files.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/encoding.h"

static void free_file(void *file) {
    if (file)
        free(((lv_import_file *)file)->bytes.items);
    free(file);
}

// Text is normalised because a byte-order mark would make assimp skip an OBJ's first line, which may be a vertex.
static bool read_bytes(const lv_file *source, lv_bytes *bytes, lv_error *err) {
    const bool is_text =
        lv_path_has_extension(lv_file_path(source), ".obj .mtl .gltf") && !lv_file_starts_with(source, "glTF", 4);
    return lv_file_load(source, LV_IMPORT_MAX_FILE_SIZE, bytes, err) &&
           (!is_text || lv_encoding_normalise(bytes, NULL, err));
}

lv_import_file *lv_import_files_load(lv_import_files *files, const char *path, lv_error *err) {
    lv_import_file *file = lv_hashmap_get(&files->by_path, lv_text_hash(path));
    if (file)
        return file;
    const lv_file_stamp stamp = lv_file_stamp_of(path);
    files->found += stamp != 0;
    lv_message_send(files->out, LV_MESSAGE_FILE, stamp, path, strlen(path) + 1);
    fflush(files->out); // so that the file is watched even if it is about to crash the reader
    lv_file *source = lv_file_open(path, err);
    if (!source)
        return NULL;
    lv_resource_limits_raise(files->limits, lv_file_size(source));
    file = calloc(1, sizeof *file + strlen(path) + 1);
    const bool ok = (file || lv_out_of_memory(err)) && read_bytes(source, &file->bytes, err) &&
                    (lv_hashmap_put(&files->by_path, lv_text_hash(path), file) || lv_out_of_memory(err));
    lv_file_close(source);
    if (!ok) {
        lv_error_prefix(err, "%s", path);
        free_file(file);
        return NULL;
    }
    file->number = files->found;
    memcpy(file->path, path, strlen(path) + 1);
    return file;
}

void lv_import_files_free(lv_import_files *files) {
    lv_hashmap_free(&files->by_path, free_file);
}
