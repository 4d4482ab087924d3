#include "physics/raycast.h"

#include "formats/dat/ids.h"
#include "terrain/ray.h"

// Metres. Where surfaces coincide, each rank below counts as this much further off.
#define TIE 2e-5

typedef enum rank { ROOM_FRONT, FRONT, GROUND, BACK } rank;

typedef struct cast {
    lv_solids *solids;
    const lv_pyramid *pyramid;
    lv_kinds kinds;
    bool starts_indoors, is_an_eye;
    lv_ray ray; // on the land. It ends just beyond the best hit so far
    lv_hit best;
    double best_score;
    const lv_crowd *crowd; // that is being searched
} cast;

static bool wants(const cast *c, lv_kind kind) {
    return c->kinds & LV_KINDS_OF(kind);
}

// True if it is the best so far.
static bool offer(cast *c, lv_kind kind, double distance, lv_vec3 normal, rank r) {
    const double score = distance + (int)r * TIE;
    if (score >= c->best_score)
        return false;
    c->best = (lv_hit){kind, distance, .normal = normal};
    c->best_score = score;
    c->ray.until = lv_min(c->ray.until, score);
    return true;
}

static bool is_in_room(const cast *c, lv_vec3 point) {
    return lv_room_finder_is_in_building(&c->solids->finder, point);
}

static bool has_no_ground(void *context, lv_vec3 point) {
    const cast *c = context;
    return lv_world_is_cut(c->solids->world, lv_vec3_xy(point)) || is_in_room(c, point);
}

static void try_land(cast *c) {
    lv_land_hit hit;
    if (wants(c, LV_KIND_TERRAIN) && lv_land_ray(c->pyramid, &c->ray, (lv_land_gaps){has_no_ground, c}, &hit))
        offer(c, LV_KIND_TERRAIN, hit.distance, hit.normal, GROUND);
}

static void try_sea(cast *c) {
    const lv_source *source = lv_world_source(c->solids->world);
    if (!wants(c, LV_KIND_WATER) || !source->has_water || c->ray.direction.z == 0)
        return;
    const double distance = (source->water_level - c->ray.origin.z) / c->ray.direction.z;
    if (distance >= c->ray.from && distance <= lv_min(c->ray.until, LV_FURTHEST) &&
        !is_in_room(c, lv_ray_at(&c->ray, distance)))
        offer(c, LV_KIND_WATER, distance, (lv_vec3){0, 0, -copysign(1, c->ray.direction.z)}, FRONT);
}

// Looking in at a doorway, the parts of a building that stand behind it are seen.
static bool is_hidden_by_rooms(const cast *c, const lv_solid *solid) {
    return solid->room == LV_NO_ROOM && wants(c, LV_KIND_ROOM) &&
           (solid->thing.kind != LV_KIND_BUILDING || c->starts_indoors);
}

static bool is_from_behind(const lv_triangle *met, const lv_ray *ray) {
    return lv_vec3_dot(lv_triangle_normal(met), ray->direction) > 0;
}

static void try_solid(cast *c, const lv_solid *solid) {
    const lv_thing *thing = &solid->thing;
    const lv_shape *shape = lv_solids_shape(c->solids, thing->model, LV_BY_SIGHT);
    const bool has_no_back = c->is_an_eye && thing->kind == LV_KIND_ROOM;
    lv_ray ray = lv_ray_within(c->ray, thing->frame, thing->scale);
    lv_triangle met;
    double distance = lv_shape_ray(shape, ray, &met);
    while (isfinite(distance) && ((has_no_back && is_from_behind(&met, &ray)) ||
                                  (is_hidden_by_rooms(c, solid) && is_in_room(c, lv_ray_at(&c->ray, distance))))) {
        ray.from = distance + TIE;
        distance = lv_shape_ray(shape, ray, &met);
    }
    const bool is_back = is_from_behind(&met, &ray);
    const lv_vec3 front = lv_quat_rotate(thing->frame.rotation, lv_triangle_normal(&met));
    if (offer(c, thing->kind, distance, lv_vec3_scale(front, is_back ? -1 : 1),
              is_back                     ? BACK
              : solid->room != LV_NO_ROOM ? ROOM_FRONT
                                          : FRONT))
        c->best.thing = *thing;
}

static void try_member(void *context, size_t index) {
    cast *c = context;
    const lv_solid *solid = &c->crowd->members.items[index];
    const bool is_indoors = solid->room != LV_NO_ROOM;
    if (wants(c, solid->thing.kind) && !(c->is_an_eye && is_indoors && !wants(c, LV_KIND_ROOM)) &&
        lv_ray_entry(c->ray, solid->bounds) != INFINITY)
        try_solid(c, solid);
}

static const lv_crowd *try_crowd(cast *c, int bx, int by, lv_layer layer) {
    c->crowd = lv_solids_crowd(c->solids, bx, by, layer, LV_BY_SIGHT);
    lv_box_tree_along(&c->crowd->tree, &c->ray, try_member, c);
    return c->crowd;
}

static void try_block(cast *c, lv_tile tile) {
    const lv_block_range all = lv_grid_blocks(&c->pyramid->land.grid);
    const int bx = all.first_bx + tile.x, by = all.first_by + tile.y;
    if (try_crowd(c, bx, by, LV_LAYER_BUILT)->has_buildings && lv_world_has_rooms(c->solids->world))
        try_crowd(c, bx, by, LV_LAYER_ROOMS + LV_ROOM_OF_BUILDING);
    if (wants(c, LV_KIND_SCENERY))
        try_crowd(c, bx, by, LV_LAYER_SCENERY);
}

// Where the ray comes within reach of anything that stands on a tile.
static double entry_to(const cast *c, lv_tile tile) {
    const lv_world *world = c->solids->world;
    const lv_box land = lv_pyramid_bounds(c->pyramid, tile), listed = lv_world_listed_bounds(world, tile);
    const bool is_scattered = c->kinds & lv_world_scattered_kinds(world) && !lv_box_is_empty(land);
    return lv_min(is_scattered ? lv_ray_entry(c->ray, lv_box_grow(land, lv_world_source(world)->reach)) : INFINITY,
                  lv_box_is_empty(listed) ? INFINITY
                                          : lv_ray_entry(c->ray, lv_box_grow(listed, (lv_vec3){TIE, TIE, TIE})));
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
    const lv_kinds backdrop = LV_KINDS_OF(LV_KIND_SKY) | LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_WATER);
    c->pyramid = lv_world_pyramid(c->solids->world);
    c->solids->out_of_memory |= !c->pyramid;
    if (!c->pyramid)
        return;
    try_sea(c);
    try_land(c);
    if (c->kinds & ~backdrop)
        try_tile(c, lv_grid_root(&c->pyramid->land.grid));
}

// However long or short it was, its square can then neither overflow nor vanish.
static lv_vec3 unit_of(lv_vec3 v) {
    const double largest = lv_vec3_largest(v);
    return lv_vec3_unit((lv_vec3){v.x / largest, v.y / largest, v.z / largest});
}

// `ray` is in the world, and starts in the room of this id, or 0.
static lv_hit follow(cast c, lv_ray ray, uint32_t id, lv_things loose) {
    const lv_frame placement = lv_world_placement(c.solids->world);
    const lv_room *room = id ? lv_room_finder_room(&c.solids->finder, id) : NULL;
    c.starts_indoors = room != NULL;
    c.ray = lv_ray_within(ray, placement, 1);
    c.best_score = INFINITY;
    if (room)
        try_crowd(&c, lv_dat_id_bx(id), lv_dat_id_by(id), LV_LAYER_ROOMS + room->use);
    if (!room || room->use != LV_ROOM_OF_DUNGEON)
        try_outdoors(&c);
    for (size_t i = 0; i < loose.count && wants(&c, LV_KIND_OBJECT); i++)
        try_solid(&c, &(lv_solid){loose.items[i], loose.items[i].room ? 0 : LV_NO_ROOM});
    c.best.room = c.best.thing.room;
    c.best.point = lv_ray_at(&ray, c.best.distance);
    c.best.normal = lv_quat_rotate(placement.rotation, lv_vec3_unit(c.best.normal));
    return c.best;
}

lv_hit lv_raycast_along(lv_solids *solids, lv_ray ray, lv_kinds kinds) {
    lv_solids_trim(solids);
    return follow((cast){.solids = solids, .kinds = kinds}, ray,
                  lv_solids_locate(solids, ray.origin, (lv_whereabouts){LV_UNKNOWN}).room, (lv_things){0});
}

lv_hit lv_raycast(lv_solids *solids, lv_vec3 origin, lv_vec3 direction, lv_kinds kinds) {
    return lv_raycast_along(solids, (lv_ray){origin, unit_of(direction), 0, INFINITY}, kinds);
}

lv_hit lv_raycast_seen(lv_solids *solids, lv_ray ray, lv_kinds kinds, lv_whereabouts where, lv_things loose) {
    lv_solids_trim(solids);
    const uint32_t room = kinds & LV_KINDS_OF(LV_KIND_ROOM) ? lv_solids_locate(solids, ray.origin, where).room : 0;
    return follow((cast){.solids = solids, .kinds = kinds, .is_an_eye = true}, ray, room, loose);
}
