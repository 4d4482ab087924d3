// Scatters trees, bushes and boulders on a jittered grid. None is stored: what stands at each grid point is computed
// from the seed.
#include "layers/procgen/settlement.h"
#include "math/noise.h"
#include "math/random.h"
#include "model/builtin/builtin.h"

// Metres.
#define GRID_SPACING 8.5
#define WOOD_SIZE 260.0
#define MIN_TREE_LINE 140.0 // above the lowest terrain, or the sea
#define MONTANE_BELT 1500.0 // below a true tree line, over which the woods change from those of the lowlands

#define MIN_NORMAL_Z 0.8 // of the steepest ground on which a tree stands

enum { MAX_ACROSS = 96 }; // grid points along a landblock, which limits the cost of a landblock with huge cells

static lv_vec2 grid_spacing(const lv_settlement *settlement) {
    const lv_vec2 min = lv_vec2_scale(settlement->heightfield.grid.cell, (double)LV_BLOCK_SIDE / MAX_ACROSS);
    return (lv_vec2){lv_max(GRID_SPACING, min.x), lv_max(GRID_SPACING, min.y)};
}

double lv_woods_altitude(const lv_settlement *settlement, double z) {
    if (settlement->options.tree_line != 0)
        return lv_max(0, 1 - (settlement->options.tree_line - z) / MONTANE_BELT);
    const double base = settlement->options.has_water ? lv_max(settlement->map->lowest, settlement->options.water_level)
                                                      : settlement->map->lowest;
    return (z - base) / lv_max(MIN_TREE_LINE, 0.62 * (settlement->map->highest - base));
}

double lv_woods_density(const lv_settlement *settlement, lv_vec3 point) {
    const double altitude = lv_woods_altitude(settlement, point.z);
    double suitability = lv_smoothstep(1, 0.7, altitude);
    if (settlement->options.has_water)
        suitability *= lv_smoothstep(3, 7, point.z - settlement->options.water_level);
    if (suitability == 0 || lv_heightmap_is_void(settlement->map, lv_vec3_xy(point)))
        return 0;
    for (size_t i = 0; i < settlement->villages.count; i++)
        suitability *=
            lv_smoothstep(1.1 * LV_VILLAGE_RADIUS, 1.9 * LV_VILLAGE_RADIUS,
                          lv_vec2_distance(lv_vec3_xy(point), lv_vec3_xy(settlement->villages.items[i].position)));
    const double noise = lv_noise_fractal(settlement->options.seed + 3, point.x / WOOD_SIZE, point.y / WOOD_SIZE, 3);
    return lv_smoothstep(0.02, 0.2, noise + 0.6 * (suitability - 1));
}

// Returns LV_BUILTIN_COUNT if nothing stands at the point.
static lv_builtin choose_plant(const lv_settlement *settlement, lv_vec3 point, double normal_z, lv_random *random) {
    const double roll = lv_random_between(random, 0, 1), variety = lv_random_between(random, 0, 1);
    const double altitude = lv_woods_altitude(settlement, point.z);
    if (roll > lv_lerp(0.96, 0.997, lv_smoothstep(0.85, 0.97, normal_z)))
        return normal_z > 0.72 ? LV_BOULDER : LV_BUILTIN_COUNT;
    if (normal_z < MIN_NORMAL_Z || altitude > 1)
        return LV_BUILTIN_COUNT;
    const double trees = 0.035 + 0.8 * lv_woods_density(settlement, point);
    if (roll > trees)
        return roll < trees + 0.05 ? LV_BUSH : LV_BUILTIN_COUNT;
    if (variety < lv_smoothstep(0.05, 0.5, altitude))
        return LV_PINE;
    return variety > 0.75 ? LV_BIRCH : LV_OAK;
}

static bool try_to_plant(const lv_settlement *settlement, lv_landblock *block, int i, int j) {
    lv_random random = lv_random_at(settlement->options.seed + 4, i, j);
    lv_vec2 at;
    at.x = grid_spacing(settlement).x * (i + lv_random_between(&random, 0.08, 0.92));
    at.y = grid_spacing(settlement).y * (j + lv_random_between(&random, 0.08, 0.92));
    // The height comes from the plant's own landblock, so it cannot depend on what else has been loaded.
    lv_ground ground;
    if (!lv_grid_is_in_block(&settlement->heightfield.grid, at, block->bx, block->by) ||
        !lv_sample_block(&block->patch, lv_vec2_sub(at, lv_patch_rect(&block->patch).min), &ground) ||
        !lv_settlement_is_dry(settlement, (lv_vec3){at.x, at.y, ground.z - 0.8}))
        return true;
    const lv_vec3 point = {at.x, at.y, ground.z};
    const lv_builtin plant = choose_plant(settlement, point, ground.normal.z, &random);
    const double radius = plant == LV_BUSH || plant == LV_BOULDER ? 1.8 : 4;
    lv_vec2 to_road;
    if (plant == LV_BUILTIN_COUNT || lv_settlement_is_occupied(settlement, at, radius) ||
        lv_roads_nearest(settlement, at, LV_ROAD_HALF_WIDTH + radius / 2 + 0.8, &to_road))
        return true;
    lv_instance instance = {.kind = LV_KIND_SCENERY, .model = lv_builtin_id(plant)};
    instance.transform = (lv_transform){point, lv_quat_heading(lv_random_between(&random, 0, 360))};
    instance.scale = lv_random_between(&random, 0.7, 1.3);
    instance.tint = lv_random_between(&random, -1, 1) * (plant == LV_BOULDER ? 0.3 : 1);
    return lv_landblock_add(block, instance);
}

bool lv_woods_generate(const lv_settlement *settlement, lv_landblock *block) {
    const lv_rect rect = lv_patch_rect(&block->patch);
    const lv_vec2 spacing = grid_spacing(settlement);
    for (int j = lv_floor(rect.min.y / spacing.y); j * spacing.y < rect.max.y; j++)
        for (int i = lv_floor(rect.min.x / spacing.x); i * spacing.x < rect.max.x; i++)
            if (!try_to_plant(settlement, block, i, j))
                return false;
    return true;
}
