// Trees, bushes and boulders. None is stored: each point of a lattice decides for itself, from the seed alone.
#include "layers/procgen/settlement.h"
#include "math/noise.h"
#include "math/random.h"
#include "model/builtin/builtin.h"

// Metres.
#define LATTICE 8.5
#define WOOD_SIZE 260.0
#define LOWEST_TREE_LINE 140.0 // above the foot of the land

#define STEEPEST 0.8 // z of the normal of ground on which a tree still stands

enum { MAX_ACROSS = 96 }; // points of the lattice along a landblock, so that one of huge cells costs no more

static lv_vec2 lattice_of(const lv_settlement *s) {
    const lv_vec2 min = lv_vec2_scale(s->heightfield.grid.cell, (double)LV_BLOCK_SIDE / MAX_ACROSS);
    return (lv_vec2){lv_max(LATTICE, min.x), lv_max(LATTICE, min.y)};
}

double lv_woods_altitude(const lv_settlement *s, double z) {
    const double foot = s->options.has_water ? lv_max(s->map->lowest, s->options.water_level) : s->map->lowest;
    return (z - foot) / lv_max(LOWEST_TREE_LINE, 0.62 * (s->map->highest - foot));
}

double lv_woods_density(const lv_settlement *s, lv_vec3 point) {
    const double altitude = lv_woods_altitude(s, point.z);
    double room = lv_smoothstep(1, 0.7, altitude);
    if (s->options.has_water)
        room *= lv_smoothstep(3, 7, point.z - s->options.water_level);
    if (room == 0 || lv_heightmap_is_void(s->map, lv_vec3_xy(point)))
        return 0;
    for (size_t i = 0; i < s->villages.count; i++)
        room *= lv_smoothstep(1.1 * LV_VILLAGE_RADIUS, 1.9 * LV_VILLAGE_RADIUS,
                              lv_vec2_distance(lv_vec3_xy(point), lv_vec3_xy(s->villages.items[i].position)));
    const double noise = lv_noise_fractal(s->options.seed + 3, point.x / WOOD_SIZE, point.y / WOOD_SIZE, 3);
    return lv_smoothstep(0.02, 0.2, noise + 0.6 * (room - 1));
}

// LV_BUILTIN_COUNT for nothing.
static lv_builtin choose_plant(const lv_settlement *s, lv_vec3 point, double flatness, lv_random *random) {
    const double roll = lv_random_between(random, 0, 1), variety = lv_random_between(random, 0, 1);
    const double altitude = lv_woods_altitude(s, point.z);
    if (roll > lv_lerp(0.96, 0.997, lv_smoothstep(0.85, 0.97, flatness)))
        return flatness > 0.72 ? LV_BOULDER : LV_BUILTIN_COUNT;
    if (flatness < STEEPEST || altitude > 1)
        return LV_BUILTIN_COUNT;
    const double trees = 0.035 + 0.8 * lv_woods_density(s, point);
    if (roll > trees)
        return roll < trees + 0.05 ? LV_BUSH : LV_BUILTIN_COUNT;
    if (variety < lv_smoothstep(0.05, 0.5, altitude))
        return LV_PINE;
    return variety > 0.75 ? LV_BIRCH : LV_OAK;
}

static bool plant_one(const lv_settlement *s, lv_landblock *block, int i, int j) {
    lv_random random = lv_random_at(s->options.seed + 4, i, j);
    lv_vec2 at;
    at.x = lattice_of(s).x * (i + lv_random_between(&random, 0.08, 0.92));
    at.y = lattice_of(s).y * (j + lv_random_between(&random, 0.08, 0.92));
    // Its height comes from its own landblock, so it cannot depend on what else has been loaded.
    lv_ground ground;
    if (!lv_grid_is_in_block(&s->heightfield.grid, at, block->bx, block->by) ||
        !lv_sample_block(&block->patch, lv_vec2_sub(at, lv_patch_rect(&block->patch).min), &ground) ||
        !lv_settlement_is_dry(s, (lv_vec3){at.x, at.y, ground.z - 0.8}))
        return true;
    const lv_vec3 point = {at.x, at.y, ground.z};
    const lv_builtin plant = choose_plant(s, point, ground.normal.z, &random);
    const double radius = plant == LV_BUSH || plant == LV_BOULDER ? 1.8 : 4;
    lv_vec2 to_road;
    if (plant == LV_BUILTIN_COUNT || lv_settlement_is_taken(s, at, radius) ||
        lv_roads_nearest(s, at, LV_ROAD_HALF_WIDTH + radius / 2 + 0.8, &to_road))
        return true;
    lv_instance instance = {.kind = LV_KIND_SCENERY, .model = lv_builtin_id(plant)};
    instance.transform = (lv_transform){point, lv_quat_heading(lv_random_between(&random, 0, 360))};
    instance.scale = lv_random_between(&random, 0.7, 1.3);
    instance.tinge = lv_random_between(&random, -1, 1) * (plant == LV_BOULDER ? 0.3 : 1);
    return lv_landblock_add(block, instance);
}

bool lv_settlement_plant(const lv_settlement *s, lv_landblock *block) {
    const lv_rect rect = lv_patch_rect(&block->patch);
    const lv_vec2 lattice = lattice_of(s);
    for (int j = lv_floor(rect.min.y / lattice.y); j * lattice.y < rect.max.y; j++)
        for (int i = lv_floor(rect.min.x / lattice.x); i * lattice.x < rect.max.x; i++)
            if (!plant_one(s, block, i, j))
                return false;
    return true;
}
