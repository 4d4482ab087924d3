#include "world/places.h"

#include "base/text.h"

// Metres.
#define VILLAGE_REACH 130.0 // buildings this near a place are part of it
#define PLACE_RADIUS 70.0
#define SMALLEST_VILLAGE 30.0

static bool find_point(const lv_world *world, const double *numbers, int count, lv_focus *focus, lv_error *err) {
    lv_ground ground = {0};
    if (count == 2 && !lv_world_ground(world, (lv_vec2){numbers[0], numbers[1]}, &ground)) {
        const lv_rect map = lv_grid_rect(&lv_world_source(world)->land.grid);
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no ground at %g,%g; the map runs from %g,%g to %g,%g",
                       numbers[0], numbers[1], map.min.x, map.min.y, map.max.x, map.max.y);
    }
    *focus =
        (lv_focus){.centre = {numbers[0], numbers[1], count == 3 ? numbers[2] : ground.z}, .radius = SMALLEST_VILLAGE};
    return lv_vec3_length(focus->centre) <= LV_FURTHEST ||
           LV_FAIL(err, LV_ERROR_LIMIT, "that point is more than %g m from the origin", LV_FURTHEST);
}

bool lv_places_find(const lv_world *world, const char *text, lv_focus *focus, lv_error *err) {
    double numbers[3];
    const int count = lv_text_numbers(text, numbers, 3);
    if (count >= 2)
        return find_point(world, numbers, count, focus, err);
    const lv_source *source = lv_world_source(world);
    lv_guess guess = {.typed = text};
    for (size_t i = 0; i < source->place_count; i++) {
        if (lv_text_same(text, source->places[i].name)) {
            *focus = (lv_focus){.centre = source->places[i].position, .radius = PLACE_RADIUS};
            return true;
        }
        lv_guess_offer(&guess, source->places[i].name);
    }
    if (!guess.best)
        return LV_FAIL(err, LV_ERROR_MISSING, "'%s' is not X,Y, and this world has no named places", text);
    return LV_FAIL(err, LV_ERROR_MISSING, "there is no place '%s'; the nearest name is '%s', and `info` lists them all",
                   text, guess.best);
}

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

bool lv_places_home(const lv_world *world, lv_focus *focus, lv_error *err) {
    lv_box box;
    if (!find_village(world, &box, err))
        return false;
    if (!lv_box_is_empty(box)) {
        const double radius = lv_max(box.max.x - box.min.x, box.max.y - box.min.y) / 2;
        *focus = (lv_focus){.centre = lv_box_centre(box), .radius = lv_clamp(radius, SMALLEST_VILLAGE, PLACE_RADIUS)};
        return true;
    }
    const lv_rect map = lv_grid_rect(&lv_world_source(world)->land.grid);
    box = (lv_box){{map.min.x, map.min.y, 0}, {map.max.x, map.max.y, 0}};
    lv_world_height_extremes(world, &box.min.z, &box.max.z);
    *focus = (lv_focus){lv_box_centre(box), lv_vec3_distance(box.min, box.max) / 2, true};
    return true;
}
