#include "scene/scale.h"

#include <string.h>

#include "layers/heightmap/heightmap_terrain.h"

#define TOLERANCE 1e-8 // relative, for two calculations of the same height

static bool nearly_equal(double a, double b) {
    return fabs(a - b) <= TOLERANCE * lv_max(1, fabs(a));
}

static double exaggeration_of(const lv_open_options *options) {
    return options->heightmap.has_height_scale ? options->heightmap.height_scale : 1;
}

static double offset_of(const lv_open_options *options) {
    return options->has_height_offset ? options->height_offset : 0;
}

// Returns true if the heights come from a range: the one given, the default, or the one that an export has stored with
// its image. Floats from 0 to 1, as terrain generators write them, are shades too.
static bool is_greyscale(const lv_heightmap *map, const lv_scene *scene) {
    const lv_heightmap_options *given = &scene->options.heightmap;
    const double factor = exaggeration_of(&scene->options);
    if (map->is_range_guessed || factor == 0)
        return map->is_range_guessed;
    const double black = (map->offset - offset_of(&scene->options)) / factor, step = map->scale / factor;
    if (given->has_height_range)
        return nearly_equal(black, given->height_range[0]) &&
               nearly_equal(black + step * map->raster.white, given->height_range[1]);
    if (lv_sample_is_float(map->raster.type))
        return !map->georeference && map->highest > map->lowest &&
               lv_max(fabs(map->lowest - map->offset), fabs(map->highest - map->offset)) <=
                   LV_MAX_NORMALISED * fabs(map->scale);
    return lv_sample_is_unsigned(map->raster.type) && map->raster.white <= UINT16_MAX && !nearly_equal(step, 1) &&
           (lv_path_has_extension(scene->terrain, ".png") || lv_heightmap_is_headerless(scene->terrain));
}

lv_world_scale lv_world_scale_of(const lv_world *world) {
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_scene *scene = lv_scene_of(world);
    const lv_open_options *options = &scene->options;
    lv_world_scale scale = {.is_adjustable = scene->terrain_kind == LV_TERRAIN_HEIGHTMAP,
                            .cell_size = terrain->heightfield.grid.cell.x,
                            .exaggeration = exaggeration_of(options),
                            .offset = offset_of(options),
                            .diagonals = options->heightmap.diagonals,
                            .has_water = terrain->has_water,
                            .water_level = terrain->water_level,
                            .populate = options->populate,
                            .no_houses = options->no_houses,
                            .populate_seed = options->populate ? options->populate_seed : LV_DEFAULT_POPULATE_SEED,
                            .villages = options->villages};
    memcpy(scale.crs, options->heightmap.crs, sizeof scale.crs);
    const lv_heightmap *map = scale.is_adjustable ? lv_heightmap_terrain_map(terrain) : NULL;
    if (map) {
        scale.is_greyscale = is_greyscale(map, scene);
        scale.black = map->offset;
        scale.white = map->offset + map->scale * map->raster.white;
        scale.diagonals = map->diagonals;
    }
    return scale;
}

// Rounds to a nanometre, so that the scene file gets 300 and not 299.99999999999994.
static double tidy(double metres) {
    return round(metres * 1e9) / 1e9;
}

// The settings' factor and offset apply after the range, so the range makes up for them.
static void set_range(lv_open_options *options, double black, double white) {
    options->heightmap.has_height_scale &= exaggeration_of(options) != 0;
    options->heightmap.has_height_range = true;
    options->heightmap.height_range[0] = tidy((black - offset_of(options)) / exaggeration_of(options));
    options->heightmap.height_range[1] = tidy((white - offset_of(options)) / exaggeration_of(options));
}

static void rescale_heights(lv_open_options *options, const lv_world_scale *now, const lv_world_scale *wanted,
                            bool is_range_guessed) {
    if (now->is_greyscale) {
        // A guessed range depends on the map's width, so a new cell size would change it.
        if (!nearly_equal(wanted->black, now->black) || !nearly_equal(wanted->white, now->white) ||
            (is_range_guessed && wanted->cell_size != now->cell_size))
            set_range(options, wanted->black, wanted->white);
        return;
    }
    if (wanted->exaggeration != now->exaggeration) {
        options->heightmap.has_height_scale = wanted->exaggeration != 1;
        options->heightmap.height_scale = wanted->exaggeration;
    }
    if (wanted->offset != now->offset) {
        options->has_height_offset = wanted->offset != 0;
        options->height_offset = wanted->offset;
    }
}

lv_open_options lv_world_rescaled(const lv_world *world, const lv_world_scale *wanted) {
    const lv_scene *scene = lv_scene_of(world);
    lv_open_options options = scene->options;
    const lv_terrain *terrain = lv_world_terrain(world);
    const lv_world_scale now = lv_world_scale_of(world);
    const lv_heightmap *map =
        now.is_adjustable || scene->terrain_kind == LV_TERRAIN_DEMO ? lv_heightmap_terrain_map(terrain) : NULL;
    const bool has_own_sea = map && map->has_sea;
    if (wanted->has_water != terrain->has_water || (wanted->has_water && wanted->water_level != terrain->water_level)) {
        options.has_water_level =
            wanted->has_water ? !has_own_sea || wanted->water_level != terrain->datum : has_own_sea;
        options.water_level = wanted->has_water ? wanted->water_level : NAN;
    }
    if (!map)
        return options;
    options.populate = wanted->populate;
    options.populate_seed = wanted->populate_seed;
    options.villages = wanted->populate ? wanted->villages : 0;
    options.no_houses = wanted->no_houses;
    if (!now.is_adjustable)
        return options;
    memcpy(options.heightmap.crs, wanted->crs, sizeof wanted->crs);
    const double east = lv_clamp(wanted->cell_size, LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE);
    if (east != map->cell.x)
        options.heightmap.cell_size =
            (lv_vec2){east, lv_clamp(east * (map->cell.y / map->cell.x), LV_MIN_CELL_SIZE, LV_MAX_CELL_SIZE)};
    if (wanted->diagonals != now.diagonals) {
        options.heightmap.has_diagonals = true;
        options.heightmap.diagonals = wanted->diagonals;
    }
    rescale_heights(&options, &now, wanted, map->is_range_guessed);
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
