#include "physics/nearby_triangles.h"

#include <stdlib.h>

#include "physics/terrain_collision.h"

typedef struct query {
    lv_nearby_triangles *out;
    lv_collision_world *collision;
    lv_transform placement;
    lv_aabb in_world, on_terrain;
    lv_capsule body;             // on the land
    bool has_searched;           // the rooms of the landblock that the body is in,
    lv_block searched;           // which is this one
    const lv_room *room;         // that the body is in, while those are being added
    const lv_interior *interior; // whose rooms are being added
    const lv_collider_set *colliders;
    const lv_instance *instance; // whose triangles are being added
} query;

static void add_from_terrain(void *context, const lv_triangle *triangle) {
    const query *g = context;
    const lv_triangle placed = lv_triangle_transform(*triangle, g->placement, 1);
    if (lv_aabb_overlaps(lv_triangle_bounds(&placed), g->in_world) && lv_triangle_has_area(&placed))
        g->collision->out_of_memory |= !LV_PUSH(&g->out->triangles, placed);
}

static void add_from_instance(void *context, const lv_triangle *triangle) {
    const query *g = context;
    const lv_triangle on_terrain = lv_triangle_transform(*triangle, g->instance->transform, g->instance->scale);
    add_from_terrain(context, &on_terrain);
}

static bool is_among(const uint16_t *rooms, size_t count, uint16_t room) {
    for (size_t i = 0; i < count; i++)
        if (rooms[i] == room)
            return true;
    return false;
}

static bool is_overlap_present(const query *g, const lv_overlap *overlap) {
    bool is_present = overlap->is_outdoors && !g->room;
    for (size_t i = 0; i < overlap->rooms.count; i++)
        is_present |= is_among(g->out->rooms.items, g->out->rooms.count, overlap->rooms.items[i]);
    return is_present;
}

// What furniture collides by may stick out further than what is drawn of it.
static bool is_present(const query *g, const lv_collider *collider) {
    return collider->room == LV_NO_ROOM ||
           (collider->overlap && is_overlap_present(g, &g->interior->overlaps[collider->overlap - 1])) ||
           is_among(g->out->rooms.items, g->out->rooms.count, collider->room) ||
           (g->room && collider->instance.kind != LV_KIND_ROOM &&
            is_among(g->room->visible.items, g->room->visible.count, collider->room));
}

static void add_member(void *context, size_t index) {
    query *g = context;
    const lv_collider *collider = &g->colliders->members.items[index];
    if (!lv_aabb_overlaps(collider->bounds, g->on_terrain) || !is_present(g, collider))
        return;
    g->instance = &collider->instance;
    lv_triangle_bvh_query_box(lv_collision_world_bvh(g->collision, g->instance->model, LV_GEOMETRY_COLLISION),
                              lv_aabb_to_local(g->on_terrain, g->instance->transform, g->instance->scale),
                              add_from_instance, g);
}

static const lv_collider_set *add_colliders(query *g, int bx, int by, lv_collider_group group) {
    g->colliders = lv_collision_world_colliders(g->collision, bx, by, group, LV_GEOMETRY_COLLISION);
    lv_bvh_query_box(&g->colliders->tree, g->on_terrain, add_member, g);
    return g->colliders;
}

static bool reaches(const query *g, const lv_room *room, const lv_portal *portal) {
    const lv_vec3 from = lv_transform_to_local(room->instance.transform, g->body.from),
                  *corners = portal->polygon->corners;
    const lv_vec3 to = lv_transform_to_local(room->instance.transform, g->body.to);
    for (size_t i = 2; i < portal->polygon->count; i++) {
        const lv_triangle triangle = {{corners[0], corners[i - 1], corners[i]}};
        if (lv_triangle_has_area(&triangle) &&
            lv_vec3_length(lv_triangle_to_segment(&triangle, from, to)) <= g->body.radius)
            return true;
    }
    return false;
}

static void enter(const query *g, size_t room) {
    if (!is_among(g->out->rooms.items, g->out->rooms.count, (uint16_t)room))
        g->collision->out_of_memory |= !LV_PUSH(&g->out->rooms, (uint16_t)room);
}

// From the rooms entered so far, through every opening that the body reaches. True if one leads outdoors.
static bool spread(const query *g, const lv_interior *interior) {
    bool leads_out = false;
    for (size_t i = 0; i < g->out->rooms.count; i++) {
        const lv_room *room = &interior->rooms[g->out->rooms.items[i]];
        for (size_t k = 0; k < room->portal_count; k++) {
            if (!reaches(g, room, &room->portals[k]))
                continue;
            if (room->portals[k].beyond == LV_NO_ROOM)
                leads_out = true;
            else
                enter(g, room->portals[k].beyond);
        }
    }
    return leads_out;
}

static void enter_by_doorways(const query *g, const lv_interior *interior) {
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use != LV_ROOM_OF_BUILDING || !lv_aabb_overlaps(room->bounds, g->on_terrain))
            continue;
        for (size_t k = 0; k < room->portal_count; k++)
            if (room->portals[k].beyond == LV_NO_ROOM && reaches(g, room, &room->portals[k]))
                enter(g, i);
    }
}

static void add_block(query *g, int bx, int by) {
    add_colliders(g, bx, by, LV_COLLIDERS_SCENERY);
    if (!add_colliders(g, bx, by, LV_COLLIDERS_BUILT)->has_buildings || !lv_world_has_rooms(g->collision->world) ||
        (g->has_searched && g->searched.bx == bx && g->searched.by == by))
        return;
    const lv_interior *interior = g->interior = lv_room_finder_overlaps(&g->collision->finder, bx, by);
    g->out->rooms.count = 0;
    if (interior->room_count && lv_aabb_overlaps(interior->bounds[LV_ROOM_OF_BUILDING], g->on_terrain))
        enter_by_doorways(g, interior);
    spread(g, interior);
    if (g->out->rooms.count || (interior->room_count && lv_aabb_overlaps(interior->outdoor_furniture, g->on_terrain)))
        add_colliders(g, bx, by, LV_COLLIDERS_ROOMS + LV_ROOM_OF_BUILDING);
}

static bool is_in_range(lv_block_range range, int bx, int by) {
    return bx >= range.first_bx && bx <= range.last_bx && by >= range.first_by && by <= range.last_by;
}

// The landblocks beyond `done` whose listed things overhang this far.
static void add_overhanging(query *g, lv_tile tile, lv_block_range done) {
    if (!lv_aabb_overlaps(lv_world_listed_bounds(g->collision->world, tile), g->on_terrain))
        return;
    for (int quarter = 0; quarter < 4 && tile.level > 0; quarter++)
        add_overhanging(g, lv_tile_child(tile, quarter), done);
    const lv_block_range all = lv_grid_blocks(lv_world_grid(g->collision->world));
    if (tile.level == 0 && !is_in_range(done, all.first_bx + tile.x, all.first_by + tile.y))
        add_block(g, all.first_bx + tile.x, all.first_by + tile.y);
}

static void add_outdoor_instances(query *g) {
    const lv_terrain *terrain = lv_world_terrain(g->collision->world);
    lv_block_range near = {0, 0, -1, -1};
    if (lv_world_generated_kinds(g->collision->world))
        near = lv_grid_blocks_under(&terrain->heightfield.grid,
                                    lv_aabb_rect(lv_aabb_grow(g->on_terrain, lv_world_reach(g->collision->world))));
    for (int bx = near.first_bx; bx <= near.last_bx; bx++)
        for (int by = near.first_by; by <= near.last_by; by++)
            add_block(g, bx, by);
    add_overhanging(g, lv_grid_root(&terrain->heightfield.grid), near);
}

// True if the body can reach what stands outdoors.
static bool add_rooms_round(query *g, lv_room_location where) {
    const lv_block block = lv_world_block_of_room(g->collision->world, where.room);
    const lv_interior *interior = g->interior = lv_room_finder_overlaps(&g->collision->finder, block.bx, block.by);
    g->room = lv_interior_room(interior, where.room);
    if (!g->room)
        return true;
    enter(g, (size_t)(g->room - interior->rooms));
    const bool leads_out = spread(g, interior);
    const bool has_strayed_out = where.state == LV_BETWEEN_ROOMS && g->room->use == LV_ROOM_OF_BUILDING;
    add_colliders(g, block.bx, block.by, LV_COLLIDERS_ROOMS + g->room->use);
    g->searched = block;
    g->has_searched = true;
    g->room = NULL;
    return leads_out || has_strayed_out;
}

void lv_nearby_triangles_gather(lv_nearby_triangles *nearby, lv_collision_world *collision, lv_aabb box,
                                lv_capsule body, lv_room_location where) {
    const lv_transform placement = lv_world_placement(collision->world);
    query g = {
        .out = nearby,
        .collision = collision,
        .placement = placement,
        .in_world = box,
        .on_terrain = lv_aabb_to_local(box, placement, 1),
        .body = {lv_transform_to_local(placement, body.from), lv_transform_to_local(placement, body.to), body.radius}};
    nearby->triangles.count = nearby->rooms.count = 0;
    lv_collision_world_trim(collision);
    if (!where.room)
        lv_terrain_visit_triangles(collision, g.on_terrain, add_from_terrain, &g);
    if (!where.room || add_rooms_round(&g, where))
        add_outdoor_instances(&g);
}

void lv_nearby_triangles_free(lv_nearby_triangles *nearby) {
    free(nearby->triangles.items);
    free(nearby->rooms.items);
    *nearby = (lv_nearby_triangles){0};
}
