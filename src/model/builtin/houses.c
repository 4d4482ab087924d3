#include "model/builtin/makers.h"

#include <assert.h>

// Metres.
#define PLINTH 0.45
#define PLINTH_OUT 0.08
#define BAY 2.3 // roughly: a wall has an odd number of them, so that a door can be in the middle
#define PORCH_DEPTH 3.0
#define PORCH_WIDTH 5.6
#define TIMBER 0.2
#define TOWER_SIDE 4.6
#define TOWER_HEIGHT 14.0

static const lv_paint STONE = {LV_MASONRY, 0xCFC6B4}, OAK = {LV_PLANKS, 0x6B4A30}, PAVING = {LV_COBBLES, 0xD8CDB8};

typedef struct plan {
    double width, depth; // along and away from the street
    int storeys;
    double storey_height, pitch;
    lv_paint lower_walls, upper_walls, roof; // plaster gets a timber frame
    uint32_t paint;                          // of the door and shutters
    bool gable_in_front, is_barn, has_tower;
} plan;

// clang-format off
static const plan PLANS[] = {
    [LV_COTTAGE] = {
        .width = 8, .depth = 5.6, .storeys = 1, .storey_height = 3.2, .pitch = 48, .paint = 0x5A86A8,
        .lower_walls = {LV_PLASTER, 0xFFF8EA}, .upper_walls = {LV_PLASTER, 0xFFF8EA}, .roof = {LV_THATCH, 0xD2AE6C}},
    [LV_FARMHOUSE] = {
        .width = 11, .depth = 6.4, .storeys = 1, .storey_height = 3.4, .pitch = 45, .paint = 0x5C8A58,
        .lower_walls = {LV_PLASTER, 0xFCE2AE}, .upper_walls = {LV_PLANKS, 0x9A7048}, .roof = {LV_ROOF_TILES, 0xD07850}},
    [LV_TOWNHOUSE] = {
        .width = 6.8, .depth = 8.6, .storeys = 2, .storey_height = 2.9, .pitch = 52, .paint = 0xB0483A,
        .lower_walls = {LV_MASONRY, 0xDDD0B8}, .upper_walls = {LV_PLASTER, 0xFFF4E0}, .roof = {LV_ROOF_TILES, 0xC85E42},
        .gable_in_front = true},
    [LV_STONE_HOUSE] = {
        .width = 8.4, .depth = 6.2, .storeys = 2, .storey_height = 2.8, .pitch = 40, .paint = 0x4C8A90,
        .lower_walls = {LV_MASONRY, 0xF0DEBC}, .upper_walls = {LV_MASONRY, 0xF0DEBC}, .roof = {LV_ROOF_TILES, 0x7C8896}},
    [LV_INN] = {
        .width = LV_INN_WIDTH, .depth = LV_INN_DEPTH, .storeys = 2, .storey_height = LV_INN_STOREY,
        .pitch = 46, .paint = 0x47784C,
        .lower_walls = {LV_MASONRY, 0xDDD0B8}, .upper_walls = {LV_PLASTER, 0xFFEBC4}, .roof = {LV_ROOF_TILES, 0xB4583E}},
    [LV_BARN] = {
        .width = 7.6, .depth = 11, .storeys = 1, .storey_height = 4.2, .pitch = 44, .paint = 0x8A6844,
        .lower_walls = {LV_PLANKS, 0xB05A42}, .upper_walls = {LV_PLANKS, 0xB05A42}, .roof = {LV_THATCH, 0xB89C68},
        .gable_in_front = true, .is_barn = true},
    [LV_CHAPEL] = {
        .width = 7.6, .depth = 12, .storeys = 1, .storey_height = 5.4, .pitch = 50, .paint = 0x8A4A34,
        .lower_walls = {LV_MASONRY, 0xEEE4D0}, .upper_walls = {LV_MASONRY, 0xEEE4D0}, .roof = {LV_ROOF_TILES, 0x6E7C8E},
        .gable_in_front = true, .has_tower = true},
};
// clang-format on

// One wall. Its pen stands at the foot of its middle, with +Y pointing out.
typedef struct wall {
    lv_mesh_builder builder;
    double length;
    bool has_door, has_gable;
    bool is_open; // its door
} wall;

static double eaves_of(const plan *p) {
    return p->storeys * p->storey_height;
}

// A board or block against the wall, standing `out` from it.
static void fitting(lv_mesh_builder builder, lv_paint paint, double x, double width, double bottom, double top,
                    double out) {
    lv_mesh_builder_box(lv_mesh_builder_with(builder, paint), (lv_vec3){x - width / 2, 0, bottom},
                        (lv_vec3){x + width / 2, out, top});
}

static void timber(lv_mesh_builder builder, double x0, double z0, double x1, double z1, double thickness) {
    lv_mesh_builder_beam(lv_mesh_builder_with(builder, OAK), (lv_vec3){x0, -0.03, z0}, (lv_vec3){x1, -0.03, z1},
                         thickness);
}

static void add_window(const plan *p, lv_mesh_builder builder, double x, double sill, lv_detail detail) {
    const double width = 0.9, height = p->has_tower ? 2.4 : 1.15;
    lv_mesh_builder_panel(lv_mesh_builder_with(builder, (lv_paint){LV_REGION, 0xFFFFFF}), (lv_vec3){x, 0.03, sill},
                          width, height);
    if (detail != LV_DETAIL_FULL)
        return;
    fitting(builder, p->has_tower ? STONE : OAK, x, width + 0.24, sill - 0.1, sill, 0.16);
    fitting(builder, p->has_tower ? STONE : OAK, x, width + 0.24, sill + height, sill + height + 0.12, 0.1);
    for (int side = -1; side <= 1 && !p->has_tower; side += 2)
        fitting(builder, (lv_paint){LV_PLANKS, p->paint}, x + side * (width + 0.42) / 2, 0.42, sill, sill + height,
                0.06);
}

static void add_door(const plan *p, lv_mesh_builder builder) {
    const double width = p->is_barn ? 3 : p->has_tower ? 1.7 : 1.1, height = p->is_barn || p->has_tower ? 3 : 2.1;
    fitting(builder, (lv_paint){LV_PLANKS, p->paint}, 0, width, 0, height, 0.11);
    fitting(builder, OAK, 0, width + 0.5, height, height + TIMBER, 0.18);
    for (int side = -1; side <= 1; side += 2) {
        fitting(builder, OAK, side * (width + 0.16) / 2, 0.16, 0, height, 0.16);
        if (p->is_barn)
            timber(lv_mesh_builder_moved(builder, (lv_vec3){0, 0.12, 0}, 0), 0, 0.1, side * width / 2, height - 0.1,
                   0.14);
    }
}

// The leaf stands open, inside.
static void add_open_door(const plan *p, lv_mesh_builder builder) {
    const double half = LV_INN_DOOR_WIDTH / 2, height = LV_INN_DOOR_HEIGHT, inner = -LV_INN_WALL - 0.08;
    builder = lv_mesh_builder_with(builder, OAK);
    lv_mesh_builder_box(builder, (lv_vec3){-half - 0.25, inner, height - 0.02},
                        (lv_vec3){half + 0.25, 0.18, height + TIMBER});
    lv_mesh_builder_box(builder, (lv_vec3){-half - 0.16, inner, 0}, (lv_vec3){-half + 0.02, 0.16, height - 0.02});
    lv_mesh_builder_box(builder, (lv_vec3){half - 0.02, inner, 0}, (lv_vec3){half + 0.16, 0.16, height - 0.02});
    lv_mesh_builder_box(lv_mesh_builder_with(lv_mesh_builder_moved(builder, (lv_vec3){half + 0.1, inner, 0}, 22),
                                             (lv_paint){LV_PLANKS, p->paint}),
                        (lv_vec3){0, -0.06, 0.02}, (lv_vec3){2 * half - 0.1, 0, height - 0.04});
}

// A part of the storey's wall that ends at `part.max.y`. It is darker there, where the eaves or the next floor shade
// it.
static void add_wall_face(wall w, lv_paint paint, lv_rect part) {
    const double span = lv_builtin_surface_span(paint.surface);
    lv_builder_vertex corners[4];
    for (int k = 0; k < 4; k++) {
        const double x = k == 1 || k == 2 ? part.min.x : part.max.x, z = k < 2 ? part.min.y : part.max.y;
        corners[k] = (lv_builder_vertex){{x, 0, z}, {0, 1, 0}, {-x / span, -z / span}, k < 2 || w.has_gable ? 1 : 0.84};
    }
    lv_mesh_builder_polygon(lv_mesh_builder_with(w.builder, paint), corners, 4);
}

static void add_storey(const plan *p, wall w, int storey, lv_detail detail) {
    const lv_paint paint = storey ? p->upper_walls : p->lower_walls;
    const double bottom = storey * p->storey_height, top = bottom + p->storey_height, half = w.length / 2;
    const bool framed = paint.surface == LV_PLASTER && detail == LV_DETAIL_FULL;
    if (w.is_open && !storey) {
        const double jamb = LV_INN_DOOR_WIDTH / 2;
        add_wall_face(w, paint, (lv_rect){{-half, bottom}, {-jamb, top}});
        add_wall_face(w, paint, (lv_rect){{-jamb, LV_INN_DOOR_HEIGHT}, {jamb, top}});
        add_wall_face(w, paint, (lv_rect){{jamb, bottom}, {half, top}});
    } else {
        add_wall_face(w, paint, (lv_rect){{-half, bottom}, {half, top}});
    }
    if (framed) {
        timber(w.builder, -half, top - TIMBER / 2, half, top - TIMBER / 2, TIMBER);
        timber(w.builder, -half, lv_max(bottom, PLINTH), half, lv_max(bottom, PLINTH), TIMBER);
    }
    const int bays = 2 * (int)(w.length / BAY / 2) + 1;
    for (int bay = 0; bay < bays; bay++) {
        const double left = w.length * bay / bays - half, right = left + w.length / bays;
        const bool is_middle = bay == bays / 2;
        if (framed)
            timber(w.builder, bay ? left : left + 0.04, bottom, bay ? left : left + 0.04, top, bay ? 0.18 : 0.26);
        if (w.has_door && !storey && is_middle)
            (w.is_open ? add_open_door : add_door)(p, w.builder);
        else if (!p->is_barn && (w.has_gable && !w.has_door ? is_middle : bay % 2 == 0 || w.has_door))
            add_window(p, w.builder, (left + right) / 2, bottom + (p->has_tower ? 1.8 : 1.05), detail);
        else if (framed)
            timber(w.builder, left < 0 ? left : right, lv_max(bottom, PLINTH), left < 0 ? right : left, top - 0.1,
                   0.15);
    }
}

static void add_gable(const plan *p, wall w, lv_detail detail) {
    const double half = w.length / 2, eaves = eaves_of(p), rise = half * tan(lv_radians(p->pitch));
    lv_mesh_builder_face(lv_mesh_builder_with(w.builder, p->upper_walls),
                         (lv_vec3[]){{half, 0, eaves}, {-half, 0, eaves}, {0, 0, eaves + rise}}, 3);
    if (p->upper_walls.surface == LV_PLASTER && detail == LV_DETAIL_FULL) {
        const double collar = eaves + rise / 2;
        timber(w.builder, -half / 2, collar, half / 2, collar, 0.18);
        timber(w.builder, 0, collar, 0, eaves + rise - 0.1, 0.16);
        timber(w.builder, -half / 2, eaves, -half / 2, collar - 0.1, 0.16);
        timber(w.builder, half / 2, eaves, half / 2, collar - 0.1, 0.16);
    }
    lv_mesh_builder_panel(lv_mesh_builder_with(w.builder, (lv_paint){LV_REGION, 0xFFFFFF}),
                          (lv_vec3){0, 0.03, eaves + 0.4}, 0.7, 0.85);
}

static void add_roof(const plan *p, lv_mesh_builder builder) {
    const double length = p->gable_in_front ? p->depth : p->width, span = p->gable_in_front ? p->width : p->depth;
    const double thickness = p->roof.surface == LV_THATCH ? 0.55 : 0.22, overhang = 0.5;
    const double ridge = span / 2 * tan(lv_radians(p->pitch)) + thickness;
    builder = lv_mesh_builder_moved(lv_mesh_builder_with(builder, p->roof), (lv_vec3){0, 0, eaves_of(p)},
                                    p->gable_in_front ? 90 : 0);
    lv_mesh_builder_roof(builder, length, span, p->pitch, overhang, thickness);
    const double end = length / 2 + overhang + 0.04;
    lv_mesh_builder_beam(builder, (lv_vec3){-end, 0, ridge - 0.08}, (lv_vec3){end, 0, ridge - 0.08}, 0.28);
    if (p->is_barn || p->has_tower)
        return;
    builder = lv_mesh_builder_moved(lv_mesh_builder_with(builder, STONE), (lv_vec3){length / 2 - 1.4, -0.7, 0}, 0);
    lv_mesh_builder_box(builder, (lv_vec3){-0.45, -0.4, 0}, (lv_vec3){0.45, 0.4, ridge + 0.8});
    lv_mesh_builder_box(builder, (lv_vec3){-0.55, -0.5, ridge + 0.8}, (lv_vec3){0.55, 0.5, ridge + 0.98});
    lv_mesh_builder_box(lv_mesh_builder_with(builder, (lv_paint){LV_ROCK, 0x38322E}),
                        (lv_vec3){-0.26, -0.22, ridge + 0.98}, (lv_vec3){0.26, 0.22, ridge + 1.1});
}

// The pen stands at the door. The floor is at exactly z = 0, and so lies in the very plane of level ground.
static void add_porch(const plan *p, lv_mesh_builder builder) {
    const double half = PORCH_WIDTH / 2, reach = 1.5, height = 2.35;
    lv_mesh_builder_box(lv_mesh_builder_with(builder, PAVING), (lv_vec3){-half, 0, -LV_FOUNDATION_DEPTH},
                        (lv_vec3){half, PORCH_DEPTH, 0});
    if (p->is_barn || p->has_tower)
        return;
    for (int side = -1; side <= 1; side += 2) {
        lv_mesh_builder_beam(lv_mesh_builder_with(builder, OAK), (lv_vec3){side, reach, 0},
                             (lv_vec3){side, reach, height}, 0.16);
        lv_mesh_builder_beam(lv_mesh_builder_with(builder, OAK), (lv_vec3){side, 0, height},
                             (lv_vec3){side, reach + 0.1, height}, 0.14);
    }
    lv_mesh_builder_roof(
        lv_mesh_builder_moved(lv_mesh_builder_with(builder, p->roof), (lv_vec3){0, reach / 2, height + 0.07}, 90),
        reach, 2, 32, 0.28, 0.14);
}

// It stands at the back of the nave, half inside it.
static void add_tower(const plan *p, lv_mesh_builder builder) {
    const double half = TOWER_SIDE / 2, eaves = half + 0.4;
    builder = lv_mesh_builder_moved(lv_mesh_builder_with(builder, p->lower_walls), (lv_vec3){0, -p->depth / 2, 0}, 0);
    lv_mesh_builder_box(builder, (lv_vec3){-half, -half, -LV_FOUNDATION_DEPTH}, (lv_vec3){half, half, TOWER_HEIGHT});
    lv_mesh_builder_box(lv_mesh_builder_with(builder, STONE), (lv_vec3){-eaves, -eaves, TOWER_HEIGHT - 0.25},
                        (lv_vec3){eaves, eaves, TOWER_HEIGHT});
    for (int side = 0; side < 4; side++) {
        const lv_mesh_builder face = lv_mesh_builder_moved(builder, (lv_vec3){0, 0, TOWER_HEIGHT}, 90 * side);
        lv_mesh_builder_face(lv_mesh_builder_with(face, p->roof),
                             (lv_vec3[]){{eaves, eaves, 0}, {-eaves, eaves, 0}, {0, 0, 7.5}}, 3);
        for (int half_of_pair = -1; half_of_pair <= 1; half_of_pair += 2)
            lv_mesh_builder_panel(lv_mesh_builder_with(face, (lv_paint){LV_PLANKS, 0x3A3028}),
                                  (lv_vec3){0.6 * half_of_pair, half + 0.03, -2.7}, 0.7, 1.8);
    }
}

// Under the walls alone, with a threshold at the door.
static void add_hollow_foundation(const plan *p, lv_mesh_builder builder) {
    const double x = p->width / 2 + PLINTH_OUT, y = p->depth / 2 + PLINTH_OUT, wall_width = LV_INN_WALL + PLINTH_OUT;
    const double jamb = LV_INN_DOOR_WIDTH / 2, bottom = -LV_FOUNDATION_DEPTH;
    lv_mesh_builder_box(builder, (lv_vec3){-x, -y, bottom}, (lv_vec3){x, wall_width - y, PLINTH});
    lv_mesh_builder_box(builder, (lv_vec3){-x, wall_width - y, bottom},
                        (lv_vec3){wall_width - x, y - wall_width, PLINTH});
    lv_mesh_builder_box(builder, (lv_vec3){x - wall_width, wall_width - y, bottom},
                        (lv_vec3){x, y - wall_width, PLINTH});
    lv_mesh_builder_box(builder, (lv_vec3){-x, y - wall_width, bottom}, (lv_vec3){-jamb, y, PLINTH});
    lv_mesh_builder_box(builder, (lv_vec3){jamb, y - wall_width, bottom}, (lv_vec3){x, y, PLINTH});
    lv_mesh_builder_box(builder, (lv_vec3){-jamb, y - wall_width, bottom}, (lv_vec3){jamb, p->depth / 2, 0});
}

static const plan *plan_of(lv_builtin building) {
    assert(building < LV_COUNT(PLANS));
    return &PLANS[building == LV_CELLAR_INN ? LV_INN : building];
}

void lv_make_house(lv_builtin which, lv_detail detail, lv_model *model) {
    const plan *p = plan_of(which);
    const bool is_open = which == LV_CELLAR_INN && detail == LV_DETAIL_FULL;
    const lv_mesh_builder builder = {.model = model, .paint = STONE};
    if (is_open) {
        add_hollow_foundation(p, builder);
        lv_make_inn_interior(model);
    } else {
        lv_mesh_builder_box(builder,
                            (lv_vec3){-p->width / 2 - PLINTH_OUT, -p->depth / 2 - PLINTH_OUT, -LV_FOUNDATION_DEPTH},
                            (lv_vec3){p->width / 2 + PLINTH_OUT, p->depth / 2 + PLINTH_OUT, PLINTH});
    }
    for (int side = 0; side < 4; side++) {
        const bool is_flank = side % 2;
        const lv_mesh_builder turned = lv_mesh_builder_moved(builder, (lv_vec3){0, 0, 0}, 90 * side);
        const wall w = {.builder =
                            lv_mesh_builder_moved(turned, (lv_vec3){0, (is_flank ? p->width : p->depth) / 2, 0}, 0),
                        .length = is_flank ? p->depth : p->width,
                        .has_door = side == 0,
                        .has_gable = is_flank != p->gable_in_front,
                        .is_open = is_open && side == 0};
        for (int storey = 0; storey < p->storeys; storey++)
            add_storey(p, w, storey, detail);
        if (w.has_gable)
            add_gable(p, w, detail);
        if (w.has_door)
            add_porch(p, w.builder);
    }
    add_roof(p, builder);
    if (p->has_tower)
        add_tower(p, builder);
}

lv_rect lv_builtin_footprint(lv_builtin building) {
    const plan *p = plan_of(building);
    return (lv_rect){{-p->width / 2, -p->depth / 2 - (p->has_tower ? TOWER_SIDE / 2 : 0)},
                     {p->width / 2, p->depth / 2 + PORCH_DEPTH}};
}
