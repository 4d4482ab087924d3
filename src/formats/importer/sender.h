// The output of every format's reader. A sender validates, triangulates and recentres what it is given, and sends it to
// the main program: images, materials, and one mesh after another.
//
//     lv_sender_add_material(sender, &description, &material, err);
//     lv_sender_add_vertex(sender, &vertex, err);  // for each vertex
//     lv_sender_add_face(sender, corners, 4, err); // for each face
//     lv_sender_end_mesh(sender, material, false, err);
#pragma once

#include "formats/model/protocol.h"
#include "math/affine.h"
#include "model/model.h"

typedef LV_ARRAY(lv_vertex) lv_vertices;
typedef LV_ARRAY(uint32_t) lv_indices;

// Appends three indices for each triangle, with the winding of the face. The face may be concave, have collinear
// corners, or be joined to a hole by a doubled edge. Where it intersects itself, vertices are appended too. False when
// memory ran out.
bool lv_tessellate(lv_vertices *vertices, const uint32_t *corners, size_t count, lv_indices *triangles);

// Beyond this distance from zero, consecutive floats are about 0.00025 or more apart.
#define LV_FLOAT_PRECISE_RANGE 2048.0

// An origin for recentring: the point rounded to whole units, but zero on each axis where floats are precise enough.
static inline lv_vec3 lv_origin_near(lv_vec3 p) {
    return (lv_vec3){fabs(p.x) > LV_FLOAT_PRECISE_RANGE ? round(p.x) : 0,
                     fabs(p.y) > LV_FLOAT_PRECISE_RANGE ? round(p.y) : 0,
                     fabs(p.z) > LV_FLOAT_PRECISE_RANGE ? round(p.z) : 0};
}

typedef struct lv_sender {
    FILE *out;
    bool has_origin;
    lv_vec3 origin;
    uint32_t images, materials;
    size_t vertices_sent, indices_sent;

    // The current mesh.
    lv_vertices vertices;
    size_t source_vertices; // how many vertices came from the reader; triangulation and flat shading add more
    lv_indices indices;
} lv_sender;

// In metres, with Z up. The normal need not have unit length. A zero normal gives flat shading.
typedef struct lv_import_vertex {
    lv_vec3 position, normal;
    lv_vec2 uv;
    lv_rgba colour;
} lv_import_vertex;

// Makes a sender that writes to `out`. Free it with lv_sender_free.
static inline lv_sender lv_sender_make(FILE *out) {
    return (lv_sender){.out = out};
}

// Sends an embedded image as LV_MESSAGE_IMAGE describes, and returns its index, from 1.
uint32_t lv_sender_add_image(lv_sender *sender, const void *bytes, size_t size, uint64_t width);

// Sends a material, and sets `index` for lv_sender_end_mesh.
bool lv_sender_add_material(lv_sender *sender, const lv_import_material *material, uint32_t *index, lv_error *err);

// Add all of a mesh's vertices before its faces. A face with fewer than three corners is skipped.
bool lv_sender_add_vertex(lv_sender *sender, const lv_import_vertex *vertex, lv_error *err);
bool lv_sender_add_face(lv_sender *sender, const uint32_t *corners, size_t count, lv_error *err);

// Sends the current mesh. `is_mirrored` reverses the winding of every face.
bool lv_sender_end_mesh(lv_sender *sender, uint32_t material, bool is_mirrored, lv_error *err);

void lv_sender_warn(const lv_sender *sender, const char *format, ...) LV_PRINTF(2);

void lv_sender_free(lv_sender *sender);
