#include "visibility/interiors.h"

#include <stdlib.h>

#include "visibility/room_list.h"

#define DUNGEON_AMBIENT 0.2
#define CUTAWAY_RANGE 150.0 // metres within which rooms are shown to an eye that is between them
#define EDGE_ON 0.0002      // metres from a doorway's plane within which it cannot be seen into

// Sliced dungeons are looked for within so many metres of where the middle of the picture meets the slice.
#define SLICED_RANGE 384.0
#define FURTHEST_SLICE 600.0 // metres ahead at which that is taken to be, if it is further or there is no such place

// In perspective, no more buildings are looked into. Each takes several draw calls.
enum { MAX_LOOKED_INTO = 12 };

static bool add_room(lv_interiors *in, const lv_interior *interior, const lv_room *room) {
    in->bounds = lv_aabb_union(in->bounds, room->bounds);
    return lv_hashmap_add_key(&in->listed, room->id) &&
           lv_room_list_add(in->stream, &in->rule, interior, room, in->with_furniture, in->dynamic, in->list);
}

// After its rooms: whatever else is in them, once. Where they lie in the open, what stands outdoors shows by itself.
static bool add_overlaps(lv_interiors *in, const lv_interior *interior, bool is_in_the_open) {
    bool ok = true;
    for (size_t i = 0; ok && in->with_furniture && in->listed.count && i < interior->overlap_count; i++) {
        const lv_overlap *overlap = &interior->overlaps[i];
        size_t first = 0; // of its rooms that is listed
        while (first < overlap->rooms.count &&
               !lv_hashmap_get(&in->listed, interior->rooms[overlap->rooms.items[first]].id))
            first++;
        const bool is_drawn = overlap->is_furniture ? first == 0 : is_in_the_open && overlap->is_outdoors;
        if (first < overlap->rooms.count && !is_drawn)
            ok = lv_room_list_add_overlap(in->stream, &in->rule, interior, overlap, in->list);
    }
    lv_hashmap_clear(&in->listed);
    return ok;
}

static lv_draw_interior start_entry(const lv_draw_list *list, lv_interior_mode sight) {
    return (lv_draw_interior){
        .sight = sight, .portals.first = list->corners.count, .items.first = list->indoor_items.count};
}

static bool finish_entry(lv_draw_list *list, lv_draw_interior entry) {
    entry.portals.count = list->corners.count - entry.portals.first;
    entry.items.count = list->indoor_items.count - entry.items.first;
    return (!entry.items.count && entry.sight != LV_FROM_INSIDE) || LV_PUSH(&list->interiors, entry);
}

static bool add_found_rooms(lv_interiors *in) {
    const lv_interior *interior = in->cull.interior;
    for (size_t i = 0; i < in->cull.found.count; i++)
        if (!add_room(in, interior, &interior->rooms[in->cull.found.items[i]]))
            return false;
    return add_overlaps(in, interior, false);
}

static bool add_rooms_in_view(lv_interiors *in, const lv_interior *interior, lv_room_use use, double range) {
    const lv_view *view = &in->list->view;
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use == use && !lv_aabb_is_empty(room->bounds) && lv_aabb_distance(room->bounds, view->eye) < range &&
            lv_view_sees(view, room->bounds) && !lv_draw_list_slices_off(in->list, room->bounds) &&
            !add_room(in, interior, room))
            return false;
    }
    return add_overlaps(in, interior, isinf(range));
}

// Lists the openings to the outdoors that the walk has seen, and widens `outside` to hold them.
static bool add_ways_out(lv_interiors *in, lv_rect *outside) {
    for (size_t i = 0; i < in->cull.found.count; i++) {
        const uint16_t index = in->cull.found.items[i];
        const lv_room *room = &in->cull.interior->rooms[index];
        for (const lv_portal *portal = room->portals; portal < room->portals + room->portal_count; portal++) {
            const lv_rect window =
                portal->beyond == LV_NO_ROOM ? lv_portal_cull_window(&in->cull, index, portal) : LV_EMPTY_RECT;
            if (lv_rect_is_empty(window))
                continue;
            *outside = lv_rect_union(*outside, window);
            if (!lv_portal_add_triangles(&in->list->view, lv_room_portal(room, portal), &in->list->corners))
                return false;
        }
    }
    return true;
}

// How far a point of the land is above the slice, if there is one.
static double over_slice(const lv_draw_list *list, lv_vec3 point) {
    return list->debug_draw.is_sliced ? lv_transform_apply(list->placement, point).z - list->debug_draw.slice
                                      : -INFINITY;
}

static bool look_round(lv_interiors *in) {
    lv_draw_list *list = in->list;
    const lv_interior *interior = lv_room_finder_interior_of(&in->finder, list->eye.room);
    const lv_room *room = lv_interior_room(interior, list->eye.room);
    const lv_draw_interior entry = start_entry(list, LV_FROM_INSIDE);
    if (!room) { // it has yet to come
        list->view.window = LV_EMPTY_RECT;
        return true;
    }
    const bool is_over_slice = over_slice(list, list->view.eye) > 0; // and so its own room hides nothing
    if (is_over_slice && room->use == LV_ROOM_OF_BUILDING)
        return true;
    if (!room->has_daylight && !is_over_slice) {
        list->indoor_ambient = (lv_vec3){DUNGEON_AMBIENT, DUNGEON_AMBIENT, DUNGEON_AMBIENT};
        list->has_own_light = true;
    }
    lv_rect outside = LV_EMPTY_RECT;
    bool ok;
    if (list->eye.state == LV_BETWEEN_ROOMS || is_over_slice) {
        ok = add_rooms_in_view(in, interior, room->use, is_over_slice ? INFINITY : CUTAWAY_RANGE);
    } else {
        ok = lv_portal_cull_begin(&in->cull, &list->view, interior);
        if (ok)
            lv_portal_cull_from(&in->cull, (uint16_t)(room - interior->rooms), list->view.window, room->visible);
        ok = ok && add_found_rooms(in) && add_ways_out(in, &outside);
    }
    for (size_t i = 0; ok && in->looks_ahead && i < room->visible.count; i++)
        ok = lv_room_list_foresee(in->stream, &in->rule, &interior->rooms[room->visible.items[i]], list);
    list->view.window = outside;
    return ok && finish_entry(list, entry);
}

bool lv_interiors_begin(lv_interiors *in, const lv_lod_rule *rule, bool with_furniture, lv_room_location before) {
    const lv_view *view = &in->list->view;
    in->rule = *rule;
    in->rule.is_indoors = true;
    in->with_furniture = with_furniture;
    if (view->is_top)
        return true;
    const lv_vec3 unlifted = {view->eye.x, view->eye.y, view->eye.z - LV_ROOM_LIFT};
    const size_t misses = in->stream->misses;
    const lv_room_location found = lv_room_finder_locate(&in->finder, unlifted, before);
    in->list->eye = in->stream->misses == misses ? found : before;
    return !in->list->eye.room || look_round(in);
}

static lv_placed_portal opening_of(const lv_draw_instance *shell, size_t index) {
    return (lv_placed_portal){&shell->model->portals.items[index].polygon, shell->transform};
}

bool lv_interiors_offer(lv_interiors *in, int bx, int by, const lv_draw_item *shell) {
    lv_shell offered = {bx, by, 0, *shell};
    for (size_t i = 0; i < shell->placed.model->portals.count; i++)
        offered.pixels = lv_max(offered.pixels, lv_portal_pixels(&in->list->view, opening_of(&shell->placed, i)));
    return !shell->placed.model->portals.count || LV_PUSH(&in->shells, offered);
}

// An eye that is in one of the landblock's rooms may be looking out through any of them.
static bool is_worth_looking_in(const lv_interiors *in, const lv_shell *shell) {
    const uint32_t room = in->list->eye.room;
    const lv_block block = lv_world_block_of_room(in->finder.world, room);
    return (room && block.bx == shell->bx && block.by == shell->by) ||
           shell->pixels >= in->rule.quality->smallest_doorway;
}

static bool shut_doorways(lv_draw_list *list, const lv_draw_instance *shell) {
    for (size_t i = 0; i < shell->model->portals.count; i++)
        if (!lv_portal_add_triangles(&list->view, opening_of(shell, i), &list->shut_doorways))
            return false;
    return true;
}

// Rooms are drawn higher than their doorway, and the land would show through the slit that leaves at the threshold.
static bool shut_slit(lv_draw_list *list, lv_placed_portal portal) {
    const lv_polygon *outline = portal.polygon;
    const lv_vec3 lift = {0, 0, LV_ROOM_LIFT};
    for (size_t i = 0; i < outline->count; i++) {
        const lv_vec3 from = lv_transform_apply(portal.transform, outline->corners[i]);
        const lv_vec3 to = lv_transform_apply(portal.transform, outline->corners[(i + 1) % outline->count]);
        const lv_polygon strip = {4, (lv_vec3[]){from, to, lv_vec3_add(to, lift), lv_vec3_add(from, lift)}};
        if (!lv_portal_add_triangles(&list->view, (lv_placed_portal){&strip, LV_IDENTITY}, &list->shut_doorways))
            return false;
    }
    return true;
}

static bool walk_in_at(lv_interiors *in, const lv_doorway *doorway, lv_placed_portal in_shell) {
    const lv_view *view = &in->list->view;
    lv_placed_portal portal = in_shell;
    portal.transform.origin.z += LV_ROOM_LIFT;
    const double outside = lv_portal_eye_side(view, portal) * (doorway->front_is_outdoors ? 1 : -1);
    const lv_rect window = lv_rect_intersection(view->window, lv_portal_window(view, portal));
    if (doorway->room == LV_NO_ROOM || outside <= EDGE_ON || lv_rect_is_empty(window))
        return true;
    lv_portal_cull_from(&in->cull, doorway->room, window, doorway->visible);
    return lv_portal_add_triangles(view, portal, &in->list->corners) && shut_slit(in->list, in_shell);
}

static bool look_in(lv_interiors *in, const lv_shell *shell) {
    const lv_draw_instance *placed = &shell->item.placed;
    const bool has_room = in->list->view.is_top || in->list->interiors.count < MAX_LOOKED_INTO;
    const lv_interior *interior =
        has_room && is_worth_looking_in(in, shell) ? lv_stream_interior(in->stream, shell->bx, shell->by, true) : NULL;
    if (!interior)
        return shut_doorways(in->list, placed);
    if (placed->instance->building >= interior->building_count)
        return true;
    const lv_doorways doorways = interior->buildings[placed->instance->building];
    lv_draw_interior entry = start_entry(in->list, LV_THROUGH_DOORWAYS);
    entry.shell = shell->item;
    entry.distance = lv_vec3_distance(in->list->view.eye, placed->transform.origin);
    bool ok = lv_portal_cull_begin(&in->cull, &in->list->view, interior);
    for (size_t i = 0; ok && i < placed->model->portals.count; i++) {
        const size_t doorway = placed->model->portals.items[i].doorway;
        ok = doorway >= doorways.count || walk_in_at(in, &doorways.items[doorway], opening_of(placed, i));
    }
    return ok && add_found_rooms(in) && finish_entry(in->list, entry);
}

bool lv_interiors_lay_open(lv_interiors *in, int bx, int by) {
    const lv_draw_interior entry = start_entry(in->list, LV_IN_THE_OPEN);
    return add_rooms_in_view(in, lv_room_finder_interior(&in->finder, bx, by), LV_ROOM_OF_BUILDING, INFINITY) &&
           finish_entry(in->list, entry);
}

static lv_vec2 middle_of_slice(const lv_draw_list *list) {
    const lv_view *view = &list->view;
    const double fall = -lv_vec3_dot(view->forward, lv_transform_vertical(list->placement));
    const double ahead = over_slice(list, view->eye) / fall;
    return lv_vec3_xy(lv_vec3_add_scaled(view->eye, view->forward,
                                         view->is_top ? ahead : lv_min(FURTHEST_SLICE, ahead > 0 ? ahead : 0)));
}

bool lv_interiors_lay_dungeons_open(lv_interiors *in) {
    const lv_draw_list *list = in->list;
    if (!list->debug_draw.is_sliced || !lv_world_has_rooms(in->finder.world))
        return true;
    const lv_vec2 middle = middle_of_slice(list);
    const lv_aabb near =
        lv_aabb_from_rect(lv_rect_grow((lv_rect){middle, middle}, SLICED_RANGE), -LV_MAX_COORDINATE, LV_MAX_COORDINATE);
    const lv_room_index *index = in->finder.supplier.index(in->stream);
    const lv_draw_interior entry = start_entry(list, LV_IN_THE_OPEN);
    lv_room_blocks blocks = {0};
    bool ok = !index || lv_room_index_find(index, near, &blocks);
    for (size_t i = 0; ok && i < blocks.count; i++) {
        const lv_interior *interior = lv_room_finder_interior(&in->finder, blocks.items[i].bx, blocks.items[i].by);
        const lv_aabb dungeon = interior->bounds[LV_ROOM_OF_DUNGEON];
        ok = !lv_draw_list_slices_into(list, dungeon) || add_rooms_in_view(in, interior, LV_ROOM_OF_DUNGEON, INFINITY);
    }
    free(blocks.items);
    return ok && finish_entry(in->list, entry);
}

static int further_first(const void *first, const void *second) {
    const lv_draw_interior *a = first, *b = second;
    const int by_sight = LV_ORDER(a->sight == LV_FROM_INSIDE, b->sight == LV_FROM_INSIDE);
    const int by_distance = LV_ORDER(b->distance, a->distance);
    return by_sight ? by_sight : by_distance ? by_distance : LV_ORDER(a->items.first, b->items.first);
}

static int larger_first(const void *a, const void *b) {
    return LV_ORDER(((const lv_shell *)b)->pixels, ((const lv_shell *)a)->pixels);
}

bool lv_interiors_end(lv_interiors *in) {
    lv_sort(in->shells.items, in->shells.count, sizeof(lv_shell), larger_first);
    bool ok = true;
    for (size_t i = 0; ok && i < in->shells.count; i++)
        ok = look_in(in, &in->shells.items[i]);
    lv_sort(in->list->interiors.items, in->list->interiors.count, sizeof(lv_draw_interior), further_first);
    return ok;
}

void lv_interiors_free(lv_interiors *in) {
    free(in->shells.items);
    lv_portal_cull_free(&in->cull);
    lv_hashmap_free(&in->listed, NULL);
}
