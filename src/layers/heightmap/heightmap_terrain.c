#include "layers/heightmap/heightmap_terrain.h"

#include <stdio.h>
#include <stdlib.h>

#include "layers/procgen/populate.h"

typedef struct heightmap_source {
    lv_terrain base;
    lv_heightmap map;
    lv_settlement *settlement;
    char assumed[LV_ASSUMED_SIZE];
} heightmap_source;

static heightmap_source *self(lv_terrain *terrain) {
    return (heightmap_source *)terrain;
}

static void close_source(lv_terrain *terrain) {
    lv_settlement_free(self(terrain)->settlement);
    lv_heightmap_free(&self(terrain)->map);
    free(terrain);
}

static void height_extremes(lv_terrain *terrain, double *lowest, double *highest) {
    *lowest = self(terrain)->map.lowest;
    *highest = self(terrain)->map.highest;
}

static bool add_instances(lv_terrain *terrain, lv_kinds kinds, lv_landblock *block) {
    return !(kinds & LV_KINDS_OF(LV_KIND_SCENERY)) || lv_settlement_plant(self(terrain)->settlement, block);
}

static void cover(lv_terrain *terrain, const lv_patch *patch, lv_cover *out) {
    lv_settlement_cover(self(terrain)->settlement, patch, out);
}

static const lv_terrain_ops BARE = {.close = close_source, .height_range = height_extremes};
static const lv_terrain_ops POPULATED = {
    .close = close_source, .height_range = height_extremes, .add_instances = add_instances, .cover = cover};

static bool add_settlement(heightmap_source *source, const char *name, const lv_open_options *options, lv_error *err) {
    lv_terrain *base = &source->base;
    const lv_populate_options populate = {options->populate_seed, options->villages, options->has_water_level,
                                          options->water_level, options->cellars};
    source->settlement = lv_populate(&source->map, &populate, err);
    if (!source->settlement)
        return false;
    base->ops = &POPULATED;
    base->adds_only_scenery = true;
    base->reach = (lv_vec3){LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH};
    base->roads = lv_settlement_roads(source->settlement, &base->road_count);
    if (options->no_houses)
        return true;
    base->places = lv_settlement_places(source->settlement, &base->place_count);
    base->instances = lv_settlement_instances(source->settlement, &base->instance_count);
    if (!base->place_count)
        lv_warn(options->log,
                "%s: has no gentle, dry ground 90 m across for a village; see --cell-size, --height-range and "
                "--water-level",
                name);
    return true;
}

lv_terrain *lv_heightmap_terrain_new(lv_heightmap map, const char *name, const char *assumed,
                                     const lv_open_options *options, lv_error *err) {
    heightmap_source *source = malloc(sizeof *source);
    if (!source) {
        lv_heightmap_free(&map);
        lv_out_of_memory(err);
        return NULL;
    }
    if (options->has_height_offset) {
        map.offset += options->height_offset;
        map.lowest += options->height_offset;
        map.highest += options->height_offset;
    }
    *source = (heightmap_source){.base = {.ops = &BARE, .kind = "heightmap", .void_count = map.void_count}, .map = map};
    source->base.heightfield = lv_heightmap_heightfield(&source->map);
    snprintf(source->assumed, sizeof source->assumed, "%s", assumed);
    source->base.assumed = *assumed ? source->assumed : NULL;
    if (options->populate && !add_settlement(source, name, options, err)) {
        close_source(&source->base);
        return NULL;
    }
    return &source->base;
}

const lv_heightmap *lv_heightmap_terrain_map(const lv_terrain *terrain) {
    return &((const heightmap_source *)terrain)->map;
}
