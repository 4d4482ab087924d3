#include "scene/scale.h"

#include "layers/heightmap/heightmap_terrain.h"

#define MIN_RELIEF 0.001 // metres. Land that had been pressed flat could not be raised again
#define ROUNDING 1e-9    // the share by which two ways to one height may differ

lv_world_scale lv_world_scale_of(const lv_world *world) {
    const lv_terrain *terrain = lv_world_terrain(world);
    lv_world_scale scale = {.is_adjustable = lv_scene_of(world)->terrain_kind == LV_TERRAIN_HEIGHTMAP,
                            .cell_size = terrain->heightfield.grid.cell.x,
                            .has_water = terrain->has_water,
                            .water_level = terrain->water_level};
    lv_world_height_range(world, &scale.low, &scale.high);
    return scale;
}

static bool is_about(double a, double b) {
    return fabs(a - b) <= ROUNDING * lv_max(1, fabs(a));
}

// Whether its heights come from a range, be that the one given or an image's default. Elevation formats take none.
static bool has_range(const lv_heightmap *map, const lv_heightmap_options *given, double black, double white) {
    const lv_vec2 size = {(map->raster.cols - 1) * map->cell.x, (map->raster.rows - 1) * map->cell.y};
    return given->has_height_range ? is_about(black, given->height_range[0]) && is_about(white, given->height_range[1])
                                   : lv_sample_is_unsigned(map->raster.type) && is_about(black, 0) &&
                                         is_about(white, lv_max(size.x, size.y) / 10);
}

// Each height z is to become low + stretch * (z - lowest).
static void rescale_heights(lv_open_options *options, const lv_heightmap *map, const lv_open_options *was, double low,
                            double stretch) {
    const double factor = was->heightmap.has_height_scale ? was->heightmap.height_scale : 1;
    const double offset = was->has_height_offset ? was->height_offset : 0, shift = low - stretch * map->lowest;
    const double ends[2] = {map->offset, map->offset + map->scale * map->raster.white};
    if (factor != 0 && has_range(map, &was->heightmap, (ends[0] - offset) / factor, (ends[1] - offset) / factor)) {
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
    options.has_water_level = wanted->has_water;
    options.water_level = wanted->water_level;
    if (scene->terrain_kind != LV_TERRAIN_HEIGHTMAP)
        return options;
    const lv_heightmap *map = lv_heightmap_terrain_map(lv_world_terrain(world));
    const double east = lv_clamp(wanted->cell_size, LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE);
    if (east != map->cell.x)
        options.heightmap.cell_size =
            (lv_vec2){east, lv_clamp(east * (map->cell.y / map->cell.x), LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE)};
    const double relief = map->highest - map->lowest;
    if (!is_about(wanted->low, map->lowest) || (relief > 0 && !is_about(wanted->high, map->highest)))
        rescale_heights(&options, map, &scene->options, wanted->low,
                        relief > 0 ? lv_max(wanted->high - wanted->low, MIN_RELIEF) / relief : 1);
    else if (east != map->cell.x && !options.heightmap.has_height_range) // an image's default range goes by its width
        rescale_heights(&options, map, &scene->options, map->lowest, 1);
    return options;
}

lv_vec2 lv_stretch_of(const lv_setting_changes *changes, lv_vec2 cell) {
    const lv_vec2 former = changes->which >> LV_SET_CELL_SIZE & 1 ? changes->former_cell : cell;
    return (lv_vec2){cell.x / former.x, cell.y / former.y};
}

static double stretched(double metres, double factor) {
    const double steps_a_metre = 1e6;
    return factor == 1 ? metres : round(metres * factor * steps_a_metre) / steps_a_metre;
}

lv_vec2 lv_stretched(lv_vec2 point, lv_vec2 stretch) {
    return (lv_vec2){stretched(point.x, stretch.x), stretched(point.y, stretch.y)};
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
