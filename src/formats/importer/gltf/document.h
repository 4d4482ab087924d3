// A glTF 2 file (.gltf or .glb): its JSON, and the bytes of its buffer views and URIs.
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
    lv_gltf_bytes chunk; // the BIN chunk of a .glb
    lv_hashmap decoded;  // cache of lv_gltf_bytes, by the address of the JSON that describes them
    lv_arena arena;
} lv_gltf_document;

// Succeeds with `root` NULL for glTF 1 or a file of another format. The caller closes the document even on failure.
bool lv_gltf_open(lv_gltf_document *document, const lv_import_file *file, lv_import_files *files, lv_error *err);
void lv_gltf_close(lv_gltf_document *document);

// Jansson returns NULL for a member of NULL, so these getters may be chained.
static inline json_t *lv_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

static inline double lv_gltf_number(const json_t *object, const char *key, double otherwise) {
    return json_is_number(json_object_get(object, key)) ? json_number_value(json_object_get(object, key)) : otherwise;
}

// Returns "" if the member is absent or not a string.
static inline const char *lv_gltf_string(const json_t *object, const char *key) {
    return json_is_string(json_object_get(object, key)) ? json_string_value(json_object_get(object, key)) : "";
}

// Reads up to `count` numbers of an array. Any that the array lacks keep their values.
void lv_gltf_numbers(const json_t *object, const char *key, double *numbers, size_t count);

// Reads a count, length or offset. An absent member is zero. An invalid one is larger than any file, so it fails the
// caller's range check.
size_t lv_gltf_size(const json_t *object, const char *key);

// Returns the item at `index` in a top-level array, such as "meshes". NULL on failure.
json_t *lv_gltf_item(const lv_gltf_document *document, const char *list, const json_t *index, lv_error *err);

// Returns the bytes of a buffer view, after any meshopt decompression. The document owns them.
bool lv_gltf_buffer_view(lv_gltf_document *document, const json_t *index, lv_gltf_bytes *bytes, lv_error *err);

bool lv_gltf_is_data_uri(const char *uri);
// Decodes a base64 data URI. The document owns the bytes.
bool lv_gltf_decode_data_uri(lv_gltf_document *document, const char *data_uri, lv_gltf_bytes *bytes, lv_error *err);
