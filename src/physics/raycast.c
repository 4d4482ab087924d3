#include "physics/raycast.h"

#include "terrain/ray.h"

// Metres. Where surfaces coincide, each rank below counts as this much further off.
#define TIE 2e-5

typedef enum rank { ROOM_FRONT, FRONT, GROUND, BACK } rank;

typedef struct cast {
    lv_collision_world *collision;
    const lv_minmax_tree *minmax_tree;
    lv_kinds kinds;
    bool starts_indoors, is_an_eye;
    lv_ray ray; // on the land. It ends just beyond the best hit so far
    lv_hit best;
    double best_score;
    const lv_collider_set *colliders; // that is being searched
} cast;

static bool wants(const cast *c, lv_kind kind) {
    return c->kinds & LV_KINDS_OF(kind);
}

// True if it is the best so far.
static bool offer(cast *c, lv_kind kind, double distance, lv_vec3 normal, rank r) {
    const double score = distance + (int)r * TIE;
    if (score >= c->best_score)
        return false;
    c->best = (lv_hit){.kind = kind, .distance = distance, .normal = normal};
    c->best_score = score;
    c->ray.until = lv_min(c->ray.until, score);
    return true;
}

static bool is_in_room(const cast *c, lv_vec3 point) {
    return lv_room_finder_is_in_building(&c->collision->finder, point);
}

static bool has_no_ground(void *context, lv_vec3 point) {
    const cast *c = context;
    return lv_world_is_cut(c->collision->world, lv_vec3_xy(point)) || is_in_room(c, point);
}

static void try_terrain(cast *c) {
    lv_heightfield_hit hit;
    if (wants(c, LV_KIND_TERRAIN) &&
        lv_heightfield_raycast(c->minmax_tree, &c->ray, (lv_heightfield_gaps){has_no_ground, c}, &hit))
        offer(c, LV_KIND_TERRAIN, hit.distance, hit.normal, GROUND);
}

static void try_sea(cast *c) {
    const lv_terrain *terrain = lv_world_terrain(c->collision->world);
    if (!wants(c, LV_KIND_WATER) || !terrain->has_water || c->ray.direction.z == 0)
        return;
    const double distance = (terrain->water_level - c->ray.origin.z) / c->ray.direction.z;
    if (distance >= c->ray.from && distance <= lv_min(c->ray.until, LV_MAX_COORDINATE) &&
        !is_in_room(c, lv_ray_at(&c->ray, distance)))
        offer(c, LV_KIND_WATER, distance, (lv_vec3){0, 0, -copysign(1, c->ray.direction.z)}, FRONT);
}

// Looking in at a doorway, the parts of a building that stand behind it are seen.
static bool is_hidden_by_rooms(const cast *c, const lv_collider *collider) {
    return collider->room == LV_NO_ROOM && wants(c, LV_KIND_ROOM) &&
           (collider->instance.kind != LV_KIND_BUILDING || c->starts_indoors);
}

static bool is_from_behind(const lv_triangle *met, const lv_ray *ray) {
    return lv_vec3_dot(lv_triangle_normal(met), ray->direction) > 0;
}

static void try_solid(cast *c, const lv_collider *collider) {
    const lv_instance *instance = &collider->instance;
    const lv_triangle_bvh *shape = lv_collision_world_bvh(c->collision, instance->model, LV_GEOMETRY_VISUAL);
    const bool has_no_back = c->is_an_eye && instance->kind == LV_KIND_ROOM;
    lv_ray ray = lv_ray_to_local(c->ray, instance->transform, instance->scale);
    lv_triangle met;
    double distance = lv_triangle_bvh_ray(shape, ray, &met);
    while (isfinite(distance) && ((has_no_back && is_from_behind(&met, &ray)) ||
                                  (is_hidden_by_rooms(c, collider) && is_in_room(c, lv_ray_at(&c->ray, distance))))) {
        ray.from = distance + TIE;
        distance = lv_triangle_bvh_ray(shape, ray, &met);
    }
    const bool is_back = is_from_behind(&met, &ray);
    const lv_vec3 front = lv_quat_rotate(instance->transform.rotation, lv_triangle_normal(&met));
    if (offer(c, instance->kind, distance, lv_vec3_scale(front, is_back ? -1 : 1),
              is_back                        ? BACK
              : collider->room != LV_NO_ROOM ? ROOM_FRONT
                                             : FRONT))
        c->best.instance = *instance;
}

static void try_member(void *context, size_t index) {
    cast *c = context;
    const lv_collider *collider = &c->colliders->members.items[index];
    const bool is_indoors = collider->room != LV_NO_ROOM;
    if (wants(c, collider->instance.kind) && !(c->is_an_eye && is_indoors && !wants(c, LV_KIND_ROOM)) &&
        lv_ray_entry(c->ray, collider->bounds) != INFINITY)
        try_solid(c, collider);
}

static const lv_collider_set *try_colliders(cast *c, int bx, int by, lv_collider_group group) {
    c->colliders = lv_collision_world_colliders(c->collision, bx, by, group, LV_GEOMETRY_VISUAL);
    lv_bvh_query_ray(&c->colliders->tree, &c->ray, try_member, c);
    return c->colliders;
}

static void try_block(cast *c, lv_tile tile) {
    const lv_block_range all = lv_grid_blocks(&c->minmax_tree->heightfield.grid);
    const int bx = all.first_bx + tile.x, by = all.first_by + tile.y;
    if (try_colliders(c, bx, by, LV_COLLIDERS_BUILT)->has_buildings && lv_world_has_rooms(c->collision->world))
        try_colliders(c, bx, by, LV_COLLIDERS_ROOMS + LV_ROOM_OF_BUILDING);
    if (wants(c, LV_KIND_SCENERY))
        try_colliders(c, bx, by, LV_COLLIDERS_SCENERY);
}

// Where the ray comes within reach of anything that stands on a tile.
static double entry_to(const cast *c, lv_tile tile) {
    const lv_world *world = c->collision->world;
    const lv_aabb terrain = lv_minmax_tree_bounds(c->minmax_tree, tile), listed = lv_world_listed_bounds(world, tile);
    const bool is_scattered = c->kinds & lv_world_generated_kinds(world) && !lv_aabb_is_empty(terrain);
    return lv_min(is_scattered ? lv_ray_entry(c->ray, lv_aabb_grow(terrain, lv_world_reach(world))) : INFINITY,
                  lv_aabb_is_empty(listed) ? INFINITY
                                           : lv_ray_entry(c->ray, lv_aabb_grow(listed, (lv_vec3){TIE, TIE, TIE})));
}

static void try_tile(cast *c, lv_tile tile) {
    if (entry_to(c, tile) == INFINITY)
        return;
    if (tile.level == 0) {
        try_block(c, tile);
        return;
    }
    const int nearest = (c->ray.direction.x < 0) + 2 * (c->ray.direction.y < 0);
    for (int quarter = 0; quarter < 4; quarter++)
        try_tile(c, lv_tile_child(tile, quarter ^ nearest));
}

static void try_outdoors(cast *c) {
    const lv_kinds sky_water = LV_KINDS_OF(LV_KIND_SKY) | LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_WATER);
    c->minmax_tree = lv_world_minmax_tree(c->collision->world);
    c->collision->out_of_memory |= !c->minmax_tree;
    if (!c->minmax_tree)
        return;
    try_sea(c);
    try_terrain(c);
    if (c->kinds & ~sky_water)
        try_tile(c, lv_grid_root(&c->minmax_tree->heightfield.grid));
}

// However long or short it was, its square can then neither overflow nor vanish.
static lv_vec3 unit_of(lv_vec3 v) {
    const double largest = lv_vec3_largest(v);
    return lv_vec3_normalise((lv_vec3){v.x / largest, v.y / largest, v.z / largest});
}

// `ray` is in the world, and starts in the room of this id, or 0.
static lv_hit follow(cast c, lv_ray ray, uint32_t id, lv_instances dynamic) {
    const lv_transform placement = lv_world_placement(c.collision->world);
    const lv_room *room = id ? lv_room_finder_room(&c.collision->finder, id) : NULL;
    c.starts_indoors = room != NULL;
    c.ray = lv_ray_to_local(ray, placement, 1);
    c.best_score = INFINITY;
    if (room) {
        const lv_block block = lv_world_block_of_room(c.collision->world, id);
        try_colliders(&c, block.bx, block.by, LV_COLLIDERS_ROOMS + room->use);
    }
    if (!room || room->use != LV_ROOM_OF_DUNGEON)
        try_outdoors(&c);
    for (size_t i = 0; i < dynamic.count && wants(&c, LV_KIND_OBJECT); i++)
        try_solid(&c, &(lv_collider){dynamic.items[i], dynamic.items[i].room ? 0 : LV_NO_ROOM});
    c.best.point = lv_ray_at(&ray, c.best.distance);
    c.best.normal = lv_quat_rotate(placement.rotation, lv_vec3_normalise(c.best.normal));
    return c.best;
}

lv_hit lv_raycast_along(lv_collision_world *collision, lv_ray ray, lv_kinds kinds) {
    lv_collision_world_trim(collision);
    return follow((cast){.collision = collision, .kinds = kinds}, ray,
                  lv_collision_world_locate(collision, ray.origin, (lv_room_location){LV_UNKNOWN}).room,
                  (lv_instances){0});
}

lv_hit lv_raycast(lv_collision_world *collision, lv_vec3 origin, lv_vec3 direction, lv_kinds kinds) {
    return lv_raycast_along(collision, (lv_ray){origin, unit_of(direction), 0, INFINITY}, kinds);
}

lv_hit lv_raycast_seen(lv_collision_world *collision, lv_ray ray, lv_kinds kinds, lv_room_location where,
                       lv_instances dynamic) {
    lv_collision_world_trim(collision);
    const uint32_t room =
        kinds & LV_KINDS_OF(LV_KIND_ROOM) ? lv_collision_world_locate(collision, ray.origin, where).room : 0;
    return follow((cast){.collision = collision, .kinds = kinds, .is_an_eye = true}, ray, room, dynamic);
}
