// Tests which rooms a draw list contains. It needs no GL.
#include "math/random.h"
#include "support/dat_worlds.h"
#include "support/synthetic_world.h"
#include "visibility/frame_builder.h"

typedef struct fixture {
    lv_world *world;
    lv_frame_builder *frame_builder;
    lv_frame_options options; // the eye's room location carries over from one frame to the next
    const lv_draw_list *list;
    warnings warned;
} fixture;

static void open_fixture(fixture *f, const char *path) {
    lv_error err;
    *f = (fixture){.options = {lv_quality_preset(LV_QUALITY_MEDIUM), .time_of_day = LV_DEFAULT_TIME_OF_DAY}};
    f->world = open_world(path, &f->warned);
    f->frame_builder = lv_frame_builder_open(f->world, (lv_budget){0}, &err);
    assert_ok(f->frame_builder);
}

static void close_fixture(fixture *f) {
    lv_frame_builder_close(f->frame_builder);
    lv_world_close(f->world);
}

static void look_with(fixture *f, lv_camera camera) {
    lv_error err;
    const lv_view view = lv_view_of(&camera, 1280, 720);
    f->list = lv_frame_build(f->frame_builder, &view, &f->options, &err);
    assert_ok(f->list);
    f->options.eye = f->list->eye;
}

static void look(fixture *f, lv_vec3 eye, double heading, double pitch) {
    look_with(f, (lv_camera){eye, heading, pitch, 60});
}

// The low 16 bits of the ids of the listed rooms, such as "100 101 ".
static const char *rooms_of(const fixture *f) {
    static char text[1024];
    size_t at = 0;
    *text = '\0';
    for (size_t i = 0; i < f->list->indoor_items.count; i++)
        if (f->list->indoor_items.items[i].kind == LV_KIND_ROOM)
            at += (size_t)snprintf(text + at, sizeof text - at, "%X ",
                                   (unsigned)(f->list->indoor_items.items[i].placed.instance->model & 0xFFFF));
    return text;
}

enum { BOX = 0x0D000001, SURFACE = 0x08000001, TEXTURE = 0x05000001, SQUARE = 0x01000001 };

// A room 4 m square in landblock (bx, 1), at world x = 300. Its south and north walls have portals to these rooms, or
// none for 0. The first `visible_count` of rooms 0x100 to 0x103 are visible from it.
static record box_at(int bx, int number, double y, double z, uint16_t south, uint16_t north, uint32_t visible_count) {
    lv_dat_cell_portal portals[2];
    lv_dat_env_cell room = {.environment = BOX,
                            .shape = BOX_SHAPE,
                            .transform.origin = {300 - 192 * bx, y - 192, z},
                            .surface_count = 2,
                            .surfaces = (uint32_t[]){SURFACE, SURFACE + 1},
                            .portals = portals,
                            .visible_count = visible_count,
                            .visible = (uint16_t[]){0x100, 0x101, 0x102, 0x103}};
    if (south)
        portals[room.portal_count++] = (lv_dat_cell_portal){BOX_SOUTH, true, south};
    if (north)
        portals[room.portal_count++] = (lv_dat_cell_portal){BOX_NORTH, true, north};
    return room_record(lv_dat_cell_file_id(bx, 1, number), &room);
}

// Two dungeons that intersect, above the ground. The one in landblock (1, 1) is a passage of four rooms, and only three
// of them are visible from the first.
static void write_crossed_dungeons(void) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, box_at(1, 0x100, 300, 200, 0, 0x101, 3),
              box_at(1, 0x101, 304, 200, 0x100, 0x102, 4), box_at(1, 0x102, 308, 200, 0x101, 0x103, 4),
              box_at(1, 0x103, 312, 200, 0x102, 0, 4), landblock_record(1, 1, 0, 1),
              box_at(4, 0x100, 304, 200, 0, 0, 0), box_at(4, 0x101, 330, -50, 0, 0, 0), landblock_record(4, 1, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, surface_record(SURFACE, 2, TEXTURE, 0), surface_record(SURFACE + 1, 1, 0, 0),
              box_environment_record(BOX, true), region_record(36, 0));
}

static void portal_culling_follows_portals_in_view_to_rooms_on_the_visible_list(void **state) {
    write_crossed_dungeons();
    fixture f;
    open_fixture(&f, ".");
    look(&f, (lv_vec3){300, 299, 201}, 0, 0);
    assert_string_equal(rooms_of(&f), "100 101 102 ");
    assert_that(f.list->items.count == 0 && f.list->sky.count == 0 && f.list->indoor_ambient.x == 0.2);
    assert_near(f.list->indoor_items.items[0].placed.transform.origin.z, 200.02, 1e-9);
    assert_int_equal(f.list->indoor_items.items[0].placed.model->vertices.count, 16); // its portals have no texture
    look(&f, (lv_vec3){300, 299, 201}, 180, 0);
    assert_string_equal(rooms_of(&f), "100 ");
    look(&f, (lv_vec3){300, 303, 201}, 0, 0);
    assert_string_equal(rooms_of(&f), "101 102 103 ");
    look(&f, (lv_vec3){300, 306, 201}, 90, 0); // exactly in the plane of a portal, which is edge-on
    assert_string_equal(rooms_of(&f), "101 102 ");
    assert_string_equal(f.warned.text, "");
    close_fixture(&f);
}

static void the_eye_stays_in_its_own_dungeon_and_cannot_fly_into_one(void **state) {
    write_crossed_dungeons();
    fixture f;
    open_fixture(&f, ".");
    const lv_vec3 in_both = {300, 304, 201};
    f.options.eye = (lv_room_location){LV_IN_ROOM, 0x04010100};
    look(&f, in_both, 0, 0);
    assert_int_equal(f.list->eye.room, 0x04010100);

    look(&f, (lv_vec3){290, 304, 201}, 90, 0); // out through its wall
    assert_that(f.list->eye.state == LV_BETWEEN_ROOMS && f.list->items.count == 0);
    assert_string_equal(rooms_of(&f), "100 ");
    look(&f, (lv_vec3){300, 304, 210}, 0, -90);
    assert_that(f.list->eye.state == LV_OUTDOORS && !*rooms_of(&f));
    look(&f, in_both, 0, 0);
    assert_that(f.list->eye.state == LV_OUTDOORS && !*rooms_of(&f));

    // Underground it can enter, even three landblocks from the dungeon's own.
    look(&f, (lv_vec3){300, 330, -49}, 0, 0);
    assert_int_equal(f.list->eye.room, 0x04010101);
    close_fixture(&f);
}

static void a_room_that_is_not_drawn_has_no_model(void **state) {
    write_crossed_dungeons();
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, box_environment_record(BOX, false), region_record(36, 0));
    fixture f;
    open_fixture(&f, ".");
    look(&f, (lv_vec3){300, 299, 201}, 0, 0);
    assert_that(f.list->eye.room == 0x01010100 && !*rooms_of(&f) && !f.warned.count);
    close_fixture(&f);
}

static void a_dungeon_under_a_village_is_not_exposed_with_its_houses(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, box_at(1, 0x100, 300, 200, LV_DAT_OUTDOORS, 0, 1),
              box_at(1, 0x101, 305, -9, 0, 0, 0), info_record(1, 1, SQUARE, SQUARE, (lv_vec3){108, 108, 203}),
              landblock_record(1, 1, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_record(SQUARE, SURFACE, 0, 0), surface_record(SURFACE, 2, TEXTURE, 0),
              surface_record(SURFACE + 1, 1, 0, 0), box_environment_record(BOX, true), region_record(36, 0));
    fixture f;
    open_fixture(&f, ".");
    look_with(&f, top(290, 290, 310, 310)); // through the hatch
    assert_that(strcmp(rooms_of(&f), "100 ") == 0 && f.list->interiors.items->mode == LV_THROUGH_DOORWAYS);
    f.options.hidden = LV_KINDS_OF(LV_KIND_BUILDING);
    look_with(&f, top(290, 290, 310, 310));
    assert_that(strcmp(rooms_of(&f), "100 ") == 0 && f.list->interiors.items->mode == LV_IN_THE_OPEN);
    close_fixture(&f);
}

static void check_furniture(void *world, const double *row, const char *last) {
    const uint32_t id = (uint32_t)row[8];
    lv_interior interior;
    lv_error err;
    assert_ok(lv_world_interior(world, lv_dat_id_bx(id), lv_dat_id_by(id), &interior, &err));
    const lv_room *room = lv_interior_room(&interior, id);
    int found = 0;
    for (size_t i = 0; room && i < room->furniture_count; i++)
        found += room->furniture[i].model == row[0] &&
                 lv_vec3_distance(room->furniture[i].transform.origin, (lv_vec3){row[1], row[2], row[3]}) < 0.005;
    assert_that(found == 1 && room->use == (id >> 16 == 0xABB6 ? LV_ROOM_OF_DUNGEON : LV_ROOM_OF_BUILDING));
    lv_interior_free(&interior);
}

static void the_vales_furniture_is_placed_in_the_landblock_not_in_its_room(void **state) {
    fixture f;
    open_fixture(&f, VALE);
    for_each_row(EXPECTED "room-objects.csv", 9, check_furniture, f.world);
    close_fixture(&f);
}

static void a_doorway_is_looked_into_from_near_and_in_front(void **state) {
    fixture f;
    open_fixture(&f, VALE);
    look_with(&f, (lv_camera){{32558, 34600, 60.7}, 180, 0, 20});
    assert_string_equal(rooms_of(&f), "100 101 ");
    assert_that(f.list->interiors.count == 1 && f.list->interiors.items->mode == LV_THROUGH_DOORWAYS &&
                f.list->portal_triangles.count == 6);
    look_with(&f, (lv_camera){{32558, 34575, 60.7}, 0, 0, 20});
    assert_that(!strstr(rooms_of(&f), "101"));
    look(&f, (lv_vec3){32558, 35100, 200}, 180, -10);
    assert_that(!*rooms_of(&f) && f.list->closed_doorways.count >= 60);

    look(&f, (lv_vec3){32556, 34620, 60.7}, 180, 0); // from inside the inn, across the street, into the cottage
    assert_that(f.list->interiors.count == 2 && f.list->interiors.items[1].mode == LV_FROM_INSIDE);
    assert_that(f.list->view.clip_rect.max.x < 0.2 && f.list->view.clip_rect.min.x > -0.2 &&
                strstr(rooms_of(&f), "101"));
    look(&f, (lv_vec3){32556, 34620, 60.7}, 0, 0);
    assert_int_equal(f.list->items.count, 0);
    close_fixture(&f);
}

static void no_view_from_outdoors_lists_the_dungeon(void **state) {
    fixture f;
    open_fixture(&f, VALE);
    lv_random random = {1};
    for (int i = 0; i < 200; i++) {
        const lv_vec3 dungeon = {32880, 34938, -10};
        const double heading = lv_random_between(&random, 0, 360), pitch = lv_random_between(&random, -90, 90);
        f.options.eye = (lv_room_location){0};
        f.options.hidden = i % 2 ? LV_KINDS_OF(LV_KIND_BUILDING) | LV_KINDS_OF(LV_KIND_TERRAIN) : 0;
        look_with(&f, i < 2 ? top(32064, 34176, 33216, 35328)
                            : lv_camera_look_at(lv_vec3_add_scaled(dungeon, lv_vec3_direction(heading, pitch), 40 + i),
                                                dungeon, 60));
        for (size_t k = 0; k < f.list->indoor_items.count; k++)
            assert_that(f.list->indoor_items.items[k].placed.transform.origin.z > 50);
    }
    look_with(&f, top(32448, 34560, 32640, 34752)); // with the buildings hidden, their rooms are listed
    assert_contains(rooms_of(&f), "104 105 106 107");
    close_fixture(&f);
}

// The greatest distance east of the eye, in landblocks, at which the list has terrain, or else instances.
static int furthest_ring(const fixture *f, bool of_terrain) {
    const lv_grid *grid = lv_world_grid(f->world);
    int furthest = -1;
    for (const lv_draw_item *item = f->list->items.items; item < f->list->items.items + f->list->items.count; item++) {
        if (of_terrain ? item->kind != LV_KIND_TERRAIN : !lv_draw_item_is_instance(item))
            continue;
        const double x = of_terrain ? lv_grid_tile_rect(grid, item->terrain.tile).max.x - 1
                                    : item->placed.instance->transform.origin.x;
        furthest = (int)lv_max(furthest, floor(x / 192) - floor(f->list->view.eye.x / 192));
    }
    return furthest;
}

static void only_retail_mode_has_the_games_draw_distances(void **state) {
    fixture f;
    open_fixture(&f, VALE);
    f.options.quality = lv_quality_preset(LV_QUALITY_LOW);
    for (int is_retail = 0; is_retail < 2; is_retail++) {
        f.options.is_retail = is_retail;
        look(&f, (lv_vec3){32100, 34600, 150}, 90, 0);
        assert_int_equal(furthest_ring(&f, false), is_retail ? 1 : 5);
        look(&f, (lv_vec3){31700, 34600, 150}, 90, 0);
        assert_int_equal(furthest_ring(&f, true), is_retail ? 5 : 7);
    }
    close_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portal_culling_follows_portals_in_view_to_rooms_on_the_visible_list),
        cmocka_unit_test(the_eye_stays_in_its_own_dungeon_and_cannot_fly_into_one),
        cmocka_unit_test(a_room_that_is_not_drawn_has_no_model),
        cmocka_unit_test(a_dungeon_under_a_village_is_not_exposed_with_its_houses),
        cmocka_unit_test(the_vales_furniture_is_placed_in_the_landblock_not_in_its_room),
        cmocka_unit_test(a_doorway_is_looked_into_from_near_and_in_front),
        cmocka_unit_test(no_view_from_outdoors_lists_the_dungeon),
        cmocka_unit_test(only_retail_mode_has_the_games_draw_distances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
