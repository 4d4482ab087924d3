// Sends what a reader finds: images, materials, and one mesh after another.
//
//     lv_sender_material(s, &description, &material, err);
//     lv_sender_add_vertex(s, &vertex, err);  // for each
//     lv_sender_add_face(s, corners, 4, err); // for each
//     lv_sender_end_mesh(s, material, false, err);
#pragma once

#include "formats/importer/tessellate.h"
#include "formats/model/protocol.h"
#include "math/affine.h"

// Units from zero beyond which a float resolves less than a quarter of a thousandth.
#define LV_FLOAT_REACH 2048.0

// Near the point, and zero along each axis on which that is within reach.
static inline lv_vec3 lv_origin_near(lv_vec3 p) {
    return (lv_vec3){fabs(p.x) > LV_FLOAT_REACH ? round(p.x) : 0, fabs(p.y) > LV_FLOAT_REACH ? round(p.y) : 0,
                     fabs(p.z) > LV_FLOAT_REACH ? round(p.z) : 0};
}

// Set `out`, and leave the rest zero.
typedef struct lv_sender {
    FILE *out;
    bool has_origin;
    lv_vec3 origin;
    uint32_t images, materials;
    size_t vertices_sent, indices_sent;

    // Of the mesh.
    lv_vertices vertices;
    size_t given; // of those, by the reader
    lv_indices indices;
} lv_sender;

// In metres and Z up. A normal need not be of unit length, and without one a face is flat.
typedef struct lv_import_vertex {
    lv_vec3 position, normal;
    lv_vec2 uv;
    lv_rgba colour;
} lv_import_vertex;

// As LV_MESSAGE_IMAGE has it. Gives its number, from 1.
uint32_t lv_sender_image(lv_sender *sender, const void *bytes, size_t size, uint64_t width);

bool lv_sender_material(lv_sender *sender, const lv_import_material *material, uint32_t *index, lv_error *err);

// All of a mesh's vertices come before its faces. A face of under three corners is left out.
bool lv_sender_add_vertex(lv_sender *sender, const lv_import_vertex *vertex, lv_error *err);
bool lv_sender_add_face(lv_sender *sender, const uint32_t *corners, size_t count, lv_error *err);

// A mirror turns each face round.
bool lv_sender_end_mesh(lv_sender *sender, uint32_t material, bool is_mirrored, lv_error *err);

void lv_sender_warn(const lv_sender *sender, const char *format, ...) LV_PRINTF(2);

void lv_sender_free(lv_sender *sender);
