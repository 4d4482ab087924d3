// The walls of a volume. Storeys are counted down from the eaves, so that windows line up all round, and each bay has
// those that are clear of its own ground.
#include "layers/features/building_mesh.h"

#include "terrain/sampler.h"

// Metres.
#define MIN_BAY_WALL 2.1 // a shorter wall has no window
#define MIN_STOREY 2.3
#define MAX_STOREY 3.3
#define MAX_TAGGED_STOREY 4.5
#define SILL_CLEARANCE 0.6 // ground may rise this far above a floor whose window is shown
#define PLINTH_HEIGHT 0.5
#define PLINTH_STEP 6.0 // between the points at which a plinth follows the ground
#define CORNICE_HEIGHT 0.22
#define TRIM_OFFSET 0.015 // from the wall

#define MAX_MARGIN 0.18 // in bays. Any more would show the shutters of the next

static const lv_builder_material PLINTH = {LV_MASONRY, 0xB8B0A2};

lv_bays lv_bays_of(double length) {
    const int count = length < MIN_BAY_WALL ? 0 : (int)lv_max(1, round(length / LV_BAY_SIZE));
    const double margin = lv_clamp((length / LV_BAY_SIZE - count) / 2, -0.1, MAX_MARGIN);
    return (lv_bays){count, count ? length / (count + 2 * margin) : LV_BAY_SIZE, margin};
}

lv_storeys lv_storeys_of(double height, int levels) {
    if (levels && height / levels >= MIN_STOREY && height / levels <= MAX_TAGGED_STOREY)
        return (lv_storeys){levels, height / levels};
    const int count = (int)lv_min(round(height / LV_BAY_SIZE), height / MIN_STOREY);
    return (lv_storeys){count, count ? lv_min(height / count, MAX_STOREY) : LV_BAY_SIZE};
}

typedef struct wall {
    const lv_building_mesher *m;
    const lv_volume *volume;
    lv_vec2 from, along, outwards; // the last two are unit vectors
    double length, bottom, top;    // `top` is where the highest storey ends
    lv_bays bays;
    lv_storeys storeys;
} wall;

static lv_vec3 point_on(const wall *w, double along, double z, double offset) {
    const lv_vec2 p = lv_vec2_add(
        w->from, lv_vec2_add(lv_vec2_scale(w->along, along), lv_vec2_scale(w->outwards, offset + w->m->gap)));
    return (lv_vec3){p.x, p.y, z};
}

static double ground_at(const wall *w, double along) {
    const lv_building *building = w->m->building;
    const lv_vec3 p = point_on(w, along, 0, 0);
    const lv_vec2 north = w->m->north, at = {building->origin.x + p.x * north.y + p.y * north.x,
                                             building->origin.y - p.x * north.x + p.y * north.y};
    return lv_sample_height_or(w->m->heightfield, at, building->origin.z) - building->origin.z;
}

static double bay_start(const wall *w, int bay) {
    return bay <= 0 ? 0 : bay >= w->bays.count ? w->length : (bay + w->bays.margin) * w->bays.width;
}

// A piece of the wall from `left` to `right`, where each has the position along the wall, the bottom and the top. Every
// surface gets the coordinates of the facade, so that plain wall continues the wall around the windows.
static void add_panel(const wall *w, lv_builder_material material, lv_vec3 left, lv_vec3 right, double offset) {
    const lv_vec2 corners[] = {{left.x, left.y}, {right.x, right.y}, {right.x, right.z}, {left.x, left.z}};
    lv_builder_vertex vertices[4];
    if (left.z <= left.y && right.z <= right.y)
        return;
    for (int i = 0; i < 4; i++)
        vertices[i] = (lv_builder_vertex){
            point_on(w, corners[i].x, corners[i].y, offset),
            {w->outwards.x, w->outwards.y, 0},
            {corners[i].x / w->bays.width - w->bays.margin, (w->top - corners[i].y) / w->storeys.height},
            1};
    lv_mesh_builder_polygon(lv_mesh_builder_with(w->m->builder, material), vertices, 4);
}

static lv_builder_material plain_of(const wall *w) {
    return (lv_builder_material){lv_facade_wall(w->volume->style.walls.surface), w->volume->style.walls.tint};
}

static void add_band(const wall *w, lv_builder_material material, int first, int end, double bottom, double top) {
    add_panel(w, material, (lv_vec3){bay_start(w, first), bottom, top},
              (lv_vec3){end ? bay_start(w, end) : w->length, bottom, top}, 0);
}

// What one bay shows, from the eaves down.
typedef struct column {
    int storeys;
    bool has_shop; // in the lowest of them
} column;

static column column_at(const wall *w, int bay, int door_bay, bool is_front) {
    if (!w->m->heightfield || !w->volume->is_grounded)
        return (column){w->storeys.count};
    const double ground = lv_max(ground_at(w, bay_start(w, bay)), ground_at(w, bay_start(w, bay + 1)));
    const double lowest_floor = ground - SILL_CLEARANCE + (bay == door_bay ? LV_DOOR_SIZE.y : 0);
    const int storeys = (int)lv_clamp((w->top - lowest_floor) / w->storeys.height, 0, w->storeys.count);
    const bool is_at_street = fabs(w->top - storeys * w->storeys.height - ground) < 1;
    return (column){storeys, is_front && w->volume->style.has_shops && storeys && is_at_street && bay != door_bay};
}

static void add_columns(const wall *w, int first, int end, column c) {
    const double floor = w->top - c.storeys * w->storeys.height, above_shop = floor + c.has_shop * w->storeys.height;
    const bool is_proxy = !w->m->heightfield && c.storeys; // whose windows simply run into the ground
    add_band(w, w->volume->style.walls, first, end, is_proxy ? w->bottom : above_shop, w->top);
    add_band(w, (lv_builder_material){LV_FACADE_SHOP, 0xFFF8EA}, first, end, floor, above_shop);
    add_band(w, plain_of(w), first, end, w->bottom, is_proxy ? w->bottom : floor);
}

static void add_plinth(const wall *w) {
    const int pieces = w->volume->highest - w->volume->lowest < 0.1 ? 1 : (int)ceil(w->length / PLINTH_STEP);
    lv_vec3 left = {0};
    for (int i = 0; i <= pieces; i++) {
        const double along = w->length * i / pieces;
        const lv_vec3 right = {along, w->bottom, lv_min(ground_at(w, along) + PLINTH_HEIGHT, w->top)};
        if (i)
            add_panel(w, PLINTH, left, right, TRIM_OFFSET);
        left = right;
    }
}

static double door_sill(const wall *w, int bay) {
    const double middle = (bay_start(w, bay) + bay_start(w, bay + 1)) / 2;
    return lv_max(ground_at(w, middle - LV_DOOR_SIZE.x / 2), ground_at(w, middle + LV_DOOR_SIZE.x / 2));
}

// The bay nearest to the middle that has room for a door, or -1.
static int find_door_bay(const wall *w) {
    for (int step = 0; step < w->bays.count; step++) {
        const int bay = w->bays.count / 2 + (step % 2 ? -(step + 1) / 2 : step / 2);
        if (door_sill(w, bay) + LV_DOOR_SIZE.y <= w->top)
            return bay;
    }
    return -1;
}

static void add_door(const wall *w, int bay) {
    const double middle = (bay_start(w, bay) + bay_start(w, bay + 1)) / 2;
    const lv_vec3 sill = point_on(w, middle, door_sill(w, bay), 2 * TRIM_OFFSET);
    lv_mesh_builder_panel(
        lv_mesh_builder_moved(lv_mesh_builder_with(w->m->builder, (lv_builder_material){LV_DOOR, 0xFFFFFF}), sill,
                              lv_heading_of(w->outwards)),
        (lv_vec3){0}, LV_DOOR_SIZE.x, LV_DOOR_SIZE.y);
}

static double eaves_at(lv_eaves eaves, lv_vec2 point) {
    return eaves.height + lv_vec2_dot(eaves.gradient, point);
}

static void add_wall(const wall *w, lv_eaves eaves, bool is_front) {
    const int door_bay = is_front ? find_door_bay(w) : -1;
    column run = w->bays.count ? column_at(w, 0, door_bay, is_front) : (column){0};
    int first = 0;
    for (int bay = 1; w->m->heightfield && bay < w->bays.count; bay++) {
        const column next = column_at(w, bay, door_bay, is_front);
        if (next.storeys == run.storeys && next.has_shop == run.has_shop)
            continue;
        add_columns(w, first, bay, run);
        first = bay;
        run = next;
    }
    add_columns(w, first, w->bays.count, run);
    const double left = eaves_at(eaves, w->from),
                 right = eaves_at(eaves, lv_vec2_add(w->from, lv_vec2_scale(w->along, w->length)));
    const lv_builder_material above =
        w->volume->style.shape ? plain_of(w) : (lv_builder_material){LV_PLASTER, 0xE8E4DC};
    add_panel(w, above, (lv_vec3){0, w->top, left}, (lv_vec3){w->length, w->top, right}, 0);
    if (w->m->heightfield && w->volume->is_grounded)
        add_plinth(w);
    if (door_bay >= 0)
        add_door(w, door_bay);
}

static wall wall_along(wall w, const lv_edge *edge) {
    w.from = edge->from;
    w.length = lv_vec2_distance(edge->from, edge->to);
    w.outwards = lv_left_normal(edge->to, edge->from);
    w.along = (lv_vec2){-w.outwards.y, w.outwards.x};
    w.bays = lv_bays_of(w.length);
    return w;
}

// The front is the wall that best faces the road, or else the longest, of those that have room for a door.
static lv_edge find_front(const wall *any, const lv_outline *outline) {
    lv_edge front = {0};
    double best = -INFINITY;
    for (lv_edge e = {0}; any->m->heightfield && any->volume->is_grounded && lv_outline_next_edge(outline, &e);) {
        const wall w = wall_along(*any, &e);
        const lv_vec2 to_road = lv_vec2_sub(w.m->road, lv_vec2_lerp(e.from, e.to, 0.5));
        const double score = isnan(to_road.x)
                                 ? w.length
                                 : lv_min(w.length, 8) - lv_vec2_length(to_road) +
                                       10 * lv_vec2_dot(to_road, w.outwards) / (lv_vec2_length(to_road) + 1);
        if (score > best && !outline->rings[e.ring].is_hole && find_door_bay(&w) >= 0) {
            best = score;
            front = e;
        }
    }
    return front;
}

void lv_mesher_add_walls(lv_building_mesher *m, const lv_volume *volume, const lv_outline *outline, lv_eaves eaves) {
    wall any = {m, volume, .bottom = volume->lowest - (volume->is_grounded ? m->depth : 0), .top = INFINITY};
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);)
        any.top = lv_min(any.top, eaves_at(eaves, e.from));
    if (m->heightfield && !volume->style.shape)
        any.top = lv_max(any.top - CORNICE_HEIGHT, any.bottom);
    any.storeys = lv_storeys_of(any.top - volume->lowest, volume->is_grounded ? volume->style.levels : 0);
    const double uphill = any.top - volume->highest + SILL_CLEARANCE - 0.01; // the tallest storey with windows there
    if (!volume->style.levels && uphill >= MIN_STOREY && uphill < any.storeys.height)
        any.storeys = (lv_storeys){(int)((any.top - volume->lowest + SILL_CLEARANCE) / uphill), uphill};
    if (volume->style.walls.surface == LV_FACADE_LANCET && any.storeys.count > 1)
        any.storeys = (lv_storeys){any.storeys.count / 2, 2 * any.storeys.height};
    const lv_edge front = find_front(&any, outline);
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        const wall w = wall_along(any, &e);
        add_wall(&w, eaves, e.ring == front.ring && e.end == front.end);
    }
}
