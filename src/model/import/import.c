#include "model/import/import.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/import/assimp_reader.h"

typedef struct receiver {
    lv_inputs *inputs;
    lv_import *import;
    lv_bytes message, vertices;
} receiver;

// A request is one byte for `is_z_up`, and then the path with its NUL.
void lv_import_job(const void *request, size_t size, lv_allowance *allowance, FILE *out) {
    const char *bytes = request;
    if (size > 1 && !bytes[size - 1])
        lv_assimp_read(bytes + 1, bytes[0], allowance, out);
}

static bool fail_as_garbled(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_IO, "its reader's answer is cut short");
}

// A NUL follows the bytes.
static bool receive(FILE *in, lv_message *header, lv_bytes *bytes, lv_error *err) {
    bytes->count = 0;
    if (fread(header, sizeof *header, 1, in) != 1 || header->size > LV_IMPORT_MAX_FILE)
        return fail_as_garbled(err);
    if (!LV_RESERVE(bytes, (size_t)header->size + 1))
        return lv_out_of_memory(err);
    bytes->count = fread(bytes->items, 1, (size_t)header->size, in);
    bytes->items[bytes->count] = '\0';
    return bytes->count == header->size || fail_as_garbled(err);
}

static bool take_file(receiver *r, lv_stamp stamp) {
    const char *path = r->message.items;
    return lv_inputs_note(r->inputs, path, stamp) &&
           lv_paths_add(stamp ? &r->import->read : &r->import->absent, lv_text_copy(path));
}

static bool take_material(receiver *r, lv_error *err) {
    lv_import_material material;
    if (r->message.count != sizeof material)
        return fail_as_garbled(err);
    memcpy(&material, r->message.items, sizeof material);
    material.colour.path[sizeof material.colour.path - 1] = material.opacity.path[sizeof material.opacity.path - 1] =
        '\0';
    return LV_PUSH(&r->import->materials, material) || lv_out_of_memory(err);
}

static bool take_triangles(receiver *r, uint64_t material, lv_error *err) {
    const uint32_t *indices = (const void *)r->message.items;
    const size_t count = r->message.count / sizeof *indices, vertex_count = r->vertices.count / sizeof(lv_vertex);
    bool is_sound = material < r->import->materials.count && count % 3 == 0;
    for (size_t i = 0; i < count; i++)
        is_sound &= indices[i] < vertex_count;
    if (!is_sound)
        return fail_as_garbled(err);
    lv_model_add_mesh(&r->import->model, &(lv_material){.texture = material}, (const void *)r->vertices.items,
                      vertex_count, indices, count);
    return !r->import->model.out_of_memory || lv_out_of_memory(err);
}

static bool take_message(receiver *r, lv_message header, lv_error *err) {
    const lv_bytes bytes = r->message;
    switch (header.kind) {
    case LV_MESSAGE_FILE:
        return take_file(r, header.number) || lv_out_of_memory(err);
    case LV_MESSAGE_IMAGE:
        if (!LV_PUSH(&r->import->images, (lv_embedded_image){bytes, header.number}))
            return lv_out_of_memory(err);
        r->message = (lv_bytes){0};
        return true;
    case LV_MESSAGE_MATERIAL:
        return take_material(r, err);
    case LV_MESSAGE_VERTICES:
        r->message = r->vertices;
        r->vertices = bytes;
        return true;
    case LV_MESSAGE_INDICES:
        return take_triangles(r, header.number, err);
    case LV_MESSAGE_FAILURE:
        return LV_FAIL(err, header.number == LV_ERROR_LIMIT ? LV_ERROR_LIMIT : LV_ERROR_CORRUPT, "%s", bytes.items);
    default:
        return fail_as_garbled(err);
    }
}

static bool read_messages(void *context, FILE *in, lv_error *err) {
    receiver *r = context;
    lv_message header;
    while (receive(in, &header, &r->message, err)) {
        if (header.kind == LV_MESSAGE_END)
            return true;
        if (!take_message(r, header, err))
            return false;
    }
    return false;
}

static bool ask_assimp(const char *path, bool is_z_up, receiver *r, lv_error *err) {
    const size_t size = strlen(path) + 2;
    char *request = size <= LV_ISOLATE_MAX_REQUEST ? malloc(size) : NULL;
    if (!request)
        return lv_out_of_memory(err);
    request[0] = (char)is_z_up;
    memcpy(request + 1, path, size - 1);
    const bool ok = lv_isolate(lv_import_job, request, size, read_messages, r, err);
    free(request);
    return ok;
}

bool lv_import_read(const char *path, bool is_z_up, lv_inputs *inputs, lv_import *import, lv_error *err) {
    *import = (lv_import){0};
    lv_file *file = lv_inputs_open(inputs, path, err);
    if (!file)
        return false;
    const bool is_empty = !lv_file_size(file);
    lv_file_close(file);
    receiver r = {inputs, import};
    const bool ok = is_empty ? LV_FAIL(err, LV_ERROR_CORRUPT, "the file is empty") : ask_assimp(path, is_z_up, &r, err);
    free(r.message.items);
    free(r.vertices.items);
    if (!ok && strncmp(err->message, path, strlen(path)) != 0)
        lv_error_prefix(err, "%s", path);
    return ok;
}

void lv_import_free(lv_import *import) {
    lv_model_free(&import->model);
    for (size_t i = 0; i < import->images.count; i++)
        free(import->images.items[i].bytes.items);
    free(import->images.items);
    free(import->materials.items);
    lv_paths_free(&import->read);
    lv_paths_free(&import->absent);
    *import = (lv_import){0};
}
