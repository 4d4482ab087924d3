// The protocol from the importer subprocess to the program: a series of messages, each an lv_message header followed by
// `size` bytes of payload. Both ends are from the same build, so structs are sent as they are in memory.
#pragma once

#include <stdio.h>

#include "model/model.h"
#include "os/inputs.h"

enum {
    LV_IMPORT_MAX_VERTICES = 1 << 24, // of one model; a mesh counts once for each node that uses it
    LV_IMPORT_MAX_INDICES = 3 * LV_IMPORT_MAX_VERTICES,
    LV_IMPORT_MAX_MATERIALS = 1 << 14,
    LV_IMPORT_MAX_DEPTH = 1000,        // of the node hierarchy
    LV_IMPORT_MAX_FILE_SIZE = 1 << 30, // bytes
};

typedef enum lv_message_kind {
    LV_MESSAGE_FILE,     // a path that was looked for, and a NUL. `number` is its lv_file_stamp, or 0 if missing
    LV_MESSAGE_IMAGE,    // the next embedded image: a file, or BGRA pixels with their width in `number`
    LV_MESSAGE_MATERIAL, // the next lv_import_material
    LV_MESSAGE_ORIGIN,   // lv_vec3, once and before any vertices: the point that they are relative to
    LV_MESSAGE_VERTICES, // lv_vertex, in metres and Z up
    LV_MESSAGE_INDICES,  // uint32_t, into the last vertices. `number` is their material
    LV_MESSAGE_WARNING,  // text, and a NUL
    LV_MESSAGE_FAILURE,  // text, and a NUL. `number` is its code
    LV_MESSAGE_END,
} lv_message_kind;

typedef struct lv_message {
    uint64_t kind, number, size;
} lv_message;

static inline void lv_message_send(FILE *out, lv_message_kind kind, uint64_t number, const void *bytes, size_t size) {
    fwrite(&(lv_message){kind, number, size}, sizeof(lv_message), 1, out);
    if (size)
        fwrite(bytes, size, 1, out);
}

typedef struct lv_import_image {
    uint32_t embedded; // index of the embedded image, from 1; or 0 for an external file
    uint32_t referrer; // index in lv_import.found_files, from 1, of the file that names it; or 0 if unknown
    char path[1024];   // as the file writes it. "" for none
} lv_import_image;

typedef enum lv_import_alpha { LV_ALPHA_UNSPECIFIED, LV_ALPHA_IGNORED, LV_ALPHA_MASK, LV_ALPHA_BLEND } lv_import_alpha;

// The base colour and opacity factors are baked into the vertex colours. Flags are not bools, because a corrupt byte
// would make a bool invalid.
typedef struct lv_import_material {
    lv_import_image colour, opacity, emissive;
    uint32_t alpha;          // an lv_import_alpha
    uint32_t wrap_u, wrap_v; // each an lv_wrap
    uint32_t is_two_sided, is_nearest;
    uint32_t is_additive; // an emissive pass over a copy of another material's triangles
    lv_rgba emissive_colour;
    float cutoff, glow;
    float transmission; // if above zero, opacity is 1 - transmission * the red of the `opacity` image
} lv_import_material;
