// The rooms and furniture of the inn that can be entered.
#include "model/builtin/makers.h"

// Metres.
#define STEP_RISE 0.2
#define STEP_RUN 0.3
#define STAIR_WIDTH 1.5
#define STAIR_TOP 3.0 // the x at which the flight to the cellar starts down, westwards along the back wall
#define FLOOR_THICKNESS 0.22
#define RAIL_HEIGHT 1.0

enum { STEPS = 15 }; // risers in a flight

static const lv_builder_material BOARDS = {LV_PLANKS, 0xA8845C}, BEAMS = {LV_PLANKS, 0x5E422C},
                                 TABLES = {LV_PLANKS, 0xC09A68};
static const lv_builder_material LIMEWASH = {LV_PLASTER, 0xE8D8BC}, STONE = {LV_MASONRY, 0xB8AE9C},
                                 SOOT = {LV_ROCK, 0x2A2420};
static const lv_builder_material TREADS = {LV_ROCK, 0xD6CCBA}, GLASS = {LV_PLASTER, 0xD8ECFF, 1},
                                 FLAME = {LV_PLASTER, 0xFFC060, 1};

static void add_box(lv_mesh_builder builder, lv_builder_material material, lv_vec3 min, lv_vec3 max) {
    lv_mesh_builder_box(lv_mesh_builder_with(builder, material), min, max);
}

// The builder's origin is at the bottom centre of the wall's inner face, with +Y pointing into the room.
static void add_wall(lv_mesh_builder builder, double length, bool has_door) {
    const double half = length / 2, door = has_door ? LV_INN_DOOR_WIDTH / 2 : 0, back = 0.1 - LV_INN_WALL;
    add_box(builder, LIMEWASH, (lv_vec3){-half, back, 0}, (lv_vec3){-door, 0.02, LV_INN_STOREY});
    add_box(builder, LIMEWASH, (lv_vec3){door, back, 0}, (lv_vec3){half, 0.02, LV_INN_STOREY});
    if (has_door)
        add_box(builder, LIMEWASH, (lv_vec3){-door, back, LV_INN_DOOR_HEIGHT}, (lv_vec3){door, 0.02, LV_INN_STOREY});
    for (int side = -1; side <= 1; side += 2) {
        const double from = side * (has_door ? door + 0.01 : 0), to = side * half;
        add_box(builder, BEAMS, (lv_vec3){lv_min(from, to), 0, 0}, (lv_vec3){lv_max(from, to), 0.05, 0.85});
    }
}

static void add_window(lv_mesh_builder builder, double x) {
    add_box(builder, BEAMS, (lv_vec3){x - 0.55, 0, 0.97}, (lv_vec3){x + 0.55, 0.06, 2.28});
    for (int pane = 0; pane < 6; pane++)
        lv_mesh_builder_panel(lv_mesh_builder_with(builder, GLASS),
                              (lv_vec3){x + (pane % 2 ? 0.235 : -0.235), 0.07, 1.05 + 0.39 * (pane >> 1)}, 0.42, 0.35);
}

static void add_lantern(lv_mesh_builder builder, double x, double z) {
    add_box(builder, SOOT, (lv_vec3){x - 0.11, 0, z + 0.24}, (lv_vec3){x + 0.11, 0.24, z + 0.28});
    add_box(builder, FLAME, (lv_vec3){x - 0.08, 0.05, z}, (lv_vec3){x + 0.08, 0.21, z + 0.24});
    add_box(builder, SOOT, (lv_vec3){x - 0.1, 0, z - 0.03}, (lv_vec3){x + 0.1, 0.23, z});
}

static void add_hearth(lv_mesh_builder builder) {
    for (int side = -1; side <= 1; side += 2)
        add_box(builder, STONE, (lv_vec3){side * 0.85 - 0.2, 0, 0}, (lv_vec3){side * 0.85 + 0.2, 0.6, 1.2});
    add_box(builder, STONE, (lv_vec3){-1.05, 0, 1.2}, (lv_vec3){1.05, 0.6, LV_INN_STOREY});
    add_box(builder, BEAMS, (lv_vec3){-1.15, 0, 1.15}, (lv_vec3){1.15, 0.7, 1.35});
    add_box(builder, SOOT, (lv_vec3){-0.65, 0, 0}, (lv_vec3){0.65, 0.1, 1.15});
    for (int flame = -1; flame <= 1; flame++)
        lv_mesh_builder_lathe(
            lv_mesh_builder_moved(lv_mesh_builder_with(builder, FLAME), (lv_vec3){0.2 * flame, 0.32, 0.1}, 0),
            (lv_vec2[]){{0.1, 0}, {0.15, 0.12}, {0, flame ? 0.38 : 0.58}}, 3, 6);
    lv_mesh_builder_beam(lv_mesh_builder_with(builder, SOOT), (lv_vec3){-0.45, 0.36, 0.07}, (lv_vec3){0.45, 0.3, 0.07},
                         0.14);
}

static void add_walls(lv_mesh_builder builder) {
    const double x = LV_INN_WIDTH / 2 - LV_INN_WALL, y = LV_INN_DEPTH / 2 - LV_INN_WALL;
    const lv_mesh_builder front = lv_mesh_builder_moved(builder, (lv_vec3){0, y, 0}, 180),
                          back = lv_mesh_builder_moved(builder, (lv_vec3){0, -y, 0}, 0);
    const lv_mesh_builder east = lv_mesh_builder_moved(builder, (lv_vec3){x, 0, 0}, 270),
                          west = lv_mesh_builder_moved(builder, (lv_vec3){-x, 0, 0}, 90);
    add_wall(front, 2 * x, true);
    add_wall(back, 2 * x, false);
    add_wall(east, 2 * y, false);
    add_wall(west, 2 * y, false);
    for (int bay = -2; bay <= 2; bay++) {
        if (bay)
            add_window(front, bay * LV_INN_WIDTH / 5);
        if (bay % 2)
            add_lantern(back, bay * LV_INN_WIDTH / 5, 1.8);
        else
            add_window(back, bay * LV_INN_WIDTH / 5);
    }
    add_window(east, 0);
    add_hearth(west);
    add_box(builder, LIMEWASH, (lv_vec3){-x, -y, LV_INN_STOREY - 0.1}, (lv_vec3){x, y, LV_INN_STOREY});
    for (int joist = -3; joist <= 3; joist++)
        lv_mesh_builder_beam(lv_mesh_builder_with(builder, BEAMS), (lv_vec3){1.6 * joist, -y, LV_INN_STOREY - 0.2},
                             (lv_vec3){1.6 * joist, y, LV_INN_STOREY - 0.2}, 0.22);
}

// Floorboards over the cellar, except at the stairwell, and a thin border over the cellar's lining.
static void add_floor(lv_mesh_builder builder) {
    const lv_aabb cellar = LV_INN_CELLAR;
    const double well_end = STAIR_TOP - (STEPS - 1) * STEP_RUN, well_side = cellar.min.y + STAIR_WIDTH;
    const double x = LV_INN_WIDTH / 2 - LV_INN_WALL, y = LV_INN_DEPTH / 2 - LV_INN_WALL;
    const double thin = -0.02; // down to the top of the lining
    add_box(builder, BOARDS, (lv_vec3){cellar.min.x, well_side, -FLOOR_THICKNESS}, cellar.max);
    add_box(builder, BOARDS, (lv_vec3){cellar.min.x, cellar.min.y, -FLOOR_THICKNESS},
            (lv_vec3){well_end, well_side, 0});
    add_box(builder, BOARDS, (lv_vec3){STAIR_TOP, cellar.min.y, -FLOOR_THICKNESS},
            (lv_vec3){cellar.max.x, well_side, 0});
    add_box(builder, BOARDS, (lv_vec3){-x, cellar.max.y, thin}, (lv_vec3){x, y, 0});
    add_box(builder, BOARDS, (lv_vec3){-x, -y, thin}, (lv_vec3){x, cellar.min.y, 0});
    add_box(builder, BOARDS, (lv_vec3){-x, cellar.min.y, thin}, (lv_vec3){cellar.min.x, cellar.max.y, 0});
    add_box(builder, BOARDS, (lv_vec3){cellar.max.x, cellar.min.y, thin}, (lv_vec3){x, cellar.max.y, 0});
    for (int joist = -3; joist <= 3; joist++)
        lv_mesh_builder_beam(lv_mesh_builder_with(builder, BEAMS),
                             (lv_vec3){1.6 * joist, well_side + 0.01, -FLOOR_THICKNESS - 0.1},
                             (lv_vec3){1.6 * joist, cellar.max.y, -FLOOR_THICKNESS - 0.1}, 0.2);
}

// The builder's origin is at the middle of the top edge, with +Y pointing down the flight.
static void add_stairs(lv_mesh_builder builder) {
    const double half = STAIR_WIDTH / 2;
    for (int step = 1; step < STEPS; step++) {
        const double from = (step - 1) * STEP_RUN, top = -step * STEP_RISE;
        const double nosing = from + STEP_RUN - 0.07; // dark, so that the steps can be told apart from above
        add_box(builder, STONE, (lv_vec3){-half, from, -STEPS * STEP_RISE},
                (lv_vec3){half, from + STEP_RUN, top - 0.05});
        add_box(builder, TREADS, (lv_vec3){-half, from, top - 0.05}, (lv_vec3){half, nosing, top});
        add_box(builder, BEAMS, (lv_vec3){-half, nosing, top - 0.05}, (lv_vec3){half, nosing + 0.1, top});
    }
}

static void add_rail(lv_mesh_builder builder, lv_vec3 from, lv_vec3 to) {
    const int spans = (int)ceil(lv_vec3_distance(from, to) / 1.2);
    builder = lv_mesh_builder_with(builder, BEAMS);
    for (int post = 0; post <= spans; post++) {
        const lv_vec3 foot = lv_vec3_lerp(from, to, post / (double)spans);
        lv_mesh_builder_beam(builder, foot, (lv_vec3){foot.x, foot.y, foot.z + RAIL_HEIGHT + 0.08}, 0.1);
    }
    for (int bar = 1; bar <= 2; bar++) {
        const lv_vec3 up = {0, 0, bar * RAIL_HEIGHT / 2};
        lv_mesh_builder_beam(builder, lv_vec3_add(from, up), lv_vec3_add(to, up), 0.07);
    }
}

// The builder's origin is under the middle of the table, which runs along Y.
static void add_table(lv_mesh_builder builder) {
    add_box(builder, TABLES, (lv_vec3){-0.42, -0.85, 0.72}, (lv_vec3){0.42, 0.85, 0.79});
    for (int side = -1; side <= 1; side += 2) {
        add_box(builder, TABLES, (lv_vec3){side * 0.68 - 0.14, -0.8, 0.4}, (lv_vec3){side * 0.68 + 0.14, 0.8, 0.46});
        add_box(builder, BEAMS, (lv_vec3){-0.3, side * 0.6 - 0.04, 0}, (lv_vec3){0.3, side * 0.6 + 0.04, 0.72});
        add_box(builder, BEAMS, (lv_vec3){-0.76, side * 0.6 - 0.03, 0}, (lv_vec3){0.76, side * 0.6 + 0.03, 0.4});
    }
}

static void add_prop(lv_mesh_builder builder, lv_builtin builtin, lv_vec3 at, double heading) {
    lv_add_prop(builtin, lv_mesh_builder_moved(builder, at, heading));
}

static void add_ground_floor(lv_mesh_builder builder) {
    const double well_end = STAIR_TOP - (STEPS - 1) * STEP_RUN - 0.06;
    const double well_side = LV_INN_CELLAR.min.y + STAIR_WIDTH + 0.06;
    add_walls(builder);
    add_floor(builder);
    add_rail(builder, (lv_vec3){STAIR_TOP - 0.1, well_side, 0}, (lv_vec3){well_end, well_side, 0});
    add_rail(builder, (lv_vec3){well_end, well_side - 0.2, 0}, (lv_vec3){well_end, LV_INN_CELLAR.min.y - 0.1, 0});
    add_table(lv_mesh_builder_moved(builder, (lv_vec3){-3.6, 2.2, 0}, 4));
    add_table(lv_mesh_builder_moved(builder, (lv_vec3){-3.4, -2.1, 0}, -6));
    add_box(builder, BEAMS, (lv_vec3){3, 1.3, 0}, (lv_vec3){6.05, 1.8, 1.02});
    add_box(builder, TABLES, (lv_vec3){2.9, 1.2, 1.02}, (lv_vec3){6.05, 1.9, 1.1});
    add_prop(builder, LV_BARREL, (lv_vec3){5.5, 3, 0}, 0);
    add_prop(builder, LV_BARREL, (lv_vec3){4.6, 3.05, 0}, 40);
}

static void add_cellar(lv_mesh_builder builder) {
    const lv_aabb cellar = LV_INN_CELLAR, pit = LV_INN_PIT;
    const double floor = cellar.min.z, edge = pit.min.y - 0.08, west = pit.min.x - 0.08, east = pit.max.x + 0.08;
    add_stairs(lv_mesh_builder_moved(builder, (lv_vec3){STAIR_TOP, cellar.min.y + STAIR_WIDTH / 2, 0}, 270));
    add_stairs(lv_mesh_builder_moved(builder, (lv_vec3){pit.min.x, pit.max.y - STAIR_WIDTH / 2, floor}, 90));
    add_rail(builder, (lv_vec3){west, edge, floor}, (lv_vec3){east, edge, floor});
    add_rail(builder, (lv_vec3){west, edge + 0.2, floor}, (lv_vec3){west, pit.max.y - STAIR_WIDTH - 0.05, floor});
    add_rail(builder, (lv_vec3){east, edge + 0.2, floor}, (lv_vec3){east, pit.max.y - 0.1, floor});
    for (int barrel = -1; barrel <= 1; barrel++)
        add_prop(builder, LV_BARREL, (lv_vec3){cellar.min.x + 0.5, 0.9 * barrel, floor}, 50 * barrel);
    add_prop(builder, LV_CRATE, (lv_vec3){3.55, -2.8, floor}, 0);
    const lv_mesh_builder north = lv_mesh_builder_moved(builder, (lv_vec3){0, cellar.max.y, 0}, 180);
    add_lantern(north, 3.5, floor + 2);
    add_lantern(north, -3.6, pit.min.z + 2);
    add_lantern(lv_mesh_builder_moved(builder, (lv_vec3){0, cellar.min.y, 0}, 0), -2.5, floor + 2);
}

void lv_make_inn_interior(lv_model *model) {
    add_ground_floor((lv_mesh_builder){.model = model});
    add_cellar((lv_mesh_builder){.model = model});
}
