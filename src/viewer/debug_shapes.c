#include "viewer/debug_shapes.h"

#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "physics/nearby_triangles.h"
#include "scene/object.h"
#include "world/placement.h"

// Metres.
#define COLLISION_REACH 40.0
#define PIN_HEIGHT 2.0

enum {
    MOST_CELLS = 32,       // in that reach, on a map of small ones
    MOST_TRIANGLES = 6000, // those that look largest from the eye
    MOST_CUTS = 128,
    RIM_STEPS = 16, // along a side of a cut, so that it follows the ground
};

#define CELL_PEN ((lv_mark){.colour = {255, 255, 255, 230}, .width = 1.5F})
#define LANDBLOCK_PEN ((lv_mark){.colour = {90, 200, 255, 230}, .width = 1.5F})
#define CUT_PEN ((lv_mark){.colour = {255, 90, 70, 255}, .width = 2})
#define FLOOR_PEN ((lv_mark){.colour = {90, 255, 140, 190}, .width = 1})
#define WALL_PEN ((lv_mark){.colour = {255, 110, 220, 190}, .width = 1})

// Where there is no ground, it keeps to the height of the frame.
static bool add_rim(const lv_world *world, const lv_plot *plot, int steps_x, int steps_y, lv_mark pen,
                    lv_marks *marks) {
    const lv_rect r = plot->rect;
    const lv_vec2 corners[] = {r.min, {r.max.x, r.min.y}, r.max, {r.min.x, r.max.y}, r.min};
    lv_vec3 points[LV_PLOT_SIDES * RIM_STEPS];
    size_t count = 0;
    for (int side = 0; side < LV_PLOT_SIDES; side++) {
        const int steps = side % 2 ? steps_y : steps_x;
        for (int i = 0; i < steps; i++) {
            const lv_vec2 local = lv_vec2_mix(corners[side], corners[side + 1], (double)i / steps);
            const lv_vec3 p = lv_frame_apply(plot->frame, (lv_vec3){local.x, local.y, 0});
            points[count++] = (lv_vec3){p.x, p.y, lv_world_land_height_or(world, lv_vec3_xy(p), p.z)};
        }
    }
    return lv_marks_add_loop(marks, pen, points, count);
}

static bool outline_terrain(const lv_world *world, const lv_pick *pick, lv_marks *marks) {
    const lv_grid *grid = &lv_world_source(world)->land.grid;
    lv_spot spot;
    if (!lv_spot_of(world, pick, &spot))
        return true;
    const lv_corner *of = lv_triangle_corners(spot.diagonal, spot.triangle);
    const lv_vec3 triangle[] = {spot.corners[of[0]], spot.corners[of[1]], spot.corners[of[2]]};
    const lv_plot block = {LV_UNMOVED, lv_grid_tile_rect(grid, lv_grid_block_tile(grid, spot.gx / LV_BLOCK_SIDE,
                                                                                  spot.gy / LV_BLOCK_SIDE))};
    const lv_vec2 size = lv_vec2_sub(block.rect.max, block.rect.min);
    return add_rim(world, &block, (int)lround(size.x / grid->cell.x), (int)lround(size.y / grid->cell.y), LANDBLOCK_PEN,
                   marks) &&
           lv_marks_add_loop(marks, CELL_PEN, spot.corners, LV_CORNERS) &&
           lv_marks_add_loop(marks, LV_HIGHLIGHT, triangle, LV_COUNT(triangle));
}

static bool outline_cellars(const lv_world *world, const lv_thing *building, lv_marks *marks) {
    const lv_scene *scene = lv_world_scene(world);
    const size_t index = lv_world_scene_index(world, building);
    lv_box own[LV_BUILTIN_MOST_BOXES];
    const bool is_given = index < scene->things.count && scene->things.items[index].below_ground_count;
    const lv_box *boxes = is_given ? scene->things.items[index].below_ground : own;
    const size_t count =
        is_given ? scene->things.items[index].below_ground_count : lv_builtin_cellar(building->model, own);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = lv_marks_add_box(marks, CUT_PEN, boxes[i], building->frame, is_given ? 1 : building->scale);
    return ok;
}

bool lv_outline_pick(lv_solids *solids, const lv_pick *pick, lv_marks *marks) {
    if (pick->kind == LV_KIND_TERRAIN)
        return outline_terrain(solids->world, pick, marks);
    if (!lv_pick_is_thing(pick))
        return pick->kind == LV_KIND_SKY ||
               lv_marks_add_pin(marks, LV_HIGHLIGHT, lv_world_to_land(solids->world, pick->point), PIN_HEIGHT);
    const lv_thing *thing = &pick->thing;
    const lv_model *model = lv_world_model(solids->world, thing->model);
    return model && lv_marks_add_box(marks, LV_HIGHLIGHT, model->bounds, thing->frame, thing->scale) &&
           (thing->kind != LV_KIND_BUILDING || outline_cellars(solids->world, thing, marks));
}

typedef struct ranked {
    double distance;
    size_t index;
} ranked;

static int nearer_first(const void *a, const void *b) {
    return LV_ORDER(((const ranked *)a)->distance, ((const ranked *)b)->distance);
}

// An edge that two triangles of one colour share is drawn once.
static bool add_edges(const lv_world *world, const lv_triangle *triangle, lv_map *drawn, lv_marks *marks) {
    const bool is_floor = fabs(lv_vec3_unit(lv_triangle_normal(triangle)).z) >= LV_WALKABLE;
    lv_mark edge = is_floor ? FLOOR_PEN : WALL_PEN;
    for (int i = 0; i < 3; i++) {
        edge.from = lv_world_to_land(world, triangle->corners[i]);
        edge.to = lv_world_to_land(world, triangle->corners[(i + 1) % 3]);
        const uint64_t key =
            lv_hash_words(is_floor, &edge.from, sizeof edge.from) + lv_hash_words(is_floor, &edge.to, sizeof edge.to);
        if (!lv_map_get(drawn, key) && !(lv_map_add_key(drawn, key) && LV_PUSH(marks, edge)))
            return false;
    }
    return true;
}

bool lv_outline_collision(lv_solids *solids, lv_vec3 eye, uint32_t room, lv_marks *marks) {
    const lv_vec2 cell = lv_world_source(solids->world)->land.grid.cell;
    const double reach = lv_min(COLLISION_REACH, MOST_CELLS * lv_min(cell.x, cell.y));
    lv_surroundings around = {0};
    lv_surroundings_gather(&around, solids, lv_box_round((lv_sphere){eye, reach}), (lv_capsule){eye, eye, reach},
                           (lv_whereabouts){room ? LV_IN_ROOM : LV_OUTDOORS, room});
    const size_t count = around.triangles.count;
    ranked *order = calloc(count + 1, sizeof *order);
    for (size_t i = 0; order && i < count; i++) {
        const lv_triangle *triangle = &around.triangles.items[i];
        const double side = sqrt(lv_vec3_length(lv_triangle_normal(triangle)));
        order[i] = (ranked){lv_box_distance(lv_triangle_bounds(triangle), eye) / side, i};
    }
    lv_map drawn = {0};
    bool ok = order && !solids->out_of_memory;
    lv_sort(order, ok ? count : 0, sizeof *order, nearer_first);
    for (size_t i = 0; ok && i < count && i < MOST_TRIANGLES; i++)
        ok = add_edges(solids->world, &around.triangles.items[order[i].index], &drawn, marks);
    lv_map_free(&drawn, NULL);
    lv_surroundings_free(&around);
    free(order);
    return ok;
}

bool lv_outline_cuts(lv_solids *solids, lv_vec3 eye, lv_marks *marks) {
    const lv_furnishings *furnishings = lv_world_furnishings(solids->world);
    const lv_vec2 from = lv_vec3_xy(lv_world_to_land(solids->world, eye));
    const size_t count = furnishings->cuts.count;
    ranked *order = calloc(count + 1, sizeof *order);
    for (size_t i = 0; order && i < count; i++)
        order[i] = (ranked){lv_vec2_distance(from, lv_rect_nearest(furnishings->cuts.items[i].bounds, from)), i};
    bool ok = order != NULL;
    lv_sort(order, ok ? count : 0, sizeof *order, nearer_first);
    for (size_t i = 0; ok && i < count && i < MOST_CUTS; i++)
        ok =
            add_rim(solids->world, &furnishings->cuts.items[order[i].index].plot, RIM_STEPS, RIM_STEPS, CUT_PEN, marks);
    free(order);
    return ok;
}
