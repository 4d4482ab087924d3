#include "formats/importer/gltf/document.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 }; // bytes

#define INVALID_SIZE ((size_t)LV_IMPORT_MAX_FILE_SIZE + 1)

static size_t u32_at(const unsigned char *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

static bool read_chunks(lv_gltf_bytes all, lv_gltf_bytes *json, lv_gltf_bytes *binary, lv_error *err) {
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= all.size && !binary->start;) {
        const unsigned char *header = all.start + at;
        const lv_gltf_bytes chunk = {header + CHUNK_HEADER, u32_at(header)};
        if (chunk.size > all.size - at - CHUNK_HEADER)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "truncated: the chunk at byte %zu runs past the end", at);
        if (at == GLB_HEADER)
            *json = chunk;
        else if (memcmp(header + 4, "BIN", 4) == 0)
            *binary = chunk;
        at += CHUNK_HEADER + chunk.size;
    }
    return true;
}

// Invalid UTF-8 is replaced instead of rejected, because it occurs in names, which do not affect the model. Some
// exporters pad the JSON with NULs.
static json_t *parse(lv_gltf_bytes json, lv_error *err) {
    char *text = calloc(json.size + 1, 1);
    if (!text) {
        lv_out_of_memory(err);
        return NULL;
    }
    if (json.size)
        memcpy(text, json.start, json.size);
    for (char *c = text + lv_text_valid_length(text); *c; c += lv_text_valid_length(c))
        *c = '?';
    json_error_t why;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &why);
    free(text);
    if (!root)
        lv_error_set(err, LV_ERROR_CORRUPT, "cannot be read as a model: line %d: %s", why.line, why.text);
    return root;
}

bool lv_gltf_open(lv_gltf_document *document, const lv_import_file *file, lv_import_files *files, lv_error *err) {
    *document = (lv_gltf_document){.file = file, .files = files};
    const lv_gltf_bytes all = {(const unsigned char *)file->bytes.items, file->bytes.count};
    const bool is_binary = all.size >= GLB_HEADER && memcmp(all.start, "glTF", 4) == 0;
    lv_gltf_bytes json = is_binary ? (lv_gltf_bytes){0} : all;
    if (is_binary ? u32_at(all.start + 4) == 1 : !lv_path_has_extension(file->path, ".gltf"))
        return true;
    json_t *root = !is_binary || read_chunks(all, &json, &document->chunk, err) ? parse(json, err) : NULL;
    const char *version = lv_gltf_string(json_object_get(root, "asset"), "version");
    if (*version == '2' || json_is_array(json_object_get(root, "meshes")))
        document->root = json_incref(root);
    json_decref(root);
    return root != NULL;
}

void lv_gltf_close(lv_gltf_document *document) {
    json_decref(document->root);
    lv_hashmap_free(&document->decoded, NULL);
    lv_arena_free(&document->arena);
}

void lv_gltf_numbers(const json_t *object, const char *key, double *numbers, size_t count) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < count && i < json_array_size(list); i++)
        numbers[i] = json_number_value(json_array_get(list, i));
}

static size_t size_of(const json_t *value) {
    const double number = json_number_value(value);
    const bool is_size =
        json_is_number(value) && number >= 0 && number <= LV_IMPORT_MAX_FILE_SIZE && number == floor(number);
    return is_size ? (size_t)number : INVALID_SIZE;
}

size_t lv_gltf_size(const json_t *object, const char *key) {
    return json_object_get(object, key) ? size_of(json_object_get(object, key)) : 0;
}

json_t *lv_gltf_item(const lv_gltf_document *document, const char *list, const json_t *index, lv_error *err) {
    json_t *item = json_array_get(json_object_get(document->root, list), size_of(index));
    if (json_is_object(item))
        return item;
    if (json_is_number(index))
        lv_error_set(err, LV_ERROR_CORRUPT, "refers to %s[%g], which does not exist", list, json_number_value(index));
    else
        lv_error_set(err, LV_ERROR_CORRUPT, "an index into its %s is missing or is not a number", list);
    return NULL;
}

bool lv_gltf_is_data_uri(const char *uri) {
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

bool lv_gltf_decode_data_uri(lv_gltf_document *document, const char *uri, lv_gltf_bytes *bytes, lv_error *err) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                      mark[] = ";base64,";
    const char *text = strstr(uri, mark);
    if (!text)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "has a data URI that is not base64");
    text += strlen(mark);
    unsigned char *data = lv_arena_alloc(&document->arena, strlen(text), 1);
    *bytes = (lv_gltf_bytes){data};
    for (unsigned bits = 0, bit_count = 0; data && *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "has a data URI with an invalid base64 character");
        bits = bits << 6 | (unsigned)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8)
            data[bytes->size++] = (unsigned char)(bits >> (bit_count -= 8));
    }
    return data || lv_out_of_memory(err);
}

// Some exporters do not percent-encode paths, so the URI is tried undecoded first.
static bool read_file(lv_gltf_document *document, const char *uri, lv_gltf_bytes *bytes, lv_error *err) {
    char *folder = lv_path_folder(document->file->path), *name = lv_text_copy(uri);
    char *path = folder ? lv_path_find(folder, uri) : NULL;
    if (path && name && !lv_path_exists(path)) {
        lv_path_decode_uri(name);
        free(path);
        path = lv_path_find(folder, name);
    }
    const lv_import_file *file =
        path || lv_out_of_memory(err) ? lv_import_files_load(document->files, path, err) : NULL;
    if (file)
        *bytes = (lv_gltf_bytes){(const unsigned char *)file->bytes.items, file->bytes.count};
    free(folder);
    free(name);
    free(path);
    return file != NULL;
}

static bool find_cached(const lv_gltf_document *document, const json_t *source, lv_gltf_bytes *bytes) {
    const lv_gltf_bytes *cached = lv_hashmap_get(&document->decoded, (uintptr_t)source);
    if (cached)
        *bytes = *cached;
    return cached != NULL;
}

static bool add_cached(lv_gltf_document *document, const json_t *source, const lv_gltf_bytes *bytes, lv_error *err) {
    lv_gltf_bytes *kept = lv_arena_copy(&document->arena, bytes, 1, sizeof *bytes);
    return (kept && lv_hashmap_put(&document->decoded, (uintptr_t)source, kept)) || lv_out_of_memory(err);
}

static bool read_buffer(lv_gltf_document *document, const json_t *buffer, lv_gltf_bytes *bytes, lv_error *err) {
    const char *uri = lv_gltf_string(buffer, "uri");
    *bytes = document->chunk;
    return !*uri || find_cached(document, buffer, bytes) ||
           ((lv_gltf_is_data_uri(uri) ? lv_gltf_decode_data_uri : read_file)(document, uri, bytes, err) &&
            add_cached(document, buffer, bytes, err));
}

// `view` is a buffer view or its meshopt extension, which has the same members.
static bool read_range(lv_gltf_document *document, const json_t *view, lv_gltf_bytes *bytes, lv_error *err) {
    const json_t *buffer = lv_gltf_item(document, "buffers", json_object_get(view, "buffer"), err);
    const size_t offset = lv_gltf_size(view, "byteOffset"), length = lv_gltf_size(view, "byteLength");
    if (!buffer || !read_buffer(document, buffer, bytes, err))
        return false;
    if (!bytes->start || offset + length > bytes->size)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "runs past the end of its buffer, which has %zu bytes", bytes->size);
    *bytes = (lv_gltf_bytes){bytes->start + offset, length};
    return true;
}

// The sizes are checked here because meshoptimizer would abort on invalid ones.
static bool decode_meshopt(const char *mode, const char *filter, void *to, size_t count, size_t stride,
                           lv_gltf_bytes from) {
    const bool is_index = stride == 2 || stride == 4;
    if (strcmp(mode, "TRIANGLES") == 0)
        return is_index && count % 3 == 0 && meshopt_decodeIndexBuffer(to, count, stride, from.start, from.size) == 0;
    if (strcmp(mode, "INDICES") == 0)
        return is_index && meshopt_decodeIndexSequence(to, count, stride, from.start, from.size) == 0;
    if (!stride || stride % 4 || stride > 256 ||
        meshopt_decodeVertexBuffer(to, count, stride, from.start, from.size) != 0)
        return false;
    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8)
        meshopt_decodeFilterOct(to, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(to, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0)
        meshopt_decodeFilterExp(to, count, stride);
    else
        return !*filter || strcmp(filter, "NONE") == 0;
    return true;
}

static bool read_meshopt(lv_gltf_document *document, const json_t *meshopt, lv_gltf_bytes *bytes, lv_error *err) {
    const size_t count = lv_gltf_size(meshopt, "count"), stride = lv_gltf_size(meshopt, "byteStride");
    if ((double)count * (double)stride > LV_IMPORT_MAX_FILE_SIZE)
        return LV_FAIL(err, LV_ERROR_LIMIT, "unpacks to more than the limit of %d MiB", LV_IMPORT_MAX_FILE_SIZE >> 20);
    unsigned char *data = lv_arena_alloc(&document->arena, count, stride);
    if (!(data || lv_out_of_memory(err)) || !read_range(document, meshopt, bytes, err))
        return false;
    if (!decode_meshopt(lv_gltf_string(meshopt, "mode"), lv_gltf_string(meshopt, "filter"), data, count, stride,
                        *bytes))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its meshopt data is damaged or has an unsupported version");
    *bytes = (lv_gltf_bytes){data, count * stride};
    return add_cached(document, meshopt, bytes, err);
}

bool lv_gltf_buffer_view(lv_gltf_document *document, const json_t *index, lv_gltf_bytes *bytes, lv_error *err) {
    const json_t *view = lv_gltf_item(document, "bufferViews", index, err),
                 *meshopt = lv_gltf_extension(view, "EXT_meshopt_compression");
    meshopt = meshopt ? meshopt : lv_gltf_extension(view, "KHR_meshopt_compression");
    if (view && (meshopt ? find_cached(document, meshopt, bytes) || read_meshopt(document, meshopt, bytes, err)
                         : read_range(document, view, bytes, err)))
        return true;
    if (view)
        lv_error_prefix(err, "bufferViews[%g]", json_number_value(index));
    return false;
}
