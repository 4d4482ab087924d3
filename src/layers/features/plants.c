#include "layers/features/plants.h"

#include <stdlib.h>

#include "math/random.h"
#include "terrain/sampler.h"
#include "world/exclusion_zones.h"

// Metres.
#define GRID_SPACING 8.0
#define ROAD_MARGIN 2.0
#define MIXED_BELT 400.0 // over which woods turn to conifers

enum { MAX_ACROSS = 96 }; // grid points along a landblock, which limits the cost of one with huge cells

typedef struct planter {
    const lv_content_layer *layer;
    const lv_terrain *terrain;
    double upland;
    lv_landblock *block;
    lv_vec2 spacing;
} planter;

static lv_builtin choose_species(const planter *p, const lv_marking *marking, double z, lv_random *random) {
    const double roll = lv_random_between(random, 0, 1);
    const double conifers =
        marking->leaves == LV_LEAVES_UNKNOWN
            ? marking->type == LV_MARK_WOOD ? lv_lerp(0.15, 0.95, lv_clamp((z - p->upland) / MIXED_BELT, 0, 1)) : 0
        : marking->leaves == LV_LEAVES_MIXED ? 0.5
                                             : marking->leaves == LV_LEAVES_NEEDLE;
    return marking->type == LV_MARK_SCRUB ? LV_BUSH
           : roll < conifers              ? LV_PINE
           : lv_random_below(random, 4)   ? LV_OAK
                                          : LV_BIRCH;
}

// A tree that the map has put beside a wall or a road is believed, and made smaller to fit.
static bool plant(const planter *p, const lv_marking *marking, lv_vec2 at, lv_random *random) {
    lv_ground ground;
    if (!lv_grid_is_in_block(&p->terrain->heightfield.grid, at, p->block->bx, p->block->by) ||
        !lv_sample_block(&p->block->patch, lv_vec2_sub(at, lv_patch_rect(&p->block->patch).min), &ground) ||
        (p->terrain->has_water && ground.z < p->terrain->water_level))
        return true;
    const bool is_mapped = marking->type == LV_MARK_TREES;
    const bool is_cramped = lv_clusters_near(p->layer->clusters, at, LV_CROWN_RADIUS);
    if ((is_cramped && (!is_mapped || lv_clusters_near(p->layer->clusters, at, LV_CROWN_RADIUS / 2))) ||
        lv_markings_forbid_plants(p->layer->markings, at, is_mapped ? 0 : ROAD_MARGIN))
        return true;
    lv_instance instance = {LV_KIND_SCENERY, lv_builtin_id(choose_species(p, marking, ground.z, random))};
    instance.transform = (lv_transform){{at.x, at.y, ground.z}, lv_quat_heading(lv_random_between(random, 0, 360))};
    instance.scale = lv_random_between(random, 0.75, 1.2) * (is_cramped || marking->type == LV_MARK_ORCHARD ? 0.5 : 1);
    instance.tint = lv_random_between(random, -1, 1);
    return lv_landblock_add(p->block, instance);
}

// Sets the owner of each grid point of a row that is inside an area. Each edge is visited once for the whole row.
static void claim_row(const planter *p, const lv_marking *area, int first, int count, double y,
                      const lv_marking **owners) {
    int windings[MAX_ACROSS + 3] = {0};
    for (lv_edge e = {0}; lv_outline_next_edge(&area->shape, &e);) {
        double x = 0;
        const int winding = lv_edge_winding(&e, y, &x);
        if (winding)
            windings[(int)lv_clamp(ceil(x / p->spacing.x - 0.5) - first, 0, count)] += winding;
    }
    for (int i = 0, sum = 0; i < count; i++) {
        sum += windings[i];
        owners[i] = sum ? area : owners[i];
    }
}

static bool plant_row(const planter *p, const lv_found_markings *found, lv_rect rect, int j) {
    static const double densities[LV_MARKING_TYPES] = {
        [LV_MARK_PARK] = 0.16, [LV_MARK_ORCHARD] = 1, [LV_MARK_SCRUB] = 0.5, [LV_MARK_WOOD] = 0.85};
    const int first = lv_floor(rect.min.x / p->spacing.x), count = lv_floor(rect.max.x / p->spacing.x) - first + 1;
    const double y = (j + 0.5) * p->spacing.y;
    const lv_marking *owners[MAX_ACROSS + 2] = {0};
    for (size_t i = 0; i < found->count && lv_marking_is_area(found->items[i]->type); i++)
        if (y >= found->items[i]->bounds.min.y && y <= found->items[i]->bounds.max.y)
            claim_row(p, found->items[i], first, count, y, owners);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        lv_random random = lv_random_at(7, first + i, j);
        if (!owners[i] || lv_random_between(&random, 0, 1) >= densities[owners[i]->type])
            continue;
        const double jitter = owners[i]->type == LV_MARK_ORCHARD ? 0 : 0.4 * GRID_SPACING;
        lv_vec2 at = {(first + i + 0.5) * p->spacing.x, y};
        at.x += lv_random_between(&random, -jitter, jitter);
        at.y += lv_random_between(&random, -jitter, jitter);
        ok = plant(p, owners[i], at, &random);
    }
    return ok;
}

static bool plant_single_trees(const planter *p, const lv_marking *trees) {
    bool ok = true;
    for (lv_edge e = {0}; ok && lv_outline_next_edge(&trees->shape, &e);)
        ok = plant(p, trees, e.from, &(lv_random){lv_hash_words(0, &e.from, sizeof e.from)});
    return ok;
}

bool lv_plants_generate(const lv_content_layer *layer, const lv_terrain *terrain, double upland, lv_landblock *block) {
    const lv_vec2 min = lv_vec2_scale(terrain->heightfield.grid.cell, (double)LV_BLOCK_SIDE / MAX_ACROSS);
    const planter p = {layer, terrain, upland, block, {lv_max(GRID_SPACING, min.x), lv_max(GRID_SPACING, min.y)}};
    const lv_rect rect = lv_patch_rect(&block->patch), around = lv_rect_grow(rect, lv_max(p.spacing.x, p.spacing.y));
    lv_found_markings found = {0};
    if (!lv_markings_overlap(layer->markings, around, LV_PLANTED_MARKINGS))
        return true;
    bool ok = lv_markings_find(layer->markings, around, &found);
    for (int j = lv_floor(rect.min.y / p.spacing.y); ok && j * p.spacing.y < rect.max.y; j++)
        ok = plant_row(&p, &found, rect, j);
    for (size_t i = 0; ok && i < found.count; i++)
        ok = found.items[i]->type != LV_MARK_TREES || plant_single_trees(&p, found.items[i]);
    free(found.items);
    return ok;
}
