// Collision in dat worlds: physics polygons, cylinders and spheres, rooms and dungeons.
#include "physics/bodies.h"
#include "support/dat_worlds.h"
#include "support/physics_fixture.h"

static void follow_route(physics_fixture *f, const char *path) {
    lv_table rows = READ_TABLE(path, "x", "y", "z", "reached", "stop_x", "stop_y");
    const lv_world *world = f->opened.world;
    lv_character character =
        stand_at(f, lv_world_from_terrain(world, (lv_vec3){rows.items[0], rows.items[1], rows.items[2]}));
    assert_that(rows.count >= 24);
    for (const double *row = rows.items; row < rows.items + rows.count; row += 6) {
        const lv_vec3 goal = lv_world_from_terrain(world, (lv_vec3){row[0], row[1], row[2]});
        assert_int_equal(lv_character_walk_to(&f->collision, &character, lv_vec3_xy(goal)), (int)row[3]);
        assert_near_vec3(lv_world_to_terrain(world, feet_of(character)), 0.002, row[4], row[5], row[2]);
    }
    free(rows.items);
}

static void routes_end_where_they_do_with_the_games_own_collision(void **state) {
    write_printf("moved.json", "{\"terrain\": {\"dat\": \"" VALE "\"}%s}",
                 placed((lv_vec3){5, -7, 30}, lv_quat_heading(70)));
    for (int is_moved = 0; is_moved < 2; is_moved++) {
        physics_fixture f;
        open_physics_fixture(&f, is_moved ? "moved.json" : VALE, "");
        f.collision.cache.budget = is_moved ? 0 : f.collision.cache.budget;
        follow_route(&f, EXPECTED "route-cellar.csv");
        follow_route(&f, EXPECTED "route-wall.csv");
        close_physics_fixture(&f);
    }
}

static void a_character_leaves_a_cellar_or_a_dungeon_only_by_its_entrance(void **state) {
    static const lv_vec3 starts[] = {{32556, 34626, 56}, {32874, 34950, -12}};
    physics_fixture f;
    open_physics_fixture(&f, VALE, "");
    lv_random random = {3};
    for (size_t i = 0; i < LV_COUNT(starts); i++) {
        lv_character character = stand_at(&f, starts[i]);
        assert_near(character.floor, starts[i].z, 1e-6);
        lv_hashmap rooms = {0};
        lv_vec2 velocity = {0};
        for (int tick = 0; tick < 20000; tick++) {
            if (tick % 60 == 0)
                velocity = lv_vec2_towards((lv_vec2){0, 0}, lv_random_between(&random, 0, 360), 10);
            character =
                lv_character_step(&f.collision, character, (lv_character_input){velocity, tick % 170 == 0}, 1 / 60.0);
            CHECK(character.location.state == LV_IN_ROOM || (i == 0 && character.base.z > 58.9), "outside at %f,%f,%f",
                  character.base.x, character.base.y, character.base.z);
            assert_true(lv_hashmap_add_key(&rooms, character.location.room));
            character = character.location.room ? character : stand_at(&f, starts[i]);
        }
        assert_in_range(rooms.count, 2, 40);
        lv_hashmap_free(&rooms, NULL);
    }
    close_physics_fixture(&f);
}

typedef struct gathered {
    size_t count;
    lv_aabb bounds;
} gathered;

// The count and bounds of all the triangles that a ball at this point could collide with, at any distance.
static gathered gather_at(physics_fixture *f, lv_vec3 centre) {
    lv_nearby_triangles nearby = {0};
    lv_nearby_triangles_gather(&nearby, &f->collision, lv_aabb_around((lv_sphere){centre, 2000}),
                               (lv_capsule){centre, centre, 0.5},
                               lv_collision_world_locate(&f->collision, centre, (lv_room_location){0}));
    lv_aabb bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < nearby.triangles.count; i++)
        bounds = lv_aabb_union(bounds, lv_triangle_bounds(&nearby.triangles.items[i]));
    const gathered all = {nearby.triangles.count, bounds};
    lv_nearby_triangles_free(&nearby);
    return all;
}

// The inn's door is at y = 34615.
static void a_body_collides_beyond_a_portal_only_while_it_touches_the_portal(void **state) {
    physics_fixture f;
    open_physics_fixture(&f, VALE, "");
    const size_t outdoors = gather_at(&f, (lv_vec3){32556, 34614, 60}).count;
    assert_int_equal(gather_at(&f, (lv_vec3){32556, 34614.45, 60}).count, outdoors);
    assert_that(gather_at(&f, (lv_vec3){32556, 34614.55, 60}).count > outdoors);
    assert_that(gather_at(&f, (lv_vec3){32556, 34615.4, 60}).bounds.min.y < 34600);
    assert_that(gather_at(&f, (lv_vec3){32556, 34616.5, 60}).bounds.min.y > 34614);
    lv_vec3 at = {32862, 34950, -11}; // in the dungeon's first room, from which a corridor leads east
    const size_t in_the_middle = gather_at(&f, at).count;
    while (lv_collision_world_locate(&f.collision, at, (lv_room_location){0}).room == 0xABB60100)
        at.x += 0.05;
    assert_int_equal(gather_at(&f, (lv_vec3){at.x - 0.6, at.y, at.z}).count, in_the_middle);
    assert_that(gather_at(&f, (lv_vec3){at.x - 0.4, at.y, at.z}).count > in_the_middle);
    close_physics_fixture(&f);
}

static void furniture_blocks_the_character(void **state) {
    physics_fixture f;
    open_physics_fixture(&f, VALE, "");
    lv_character character = stand_at(&f, (lv_vec3){32558, 34586, 59});
    assert_false(lv_character_walk_to(&f.collision, &character, (lv_vec2){32560.4, 34583.1}));
    close_physics_fixture(&f);
}

enum { SETUP = 0x02000108, MESH = 0x01000134, SURFACE = 0x08000001 };

// The height at which a character dropped at (x, y) comes to rest, relative to a model 5 m above the ground.
static double rest_on(lv_dat_setup setup, double solid_radius, double x, double y) {
    lv_dat_part part = {MESH, {{0, 0, 1}, LV_NO_ROTATION}, {2, 2, 2}};
    setup.part_count = 1;
    setup.parts = &part;
    WRITE_ALTERED_VALE(setup_of(SETUP, &setup),
                       square_of(MESH, (square_options){SURFACE, .solid_radius = solid_radius}));
    write_text("scene.json", "{\"terrain\": {\"dat\": \".\"}, \"objects\": [{\"model\": \"0x02000108\", \"scale\": 2,"
                             " \"position\": [32556, 34604, 64]}]}");
    physics_fixture f;
    open_physics_fixture(&f, "scene.json", "");
    const double z = stand_at(&f, (lv_vec3){32556 + x, 34604 + y, 80}).floor;
    close_physics_fixture(&f);
    return z - 64;
}

static void a_model_collides_by_polygons_or_else_cylinders_or_else_spheres(void **state) {
    lv_dat_setup setup = {0};
    assert_near(rest_on(setup, 0, 0, 0), -5, 1e-6); // what is drawn does not count
    setup.sphere_count = 1;
    setup.spheres = &(lv_sphere){{1, 0, 1}, 2};
    assert_near(rest_on(setup, 0, 2, 0), 6, 1e-5);
    assert_near(rest_on(setup, 0, 2, 2), 2 + sqrt(12), 0.04);
    setup.cylinder_count = 1;
    setup.cylinders = &(lv_dat_cylinder){{{0, 1, 0.5}, 1}, 1};
    assert_near(rest_on(setup, 0, 1.9, 2), 3, 1e-6);
    assert_near(rest_on(setup, 0, 2.6, 2), -5, 1e-6);
    // The physics polygon is the south-east half of the square.
    assert_near(rest_on(setup, 1, 3, -1), 2, 1e-6);
    assert_near(rest_on(setup, 1, -1, 2), -5, 1e-6);
}

static void a_ball_thrown_in_at_the_door_goes_down_through_the_uncut_ground(void **state) {
    physics_fixture f;
    open_physics_fixture(&f, VALE, "");
    lv_bodies bodies;
    lv_error err;
    assert_ok(lv_bodies_open(&bodies, &f.collision, &err));
    assert_ok(lv_bodies_add(&bodies, (lv_ball_launch){{{32556, 34612, 60.5}, 0.25}, {0, 12, 0}, 0.3}, &err));
    for (int tick = 0; tick < 3600 && lv_bodies_are_moving(&bodies); tick++)
        assert_ok(lv_bodies_tick(&bodies, &err));
    const lv_ball *ball = bodies.balls.items;
    assert_that(ball->is_asleep && ball->status == LV_BALL_FREE_MOVING && ball->location.state == LV_IN_ROOM);
    assert_near(ball->motion.transform.origin.z, 56.25, 0.005);
    lv_bodies_close(&bodies);
    close_physics_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_end_where_they_do_with_the_games_own_collision),
        cmocka_unit_test(a_character_leaves_a_cellar_or_a_dungeon_only_by_its_entrance),
        cmocka_unit_test(a_body_collides_beyond_a_portal_only_while_it_touches_the_portal),
        cmocka_unit_test(furniture_blocks_the_character),
        cmocka_unit_test(a_model_collides_by_polygons_or_else_cylinders_or_else_spheres),
        cmocka_unit_test(a_ball_thrown_in_at_the_door_goes_down_through_the_uncut_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
