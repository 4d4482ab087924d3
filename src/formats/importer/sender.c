#include "formats/importer/sender.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define MAX_VERTEX_DISTANCE 1e8 // metres from the file's origin
#define MAX_UV 1e6

uint32_t lv_sender_add_image(lv_sender *sender, const void *bytes, size_t size, uint64_t width) {
    lv_message_send(sender->out, LV_MESSAGE_IMAGE, width, bytes, size);
    return ++sender->images;
}

bool lv_sender_add_material(lv_sender *sender, const lv_import_material *material, uint32_t *index, lv_error *err) {
    if (sender->materials == LV_IMPORT_MAX_MATERIALS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "has more than the limit of %d materials", LV_IMPORT_MAX_MATERIALS);
    lv_message_send(sender->out, LV_MESSAGE_MATERIAL, 0, material, sizeof *material);
    *index = sender->materials++;
    return true;
}

bool lv_sender_add_vertex(lv_sender *sender, const lv_import_vertex *v, lv_error *err) {
    if (!(lv_vec3_length(v->position) <= MAX_VERTEX_DISTANCE))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "vertex %zu: is not a point within %g m", sender->source_vertices,
                       MAX_VERTEX_DISTANCE);
    if (!sender->has_origin) {
        sender->has_origin = true;
        sender->origin = lv_origin_near(v->position);
        lv_message_send(sender->out, LV_MESSAGE_ORIGIN, 0, &sender->origin, sizeof sender->origin);
    }
    const lv_vec3 normal = lv_vec3_normalise(v->normal);
    const lv_vec2 uv = {lv_clamp(v->uv.x, -MAX_UV, MAX_UV), lv_clamp(v->uv.y, -MAX_UV, MAX_UV)};
    sender->source_vertices++;
    return LV_PUSH(&sender->vertices,
                   lv_vertex_make(lv_vec3_sub(v->position, sender->origin),
                                  lv_vec3_length(normal) > 0.5 ? normal : (lv_vec3){0}, uv, v->colour)) ||
           lv_out_of_memory(err);
}

bool lv_sender_add_face(lv_sender *sender, const uint32_t *corners, size_t count, lv_error *err) {
    for (size_t i = 0; i < count; i++)
        if (corners[i] >= sender->source_vertices)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "a face uses vertex %u, but there are only %zu vertices", corners[i],
                           sender->source_vertices);
    bool ok = count <= 3 || lv_tessellate(&sender->vertices, corners, count, &sender->indices);
    for (size_t i = 0; ok && count == 3 && i < count; i++)
        ok = LV_PUSH(&sender->indices, corners[i]);
    return ok || lv_out_of_memory(err);
}

// Flat shading: a corner with no normal takes that of its triangle. The first triangle to use a vertex changes it in
// place, and later triangles get copies.
static bool fill_missing_normals(lv_sender *sender, uint32_t corners[3], bool *had_no_normal) {
    const lv_vec3 n = lv_vec3_normalise(lv_face_normal(sender->vertices.items, corners));
    for (int i = 0; i < 3; i++) {
        const uint32_t index = corners[i];
        const lv_vertex vertex = sender->vertices.items[index];
        if (had_no_normal[index]) {
            corners[i] = (uint32_t)sender->vertices.count;
            if (!LV_PUSH(&sender->vertices, vertex))
                return false;
        }
        had_no_normal[index] |= vertex.normal[0] == 0 && vertex.normal[1] == 0 && vertex.normal[2] == 0;
        if (had_no_normal[index])
            memcpy(sender->vertices.items[corners[i]].normal, (float[]){(float)n.x, (float)n.y, (float)n.z},
                   sizeof vertex.normal);
    }
    return true;
}

static bool finish_triangles(lv_sender *sender, bool is_mirrored) {
    bool *had_no_normal = calloc(sender->vertices.count + 1, sizeof *had_no_normal);
    bool ok = had_no_normal != NULL;
    for (size_t i = 0; ok && i + 2 < sender->indices.count; i += 3) {
        uint32_t *c = &sender->indices.items[i];
        if (is_mirrored)
            memcpy(c, (uint32_t[]){c[0], c[2], c[1]}, 3 * sizeof *c);
        ok = fill_missing_normals(sender, c, had_no_normal);
    }
    free(had_no_normal);
    return ok;
}

bool lv_sender_end_mesh(lv_sender *sender, uint32_t material, bool is_mirrored, lv_error *err) {
    if (!finish_triangles(sender, is_mirrored))
        return lv_out_of_memory(err);
    sender->vertices_sent += sender->vertices.count;
    sender->indices_sent += sender->indices.count;
    if (sender->vertices_sent > LV_IMPORT_MAX_VERTICES || sender->indices_sent > LV_IMPORT_MAX_INDICES)
        return LV_FAIL(err, LV_ERROR_LIMIT, "has more than the limit of %d vertices or triangles",
                       LV_IMPORT_MAX_VERTICES);
    if (sender->indices.count) {
        lv_message_send(sender->out, LV_MESSAGE_VERTICES, 0, sender->vertices.items,
                        sender->vertices.count * sizeof(lv_vertex));
        lv_message_send(sender->out, LV_MESSAGE_INDICES, material, sender->indices.items,
                        sender->indices.count * sizeof(uint32_t));
    }
    sender->vertices.count = sender->indices.count = sender->source_vertices = 0;
    return true;
}

void lv_sender_warn(const lv_sender *sender, const char *format, ...) {
    char text[LV_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    lv_message_send(sender->out, LV_MESSAGE_WARNING, 0, text, strlen(text) + 1);
}

void lv_sender_free(lv_sender *sender) {
    free(sender->vertices.items);
    free(sender->indices.items);
}
