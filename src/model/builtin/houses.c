// The built-in buildings. Each is generated from a house_plan.
#include "model/builtin/makers.h"

#include <assert.h>

// Metres.
#define PLINTH_HEIGHT 0.45
#define PLINTH_OVERHANG 0.08
#define BAY_WIDTH 2.3 // approximate: a wall has an odd number of bays, so that a door can be in the middle
#define PORCH_DEPTH 3.0
#define PORCH_WIDTH 5.6
#define TIMBER_WIDTH 0.2
#define TOWER_SIDE 4.6
#define TOWER_HEIGHT 14.0

static const lv_builder_material STONE = {LV_MASONRY, 0xCFC6B4}, OAK = {LV_PLANKS, 0x6B4A30},
                                 PAVING = {LV_COBBLES, 0xD8CDB8};

typedef struct house_plan {
    double width, depth; // along and away from the street
    int storeys;
    double storey_height, pitch;
    lv_builder_material lower_walls, upper_walls, roof; // plaster gets a timber frame
    uint32_t door_tint;                                 // of the door and shutters
    bool gable_in_front, is_barn, has_tower;
} house_plan;

// clang-format off
static const house_plan PLANS[] = {
    [LV_COTTAGE] = {
        .width = 8, .depth = 5.6, .storeys = 1, .storey_height = 3.2, .pitch = 48, .door_tint = 0x5A86A8,
        .lower_walls = {LV_PLASTER, 0xFFF8EA}, .upper_walls = {LV_PLASTER, 0xFFF8EA}, .roof = {LV_THATCH, 0xD2AE6C}},
    [LV_FARMHOUSE] = {
        .width = 11, .depth = 6.4, .storeys = 1, .storey_height = 3.4, .pitch = 45, .door_tint = 0x5C8A58,
        .lower_walls = {LV_PLASTER, 0xFCE2AE}, .upper_walls = {LV_PLANKS, 0x9A7048}, .roof = {LV_ROOF_TILES, 0xD07850}},
    [LV_TOWNHOUSE] = {
        .width = 6.8, .depth = 8.6, .storeys = 2, .storey_height = 2.9, .pitch = 52, .door_tint = 0xB0483A,
        .lower_walls = {LV_MASONRY, 0xDDD0B8}, .upper_walls = {LV_PLASTER, 0xFFF4E0}, .roof = {LV_ROOF_TILES, 0xC85E42},
        .gable_in_front = true},
    [LV_STONE_HOUSE] = {
        .width = 8.4, .depth = 6.2, .storeys = 2, .storey_height = 2.8, .pitch = 40, .door_tint = 0x4C8A90,
        .lower_walls = {LV_MASONRY, 0xF0DEBC}, .upper_walls = {LV_MASONRY, 0xF0DEBC}, .roof = {LV_ROOF_TILES, 0x7C8896}},
    [LV_INN] = {
        .width = LV_INN_WIDTH, .depth = LV_INN_DEPTH, .storeys = 2, .storey_height = LV_INN_STOREY,
        .pitch = 46, .door_tint = 0x47784C,
        .lower_walls = {LV_MASONRY, 0xDDD0B8}, .upper_walls = {LV_PLASTER, 0xFFEBC4}, .roof = {LV_ROOF_TILES, 0xB4583E}},
    [LV_BARN] = {
        .width = 7.6, .depth = 11, .storeys = 1, .storey_height = 4.2, .pitch = 44, .door_tint = 0x8A6844,
        .lower_walls = {LV_PLANKS, 0xB05A42}, .upper_walls = {LV_PLANKS, 0xB05A42}, .roof = {LV_THATCH, 0xB89C68},
        .gable_in_front = true, .is_barn = true},
    [LV_CHAPEL] = {
        .width = 7.6, .depth = 12, .storeys = 1, .storey_height = 5.4, .pitch = 50, .door_tint = 0x8A4A34,
        .lower_walls = {LV_MASONRY, 0xEEE4D0}, .upper_walls = {LV_MASONRY, 0xEEE4D0}, .roof = {LV_ROOF_TILES, 0x6E7C8E},
        .gable_in_front = true, .has_tower = true},
};
// clang-format on

// One wall. Its builder's origin is at the bottom centre, with +Y pointing outwards.
typedef struct house_wall {
    lv_mesh_builder builder;
    double length;
    bool has_door, has_gable;
    bool is_open; // the door stands open
} house_wall;

static double eaves_height(const house_plan *plan) {
    return plan->storeys * plan->storey_height;
}

// A board or block against the wall, standing `out` from it.
static void add_fitting(lv_mesh_builder builder, lv_builder_material material, double x, double width, double bottom,
                        double top, double out) {
    lv_mesh_builder_box(lv_mesh_builder_with(builder, material), (lv_vec3){x - width / 2, 0, bottom},
                        (lv_vec3){x + width / 2, out, top});
}

static void add_timber(lv_mesh_builder builder, double x0, double z0, double x1, double z1, double thickness) {
    lv_mesh_builder_beam(lv_mesh_builder_with(builder, OAK), (lv_vec3){x0, -0.03, z0}, (lv_vec3){x1, -0.03, z1},
                         thickness);
}

static void add_window(const house_plan *plan, lv_mesh_builder builder, double x, double sill, lv_detail detail) {
    const double width = 0.9, height = plan->has_tower ? 2.4 : 1.15;
    lv_mesh_builder_panel(lv_mesh_builder_with(builder, (lv_builder_material){LV_WINDOW, 0xFFFFFF}),
                          (lv_vec3){x, 0.03, sill}, width, height);
    if (detail != LV_DETAIL_FULL)
        return;
    add_fitting(builder, plan->has_tower ? STONE : OAK, x, width + 0.24, sill - 0.1, sill, 0.16);
    add_fitting(builder, plan->has_tower ? STONE : OAK, x, width + 0.24, sill + height, sill + height + 0.12, 0.1);
    for (int side = -1; side <= 1 && !plan->has_tower; side += 2)
        add_fitting(builder, (lv_builder_material){LV_PLANKS, plan->door_tint}, x + side * (width + 0.42) / 2, 0.42,
                    sill, sill + height, 0.06);
}

static void add_door(const house_plan *plan, lv_mesh_builder builder) {
    const double width = plan->is_barn     ? 3
                         : plan->has_tower ? 1.7
                                           : 1.1,
                 height = plan->is_barn || plan->has_tower ? 3 : 2.1;
    add_fitting(builder, (lv_builder_material){LV_PLANKS, plan->door_tint}, 0, width, 0, height, 0.11);
    add_fitting(builder, OAK, 0, width + 0.5, height, height + TIMBER_WIDTH, 0.18);
    for (int side = -1; side <= 1; side += 2) {
        add_fitting(builder, OAK, side * (width + 0.16) / 2, 0.16, 0, height, 0.16);
        if (plan->is_barn)
            add_timber(lv_mesh_builder_moved(builder, (lv_vec3){0, 0.12, 0}, 0), 0, 0.1, side * width / 2, height - 0.1,
                       0.14);
    }
}

// A door frame, with the door swung open inwards.
static void add_open_door(const house_plan *plan, lv_mesh_builder builder) {
    const double half = LV_INN_DOOR_WIDTH / 2, height = LV_INN_DOOR_HEIGHT, inner = -LV_INN_WALL - 0.08;
    builder = lv_mesh_builder_with(builder, OAK);
    lv_mesh_builder_box(builder, (lv_vec3){-half - 0.25, inner, height - 0.02},
                        (lv_vec3){half + 0.25, 0.18, height + TIMBER_WIDTH});
    lv_mesh_builder_box(builder, (lv_vec3){-half - 0.16, inner, 0}, (lv_vec3){-half + 0.02, 0.16, height - 0.02});
    lv_mesh_builder_box(builder, (lv_vec3){half - 0.02, inner, 0}, (lv_vec3){half + 0.16, 0.16, height - 0.02});
    lv_mesh_builder_box(lv_mesh_builder_with(lv_mesh_builder_moved(builder, (lv_vec3){half + 0.1, inner, 0}, 22),
                                             (lv_builder_material){LV_PLANKS, plan->door_tint}),
                        (lv_vec3){0, -0.06, 0.02}, (lv_vec3){2 * half - 0.1, 0, height - 0.04});
}

// A rectangle of wall. Its top edge is darker, as if shaded by the eaves or the next floor, except on a gable wall.
static void add_wall_face(house_wall wall, lv_builder_material material, lv_rect part) {
    const double texture_size = lv_builtin_surface_size(material.surface);
    lv_builder_vertex corners[4];
    for (int k = 0; k < 4; k++) {
        const double x = k == 1 || k == 2 ? part.min.x : part.max.x, z = k < 2 ? part.min.y : part.max.y;
        corners[k] = (lv_builder_vertex){.position = {x, 0, z},
                                         .normal = {0, 1, 0},
                                         .uv = {-x / texture_size, -z / texture_size},
                                         .light = k < 2 || wall.has_gable ? 1 : 0.84};
    }
    lv_mesh_builder_polygon(lv_mesh_builder_with(wall.builder, material), corners, 4);
}

static void add_storey(const house_plan *plan, house_wall wall, int storey, lv_detail detail) {
    const lv_builder_material material = storey ? plan->upper_walls : plan->lower_walls;
    const double bottom = storey * plan->storey_height, top = bottom + plan->storey_height, half = wall.length / 2;
    const bool framed = material.surface == LV_PLASTER && detail == LV_DETAIL_FULL;
    if (wall.is_open && !storey) {
        const double jamb = LV_INN_DOOR_WIDTH / 2;
        add_wall_face(wall, material, (lv_rect){{-half, bottom}, {-jamb, top}});
        add_wall_face(wall, material, (lv_rect){{-jamb, LV_INN_DOOR_HEIGHT}, {jamb, top}});
        add_wall_face(wall, material, (lv_rect){{jamb, bottom}, {half, top}});
    } else {
        add_wall_face(wall, material, (lv_rect){{-half, bottom}, {half, top}});
    }
    if (framed) {
        add_timber(wall.builder, -half, top - TIMBER_WIDTH / 2, half, top - TIMBER_WIDTH / 2, TIMBER_WIDTH);
        add_timber(wall.builder, -half, lv_max(bottom, PLINTH_HEIGHT), half, lv_max(bottom, PLINTH_HEIGHT),
                   TIMBER_WIDTH);
    }
    const int bays = 2 * (int)(wall.length / BAY_WIDTH / 2) + 1;
    for (int bay = 0; bay < bays; bay++) {
        const double left = wall.length * bay / bays - half, right = left + wall.length / bays;
        const bool is_middle = bay == bays / 2;
        if (framed)
            add_timber(wall.builder, bay ? left : left + 0.04, bottom, bay ? left : left + 0.04, top,
                       bay ? 0.18 : 0.26);
        if (wall.has_door && !storey && is_middle)
            (wall.is_open ? add_open_door : add_door)(plan, wall.builder);
        else if (!plan->is_barn && (wall.has_gable && !wall.has_door ? is_middle : bay % 2 == 0 || wall.has_door))
            add_window(plan, wall.builder, (left + right) / 2, bottom + (plan->has_tower ? 1.8 : 1.05), detail);
        else if (framed)
            add_timber(wall.builder, left < 0 ? left : right, lv_max(bottom, PLINTH_HEIGHT), left < 0 ? right : left,
                       top - 0.1, 0.15);
    }
}

static void add_gable(const house_plan *plan, house_wall wall, lv_detail detail) {
    const double half = wall.length / 2, eaves = eaves_height(plan), rise = half * tan(lv_radians(plan->pitch));
    lv_mesh_builder_face(lv_mesh_builder_with(wall.builder, plan->upper_walls),
                         (lv_vec3[]){{half, 0, eaves}, {-half, 0, eaves}, {0, 0, eaves + rise}}, 3);
    if (plan->upper_walls.surface == LV_PLASTER && detail == LV_DETAIL_FULL) {
        const double collar = eaves + rise / 2;
        add_timber(wall.builder, -half / 2, collar, half / 2, collar, 0.18);
        add_timber(wall.builder, 0, collar, 0, eaves + rise - 0.1, 0.16);
        add_timber(wall.builder, -half / 2, eaves, -half / 2, collar - 0.1, 0.16);
        add_timber(wall.builder, half / 2, eaves, half / 2, collar - 0.1, 0.16);
    }
    lv_mesh_builder_panel(lv_mesh_builder_with(wall.builder, (lv_builder_material){LV_WINDOW, 0xFFFFFF}),
                          (lv_vec3){0, 0.03, eaves + 0.4}, 0.7, 0.85);
}

static void add_roof(const house_plan *plan, lv_mesh_builder builder) {
    const double length = plan->gable_in_front ? plan->depth : plan->width,
                 span = plan->gable_in_front ? plan->width : plan->depth;
    const double thickness = plan->roof.surface == LV_THATCH ? 0.55 : 0.22, overhang = 0.5;
    const double ridge = span / 2 * tan(lv_radians(plan->pitch)) + thickness;
    builder = lv_mesh_builder_moved(lv_mesh_builder_with(builder, plan->roof), (lv_vec3){0, 0, eaves_height(plan)},
                                    plan->gable_in_front ? 90 : 0);
    lv_mesh_builder_roof(builder, length, span, plan->pitch, overhang, thickness);
    const double end = length / 2 + overhang + 0.04;
    lv_mesh_builder_beam(builder, (lv_vec3){-end, 0, ridge - 0.08}, (lv_vec3){end, 0, ridge - 0.08}, 0.28);
    if (plan->is_barn || plan->has_tower)
        return;
    builder = lv_mesh_builder_moved(lv_mesh_builder_with(builder, STONE), (lv_vec3){length / 2 - 1.4, -0.7, 0}, 0);
    lv_mesh_builder_box(builder, (lv_vec3){-0.45, -0.4, 0}, (lv_vec3){0.45, 0.4, ridge + 0.8});
    lv_mesh_builder_box(builder, (lv_vec3){-0.55, -0.5, ridge + 0.8}, (lv_vec3){0.55, 0.5, ridge + 0.98});
    lv_mesh_builder_box(lv_mesh_builder_with(builder, (lv_builder_material){LV_ROCK, 0x38322E}),
                        (lv_vec3){-0.26, -0.22, ridge + 0.98}, (lv_vec3){0.26, 0.22, ridge + 1.1});
}

// The builder's origin is at the door. The floor is at exactly z = 0, and so is coplanar with level ground.
static void add_porch(const house_plan *plan, lv_mesh_builder builder) {
    const double half = PORCH_WIDTH / 2, canopy_depth = 1.5, height = 2.35;
    lv_mesh_builder_box(lv_mesh_builder_with(builder, PAVING), (lv_vec3){-half, 0, -LV_FOUNDATION_DEPTH},
                        (lv_vec3){half, PORCH_DEPTH, 0});
    if (plan->is_barn || plan->has_tower)
        return;
    for (int side = -1; side <= 1; side += 2) {
        lv_mesh_builder_beam(lv_mesh_builder_with(builder, OAK), (lv_vec3){side, canopy_depth, 0},
                             (lv_vec3){side, canopy_depth, height}, 0.16);
        lv_mesh_builder_beam(lv_mesh_builder_with(builder, OAK), (lv_vec3){side, 0, height},
                             (lv_vec3){side, canopy_depth + 0.1, height}, 0.14);
    }
    lv_mesh_builder_roof(lv_mesh_builder_moved(lv_mesh_builder_with(builder, plan->roof),
                                               (lv_vec3){0, canopy_depth / 2, height + 0.07}, 90),
                         canopy_depth, 2, 32, 0.28, 0.14);
}

// The tower stands at the back of the nave, half inside it.
static void add_tower(const house_plan *plan, lv_mesh_builder builder) {
    const double half = TOWER_SIDE / 2, eaves = half + 0.4;
    builder =
        lv_mesh_builder_moved(lv_mesh_builder_with(builder, plan->lower_walls), (lv_vec3){0, -plan->depth / 2, 0}, 0);
    lv_mesh_builder_box(builder, (lv_vec3){-half, -half, -LV_FOUNDATION_DEPTH}, (lv_vec3){half, half, TOWER_HEIGHT});
    lv_mesh_builder_box(lv_mesh_builder_with(builder, STONE), (lv_vec3){-eaves, -eaves, TOWER_HEIGHT - 0.25},
                        (lv_vec3){eaves, eaves, TOWER_HEIGHT});
    for (int side = 0; side < 4; side++) {
        const lv_mesh_builder face = lv_mesh_builder_moved(builder, (lv_vec3){0, 0, TOWER_HEIGHT}, 90 * side);
        lv_mesh_builder_face(lv_mesh_builder_with(face, plan->roof),
                             (lv_vec3[]){{eaves, eaves, 0}, {-eaves, eaves, 0}, {0, 0, 7.5}}, 3);
        for (int half_of_pair = -1; half_of_pair <= 1; half_of_pair += 2)
            lv_mesh_builder_panel(lv_mesh_builder_with(face, (lv_builder_material){LV_PLANKS, 0x3A3028}),
                                  (lv_vec3){0.6 * half_of_pair, half + 0.03, -2.7}, 0.7, 1.8);
    }
}

// A foundation under the walls only, with a threshold at the door, which leaves space for a cellar.
static void add_hollow_foundation(const house_plan *plan, lv_mesh_builder builder) {
    const double x = plan->width / 2 + PLINTH_OVERHANG, y = plan->depth / 2 + PLINTH_OVERHANG,
                 wall_width = LV_INN_WALL + PLINTH_OVERHANG;
    const double jamb = LV_INN_DOOR_WIDTH / 2, bottom = -LV_FOUNDATION_DEPTH;
    lv_mesh_builder_box(builder, (lv_vec3){-x, -y, bottom}, (lv_vec3){x, wall_width - y, PLINTH_HEIGHT});
    lv_mesh_builder_box(builder, (lv_vec3){-x, wall_width - y, bottom},
                        (lv_vec3){wall_width - x, y - wall_width, PLINTH_HEIGHT});
    lv_mesh_builder_box(builder, (lv_vec3){x - wall_width, wall_width - y, bottom},
                        (lv_vec3){x, y - wall_width, PLINTH_HEIGHT});
    lv_mesh_builder_box(builder, (lv_vec3){-x, y - wall_width, bottom}, (lv_vec3){-jamb, y, PLINTH_HEIGHT});
    lv_mesh_builder_box(builder, (lv_vec3){jamb, y - wall_width, bottom}, (lv_vec3){x, y, PLINTH_HEIGHT});
    lv_mesh_builder_box(builder, (lv_vec3){-jamb, y - wall_width, bottom}, (lv_vec3){jamb, plan->depth / 2, 0});
}

static const house_plan *plan_of(lv_builtin building) {
    assert(building < LV_COUNT(PLANS));
    return &PLANS[building == LV_CELLAR_INN ? LV_INN : building];
}

void lv_make_house(lv_builtin builtin, lv_detail detail, lv_model *model) {
    const house_plan *plan = plan_of(builtin);
    const bool is_open = builtin == LV_CELLAR_INN && detail == LV_DETAIL_FULL;
    const lv_mesh_builder builder = {.model = model, .material = STONE};
    if (is_open) {
        add_hollow_foundation(plan, builder);
        lv_make_inn_interior(model);
    } else {
        lv_mesh_builder_box(
            builder,
            (lv_vec3){-plan->width / 2 - PLINTH_OVERHANG, -plan->depth / 2 - PLINTH_OVERHANG, -LV_FOUNDATION_DEPTH},
            (lv_vec3){plan->width / 2 + PLINTH_OVERHANG, plan->depth / 2 + PLINTH_OVERHANG, PLINTH_HEIGHT});
    }
    for (int side = 0; side < 4; side++) {
        const bool is_flank = side % 2;
        const lv_mesh_builder turned = lv_mesh_builder_moved(builder, (lv_vec3){0, 0, 0}, 90 * side);
        const house_wall wall = {
            .builder = lv_mesh_builder_moved(turned, (lv_vec3){0, (is_flank ? plan->width : plan->depth) / 2, 0}, 0),
            .length = is_flank ? plan->depth : plan->width,
            .has_door = side == 0,
            .has_gable = is_flank != plan->gable_in_front,
            .is_open = is_open && side == 0};
        for (int storey = 0; storey < plan->storeys; storey++)
            add_storey(plan, wall, storey, detail);
        if (wall.has_gable)
            add_gable(plan, wall, detail);
        if (wall.has_door)
            add_porch(plan, wall.builder);
    }
    add_roof(plan, builder);
    if (plan->has_tower)
        add_tower(plan, builder);
}

lv_rect lv_builtin_footprint(lv_builtin building) {
    const house_plan *plan = plan_of(building);
    return (lv_rect){{-plan->width / 2, -plan->depth / 2 - (plan->has_tower ? TOWER_SIDE / 2 : 0)},
                     {plan->width / 2, plan->depth / 2 + PORCH_DEPTH}};
}
