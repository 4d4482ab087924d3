// Draws a floor plan: floors, walls, doorways, furniture, spawns and the rooms' ids.
#include <stdio.h>

#include "layers/spawns/search.h"
#include "tools/map/floor_plan.h"
#include "tools/map/lettering.h"
#include "world/placement.h"

#define MAX_WALL_TILT 0.3 // the z of a wall's normal

// Metres.
#define CUT_HEIGHT 1.2 // above the floor. A wall that begins higher is not drawn
#define MAX_STEP_HEIGHT 0.5
#define WALL_WIDTH 0.25
#define LINTEL_TOLERANCE 0.02

enum { MAX_CORNERS = 256 };

typedef enum stroke { FLOOR, RAMP, WALL, STEP, DOORWAY, EXIT, HATCH, STROKES } stroke;

static const lv_fill_style STYLES[STROKES] = {
    [FLOOR] = {{0.87, 0.82, 0.7}, .opacity = 1},    [RAMP] = {{0.76, 0.68, 0.53}, .opacity = 1},
    [STEP] = {{0.45, 0.4, 0.34}, .opacity = 1},     [WALL] = {{0.2, 0.17, 0.15}, .opacity = 1},
    [DOORWAY] = {{0.2, 0.5, 0.85}, .opacity = 0.8}, [EXIT] = {{0.1, 0.6, 0.25}, .opacity = 1},
    [HATCH] = {{0.62, 0.76, 0.9}, .opacity = 0.6},
};

#define OTHER_FLOORS ((lv_vec3){0.91, 0.9, 0.87})
#define FURNITURE ((lv_fill_style){{0.62, 0.58, 0.52}, {0.36, 0.33, 0.3}, 0.6, 0.9})
#define SPAWN ((lv_fill_style){{0.85, 0.2, 0.15}, {1, 1, 1}, 1.2, 1})

typedef struct plan_drawing {
    lv_lettering *l;
    const lv_floor_plan *plan;
    int floor;
} plan_drawing;

// In the space of its room's shape.
static lv_aabb polygon_box(const lv_polygon *polygon) {
    lv_aabb box = LV_EMPTY_AABB;
    for (size_t i = 0; i < polygon->count; i++)
        box = lv_aabb_include(box, polygon->corners[i]);
    return box;
}

// Returns true if a wall's foot rests on the top of an opening. At the bottom of a stair, that is below the cut.
static bool is_lintel(const lv_room *room, lv_aabb wall) {
    const lv_vec3 foot = {lv_aabb_centre(wall).x, lv_aabb_centre(wall).y, wall.min.z};
    for (size_t i = 0; i < room->portal_count; i++) {
        const lv_aabb opening = polygon_box(room->portals[i].polygon);
        if (lv_aabb_distance(opening, foot) < LINTEL_TOLERANCE && foot.z > opening.min.z + CUT_HEIGHT)
            return true;
    }
    return false;
}

// STROKES for a polygon that is not drawn, such as a ceiling.
static stroke stroke_of(const lv_world *world, const lv_plan_room *each, const lv_polygon *polygon) {
    const lv_transform transform = lv_transform_to_world(world, each->room->instance.transform);
    const double up = lv_quat_rotate(transform.rotation, polygon->plane.normal).z;
    const lv_portal *portal = lv_room_portal_of(each->room, polygon);
    if (lv_room_polygon_is_floor(each->room, polygon))
        return up > 0.99 ? FLOOR : RAMP;
    if (portal)
        return fabs(up) > MAX_WALL_TILT ? HATCH : portal->beyond == LV_NO_ROOM ? EXIT : DOORWAY;
    const lv_aabb own = polygon_box(polygon), box = lv_aabb_transform(own, transform, 1);
    if (fabs(up) >= LV_WALKABLE || box.min.z >= each->high + CUT_HEIGHT || is_lintel(each->room, own))
        return STROKES;
    return box.max.z - box.min.z < MAX_STEP_HEIGHT ? STEP : WALL;
}

// A wall's edges are traced, since from above it may have no area.
static void trace_polygon(const lv_canvas *canvas, const lv_room *room, const lv_polygon *polygon, stroke kind) {
    const double wall = lv_clamp(WALL_WIDTH / lv_canvas_scale(canvas) / 2, 0.6, 3);
    const size_t count = polygon->count < MAX_CORNERS ? polygon->count : MAX_CORNERS;
    lv_vec2 corners[MAX_CORNERS];
    for (size_t i = 0; i < count; i++)
        corners[i] = lv_canvas_project(canvas, lv_transform_apply(room->instance.transform, polygon->corners[i]));
    if (kind == FLOOR || kind == RAMP || kind == HATCH)
        lv_canvas_trace(canvas, corners, count, 0);
    else
        for (size_t i = 0; i < count; i++)
            lv_canvas_trace(canvas, (lv_vec2[]){corners[i], corners[(i + 1) % count]}, 2,
                            kind == DOORWAY ? 0.6 * wall
                            : kind == STEP  ? 0.25 * wall
                                            : wall);
}

static void trace_strokes(const plan_drawing *d, int floor, stroke kind) {
    for (const lv_plan_room *each = d->plan->rooms.items; each < d->plan->rooms.items + d->plan->rooms.count; each++) {
        const lv_room_shape *shape = each->room->shape;
        for (size_t i = 0; lv_plan_room_is_on(each, floor) && i < shape->polygon_count; i++)
            if (stroke_of(d->l->canvas->world, each, &shape->polygons[i]) == kind)
                trace_polygon(d->l->canvas, each->room, &shape->polygons[i], kind);
    }
}

static bool trace_furniture(const lv_canvas *canvas, const lv_instance *instance) {
    lv_aabb box;
    if (!lv_assets_model_bounds(lv_world_assets(canvas->world), instance->model, &box))
        return false;
    if (!lv_aabb_is_empty(box))
        lv_canvas_trace_base(canvas, instance, box, 0);
    return true;
}

static double spawn_radius(const lv_lettering *l) {
    return 0.28 * l->small_size;
}

static bool trace_spawn(const plan_drawing *d, const lv_instance *instance) {
    const lv_vec2 at = lv_canvas_project(d->l->canvas, instance->transform.origin);
    if (instance->kind != LV_KIND_SPAWN)
        return true;
    lv_canvas_trace(d->l->canvas, &at, 1, spawn_radius(d->l));
    return LV_PUSH(&d->l->taken, lv_rect_grow((lv_rect){at, at}, spawn_radius(d->l)));
}

static bool trace_object(const plan_drawing *d, const lv_instance *instance) {
    return instance->kind == LV_KIND_SPAWN || trace_furniture(d->l->canvas, instance);
}

static bool name_spawn(const plan_drawing *d, const lv_instance *instance) {
    const lv_vec2 at = lv_canvas_project(d->l->canvas, instance->transform.origin);
    return instance->kind != LV_KIND_SPAWN || !instance->name ||
           lv_lettering_print_beside(d->l, instance->name, at, spawn_radius(d->l) + 1);
}

static bool visit_furniture(const plan_drawing *d, int floor,
                            bool (*visit)(const plan_drawing *, const lv_instance *)) {
    bool ok = true;
    for (const lv_plan_room *each = d->plan->rooms.items; each < d->plan->rooms.items + d->plan->rooms.count; each++)
        for (size_t i = 0; ok && lv_plan_room_is_on(each, floor) && i < each->room->furniture_count; i++)
            ok = visit(d, &each->room->furniture[i]);
    return ok;
}

static bool draw_floor(const plan_drawing *d, int floor) {
    static const stroke order[] = {FLOOR, RAMP, HATCH, STEP, DOORWAY, WALL, EXIT};
    bool ok = true;
    for (size_t i = 0; i < LV_COUNT(order); i++) {
        if (order[i] == DOORWAY) {
            ok = visit_furniture(d, floor, trace_object);
            lv_canvas_fill(d->l->canvas, FURNITURE);
        }
        lv_fill_style style = STYLES[order[i]];
        style.edge = style.fill;
        trace_strokes(d, floor, order[i]);
        lv_canvas_fill(d->l->canvas, style);
    }
    return ok;
}

// The middle of a room may be a stairwell, or outside an L.
static lv_vec3 place_for_number(const lv_room *room) {
    const lv_vec3 middle = lv_aabb_centre(room->bounds);
    const lv_vec2 own = lv_vec3_xy(lv_transform_to_local(room->instance.transform, middle));
    lv_sphere largest = {{0}};
    for (const lv_polygon *each = room->shape->polygons; each < room->shape->polygons + room->shape->polygon_count;
         each++) {
        if (!lv_room_polygon_is_floor(room, each))
            continue;
        if (lv_polygon_height_at(each, own, &(double){0}))
            return middle;
        if (lv_polygon_bounds(each).radius > largest.radius)
            largest = lv_polygon_bounds(each);
    }
    return largest.radius > 0 || lv_aabb_is_empty(room->bounds)
               ? lv_transform_apply(room->instance.transform, largest.centre)
               : middle;
}

// The highest come first, since they are the ones in view if all floors are drawn.
static bool number_rooms(const plan_drawing *d) {
    bool ok = true;
    for (size_t i = d->plan->rooms.count; ok && i--;) {
        const lv_plan_room *each = &d->plan->rooms.items[i];
        const lv_room *room = each->room;
        char number[8];
        snprintf(number, sizeof number, "%04X", room->id & UINT16_MAX);
        if (lv_plan_room_is_on(each, d->floor))
            ok = lv_lettering_print_beside(d->l, number, lv_canvas_project(d->l->canvas, place_for_number(room)), 0);
    }
    return ok;
}

static bool draw_caption(const plan_drawing *d) {
    const lv_world *world = d->l->canvas->world;
    const lv_room_group *group = &d->plan->group;
    const lv_dungeon_name name =
        group->use == LV_ROOM_OF_DUNGEON ? lv_dungeon_name_of(world, &group->interior) : (lv_dungeon_name){""};
    char caption[sizeof name.text + 96], floor[64] = "all floors";
    if (d->floor != LV_ALL_FLOORS)
        snprintf(floor, sizeof floor, "floor %d of %zu, at %.1f m", d->floor + 1, d->plan->heights.count,
                 d->plan->heights.items[d->floor] + 0.0);
    snprintf(caption, sizeof caption, "%s%s%.8s, %s", name.text, *name.text ? ", " : "",
             lv_world_terrain(world)->notation->block_id(group->block).text, floor);
    return lv_map_draw_scale_bar(d->l, caption);
}

static bool draw(const plan_drawing *d, bool has_caption) {
    const lv_canvas *canvas = d->l->canvas;
    for (int y = 0; y < canvas->image.height; y++)
        for (int x = 0; x < canvas->image.width; x++)
            lv_canvas_blend(canvas, x, y, LV_PAPER, 1);
    trace_strokes(d, LV_ALL_FLOORS, FLOOR);
    trace_strokes(d, LV_ALL_FLOORS, RAMP);
    lv_canvas_fill(canvas, (lv_fill_style){OTHER_FLOORS, OTHER_FLOORS, 0, 1});
    bool ok = true;
    for (int floor = 0; ok && floor < (int)d->plan->heights.count; floor++)
        ok = (d->floor != floor && d->floor != LV_ALL_FLOORS) || draw_floor(d, floor);
    ok = ok && visit_furniture(d, d->floor, trace_spawn);
    lv_canvas_fill(canvas, SPAWN);
    return ok && (!has_caption || draw_caption(d)) && number_rooms(d) && visit_furniture(d, d->floor, name_spawn);
}

bool lv_map_draw_plan(lv_lettering *l, const lv_map_options *options, lv_error *err) {
    lv_floor_plan plan;
    bool ok = lv_floor_plan_open(l->canvas->world, options->plan_room, &plan, err);
    const int top = (int)plan.heights.count - 1;
    ok = ok && (draw(&(plan_drawing){l, &plan, top ? lv_clamp_int(options->plan_floor, LV_ALL_FLOORS, top) : 0},
                     !options->no_labels) ||
                lv_out_of_memory(err));
    lv_floor_plan_free(&plan);
    return ok;
}
