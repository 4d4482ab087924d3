#include "physics/bodies.h"

#include "math/random.h"
#include "physics/raycast.h"
#include "terrain/mesher.h"

// Metres.
#define TALLEST_MODEL 1e7 // above the start of the rain
#define GOOD_ENOUGH 1e-3  // a tile that could be no higher than this above the best so far is not searched
#define HAIR 1e-5         // so that a region that is a point or a line has ground too

#define SPACING 2.2 // radii, between the centres of balls that start one above the other

enum { MAX_LIFTS = 80 }; // each longer than the last, which together outdoor_furniture that model

typedef struct climb {
    const lv_minmax_tree *minmax_tree;
    lv_transform placement;
    lv_oriented_rect region;
    double highest;
} climb;

static void climb_triangle(void *context, const lv_triangle *on_terrain) {
    climb *c = context;
    const lv_triangle triangle = lv_triangle_transform(*on_terrain, c->placement, 1);
    if (lv_triangle_bounds(&triangle).max.z > c->highest)
        c->highest = lv_max(c->highest, lv_oriented_rect_bounds_of_part(&c->region, &triangle).max.z);
}

// -INFINITY if none of it is in the region.
static double top_of(const climb *c, lv_tile tile) {
    const lv_aabb bounds = lv_aabb_transform(lv_minmax_tree_bounds(c->minmax_tree, tile), c->placement, 1);
    return lv_rect_is_empty(lv_rect_intersection(lv_aabb_rect(bounds), c->region.rect)) ? -INFINITY : bounds.max.z;
}

// The most promising quarter goes first, and mostly rules the others out.
static void climb_tile(climb *c, lv_tile tile) {
    if (top_of(c, tile) <= c->highest + GOOD_ENOUGH)
        return;
    if (tile.level == 0) {
        lv_mesh_visit(&c->minmax_tree->heightfield, lv_minmax_tree_bounds(c->minmax_tree, tile), climb_triangle, c);
        return;
    }
    int best = 0;
    for (int quarter = 1; quarter < 4; quarter++)
        best = top_of(c, lv_tile_child(tile, quarter)) > top_of(c, lv_tile_child(tile, best)) ? quarter : best;
    for (int quarter = 0; quarter < 4; quarter++)
        climb_tile(c, lv_tile_child(tile, quarter ^ best));
}

static bool find_highest_ground(lv_world *world, lv_rect region, double *highest, lv_error *err) {
    climb c = {.minmax_tree = lv_world_minmax_tree(world),
               .placement = lv_world_placement(world),
               .region = {LV_IDENTITY, lv_rect_grow(region, HAIR)},
               .highest = -INFINITY};
    if (!c.minmax_tree)
        return lv_out_of_memory(err);
    climb_tile(&c, lv_grid_root(&c.minmax_tree->heightfield.grid));
    *highest = c.highest;
    return isfinite(c.highest) || LV_FAIL(err, LV_ERROR_USAGE, "the region %.10g,%.10g,%.10g,%.10g has no ground",
                                          region.min.x, region.min.y, region.max.x, region.max.y);
}

// First over whatever is straight above it, and then out of whatever is beside it.
static double clear_of_the_world(lv_sim_context *sim, lv_nearby_triangles *nearby, lv_sphere ball) {
    const lv_kinds models = LV_ALL_KINDS & ~(LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_WATER));
    const lv_vec3 above = {ball.centre.x, ball.centre.y, ball.centre.z + TALLEST_MODEL};
    const lv_hit top = lv_raycast(sim->collision, above, (lv_vec3){0, 0, -1}, models);
    ball.centre.z = top.kind ? lv_max(ball.centre.z, top.point.z) : ball.centre.z;
    for (int lift = 0; lift < MAX_LIFTS; lift++) {
        lv_nearby_triangles_gather(nearby, sim->collision, lv_aabb_round(ball),
                                   (lv_capsule){ball.centre, ball.centre, ball.radius},
                                   (lv_room_location){LV_OUTDOORS});
        sim->collision->out_of_memory |= !lv_contacts_find(nearby, ball, (lv_vec3){0, 0, 0}, &sim->contacts);
        if (!sim->contacts.count)
            break;
        ball.centre.z += ball.radius / 2 * pow(1.25, lift);
    }
    return ball.centre.z;
}

// The region is a chequerboard of squares that are each wider than a ball.
static uint64_t square_of(const lv_ball_spawn *spawn, lv_vec3 centre, int east, int north) {
    const lv_vec2 at = lv_vec2_scale(lv_vec2_sub(lv_vec3_xy(centre), spawn->region.min), 1 / (SPACING * spawn->radius));
    return lv_hash((uint64_t)((int64_t)at.x + east)) + (uint64_t)((int64_t)at.y + north);
}

// `tops` has the ball that started last in each square, which is the highest there.
static double clear_of_the_others(const lv_hashmap *tops, const lv_ball_spawn *spawn, lv_vec3 centre) {
    for (int i = 0; i < 9; i++) {
        const lv_ball *top = lv_hashmap_get(tops, square_of(spawn, centre, i % 3 - 1, i / 3 - 1));
        centre.z = top ? lv_max(centre.z, top->motion.transform.origin.z + SPACING * spawn->radius) : centre.z;
    }
    return centre.z;
}

bool lv_spawn_balls(lv_bodies *bodies, const lv_ball_spawn *spawn, lv_error *err) {
    lv_collision_world *collision = bodies->sim.collision;
    double ground = 0;
    bool ok = lv_check_body_size(collision->world, spawn->radius, "a ball", err) &&
              find_highest_ground(collision->world, spawn->region, &ground, err) &&
              (LV_RESERVE(&bodies->balls, spawn->count) || lv_out_of_memory(err)); // so that `tops` stays good
    lv_random random = {lv_hash(spawn->seed)};
    lv_nearby_triangles nearby = {0};
    lv_hashmap tops = {0};
    for (size_t i = 0; ok && i < spawn->count; i++) {
        lv_sphere ball = {{.z = ground + spawn->height}, spawn->radius};
        ball.centre.x = lv_random_between(&random, spawn->region.min.x, spawn->region.max.x);
        ball.centre.y = lv_random_between(&random, spawn->region.min.y, spawn->region.max.y);
        ball.centre.z = clear_of_the_others(&tops, spawn, ball.centre);
        ball.centre.z = clear_of_the_world(&bodies->sim, &nearby, ball);
        ok = lv_bodies_add(bodies, (lv_launch){ball, .bounce = spawn->bounce}, err) &&
             (lv_hashmap_put(&tops, square_of(spawn, ball.centre, 0, 0),
                             &bodies->balls.items[bodies->balls.count - 1]) ||
              lv_out_of_memory(err));
    }
    lv_hashmap_free(&tops, NULL);
    lv_nearby_triangles_free(&nearby);
    return ok && lv_collision_world_check(collision, err);
}
