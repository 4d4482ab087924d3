#include "dat/geometry.h"

#include <stdlib.h>

#include "base/array.h"

enum { FRONT_REPEATS = 0x1, BACK_REPEATS = 0x2, NO_FRONT_UVS = 0x4, NO_BACK_UVS = 0x8 };
enum { FRONT_ONLY, BACK_AS_FRONT, OWN_BACK };

static int compare_vertices(const void *a, const void *b) {
    return LV_ORDER(((const lv_dat_vertex *)a)->number, ((const lv_dat_vertex *)b)->number);
}

static void read_vertex(lv_reader *in, lv_dat_vertex *vertex) {
    vertex->number = lv_read_u16(in);
    uint32_t uv_count = lv_read_u16(in);
    vertex->position = lv_read_vec3(in);
    vertex->normal = lv_read_loose_vec3(in);
    vertex->uvs = lv_read_list(in, &uv_count, sizeof *vertex->uvs, sizeof *vertex->uvs);
    vertex->uv_count = (uint16_t)uv_count;
    for (uint32_t i = 0; i < uv_count; i++) {
        vertex->uvs[i][0] = lv_read_loose(in);
        vertex->uvs[i][1] = lv_read_loose(in);
    }
}

lv_dat_vertices lv_dat_read_vertices(lv_reader *in) {
    const uint32_t kind = lv_read_u32(in);
    if (kind != 1)
        lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "vertex kind %u is not supported", kind);
    lv_dat_vertices vertices = {.count = lv_read_u32(in)};
    vertices.items = lv_read_list(in, &vertices.count, 4 + 2 * LV_VEC3_BYTES, sizeof *vertices.items);
    for (uint32_t i = 0; i < vertices.count; i++)
        read_vertex(in, &vertices.items[i]);
    lv_sort(vertices.items, vertices.count, sizeof *vertices.items, compare_vertices);
    return vertices;
}

static const lv_dat_vertex *read_corner(lv_reader *in, lv_dat_vertices vertices) {
    const lv_dat_vertex key = {.number = lv_read_u16(in)};
    // In the game's own files a vertex's number is its position; in others it may not be.
    if (key.number < vertices.count && vertices.items[key.number].number == key.number)
        return &vertices.items[key.number];
    const lv_dat_vertex *found =
        vertices.count ? bsearch(&key, vertices.items, vertices.count, sizeof key, compare_vertices) : NULL;
    if (!found)
        lv_reader_fail(in, LV_ERROR_CORRUPT, "a polygon names vertex %u, which is not there", key.number);
    return found;
}

static void read_polygon(lv_reader *in, lv_dat_vertices vertices, lv_dat_polygon *polygon) {
    polygon->number = lv_read_u16(in);
    polygon->corner_count = lv_read_u8(in);
    const uint8_t bits = lv_read_u8(in);
    const uint32_t sides = lv_read_u32(in);
    polygon->front = (lv_dat_face){.surface = (int16_t)lv_read_u16(in), .repeats = bits & FRONT_REPEATS};
    polygon->back = (lv_dat_face){.surface = (int16_t)lv_read_u16(in), .repeats = bits & BACK_REPEATS};
    polygon->corners = lv_read_list(in, &polygon->corner_count, 2, sizeof(const lv_dat_vertex *));
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        polygon->corners[i] = read_corner(in, vertices);
    if (!(bits & NO_FRONT_UVS))
        polygon->front.uv_indices = lv_read_span(in, polygon->corner_count, 1);
    if (sides == OWN_BACK && !(bits & NO_BACK_UVS))
        polygon->back.uv_indices = lv_read_span(in, polygon->corner_count, 1);
    lv_skip_old_padding(in);
    if (sides == BACK_AS_FRONT)
        polygon->back = polygon->front;
    else if (sides != OWN_BACK)
        polygon->back.surface = -1;
}

lv_dat_polygons lv_dat_read_polygons(lv_reader *in, uint32_t count, lv_dat_vertices vertices) {
    lv_dat_polygons polygons = {.count = count};
    polygons.items = lv_read_list(in, &polygons.count, 12, sizeof *polygons.items);
    for (uint32_t i = 0; i < polygons.count; i++)
        read_polygon(in, vertices, &polygons.items[i]);
    return polygons;
}

lv_vec2 lv_dat_corner_uv(const lv_dat_polygon *polygon, const lv_dat_face *face, uint32_t corner) {
    const lv_dat_vertex *vertex = polygon->corners[corner];
    const int pair = face->uv_indices ? face->uv_indices[corner] : 0;
    return pair < vertex->uv_count ? (lv_vec2){vertex->uvs[pair][0], vertex->uvs[pair][1]} : (lv_vec2){0, 0};
}

const lv_dat_polygon *lv_dat_polygon_numbered(lv_dat_polygons polygons, uint16_t number) {
    if (number < polygons.count && polygons.items[number].number == number)
        return &polygons.items[number];
    for (uint32_t i = 0; i < polygons.count; i++)
        if (polygons.items[i].number == number)
            return &polygons.items[i];
    return NULL;
}
