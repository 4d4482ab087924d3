#include "visibility/interiors.h"

#include <stdlib.h>

#include "visibility/room_list.h"

#define DUNGEON_AMBIENT 0.2
#define CUTAWAY_RANGE 150.0 // metres within which rooms are shown when the eye is between rooms
#define EDGE_ON 0.0002      // metres from a doorway's plane within which it is edge-on, and is not looked into

// Sliced dungeons are searched for within this many metres of where the view axis meets the slice.
#define SLICED_RANGE 384.0
#define MAX_SLICE_DISTANCE 600.0 // metres ahead of the eye: the limit on the distance to that point

// The most buildings that a perspective view looks into. Each takes several draw calls.
enum { MAX_OPEN_BUILDINGS = 12 };

lv_interiors lv_interiors_make(lv_stream *stream, lv_draw_list *list) {
    return (lv_interiors){.stream = stream,
                          .list = list,
                          .finder = lv_room_finder_make_supplied(stream->world, lv_stream_room_supplier(stream))};
}

static bool add_room(lv_interiors *interiors, const lv_interior *interior, const lv_room *room) {
    interiors->bounds = lv_aabb_union(interiors->bounds, room->bounds);
    return lv_hashmap_add_key(&interiors->listed, room->id) &&
           lv_room_list_add(interiors->stream, &interiors->lod_context, interior, room, interiors->dynamic,
                            interiors->list);
}

// Call this after adding an interior's rooms. It adds the instances that overlap those rooms and are not drawn yet:
// furniture is drawn with its first room, and if the rooms are exposed an outdoor instance is drawn with the outdoors.
static bool add_overlaps(lv_interiors *interiors, const lv_interior *interior, bool is_exposed) {
    bool ok = true;
    for (size_t i = 0; ok && interiors->listed.count && i < interior->overlap_count; i++) {
        const lv_overlap *overlap = &interior->overlaps[i];
        size_t first = 0; // the first of its rooms that has been listed
        while (first < overlap->rooms.count &&
               !lv_hashmap_get(&interiors->listed, interior->rooms[overlap->rooms.items[first]].id))
            first++;
        const bool is_drawn = overlap->is_furniture ? first == 0 : is_exposed && overlap->is_outdoors;
        if (first < overlap->rooms.count && !is_drawn)
            ok = lv_room_list_add_overlap(interiors->stream, &interiors->lod_context, interior, overlap,
                                          interiors->list);
    }
    lv_hashmap_clear(&interiors->listed);
    return ok;
}

static lv_draw_interior start_entry(const lv_draw_list *list, lv_interior_mode mode) {
    return (lv_draw_interior){.mode = mode,
                              .portals.first = list->portal_triangles.count,
                              .items.first = list->indoor_items.count,
                              .particles.first = list->indoor_particles.count};
}

static bool finish_entry(lv_draw_list *list, lv_draw_interior entry) {
    entry.portals.count = list->portal_triangles.count - entry.portals.first;
    entry.items.count = list->indoor_items.count - entry.items.first;
    entry.particles.count = list->indoor_particles.count - entry.particles.first;
    return (!entry.items.count && entry.mode != LV_FROM_INSIDE) || LV_PUSH(&list->interiors, entry);
}

static bool add_found_rooms(lv_interiors *interiors) {
    const lv_interior *interior = interiors->cull.interior;
    for (size_t i = 0; i < interiors->cull.found.count; i++)
        if (!add_room(interiors, interior, &interior->rooms[interiors->cull.found.items[i]]))
            return false;
    return add_overlaps(interiors, interior, false);
}

static bool add_rooms_in_view(lv_interiors *interiors, const lv_interior *interior, lv_room_use use, double range) {
    const lv_view *view = &interiors->list->view;
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use == use && !lv_aabb_is_empty(room->bounds) && lv_aabb_distance(room->bounds, view->eye) < range &&
            lv_view_overlaps(view, room->bounds) && !lv_draw_list_slices_off(interiors->list, room->bounds) &&
            !add_room(interiors, interior, room))
            return false;
    }
    return add_overlaps(interiors, interior, isinf(range));
}

// Lists the visible portals that lead outdoors, and grows `outside` to contain their screen rectangles.
static bool add_exit_portals(lv_interiors *interiors, lv_rect *outside) {
    for (size_t i = 0; i < interiors->cull.found.count; i++) {
        const uint16_t index = interiors->cull.found.items[i];
        const lv_room *room = &interiors->cull.interior->rooms[index];
        for (const lv_portal *portal = room->portals; portal < room->portals + room->portal_count; portal++) {
            const lv_rect rect =
                portal->beyond == LV_NO_ROOM ? lv_portal_cull_rect(&interiors->cull, index, portal) : LV_EMPTY_RECT;
            if (lv_rect_is_empty(rect))
                continue;
            *outside = lv_rect_union(*outside, rect);
            if (!lv_portal_add_triangles(&interiors->list->view, lv_room_portal(room, portal),
                                         &interiors->list->portal_triangles))
                return false;
        }
    }
    return true;
}

// The height of a point in terrain space above the slice. Minus infinity if there is no slice.
static double height_over_slice(const lv_draw_list *list, lv_vec3 point) {
    return list->debug_draw.is_sliced ? lv_transform_apply(list->placement, point).z - list->debug_draw.slice
                                      : -INFINITY;
}

static bool add_rooms_around_eye(lv_interiors *interiors) {
    lv_draw_list *list = interiors->list;
    const lv_interior *interior = lv_room_finder_interior_of(&interiors->finder, list->eye.room);
    const lv_room *room = lv_interior_room(interior, list->eye.room);
    const lv_draw_interior entry = start_entry(list, LV_FROM_INSIDE);
    if (!room) { // its interior is still loading
        list->view.clip_rect = LV_EMPTY_RECT;
        return true;
    }
    const bool is_over_slice = height_over_slice(list, list->view.eye) > 0; // then the eye's own room occludes nothing
    if (is_over_slice && room->use == LV_ROOM_OF_BUILDING)
        return true;
    if (!room->has_daylight && !is_over_slice) {
        list->indoor_ambient = (lv_vec3){DUNGEON_AMBIENT, DUNGEON_AMBIENT, DUNGEON_AMBIENT};
        list->has_headlight = true;
    }
    lv_rect outside = LV_EMPTY_RECT;
    bool ok;
    if (list->eye.state == LV_BETWEEN_ROOMS || is_over_slice) {
        ok = add_rooms_in_view(interiors, interior, room->use, is_over_slice ? INFINITY : CUTAWAY_RANGE);
    } else {
        ok = lv_portal_cull_begin(&interiors->cull, &list->view, interior);
        if (ok)
            lv_portal_cull_from(&interiors->cull, (uint16_t)(room - interior->rooms), list->view.clip_rect,
                                room->visible);
        ok = ok && add_found_rooms(interiors) && add_exit_portals(interiors, &outside);
    }
    for (size_t i = 0; ok && interiors->prefetches_rooms && i < room->visible.count; i++)
        ok = lv_room_list_prefetch(interiors->stream, &interiors->lod_context, &interior->rooms[room->visible.items[i]],
                                   list);
    list->view.clip_rect = outside;
    return ok && finish_entry(list, entry);
}

bool lv_interiors_begin(lv_interiors *interiors, const lv_lod_context *lod_context, lv_room_location previous) {
    const lv_view *view = &interiors->list->view;
    interiors->lod_context = *lod_context;
    interiors->lod_context.is_indoors = true;
    if (view->is_top)
        return true;
    const lv_vec3 unlifted = {view->eye.x, view->eye.y, view->eye.z - LV_ROOM_LIFT};
    const size_t misses = interiors->stream->misses;
    const lv_room_location found = lv_room_finder_locate(&interiors->finder, unlifted, previous);
    interiors->list->eye = interiors->stream->misses == misses ? found : previous;
    return !interiors->list->eye.room || add_rooms_around_eye(interiors);
}

static lv_placed_portal portal_of(const lv_draw_instance *shell, size_t index) {
    return (lv_placed_portal){&shell->model->portals.items[index].polygon, shell->transform};
}

bool lv_interiors_add_shell(lv_interiors *interiors, int bx, int by, const lv_draw_item *shell) {
    lv_shell candidate = {.bx = bx, .by = by, .pixels = 0, .item = *shell};
    for (size_t i = 0; i < shell->placed.model->portals.count; i++)
        candidate.pixels =
            lv_max(candidate.pixels, lv_portal_pixels(&interiors->list->view, portal_of(&shell->placed, i)));
    return !shell->placed.model->portals.count || LV_PUSH(&interiors->shells, candidate);
}

// If the eye is in one of the landblock's rooms, it may be looking out through any portal, however small.
static bool is_worth_looking_into(const lv_interiors *interiors, const lv_shell *shell) {
    const uint32_t room = interiors->list->eye.room;
    const lv_block block = lv_world_block_of_room(interiors->finder.world, room);
    return (room && block.bx == shell->bx && block.by == shell->by) ||
           shell->pixels >= interiors->lod_context.quality->min_doorway_pixels;
}

static bool close_portals(lv_draw_list *list, const lv_draw_instance *shell) {
    for (size_t i = 0; i < shell->model->portals.count; i++)
        if (!lv_portal_add_triangles(&list->view, portal_of(shell, i), &list->closed_doorways))
            return false;
    return true;
}

// Rooms are drawn LV_ROOM_LIFT higher than their doorway. This covers the slit that leaves at the threshold, through
// which the terrain would show.
static bool close_threshold_slit(lv_draw_list *list, lv_placed_portal portal) {
    const lv_polygon *outline = portal.polygon;
    const lv_vec3 lift = {0, 0, LV_ROOM_LIFT};
    for (size_t i = 0; i < outline->count; i++) {
        const lv_vec3 from = lv_transform_apply(portal.transform, outline->corners[i]);
        const lv_vec3 to = lv_transform_apply(portal.transform, outline->corners[(i + 1) % outline->count]);
        const lv_polygon strip = {4, (lv_vec3[]){from, to, lv_vec3_add(to, lift), lv_vec3_add(from, lift)}};
        if (!lv_portal_add_triangles(&list->view, (lv_placed_portal){&strip, LV_IDENTITY}, &list->closed_doorways))
            return false;
    }
    return true;
}

// If a doorway is visible from its outdoor side, lists it and runs portal culling from the room behind it.
static bool cull_from_doorway(lv_interiors *interiors, const lv_doorway *doorway, lv_placed_portal in_shell) {
    const lv_view *view = &interiors->list->view;
    lv_placed_portal portal = in_shell;
    portal.transform.origin.z += LV_ROOM_LIFT;
    const double outside = lv_portal_eye_distance(view, portal) * (doorway->front_is_outdoors ? 1 : -1);
    const lv_rect rect = lv_rect_intersection(view->clip_rect, lv_portal_screen_rect(view, portal));
    if (doorway->room == LV_NO_ROOM || outside <= EDGE_ON || lv_rect_is_empty(rect))
        return true;
    lv_portal_cull_from(&interiors->cull, doorway->room, rect, doorway->visible);
    return lv_portal_add_triangles(view, portal, &interiors->list->portal_triangles) &&
           close_threshold_slit(interiors->list, in_shell);
}

static bool look_into_building(lv_interiors *interiors, const lv_shell *shell) {
    const lv_draw_instance *placed = &shell->item.placed;
    const bool is_under_limit = interiors->list->view.is_top || interiors->list->interiors.count < MAX_OPEN_BUILDINGS;
    const lv_interior *interior = is_under_limit && is_worth_looking_into(interiors, shell)
                                      ? lv_stream_interior(interiors->stream, shell->bx, shell->by, true)
                                      : NULL;
    if (!interior)
        return close_portals(interiors->list, placed);
    if (placed->instance->building >= interior->building_count)
        return true;
    const lv_doorways doorways = interior->buildings[placed->instance->building];
    lv_draw_interior entry = start_entry(interiors->list, LV_THROUGH_DOORWAYS);
    entry.shell = shell->item;
    entry.distance = lv_vec3_distance(interiors->list->view.eye, placed->transform.origin);
    bool ok = lv_portal_cull_begin(&interiors->cull, &interiors->list->view, interior);
    for (size_t i = 0; ok && i < placed->model->portals.count; i++) {
        const size_t doorway = placed->model->portals.items[i].doorway;
        ok = doorway >= doorways.count || cull_from_doorway(interiors, &doorways.items[doorway], portal_of(placed, i));
    }
    return ok && add_found_rooms(interiors) && finish_entry(interiors->list, entry);
}

bool lv_interiors_expose_buildings(lv_interiors *interiors, int bx, int by) {
    const lv_draw_interior entry = start_entry(interiors->list, LV_IN_THE_OPEN);
    return add_rooms_in_view(interiors, lv_room_finder_interior(&interiors->finder, bx, by), LV_ROOM_OF_BUILDING,
                             INFINITY) &&
           finish_entry(interiors->list, entry);
}

// Where the view axis meets the slice.
static lv_vec2 slice_centre(const lv_draw_list *list) {
    const lv_view *view = &list->view;
    const double fall = -lv_vec3_dot(view->forward, lv_transform_vertical(list->placement));
    const double ahead = height_over_slice(list, view->eye) / fall;
    return lv_vec3_xy(lv_vec3_add_scaled(view->eye, view->forward,
                                         view->is_top ? ahead : lv_min(MAX_SLICE_DISTANCE, ahead > 0 ? ahead : 0)));
}

bool lv_interiors_expose_dungeons(lv_interiors *interiors) {
    const lv_draw_list *list = interiors->list;
    if (!list->debug_draw.is_sliced || !lv_world_has_rooms(interiors->finder.world))
        return true;
    const lv_vec2 middle = slice_centre(list);
    const lv_aabb near =
        lv_aabb_from_rect(lv_rect_grow((lv_rect){middle, middle}, SLICED_RANGE), -LV_MAX_COORDINATE, LV_MAX_COORDINATE);
    const lv_room_index *index = interiors->finder.supplier.index(interiors->stream);
    const lv_draw_interior entry = start_entry(list, LV_IN_THE_OPEN);
    lv_room_blocks blocks = {0};
    bool ok = !index || lv_room_index_find(index, near, &blocks);
    for (size_t i = 0; ok && i < blocks.count; i++) {
        const lv_interior *interior =
            lv_room_finder_interior(&interiors->finder, blocks.items[i].bx, blocks.items[i].by);
        const lv_aabb dungeon = interior->bounds[LV_ROOM_OF_DUNGEON];
        ok = !lv_draw_list_slices_into(list, dungeon) ||
             add_rooms_in_view(interiors, interior, LV_ROOM_OF_DUNGEON, INFINITY);
    }
    free(blocks.items);
    return ok && finish_entry(interiors->list, entry);
}

static int compare_far_to_near(const void *first, const void *second) {
    const lv_draw_interior *a = first, *b = second;
    const int by_mode = LV_ORDER(a->mode == LV_FROM_INSIDE, b->mode == LV_FROM_INSIDE);
    const int by_distance = LV_ORDER(b->distance, a->distance);
    return by_mode ? by_mode : by_distance ? by_distance : LV_ORDER(a->items.first, b->items.first);
}

static int compare_largest_first(const void *a, const void *b) {
    return LV_ORDER(((const lv_shell *)b)->pixels, ((const lv_shell *)a)->pixels);
}

bool lv_interiors_end(lv_interiors *interiors) {
    lv_sort(interiors->shells.items, interiors->shells.count, sizeof(lv_shell), compare_largest_first);
    bool ok = true;
    for (size_t i = 0; ok && i < interiors->shells.count; i++)
        ok = look_into_building(interiors, &interiors->shells.items[i]);
    lv_sort(interiors->list->interiors.items, interiors->list->interiors.count, sizeof(lv_draw_interior),
            compare_far_to_near);
    return ok;
}

void lv_interiors_free(lv_interiors *interiors) {
    free(interiors->shells.items);
    lv_portal_cull_free(&interiors->cull);
    lv_hashmap_free(&interiors->listed, NULL);
}
