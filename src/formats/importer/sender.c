#include "formats/importer/sender.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define FURTHEST_VERTEX 1e8 // metres from the file's origin
#define FURTHEST_UV 1e6

uint32_t lv_sender_image(lv_sender *s, const void *bytes, size_t size, uint64_t width) {
    lv_message_send(s->out, LV_MESSAGE_IMAGE, width, bytes, size);
    return ++s->images;
}

bool lv_sender_material(lv_sender *s, const lv_import_material *material, uint32_t *index, lv_error *err) {
    if (s->materials == LV_IMPORT_MAX_MATERIALS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "has more than the limit of %d materials", LV_IMPORT_MAX_MATERIALS);
    lv_message_send(s->out, LV_MESSAGE_MATERIAL, 0, material, sizeof *material);
    *index = s->materials++;
    return true;
}

bool lv_sender_add_vertex(lv_sender *s, const lv_import_vertex *v, lv_error *err) {
    if (!(lv_vec3_length(v->position) <= FURTHEST_VERTEX))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "vertex %zu: is not a point within %g m", s->given, FURTHEST_VERTEX);
    if (!s->has_origin) {
        s->has_origin = true;
        s->origin = lv_origin_near(v->position);
        lv_message_send(s->out, LV_MESSAGE_ORIGIN, 0, &s->origin, sizeof s->origin);
    }
    const lv_vec3 normal = lv_vec3_normalise(v->normal);
    const lv_vec2 uv = {lv_clamp(v->uv.x, -FURTHEST_UV, FURTHEST_UV), lv_clamp(v->uv.y, -FURTHEST_UV, FURTHEST_UV)};
    s->given++;
    return LV_PUSH(&s->vertices, lv_vertex_make(lv_vec3_sub(v->position, s->origin),
                                                lv_vec3_length(normal) > 0.5 ? normal : (lv_vec3){0}, uv, v->colour)) ||
           lv_out_of_memory(err);
}

bool lv_sender_add_face(lv_sender *s, const uint32_t *corners, size_t count, lv_error *err) {
    for (size_t i = 0; i < count; i++)
        if (corners[i] >= s->given)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "a face has corner %u, and there are only %zu", corners[i], s->given);
    bool ok = count <= 3 || lv_tessellate(&s->vertices, corners, count, &s->indices);
    for (size_t i = 0; ok && count == 3 && i < count; i++)
        ok = LV_PUSH(&s->indices, corners[i]);
    return ok || lv_out_of_memory(err);
}

// A corner with no normal takes its triangle's, so that the face is flat. It can do so in place only the first time.
static bool flatten(lv_sender *s, uint32_t corners[3], bool *was_bare) {
    const lv_vec3 n = lv_vec3_normalise(lv_face_normal(s->vertices.items, corners));
    for (int i = 0; i < 3; i++) {
        const uint32_t index = corners[i];
        const lv_vertex vertex = s->vertices.items[index];
        if (was_bare[index]) {
            corners[i] = (uint32_t)s->vertices.count;
            if (!LV_PUSH(&s->vertices, vertex))
                return false;
        }
        was_bare[index] |= vertex.normal[0] == 0 && vertex.normal[1] == 0 && vertex.normal[2] == 0;
        if (was_bare[index])
            memcpy(s->vertices.items[corners[i]].normal, (float[]){(float)n.x, (float)n.y, (float)n.z},
                   sizeof vertex.normal);
    }
    return true;
}

static bool finish_triangles(lv_sender *s, bool is_mirrored) {
    bool *was_bare = calloc(s->vertices.count + 1, sizeof *was_bare);
    bool ok = was_bare != NULL;
    for (size_t i = 0; ok && i + 2 < s->indices.count; i += 3) {
        uint32_t *c = &s->indices.items[i];
        if (is_mirrored)
            memcpy(c, (uint32_t[]){c[0], c[2], c[1]}, 3 * sizeof *c);
        ok = flatten(s, c, was_bare);
    }
    free(was_bare);
    return ok;
}

bool lv_sender_end_mesh(lv_sender *s, uint32_t material, bool is_mirrored, lv_error *err) {
    if (!finish_triangles(s, is_mirrored))
        return lv_out_of_memory(err);
    s->vertices_sent += s->vertices.count;
    s->indices_sent += s->indices.count;
    if (s->vertices_sent > LV_IMPORT_MAX_VERTICES || s->indices_sent > LV_IMPORT_MAX_INDICES)
        return LV_FAIL(err, LV_ERROR_LIMIT, "has more than the limit of %d vertices or triangles",
                       LV_IMPORT_MAX_VERTICES);
    if (s->indices.count) {
        lv_message_send(s->out, LV_MESSAGE_VERTICES, 0, s->vertices.items, s->vertices.count * sizeof(lv_vertex));
        lv_message_send(s->out, LV_MESSAGE_INDICES, material, s->indices.items, s->indices.count * sizeof(uint32_t));
    }
    s->vertices.count = s->indices.count = s->given = 0;
    return true;
}

void lv_sender_warn(const lv_sender *s, const char *format, ...) {
    char text[LV_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    lv_message_send(s->out, LV_MESSAGE_WARNING, 0, text, strlen(text) + 1);
}

void lv_sender_free(lv_sender *s) {
    free(s->vertices.items);
    free(s->indices.items);
}
