#include "formats/importer/job.h"

#include <string.h>

#include "formats/importer/assimp/reader.h"
#include "formats/importer/gltf/scene.h"

// Chooses the reader for a file.
static bool read_model(const char *path, bool is_z_up, lv_import_files *files, lv_sender *sender, lv_error *err) {
    const lv_import_file *file = lv_import_files_load(files, path, err);
    if (!file)
        return false;
    const lv_affine to_z_up = {{{1, 0, 0}, {0, is_z_up, !is_z_up}, {0, -!is_z_up, is_z_up}}};
    lv_gltf_document document;
    const bool ok = lv_gltf_open(&document, file, files, err) &&
                    (document.root ? lv_gltf_send(&document, &to_z_up, sender, err)
                                   : lv_assimp_send(path, is_z_up, &to_z_up, files, sender, err));
    lv_gltf_close(&document);
    return ok && (sender->indices_sent || LV_FAIL(err, LV_ERROR_CORRUPT, "has no triangles"));
}

void lv_import_job(const void *request, size_t size, lv_resource_limits *limits, FILE *out) {
    const char *bytes = request;
    lv_import_files files = {.limits = limits, .out = out};
    lv_sender sender = lv_sender_make(out);
    lv_error err = {LV_ERROR_USAGE, "the request to the model importer is malformed"};
    if (size > 1 && !bytes[size - 1] && read_model(bytes + 1, bytes[0] == 'z', &files, &sender, &err))
        lv_message_send(out, LV_MESSAGE_END, 0, NULL, 0);
    else
        lv_message_send(out, LV_MESSAGE_FAILURE, err.code, err.message, strlen(err.message) + 1);
    lv_sender_free(&sender);
    lv_import_files_free(&files);
}
