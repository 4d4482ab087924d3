#include "layers/procgen/populate.h"

#include <stdlib.h>

#include "layers/procgen/settlement.h"

// Metres above the water at which sand gives way to grass.
#define BEACH_HEIGHT 2.2

bool lv_settlement_is_dry(const lv_settlement *settlement, lv_vec3 point) {
    return (!settlement->options.has_water || point.z > settlement->options.water_level + BEACH_HEIGHT) &&
           !lv_heightmap_is_void(settlement->map, lv_vec3_xy(point));
}

double lv_settlement_dry_height(const lv_settlement *settlement, lv_vec2 point) {
    lv_ground ground;
    return lv_sample_heightfield(&settlement->heightfield, point, &ground) &&
                   lv_settlement_is_dry(settlement, (lv_vec3){point.x, point.y, ground.z})
               ? ground.z
               : NAN;
}

bool lv_settlement_is_occupied(const lv_settlement *settlement, lv_vec2 point, double margin) {
    for (size_t i = 0; i < settlement->occupied.count; i++) {
        const lv_oriented_rect *rect = &settlement->occupied.items[i];
        const lv_vec2 offset = lv_vec2_sub(point, lv_vec3_xy(rect->transform.origin));
        if (lv_max(fabs(offset.x), fabs(offset.y)) <= LV_SETTLEMENT_REACH + margin &&
            lv_rect_contains(lv_rect_grow(rect->rect, margin), lv_oriented_rect_local(rect, point)))
            return true;
    }
    return false;
}

static void add_cover(lv_content_layer *layer, const lv_patch *patch, lv_cover *cover) {
    const lv_settlement *settlement = (const lv_settlement *)layer;
    const lv_vec2 cell = {(patch->gx[1] - patch->gx[0]) * patch->cell.x, (patch->gy[1] - patch->gy[0]) * patch->cell.y};
    const double reach = lv_vec2_length(cell) + 2 * LV_ROAD_HALF_WIDTH;
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
        for (int i = 0; i < LV_PATCH_SIDE; i++) {
            const lv_vec3 point = {patch->gx[i] * patch->cell.x, patch->gy[j] * patch->cell.y, patch->z[j][i]};
            struct lv_cover_sample *sample = &cover->samples[j][i];
            sample->near_road = lv_roads_nearest(settlement, lv_vec3_xy(point), reach, &sample->to_road);
            sample->wood = lv_woods_density(settlement, point);
        }
    }
}

static bool generate(lv_content_layer *layer, lv_kinds kinds, lv_landblock *block) {
    (void)kinds; // scenery is all that it generates
    return lv_woods_generate((const lv_settlement *)layer, block);
}

static void close_layer(lv_content_layer *layer) {
    lv_settlement *settlement = (lv_settlement *)layer;
    for (size_t i = 0; i < settlement->roads.count; i++)
        free(settlement->roads.items[i].points.items);
    free(settlement->roads.items);
    free(settlement->villages.items);
    free(settlement->occupied.items);
    free(settlement->listed.items);
    free(settlement);
}

static const lv_content_layer_ops OPS = {.close = close_layer, .generate = generate, .cover = add_cover};

lv_content_layer *lv_populate(lv_heightmap *map, const lv_populate_options *options, lv_error *err) {
    lv_settlement *settlement = malloc(sizeof *settlement);
    if (settlement)
        *settlement = (lv_settlement){.map = map, .heightfield = lv_heightmap_heightfield(map), .options = *options};
    bool ok = settlement && lv_sites_choose(settlement) && lv_roads_build(settlement);
    for (size_t i = 0; ok && i < settlement->villages.count; i++)
        ok = lv_village_build(settlement, i);
    if (!ok) {
        if (settlement)
            close_layer(&settlement->base);
        lv_out_of_memory(err);
        return NULL;
    }
    settlement->base = (lv_content_layer){
        .ops = &OPS,
        .read_only_reason = "it was generated with its village; save the world as a scene to change it",
        .generated_kinds = LV_KINDS_OF(LV_KIND_SCENERY),
        .max_overhang = {LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH},
        .listed = settlement->listed.items,
        .listed_count = options->no_houses ? 0 : settlement->listed.count,
        .places = settlement->villages.items,
        .place_count = options->no_houses ? 0 : settlement->villages.count,
        .roads = settlement->roads.items,
        .road_count = settlement->roads.count,
    };
    return &settlement->base;
}
