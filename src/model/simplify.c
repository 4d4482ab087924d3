#include "model/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "core/hashmap.h"

// Radii on screen, in pixels, under which a level is used.
static const double SIZES[] = {320, 100, 32, 12, 5, 2.5};

#define STRAYING 0.7       // pixels that one level may add. With the levels before it, that comes to one
#define MEAN_TO_WORST 0.7  // meshoptimizer limits a mean distance, which the worst one exceeds
#define WORTHWHILE 0.8     // the share of its triangles that a level may keep
#define LEVEL_FLOOR 0.9999 // the z of a normal

enum {
    FEWEST_TRIANGLES = 12,
    FEWEST_TO_COLLAPSE = 256, // a smaller mesh is nearly all seams and borders, which collapsing cannot touch
};

static bool is_floor(const lv_vertex *vertices, const uint32_t corners[3]) {
    const lv_vec3 normal = lv_face_normal(vertices, corners);
    return normal.z > LEVEL_FLOOR * lv_vec3_length(normal);
}

// The floors of one part, or all but its floors, with no vertex twice.
typedef struct canvas {
    lv_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} canvas;

static void free_canvas(canvas *s) {
    free(s->vertices);
    free(s->indices);
}

// The caller frees it even on failure.
static bool take_canvas(const lv_model *model, const lv_submesh *submesh, bool floors, canvas *s) {
    *s =
        (canvas){malloc(submesh->indices.count * sizeof(lv_vertex)), malloc(submesh->indices.count * sizeof(uint32_t))};
    if (!s->vertices || !s->indices)
        return false;
    for (const uint32_t *corners = submesh->indices.items; corners < submesh->indices.items + submesh->indices.count;
         corners += 3)
        for (int k = is_floor(model->vertices.items, corners) == floors ? 0 : 3; k < 3; k++)
            s->vertices[s->index_count++] = model->vertices.items[corners[k]];
    s->vertex_count = s->index_count;
    for (uint32_t i = 0; i < s->index_count; i++)
        s->indices[i] = i;
    return true;
}

static void weld(canvas *s) {
    s->vertex_count =
        meshopt_generateVertexRemap(s->indices, NULL, s->index_count, s->vertices, s->index_count, sizeof(lv_vertex));
    for (size_t i = 0; i < s->index_count; i++) // each moves down, or stays
        s->vertices[s->indices[i]] = s->vertices[i];
}

// Joins vertices along edges, but keeps to seams and borders. That suits a smooth surface.
static void collapse(canvas *s, double error) {
    weld(s);
    const double scale = meshopt_simplifyScale(s->vertices->position, s->vertex_count, sizeof(lv_vertex));
    s->index_count = meshopt_simplify(s->indices, s->indices, s->index_count, s->vertices->position, s->vertex_count,
                                      sizeof(lv_vertex), 0, (float)lv_min(MEAN_TO_WORST * error / scale, 1),
                                      meshopt_SimplifyLockBorder, NULL);
    s->vertex_count = meshopt_optimizeVertexFetch(s->vertices, s->indices, s->index_count, s->vertices, s->vertex_count,
                                                  sizeof(lv_vertex));
}

// Cubes, each with the one vertex to which all in it move. That suits anything, but coarsely. meshoptimizer's own
// clustering would give a wall the normal and texture of a roof.
typedef struct lattice {
    lv_aabb bounds;
    double side;
    lv_hashmap outermost; // lv_vertex by cube, so that the model does not shrink
} lattice;

static uint64_t cube_of(const lattice *l, const lv_vertex *vertex) {
    const lv_vec3 at = lv_vec3_scale(lv_vec3_sub(lv_vertex_position(vertex), l->bounds.min), 1 / l->side);
    return (uint64_t)lv_clamp(at.x, 0, 0xFFFF) << 32 | (uint64_t)lv_clamp(at.y, 0, 0xFFFF) << 16 |
           (uint64_t)lv_clamp(at.z, 0, 0xFFFF);
}

static bool fill_lattice(lattice *l, lv_vertex *vertices, size_t count) {
    const lv_vec3 centre = lv_aabb_centre(l->bounds);
    for (lv_vertex *v = vertices; v < vertices + count; v++) {
        const lv_vertex *other = lv_hashmap_get(&l->outermost, cube_of(l, v));
        if ((!other ||
             lv_vec3_distance(lv_vertex_position(v), centre) > lv_vec3_distance(lv_vertex_position(other), centre)) &&
            !lv_hashmap_put(&l->outermost, cube_of(l, v), v))
            return false;
    }
    return true;
}

static void cluster(canvas *s, const lattice *l, bool floors) {
    size_t kept = 0;
    for (size_t i = 0; i < s->index_count; i += 3) {
        lv_vertex corners[3] = {s->vertices[i], s->vertices[i + 1], s->vertices[i + 2]};
        const uint64_t cubes[3] = {cube_of(l, &corners[0]), cube_of(l, &corners[1]), cube_of(l, &corners[2])};
        for (int k = 0; k < 3 && cubes[0] != cubes[1] && cubes[1] != cubes[2] && cubes[2] != cubes[0]; k++) {
            const lv_vertex *to = lv_hashmap_get(&l->outermost, cubes[k]);
            memcpy(corners[k].position, to->position, (floors ? 2 : 3) * sizeof(float));
            s->vertices[kept++] = corners[k];
        }
    }
    s->index_count = kept;
    weld(s);
}

// By clustering if there is a lattice.
static lv_model reduce(const lv_model *from, double error, const lattice *l) {
    lv_model to = {0};
    for (size_t i = 0; i < 2 * from->submeshes.count && !to.out_of_memory; i++) {
        const lv_submesh *submesh = &from->submeshes.items[i / 2];
        canvas s;
        to.out_of_memory = !take_canvas(from, submesh, i % 2, &s);
        if (s.index_count && l)
            cluster(&s, l, i % 2);
        else if (s.index_count)
            collapse(&s, error);
        lv_model_add_mesh(&to, &submesh->material, s.vertices, s.vertex_count, s.indices, s.index_count);
        free_canvas(&s);
    }
    return to;
}

static bool is_worthwhile(const lv_model *next_lod, const lv_model *from) {
    return (double)lv_model_triangles(next_lod) <= WORTHWHILE * (double)lv_model_triangles(from);
}

static lv_model make_next_lod(const lv_model *from, double error) {
    if (lv_model_triangles(from) >= FEWEST_TO_COLLAPSE) {
        lv_model collapsed = reduce(from, error, NULL);
        if (collapsed.out_of_memory || is_worthwhile(&collapsed, from))
            return collapsed;
        lv_model_free(&collapsed);
    }
    lattice l = {from->bounds, 2 * error}; // a vertex moves about half of that
    const lv_model clustered = fill_lattice(&l, from->vertices.items, from->vertices.count)
                                   ? reduce(from, error, &l)
                                   : (lv_model){.out_of_memory = true};
    lv_hashmap_free(&l.outermost, NULL);
    return clustered;
}

// `radius` is that of the whole model. False when memory ran out.
static bool add_levels(lv_model *mesh, double radius) {
    for (size_t i = 0; i < LV_COUNT(SIZES) && lv_model_triangles(mesh) >= FEWEST_TRIANGLES && radius > 0; i++) {
        lv_model next_lod = make_next_lod(mesh, STRAYING * radius / SIZES[i]);
        bool ok = !next_lod.out_of_memory;
        for (size_t k = 0; ok && k < mesh->portals.count; k++) // whose corners stay with the first mesh
            ok = LV_PUSH(&next_lod.portals, mesh->portals.items[k]);
        if (ok && lv_model_triangles(&next_lod) && is_worthwhile(&next_lod, mesh))
            ok = (mesh->next_lod = malloc(sizeof next_lod)) != NULL;
        if (!mesh->next_lod) {
            lv_model_free(&next_lod);
            if (!ok)
                return false;
            continue;
        }
        mesh->next_lod_below = SIZES[i];
        mesh = mesh->next_lod;
        *mesh = next_lod;
    }
    return true;
}

void lv_model_simplify(lv_model *model) {
    const double radius = lv_aabb_radius(model->bounds);
    model->out_of_memory |= !model->next_lod && !add_levels(model, radius);
    for (size_t i = 0; i < model->parts.count; i++) {
        lv_lod *levels = model->parts.items[i].lods.items;
        size_t last = model->parts.items[i].lods.count - 1;
        while (last && lv_model_is_empty(&levels[last].mesh))
            last--;
        model->out_of_memory |= !add_levels(&levels[last].mesh, radius);
    }
}
