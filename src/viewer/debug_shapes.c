#include "viewer/debug_shapes.h"

#include <stdlib.h>

#include "core/hash.h"
#include "layers/spawns/spawn_layer.h"
#include "model/builtin/builtin.h"
#include "physics/nearby_triangles.h"
#include "scene/object.h"
#include "world/placement.h"

// Metres.
#define COLLISION_REACH 40.0
#define PIN_HEIGHT 2.0
#define LINK_HEIGHT 1.0

enum {
    MAX_CELLS = 32,       // limits that reach on a map with small cells
    MAX_TRIANGLES = 6000, // the triangles that look largest from the eye are drawn
    MAX_CUTOUTS = 128,
    RIM_STEPS = 16, // segments along each side of a cutout, so that its rim follows the ground
};

#define CELL_STYLE ((lv_debug_line){.colour = {255, 255, 255, 230}, .width = 1.5F})
#define LANDBLOCK_STYLE ((lv_debug_line){.colour = {90, 200, 255, 230}, .width = 1.5F})
#define CUTOUT_STYLE ((lv_debug_line){.colour = {255, 90, 70, 255}, .width = 2})
#define PARENT_STYLE ((lv_debug_line){.colour = {255, 120, 40, 255}, .width = 2})
#define CHILD_STYLE ((lv_debug_line){.colour = {60, 220, 255, 255}, .width = 2})
#define FLOOR_STYLE ((lv_debug_line){.colour = {90, 255, 140, 190}, .width = 1})
#define WALL_STYLE ((lv_debug_line){.colour = {255, 110, 220, 190}, .width = 1})

// Drapes a rectangle's outline over the terrain. Where there is no terrain, it stays at the rectangle's own height.
static bool add_rim(const lv_world *world, const lv_oriented_rect *rect, int steps_x, int steps_y, lv_debug_line style,
                    lv_debug_lines *lines) {
    const lv_rect r = rect->rect;
    const lv_vec2 corners[] = {r.min, {r.max.x, r.min.y}, r.max, {r.min.x, r.max.y}, r.min};
    lv_vec3 points[LV_ORIENTED_RECT_SIDES * RIM_STEPS];
    size_t count = 0;
    for (int side = 0; side < LV_ORIENTED_RECT_SIDES; side++) {
        const int steps = side % 2 ? steps_y : steps_x;
        for (int i = 0; i < steps; i++) {
            const lv_vec2 local = lv_vec2_lerp(corners[side], corners[side + 1], (double)i / steps);
            const lv_vec3 p = lv_transform_apply(rect->transform, (lv_vec3){local.x, local.y, 0});
            points[count++] = (lv_vec3){p.x, p.y, lv_world_terrain_height_or(world, lv_vec3_xy(p), p.z)};
        }
    }
    return lv_debug_lines_add_loop(lines, style, points, count);
}

bool lv_outline_landblock(const lv_world *world, lv_block block, lv_debug_line style, lv_debug_lines *lines) {
    const lv_grid *grid = lv_world_grid(world);
    const lv_tile tile = lv_grid_block_tile(grid, block.bx, block.by);
    if (!lv_grid_has_tile(grid, tile))
        return true;
    const lv_oriented_rect rim = {LV_IDENTITY, lv_grid_tile_rect(grid, tile)};
    const lv_vec2 size = lv_vec2_sub(rim.rect.max, rim.rect.min);
    return add_rim(world, &rim, (int)lround(size.x / grid->cell.x), (int)lround(size.y / grid->cell.y), style, lines);
}

static bool outline_terrain(const lv_world *world, const lv_pick *pick, lv_debug_lines *lines) {
    lv_picked_cell cell;
    if (!lv_picked_cell_of(world, pick, &cell))
        return true;
    const lv_corner *corners = lv_triangle_corners(cell.diagonal, cell.triangle);
    const lv_vec3 triangle[] = {cell.corners[corners[0]], cell.corners[corners[1]], cell.corners[corners[2]]};
    return lv_outline_landblock(world, (lv_block){cell.gx / LV_BLOCK_SIDE, cell.gy / LV_BLOCK_SIDE}, LANDBLOCK_STYLE,
                                lines) &&
           lv_debug_lines_add_loop(lines, CELL_STYLE, cell.corners, LV_CORNERS) &&
           lv_debug_lines_add_loop(lines, LV_HIGHLIGHT, triangle, LV_COUNT(triangle));
}

static bool outline_cellars(const lv_world *world, const lv_instance *building, lv_debug_lines *lines) {
    const lv_listed_instance *listed = lv_world_listed(world, building->id);
    lv_aabb buffer[LV_BUILTIN_MAX_BOXES];
    const lv_aabb *boxes = NULL;
    const size_t count = listed ? lv_listed_cellar(listed, buffer, &boxes) : 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = lv_debug_lines_add_box(lines, CUTOUT_STYLE, boxes[i], lv_listed_footprint(listed, building).transform, 1);
    return ok;
}

// A line from `from` to a linked spawn, with a pin on that, since it may be one that is not drawn.
static bool add_link(const lv_spawn_layer *layer, lv_vec3 from, const lv_spawn *other, lv_debug_line style,
                     lv_debug_lines *lines) {
    if (!other)
        return true;
    const lv_vec3 foot = lv_spawn_transform(layer, other).origin, lift = {0, 0, LINK_HEIGHT};
    style.from = lv_vec3_add(from, lift);
    style.to = lv_vec3_add(foot, lift);
    return LV_PUSH(lines, style) && lv_debug_lines_add_pin(lines, style, foot, LINK_HEIGHT);
}

static bool outline_links(const lv_world *world, const lv_instance *instance, lv_debug_lines *lines) {
    const lv_spawn_identity object = lv_spawn_layer_identify(world, instance->id);
    const lv_spawn_layer *layer = lv_spawn_layer_of(world);
    const lv_vec3 from = instance->transform.origin;
    if (!object.spawn || object.is_generated)
        return add_link(layer, from, object.spawn, PARENT_STYLE, lines);
    size_t count = 0;
    const lv_spawn_link *links = lv_server_links_from(&layer->content, object.spawn, &count);
    bool ok = add_link(layer, from, lv_server_spawn(&layer->content, object.spawn->parent), PARENT_STYLE, lines);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_link(layer, from, lv_server_spawn(&layer->content, links[i].child), CHILD_STYLE, lines);
    return ok;
}

bool lv_outline_pick(lv_collision_world *collision, const lv_pick *pick, lv_debug_lines *lines) {
    if (pick->kind == LV_KIND_TERRAIN)
        return outline_terrain(collision->world, pick, lines);
    if (!lv_pick_is_instance(pick))
        return pick->kind == LV_KIND_SKY ||
               lv_debug_lines_add_pin(lines, LV_HIGHLIGHT, lv_world_to_terrain(collision->world, pick->point),
                                      PIN_HEIGHT);
    const lv_instance *instance = &pick->instance;
    const lv_model *model = lv_assets_model(lv_world_assets(collision->world), instance->model);
    return model && lv_debug_lines_add_box(lines, LV_HIGHLIGHT, model->bounds, instance->transform, instance->scale) &&
           (instance->kind != LV_KIND_SPAWN || outline_links(collision->world, instance, lines)) &&
           (instance->kind != LV_KIND_BUILDING || outline_cellars(collision->world, instance, lines));
}

typedef struct sort_entry {
    double distance;
    size_t index;
} sort_entry;

static int nearer_first(const void *a, const void *b) {
    return LV_ORDER(((const sort_entry *)a)->distance, ((const sort_entry *)b)->distance);
}

// An edge that two triangles of one colour share is drawn once.
static bool add_edges(const lv_world *world, const lv_triangle *triangle, lv_hashmap *drawn, lv_debug_lines *lines) {
    const bool is_floor = fabs(lv_vec3_normalise(lv_triangle_normal(triangle)).z) >= LV_WALKABLE;
    lv_debug_line edge = is_floor ? FLOOR_STYLE : WALL_STYLE;
    for (int i = 0; i < 3; i++) {
        edge.from = lv_world_to_terrain(world, triangle->corners[i]);
        edge.to = lv_world_to_terrain(world, triangle->corners[(i + 1) % 3]);
        const uint64_t key =
            lv_hash_words(is_floor, &edge.from, sizeof edge.from) + lv_hash_words(is_floor, &edge.to, sizeof edge.to);
        if (!lv_hashmap_get(drawn, key) && !(lv_hashmap_add_key(drawn, key) && LV_PUSH(lines, edge)))
            return false;
    }
    return true;
}

bool lv_outline_collision(lv_collision_world *collision, lv_vec3 eye, uint32_t room, lv_debug_lines *lines) {
    const lv_vec2 cell = lv_world_grid(collision->world)->cell;
    const double reach = lv_min(COLLISION_REACH, MAX_CELLS * lv_min(cell.x, cell.y));
    lv_nearby_triangles nearby = {0};
    lv_nearby_triangles_gather(&nearby, collision, lv_aabb_around((lv_sphere){eye, reach}),
                               (lv_capsule){eye, eye, reach},
                               (lv_room_location){room ? LV_IN_ROOM : LV_OUTDOORS, room});
    const size_t count = nearby.triangles.count;
    sort_entry *order = calloc(count + 1, sizeof *order);
    for (size_t i = 0; order && i < count; i++) {
        const lv_triangle *triangle = &nearby.triangles.items[i];
        const double side = sqrt(lv_vec3_length(lv_triangle_normal(triangle)));
        order[i] = (sort_entry){lv_aabb_distance(lv_triangle_bounds(triangle), eye) / side, i};
    }
    lv_hashmap drawn = {0};
    bool ok = order && !collision->out_of_memory;
    lv_sort(order, ok ? count : 0, sizeof *order, nearer_first);
    for (size_t i = 0; ok && i < count && i < MAX_TRIANGLES; i++)
        ok = add_edges(collision->world, &nearby.triangles.items[order[i].index], &drawn, lines);
    lv_hashmap_free(&drawn, NULL);
    lv_nearby_triangles_free(&nearby);
    free(order);
    return ok;
}

typedef struct edge_list {
    const lv_world *world;
    const lv_instance *instance;
    lv_hashmap drawn;
    lv_debug_lines *lines;
    size_t triangles;
    bool ok;
} edge_list;

static void add_instance_edges(void *context, const lv_triangle *local) {
    edge_list *list = context;
    const lv_triangle triangle = lv_triangle_transform(
        *local, lv_transform_to_world(list->world, list->instance->transform), list->instance->scale);
    list->ok &= list->triangles++ >= MAX_TRIANGLES || add_edges(list->world, &triangle, &list->drawn, list->lines);
}

bool lv_outline_collision_of(lv_collision_world *collision, const lv_instances *instances, lv_debug_lines *lines) {
    const lv_aabb everywhere = lv_aabb_around((lv_sphere){.radius = LV_MAX_COORDINATE});
    edge_list list = {collision->world, .lines = lines, .ok = true};
    lv_collision_world_trim(collision);
    for (size_t i = 0; i < instances->count && list.triangles < MAX_TRIANGLES; i++) {
        list.instance = &instances->items[i];
        lv_triangle_bvh_query_box(lv_collision_world_bvh(collision, list.instance->model, LV_GEOMETRY_COLLISION),
                                  everywhere, add_instance_edges, &list);
    }
    lv_hashmap_free(&list.drawn, NULL);
    return list.ok && !collision->out_of_memory;
}

bool lv_outline_cutouts(lv_collision_world *collision, lv_vec3 eye, lv_debug_lines *lines) {
    const lv_contents *contents = lv_world_contents(collision->world);
    const lv_vec2 from = lv_vec3_xy(lv_world_to_terrain(collision->world, eye));
    const size_t count = contents->cutouts.count;
    sort_entry *order = calloc(count + 1, sizeof *order);
    for (size_t i = 0; order && i < count; i++)
        order[i] = (sort_entry){lv_vec2_distance(from, lv_rect_nearest(contents->cutouts.items[i].bounds, from)), i};
    bool ok = order != NULL;
    lv_sort(order, ok ? count : 0, sizeof *order, nearer_first);
    for (size_t i = 0; ok && i < count && i < MAX_CUTOUTS; i++)
        ok = add_rim(collision->world, &contents->cutouts.items[order[i].index].shape, RIM_STEPS, RIM_STEPS,
                     CUTOUT_STYLE, lines);
    free(order);
    return ok;
}
