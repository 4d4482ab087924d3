#include "scene/scale.h"

#include <string.h>

#include "layers/heightmap/heightmap_terrain.h"

#define MIN_RELIEF 0.001 // metres. Terrain that was scaled completely flat could not be scaled back
#define TOLERANCE 1e-9   // relative, for two calculations of the same height

lv_world_scale lv_world_scale_of(const lv_world *world) {
    const lv_terrain *terrain = lv_world_terrain(world);
    lv_world_scale scale = {.is_adjustable = lv_scene_of(world)->terrain_kind == LV_TERRAIN_HEIGHTMAP,
                            .cell_size = terrain->heightfield.grid.cell.x,
                            .has_water = terrain->has_water,
                            .water_level = terrain->water_level};
    memcpy(scale.crs, lv_scene_of(world)->options.heightmap.crs, sizeof scale.crs);
    lv_world_height_range(world, &scale.low, &scale.high);
    return scale;
}

static bool nearly_equal(double a, double b) {
    return fabs(a - b) <= TOLERANCE * lv_max(1, fabs(a));
}

// Returns true if the heights come from a range, either the one given or an image's default. Formats that store
// elevations have no range.
static bool has_range(const lv_heightmap *map, const lv_heightmap_options *given, double black, double white) {
    const lv_vec2 size = {(map->raster.cols - 1) * map->cell.x, (map->raster.rows - 1) * map->cell.y};
    return given->has_height_range
               ? nearly_equal(black, given->height_range[0]) && nearly_equal(white, given->height_range[1])
               : lv_sample_is_unsigned(map->raster.type) && nearly_equal(black, 0) &&
                     nearly_equal(white, lv_max(size.x, size.y) / 10);
}

// Sets the options so that each height z becomes low + stretch * (z - lowest).
static void rescale_heights(lv_open_options *options, const lv_heightmap *map, const lv_open_options *current,
                            double low, double stretch) {
    const double factor = current->heightmap.has_height_scale ? current->heightmap.height_scale : 1;
    const double offset = current->has_height_offset ? current->height_offset : 0, shift = low - stretch * map->lowest;
    const double ends[2] = {map->offset, map->offset + map->scale * map->raster.white};
    if (factor != 0 && has_range(map, &current->heightmap, (ends[0] - offset) / factor, (ends[1] - offset) / factor)) {
        options->heightmap.has_height_range = true;
        for (int i = 0; i < 2; i++)
            options->heightmap.height_range[i] = (stretch * ends[i] + shift - offset) / factor;
        return;
    }
    options->heightmap.has_height_scale |= stretch != 1;
    options->heightmap.height_scale = stretch * factor;
    options->height_offset = stretch * offset + shift;
    options->has_height_offset |= options->height_offset != offset;
}

lv_open_options lv_world_rescaled(const lv_world *world, const lv_world_scale *wanted) {
    const lv_scene *scene = lv_scene_of(world);
    lv_open_options options = scene->options;
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_heightmap *map = lv_heightmap_of_heightfield(&terrain->heightfield);
    const bool has_own_sea = map && map->has_sea;
    if (wanted->has_water != terrain->has_water || (wanted->has_water && wanted->water_level != terrain->water_level)) {
        options.has_water_level =
            wanted->has_water ? !has_own_sea || wanted->water_level != terrain->datum : has_own_sea;
        options.water_level = wanted->has_water ? wanted->water_level : NAN;
    }
    if (!map || scene->terrain_kind != LV_TERRAIN_HEIGHTMAP)
        return options;
    memcpy(options.heightmap.crs, wanted->crs, sizeof wanted->crs);
    const double east = lv_clamp(wanted->cell_size, LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE);
    if (east != map->cell.x)
        options.heightmap.cell_size =
            (lv_vec2){east, lv_clamp(east * (map->cell.y / map->cell.x), LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE)};
    const double relief = map->highest - map->lowest;
    if (!nearly_equal(wanted->low, map->lowest) || (relief > 0 && !nearly_equal(wanted->high, map->highest)))
        rescale_heights(&options, map, &scene->options, wanted->low,
                        relief > 0 ? lv_max(wanted->high - wanted->low, MIN_RELIEF) / relief : 1);
    // An image's default range depends on its width.
    else if (east != map->cell.x && !options.heightmap.has_height_range)
        rescale_heights(&options, map, &scene->options, map->lowest, 1);
    return options;
}

lv_vec2 lv_stretch_of(const lv_setting_changes *changes, lv_vec2 cell) {
    const lv_vec2 previous = changes->which & LV_CELL_SETTINGS ? changes->old_cell_size : cell;
    return (lv_vec2){cell.x / previous.x, cell.y / previous.y};
}

static double scale_and_round(double metres, double factor) {
    const double steps_per_metre = 1e6;
    return factor == 1 ? metres : round(metres * factor * steps_per_metre) / steps_per_metre;
}

lv_vec2 lv_stretched(lv_vec2 point, lv_vec2 stretch) {
    return (lv_vec2){scale_and_round(point.x, stretch.x), scale_and_round(point.y, stretch.y)};
}

void lv_scene_stretch(lv_scene *scene, lv_vec2 stretch) {
    for (size_t i = 0; i < scene->places.count; i++) {
        lv_vec3 *position = &scene->places.items[i].position;
        const lv_vec2 moved = lv_stretched(lv_vec3_xy(*position), stretch);
        *position = (lv_vec3){moved.x, moved.y, position->z};
    }
    for (size_t i = 0; i < scene->holes.count; i++) {
        lv_rect *hole = &scene->holes.items[i];
        *hole = (lv_rect){lv_stretched(hole->min, stretch), lv_stretched(hole->max, stretch)};
    }
}
