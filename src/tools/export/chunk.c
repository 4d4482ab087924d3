#include "tools/export/chunk.h"

#include <stdlib.h>

#include "core/hash.h"
#include "physics/terrain_collision.h"
#include "terrain/shading.h"
#include "tools/export/t_junctions.h"

// A chunk with a border of one all around it.
enum { RING_SAMPLES = LV_CHUNK_SAMPLES + 2, RING_CELLS = LV_CHUNK_CELLS + 2 };

#define WELD_STEP 1e-6 // metres. Vertices between samples are welded if they round to the same multiple of this

typedef struct chunk_builder {
    const lv_chunk_source *source;
    const lv_heightfield *heightfield;
    lv_region chunk;
    lv_rect region_rect; // the area of the exported region
    lv_export_mesh *mesh;
    double z[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES];
    int gx[RING_SAMPLES], gy[RING_SAMPLES];
    double ring[RING_SAMPLES * RING_SAMPLES]; // heights, for normals
    bool is_cut[RING_CELLS][RING_CELLS];      // true if a cutout may touch the cell
    lv_t_junctions t_junctions;

    // Vertex numbers, which are indices plus one. The vertices that are not on samples are at the rims of cutouts and
    // along seams, and are keyed by a hash of their position.
    uint32_t on_samples[LV_CHUNK_SAMPLES][LV_CHUNK_SAMPLES];
    lv_hashmap off_samples;
} chunk_builder;

// A point's position in cells from the chunk's corner.
static lv_vec2 to_chunk_cells(const chunk_builder *builder, lv_vec3 p) {
    return (lv_vec2){p.x / builder->heightfield->grid.cell.x - builder->chunk.west,
                     p.y / builder->heightfield->grid.cell.y - builder->chunk.south};
}

static bool is_on_sample(const chunk_builder *builder, lv_vec3 p, lv_chunk_point *sample) {
    const lv_vec2 at = to_chunk_cells(builder, p), cell = builder->heightfield->grid.cell;
    *sample = (lv_chunk_point){lv_floor(at.x + 0.5), lv_floor(at.y + 0.5)};
    return fabs(at.x - sample->x) * cell.x < LV_WELD_DISTANCE && fabs(at.y - sample->y) * cell.y < LV_WELD_DISTANCE;
}

static lv_vec3 normal_of_sample(const chunk_builder *builder, int i, int j, double otherwise) {
    const double z = builder->ring[(j + 1) * RING_SAMPLES + i + 1];
    return lv_smooth_normal(builder->ring, builder->gx, RING_SAMPLES, builder->gy, builder->heightfield->grid.cell,
                            i + 1, j + 1, isnan(z) ? otherwise : z);
}

static lv_vec3 interpolated_normal(const chunk_builder *builder, lv_vec3 p) {
    const lv_vec2 at = to_chunk_cells(builder, p);
    const int i = (int)lv_clamp(at.x, 0, LV_CHUNK_CELLS - 1), j = (int)lv_clamp(at.y, 0, LV_CHUNK_CELLS - 1);
    lv_vec3 rows[2];
    for (int k = 0; k < 2; k++)
        rows[k] = lv_vec3_lerp(normal_of_sample(builder, i, j + k, p.z), normal_of_sample(builder, i + 1, j + k, p.z),
                               at.x - i);
    return lv_vec3_normalise(lv_vec3_lerp(rows[0], rows[1], at.y - j));
}

// Returns the vertex's number.
static uint32_t add_vertex(chunk_builder *builder, lv_vec3 p, lv_vec3 normal) {
    const lv_vec2 corner = lv_region_rect(builder->chunk, builder->heightfield->grid.cell).min;
    const lv_rect r = builder->region_rect;
    const lv_vec2 uv = {(p.x - r.min.x) / (r.max.x - r.min.x), (r.max.y - p.y) / (r.max.y - r.min.y)};
    builder->mesh->out_of_memory |=
        !LV_PUSH(&builder->mesh->vertices,
                 (lv_export_vertex){.position = {p.x - corner.x, p.y - corner.y, p.z}, .normal = normal, .uv = uv});
    return (uint32_t)builder->mesh->vertices.count;
}

static uint64_t hash_coordinate(uint64_t key, double metres) {
    // The offset keeps round numbers off a step's edge.
    return lv_hash(key + (uint64_t)llround(metres / WELD_STEP + 1 / LV_PI));
}

static lv_vec3 position_of(const chunk_builder *builder, lv_chunk_point s) {
    const lv_vec2 size = builder->heightfield->grid.cell;
    return (lv_vec3){(builder->chunk.west + s.x) * size.x, (builder->chunk.south + s.y) * size.y, builder->z[s.y][s.x]};
}

static inline uint32_t vertex_at_sample(chunk_builder *builder, lv_chunk_point s) {
    uint32_t *number = &builder->on_samples[s.y][s.x];
    if (!*number)
        *number =
            add_vertex(builder, position_of(builder, s), normal_of_sample(builder, s.x, s.y, builder->z[s.y][s.x]));
    return *number;
}

static uint32_t vertex_at(chunk_builder *builder, lv_vec3 p) {
    lv_chunk_point s;
    if (is_on_sample(builder, p, &s) && fabs(p.z - builder->z[s.y][s.x]) < WELD_STEP)
        return vertex_at_sample(builder, s);
    const uint64_t key = hash_coordinate(hash_coordinate(hash_coordinate(1, p.x), p.y), p.z);
    uintptr_t number = (uintptr_t)lv_hashmap_get(&builder->off_samples, key);
    if (!number) {
        number = add_vertex(builder, p, interpolated_normal(builder, p));
        builder->mesh->out_of_memory |= !number || !lv_hashmap_put(&builder->off_samples, key, (void *)number);
    }
    return (uint32_t)number;
}

static void add_welded_triangle(void *context, const lv_triangle *triangle) {
    chunk_builder *builder = context;
    uint32_t corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = vertex_at(builder, triangle->corners[i]) - 1;
    lv_export_mesh_add_triangle(builder->mesh, builder->source->material, false, corners);
}

static void add_triangle(void *context, const lv_triangle *triangle) {
    lv_t_junctions_split(&((chunk_builder *)context)->t_junctions, triangle, add_welded_triangle, context);
}

// Visits a cell's own two triangles, less any cutouts. The cell may be in the border.
static void visit_cell(chunk_builder *builder, lv_chunk_point cell, lv_triangle_visitor *visit) {
    const int gx = builder->chunk.west + cell.x, gy = builder->chunk.south + cell.y;
    const lv_vec2 size = builder->heightfield->grid.cell;
    double z[LV_CORNERS];
    if (!lv_heightfield_cell(builder->heightfield, gx, gy, z))
        return;
    for (int which = 0; which < 2; which++) {
        const lv_corner *corners =
            lv_triangle_corners(lv_pick_diagonal(builder->heightfield->grid.diagonals, gx, gy), which);
        lv_triangle t;
        for (int i = 0; i < 3; i++)
            t.corners[i] = (lv_vec3){(gx + lv_corner_east(corners[i])) * size.x,
                                     (gy + lv_corner_north(corners[i])) * size.y, z[corners[i]]};
        if (builder->is_cut[cell.y + 1][cell.x + 1])
            builder->mesh->out_of_memory |=
                !lv_terrain_clip_cutouts(builder->source->world, builder->source->cutouts, &t, visit, builder);
        else
            visit(builder, &t);
    }
}

// A chunk that is far from any cutout, as nearly all are, has no T-junctions, so its vertices are found by index.
static void add_sample_triangle(void *context, const lv_chunk_point corners[3]) {
    chunk_builder *builder = context;
    if (builder->t_junctions.corners.count) {
        add_triangle(builder, &(lv_triangle){{position_of(builder, corners[0]), position_of(builder, corners[1]),
                                              position_of(builder, corners[2])}});
        return;
    }
    uint32_t indices[3];
    for (int i = 0; i < 3; i++)
        indices[i] = vertex_at_sample(builder, corners[i]) - 1;
    lv_export_mesh_add_triangle(builder->mesh, builder->source->material, false, indices);
}

// Terrain that is one array of samples has neither seams nor gaps, so it takes the fast path.
static void add_exact_cell(void *context, lv_chunk_point cell) {
    chunk_builder *builder = context;
    if (!builder->heightfield->samples.first || builder->is_cut[cell.y + 1][cell.x + 1]) {
        visit_cell(builder, cell, add_triangle);
        return;
    }
    const lv_diagonal diagonal = lv_pick_diagonal(builder->heightfield->grid.diagonals, builder->chunk.west + cell.x,
                                                  builder->chunk.south + cell.y);
    for (int which = 0; which < 2; which++) {
        const lv_corner *corners = lv_triangle_corners(diagonal, which);
        lv_chunk_point samples[3];
        for (int i = 0; i < 3; i++)
            samples[i] = (lv_chunk_point){cell.x + lv_corner_east(corners[i]), cell.y + lv_corner_north(corners[i])};
        add_sample_triangle(builder, samples);
    }
}

static void collect_clipped_corners(void *context, const lv_triangle *triangle) {
    chunk_builder *builder = context;
    for (int i = 0; i < 3; i++)
        if (!is_on_sample(builder, triangle->corners[i], &(lv_chunk_point){0}))
            lv_t_junctions_add(&builder->t_junctions, lv_vec3_xy(triangle->corners[i]));
}

// Marks the cells that cutouts touch, and collects the vertices that clipping creates. The border is included, because
// a cutout in the next chunk can leave vertices on this chunk's edge.
static void find_cutouts(chunk_builder *builder) {
    const lv_contents *contents = lv_world_contents(builder->source->world);
    const lv_vec2 size = builder->heightfield->grid.cell;
    const lv_region c = builder->chunk, grown = {c.west - 1, c.south - 1, c.east + 1, c.north + 1};
    const lv_region ring = lv_region_part(grown, size, builder->region_rect);
    for (size_t i = 0; i < contents->cutouts.count; i++) {
        const lv_region cutout = lv_region_part(ring, size, contents->cutouts.items[i].bounds);
        for (int y = cutout.south - c.south; y < cutout.north - c.south; y++) {
            for (int x = cutout.west - c.west; x < cutout.east - c.west; x++) {
                const bool is_new = !builder->is_cut[y + 1][x + 1];
                builder->is_cut[y + 1][x + 1] = true;
                if (is_new)
                    visit_cell(builder, (lv_chunk_point){x, y}, collect_clipped_corners);
            }
        }
    }
    lv_t_junctions_index(&builder->t_junctions);
}

static void read_heights(chunk_builder *builder) {
    const lv_grid *grid = &builder->heightfield->grid;
    for (int i = 0; i < RING_SAMPLES; i++) {
        builder->gx[i] = lv_clamp_int(builder->chunk.west + i - 1, grid->first_gx, grid->last_gx);
        builder->gy[i] = lv_clamp_int(builder->chunk.south + i - 1, grid->first_gy, grid->last_gy);
    }
    builder->heightfield->read(builder->heightfield->source, builder->gx, RING_SAMPLES, builder->gy, RING_SAMPLES,
                               builder->ring);
    lv_region_read_chunk(builder->heightfield, builder->chunk, builder->z);
}

void lv_chunk_mesh(const lv_chunk_source *source, lv_region chunk, lv_export_mesh *mesh) {
    chunk_builder *builder = calloc(1, sizeof *builder);
    mesh->out_of_memory = !builder;
    if (!builder)
        return;
    builder->source = source;
    builder->heightfield = &lv_world_terrain(source->world)->heightfield;
    builder->chunk = chunk;
    builder->region_rect = lv_region_rect(source->region, builder->heightfield->grid.cell);
    builder->mesh = mesh;
    read_heights(builder);
    find_cutouts(builder);
    if (source->decimation)
        lv_decimation_visit(source->decimation, chunk,
                            &(lv_decimation_visitor){add_sample_triangle, add_exact_cell, builder});
    for (int y = 0; !source->decimation && y < chunk.north - chunk.south; y++)
        for (int x = 0; x < chunk.east - chunk.west; x++)
            add_exact_cell(builder, (lv_chunk_point){x, y});
    mesh->out_of_memory |= builder->t_junctions.out_of_memory;
    lv_t_junctions_free(&builder->t_junctions);
    lv_hashmap_free(&builder->off_samples, NULL);
    free(builder);
}
