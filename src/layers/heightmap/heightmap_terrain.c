#include "layers/heightmap/heightmap_terrain.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct heightmap_terrain {
    lv_terrain base;
    lv_heightmap map;
    char assumed[LV_ASSUMED_SIZE];
} heightmap_terrain;

lv_heightmap *lv_heightmap_terrain_map(const lv_terrain *terrain) {
    return &((heightmap_terrain *)(uintptr_t)terrain)->map;
}

static void close_terrain(lv_terrain *terrain) {
    lv_heightmap_free(lv_heightmap_terrain_map(terrain));
    free(terrain);
}

static void height_range(lv_terrain *terrain, double *lowest, double *highest) {
    *lowest = lv_heightmap_terrain_map(terrain)->lowest;
    *highest = lv_heightmap_terrain_map(terrain)->highest;
}

static const lv_terrain_ops OPS = {.close = close_terrain, .height_range = height_range};

lv_terrain *lv_heightmap_terrain_new(lv_heightmap map, const char *assumed, lv_error *err) {
    heightmap_terrain *terrain = malloc(sizeof *terrain);
    if (!terrain) {
        lv_heightmap_free(&map);
        lv_out_of_memory(err);
        return NULL;
    }
    terrain->map = map;
    snprintf(terrain->assumed, sizeof terrain->assumed, "%s", assumed);
    terrain->base = (lv_terrain){.ops = &OPS,
                                 .notation = &LV_PLAIN_NOTATION,
                                 .kind = "heightmap",
                                 .assumed = *assumed ? terrain->assumed : NULL,
                                 .heightfield = lv_heightmap_heightfield(&terrain->map),
                                 .is_shapeable = true,
                                 .has_gaps = map.not_land_count > 0 || map.pages,
                                 .tile_count = map.tile_count,
                                 .void_count = map.void_count,
                                 .not_land_count = map.not_land_count,
                                 .georeference = map.georeference,
                                 .is_unplaced_land = map.is_unplaced_land,
                                 .is_cell_guessed = map.is_cell_guessed,
                                 .is_range_guessed = map.is_range_guessed};
    return &terrain->base;
}
