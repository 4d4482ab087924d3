#include "tools/audit/gap.h"

#include "formats/dat/ids.h"
#include "physics/terrain_collision.h"

// Metres.
#define LOWER 0.01 // that a thing must reach below another to bear it, so that no two hold each other up
#define HAIR 1e-4  // for what floats round away

#define UPRIGHT 1e-6 // the z of a unit normal under which a triangle is a wall, and bears nothing

enum { MOST_CORNERS = 6 }; // of a triangle that another has clipped

typedef struct gauge {
    lv_solids *solids;
    const lv_thing *thing;
    const lv_shape *shape;
    lv_box bounds;
    double enough;
    lv_gap gap;
    bool is_indoors;
    lv_nearby search;
    double tried_to; // what reaches up to this height has been tried

    const lv_thing *bearer; // whose triangles are being tried, or NULL for the ground's
    lv_plane top, sides[3]; // of the one that is being tried
} gauge;

static lv_box everywhere(void) {
    return lv_box_round((lv_sphere){.radius = INFINITY});
}

static void include_triangle(void *context, const lv_triangle *own) {
    gauge *g = context;
    const lv_triangle placed = lv_triangle_place(*own, g->thing->frame, g->thing->scale);
    g->bounds = lv_box_union(g->bounds, lv_triangle_bounds(&placed));
}

lv_box lv_gap_bounds(lv_solids *solids, const lv_thing *thing) {
    const lv_shape *shape = lv_solids_shape(solids, thing->model, LV_BY_SIGHT);
    if (lv_quat_is_level(thing->frame.rotation))
        return lv_box_place(lv_box_tree_bounds(&shape->tree), thing->frame, thing->scale);
    gauge g = {.thing = thing, .bounds = LV_EMPTY_BOX};
    lv_shape_near(shape, everywhere(), include_triangle, &g);
    return g.bounds;
}

static void offer(gauge *g, double size, lv_vec3 foot) {
    if (size < g->gap.size)
        g->gap = (lv_gap){lv_max(size, 0), foot};
}

// Both are flat, so the gap between them is least at a corner of what they share when seen from above.
static void measure_own(void *context, const lv_triangle *own) {
    gauge *g = context;
    if (g->gap.size <= g->enough)
        return;
    const lv_triangle t = lv_triangle_place(*own, g->thing->frame, g->thing->scale);
    lv_vec3 part[2][MOST_CORNERS] = {{t.corners[0], t.corners[1], t.corners[2]}};
    size_t count = 3;
    for (int i = 0; i < 3; i++)
        count = lv_polygon_clip(part[i % 2], count, g->sides[i], part[!(i % 2)], MOST_CORNERS);
    bool is_above = !g->bearer; // what is under a roof does not rest on it, but nothing floats under the ground
    for (size_t i = 0; i < count; i++)
        is_above |= lv_plane_distance(g->top, part[1][i]) > -HAIR;
    for (size_t i = 0; is_above && i < count; i++)
        offer(g, lv_plane_distance(g->top, part[1][i]), part[1][i]);
}

static void try_triangle(void *context, const lv_triangle *under) {
    gauge *g = context;
    const lv_triangle t = g->bearer ? lv_triangle_place(*under, g->bearer->frame, g->bearer->scale) : *under;
    const lv_vec3 normal = lv_vec3_unit(lv_triangle_normal(&t));
    lv_box over = lv_triangle_bounds(&t);
    if (g->gap.size <= g->enough || fabs(normal.z) < UPRIGHT || g->bounds.min.z - over.max.z >= g->gap.size)
        return;
    // Indoors only a floor bears: not a ceiling that the thing reaches, nor the floor above that.
    const bool is_built = g->bearer && (g->bearer->kind == LV_KIND_ROOM || g->bearer->kind == LV_KIND_BUILDING);
    if (g->is_indoors && is_built && (normal.z < 0 || over.min.z > lv_box_centre(g->bounds).z + HAIR))
        return;
    const lv_vec3 up = lv_vec3_scale(normal, 1 / normal.z); // so that distance from the plane is height over it
    g->top = (lv_plane){up, -lv_vec3_dot(up, t.corners[0])};
    for (int i = 0; i < 3; i++) {
        const lv_vec3 edge = lv_vec3_scale(lv_vec3_sub(t.corners[(i + 1) % 3], t.corners[i]), copysign(1, normal.z));
        const lv_vec3 inwards = {-edge.y, edge.x, 0};
        g->sides[i] = (lv_plane){inwards, -lv_vec3_dot(inwards, t.corners[i])};
    }
    over.min.z = g->bounds.min.z - HAIR;
    over.max.z = lv_min(g->bounds.max.z, over.max.z + g->gap.size) + HAIR;
    lv_shape_near(g->shape, lv_box_within(over, g->thing->frame, g->thing->scale), measure_own, g);
}

// Landblock by landblock, so that a vast model that stands on the first need not be tried on the rest.
static void try_ground(gauge *g) {
    const lv_grid *grid = &lv_world_source(g->solids->world)->land.grid;
    const lv_rect plan = lv_box_rect(g->bounds);
    const lv_block_range range = lv_grid_blocks_under(grid, plan);
    for (int by = range.first_by; by <= range.last_by; by++) {
        for (int bx = range.first_bx; bx <= range.last_bx && g->gap.size > g->enough; bx++) {
            const lv_rect part = lv_rect_overlap(plan, lv_grid_tile_rect(grid, lv_grid_block_tile(grid, bx, by)));
            if (!lv_rect_is_empty(part))
                lv_ground_visit(g->solids, lv_box_over(part, -LV_FURTHEST, LV_FURTHEST), try_triangle, g);
        }
    }
}

static void try_sea(gauge *g) {
    const lv_source *source = lv_world_source(g->solids->world);
    const lv_vec3 middle = lv_box_centre(g->bounds);
    if (source->has_water && g->bounds.max.z >= source->water_level)
        offer(g, g->bounds.min.z - source->water_level, (lv_vec3){middle.x, middle.y, g->bounds.min.z});
}

static void try_solid(void *context, const lv_solid *solid) {
    gauge *g = context;
    const bool is_room = solid->thing.kind == LV_KIND_ROOM; // whose floor is its very bottom, and needs no bearing
    if (solid->bounds.max.z >= g->tried_to || (!is_room && solid->bounds.min.z > g->bounds.min.z - LOWER))
        return;
    lv_box under = g->bounds;
    under.min.z = solid->bounds.min.z;
    g->bearer = &solid->thing;
    lv_shape_near(lv_solids_shape(g->solids, solid->thing.model, LV_BY_SIGHT),
                  lv_box_within(under, solid->thing.frame, solid->thing.scale), try_triangle, g);
    if (g->gap.size <= g->enough)
        g->search.box = LV_EMPTY_BOX;
}

// Ever deeper, so that in a pile only the nearest are tried.
static void try_solids(gauge *g, uint32_t room) {
    g->tried_to = INFINITY;
    double depth = g->enough + HAIR, done = g->enough;
    while (g->gap.size > done && g->tried_to > -LV_FURTHEST) {
        const double bottom = g->bounds.min.z - lv_min(depth, g->gap.size);
        g->search =
            (lv_nearby){lv_box_over(lv_box_rect(g->bounds), bottom, g->bounds.max.z), .visit = try_solid, .context = g};
        lv_nearby_visit(g->solids, &g->search);
        if (room)
            lv_nearby_visit_crowd(lv_solids_crowd(g->solids, lv_dat_id_bx(room), lv_dat_id_by(room),
                                                  LV_LAYER_ROOMS + LV_ROOM_OF_DUNGEON, LV_BY_SIGHT),
                                  &g->search);
        g->tried_to = bottom;
        done = depth;
        depth *= 4;
    }
}

lv_gap lv_gap_under(lv_solids *solids, const lv_thing *thing, uint32_t room, double enough) {
    gauge g = {
        solids,     thing,    lv_solids_shape(solids, thing->model, LV_BY_SIGHT), lv_gap_bounds(solids, thing), enough,
        {INFINITY}, room != 0};
    if (!room) {
        try_ground(&g);
        try_sea(&g);
    }
    try_solids(&g, room);
    return g.gap;
}

typedef struct search {
    const lv_crowd *crowd;
    const lv_nearby *nearby;
} search;

static void visit_member(void *context, size_t index) {
    const search *s = context;
    const lv_solid *solid = &s->crowd->members.items[index];
    if (lv_box_touches(solid->bounds, s->nearby->box))
        s->nearby->visit(s->nearby->context, solid);
}

void lv_nearby_visit_crowd(const lv_crowd *crowd, const lv_nearby *nearby) {
    lv_box_tree_search(&crowd->tree, &nearby->box, visit_member, &(search){crowd, nearby});
}

static void visit_block(lv_solids *solids, int bx, int by, const lv_nearby *nearby) {
    const lv_crowd *built = lv_solids_crowd(solids, bx, by, LV_LAYER_BUILT, LV_BY_SIGHT);
    lv_nearby_visit_crowd(built, nearby);
    if (built->has_buildings && lv_box_touches(lv_box_tree_bounds(&built->tree), nearby->box))
        lv_nearby_visit_crowd(lv_solids_crowd(solids, bx, by, LV_LAYER_ROOMS + LV_ROOM_OF_BUILDING, LV_BY_SIGHT),
                              nearby);
    if (nearby->with_scenery)
        lv_nearby_visit_crowd(lv_solids_crowd(solids, bx, by, LV_LAYER_SCENERY, LV_BY_SIGHT), nearby);
}

static void visit_tile(lv_solids *solids, lv_tile tile, const lv_nearby *nearby) {
    const lv_source *source = lv_world_source(solids->world);
    const lv_grid *grid = &source->land.grid;
    if (!lv_grid_has_tile(grid, tile))
        return;
    const lv_rect reached = lv_rect_grow(lv_grid_tile_rect(grid, tile), source->reach.x);
    const bool is_scattered = lv_world_scattered_kinds(solids->world) &&
                              !lv_rect_is_empty(lv_rect_overlap(reached, lv_box_rect(nearby->box)));
    if (!is_scattered && !lv_box_touches(lv_world_listed_bounds(solids->world, tile), nearby->box))
        return;
    const lv_block_range all = lv_grid_blocks(grid);
    if (tile.level == 0)
        visit_block(solids, all.first_bx + tile.x, all.first_by + tile.y, nearby);
    for (int quarter = 0; tile.level && quarter < 4; quarter++)
        visit_tile(solids, lv_tile_child(tile, quarter), nearby);
}

void lv_nearby_visit(lv_solids *solids, const lv_nearby *nearby) {
    visit_tile(solids, lv_grid_root(&lv_world_source(solids->world)->land.grid), nearby);
}
