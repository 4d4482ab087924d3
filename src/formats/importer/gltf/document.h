// A glTF 2 file, binary or not: its JSON, and the bytes that its buffer views and URIs stand for.
#pragma once

#include <jansson.h>

#include "formats/importer/files.h"

typedef struct lv_gltf_bytes {
    const unsigned char *start;
    size_t size;
} lv_gltf_bytes;

typedef struct lv_gltf_document {
    json_t *root;
    const lv_import_file *file;
    lv_import_files *files;
    lv_gltf_bytes chunk; // the binary one
    lv_hashmap decoded;  // lv_gltf_bytes, by the address of the JSON that they were made from
    lv_arena arena;
} lv_gltf_document;

// Leaves `root` NULL for a file of another format, or of glTF 1. The caller closes it even on failure.
bool lv_gltf_open(lv_gltf_document *document, const lv_import_file *file, lv_import_files *files, lv_error *err);
void lv_gltf_close(lv_gltf_document *document);

// Jansson gives NULL for a member of NULL, so these may be chained.
static inline json_t *lv_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

static inline double lv_gltf_number(const json_t *object, const char *key, double otherwise) {
    return json_is_number(json_object_get(object, key)) ? json_number_value(json_object_get(object, key)) : otherwise;
}

// "" where there is none.
static inline const char *lv_gltf_text(const json_t *object, const char *key) {
    return json_is_string(json_object_get(object, key)) ? json_string_value(json_object_get(object, key)) : "";
}

// Those that are not there are left alone.
void lv_gltf_numbers(const json_t *object, const char *key, double *numbers, size_t count);

// A count, a length or an offset. One that is absent is zero, and one that is none is beyond any file.
size_t lv_gltf_size(const json_t *object, const char *key);

// The item of a top-level list, such as "meshes", that an index names. NULL on failure.
json_t *lv_gltf_item(const lv_gltf_document *document, const char *list, const json_t *index, lv_error *err);

// A buffer view, with any meshopt compression undone. It lasts as long as the document, as do the next one's bytes.
bool lv_gltf_view(lv_gltf_document *document, const json_t *index, lv_gltf_bytes *bytes, lv_error *err);

bool lv_gltf_is_data_uri(const char *uri);
bool lv_gltf_data(lv_gltf_document *document, const char *data_uri, lv_gltf_bytes *bytes, lv_error *err);
