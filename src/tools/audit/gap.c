#include "tools/audit/gap.h"

#include "physics/terrain_collision.h"

// Metres.
#define LOWER 0.01 // that a thing must reach below another to bear it, so that no two hold each other up
#define HAIR 1e-4  // for what floats round away

#define UPRIGHT 1e-6 // the z of a unit normal under which a triangle is a wall, and bears nothing

enum { MAX_CORNERS = 6 }; // of a triangle that another has clipped

typedef struct gauge {
    lv_collision_world *collision;
    const lv_instance *instance;
    const lv_triangle_bvh *shape;
    lv_aabb bounds;
    double enough;
    lv_gap gap;
    bool is_indoors;
    lv_nearby search;
    double tried_to; // what reaches up to this height has been tried

    const lv_instance *bearer; // whose triangles are being tried, or NULL for the ground's
    lv_plane top, sides[3];    // of the one that is being tried
} gauge;

static lv_aabb everywhere(void) {
    return lv_aabb_round((lv_sphere){.radius = INFINITY});
}

static void include_triangle(void *context, const lv_triangle *own) {
    gauge *g = context;
    const lv_triangle placed = lv_triangle_transform(*own, g->instance->transform, g->instance->scale);
    g->bounds = lv_aabb_union(g->bounds, lv_triangle_bounds(&placed));
}

lv_aabb lv_gap_bounds(lv_collision_world *collision, const lv_instance *instance) {
    const lv_triangle_bvh *shape = lv_collision_world_bvh(collision, instance->model, LV_GEOMETRY_VISUAL);
    if (lv_quat_is_level(instance->transform.rotation))
        return lv_aabb_transform(lv_bvh_bounds(&shape->tree), instance->transform, instance->scale);
    gauge g = {.instance = instance, .bounds = LV_EMPTY_AABB};
    lv_triangle_bvh_query_box(shape, everywhere(), include_triangle, &g);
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
    const lv_triangle t = lv_triangle_transform(*own, g->instance->transform, g->instance->scale);
    lv_vec3 part[2][MAX_CORNERS] = {{t.corners[0], t.corners[1], t.corners[2]}};
    size_t count = 3;
    for (int i = 0; i < 3; i++)
        count = lv_polygon_clip(part[i % 2], count, g->sides[i], part[!(i % 2)], MAX_CORNERS);
    bool is_above = !g->bearer; // what is under a roof does not rest on it, but nothing floats under the ground
    for (size_t i = 0; i < count; i++)
        is_above |= lv_plane_distance(g->top, part[1][i]) > -HAIR;
    for (size_t i = 0; is_above && i < count; i++)
        offer(g, lv_plane_distance(g->top, part[1][i]), part[1][i]);
}

static void try_triangle(void *context, const lv_triangle *under) {
    gauge *g = context;
    const lv_triangle t = g->bearer ? lv_triangle_transform(*under, g->bearer->transform, g->bearer->scale) : *under;
    const lv_vec3 normal = lv_vec3_normalise(lv_triangle_normal(&t));
    lv_aabb over = lv_triangle_bounds(&t);
    if (g->gap.size <= g->enough || fabs(normal.z) < UPRIGHT || g->bounds.min.z - over.max.z >= g->gap.size)
        return;
    // Indoors only a floor bears: not a ceiling that the thing reaches, nor the floor above that.
    const bool is_built = g->bearer && (g->bearer->kind == LV_KIND_ROOM || g->bearer->kind == LV_KIND_BUILDING);
    if (g->is_indoors && is_built && (normal.z < 0 || over.min.z > lv_aabb_centre(g->bounds).z + HAIR))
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
    lv_triangle_bvh_query_box(g->shape, lv_aabb_to_local(over, g->instance->transform, g->instance->scale), measure_own,
                              g);
}

// Landblock by landblock, so that a vast model that stands on the first need not be tried on the rest.
static void try_ground(gauge *g) {
    const lv_grid *grid = lv_world_grid(g->collision->world);
    const lv_rect plan = lv_aabb_rect(g->bounds);
    const lv_block_range range = lv_grid_blocks_under(grid, plan);
    for (int by = range.first_by; by <= range.last_by; by++) {
        for (int bx = range.first_bx; bx <= range.last_bx && g->gap.size > g->enough; bx++) {
            const lv_rect part = lv_rect_intersection(plan, lv_grid_tile_rect(grid, lv_grid_block_tile(grid, bx, by)));
            if (!lv_rect_is_empty(part))
                lv_terrain_visit_triangles(g->collision, lv_aabb_from_rect(part, -LV_MAX_COORDINATE, LV_MAX_COORDINATE),
                                           try_triangle, g);
        }
    }
}

static void try_sea(gauge *g) {
    const lv_terrain *terrain = lv_world_terrain(g->collision->world);
    const lv_vec3 middle = lv_aabb_centre(g->bounds);
    if (terrain->has_water && g->bounds.max.z >= terrain->water_level)
        offer(g, g->bounds.min.z - terrain->water_level, (lv_vec3){middle.x, middle.y, g->bounds.min.z});
}

static void try_solid(void *context, const lv_collider *collider) {
    gauge *g = context;
    const bool is_room =
        collider->instance.kind == LV_KIND_ROOM; // whose floor is its very bottom, and needs no bearing
    if (collider->bounds.max.z >= g->tried_to || (!is_room && collider->bounds.min.z > g->bounds.min.z - LOWER))
        return;
    lv_aabb under = g->bounds;
    under.min.z = collider->bounds.min.z;
    g->bearer = &collider->instance;
    lv_triangle_bvh_query_box(lv_collision_world_bvh(g->collision, collider->instance.model, LV_GEOMETRY_VISUAL),
                              lv_aabb_to_local(under, collider->instance.transform, collider->instance.scale),
                              try_triangle, g);
    if (g->gap.size <= g->enough)
        g->search.box = LV_EMPTY_AABB;
}

// Ever deeper, so that in a pile only the nearest are tried.
static void try_collision(gauge *g, uint32_t room) {
    g->tried_to = INFINITY;
    double depth = g->enough + HAIR, done = g->enough;
    while (g->gap.size > done && g->tried_to > -LV_MAX_COORDINATE) {
        const double bottom = g->bounds.min.z - lv_min(depth, g->gap.size);
        g->search = (lv_nearby){lv_aabb_from_rect(lv_aabb_rect(g->bounds), bottom, g->bounds.max.z), .visit = try_solid,
                                .context = g};
        lv_nearby_visit(g->collision, &g->search);
        const lv_block block = lv_world_block_of_room(g->collision->world, room);
        if (room)
            lv_nearby_visit_set(lv_collision_world_colliders(g->collision, block.bx, block.by,
                                                             LV_COLLIDERS_ROOMS + LV_ROOM_OF_DUNGEON,
                                                             LV_GEOMETRY_VISUAL),
                                &g->search);
        g->tried_to = bottom;
        done = depth;
        depth *= 4;
    }
}

lv_gap lv_gap_under(lv_collision_world *collision, const lv_instance *instance, uint32_t room, double enough) {
    gauge g = {collision,
               instance,
               lv_collision_world_bvh(collision, instance->model, LV_GEOMETRY_VISUAL),
               lv_gap_bounds(collision, instance),
               enough,
               {INFINITY},
               room != 0};
    if (!room) {
        try_ground(&g);
        try_sea(&g);
    }
    try_collision(&g, room);
    return g.gap;
}

typedef struct search {
    const lv_collider_set *colliders;
    const lv_nearby *nearby;
} search;

static void visit_member(void *context, size_t index) {
    const search *s = context;
    const lv_collider *collider = &s->colliders->members.items[index];
    if (lv_aabb_overlaps(collider->bounds, s->nearby->box))
        s->nearby->visit(s->nearby->context, collider);
}

void lv_nearby_visit_set(const lv_collider_set *colliders, const lv_nearby *nearby) {
    lv_bvh_search(&colliders->tree, &nearby->box, visit_member, &(search){colliders, nearby});
}

static void visit_block(lv_collision_world *collision, int bx, int by, const lv_nearby *nearby) {
    const lv_collider_set *built =
        lv_collision_world_colliders(collision, bx, by, LV_COLLIDERS_BUILT, LV_GEOMETRY_VISUAL);
    lv_nearby_visit_set(built, nearby);
    if (built->has_buildings && lv_aabb_overlaps(lv_bvh_bounds(&built->tree), nearby->box))
        lv_nearby_visit_set(lv_collision_world_colliders(collision, bx, by, LV_COLLIDERS_ROOMS + LV_ROOM_OF_BUILDING,
                                                         LV_GEOMETRY_VISUAL),
                            nearby);
    if (nearby->with_scenery)
        lv_nearby_visit_set(lv_collision_world_colliders(collision, bx, by, LV_COLLIDERS_SCENERY, LV_GEOMETRY_VISUAL),
                            nearby);
}

static void visit_tile(lv_collision_world *collision, lv_tile tile, const lv_nearby *nearby) {
    const lv_terrain *terrain = lv_world_terrain(collision->world);
    const lv_grid *grid = &terrain->heightfield.grid;
    if (!lv_grid_has_tile(grid, tile))
        return;
    const lv_rect reached = lv_rect_grow(lv_grid_tile_rect(grid, tile), lv_world_reach(collision->world).x);
    const bool is_scattered = lv_world_generated_kinds(collision->world) &&
                              !lv_rect_is_empty(lv_rect_intersection(reached, lv_aabb_rect(nearby->box)));
    if (!is_scattered && !lv_aabb_overlaps(lv_world_listed_bounds(collision->world, tile), nearby->box))
        return;
    const lv_block_range all = lv_grid_blocks(grid);
    if (tile.level == 0)
        visit_block(collision, all.first_bx + tile.x, all.first_by + tile.y, nearby);
    for (int quarter = 0; tile.level && quarter < 4; quarter++)
        visit_tile(collision, lv_tile_child(tile, quarter), nearby);
}

void lv_nearby_visit(lv_collision_world *collision, const lv_nearby *nearby) {
    visit_tile(collision, lv_grid_root(lv_world_grid(collision->world)), nearby);
}
