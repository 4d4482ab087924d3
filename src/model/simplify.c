#include "model/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "core/hashmap.h"

// The radii on screen, in pixels, below which each LOD is used.
static const double LOD_RADII[] = {320, 100, 32, 12, 5, 2.5};

#define MAX_ERROR 0.7         // pixels that one LOD may add. With the errors of the earlier LODs, the total is about 1
#define MEAN_TO_MAX_ERROR 0.7 // meshoptimizer limits the mean error, and the largest error is greater
#define MAX_KEPT_FRACTION 0.8 // a LOD that keeps more of the triangles is not worth having
#define MIN_FLOOR_NORMAL_Z 0.9999

enum {
    MIN_TRIANGLES = 12,
    MIN_TO_COLLAPSE = 256, // a smaller mesh is nearly all seams and borders, which collapsing cannot touch
};

static bool is_floor(const lv_vertex *vertices, const uint32_t corners[3]) {
    const lv_vec3 normal = lv_face_normal(vertices, corners);
    return normal.z > MIN_FLOOR_NORMAL_Z * lv_vec3_length(normal);
}

// A working copy of either the floor triangles of one submesh, or all its other triangles.
typedef struct work_mesh {
    lv_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} work_mesh;

static void free_work_mesh(work_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
}

// Copies the triangles with three vertices each, for `weld` to merge. The caller frees the mesh even on failure.
static bool extract_triangles(const lv_model *model, const lv_submesh *submesh, bool floors, work_mesh *mesh) {
    *mesh = (work_mesh){.vertices = malloc(submesh->indices.count * sizeof(lv_vertex)),
                        .indices = malloc(submesh->indices.count * sizeof(uint32_t))};
    if (!mesh->vertices || !mesh->indices)
        return false;
    for (const uint32_t *corners = submesh->indices.items; corners < submesh->indices.items + submesh->indices.count;
         corners += 3)
        for (int k = is_floor(model->vertices.items, corners) == floors ? 0 : 3; k < 3; k++)
            mesh->vertices[mesh->index_count++] = model->vertices.items[corners[k]];
    mesh->vertex_count = mesh->index_count;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        mesh->indices[i] = i;
    return true;
}

// Merges identical vertices.
static void weld(work_mesh *mesh) {
    mesh->vertex_count = meshopt_generateVertexRemap(mesh->indices, NULL, mesh->index_count, mesh->vertices,
                                                     mesh->index_count, sizeof(lv_vertex));
    for (size_t i = 0; i < mesh->index_count; i++) // safe in place: no vertex moves to a higher index
        mesh->vertices[mesh->indices[i]] = mesh->vertices[i];
}

// Quadric edge collapse, which preserves seams and borders. It suits a smooth surface.
static void collapse_edges(work_mesh *mesh, double error) {
    weld(mesh);
    const double scale = meshopt_simplifyScale(mesh->vertices->position, mesh->vertex_count, sizeof(lv_vertex));
    mesh->index_count = meshopt_simplify(
        mesh->indices, mesh->indices, mesh->index_count, mesh->vertices->position, mesh->vertex_count,
        sizeof(lv_vertex), 0, (float)lv_min(MEAN_TO_MAX_ERROR * error / scale, 1), meshopt_SimplifyLockBorder, NULL);
    mesh->vertex_count = meshopt_optimizeVertexFetch(mesh->vertices, mesh->indices, mesh->index_count, mesh->vertices,
                                                     mesh->vertex_count, sizeof(lv_vertex));
}

// Vertex clustering: all the vertices in a cubic cell move to one representative. It works on any mesh, but coarsely.
// meshoptimizer's own clustering is not used because it would give a wall the normal and texture of a roof.
typedef struct cluster_grid {
    lv_aabb bounds;
    double cell_size;
    lv_hashmap representatives; // lv_vertex by cell: the outermost one, so that the model does not shrink
} cluster_grid;

static uint64_t cell_of(const cluster_grid *grid, const lv_vertex *vertex) {
    const lv_vec3 at = lv_vec3_scale(lv_vec3_sub(lv_vertex_position(vertex), grid->bounds.min), 1 / grid->cell_size);
    return (uint64_t)lv_clamp(at.x, 0, 0xFFFF) << 32 | (uint64_t)lv_clamp(at.y, 0, 0xFFFF) << 16 |
           (uint64_t)lv_clamp(at.z, 0, 0xFFFF);
}

static bool choose_representatives(cluster_grid *grid, lv_vertex *vertices, size_t count) {
    const lv_vec3 centre = lv_aabb_centre(grid->bounds);
    for (lv_vertex *v = vertices; v < vertices + count; v++) {
        const lv_vertex *other = lv_hashmap_get(&grid->representatives, cell_of(grid, v));
        if ((!other ||
             lv_vec3_distance(lv_vertex_position(v), centre) > lv_vec3_distance(lv_vertex_position(other), centre)) &&
            !lv_hashmap_put(&grid->representatives, cell_of(grid, v), v))
            return false;
    }
    return true;
}

static void cluster_vertices(work_mesh *mesh, const cluster_grid *grid, bool floors) {
    size_t kept = 0;
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        lv_vertex corners[3] = {mesh->vertices[i], mesh->vertices[i + 1], mesh->vertices[i + 2]};
        const uint64_t cells[3] = {cell_of(grid, &corners[0]), cell_of(grid, &corners[1]), cell_of(grid, &corners[2])};
        for (int k = 0; k < 3 && cells[0] != cells[1] && cells[1] != cells[2] && cells[2] != cells[0]; k++) {
            const lv_vertex *to = lv_hashmap_get(&grid->representatives, cells[k]);
            // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): every cell with a vertex has a representative
            memcpy(corners[k].position, to->position, (floors ? 2 : 3) * sizeof(float));
            mesh->vertices[kept++] = corners[k];
        }
    }
    mesh->index_count = kept;
    weld(mesh);
}

// Simplifies by clustering if `grid` is given, and otherwise by edge collapse.
static lv_model reduce(const lv_model *from, double error, const cluster_grid *grid) {
    lv_model to = {0};
    for (size_t i = 0; i < 2 * from->submeshes.count && !to.out_of_memory; i++) {
        const lv_submesh *submesh = &from->submeshes.items[i / 2];
        work_mesh mesh;
        to.out_of_memory = !extract_triangles(from, submesh, i % 2, &mesh);
        if (mesh.index_count && grid)
            cluster_vertices(&mesh, grid, i % 2);
        else if (mesh.index_count)
            collapse_edges(&mesh, error);
        lv_model_add_mesh(&to, &submesh->material, mesh.vertices, mesh.vertex_count, mesh.indices, mesh.index_count);
        free_work_mesh(&mesh);
    }
    return to;
}

static bool is_worthwhile(const lv_model *next_lod, const lv_model *from) {
    return (double)lv_model_triangle_count(next_lod) <= MAX_KEPT_FRACTION * (double)lv_model_triangle_count(from);
}

static lv_model make_next_lod(const lv_model *from, double error) {
    if (lv_model_triangle_count(from) >= MIN_TO_COLLAPSE) {
        lv_model collapsed = reduce(from, error, NULL);
        if (collapsed.out_of_memory || is_worthwhile(&collapsed, from))
            return collapsed;
        lv_model_free(&collapsed);
    }
    cluster_grid grid = {.bounds = from->bounds, .cell_size = 2 * error}; // a vertex moves about half of that
    const lv_model clustered = choose_representatives(&grid, from->vertices.items, from->vertices.count)
                                   ? reduce(from, error, &grid)
                                   : (lv_model){.out_of_memory = true};
    lv_hashmap_free(&grid.representatives, NULL);
    return clustered;
}

// Builds a mesh's chain of LODs. `radius` is that of the whole model. False when memory ran out.
static bool add_lods(lv_model *mesh, double radius) {
    for (size_t i = 0; i < LV_COUNT(LOD_RADII) && lv_model_triangle_count(mesh) >= MIN_TRIANGLES && radius > 0; i++) {
        lv_model next_lod = make_next_lod(mesh, MAX_ERROR * radius / LOD_RADII[i]);
        bool ok = !next_lod.out_of_memory;
        for (size_t k = 0; ok && k < mesh->portals.count; k++) // the first mesh still owns their corners
            ok = LV_PUSH(&next_lod.portals, mesh->portals.items[k]);
        if (ok && lv_model_triangle_count(&next_lod) && is_worthwhile(&next_lod, mesh))
            ok = (mesh->next_lod = malloc(sizeof next_lod)) != NULL;
        if (!mesh->next_lod) {
            lv_model_free(&next_lod);
            if (!ok)
                return false;
            continue;
        }
        mesh->next_lod_below = LOD_RADII[i];
        mesh = mesh->next_lod;
        *mesh = next_lod;
    }
    return true;
}

void lv_model_simplify(lv_model *model) {
    const double radius = lv_aabb_radius(model->bounds);
    model->out_of_memory |= !model->next_lod && !add_lods(model, radius);
    for (size_t i = 0; i < model->parts.count; i++) {
        lv_lod *lods = model->parts.items[i].lods.items;
        size_t last = model->parts.items[i].lods.count - 1;
        while (last && lv_model_is_empty(&lods[last].mesh))
            last--;
        model->out_of_memory |= !add_lods(&lods[last].mesh, radius);
    }
}
