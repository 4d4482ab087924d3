#include "physics/nearby_triangles.h"

#include <stdlib.h>

#include "physics/terrain_collision.h"

typedef struct query {
    lv_nearby_triangles *out;
    lv_collision_world *collision;
    lv_transform placement;
    lv_aabb in_world, on_terrain;
    lv_capsule body;             // in terrain space
    bool has_searched;           // the rooms of the body's own landblock have been searched
    lv_block searched;           // that landblock
    const lv_room *room;         // the body's room, while its landblock's rooms are being added
    const lv_interior *interior; // whose rooms are being added
    const lv_collider_set *colliders;
    const lv_instance *instance; // whose triangles are being added
} query;

static void add_from_terrain(void *context, const lv_triangle *triangle) {
    const query *q = context;
    const lv_triangle placed = lv_triangle_transform(*triangle, q->placement, 1);
    if (lv_aabb_overlaps(lv_triangle_bounds(&placed), q->in_world) && lv_triangle_has_area(&placed))
        q->collision->out_of_memory |= !LV_PUSH(&q->out->triangles, placed);
}

static void add_from_instance(void *context, const lv_triangle *triangle) {
    const query *q = context;
    const lv_triangle on_terrain = lv_triangle_transform(*triangle, q->instance->transform, q->instance->scale);
    add_from_terrain(context, &on_terrain);
}

static bool contains_room(const uint16_t *rooms, size_t count, uint16_t room) {
    for (size_t i = 0; i < count; i++)
        if (rooms[i] == room)
            return true;
    return false;
}

static bool can_touch_overlap(const query *q, const lv_overlap *overlap) {
    bool can_touch = overlap->is_outdoors && !q->room;
    for (size_t i = 0; i < overlap->rooms.count; i++)
        can_touch |= contains_room(q->out->rooms.items, q->out->rooms.count, overlap->rooms.items[i]);
    return can_touch;
}

// Furniture in any visible room counts, because its collision model may extend further than its visual one.
static bool can_touch(const query *q, const lv_collider *collider) {
    return collider->room == LV_NO_ROOM ||
           (collider->overlap && can_touch_overlap(q, &q->interior->overlaps[collider->overlap - 1])) ||
           contains_room(q->out->rooms.items, q->out->rooms.count, collider->room) ||
           (q->room && collider->instance.kind != LV_KIND_ROOM &&
            contains_room(q->room->visible.items, q->room->visible.count, collider->room));
}

static void add_collider(void *context, size_t index) {
    query *q = context;
    const lv_collider *collider = &q->colliders->members.items[index];
    if (!lv_aabb_overlaps(collider->bounds, q->on_terrain) || !can_touch(q, collider))
        return;
    q->instance = &collider->instance;
    lv_triangle_bvh_query_box(lv_collision_world_bvh(q->collision, q->instance->model, LV_GEOMETRY_COLLISION),
                              lv_aabb_to_local(q->on_terrain, q->instance->transform, q->instance->scale),
                              add_from_instance, q);
}

static const lv_collider_set *add_colliders(query *q, int bx, int by, lv_collider_group group) {
    q->colliders = lv_collision_world_colliders(q->collision, bx, by, group, LV_GEOMETRY_COLLISION);
    lv_bvh_query_box(&q->colliders->tree, q->on_terrain, add_collider, q);
    return q->colliders;
}

static bool touches_portal(const query *q, const lv_room *room, const lv_portal *portal) {
    const lv_vec3 from = lv_transform_to_local(room->instance.transform, q->body.from),
                  *corners = portal->polygon->corners;
    const lv_vec3 to = lv_transform_to_local(room->instance.transform, q->body.to);
    for (size_t i = 2; i < portal->polygon->count; i++) {
        const lv_triangle triangle = {{corners[0], corners[i - 1], corners[i]}};
        if (lv_triangle_has_area(&triangle) &&
            lv_vec3_length(lv_triangle_to_segment(&triangle, from, to)) <= q->body.radius)
            return true;
    }
    return false;
}

static void add_room(const query *q, size_t room) {
    if (!contains_room(q->out->rooms.items, q->out->rooms.count, (uint16_t)room))
        q->collision->out_of_memory |= !LV_PUSH(&q->out->rooms, (uint16_t)room);
}

// Adds the rooms behind every portal that the body touches, starting from those found so far. Returns true if such a
// portal leads outdoors.
static bool follow_portals(const query *q, const lv_interior *interior) {
    bool leads_out = false;
    for (size_t i = 0; i < q->out->rooms.count; i++) {
        const lv_room *room = &interior->rooms[q->out->rooms.items[i]];
        for (size_t k = 0; k < room->portal_count; k++) {
            if (!touches_portal(q, room, &room->portals[k]))
                continue;
            if (room->portals[k].beyond == LV_NO_ROOM)
                leads_out = true;
            else
                add_room(q, room->portals[k].beyond);
        }
    }
    return leads_out;
}

static void add_rooms_at_doorways(const query *q, const lv_interior *interior) {
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use != LV_ROOM_OF_BUILDING || !lv_aabb_overlaps(room->bounds, q->on_terrain))
            continue;
        for (size_t k = 0; k < room->portal_count; k++)
            if (room->portals[k].beyond == LV_NO_ROOM && touches_portal(q, room, &room->portals[k]))
                add_room(q, i);
    }
}

static void add_block(query *q, int bx, int by) {
    add_colliders(q, bx, by, LV_COLLIDERS_SCENERY);
    if (!add_colliders(q, bx, by, LV_COLLIDERS_BUILT)->has_buildings || !lv_world_has_rooms(q->collision->world) ||
        (q->has_searched && q->searched.bx == bx && q->searched.by == by))
        return;
    const lv_interior *interior = q->interior = lv_room_finder_overlaps(&q->collision->finder, bx, by);
    q->out->rooms.count = 0;
    if (interior->room_count && lv_aabb_overlaps(interior->bounds[LV_ROOM_OF_BUILDING], q->on_terrain))
        add_rooms_at_doorways(q, interior);
    follow_portals(q, interior);
    if (q->out->rooms.count || (interior->room_count && lv_aabb_overlaps(interior->outdoor_furniture, q->on_terrain)))
        add_colliders(q, bx, by, LV_COLLIDERS_ROOMS + LV_ROOM_OF_BUILDING);
}

static bool is_in_range(lv_block_range range, int bx, int by) {
    return bx >= range.first_bx && bx <= range.last_bx && by >= range.first_by && by <= range.last_by;
}

// Adds the landblocks outside `done` whose listed instances overhang into the query box.
static void add_overhanging(query *q, lv_tile tile, lv_block_range done) {
    if (!lv_aabb_overlaps(lv_world_listed_bounds(q->collision->world, tile), q->on_terrain))
        return;
    for (int quarter = 0; quarter < 4 && tile.level > 0; quarter++)
        add_overhanging(q, lv_tile_child(tile, quarter), done);
    const lv_block_range all = lv_grid_blocks(lv_world_grid(q->collision->world));
    if (tile.level == 0 && !is_in_range(done, all.first_bx + tile.x, all.first_by + tile.y))
        add_block(q, all.first_bx + tile.x, all.first_by + tile.y);
}

static void add_outdoor_instances(query *q) {
    const lv_terrain *terrain = lv_world_terrain(q->collision->world);
    lv_block_range near = {0, 0, -1, -1};
    if (lv_world_generated_kinds(q->collision->world))
        near =
            lv_grid_blocks_under(&terrain->heightfield.grid,
                                 lv_aabb_rect(lv_aabb_grow(q->on_terrain, lv_world_max_overhang(q->collision->world))));
    for (int bx = near.first_bx; bx <= near.last_bx; bx++)
        for (int by = near.first_by; by <= near.last_by; by++)
            add_block(q, bx, by);
    add_overhanging(q, lv_grid_root(&terrain->heightfield.grid), near);
}

// Adds the body's room and the neighbours that it touches. Returns true if the body can also touch outdoor instances.
static bool add_rooms_around(query *q, lv_room_location location) {
    const lv_block block = lv_world_block_of_room(q->collision->world, location.room);
    const lv_interior *interior = q->interior = lv_room_finder_overlaps(&q->collision->finder, block.bx, block.by);
    q->room = lv_interior_room(interior, location.room);
    if (!q->room)
        return true;
    add_room(q, (size_t)(q->room - interior->rooms));
    const bool leads_out = follow_portals(q, interior);
    const bool has_strayed_out = location.state == LV_BETWEEN_ROOMS && q->room->use == LV_ROOM_OF_BUILDING;
    add_colliders(q, block.bx, block.by, LV_COLLIDERS_ROOMS + q->room->use);
    q->searched = block;
    q->has_searched = true;
    q->room = NULL;
    return leads_out || has_strayed_out;
}

void lv_nearby_triangles_gather(lv_nearby_triangles *nearby, lv_collision_world *collision, lv_aabb box,
                                lv_capsule body, lv_room_location location) {
    const lv_transform placement = lv_world_placement(collision->world);
    query q = {
        .out = nearby,
        .collision = collision,
        .placement = placement,
        .in_world = box,
        .on_terrain = lv_aabb_to_local(box, placement, 1),
        .body = {lv_transform_to_local(placement, body.from), lv_transform_to_local(placement, body.to), body.radius}};
    nearby->triangles.count = nearby->rooms.count = 0;
    lv_collision_world_trim(collision);
    if (!location.room)
        lv_terrain_visit_triangles(collision, q.on_terrain, add_from_terrain, &q);
    if (!location.room || add_rooms_around(&q, location))
        add_outdoor_instances(&q);
}

void lv_nearby_triangles_free(lv_nearby_triangles *nearby) {
    free(nearby->triangles.items);
    free(nearby->rooms.items);
    *nearby = (lv_nearby_triangles){0};
}
