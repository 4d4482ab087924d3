// What the process that reads a model file tells the program: a series of messages, each a header and then its bytes.
#pragma once

#include <stdio.h>

#include "model/model.h"
#include "os/inputs.h"

enum {
    LV_IMPORT_MAX_VERTICES = 1 << 24, // of one model, with a node that is used twice counted twice
    LV_IMPORT_MAX_INDICES = 3 * LV_IMPORT_MAX_VERTICES,
    LV_IMPORT_MAX_MATERIALS = 1 << 14,
    LV_IMPORT_MAX_DEPTH = 1000,   // of its tree of nodes
    LV_IMPORT_MAX_FILE = 1 << 30, // bytes
};

typedef enum lv_message_kind {
    LV_MESSAGE_FILE,     // a path that was looked for, and a NUL. `number` is its stamp
    LV_MESSAGE_IMAGE,    // the next embedded one: a file's bytes, or BGRA pixels with their width in `number`
    LV_MESSAGE_MATERIAL, // the next lv_import_material
    LV_MESSAGE_ORIGIN,   // lv_vec3, once and before any vertices: the point of the file that they are measured from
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
    uint32_t embedded; // which of the embedded ones, from 1; or 0
    uint32_t named_by; // which of the files that were read, from 1; or 0 if that is not known
    char path[1024];   // as the file writes it. "" for none
} lv_import_image;

typedef enum lv_import_alpha { LV_ALPHA_UNSAID, LV_ALPHA_IGNORED, LV_ALPHA_MASK, LV_ALPHA_BLEND } lv_import_alpha;

// Its colour and opacity are in the vertices. It has no bool, which a stray byte could make invalid.
typedef struct lv_import_material {
    lv_import_image colour, opacity, emissive;
    uint32_t alpha;          // an lv_import_alpha
    uint32_t wrap_u, wrap_v; // each an lv_wrap
    uint32_t is_two_sided, is_nearest;
    uint32_t is_added; // it is light from the triangles of another material, and is added to what they show
    lv_rgba emitted;
    float cutoff, glow;
    float transmission; // if it is above zero, `opacity` is one minus this times the red of that image
} lv_import_material;
