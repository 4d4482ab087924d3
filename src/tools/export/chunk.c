#include "tools/export/chunk.h"

#include <stdlib.h>

#include "core/hash.h"
#include "physics/terrain_collision.h"
#include "terrain/shading.h"
#include "tools/export/t_junctions.h"

enum { RING_SAMPLES = LV_CHUNK_SAMPLES + 2, RING_CELLS = LV_CHUNK_CELLS + 2 }; // a chunk, and one more all round it

#define WELD_STEP 1e-6 // metres: corners between samples that round to the same multiple are one

typedef struct builder {
    const lv_chunk_source *source;
    const lv_heightfield *heightfield;
    lv_region chunk;
    lv_rect whole; // of the window
    lv_export_mesh *mesh;
    double z[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES];
    int gx[RING_SAMPLES], gy[RING_SAMPLES];
    double ring[RING_SAMPLES * RING_SAMPLES]; // heights, for normals
    bool is_cut[RING_CELLS][RING_CELLS];      // or may be
    lv_t_junctions t_junctions;

    // The numbers of the vertices, from 1. The others are at the rims of cuts, and along seams.
    uint32_t on_samples[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES];
    lv_hashmap others;
} builder;

// In cells from the chunk's corner.
static lv_vec2 place_of(const builder *b, lv_vec3 p) {
    return (lv_vec2){p.x / b->heightfield->grid.cell.x - b->chunk.west,
                     p.y / b->heightfield->grid.cell.y - b->chunk.south};
}

static bool is_on_sample(const builder *b, lv_vec3 p, lv_chunk_point *sample) {
    const lv_vec2 at = place_of(b, p), cell = b->heightfield->grid.cell;
    *sample = (lv_chunk_point){lv_floor(at.x + 0.5), lv_floor(at.y + 0.5)};
    return fabs(at.x - sample->x) * cell.x < LV_SAME_POINT && fabs(at.y - sample->y) * cell.y < LV_SAME_POINT;
}

static lv_vec3 normal_of_sample(const builder *b, int i, int j, double otherwise) {
    const double z = b->ring[(j + 1) * RING_SAMPLES + i + 1];
    return lv_smooth_normal(b->ring, b->gx, RING_SAMPLES, b->gy, b->heightfield->grid.cell, i + 1, j + 1,
                            isnan(z) ? otherwise : z);
}

static lv_vec3 normal_between(const builder *b, lv_vec3 p) {
    const lv_vec2 at = place_of(b, p);
    const int i = (int)lv_clamp(at.x, 0, LV_CHUNK_CELLS - 1), j = (int)lv_clamp(at.y, 0, LV_CHUNK_CELLS - 1);
    lv_vec3 rows[2];
    for (int k = 0; k < 2; k++)
        rows[k] = lv_vec3_lerp(normal_of_sample(b, i, j + k, p.z), normal_of_sample(b, i + 1, j + k, p.z), at.x - i);
    return lv_vec3_normalise(lv_vec3_lerp(rows[0], rows[1], at.y - j));
}

// Gives its number.
static uint32_t add_vertex(builder *b, lv_vec3 p, lv_vec3 normal) {
    const lv_vec2 corner = lv_region_rect(b->chunk, b->heightfield->grid.cell).min;
    const lv_rect r = b->whole;
    const lv_vec2 uv = {(p.x - r.min.x) / (r.max.x - r.min.x), (r.max.y - p.y) / (r.max.y - r.min.y)};
    b->mesh->out_of_memory |=
        !LV_PUSH(&b->mesh->vertices, (lv_export_vertex){{p.x - corner.x, p.y - corner.y, p.z}, normal, uv});
    return (uint32_t)b->mesh->vertices.count;
}

static uint64_t mix_in(uint64_t key, double metres) {
    return lv_hash(key + (uint64_t)llround(metres / WELD_STEP + 1 / LV_PI)); // no round number is at a step's edge
}

static lv_vec3 position_of(const builder *b, lv_chunk_point s) {
    const lv_vec2 size = b->heightfield->grid.cell;
    return (lv_vec3){(b->chunk.west + s.x) * size.x, (b->chunk.south + s.y) * size.y, b->z[s.y][s.x]};
}

static inline uint32_t number_of_sample(builder *b, lv_chunk_point s) {
    uint32_t *number = &b->on_samples[s.y][s.x];
    if (!*number)
        *number = add_vertex(b, position_of(b, s), normal_of_sample(b, s.x, s.y, b->z[s.y][s.x]));
    return *number;
}

static uint32_t number_of(builder *b, lv_vec3 p) {
    lv_chunk_point s;
    if (is_on_sample(b, p, &s) && fabs(p.z - b->z[s.y][s.x]) < WELD_STEP)
        return number_of_sample(b, s);
    const uint64_t key = mix_in(mix_in(mix_in(1, p.x), p.y), p.z);
    uintptr_t number = (uintptr_t)lv_hashmap_get(&b->others, key);
    if (!number) {
        number = add_vertex(b, p, normal_between(b, p));
        b->mesh->out_of_memory |= !number || !lv_hashmap_put(&b->others, key, (void *)number);
    }
    return (uint32_t)number;
}

static void weld(void *context, const lv_triangle *triangle) {
    builder *b = context;
    uint32_t corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = number_of(b, triangle->corners[i]) - 1;
    lv_export_mesh_add(b->mesh, b->source->material, false, corners);
}

static void add_triangle(void *context, const lv_triangle *triangle) {
    lv_t_junctions_split(&((builder *)context)->t_junctions, triangle, weld, context);
}

// The cell may be in the ring.
static void visit_cell(builder *b, lv_chunk_point cell, lv_triangle_visitor *visit) {
    const int gx = b->chunk.west + cell.x, gy = b->chunk.south + cell.y;
    const lv_vec2 size = b->heightfield->grid.cell;
    double z[LV_CORNERS];
    if (!lv_heightfield_cell(b->heightfield, gx, gy, z))
        return;
    for (int which = 0; which < 2; which++) {
        const lv_corner *corners = lv_triangle_corners(lv_pick_diagonal(gx, gy), which);
        lv_triangle t;
        for (int i = 0; i < 3; i++)
            t.corners[i] = (lv_vec3){(gx + lv_corner_east(corners[i])) * size.x,
                                     (gy + lv_corner_north(corners[i])) * size.y, z[corners[i]]};
        if (b->is_cut[cell.y + 1][cell.x + 1])
            b->mesh->out_of_memory |= !lv_terrain_clip_cutouts(b->source->collision, &t, visit, b);
        else
            visit(b, &t);
    }
}

// Far from any cut, which is nearly everywhere, its corners need no looking for.
static void add_on_samples(void *context, const lv_chunk_point corners[3]) {
    builder *b = context;
    if (b->t_junctions.corners.count) {
        add_triangle(
            b, &(lv_triangle){{position_of(b, corners[0]), position_of(b, corners[1]), position_of(b, corners[2])}});
        return;
    }
    uint32_t indices[3];
    for (int i = 0; i < 3; i++)
        indices[i] = number_of_sample(b, corners[i]) - 1;
    lv_export_mesh_add(b->mesh, b->source->material, false, indices);
}

// Land that is one array has neither seams nor gaps.
static void add_true_cell(void *context, lv_chunk_point cell) {
    builder *b = context;
    if (!b->heightfield->samples.first || b->is_cut[cell.y + 1][cell.x + 1]) {
        visit_cell(b, cell, add_triangle);
        return;
    }
    const lv_diagonal diagonal = lv_pick_diagonal(b->chunk.west + cell.x, b->chunk.south + cell.y);
    for (int which = 0; which < 2; which++) {
        const lv_corner *corners = lv_triangle_corners(diagonal, which);
        lv_chunk_point samples[3];
        for (int i = 0; i < 3; i++)
            samples[i] = (lv_chunk_point){cell.x + lv_corner_east(corners[i]), cell.y + lv_corner_north(corners[i])};
        add_on_samples(b, samples);
    }
}

static void note_corners(void *context, const lv_triangle *triangle) {
    builder *b = context;
    for (int i = 0; i < 3; i++)
        if (!is_on_sample(b, triangle->corners[i], &(lv_chunk_point){0}))
            lv_t_junctions_add(&b->t_junctions, lv_vec3_xy(triangle->corners[i]));
}

// A cut in the next chunk can leave corners on this one's edge.
static void find_cutouts(builder *b) {
    const lv_contents *contents = lv_world_contents(b->source->collision->world);
    const lv_vec2 size = b->heightfield->grid.cell;
    const lv_region c = b->chunk, grown = {c.west - 1, c.south - 1, c.east + 1, c.north + 1};
    const lv_region ring = lv_region_part(grown, size, b->whole);
    for (size_t i = 0; i < contents->cutouts.count; i++) {
        const lv_region cutout = lv_region_part(ring, size, contents->cutouts.items[i].bounds);
        for (int y = cutout.south - c.south; y < cutout.north - c.south; y++) {
            for (int x = cutout.west - c.west; x < cutout.east - c.west; x++) {
                const bool is_new = !b->is_cut[y + 1][x + 1];
                b->is_cut[y + 1][x + 1] = true;
                if (is_new)
                    visit_cell(b, (lv_chunk_point){x, y}, note_corners);
            }
        }
    }
    lv_t_junctions_index(&b->t_junctions);
}

static void read_heights(builder *b) {
    const lv_grid *grid = &b->heightfield->grid;
    for (int i = 0; i < RING_SAMPLES; i++) {
        b->gx[i] = lv_clamp_int(b->chunk.west + i - 1, grid->first_gx, grid->last_gx);
        b->gy[i] = lv_clamp_int(b->chunk.south + i - 1, grid->first_gy, grid->last_gy);
    }
    b->heightfield->read(b->heightfield->source, b->gx, RING_SAMPLES, b->gy, RING_SAMPLES, b->ring);
    lv_region_read_chunk(b->heightfield, b->chunk, b->z);
}

void lv_chunk_mesh(const lv_chunk_source *source, lv_region chunk, lv_export_mesh *mesh) {
    builder *b = calloc(1, sizeof *b);
    mesh->out_of_memory = !b;
    if (!b)
        return;
    b->source = source;
    b->heightfield = &lv_world_terrain(source->collision->world)->heightfield;
    b->chunk = chunk;
    b->whole = lv_region_rect(source->region, b->heightfield->grid.cell);
    b->mesh = mesh;
    read_heights(b);
    find_cutouts(b);
    if (source->decimation)
        lv_decimation_visit(source->decimation, chunk, &(lv_decimation_visitor){add_on_samples, add_true_cell, b});
    for (int y = 0; !source->decimation && y < chunk.north - chunk.south; y++)
        for (int x = 0; x < chunk.east - chunk.west; x++)
            add_true_cell(b, (lv_chunk_point){x, y});
    mesh->out_of_memory |= b->t_junctions.out_of_memory;
    lv_t_junctions_free(&b->t_junctions);
    lv_hashmap_free(&b->others, NULL);
    free(b);
}
