// Choosing start positions for the balls of lv_spawn_balls.
#include "physics/bodies.h"

#include "math/random.h"
#include "physics/raycast.h"
#include "terrain/mesher.h"

// Metres.
#define MAX_MODEL_HEIGHT 1e7 // above the spawn height
#define PEAK_TOLERANCE 1e-3  // a tile that cannot beat the highest point so far by this much is skipped
#define REGION_MARGIN 1e-5   // so that a region that is a point or a line has ground too

#define SPACING 2.2 // radii, between the centres of balls that start one above the other

enum { MAX_LIFTS = 80 }; // each is longer than the last, and together they exceed MAX_MODEL_HEIGHT

typedef struct peak_search {
    const lv_minmax_tree *minmax_tree;
    lv_transform placement;
    lv_oriented_rect region;
    double highest;
} peak_search;

static void search_triangle(void *context, const lv_triangle *on_terrain) {
    peak_search *search = context;
    const lv_triangle triangle = lv_triangle_transform(*on_terrain, search->placement, 1);
    if (lv_triangle_bounds(&triangle).max.z > search->highest)
        search->highest = lv_max(search->highest, lv_oriented_rect_bounds_of_part(&search->region, &triangle).max.z);
}

// An upper bound on the tile's height in world space. -INFINITY if the tile is outside the region.
static double top_of(const peak_search *search, lv_tile tile) {
    const lv_heightfield *heightfield = &search->minmax_tree->heightfield;
    const lv_aabb footprint =
        lv_aabb_transform(lv_aabb_from_rect(lv_grid_tile_rect(&heightfield->grid, tile), 0, 0), search->placement, 1);
    if (heightfield->pager && !lv_rects_overlap(lv_aabb_rect(footprint), search->region.rect))
        return -INFINITY; // without reading its page
    const lv_aabb bounds = lv_aabb_transform(lv_minmax_tree_bounds(search->minmax_tree, tile), search->placement, 1);
    return lv_rects_overlap(lv_aabb_rect(bounds), search->region.rect) ? bounds.max.z : -INFINITY;
}

// Branch and bound: the highest quarter is searched first, and usually rules out the others.
static void search_tile(peak_search *search, lv_tile tile) {
    if (top_of(search, tile) <= search->highest + PEAK_TOLERANCE)
        return;
    if (tile.level == 0) {
        lv_mesh_visit(&search->minmax_tree->heightfield, lv_minmax_tree_bounds(search->minmax_tree, tile),
                      search_triangle, search);
        return;
    }
    int best = 0;
    for (int quarter = 1; quarter < 4; quarter++)
        best =
            top_of(search, lv_tile_child(tile, quarter)) > top_of(search, lv_tile_child(tile, best)) ? quarter : best;
    for (int quarter = 0; quarter < 4; quarter++)
        search_tile(search, lv_tile_child(tile, quarter ^ best));
}

static bool find_highest_ground(lv_world *world, lv_rect region, double *highest, lv_error *err) {
    peak_search search = {.minmax_tree = lv_world_minmax_tree(world),
                          .placement = lv_world_placement(world),
                          .region = {LV_IDENTITY, lv_rect_grow(region, REGION_MARGIN)},
                          .highest = -INFINITY};
    if (!search.minmax_tree)
        return lv_out_of_memory(err);
    search_tile(&search, lv_grid_root(&search.minmax_tree->heightfield.grid));
    *highest = search.highest;
    return isfinite(search.highest) || LV_FAIL(err, LV_ERROR_USAGE, "the region %.10g,%.10g,%.10g,%.10g has no ground",
                                               region.min.x, region.min.y, region.max.x, region.max.y);
}

// Returns a z at which the ball is above any model over it, and touches nothing beside it.
static double height_above_models(lv_sim_context *sim, lv_nearby_triangles *nearby, lv_sphere ball) {
    const lv_kinds models = LV_ALL_KINDS & ~(LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_WATER));
    const lv_vec3 above = {ball.centre.x, ball.centre.y, ball.centre.z + MAX_MODEL_HEIGHT};
    const lv_hit top = lv_raycast(sim->collision, above, (lv_vec3){0, 0, -1}, models);
    ball.centre.z = top.kind ? lv_max(ball.centre.z, top.point.z) : ball.centre.z;
    for (int lift = 0; lift < MAX_LIFTS; lift++) {
        lv_nearby_triangles_gather(nearby, sim->collision, lv_aabb_around(ball),
                                   (lv_capsule){ball.centre, ball.centre, ball.radius},
                                   (lv_room_location){LV_OUTDOORS});
        sim->collision->out_of_memory |= !lv_contacts_find(nearby, ball, (lv_vec3){0, 0, 0}, &sim->contacts);
        if (!sim->contacts.count)
            break;
        ball.centre.z += ball.radius / 2 * pow(1.25, lift);
    }
    return ball.centre.z;
}

// The key in a spatial hash whose cells are wider than a ball.
static uint64_t cell_key(const lv_ball_spawn *spawn, lv_vec3 centre, int east, int north) {
    const lv_vec2 at = lv_vec2_scale(lv_vec2_sub(lv_vec3_xy(centre), spawn->region.min), 1 / (SPACING * spawn->radius));
    return lv_hash((uint64_t)((int64_t)at.x + east)) + (uint64_t)((int64_t)at.y + north);
}

// `tops` has the last ball spawned in each cell, which is the highest there.
static double height_above_balls(const lv_hashmap *tops, const lv_ball_spawn *spawn, lv_vec3 centre) {
    for (int i = 0; i < 9; i++) {
        const lv_ball *top = lv_hashmap_get(tops, cell_key(spawn, centre, i % 3 - 1, i / 3 - 1));
        centre.z = top ? lv_max(centre.z, top->motion.transform.origin.z + SPACING * spawn->radius) : centre.z;
    }
    return centre.z;
}

bool lv_spawn_balls(lv_bodies *bodies, const lv_ball_spawn *spawn, lv_error *err) {
    lv_collision_world *collision = bodies->sim.collision;
    double ground = 0;
    bool ok = lv_check_body_size(collision->world, spawn->radius, "a ball", err) &&
              find_highest_ground(collision->world, spawn->region, &ground, err) &&
              (LV_RESERVE(&bodies->balls, spawn->count) || lv_out_of_memory(err)); // keeps the pointers in `tops` valid
    lv_random random = {lv_hash(spawn->seed)};
    lv_nearby_triangles nearby = {0};
    lv_hashmap tops = {0};
    for (size_t i = 0; ok && i < spawn->count; i++) {
        lv_sphere ball = {{.z = ground + spawn->height}, spawn->radius};
        ball.centre.x = lv_random_between(&random, spawn->region.min.x, spawn->region.max.x);
        ball.centre.y = lv_random_between(&random, spawn->region.min.y, spawn->region.max.y);
        ball.centre.z = height_above_balls(&tops, spawn, ball.centre);
        ball.centre.z = height_above_models(&bodies->sim, &nearby, ball);
        ok =
            lv_bodies_add(bodies, (lv_ball_launch){ball, .bounce = spawn->bounce}, err) &&
            (lv_hashmap_put(&tops, cell_key(spawn, ball.centre, 0, 0), &bodies->balls.items[bodies->balls.count - 1]) ||
             lv_out_of_memory(err));
    }
    lv_hashmap_free(&tops, NULL);
    lv_nearby_triangles_free(&nearby);
    return ok && lv_collision_world_check(collision, err);
}
