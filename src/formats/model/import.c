#include "formats/model/import.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"

#define MIN_RECENTRE_RADII 32 // a model stays recentred if it is more than this many radii from the file's origin

typedef struct receiver {
    lv_inputs *inputs;
    lv_import *import;
    lv_bytes message, vertices;
    lv_error failure; // reported by the importer
} receiver;

static bool fail_malformed(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_IO, "the model importer's reply is truncated or malformed");
}

// Reads one header and its payload, and puts a NUL after the payload.
static bool read_message(FILE *in, lv_message *header, lv_bytes *bytes, lv_error *err) {
    bytes->count = 0;
    if (fread(header, sizeof *header, 1, in) != 1 || header->size > LV_IMPORT_MAX_FILE_SIZE)
        return fail_malformed(err);
    if (!LV_RESERVE(bytes, (size_t)header->size + 1))
        return lv_out_of_memory(err);
    bytes->count = fread(bytes->items, 1, (size_t)header->size, in);
    bytes->items[bytes->count] = '\0';
    return bytes->count == header->size || fail_malformed(err);
}

static bool handle_file(receiver *r, lv_file_stamp stamp) {
    const char *path = r->message.items;
    return lv_inputs_add(r->inputs, path, stamp) &&
           lv_paths_add(stamp ? &r->import->found_files : &r->import->missing_files, lv_text_copy(path));
}

static bool handle_material(receiver *r, lv_error *err) {
    lv_import_material material;
    if (r->message.count != sizeof material)
        return fail_malformed(err);
    memcpy(&material, r->message.items, sizeof material);
    const size_t last = sizeof material.colour.path - 1;
    material.colour.path[last] = material.opacity.path[last] = material.emissive.path[last] = '\0';
    if (material.wrap_u >= LV_WRAPS || material.wrap_v >= LV_WRAPS)
        return fail_malformed(err);
    return LV_PUSH(&r->import->materials, material) || lv_out_of_memory(err);
}

static bool handle_indices(receiver *r, uint64_t material, lv_error *err) {
    const uint32_t *indices = (const void *)r->message.items;
    const size_t count = r->message.count / sizeof *indices, vertex_count = r->vertices.count / sizeof(lv_vertex);
    bool is_valid = material < r->import->materials.count && count % 3 == 0;
    for (size_t i = 0; i < count; i++)
        is_valid &= indices[i] < vertex_count;
    if (!is_valid)
        return fail_malformed(err);
    lv_model_add_mesh(&r->import->model, &(lv_material){.texture = material}, (const void *)r->vertices.items,
                      vertex_count, indices, count);
    return !r->import->model.out_of_memory || lv_out_of_memory(err);
}

static bool handle_message(receiver *r, lv_message header, lv_error *err) {
    const lv_bytes bytes = r->message;
    switch (header.kind) {
    case LV_MESSAGE_FILE:
        return handle_file(r, header.number) || lv_out_of_memory(err);
    case LV_MESSAGE_IMAGE:
        if (!LV_PUSH(&r->import->images, (lv_embedded_image){bytes, header.number}))
            return lv_out_of_memory(err);
        r->message = (lv_bytes){0};
        return true;
    case LV_MESSAGE_MATERIAL:
        return handle_material(r, err);
    case LV_MESSAGE_VERTICES:
        r->message = r->vertices;
        r->vertices = bytes;
        return true;
    case LV_MESSAGE_INDICES:
        return handle_indices(r, header.number, err);
    case LV_MESSAGE_ORIGIN:
        if (bytes.count != sizeof r->import->origin)
            return fail_malformed(err);
        memcpy(&r->import->origin, bytes.items, bytes.count);
        return true;
    case LV_MESSAGE_WARNING:
        return lv_paths_add(&r->import->warnings, lv_text_copy(bytes.items)) || lv_out_of_memory(err);
    default:
        return fail_malformed(err);
    }
}

static bool read_messages(void *context, FILE *in, lv_error *err) {
    receiver *r = context;
    lv_message header;
    while (read_message(in, &header, &r->message, err)) {
        if (header.kind == LV_MESSAGE_FAILURE)
            lv_error_set(&r->failure, header.number == LV_ERROR_LIMIT ? LV_ERROR_LIMIT : LV_ERROR_CORRUPT, "%s",
                         r->message.items);
        if (header.kind == LV_MESSAGE_END || header.kind == LV_MESSAGE_FAILURE)
            return true;
        if (!handle_message(r, header, err))
            return false;
    }
    return false;
}

// A request is 'z' or 'y' for the up axis, followed by the path and a NUL. An earlier file may have corrupted the
// process, so a crash is retried once, and a file is blamed only if it crashes a fresh process.
static bool request_import(lv_subprocess *importer, const char *path, bool is_z_up, receiver *r, lv_error *err) {
    char *request = lv_text_format("%c%s", is_z_up ? 'z' : 'y', path);
    if (!request)
        return lv_out_of_memory(err);
    const bool was_used = importer->child;
    bool ok = lv_subprocess_request(importer, request, strlen(request) + 1, read_messages, r, err);
    if (!ok && was_used && err->code == LV_ERROR_CORRUPT) {
        lv_import_free(r->import);
        ok = lv_subprocess_request(importer, request, strlen(request) + 1, read_messages, r, err);
    }
    free(request);
    if (ok)
        *err = r->failure;
    return ok && !r->failure.code;
}

// Undoes the importer's recentring for a model that is merely large in its own units, such as one in millimetres.
static void restore_origin_if_near(lv_import *import) {
    lv_model *model = &import->model;
    const lv_vec3 origin = import->origin;
    if (lv_vec3_length(origin) == 0 || lv_vec3_length(origin) > MIN_RECENTRE_RADII * lv_aabb_radius(model->bounds))
        return;
    for (lv_vertex *v = model->vertices.items; v < model->vertices.items + model->vertices.count; v++) {
        const lv_vec3 p = lv_vec3_add(lv_vertex_position(v), origin);
        memcpy(v->position, (float[]){(float)p.x, (float)p.y, (float)p.z}, sizeof v->position);
    }
    const lv_vec3 low = lv_vec3_add(model->bounds.min, origin), high = lv_vec3_add(model->bounds.max, origin);
    model->bounds =
        (lv_aabb){{(float)low.x, (float)low.y, (float)low.z}, {(float)high.x, (float)high.y, (float)high.z}};
    import->origin = (lv_vec3){0};
}

bool lv_import_read(lv_subprocess *importer, const char *path, bool is_z_up, lv_inputs *inputs, lv_import *import,
                    lv_error *err) {
    *import = (lv_import){0};
    lv_file *file = lv_inputs_open(inputs, path, err);
    if (!file)
        return false;
    const bool is_empty = !lv_file_size(file);
    lv_file_close(file);
    receiver r = {.inputs = inputs, .import = import};
    const bool ok = is_empty ? LV_FAIL(err, LV_ERROR_CORRUPT, "the file is empty")
                             : request_import(importer, path, is_z_up, &r, err);
    free(r.message.items);
    free(r.vertices.items);
    if (ok)
        restore_origin_if_near(import);
    else if (strncmp(err->message, path, strlen(path)) != 0)
        lv_error_prefix(err, "%s", path);
    return ok;
}

void lv_import_free(lv_import *import) {
    lv_model_free(&import->model);
    for (size_t i = 0; i < import->images.count; i++)
        free(import->images.items[i].bytes.items);
    free(import->images.items);
    free(import->materials.items);
    lv_paths_free(&import->found_files);
    lv_paths_free(&import->missing_files);
    lv_paths_free(&import->warnings);
    *import = (lv_import){0};
}
