#include "physics/nearby_triangles.h"

#include <stdlib.h>

#include "formats/dat/ids.h"
#include "physics/terrain_collision.h"

typedef struct gathering {
    lv_surroundings *out;
    lv_solids *solids;
    lv_frame placement;
    lv_box in_world, on_land;
    lv_capsule body;             // on the land
    uint32_t searched;           // the id of a room whose landblock's rooms have been added already, or 0
    const lv_room *room;         // that the body is in, while those are being added
    const lv_interior *interior; // whose rooms are being added
    const lv_crowd *crowd;
    const lv_thing *thing; // whose triangles are being added
} gathering;

static void add_from_land(void *context, const lv_triangle *triangle) {
    const gathering *g = context;
    const lv_triangle placed = lv_triangle_place(*triangle, g->placement, 1);
    if (lv_box_touches(lv_triangle_bounds(&placed), g->in_world) && lv_triangle_has_area(&placed))
        g->solids->out_of_memory |= !LV_PUSH(&g->out->triangles, placed);
}

static void add_from_thing(void *context, const lv_triangle *triangle) {
    const gathering *g = context;
    const lv_triangle on_land = lv_triangle_place(*triangle, g->thing->frame, g->thing->scale);
    add_from_land(context, &on_land);
}

static bool is_among(const uint16_t *rooms, size_t count, uint16_t room) {
    for (size_t i = 0; i < count; i++)
        if (rooms[i] == room)
            return true;
    return false;
}

static bool is_overlap_present(const gathering *g, const lv_overlap *overlap) {
    bool is_present = overlap->is_outdoors && !g->room;
    for (size_t i = 0; i < overlap->rooms.count; i++)
        is_present |= is_among(g->out->rooms.items, g->out->rooms.count, overlap->rooms.items[i]);
    return is_present;
}

// What furniture collides by may stick out further than what is drawn of it.
static bool is_present(const gathering *g, const lv_solid *solid) {
    return solid->room == LV_NO_ROOM ||
           (solid->overlap && is_overlap_present(g, &g->interior->overlaps[solid->overlap - 1])) ||
           is_among(g->out->rooms.items, g->out->rooms.count, solid->room) ||
           (g->room && solid->thing.kind != LV_KIND_ROOM &&
            is_among(g->room->visible.items, g->room->visible.count, solid->room));
}

static void add_member(void *context, size_t index) {
    gathering *g = context;
    const lv_solid *solid = &g->crowd->members.items[index];
    if (!lv_box_touches(solid->bounds, g->on_land) || !is_present(g, solid))
        return;
    g->thing = &solid->thing;
    lv_shape_near(lv_solids_shape(g->solids, g->thing->model, LV_BY_TOUCH),
                  lv_box_within(g->on_land, g->thing->frame, g->thing->scale), add_from_thing, g);
}

static const lv_crowd *add_crowd(gathering *g, int bx, int by, lv_layer layer) {
    g->crowd = lv_solids_crowd(g->solids, bx, by, layer, LV_BY_TOUCH);
    lv_box_tree_near(&g->crowd->tree, g->on_land, add_member, g);
    return g->crowd;
}

static bool reaches(const gathering *g, const lv_room *room, const lv_link *link) {
    const lv_vec3 from = lv_frame_local(room->thing.frame, g->body.from), *corners = link->polygon->corners;
    const lv_vec3 to = lv_frame_local(room->thing.frame, g->body.to);
    for (size_t i = 2; i < link->polygon->count; i++) {
        const lv_triangle triangle = {{corners[0], corners[i - 1], corners[i]}};
        if (lv_triangle_has_area(&triangle) &&
            lv_vec3_length(lv_triangle_to_segment(&triangle, from, to)) <= g->body.radius)
            return true;
    }
    return false;
}

static void enter(const gathering *g, size_t room) {
    if (!is_among(g->out->rooms.items, g->out->rooms.count, (uint16_t)room))
        g->solids->out_of_memory |= !LV_PUSH(&g->out->rooms, (uint16_t)room);
}

// From the rooms entered so far, through every opening that the body reaches. True if one leads outdoors.
static bool spread(const gathering *g, const lv_interior *interior) {
    bool leads_out = false;
    for (size_t i = 0; i < g->out->rooms.count; i++) {
        const lv_room *room = &interior->rooms[g->out->rooms.items[i]];
        for (size_t k = 0; k < room->link_count; k++) {
            if (!reaches(g, room, &room->links[k]))
                continue;
            if (room->links[k].beyond == LV_NO_ROOM)
                leads_out = true;
            else
                enter(g, room->links[k].beyond);
        }
    }
    return leads_out;
}

static void enter_by_doorways(const gathering *g, const lv_interior *interior) {
    for (size_t i = 0; i < interior->room_count; i++) {
        const lv_room *room = &interior->rooms[i];
        if (room->use != LV_ROOM_OF_BUILDING || !lv_box_touches(room->bounds, g->on_land))
            continue;
        for (size_t k = 0; k < room->link_count; k++)
            if (room->links[k].beyond == LV_NO_ROOM && reaches(g, room, &room->links[k]))
                enter(g, i);
    }
}

static void add_block(gathering *g, int bx, int by) {
    add_crowd(g, bx, by, LV_LAYER_SCENERY);
    if (!add_crowd(g, bx, by, LV_LAYER_BUILT)->has_buildings || !lv_world_has_rooms(g->solids->world) ||
        (g->searched && lv_dat_id_bx(g->searched) == bx && lv_dat_id_by(g->searched) == by))
        return;
    const lv_interior *interior = g->interior = lv_room_finder_overlaps(&g->solids->finder, bx, by);
    g->out->rooms.count = 0;
    if (interior->room_count && lv_box_touches(interior->bounds[LV_ROOM_OF_BUILDING], g->on_land))
        enter_by_doorways(g, interior);
    spread(g, interior);
    if (g->out->rooms.count || (interior->room_count && lv_box_touches(interior->outdoor_furniture, g->on_land)))
        add_crowd(g, bx, by, LV_LAYER_ROOMS + LV_ROOM_OF_BUILDING);
}

static bool is_in_range(lv_block_range range, int bx, int by) {
    return bx >= range.first_bx && bx <= range.last_bx && by >= range.first_by && by <= range.last_by;
}

// The landblocks beyond `done` whose listed things overhang this far.
static void add_overhanging(gathering *g, lv_tile tile, lv_block_range done) {
    if (!lv_box_touches(lv_world_listed_bounds(g->solids->world, tile), g->on_land))
        return;
    for (int quarter = 0; quarter < 4 && tile.level > 0; quarter++)
        add_overhanging(g, lv_tile_child(tile, quarter), done);
    const lv_block_range all = lv_grid_blocks(&lv_world_source(g->solids->world)->land.grid);
    if (tile.level == 0 && !is_in_range(done, all.first_bx + tile.x, all.first_by + tile.y))
        add_block(g, all.first_bx + tile.x, all.first_by + tile.y);
}

static void add_outdoor_things(gathering *g) {
    const lv_source *source = lv_world_source(g->solids->world);
    lv_block_range near = {0, 0, -1, -1};
    if (lv_world_scattered_kinds(g->solids->world))
        near = lv_grid_blocks_under(&source->land.grid, lv_box_rect(lv_box_grow(g->on_land, source->reach)));
    for (int bx = near.first_bx; bx <= near.last_bx; bx++)
        for (int by = near.first_by; by <= near.last_by; by++)
            add_block(g, bx, by);
    add_overhanging(g, lv_grid_root(&source->land.grid), near);
}

// True if the body can reach what stands outdoors.
static bool add_rooms_round(gathering *g, lv_whereabouts where) {
    const lv_interior *interior = g->interior =
        lv_room_finder_overlaps(&g->solids->finder, lv_dat_id_bx(where.room), lv_dat_id_by(where.room));
    g->room = lv_interior_room(interior, where.room);
    if (!g->room)
        return true;
    enter(g, (size_t)(g->room - interior->rooms));
    const bool leads_out = spread(g, interior);
    const bool has_strayed_out = where.presence == LV_BETWEEN_ROOMS && g->room->use == LV_ROOM_OF_BUILDING;
    add_crowd(g, lv_dat_id_bx(where.room), lv_dat_id_by(where.room), LV_LAYER_ROOMS + g->room->use);
    g->searched = where.room;
    g->room = NULL;
    return leads_out || has_strayed_out;
}

void lv_surroundings_gather(lv_surroundings *around, lv_solids *solids, lv_box box, lv_capsule body,
                            lv_whereabouts where) {
    const lv_frame placement = lv_world_placement(solids->world);
    gathering g = {around,
                   solids,
                   placement,
                   box,
                   lv_box_within(box, placement, 1),
                   {lv_frame_local(placement, body.from), lv_frame_local(placement, body.to), body.radius}};
    around->triangles.count = around->rooms.count = 0;
    lv_solids_trim(solids);
    if (!where.room)
        lv_ground_visit(solids, g.on_land, add_from_land, &g);
    if (!where.room || add_rooms_round(&g, where))
        add_outdoor_things(&g);
}

void lv_surroundings_free(lv_surroundings *around) {
    free(around->triangles.items);
    free(around->rooms.items);
    *around = (lv_surroundings){0};
}
