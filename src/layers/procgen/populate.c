#include "layers/procgen/populate.h"

#include <stdlib.h>

#include "layers/procgen/settlement.h"

// Metres above the water at which sand gives way to grass.
#define BEACH 2.2

bool lv_settlement_is_dry(const lv_settlement *s, lv_vec3 point) {
    return (!s->options.has_water || point.z > s->options.water_level + BEACH) &&
           !lv_heightmap_is_void(s->map, lv_vec3_xy(point));
}

double lv_settlement_dry_height(const lv_settlement *s, lv_vec2 point) {
    lv_ground ground;
    return lv_sample_heightfield(&s->heightfield, point, &ground) &&
                   lv_settlement_is_dry(s, (lv_vec3){point.x, point.y, ground.z})
               ? ground.z
               : NAN;
}

bool lv_settlement_is_taken(const lv_settlement *s, lv_vec2 point, double margin) {
    for (size_t i = 0; i < s->plots.count; i++) {
        const lv_oriented_rect *rect = &s->plots.items[i];
        const lv_vec2 offset = lv_vec2_sub(point, lv_vec3_xy(rect->transform.origin));
        if (lv_max(fabs(offset.x), fabs(offset.y)) <= LV_SETTLEMENT_REACH + margin &&
            lv_rect_contains(lv_rect_grow(rect->rect, margin), lv_oriented_rect_local(rect, point)))
            return true;
    }
    return false;
}

static void add_cover(lv_content_layer *layer, const lv_patch *patch, lv_cover *cover) {
    const lv_settlement *s = (const lv_settlement *)layer;
    const lv_vec2 cell = {(patch->gx[1] - patch->gx[0]) * patch->cell.x, (patch->gy[1] - patch->gy[0]) * patch->cell.y};
    const double reach = lv_vec2_length(cell) + 2 * LV_ROAD_HALF_WIDTH;
    for (int j = 0; j < LV_PATCH_SIDE; j++) {
        for (int i = 0; i < LV_PATCH_SIDE; i++) {
            const lv_vec3 point = {patch->gx[i] * patch->cell.x, patch->gy[j] * patch->cell.y, patch->z[j][i]};
            struct lv_cover_sample *sample = &cover->samples[j][i];
            sample->near_road = lv_roads_nearest(s, lv_vec3_xy(point), reach, &sample->to_road);
            sample->wood = lv_woods_density(s, point);
        }
    }
}

static bool generate(lv_content_layer *layer, lv_kinds kinds, lv_landblock *block) {
    (void)kinds; // scenery is all that it generates
    return lv_settlement_plant((const lv_settlement *)layer, block);
}

static void close_layer(lv_content_layer *layer) {
    lv_settlement *s = (lv_settlement *)layer;
    for (size_t i = 0; i < s->roads.count; i++)
        free(s->roads.items[i].points.items);
    free(s->roads.items);
    free(s->villages.items);
    free(s->plots.items);
    free(s->listed.items);
    free(s);
}

static const lv_content_layer_ops OPS = {.close = close_layer, .generate = generate, .cover = add_cover};

lv_content_layer *lv_populate(lv_heightmap *map, const lv_populate_options *options, lv_error *err) {
    lv_settlement *s = malloc(sizeof *s);
    if (s)
        *s = (lv_settlement){.map = map, .heightfield = lv_heightmap_heightfield(map), .options = *options};
    bool ok = s && lv_sites_choose(s) && lv_roads_build(s);
    for (size_t i = 0; ok && i < s->villages.count; i++)
        ok = lv_village_build(s, i);
    if (!ok) {
        if (s)
            close_layer(&s->base);
        lv_out_of_memory(err);
        return NULL;
    }
    s->base = (lv_content_layer){
        .ops = &OPS,
        .read_only_reason = "that was generated with its village; save the world as a scene to change it",
        .generated_kinds = LV_KINDS_OF(LV_KIND_SCENERY),
        .reach = {LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH, LV_SETTLEMENT_REACH},
        .listed = s->listed.items,
        .listed_count = options->no_houses ? 0 : s->listed.count,
        .places = s->villages.items,
        .place_count = options->no_houses ? 0 : s->villages.count,
        .roads = s->roads.items,
        .road_count = s->roads.count,
    };
    return &s->base;
}
