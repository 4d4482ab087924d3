#include "tools/audit/gap.h"

#include "physics/terrain_collision.h"

#define EPSILON 1e-4 // metres; allows for float rounding

#define MIN_NORMAL_Z 1e-6 // a triangle whose unit normal has a smaller z is a wall, and supports nothing

enum { MAX_CORNERS = 6 }; // of a triangle that has been clipped to another

typedef struct set_search {
    const lv_collider_set *colliders;
    const lv_collider_query *nearby;
} set_search;

static void visit_member(void *context, size_t index) {
    const set_search *search = context;
    const lv_collider *collider = &search->colliders->members.items[index];
    if (lv_aabb_overlaps(collider->bounds, search->nearby->box))
        search->nearby->visit(search->nearby->context, collider);
}

static void query_set(const lv_collider_set *colliders, const lv_collider_query *nearby) {
    lv_bvh_search(&colliders->tree, &nearby->box, visit_member, &(set_search){colliders, nearby});
}

static void visit_block(lv_collision_world *collision, int bx, int by, const lv_collider_query *nearby) {
    const lv_collider_set *built =
        lv_collision_world_colliders(collision, bx, by, LV_COLLIDERS_BUILT, LV_GEOMETRY_VISUAL);
    query_set(built, nearby);
    if (built->has_buildings && lv_aabb_overlaps(lv_bvh_bounds(&built->tree), nearby->box))
        query_set(lv_collision_world_colliders(collision, bx, by, LV_COLLIDERS_ROOMS + LV_ROOM_OF_BUILDING,
                                               LV_GEOMETRY_VISUAL),
                  nearby);
    if (nearby->with_scenery)
        query_set(lv_collision_world_colliders(collision, bx, by, LV_COLLIDERS_SCENERY, LV_GEOMETRY_VISUAL), nearby);
}

static void visit_tile(lv_collision_world *collision, lv_tile tile, const lv_collider_query *nearby) {
    const lv_terrain *terrain = lv_world_terrain(collision->world);
    const lv_grid *grid = &terrain->heightfield.grid;
    if (!lv_grid_has_tile(grid, tile))
        return;
    const lv_rect reached = lv_rect_grow(lv_grid_tile_rect(grid, tile), lv_world_max_overhang(collision->world).x);
    const bool may_have_generated =
        lv_world_generated_kinds(collision->world) && lv_rects_overlap(reached, lv_aabb_rect(nearby->box));
    if (!may_have_generated && !lv_aabb_overlaps(lv_world_listed_bounds(collision->world, tile), nearby->box))
        return;
    const lv_block_range all = lv_grid_blocks(grid);
    if (tile.level == 0)
        visit_block(collision, all.first_bx + tile.x, all.first_by + tile.y, nearby);
    for (int quarter = 0; tile.level && quarter < 4; quarter++)
        visit_tile(collision, lv_tile_child(tile, quarter), nearby);
}

void lv_collider_query_world(lv_collision_world *collision, const lv_collider_query *nearby) {
    visit_tile(collision, lv_grid_root(lv_world_grid(collision->world)), nearby);
}

typedef struct gap_query {
    lv_collision_world *collision;
    const lv_instance *instance;
    const lv_triangle_bvh *bvh;
    lv_aabb bounds;
    double tolerance;
    lv_gap gap;
    bool is_indoors;
    lv_collider_query search;
    double tested_height; // colliders that reach up to this height have been tested already

    const lv_instance *support; // whose triangles are being tested, or NULL for the terrain's
    lv_plane top, sides[3];     // of the support triangle that is being tested
} gap_query;

static lv_aabb infinite_box(void) {
    return lv_aabb_around((lv_sphere){.radius = INFINITY});
}

static void include_triangle(void *context, const lv_triangle *own) {
    gap_query *query = context;
    const lv_triangle placed = lv_triangle_transform(*own, query->instance->transform, query->instance->scale);
    query->bounds = lv_aabb_union(query->bounds, lv_triangle_bounds(&placed));
}

lv_aabb lv_gap_bounds(lv_collision_world *collision, const lv_instance *instance) {
    const lv_triangle_bvh *bvh = lv_collision_world_bvh(collision, instance->model, LV_GEOMETRY_VISUAL);
    if (lv_quat_is_level(instance->transform.rotation))
        return lv_aabb_transform(lv_bvh_bounds(&bvh->tree), instance->transform, instance->scale);
    gap_query query = {.instance = instance, .bounds = LV_EMPTY_AABB};
    lv_triangle_bvh_query_box(bvh, infinite_box(), include_triangle, &query);
    return query.bounds;
}

static void keep_smaller_gap(gap_query *query, double size, lv_vec3 foot) {
    if (size < query->gap.size)
        query->gap = (lv_gap){lv_max(size, 0), foot};
}

// Measures from one of the instance's triangles down to the support triangle. Both are flat, so the gap is smallest at
// a corner of their overlap as seen from above.
static void measure_triangle(void *context, const lv_triangle *own) {
    gap_query *query = context;
    if (query->gap.size <= query->tolerance)
        return;
    const lv_triangle t = lv_triangle_transform(*own, query->instance->transform, query->instance->scale);
    lv_vec3 part[2][MAX_CORNERS] = {{t.corners[0], t.corners[1], t.corners[2]}};
    size_t count = 3;
    for (int i = 0; i < 3; i++)
        count = lv_polygon_clip(part[i % 2], count, query->sides[i], part[!(i % 2)], MAX_CORNERS);
    // What is under a roof does not rest on it, but what is under the ground is not floating.
    bool is_above = !query->support;
    for (size_t i = 0; i < count; i++)
        is_above |= lv_plane_distance(query->top, part[1][i]) > -EPSILON;
    for (size_t i = 0; is_above && i < count; i++)
        keep_smaller_gap(query, lv_plane_distance(query->top, part[1][i]), part[1][i]);
}

static void test_support_triangle(void *context, const lv_triangle *under) {
    gap_query *query = context;
    const lv_triangle t =
        query->support ? lv_triangle_transform(*under, query->support->transform, query->support->scale) : *under;
    const lv_vec3 normal = lv_vec3_normalise(lv_triangle_normal(&t));
    lv_aabb over = lv_triangle_bounds(&t);
    if (query->gap.size <= query->tolerance || fabs(normal.z) < MIN_NORMAL_Z ||
        query->bounds.min.z - over.max.z >= query->gap.size)
        return;
    // Indoors only a floor is a support: not a ceiling that the instance touches, nor the floor above that.
    const bool is_built =
        query->support && (query->support->kind == LV_KIND_ROOM || query->support->kind == LV_KIND_BUILDING);
    if (query->is_indoors && is_built && (normal.z < 0 || over.min.z > lv_aabb_centre(query->bounds).z + EPSILON))
        return;
    // Scaled so that the plane's distance is the vertical height over it.
    const lv_vec3 up = lv_vec3_scale(normal, 1 / normal.z);
    query->top = (lv_plane){up, -lv_vec3_dot(up, t.corners[0])};
    for (int i = 0; i < 3; i++) {
        const lv_vec3 edge = lv_vec3_scale(lv_vec3_sub(t.corners[(i + 1) % 3], t.corners[i]), copysign(1, normal.z));
        const lv_vec3 inwards = {-edge.y, edge.x, 0};
        query->sides[i] = (lv_plane){inwards, -lv_vec3_dot(inwards, t.corners[i])};
    }
    over.min.z = query->bounds.min.z - EPSILON;
    over.max.z = lv_min(query->bounds.max.z, over.max.z + query->gap.size) + EPSILON;
    lv_triangle_bvh_query_box(query->bvh, lv_aabb_to_local(over, query->instance->transform, query->instance->scale),
                              measure_triangle, query);
}

// Goes one landblock at a time, so that it can stop early for a huge model that rests on the first.
static void test_terrain(gap_query *query) {
    const lv_grid *grid = lv_world_grid(query->collision->world);
    const lv_rect footprint = lv_aabb_rect(query->bounds);
    const lv_block_range range = lv_grid_blocks_under(grid, footprint);
    for (int by = range.first_by; by <= range.last_by; by++) {
        for (int bx = range.first_bx; bx <= range.last_bx && query->gap.size > query->tolerance; bx++) {
            const lv_rect part =
                lv_rect_intersection(footprint, lv_grid_tile_rect(grid, lv_grid_block_tile(grid, bx, by)));
            if (!lv_rect_is_empty(part))
                lv_terrain_visit_triangles(query->collision,
                                           lv_aabb_from_rect(part, -LV_MAX_COORDINATE, LV_MAX_COORDINATE),
                                           test_support_triangle, query);
        }
    }
}

static void test_sea(gap_query *query) {
    const lv_terrain *terrain = lv_world_terrain(query->collision->world);
    const lv_vec3 middle = lv_aabb_centre(query->bounds);
    if (terrain->has_water && query->bounds.max.z >= terrain->water_level)
        keep_smaller_gap(query, query->bounds.min.z - terrain->water_level,
                         (lv_vec3){middle.x, middle.y, query->bounds.min.z});
}

static void test_collider(void *context, const lv_collider *collider) {
    gap_query *query = context;
    // A room's floor is its lowest point, so a room need not reach lower than what it supports.
    const bool is_room = collider->instance.kind == LV_KIND_ROOM;
    if (collider->bounds.max.z >= query->tested_height ||
        (!is_room && collider->bounds.min.z > query->bounds.min.z - LV_MIN_SUPPORT_DEPTH))
        return;
    lv_aabb under = query->bounds;
    under.min.z = collider->bounds.min.z;
    query->support = &collider->instance;
    lv_triangle_bvh_query_box(lv_collision_world_bvh(query->collision, collider->instance.model, LV_GEOMETRY_VISUAL),
                              lv_aabb_to_local(under, collider->instance.transform, collider->instance.scale),
                              test_support_triangle, query);
    if (query->gap.size <= query->tolerance)
        query->search.box = LV_EMPTY_AABB;
}

// Searches at increasing depths, so that in a pile of objects only the nearest are tested.
static void test_colliders(gap_query *query, uint32_t room) {
    query->tested_height = INFINITY;
    double depth = query->tolerance + EPSILON, searched_depth = query->tolerance;
    while (query->gap.size > searched_depth && query->tested_height > -LV_MAX_COORDINATE) {
        const double bottom = query->bounds.min.z - lv_min(depth, query->gap.size);
        query->search =
            (lv_collider_query){.box = lv_aabb_from_rect(lv_aabb_rect(query->bounds), bottom, query->bounds.max.z),
                                .visit = test_collider,
                                .context = query};
        lv_collider_query_world(query->collision, &query->search);
        const lv_block block = lv_world_block_of_room(query->collision->world, room);
        if (room)
            query_set(lv_collision_world_colliders(query->collision, block.bx, block.by,
                                                   LV_COLLIDERS_ROOMS + LV_ROOM_OF_DUNGEON, LV_GEOMETRY_VISUAL),
                      &query->search);
        query->tested_height = bottom;
        searched_depth = depth;
        depth *= 4;
    }
}

lv_gap lv_gap_under(lv_collision_world *collision, const lv_instance *instance, uint32_t room, double tolerance) {
    gap_query query = {.collision = collision,
                       .instance = instance,
                       .bvh = lv_collision_world_bvh(collision, instance->model, LV_GEOMETRY_VISUAL),
                       .bounds = lv_gap_bounds(collision, instance),
                       .tolerance = tolerance,
                       .gap = {.size = INFINITY},
                       .is_indoors = room != 0};
    if (!room) {
        test_terrain(&query);
        test_sea(&query);
    }
    test_colliders(&query, room);
    return query.gap;
}
