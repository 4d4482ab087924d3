#include "world/heightmap_source.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

typedef struct heightmap_source {
    lv_source base;
    lv_heightmap map;
    lv_settlement *settlement;
    char *path;
    char assumed[200];
} heightmap_source;

static heightmap_source *self(lv_source *source) {
    return (heightmap_source *)source;
}

static void close_source(lv_source *source) {
    lv_settlement_free(self(source)->settlement);
    lv_heightmap_free(&self(source)->map);
    free(self(source)->path);
    free(source);
}

static void height_extremes(lv_source *source, double *lowest, double *highest) {
    lv_heightmap_extremes(&self(source)->map, lowest, highest);
}

static bool add_things(lv_source *source, lv_kinds kinds, lv_landblock *block) {
    return lv_settlement_add_things(self(source)->settlement, kinds, block);
}

static void cover(lv_source *source, const lv_patch *patch, lv_cover *out) {
    lv_settlement_cover(self(source)->settlement, patch, out);
}

static const lv_source_ops BARE = {.close = close_source, .height_extremes = height_extremes};
static const lv_source_ops POPULATED = {
    .close = close_source, .height_extremes = height_extremes, .add_things = add_things, .cover = cover};

static bool add_settlement(heightmap_source *source, const lv_populate_options *options, lv_error *err) {
    double lowest, highest;
    lv_heightmap_extremes(&source->map, &lowest, &highest);
    source->settlement = lv_populate(&source->base.land, lowest, highest, options, err);
    if (!source->settlement)
        return false;
    source->base.ops = &POPULATED;
    source->base.places = lv_settlement_places(source->settlement, &source->base.place_count);
    source->base.reach = (lv_vec3){LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH};
    source->base.has_water = options->has_water;
    source->base.water_level = options->water_level;
    return true;
}

lv_source *lv_heightmap_source_new(lv_heightmap map, const lv_populate_options *populate, lv_error *err) {
    heightmap_source *source = malloc(sizeof *source);
    if (!source) {
        lv_heightmap_free(&map);
        lv_out_of_memory(err);
        return NULL;
    }
    *source = (heightmap_source){.base = {.ops = &BARE, .kind = "heightmap"}, .map = map};
    source->base.land = lv_heightmap_land(&source->map);
    if (populate && !add_settlement(source, populate, err)) {
        close_source(&source->base);
        return NULL;
    }
    return &source->base;
}

// An image says nothing of its scale.
static void note_guesses(heightmap_source *source, const lv_heightmap_options *options) {
    char *note = source->assumed;
    if (options->cell_size.x == 0)
        snprintf(note, sizeof source->assumed, "cells of %g m (--cell-size)", source->map.cell.x);
    if (!options->has_height_range) {
        char range[100];
        snprintf(range, sizeof range, "%sblack is 0 m and white %g m (--height-range)", *note ? "; " : "",
                 source->map.high);
        lv_text_append(note, sizeof source->assumed, range);
    }
    source->base.assumed = *note ? note : NULL;
}

lv_source *lv_heightmap_source_open(const lv_file *file, const lv_heightmap_options *options, lv_log log,
                                    lv_error *err) {
    lv_heightmap map;
    lv_source *source =
        lv_heightmap_load(file, options, log, &map, err) ? lv_heightmap_source_new(map, NULL, err) : NULL;
    if (!source)
        return NULL;
    note_guesses(self(source), options);
    source->files[0] = self(source)->path = lv_text_copy(lv_file_path(file));
    if (source->files[0])
        return source;
    close_source(source);
    lv_out_of_memory(err);
    return NULL;
}
