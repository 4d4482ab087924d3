#include "layers/heightmap/heightmap_terrain.h"

#include <stdio.h>
#include <stdlib.h>

#include "layers/procgen/populate.h"

typedef struct heightmap_source {
    lv_source base;
    lv_heightmap map;
    lv_settlement *settlement;
    char assumed[LV_ASSUMED_SIZE];
} heightmap_source;

static heightmap_source *self(lv_source *source) {
    return (heightmap_source *)source;
}

static void close_source(lv_source *source) {
    lv_settlement_free(self(source)->settlement);
    lv_heightmap_free(&self(source)->map);
    free(source);
}

static void height_extremes(lv_source *source, double *lowest, double *highest) {
    *lowest = self(source)->map.lowest;
    *highest = self(source)->map.highest;
}

static bool add_things(lv_source *source, lv_kinds kinds, lv_landblock *block) {
    return !(kinds & LV_KINDS_OF(LV_KIND_SCENERY)) || lv_settlement_plant(self(source)->settlement, block);
}

static void cover(lv_source *source, const lv_patch *patch, lv_cover *out) {
    lv_settlement_cover(self(source)->settlement, patch, out);
}

static const lv_source_ops BARE = {.close = close_source, .height_extremes = height_extremes};
static const lv_source_ops POPULATED = {
    .close = close_source, .height_extremes = height_extremes, .add_things = add_things, .cover = cover};

static bool add_settlement(heightmap_source *source, const char *name, const lv_open_options *options, lv_error *err) {
    lv_source *base = &source->base;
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
    base->things = lv_settlement_things(source->settlement, &base->thing_count);
    if (!base->place_count)
        lv_warn(options->log,
                "%s: has no gentle, dry ground 90 m across for a village; see --cell-size, --height-range and "
                "--water-level",
                name);
    return true;
}

lv_source *lv_heightmap_source_new(lv_heightmap map, const char *name, const char *assumed,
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
    source->base.land = lv_heightmap_land(&source->map);
    snprintf(source->assumed, sizeof source->assumed, "%s", assumed);
    source->base.assumed = *assumed ? source->assumed : NULL;
    if (options->populate && !add_settlement(source, name, options, err)) {
        close_source(&source->base);
        return NULL;
    }
    return &source->base;
}

const lv_heightmap *lv_heightmap_source_map(const lv_source *source) {
    return &((const heightmap_source *)source)->map;
}
