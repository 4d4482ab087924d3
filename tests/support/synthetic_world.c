#include "support/synthetic_world.h"

#include "layers/heightmap/heightmap_terrain.h"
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

lv_heightmap rough_map(uint64_t seed, int cols, int rows, double amplitude) {
    lv_heightmap map = flat_map(cols, rows, 0);
    lv_random random = {seed};
    for (int i = 0; i < cols * rows; i++)
        set_height(&map, i % cols, i / cols, 50 + lv_random_between(&random, 0, amplitude));
    return map;
}

lv_heightmap hilly_map(uint64_t seed, int cols, int rows) {
    lv_heightmap map = flat_map(cols, rows, 0);
    for (int gy = 0; gy < rows; gy++)
        for (int gx = 0; gx < cols; gx++)
            set_height(&map, gx, gy, 300 + 280 * lv_noise_fractal(seed, gx / 90.0, gy / 90.0, 5));
    return map;
}

static void close_layer(lv_content_layer *layer) {
    free(layer);
}

static void close_provider(lv_asset_provider *provider) {
    free(provider);
}

static bool generate(lv_content_layer *layer, lv_kinds kinds, lv_landblock *block) {
    const synthetic_items made = ((synthetic_layer *)layer)->items;
    for (size_t i = 0; i < made.count; i++) {
        const synthetic_instance *t = (const synthetic_instance *)made.items + i;
        const lv_instance instance = {
            .kind = t->kind, .model = i + 1, .transform = {t->origin, lv_quat_heading(t->heading)}, .scale = 1};
        if (t->bx == block->bx && t->by == block->by && kinds & LV_KINDS_OF(t->kind))
            assert_that(lv_landblock_add(block, instance));
    }
    return true;
}

static void load_model(lv_asset_provider *provider, lv_model_id id, lv_model *model) {
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    const synthetic_instance *instance =
        (const synthetic_instance *)((synthetic_provider *)provider)->items.items + (id - 1);
    for (int face = 0; face < 6; face++) {
        lv_vertex corners[4];
        for (int k = 0; k < 4; k++)
            corners[k] =
                lv_vertex_make(lv_aabb_corner(instance->box, faces[face][k]), (lv_vec3){0, 0, 1}, (lv_vec2){0, 0},
                               instance->colour.a ? instance->colour : (lv_rgba){255, 255, 255, 255});
        lv_model_add_polygon(model, &instance->material, corners, 4);
    }
}

lv_world *synthetic_world_with(lv_content_layer_ops layer_ops, lv_asset_provider_ops provider_ops, lv_heightmap map,
                               synthetic_items made) {
    synthetic_layer *layer = malloc(sizeof *layer);
    synthetic_provider *provider = malloc(sizeof *provider);
    assert_that(layer && provider);
    layer_ops.close = close_layer;
    provider_ops.close = close_provider;
    *layer = (synthetic_layer){
        {.ops = &layer->ops, .generated_kinds = LV_ALL_KINDS, .max_overhang = {400, 400, 400}}, layer_ops, made};
    *provider = (synthetic_provider){{&provider->ops}, provider_ops, made};

    lv_heightmap_compute_range(&map);
    lv_error err;
    lv_terrain *terrain = lv_heightmap_terrain_new(map, "", &err);
    lv_assets *assets = lv_assets_new(&provider->base, NULL, &err);
    assert_ok(terrain && assets);
    lv_world *world = lv_world_new(terrain, assets, LV_IDENTITY, &err);
    assert_ok(world && lv_world_add_layer(world, &layer->base, &err));
    return world;
}

lv_world *synthetic_world(lv_heightmap map, const synthetic_instance *instances, size_t count) {
    return synthetic_world_with((lv_content_layer_ops){.generate = generate},
                                (lv_asset_provider_ops){.load_model = load_model}, map,
                                (synthetic_items){instances, count});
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
