#include "world/home.h"

// Metres.
#define VILLAGE_REACH 130.0 // buildings this near a place are part of it
#define SMALLEST_VILLAGE 30.0
#define LARGEST_VILLAGE 70.0

typedef struct village {
    lv_vec2 around;
    lv_box origins;
} village;

static void add_to_village(void *context, const lv_landblock *block, const lv_thing *building) {
    (void)block;
    village *v = context;
    if (lv_vec2_distance(lv_vec3_xy(building->frame.origin), v->around) <= VILLAGE_REACH)
        v->origins = lv_box_include(v->origins, building->frame.origin);
}

// The box round the origins of the buildings near a point.
static bool gather_village(const lv_world *world, lv_vec2 around, lv_box *origins, lv_error *err) {
    village v = {around, LV_EMPTY_BOX};
    const lv_rect near = lv_rect_grow((lv_rect){around, around}, VILLAGE_REACH);
    const bool ok = lv_world_visit(world, lv_grid_blocks_under(&lv_world_source(world)->land.grid, near),
                                   LV_KINDS_OF(LV_KIND_BUILDING), add_to_village, &v, err);
    *origins = v.origins;
    return ok;
}

typedef struct busiest {
    size_t buildings;
    lv_vec2 around;
} busiest;

static void keep_busiest(void *context, const lv_landblock *block, const lv_thing *building) {
    busiest *best = context;
    if (block->things.count > best->buildings && building == &block->things.items[block->things.count / 2])
        *best = (busiest){block->things.count, lv_vec3_xy(building->frame.origin)};
}

static bool find_village(const lv_world *world, lv_box *origins, lv_error *err) {
    const lv_source *source = lv_world_source(world);
    *origins = LV_EMPTY_BOX;
    for (size_t i = 0; i < source->place_count && lv_box_is_empty(*origins); i++)
        if (!gather_village(world, lv_vec3_xy(source->places[i].position), origins, err))
            return false;
    if (!lv_box_is_empty(*origins))
        return true;
    busiest best = {0};
    return lv_world_visit(world, lv_grid_blocks(&source->land.grid), LV_KINDS_OF(LV_KIND_BUILDING), keep_busiest, &best,
                          err) &&
           (!best.buildings || gather_village(world, best.around, origins, err));
}

bool lv_home_find(const lv_world *world, lv_focus *focus, lv_error *err) {
    lv_box box;
    if (!find_village(world, &box, err))
        return false;
    if (!lv_box_is_empty(box)) {
        const double radius = lv_max(box.max.x - box.min.x, box.max.y - box.min.y) / 2;
        *focus =
            (lv_focus){.centre = lv_box_centre(box), .radius = lv_clamp(radius, SMALLEST_VILLAGE, LARGEST_VILLAGE)};
        // With another height table than they were placed on, buildings can be under the ground.
        focus->centre.z = lv_max(focus->centre.z, lv_world_height_or(world, lv_vec3_xy(focus->centre), -INFINITY));
        return true;
    }
    const lv_rect map = lv_grid_rect(&lv_world_source(world)->land.grid);
    box = (lv_box){{map.min.x, map.min.y, 0}, {map.max.x, map.max.y, 0}};
    lv_world_height_extremes(world, &box.min.z, &box.max.z);
    *focus = (lv_focus){lv_box_centre(box), lv_vec3_distance(box.min, box.max) / 2, true};
    return true;
}
