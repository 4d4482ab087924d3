#include "support/made_world.h"

#include "math/noise.h"
#include "math/random.h"
#include "support/check.h"
#include "terrain/mesher.h"

void set_height(lv_heightmap *map, int gx, int gy, double height) {
    lv_raster_set(&map->raster, lv_raster_index(&map->raster, gx, map->raster.rows - 1 - gy), 100 * height);
}

lv_heightmap flat_map(int cols, int rows, double height) {
    lv_heightmap map = {.cell = {24, 24}, .scale = 0.01};
    lv_error err;
    assert_ok(lv_raster_new(&map.raster, cols, rows, 1, LV_SAMPLE_U16, &err));
    for (int i = 0; i < cols * rows; i++)
        set_height(&map, i % cols, i / cols, height);
    return map;
}

lv_heightmap rough_map(uint64_t seed, int cols, int rows, double relief) {
    lv_heightmap map = flat_map(cols, rows, 0);
    lv_random random = {seed};
    for (int i = 0; i < cols * rows; i++)
        set_height(&map, i % cols, i / cols, 50 + lv_random_between(&random, 0, relief));
    return map;
}

lv_heightmap hilly_map(uint64_t seed, int cols, int rows) {
    lv_heightmap map = flat_map(cols, rows, 0);
    for (int gy = 0; gy < rows; gy++)
        for (int gx = 0; gx < cols; gx++)
            set_height(&map, gx, gy, 300 + 280 * lv_noise_fractal(seed, gx / 90.0, gy / 90.0, 5));
    return map;
}

static void close_source(lv_terrain *terrain) {
    lv_heightmap_free(&((made_source *)terrain)->map);
    free(terrain);
}

static void height_extremes(lv_terrain *terrain, double *lowest, double *highest) {
    *lowest = ((made_source *)terrain)->map.lowest;
    *highest = ((made_source *)terrain)->map.highest;
}

static bool add_instances(lv_terrain *terrain, lv_kinds kinds, lv_landblock *block) {
    const made_source *made = (made_source *)terrain;
    for (size_t i = 0; i < made->count; i++) {
        const made_instance *t = (const made_instance *)made->instances + i;
        const lv_instance instance = {
            .kind = t->kind, .model = i + 1, .transform = {t->origin, lv_quat_heading(t->heading)}, .scale = 1};
        if (t->bx == block->bx && t->by == block->by && kinds & LV_KINDS_OF(t->kind))
            assert_that(lv_landblock_add(block, instance));
    }
    return true;
}

static void load_model(lv_terrain *terrain, lv_model_id id, lv_model *model) {
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    const made_instance *instance = (const made_instance *)((made_source *)terrain)->instances + (id - 1);
    for (int face = 0; face < 6; face++) {
        lv_vertex corners[4];
        for (int k = 0; k < 4; k++)
            corners[k] =
                lv_vertex_make(lv_aabb_corner(instance->box, faces[face][k]), (lv_vec3){0, 0, 1}, (lv_vec2){0, 0},
                               instance->colour.a ? instance->colour : (lv_rgba){255, 255, 255, 255});
        lv_model_add(model, &instance->material, corners, 4);
    }
}

lv_world *made_world_with(lv_terrain_ops ops, lv_heightmap map, const void *instances, size_t count) {
    ops.close = close_source;
    ops.height_range = height_extremes;
    made_source *made = malloc(sizeof *made);
    assert_that(made);
    *made = (made_source){{.ops = &made->ops, .kind = "made", .reach = {400, 400, 400}}, ops, map, instances, count};
    lv_heightmap_compute_range(&made->map);
    made->base.heightfield = lv_heightmap_heightfield(&made->map);
    lv_error err;
    lv_world *world = lv_world_new(&made->base, (lv_scene){.placement = LV_IDENTITY}, &err);
    assert_ok(world);
    return world;
}

lv_world *made_world(lv_heightmap map, const made_instance *instances, size_t count) {
    return made_world_with((lv_terrain_ops){.add_instances = add_instances, .load_model = load_model}, map, instances,
                           count);
}

// Twice the area of the triangle a, b, p, seen from above.
static double area(lv_vec3 a, lv_vec3 b, lv_vec2 p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

bool ground_on_mesh(const lv_patch *patch, lv_vec2 local, lv_ground *ground) {
    lv_patch_mesh mesh;
    lv_mesh_patch(patch, &mesh);
    for (int k = 0; k < LV_MESH_VERTICES; k += 3) {
        const lv_vec3 a = mesh.vertices[mesh.indices[k]].position, b = mesh.vertices[mesh.indices[k + 1]].position,
                      c = mesh.vertices[mesh.indices[k + 2]].position;
        const double whole = area(a, b, lv_vec3_xy(c));
        if (whole == 0)
            continue;
        const double wa = area(b, c, local) / whole, wb = area(c, a, local) / whole, wc = area(a, b, local) / whole;
        if (lv_min(wa, lv_min(wb, wc)) >= -1e-11) {
            *ground = (lv_ground){wa * a.z + wb * b.z + wc * c.z,
                                  lv_vec3_normalise(lv_vec3_cross(lv_vec3_sub(b, a), lv_vec3_sub(c, a)))};
            return true;
        }
    }
    return false;
}
