#include "physics/raycast.h"

#include "terrain/ray.h"

// Metres. To break ties between coincident surfaces, each lower priority counts as this much further away.
#define TIE_BIAS 2e-5

typedef enum priority { ROOM_FRONT, FRONT, GROUND, BACK } priority;

typedef struct ray_query {
    lv_collision_world *collision;
    const lv_minmax_tree *minmax_tree;
    lv_kinds kinds;
    bool starts_indoors, is_pick;
    lv_ray ray; // in terrain space; it ends just beyond the best hit so far
    lv_hit best;
    double best_score;
    const lv_collider_set *colliders; // the set that is being searched
} ray_query;

static bool wants(const ray_query *q, lv_kind kind) {
    return q->kinds & LV_KINDS_OF(kind);
}

// Returns true if this is the best hit so far.
static bool record_if_nearer(ray_query *q, lv_kind kind, double distance, lv_vec3 normal, priority tie_priority) {
    const double score = distance + (int)tie_priority * TIE_BIAS;
    if (score >= q->best_score)
        return false;
    q->best = (lv_hit){.kind = kind, .distance = distance, .normal = normal};
    q->best_score = score;
    q->ray.until = lv_min(q->ray.until, score);
    return true;
}

static bool is_in_room(const ray_query *q, lv_vec3 point) {
    return lv_room_finder_is_in_building(&q->collision->finder, point);
}

static bool has_no_ground(void *context, lv_vec3 point) {
    const ray_query *q = context;
    return lv_world_is_cut(q->collision->world, lv_vec3_xy(point)) || is_in_room(q, point);
}

static void test_terrain(ray_query *q) {
    lv_heightfield_hit hit;
    if (wants(q, LV_KIND_TERRAIN) &&
        lv_heightfield_raycast(q->minmax_tree, &q->ray, (lv_heightfield_holes){has_no_ground, q}, &hit))
        record_if_nearer(q, LV_KIND_TERRAIN, hit.distance, hit.normal, GROUND);
}

static void test_sea(ray_query *q) {
    const lv_terrain *terrain = lv_world_terrain(q->collision->world);
    if (!wants(q, LV_KIND_WATER) || !terrain->has_water || q->ray.direction.z == 0)
        return;
    const double distance = (terrain->water_level - q->ray.origin.z) / q->ray.direction.z;
    const bool is_on_map =
        lv_rect_contains(lv_grid_rect(&terrain->heightfield.grid), lv_vec3_xy(lv_ray_at(&q->ray, distance)));
    if ((is_on_map || !terrain->is_sea_bounded) && distance >= q->ray.from &&
        distance <= lv_min(q->ray.until, LV_MAX_COORDINATE) && !is_in_room(q, lv_ray_at(&q->ray, distance)))
        record_if_nearer(q, LV_KIND_WATER, distance, (lv_vec3){0, 0, -copysign(1, q->ray.direction.z)}, FRONT);
}

// Outdoor geometry that lies inside a room is hidden. The exception is a building seen from outdoors, whose parts are
// visible through its doorway.
static bool is_hidden_by_rooms(const ray_query *q, const lv_collider *collider) {
    return collider->room == LV_NO_ROOM && wants(q, LV_KIND_ROOM) &&
           (collider->instance.kind != LV_KIND_BUILDING || q->starts_indoors);
}

static bool is_back_face(const lv_triangle *triangle, const lv_ray *ray) {
    return lv_vec3_dot(lv_triangle_normal(triangle), ray->direction) > 0;
}

static void test_collider(ray_query *q, const lv_collider *collider) {
    const lv_instance *instance = &collider->instance;
    const lv_triangle_bvh *bvh = lv_collision_world_bvh(q->collision, instance->model, LV_GEOMETRY_VISUAL);
    const bool culls_back_faces = q->is_pick && instance->kind == LV_KIND_ROOM;
    lv_ray ray = lv_ray_to_local(q->ray, instance->transform, instance->scale);
    lv_triangle triangle;
    double distance = lv_triangle_bvh_ray(bvh, ray, &triangle);
    while (isfinite(distance) && ((culls_back_faces && is_back_face(&triangle, &ray)) ||
                                  (is_hidden_by_rooms(q, collider) && is_in_room(q, lv_ray_at(&q->ray, distance))))) {
        ray.from = distance + TIE_BIAS;
        distance = lv_triangle_bvh_ray(bvh, ray, &triangle);
    }
    const bool is_back = is_back_face(&triangle, &ray);
    const lv_vec3 front = lv_quat_rotate(instance->transform.rotation, lv_triangle_normal(&triangle));
    if (record_if_nearer(q, instance->kind, distance, lv_vec3_scale(front, is_back ? -1 : 1),
                         is_back                        ? BACK
                         : collider->room != LV_NO_ROOM ? ROOM_FRONT
                                                        : FRONT))
        q->best.instance = *instance;
}

static void visit_collider(void *context, size_t index) {
    ray_query *q = context;
    const lv_collider *collider = &q->colliders->members.items[index];
    const bool is_indoors = collider->room != LV_NO_ROOM;
    if (wants(q, collider->instance.kind) && !(q->is_pick && is_indoors && !wants(q, LV_KIND_ROOM)) &&
        lv_ray_entry(q->ray, collider->bounds) != INFINITY)
        test_collider(q, collider);
}

static const lv_collider_set *test_colliders(ray_query *q, int bx, int by, lv_collider_group group) {
    q->colliders = lv_collision_world_colliders(q->collision, bx, by, group, LV_GEOMETRY_VISUAL);
    lv_bvh_query_ray(&q->colliders->tree, &q->ray, visit_collider, q);
    return q->colliders;
}

static void test_block(ray_query *q, lv_tile tile) {
    const lv_block_range all = lv_grid_blocks(&q->minmax_tree->heightfield.grid);
    const int bx = all.first_bx + tile.x, by = all.first_by + tile.y;
    if (test_colliders(q, bx, by, LV_COLLIDERS_BUILT)->has_buildings && lv_world_has_rooms(q->collision->world))
        test_colliders(q, bx, by, LV_COLLIDERS_ROOMS + LV_ROOM_OF_BUILDING);
    if (wants(q, LV_KIND_SCENERY))
        test_colliders(q, bx, by, LV_COLLIDERS_SCENERY);
}

// The distance at which the ray enters the bounds of the instances on a tile, or INFINITY.
static double tile_entry_distance(const ray_query *q, lv_tile tile) {
    const lv_world *world = q->collision->world;
    const lv_aabb listed = lv_world_listed_bounds(world, tile);
    const lv_aabb terrain =
        q->kinds & lv_world_generated_kinds(world) ? lv_minmax_tree_bounds(q->minmax_tree, tile) : LV_EMPTY_AABB;
    const bool may_be_generated = !lv_aabb_is_empty(terrain);
    return lv_min(
        may_be_generated ? lv_ray_entry(q->ray, lv_aabb_grow(terrain, lv_world_max_overhang(world))) : INFINITY,
        lv_aabb_is_empty(listed) ? INFINITY
                                 : lv_ray_entry(q->ray, lv_aabb_grow(listed, (lv_vec3){TIE_BIAS, TIE_BIAS, TIE_BIAS})));
}

static void test_tile(ray_query *q, lv_tile tile) {
    if (tile_entry_distance(q, tile) == INFINITY)
        return;
    if (tile.level == 0) {
        test_block(q, tile);
        return;
    }
    const int nearest = (q->ray.direction.x < 0) + 2 * (q->ray.direction.y < 0);
    for (int quarter = 0; quarter < 4; quarter++)
        test_tile(q, lv_tile_child(tile, quarter ^ nearest));
}

static void test_outdoors(ray_query *q) {
    const lv_kinds not_instances = LV_KINDS_OF(LV_KIND_SKY) | LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_WATER);
    q->minmax_tree = lv_world_minmax_tree(q->collision->world);
    q->collision->out_of_memory |= !q->minmax_tree;
    if (!q->minmax_tree)
        return;
    test_sea(q);
    test_terrain(q);
    if (q->kinds & ~not_instances)
        test_tile(q, lv_grid_root(&q->minmax_tree->heightfield.grid));
}

// Divides by the largest component first, so that the squared length can neither overflow nor underflow.
static lv_vec3 safe_normalise(lv_vec3 v) {
    const double largest = lv_vec3_max_component(v);
    return lv_vec3_normalise((lv_vec3){v.x / largest, v.y / largest, v.z / largest});
}

// `ray` is in world space. `room_id` is the room that it starts in, or 0.
static lv_hit trace(ray_query q, lv_ray ray, uint32_t room_id, lv_instances dynamic) {
    const lv_transform placement = lv_world_placement(q.collision->world);
    const lv_room *room = room_id ? lv_room_finder_room(&q.collision->finder, room_id) : NULL;
    q.starts_indoors = room != NULL;
    q.ray = lv_ray_to_local(ray, placement, 1);
    q.best_score = INFINITY;
    if (room) {
        const lv_block block = lv_world_block_of_room(q.collision->world, room_id);
        test_colliders(&q, block.bx, block.by, LV_COLLIDERS_ROOMS + room->use);
    }
    if (!room || room->use != LV_ROOM_OF_DUNGEON)
        test_outdoors(&q);
    for (size_t i = 0; i < dynamic.count && wants(&q, LV_KIND_OBJECT); i++)
        test_collider(&q, &(lv_collider){dynamic.items[i], dynamic.items[i].room ? 0 : LV_NO_ROOM});
    q.best.point = lv_ray_at(&ray, q.best.distance);
    q.best.normal = lv_quat_rotate(placement.rotation, lv_vec3_normalise(q.best.normal));
    return q.best;
}

lv_hit lv_raycast_along(lv_collision_world *collision, lv_ray ray, lv_kinds kinds) {
    lv_collision_world_trim(collision);
    return trace((ray_query){.collision = collision, .kinds = kinds}, ray,
                 lv_collision_world_locate(collision, ray.origin, (lv_room_location){LV_UNKNOWN}).room,
                 (lv_instances){0});
}

lv_hit lv_raycast(lv_collision_world *collision, lv_vec3 origin, lv_vec3 direction, lv_kinds kinds) {
    return lv_raycast_along(collision, (lv_ray){origin, safe_normalise(direction), 0, INFINITY}, kinds);
}

lv_hit lv_raycast_visible(lv_collision_world *collision, lv_ray ray, lv_kinds kinds, lv_room_location location,
                          lv_instances dynamic) {
    lv_collision_world_trim(collision);
    const uint32_t room =
        kinds & LV_KINDS_OF(LV_KIND_ROOM) ? lv_collision_world_locate(collision, ray.origin, location).room : 0;
    return trace((ray_query){.collision = collision, .kinds = kinds, .is_pick = true}, ray, room, dynamic);
}
