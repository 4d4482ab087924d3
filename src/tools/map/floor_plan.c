#include "tools/map/floor_plan.h"

#include <stdlib.h>
#include <string.h>

#include "world/placement.h"

// Metres.
#define STOREY 2.5 // floors that are nearer than this in height cannot overlap, and share a sheet
#define STEP 0.5   // a ramp that comes this near to a floor reaches it
#define MIN_MARGIN 4.0

#define MARGIN 0.06 // of the plan's diagonal

const lv_portal *lv_room_portal_of(const lv_room *room, const lv_polygon *polygon) {
    for (size_t i = 0; i < room->portal_count; i++)
        if (room->portals[i].polygon == polygon)
            return &room->portals[i];
    return NULL;
}

bool lv_room_polygon_is_floor(const lv_room *room, const lv_polygon *polygon) {
    return lv_quat_rotate(room->instance.transform.rotation, polygon->plane.normal).z >= LV_WALKABLE &&
           !lv_room_portal_of(room, polygon);
}

// A shaft has no floor, and counts as being at its bottom.
static lv_plan_room measure_room(const lv_world *world, const lv_room *room) {
    const lv_transform transform = lv_transform_to_world(world, room->instance.transform);
    lv_plan_room measured = {room, INFINITY, -INFINITY};
    for (size_t i = 0; i < room->shape->polygon_count; i++) {
        const lv_polygon *polygon = &room->shape->polygons[i];
        const size_t corners = lv_room_polygon_is_floor(room, polygon) ? polygon->count : 0;
        for (size_t k = 0; k < corners; k++) {
            const double z = lv_transform_apply(transform, polygon->corners[k]).z;
            measured.low = lv_min(measured.low, z);
            measured.high = lv_max(measured.high, z);
        }
    }
    if (measured.low > measured.high)
        measured.low = measured.high = lv_aabb_is_empty(room->bounds)
                                           ? transform.origin.z
                                           : lv_aabb_transform(room->shape->bounds, transform, 1).min.z;
    return measured;
}

static int compare_lowest_first(const void *first, const void *second) {
    const lv_plan_room *a = first, *b = second;
    return a->low != b->low ? LV_ORDER(a->low, b->low) : LV_ORDER(a->room->id, b->room->id);
}

int lv_floor_plan_floor_at(const lv_floor_plan *plan, double z) {
    size_t floor = 0;
    while (floor + 1 < plan->heights.count && plan->heights.items[floor + 1] <= z)
        floor++;
    return (int)floor;
}

// Only level rooms make floors, so that a long stair does not make one for each of its flights.
static bool find_floors(lv_floor_plan *plan) {
    for (size_t i = 0; i < plan->rooms.count; i++) {
        const lv_plan_room *room = &plan->rooms.items[i];
        const bool is_new =
            !i || (room->high - room->low < STEP && room->low >= plan->heights.items[plan->heights.count - 1] + STOREY);
        if (is_new && !LV_PUSH(&plan->heights, room->low))
            return false;
    }
    for (size_t i = 0; i < plan->rooms.count; i++) {
        lv_plan_room *room = &plan->rooms.items[i];
        room->first_floor = lv_floor_plan_floor_at(plan, room->low + STEP);
        room->last_floor = lv_floor_plan_floor_at(plan, room->high + STEP);
    }
    return true;
}

bool lv_floor_plan_open(const lv_world *world, uint32_t room, lv_floor_plan *plan, lv_error *err) {
    *plan = (lv_floor_plan){0};
    if (!lv_room_group_of_room(world, room, &plan->group, err))
        return false;
    lv_rect extent = lv_aabb_rect(lv_aabb_transform(plan->group.bounds, lv_world_placement(world), 1));
    for (size_t i = 0; i < plan->group.rooms.count; i++) {
        const lv_room *each = plan->group.rooms.items[i];
        const lv_vec2 origin = lv_vec3_xy(lv_world_from_terrain(world, each->instance.transform.origin));
        extent = lv_rect_union(extent, (lv_rect){origin, origin});
        if (!LV_PUSH(&plan->rooms, measure_room(world, each)))
            return lv_out_of_memory(err);
    }
    plan->region = lv_rect_grow(extent, lv_max(MIN_MARGIN, MARGIN * lv_vec2_distance(extent.min, extent.max)));
    lv_sort(plan->rooms.items, plan->rooms.count, sizeof *plan->rooms.items, compare_lowest_first);
    return find_floors(plan) || lv_out_of_memory(err);
}

void lv_floor_plan_free(lv_floor_plan *plan) {
    lv_room_group_free(&plan->group);
    free(plan->rooms.items);
    free(plan->heights.items);
    *plan = (lv_floor_plan){0};
}

const lv_room *lv_floor_plan_room_at(const lv_world *world, const lv_floor_plan *plan, int floor, lv_vec2 point) {
    for (size_t i = plan->rooms.count; i--;) {
        const lv_plan_room *each = &plan->rooms.items[i];
        const lv_room *room = each->room;
        const lv_vec3 local = lv_transform_to_local(room->instance.transform,
                                                    lv_world_to_terrain(world, (lv_vec3){point.x, point.y, each->low}));
        for (size_t k = 0; lv_plan_room_is_on(each, floor) && k < room->shape->polygon_count; k++)
            if (lv_polygon_height_at(&room->shape->polygons[k], lv_vec3_xy(local), &(double){0}))
                return room;
    }
    return NULL;
}

// The number of columns that gives the largest sheets in an image of this shape.
static int choose_columns(lv_vec2 sheet, int count, lv_vec2 image) {
    int best = 1;
    double largest = 0;
    for (int columns = 1; columns <= count; columns++) {
        const double scale = lv_min(image.x / (columns * sheet.x), image.y / (ceil((double)count / columns) * sheet.y));
        best = scale > largest ? columns : best;
        largest = lv_max(largest, scale);
    }
    return best;
}

// A dark line divides each sheet from those above it and to its left.
static void paste_sheet(const lv_image *sheet, int left, int top, const lv_image *image) {
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < sheet->width; x++)
            *lv_image_at(image, left + x, top + y) =
                (left && !x) || (top && !y) ? (lv_rgba){90, 90, 90, 255} : *lv_image_at(sheet, x, y);
}

bool lv_floor_plan_draw_sheets(lv_world *world, const lv_floor_plan *plan, lv_map_options options, lv_image *image,
                               lv_error *err) {
    const int count = (int)plan->heights.count;
    const lv_vec2 shape = options.width ? (lv_vec2){options.width, options.height} : (lv_vec2){4, 3};
    const int columns = choose_columns(lv_vec2_sub(plan->region.max, plan->region.min), count, shape),
              rows = count > columns ? (count + columns - 1) / columns : 1;
    lv_map_options sheet = options;
    sheet.region = plan->region;
    if (!options.width) {
        lv_map_fit_region(&sheet);
        options.width = lv_clamp_int(sheet.width * columns, 1, LV_IMAGE_MAX_SIDE);
        options.height = lv_clamp_int(sheet.height * rows, 1, LV_IMAGE_MAX_SIDE);
    }
    sheet.width = options.width / columns;
    sheet.height = options.height / rows;
    if (!sheet.width || !sheet.height)
        return LV_FAIL(err, LV_ERROR_USAGE, "%d x %d pixels is too small for %d floors", options.width, options.height,
                       count);
    lv_map_fit_region(&sheet);
    bool ok = lv_image_new(image, options.width, options.height, err);
    if (ok)
        memset(image->pixels, UINT8_MAX, lv_image_area(image) * sizeof *image->pixels);
    for (int i = 0; ok && i < count; i++) { // from the top floor down, as one would enter
        lv_image drawn;
        sheet.plan_floor = count - 1 - i;
        ok = lv_map_draw(world, &sheet, &drawn, err);
        if (ok)
            paste_sheet(&drawn, i % columns * sheet.width, i / columns * sheet.height, image);
        lv_image_free(&drawn);
        sheet.log = (lv_log){0};
    }
    return ok;
}
