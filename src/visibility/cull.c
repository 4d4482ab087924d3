#include "visibility/cull.h"

#include <stdlib.h>
#include <string.h>

// Landblocks are searched for things as far as a house would fill a pixel, and in any case as far as floors are
// promised to win against the ground, with a margin. Metres.
#define HOUSE_SIZE 10.0
#define LEAST_RANGE 1500.0

// Metres. Scenery is made only where a plant of this radius would be drawn, and a pixel is no wider than the other.
#define LARGEST_PLANT 16.0
#define COARSEST_PLANT_PIXEL 8.0

#define PLANT_REACH 96.0 // metres by which scenery may stick out of the box round its landblock's land

#define THRESHOLD 2.0 // metres inside the bounds of a building over which its lamplight comes up

#define DOORWAY_RADIUS 1.2 // metres, of a usual one

#define SMALLEST_THING 0.4 // radius in pixels under which a building or object is left out

static bool is_shown(const lv_gathering *g, lv_kind kind) {
    return !(g->hidden & LV_KINDS_OF(kind));
}

static bool may_matter(const lv_gathering *g, lv_box box) {
    return lv_view_sees(g->rule.view, box) || lv_shadows_may_show(&g->list->shadows, g->rule.view, box);
}

static double smallest_of(const lv_gathering *g, lv_kind kind) {
    return kind == LV_KIND_SCENERY && !g->rule.view->is_top ? g->rule.quality->smallest_plant : SMALLEST_THING;
}

// A float's exponent and first three bits make a logarithm.
static int grade_of(float pixels) {
    uint32_t bits, least;
    memcpy(&bits, &pixels, sizeof bits);
    memcpy(&least, &(float){(float)SMALLEST_THING}, sizeof least);
    return lv_clamp_int((int)(bits >> 20) - (int)(least >> 20), 0, LV_PLANT_GRADES - 1);
}

static bool list_meshes(lv_gathering *g, const lv_thing *thing, const lv_model *model, double pixels,
                        lv_draw_items *to) {
    size_t *triangles = thing->kind == LV_KIND_SCENERY ? &g->plant_triangles[grade_of((float)pixels)] : &g->triangles;
    size_t mesh = to->count;
    const bool ok = lv_levels_list(&g->rule, thing, model, pixels, to);
    const size_t times = 1U + (to != &g->list->casters &&
                               lv_vec3_distance(thing->frame.origin, g->rule.view->eye) < g->list->shadows.range);
    for (; mesh < to->count; mesh++)
        *triangles += times * lv_model_triangles(to->items[mesh].placed.model);
    return ok;
}

// Its cellar counts, however deep.
static void note_shelter(lv_gathering *g, const lv_thing *building) {
    const lv_model *model =
        lv_world_has_rooms(g->stream->world) ? NULL : lv_stream_model(g->stream, building->model, 0);
    if (!model)
        return;
    const lv_vec3 at = lv_vec3_scale(lv_frame_local(building->frame, g->rule.view->eye), 1 / building->scale);
    const lv_vec3 low = lv_vec3_sub(at, model->bounds.min), high = lv_vec3_sub(model->bounds.max, at);
    const double inside = lv_min(lv_min(lv_min(low.x, high.x), lv_min(low.y, high.y)), high.z);
    g->list->shelter = lv_max(g->list->shelter, lv_smoothstep(0, THRESHOLD, inside * building->scale));
}

// A roof or a bridge shades the ground far below its own bounds.
static bool may_cast(const lv_gathering *g, lv_kind kind, lv_box bounds) {
    if (g->list->shadows.count && kind != LV_KIND_SCENERY) {
        const lv_vec2 middle = lv_vec3_xy(lv_box_centre(bounds));
        bounds.min.z = lv_min(bounds.min.z, lv_world_land_height_or(g->stream->world, middle, bounds.min.z));
    }
    return lv_shadows_may_show(&g->list->shadows, g->rule.view, bounds);
}

// `wants_rooms` is set for a building that is hidden or sliced, and large enough for its rooms to be seen instead.
static bool gather_thing(lv_gathering *g, const lv_streamed_block *block, size_t index, bool *wants_rooms) {
    const lv_thing *thing = &block->things[index];
    const lv_thing_extent *extent = &block->extents[index];
    const double distance = lv_box_distance(extent->bounds, g->rule.view->eye);
    const double pixels = extent->radius / lv_view_pixel(g->rule.view, distance);
    if (thing->is_shut_in || lv_box_is_empty(extent->bounds) || pixels < smallest_of(g, thing->kind))
        return true;
    if (thing->kind == LV_KIND_BUILDING && distance < extent->radius)
        note_shelter(g, thing);
    if (!lv_view_sees(g->rule.view, extent->bounds)) {
        const bool casts = is_shown(g, thing->kind) && may_cast(g, thing->kind, extent->bounds);
        const lv_model *model = casts ? lv_stream_model(g->stream, thing->model, distance) : NULL;
        return !model || list_meshes(g, thing, model, pixels, &g->list->casters);
    }
    // A coarser level moves the ground by far more than the nudge. Hidden things pin too, so that hiding them
    // leaves the land as it was.
    if (thing->kind != LV_KIND_SCENERY && !lv_land_choice_pin(g->land, lv_box_rect(extent->bounds)))
        return false;
    const bool has_rooms = thing->kind == LV_KIND_BUILDING && is_shown(g, LV_KIND_ROOM);
    const bool is_open = has_rooms && (!is_shown(g, thing->kind) || lv_draw_list_slices_into(g->list, extent->bounds));
    *wants_rooms |= is_open && pixels >= g->rule.quality->smallest_doorway;
    const lv_model *model = is_shown(g, thing->kind) ? lv_stream_model(g->stream, thing->model, distance) : NULL;
    if (!model)
        return true;
    g->bounds = lv_box_union(g->bounds, extent->bounds);
    size_t mesh = g->things.count;
    bool ok = list_meshes(g, thing, model, pixels, &g->things);
    for (; ok && has_rooms && !is_open && mesh < g->things.count; mesh++)
        ok = lv_indoors_offer(g->indoors, block->bx, block->by, &g->things.items[mesh]);
    return ok;
}

// For a thing that is no part of its landblock.
static bool gather_loose(lv_gathering *g, const lv_thing *thing) {
    const lv_view *view = g->rule.view;
    const lv_model *model = lv_stream_model(g->stream, thing->model, 0);
    if (!model)
        return true;
    const lv_thing_extent extent = lv_thing_extent_of(thing, model);
    const double pixels = extent.radius / lv_view_pixel(view, lv_box_distance(extent.bounds, view->eye));
    if (pixels < SMALLEST_THING || !lv_view_sees(view, extent.bounds))
        return true;
    g->bounds = lv_box_union(g->bounds, extent.bounds);
    return lv_land_choice_pin(g->land, lv_box_rect(extent.bounds)) && list_meshes(g, thing, model, pixels, &g->loose);
}

// Furniture that sticks out of doors is looked for as far as a doorway would be looked into.
static bool gather_outdoor_furniture(lv_gathering *g, const lv_streamed_block *block, lv_box land) {
    const double pixel = lv_view_pixel(g->rule.view, lv_box_distance(land, g->rule.view->eye));
    if (!block->has_buildings || !lv_world_has_rooms(g->stream->world) || !is_shown(g, LV_KIND_OBJECT) ||
        !is_shown(g, LV_KIND_ROOM) || DOORWAY_RADIUS < g->rule.quality->smallest_doorway * pixel)
        return true;
    const lv_interior *interior = lv_stream_interior(g->stream, block->bx, block->by, true);
    bool ok = true;
    for (size_t i = 0; ok && interior && i < interior->overlap_count; i++)
        if (interior->overlaps[i].is_furniture && interior->overlaps[i].is_outdoors)
            ok = gather_loose(g, &interior->overlaps[i].thing);
    return ok;
}

static bool may_see_scenery(const lv_gathering *g, lv_box land) {
    const lv_view *view = g->rule.view;
    return is_shown(g, LV_KIND_SCENERY) &&
           lv_view_pixel(view, lv_box_distance(land, view->eye)) <=
               lv_min(COARSEST_PLANT_PIXEL, LARGEST_PLANT / smallest_of(g, LV_KIND_SCENERY)) &&
           may_matter(g, lv_box_grow(land, (lv_vec3){PLANT_REACH, PLANT_REACH, PLANT_REACH}));
}

static bool gather_block(lv_gathering *g, lv_tile tile, lv_box land) {
    const lv_view *view = g->rule.view;
    const lv_block_range all = lv_grid_blocks(&g->land->grid);
    const int bx = all.first_bx + tile.x, by = all.first_by + tile.y;
    const bool may_have_scenery = may_see_scenery(g, land);
    const lv_streamed_block *block =
        lv_stream_block(g->stream, bx, by, may_have_scenery, lv_box_distance(land, view->eye));
    if (!block || lv_box_is_empty(block->bounds))
        return true;
    if (!may_matter(g, block->bounds))
        return gather_outdoor_furniture(g, block, land);
    const double pixel = lv_view_pixel(view, lv_box_distance(block->bounds, view->eye));
    const bool with_scenery = may_have_scenery && block->largest_plant >= smallest_of(g, LV_KIND_SCENERY) * pixel;
    const size_t first = g->things.count;
    bool wants_rooms = false;
    for (size_t i = 0; i < block->count; i++)
        if ((with_scenery || block->things[i].kind != LV_KIND_SCENERY) && !gather_thing(g, block, i, &wants_rooms))
            return false;
    return (wants_rooms ? lv_indoors_lay_open(g->indoors, bx, by) : gather_outdoor_furniture(g, block, land)) &&
           (g->things.count == first ||
            LV_PUSH(&g->occupied, (lv_occupied_block){tile, {first, g->things.count - first}}));
}

// Of the things that a source scatters over its landblocks, whose bounds are not known until they are made.
static bool may_see_scattered(const lv_gathering *g, lv_box land) {
    const lv_view *view = g->rule.view;
    const lv_kinds kinds = lv_world_scattered_kinds(g->stream->world);
    const lv_box box = lv_box_grow(land, lv_world_source(g->stream->world)->reach);
    const double distance = lv_box_distance(box, view->eye);
    return kinds && (kinds != LV_KINDS_OF(LV_KIND_SCENERY) || may_see_scenery(g, land)) && may_matter(g, box) &&
           (view->is_top || distance <= LEAST_RANGE || lv_view_pixel(view, distance) <= HOUSE_SIZE);
}

static bool may_see_listed(const lv_gathering *g, lv_tile tile) {
    const lv_view *view = g->rule.view;
    const lv_box box = lv_world_listed_bounds(g->stream->world, tile);
    return !lv_box_is_empty(box) && may_matter(g, box) &&
           lv_box_radius(box) >= SMALLEST_THING * lv_view_pixel(view, lv_box_distance(box, view->eye));
}

static bool gather_tile(lv_gathering *g, lv_tile tile) {
    lv_tile_survey survey;
    if (!lv_quadtree_survey(g->land->tree, tile, &survey) ||
        lv_rect_is_empty(lv_rect_overlap(lv_box_rect(survey.bounds), g->range)) ||
        !(may_see_scattered(g, survey.bounds) || may_see_listed(g, tile)))
        return true;
    if (tile.level == 0)
        return gather_block(g, tile, survey.bounds);
    const int nearest = lv_nearest_quarter(&g->land->grid, tile, g->rule.view->eye);
    for (int i = 0; i < 4; i++)
        if (!gather_tile(g, lv_tile_child(tile, nearest ^ i)))
            return false;
    return true;
}

bool lv_gather(lv_gathering *g, lv_things loose) {
    g->things.count = g->loose.count = g->occupied.count = g->triangles = 0;
    memset(g->plant_triangles, 0, sizeof g->plant_triangles);
    bool ok = gather_tile(g, lv_quadtree_root(g->land->tree));
    for (size_t i = 0; ok && i < loose.count && is_shown(g, LV_KIND_OBJECT); i++)
        ok = loose.items[i].room || gather_loose(g, &loose.items[i]);
    return ok;
}

// Gives how many are left.
static size_t keep_from_grade(lv_draw_item *items, size_t count, int least) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (items[i].kind != LV_KIND_SCENERY || grade_of(items[i].placed.pixels) >= least)
            items[kept++] = items[i];
    return kept;
}

void lv_gathering_thin(lv_gathering *g, size_t most_triangles) {
    int least = LV_PLANT_GRADES - 1;
    for (size_t sum = g->plant_triangles[least]; least && sum + g->plant_triangles[least - 1] <= most_triangles;)
        sum += g->plant_triangles[--least];
    for (size_t b = 0; least && b < g->occupied.count; b++) {
        lv_span *span = &g->occupied.items[b].things;
        span->count = keep_from_grade(&g->things.items[span->first], span->count, least);
    }
    g->list->casters.count = keep_from_grade(g->list->casters.items, g->list->casters.count, least);
}

void lv_gathering_free(lv_gathering *g) {
    free(g->things.items);
    free(g->loose.items);
    free(g->occupied.items);
}
